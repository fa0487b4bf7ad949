//! Sees through the packing of values into wider integers.

use kopt_dialects::arith::{Cast, IntBinary, Overflow};
use kopt_dialects::num;
use kopt_ir::{Body, Value};

use crate::analysis::KnownBits;

/// How many ops back a question looks.
const MAX_STEPS: u32 = 20;

/// Whether `value` is packed from constants and frozen values alone, so that no bit is poison or undefined.
pub(super) fn is_frozen(ir: &Body, value: Value) -> bool {
    let mut pending = vec![value];
    for _ in 0..2 * MAX_STEPS {
        let Some(value) = pending.pop() else { return true };
        let Some(op) = ir.defining_op(value) else { return false };
        let operands = ir.operands(op);
        match (ir.family(op), ir.family(op)) {
            _ if ir.is::<num::Freeze>(op) || ir.const_int(value).is_some() => {}
            (Some(IntBinary::AndI | IntBinary::OrI), _) | (_, Some(Cast::ExtUI)) => pending.extend(operands),
            (Some(IntBinary::ShLI), _)
                if Overflow::of(ir, op).is_empty() && KnownBits::shift_amount(ir, operands[1]).is_some() =>
            {
                pending.push(operands[0])
            }
            _ => return false,
        }
    }
    false
}

/// The value that was packed into the `width` bits of `value` from bit `low` on, if there is one.
pub(super) fn packed_value(ir: &Body, mut value: Value, mut low: u32, width: u32) -> Option<Value> {
    for _ in 0..MAX_STEPS {
        let has = KnownBits::width_of(ir, value).filter(|&has| low + width <= has)?;
        if has == width {
            return Some(value);
        }
        let op = ir.defining_op(value)?;
        let operands = ir.operands(op);
        let field = KnownBits::mask(width) << low;
        let is_clear = |position: usize| KnownBits::of(ir, operands[position]).zeros & field == field;
        (value, low) = match (ir.family(op), ir.family(op)) {
            (Some(IntBinary::OrI), _) if is_clear(1) => (operands[0], low),
            (Some(IntBinary::OrI), _) if is_clear(0) => (operands[1], low),
            (Some(IntBinary::AndI), _) if KnownBits::of(ir, operands[1]).ones & field == field => {
                (operands[0], low)
            }
            (Some(IntBinary::ShLI), _) => {
                (operands[0], low.checked_sub(KnownBits::shift_amount(ir, operands[1])?)?)
            }
            (Some(IntBinary::ShRUI | IntBinary::ShRSI), _) => {
                (operands[0], low + KnownBits::shift_amount(ir, operands[1])?)
            }
            (_, Some(Cast::ExtUI | Cast::ExtSI | Cast::TruncI)) => (operands[0], low),
            _ => return None,
        };
    }
    None
}
