//! The facts of the `vulkan` target.

use super::Feature;

/// What is assumed of a device that is not at hand.
pub(super) const FEATURES: &[Feature] = &[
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
