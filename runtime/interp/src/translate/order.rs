//! The order in which blocks are laid out.
//!
//! The scheduler lets the lanes that are earliest in the code go first, so each loop has to come whole before
//! what follows it. Reverse post-order alone may put the exit of a loop before its body; then lanes that left
//! early would meet after the loop without those that are still in it.

use kopt_ir::{Block, Region};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use super::Translator;

/// Loops that nest deeper stay in reverse post-order, which keeps the time linear.
const MAX_DEPTH: u32 = 16;

impl Translator<'_, '_> {
    /// The reachable blocks of `region`, each after those that dominate it.
    pub(super) fn block_order(&self, region: Region) -> Vec<Block> {
        let mut order = Vec::new();
        let mut pending = vec![(self.ir.reverse_post_order(region), 0)];
        while let Some((blocks, depth)) = pending.pop() {
            if blocks.len() <= 2 || depth == MAX_DEPTH {
                order.extend(blocks);
                continue;
            }
            // Without the edges to its first block, a loop falls apart into the loops inside it.
            let positions: FxHashMap<Block, usize> = blocks.iter().copied().zip(0..).skip(1).collect();
            let mut graph = DiGraph::<(), ()>::new();
            blocks.iter().for_each(|_| _ = graph.add_node(()));
            for (from, &block) in blocks.iter().enumerate() {
                for &to in self.ir.successors(block).iter().filter_map(|successor| positions.get(successor)) {
                    graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ());
                }
            }
            for mut component in kosaraju_scc(&graph) {
                component.sort();
                pending.push((component.iter().map(|node| blocks[node.index()]).collect(), depth + 1));
            }
        }
        order
    }
}
