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

/// Newton's method on `ln erfc`, which is concave, so that it converges from any start.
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
