//! The `math` ops on constants.
//!
//! Inexact functions are computed in `f64` by the `libm` crate, so the result does not depend on the
//! machine that compiles. A NaN is left for the device to make.

use kopt_ir::{ApInt, Attr, Body, FloatKind, Fold, Folded, Op};
use rustc_apfloat::Float;

use super::{Binary, Classify, IPowI, IntUnary, Unary};
use crate::arith::{fold_lanes, format_of, real, with_sign};

/// The inverse hyperbolic cosine. That of libm 0.2.16 gives numbers for some large negative arguments.
#[doc(hidden)]
pub fn acosh(x: f64) -> f64 {
    if x < 1.0 { f64::NAN } else { libm::acosh(x) }
}

/// Folds an op on floats of at most 64 bits by a function on `f64`.
fn fold_floats(
    ir: &Body,
    op: Op,
    constants: &[Option<Attr>],
    function: impl Fn(&[f64]) -> f64,
) -> Option<Folded> {
    constants[0]?;
    if ir.attr(op, super::ON_DEVICE).is_some() {
        return None;
    }
    let kind = format_of(ir, ir.result(op)).filter(|kind| kind.width() <= 64)?;
    let widen = |bits: &ApInt| {
        Some(f64::from_bits(real::encode(FloatKind::F64, real::decode(kind, bits)?)?.low_u64()))
    };
    let lane = |lanes: &[ApInt]| {
        let operands: Vec<f64> = lanes.iter().map(widen).collect::<Option<_>>()?;
        let result = Some(function(&operands)).filter(|result| !result.is_nan())?;
        real::encode(kind, real::decode(FloatKind::F64, &ApInt::from_u64(64, result.to_bits()))?)
    };
    fold_lanes(ir, ir.ty(ir.result(op)), constants, lane).map(Folded::from)
}

/// Folds an op that sets the sign of its first operand to what `sign` makes of all of them.
fn fold_sign(ir: &Body, op: Op, constants: &[Option<Attr>], sign: fn(&[ApInt]) -> bool) -> Option<Folded> {
    let lane = |lanes: &[ApInt]| with_sign(format_of(ir, ir.result(op))?, &lanes[0], |_| sign(lanes));
    fold_lanes(ir, ir.ty(ir.result(op)), constants, lane).map(Folded::from)
}

impl Unary {
    pub(super) fn fold(self, ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
        let function: fn(f64) -> f64 = match self {
            Self::AbsF => return fold_sign(ir, op, constants, |_| false),
            // Upstream does not fold these.
            Self::Cbrt | Self::Rsqrt => return None,
            Self::Acos => libm::acos,
            Self::Acosh => acosh,
            Self::Asin => libm::asin,
            Self::Asinh => libm::asinh,
            Self::Atan => libm::atan,
            Self::Atanh => libm::atanh,
            Self::Ceil => f64::ceil,
            Self::Cos => libm::cos,
            Self::Cosh => libm::cosh,
            Self::Erf => libm::erf,
            Self::Erfc => libm::erfc,
            Self::Exp => libm::exp,
            Self::Exp2 => libm::exp2,
            Self::ExpM1 => libm::expm1,
            Self::Floor => f64::floor,
            Self::Log => libm::log,
            Self::Log10 => libm::log10,
            Self::Log1p => libm::log1p,
            Self::Log2 => libm::log2,
            Self::Round => f64::round,
            Self::RoundEven => f64::round_ties_even,
            Self::Sin => libm::sin,
            Self::Sinh => libm::sinh,
            Self::Sqrt => f64::sqrt,
            Self::Tan => libm::tan,
            Self::Tanh => libm::tanh,
            Self::Trunc => f64::trunc,
        };
        fold_floats(ir, op, constants, |operands| function(operands[0]))
    }
}

impl Binary {
    pub(super) fn fold(self, ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
        match self {
            Self::CopySign => fold_sign(ir, op, constants, |lanes| lanes[1].is_negative()),
            Self::Atan2 => fold_floats(ir, op, constants, |operands| libm::atan2(operands[0], operands[1])),
            Self::PowF => fold_floats(ir, op, constants, |operands| libm::pow(operands[0], operands[1])),
        }
    }
}

impl IntUnary {
    pub(super) fn fold(self, ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
        let lane = |lanes: &[ApInt]| {
            let count = match self {
                Self::AbsI => return Some(lanes[0].abs()),
                Self::Ctlz => lanes[0].leading_zeros(),
                Self::Cttz => lanes[0].trailing_zeros(),
                Self::CtPop => lanes[0].count_ones(),
            };
            Some(ApInt::from_u64(lanes[0].width(), count.into()))
        };
        fold_lanes(ir, ir.ty(ir.result(op)), constants, lane).map(Folded::from)
    }
}

impl Classify {
    pub(super) fn fold(self, ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
        let lane = |lanes: &[ApInt]| {
            let kind = format_of(ir, ir.operands(op)[0])?;
            let value = real::decode(kind, &lanes[0])?;
            let magnitude = with_sign(kind, &lanes[0], |_| false)?;
            let holds = match self {
                Self::IsFinite => value.is_finite(),
                Self::IsInf => value.is_infinite(),
                Self::IsNaN => value.is_nan(),
                Self::IsNormal => value.is_finite() && !magnitude.lshr(real::precision(kind)? - 1).is_zero(),
            };
            Some(ApInt::from_u64(1, holds.into()))
        };
        fold_lanes(ir, ir.ty(ir.result(op)), constants, lane).map(Folded::from)
    }
}

/// A power costs a product for each bit of the exponent, so it has a lower limit than other folds.
const MAX_POWER_WIDTH: u32 = 1024;

impl Fold for IPowI {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let lane = |lanes: &[ApInt]| {
            let base = &lanes[0];
            let exponent = &lanes[1];
            let width = lanes[0].width();
            if width > MAX_POWER_WIDTH || exponent.is_negative() && base.is_zero() {
                return None;
            }
            if exponent.is_negative() && !base.abs().is_one() {
                return Some(ApInt::zero(width));
            }
            let step = |power: ApInt, bit| {
                if exponent.bit(bit) { power.mul(&power).mul(base) } else { power.mul(&power) }
            };
            Some((0..width).rev().fold(ApInt::from_u64(width, 1), step))
        };
        fold_lanes(ir, ir.ty(self.result(ir)), constants, lane).map(Folded::from)
    }
}
