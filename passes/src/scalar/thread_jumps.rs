//! Leads the edges whose arguments decide a block's branch through a copy of the block that does not branch.
//!
//! An `Option` that is built on two paths and matched at once leaves such a block.

use kopt_dialects::cf;
use kopt_ir::pass::PassContext;
use kopt_ir::{Attr, Block, Body, Builder, Dominance, Edge, Effects, Mapping, Value, Values};
use rustc_hash::FxHashMap;

use super::sccp::evaluate;
use crate::ssa::{defined_values, merge_copies, takes_variables};

/// The most ops in a block that is copied.
const MAX_COPIED: usize = 12;
/// The most blocks before it that are searched for convergent ops.
const MAX_SEARCHED: usize = 64;

/// For one block: each position of an edge of its branch, with the incoming edges that surely take it.
type Outcomes = Vec<(usize, Vec<Edge>)>;

/// Threads the blocks of the root's region once; says whether there were any.
pub(super) fn thread_jumps(ir: &mut Body, cx: &PassContext) -> bool {
    let region = ir.root_region();
    let dominance = cx.analysis::<Dominance>(ir);
    let blocks = ir.blocks(region).skip(1).filter(|&block| dominance.is_reachable(ir, block));
    let mut plans: Vec<_> = blocks.filter_map(|block| Some((block, plan(ir, &dominance, block)?))).collect();
    if !plans.is_empty() && ir.is_convergent(ir.root()) {
        plans.retain(|(block, outcomes)| keeps_convergence(ir, &dominance, *block, outcomes));
    }
    if plans.is_empty() || !takes_variables(ir, region) {
        return false;
    }
    let mut copied = Vec::new();
    let mut branches = Vec::new();
    for (block, outcomes) in plans {
        let first = copied.len();
        copied.extend(defined_values(ir, block).map(|value| (value, Values::new())));
        for (position, edges) in outcomes {
            let mut map = Mapping::default();
            let copy = ir.clone_blocks(None, &[block], region, ir.next_block(block), &mut map)[0];
            copied[first..].iter_mut().for_each(|(value, copies)| copies.push(map.value(*value)));
            edges.into_iter().for_each(|edge| ir.set_edge_target(edge, copy));
            branches.push((ir.terminator(copy), position));
        }
    }
    for (branch, position) in branches {
        if !ir.is_erased(branch) {
            let edge = ir.edges(branch).at(position);
            cf::always_take(&mut Builder::before(ir, branch), edge);
        }
    }
    merge_copies(ir, &copied);
    true
}

fn plan(ir: &Body, dominance: &Dominance, block: Block) -> Option<Outcomes> {
    let branch = ir.terminator(block);
    let can_copy =
        |op| ir.regions(op).is_empty() && !ir.is_convergent(op) && ir.own_effects(op) != Effects::ALLOCATE;
    // Past a header, a loop would get a second entry; before a back edge, a second latch.
    if ir.args(block).is_empty()
        || ir.edges(branch).len() < 2
        || ir.ops(block).nth(MAX_COPIED).is_some()
        || !ir.ops(block).all(can_copy)
        || ir.predecessors(block).any(|from| dominance.dominates(block, from))
    {
        return None;
    }
    let mut outcomes = Outcomes::new();
    for edge in ir.incoming(block) {
        let taken = outcome(ir, edge).filter(|&taken| !dominance.dominates(ir.edge_target(taken), block));
        let Some(position) = taken.map(|taken| ir.edge_position(taken)) else { continue };
        match outcomes.iter_mut().find(|(other, _)| *other == position) {
            Some((_, edges)) => edges.push(edge),
            None => outcomes.push((position, vec![edge])),
        }
    }
    (!outcomes.is_empty()).then_some(outcomes)
}

/// The edge by which those who come along `edge` leave its target, if constants tell.
fn outcome(ir: &Body, edge: Edge) -> Option<Edge> {
    let block = ir.edge_target(edge);
    let passed = ir.args(block).iter().zip(ir.edge_args(edge));
    let mut known: FxHashMap<Value, Attr> =
        passed.filter_map(|(&arg, &value)| Some((arg, ir.constant(value)?))).collect();
    if known.is_empty() {
        return None;
    }
    let mut results = Vec::new();
    for op in ir.ops(block) {
        evaluate(ir, op, |value| known.get(&value).copied().or_else(|| ir.constant(value)), &mut results);
        known.extend(
            ir.results(op)
                .iter()
                .zip(results.drain(..))
                .filter_map(|(result, constant)| Some((result, constant?))),
        );
    }
    let branch = ir.terminator(block);
    cf::taken_edge(ir, branch, *known.get(ir.operands(branch).first()?)?)
}

/// Work-items with one outcome must still meet before they go on, so all edges have to be threaded.
/// And the blocks before may then only lead out of their loop, where other work-items run them together.
fn keeps_convergence(ir: &Body, dominance: &Dominance, block: Block, outcomes: &Outcomes) -> bool {
    if outcomes.iter().map(|(_, edges)| edges.len()).sum::<usize>() < ir.incoming(block).count() {
        return false;
    }
    let mut between = vec![block];
    let mut done = 0;
    while let Some(&later) = between.get(done) {
        for earlier in ir.predecessors(later).filter(|&earlier| Some(earlier) != dominance.parent(block)) {
            if between.len() > MAX_SEARCHED
                || !between.contains(&earlier) && ir.ops(earlier).any(|op| ir.is_convergent(op))
            {
                return false;
            }
            between.extend((!between.contains(&earlier)).then_some(earlier));
        }
        done += 1;
    }
    true
}
