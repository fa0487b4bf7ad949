//! The functions of a math library that `libm` lacks, in `f64`.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, PI};

/// The reductions are exact, so the zeros are too.
pub(crate) fn sin_pi(x: f64) -> f64 {
    let turn = libm::remainder(x, 2.0);
    let near = turn.abs().min(1.0 - turn.abs());
    libm::sin(PI * near).copysign(if near == 0.0 { x } else { turn })
}

pub(crate) fn cos_pi(x: f64) -> f64 {
    let turn = libm::remainder(x, 2.0).abs();
    if turn < 0.25 { libm::cos(PI * turn) } else { libm::sin(PI * (0.5 - turn)) }
}

/// In the lower tail `erfc` magnifies the rounding of its argument `z` by `2 z^2`, so that is made up for.
pub(crate) fn normal_cdf(x: f64) -> f64 {
    /// What `FRAC_1_SQRT_2` lacks.
    const REST: f64 = -4.833_646_656_726_457e-17;
    let z = -x * FRAC_1_SQRT_2;
    let lost = libm::fma(-x, FRAC_1_SQRT_2, -z) - x * REST;
    0.5 * libm::erfc(z) * if (1.0..30.0).contains(&z) { 1.0 - 2.0 * z * lost } else { 1.0 }
}

/// `e^(x^2) erfc(x)`. Past the range of `erfc` it is a continued fraction.
pub(crate) fn scaled_erfc(x: f64) -> f64 {
    if x > 20.0 {
        return FRAC_2_SQRT_PI / 2.0 / (1..20).rev().fold(x, |tail, k| x + f64::from(k) / 2.0 / tail);
    }
    let x = x.clamp(-30.0, 20.0);
    libm::erfc(x) * libm::exp(x * x) * (1.0 + libm::fma(x, x, -x * x))
}

/// Newton's method on `ln erfc`, which is concave, so that it converges from any start.
pub(crate) fn erfc_inverse(z: f64) -> f64 {
    if !(0.0..0.5).contains(&z) {
        return if z < 0.0 { f64::NAN } else { erf_inverse(1.0 - z) };
    } else if z == 0.0 {
        return f64::INFINITY;
    }
    let wanted = libm::log(z);
    let step = |x: f64, _| x + (libm::log(scaled_erfc(x)) - x * x - wanted) * scaled_erfc(x) / FRAC_2_SQRT_PI;
    (0..10).fold((-wanted).sqrt(), step)
}

/// The modified Bessel function of `order` 0 or 1: its series, whose terms have one sign, or its asymptotic expansion.
pub(crate) fn modified_bessel(order: u8, x: f64) -> f64 {
    let n = f64::from(order);
    let a = x.abs();
    let nested = |count, ratio: &dyn Fn(f64) -> f64| {
        (1..count).rev().fold(1.0, |sum, k| 1.0 + ratio(f64::from(k)) * sum)
    };
    let size = if a > 720.0 {
        f64::INFINITY
    } else if a > 25.0 {
        let root = libm::exp(a / 2.0);
        nested(30, &|k| ((2.0 * k - 1.0).powi(2) - 4.0 * n) / (8.0 * k * a)) / (2.0 * PI * a).sqrt()
            * root
            * root
    } else {
        nested(60, &|k| a * a / (4.0 * k * (k + n))) * if order == 0 { 1.0 } else { a / 2.0 }
    };
    if order == 0 { size } else { size.copysign(x) }
}

/// As [`erfc_inverse`], in a form that keeps its accuracy near zero.
pub(crate) fn erf_inverse(y: f64) -> f64 {
    let size = y.abs();
    if size >= 1.0 || y.is_nan() {
        return if size == 1.0 { y * f64::INFINITY } else { f64::NAN };
    }
    let log_erfc = |x: f64| if x < 0.5 { libm::log1p(-libm::erf(x)) } else { libm::log(libm::erfc(x)) };
    let wanted = libm::log1p(-size);
    let start = (size / FRAC_2_SQRT_PI).max(if size > 0.5 { (-wanted).sqrt() } else { 0.0 });
    let step = |x: f64, _| x + (log_erfc(x) - wanted) * libm::erfc(x) * libm::exp(x * x) / FRAC_2_SQRT_PI;
    (0..10).fold(start, step).copysign(y)
}

/// C's `logb`.
pub(crate) fn logb(x: f64) -> f64 {
    if x == 0.0 {
        f64::NEG_INFINITY
    } else if x.is_finite() {
        libm::ilogb(x).into()
    } else {
        x * x
    }
}
