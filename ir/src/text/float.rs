//! Floating-point literals of every format, read and written as upstream MLIR does.
//!
//! A decimal literal is read as an `f64` and then rounded to its format. A value is written with
//! six digits if they read back as the same bits, else with enough digits, else in hexadecimal.

use std::fmt::{Display, Write};

use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert};

use crate::FloatKind;

/// Which bit patterns of a format are not numbers.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    /// The top exponent holds infinities and NaNs.
    Ieee,
    /// All ones is NaN.
    NanAllOnes,
    /// What would be minus zero is NaN.
    NanMinusZero,
    None,
}

/// A format that is narrower than `f64`, and so converts to it exactly.
struct Narrow {
    exponent_bits: u32,
    fraction_bits: u32,
    bias: i32,
    specials: Specials,
}

impl Narrow {
    fn of(kind: FloatKind) -> Option<Self> {
        let (exponent_bits, fraction_bits, bias, specials) = match kind {
            FloatKind::F64 | FloatKind::F80 | FloatKind::F128 => return None,
            FloatKind::F32 => (8, 23, 127, Specials::Ieee),
            FloatKind::F16 => (5, 10, 15, Specials::Ieee),
            FloatKind::BF16 => (8, 7, 127, Specials::Ieee),
            FloatKind::TF32 => (8, 10, 127, Specials::Ieee),
            FloatKind::F8E5M2 => (5, 2, 15, Specials::Ieee),
            FloatKind::F8E4M3 => (4, 3, 7, Specials::Ieee),
            FloatKind::F8E3M4 => (3, 4, 3, Specials::Ieee),
            FloatKind::F8E4M3FN => (4, 3, 7, Specials::NanAllOnes),
            FloatKind::F8E8M0FNU => (8, 0, 127, Specials::NanAllOnes),
            FloatKind::F8E5M2FNUZ => (5, 2, 16, Specials::NanMinusZero),
            FloatKind::F8E4M3FNUZ => (4, 3, 8, Specials::NanMinusZero),
            FloatKind::F8E4M3B11FNUZ => (4, 3, 11, Specials::NanMinusZero),
            FloatKind::F6E2M3FN => (2, 3, 1, Specials::None),
            FloatKind::F6E3M2FN => (3, 2, 3, Specials::None),
            FloatKind::F4E2M1FN => (2, 1, 1, Specials::None),
        };
        Some(Self { exponent_bits, fraction_bits, bias, specials })
    }

    /// A format without a fraction holds powers of two alone: no sign, zero or subnormals.
    fn is_scale(&self) -> bool {
        self.fraction_bits == 0
    }

    fn sign_bit(&self) -> u64 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    /// The bits of the largest number.
    fn largest(&self) -> u64 {
        match self.specials {
            Specials::Ieee => self.sign_bit() - (1 << self.fraction_bits) - 1,
            Specials::NanAllOnes => self.sign_bit() - 2,
            Specials::NanMinusZero | Specials::None => self.sign_bit() - 1,
        }
    }

    /// The value, unless it is infinite or NaN.
    fn decode(&self, bits: u64) -> Option<f64> {
        let magnitude = bits & (self.sign_bit() - 1);
        if magnitude > self.largest() || (self.specials == Specials::NanMinusZero && bits == self.sign_bit())
        {
            return None;
        }
        let one = 1 << self.fraction_bits;
        let (exponent, significand) = match magnitude >> self.fraction_bits {
            0 if !self.is_scale() => (1, magnitude),
            exponent => (exponent as i32, magnitude & (one - 1) | one),
        };
        let value = significand as f64 * 2f64.powi(exponent - self.bias - self.fraction_bits as i32);
        Some(if bits == magnitude { value } else { -value })
    }

    /// The nearest value, with ties to even.
    fn encode(&self, value: f64) -> u64 {
        let least = i32::from(!self.is_scale());
        let exponent =
            ((value.abs().to_bits() >> 52) as i32 - 1023 + self.bias).clamp(least, 1 << self.exponent_bits);
        let unit = 2f64.powi(exponent - self.bias - self.fraction_bits as i32);
        let significand = (value.abs() / unit).round_ties_even().min(u32::MAX.into()) as u64;
        // A significand that rounds up to the next power of two carries into the exponent.
        let magnitude =
            (((exponent as u64) << self.fraction_bits) + significand).saturating_sub(1 << self.fraction_bits);
        let sign = if value.is_sign_negative() && !self.is_scale() { self.sign_bit() } else { 0 };
        match self.specials {
            Specials::NanMinusZero if magnitude > self.largest() => self.sign_bit(),
            Specials::NanMinusZero if magnitude == 0 => 0,
            Specials::None => sign | magnitude.min(self.largest()),
            _ => sign | magnitude.min(self.largest() + 1),
        }
    }
}

/// The bits of the value of `kind` that is nearest to `value`, which is not NaN.
pub(crate) fn from_f64(kind: FloatKind, value: f64) -> u128 {
    fn widen<F: Float>(value: f64) -> u128
    where
        Double: FloatConvert<F>,
    {
        Double::from_bits(value.to_bits().into()).convert(&mut false).value.to_bits()
    }
    match kind {
        FloatKind::F32 => (value as f32).to_bits().into(),
        FloatKind::F80 => widen::<X87DoubleExtended>(value),
        FloatKind::F128 => widen::<Quad>(value),
        _ => Narrow::of(kind).map_or(value.to_bits(), |format| format.encode(value)).into(),
    }
}

/// Appends the value of `kind` with these bits, and says whether that took hexadecimal.
pub(super) fn write(out: &mut String, kind: FloatKind, bits: u128) -> bool {
    let finite = |value: Double| value.is_finite().then_some(value);
    let mut decimal = |value: &dyn Display, precision| write_decimal(out, kind, bits, value, precision);
    let written = match (kind, Narrow::of(kind)) {
        (_, Some(format)) => format.decode(bits as u64).is_some_and(|value| {
            decimal(&Double::from_bits(value.to_bits().into()), format.fraction_bits as usize + 1)
        }),
        (FloatKind::F80, _) => decimal(&X87DoubleExtended::from_bits(bits), 64),
        (FloatKind::F128, _) => decimal(&Quad::from_bits(bits), 113),
        _ => finite(Double::from_bits(bits)).is_some_and(|value| decimal(&value, 53)),
    };
    if !written {
        let _ = write!(out, "0x{bits:X}");
    }
    !written
}

fn write_decimal(
    out: &mut String,
    kind: FloatKind,
    bits: u128,
    value: &dyn Display,
    precision: usize,
) -> bool {
    let start = out.len();
    let reads_back = |text: &str| {
        text.contains('.')
            && text.parse().is_ok_and(|value: f64| value.is_finite() && from_f64(kind, value) == bits)
    };
    let _ = write!(out, "{value:#no_padding$.6}", no_padding = 0);
    // In the formats wider than `f64` the short form must be right before it is rounded to `f64`.
    let exact = match kind {
        FloatKind::F80 => {
            out[start..].parse::<X87DoubleExtended>().is_ok_and(|short| short.to_bits() == bits)
        }
        FloatKind::F128 => out[start..].parse::<Quad>().is_ok_and(|short| short.to_bits() == bits),
        _ => true,
    };
    if exact && reads_back(&out[start..]) {
        return true;
    }
    out.truncate(start);
    let _ = write!(out, "{value:.*}", 2 + precision * 59 / 196);
    let written = reads_back(&out[start..]);
    if !written {
        out.truncate(start);
    }
    written
}
