//! What a target's own file says about one of its chips, and what several targets have in common.

use super::{Feature, Features};

pub(super) struct Chip {
    pub features: Features,
    /// The subgroup sizes that it can give, its default first; empty if only the device knows.
    pub subgroup_sizes: &'static [u32],
}

impl Chip {
    /// The only "chip" of a SPIR-V target, which has no name: what is assumed of a device that is not at
    /// hand. A module needs only those of the `features` that it uses.
    pub(super) fn unnamed(name: &str, features: &[Feature]) -> Result<Self, String> {
        if !name.is_empty() {
            return Err("it has none: describe the device with --features".to_owned());
        }
        Ok(Self { features: Features::of(features), subgroup_sizes: &[] })
    }
}

/// What every target has that goes through LLVM, and `more`.
pub(super) fn llvm_features(more: &[Feature]) -> Features {
    use Feature::*;
    let common: [&[Feature]; 5] = [
        &[F64, Int8, Int16, Storage8, Storage16, Recursion, MemoryIntrinsics, VectorMemory, Atomic64],
        &[SignedRemainder, Division64, ExtendedArithmetic, BitCounts, IntegerIntrinsics],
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

/// What every GPU has that goes through LLVM.
pub(super) fn gpu_features() -> Features {
    use Feature::*;
    llvm_features(&[F16, FusedFma, ApproxTranscendentals, AtomicF32Add, AtomicF64Add, AtomicWrap])
}
