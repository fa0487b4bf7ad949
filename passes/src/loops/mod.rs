//! Transformations of loops.

mod batch_loads;
mod hint_unrolling;
mod loop_invariant_code_motion;
mod unroll_loops;

use kopt_ir::Registry;

use batch_loads::BatchLoads;
use hint_unrolling::HintUnrolling;
use loop_invariant_code_motion::LoopInvariantCodeMotion;
pub(crate) use unroll_loops::UnrollLoops;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<BatchLoads>()
        .with_pass::<HintUnrolling>()
        .with_pass::<LoopInvariantCodeMotion>()
        .with_pass::<UnrollLoops>()
}
