//! Facts about code that several passes want.

mod alias;
mod call_graph;
pub mod dataflow;
mod loops;
mod post_dominance;
mod uniformity;

pub use alias::Address;
pub use call_graph::{CallGraph, callee_name};
pub use loops::{LoopId, Loops};
pub use post_dominance::PostDominance;
pub use uniformity::{Uniformity, is_own_id};
