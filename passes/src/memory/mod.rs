//! Promotion of memory to values, and cheaper ways to access what stays.

mod accesses;
mod mem2reg;
mod share_addresses;
mod sroa;
mod vectorize_accesses;

use kopt_ir::Registry;

pub(crate) use accesses::{displaced, set_address, stated_alignment};
pub use mem2reg::Mem2Reg;
pub use share_addresses::ShareAddresses;
pub use sroa::Sroa;
pub use vectorize_accesses::VectorizeAccesses;
pub(crate) use vectorize_accesses::vector_lanes;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<Mem2Reg>()
        .with_pass::<Sroa>()
        .with_pass::<ShareAddresses>()
        .with_pass::<VectorizeAccesses>()
}
