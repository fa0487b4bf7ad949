//! The facts of the `vulkan` target.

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
    Feature::FloatControls,
    Feature::VectorMemory,
    Feature::Atomic64,
    Feature::AtomicF32Add,
    Feature::Subgroups,
    Feature::SubgroupShuffle,
    Feature::SubgroupBallot,
    Feature::SubgroupVote,
];

/// The facts of the chip `name`, or what names there are.
pub(super) fn chip(name: &str) -> Result<Chip, String> {
    if name != DEFAULT_CHIP {
        return Err("it has none: describe the device with --features".to_owned());
    }
    Ok(Chip { features: Features::of(FEATURES), subgroup_sizes: &[] })
}
