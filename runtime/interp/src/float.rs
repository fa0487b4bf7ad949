//! Floating-point formats, and conversions that round exactly once.
//!
//! Arithmetic is done in `f64` and rounded to the format. For `+ - * /` and the square root that equals
//! rounding once, since `f64` has more than twice the digits of each narrower format.

use kopt_ir::{ApInt, FloatKind};
use rustc_apfloat::ieee::{BFloat, Double, Float8E4M3FN, Float8E5M2, Half};
use rustc_apfloat::{Float, FloatConvert};

use crate::integer::{extend, mask};

pub(crate) const OUT_OF_RANGE: &str = "a conversion of a float to an integer type that cannot hold it";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    F8E4M3FN,
    F8E5M2,
    F16,
    BF16,
    F32,
    F64,
}

impl Format {
    pub(crate) fn of(kind: FloatKind) -> Option<Self> {
        match kind {
            FloatKind::F8E4M3FN => Some(Self::F8E4M3FN),
            FloatKind::F8E5M2 => Some(Self::F8E5M2),
            FloatKind::F16 => Some(Self::F16),
            FloatKind::BF16 => Some(Self::BF16),
            FloatKind::F32 => Some(Self::F32),
            FloatKind::F64 => Some(Self::F64),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn width(self) -> u8 {
        match self {
            Self::F8E4M3FN | Self::F8E5M2 => 8,
            Self::F16 | Self::BF16 => 16,
            Self::F32 => 32,
            Self::F64 => 64,
        }
    }

    pub(crate) fn sign_bit(self) -> i64 {
        1 << (self.width() - 1)
    }

    pub(crate) fn least_normal(self) -> f64 {
        match self {
            Self::F8E4M3FN => 1.0 / 64.0,
            Self::F8E5M2 | Self::F16 => half::f16::MIN_POSITIVE.to_f64(),
            Self::BF16 | Self::F32 => f32::MIN_POSITIVE.into(),
            Self::F64 => f64::MIN_POSITIVE,
        }
    }

    #[inline(always)]
    pub(crate) fn decode(self, bits: u64) -> f64 {
        fn widen<T: FloatConvert<Double>>(bits: u64) -> f64 {
            f64::from_bits(T::from_bits(bits.into()).convert(&mut false).value.to_bits() as u64)
        }
        match self {
            Self::F8E4M3FN => widen::<Float8E4M3FN>(bits),
            Self::F8E5M2 => widen::<Float8E5M2>(bits),
            Self::F16 => half::f16::from_bits(bits as u16).to_f64(),
            Self::BF16 => half::bf16::from_bits(bits as u16).to_f64(),
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 => f64::from_bits(bits),
        }
    }

    /// Rounds to nearest, ties to even.
    #[inline(always)]
    pub(crate) fn encode(self, value: f64) -> u64 {
        // The `half` crate's own conversions from `f64` round twice.
        fn narrow<T: Float>(value: f64) -> u64
        where
            Double: FloatConvert<T>,
        {
            Double::from_bits(value.to_bits().into()).convert(&mut false).value.to_bits() as u64
        }
        match self {
            Self::F8E4M3FN => narrow::<Float8E4M3FN>(value),
            Self::F8E5M2 => narrow::<Float8E5M2>(value),
            Self::F16 => narrow::<Half>(value),
            Self::BF16 => narrow::<BFloat>(value),
            Self::F32 => (value as f32).to_bits().into(),
            Self::F64 => value.to_bits(),
        }
    }

    #[inline(always)]
    pub(crate) fn apply(self, function: fn(f64, f64) -> f64, a: u64, b: u64) -> u64 {
        let (a, b) = (self.decode(a), self.decode(b));
        let result = function(a, b);
        // The sign of a fresh NaN would otherwise depend on the host.
        self.encode(if result.is_nan() && !a.is_nan() && !b.is_nan() { f64::NAN } else { result })
    }

    pub(crate) fn fma(self, a: u64, b: u64, c: u64) -> u64 {
        fn soft<T: Float>(operands: [u64; 3]) -> u64 {
            let [a, b, c] = operands.map(|bits| T::from_bits(bits.into()));
            a.mul_add(b, c).value.to_bits() as u64
        }
        let single = |bits| f32::from_bits(bits as u32);
        match self {
            // An `f64` holds the product exactly, and enough of the sum.
            Self::F8E4M3FN | Self::F8E5M2 => {
                self.encode(self.decode(a).mul_add(self.decode(b), self.decode(c)))
            }
            Self::F16 => soft::<Half>([a, b, c]),
            Self::BF16 => soft::<BFloat>([a, b, c]),
            Self::F32 => single(a).mul_add(single(b), single(c)).to_bits().into(),
            Self::F64 => f64::from_bits(a).mul_add(f64::from_bits(b), f64::from_bits(c)).to_bits(),
        }
    }

    /// The float nearest to `magnitude * 2^scale`, with a sign.
    fn nearest(self, negative: bool, magnitude: u64, scale: u32) -> u64 {
        // Past 53 bits, a narrower format only needs to know whether any lower bit is set.
        let excess =
            if self == Self::F64 { 0 } else { 11_u8.saturating_sub(magnitude.leading_zeros() as u8) };
        let sticky = u64::from(magnitude & mask(excess) != 0) << excess;
        let value = (magnitude & !mask(excess) | sticky) as f64 * libm::exp2(scale.into());
        self.encode(if negative { -value } else { value })
    }

    pub(crate) fn of_wide(self, value: &ApInt, signed: bool) -> u64 {
        let negative = signed && value.is_negative();
        let magnitude = if negative { value.neg() } else { value.clone() };
        let scale = (magnitude.width() - magnitude.leading_zeros()).saturating_sub(64);
        let sticky = u64::from(magnitude.trailing_zeros() < scale);
        self.nearest(negative, magnitude.lshr(scale).low_u64() | sticky, scale)
    }

    /// Rounds toward zero; `None` if the result does not fit.
    pub(crate) fn to_wide(self, bits: u64, width: u32, signed: bool) -> Option<ApInt> {
        let value = whole_in_range(self.decode(bits), width, signed)?;
        let scale = (libm::frexp(value).1 - 64).max(0);
        let magnitude = ApInt::from_u64(width, libm::ldexp(value.abs(), -scale) as u64).shl(scale as u32);
        Some(if value < 0.0 { magnitude.neg() } else { magnitude })
    }
}

fn whole_in_range(value: f64, width: u32, signed: bool) -> Option<f64> {
    let end = libm::ldexp(1.0, width as i32 - i32::from(signed));
    let whole = value.trunc();
    (whole.is_finite() && whole < end && whole >= if signed { -end } else { 0.0 }).then_some(whole)
}

/// One side of a conversion that involves a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Int { width: u8, signed: bool },
    Float(Format),
}

impl Number {
    pub(crate) fn width(self) -> u8 {
        match self {
            Self::Int { width, .. } => width,
            Self::Float(format) => format.width(),
        }
    }

    /// `bits` of this type as a `target`; `None` if that cannot hold it.
    pub(crate) fn convert(self, bits: u64, target: Self) -> Option<u64> {
        match (self, target) {
            (Self::Float(source), Self::Float(target)) => Some(target.encode(source.decode(bits))),
            (Self::Float(source), Self::Int { width, signed }) => {
                Some(whole_in_range(source.decode(bits), width.into(), signed)? as i128 as u64 & mask(width))
            }
            (Self::Int { width, signed: true }, Self::Float(target)) => {
                let value = extend(bits, width);
                Some(target.nearest(value < 0, value.unsigned_abs(), 0))
            }
            (Self::Int { .. }, Self::Float(target)) => Some(target.nearest(false, bits, 0)),
            (Self::Int { .. }, Self::Int { .. }) => unreachable!("integers are resized, not converted"),
        }
    }
}
