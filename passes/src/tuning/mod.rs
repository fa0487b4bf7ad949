//! Makes kernels faster with what is known of their launches.
//!
//! `specialize` notes the facts on a kernel, and the runner checks them before each launch. The other
//! passes use them, and change no result.

mod fold_launch_facts;
mod mark_distinct_buffers;
mod narrow_index_arithmetic;
mod ranges;
mod simplify_with_ranges;
mod specialize;

use kopt_ir::Registry;

pub use fold_launch_facts::FoldLaunchFacts;
pub use mark_distinct_buffers::MarkDistinctBuffers;
pub use narrow_index_arithmetic::NarrowIndexArithmetic;
pub use simplify_with_ranges::SimplifyWithRanges;
pub use specialize::Specialize;

use crate::scalar;

/// The stage for [specialized](Specialize) kernels, once they are inlined and clean. `narrow` says
/// whether the target is faster with 32 bits than with 64, as GPUs are.
pub fn stage(narrow: bool) -> String {
    // Unrolling makes more loads of by-value parameters constant, and those more conditions.
    let round = format!("fold-launch-facts,canonicalize,simplify-with-ranges,{}", scalar::STAGE);
    let narrow = if narrow { "narrow-index-arithmetic," } else { "" };
    format!("{round},{round},mark-distinct-buffers,{narrow}{}", scalar::CLEAN_UP)
}

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<Specialize>()
        .with_pass::<FoldLaunchFacts>()
        .with_pass::<SimplifyWithRanges>()
        .with_pass::<MarkDistinctBuffers>()
        .with_pass::<NarrowIndexArithmetic>()
}
