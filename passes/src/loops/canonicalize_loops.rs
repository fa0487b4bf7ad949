//! Loop simplification: the form that other loop passes rely on.

use kopt_dialects::{Build, target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Block, Body, Builder, Edge, Result, Values, pass};

use crate::analysis::Loops;
use crate::ssa::takes_variables;

/// Gives each natural loop a preheader, a block that only jumps to the header and is the only way in, and one latch.
///
/// A loop with convergent ops keeps its latches, since they decide which work-items meet in an iteration.
/// `canonicalize` removes the new blocks again while they are empty.
#[pass("canonicalize-loops", on = Functions)]
pub struct CanonicalizeLoops {}

impl Pass for CanonicalizeLoops {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        canonicalize_loops(ir, cx);
        Ok(())
    }
}

/// Does the work of [`CanonicalizeLoops`]. Says whether the function has loops, and only `cf` control flow.
pub fn canonicalize_loops(ir: &mut Body, cx: &PassContext) -> bool {
    if cx.analysis::<Loops>(ir).iter().next().is_none() || !takes_variables(ir, ir.root_region()) {
        return false;
    }
    if ir.walk().any(|op| !ir.regions(op).is_empty()) {
        return false;
    }
    ir.erase_unreachable_blocks();
    let loops = cx.analysis::<Loops>(ir);
    let mut merges = Vec::new();
    for id in loops.iter() {
        if loops.preheader(ir, id).is_none() {
            merges.push((loops.entry_edges(ir, id), false));
        }
        let back_edges = loops.back_edges(ir, id);
        if back_edges.len() > 1 && !loops.ops(ir, id).into_iter().any(|op| ir.is_convergent(op)) {
            merges.push((back_edges, true));
        }
    }
    for (edges, are_back_edges) in merges {
        let block = merge_edges(ir, &edges);
        for key in
            if are_back_edges { &[target::UNROLL, target::INTERLEAVE, target::SHORT_LOOP][..] } else { &[] }
        {
            let hint = edges.iter().find_map(|&edge| ir.attr(ir.edge_op(edge), key));
            edges.iter().for_each(|&edge| ir.set_attr(ir.edge_op(edge), key, None));
            ir.set_attr(ir.terminator(block), key, hint);
        }
    }
    true
}

/// Leads `edges`, which have one target, through a new block.
pub(crate) fn merge_edges(ir: &mut Body, edges: &[Edge]) -> Block {
    let target = ir.edge_target(edges[0]);
    let block = ir.block_after(ir.edge_source(edges[0]), &[]);
    let mut passed = Values::from_slice(ir.edge_args(edges[0]));
    // What all edges pass is at hand in the new block, and analyses see more of it without an argument between.
    let differs =
        |&position: &usize| edges.iter().any(|&edge| ir.edge_args(edge)[position] != passed[position]);
    let differing: Vec<usize> = (0..passed.len()).filter(differs).collect();
    for &position in &differing {
        passed[position] =
            ir.add_arg(block, ir.ty(passed[position]), ir.value_loc(ir.args(target)[position]));
    }
    for &edge in edges {
        let kept: Values = differing.iter().map(|&position| ir.edge_args(edge)[position]).collect();
        ir.set_edge_args(edge, &kept);
        ir.set_edge_target(edge, block);
    }
    let loc = ir.loc(ir.edge_op(edges[0]));
    Builder::at_end(ir, block, loc).br(target, &passed);
    block
}
