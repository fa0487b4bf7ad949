//! Finds the values that go around a structured loop, or out of a branch, without ever mattering.
//!
//! A sum that only feeds itself from one iteration to the next has a use, so no pattern on the loop sees that it is dead.

use kopt_dialects::interfaces::RegionBranch;
use kopt_dialects::ub;
use kopt_ir::{Body, Builder, IdMap, Op, Traits, Use, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::dead_code::is_needed;

/// The operands that only hand a value to each argument or result of an op with regions.
fn feeders(ir: &Body, ops: &[Op]) -> FxHashMap<Value, Vec<Use>> {
    let mut feeders = FxHashMap::<_, Vec<_>>::default();
    for &op in ops.iter().filter(|&&op| !ir.regions(op).is_empty()) {
        let Some(branch) = ir.interface::<dyn RegionBranch>(op) else { continue };
        let ends =
            ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).filter_map(|block| ir.last_op(block));
        for from in ends.filter(|&end| ir.has(end, Traits::RETURN)).chain([op]) {
            for transfer in branch.transfers(ir, from, &|_| None) {
                if ir.operands(from).ends_with(&transfer.passed) {
                    let operands =
                        ir.operand_uses(from).iter().skip(ir.operands(from).len() - transfer.passed.len());
                    operands
                        .zip(transfer.receivers)
                        .for_each(|(operand, to)| feeders.entry(to).or_default().push(operand));
                }
            }
        }
    }
    feeders
}

/// Hands poison to each argument and result of an op with regions that no effect depends on.
pub(super) fn poison_dead_transfers(ir: &mut Body) {
    let ops = ir.all_ops();
    let mut feeders = feeders(ir, &ops);
    let mut dead: FxHashSet<Use> = feeders.values().flatten().copied().collect();
    if dead.is_empty() {
        return;
    }
    let mut pending: Vec<Op> =
        ops.iter().copied().filter(|&op| is_needed(ir, op)).chain([ir.root()]).collect();
    let mut is_live = IdMap::<Op, bool>::default();
    let mut read = Vec::new();
    loop {
        if let Some(value) = read.pop() {
            pending.extend(ir.defining_op(value));
            let operands = feeders.remove(&value).into_iter().flatten();
            read.extend(
                operands.filter(|operand| dead.remove(operand)).map(|operand| ir.used_value(operand)),
            );
        } else if let Some(op) = pending.pop() {
            if !std::mem::replace(&mut is_live[op], true) {
                let blocks = ir.regions(op).iter().flat_map(|&region| ir.blocks(region));
                let ends = blocks
                    .filter_map(|block| ir.last_op(block))
                    .filter(|&end| ir.has(end, Traits::TERMINATOR));
                pending.extend(ends.chain(ir.parent_op(op)));
                let operands = ir.operand_uses(op).iter().filter(|operand| !dead.contains(operand));
                read.extend(operands.map(|operand| ir.used_value(operand)));
            }
        } else {
            break;
        }
    }
    for op in ops.into_iter().filter(|&op| is_live[op]) {
        for operand in ir.operand_uses(op).iter().filter(|operand| dead.contains(operand)) {
            let value = ir.used_value(operand);
            if ir.def::<ub::Poison>(value).is_none() {
                let ty = ir.ty(value);
                let poison = ub::poison(&mut Builder::before(ir, op), ty);
                ir.set_use(operand, poison);
            }
        }
    }
}
