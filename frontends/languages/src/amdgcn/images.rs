//! The functions of AMD's device library that HIP's textures and surfaces are made of.
//!
//! HIP passes the handle of an object as the address of the image, and an address a little after it as that of the
//! sampler, which here says nothing more. Channels travel as the bits of four floats, whatever they are.

use kopt_abi::image::{Channel, Order};
use kopt_dialects::Build;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::idioms::{join, split};
use kopt_dialects::image::{Fact, Shape};
use kopt_ir::{Builder, Type, Value};

use crate::Arg::{Any, Data, Ptr};
use crate::images::{Image, Precision, Texel, as_number, coordinates};
use crate::numbers::conversions::Number;
use crate::{Call, Rule};

const FLOATS: Number = Number::signed(Type::F32);

/// The rule for `__ockl_image_<name>`. An image has one level of detail, so the arguments that choose one are not read.
pub(super) fn lookup(name: &str) -> Option<Rule> {
    let (operation, shape) = name.rsplit_once('_')?;
    let shapes = ["1D", "1Db", "1Da", "2D", "2Da", "3D"];
    let shape = Shape::ALL[shapes.iter().position(|&known| known == shape)?];
    let texture =
        move |c: &mut Call, handle| as_number(c, handle).map(|handle| Image::texture(c, handle, shape));
    let surface =
        move |c: &mut Call, handle| as_number(c, handle).map(|handle| Image::surface(handle, shape));
    Some(match operation {
        "sample" | "sample_lod" | "sample_grad" => {
            Rule::variadic([Ptr, Ptr, Data], move |c, [handle, _, at], _| {
                let (image, sampler) = texture(c, handle)?;
                let at = coordinates(c, at, shape, &[Type::F32])?;
                let texel = image.sample(c, sampler, &at, FLOATS, Precision::EightBits);
                Some(vector(c, texel))
            })
        }
        "gather4r" | "gather4g" | "gather4b" | "gather4a" if shape == Shape::Plane => {
            let channel = "rgba".find(&operation["gather4".len()..])?;
            Rule::new([Ptr, Ptr, Data], move |c, [handle, _, at]| {
                let (image, sampler) = texture(c, handle)?;
                let at = coordinates(c, at, shape, &[Type::F32])?;
                let texel = image.gather(c, sampler, &at, FLOATS, channel);
                Some(vector(c, texel))
            })
        }
        "load" | "load_lod" => Rule::variadic([Ptr, Data], move |c, [handle, at], _| {
            let at = coordinates(c, at, shape, &[Type::I32])?;
            let texel = if shape == Shape::Buffer {
                let (image, sampler) = texture(c, handle)?;
                image.sample(c, sampler, &at, FLOATS, Precision::EightBits)
            } else {
                surface(c, handle)?.fetch(c, &at, FLOATS)
            };
            Some(vector(c, texel))
        }),
        "store" => Rule::new([Ptr, Any, Data], move |c, [handle, at, color]| {
            let at = coordinates(c, at, shape, &[Type::I32])?;
            (c.ty(color) == Type::vector(c, 4, Type::F32)).then_some(())?;
            let texel = split(c, color)[..].try_into().ok()?;
            surface(c, handle)?.store_bits(c, &at, texel);
            Some(())
        }),
        "channel_data_type" => Rule::new([Ptr], move |c, [handle]| {
            let number = surface(c, handle)?.query(c, Fact::ChannelType);
            Some(hsa_channel_type(c, number))
        }),
        "channel_order" => Rule::new([Ptr], move |c, [handle]| {
            let number = surface(c, handle)?.query(c, Fact::ChannelOrder);
            Some(hsa_channel_order(c, number))
        }),
        _ => return None,
    })
}

fn vector(b: &mut Builder, texel: Texel) -> Value {
    let ty = Type::vector(b, 4, Type::F32);
    join(b, ty, &texel)
}

/// HSA numbers the types in OpenCL's order, with one more before the integers.
fn hsa_channel_type(b: &mut Builder, channel: Value) -> Value {
    let position = b.subi(channel, Channel::Snorm8 as i64);
    let is_later = b.cmpi(IntPredicate::Uge, channel, Channel::I8 as i64);
    let skipped = b.zext(is_later, Type::I32);
    b.addi(position, skipped)
}

fn hsa_channel_order(b: &mut Builder, order: Value) -> Value {
    const RGBA: i64 = 8;
    let usual = b.int(Type::I32, RGBA);
    [(Order::R, 1), (Order::Rg, 3)].into_iter().fold(usual, |otherwise, (known, number)| {
        let is_known = b.cmpi(IntPredicate::Eq, order, known as i64);
        b.select(is_known, number, otherwise)
    })
}
