//! Images, and how code that samples in software finds their texels.
//!
//! The handle of an image is the address of a [header], which the texels follow without gaps: x first, then y, then z
//! or the layer. The handle of a texture is that of its image plus the bits of its sampler, for which the alignment of
//! buffers leaves room.

use std::fmt;

pub use kopt_dialects::image::{Addressing, Sampler, Shape, Usage};

use crate::{Error, Result};

/// The offsets of the 32-bit fields before an image's texels.
pub mod header {
    /// The width, the height, and the depth or the number of layers. What a shape lacks is 1.
    pub const EXTENT: [i64; 3] = [0, 4, 8];
    /// The bytes of a texel.
    pub const TEXEL_BYTES: i64 = 12;
    /// The bits of a channel.
    pub const CHANNEL_BITS: i64 = 16;
    /// The least value of an integer channel of 8 or 16 bits.
    pub const LEAST: i64 = 20;
    /// The greatest one; 0 for floats.
    pub const GREATEST: i64 = 24;
    /// The `f32` that a normalized channel is multiplied by when it is read; 0 for the others.
    pub const SCALE: i64 = 28;
    /// The bits that are read as alpha where there is no such channel; 0 where there is one.
    pub const MISSING_ALPHA: i64 = 32;
    /// An [`Order`](super::Order).
    pub const ORDER: i64 = 36;
    /// A [`Channel`](super::Channel).
    pub const CHANNEL: i64 = 40;
    /// The first texel. CUDA wants this alignment of a texture in linear memory.
    pub const TEXELS: i64 = 512;
}

/// The channels of a texel, as they lie in memory. Those that it lacks are read as 0, but alpha as 1. The numbers are
/// OpenCL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Red.
    R = 0x10B0,
    /// Red and green.
    Rg = 0x10B2,
    /// Red, green, blue and alpha.
    Rgba = 0x10B5,
    /// Blue, green, red and alpha, each a [`Channel::Unorm8`].
    Bgra = 0x10B6,
}

impl Order {
    /// Each with its name.
    pub const NAMES: [(&str, Self); 4] =
        [("r", Self::R), ("rg", Self::Rg), ("rgba", Self::Rgba), ("bgra", Self::Bgra)];

    /// How many channels.
    pub fn count(self) -> u32 {
        match self {
            Self::R => 1,
            Self::Rg => 2,
            Self::Rgba | Self::Bgra => 4,
        }
    }
}

/// The type of a channel. A normalized integer is read as a float from 0 or -1 to 1. The numbers are OpenCL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Channel {
    Snorm8 = 0x10D0,
    Snorm16,
    Unorm8,
    Unorm16,
    I8 = 0x10D7,
    I16,
    I32,
    U8,
    U16,
    U32,
    F16,
    F32,
}

impl Channel {
    /// In bytes.
    pub fn size(self) -> u32 {
        match self {
            Self::Snorm8 | Self::Unorm8 | Self::I8 | Self::U8 => 1,
            Self::Snorm16 | Self::Unorm16 | Self::I16 | Self::U16 | Self::F16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
        }
    }

    /// Whether it is an integer that is read as a float.
    pub fn is_normalized(self) -> bool {
        matches!(self, Self::Snorm8 | Self::Snorm16 | Self::Unorm8 | Self::Unorm16)
    }

    /// Whether it is read as an integer, and so cannot be filtered.
    pub fn is_integer(self) -> bool {
        !self.is_normalized() && !matches!(self, Self::F16 | Self::F32)
    }

    /// The least and the greatest value of an integer of 8 or 16 bits.
    fn range(self) -> Option<[i32; 2]> {
        match self {
            Self::Snorm8 | Self::I8 => Some([i8::MIN.into(), i8::MAX.into()]),
            Self::Snorm16 | Self::I16 => Some([i16::MIN.into(), i16::MAX.into()]),
            Self::Unorm8 | Self::U8 => Some([0, u8::MAX.into()]),
            Self::Unorm16 | Self::U16 => Some([0, u16::MAX.into()]),
            Self::I32 | Self::U32 | Self::F16 | Self::F32 => None,
        }
    }
}

/// The shape, the size and the format of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    shape: Shape,
    extent: [u32; 3],
    order: Order,
    channel: Channel,
}

impl Layout {
    /// The longest line of a [`Shape::Buffer`], which is what NVIDIA's GPUs take.
    pub const MAX_BUFFER_WIDTH: u64 = 1 << 27;
    /// The longest side of the other shapes. An `f32` tells the texels of a longer one apart only coarsely.
    pub const MAX_SIDE: u64 = 1 << 17;

    /// An image with one of `sizes` for each of its coordinates, the width first.
    pub fn new(shape: Shape, sizes: &[u64], order: Order, channel: Channel) -> Result<Self> {
        let name = shape.keyword();
        let count = shape.coordinates();
        let most = if shape == Shape::Buffer { Self::MAX_BUFFER_WIDTH } else { Self::MAX_SIDE };
        if sizes.len() != count || !sizes.iter().all(|size| (1..=most).contains(size)) {
            let wanted = ["one size", "two sizes", "three sizes"][count - 1];
            return Err(Error::refused(format!(
                "a {name} image has {wanted} from 1 to {most}, not {sizes:?}"
            )));
        }
        if order == Order::Bgra && channel != Channel::Unorm8 {
            return Err(Error::refused("the channels of a `bgra` image are normalized `u8`"));
        }
        let mut extent = [1; 3];
        for (axis, &size) in sizes.iter().enumerate() {
            extent[if axis < shape.dimensions() { axis } else { 2 }] = size as u32;
        }
        Ok(Self { shape, extent, order, channel })
    }

    /// How its texels are arranged.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The width, the height, and the depth or the number of layers. What its shape lacks is 1.
    pub fn extent(&self) -> [u32; 3] {
        self.extent
    }

    /// The channels of a texel.
    pub fn order(&self) -> Order {
        self.order
    }

    /// The type of each.
    pub fn channel(&self) -> Channel {
        self.channel
    }

    /// The bytes of one texel.
    pub fn texel_size(&self) -> u32 {
        self.order.count() * self.channel.size()
    }

    /// The bytes of all texels.
    pub fn size(&self) -> u64 {
        self.extent.into_iter().map(u64::from).product::<u64>() * u64::from(self.texel_size())
    }

    /// The bytes of its [header].
    pub fn header(&self) -> Vec<u8> {
        let [least, greatest] = self.channel.range().unwrap_or_default();
        let scale = if self.channel.is_normalized() { (greatest as f32).recip() } else { 0.0 };
        let one = if self.channel.is_integer() { 1 } else { 1_f32.to_bits() };
        let fields = [
            (header::TEXEL_BYTES, self.texel_size()),
            (header::CHANNEL_BITS, 8 * self.channel.size()),
            (header::LEAST, least as u32),
            (header::GREATEST, greatest as u32),
            (header::SCALE, scale.to_bits()),
            (header::MISSING_ALPHA, if self.order.count() == 4 { 0 } else { one }),
            (header::ORDER, self.order as u32),
            (header::CHANNEL, self.channel as u32),
        ];
        let mut bytes = vec![0; header::TEXELS as usize];
        for (offset, word) in header::EXTENT.into_iter().zip(self.extent).chain(fields) {
            bytes[offset as usize..][..4].copy_from_slice(&word.to_le_bytes());
        }
        bytes
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shape, extent: [width, height, depth], order, channel } = self;
        write!(f, "a {} image of {width}x{height}x{depth} {order:?} {channel:?} texels", shape.keyword())
    }
}
