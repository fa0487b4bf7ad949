//! Scalar replacement of aggregates: takes stack slots apart, so that they can live in registers.
//!
//! The core handles slots whose every access is at a constant offset. The other steps each remove
//! one reason why an offset is not constant, and leave the rest to the next iteration.

mod elements;
mod forward;
mod indexed;
mod layout;
mod merges;
mod pieces;
mod uses;

use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Result, pass};

use super::mem2reg::promote_slots;
use crate::scalar::combine::apply_peepholes;
use uses::Slot;

/// Splits stack slots into their parts.
///
/// A `memref.alloca` that is accessed only at constant positions becomes one slot for each element,
/// for `mem2reg` to promote. A `mem.alloca` whose address does not escape becomes values at once:
/// copies and fills are expanded, and accesses of other types or sizes become shifts and bit casts.
/// Its address may pass through selects and block arguments. A small one may be indexed at run time,
/// and one that only holds a copy of read-only memory is replaced by that memory.
#[pass("sroa", on = Bodies, title = "SROA")]
pub struct Sroa {
    /// The most places that a load at a run-time index may become a choice of; a store gets a quarter.
    #[option(default = 16)]
    pub max_choices: u32,
}

impl Pass for Sroa {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        cx.count("destructured slots", elements::split_slots(ir));
        self.promote(ir, cx);
        Ok(())
    }
}

/// Each iteration follows one more level of addresses that are kept in other slots.
const MAX_ITERATIONS: usize = 64;

impl Sroa {
    /// Does the work on `mem.alloca`; says whether anything changed.
    pub(crate) fn promote(&self, ir: &mut Body, cx: &PassContext) -> bool {
        let before = ir.version();
        for _ in 0..MAX_ITERATIONS {
            if !uses::gather_slots(ir) {
                break;
            }
            while promote_slots(ir, cx).1 {}
            let slots = Slot::all(ir);
            let progressed = pieces::promote(ir, cx, &slots)
                || forward::read_from_source(ir, &slots)
                || merges::separate(ir, &slots)
                || indexed::choose_places(ir, &slots, self.max_choices as usize);
            if !(apply_peepholes(ir, cx) || progressed) {
                break;
            }
        }
        ir.version() != before
    }
}
