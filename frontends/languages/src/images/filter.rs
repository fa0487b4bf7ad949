//! Addressing and filtering, as the OpenCL specification defines them. CUDA's differ only in the weights.
//!
//! Texel `i` covers the coordinates from `i` to `i + 1`. A linear filter at `u` blends the two whose centres are
//! nearest along each axis:
//!
//! ```text
//! u = 2.25    u - 0.5 = 1.75    texels 1 and 2, with the weights 0.25 and 0.75
//! ```
//!
//! The sampler is a value, whose tests fold away where it is a constant.

use kopt_abi::image::{Order, header};
use kopt_dialects::Build;
use kopt_dialects::arith::{Cast, FloatBinary, IntPredicate, Rounding};
use kopt_dialects::image::{self, Addressing, Fact, Sampler};
use kopt_dialects::math::Unary;
use kopt_dialects::target::Arch;
use kopt_ir::{Builder, Type, Value, Values};

use super::{Image, Texel, WORD, clamp, each_of_four, repeat, texel};
use crate::numbers::conversions::{Number, convert};
use crate::numbers::floats::times;
use crate::values::float_of;

/// No image is this long, and an `i32` holds it with room to spare.
const FAR: f64 = (1 << 30) as f64;

/// How exact the weights of a linear filter are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    Full,
    /// They are multiples of 1/256, as CUDA defines them.
    EightBits,
}

/// Where a sample lies along one coordinate.
struct Axis {
    size: Value,
    /// An [`Addressing`].
    mode: Value,
    /// The nearest texel, or the first of two. It may lie outside.
    first: Value,
    /// The weight of the second one, if the coordinate is a float.
    weight: Option<Value>,
}

fn has_bit(b: &mut Builder, word: Value, position: i64) -> Value {
    let shifted = b.shrui(word, position);
    b.zext(shifted, Type::I1)
}

fn is_mode(b: &mut Builder, mode: Value, addressing: Addressing) -> Value {
    b.cmpi(IntPredicate::Eq, mode, addressing as i64)
}

/// The coordinate in texels that the normalized `x` comes to. Repetition and mirroring take it into the image.
fn denormalize(b: &mut Builder, x: Value, size: Value, mode: Value) -> Value {
    let floor = Unary::Floor.build(b, x);
    let repeated = b.subf(x, floor);
    let half = times(b, x, 0.5);
    let turns = Unary::RoundEven.build(b, half);
    let even = b.addf(turns, turns);
    let mirrored = b.subf(x, even);
    let mirrored = Unary::AbsF.build(b, mirrored);
    let within = [(Addressing::Repeat, repeated), (Addressing::Mirror, mirrored)].into_iter().fold(
        x,
        |otherwise, (addressing, within)| {
            let applies = is_mode(b, mode, addressing);
            b.select(applies, within, otherwise)
        },
    );
    let size = Cast::SIToFP.build(b, size, Type::F32);
    b.mulf(within, size)
}

impl Axis {
    /// The texel `step` after the first, moved into the image, and whether it is in the border instead.
    fn texel(&self, b: &mut Builder, step: Value) -> (Value, Value) {
        let index = b.addi(self.first, step);
        let nearest = clamp(b, index, self.size);
        let is_outside = b.cmpi(IntPredicate::Ne, index, nearest);
        // A repeated coordinate is at most one texel outside, which is the one at the other end.
        let last = b.subi(self.size, 1);
        let opposite = b.subi(last, nearest);
        let [wraps, is_border] = [Addressing::Repeat, Addressing::Border].map(|addressing| {
            let applies = is_mode(b, self.mode, addressing);
            b.andi(applies, is_outside)
        });
        (b.select(wraps, opposite, nearest), is_border)
    }
}

/// The texels around one point.
struct Footprint {
    image: Image,
    axes: Vec<Axis>,
    layer: Option<Value>,
    number: Number,
}

impl Footprint {
    fn new(
        b: &mut Builder,
        (image, sampler): (Image, Value),
        at: &[Value],
        number: Number,
        is_linear: Value,
        precision: Precision,
    ) -> Self {
        let sampler = b.zext(sampler, WORD);
        let sizes = image.sizes(b);
        let dimensions = image.shape.dimensions();
        let axis = |axis: usize| {
            let size = sizes[axis];
            let mode = b.shrui(sampler, Sampler::ADDRESSING[axis]);
            let mode = b.andi(mode, 3);
            if b.ty(at[axis]) == WORD {
                return Axis { size, mode, first: at[axis], weight: None };
            }
            let is_normalized = has_bit(b, sampler, Sampler::NORMALIZED);
            let scaled = denormalize(b, at[axis], size, mode);
            let position = b.select(is_normalized, scaled, at[axis]);
            let [least, greatest, half] = [-FAR, FAR, 0.5].map(|number| float_of(b, Type::F32, number));
            let position = FloatBinary::MaxNumF.build(b, position, least);
            let position = FloatBinary::MinNumF.build(b, position, greatest);
            let mut from_centre = b.subf(position, half);
            if precision == Precision::EightBits {
                let steps = times(b, from_centre, 256.0);
                let steps = b.addf(steps, half);
                let steps = Unary::Floor.build(b, steps);
                from_centre = times(b, steps, 1.0 / 256.0);
            }
            let position = b.select(is_linear, from_centre, position);
            let floor = Unary::Floor.build(b, position);
            Axis {
                size,
                mode,
                first: Cast::FPToSI.build(b, floor, WORD),
                weight: Some(b.subf(position, floor)),
            }
        };
        let axes = (0..dimensions).map(axis).collect();
        let layer = at.get(dimensions).map(|&layer| {
            let layer = convert(b, layer, true, Number::signed(WORD), Rounding::NearestEven);
            clamp(b, layer, sizes[dimensions])
        });
        Self { image, axes, layer, number }
    }

