//! Copies of loops, of their iterations and of expressions.

use kopt_dialects::{Build, mem};
use kopt_ir::{Block, Body, Builder, Edge, Effects, Mapping, Op, Point, Value, Values};

use crate::analysis::{CountedLoop, LoopId, Loops};
use crate::ssa::{defined_values, merge_copies};

/// Whether a second version of a loop may have a copy of `op`.
pub(super) fn can_copy(ir: &Body, op: Op) -> bool {
    !ir.is_convergent(op) && !ir.effects(op).contains(Effects::ALLOCATE)
}

/// Makes each of the disjoint canonical loops run only if its condition holds, and a copy of it otherwise.
///
/// A condition is computed in the preheader. The original's blocks, edges and values stay what they were, so the
/// caller can go on to change them with what the condition implies.
pub(super) fn version(ir: &mut Body, loops: &Loops, conditions: &[(LoopId, Value)]) {
    if conditions.is_empty() {
        return;
    }
    let mut copied = Vec::new();
    for &(id, condition) in conditions {
        let blocks = loops.blocks(id);
        let entry = loops.entry_edges(ir, id)[0];
        let is_outside = |op| !loops.contains(id, ir.block_of(op));
        let values = blocks.iter().flat_map(|&block| defined_values(ir, block));
        let live_out: Vec<Value> = values.filter(|&value| ir.users(value).any(is_outside)).collect();
        let mut map = Mapping::default();
        let copies = ir.clone_blocks(None, &blocks, ir.root_region(), None, &mut map);
        copied.extend(live_out.into_iter().map(|value| (value, Values::from_slice(&[map.value(value)]))));

        let head = ir.edge_source(entry);
        let jump = ir.edge_op(entry);
        let initial = Values::from_slice(ir.edge_args(entry));
        let preheader = ir.split_block(Point::Before(jump));
        let loc = ir.loc(jump);
        Builder::at_end(ir, head, loc).cond_br(condition, (preheader, &[]), (copies[0], &initial));
    }
    merge_copies(ir, &copied);
}

/// One iteration of a loop whose only branch is its counting test.
pub(super) struct Iteration {
    /// The ops of each block but its terminator, and the edge that goes on from there.
    blocks: Vec<(Vec<Op>, Edge)>,
    header: Block,
}

impl Iteration {
    /// The iteration of `counted`, if it is straight-line code. A stack slot is one slot however often its op runs,
    /// which its copies would not be.
    pub(super) fn of(ir: &Body, loops: &Loops, counted: &CountedLoop) -> Option<Self> {
        let part = |block| {
            let end = ir.terminator(block);
            let next = match ir.edges(end) {
                _ if end == ir.edge_op(counted.stay) => counted.stay,
                edges if edges.len() == 1 => edges.at(0),
                _ => return None,
            };
            let ops: Vec<Op> = ir.ops(block).filter(|&op| op != end).collect();
            ops.iter().all(|&op| !ir.is::<mem::Alloca>(op)).then_some((ops, next))
        };
        let blocks = loops.blocks(counted.id).into_iter().map(part).collect::<Option<_>>()?;
        Some(Self { blocks, header: loops.header(counted.id) })
    }

    /// Copies it to `point`, without the test's branch. It takes the header's arguments and gives their next values.
    pub(super) fn copy(&self, ir: &mut Body, point: Point, state: &[Value]) -> Values {
        let mut map = Mapping::default();
        let mut block = self.header;
        let mut state = Values::from_slice(state);
        for (ops, next) in &self.blocks {
            map.values.extend(ir.args(block).iter().copied().zip(state));
            ops.iter().for_each(|&op| _ = ir.clone_op(None, op, point, &mut map));
            state = ir.edge_args(*next).iter().map(|&value| map.value(value)).collect();
            block = ir.edge_target(*next);
        }
        state
    }
}

/// Computes `value` again where `b` stands. `map` gives the values to use in place of others, and `is_at_hand` says
/// which need no copy; all else that `value` needs must be results of ops.
pub(crate) fn rematerialize(
    b: &mut Builder,
    value: Value,
    map: &mut Mapping,
    is_at_hand: impl Fn(&Body, Value) -> bool,
) -> Value {
    let mut pending = vec![value];
    while let Some(&next) = pending.last() {
        let is_missing = |value: &Value| !map.values.contains_key(value) && !is_at_hand(b, *value);
        if !is_missing(&next) {
            pending.pop();
            continue;
        }
        let op = b.defining_op(next).expect("a value that can be computed again");
        match b.operands(op).iter().copied().find(is_missing) {
            Some(operand) => pending.push(operand),
            None => {
                let point = b.point;
                b.clone_op(None, op, point, map);
            }
        }
    }
    map.value(value)
}
