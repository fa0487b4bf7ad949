//! Logarithms. Each writes its argument as `2^n * (1 + f)`, with `1 + f` between `sqrt(1/2)` and `sqrt(2)`.

use std::f64::consts::FRAC_1_SQRT_2;

use crate::arithmetic::{Pair, exp2_int};
use crate::coefficients::{ATANH_TAIL, LN_2, LOG, LOG2_E, LOG10_2, LOG10_E, TWELFTH};
use crate::values::{Float, Int};

/// `(n, 1 + f)` of a positive normal number.
fn split_normal(x: Float) -> (Int, Float) {
    let format = x.format();
    // The boundary has a short fraction, so that an f64 needs only its high word.
    let boundary = format.bits_of(FRAC_1_SQRT_2) as i64 & -1 << (format.width() - 32);
    let field = (x.bits() - boundary) & !format.fraction_mask();
    (field.shr_signed(format.fraction_bits()).resize(32), (x.bits() - field).as_float())
}

/// `(n, f)` of a positive finite number.
fn split(x: Float) -> (Float, Float) {
    let format = x.format();
    let is_subnormal = x.lt(format.min_normal());
    let (n, mantissa) = split_normal(x.unless(is_subnormal, x.lift(format.precision())));
    (n.unless(is_subnormal, n - format.precision()).to_float(format), mantissa - 1.0)
}

/// `ln(1 + f)`.
fn near_one(f: Float) -> Float {
    if f.is_f32() {
        return (f.polynomial(&LOG).mad(f, -0.5) * f).mad(f, f);
    }
    // With s = f / (2 + f), it is 2 atanh s = f - f^2 / 2 + s (f^2 / 2 + s^2 P(s^2)): s enters small terms only.
    let s = f * (f + 2.0).reciprocal();
    let square = s * s;
    let half_f2 = f * 0.5 * f;
    f + s.mad(square.polynomial(&LOG).mad(square, half_f2), -half_f2)
}

/// `result`, or what every logarithm gives where `x` is not positive and finite.
fn with_special_cases(x: Float, result: Float) -> Float {
    let is_ordinary = (x.bits() - 1).below(x.format().infinity_bits() - 1);
    let infinity_or_nan = x.mad(f64::INFINITY, f64::INFINITY);
    is_ordinary.select(result, infinity_or_nan).unless(x.eq(0.0), f64::NEG_INFINITY)
}

pub(crate) fn log(x: Float) -> Float {
    let (n, f) = split(x);
    with_special_cases(x, n.mad(x.terms(&LN_2)[0], near_one(f)))
}

pub(crate) fn log2(x: Float) -> Float {
    let (n, f) = split(x);
    with_special_cases(x, near_one(f).mad(x.terms(&LOG2_E)[0], n))
}

pub(crate) fn log10(x: Float) -> Float {
    let (n, f) = split(x);
    let log10_2 = x.terms(&LOG10_2);
    // The small terms go first, so that powers of ten come out whole.
    with_special_cases(x, n.fma(log10_2[0], near_one(f).mad(x.terms(&LOG10_E)[0], n * log10_2[1])))
}

pub(crate) fn log1p(x: Float) -> Float {
    let format = x.format();
    let sum = x + 1.0;
    let (n, _) = split_normal(sum);
    // f = (1 + x) / 2^n - 1 without rounding 1 + x. The factor 4 keeps the scale normal.
    let scale = exp2_int(format, 2 - n);
    let f = (x * scale).mad(0.25, scale.mad(0.25, -1.0));
    let result = n.to_float(format).fma(x.terms(&LN_2)[0], near_one(f));
    with_special_cases(sum, result).unless(x.eq(0.0), x)
}

/// `ln x` of a positive finite number, with some 7 more bits than an f32 has and 11 more than an f64.
pub(crate) fn log_pair(x: Float) -> Pair {
    let (n, f) = split(x);
    // ln(1 + f) = u + u^3 / 12 + u^5 P(u^2), with u = 2 f / (2 + f).
    let reciprocal = (f + 2.0).reciprocal();
    let hi = (f + f) * reciprocal;
    let u = Pair { hi, lo: (-hi).fma(f, (f - hi) * 2.0) * reciprocal };
    let square = hi * hi;
    let tail = square.polynomial(&ATANH_TAIL) * square;
    let series = if x.is_f32() {
        let rest = (tail + x.terms(&TWELFTH)[0]).mad(square * hi, (square * 0.25).mad(u.lo, u.lo));
        Pair::ordered_sum(hi, rest)
    } else {
        let twelfth = Pair::constant(x, &TWELFTH);
        let rest = u * u * u * Pair::ordered_sum(twelfth.hi, tail + twelfth.lo);
        let sum = Pair::ordered_sum(hi, rest.hi);
        Pair { hi: sum.hi, lo: sum.lo + (rest.lo + u.lo) }
    };
    let whole = Pair::constant(x, &LN_2) * n;
    let sum = Pair::ordered_sum(whole.hi, series.hi);
    Pair { hi: sum.hi, lo: sum.lo + (whole.lo + series.lo) }
}
