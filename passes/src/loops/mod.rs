//! Transformations of loops.

mod batch_loads;
mod canonicalize_loops;
mod cloning;
mod divide_by_invariants;
mod guard;
mod hint_unrolling;
mod loop_invariant_code_motion;
mod partial_unrolling;
mod prefetch_loads;
mod promote_memory;
mod simplify_induction_variables;
mod split_addresses;
mod unroll_by_hints;
mod unroll_into_registers;
mod unroll_loops;
mod unroll_streams;
mod version_loops;

use kopt_ir::Registry;

pub use batch_loads::BatchLoads;
pub(crate) use canonicalize_loops::merge_edges;
pub use canonicalize_loops::{CanonicalizeLoops, canonicalize_loops};
pub(crate) use cloning::rematerialize;
pub use divide_by_invariants::DivideByInvariants;
pub use hint_unrolling::HintUnrolling;
pub use loop_invariant_code_motion::LoopInvariantCodeMotion;
pub use prefetch_loads::PrefetchLoads;
pub use promote_memory::PromoteMemory;
pub use simplify_induction_variables::SimplifyInductionVariables;
pub(crate) use simplify_induction_variables::{add_index, test_against_constant};
pub use split_addresses::SplitAddresses;
pub use unroll_by_hints::UnrollByHints;
pub use unroll_into_registers::UnrollIntoRegisters;
pub use unroll_loops::UnrollLoops;
pub use unroll_streams::UnrollStreams;
pub use version_loops::VersionLoops;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<BatchLoads>()
        .with_pass::<CanonicalizeLoops>()
        .with_pass::<DivideByInvariants>()
        .with_pass::<HintUnrolling>()
        .with_pass::<LoopInvariantCodeMotion>()
        .with_pass::<PrefetchLoads>()
        .with_pass::<PromoteMemory>()
        .with_pass::<SimplifyInductionVariables>()
        .with_pass::<SplitAddresses>()
        .with_pass::<UnrollByHints>()
        .with_pass::<UnrollIntoRegisters>()
        .with_pass::<UnrollLoops>()
        .with_pass::<UnrollStreams>()
        .with_pass::<VersionLoops>()
}
