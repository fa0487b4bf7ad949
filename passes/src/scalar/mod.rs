//! Optimizations of values, control flow and calls.

pub(crate) mod canonicalize;
mod clean_up;
pub(crate) mod combine;
pub(crate) mod cse;
pub(crate) mod dead_code;
mod dead_transfers;
mod inline;
mod inline_by_cost;
mod merge_blocks;
mod reconcile_unrealized_casts;
mod remove_dead_values;
pub(crate) mod sccp;
mod simplify_cfg;
mod strip_debuginfo;
mod symbol_dce;
mod thread_jumps;
mod warn_divergent_barriers;

pub use canonicalize::Canonicalize;
use canonicalize::{canonicalize, canonicalize_with};
pub use clean_up::{CleanUp, optimize};
pub use combine::Combine;
pub use cse::Cse;
pub use dead_code::erase_dead_code;
pub use inline::Inline;
pub use inline_by_cost::{InlineByCost, allow_inlining};
use kopt_ir::Registry;
pub use reconcile_unrealized_casts::ReconcileUnrealizedCasts;
pub use remove_dead_values::RemoveDeadValues;
pub use sccp::Sccp;
pub use simplify_cfg::SimplifyCfg;
pub use strip_debuginfo::StripDebugInfo;
pub use symbol_dce::{SymbolDce, erase_dead_symbols};
pub use warn_divergent_barriers::WarnDivergentBarriers;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<Canonicalize>()
        .with_pass::<CleanUp>()
        .with_pass::<Combine>()
        .with_pass::<Cse>()
        .with_pass::<Inline>()
        .with_pass::<InlineByCost>()
        .with_pass::<ReconcileUnrealizedCasts>()
        .with_pass::<RemoveDeadValues>()
        .with_pass::<Sccp>()
        .with_pass::<SimplifyCfg>()
        .with_pass::<StripDebugInfo>()
        .with_pass::<SymbolDce>()
        .with_pass::<WarnDivergentBarriers>()
}
