//! Gradual underflow on hardware whose sums and products [flush](crate::Hardware::flushes).
//!
//! Every float is a whole number of *quanta*, the least positive float. The bits of a subnormal number are that
//! count, so converting them as an integer scales it up without any arithmetic on it. Each function here is the plain
//! operation on hardware that keeps subnormal numbers.

use crate::format::{Format, power_of_two};
use crate::functions::parts::{class_of, is_ordinary, pack, unpack};
use crate::record::{hardware, if_else};
use crate::values::{Bool, Float, Int};

/// The `n` for which a quantum is `2^-n`.
fn quantum_shift(format: Format) -> i64 {
    format.bias() - 1 + format.fraction_bits()
}

fn with_sign_of(magnitude: Int, x: Float) -> Float {
    (magnitude | (x.bits() & (-1 << (x.format().width() - 1)))).as_float()
}

impl Float {
    /// Whether both are so small that a subnormal number can matter to their sum, or be it.
    pub(crate) fn is_tiny_with(self, other: Float) -> Bool {
        let format = self.format();
        let least_field = ((format.precision() + 2) as u64).next_power_of_two() as i64;
        ((self.bits() | other.bits()) & (format.infinity_bits() & -least_field << format.fraction_bits()))
            .eq(0)
    }

    /// How many quanta a [tiny](Self::is_tiny_with) number is.
    pub(crate) fn to_quanta(self) -> Float {
        let format = self.format();
        let magnitude = self.abs().bits();
        let scaled = magnitude + (quantum_shift(format) << format.fraction_bits());
        with_sign_of(
            scaled.unless(magnitude.le(format.fraction_mask()), magnitude.to_float(format).bits()),
            self,
        )
    }

    /// The float nearest to so many quanta.
    pub(crate) fn times_quantum(self) -> Float {
        let format = self.format();
        let least_normal = power_of_two(format.fraction_bits());
        let whole = (self.abs() + least_normal).bits() - format.bits_of(least_normal) as i64;
        let scaled = self.abs().bits() - (quantum_shift(format) << format.fraction_bits());
        with_sign_of(scaled.unless(self.abs().lt(least_normal), whole), self)
    }

    /// `self * 2^n` for zero or a subnormal number, and an `n` that makes each of those normal.
    pub(crate) fn lift(self, n: i64) -> Float {
        if !hardware().flushes {
            return self * power_of_two(n);
        }
        let format = self.format();
        (self.abs().bits().to_float(format) * power_of_two(n - quantum_shift(format))).copysign(self)
    }
}

pub(crate) fn add(x: Float, y: Float) -> Float {
    if !hardware().flushes {
        return x + y;
    }
    if_else(x.is_tiny_with(y), || (x.to_quanta() + y.to_quanta()).times_quantum(), || x + y)
}

pub(crate) fn mul(x: Float, y: Float) -> Float {
    let product = x * y;
    if !hardware().flushes {
        return product;
    }
    // Flushing gives zero or NaN, or rounds up to the least normal number.
    if_else(product.abs().gt(x.format().min_normal()), || product, || mul_by_integers(x, y))
}

/// The bits of the hardware's `a * b + c`, or `exact` ones where flushing may have changed it.
pub(crate) fn fma([a, b, c]: [Float; 3], exact: impl FnOnce() -> Int) -> Int {
    let result = a.fma(b, c);
    if !hardware().flushes {
        return result.bits();
    }
    let format = a.format();
    let is_subnormal = |x: Float| (x.abs().bits() - 1).below(format.fraction_mask());
    let is_doubtful =
        is_subnormal(a) | is_subnormal(b) | is_subnormal(c) | result.abs().le(format.min_normal());
    if_else(is_doubtful, exact, || result.bits())
}

fn mul_by_integers(x: Float, y: Float) -> Float {
    let format = x.format();
    let width = format.width();
    let (x_bits, x_exponent) = unpack(x);
    let (y_bits, y_exponent) = unpack(y);
    let product = x_bits.resize(2 * width) * y_bits.resize(2 * width);
    let dropped = 2 * format.precision() - i64::from(width);
    let is_inexact = (product.resize(width) & ((1 << dropped) - 1)).ne(0);
    let significand = (product >> dropped).resize(width) | is_inexact.to_int(width);
    let bits =
        pack(format, x.is_negative() ^ y.is_negative(), significand, x_exponent + y_exponent + dropped);
    (is_ordinary(x) & is_ordinary(y)).select(bits.as_float(), class_of(x) * class_of(y))
}

/// `function` of `x`, which is `slope * x` near zero.
pub(crate) fn through_zero(x: Float, slope: f64, function: fn(Float) -> Float) -> Float {
    if !hardware().flushes {
        return function(x);
    }
    let is_near = x.abs().lt(power_of_two(-60));
    if slope == 1.0 {
        return function(x).unless(is_near, x);
    }
    if_else(is_near, || mul_by_integers(x, x.lit(slope)), || function(x))
}
