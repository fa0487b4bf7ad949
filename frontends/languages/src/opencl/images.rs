//! Reading, writing and querying images.

use kopt_dialects::Build;
use kopt_dialects::arith::Rounding;
use kopt_dialects::idioms::{join, split};
use kopt_dialects::image::{Addressing, Fact, Sampler, Shape, Usage};
use kopt_dialects::mem::{self, Space};
use kopt_ir::{Type, Value, Values};

use crate::Arg::{Any, Data};
use crate::images::{Image, Precision, as_number, coordinates};
use crate::numbers::conversions::{Number, convert};
use crate::{Arg, Call, Rule};

/// The rule for the function `name`, whose first parameter is an image of this shape and usage.
pub(super) fn lookup(name: &str, (shape, usage): (Shape, Usage)) -> Option<Rule> {
    let image = move |c: &mut Call, handle| {
        let handle = as_number(c, handle)?;
        Some(Image::parameter(c, handle, shape, usage == Usage::Read))
    };
    if let Some(suffix) = name.strip_prefix("read_image") {
        let number = channel_number(suffix)?;
        let sampled = Rule::new([Any, Any, Data], move |c, [handle, sampler, at]| {
            let image = image(c, handle)?;
            let sampler = as_number(c, sampler)?;
            let at = coordinates(c, at, shape, &[Type::I32, Type::F32])?;
            let texel = image.sample(c, sampler, &at, number, Precision::Full);
            result(c, &texel)
        });
        let fetched = Rule::new([Any, Data], move |c, [handle, at]| {
            let image = image(c, handle)?;
            let at = coordinates(c, at, shape, &[Type::I32])?;
            let texel = image.fetch(c, &at, number);
            result(c, &texel)
        });
        return Some(sampled.or(fetched));
    }
    if let Some(suffix) = name.strip_prefix("write_image") {
        let number = channel_number(suffix)?;
        return Some(Rule::new([Any, Any, Data], move |c, [handle, at, color]| {
            let image = image(c, handle)?;
            let at = coordinates(c, at, shape, &[Type::I32])?;
            if c.ty(color).scalar(c).is_float() != number.ty.is_float() {
                return None;
            }
            let color = convert(c, color, number.signed, number, Rounding::NearestEven);
            let mut channels = split(c, color);
            channels.resize(4, channels[0]);
            image.store(c, &at, channels[..].try_into().ok()?, number.signed);
            Some(())
        }));
    }
    let fact = match name.strip_prefix("get_image_")? {
        "dim" => {
            return Some(Rule::new([Any], move |c, [handle]| {
                let mut sizes = image(c, handle)?.sizes(c);
                sizes.truncate(shape.dimensions());
                sizes.resize(sizes.len().next_power_of_two(), c.int(Type::I32, 0));
                let ty = Type::vector(c, sizes.len(), Type::I32);
                Some(join(c, ty, &sizes))
            }));
        }
        "array_size" => Fact::Layers,
        "channel_data_type" => Fact::ChannelType,
        other => Fact::from_keyword(other)?,
    };
    Some(Rule::new([Any], move |c, [handle]| Some(image(c, handle)?.query(c, fact))))
}

/// What the channels are converted to or from. Halves go through `f32`.
fn channel_number(suffix: &str) -> Option<Number> {
    match suffix {
        "f" | "h" => Some(Number::signed(Type::F32)),
        "i" | "ui" => Some(Number { ty: Type::I32, signed: suffix == "i" }),
        _ => None,
    }
}

/// `texel` as the call's result, which for a depth image is one number.
fn result(c: &mut Call, texel: &[Value]) -> Option<Value> {
    let ty = c.result_type;
    let to = Number::signed(ty.scalar(c));
    to.ty.scalar_width()?;
    let channels = texel.get(..ty.lanes(c).unwrap_or(1))?;
    let channels: Values =
        channels.iter().map(|&it| convert(c, it, true, to, Rounding::NearestEven)).collect();
    Some(join(c, ty, &channels))
}

/// The rule for the function that clang makes a sampler of `CLK_` flags with.
pub(super) fn sampler_initializer() -> Rule {
    const NORMALIZED_COORDS_TRUE: i64 = 1;
    const FILTER_LINEAR: i64 = 0x20;
    const ADDRESS_MASK: i64 = 0xE;
    const ADDRESS_MODES: [(i64, Addressing); 3] =
        [(4, Addressing::Border), (6, Addressing::Repeat), (8, Addressing::Mirror)];
    Rule::new([Arg::I32], |c, [flags]| {
        let flags = c.const_i64(flags)?;
        let mode = ADDRESS_MODES.into_iter().find(|&(bits, _)| flags & ADDRESS_MASK == bits);
        let sampler = Sampler {
            is_normalized: flags & NORMALIZED_COORDS_TRUE != 0,
            is_linear: flags & FILTER_LINEAR != 0,
            addressing: [mode.map_or(Addressing::Clamp, |(_, mode)| mode); 3],
        };
        let ty = c.result_type;
        Some(match Space::of_type(c, ty) {
            Some(_) => mem::Constant::build(c, sampler.bits().into(), ty),
            None => c.int(Type::I64, sampler.bits().into()),
        })
    })
}
