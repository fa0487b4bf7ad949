//! Converts the basic ops on illegal integers to ops on their limbs.

use kopt_dialects::arith::{self, Cast, IntBinary};
use kopt_dialects::math::IntUnary;
use kopt_dialects::{Build, mem, num, ub};
use kopt_ir::rewrite::{Conversion, Converter};
use kopt_ir::{Attr, Body, Builder, Context, Op, Result, Traits, Type, Types, Value, Values};

use super::is_illegal;
use super::limbs::{Wide, is_known_zero, limb_types};
use crate::legalize::driver::{rebuild_with, refuse, split_param_attrs, types_of};
use crate::legalize::emit::{Emit, one, width_of};
use crate::legalize::routines::{Routine, Routines};

pub(super) struct ToLimbs<'a, 'b>(pub &'a mut Routines<'b>);

impl Conversion for ToLimbs<'_, '_> {
    fn convert_type(&self, _: &Context, ty: Type) -> Option<Types> {
        ty.int_width().filter(|_| is_illegal(ty)).map(limb_types)
    }

    fn convert_op(&mut self, op: Op, c: &mut Converter) -> Result<bool> {
        let is_forwarded = c.has(op, Traits::TERMINATOR) || c.has(op, Traits::FORWARDS);
        let Some(ty) = types_of(c, op).find(|&ty| is_illegal(ty)).filter(|_| !is_forwarded) else {
            return Ok(false);
        };
        if let Some(store) = c.cast::<mem::Store>(op) {
            let value = wide(c, store.value(c));
            store_limbs(c, store, &value);
            c.replace(op, &[]);
        } else {
            let limbs = self.result_limbs(c, op);
            let refusal = || refuse(c, op, self.0.target, format!("it has no form for '{}'", ty.display(c)));
            let limbs = limbs.ok_or_else(refusal)?;
            c.replace_parts(op, &[&limbs]);
        }
        Ok(true)
    }

    fn convert_arg_attrs(
        &self,
        ir: &Body,
        _: usize,
        _: Type,
        attrs: Option<Attr>,
        parts: &[Type],
    ) -> Vec<Option<Attr>> {
        split_param_attrs(ir, attrs, parts)
    }
}

fn wide(c: &Converter, value: Value) -> Wide {
    Wide { limbs: c.parts(value), width: width_of(c, value) }
}

impl ToLimbs<'_, '_> {
    /// The limbs of the one result of `op`.
    fn result_limbs(&mut self, c: &mut Converter, op: Op) -> Option<Values> {
        let (args, &[ty]) = (Values::from_slice(c.operands(op)), &c.result_types(op)[..]) else {
            return None;
        };
        let width = ty.int_or_index_width()?;
        let result = if let Some(constant) = c.cast::<arith::Constant>(op) {
            let bits = constant.value(c).as_int(c)?.clone();
            Wide::constant(c, &bits)
        } else if let Some(binary) = c.family::<IntBinary>(op) {
            self.binary(c, binary, args[0], args[1])?
        } else if let Some(count) = c.family::<IntUnary>(op) {
            wide(c, args[0]).count_bits(c, count)
        } else if let Some(cast) = c.family::<Cast>(op) {
            return convert_cast(c, cast, args[0], ty);
        } else if let Some(compare) = c.cast::<arith::CmpI>(op) {
            let predicate = compare.predicate(c);
            let lhs = wide(c, args[0]);
            let rhs = wide(c, args[1]);
            return Some(one(lhs.compare(c, predicate, &rhs)));
        } else if c.is::<arith::Select>(op) {
            let pairs = c.parts(args[1]).into_iter().zip(c.parts(args[2]));
            return Some(pairs.map(|(on_true, on_false)| c.select(args[0], on_true, on_false)).collect());
        } else if let Some(load) = c.cast::<mem::Load>(op) {
            load_limbs(c, load, width)
        } else if c.is::<num::Freeze>(op) {
            let limbs = c.parts(args[0]).into_iter().map(|limb| num::Freeze::build(c, limb)).collect();
            Wide::wrapping(c, limbs, width)
        } else if c.is::<ub::Poison>(op) || c.is::<mem::Undef>(op) {
            let limbs =
                limb_types(width).into_iter().map(|limb| rebuild_with(c, op, &[], &[limb])[0]).collect();
            Wide::wrapping(c, limbs, width)
        } else {
            return None;
        };
        Some(result.limbs)
    }

