//! Transformations of kopt's IR that know no target.

pub mod analysis;
pub mod loops;
pub mod managed;
pub mod memory;
pub mod program;
pub mod scalar;
pub mod specialize;
mod ssa;
pub mod work_items;

use kopt_ir::Registry;

/// Adds every pass of this crate.
pub fn register(registry: Registry) -> Registry {
    let groups = [
        scalar::register,
        program::register,
        managed::register,
        loops::register,
        memory::register,
        specialize::register,
        work_items::register,
    ];
    groups.into_iter().fold(registry, |registry, register| register(registry))
}
