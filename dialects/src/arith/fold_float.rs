//! Folds of floating-point ops and of conversions.

use std::cmp::Ordering;

use kopt_ir::{ApInt, Attr, Body, FloatKind, Fold, Folded, Known, Op, Type, Value};
use rustc_apfloat::{Float, Round};

use super::lanes::{bit, filled, fold_lanes, splat, width};
use super::real::{self, Real};
use super::{Cast, CmpF, FastMath, FloatBinary, FloatPredicate, NegF, Rounding, TruncF};

/// The format of the lanes of `value`.
pub(crate) fn format_of(ir: &Body, value: Value) -> Option<FloatKind> {
    ir.ty(value).scalar(ir).float_kind()
}

impl FloatBinary {
    fn evaluate(self, lhs: Real, rhs: Real) -> Real {
        match self {
            Self::AddF => (lhs + rhs).value,
            Self::SubF => (lhs - rhs).value,
            Self::MulF => (lhs * rhs).value,
            Self::DivF => (lhs / rhs).value,
            Self::RemF => lhs.c_fmod(rhs).value,
            Self::MaxNumF | Self::MinNumF if lhs.is_nan() => rhs,
            Self::MaxNumF | Self::MinNumF if rhs.is_nan() => lhs,
            Self::MaximumF | Self::MaxNumF => lhs.maximum(rhs),
            Self::MinimumF | Self::MinNumF => lhs.minimum(rhs),
        }
    }

    pub(super) fn fold(self, ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
        let (lhs, rhs) = (ir.operands(op)[0], ir.operands(op)[1]);
        if lhs == rhs && matches!(self, Self::MaximumF | Self::MinimumF | Self::MaxNumF | Self::MinNumF) {
            return Some(lhs.into());
        }
        constants[0].or(constants[1])?;
        let kind = format_of(ir, lhs)?;
        let lane = |lanes: &[ApInt]| {
            real::encode(kind, self.evaluate(real::decode(kind, &lanes[0])?, real::decode(kind, &lanes[1])?))
        };
        let simplified = || {
            let constant = real::decode(kind, &splat(ir, constants[1])?)?;
            let is_one = constant.to_bits() == ONE;
            let is_neutral = match self {
                Self::AddF => constant.is_neg_zero(),
                Self::SubF => constant.is_pos_zero(),
                Self::MulF
                    if constant.is_zero()
                        && FastMath::of(ir, op).contains(FastMath::NNAN | FastMath::NSZ) =>
                {
                    return Some(Known::Value(rhs));
                }
                Self::MulF | Self::DivF => is_one,
                Self::RemF => false,
                Self::MaximumF => constant.is_neg_infinity(),
                Self::MinimumF => constant.is_pos_infinity(),
                Self::MaxNumF | Self::MinNumF => constant.is_nan(),
            };
            is_neutral.then_some(Known::Value(lhs))
        };
        fold_lanes(ir, ir.ty(lhs), constants, lane).map(Known::from).or_else(simplified).map(Folded::from)
    }
}

/// The bits of 1.0 as a [`Real`].
const ONE: u128 = 0x3fff << 112;

/// `bits` with the sign that `sign` makes of its own, in a format whose top bit is a sign.
pub(crate) fn with_sign(kind: FloatKind, bits: &ApInt, sign: impl Fn(bool) -> bool) -> Option<ApInt> {
    real::precision(kind)?;
    let is_kept = sign(bits.is_negative()) == bits.is_negative();
    Some(if is_kept { bits.clone() } else { bits.xor(&ApInt::signed_min(bits.width())) })
}

impl Fold for NegF {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let operand = self.operand(ir);
        if let Some(inner) = ir.def::<NegF>(operand) {
            return Some(inner.operand(ir).into());
        }
        let lane =
            |lanes: &[ApInt]| with_sign(format_of(ir, operand)?, &lanes[0], |is_negative| !is_negative);
        fold_lanes(ir, ir.ty(operand), constants, lane).map(Folded::from)
    }
}

impl FloatPredicate {
    /// Whether it holds for operands in this order; `None` if one is NaN.
    pub fn accepts(self, order: Option<Ordering>) -> bool {
        use FloatPredicate::{Oeq, Oge, Ogt, Ole, Olt, One, Ord, True, Ueq, Uge, Ugt, Ule, Ult, Une};
        match order {
            None => self >= Ueq,
            Some(Ordering::Less) => matches!(self, Olt | Ole | One | Ord | Ult | Ule | Une | True),
            Some(Ordering::Equal) => matches!(self, Oeq | Oge | Ole | Ord | Ueq | Uge | Ule | True),
            Some(Ordering::Greater) => matches!(self, Ogt | Oge | One | Ord | Ugt | Uge | Une | True),
        }
    }

