//! Passes on the whole program: linking, debug info, address spaces and validation.

use kopt_ir::Registry;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
}
