//! NVIDIA's Vulkan driver 580 turns one bit of a 64-bit integer into a truth value with 32-bit constants, whose upper
//! halves are then whatever other constants the kernel has. So the result depends on unrelated code.
//!
//! Its optimizer makes that conversion wherever it sees a single bit in use, as in `(x & 1) * y`, also when it has only
//! just found out that the mask is 1. So it does not get to see one:
//!
//! ```text
//! (x & 1) * y        ((x & 1) ^ zero) * y
//! (bool)x            (bool)((int)x ^ zero)
//! ```

use kopt_dialects::Build;
use kopt_dialects::arith::{self, IntBinary};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Op, Result, Type, Use, Value, pass};

use super::opaque::Barriers;

/// Puts an optimization barrier after each `and` that may leave one bit of an `i64`, and truncates an `i64` to `i1`
/// by way of an `i32` behind one.
#[pass("hide-single-bits", on = Functions)]
pub struct HideSingleBits {}

impl Pass for HideSingleBits {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let masks = ir.walk().filter(|&op| may_leave_one_bit(ir, op));
        let exposed: Vec<Use> = masks.flat_map(|op| ir.uses(ir.result(op))).collect();
        let mut barriers = Barriers::default();
        exposed.into_iter().for_each(|operand| barriers.hide(ir, operand));
        for truncation in ir.find_all::<arith::TruncI>() {
            let input = ir.operands(*truncation)[0];
            if ir.ty(ir.result(*truncation)) == Type::I1 && is_from_64_bits(ir, input) {
                let word = Builder::before(ir, *truncation).zext(input, Type::I32);
                ir.set_operand(*truncation, 0, word);
                barriers.hide(ir, ir.operand_uses(*truncation).at(0));
            }
        }
        Ok(())
    }
}

fn may_leave_one_bit(ir: &Body, op: Op) -> bool {
    let is_wider_mask = |&operand: &Value| ir.const_u64(operand).is_some_and(|mask| !mask.is_power_of_two());
    ir.family(op) == Some(IntBinary::AndI)
        && ir.ty(ir.result(op)) != Type::I1
        && ir.operands(op).iter().any(|&operand| is_from_64_bits(ir, operand))
        && !ir.operands(op).iter().any(is_wider_mask)
}

/// Whether `value` is an `i64` or the low bits of one.
fn is_from_64_bits(ir: &Body, value: Value) -> bool {
    let whole = ir.def::<arith::TruncI>(value).map_or(value, |truncation| ir.operands(*truncation)[0]);
    ir.ty(whole) == Type::I64
}
