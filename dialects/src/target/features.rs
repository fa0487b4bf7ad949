//! What a device may have or lack. Passes ask for features, never for a target's name.

use kopt_ir::keyword_enum;

keyword_enum! {
    /// One thing that a target can do directly and correctly.
    pub enum Feature("target.feature", Angled) {
        /// Arithmetic on `f16`.
        F16 = "f16",
        /// Arithmetic on `f64`.
        F64 = "f64",
        /// Calls that are not inlined, recursive ones included.
        Recursion = "recursion",
        /// Shuffles, ballots and votes.
        Subgroups = "subgroups",
        /// Atomic addition of `f32`.
        AtomicF32Add = "atomic-f32-add",
        /// Atomic addition of `f64`.
        AtomicF64Add = "atomic-f64-add",
    }
}

/// A set of features.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Features(u128);

impl Features {
    /// The set of these features.
    pub fn of(features: &[Feature]) -> Self {
        features.iter().fold(Self::default(), |set, &feature| set.with(feature, true))
    }

    /// Whether `feature` is in the set.
    pub fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 == 1
    }

    /// The set with or without `feature`.
    pub fn with(self, feature: Feature, present: bool) -> Self {
        Self(self.0 & !(1 << feature as u32) | u128::from(present) << feature as u32)
    }

    /// The features in the set.
    pub fn iter(self) -> impl Iterator<Item = Feature> {
        Feature::ALL.iter().copied().filter(move |&feature| self.has(feature))
    }
}
