//! The facts of the `opencl` target.

use super::Feature;

/// What is assumed of a device that is not at hand.
pub(super) const FEATURES: &[Feature] = &[
    Feature::F64,
    Feature::Int8,
    Feature::Int16,
    Feature::Storage8,
    Feature::Storage16,
    Feature::SignedRemainder,
    Feature::Division64,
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
