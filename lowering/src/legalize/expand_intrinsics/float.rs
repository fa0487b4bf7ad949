//! Float ops that take a few instructions: minima, signs, classes and conversions.

use kopt_dialects::arith::{self, Cast, FloatBinary, FloatPredicate, Rounding};
use kopt_dialects::math::{self, Classify, Unary};
use kopt_dialects::target::{Feature, Workaround};
use kopt_dialects::{Build, num};
use kopt_ir::{ApInt, Builder, Op, Type, Value, Values};
use kopt_mathlib::Function;

use super::library::call_on_bits;
use crate::legalize::emit::{Emit, format_of, is_half, one, width_of};
use crate::legalize::routines::Routines;

/// Expands `op`, which works on scalar floats, unless the target has it or it is a library function.
pub(super) fn expand(b: &mut Builder, op: Op, routines: &mut Routines) -> Option<Values> {
    let args = Values::from_slice(b.operands(op));
    let lacks = |feature| !routines.target.has(feature);
    let result = if let Some(binary) = b.family::<FloatBinary>(op) {
        let may_flush = routines.emulates_subnormals(b, b.ty(args[0]));
        match binary {
            FloatBinary::MinNumF | FloatBinary::MaxNumF if lacks(Feature::FloatIntrinsics) || may_flush => {
                extreme_number(b, binary == FloatBinary::MinNumF, args[0], args[1])
            }
            FloatBinary::MinimumF | FloatBinary::MaximumF if lacks(Feature::NanMinMax) || may_flush => {
                extreme(b, binary == FloatBinary::MinimumF, args[0], args[1])
            }
            _ => return None,
        }
    } else if b.is::<math::CopySign>(op) && lacks(Feature::FloatIntrinsics) {
        copy_sign(b, args[0], args[1])
    } else if b.is::<math::RoundEven>(op) && b.ty(args[0]) == Type::F64 && lacks(Feature::FloatIntrinsics) {
        round_even(b, args[0])
    } else if b.is::<math::Trunc>(op)
        && b.ty(args[0]) == Type::F64
        && routines.target.works_around(Workaround::LargeTruncations)
    {
        let magnitude = Unary::AbsF.build(b, args[0]);
        let whole = Unary::Floor.build(b, magnitude);
        copy_sign(b, whole, args[0])
    } else if b.is::<math::ClampF>(op) {
        let capped = FloatBinary::MinimumF.build(b, args[0], args[2]);
        FloatBinary::MaximumF.build(b, capped, args[1])
    } else if let Some(class) = b.family::<Classify>(op) {
        classify(b, class, args[0])
    } else if let Some(conversion) = b.cast::<num::ToIntSaturating>(op) {
        to_int_saturating(b, args[0], conversion.signed(b), b.ty(conversion.result(b)))
    } else {
        convert(b, op, routines)?
    };
    Some(one(result))
}

/// The conversions to a float that hardware lacks, or does with two roundings.
pub(in crate::legalize) fn convert(b: &mut Builder, op: Op, routines: &mut Routines) -> Option<Value> {
    let cast = b.family::<Cast>(op)?;
    let input = b.operands(op)[0];
    let ty = b.ty(b.result(op));
    let rounding = b.cast::<arith::TruncF>(op).and_then(|truncation| truncation.rounding(b));
    match (cast, rounding) {
        (_, Some(rounding)) => Some(round_as_directed(b, input, ty, rounding)),
        (Cast::TruncF, _) if is_half(ty) && b.ty(input) == Type::F64 => {
            Some(call_on_bits(b, routines, Function::FromF64, ty, &[input], ty))
        }
        (Cast::SIToFP | Cast::UIToFP, _) if ty == Type::BF16 => {
            let single = if width_of(b, input) <= 24 {
                cast.build(b, input, Type::F32)
            } else {
                b.int_to_float_by_top_bits(input, cast == Cast::SIToFP, 24, Type::F32)
            };
            Some(b.convert_float(single, ty))
        }
        _ => None,
    }
}

fn extreme_number(b: &mut Builder, is_min: bool, lhs: Value, rhs: Value) -> Value {
    let is_beyond = b.cmpf(if is_min { FloatPredicate::Olt } else { FloatPredicate::Ogt }, lhs, rhs);
    let is_alone = b.cmpf(FloatPredicate::Uno, rhs, rhs);
    let wins = b.ori(is_beyond, is_alone);
    b.select(wins, lhs, rhs)
}

fn extreme(b: &mut Builder, is_min: bool, lhs: Value, rhs: Value) -> Value {
    let is_beyond = b.cmpf(if is_min { FloatPredicate::Olt } else { FloatPredicate::Ogt }, lhs, rhs);
    let is_nan = b.cmpf(FloatPredicate::Uno, lhs, lhs);
    let wins = b.ori(is_beyond, is_nan);
    let picked = b.select(wins, lhs, rhs);
    // Equal numbers differ at most in the sign of a zero.
    let (lhs_bits, rhs_bits) = (b.to_bits(lhs), b.to_bits(rhs));
    let merged = if is_min { b.ori(lhs_bits, rhs_bits) } else { b.andi(lhs_bits, rhs_bits) };
    let merged = b.bitcast(merged, b.ty(lhs));
    let are_equal = b.cmpf(FloatPredicate::Oeq, lhs, rhs);
    b.select(are_equal, merged, picked)
}

