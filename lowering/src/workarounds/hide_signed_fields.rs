//! NVIDIA's Vulkan driver 580 narrows a signed comparison of a bit field to the field's own width, and then extends the
//! field with zeros, so that a negative one counts as positive.
//!
//! A signed field is read by shifting it to the top of its word:
//!
//! ```text
//! (x << 20 >> 20) > 12        (((x << 20) ^ zero) >> 20) > 12
//! ```

use kopt_dialects::arith::{self, IntBinary};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Op, Result, Use, pass};

use super::opaque::Barriers;

/// Puts an optimization barrier between a left shift and a signed shift or comparison of its result.
#[pass("hide-signed-fields", on = Functions)]
pub struct HideSignedFields {}

impl Pass for HideSignedFields {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let shifts = ir.walk().filter(|&op| ir.family(op) == Some(IntBinary::ShLI));
        let uses = shifts.flat_map(|shift| ir.uses(ir.result(shift)));
        let exposed: Vec<Use> = uses.filter(|&operand| reads_sign(ir, ir.user(operand))).collect();
        let mut barriers = Barriers::default();
        exposed.into_iter().for_each(|operand| barriers.hide(ir, operand));
        Ok(())
    }
}

fn reads_sign(ir: &Body, op: Op) -> bool {
    matches!(ir.family(op), Some(IntBinary::ShRSI | IntBinary::MinSI | IntBinary::MaxSI))
        || ir.cast::<arith::CmpI>(op).is_some_and(|comparison| comparison.predicate(ir).is_signed())
}
