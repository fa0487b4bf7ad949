//! Interval arithmetic on signed integers.

use kopt_dialects::arith::{IntBinary, IntPredicate};

/// The integers from `min` to `max`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Range {
    /// The least.
    pub min: i128,
    /// The greatest.
    pub max: i128,
}

impl Range {
    /// Every signed integer of `width` bits.
    pub fn of_width(width: u32) -> Self {
        Self { min: -1 << (width - 1), max: (1 << (width - 1)) - 1 }
    }

    /// Only `value`.
    pub fn exactly(value: i128) -> Self {
        Self { min: value, max: value }
    }

    /// From 0 to `max`.
    pub fn up_to(max: i128) -> Self {
        Self { min: 0, max }
    }

    /// Whether `outer` has all of these integers.
    pub fn is_within(self, outer: Self) -> bool {
        outer.min <= self.min && self.max <= outer.max
    }

    /// The least range that has all of both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What both hold. With nothing in common the code is dead, and `self` is as good as any.
    pub(super) fn limited(self, limit: Self) -> Self {
        Some(Self { min: self.min.max(limit.min), max: self.max.min(limit.max) })
            .filter(|it| it.min <= it.max)
            .unwrap_or(self)
    }

    /// The integer, if there is only one.
    pub fn single(self) -> Option<i128> {
        (self.min == self.max).then_some(self.min)
    }

    /// The quotient by the constant `divisor`, if these are natural numbers that all have the same one.
    pub fn quotient(self, divisor: Self) -> Option<i128> {
        let divisor = divisor.single().filter(|&divisor| divisor > 0)?;
        (self.min >= 0 && self.min / divisor == self.max / divisor).then(|| self.min / divisor)
    }

    /// Each of these times `factor`.
    pub fn scaled(self, factor: i64) -> Self {
        self.corners(Self::exactly(factor.into()), i128::saturating_mul)
    }

    /// Each sum of one of these and one of `other`.
    pub fn plus(self, other: Self) -> Self {
        self.corners(other, i128::saturating_add)
    }

    fn corners(self, other: Self, combine: impl Fn(i128, i128) -> i128) -> Self {
        let corners = [(self.min, other.max), (self.max, other.min), (self.max, other.max)];
        corners
            .into_iter()
            .map(|(a, b)| Self::exactly(combine(a, b)))
            .fold(Self::exactly(combine(self.min, other.min)), Self::union)
    }

    /// The range of `kind` without wrapping, if there is a useful one.
    pub fn apply(kind: IntBinary, a: Self, b: Self, width: u32) -> Option<Self> {
        use IntBinary::*;
        let natural = a.min >= 0 && b.min >= 0;
        let is_shift = b.is_within(Self::up_to(i128::from(width) - 1));
        Some(match kind {
            AddI => a.corners(b, |a, b| a + b),
            SubI => a.corners(b, |a, b| a - b),
            MulI => a.corners(b, |a, b| a * b),
            ShLI if is_shift => a.corners(b, |a, b| a << b),
            ShRSI if is_shift => a.corners(b, |a, b| a >> b),
            ShRUI if is_shift && natural => a.corners(b, |a, b| a >> b),
            ShRUI if is_shift && b.min > 0 => Self::up_to((1 << (i128::from(width) - b.min)) - 1),
            DivSI if b.min > 0 => a.corners(b, |a, b| a / b),
            DivUI if b.min > 0 && natural => a.corners(b, |a, b| a / b),
            RemUI | RemSI if b.min > 0 && natural => Self::up_to(a.max.min(b.max - 1)),
            RemSI if b.min > 0 => Self { min: a.min.max(1 - b.max).min(0), max: a.max.min(b.max - 1).max(0) },
            RemUI if b.min > 0 => Self::up_to(b.max - 1),
            AndI | MinUI => Self::up_to([a, b].into_iter().filter(|it| it.min >= 0).map(|it| it.max).min()?),
            OrI | XOrI if natural => {
                Self::up_to(((a.max.max(b.max) as u128 + 1).next_power_of_two() - 1) as i128)
            }
            MinSI => a.corners(b, i128::min),
            MaxSI => a.corners(b, i128::max),
            MaxUI if natural => a.corners(b, i128::max),
            _ => return None,
        })
    }

    /// The answer of a comparison, if it is the same for all values.
    pub fn compare(predicate: IntPredicate, a: Self, b: Self) -> Option<bool> {
        use IntPredicate::*;
        let decide = |always: bool, never: bool| (always || never).then_some(always);
        match predicate {
            Eq => decide(a == b && a.min == a.max, a.max < b.min || b.max < a.min),
            Ult if a.min < 0 || b.min < 0 => None,
            Slt | Ult => decide(a.max < b.min, a.min >= b.max),
            Sgt | Ugt => Self::compare(predicate.swapped(), b, a),
            _ => Self::compare(predicate.inverse(), a, b).map(|answer| !answer),
        }
    }

    /// Those of `self` that stand in the relation `predicate` to something in `other`.
    pub(super) fn where_true(self, predicate: IntPredicate, other: Self) -> Self {
        use IntPredicate::*;
        let strict = i128::from(matches!(predicate, Slt | Sgt | Ult | Ugt));
        self.limited(match predicate {
            Eq => other,
            Slt | Sle => Self { max: other.max - strict, ..self },
            Sgt | Sge => Self { min: other.min + strict, ..self },
            Ult | Ule if other.min >= 0 => Self::up_to(other.max - strict),
            Ugt | Uge if other.min >= 0 && self.min >= 0 => Self { min: other.min + strict, ..self },
            _ => self,
        })
    }
}
