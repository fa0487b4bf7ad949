//! Integers of any fixed width, in two's complement. Up to 128 bits they do not allocate.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};
use smallvec::SmallVec;

/// An integer of a fixed width whose arithmetic wraps. Both sides of an operation have one width.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct ApInt {
    width: u32,
    bits: Bits,
}

/// The value read as unsigned. The width alone chooses the variant.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
enum Bits {
    Small(u128),
    Big(BigUint),
}

fn big_mask(width: u32) -> BigUint {
    (BigUint::one() << width) - 1u8
}

macro_rules! wrapping_ops {
    ($($(#[$doc:meta])* $name:ident($a:ident, $b:ident) $small:expr, $big:expr;)*) => {
        $(
            $(#[$doc])*
            pub fn $name(&self, other: &Self) -> Self {
                debug_assert_eq!(self.width, other.width);
                match (&self.bits, &other.bits) {
                    (&Bits::Small($a), &Bits::Small($b)) => Self::from_u128(self.width, $small),
                    _ => {
                        let ($a, $b) = (self.to_unsigned(), other.to_unsigned());
                        Self::from_big(self.width, &$big)
                    }
                }
            }
        )*
    };
}

impl ApInt {
    /// The low `width` bits of `value`, extended with zeros.
    #[inline]
    pub fn from_u128(width: u32, value: u128) -> Self {
        let bits = match width {
            0 => Bits::Small(0),
            1..=128 => Bits::Small(value & u128::MAX >> (128 - width)),
            _ => Bits::Big(value.into()),
        };
        Self { width, bits }
    }

    /// The low `width` bits of `value`, extended with zeros.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        Self::from_u128(width, value.into())
    }

    /// The low `width` bits of `value`, extended with its sign.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Self {
        if width <= 128 {
            Self::from_u128(width, value as u128)
        } else {
            Self::from_big(width, &value.into())
        }
    }

    /// `value` modulo 2^`width`.
    pub fn from_big(width: u32, value: &BigInt) -> Self {
        let fits = value.to_biguint().filter(|value| value.bits() <= width.into());
        let unsigned = fits.unwrap_or_else(|| (value & BigInt::from(big_mask(width))).into_parts().1);
        match unsigned.to_u128() {
            Some(small) => Self::from_u128(width, small),
            None => Self { width, bits: Bits::Big(unsigned) },
        }
    }

    /// The low `width` bits of little-endian `bytes`.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if bytes.len() > 16 {
            return Self::from_big(width, &BigUint::from_bytes_le(bytes).into());
        }
        let mut small = [0; 16];
        small[..bytes.len()].copy_from_slice(bytes);
        Self::from_u128(width, u128::from_le_bytes(small))
    }

    /// No bit set.
    pub fn zero(width: u32) -> Self {
        Self::from_u128(width, 0)
    }

    /// Every bit set: minus one, and the largest unsigned value.
    pub fn all_ones(width: u32) -> Self {
        Self::from_i64(width, -1)
    }

    /// The least signed value.
    pub fn signed_min(width: u32) -> Self {
        Self::from_u128(width, 1).shl(width.saturating_sub(1))
    }

    /// The greatest signed value.
    pub fn signed_max(width: u32) -> Self {
        Self::signed_min(width).not()
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The low 128 bits.
    #[inline]
    pub fn low_u128(&self) -> u128 {
        match &self.bits {
            Bits::Small(value) => *value,
            Bits::Big(value) => {
                value.iter_u64_digits().take(2).rev().fold(0, |high, low| high << 64 | u128::from(low))
            }
        }
    }

    /// The low 64 bits.
    #[inline]
    pub fn low_u64(&self) -> u64 {
        self.low_u128() as u64
    }

    /// The value read as unsigned, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        match &self.bits {
            Bits::Small(value) => value.to_u64(),
            Bits::Big(value) => value.to_u64(),
        }
    }

    /// The value read as signed, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.small_signed().map_or_else(|| self.to_signed().to_i64(), |value| value.to_i64())
    }

    /// The value read as unsigned.
    pub fn to_unsigned(&self) -> BigInt {
        match &self.bits {
            Bits::Small(value) => (*value).into(),
            Bits::Big(value) => value.clone().into(),
        }
    }

    /// The value read as signed.
    pub fn to_signed(&self) -> BigInt {
        if self.is_negative() {
            self.to_unsigned() - (BigInt::one() << self.width)
        } else {
            self.to_unsigned()
        }
    }

    /// The bits in the fewest whole bytes, low byte first.
    pub fn to_le_bytes(&self) -> SmallVec<[u8; 16]> {
        let mut bytes: SmallVec<_> = match &self.bits {
            Bits::Small(value) => value.to_le_bytes().into(),
            Bits::Big(value) => value.to_bytes_le().into(),
        };
        bytes.resize(self.width.div_ceil(8) as usize, 0);
        bytes
    }

    fn small_signed(&self) -> Option<i128> {
        let Bits::Small(value) = self.bits else { return None };
        let unused = (128 - self.width) % 128;
        Some((value << unused) as i128 >> unused)
    }

    /// Whether bit `index` is set.
    pub fn bit(&self, index: u32) -> bool {
        match &self.bits {
            Bits::Small(value) => index < 128 && value >> index & 1 == 1,
            Bits::Big(value) => value.bit(index.into()),
        }
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        match &self.bits {
            Bits::Small(value) => *value == 0,
            Bits::Big(value) => value.is_zero(),
        }
    }

    /// Whether the lowest bit alone is set.
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    /// Whether every bit is set.
    pub fn is_all_ones(&self) -> bool {
        self.count_ones() == self.width
    }

    /// Whether the top bit is set.
    pub fn is_negative(&self) -> bool {
        self.width > 0 && self.bit(self.width - 1)
    }

    /// The number of set bits.
    pub fn count_ones(&self) -> u32 {
        match &self.bits {
            Bits::Small(value) => value.count_ones(),
            Bits::Big(value) => value.count_ones() as u32,
        }
    }

    /// The number of clear bits above the highest set one.
    pub fn leading_zeros(&self) -> u32 {
        match &self.bits {
            Bits::Small(value) => value.leading_zeros() - (128 - self.width),
            Bits::Big(value) => self.width - value.bits() as u32,
        }
    }

    /// The number of clear bits below the lowest set one.
    pub fn trailing_zeros(&self) -> u32 {
        match &self.bits {
            Bits::Small(value) => value.trailing_zeros().min(self.width),
            Bits::Big(value) => value.trailing_zeros().map_or(self.width, |zeros| zeros as u32),
        }
    }

    wrapping_ops! {
        /// The sum.
        add(a, b) a.wrapping_add(b), (a + b);
        /// The difference.
        sub(a, b) a.wrapping_sub(b), (a - b);
        /// The low half of the product.
        mul(a, b) a.wrapping_mul(b), (a * b);
        /// The bits set in both.
        and(a, b) a & b, (a & b);
        /// The bits set in either.
        or(a, b) a | b, (a | b);
        /// The bits set in exactly one.
        xor(a, b) a ^ b, (a ^ b);
    }

    /// Every bit flipped.
    pub fn not(&self) -> Self {
        self.xor(&Self::all_ones(self.width))
    }

    /// Zero minus the value.
    pub fn neg(&self) -> Self {
        Self::zero(self.width).sub(self)
    }

    /// The magnitude; that of the least signed value is itself.
    pub fn abs(&self) -> Self {
        if self.is_negative() { self.neg() } else { self.clone() }
    }

    /// The unsigned quotient and remainder, unless `divisor` is zero.
    pub fn udiv_rem(&self, divisor: &Self) -> Option<(Self, Self)> {
        if divisor.is_zero() {
            return None;
        }
        let quotient = match (&self.bits, &divisor.bits) {
            (Bits::Small(a), Bits::Small(b)) => Self::from_u128(self.width, a / b),
            _ => Self::from_big(self.width, &(self.to_unsigned() / divisor.to_unsigned())),
        };
        let remainder = self.sub(&quotient.mul(divisor));
        Some((quotient, remainder))
    }

    /// The signed quotient, rounded toward zero and wrapped, and the remainder, unless `divisor` is zero.
    pub fn sdiv_rem(&self, divisor: &Self) -> Option<(Self, Self)> {
        let (quotient, remainder) = self.abs().udiv_rem(&divisor.abs())?;
        let negate_if = |negative: bool, value: Self| if negative { value.neg() } else { value };
        let signs_differ = self.is_negative() != divisor.is_negative();
        Some((negate_if(signs_differ, quotient), negate_if(self.is_negative(), remainder)))
    }

    /// Shifted left; zero if `amount` is the width or more.
    pub fn shl(&self, amount: u32) -> Self {
        match &self.bits {
            _ if amount >= self.width => Self::zero(self.width),
            Bits::Small(value) => Self::from_u128(self.width, value << amount),
            Bits::Big(value) => Self::from_big(self.width, &(value << amount).into()),
        }
    }

    /// Shifted right, filled with zeros.
    pub fn lshr(&self, amount: u32) -> Self {
        match &self.bits {
            _ if amount >= self.width => Self::zero(self.width),
            Bits::Small(value) => Self::from_u128(self.width, value >> amount),
            Bits::Big(value) => Self { width: self.width, bits: Bits::Big(value >> amount) },
        }
    }

    /// Shifted right, filled with the sign.
    pub fn ashr(&self, amount: u32) -> Self {
        if self.is_negative() { self.not().lshr(amount).not() } else { self.lshr(amount) }
    }

    /// Truncated to `width`, or extended with zeros.
    pub fn zext(&self, width: u32) -> Self {
        match &self.bits {
            Bits::Small(value) => Self::from_u128(width, *value),
            Bits::Big(_) => Self::from_big(width, &self.to_unsigned()),
        }
    }

    /// Truncated to `width`, or extended with the sign.
    pub fn sext(&self, width: u32) -> Self {
        match self.small_signed() {
            Some(value) if width <= 128 => Self::from_u128(width, value as u128),
            _ => Self::from_big(width, &self.to_signed()),
        }
    }

    /// The order of the values read as unsigned.
    pub fn ucmp(&self, other: &Self) -> Ordering {
        match (&self.bits, &other.bits) {
            (Bits::Small(a), Bits::Small(b)) => a.cmp(b),
            _ => self.to_unsigned().cmp(&other.to_unsigned()),
        }
    }

    /// The order of the values read as signed.
    pub fn scmp(&self, other: &Self) -> Ordering {
        other.is_negative().cmp(&self.is_negative()).then_with(|| self.ucmp(other))
    }
}
