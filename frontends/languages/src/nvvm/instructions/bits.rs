//! Logic, shifts, bit fields and permutations of bytes.

use kopt_dialects::arith::{IntBinary, IntPredicate};
use kopt_dialects::math::IntUnary;
use kopt_dialects::{Build, num};
use kopt_ir::{Builder, Type, Value};
use kopt_ptx::Opcode;

use super::{Data, Instruction, Operands};
use crate::Call;
use crate::numbers::integer_library::join_halves;
use crate::values::width;

const WORD: Type = Type::I32;

pub(super) fn lookup(c: &Call, opcode: &mut Opcode, _: &Operands) -> Option<Instruction> {
    if let Some(op) = logic(opcode.name()) {
        return Some(Instruction::new([Data::take_int(c, opcode)?.ty; 2], move |c, [x, y]| {
            [op.build(c, x, y)]
        }));
    } else if opcode.name() == "not" {
        return Some(Instruction::new([Data::take_int(c, opcode)?.ty], |c, [x]| [c.not(x)]));
    }
    let Data { ty, signed, .. } = Data::take_scalar_int(c, opcode)?;
    let count = |op: IntUnary| Instruction::new([ty], move |c, [x]| [op.build(c, x)]);
    Some(match opcode.name() {
        "cnot" => Instruction::new([ty], move |c, [x]| {
            let is_zero = c.cmpi(IntPredicate::Eq, x, 0);
            [c.zext(is_zero, ty)]
        }),
        "popc" => count(IntUnary::CtPop),
        "clz" => count(IntUnary::Ctlz),
        "brev" => Instruction::new([ty], |c, [x]| [num::BitReverse::build(c, x)]),
        "shl" => Instruction::new([ty, WORD], |c, [x, amount]| [shift(c, IntBinary::ShLI, x, amount)]),
        "shr" => Instruction::new([ty, WORD], move |c, [x, amount]| [shift_right(c, x, amount, signed)]),
        "bfind" => {
            let gives_shift = opcode.take("shiftamt");
            Instruction::new([ty], move |c, [x]| [highest_bit(c, x, signed, gives_shift)])
        }
        "bfe" => Instruction::new([ty, WORD, WORD], move |c, [x, start, length]| {
            let [start, length] = [start, length].map(|operand| c.andi(operand, 0xff));
            let shifted = shift_right(c, x, start, signed);
            [extend_from(c, shifted, length, signed)]
        }),
        "bfi" => Instruction::new([ty, ty, WORD, WORD], move |c, [field, x, start, length]| {
            let [start, length] = [start, length].map(|operand| c.andi(operand, 0xff));
            let mask = mask(c, ty, start, length);
            let placed = shift(c, IntBinary::ShLI, field, start);
            [blend(c, mask, placed, x)]
        }),
        _ if ty == WORD => of_words(opcode, signed)?,
        _ => return None,
    })
}

/// The instructions that exist only for 32 bits.
fn of_words(opcode: &mut Opcode, signed: bool) -> Option<Instruction> {
    Some(match opcode.name() {
        "lop3" => Instruction::new([WORD; 4], |c, [x, y, z, table]| [look_up(c, &[x, y, z], table, 0)]),
        "fns" => Instruction::new([WORD; 3], |c, [mask, base, offset]| [nth_set_bit(c, mask, base, offset)]),
        "prmt" => {
            let selectors = opcode.take_with(selectors_of_mode);
            Instruction::new([WORD; 3], move |c, [low, high, selector]| {
                let selector = selectors.map_or(selector, |selectors| {
                    let row = c.andi(selector, 3);
                    let start = c.shli(row, 4);
                    let start = c.zext(start, Type::I64);
                    c.shrui(selectors, start)
                });
                [permute_bytes(c, low, high, selector)]
            })
        }
        name => {
            let wraps = opcode.take_one_of(&["wrap", "clamp"])? == "wrap";
            let limit =
                move |b: &mut Builder, amount| if wraps { b.andi(amount, 31) } else { b.minui(amount, 32) };
            match name {
                "shf" => {
                    let is_left = opcode.take_one_of(&["l", "r"])? == "l";
                    Instruction::new([WORD; 3], move |c, [low, high, amount]| {
                        let amount = limit(c, amount);
                        let amount = if is_left { c.subi(32, amount) } else { amount };
                        let amount = c.zext(amount, Type::I64);
                        let both = join_halves(c, low, high);
                        let shifted = c.shrui(both, amount);
                        [c.zext(shifted, WORD)]
                    })
                }
                "szext" => Instruction::new([WORD; 2], move |c, [x, length]| {
                    let length = limit(c, length);
                    [extend_from(c, x, length, signed)]
                }),
                "bmsk" => Instruction::new([WORD; 2], move |c, operands| {
                    let [start, length] = operands.map(|operand| limit(c, operand));
                    [mask(c, WORD, start, length)]
                }),
                _ => return None,
            }
        }
    })
}

/// `and`, `or` or `xor`.
pub(super) fn logic(name: &str) -> Option<IntBinary> {
    match name {
        "and" => Some(IntBinary::AndI),
        "or" => Some(IntBinary::OrI),
        "xor" => Some(IntBinary::XOrI),
        _ => None,
    }
}

/// A shift by any 32-bit `amount`: one of the width or more shifts all bits out.
fn shift(b: &mut Builder, op: IntBinary, x: Value, amount: Value) -> Value {
    let ty = b.ty(x);
    let last = i64::from(width(b, x)) - 1;
    let clamped = b.minui(amount, last);
    let clamped = b.zext(clamped, ty);
    let shifted = op.build(b, x, clamped);
    if op == IntBinary::ShRSI {
        return shifted;
    }
    let is_gone = b.cmpi(IntPredicate::Ugt, amount, last);
    b.select(is_gone, 0, shifted)
}

