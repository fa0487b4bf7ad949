//! The facts of the `host` target. Its chips are the levels of the x86-64 ABI.

use super::Feature;
use super::chip::{Chip, llvm_features};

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