    /// The predicate that holds exactly where this one does not.
    pub fn inverse(self) -> Self {
        use FloatPredicate::{
            False, Oeq, Oge, Ogt, Ole, Olt, One, Ord, True, Ueq, Uge, Ugt, Ule, Ult, Une, Uno,
        };
        [True, Une, Ule, Ult, Uge, Ugt, Ueq, Uno, One, Ole, Olt, Oge, Ogt, Oeq, Ord, False][self as usize]
    }
}

impl Fold for CmpF {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        constants[0].or(constants[1])?;
        let predicate = self.predicate(ir);
        let kind = format_of(ir, self.lhs(ir))?;
        let ty = ir.ty(self.result(ir));
        let is_nan = |&constant| {
            splat(ir, constant).and_then(|bits| real::decode(kind, &bits)).is_some_and(Real::is_nan)
        };
        if constants.iter().any(is_nan) {
            return filled(ir, ty, predicate.accepts(None).into()).map(Folded::from);
        }
        let lane = |lanes: &[ApInt]| {
            Some(bit(predicate
                .accepts(real::decode(kind, &lanes[0])?.partial_cmp(&real::decode(kind, &lanes[1])?))))
        };
        fold_lanes(ir, ty, constants, lane).map(Folded::from)
    }
}

impl Cast {
    /// The input of the op that defines `value`, if it is this kind of op.
    #[inline]
    pub fn input_of(self, ir: &Body, value: Value) -> Option<Value> {
        let op = ir.defining_op(value).filter(|&op| std::ptr::eq(ir.op_def(op), self.def()))?;
        ir.operands(op).first().copied()
    }

    pub(super) fn fold(self, ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
        let input = ir.operands(op)[0];
        let ty = ir.ty(ir.result(op));
        if ir.ty(input) == ty {
            return Some(input.into());
        }
        if constants[0].is_some() {
            return fold_lanes(ir, ty, constants, |lanes| self.evaluate(ir, op, &lanes[0])).map(Folded::from);
        }
        let inner = ir.defining_op(input)?;
        let undone = ir.family::<Self>(inner)?;
        let source = ir.operands(inner)[0];
        let is_lossless = || width(ir, ir.ty(input))?.checked_sub(width(ir, ty)?);
        let may_contract = |op| FastMath::of(ir, op).contains(FastMath::CONTRACT);
        let undoes = match (self, undone) {
            (Self::TruncI, Self::ExtUI | Self::ExtSI)
            | (Self::TruncF, Self::ExtF)
            | (Self::Bitcast, Self::Bitcast) => true,
            (Self::ExtF, Self::TruncF) => may_contract(op) && may_contract(inner),
            // Upstream also folds a way through a narrower integer, which loses bits.
            (Self::IndexCast | Self::IndexCastUI, Self::IndexCast | Self::IndexCastUI) => {
                is_lossless().is_some()
            }
            _ => false,
        };
        (undoes && ir.ty(source) == ty).then(|| source.into())
    }

    fn evaluate(self, ir: &Body, op: Op, input: &ApInt) -> Option<ApInt> {
        let to: Type = ir.ty(ir.result(op)).scalar(ir);
        let width = to.scalar_width()?;
        let decoded = || real::decode(format_of(ir, ir.operands(op)[0])?, input);
        match self {
            Self::ExtUI | Self::TruncI | Self::IndexCastUI | Self::Bitcast => Some(input.zext(width)),
            Self::ExtSI | Self::IndexCast => Some(input.sext(width)),
            Self::UIToFP | Self::SIToFP => {
                real::encode(to.float_kind()?, real::from_int(input, self == Self::SIToFP)?)
            }
            Self::FPToUI | Self::FPToSI => real::to_int(decoded()?, width, self == Self::FPToSI),
            // As upstream, only what loses nothing is folded.
            Self::ExtF | Self::TruncF => {
                let direction = match ir.cast::<TruncF>(op).and_then(|op| op.rounding(ir)) {
                    None | Some(Rounding::NearestEven) => Round::NearestTiesToEven,
                    Some(Rounding::Downward) => Round::TowardNegative,
                    Some(Rounding::Upward) => Round::TowardPositive,
                    Some(Rounding::TowardZero) => Round::TowardZero,
                    Some(Rounding::NearestAway) => Round::NearestTiesToAway,
                };
                real::round(to.float_kind()?, decoded()?, direction)
                    .and_then(|(bits, is_exact)| is_exact.then_some(bits))
            }
        }
    }
}
