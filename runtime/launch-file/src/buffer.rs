//! Arrays on the host: what goes into a launch and what comes out.

use std::fmt;

use half::{bf16, f16};

use crate::Scalar;

/// The type of a buffer's elements, or of a number in a launch file.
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
    pub(crate) const NAMES: [(&str, Self); 14] = [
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

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, element)| element)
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

    /// The value of `bytes`, if this is a float type.
    pub fn to_float(self, bytes: &[u8]) -> Option<f64> {
        let bits = little_endian(bytes);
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
        let bits = little_endian(bytes);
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

/// The first 8 bytes or fewer as an integer.
pub(crate) fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().take(8).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// A named array, little-endian and in row-major order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Buffer {
    /// Its key in the launch file.
    pub name: String,
    /// The type of its elements.
    pub element: Element,
    /// The size of each dimension.
    pub shape: Vec<u64>,
    /// The elements.
    pub bytes: Vec<u8>,
}

impl Buffer {
    /// A buffer of these `bytes`. A run refuses it if they are not as many as its type and shape take.
    pub fn new(name: impl Into<String>, element: Element, shape: Vec<u64>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), element, shape, bytes }
    }

    /// The bytes of an array of this type and shape, unless that overflows.
    pub(crate) fn size_of(element: Element, shape: &[u64]) -> Option<usize> {
        shape.iter().try_fold(element.size(), |size, &dim| size.checked_mul(usize::try_from(dim).ok()?))
    }

    /// The bytes of each element in turn.
    pub fn elements(&self) -> std::slice::ChunksExact<'_, u8> {
        self.bytes.chunks_exact(self.element.size())
    }

    /// Such as `f32[3, 1000]`.
    pub(crate) fn type_name(&self) -> String {
        format!("{}{:?}", self.element, self.shape)
    }
}

/// One line: the name, the type, and the elements, or the two ends of a long buffer.
impl fmt::Display for Buffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WHOLE: usize = 32;
        const END: usize = 8;
        let count = self.elements().len();
        let show = |bytes| self.element.show(bytes);
        let shown: Vec<String> = if count <= WHOLE {
            self.elements().map(show).collect()
        } else {
            let head = self.elements().take(END);
            let tail = self.elements().skip(count - END);
            head.map(show).chain(["...".to_owned()]).chain(tail.map(show)).collect()
        };
        write!(f, "{}: {} = [{}]", self.name, self.type_name(), shown.join(", "))
    }
}
