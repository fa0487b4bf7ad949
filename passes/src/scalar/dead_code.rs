//! Removes the ops and block arguments that cannot matter, and the arguments that never vary.
//!
//! Everything is dead until it is shown to be needed, so an induction variable that only feeds itself around a
//! loop goes too. Branches always stay: a loop that does nothing may still never end.

use kopt_ir::{Block, Body, Def, Effects, IdMap, Op, Traits, Value};

/// Whether every edge into `block` says what it passes, so that its arguments can be changed.
pub(crate) fn has_known_edges(ir: &Body, block: Block) -> bool {
    !ir.is_entry(block) && ir.incoming(block).all(|edge| !ir.has(ir.edge_op(edge), Traits::UNREGISTERED))
}

struct Marker<'a> {
    ir: &'a Body,
    ops: IdMap<Op, bool>,
    args: IdMap<Value, bool>,
    pending: Vec<Op>,
    pending_args: Vec<(Block, usize)>,
}

impl Marker<'_> {
    fn op(&mut self, op: Op) {
        if !std::mem::replace(&mut self.ops[op], true) {
            self.pending.push(op);
        }
    }

    fn value(&mut self, value: Value) {
        match self.ir.origin(value) {
            Def::Result(op, _) => self.op(op),
            Def::Arg(block, position) if !self.ir.is_entry(block) && !self.args[value] => {
                self.args[value] = true;
                self.pending_args.push((block, position));
            }
            _ => {}
        }
    }

    fn propagate(&mut self) {
        let ir = self.ir;
        loop {
            if let Some(op) = self.pending.pop() {
                ir.own_operands(op).iter().for_each(|&operand| self.value(operand));
                ir.parent_op(op).into_iter().for_each(|parent| self.op(parent));
                for block in ir.regions(op).iter().flat_map(|&region| ir.blocks(region)) {
                    let last = ir.last_op(block).filter(|&last| ir.has(last, Traits::TERMINATOR));
                    last.into_iter().for_each(|last| self.op(last));
                    if !ir.is_entry(block) && !has_known_edges(ir, block) {
                        ir.args(block).iter().for_each(|&arg| self.value(arg));
                    }
                }
            } else if let Some((block, position)) = self.pending_args.pop() {
                for &passed in ir.incoming(block).filter_map(|edge| ir.edge_args(edge).get(position)) {
                    self.value(passed);
                }
            } else {
                return;
            }
        }
    }
}

/// Whether `op` is needed whatever becomes of its results, if the op around it is.
pub(super) fn is_needed(ir: &Body, op: Op) -> bool {
    !(Effects::READ | Effects::ALLOCATE).contains(ir.own_effects(op)) || ir.has(op, Traits::SYMBOL)
}

/// Erases the ops and block arguments that no effect, branch or result depends on.
pub fn erase_dead_code(ir: &mut Body) -> bool {
    let before = ir.version();
    let ops = ir.all_ops();
    let pending = Vec::new();
    let pending_args = Vec::new();
    let mut marker = Marker { ir, ops: IdMap::default(), args: IdMap::default(), pending, pending_args };
    marker.op(ir.root());
    for &op in &ops {
        if is_needed(ir, op) {
            marker.op(op);
            marker.propagate();
        }
    }
    marker.propagate();
    let live_ops = marker.ops;
    let live_args = marker.args;
    for &op in &ops {
        if !live_ops[op] && !ir.is_erased(op) {
            ir.erase(op);
        }
    }
    for block in joins(ir, &ops) {
        ir.retain_args(block, |_, arg| live_args[arg]);
    }
    ir.version() != before
}

/// The blocks with arguments that the branches among `ops` lead to.
fn joins(ir: &Body, ops: &[Op]) -> Vec<Block> {
    let mut seen = IdMap::<Block, bool>::default();
    let targets = ops.iter().flat_map(|&op| ir.targets(op)).copied();
    targets
        .filter(|&block| !ir.args(block).is_empty() && !std::mem::replace(&mut seen[block], true))
        .collect()
}

/// Replaces each block argument that is only ever passed one value, or itself, by that value.
/// Every block must be reachable.
pub(super) fn erase_redundant_args(ir: &mut Body) -> bool {
    let blocks = ir.all_regions().into_iter().flat_map(|region| ir.blocks(region).skip(1));
    let blocks: Vec<_> =
        blocks.filter(|&block| !ir.args(block).is_empty() && has_known_edges(ir, block)).collect();
    let mut pending: Vec<Value> = blocks.iter().flat_map(|&block| ir.args(block)).copied().rev().collect();
    let mut is_open = IdMap::<Value, bool>::default();
    pending.iter().for_each(|&arg| is_open[arg] = true);
    let mut changed = false;
    while let Some(arg) = pending.pop() {
        let (true, Def::Arg(block, position)) = (is_open[arg], ir.origin(arg)) else { continue };
        let Some(only) = only_passed(ir, block, position) else { continue };
        pending.extend(ir.uses(arg).filter_map(|operand| ir.receiving_arg(operand)));
        ir.replace_uses(arg, only);
        (is_open[arg], changed) = (false, true);
    }
    if changed {
        blocks.into_iter().for_each(|block| ir.retain_args(block, |_, arg| is_open[arg]));
    }
    changed
}

fn only_passed(ir: &Body, block: Block, position: usize) -> Option<Value> {
    let arg = ir.args(block)[position];
    let mut passed =
        ir.incoming(block).map(|edge| ir.edge_args(edge)[position]).filter(|&value| value != arg);
    passed.next().filter(|&first| passed.all(|value| value == first))
}
