//! From the middle level to what a target can emit.
//!
//! Each pass reads the target's features and leaves alone what the target does right. What replaces an op
//! gets its location.

mod driver;
mod emit;
mod expand_intrinsics;
mod fit_subgroups;
mod legalize_atomics;
mod legalize_byte_floats;
mod legalize_floats;
mod legalize_subnormals;
mod legalize_wide_int;
mod lower_collectives;
mod replay;
mod routines;
mod scalarize_vectors;
mod widen_workgroup_addresses;

pub use expand_intrinsics::ExpandIntrinsics;
pub use fit_subgroups::FitSubgroups;
use kopt_ir::Registry;
pub use legalize_atomics::LegalizeAtomics;
pub(crate) use legalize_atomics::{combine, make_atomics_plain};
pub use legalize_byte_floats::LegalizeByteFloats;
pub use legalize_floats::LegalizeFloats;
pub use legalize_subnormals::{AllowFlushing, LegalizeSubnormals};
pub use legalize_wide_int::LegalizeWideInt;
pub use lower_collectives::LowerCollectives;
pub use scalarize_vectors::ScalarizeVectors;
pub use widen_workgroup_addresses::WidenWorkgroupAddresses;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<AllowFlushing>()
        .with_pass::<ExpandIntrinsics>()
        .with_pass::<FitSubgroups>()
        .with_pass::<LegalizeAtomics>()
        .with_pass::<LegalizeByteFloats>()
        .with_pass::<LegalizeFloats>()
        .with_pass::<LegalizeSubnormals>()
        .with_pass::<LegalizeWideInt>()
        .with_pass::<LowerCollectives>()
        .with_pass::<ScalarizeVectors>()
        .with_pass::<WidenWorkgroupAddresses>()
}
