//! Promotion of memory to values, and cheaper ways to access what stays.

mod mem2reg;
mod share_addresses;
mod sroa;
mod vectorize_accesses;

use kopt_ir::Registry;

pub use mem2reg::Mem2Reg;
pub use share_addresses::ShareAddresses;
pub(crate) use share_addresses::displaced;
pub use sroa::Sroa;
pub use vectorize_accesses::VectorizeAccesses;
pub(crate) use vectorize_accesses::{stated_alignment, vector_lanes};

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<Mem2Reg>()
        .with_pass::<Sroa>()
        .with_pass::<ShareAddresses>()
        .with_pass::<VectorizeAccesses>()
}
