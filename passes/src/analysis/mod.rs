//! Facts about code that several passes want.

mod call_graph;
pub mod dataflow;
mod loops;
mod post_dominance;

pub use call_graph::{CallGraph, callee_name};
pub use loops::{LoopId, Loops};
pub use post_dominance::PostDominance;
