//! What the images of OpenCL and the textures and surfaces of CUDA and HIP have in common.
//!
//! An access has two halves. [`filter`] finds the texels that a sampler asks for, and blends them. [`texels`] reads and
//! writes one texel, in whatever format the image turns out to have. A device's own images take over the second half
//! on Vulkan, and both on OpenCL.

mod filter;
mod texels;

pub(crate) use filter::Precision;
use kopt_abi::image::header;
use kopt_dialects::Build;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::idioms::split;
use kopt_dialects::image::{self, Fact, Shape};
use kopt_dialects::mem::{self, Access, Space};
use kopt_dialects::target::{Arch, Workaround};
use kopt_ir::{Builder, Type, Value, Values};

use crate::Call;
use crate::numbers::conversions::Number;

const WORD: Type = Type::I32;

/// Red, green, blue and alpha.
pub(crate) type Texel = [Value; 4];

/// An image, as one access sees it.
#[derive(Clone, Copy)]
pub(crate) struct Image {
    handle: Value,
    pub shape: Shape,
    /// Whether it stays the same during the launch.
    is_constant: bool,
    /// The target whose own image it is.
    native: Option<Arch>,
    has_transparent_border: bool,
}

/// `handle`, which some targets have as a pointer, as an `i64`.
pub(crate) fn as_number(b: &mut Builder, handle: Value) -> Option<Value> {
    match Space::of(b, handle) {
        Some(_) => Some(mem::ToInt::build(b, handle)),
        None => (b.ty(handle) == Type::I64).then_some(handle),
    }
}

/// The lanes of `at` that `shape` has a use for, if they have one of `types`.
pub(crate) fn coordinates(b: &mut Builder, at: Value, shape: Shape, types: &[Type]) -> Option<Values> {
    if !types.contains(&b.ty(at).scalar(b)) {
        return None;
    }
    split(b, at).get(..shape.coordinates()).map(Values::from_slice)
}

impl Image {
    /// The image parameter of an OpenCL C kernel.
    pub(crate) fn parameter(c: &Call, handle: Value, shape: Shape, is_constant: bool) -> Self {
        let native = c.target.filter(|target| image::is_native(target, shape)).map(|target| target.arch);
        let has_transparent_border =
            c.target.is_some_and(|it| it.works_around(Workaround::TransparentBorder));
        Self { handle, shape, is_constant, native, has_transparent_border }
    }

    /// The image of a surface object. Like a texture object, that may come from anywhere, so it is never native.
    pub(crate) fn surface(handle: Value, shape: Shape) -> Self {
        Self { handle, shape, is_constant: false, native: None, has_transparent_border: false }
    }

    /// The image and the sampler of a texture object.
    pub(crate) fn texture(b: &mut Builder, handle: Value, shape: Shape) -> (Self, Value) {
        let sampler = b.andi(handle, i64::from(u8::MAX));
        let handle = b.xori(handle, sampler);
        (Self { is_constant: true, ..Self::surface(handle, shape) }, sampler)
    }

    fn address(self, b: &mut Builder, offset: i64) -> Value {
        let ty = Space::Global.ptr(b);
        let start = mem::FromInt::build(b, self.handle, ty);
        b.offset(start, offset)
    }

    /// The field of the header at `offset`.
    fn field(self, b: &mut Builder, offset: i64, ty: Type) -> Value {
        let address = self.address(b, offset);
        let load = mem::Load::create(b, address, ty, 4);
        load.set_flags(b, Access::INVARIANT);
        load.result(b)
    }

    pub(crate) fn query(self, b: &mut Builder, fact: Fact) -> Value {
        // Vulkan cannot be asked for a format, so its kernels get the header too.
        if self.native == Some(Arch::Opencl) {
            return image::Query::build(b, fact, self.handle);
        }
        let offset = match fact {
            Fact::Width => header::EXTENT[0],
            Fact::Height => header::EXTENT[1],
            Fact::Depth | Fact::Layers => header::EXTENT[2],
            Fact::ChannelOrder => header::ORDER,
            Fact::ChannelType => header::CHANNEL,
        };
        self.field(b, offset, WORD)
    }

    /// The size along each of its coordinates.
    pub(crate) fn sizes(self, b: &mut Builder) -> Values {
        let axes = [Fact::Width, Fact::Height, Fact::Depth].into_iter().take(self.shape.dimensions());
        axes.chain(self.shape.has_layers().then_some(Fact::Layers)).map(|fact| self.query(b, fact)).collect()
    }

    /// The texel `at` these coordinates, which lie within the image.
    fn load(self, b: &mut Builder, at: &[Value], number: Number) -> Texel {
        let channels = match self.native {
            Some(_) => {
                let load = image::Load::create(b, self.handle, at, &[number.ty; 4], number.signed);
                b.results(*load).to_vec()
            }
            None => self.decode(b, at).into_iter().map(|bits| b.bitcast(bits, number.ty)).collect(),
        };
        texel(&channels)
    }

    /// Writes a texel, unless it lies outside of the image.
    pub(crate) fn store(self, b: &mut Builder, at: &[Value], texel: Texel, signed: bool) {
        let sizes = self.sizes(b);
        let is_inside = are_below(b, at, &sizes);
        b.if_then(is_inside, |b| match self.native {
            Some(_) => {
                let [red, green, blue, alpha] = texel;
                image::Store::create(b, red, green, blue, alpha, self.handle, at, signed);
            }
            None => self.encode(b, at, texel, signed),
        });
    }
}

fn texel(channels: &[Value]) -> Texel {
    channels.try_into().expect("four channels")
}

/// Whether each coordinate of `at` is at least 0, and below its size.
pub(crate) fn are_below(b: &mut Builder, at: &[Value], sizes: &[Value]) -> Value {
    let always = b.bool(true);
    at.iter().zip(sizes).fold(always, |all, (&coordinate, &size)| {
        let is_below = b.cmpi(IntPredicate::Ult, coordinate, size);
        b.andi(all, is_below)
    })
}

/// The number from 0 to `size - 1` that is nearest to `index`.
pub(crate) fn clamp(b: &mut Builder, index: Value, size: Value) -> Value {
    let last = b.subi(size, 1);
    let positive = b.maxsi(index, 0);
    b.minsi(positive, last)
}

/// Builds a loop of `count` iterations, at least one. `step` gets the number of each, and updates the `state`.
fn repeat(
    b: &mut Builder,
    count: Value,
    state: &[Value],
    step: impl FnOnce(&mut Builder, Value, &[Value]) -> Values,
) -> Values {
    let mut initial = Values::from_slice(state);
    initial.push(b.int(WORD, 0));
    let mut last = b.do_while(&initial, |b, current| {
        let index = current[state.len()];
        let mut next = step(b, index, &current[..state.len()]);
        let following = b.addi(index, 1);
        next.push(following);
        (b.cmpi(IntPredicate::Ult, following, count), next)
    });
    last.pop();
    last
}

/// The four values that `compute` gives for the numbers from 0 to 3, from one copy of its code.
fn each_of_four(b: &mut Builder, ty: Type, compute: impl FnOnce(&mut Builder, Value) -> Value) -> Texel {
    let count = b.int(WORD, 4);
    let zero = b.zero(ty);
    let all = repeat(b, count, &[zero; 4], |b, index, earlier| {
        earlier[1..].iter().copied().chain([compute(b, index)]).collect()
    });
    texel(&all)
}
