//! Merges blocks that do the same work on perhaps different values.

use std::hash::{BuildHasher, Hash, Hasher};

use kopt_ir::{Block, Body, Def, Op, Traits, Use, Value, Values};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::dead_code::has_known_edges;

/// Merges each block into an earlier one with the same ops and successors. An operand that differs
/// becomes a new argument. Every block must be reachable.
pub(super) fn merge_identical_blocks(ir: &mut Body) -> bool {
    let mut changed = false;
    for region in ir.all_regions() {
        let mut leaders = FxHashMap::<u64, Block>::default();
        for block in ir.blocks(region).collect::<Vec<_>>() {
            if !can_merge(ir, block) {
                continue;
            }
            let leader = *leaders.entry(shape_hash(ir, block)).or_insert(block);
            if let Some(differences) = differences(ir, leader, block).filter(|_| leader != block) {
                merge(ir, leader, block, &differences);
                changed = true;
            }
        }
    }
    changed
}

/// Work-items that ran a convergent op apart must not come to run it together.
fn can_merge(ir: &Body, block: Block) -> bool {
    let stays_inside = |value| ir.users(value).all(|user| ir.parent_block(user) == Some(block));
    let is_plain = |op| ir.regions(op).is_empty() && !ir.has(op, Traits::ISOLATED) && !ir.is_convergent(op);
    has_known_edges(ir, block)
        && !ir.successors(block).contains(&block)
        && ir.args(block).iter().all(|&arg| stays_inside(arg))
        && ir.ops(block).all(|op| is_plain(op) && ir.results(op).iter().all(stays_inside))
}

fn shape_hash(ir: &Body, block: Block) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    for op in ir.ops(block) {
        (ir.name(op), ir.properties(op), ir.attrs(op), ir.targets(op), ir.types(ir.operands(op)))
            .hash(&mut hasher);
    }
    hasher.finish()
}

/// The operands of `leader` in place of which `block` uses another value from outside, with that value.
fn differences(ir: &Body, leader: Block, block: Block) -> Option<Vec<(Use, Value)>> {
    let alike = |(first, second): (Op, Op)| {
        let shape = |op| (ir.name(op), ir.properties(op), ir.segments(op), ir.attrs(op), ir.targets(op));
        let types = |op| (ir.types(ir.operands(op)), ir.result_types(op));
        shape(first) == shape(second) && types(first) == types(second)
    };
    let pairs = || ir.ops(leader).zip(ir.ops(block));
    let same_args = ir.types(ir.args(block)) == ir.types(ir.args(leader));
    if !same_args || ir.ops(leader).count() != ir.ops(block).count() || !pairs().all(alike) {
        return None;
    }
    let twins: FxHashMap<Op, Op> = pairs().collect();
    let mut found = Vec::new();
    for (first, second) in pairs() {
        for (operand, &theirs) in ir.operand_uses(first).iter().zip(ir.operands(second)) {
            let ours = ir.used_value(operand);
            let twin = match ir.origin(ours) {
                Def::Arg(owner, position) if owner == leader => Some(ir.args(block)[position]),
                Def::Result(op, position) => twins.get(&op).map(|&twin| ir.results(twin).at(position)),
                _ => None,
            };
            if twin != (ir.defining_block(theirs) == Some(block)).then_some(theirs) {
                return None;
            }
            found.extend((twin.is_none() && ours != theirs).then_some((operand, theirs)));
        }
    }
    Some(found)
}

fn merge(ir: &mut Body, leader: Block, block: Block, differences: &[(Use, Value)]) {
    let ours: Values = differences.iter().map(|&(operand, _)| ir.used_value(operand)).collect();
    let theirs: Values = differences.iter().map(|&(_, value)| value).collect();
    for &(operand, value) in differences {
        let arg = ir.add_arg(leader, ir.ty(value), ir.value_loc(value));
        ir.set_use(operand, arg);
    }
    for (target, extra) in [(leader, ours), (block, theirs)] {
        for edge in ir.incoming(target).collect::<Vec<_>>() {
            ir.set_edge_args(edge, &[ir.edge_args(edge), &extra].concat());
            ir.set_edge_target(edge, leader);
        }
    }
    ir.erase_block(block);
}
