//! Optimizations of values, stack slots, control flow and calls.

use kopt_ir::Registry;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
}
