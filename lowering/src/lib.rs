//! The passes that take kopt's IR from one level to the next.

pub mod conventions;
pub mod converge_lanes;
pub mod cooperation;
mod hidden_params;
pub mod host;
mod idioms;
pub mod legalize;
mod lifetimes;
pub mod outline_regions;
pub mod runtime;
pub mod shader;
pub mod share_stack_slots;
mod slots;
pub mod structured;
pub mod structurize;
pub mod workarounds;

use kopt_ir::Registry;

/// Adds every pass of this crate.
pub fn register(registry: Registry) -> Registry {
    let groups = [
        structured::register,
        runtime::register,
        conventions::register,
        legalize::register,
        cooperation::register,
        shader::register,
        host::register,
        workarounds::register,
    ];
    groups
        .into_iter()
        .fold(registry, |registry, register| register(registry))
        .with_pass::<converge_lanes::ConvergeLanes>()
        .with_pass::<outline_regions::OutlineRegions>()
        .with_pass::<share_stack_slots::ShareStackSlots>()
        .with_pass::<structurize::Structurize>()
}
