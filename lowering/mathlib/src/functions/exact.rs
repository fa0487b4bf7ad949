//! Operations that have one right answer, for targets whose instructions are loose or missing: division, square
//! root, fused multiply-add and remainders.
//!
//! Floats only estimate here. The residual of an estimate is small, so wrapping integer arithmetic gives it
//! exactly, and it decides the result. A fused multiply-add gives it sooner, where there is one.

use super::parts::{class_of, is_ordinary, pack, unpack};
use crate::arithmetic::exp2_int;
use crate::format::{Format, power_of_two};
use crate::gradual;
use crate::record::{hardware, if_else, repeat_while};
use crate::values::{Bool, Float, Int};

/// A mantissa from `unpack` as a float from 1 to 2.
fn unit_float(format: Format, mantissa: Int) -> Float {
    (mantissa + ((format.bias() - 1) << format.fraction_bits())).as_float()
}

/// `estimate` if its `residual` proves it correctly rounded, and otherwise what `exactly` gives.
///
/// The residual must be below `slope` times half the distance to the next float towards zero. Rounding or flushing it
/// cannot make it seem so, since that bound is required to be a float far from both ends of the range.
fn verified(estimate: Float, residual: Float, slope: Float, exactly: impl FnOnce() -> Float) -> Float {
    let format = estimate.format();
    let binade = ((estimate.abs().bits() - 1) & format.infinity_bits()).as_float();
    let bound = slope.abs() * binade * power_of_two(-format.precision());
    let is_safe = bound.gt(format.min_normal() * power_of_two(format.precision())) & bound.is_finite();
    if_else(is_safe & residual.abs().lt(bound), || estimate, exactly)
}

pub(crate) fn div(x: Float, y: Float) -> Float {
    if !hardware().fused_fma {
        return div_by_integers(x, y);
    }
    let quotient = x.quick_div(y);
    verified(quotient, (-y).fma(quotient, x), y, || div_by_integers(x, y))
}

fn div_by_integers(x: Float, y: Float) -> Float {
    let format = x.format();
    let is_negative = x.is_negative() ^ y.is_negative();
    let ordinary = || {
        let (a, a_exponent) = unpack(x);
        let (b, b_exponent) = unpack(y);
        let reciprocal = unit_float(format, b).reciprocal();
        let shift = format.precision() + 1;
        let estimate = (unit_float(format, a) * reciprocal * power_of_two(shift)).to_int();
        let residual = |quotient: Int| (a << shift) - quotient * b;
        let error = residual(estimate).to_float(format) * reciprocal * power_of_two(-format.fraction_bits());
        // The nearest integer is the floor or one more.
        let nearest = estimate + error.round_even().to_int();
        let rest = residual(nearest);
        let floor = nearest.unless(rest.lt(0), nearest - 1);
        let significand = (floor << 1) | rest.ne(0).to_int(format.width());
        pack(format, is_negative, significand, a_exponent - b_exponent - (shift + 1)).as_float()
    };
    let special = || {
        let inverse = x.lit(1.0).unless(y.abs().bits().eq(0), f64::INFINITY).unless(y.is_infinite(), 0.0);
        (class_of(x).abs() * inverse.unless(y.is_nan(), y)).negate_if(is_negative)
    };
    if_else(is_ordinary(x) & is_ordinary(y), ordinary, special)
}

pub(crate) fn sqrt(x: Float) -> Float {
    if !hardware().fused_fma {
        return sqrt_by_integers(x);
    }
    // The residual and its bound are multiples of the square of a last place, which hides the rest of the series.
    let root = x.quick_sqrt();
    verified(root, (-root).fma(root, x), root + root, || sqrt_by_integers(x))
}

fn sqrt_by_integers(x: Float) -> Float {
    let format = x.format();
    let ordinary = || {
        let (mantissa, exponent) = unpack(x);
        // |x| = m * 4^half, with m from 1 to 4.
        let precision = format.precision();
        let power = exponent + format.fraction_bits();
        let odd = power & 1;
        let half = power.shr_signed(1);
        let m = unit_float(format, mantissa).add_to_exponent(odd);
        let inverse = m.reciprocal_sqrt();
        let estimate = (m * inverse * power_of_two(precision)).to_int();
        let residual = |root: Int| (mantissa << (odd + (precision + 1)).resize(format.width())) - root * root;
        let error = residual(estimate).to_float(format) * inverse * power_of_two(-precision - 1);
        let nearest = estimate + error.round_even().to_int();
        let floor = nearest.unless(residual(nearest).lt(0), nearest - 1);
        // No root lies halfway between two floats, so the one extra bit decides.
        ((floor + 1) >> 1).to_float(format).add_to_exponent(half - format.fraction_bits())
    };
    if_else(is_ordinary(x) & !x.is_negative(), ordinary, || x.unless(class_of(x).lt(0.0), f64::NAN))
}

