//! Texture objects and surface objects.
//!
//! An image has one level of detail, which is always resident. So `.level` and `.grad` change nothing, and the
//! predicate that a lookup may set is true.

use kopt_dialects::idioms::{join, split};
use kopt_dialects::image::{Fact, Shape};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, debug};
use kopt_ir::{Builder, Type, Value, Values};
use kopt_ptx::Opcode;

use super::{Data, Instruction, Operands, Source};
use crate::Call;
use crate::images::{Image, Precision, are_below, clamp};
use crate::numbers::conversions::Number;

const HANDLE: Type = Type::I64;
const WORD: Type = Type::I32;

pub(super) fn lookup(c: &Call, opcode: &mut Opcode, _: &Operands) -> Option<Instruction> {
    match opcode.name() {
        "tex" | "tld4" => texture_lookup(c, opcode),
        "suld" | "sust" if opcode.take("b") => surface_access(c, opcode),
        "txq" | "suq" => query(opcode),
        _ => None,
    }
}

fn take_shape(opcode: &mut Opcode) -> Option<Shape> {
    opcode.take_with(|word| match word {
        "a1d" => Some(Shape::LineArray),
        "a2d" => Some(Shape::PlaneArray),
        _ => Shape::from_keyword(word),
    })
}

/// The types of a vector of coordinates. The layer comes first, and three are padded to four.
fn coordinate_types(shape: Shape, ty: Type) -> impl Iterator<Item = Type> {
    let layer = shape.has_layers().then_some(WORD);
    layer.into_iter().chain(std::iter::repeat(ty)).take(shape.coordinates().next_power_of_two())
}

/// The coordinates that `args` start with, the layer last.
fn coordinates(shape: Shape, args: &[Value]) -> Values {
    let mut at = Values::from_slice(&args[..shape.coordinates()]);
    at.rotate_left(usize::from(shape.has_layers()));
    at
}

fn texture_lookup(c: &Call, opcode: &mut Opcode) -> Option<Instruction> {
    let shape = take_shape(opcode)?;
    let gathered = match opcode.name() {
        "tld4" if shape.dimensions() != 2 => return None,
        "tld4" => "rgba".find(opcode.take_one_of(&["r", "g", "b", "a"])?),
        _ => None,
    };
    let details = match opcode.take_one_of(&["base", "level", "grad"]) {
        Some("level") => 1,
        Some("grad") => 2 * shape.dimensions().next_power_of_two(),
        _ => 0,
    };
    let is_word = |data: &Data| [WORD, Type::F32].contains(&data.ty);
    let channel = Data::take(c, opcode).filter(is_word)?;
    let coordinate = Data::take(c, opcode).filter(is_word)?.ty;
    opcode.take("v4").then_some(())?;
    let number = Number { ty: channel.ty, signed: channel.signed };
    let sources = [HANDLE].into_iter().chain(coordinate_types(shape, coordinate)).chain(vec![WORD; details]);
    Some(Instruction::listed(sources, 5, move |c, args| {
        let (image, sampler) = Image::texture(c, args[0], shape);
        let mut at = coordinates(shape, &args[1..]);
        if let Some(layer) = at.get_mut(shape.dimensions()) {
            // It is unsigned.
            *layer = c.minui(*layer, i64::from(i32::MAX));
        }
        let texel = match gathered {
            Some(channel) => image.gather(c, sampler, &at, number, channel),
            None => image.sample(c, sampler, &at, number, Precision::EightBits),
        };
        texel.into_iter().chain([c.bool(true)]).collect()
    }))
}

/// `suld.b` and `sust.b`, which move bits. Their first coordinate counts bytes.
fn surface_access(c: &Call, opcode: &mut Opcode) -> Option<Instruction> {
    let shape = take_shape(opcode)?;
    opcode.take_one_of(&["ca", "cg", "cs", "cv", "wb", "wt"]);
    let count = opcode.take_one_of(&["v2", "v4"]).map_or(Some(1), |word| word[1..].parse().ok())?;
    let data =
        Data::take_int(c, opcode).filter(|data| !data.is_packed() && (8..=64).contains(&data.width()))?;
    let outside = opcode.take_one_of(&["trap", "clamp", "zero"])?;
    let [traps, clamps] = ["trap", "clamp"].map(|mode| outside == mode);
    let ty = if count == 1 { data.ty } else { Type::vector(c, count, data.ty) };
    let size = u64::from(data.width() / 8) * count as u64;
    let stored = if opcode.name() == "sust" { count } else { 0 };
    let sources = [HANDLE].into_iter().chain(coordinate_types(shape, WORD)).chain(vec![data.ty; stored]);
    Some(Instruction::listed(sources, count - stored, move |c, args| {
        let image = Image::surface(args[0], shape);
        let mut at = coordinates(shape, &args[1..]);
        let mut sizes = image.sizes(c);
        let texel_size = image.texel_size(c);
        let row = c.muli(sizes[0], texel_size);
        // From here on, a row is an array of what is moved.
        let shift = i64::from(size.ilog2());
        sizes[0] = c.shrui(row, shift);
        at[0] = c.shrsi(at[0], shift);
        if clamps {
            at = at.iter().zip(&sizes).map(|(&index, &size)| clamp(c, index, size)).collect();
        }
        let is_inside = are_below(c, &at, &sizes);
        if traps {
            let kind = c.ident("bounds");
            let message = c.ident("an access lies outside of its surface");
            debug::Assert::build(c, is_inside, kind, message);
        }
        let access = |b: &mut Builder| {
            let index = b.zext(at[0], Type::I64);
            let offset = b.shli(index, shift);
            let address = image.in_row(b, &at[1..], offset);
            // Rows have no padding, so only the image's own texels are sure to be aligned.
            let align = u64::from(data.width() / 8);
            if stored > 0 {
                let value = join(b, ty, &args[args.len() - stored..]);
                b.store(value, address, align);
                return Values::new();
            }
            let loaded = b.load(address, ty, align);
            split(b, loaded)
        };
        let results = vec![data.ty; count - stored];
        c.if_else(is_inside, &results, access, |b| results.iter().map(|&ty| b.zero(ty)).collect())
    }))
}

fn query(opcode: &mut Opcode) -> Option<Instruction> {
    let fact = opcode.take_with(|word| match word {
        "width" | "height" | "depth" => Fact::from_keyword(word),
        _ => None,
    })?;
    opcode.take("b32").then_some(())?;
    Some(Instruction::new([Source::Address(Space::Global)], move |c, [address]| {
        let handle = mem::ToInt::build(c, address);
        [Image::texture(c, handle, Shape::Volume).0.query(c, fact)]
    }))
}
