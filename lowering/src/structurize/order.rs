//! Puts the blocks of a control-flow graph in one line in which every loop is a contiguous stretch.
//!
//! A loop is a strongly connected component. Edges to its head become its back edges, and what cycles
//! remain are its inner loops. Loops are minimal: a block that can only leave comes after the loop, where
//! all work-items have met again. A loop may be entered anywhere, so irreducible ones need no copying.

use std::collections::BTreeSet;
use std::ops::Range;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

/// A loop this deep gets no inner loops: all its cycles share its one back edge.
const MAX_LOOP_DEPTH: usize = 16;

/// A control-flow graph. Its blocks are all reachable, and numbered in reverse post-order.
pub(super) struct Graph {
    /// The targets of each block's edges. The last block is the only one that returns.
    pub successors: Vec<Vec<usize>>,
}

/// The blocks in a line.
#[derive(Default)]
pub(super) struct Order {
    /// The blocks. The index of a block in here is its label.
    pub blocks: Vec<usize>,
    /// The loops, in the order in which they start, outer ones first.
    pub loops: Vec<Loop>,
}

/// A stretch of an [`Order`] that repeats.
pub(super) struct Loop {
    /// The labels of its blocks.
    pub labels: Range<usize>,
    /// The blocks that its back edges go to.
    pub heads: Vec<usize>,
}

/// Orders the blocks so that only back edges go backwards.
pub(super) fn order(graph: &Graph) -> Order {
    let count = graph.successors.len();
    let mut order = Order::default();
    let body: Vec<usize> = (0..count - 1).collect();
    let mut work: Vec<_> = components(graph, &body, None).into_iter().map(|part| (part, 0)).collect();
    while let Some((Component { blocks, is_cycle }, depth)) = work.pop() {
        if !is_cycle {
            order.blocks.extend(blocks);
            continue;
        }
        let labels = order.blocks.len()..order.blocks.len() + blocks.len();
        if depth == MAX_LOOP_DEPTH {
            let goes_back =
                |&block: &usize| graph.successors[block].iter().filter(move |&&target| target <= block);
            let heads =
                blocks.iter().flat_map(goes_back).filter(|target| blocks.binary_search(target).is_ok());
            let heads: BTreeSet<usize> = heads.copied().collect();
            order.loops.push(Loop { labels, heads: heads.into_iter().collect() });
            order.blocks.extend(blocks);
            continue;
        }
        let head = blocks[0];
        order.loops.push(Loop { labels, heads: vec![head] });
        work.extend(components(graph, &blocks, Some(head)).into_iter().map(|part| (part, depth + 1)));
    }
    order.blocks.push(count - 1);
    order
}

/// A strongly connected component, with its blocks in ascending order.
struct Component {
    blocks: Vec<usize>,
    is_cycle: bool,
}

/// The components of `blocks` without the edges to `head`, each before those that lead to it.
fn components(graph: &Graph, blocks: &[usize], head: Option<usize>) -> Vec<Component> {
    let mut part = DiGraph::<usize, ()>::new();
    let nodes: FxHashMap<usize, NodeIndex> =
        blocks.iter().map(|&block| (block, part.add_node(block))).collect();
    for block in blocks {
        for target in graph.successors[*block].iter().filter(|&&target| Some(target) != head) {
            if let Some(&to) = nodes.get(target) {
                part.add_edge(nodes[block], to, ());
            }
        }
    }
    let component = |members: Vec<NodeIndex>| {
        let is_cycle = members.len() > 1 || part.contains_edge(members[0], members[0]);
        let mut blocks: Vec<usize> = members.iter().map(|&node| part[node]).collect();
        blocks.sort_unstable();
        Component { blocks, is_cycle }
    };
    kosaraju_scc(&part).into_iter().map(component).collect()
}
