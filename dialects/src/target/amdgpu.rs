//! The facts of the `amdgpu` target.

use super::description::Chip;
use super::{Feature, Features};

/// The chip that is meant when none is named.
pub(super) const DEFAULT_CHIP: &str = "gfx90a";

/// The facts of the chip `name`, or what names there are.
pub(super) fn chip(_name: &str) -> Result<Chip, String> {
    Ok(Chip { features: Features::of(&[Feature::F64]), subgroup_sizes: &[32] })
}
