//! Conversions between numbers, with a choice of rounding and of saturation.

use kopt_dialects::arith::{Cast, FloatPredicate, IntPredicate, Rounding};
use kopt_dialects::math::Unary;
use kopt_dialects::{Build, num};
use kopt_ir::{ApInt, Builder, Type, Value};

use crate::rule::{Rule, rule};
use crate::values::{float, ints_like, width};

/// A number type, with the signedness that the IR's types lack.
#[derive(Clone, Copy)]
pub(crate) struct Number {
    pub ty: Type,
    pub signed: bool,
}

impl Number {
    pub(crate) const fn signed(ty: Type) -> Self {
        Self { ty, signed: true }
    }

    pub(crate) const fn unsigned(ty: Type) -> Self {
        Self { ty, signed: false }
    }
}

/// The rounding that CUDA, PTX, OpenCL or AMD's library spell so.
pub(crate) fn rounding(suffix: &str) -> Option<Rounding> {
    match suffix {
        "rn" | "rte" => Some(Rounding::NearestEven),
        "rz" | "rtz" => Some(Rounding::TowardZero),
        "ru" | "rp" | "rtp" => Some(Rounding::Upward),
        "rd" | "rm" | "rtn" => Some(Rounding::Downward),
        _ => None,
    }
}

/// The rule for a function that converts one scalar.
pub(crate) fn conversion(from: Number, to: Number, rounding: Rounding) -> Rule {
    rule("_", move |c, args| {
        (c.ty(args[0]) == from.ty).then(|| convert(c, args[0], from.signed, to, rounding))
    })
}

/// `value` with lanes of the scalar type `to`. A float saturates on its way to an integer; an integer wraps.
pub(crate) fn convert(b: &mut Builder, value: Value, signed: bool, to: Number, rounding: Rounding) -> Value {
    let from = b.ty(value).scalar(b);
    let ty = b.ty(value).with_scalar(b, to.ty);
    match (from.is_float(), to.ty.is_float()) {
        _ if from == to.ty => value,
        (false, false) if signed => b.sext(value, ty),
        (false, false) => b.zext(value, ty),
        (true, false) => {
            let whole = match rounding {
                Rounding::TowardZero => value,
                Rounding::NearestEven => Unary::RoundEven.build(b, value),
                Rounding::NearestAway => Unary::Round.build(b, value),
                Rounding::Upward => Unary::Ceil.build(b, value),
                Rounding::Downward => Unary::Floor.build(b, value),
            };
            num::ToIntSaturating::build(b, whole, ty, to.signed)
        }
        (true, true) if from.scalar_width() < to.ty.scalar_width() => Cast::ExtF.build(b, value, ty),
        (true, true) => {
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
                let limit = float(b, nearest, limit);
                let is_greater = b.cmpi(less, value, back);
                let is_saturated = b.cmpf(FloatPredicate::Oge, nearest, limit);
                [b.ori(is_greater, is_saturated), b.cmpi(less, back, value)]
            })
        }
    }
}

/// Moves `nearest` to its neighbour where it was rounded the wrong way. `compare` says whether it is
/// above, and whether it is below, the exact value.
fn redirect(
    b: &mut Builder,
    nearest: Value,
    rounding: Rounding,
    compare: impl FnOnce(&mut Builder) -> [Value; 2],
) -> Value {
    if matches!(rounding, Rounding::NearestEven | Rounding::NearestAway) {
        return nearest;
    }
    let [is_above, is_below] = compare(b);
    let ty = b.ty(nearest);
    let ints = ints_like(b, nearest, width(b, nearest));
    let bits = b.bitcast(nearest, ints);
    let is_negative = b.cmpi(IntPredicate::Slt, bits, 0);
    let smaller = b.subi(bits, 1);
    let larger = b.addi(bits, 1);
    let (is_wrong, neighbour) = match rounding {
        Rounding::Downward => (is_above, b.select(is_negative, larger, smaller)),
        Rounding::Upward => (is_below, b.select(is_negative, smaller, larger)),
        _ => (b.select(is_negative, is_below, is_above), smaller),
    };
    let bits = b.select(is_wrong, neighbour, bits);
    b.bitcast(bits, ty)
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
