//! Passes for the kernels of garbage-collected languages. They know `mem.new` and `debug.throw`, and
//! no language.

mod copies;
mod eliminate_allocations;
mod escape;
mod guard_host_objects;
mod lifetime;
mod prune_throw_paths;

pub use eliminate_allocations::EliminateAllocations;
pub use guard_host_objects::GuardHostObjects;
use kopt_dialects::mem;
use kopt_ir::{Body, Registry, Value};
pub use prune_throw_paths::PruneThrowPaths;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<PruneThrowPaths>()
        .with_pass::<EliminateAllocations>()
        .with_pass::<GuardHostObjects>()
}

/// Whether `root` is the start of an object or a stack slot that its function makes.
fn is_own_memory(ir: &Body, root: Value) -> bool {
    ir.def::<mem::New>(root).is_some() || ir.def::<mem::Alloca>(root).is_some()
}