pub(in crate::legalize) fn copy_sign(b: &mut Builder, magnitude: Value, sign: Value) -> Value {
    let ty = b.ty(magnitude);
    let sign_bit = -1 << (width_of(b, magnitude) - 1);
    let magnitude = b.to_bits(magnitude);
    let sign = b.to_bits(sign);
    let magnitude = b.andi(magnitude, !sign_bit);
    let sign = b.andi(sign, sign_bit);
    let bits = b.ori(magnitude, sign);
    b.bitcast(bits, ty)
}

/// In `f64`, lavapipe's own instruction rounds ties toward zero.
fn round_even(b: &mut Builder, value: Value) -> Value {
    let ty = b.ty(value);
    let magnitude = Unary::AbsF.build(b, value);
    let [half, one] = [0.5, 1.0].map(|number| b.float(ty, number));
    let whole = Unary::Trunc.build(b, magnitude);
    let fraction = b.subf(magnitude, whole);
    let pairs = b.mulf(whole, half);
    let whole_pairs = Unary::Trunc.build(b, pairs);
    let is_odd = b.cmpf(FloatPredicate::Olt, whole_pairs, pairs);
    let [is_beyond, is_tie] =
        [FloatPredicate::Ogt, FloatPredicate::Oeq].map(|test| b.cmpf(test, fraction, half));
    let is_odd_tie = b.andi(is_tie, is_odd);
    let goes_up = b.ori(is_beyond, is_odd_tie);
    let next = b.addf(whole, one);
    let rounded = b.select(goes_up, next, whole);
    copy_sign(b, rounded, value)
}

fn classify(b: &mut Builder, class: Classify, value: Value) -> Value {
    let bias = format_of(b.ty(value)).expect("a supported float").bias();
    let value = b.widen_half(value);
    let ty = b.ty(value);
    let compare = |b: &mut Builder, predicate, bound| {
        let magnitude = Unary::AbsF.build(b, value);
        let bound = b.float(ty, bound);
        b.cmpf(predicate, magnitude, bound)
    };
    match class {
        Classify::IsNaN => b.cmpf(FloatPredicate::Uno, value, value),
        Classify::IsInf => compare(b, FloatPredicate::Oeq, f64::INFINITY),
        Classify::IsFinite => compare(b, FloatPredicate::Olt, f64::INFINITY),
        Classify::IsNormal => {
            let is_finite = compare(b, FloatPredicate::Olt, f64::INFINITY);
            let is_large = compare(b, FloatPredicate::Oge, 2f64.powi(1 - bias as i32));
            b.andi(is_finite, is_large)
        }
    }
}

fn to_int_saturating(b: &mut Builder, value: Value, is_signed: bool, ty: Type) -> Value {
    let value = b.widen_half(value);
    let float = b.ty(value);
    let width = ty.scalar_width().expect("an integer");
    // The limit is a power of two, so it is exact or infinite.
    let limit = 2f64.powi((width - u32::from(is_signed)) as i32);
    let (cast, min, lowest) = match is_signed {
        true => (Cast::FPToSI, ApInt::signed_min(width), -limit),
        false => (Cast::FPToUI, ApInt::zero(width), 0.0),
    };
    let mut result = cast.build(b, value, ty);
    for (predicate, bound, saturated) in
        [(FloatPredicate::Oge, limit, min.not()), (FloatPredicate::Ole, lowest, min)]
    {
        let bound = b.float(float, bound);
        let saturated = b.bits(ty, saturated);
        let is_past = b.cmpf(predicate, value, bound);
        result = b.select(is_past, saturated, result);
    }
    let is_nan = b.cmpf(FloatPredicate::Uno, value, value);
    b.select(is_nan, 0, result)
}

/// Rounds to nearest, and then takes the neighbour if that went the wrong way.
fn round_as_directed(b: &mut Builder, value: Value, ty: Type, rounding: Rounding) -> Value {
    let nearest = b.convert_float(value, ty);
    if rounding == Rounding::NearestEven {
        return nearest;
    }
    let wide = b.ty(value);
    let bits = b.to_bits(nearest);
    let magnitude_of = |b: &mut Builder, narrow| {
        let widened = b.convert_float(narrow, wide);
        Unary::AbsF.build(b, widened)
    };
    let exact = Unary::AbsF.build(b, value);
    let rounded = magnitude_of(b, nearest);
    let larger = b.addi(bits, 1);
    let smaller = b.subi(bits, 1);
    let shrank = b.cmpf(FloatPredicate::Olt, rounded, exact);
    let grew = b.cmpf(FloatPredicate::Ogt, rounded, exact);
    let away = b.select(shrank, larger, bits);
    let toward = b.select(grew, smaller, bits);
    let is_negative = b.is_negative(bits);
    let result = match rounding {
        Rounding::Upward => b.select(is_negative, toward, away),
        Rounding::Downward => b.select(is_negative, away, toward),
        Rounding::NearestAway => {
            let next = b.bitcast(larger, ty);
            let next = magnitude_of(b, next);
            let below = b.subf(exact, rounded);
            let above = b.subf(next, exact);
            let is_tie = b.cmpf(FloatPredicate::Oeq, below, above);
            b.select(is_tie, away, bits)
        }
        Rounding::TowardZero | Rounding::NearestEven => toward,
    };
    b.bitcast(result, ty)
}
