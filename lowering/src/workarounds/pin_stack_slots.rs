//! Keeps each work-item's stack slots its own across barriers, on PoCL.
//!
//! PoCL 7.1 runs the code between two barriers as a loop over the work-items, and gives them one copy of a slot
//! that only one such loop names. It overlooks the pointers into the slot that cross a barrier, so in
//!
//! ```text
//! int a[8];  int *p = a + i;  *p = id;  barrier();  use(*p);
//! ```
//!
//! all work-items share `a`. Computing `p` again after the barrier does not help: a driver may merge the two.

use kopt_dialects::func;
use kopt_dialects::mem::{self, Access};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Point, Result, Traits, Type, pass};

use crate::slots::hoist_constants;

/// In a function with a barrier or a subgroup op, reads the first byte of each stack slot at the start and at
/// each return. The reads are volatile, so every driver sees that the slot is in use throughout.
#[pass("pin-stack-slots", on = Functions)]
pub struct PinStackSlots {}

impl Pass for PinStackSlots {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let mut slots = ir.find_all::<mem::Alloca>();
        slots.retain(|slot| slot.size(ir) > 0);
        if slots.is_empty() || !ir.walk().any(|op| ir.has(op, Traits::CONVERGENT)) {
            return Ok(());
        }
        hoist_constants(ir);
        let returns = ir.find_all::<func::Return>();
        for slot in slots {
            let pointer = slot.result(ir);
            let loc = ir.loc(*slot);
            let start = ir.after(*slot);
            for point in returns.iter().map(|&end| Point::Before(*end)).chain([start]) {
                let b = &mut Builder::new(ir, point, loc);
                mem::Load::create(b, pointer, Type::I8, 1).set_flags(b, Access::VOLATILE);
            }
        }
        Ok(())
    }
}
