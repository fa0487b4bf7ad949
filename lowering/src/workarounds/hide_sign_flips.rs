//! NVIDIA's Vulkan driver 580 makes a negation of the flip of an `f32`'s sign bit. Unless it was asked to keep
//! subnormal numbers, that flushes them, although the kernel only moved bits.

use kopt_dialects::arith::{self, IntBinary};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Op, Result, Type, Use, pass};

use super::opaque::Barriers;

/// Puts an optimization barrier on the constant with which the sign bit of an `f32` is flipped.
#[pass("hide-sign-flips", on = Functions)]
pub struct HideSignFlips {}

impl Pass for HideSignFlips {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let exposed: Vec<Use> = ir.walk().filter_map(|op| sign_bit_of_flip(ir, op)).collect();
        let mut barriers = Barriers::default();
        exposed.into_iter().for_each(|operand| barriers.hide(ir, operand));
        Ok(())
    }
}

fn sign_bit_of_flip(ir: &Body, op: Op) -> Option<Use> {
    if !matches!(ir.family(op)?, IntBinary::XOrI | IntBinary::AddI | IntBinary::SubI) {
        return None;
    }
    let bits = ir.result(op);
    let was_float = ir.operands(op).iter().any(|&operand| ir.def::<arith::Bitcast>(operand).is_some());
    let becomes_float = ir.users(bits).any(|user| ir.is::<arith::Bitcast>(user));
    let is_sign_bit = |&operand: &Use| ir.const_i64(ir.used_value(operand)) == Some(i32::MIN.into());
    (ir.ty(bits) == Type::I32 && (was_float || becomes_float))
        .then(|| ir.operand_uses(op).iter().find(is_sign_bit))?
}
