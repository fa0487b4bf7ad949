//! Facts about code that several passes want, ours and those of other crates.
//!
//! | question | ask |
//! |---|---|
//! | which loops are there, and what are their preheaders, latches and exits? | [`Loops`] |
//! | how does a loop count, and how often does it run? | [`InductionVariable`], [`CountedLoop`] |
//! | how does an integer or an address depend on other values, or change with each iteration? | [`Evolution`] |
//! | which values can an integer have? | [`Ranges`], [`KnownBits`] |
//! | may two accesses touch the same byte; may an op read or write this place? | [`Aliases`] |
//! | is a value the same in all work-items? | [`Uniformity`] |
//!
//! A pass gets an analysis with [`PassContext::analysis`](kopt_ir::pass::PassContext::analysis), which keeps it
//! until the body changes. So a pass should plan all its changes first, and then make them.
//!
//! ```
//! use kopt_ir::{Body, pass::PassContext};
//! use kopt_passes::analysis::{CountedLoop, Loops, Ranges};
//!
//! fn constant_trip_counts(ir: &Body, cx: &PassContext) -> Vec<u64> {
//!     let loops = cx.analysis::<Loops>(ir);
//!     let ranges = cx.analysis::<Ranges>(ir);
//!     loops.iter().filter_map(|id| CountedLoop::constant(ir, &ranges, id)).map(|(_, count)| count).collect()
//! }
//! ```

mod alias;
mod call_graph;
pub(crate) mod dataflow;
mod evolution;
mod induction;
mod integers;
mod linear;
mod loops;
mod post_dominance;
mod uniformity;

pub(crate) use alias::buffer_of;
pub use alias::{Address, Aliases, Location, Objects, derived_pointer};
pub use call_graph::CallGraph;
pub(crate) use call_graph::is_internal;
pub use evolution::{AddRecurrence, Evolution, Form, PointerForm};
pub use induction::{CountedLoop, InductionVariable};
pub use integers::{KnownBits, Range, Ranges, possible_sums, width_of};
pub use linear::Linear;
pub use loops::{LoopId, Loops};
pub use post_dominance::PostDominance;
pub use uniformity::{Uniformity, doomed_blocks, is_own_id};
