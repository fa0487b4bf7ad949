//! What every work-item of a box is sure to do. Unlike the [profile](super::profile), this is proof.

use kopt_dialects::arith::{CmpI, IntBinary};
use kopt_dialects::cf;
use kopt_ir::{Block, Body, Value};

use super::profile::Bounds;
use super::space::Space;
use crate::analysis::{Evolution, PostDominance, Range, width_of};

/// How many conjunctions deep a condition is followed.
const DEPTH: u32 = 8;

/// A box of the iteration space of a kernel that cannot throw.
pub(super) struct Certainty<'a> {
    pub ir: &'a Body,
    pub evolution: &'a Evolution,
    pub space: &'a Space,
    pub bounds: Bounds,
}

impl Certainty<'_> {
    /// Blocks that all its work-items run, in that order.
    pub(super) fn blocks(&self, joins: &PostDominance) -> Vec<Block> {
        let ir = self.ir;
        let next = |&block: &Block| {
            let branch = ir.cast::<cf::CondBr>(ir.terminator(block));
            match branch.and_then(|branch| self.truth(branch.condition(ir), DEPTH)) {
                Some(holds) => Some(ir.successors(block)[usize::from(!holds)]),
                None => joins.parent(block),
            }
        };
        std::iter::successors(ir.entry(), next).take(ir.block_bound()).collect()
    }

    fn truth(&self, condition: Value, depth: u32) -> Option<bool> {
        let ir = self.ir;
        if let Some(test) = ir.def::<CmpI>(condition) {
            return Range::compare(test.predicate(ir), self.range(test.lhs(ir))?, self.range(test.rhs(ir))?);
        }
        let Some(op) = ir.defining_op(condition).filter(|&op| ir.family::<IntBinary>(op).is_some()) else {
            return Some(ir.const_u64(condition)? == 1);
        };
        let lhs = self.truth(ir.operands(op)[0], depth.checked_sub(1)?)?;
        let rhs = self.truth(ir.operands(op)[1], depth - 1)?;
        match ir.family(op)? {
            IntBinary::AndI => Some(lhs && rhs),
            IntBinary::OrI => Some(lhs || rhs),
            IntBinary::XOrI => Some(lhs != rhs),
            _ => None,
        }
    }

    fn range(&self, value: Value) -> Option<Range> {
        let whole = Range::of_width(width_of(self.ir, value)?);
        let linear = self.space.in_axes(&self.evolution.form(self.ir, value).linear)?;
        linear.range(|axis| Some(self.bounds.range(axis))).filter(|range| range.is_within(whole))
    }
}
