//! Optimizations of values, stack slots, control flow and calls.

mod canonicalize;
mod cse;
mod dead_code;
mod inline;
mod loop_invariant_code_motion;
mod mem2reg;
mod merge_blocks;
mod reconcile_unrealized_casts;
mod sccp;
pub mod ssa;
mod strip_debuginfo;
mod symbol_dce;

pub use canonicalize::{Canonicalize, canonicalize, canonicalize_with};
pub use cse::Cse;
pub use dead_code::{erase_dead_code, erase_redundant_args};
pub use inline::Inline;
use kopt_ir::Registry;
pub use loop_invariant_code_motion::LoopInvariantCodeMotion;
pub use mem2reg::Mem2Reg;
pub use reconcile_unrealized_casts::ReconcileUnrealizedCasts;
pub use sccp::Sccp;
pub use strip_debuginfo::StripDebugInfo;
pub use symbol_dce::{SymbolDce, erase_dead_symbols};

/// Inlines everything but recursion into middle-level kernels, and cleans up what front ends leave.
pub const STAGE: &str = "mem2reg,inline{everything=true},symbol-dce,mem2reg,sccp,canonicalize,cse";

/// Cleans up after a lowering, without inlining.
pub const CLEAN_UP: &str = "mem2reg,canonicalize,cse";

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<Canonicalize>()
        .with_pass::<Cse>()
        .with_pass::<Inline>()
        .with_pass::<LoopInvariantCodeMotion>()
        .with_pass::<Mem2Reg>()
        .with_pass::<ReconcileUnrealizedCasts>()
        .with_pass::<Sccp>()
        .with_pass::<StripDebugInfo>()
        .with_pass::<SymbolDce>()
}
