//! What the calling conventions and address spaces of the devices ask of a kernel.

mod packed_halves;
mod wide_params;
mod workgroup_alignment;
mod workgroup_null;
mod workgroup_tables;

use kopt_ir::Registry;
pub use packed_halves::PackHalves;
pub use wide_params::PassWideParamsByValue;
pub use workgroup_alignment::AlignWorkgroupArrays;
pub use workgroup_null::ReserveWorkgroupNull;
pub use workgroup_tables::LocalizeWorkgroupTables;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<PassWideParamsByValue>()
        .with_pass::<PackHalves>()
        .with_pass::<AlignWorkgroupArrays>()
        .with_pass::<ReserveWorkgroupNull>()
        .with_pass::<LocalizeWorkgroupTables>()
}
