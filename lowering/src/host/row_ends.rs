//! Iteration space splitting: a loop over a row of work-items ends at the first that has nothing to do.
//!
//! In a tree reduction most work-items only fail a test of their id. Once one has failed it, so do all later ones:
//!
//! ```text
//! for (x in row) if (x < half) body;    =>  for (x in row) { if (x >= half) break; body; }
//! ```
//!
//! LLVM then counts the iterations that are left, and vectorizes them without masks.

use kopt_dialects::arith::{self, Cast, IntBinary, IntPredicate};
use kopt_dialects::{cf, target};
use kopt_ir::{Block, Body, Def, Edge, Effects, Value};

/// An id plus no more than this is positive in 32 bits, so every cast and comparison keeps its order.
const MAX_OFFSET: i64 = 1 << 16;
/// How many ops deep the tested value may be, and how many blocks long a path.
const MAX_DEPTH: usize = 16;

/// Ends each loop over the work-items early where it can. Returns how many.
pub(super) fn end_rows_early(ir: &mut Body) -> usize {
    let mut count = 0;
    for latch in ir.find_all::<cf::CondBr>() {
        if ir.attr(*latch, target::ITEM_LOOP).is_some()
            && let Some(skip) = final_skip(ir, latch)
        {
            let next_row = ir.edge_target(latch.on_false(ir));
            ir.set_edge_args(skip, &[]);
            ir.set_edge_target(skip, next_row);
            count += 1;
        }
    }
    count
}

/// The edge on which a work-item goes through the loop of `latch` without effect, if all later ones take it too.
fn final_skip(ir: &Body, latch: cf::CondBr) -> Option<Edge> {
    let top = ir.edge_target(latch.on_true(ir));
    let prefix = idle_path(ir, top);
    let branch = ir.cast::<cf::CondBr>(ir.terminator(*prefix.last()?))?;
    if *branch == *latch || prefix[1..].iter().any(|&block| ir.single_incoming(block).is_none()) {
        return None;
    }
    let test = ir.def::<arith::CmpI>(branch.condition(ir))?;
    let is_id = |value| offset_from(ir, ir.args(top)[0], value, MAX_DEPTH).is_some();
    let is_invariant = |value| match ir.origin(value) {
        Def::Arg(block, _) => !prefix.contains(&block),
        Def::Result(op, _) => ir.constant(value).is_some() || !prefix.contains(&ir.block_of(op)),
        _ => false,
    };
    let predicate = match (test.lhs(ir), test.rhs(ir)) {
        (id, bound) if is_id(id) && is_invariant(bound) => test.predicate(ir),
        (bound, id) if is_id(id) && is_invariant(bound) => test.predicate(ir).swapped(),
        _ => return None,
    };
    let skip = match predicate {
        IntPredicate::Slt | IntPredicate::Sle | IntPredicate::Ult | IntPredicate::Ule => branch.on_false(ir),
        IntPredicate::Sgt | IntPredicate::Sge | IntPredicate::Ugt | IntPredicate::Uge => branch.on_true(ir),
        IntPredicate::Eq | IntPredicate::Ne => return None,
    };
    idle_path(ir, ir.edge_target(skip)).contains(&ir.block_of(*latch)).then_some(skip)
}

/// The blocks from `start` on, up to the first conditional branch, as long as they do nothing but read.
fn idle_path(ir: &Body, start: Block) -> Vec<Block> {
    let next = |&block: &Block| match *ir.successors(block) {
        [only] => Some(only),
        _ => None,
    };
    let is_idle = |&block: &Block| ir.ops(block).all(|op| Effects::READ.contains(ir.effects(op)));
    std::iter::successors(Some(start), next).take(MAX_DEPTH).take_while(is_idle).collect()
}

/// How much greater than `id` the `value` is, if that is a small constant.
fn offset_from(ir: &Body, id: Value, value: Value, depth: usize) -> Option<i64> {
    if value == id {
        return Some(0);
    }
    let op = ir.defining_op(value)?;
    let is_wide = ir.ty(value).int_or_index_width().is_some_and(|width| width >= 32);
    let before = offset_from(ir, id, *ir.operands(op).first()?, depth.checked_sub(1)?)?;
    let offset = match ir.family(op) {
        Some(IntBinary::AddI) => before.checked_add(ir.const_i64(ir.operands(op)[1])?)?,
        Some(IntBinary::SubI) => before.checked_sub(ir.const_i64(ir.operands(op)[1])?)?,
        _ if ir.family::<Cast>(op).is_some() => before,
        _ => return None,
    };
    (is_wide && (0..=MAX_OFFSET).contains(&offset)).then_some(offset)
}
