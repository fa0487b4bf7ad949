//! Passes for the kernels of garbage-collected languages.

use kopt_ir::Registry;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
}