    /// The texel of the `corner` whose bits say along which axes it is the second.
    fn texel(&self, b: &mut Builder, corner: Value) -> Texel {
        let mut is_border = b.bool(false);
        let mut at = Values::new();
        for (position, axis) in (0..).zip(&self.axes) {
            let is_second = has_bit(b, corner, position);
            let step = b.zext(is_second, WORD);
            let (index, is_beyond) = axis.texel(b, step);
            is_border = b.ori(is_border, is_beyond);
            at.push(index);
        }
        at.extend(self.layer);
        let ty = self.number.ty;
        let border = |b: &mut Builder| {
            let zero = b.zero(ty);
            Values::from_slice(&[zero, zero, zero, self.image.field(b, header::MISSING_ALPHA, ty)])
        };
        let inside = |b: &mut Builder| Values::from_slice(&self.image.load(b, &at, self.number));
        texel(&b.if_else(is_border, &[ty; 4], border, inside))
    }

    fn weight(&self, b: &mut Builder, corner: Value) -> Value {
        let one = float_of(b, Type::F32, 1.0);
        let weights = self.axes.iter().filter_map(|axis| axis.weight);
        (0..).zip(weights).fold(one, |product, (position, second)| {
            let first = b.subf(one, second);
            let is_second = has_bit(b, corner, position);
            let own = b.select(is_second, second, first);
            b.mulf(product, own)
        })
    }
}

impl Image {
    /// The `number`s that `sampler` finds `at` a point, whose coordinates are `f32` or `i32`.
    pub(crate) fn sample(
        self,
        b: &mut Builder,
        sampler: Value,
        at: &[Value],
        number: Number,
        precision: Precision,
    ) -> Texel {
        if self.native == Some(Arch::Opencl) {
            let sample = image::Sample::create(b, self.handle, sampler, at, &[number.ty; 4], number.signed);
            let mut texel = texel(&b.results(*sample).to_vec());
            if self.has_transparent_border {
                let order = self.query(b, Fact::ChannelOrder);
                let [is_red, is_two] =
                    [Order::R, Order::Rg].map(|it| b.cmpi(IntPredicate::Eq, order, it as i64));
                let lacks_alpha = b.ori(is_red, is_two);
                let one = if number.ty.is_float() { float_of(b, number.ty, 1.0) } else { b.int(WORD, 1) };
                texel[3] = b.select(lacks_alpha, one, texel[3]);
            }
            return texel;
        }
        let can_blend = number.ty.is_float() && b.ty(at[0]).is_float();
        let is_linear = if can_blend { has_bit(b, sampler, Sampler::LINEAR) } else { b.bool(false) };
        let footprint = Footprint::new(b, (self, sampler), at, number, is_linear, precision);
        if !can_blend {
            let only = b.int(WORD, 0);
            return footprint.texel(b, only);
        }
        let corners = b.int(WORD, 1 << self.shape.dimensions());
        let count = b.select(is_linear, corners, 1);
        let zero = b.zero(Type::F32);
        let sums = repeat(b, count, &[zero; 4], |b, corner, sums| {
            let weight = footprint.weight(b, corner);
            let texel = footprint.texel(b, corner);
            let add = |(channel, &sum): (Value, &Value)| {
                let share = b.mulf(channel, weight);
                let sum = b.addf(sum, share);
                b.select(is_linear, sum, channel)
            };
            texel.into_iter().zip(sums).map(add).collect()
        });
        texel(&sums)
    }

    /// The texel `at` these `i32` coordinates. Outside of the image it is the nearest one.
    pub(crate) fn fetch(self, b: &mut Builder, at: &[Value], number: Number) -> Texel {
        let sizes = self.sizes(b);
        let at: Values = at.iter().zip(sizes).map(|(&index, size)| clamp(b, index, size)).collect();
        self.load(b, &at, number)
    }

    /// One `channel` of each of the four texels that CUDA's linear filter blends `at` a point of a plane:
    /// counter-clockwise from the one with the lesser x and the greater y.
    pub(crate) fn gather(
        self,
        b: &mut Builder,
        sampler: Value,
        at: &[Value],
        number: Number,
        channel: usize,
    ) -> Texel {
        /// The corners, two bits each.
        const CORNERS: i64 = 0b00_01_11_10;
        let always = b.bool(true);
        let footprint = Footprint::new(b, (self, sampler), at, number, always, Precision::EightBits);
        each_of_four(b, number.ty, |b, index| {
            let position = b.shli(index, 1);
            let corner = b.shrui(CORNERS, position);
            footprint.texel(b, corner)[channel]
        })
    }
}
