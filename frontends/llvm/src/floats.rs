//! Floating-point intrinsics that no single op means.

use kopt_dialects::Build;
use kopt_dialects::arith::{FloatPredicate, IntPredicate};
use kopt_dialects::num::Subnormals;
use kopt_ir::{Builder, Type, Value};

/// Which of two numbers is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extreme {
    Minimum,
    Maximum,
}

/// IEEE 754's `minimumNumber` or `maximumNumber`. Unlike `arith.minnumf`, they put -0 below +0.
pub(super) fn extreme_number(b: &mut Builder, extreme: Extreme, first: Value, second: Value) -> Value {
    let (beats, has_better_sign) = match extreme {
        Extreme::Minimum => (FloatPredicate::Olt, IntPredicate::Slt),
        Extreme::Maximum => (FloatPredicate::Ogt, IntPredicate::Sge),
    };
    let bits = to_bits(b, first);
    let wins = b.cmpf(beats, first, second);
    let is_tie = b.cmpf(FloatPredicate::Oeq, first, second);
    let has_better_sign = b.cmpi(has_better_sign, bits, 0);
    let wins_tie = b.andi(is_tie, has_better_sign);
    let is_unopposed = b.cmpf(FloatPredicate::Uno, second, second);
    let wins = b.ori(wins, wins_tie);
    let wins = b.ori(wins, is_unopposed);
    b.select(wins, first, second)
}

/// `llvm.canonicalize`: a signaling NaN becomes quiet, and a subnormal number zero if the function flushes.
pub(super) fn canonicalize(b: &mut Builder, value: Value) -> Value {
    let ty = b.ty(value);
    let scalar = ty.scalar(b);
    let fraction_bits = match scalar {
        Type::BF16 => 7,
        Type::F16 => 10,
        Type::F32 => 23,
        _ => 52,
    };
    let sign = i64::MIN >> (64 - scalar.scalar_width().expect("a float"));
    let exponent = !sign & -1 << fraction_bits;
    let bits = to_bits(b, value);
    let magnitude = b.andi(bits, !sign);
    let is_nan = b.cmpi(IntPredicate::Ugt, magnitude, exponent);
    let quiet = b.ori(bits, 1_i64 << (fraction_bits - 1));
    let mut result = b.select(is_nan, quiet, bits);
    if Subnormals::of(b, b.root(), scalar) == Subnormals::Flush {
        let is_subnormal = b.cmpi(IntPredicate::Ult, magnitude, 1_i64 << fraction_bits);
        let zero = b.andi(bits, sign);
        result = b.select(is_subnormal, zero, result);
    }
    b.bitcast(result, ty)
}

/// An exponent of `llvm.ldexp` as the 32 bits that the math library takes. Any beyond them overflows alike.
pub(super) fn clamp_exponent(b: &mut Builder, mut exponent: Value) -> Value {
    let ty = b.ty(exponent);
    if ty.scalar(b).int_width() > Some(32) {
        exponent = b.maxsi(exponent, i64::from(i32::MIN));
        exponent = b.minsi(exponent, i64::from(i32::MAX));
    }
    let narrow = ty.with_scalar(b, Type::I32);
    b.sext(exponent, narrow)
}

fn to_bits(b: &mut Builder, value: Value) -> Value {
    let ty = b.ty(value);
    let integer = ty.with_scalar(b, Type::int(ty.scalar(b).scalar_width().expect("a float")));
    b.bitcast(value, integer)
}
