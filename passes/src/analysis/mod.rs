//! Facts about code that several passes want.

mod alias;
mod call_graph;
pub(crate) mod dataflow;
mod loops;
mod post_dominance;
pub mod ranges;
pub mod trip_count;
mod uniformity;

pub(crate) use alias::Address;
pub use call_graph::CallGraph;
pub(crate) use call_graph::is_internal;
pub use loops::{LoopId, Loops};
pub use post_dominance::PostDominance;
pub use uniformity::{Uniformity, is_own_id};
