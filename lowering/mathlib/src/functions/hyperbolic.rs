//! Hyperbolic functions and their inverses.

use super::exp::{exp_parts, moderate_exp2};
use super::log::log1p;
use crate::arithmetic::exp2_int;
use crate::coefficients::{LN_2, LOG2_E, SINH, TANH};
use crate::format::power_of_two;
use crate::record::if_else;
use crate::values::Float;

/// `(e^|x| + sign * e^-|x|) / 2`.
fn half_sum(x: Float, sign: f64) -> Float {
    let (mantissa, n) = exp_parts(x.abs().at_most(x.pick(89.5, 710.5)));
    // A quarter of e^|x| is finite wherever the result is.
    let quarter = mantissa * exp2_int(x.format(), n - 2);
    quarter.min(power_of_two(60)).reciprocal().mad(0.125 * sign, quarter * 2.0)
}

pub(crate) fn sinh(x: Float) -> Float {
    if_else(x.abs().lt(1.0), || x.abs().odd_series(&SINH), || half_sum(x, -1.0)).copysign(x)
}

pub(crate) fn cosh(x: Float) -> Float {
    // The reciprocal's error must not take the result below 1.
    let result = half_sum(x, 1.0);
    result.unless(result.lt(1.0), 1.0)
}

pub(crate) fn tanh(x: Float) -> Float {
    let large = || {
        let growth = moderate_exp2(x.abs().min(20.0) * (2.0 * LOG2_E.double[0]));
        (growth + 1.0).reciprocal().mad(-2.0, 1.0)
    };
    if_else(x.abs().ge(0.7), large, || x.abs().odd_series(&TANH)).copysign(x)
}

/// `ln(1 + excess)`, or `ln(2 a)` where `a` is too large to square.
fn log_of_sum(a: Float, excess: Float) -> Float {
    let is_huge = a.gt(power_of_two(30));
    let result = log1p(excess.unless(is_huge, a - 1.0));
    result.unless(is_huge, result + a.terms(&LN_2)[0])
}

pub(crate) fn asinh(x: Float) -> Float {
    let a = x.abs();
    let ratio = a.quick_div(a.mad(a, 1.0).quick_sqrt() + 1.0);
    log_of_sum(a, a.mad(ratio, a)).copysign(x)
}

pub(crate) fn acosh(x: Float) -> Float {
    let t = x - 1.0;
    log_of_sum(x, t + t.mad(t, t + t).quick_sqrt()).unless(x.lt(1.0), f64::NAN)
}

pub(crate) fn atanh(x: Float) -> Float {
    let a = x.abs();
    let result = log1p((a + a).quick_div(1.0 - a)) * 0.5;
    result.unless(a.eq(1.0), f64::INFINITY).unless(a.gt(1.0), f64::NAN).copysign(x)
}
