//! The gamma function and its logarithm: the recurrence for small arguments, Stirling's series for large ones,
//! and the reflection formula for negative ones.

use super::exp::exp_pair_parts;
use super::log::{log, log_pair, log1p};
use super::trig::sinpi;
use crate::arithmetic::Pair;
use crate::coefficients::{HALF_LN_TWO_PI, LOG_GAMMA, PI, RECIPROCAL_GAMMA, STIRLING};
use crate::format::power_of_two;
use crate::record::{hardware, if_else, repeat_while};
use crate::values::Float;

/// Where Stirling's series takes over.
const LARGE: f64 = 12.0;

/// `ln gamma(x)` for `LARGE <= x < 2^60`.
fn stirling(x: Float) -> Pair {
    let reciprocal = x.reciprocal();
    let series = (reciprocal * reciprocal).polynomial(&STIRLING) * reciprocal;
    let sum = log_pair(x) * (x - 0.5) + Pair::exact(-x) + Pair::constant(x, &HALF_LN_TWO_PI);
    Pair::ordered_sum(sum.hi, sum.lo + series)
}

/// `(x - 1) (x - 2) ...` down to the first factor that is at most `limit`, and that factor (else `x`).
fn descend(x: Float, limit: f64) -> (Float, Float) {
    repeat_while((x.lit(1.0), x), |(_, x)| x.gt(limit), |(product, x)| (product * (x - 1.0), x - 1.0))
}

pub(crate) fn tgamma(x: Float) -> Float {
    let small = || {
        let (above, rest) = descend(x, 1.5);
        let (below, t) =
            repeat_while((x.lit(1.0), rest), |(_, x)| x.lt(-0.5), |(product, x)| (product * x, x + 1.0));
        // gamma(t) is gamma(1 + t) / t.
        let (below, t) = t.le(0.5).select((below * t, t), (below, t - 1.0));
        let divisor = t.polynomial(&RECIPROCAL_GAMMA).mad(t, 1.0) * below;
        above / if hardware().flushes { divisor.unless(x.abs().lt(power_of_two(-60)), x) } else { divisor }
    };
    let large = || {
        let a = x.abs().at_most(200.5);
        let is_negative = x.lt(0.0);
        let logarithm = stirling(a);
        let (mantissa, n) = exp_pair_parts(is_negative.select(-logarithm, logarithm));
        mantissa.unless(is_negative, mantissa.times(&PI).quick_div(a * sinpi(x))).scale(n)
    };
    if_else(x.abs().lt(LARGE), small, large).unless(x.lt(0.0) & x.trunc().eq(x), f64::NAN)
}

/// `ln gamma(x)` for `x >= 0`.
fn positive_lgamma(x: Float) -> Float {
    let small = || {
        // The polynomial is for gamma(2 + t); the result keeps its relative accuracy at the zeros, 1 and 2.
        let (product, rest) = descend(x, 2.5);
        let t = rest - rest.round_even();
        let near_two = t.polynomial(&LOG_GAMMA) * t;
        let near_one = || near_two - log1p(t);
        let logarithm = log(product.unless(x.le(0.5), x));
        if_else(x.ge(1.5), || near_two + logarithm, || near_one() - logarithm)
    };
    let large = || if_else(x.lt(power_of_two(60)), || stirling(x).rounded(), || (log(x) - 1.0) * x);
    if_else(x.lt(LARGE), small, large)
}

pub(crate) fn lgamma(x: Float) -> Float {
    let positive = positive_lgamma(x.abs());
    let reflected = || {
        let result = -log((x * sinpi(x)).abs() * std::f64::consts::FRAC_1_PI) - positive;
        result.unless(x.trunc().eq(x), f64::INFINITY)
    };
    // Close to zero both sides are -ln |x|, and x sin(pi x) would underflow.
    if_else(x.lt(-power_of_two(-60)), reflected, || positive)
}
