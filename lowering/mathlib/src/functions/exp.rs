//! Exponentials. Each writes its argument as `n * ln 2 + r` with a small `r`, and gives `2^n * e^r`.

use crate::arithmetic::{Pair, Terms, exp2_int};
use crate::coefficients::{EXP, EXPM1, LN_2, LN_10, LOG2_10, LOG2_E, LOG10_2};
use crate::format::power_of_two;
use crate::program::Op;
use crate::record::{hardware, if_else};
use crate::values::{Float, Int};

/// Whether the hardware's `2^x` serves the format of `x`.
pub(crate) fn has_exp2(x: Float) -> bool {
    x.is_f32() && hardware().exp2 && hardware().fused_fma
}

/// `e^r` for `|r| <= ln 2 / 2`.
fn near_zero(r: Float) -> Float {
    r.polynomial(&EXP).mad(r, 1.0).mad(r, 1.0)
}

/// `e^x` as `mantissa * 2^n`, for `|x|` below a few thousand.
pub(crate) fn exp_parts(x: Float) -> (Float, Int) {
    let (n, exponent) = x.nearest_multiple(x.terms(&LOG2_E)[0]);
    if has_exp2(x) {
        return (hardware_fraction(x, n, &LOG2_E), exponent);
    }
    (near_zero(x.minus_multiple(n, &LN_2, 2)), exponent)
}

/// As `exp_parts`, of a double-word number.
pub(crate) fn exp_pair_parts(x: Pair) -> (Float, Int) {
    let ln_2 = x.hi.terms(&LN_2);
    let (n, exponent) = x.hi.nearest_multiple(x.hi.terms(&LOG2_E)[0]);
    (near_zero(n.fma(-ln_2[0], x.hi) + n.mad(-ln_2[1], x.lo)), exponent)
}

/// `2^(x * log2_base - n)`.
fn hardware_fraction(x: Float, n: Float, log2_base: &Terms) -> Float {
    let terms = x.terms(log2_base);
    x.fma(terms[1], x.fma(terms[0], -n)).unary(Op::ApproxExp2)
}

/// `2^(x * log2_base)` without a branch. `n` is clamped to the normal exponents, so that overflow, underflow
/// and NaN all come out of the fraction.
fn hardware_power(x: Float, log2_base: &Terms) -> Float {
    let shifter = 1.5 * power_of_two(23) + 127.0;
    let shifted = x.fma(x.terms(log2_base)[0], shifter).max(shifter - 126.0).min(shifter + 127.0);
    hardware_fraction(x, shifted - shifter, log2_base) * (shifted.bits() << 23).as_float()
}

/// Puts together the parts of `2^(x * log2_base)`, which are garbage where `|x|` is huge.
pub(crate) fn assemble(x: Float, log2_base: f64, (mantissa, n): (Float, Int)) -> Float {
    let bias = x.format().bias() as f64;
    let near_the_ends = || {
        let saturated = (x + f64::INFINITY).unless(x.lt(0.0), 0.0);
        x.abs().lt(1.5 * bias / log2_base).select(mantissa.scale(n), saturated)
    };
    if_else(x.abs().lt((bias - 2.0) / log2_base), || mantissa.add_to_exponent(n), near_the_ends)
}

pub(crate) fn exp(x: Float) -> Float {
    if has_exp2(x) { hardware_power(x, &LOG2_E) } else { assemble(x, LOG2_E.double[0], exp_parts(x)) }
}

pub(crate) fn exp2(x: Float) -> Float {
    if has_exp2(x) {
        // The instruction flushes subnormal results, and the multiplication does not.
        let is_tiny = x.lt(-126.0);
        let power = x.unless(is_tiny, x + 64.0).unary(Op::ApproxExp2);
        return power.unless(is_tiny, power * power_of_two(-64));
    }
    let (n, exponent) = x.nearest_multiple(1.0);
    assemble(x, 1.0, (near_zero((x - n) * x.terms(&LN_2)[0]), exponent))
}

/// `2^x` where the result is normal.
pub(crate) fn moderate_exp2(x: Float) -> Float {
    if has_exp2(x) {
        return x.unary(Op::ApproxExp2);
    }
    let (n, exponent) = x.nearest_multiple(1.0);
    near_zero((x - n) * x.terms(&LN_2)[0]) * exp2_int(x.format(), exponent)
}

pub(crate) fn exp10(x: Float) -> Float {
    if has_exp2(x) {
        return hardware_power(x, &LOG2_10);
    }
    let (n, exponent) = x.nearest_multiple(x.terms(&LOG2_10)[0]);
    assemble(x, LOG2_10.double[0], (near_zero(x.minus_multiple(n, &LOG10_2, 2).times(&LN_10)), exponent))
}

pub(crate) fn expm1(x: Float) -> Float {
    let clamped = x.at_most(x.pick(89.0, 710.0)).unless(x.lt(-40.0), -40.0);
    // Just past ln 2 / 2, n = 1 would subtract nearly equal numbers.
    let (n, exponent) = clamped.unless(x.abs().lt(0.41), 0.0).nearest_multiple(x.terms(&LOG2_E)[0]);
    let r = clamped.minus_multiple(n, &LN_2, 2);
    let series = (r.polynomial(&EXPM1) * r).mad(r, r);
    // 2^n itself overflows a little before the result does.
    let half_scale = exp2_int(x.format(), exponent - 1);
    let half = series.mad(half_scale, half_scale - 0.5);
    (half + half).unless(x.abs().lt(power_of_two(-60)), x)
}
