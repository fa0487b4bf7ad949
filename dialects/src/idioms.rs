//! What the instructions and libraries of several front ends ask for, and no single op does.

use kopt_ir::{ApInt, Builder, FloatKind, Type, Value, Values};

use crate::arith::{FastMath, IntPredicate};
use crate::math::{Binary, Unary};
use crate::{Build, math, vector};

/// The lanes of a vector, or a scalar alone.
pub fn split(b: &mut Builder, value: Value) -> Values {
    match b.ty(value).lanes(b) {
        Some(count) => (0..count).map(|lane| vector::Extract::lane(b, value, lane)).collect(),
        None => Values::from_elem(value, 1),
    }
}

/// Undoes [`split`].
pub fn join(b: &mut Builder, ty: Type, lanes: &[Value]) -> Value {
    if ty.lanes(b).is_some() { vector::FromElements::build(b, lanes, ty) } else { lanes[0] }
}

/// The bits of `value` as the type `to`, whose lanes may have another width. The first lane is lowest.
pub fn reinterpret(b: &mut Builder, value: Value, to: Type) -> Value {
    let from = b.ty(value);
    if from.lanes(b) == to.lanes(b) {
        return b.bitcast(value, to);
    }
    let [old, new] = [from, to].map(|ty| ty.scalar(b).scalar_width().expect("a number type"));
    let pieces: Values = split(b, value).into_iter().map(|lane| b.bitcast(lane, Type::int(old))).collect();
    let lane = |position: u32| {
        let start = position * new;
        let mut bits = None;
        for index in start / old..=(start + new - 1) / old {
            let piece = pieces[index as usize];
            let piece =
                if start > index * old { b.shrui(piece, i64::from(start - index * old)) } else { piece };
            let piece = b.zext(piece, Type::int(new));
            let piece =
                if start < index * old { b.shli(piece, i64::from(index * old - start)) } else { piece };
            bits = Some(bits.map_or(piece, |bits| b.ori(bits, piece)));
        }
        let ty = to.scalar(b);
        b.bitcast(bits.expect("a lane has bits"), ty)
    };
    let lanes: Values = (0..pieces.len() as u32 * old / new).map(lane).collect();
    join(b, to, &lanes)
}

/// `a * b + c`, rounded once or twice as suits the target.
pub fn multiply_add(b: &mut Builder, [first, second, addend]: [Value; 3], flags: FastMath) -> Value {
    let product = b.mulf(first, second);
    let sum = b.addf(product, addend);
    for op in [product, sum].map(|value| b.defining_op(value).expect("a result")) {
        (flags | FastMath::CONTRACT).apply(b, op);
    }
    sum
}

/// The fraction and the whole part of a float, both with its sign, as C's `modf` gives them.
pub fn split_whole(b: &mut Builder, value: Value) -> [Value; 2] {
    let whole = Unary::Trunc.build(b, value);
    let is_infinite = math::IsInf::build(b, value);
    let rest = b.subf(value, whole);
    let zero = b.zero(b.ty(value));
    let fraction = b.select(is_infinite, zero, rest);
    [Binary::CopySign.build(b, fraction, value), whole]
}

/// Whether an IEEE float is in one of `classes`. From the lowest bit, those are: signalling NaN, quiet
/// NaN, then negative infinity, normal, subnormal and zero, then the positive ones in the opposite order.
pub fn is_in_classes(b: &mut Builder, value: Value, classes: u32) -> Value {
    let float = b.ty(value).scalar(b);
    let ty = b.ty(value);
    let width = float.scalar_width().expect("a float");
    let fraction_bits = match float.float_kind() {
        Some(FloatKind::F16) => 10,
        Some(FloatKind::BF16) => 7,
        Some(FloatKind::F32) => 23,
        _ => 52,
    };
    let sign = 1_u64 << (width - 1);
    let normal = 1_u64 << fraction_bits;
    let infinity = sign - normal;
    let quiet = infinity + normal / 2;
    let int = ty.with_scalar(b, Type::int(width));
    let bits = b.bitcast(value, int);
    let magnitude = b.andi(bits, (sign - 1) as i64);
    // The first pattern of bits of zero, subnormal, normal and infinite numbers, and of NaNs.
    let starts = [0, 1, normal, infinity, infinity + 1];
    let mut result = b.int(ty.with_scalar(b, Type::I1), 0);
    for class in (0..10).filter(|class| classes >> class & 1 == 1) {
        let (tested, start, end) = match class {
            0 => (magnitude, infinity + 1, quiet),
            1 => (magnitude, quiet, sign),
            2..=5 => (bits, sign + starts[5 - class], sign + starts[6 - class]),
            _ => (bits, starts[class - 6], starts[class - 5]),
        };
        let start_bits = b.bits(int, ApInt::from_u64(width, start));
        let above = b.subi(tested, start_bits);
        let is_in = b.cmpi(IntPredicate::Ult, above, (end - start) as i64);
        result = b.ori(result, is_in);
    }
    result
}
