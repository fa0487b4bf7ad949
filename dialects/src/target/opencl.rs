//! The facts of the `opencl` target.

use super::description::Chip;
use super::{Feature, Features};

/// The chip that is meant when none is named.
pub(super) const DEFAULT_CHIP: &str = "";

/// What is assumed of a device that is not at hand. A module needs only those that it uses.
const FEATURES: &[Feature] = &[
    Feature::F64,
    Feature::Int8,
    Feature::Int16,
    Feature::Storage8,
    Feature::Storage16,
    Feature::SignedRemainder,
    Feature::BitCounts,
    Feature::FloatIntrinsics,
    Feature::FusedFma,
    Feature::VectorMemory,
    Feature::Atomic64,
    Feature::AtomicF32Add,
    Feature::AtomicF64Add,
    Feature::AtomicOrderings,
    Feature::Subgroups,
    Feature::SubgroupShuffle,
    Feature::SubgroupBallot,
];

/// The facts of the chip `name`, or what names there are.
pub(super) fn chip(name: &str) -> Result<Chip, String> {
    if name != DEFAULT_CHIP {
        return Err("it has none: describe the device with --features".to_owned());
    }
    Ok(Chip { features: Features::of(FEATURES), subgroup_sizes: &[] })
}
