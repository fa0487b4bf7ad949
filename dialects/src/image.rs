//! The image parameters of kernels, and the accesses that a device's own image hardware makes.
//!
//! A kernel knows an image by an `i64` handle. Front ends sample it in software, with ordinary loads, unless it
//! [is native](is_native). Then they build these ops, whose handle has to be a kernel's parameter once all is inlined.

use std::fmt;

use kopt_ir::accept::{I32, I64, Scalar};
use kopt_ir::{Attr, Body, Context, Dialect, Op, Result, Type, Value, Verify, keyword_enum, op, ops};
use serde::{Deserialize, Serialize};

use crate::target::{Arch, Feature, Target};

/// The `image` dialect.
pub static DIALECT: Dialect = Dialect {
    enums: &[Fact::DEF],
    ..Dialect::new(
        "image",
        "Accesses to the images of OpenCL and Vulkan.",
        &[ops![Load, Sample, Store, Query]],
    )
};

keyword_enum! {
    /// How the texels of an image are arranged.
    #[derive(Serialize, Deserialize)]
    pub enum Shape("image.shape", Angled) {
        Line = "1d",
        /// A line that may be as long as a buffer, and is read without a sampler.
        Buffer = "1d_buffer",
        LineArray = "1d_array",
        Plane = "2d",
        PlaneArray = "2d_array",
        Volume = "3d",
    }
}

impl Shape {
    /// The axes along which it can be filtered.
    pub fn dimensions(self) -> usize {
        match self {
            Self::Line | Self::Buffer | Self::LineArray => 1,
            Self::Plane | Self::PlaneArray => 2,
            Self::Volume => 3,
        }
    }

    /// Whether a last coordinate picks one of several layers.
    pub fn has_layers(self) -> bool {
        matches!(self, Self::LineArray | Self::PlaneArray)
    }

    /// How many coordinates name a texel.
    pub fn coordinates(self) -> usize {
        self.dimensions() + usize::from(self.has_layers())
    }
}

keyword_enum! {
    /// What a kernel may do with an image.
    #[derive(Serialize, Deserialize)]
    pub enum Usage("image.usage", Angled) { Read = "read_only", Write = "write_only", ReadWrite = "read_write" }
}

/// What a kernel's parameter is a handle of. Its attribute has the type as OpenCL C writes it:
/// `image.handle = "read_only image2d_t"`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Handle {
    /// An image.
    Image(Shape, Usage),
    /// A [`Sampler`].
    Sampler,
}

impl Handle {
    /// The name of the parameter's attribute.
    pub const KEY: &str = "image.handle";

    /// What the parameter of `function` at `position` is a handle of.
    pub fn of(ir: &Body, function: Op, position: usize) -> Option<Self> {
        Self::read(ir, ir.arg_attr(function, position, Self::KEY)?)
    }

    /// Reads the attribute.
    pub fn read(cx: &Context, attr: Attr) -> Option<Self> {
        Self::named(attr.as_str(cx)?)
    }

    /// The one that OpenCL C writes as `ty`. A depth image is one of one channel.
    pub fn named(ty: &str) -> Option<Self> {
        let (usage, name) = ty.split_once(' ').unwrap_or(("", ty));
        if name == "sampler_t" {
            return Some(Self::Sampler);
        }
        let shape = name.strip_prefix("image")?.strip_suffix("_t")?.trim_end_matches("_depth");
        Some(Self::Image(Shape::from_keyword(shape)?, Usage::from_keyword(usage)?))
    }

    /// The attribute.
    pub fn attr(self, cx: &Context) -> Attr {
        Attr::string(cx, &self.to_string())
    }
}

impl fmt::Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Image(shape, usage) => write!(f, "{} image{}_t", usage.keyword(), shape.keyword()),
            Self::Sampler => f.write_str("sampler_t"),
        }
    }
}

/// Whether the image parameters of `shape` are the device's own images on `target`. Vulkan would gain nothing by a
/// texel buffer.
pub fn is_native(target: &Target, shape: Shape) -> bool {
    target.has(Feature::Images)
        && (target.arch == Arch::Opencl || target.arch == Arch::Vulkan && shape != Shape::Buffer)
}

keyword_enum! {
    /// What lies beyond the edge of an image.
    pub enum Addressing("image.addressing", Angled) {
        /// The texel at the edge.
        Clamp = "clamp",
        /// Zeros.
        Border = "border",
        /// The image again.
        Repeat = "repeat",
        /// The image and its mirror image by turns.
        Mirror = "mirror",
    }
}

/// How an image is sampled. Kernels hold one as its [bits](Self::bits).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Sampler {
    /// Whether coordinates run from 0 to 1, and not to the size.
    pub is_normalized: bool,
    /// Whether the texels around a point are blended. Otherwise the nearest is taken.
    pub is_linear: bool,
    /// For each axis. Without normalized coordinates, `Repeat` and `Mirror` are `Clamp`.
    pub addressing: [Addressing; 3],
}