    fn binary(&mut self, c: &mut Converter, kind: IntBinary, lhs: Value, rhs: Value) -> Option<Wide> {
        let (x, y) = (wide(c, lhs), wide(c, rhs));
        Some(match kind {
            IntBinary::AddI => x.add(c, &y),
            IntBinary::SubI => x.sub(c, &y),
            IntBinary::MulI if x.width > 64 && is_signed_word(c, lhs) && is_signed_word(c, rhs) => {
                let limbs = Values::from_slice(&arith::MulSIExtended::build(c, x.limbs[0], y.limbs[0]));
                Wide { limbs, width: 128 }.resize(c, x.width, true)
            }
            IntBinary::MulI => x.mul(c, &y),
            IntBinary::AndI | IntBinary::OrI | IntBinary::XOrI => x.bitwise(c, kind, &y),
            IntBinary::ShLI | IntBinary::ShRUI | IntBinary::ShRSI => x.shift(c, kind, y.limbs[0]),
            IntBinary::DivUI | IntBinary::RemUI => self.divide(c, kind, &x, &y),
            _ => return None,
        })
    }

    /// Divides at the width of the limbs that may not be zero.
    fn divide(&mut self, b: &mut Builder, kind: IntBinary, x: &Wide, y: &Wide) -> Wide {
        let is_used = |&place: &usize| !is_known_zero(b, x.limbs[place]) || !is_known_zero(b, y.limbs[place]);
        let count = (1..x.limbs.len()).rfind(is_used).unwrap_or(0) + 1;
        if count == 1 {
            let low = kind.build(b, x.limbs[0], y.limbs[0]);
            return Wide::from_low(b, low, x.width);
        }
        let width = 64 * count as u32;
        let args = [&x.limbs[..count], &y.limbs[..count]].concat();
        let results = self.0.call(b, Routine::Division(width), &args, &vec![Type::I64; 2 * count]);
        let wanted = if kind == IntBinary::DivUI { &results[..count] } else { &results[count..] };
        Wide { limbs: wanted.into(), width }.resize(b, x.width, false)
    }
}

/// Whether the wide `value` is its low limb, extended with the sign.
fn is_signed_word(ir: &Body, value: Value) -> bool {
    let source_width = |op| ir.ty(ir.operands(op)[0]).int_or_index_width();
    match ir.defining_op(value).and_then(|op| Some((ir.family::<Cast>(op)?, source_width(op)?))) {
        Some((Cast::ExtSI | Cast::IndexCast, width)) => width <= 64,
        Some((Cast::ExtUI, width)) => width < 64,
        _ => ir.const_i64(value).is_some(),
    }
}

fn convert_cast(c: &mut Converter, cast: Cast, input: Value, ty: Type) -> Option<Values> {
    let is_signed = matches!(cast, Cast::ExtSI | Cast::IndexCast);
    let source = match c.ty(input) {
        Type::INDEX => Wide { limbs: one(c.zext(input, Type::I64)), width: 64 },
        source => Wide { limbs: c.parts(input), width: source.int_width()? },
    };
    let limbs = source.resize(c, ty.int_or_index_width()?, is_signed).limbs;
    Some(if ty == Type::INDEX { one(c.zext(limbs[0], ty)) } else { limbs })
}

/// The offset and the size of each access to limb number `limb` of an integer in memory. No byte past it is touched.
fn pieces(width: u32, limb: usize) -> impl Iterator<Item = (u64, u32)> {
    let start = 8 * limb as u32;
    let bytes = (width.div_ceil(8) - 8 * limb as u32).min(8);
    let sizes = [8, 4, 2, 1].into_iter().filter(move |size| bytes & size != 0);
    sizes.map(move |size| (u64::from(start + (bytes & !(2 * size - 1))), size))
}

fn load_limbs(b: &mut Builder, load: mem::Load, width: u32) -> Wide {
    let load_limb = |(limb, ty)| {
        let pieces =
            pieces(width, limb).map(|(offset, size)| b.load_piece(load, offset, Type::int(8 * size)));
        let pieces: Values = pieces.collect();
        b.concatenate(&pieces, ty)
    };
    let limbs = limb_types(width).into_iter().enumerate().map(load_limb).collect();
    if width.is_multiple_of(8) { Wide { limbs, width } } else { Wide::wrapping(b, limbs, width) }
}

fn store_limbs(b: &mut Builder, store: mem::Store, value: &Wide) {
    for (limb, &bits) in value.limbs.iter().enumerate() {
        for (offset, size) in pieces(value.width, limb) {
            let piece = b.field(bits, 8 * (offset % 8), Type::int(8 * size));
            b.store_piece(store, offset, piece);
        }
    }
}
