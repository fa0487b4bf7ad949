//! Powers and roots.

use super::exp::{assemble, exp_pair_parts, has_exp2};
use super::log::log_pair;
use super::parts::{frexp, is_ordinary};
use crate::arithmetic::{Pair, exp2_int};
use crate::coefficients::{INVERSE_CBRT, LOG2_E};
use crate::format::power_of_two;
use crate::program::Op;
use crate::record::{hardware, if_else};
use crate::values::{Bool, Float, Int};

fn exp_pair(x: Pair) -> Float {
    assemble(x.hi, LOG2_E.double[0], exp_pair_parts(x))
}

/// `x^y`, from `magnitude`, which is `|x|^y` if `x` is finite and not zero. `parity` tells whether `y` is an
/// integer, and whether an odd one.
fn with_special_cases(x: Float, y: Float, magnitude: Float, parity: impl FnOnce() -> (Bool, Bool)) -> Float {
    let special = || {
        let (is_integer, is_odd) = parity();
        let is_extreme = x.eq(0.0) | x.is_infinite() | y.is_infinite();
        let extreme = x.lit(f64::INFINITY).unless(x.abs().gt(1.0) ^ y.gt(0.0), 0.0);
        magnitude
            .unless(is_extreme, extreme)
            .unless(x.abs().eq(1.0), 1.0)
            .negate_if(x.is_negative() & is_odd)
            .unless(x.lt(0.0) & x.is_finite() & !is_integer, f64::NAN)
            .unless(x.is_nan() | y.is_nan(), x + y)
            .unless(x.eq(1.0) | y.eq(0.0), 1.0)
    };
    // Past this bound the product with ln x may overflow on the way, which matters where ln x is zero.
    let is_ordinary = x.gt(0.0) & x.lt(f64::INFINITY) & y.abs().lt(power_of_two(100));
    if_else(is_ordinary, || magnitude, special)
}

pub(crate) fn pow(x: Float, y: Float) -> Float {
    with_special_cases(x, y, exp_pair(log_pair(x.abs()) * y), || {
        let is_integer = y.trunc().eq(y);
        let half = y * 0.5;
        (is_integer, is_integer & half.trunc().ne(half))
    })
}

/// `x^n` for an integer of any width.
pub(crate) fn powi(x: Float, n: Int) -> Float {
    // The low bits are converted apart, since `n` may have more bits than a float.
    let low = n & (x.pick(1 << 12, 1 << 32) - 1).min(i64::MAX >> (72 - n.width()));
    let y = Pair::sum((n - low).to_float(x.format()), low.to_float(x.format()));
    with_special_cases(x, y.hi, exp_pair(log_pair(x.abs()) * y), || (n.eq(n), n.is_odd()))
}

pub(crate) fn rsqrt(x: Float) -> Float {
    let is_subnormal = x.abs().lt(x.format().min_normal());
    let normal = x.unless(is_subnormal, x.lift(54));
    let mut result = normal.reciprocal_sqrt();
    if !x.is_f32() {
        // Refining the estimate turns zero and infinity into NaN.
        result = result.unless(result.is_nan(), normal.unary(Op::ApproxRsqrt));
    }
    result.unless(is_subnormal, result * power_of_two(27))
}

/// `2^(log2 a / 3)` from the hardware, and one step of Newton's method.
fn hardware_cbrt(x: Float) -> Float {
    let is_subnormal = x.abs().lt(x.format().min_normal());
    let a = x.abs().unless(is_subnormal, x.abs() * power_of_two(24));
    let root = (a.unary(Op::ApproxLog2) * (1.0 / 3.0)).unary(Op::ApproxExp2);
    let square = root * root;
    let root = (-root).fma(square, a).mad(square.reciprocal() * (1.0 / 3.0), root);
    root.unless(is_subnormal, root * power_of_two(-8)).copysign(x).unless((x + x).eq(x), x)
}

pub(crate) fn cbrt(x: Float) -> Float {
    if has_exp2(x) {
        return hardware_cbrt(x);
    }
    let (mantissa, exponent) = frexp(x.abs());
    // Division by three, of a number made positive.
    let third = (((exponent + 1200) * 21846) >> 16) - 400;
    let rest = exponent - third * 3;
    let a = mantissa.add_to_exponent(rest);
    let factor =
        x.lit(1.0).unless(rest.eq(1), 0.793_700_525_984_099_8).unless(rest.eq(2), 0.629_960_524_947_436_6);
    let mut inverse = mantissa.polynomial(&INVERSE_CBRT) * factor;
    if !x.is_f32() {
        inverse = (-a * inverse).mad(inverse * inverse, 1.0).mad(inverse * (1.0 / 3.0), inverse);
    }
    let root = a * (inverse * inverse);
    let square = Pair::product(root, root);
    let residual = (-root).mad(square.lo, (-root).fma(square.hi, a));
    let root = residual.mad(inverse * inverse * (1.0 / 3.0), root);
    is_ordinary(x).select(root.add_to_exponent(third).copysign(x), x)
}

pub(crate) fn hypot(x: Float, y: Float) -> Float {
    if !hardware().flushes {
        return scaled_hypot(x, y);
    }
    let is_tiny = x.is_tiny_with(y);
    let result = scaled_hypot(x.unless(is_tiny, x.to_quanta()), y.unless(is_tiny, y.to_quanta()));
    result.unless(is_tiny, result.times_quantum())
}

fn scaled_hypot(x: Float, y: Float) -> Float {
    let format = x.format();
    let larger = x.abs().max(y.abs());
    let exponent = (larger.bits() >> format.fraction_bits()).resize(32) - format.bias();
    let exponent = exponent.min(format.bias() - 1).max(1 - format.bias());
    let down = exp2_int(format, -exponent);
    let (a, b) = (x * down, y * down);
    let result = a.mad(a, b * b).quick_sqrt() * exp2_int(format, exponent);
    result.unless(larger.eq(f64::INFINITY), f64::INFINITY)
}
