//! Sine, cosine and tangent. Each writes its argument as `quadrant * pi/2 + r`, with `|r| <= pi/4`.

use std::f64::consts::FRAC_2_PI;

use super::parts::unpack;
use crate::arithmetic::exp2_int;
use crate::coefficients::{COS, HALF_PI, PI, SIN, TAN, TWO_OVER_PI_32, TWO_OVER_PI_64};
use crate::record::if_else;
use crate::values::{Float, Int};

/// `(r, quadrant)`; `r` is NaN if `x` is not finite.
fn reduce(x: Float) -> (Float, Int) {
    let (n, quadrant) = x.nearest_multiple(FRAC_2_PI);
    let r = x.minus_multiple(n, &HALF_PI, 3);
    if_else(x.abs().ge(x.pick(65536.0, 1073741824.0)), || reduce_huge(x), || (r, quadrant))
}

/// Payne and Hanek's reduction. The bits of 2/pi that would give multiples of 4 do not matter, so three words
/// from the right place in the table are enough, and they stay in registers.
fn reduce_huge(x: Float) -> (Float, Int) {
    let format = x.format();
    let table = x.pick(&TWO_OVER_PI_32, &TWO_OVER_PI_64);
    let width = format.width();
    let bits = i64::from(format.width());
    let (mantissa, exponent) = unpack(x);
    // The table starts with a word of zeros, which stand before the binary point.
    let first_bit = exponent + (bits - 2);
    let index = first_bit >> i64::from(width.ilog2());
    let shift = (first_bit & (bits - 1)).resize(width);
    let words = [0, 1, 2, 3].map(|offset: i64| (index + offset).look_up(table));
    let [high, middle, low] =
        [0, 1, 2].map(|i| (words[i] << shift) | ((words[i + 1] >> 1) >> (bits - 1 - shift)));
    let wide = |word: Int| word.resize(2 * width);
    // |x| * 2/pi modulo 4, with two bits before the point.
    let turns = (wide(mantissa * high) << bits)
        + wide(mantissa) * wide(middle)
        + ((wide(mantissa) * wide(low)) >> bits);
    let fraction = turns << 2;
    let rounds_up = fraction.lt(0);
    let quadrant = (turns >> (2 * bits - 2)).resize(32) + rounds_up.to_int(32);

    let magnitude = fraction.unless(rounds_up, -fraction) | 1;
    let zeros = magnitude.leading_zeros();
    let top = ((magnitude << zeros.resize(2 * width)) >> bits).resize(width);
    let eighth_pi = top.lit(0x6487_ed51_10b4_611a >> (64 - bits));
    let radians = ((wide(top) * wide(eighth_pi)) >> bits).resize(width).to_float(format);
    let r = (radians * exp2_int(format, 2 - bits - zeros)).negate_if(rounds_up ^ x.lt(0.0));
    (r.unless(x.is_infinite(), f64::NAN), quadrant.unless(x.lt(0.0), -quadrant))
}

/// `(r, quadrant)` of `x * pi`.
fn reduce_half_turns(x: Float) -> (Float, Int) {
    let within_a_turn = (x * 0.5).round_even().mad(-2.0, x);
    let (n, quadrant) = within_a_turn.nearest_multiple(2.0);
    (n.mad(-0.5, within_a_turn).times(&PI), quadrant)
}

/// `sin(quadrant * pi/2 + r)`.
fn sine(r: Float, quadrant: Int) -> Float {
    let square = r * r;
    let cosine = square.polynomial(&COS).mad(square, -0.5).mad(square, 1.0);
    let magnitude = quadrant.is_odd().select(cosine, r.odd_series(&SIN));
    let width = r.format().width();
    (magnitude.bits() ^ ((quadrant >> 1).resize(width) << i64::from(width - 1))).as_float()
}

/// `tan(quadrant * pi/2 + r)`, but for `r = 0` in an odd quadrant.
fn tangent(r: Float, quadrant: Int) -> Float {
    let t = r.odd_series(&TAN);
    t.unless(quadrant.is_odd(), t.lit(-1.0).quick_div(t))
}

pub(crate) fn sin(x: Float) -> Float {
    let (r, quadrant) = reduce(x);
    sine(r, quadrant).unless(x.eq(0.0), x)
}

pub(crate) fn cos(x: Float) -> Float {
    let (r, quadrant) = reduce(x);
    sine(r, quadrant + 1)
}

pub(crate) fn sin_cos(x: Float) -> (Float, Float) {
    let (r, quadrant) = reduce(x);
    (sine(r, quadrant), sine(r, quadrant + 1))
}

pub(crate) fn tan(x: Float) -> Float {
    let (r, quadrant) = reduce(x);
    tangent(r, quadrant).unless(x.eq(0.0), x)
}

pub(crate) fn sinpi(x: Float) -> Float {
    let (r, quadrant) = reduce_half_turns(x);
    let result = sine(r, quadrant);
    result.unless(result.eq(0.0), result.copysign(x))
}

pub(crate) fn cospi(x: Float) -> Float {
    let (r, quadrant) = reduce_half_turns(x);
    let result = sine(r, quadrant + 1);
    result.unless(result.eq(0.0), 0.0)
}

pub(crate) fn tanpi(x: Float) -> Float {
    let (r, quadrant) = reduce_half_turns(x);
    // At the zeros and the poles, the sign is that of sinpi(x) / cospi(x).
    let zero_or_pole = quadrant.is_odd().select(x.lit(f64::INFINITY), x.lit(0.0).copysign(x));
    tangent(r, quadrant).unless(r.eq(0.0), zero_or_pole.negate_if((quadrant & 2).ne(0)))
}
