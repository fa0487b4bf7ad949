//! Kernels as functions that a CPU thread runs for a whole workgroup.
//!
//! Subgroup ops become memory accesses and barriers; barriers are brought to where all work-items
//! pass together; and the code between barriers is put in loops over the work-items. Each step leaves a
//! kernel that means the same on any device, so the interpreter can check it.

mod converge_barriers;
mod cut_long_segments;
mod expand_subgroup_ops;
mod independence;
mod intervals;
mod partition;
mod row_ends;
mod segments;
mod split_at_barriers;
mod storage;
mod strides;
mod version_guards;

use kopt_ir::Registry;

pub use converge_barriers::ConvergeBarriers;
pub use cut_long_segments::CutLongSegments;
pub use expand_subgroup_ops::ExpandSubgroupOps;
pub use split_at_barriers::SplitAtBarriers;
pub use version_guards::VersionGuards;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<ExpandSubgroupOps>()
        .with_pass::<VersionGuards>()
        .with_pass::<CutLongSegments>()
        .with_pass::<ConvergeBarriers>()
        .with_pass::<SplitAtBarriers>()
}
