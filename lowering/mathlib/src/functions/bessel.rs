//! Bessel functions of whole orders.
//!
//! Those of order 0 and 1 are a series near zero, polynomials around their first zeros, and from 8 on Hankel's
//! expansion, whose error near a zero is absolute. The higher orders come from the three-term recurrence.

use std::f64::consts::{FRAC_2_PI, FRAC_2_SQRT_PI};

use super::exp::exp_parts;
use super::log::log;
use super::power::rsqrt;
use super::trig::sin_cos;
use crate::arithmetic::{Piece, Terms};
use crate::coefficients::*;
use crate::format::power_of_two;
use crate::gradual::{self, through_zero};
use crate::record::{if_else, repeat_while};
use crate::values::{Float, Int};

/// Where the series of J ends.
const SMALL: f64 = 1.6;
/// Where Hankel's expansion takes over.
const LARGE: f64 = 8.0;

/// `(J, Y)` of `order` 0 or 1, for `x >= LARGE`.
fn hankel(x: Float, order: usize) -> (Float, Float) {
    let (p, q) = [(&HANKEL_P0, &HANKEL_Q0), (&HANKEL_P1, &HANKEL_Q1)][order];
    let inverse = x.at_most(power_of_two(60)).reciprocal();
    let square = inverse * inverse;
    let p = square.polynomial(p);
    let q = square.polynomial(q) * inverse;
    // The phase is x less an odd multiple of pi / 4. These are its cosine and sine, times sqrt 2.
    let (sine, cosine) = sin_cos(x);
    let (sum, difference) = (sine + cosine, sine - cosine);
    let (cosine, sine) = if order == 0 { (sum, difference) } else { (difference, -sum) };
    let amplitude = rsqrt(x) * (FRAC_2_SQRT_PI / 2.0);
    let finish = |wave: Float| (wave * amplitude).unless(x.is_infinite(), 0.0);
    (finish(p.mad(cosine, -q * sine)), finish(p.mad(sine, q * cosine)))
}

/// `x^order P(x^2)`
fn series(x: Float, order: usize, terms: &Terms) -> Float {
    let even = (x * x).polynomial(terms);
    if order == 0 { even } else { even * x }
}

/// For `x >= 0`.
fn first_kind(x: Float, order: usize, small: &Terms, pieces: &[Piece]) -> Float {
    let moderate = || if_else(x.lt(SMALL), || series(x, order, small), || x.piecewise(pieces));
    if_else(x.lt(LARGE), moderate, || hankel(x, order).0)
}

pub(crate) fn j0(x: Float) -> Float {
    first_kind(x.abs(), 0, &J0_SMALL, J0)
}

pub(crate) fn j1(x: Float) -> Float {
    first_kind(x.abs(), 1, &J1_SMALL, J1).negate_if(x.is_negative())
}

/// The logarithm makes it NaN for a negative `x`.
fn second_kind(x: Float, order: usize, small: impl FnOnce() -> Float, pieces: &[Piece], start: f64) -> Float {
    let moderate = || if_else(x.lt(start), small, || x.piecewise(pieces));
    if_else(x.lt(LARGE), moderate, || hankel(x, order).1)
}

pub(crate) fn y0(x: Float) -> Float {
    let small = || {
        let bounded = x.max(0.0);
        (log(x) * FRAC_2_PI).mad(series(bounded, 0, &J0_SMALL), series(bounded, 0, &Y0_SMALL))
    };
    second_kind(x, 0, small, Y0, 0.6)
}

pub(crate) fn y1(x: Float) -> Float {
    let small = || {
        let regular = (log(x) * FRAC_2_PI).mad(series(x, 1, &J1_SMALL), series(x, 1, &Y1_SMALL));
        let pole = super::exact::div(x.lit(-FRAC_2_PI), x);
        (regular + pole).unless(x.abs().bits().eq(0), f64::NEG_INFINITY)
    };
    second_kind(x, 1, small, Y1, 1.3)
}

/// The function of order `n` from those of order 0 and 1, by `f(k + 1) = 2k / x f(k) - f(k - 1)`.
fn ascend(x: Float, n: Int, zeroth: Float, first: Float) -> Float {
    let (_, _, last) = repeat_while(
        (n.lit(1), zeroth, first),
        |(k, _, current)| k.lt(n) & current.is_finite(),
        |(k, before, current)| {
            let factor = super::exact::div(k.to_float(x.format()) * 2.0, x);
            (k + 1, current, factor.mad(current, -before))
        },
    );
    last.unless(n.eq(0), zeroth).unless(n.lt(0), f64::NAN)
}

/// `J(n, x)` for `0 <= x <= n`, where ascending would lose it in Y. This is Miller's algorithm, written for the ratios
/// `J(k) / J(k - 1)` so that nothing overflows, and normalized by `J0 + 2 J2 + 2 J4 + ... = 1`.
fn descend(x: Float, n: Int) -> Float {
    let n = n.resize(64);
    let zero = x.lit(0.0);
    // J(n, x) is below (e x / 2n)^n, which then underflows. The loop would take seconds to find that out.
    let vanishes = n.gt(2000) & (x + x).le(n.to_float(x.format()));
    let (_, _, (product, sum)) = repeat_while(
        ((n + (n >> 2) + 40).unless(vanishes, 0), zero, (x.lit(1.0).unless(vanishes, 0.0), zero)),
        |(k, _, _)| k.gt(0),
        |(k, above, (product, sum))| {
            let twice = k.to_float(x.format()) * 2.0;
            let divisor = (-x).mad(above, twice);
            let ratio = x.quick_div(divisor.unless(divisor.eq(0.0), power_of_two(-x.format().precision())));
            let sum = ratio * sum.unless(!k.is_odd(), sum + 2.0);
            (k - 1, ratio, (product.unless(k.le(n), gradual::mul(product, ratio)), sum))
        },
    );
    super::exact::div(product, sum + 1.0)
}

pub(crate) fn jn(x: Float, n: Int) -> Float {
    let a = x.abs();
    let is_past_turning_point = n.gt(1) & a.le(n.to_float(x.format()));
    let ascending = || ascend(a, n, j0(a), through_zero(a, 0.5, j1));
    if_else(is_past_turning_point, || descend(a, n), ascending).negate_if(x.is_negative() & n.is_odd())
}

pub(crate) fn yn(x: Float, n: Int) -> Float {
    ascend(x, n, y0(x), y1(x))
}

/// For `x >= 0`.
fn modified(x: Float, order: usize, small: &Terms, large: &Terms) -> Float {
    let growing = || {
        let x = x.at_most(x.pick(100.0, 720.0));
        let (mantissa, n) = exp_parts(x);
        (x.reciprocal().polynomial(large) * x.reciprocal_sqrt() * mantissa).scale(n)
    };
    if_else(x.lt(12.0), || series(x, order, small), growing)
}

pub(crate) fn i0(x: Float) -> Float {
    modified(x.abs(), 0, &I0_SMALL, &I0_LARGE)
}

pub(crate) fn i1(x: Float) -> Float {
    modified(x.abs(), 1, &I1_SMALL, &I1_LARGE).negate_if(x.is_negative())
}
