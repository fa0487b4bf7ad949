//! Makes kernels faster, mostly with what is known of their launches.
//!
//! `specialize` notes the facts on a kernel, and the runner checks them before each launch. The other
//! passes use them, and change no result.

mod fold_float_bounds;
mod fold_launch_facts;
mod mark_distinct_buffers;
mod narrow_index_arithmetic;
mod note_launch_facts;
mod pin_rounding;
mod relax_atomics;
mod simplify_with_ranges;

use kopt_ir::Registry;

pub use fold_float_bounds::FoldFloatBounds;
pub use fold_launch_facts::FoldLaunchFacts;
pub use mark_distinct_buffers::MarkDistinctBuffers;
pub use narrow_index_arithmetic::NarrowIndexArithmetic;
pub use note_launch_facts::{BufferPlace, Specialize};
pub use pin_rounding::{PinRounding, fuse_product};
pub use relax_atomics::RelaxAtomics;
pub use simplify_with_ranges::SimplifyWithRanges;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<Specialize>()
        .with_pass::<PinRounding>()
        .with_pass::<RelaxAtomics>()
        .with_pass::<FoldFloatBounds>()
        .with_pass::<FoldLaunchFacts>()
        .with_pass::<SimplifyWithRanges>()
        .with_pass::<MarkDistinctBuffers>()
        .with_pass::<NarrowIndexArithmetic>()
}