impl Default for Sampler {
    fn default() -> Self {
        Self::from_bits(0)
    }
}

impl Sampler {
    /// The position of the bit for [`Self::is_normalized`].
    pub const NORMALIZED: i64 = 0;
    /// The position of the bit for [`Self::is_linear`].
    pub const LINEAR: i64 = 1;
    /// The positions of the two bits for each axis.
    pub const ADDRESSING: [i64; 3] = [2, 4, 6];

    /// As kernels hold it.
    pub fn bits(self) -> u8 {
        let flags =
            u8::from(self.is_normalized) << Self::NORMALIZED | u8::from(self.is_linear) << Self::LINEAR;
        let applies = |&(mode, _): &(Addressing, i64)| self.is_normalized || mode == Addressing::Border;
        let modes = self.addressing.into_iter().zip(Self::ADDRESSING).filter(applies);
        modes.fold(flags, |bits, (mode, position)| bits | (mode as u8) << position)
    }

    /// Undoes [`Self::bits`].
    pub fn from_bits(bits: u8) -> Self {
        Self {
            is_normalized: bits >> Self::NORMALIZED & 1 == 1,
            is_linear: bits >> Self::LINEAR & 1 == 1,
            addressing: Self::ADDRESSING.map(|position| Addressing::ALL[usize::from(bits >> position & 3)]),
        }
    }
}

keyword_enum! {
    /// What can be asked of an image. The last two are OpenCL C's `CLK_` numbers.
    pub enum Fact("image.fact", Angled) {
        Width = "width", Height = "height", Depth = "depth", Layers = "layers",
        ChannelOrder = "channel_order", ChannelType = "channel_type",
    }
}

/// The four channels of the texel at `i32` coordinates, which lie within the image.
#[op("image.load")]
#[format("(`signed` $signed^)? $image `[` $coordinates `]` attr-dict `:` type($channels)")]
#[traits(TARGET_SPECIFIC)]
#[effects(read)]
#[implements(Verify)]
pub struct Load {
    image: Operand<I64>,
    coordinates: Operands<I32>,
    channels: Outputs<Scalar>,
    signed: Property<bool>,
}

/// The four channels that a sampler finds at `i32` or `f32` coordinates. The sampler is a constant or a parameter.
#[op("image.sample")]
#[format(
    "(`signed` $signed^)? $image `,` $sampler `[` $coordinates `]` attr-dict `:` functional-type($coordinates, $channels)"
)]
#[traits(TARGET_SPECIFIC)]
#[effects(read)]
#[implements(Verify)]
pub struct Sample {
    image: Operand<I64>,
    sampler: Operand<I64>,
    coordinates: Operands<Scalar>,
    channels: Outputs<Scalar>,
    signed: Property<bool>,
}

/// Writes a texel that lies within the image.
#[op("image.store")]
#[format(
    "(`signed` $signed^)? $red `,` $green `,` $blue `,` $alpha `to` $image `[` $coordinates `]` attr-dict `:` type($red)"
)]
#[traits(TARGET_SPECIFIC)]
#[effects(write)]
#[implements(Verify)]
pub struct Store {
    red: Operand<Scalar>,
    #[same_type(red)]
    green: Operand<Scalar>,
    #[same_type(red)]
    blue: Operand<Scalar>,
    #[same_type(red)]
    alpha: Operand<Scalar>,
    image: Operand<I64>,
    coordinates: Operands<I32>,
    signed: Property<bool>,
}

/// A size or the format of an image.
#[op("image.query")]
#[format("$fact $image attr-dict")]
#[traits(PURE, TARGET_SPECIFIC)]
pub struct Query {
    fact: Property<Fact>,
    image: Operand<I64>,
    #[fixed]
    result: Output<I32>,
}

fn verify_access(ir: &Body, op: Op, coordinates: &[Value], channels: &[Type]) -> Result<()> {
    let are_alike = |types: &[Type]| [Type::I32, Type::F32].iter().any(|ty| types.iter().all(|it| it == ty));
    if !(1..=3).contains(&coordinates.len()) || !are_alike(&ir.types(coordinates)) {
        Err(ir.error(op, "takes one to three coordinates, all 'i32' or all 'f32'"))
    } else if channels.len() != 4 || !are_alike(channels) {
        Err(ir.error(op, "has four channels, all 'i32' or all 'f32'"))
    } else {
        Ok(())
    }
}

impl Verify for Load {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_access(ir, *self, self.coordinates(ir), &ir.result_types(*self))
    }
}

impl Verify for Sample {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_access(ir, *self, self.coordinates(ir), &ir.result_types(*self))
    }
}

impl Verify for Store {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_access(ir, *self, self.coordinates(ir), &[ir.ty(self.red(ir)); 4])
    }
}
