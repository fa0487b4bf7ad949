//! The error function, its complement and inverse, and the normal distribution function.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2};

use super::exact::div;
use super::exp::{exp_pair_parts, has_exp2, moderate_exp2};
use super::log::log;
use crate::arithmetic::Pair;
use crate::coefficients::{
    ERF, ERFC_SCALED, ERFCINV_TAIL, ERFCX_LARGE, ERFINV_CENTER, ERFINV_FAR_TAIL, ERFINV_TAIL, LOG2_ERFC,
};
use crate::format::power_of_two;
use crate::program::Op;
use crate::record::if_else;
use crate::values::Float;

pub(crate) fn erf(x: Float) -> Float {
    // Past the limit the result rounds to 1.
    let large =
        || (1.0 - moderate_exp2((x.abs().min(x.pick(4.0, 6.0)) - 1.0).polynomial(&LOG2_ERFC))).copysign(x);
    if_else(x.abs().ge(1.0), large, || (x * x).polynomial(&ERF).mad(x, x))
}

/// `e^(a^2) erfc(a)` for `0 <= a <= 28`, or in f32 10.5. After Shepherd and Laframboise, its product with `1 + 2a`
/// is nearly flat as a function of `(a - 4) / (a + 4)`.
fn scaled_tail(a: Float) -> Float {
    // That quotient is q - 1, which is computed from q to keep its accuracy near a = 0.
    let q = (a + a).quick_div(a + 4.0);
    let flat = (q - 1.0).polynomial(&ERFC_SCALED).mad(q, 1.0);
    flat.quick_div(a.mad(2.0, 1.0))
}

/// `erfc(a) * 2^exponent` for such an `a`, given `a^2`.
fn upper_tail(a: Float, square: Pair, exponent: i64) -> Float {
    let (mantissa, n) = exp_pair_parts(-square);
    (scaled_tail(a) * mantissa).scale(n + exponent)
}

pub(crate) fn erfcx(x: Float) -> Float {
    let a = x.abs();
    let asymptotic = || {
        let inverse = a.at_most(power_of_two(60)).reciprocal();
        div((inverse * inverse).polynomial(&ERFCX_LARGE), a)
    };
    let tail = if_else(a.lt(10.0), || scaled_tail(a), asymptotic);
    let reflected = || {
        let a = a.at_most(28.0);
        let (mantissa, n) = exp_pair_parts(Pair::product(a, a));
        mantissa.scale(n + 1) - tail
    };
    if_else(x.lt(0.0), reflected, || tail)
}

pub(crate) fn erfc(x: Float) -> Float {
    let a = x.abs().at_most(x.pick(10.5, 28.0));
    let tail = upper_tail(a, Pair::product(a, a), 0);
    tail.unless(x.lt(0.0), 2.0 - tail)
}

pub(crate) fn normcdf(x: Float) -> Float {
    // The square comes from x itself: the exponential would magnify the rounding of x / sqrt 2.
    let a = x.abs().at_most(x.pick(14.8, 39.5));
    let tail = upper_tail(a * FRAC_1_SQRT_2, Pair::product(a, a * 0.5), -1);
    tail.unless(x.gt(0.0), 1.0 - tail)
}

/// After Giles, `erfinv(x) / x` is nearly linear in `w = -ln(1 - x^2)` near zero, and in `sqrt w` beyond.
pub(crate) fn erfinv(x: Float) -> Float {
    let complement = (-x).fma(x, 1.0);
    // Only the absolute error of w matters near zero.
    let w = if has_exp2(x) { complement.unary(Op::ApproxLog2) * -LN_2 } else { -log(complement) };
    erfinv_at(x, w)
}

/// The same, with `w` from the distance to 1, which `1 - z` has lost.
pub(crate) fn erfcinv(z: Float) -> Float {
    let x = 1.0 - z;
    // A device may flush the product of a subnormal number.
    let is_tiny = z.lt(power_of_two(-60));
    let logarithm = log((z * (2.0 - z)).unless(is_tiny, z));
    let w = -logarithm.unless(is_tiny, logarithm + LN_2);
    let far = || {
        let size = log(w).piecewise(ERFCINV_TAIL) * w.quick_sqrt();
        size.unless(w.is_infinite(), f64::INFINITY).copysign(x)
    };
    if_else(w.lt(16.0), || erfinv_at(x, w), far)
}

fn erfinv_at(x: Float, w: Float) -> Float {
    let tail = || {
        let root = w.quick_sqrt();
        let near = || (root - 3.25).polynomial(&ERFINV_TAIL);
        let far = || (root - 5.0).polynomial(&ERFINV_FAR_TAIL);
        let ratio = if x.is_f32() { near() } else { if_else(w.lt(16.0), near, far) };
        ratio.unless(x.abs().eq(1.0), f64::INFINITY)
    };
    if_else(w.lt(6.25), || w.polynomial(&ERFINV_CENTER), tail) * x
}
