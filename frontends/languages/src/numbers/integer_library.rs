//! The functions of integers that the libraries of C, CUDA, AMD and OpenCL have in common, by their plain names.

use kopt_dialects::arith::{self, IntBinary, IntPredicate};
use kopt_dialects::math::IntUnary;
use kopt_dialects::{Build, num};
use kopt_ir::{Builder, Type, Value};

use crate::Arg::Ints;
use crate::Rule;
use crate::values::{extend, ints_like, width};

/// The rule for a function of integers of any width, which are `signed` or not.
pub(crate) fn integer_function(name: &str, signed: bool) -> Option<Rule> {
    let count = |op: IntUnary| Rule::op([Ints], op.def());
    let saturating = |kind| Rule::new([Ints; 2], move |c, [x, y]| num::Saturating::build(c, kind, x, y));
    let binary = |compute: Binary| Rule::new([Ints; 2], move |c, [x, y]| compute(c, x, y, signed));
    let plus_third = |compute: Binary| {
        Rule::new([Ints; 3], move |c, [x, y, addend]| {
            let term = compute(c, x, y, signed);
            c.addi(term, addend)
        })
    };
    Some(match name {
        "min" => binary(minimum),
        "max" => binary(maximum),
        "abs" if signed => count(IntUnary::AbsI),
        "abs" => Rule::new([Ints], |_, [x]| x),
        "clz" => count(IntUnary::Ctlz),
        "ctz" => count(IntUnary::Cttz),
        "popc" | "popcount" => count(IntUnary::CtPop),
        "brev" => Rule::op([Ints], num::BitReverse::DEF),
        "ffs" => Rule::new([Ints], |c, [x]| {
            let zeros = IntUnary::Cttz.build(c, x);
            let is_zero = c.cmpi(IntPredicate::Eq, x, 0);
            let position = c.addi(zeros, 1);
            c.select(is_zero, 0, position)
        }),
        "rotate" => Rule::new([Ints; 2], |c, [x, amount]| num::FunnelLeft::build(c, x, x, amount)),
        "add_sat" => saturating(if signed { num::Checked::AddS } else { num::Checked::AddU }),
        "sub_sat" => saturating(if signed { num::Checked::SubS } else { num::Checked::SubU }),
        "abs_diff" => binary(distance),
        "sad" => plus_third(distance),
        "mulhi" | "mul_hi" => binary(high_product),
        "mad_hi" => plus_third(high_product),
        "mul24" => binary(product_of_24_bits),
        "mad24" => plus_third(product_of_24_bits),
        "hadd" => binary(|b, x, y, signed| {
            let common = b.andi(x, y);
            let half = half_of_differing(b, x, y, signed);
            b.addi(common, half)
        }),
        "rhadd" => binary(|b, x, y, signed| {
            let either = b.ori(x, y);
            let half = half_of_differing(b, x, y, signed);
            b.subi(either, half)
        }),
        "clamp" => Rule::new([Ints; 3], move |c, [x, low, high]| {
            let raised = maximum(c, x, low, signed);
            minimum(c, raised, high, signed)
        }),
        _ => return None,
    })
}

/// A function of two integers, and of whether they are signed.
type Binary = fn(&mut Builder, Value, Value, bool) -> Value;

pub(crate) fn minimum(b: &mut Builder, x: Value, y: Value, signed: bool) -> Value {
    if signed { b.minsi(x, y) } else { b.minui(x, y) }
}

pub(crate) fn maximum(b: &mut Builder, x: Value, y: Value, signed: bool) -> Value {
    if signed { b.maxsi(x, y) } else { b.maxui(x, y) }
}

pub(crate) fn shift_right(b: &mut Builder, x: Value, amount: Value, signed: bool) -> Value {
    if signed { IntBinary::ShRSI } else { IntBinary::ShRUI }.build(b, x, amount)
}

/// `|x - y|`, as an unsigned number.
pub(crate) fn distance(b: &mut Builder, x: Value, y: Value, signed: bool) -> Value {
    let high = maximum(b, x, y, signed);
    let low = minimum(b, x, y, signed);
    b.subi(high, low)
}

pub(crate) fn high_product(b: &mut Builder, x: Value, y: Value, signed: bool) -> Value {
    if signed { arith::MulSIExtended::build(b, x, y)[1] } else { arith::MulUIExtended::build(b, x, y)[1] }
}

/// The product of the low 24 bits of `x` and `y`, in their type.
pub(crate) fn product_of_24_bits(b: &mut Builder, x: Value, y: Value, signed: bool) -> Value {
    let ty = b.ty(x);
    let unused = b.int(ty, (i64::from(width(b, x)) - 24).max(0));
    let [x, y] = [x, y].map(|factor| {
        let raised = b.shli(factor, unused);
        shift_right(b, raised, unused, signed)
    });
    b.muli(x, y)
}

/// `x` at twice its width.
pub(crate) fn doubled(b: &mut Builder, x: Value, signed: bool) -> Value {
    let ty = ints_like(b, x, 2 * width(b, x).min(64));
    extend(b, x, ty, signed)
}

/// The integer of twice the width that has these halves.
pub(crate) fn join_halves(b: &mut Builder, low: Value, high: Value) -> Value {
    let half = width(b, low);
    let [low, high] = [low, high].map(|part| doubled(b, part, false));
    let high = b.shli(high, i64::from(half));
    b.ori(high, low)
}

/// `addend` plus the products of the fields of `factors`, which have these widths and are signed or not.
pub(crate) fn dot_product(
    b: &mut Builder,
    factors: [Value; 2],
    widths: [u32; 2],
    signed: [bool; 2],
    addend: Value,
) -> Value {
    let ty = b.ty(addend);
    let count = width(b, factors[0]) / widths[0];
    (0..count).fold(addend, |sum, index| {
        let [x, y] = [0, 1].map(|side| {
            let field = field(b, factors[side], index, widths[side]);
            extend(b, field, ty, signed[side])
        });
        let product = b.muli(x, y);
        b.addi(sum, product)
    })
}

/// The field `index` of those of `width` bits that make up the integer `word`, the lowest first.
pub(crate) fn field(b: &mut Builder, word: Value, index: u32, width: u32) -> Value {
    let shifted = if index == 0 { word } else { b.shrui(word, i64::from(index * width)) };
    b.zext(shifted, Type::int(width))
}

fn half_of_differing(b: &mut Builder, x: Value, y: Value, signed: bool) -> Value {
    let differing = b.xori(x, y);
    let ty = b.ty(x);
    let one = b.int(ty, 1);
    shift_right(b, differing, one, signed)
}
