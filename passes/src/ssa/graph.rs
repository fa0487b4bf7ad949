//! A small copy of the control flow and the dominator trees, since each variable takes another trip through them.

use std::ops::Range;

use kopt_ir::{Block, Body, Dominance, IdMap};

/// A block's position in the pre-order of the dominator trees, from 1. Every unreachable block has 0.
pub(super) type Number = u32;

pub(super) struct Graph {
    numbers: IdMap<Block, Number>,
    blocks: Vec<Block>,
    nodes: Vec<Node>,
    sources: Vec<Number>,
    /// Linked lists: a block of a dominance frontier, and the position of the next, or 0.
    frontiers: Vec<(Number, u32)>,
}

#[derive(Clone, Default)]
struct Node {
    parent: Number,
    /// The number after those of the blocks that it dominates.
    end: Number,
    sources: Range<u32>,
    frontier: u32,
}

impl Graph {
    pub(super) fn new(ir: &Body, dominance: &Dominance) -> Self {
        let entries = ir.all_regions().into_iter().filter_map(|region| ir.first_block(region));
        let blocks: Vec<_> = entries.flat_map(|entry| dominance.pre_order(entry)).collect();
        let mut numbers = IdMap::default();
        (1..).zip(&blocks).for_each(|(number, &block)| numbers[block] = number);
        let mut nodes = vec![Node::default()];
        let mut sources = Vec::new();
        for (number, &block) in (1..).zip(&blocks) {
            let first = sources.len() as u32;
            sources.extend(ir.incoming(block).map(|edge| numbers[ir.edge_source(edge)]));
            let parent = dominance.parent(block).map_or(0, |parent| numbers[parent]);
            nodes.push(Node { parent, end: number + 1, sources: first..sources.len() as u32, frontier: 0 });
        }
        let mut graph = Self { numbers, blocks, nodes, sources, frontiers: vec![(0, 0)] };
        for number in (1..graph.nodes.len()).rev() {
            let Node { parent, end, .. } = graph.nodes[number];
            graph.nodes[parent as usize].end = end.max(graph.end(parent));
            graph.add_to_frontiers(number as Number);
        }
        graph
    }

    fn add_to_frontiers(&mut self, block: Number) {
        let Node { parent, sources, .. } = self.nodes[block as usize].clone();
        for source in sources {
            let mut runner = self.sources[source as usize];
            while runner != 0 && runner != parent && self.frontier(runner).next() != Some(block) {
                let node = &mut self.nodes[runner as usize];
                self.frontiers.push((block, node.frontier));
                (node.frontier, runner) = (self.frontiers.len() as u32 - 1, node.parent);
            }
        }
    }

    /// A bound on the numbers.
    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn number(&self, block: Block) -> Number {
        self.numbers[block]
    }

    pub(super) fn block(&self, number: Number) -> Block {
        self.blocks[number as usize - 1]
    }

    /// The immediate dominator, or 0.
    pub(super) fn parent(&self, block: Number) -> Number {
        self.nodes[block as usize].parent
    }

    /// `block` dominates the numbers from its own up to this one.
    pub(super) fn end(&self, block: Number) -> Number {
        self.nodes[block as usize].end
    }

    /// The source of each incoming edge, in the order of [`Body::incoming`].
    pub(super) fn sources(&self, block: Number) -> &[Number] {
        let range = &self.nodes[block as usize].sources;
        &self.sources[range.start as usize..range.end as usize]
    }

    pub(super) fn frontier(&self, block: Number) -> impl Iterator<Item = Number> + '_ {
        let link = |at: u32| (at != 0).then(|| self.frontiers[at as usize]);
        std::iter::successors(link(self.nodes[block as usize].frontier), move |&(_, next)| link(next))
            .map(|(block, _)| block)
    }
}
