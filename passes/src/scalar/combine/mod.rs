//! Our own peepholes, which `canonicalize` leaves out so as to match upstream MLIR.

mod integers;
mod loads;
mod packing;
mod pointers;
mod rules;

use std::cell::Cell;

use kopt_ir::pass::{Analysis, Pass, PassContext};
use kopt_ir::rewrite::Rules;
use kopt_ir::{Body, Result, pass};

use super::canonicalize_with;

/// Does what `canonicalize` does, and simplifies further what unoptimized front ends and lowerings leave.
///
/// It merges offsets and casts of pointers, decides comparisons from the objects that pointers are
/// in and from the known bits of integers, undoes the packing of values into wider integers, and reads
/// constant globals. A load gets the value that was last stored to or loaded from its address,
/// unless a store that may overlap it, a barrier, an atomic op or a call comes between.
#[pass("combine", on = Functions)]
pub struct Combine {}

impl Combine {
    /// Those of its peepholes that are declared as rules.
    pub const RULES: Rules = rules::RULES;
}

impl Pass for Combine {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        apply_peepholes(ir, cx);
        if loads::forward_loads(ir, &cx.analysis(ir), &cx.analysis(ir)) {
            apply_peepholes(ir, cx);
        }
        Ok(())
    }
}

/// Whether the peepholes have nothing left to do. As an analysis, it is forgotten at the next change.
struct Settled(Cell<bool>);

impl Analysis for Settled {
    fn compute(_: &Body, _: &PassContext) -> Self {
        Self(Cell::new(false))
    }
}

pub(super) fn is_settled(ir: &Body, cx: &PassContext) -> bool {
    cx.analysis::<Settled>(ir).0.get()
}

/// Everything but the forwarding of loads; says whether anything changed.
pub(crate) fn apply_peepholes(ir: &mut Body, cx: &PassContext) -> bool {
    if is_settled(ir, cx) {
        return false;
    }
    let changed = canonicalize_with(ir, |op, b| {
        let simpler = integers::simplify(b, op)
            .or_else(|| pointers::simplify(b, op))
            .or_else(|| loads::read_constant(b, op, cx));
        simpler.map(|value| b.replace(op, &[value])).is_some()
            || Combine::RULES.apply(op, b)
            || integers::simplify_test(b, op)
    });
    cx.analysis::<Settled>(ir).0.set(true);
    changed
}
