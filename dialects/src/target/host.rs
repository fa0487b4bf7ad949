//! The facts of the `host` target. Its chips are the levels of the x86-64 ABI.

use super::description::Chip;
use super::{Feature, Features};

/// The chip that is meant when none is named: AVX2 and fused multiply-add.
pub(super) const DEFAULT_CHIP: &str = "x86-64-v3";

const LEVELS: [&str; 4] = ["x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4"];

/// The facts of the chip `name`, or what names there are.
pub(super) fn chip(name: &str) -> Result<Chip, String> {
    let level = LEVELS
        .iter()
        .position(|&level| level == name)
        .ok_or_else(|| format!("there are {}", LEVELS.join(", ")))?;
    // Not `F16`: LLVM would call a compiler runtime for it.
    let features = llvm_features(&[Feature::AtomicSubWord, Feature::AtomicOrderings]);
    Ok(Chip { features: features.with(Feature::FusedFma, level >= 2), subgroup_sizes: &[32] })
}

/// What every target has that goes through LLVM, and `more`.
pub(super) fn llvm_features(more: &[Feature]) -> Features {
    use Feature::*;
    let common: [&[Feature]; 5] = [
        &[F64, Int8, Int16, Storage8, Storage16, Recursion, MemoryIntrinsics, VectorMemory, Atomic64],
        &[SignedRemainder, ExtendedArithmetic, BitCounts, IntegerIntrinsics],
        &[FloatIntrinsics, NanMinMax, ExactDivision, FloatControls, DenormalsF16, DenormalsF32, DenormalsF64],
        &[
            Subgroups,
            SubgroupsInOrder,
            SubgroupShuffle,
            SubgroupShuffleRelative,
            SubgroupBallot,
            SubgroupVote,
        ],
        more,
    ];
    Features::of(&common.concat())
}
