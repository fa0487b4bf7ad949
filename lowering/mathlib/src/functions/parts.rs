//! Taking floats apart and putting them together: exponents, neighbours, rounding, and the 16-bit formats.

use crate::arithmetic::exp2_int;
use crate::format::{Format, power_of_two};
use crate::record::{hardware, if_else};
use crate::values::{Bool, Float, Int};

/// `|x| = mantissa * 2^exponent` for a finite `x` that is not zero; the mantissa has exactly as many bits as the
/// format's precision. Only integer instructions are used, so nothing is flushed.
pub(crate) fn unpack(x: Float) -> (Int, Int) {
    let format = x.format();
    let magnitude = x.abs().bits();
    let field = (magnitude >> format.fraction_bits()).resize(32);
    let shift = (magnitude.leading_zeros() - (i64::from(format.width()) - format.precision())).max(0);
    let fraction = (magnitude << shift.resize(format.width())) & format.fraction_mask();
    (
        fraction | (1 << format.fraction_bits()),
        field.max(1) - shift - (format.bias() + format.fraction_bits()),
    )
}

/// The bits of the number of `format` nearest to `significand * 2^exponent`, ties to even. The significand is
/// unsigned and at least as wide as the format; a caller that dropped bits sets its lowest one.
pub(crate) fn pack(format: Format, is_negative: Bool, significand: Int, exponent: Int) -> Int {
    let width = significand.width();
    let bits = i64::from(significand.width());
    let zeros = (significand | 1).leading_zeros();
    let top = significand << zeros.resize(width);
    let field = exponent - zeros + (bits - 1 + format.bias());
    let dropped = (1 - field).max(0) + (bits - format.precision());
    let shift = dropped.min(bits).resize(width);
    let kept = (top >> 1) >> (shift - 1);
    let rest = top << (bits - shift);
    let rounds_up = (rest.lit(1) << (bits - 1)).below(rest | (kept & 1));
    // The implicit bit, and a carry out of the fraction, add to the exponent field.
    let base = (field.max(1) - 1).resize(format.width()) << format.fraction_bits();
    let magnitude = (base + kept.resize(format.width()) + rounds_up.to_int(format.width()))
        .unless(field.gt(2 * format.bias()), format.infinity_bits())
        .unless(dropped.gt(bits) | significand.eq(0), 0);
    magnitude | (is_negative.to_int(format.width()) << (i64::from(format.width()) - 1))
}

/// Whether `x` is finite and not zero, judged by its bits.
pub(crate) fn is_ordinary(x: Float) -> Bool {
    (x.abs().bits() - 1).below(x.format().infinity_bits() - 1)
}

/// `x` if it is zero, infinite or NaN, and else 1 with its sign.
pub(crate) fn class_of(x: Float) -> Float {
    x.unless(is_ordinary(x), x.lit(1.0).copysign(x))
}

pub(crate) fn ldexp(x: Float, n: Int) -> Float {
    let format = x.format();
    let far = || {
        let (mantissa, exponent) = unpack(x);
        let scaled = pack(format, x.is_negative(), mantissa, exponent + n.min(4096).max(-4096));
        is_ordinary(x).select(scaled.as_float(), x)
    };
    if hardware().flushes {
        return far();
    }
    if_else((n + (format.bias() - 1)).below(2 * format.bias()), || x * exp2_int(format, n), far)
}

pub(crate) fn frexp(x: Float) -> (Float, Int) {
    let format = x.format();
    let is_subnormal = x.abs().lt(x.format().min_normal());
    let bits = x.unless(is_subnormal, x.lift(format.precision())).bits();
    let field = bits & format.infinity_bits();
    let fraction = ((bits ^ field) | ((format.bias() - 1) << format.fraction_bits())).as_float();
    let exponent = (field >> format.fraction_bits()).resize(32) - (format.bias() - 1);
    is_ordinary(x).select(
        (fraction, exponent.unless(is_subnormal, exponent - format.precision())),
        (x, exponent.lit(0)),
    )
}

/// As in CUDA: the least integer for zero and NaN, and the greatest for infinity.
pub(crate) fn ilogb(x: Float) -> Int {
    let exponent = unpack(x).1 + x.format().fraction_bits();
    exponent.unless(!is_ordinary(x), i64::from(i32::MIN)).unless(x.is_infinite(), i64::from(i32::MAX))
}

pub(crate) fn logb(x: Float) -> Float {
    let exponent = (unpack(x).1 + x.format().fraction_bits()).to_float(x.format());
    is_ordinary(x).select(exponent, x.abs().unless(x.eq(0.0), f64::NEG_INFINITY))
}

/// The bits of the neighbour of `x` towards `y`; `x_bits` and `y_bits` are their bits in the result's format.
pub(crate) fn next_bits(x: Float, y: Float, x_bits: Int, y_bits: Int) -> Int {
    let sign = y_bits & (-1 << (y_bits.width() - 1));
    (x_bits + 1)
        .unless(x.lt(y) ^ x.gt(0.0), x_bits - 1)
        .unless(x.eq(0.0), sign | 1)
        .unless(x.eq(y) | y.is_nan(), y_bits)
        .unless(x.is_nan(), x_bits)
}

/// Rounds to the nearest integer, ties away from zero.
pub(crate) fn round(x: Float) -> Float {
    let whole = x.trunc();
    whole.unless((x - whole).abs().ge(0.5), whole + x.lit(1.0).copysign(x))
}

/// The f32 equal to the 16-bit float with these bits.
pub(crate) fn widen(format: Format, bits: Int) -> Float {
    let bits = bits.resize(32);
    if format == Format::BF16 {
        return (bits << 16).as_float();
    }
    let magnitude = bits & 0x7fff;
    let subnormal = magnitude.to_float(Format::F32) * power_of_two(-24);
    let rebias = magnitude.lit((127 - 15) << 23).unless(magnitude.ge(0x7c00), (255 - 31) << 23);
    let widened = ((magnitude << 13) + rebias).unless(magnitude.lt(0x400), subnormal.bits());
    (widened | ((bits & 0x8000) << 16)).as_float()
}

/// The bits of the 16-bit float nearest to `x`.
pub(crate) fn narrow(format: Format, x: Float) -> Int {
    let sign = x.is_negative().to_int(16) << 15;
    let rounded = if format == Format::BF16 && x.is_f32() {
        ((x.bits() + 0x7fff + ((x.bits() >> 16) & 1)) >> 16).resize(16)
    } else {
        // Zero and infinity unpack as numbers far outside the narrow range.
        let (mantissa, exponent) = unpack(x);
        pack(format, x.is_negative(), mantissa, exponent)
    };
    rounded.unless(x.is_nan(), sign | format.infinity_bits() | (1 << (format.fraction_bits() - 1)))
}
