//! The branches at which the lanes of a subgroup may part.
//!
//! [`Uniformity`] speaks of a whole workgroup, and gives up on all code that only a part of one runs. This asks
//! only whether the lanes that reach a branch together agree on it. They do on the outcome of a ballot, and on the
//! induction variable of a loop that they entered together.

use kopt_dialects::gpu::SubgroupId;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::subgroup::{self, ShuffleMode};
use kopt_ir::pass::PassContext;
use kopt_ir::{Block, Body, IdMap, Op, Traits, Use, Value};
use kopt_passes::analysis::{Address, Loops, Uniformity, is_own_id};

/// The blocks that end in such a branch, in their order.
pub(super) fn divergent_branches(ir: &Body, cx: &PassContext, loops: &Loops) -> Vec<Block> {
    let uniformity = cx.analysis::<Uniformity>(ir);
    let blocks = || ir.blocks(ir.root_region());
    let is_plain_header = |block| {
        loops
            .loop_of(block)
            .is_some_and(|id| loops.header(id) == block && loops.entry_and_back_edge(ir, id).is_some())
    };
    let merged = |block: Block| {
        let merges = ir.incoming(block).nth(1).is_some() && !is_plain_header(block);
        if merges { ir.args(block) } else { &[] }
    };
    let mut pending: Vec<Value> = Vec::new();
    for block in blocks() {
        if ir.predecessors(block).any(|earlier| !uniformity.is_uniform_block(earlier)) {
            pending.extend(merged(block));
        }
        pending.extend(ir.ops(block).filter(|&op| is_source(ir, op)).flat_map(|op| ir.results(op)));
    }
    let mut branches = IdMap::<Block, bool>::default();
    let mut spread = |operand: Use, pending: &mut Vec<Value>| {
        let user = ir.user(operand);
        if let Some(arg) = ir.receiving_arg(operand) {
            pending.push(arg);
        } else if !ir.edges(user).is_empty() {
            branches[ir.block_of(user)] = true;
            pending.extend(ir.successors(ir.block_of(user)).iter().flat_map(|&next| merged(next)));
        } else if !agrees_despite(ir, user, ir.use_position(operand)) {
            pending.extend(ir.results(user));
        }
    };
    // Lanes may leave a loop in different iterations, and so take different values along.
    for block in blocks().filter(|&block| !uniformity.is_uniform_block(block)) {
        let Some(id) = loops.loop_of(block) else { continue };
        for value in ir.args(block).iter().copied().chain(ir.ops(block).flat_map(|op| ir.results(op))) {
            let outside =
                ir.uses(value).filter(|&operand| !loops.contains(id, ir.block_of(ir.user(operand))));
            let passed_out = ir.uses(value).filter(|&operand| {
                ir.receiving_arg(operand)
                    .and_then(|arg| ir.defining_block(arg))
                    .is_some_and(|next| !loops.contains(id, next))
            });
            outside.chain(passed_out).for_each(|operand| spread(operand, &mut pending));
        }
    }
    let mut differs = IdMap::<Value, bool>::default();
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut differs[value], true) {
            ir.uses(value).for_each(|operand| spread(operand, &mut pending));
        }
    }
    blocks().filter(|&block| branches[block]).collect()
}

/// Whether the results of `op` may differ between lanes even if its operands do not.
fn is_source(ir: &Body, op: Op) -> bool {
    if let Some(load) = ir.cast::<mem::Load>(op) {
        let address = Address::of(ir, load.ptr(ir));
        let is_parameter = ir.entry_position(address.object).is_some();
        return matches!(address.space, Space::Generic | Space::Private) && !is_parameter;
    } else if is_own_id(ir, op) {
        return ir.family(op) != Some(SubgroupId::SubgroupIndex);
    }
    let exchanges =
        ir.is::<subgroup::Shuffle>(op) || ir.is::<subgroup::Ballot>(op) || ir.is::<subgroup::Vote>(op);
    !exchanges && (!ir.effects(op).is_empty() || ir.has(op, Traits::CALL) || ir.has(op, Traits::CONVERGENT))
}

/// Whether all lanes that run `op` together get one result, even if its operand at `position` differs.
fn agrees_despite(ir: &Body, op: Op, position: usize) -> bool {
    let reads_one_lane = ir.cast(op).is_some_and(|it: subgroup::Shuffle| it.mode(ir) == ShuffleMode::Index);
    ir.is::<subgroup::Ballot>(op) || ir.is::<subgroup::Vote>(op) || reads_one_lane && position != 1
}
