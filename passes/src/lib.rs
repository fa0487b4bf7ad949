//! Transformations of kopt's IR that know no target.

pub mod analysis;
pub mod managed;
pub mod program;
pub mod scalar;
pub mod tuning;

use kopt_ir::Registry;

/// Adds every pass of this crate.
pub fn register(registry: Registry) -> Registry {
    let groups = [scalar::register, program::register, managed::register, tuning::register];
    groups.into_iter().fold(registry, |registry, register| register(registry))
}
