//! Optimizations of values, stack slots, control flow and calls.

mod canonicalize;
mod clean_up;
mod combine;
mod cse;
mod dead_code;
mod dead_transfers;
mod inline;
mod loop_invariant_code_motion;
mod mem2reg;
mod merge_blocks;
mod reconcile_unrealized_casts;
mod remove_dead_values;
mod sccp;
mod simplify_cfg;
mod sroa;
mod ssa;
mod strip_debuginfo;
mod symbol_dce;
mod thread_jumps;
mod unroll_loops;
mod warn_divergent_barriers;

pub use canonicalize::Canonicalize;
use canonicalize::{canonicalize, canonicalize_with};
use clean_up::CleanUp;
use combine::Combine;
pub use cse::Cse;
pub use dead_code::erase_dead_code;
pub use inline::Inline;
use kopt_ir::Registry;
use loop_invariant_code_motion::LoopInvariantCodeMotion;
pub use mem2reg::Mem2Reg;
use reconcile_unrealized_casts::ReconcileUnrealizedCasts;
use remove_dead_values::RemoveDeadValues;
pub use sccp::Sccp;
use simplify_cfg::SimplifyCfg;
use sroa::Sroa;
use strip_debuginfo::StripDebugInfo;
pub use symbol_dce::{SymbolDce, erase_dead_symbols};
use unroll_loops::UnrollLoops;
use warn_divergent_barriers::WarnDivergentBarriers;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<Canonicalize>()
        .with_pass::<CleanUp>()
        .with_pass::<Combine>()
        .with_pass::<Cse>()
        .with_pass::<Inline>()
        .with_pass::<LoopInvariantCodeMotion>()
        .with_pass::<Mem2Reg>()
        .with_pass::<ReconcileUnrealizedCasts>()
        .with_pass::<RemoveDeadValues>()
        .with_pass::<Sccp>()
        .with_pass::<SimplifyCfg>()
        .with_pass::<Sroa>()
        .with_pass::<StripDebugInfo>()
        .with_pass::<SymbolDce>()
        .with_pass::<UnrollLoops>()
        .with_pass::<WarnDivergentBarriers>()
}
