//! Exceptions, printing and the heap, as accesses to the kernel state.

use kopt_ir::Registry;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
}