fn shift_right(b: &mut Builder, x: Value, amount: Value, signed: bool) -> Value {
    shift(b, if signed { IntBinary::ShRSI } else { IntBinary::ShRUI }, x, amount)
}

/// The low `length` bits of `x`, extended to its width.
fn extend_from(b: &mut Builder, x: Value, length: Value, signed: bool) -> Value {
    let all = i64::from(width(b, x));
    let length = b.minui(length, all);
    let unused = b.subi(all, length);
    let raised = shift(b, IntBinary::ShLI, x, unused);
    shift_right(b, raised, unused, signed)
}

/// `length` ones from the bit `start` on.
fn mask(b: &mut Builder, ty: Type, start: Value, length: Value) -> Value {
    let ones = b.int(ty, -1);
    let low = extend_from(b, ones, length, false);
    shift(b, IntBinary::ShLI, low, start)
}

/// The bits of `on_set` where `mask` has ones, and else those of `on_clear`.
fn blend(b: &mut Builder, mask: Value, on_set: Value, on_clear: Value) -> Value {
    let differing = b.xori(on_set, on_clear);
    let flipped = b.andi(differing, mask);
    b.xori(on_clear, flipped)
}

/// The function of `inputs` whose truth table starts at the bit `first` of `table`, by Shannon expansion.
fn look_up(b: &mut Builder, inputs: &[Value], table: Value, first: i64) -> Value {
    let Some((&input, rest)) = inputs.split_first() else {
        let raised = b.shli(table, 31 - first);
        return b.shrsi(raised, 31);
    };
    let on_clear = look_up(b, rest, table, first);
    let on_set = look_up(b, rest, table, first + (1 << rest.len()));
    blend(b, input, on_set, on_clear)
}

/// The position of the highest bit that is no sign, or how far it is from the top; -1 if there is none.
fn highest_bit(b: &mut Builder, x: Value, signed: bool, gives_shift: bool) -> Value {
    let last = i64::from(width(b, x)) - 1;
    let signs = if signed { b.shrsi(x, last) } else { b.andi(x, 0) };
    let magnitude = b.xori(x, signs);
    let zeros = IntUnary::Ctlz.build(b, magnitude);
    let zeros = b.zext(zeros, WORD);
    if !gives_shift {
        return b.subi(last, zeros);
    }
    let is_none = b.cmpi(IntPredicate::Eq, magnitude, 0);
    b.select(is_none, -1, zeros)
}

/// `fns`: a binary search for the last position that has fewer than `|offset|` set bits between it and `base`.
fn nth_set_bit(b: &mut Builder, mask: Value, base: Value, offset: Value) -> Value {
    let is_downward = b.cmpi(IntPredicate::Slt, offset, 0);
    let mirror = |b: &mut Builder, position| {
        let mirrored = b.subi(31, position);
        b.select(is_downward, mirrored, position)
    };
    let reversed = num::BitReverse::build(b, mask);
    let mask = b.select(is_downward, reversed, mask);
    let base = b.andi(base, 31);
    let base = mirror(b, base);
    // An offset of 0 asks about `base` alone.
    let is_here = b.cmpi(IntPredicate::Eq, offset, 0);
    let all = b.int(WORD, -1);
    let window = b.select(is_here, 1, all);
    let window = b.shli(window, base);
    let candidates = b.andi(mask, window);
    let wanted = IntUnary::AbsI.build(b, offset);
    let wanted = b.maxui(wanted, 1);
    let start = b.int(WORD, 0);
    let position = [16, 8, 4, 2, 1].into_iter().fold(start, |position, step| {
        let further = b.ori(position, step);
        let unused = b.subi(32, further);
        let below = b.shli(candidates, unused);
        let count = IntUnary::CtPop.build(b, below);
        let is_short = b.cmpi(IntPredicate::Ult, count, wanted);
        b.select(is_short, further, position)
    });
    let position = mirror(b, position);
    let count = IntUnary::CtPop.build(b, candidates);
    let is_found = b.cmpi(IntPredicate::Uge, count, wanted);
    b.select(is_found, position, -1)
}

/// The four selectors that a mode of `prmt` chooses from, the first lowest.
fn selectors_of_mode(mode: &str) -> Option<i64> {
    match mode {
        "f4e" => Some(0x6543_5432_4321_3210),
        "b4e" => Some(0x0123_7012_6701_5670),
        "rc8" => Some(0x3333_2222_1111_0000),
        "ecl" => Some(0x3333_3222_3211_3210),
        "ecr" => Some(0x3210_2210_1110_0000),
        "rc16" => Some(0x3232_1010_3232_1010),
        _ => None,
    }
}

/// Each nibble of `selector` picks one of eight bytes, or with its top bit, that byte's sign.
fn permute_bytes(b: &mut Builder, low: Value, high: Value, selector: Value) -> Value {
    let bytes = join_halves(b, low, high);
    let selector = b.zext(selector, Type::I64);
    let mut result = b.int(WORD, 0);
    for position in 0..4 {
        let nibble = b.shrui(selector, 4 * position);
        let index = b.andi(nibble, 7);
        let wants_sign = b.shrui(nibble, 3);
        let shift = b.shli(index, 3);
        let wants_sign = b.zext(wants_sign, Type::I1);
        let picked = b.shrui(bytes, shift);
        let byte = b.zext(picked, Type::I8);
        let sign = b.shrsi(byte, 7);
        let byte = b.select(wants_sign, sign, byte);
        let word = b.zext(byte, WORD);
        let placed = b.shli(word, 8 * position);
        result = b.ori(result, placed);
    }
    result
}
