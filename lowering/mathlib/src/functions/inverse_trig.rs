//! Inverse sine, cosine and tangent.

use std::f64::consts::FRAC_PI_4;

use crate::arithmetic::Terms;
use crate::coefficients::{ASIN, ATAN, HALF_PI, PI};
use crate::format::power_of_two;
use crate::gradual::through_zero;
use crate::values::{Bool, Float};

/// `constant - x`.
fn complement(constant: &Terms, x: Float) -> Float {
    let terms = x.terms(constant);
    (terms[1] - x) + terms[0]
}

/// `asin |x|` for a small `|x|`; otherwise true and `acos |x| / 2`, which is `asin sqrt((1 - |x|) / 2)`.
fn arcsine_kernel(x: Float) -> (Bool, Float) {
    let is_large = x.abs().gt(0.57);
    (is_large, x.abs().unless(is_large, x.abs().mad(-0.5, 0.5).quick_sqrt()).odd_series(&ASIN))
}

pub(crate) fn asin(x: Float) -> Float {
    let (is_large, angle) = arcsine_kernel(x);
    angle.unless(is_large, complement(&HALF_PI, angle * 2.0)).copysign(x)
}

pub(crate) fn acos(x: Float) -> Float {
    let (is_large, angle) = arcsine_kernel(x);
    let outer = (angle * 2.0).unless(x.lt(0.0), complement(&PI, angle * 2.0));
    is_large.select(outer, complement(&HALF_PI, angle.copysign(x)))
}

pub(crate) fn atan(x: Float) -> Float {
    let is_steep = x.abs().gt(1.0);
    let angle = x.abs().unless(is_steep, x.abs().min(power_of_two(60)).reciprocal()).odd_series(&ATAN);
    angle.unless(is_steep, complement(&HALF_PI, angle)).copysign(x)
}

pub(crate) fn atan2(y: Float, x: Float) -> Float {
    let is_steep = y.abs().gt(x.abs());
    let (small, large) = is_steep.select((x.abs(), y.abs()), (y.abs(), x.abs()));
    let diagonal = x.lit(FRAC_PI_4).unless(large.eq(0.0), 0.0);
    let angle =
        through_zero(small / large, 1.0, |ratio| ratio.odd_series(&ATAN)).unless(small.eq(large), diagonal);
    let flat = angle.unless(x.is_negative(), complement(&PI, angle));
    is_steep.select(complement(&HALF_PI, angle.copysign(x)), flat).copysign(y)
}
