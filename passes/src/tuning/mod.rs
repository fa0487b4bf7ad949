//! Makes kernels faster, mostly with what is known of their launches.
//!
//! `specialize` notes the facts on a kernel, and the runner checks them before each launch. The other
//! passes use them, and change no result.

mod batch_loads;
mod fold_float_bounds;
mod fold_launch_facts;
mod hint_unrolling;
mod keep_wide_loops_rolled;
mod mark_distinct_buffers;
mod narrow_index_arithmetic;
mod ranges;
mod relax_atomics;
mod rounds;
mod simplify_with_ranges;
mod specialize;

use kopt_ir::Registry;

use batch_loads::BatchLoads;
use fold_float_bounds::FoldFloatBounds;
use fold_launch_facts::FoldLaunchFacts;
use hint_unrolling::HintUnrolling;
use keep_wide_loops_rolled::KeepWideLoopsRolled;
use mark_distinct_buffers::MarkDistinctBuffers;
use narrow_index_arithmetic::NarrowIndexArithmetic;
use relax_atomics::RelaxAtomics;
use simplify_with_ranges::SimplifyWithRanges;
pub use specialize::Specialize;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<Specialize>()
        .with_pass::<BatchLoads>()
        .with_pass::<RelaxAtomics>()
        .with_pass::<FoldFloatBounds>()
        .with_pass::<HintUnrolling>()
        .with_pass::<KeepWideLoopsRolled>()
        .with_pass::<FoldLaunchFacts>()
        .with_pass::<SimplifyWithRanges>()
        .with_pass::<MarkDistinctBuffers>()
        .with_pass::<NarrowIndexArithmetic>()
}
