//! Constant floats of every folded format, held as 128-bit floats.
//!
//! Those have more than twice the digits of an `f64`, so rounding a sum, product or quotient to
//! 128 bits and then to its own format gives what rounding once would.

use kopt_ir::{ApInt, FloatKind};
pub(crate) use rustc_apfloat::ieee::Quad as Real;
use rustc_apfloat::ieee::{BFloat, Double, Float8E4M3FN, Float8E5M2, Half, Single};
use rustc_apfloat::{Float, FloatConvert, Round, Status};

/// Evaluates `$body` with `$format` standing for the format `$kind`; `None` if that is not folded.
macro_rules! with_format {
    ($kind:expr, $format:ident => $body:expr) => {
        with_format!(@ $kind, $format, $body, F32 Single, F64 Double, F16 Half, BF16 BFloat, F128 Real,
            F8E5M2 Float8E5M2, F8E4M3FN Float8E4M3FN)
    };
    (@ $kind:expr, $format:ident, $body:expr, $($name:ident $ty:ident),*) => {
        match $kind {
            $(FloatKind::$name => {
                type $format = $ty;
                Some($body)
            })*
            _ => None,
        }
    };
}

/// The value of `bits` in the format `kind`.
pub(crate) fn decode(kind: FloatKind, bits: &ApInt) -> Option<Real> {
    with_format!(kind, Format => Format::from_bits(bits.low_u128()).convert(&mut false).value)
}

/// The bits of `value` rounded to the format `kind`, and whether that lost nothing.
pub(crate) fn round(kind: FloatKind, value: Real, direction: Round) -> Option<(ApInt, bool)> {
    let mut is_lossy = false;
    let bits = with_format!(kind, Format => FloatConvert::<Format>::convert_r(value, direction, &mut is_lossy).value.to_bits())?;
    Some((ApInt::from_u128(kind.width(), bits), !is_lossy))
}

/// The bits of the value of the format `kind` that is nearest to `value`.
pub(crate) fn encode(kind: FloatKind, value: Real) -> Option<ApInt> {
    Some(round(kind, value, Round::NearestTiesToEven)?.0)
}

/// The value of an integer, if 128 bits of float hold it exactly.
pub(crate) fn from_int(int: &ApInt, is_signed: bool) -> Option<Real> {
    let is_negative = is_signed && int.is_negative();
    let magnitude = if is_negative { int.neg() } else { int.clone() };
    let converted = Real::from_u128(magnitude.low_u128());
    let fits = magnitude.width() - magnitude.leading_zeros() <= 128 && converted.status == Status::OK;
    fits.then_some(if is_negative { -converted.value } else { converted.value })
}

/// `value` rounded toward zero, if that fits an integer of `width` bits.
pub(crate) fn to_int(value: Real, width: u32, is_signed: bool) -> Option<ApInt> {
    let whole = value.round_to_integral(Round::TowardZero).value;
    let magnitude = whole.abs().to_u128(128);
    let int = ApInt::from_u128(width, magnitude.value);
    let int = if whole.is_negative() { int.neg() } else { int };
    (magnitude.status == Status::OK && from_int(&int, is_signed)? == whole).then_some(int)
}

/// The number of digits of the format `kind`.
pub(crate) fn precision(kind: FloatKind) -> Option<u32> {
    with_format!(kind, Format => Format::PRECISION as u32)
}
