//! From the middle level to what a target can emit.

use kopt_ir::Registry;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
}
