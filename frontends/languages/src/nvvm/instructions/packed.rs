//! Dot products and SIMD arithmetic on the bytes and halves of a word.

use kopt_dialects::Build;
use kopt_dialects::arith::IntPredicate;
use kopt_ir::{Builder, Type, Value};
use kopt_ptx::Opcode;

use super::compare::int_predicate;
use super::{Instruction, Operands};
use crate::Call;
use crate::numbers::conversions::{Number, saturate};
use crate::numbers::integer_library::{distance, dot_product, field};
use crate::values::extend;

const WORD: Type = Type::I32;

pub(super) fn lookup(_: &Call, opcode: &mut Opcode, _: &Operands) -> Option<Instruction> {
    match opcode.name() {
        "dp4a" => {
            let signed = take_signs(opcode)?;
            Some(Instruction::new([WORD; 3], move |c, [x, y, addend]| {
                [dot_product(c, [x, y], [8; 2], signed, addend)]
            }))
        }
        "dp2a" => {
            let half = u32::from(opcode.take_one_of(&["lo", "hi"])? == "hi");
            let signed = take_signs(opcode)?;
            Some(Instruction::new([WORD; 3], move |c, [x, y, addend]| {
                let bytes = field(c, y, half, 16);
                [dot_product(c, [x, bytes], [16, 8], signed, addend)]
            }))
        }
        _ => video(opcode),
    }
}

fn take_sign(opcode: &mut Opcode) -> Option<bool> {
    Some(opcode.take_one_of(&["s32", "u32"])? == "s32")
}

fn take_signs(opcode: &mut Opcode) -> Option<[bool; 2]> {
    Some([take_sign(opcode)?, take_sign(opcode)?])
}

/// `vadd4`, `vset2` and the like, on all lanes in their own order. The lanes' results are packed or summed.
fn video(opcode: &mut Opcode) -> Option<Instruction> {
    let (name, lanes) = match opcode.name().strip_suffix('4') {
        Some(name) => (name, 4),
        None => (opcode.name().strip_suffix('2')?, 2),
    };
    let width = 32 / lanes;
    type OnLanes = Box<dyn Fn(&mut Builder, Value, Value) -> Value>;
    let compute: OnLanes = match name {
        "vadd" => Box::new(|b, x, y| b.addi(x, y)),
        "vsub" => Box::new(|b, x, y| b.subi(x, y)),
        "vabsdiff" => Box::new(|b, x, y| distance(b, x, y, true)),
        "vmin" => Box::new(|b, x, y| b.minsi(x, y)),
        "vmax" => Box::new(|b, x, y| b.maxsi(x, y)),
        "vavrg" => Box::new(average),
        "vset" => {
            let predicate = opcode.take_with(|word| int_predicate(word, true))?;
            Box::new(move |b, x, y| {
                let holds = b.cmpi(predicate, x, y);
                b.zext(holds, WORD)
            })
        }
        _ => return None,
    };
    let lane = Number { ty: Type::int(width), signed: name != "vset" && take_sign(opcode)? };
    let signed = take_signs(opcode)?;
    let secondary = opcode.take_one_of(&["sat", "add"]);
    let saturates = secondary == Some("sat");
    let accumulates = secondary == Some("add");
    Some(Instruction::new([WORD; 3], move |c, [x, y, addend]| {
        let start = if accumulates { addend } else { c.int(WORD, 0) };
        [(0..lanes).fold(start, |sum, index| {
            let [x, y] = [(x, signed[0]), (y, signed[1])].map(|(word, signed)| {
                let field = field(c, word, index, width);
                extend(c, field, WORD, signed)
            });
            let mut term = compute(c, x, y);
            if !accumulates {
                let narrow = if saturates { saturate(c, term, true, lane) } else { c.zext(term, lane.ty) };
                let field = c.zext(narrow, WORD);
                term = c.shli(field, i64::from(index * width));
            }
            c.addi(sum, term)
        })]
    }))
}

/// Half of the sum, rounded away from zero.
fn average(b: &mut Builder, x: Value, y: Value) -> Value {
    let sum = b.addi(x, y);
    let is_positive = b.cmpi(IntPredicate::Sge, sum, 0);
    let up = b.zext(is_positive, WORD);
    let sum = b.addi(sum, up);
    b.shrsi(sum, 1)
}
