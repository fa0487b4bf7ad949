//! NVIDIA's Vulkan driver 580 recognizes a byte swap, a bit reversal or a count of trailing zeros, and computes it
//! wrongly in 16 bits or fewer.
//!
//! These have too many spellings to list, and the driver also finds them in loops that it has unrolled and in wider
//! arithmetic. But each joins two values of which one fits in 16 bits, so no such join is left in sight:
//!
//! ```text
//! (x << 8) | (x >> 8)        ((x << 8) + zero) | (x >> 8)
//! r * 2 + (x & 1)            r * 2 + ((x & 1) ^ zero)
//! (short)wide                (short)(wide ^ zero)
//! ```

use kopt_dialects::arith::{self, Cast, IntBinary};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Op, Result, Type, Use, Value, pass};
use kopt_passes::analysis::KnownBits;

use super::opaque::Barriers;

/// Puts an optimization barrier into each sum and logic op of two `i8` or `i16` variables, each op that may merge 16 bits
/// into a wider integer, and each cast to or from arithmetic in 16 bits.
#[pass("hide-short-idioms", on = Functions)]
pub struct HideShortIdioms {}

impl Pass for HideShortIdioms {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let exposed: Vec<Use> = ir.walk().filter_map(|op| exposed_operand(ir, op)).collect();
        let mut barriers = Barriers::default();
        exposed.into_iter().for_each(|operand| barriers.hide(ir, operand));
        Ok(())
    }
}

fn exposed_operand(ir: &Body, op: Op) -> Option<Use> {
    let is_computed = |value| ir.defining_op(value).is_some_and(|op| ir.is_speculatable(op));
    let side = match (ir.family(op), ir.family(op), ir.operands(op)) {
        (Some(Cast::TruncI), ..) => (ir.ty(ir.result(op)) == Type::I16).then_some(0),
        (Some(Cast::ExtUI | Cast::ExtSI), _, &[input]) => {
            (ir.ty(input) == Type::I16 && is_computed(input)).then_some(0)
        }
        (_, Some(kind), &[lhs, rhs]) => exposed_side(ir, kind, [lhs, rhs]),
        // The driver also gets the carry of a short sum wrong, which it finds in `a + b < b`.
        (_, _, operands) if ir.is::<arith::CmpI>(op) => operands.iter().position(|&it| is_short_sum(ir, it)),
        _ => None,
    };
    Some(ir.operand_uses(op).at(side?))
}

fn is_short_sum(ir: &Body, value: Value) -> bool {
    matches!(ir.ty(value), Type::I8 | Type::I16) && IntBinary::AddI.operands_of(ir, value).is_some()
}

fn exposed_side(ir: &Body, kind: IntBinary, operands: [Value; 2]) -> Option<usize> {
    use IntBinary::{AddI, AndI, MulI, OrI, ShLI, ShRUI, SubI, XOrI};
    let width = ir.ty(operands[0]).int_width().filter(|&width| width >= 8)?;
    if operands.iter().any(|&operand| ir.constant(operand).is_some()) {
        return None;
    }
    let is_short = |value| KnownBits::of(ir, value).zeros | 0xffff == KnownBits::mask(width);
    // A sum merges bits only if both terms have gaps. Most sums of addresses have none.
    let has_gaps = |value| {
        let kind = ir.defining_op(value).and_then(|op| ir.family(op));
        matches!(kind, Some(AndI | MulI | OrI | ShLI | ShRUI)) || is_short(value)
    };
    match kind {
        AddI | SubI | AndI | OrI | XOrI if width <= 16 => Some(0),
        OrI if is_rotation(ir, operands, width) => None,
        OrI => operands.into_iter().position(is_short),
        AddI | XOrI if operands.into_iter().all(has_gaps) => operands.into_iter().position(is_short),
        _ => None,
    }
}

/// Whether `parts` are a number of `width` bits shifted both ways, as in a hash function. That keeps its bits in order.
fn is_rotation(ir: &Body, [first, second]: [Value; 2], width: u32) -> bool {
    let rotates = |left, right| {
        let [raised, up] = IntBinary::ShLI.operands_of(ir, left)?;
        let [lowered, down] = IntBinary::ShRUI.operands_of(ir, right)?;
        Some(raised == lowered && ir.const_u64(up)?.checked_add(ir.const_u64(down)?)? == u64::from(width))
    };
    rotates(first, second).or_else(|| rotates(second, first)) == Some(true)
}
