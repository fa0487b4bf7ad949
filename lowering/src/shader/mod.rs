//! The last steps to SPIR-V: structured control flow and logical pointers.

use kopt_ir::Registry;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
}
