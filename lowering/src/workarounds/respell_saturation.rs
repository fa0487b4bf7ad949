//! NVIDIA's Vulkan driver 580 recognizes an unsigned sum or difference that saturates, and in some kernels then
//! computes one of 64 bits in 32, leaving the upper half undefined. Selecting each half apart does not help.

use kopt_dialects::arith::{self, IntBinary, IntPredicate};
use kopt_dialects::{Build, num};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Result, Type, Value, pass};

/// Replaces each choice, by an unsigned comparison, between an `i64` sum or difference and all zeros or all ones.
/// The comparison becomes a mask that is computed from the bits of its operands.
#[pass("respell-saturation", on = Functions)]
pub struct RespellSaturation {}

/// A select that gives `bound` if `below[0] < below[1]` is `saturates_if`, and else `wrapped`.
struct Saturation {
    below: [Value; 2],
    saturates_if: bool,
    bound: i64,
    wrapped: Value,
}

impl Pass for RespellSaturation {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        for op in ir.find_all::<arith::Select>() {
            let Some(Saturation { below, saturates_if, bound, wrapped }) = saturation(ir, op) else {
                continue;
            };
            let b = &mut Builder::before(ir, *op);
            let mask = mask_if_below(b, below);
            let mask = if saturates_if == (bound == 0) { b.not(mask) } else { mask };
            // It may be poison where the select did not choose it.
            let wrapped = num::Freeze::build(b, wrapped);
            let result = if bound == 0 { b.andi(wrapped, mask) } else { b.ori(wrapped, mask) };
            b.replace(*op, &[result]);
        }
        Ok(())
    }
}

fn saturation(ir: &Body, select: arith::Select) -> Option<Saturation> {
    let on_true = select.true_value(ir);
    let on_false = select.false_value(ir);
    let test = ir.def::<arith::CmpI>(select.condition(ir))?;
    let (lhs, rhs) = (test.lhs(ir), test.rhs(ir));
    if ir.ty(lhs) != Type::I64 || ir.ty(on_true) != Type::I64 {
        return None;
    }
    let (below, holds_if_below) = match test.predicate(ir) {
        IntPredicate::Ult => ([lhs, rhs], true),
        IntPredicate::Ugt => ([rhs, lhs], true),
        IntPredicate::Uge => ([lhs, rhs], false),
        IntPredicate::Ule => ([rhs, lhs], false),
        _ => return None,
    };
    let arms = [(on_true, on_false, holds_if_below), (on_false, on_true, !holds_if_below)];
    arms.into_iter().find_map(|(bound, wrapped, saturates_if)| {
        let bound = ir.const_i64(bound).filter(|bound| matches!(bound, 0 | -1))?;
        let is_sum =
            [IntBinary::AddI, IntBinary::SubI].iter().any(|kind| kind.operands_of(ir, wrapped).is_some());
        is_sum.then_some(Saturation { below, saturates_if, bound, wrapped })
    })
}

/// All ones if `x < y`: the borrow out of the top bit of `x - y`, spread over the word.
fn mask_if_below(b: &mut Builder, [x, y]: [Value; 2]) -> Value {
    let difference = b.subi(x, y);
    let not_x = b.not(x);
    let generated = b.andi(not_x, y);
    let passed_on = b.ori(not_x, y);
    let passed_on = b.andi(passed_on, difference);
    let borrow = b.ori(generated, passed_on);
    b.shrsi(borrow, 63)
}