/// The bits of `a * b + c`, rounded once to `format`. `round` gives the bits of a result that needs no sum.
pub(crate) fn fma(format: Format, [a, b, c]: [Float; 3], round: impl FnOnce(Float) -> Int) -> Int {
    let ordinary = || {
        let width = 2 * a.format().width();
        let precision = a.format().precision();
        let top = i64::from(width) - 2;
        let [(a_bits, a_exponent), (b_bits, b_exponent), (c_bits, c_exponent)] = [a, b, c].map(unpack);
        // Both terms start near the top of a double word, with room for a carry and a sign.
        let product = (a_bits.resize(width) * b_bits.resize(width)) << (top - 2 * precision);
        let product =
            (product, a_exponent + b_exponent - (top - 2 * precision), a.is_negative() ^ b.is_negative());
        let addend = c_bits.unless(!is_ordinary(c), 0).resize(width) << (top - precision);
        let addend =
            (addend, (c_exponent - (top - precision)).unless(!is_ordinary(c), -9999), c.is_negative());
        let swap = product.1.lt(addend.1);
        let (large, exponent, is_negative) = swap.select(addend, product);
        let (small, small_exponent, small_is_negative) = swap.select(product, addend);
        let shift = (exponent - small_exponent).min(top).resize(width);
        let aligned = (small >> shift) | ((small >> shift) << shift).ne(small).to_int(width);
        let sum = large + aligned.unless(is_negative ^ small_is_negative, -aligned);
        pack(format, (is_negative ^ sum.lt(0)) & sum.ne(0), sum.unless(sum.lt(0), -sum), exponent)
    };
    let special = || {
        let product = class_of(a) * class_of(b);
        // With `c` itself in the sum, a driver that flushes would be free to drop the selection.
        round((product + class_of(c)).unless(product.eq(0.0) & is_ordinary(c), c))
    };
    if_else(is_ordinary(a) & is_ordinary(b) & c.is_finite(), ordinary, special)
}

/// `|x| mod |y|`, and whether the quotient is odd.
fn reduce(x: Float, y: Float) -> (Float, Bool) {
    if !hardware().fused_fma {
        return reduce_any(x, y);
    }
    let a = x.abs();
    let b = y.abs();
    let bits = x.format().precision();
    let in_one_step = || {
        // The bias outweighs the estimate's error, so the quotient is right or, just below a multiple, one too
        // large. Either way the rest is a float, and a fused multiply-add gives it exactly.
        let quotient = (a * (b.reciprocal() * (1.0 + power_of_two(4 - bits)))).trunc();
        let rest = (-quotient).fma(b, a);
        (rest.unless(rest.lt(0.0), rest + b), quotient.to_int().is_odd() ^ rest.lt(0.0))
    };
    let is_near = b.gt(power_of_two(-60)) & b.lt(power_of_two(60)) & a.lt(b * power_of_two(bits - 6));
    if_else(is_near, in_one_step, || reduce_any(x, y))
}

fn reduce_any(x: Float, y: Float) -> (Float, Bool) {
    let format = x.format();
    let divide = || {
        let (a, a_exponent) = unpack(x);
        let (b, b_exponent) = unpack(y);
        let reciprocal = b.to_float(format).reciprocal();
        // Each iteration takes as many quotient bits as the estimate can get to within 1.
        let advance = |(rest, _, remaining): (Int, Int, Int)| {
            let step = remaining.min(format.precision() - 6);
            let estimate = rest.to_float(format) * reciprocal * exp2_int(format, step);
            let quotient = estimate.round_even().to_int();
            ((rest << step.resize(format.width())) - quotient * b, quotient, remaining - step)
        };
        let first = advance((a, a, a_exponent - b_exponent));
        let (rest, quotient, _) = repeat_while(first, |(_, _, remaining)| remaining.gt(0), advance);
        let magnitude = pack(format, b.lt(0), rest.unless(rest.lt(0), rest + b), b_exponent);
        (magnitude.as_float(), quotient.is_odd() ^ rest.lt(0))
    };
    let is_defined = x.is_finite() & y.abs().bits().ne(0) & !y.is_nan();
    let is_smaller = x.abs().bits().lt(y.abs().bits());
    if_else(is_defined & !is_smaller, divide, || (x.abs().unless(!is_defined, f64::NAN), !is_defined))
}

pub(crate) fn fmod(x: Float, y: Float) -> Float {
    reduce(x, y).0.copysign(x)
}

/// IEEE 754's remainder, whose quotient is rounded to the nearest, ties to even.
pub(crate) fn remainder(x: Float, y: Float) -> Float {
    let (rest, is_odd) = reduce(x, y);
    let other = gradual::add(y.abs(), -rest);
    rest.unless(rest.gt(other) | (rest.eq(other) & is_odd), -other).negate_if(x.is_negative())
}
