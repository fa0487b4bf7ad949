//! Promotion of memory to values.

mod mem2reg;
mod sroa;

use kopt_ir::Registry;

pub use mem2reg::Mem2Reg;
pub use sroa::Sroa;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry.with_pass::<Mem2Reg>().with_pass::<Sroa>()
}
