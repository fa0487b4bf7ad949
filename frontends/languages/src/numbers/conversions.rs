//! Conversions between numbers, with a choice of rounding and of saturation.

use kopt_dialects::arith::{Cast, FloatPredicate, IntPredicate, Rounding};
use kopt_dialects::math::Unary;
use kopt_dialects::{Build, num};
use kopt_ir::{ApInt, Builder, Type, Value};

use super::floats::{compare, widen};
use super::rounding::redirect;
use crate::values::{extend, width};

/// A number type, with the signedness that the IR's types lack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Number {
    pub ty: Type,
    pub signed: bool,
}

impl Number {
    pub(crate) const fn signed(ty: Type) -> Self {
        Self { ty, signed: true }
    }
}

/// `value` with lanes of the scalar type `to`. A float saturates on its way to an integer; an integer wraps.
pub(crate) fn convert(b: &mut Builder, value: Value, signed: bool, to: Number, rounding: Rounding) -> Value {
    let from = b.ty(value).scalar(b);
    let ty = b.ty(value).with_scalar(b, to.ty);
    match (from.is_float(), to.ty.is_float()) {
        _ if from == to.ty => value,
        (false, false) => extend(b, value, ty, signed),
        (true, false) => {
            let whole = if rounding == Rounding::TowardZero { value } else { round(b, value, rounding) };
            num::ToIntSaturating::build(b, whole, ty, to.signed)
        }
        (true, true) if from.scalar_width() < to.ty.scalar_width() => Cast::ExtF.build(b, value, ty),
        (true, true) => {
            // Neither of the two 16-bit types holds the other.
            let value = widen(b, value);
            let nearest = Cast::TruncF.build(b, value, ty);
            redirect(b, nearest, rounding, |b| {
                let wide = b.ty(value);
                let back = Cast::ExtF.build(b, nearest, wide);
                [b.cmpf(FloatPredicate::Ogt, back, value), b.cmpf(FloatPredicate::Olt, back, value)]
            })
        }
        (false, true) => {
            let nearest = if signed { Cast::SIToFP } else { Cast::UIToFP }.build(b, value, ty);
            redirect(b, nearest, rounding, |b| {
                let ints = b.ty(value);
                let less = if signed { IntPredicate::Slt } else { IntPredicate::Ult };
                let back = num::ToIntSaturating::build(b, nearest, ints, signed);
                let limit = 2_f64.powi(width(b, value) as i32 - i32::from(signed));
                let is_greater = b.cmpi(less, value, back);
                let is_less = b.cmpi(less, back, value);
                // The way back saturates, and may so arrive at `value` from beyond it.
                let is_past_greatest = compare(b, FloatPredicate::Oge, nearest, limit);
                let is_past_least = compare(b, FloatPredicate::Oeq, nearest, f64::NEG_INFINITY);
                [b.ori(is_greater, is_past_greatest), b.ori(is_less, is_past_least)]
            })
        }
    }
}

/// The float `value`, rounded to a whole number.
pub(crate) fn round(b: &mut Builder, value: Value, rounding: Rounding) -> Value {
    let op = match rounding {
        Rounding::TowardZero => Unary::Trunc,
        Rounding::NearestEven => Unary::RoundEven,
        Rounding::NearestAway => Unary::Round,
        Rounding::Upward => Unary::Ceil,
        Rounding::Downward => Unary::Floor,
    };
    op.build(b, value)
}

/// The integer of type `to` that is nearest to the integer `value`.
pub(crate) fn saturate(b: &mut Builder, mut value: Value, signed: bool, to: Number) -> Value {
    let ty = b.ty(value);
    let from_width = width(b, value);
    let to_width = to.ty.int_width().expect("an integer");
    if signed && !to.signed {
        value = b.maxsi(value, 0);
    } else if signed && to_width < from_width {
        let least = b.bits(ty, ApInt::signed_min(to_width).sext(from_width));
        value = b.maxsi(value, least);
    }
    if to_width - u32::from(to.signed) < from_width - u32::from(signed) {
        let most = if to.signed { ApInt::signed_max(to_width) } else { ApInt::all_ones(to_width) };
        let most = b.bits(ty, most.zext(from_width));
        value = if signed { b.minsi(value, most) } else { b.minui(value, most) };
    }
    convert(b, value, signed, to, Rounding::TowardZero)
}
