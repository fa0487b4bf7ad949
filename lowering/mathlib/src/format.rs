//! The binary floating-point formats, as numbers that routines are written against.

use crate::program::Ty;

/// A floating-point format. Routines take and give the 16-bit formats as integers with their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// IEEE 754 binary16.
    F16,
    /// The top half of an f32.
    BF16,
    /// IEEE 754 binary32.
    F32,
    /// IEEE 754 binary64.
    F64,
}

impl Format {
    /// The name of the type in the IR.
    pub fn name(self) -> &'static str {
        match self {
            Format::F16 => "f16",
            Format::BF16 => "bf16",
            Format::F32 => "f32",
            Format::F64 => "f64",
        }
    }

    /// The size in bits.
    pub fn width(self) -> u32 {
        self.ty().width()
    }

    /// The bits of the significand, the implicit one included.
    pub fn precision(self) -> i64 {
        match self {
            Format::F16 => 11,
            Format::BF16 => 8,
            Format::F32 => 24,
            Format::F64 => 53,
        }
    }

    /// The exponent bias, which is also the greatest exponent.
    pub fn bias(self) -> i64 {
        match self {
            Format::F16 => 15,
            Format::BF16 | Format::F32 => 127,
            Format::F64 => 1023,
        }
    }

    pub(crate) fn ty(self) -> Ty {
        match self {
            Format::F16 | Format::BF16 => Ty::Int(16),
            Format::F32 => Ty::F32,
            Format::F64 => Ty::F64,
        }
    }

    /// The stored bits of the significand.
    pub(crate) fn fraction_bits(self) -> i64 {
        self.precision() - 1
    }

    pub(crate) fn fraction_mask(self) -> i64 {
        (1 << self.fraction_bits()) - 1
    }

    pub(crate) fn infinity_bits(self) -> i64 {
        (2 * self.bias() + 1) << self.fraction_bits()
    }

    pub(crate) fn min_normal(self) -> f64 {
        power_of_two(1 - self.bias())
    }

    /// The bits of `value`, rounded to f32 or f64.
    pub(crate) fn bits_of(self, value: f64) -> u64 {
        if self == Format::F64 { value.to_bits() } else { u64::from((value as f32).to_bits()) }
    }
}

/// `2^exponent`, for an exponent that is normal in f64.
pub(crate) fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}
