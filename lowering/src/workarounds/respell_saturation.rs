//! NVIDIA's Vulkan driver 580 recognizes an unsigned sum or difference that saturates, and in some kernels then
//! computes it in 32 bits although it has 64 or 16.
//!
//! However it is spelled, it is a sum and a choice, of which one takes the other's result:
//!
//! ```text
//! a < b ? 0 : a - b          a < b ? zero : a - b
//! (a - b) & -(a >= b)        ((a - b) + zero) & -(a >= b)
//! max(a, b) - b              (max(a, b) ^ zero) - b
//! a - (a != 0)               a - ((a != 0) ^ zero)
//! ```

use kopt_dialects::arith::{self, Cast, IntBinary};
use kopt_dialects::num;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Def, Op, Result, Type, Use, Value, pass};
use kopt_passes::analysis::Loops;

use super::opaque::{Barriers, choices, defined_at};

/// Puts an optimization barrier between each sum or difference that is not of 32 bits and a choice that may make
/// it saturate.
#[pass("respell-saturation", on = Functions)]
pub struct RespellSaturation {}

impl Pass for RespellSaturation {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let loops = cx.analysis::<Loops>(ir);
        let mut exposed: Vec<Use> = ir.walk().flat_map(|op| exposed_operands(ir, &loops, op)).collect();
        let choices = choices(ir);
        for value in ir.walk().flat_map(|op| defined_at(ir, op)) {
            let arms = &choices[value];
            let is_bound = |&&arm: &&Use| matches!(ir.const_i64(ir.used_value(arm)), Some(0 | -1));
            if arms.iter().any(|&arm| is_sum(ir, ir.used_value(arm))) && is_choice(ir, &loops, value) {
                exposed.extend(arms.iter().filter(is_bound));
            }
        }
        let mut barriers = Barriers::default();
        exposed.into_iter().for_each(|operand| barriers.hide(ir, operand));
        Ok(())
    }
}

/// The choices that `op` adds up, or the sums that it masks.
fn exposed_operands(ir: &Body, loops: &Loops, op: Op) -> Vec<Use> {
    let Some(kind) = ir.family::<IntBinary>(op) else { return Vec::new() };
    if !is_affected(ir.ty(ir.result(op))) {
        return Vec::new();
    }
    let is_exposed = |&side: &usize| {
        let value = ir.operands(op)[side];
        let other = ir.operands(op)[1 - side];
        match kind {
            IntBinary::AddI | IntBinary::SubI => {
                let tests_other = |test: arith::CmpI| ir.operands(*test).contains(&other);
                is_choice(ir, loops, value) || comparison_in(ir, value).is_some_and(tests_other)
            }
            IntBinary::AndI | IntBinary::OrI | IntBinary::MulI => {
                is_sum(ir, value) && comparison_in(ir, other).is_some()
            }
            _ => false,
        }
    };
    (0..2).filter(is_exposed).map(|side| ir.operand_uses(op).at(side)).collect()
}

fn is_affected(ty: Type) -> bool {
    matches!(ty, Type::I8 | Type::I16 | Type::I64)
}

fn is_sum(ir: &Body, value: Value) -> bool {
    let value = ir.def::<num::Freeze>(value).map_or(value, |freeze| ir.operands(*freeze)[0]);
    let kind = ir.defining_op(value).and_then(|op| ir.family(op));
    is_affected(ir.ty(value)) && matches!(kind, Some(IntBinary::AddI | IntBinary::SubI))
}

/// Whether `value` is one of several, by a test that is made anew each time.
fn is_choice(ir: &Body, loops: &Loops, value: Value) -> bool {
    match ir.origin(value) {
        Def::Arg(block, _) => {
            !ir.is_entry(block) && loops.loop_of(block).is_none_or(|id| loops.header(id) != block)
        }
        _ => ir.defining_op(value).is_some_and(|op| {
            ir.is::<arith::Select>(op) || matches!(ir.family(op), Some(IntBinary::MinUI | IntBinary::MaxUI))
        }),
    }
}

/// The comparison of which `value` is the result as a number, perhaps negated or less one.
fn comparison_in(ir: &Body, value: Value) -> Option<arith::CmpI> {
    let extended = |value| {
        let op = ir.defining_op(value)?;
        matches!(ir.family(op)?, Cast::ExtUI | Cast::ExtSI).then(|| ir.def(ir.operands(op)[0]))?
    };
    extended(value).or_else(|| match *ir.operands(ir.defining_op(value)?) {
        [constant, flag] | [flag, constant] if ir.constant(constant).is_some() => extended(flag),
        _ => None,
    })
}
