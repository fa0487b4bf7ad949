//! Moves what is the same in every iteration of a loop to before it.

use kopt_dialects::interfaces::Loop;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Dominance, Op, Point, Result, Traits, Value, pass};

use crate::analysis::{LoopId, Loops};

/// Hoists the ops without effects that cannot fail and whose operands come from outside their loop,
/// as far out as they go. It works on structured loops and on natural loops of blocks.
///
/// Loads and convergent ops stay. In a structured loop, so do the ops under an `scf.if`.
#[pass("loop-invariant-code-motion", on = Bodies)]
pub struct LoopInvariantCodeMotion {}

impl Pass for LoopInvariantCodeMotion {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let is_loop = |&op: &Op| !ir.regions(op).is_empty() && ir.interface::<dyn Loop>(op).is_some();
        for op in ir.walk().filter(is_loop).collect::<Vec<_>>().into_iter().rev() {
            hoist_from_regions(ir, op);
        }
        let loops = cx.analysis::<Loops>(ir);
        if loops.iter().next().is_some() {
            hoist_from_blocks(ir, &loops, &cx.analysis(ir));
        }
        Ok(())
    }
}

fn can_move(ir: &Body, op: Op) -> bool {
    !ir.has(op, Traits::TERMINATOR) && ir.is_speculatable(op) && !ir.is_convergent(op)
}

/// The values that `op` and the ops inside it take from outside it.
fn inputs(ir: &Body, op: Op) -> impl Iterator<Item = Value> {
    let inner = ir.walk_op(op).skip(1).flat_map(|inner| ir.operands(inner));
    ir.operands(op).iter().chain(inner.filter(move |&&value| !ir.is_defined_in(value, op))).copied()
}

fn hoist_from_regions(ir: &mut Body, the_loop: Op) {
    for region in ir.regions(the_loop).to_vec() {
        for block in ir.reverse_post_order(region) {
            let mut next = ir.first_op(block);
            while let Some(op) = next {
                next = ir.next_op(op);
                let is_outside = |value| {
                    ir.defining_block(value).and_then(|block| ir.parent_region(block)) != Some(region)
                };
                if ir.operands(op).iter().all(|&value| is_outside(value))
                    && can_move(ir, op)
                    && inputs(ir, op).all(is_outside)
                {
                    ir.insert(op, Point::Before(the_loop));
                }
            }
        }
    }
}

/// An op goes to the immediate dominator of a header, which saves making a block before the loop.
pub(super) fn hoist_from_blocks(ir: &mut Body, loops: &Loops, dominance: &Dominance) {
    for op in ir.ops_in_dominance_order() {
        let block = ir.block_of(op);
        let is_invariant = |&id: &LoopId| inputs(ir, op).all(|value| loops.is_invariant(ir, id, value));
        if loops.loop_of(block).is_some()
            && can_move(ir, op)
            && let Some(outermost) = loops.around(block).take_while(is_invariant).last()
            && let Some(before) = dominance.parent(loops.header(outermost))
            && ir.results(ir.terminator(before)).is_empty()
            // The way in may be the way out of another loop, whose every iteration would pay for the op.
            && loops.loop_of(before).is_none_or(|other| loops.contains(other, block))
        {
            ir.insert(op, Point::Before(ir.terminator(before)));
        }
    }
}
