//! Kernels as functions that a CPU thread runs for a whole workgroup.

use kopt_ir::Registry;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
}
