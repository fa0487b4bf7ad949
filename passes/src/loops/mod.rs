//! Transformations of loops.

mod batch_loads;
mod hint_unrolling;
mod loop_invariant_code_motion;
mod unroll_loops;

use kopt_ir::Registry;

pub use batch_loads::BatchLoads;
pub use hint_unrolling::HintUnrolling;
pub use loop_invariant_code_motion::LoopInvariantCodeMotion;
pub use unroll_loops::UnrollLoops;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<BatchLoads>()
        .with_pass::<HintUnrolling>()
        .with_pass::<LoopInvariantCodeMotion>()
        .with_pass::<UnrollLoops>()
}
