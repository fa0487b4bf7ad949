//! The types of numbers, as the host knows them.

use std::fmt;

use half::{bf16, f16};
use kopt_abi::image::Channel;
use kopt_abi::{Error, Result, Scalar};

/// The type of a buffer's elements, or of a number that is an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Element {
    /// One byte, 0 or 1.
    Bool,
    /// A signed integer of this many bytes.
    Signed(u8),
    /// An unsigned integer of this many bytes.
    Unsigned(u8),
    /// An IEEE float of this many bytes.
    Float(u8),
    /// A `bf16`. NumPy has none, so it is written out as `u16`.
    BFloat,
    /// A pair of floats of this many bytes each.
    Complex(u8),
}

impl Element {
    /// The spellings of launch files. The first one for a type is the one that messages use.
    pub const NAMES: [(&str, Self); 14] = [
        ("i8", Self::Signed(1)),
        ("i16", Self::Signed(2)),
        ("i32", Self::Signed(4)),
        ("i64", Self::Signed(8)),
        ("u8", Self::Unsigned(1)),
        ("u16", Self::Unsigned(2)),
        ("u32", Self::Unsigned(4)),
        ("u64", Self::Unsigned(8)),
        ("f16", Self::Float(2)),
        ("f32", Self::Float(4)),
        ("f64", Self::Float(8)),
        ("bf16", Self::BFloat),
        ("bool", Self::Bool),
        ("index", Self::Signed(8)),
    ];

    /// The type that a launch file spells `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, element)| element)
    }

    /// Whether it is one of the [named](Self::NAMES) types, which an argument can have.
    pub fn is_number(self) -> bool {
        matches!(self, Self::Bool | Self::BFloat | Self::Float(2 | 4 | 8))
            || matches!(self, Self::Signed(size) | Self::Unsigned(size) if matches!(size, 1 | 2 | 4 | 8))
    }

    /// Whether an array can have it.
    pub fn is_valid(self) -> bool {
        self.is_number() || matches!(self, Self::Complex(4 | 8))
    }

    /// The first 8 of the little-endian `bytes`, or all of fewer, as an integer.
    pub fn bits(bytes: &[u8]) -> u64 {
        bytes.iter().take(8).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
    }

    /// In bytes.
    pub fn size(self) -> usize {
        match self {
            Self::Bool => 1,
            Self::Signed(size) | Self::Unsigned(size) | Self::Float(size) => size.into(),
            Self::BFloat => 2,
            Self::Complex(size) => 2 * usize::from(size),
        }
    }

    /// Whether a kernel that wants `scalar` can be given this.
    pub(crate) fn serves_as(self, scalar: Scalar) -> bool {
        let same_kind = matches!(
            (self, scalar),
            (Self::Bool | Self::Signed(_) | Self::Unsigned(_), Scalar::Int(_))
                | (Self::Float(_), Scalar::Float(_))
                | (Self::BFloat | Self::Unsigned(_), Scalar::BFloat)
        );
        same_kind && self.size() as u64 == scalar.size()
    }

    /// The type of the channels of an image that are these numbers, and are `normalized` or not.
    pub fn as_channel(self, normalized: bool) -> Result<Channel> {
        Ok(match (self, normalized) {
            (Self::Signed(1), true) => Channel::Snorm8,
            (Self::Signed(2), true) => Channel::Snorm16,
            (Self::Unsigned(1), true) => Channel::Unorm8,
            (Self::Unsigned(2), true) => Channel::Unorm16,
            (Self::Signed(1), false) => Channel::I8,
            (Self::Signed(2), false) => Channel::I16,
            (Self::Signed(4), false) => Channel::I32,
            (Self::Unsigned(1), false) => Channel::U8,
            (Self::Unsigned(2), false) => Channel::U16,
            (Self::Unsigned(4), false) => Channel::U32,
            (Self::Float(2), false) => Channel::F16,
            (Self::Float(4), false) => Channel::F32,
            _ => {
                let adjective = if normalized { "normalized " } else { "" };
                return Err(Error::refused(format!("a channel cannot be a {adjective}{self}")));
            }
        })
    }

    /// The value of `bytes`, if this is a float type.
    pub fn to_float(self, bytes: &[u8]) -> Option<f64> {
        let bits = Self::bits(bytes);
        match self {
            Self::Float(2) => Some(f16::from_bits(bits as u16).to_f64()),
            Self::Float(4) => Some(f32::from_bits(bits as u32).into()),
            Self::Float(_) => Some(f64::from_bits(bits)),
            Self::BFloat => Some(bf16::from_bits(bits as u16).to_f64()),
            _ => None,
        }
    }

    /// The value of `bytes` as text. A float gets the fewest digits that tell it from its `f32` or `f64`
    /// neighbours.
    pub fn show(self, bytes: &[u8]) -> String {
        let bits = Self::bits(bytes);
        match self {
            Self::Bool => (bits != 0).to_string(),
            Self::Unsigned(_) => bits.to_string(),
            Self::Signed(size) => {
                let unused = 64 - 8 * u32::from(size);
                ((bits << unused) as i64 >> unused).to_string()
            }
            Self::Float(8) => format!("{:?}", f64::from_bits(bits)),
            Self::Float(_) | Self::BFloat => format!("{:?}", self.to_float(bytes).unwrap_or_default() as f32),
            Self::Complex(size) => {
                let (real, imaginary) = bytes.split_at(size.into());
                format!("({}, {})", Self::Float(size).show(real), Self::Float(size).show(imaginary))
            }
        }
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMES.iter().find(|(_, element)| element == self) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "complex{}", 8 * self.size()),
        }
    }
}
