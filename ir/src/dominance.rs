//! Dominator trees, by the Semi-NCA algorithm.

use smallvec::SmallVec;

use crate::pass::Analysis;
use crate::{Block, Body, Def, IdMap, Op, Traits, Value};

/// The dominator tree of every region of a body. It holds while the control flow stays as it is.
#[derive(Default)]
pub struct Dominance {
    /// Only regions of several blocks have entries; the others need none.
    nodes: IdMap<Block, Node>,
}

#[derive(Default)]
struct Node {
    parent: Option<Block>,
    children: SmallVec<[Block; 2]>,
    /// The pre-order numbers of the subtree, from 1; empty if the block is unreachable.
    first: u32,
    end: u32,
}

/// The immediate dominator of each node of a graph whose entry is node 0; `None` for the entry
/// and for nodes that it does not reach.
pub fn immediate_dominators<S: AsRef<[u32]>>(successors: &[S]) -> Vec<Option<u32>> {
    const UNSEEN: u32 = u32::MAX;
    // All that follows names nodes by their depth-first numbers.
    let mut number = vec![UNSEEN; successors.len()];
    let mut node_at = Vec::new();
    let mut parent = Vec::new();
    let mut predecessors: Vec<SmallVec<[u32; 4]>> = Vec::new();
    let mut stack = vec![(0, 0)];
    while let Some((node, from)) = stack.pop() {
        if number[node as usize] == UNSEEN {
            let new = node_at.len() as u32;
            number[node as usize] = new;
            node_at.push(node);
            parent.push(from);
            predecessors.push(SmallVec::new());
            stack.extend(successors[node as usize].as_ref().iter().map(|&next| (next, new)));
        }
        predecessors[number[node as usize] as usize].push(from);
    }

    let count = node_at.len() as u32;
    let mut semi: Vec<u32> = (0..count).collect();
    let mut least = semi.clone();
    let mut ancestor = parent.clone();
    let mut path = Vec::new();
    for node in (1..count as usize).rev() {
        for &predecessor in &predecessors[node] {
            // Nodes after this one are done, and form a forest whose paths are compressed here.
            let mut top = predecessor as usize;
            while ancestor[top] as usize > node {
                path.push(top);
                top = ancestor[top] as usize;
            }
            while let Some(below) = path.pop() {
                (least[below], ancestor[below]) = (least[below].min(least[top]), ancestor[top]);
                top = below;
            }
            semi[node] = semi[node].min(least[predecessor as usize]);
        }
        least[node] = semi[node];
    }

    let mut dominator = parent;
    let mut result = vec![None; successors.len()];
    for node in 1..count as usize {
        while dominator[node] > semi[node] {
            dominator[node] = dominator[dominator[node] as usize];
        }
        result[node_at[node] as usize] = Some(node_at[dominator[node] as usize]);
    }
    result
}

impl Dominance {
    /// Computes the trees of `ir`.
    pub fn new(ir: &Body) -> Self {
        let mut this = Self::default();
        let mut position = IdMap::<Block, u32>::default();
        for region in ir.branching_regions() {
            let blocks: Vec<Block> = ir.blocks(region).collect();
            (0..).zip(&blocks).for_each(|(index, &block)| position[block] = index);
            let targets = |&block: &Block| -> SmallVec<[u32; 4]> {
                // The verifier asks before it has seen that every edge stays in its region.
                let inside =
                    ir.successors(block).iter().filter(|&&next| ir.parent_region(next) == Some(region));
                inside.map(|&next| position[next]).collect()
            };
            let successors: Vec<_> = blocks.iter().map(targets).collect();
            for (&block, dominator) in blocks.iter().zip(immediate_dominators(&successors)) {
                let Some(dominator) = dominator.map(|index| blocks[index as usize]) else { continue };
                this.nodes[block].parent = Some(dominator);
                this.nodes[dominator].children.push(block);
            }
            this.number(blocks[0]);
        }
        this
    }

    fn number(&mut self, entry: Block) {
        let order = self.pre_order(entry);
        for (first, &block) in (1..).zip(&order) {
            self.nodes[block].first = first;
        }
        for &block in order.iter().rev() {
            let node = &self.nodes[block];
            self.nodes[block].end = node.children.last().map_or(node.first + 1, |&last| self.nodes[last].end);
        }
    }

    /// `top` and the blocks that it dominates, each after its dominators.
    pub fn pre_order(&self, top: Block) -> Vec<Block> {
        let mut order = Vec::new();
        let mut stack = vec![top];
        while let Some(block) = stack.pop() {
            order.push(block);
            stack.extend(self.children(block).iter().rev());
        }
        order
    }

    /// The immediate dominator of `block`; an entry or unreachable block has none.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.nodes[block].parent
    }

    /// The blocks whose immediate dominator is `block`, in the order of their region.
    pub fn children(&self, block: Block) -> &[Block] {
        &self.nodes[block].children
    }

    /// Whether a path from the entry of its region leads to `block`.
    pub fn is_reachable(&self, ir: &Body, block: Block) -> bool {
        self.nodes[block].first != 0 || ir.is_entry(block)
    }

    /// Whether every path to `block` passes `dominator`, a block of the same region.
    #[inline]
    pub fn dominates(&self, dominator: Block, block: Block) -> bool {
        let (outer, inner) = (&self.nodes[dominator], &self.nodes[block]);
        dominator == block || (outer.first..outer.end).contains(&inner.first)
    }

    /// Whether `user` may use `value`. In unreachable code and in graph regions, order does not matter.
    pub fn is_available(&self, ir: &Body, value: Value, user: Op) -> bool {
        let (home, definition) = match ir.origin(value) {
            Def::Result(op, _) => (ir.parent_block(op).filter(|_| !ir.is_erased(op)), Some(op)),
            Def::Arg(block, _) => (Some(block), None),
            Def::Detached => return false,
        };
        let Some(home) = home else { return false };
        let mut user = user;
        while let Some(block) = ir.parent_block(user) {
            if block == home {
                return definition.is_none_or(|definition| ir.is_before(definition, user))
                    || !self.is_reachable(ir, block)
                    || is_graph(ir, block);
            }
            if ir.parent_region(block) == ir.parent_region(home) {
                return self.dominates(home, block) || !self.is_reachable(ir, block);
            }
            let Some(parent) = ir.block_op(block) else { break };
            user = parent;
        }
        false
    }
}

fn is_graph(ir: &Body, block: Block) -> bool {
    let is_only = ir.is_entry(block) && ir.next_block(block).is_none();
    is_only
        && ir
            .block_op(block)
            .is_some_and(|op| ir.op_def(op).traits.intersects(Traits::GRAPH | Traits::UNREGISTERED))
}

impl Analysis for Dominance {
    const ONLY_CONTROL_FLOW: bool = true;

    fn compute(ir: &Body, _: &crate::pass::PassContext) -> Self {
        Self::new(ir)
    }
}

#[cfg(test)]
mod tests {
    use super::immediate_dominators;

    /// The nodes that the entry reaches without passing `removed`.
    fn reached(graph: &[Vec<u32>], removed: u32) -> Vec<bool> {
        let mut seen = vec![false; graph.len()];
        let mut stack = vec![0];
        while let Some(node) = stack.pop() {
            if node != removed && !std::mem::replace(&mut seen[node as usize], true) {
                stack.extend(&graph[node as usize]);
            }
        }
        seen
    }

    #[test]
    fn agrees_with_the_definition_on_random_graphs() {
        let mut seed = 1u64;
        let mut random = |bound: u32| {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (seed >> 33) as u32 % bound
        };
        for _ in 0..2000 {
            let count = 2 + random(12);
            let graph: Vec<Vec<u32>> =
                (0..count).map(|_| (0..random(4)).map(|_| random(count)).collect()).collect();
            let tree = immediate_dominators(&graph);
            let reachable = reached(&graph, u32::MAX);
            for dominator in 0..count {
                let without = reached(&graph, dominator);
                for node in (0..count).filter(|&node| reachable[node as usize]) {
                    let mut chain = std::iter::successors(Some(node), |&node| tree[node as usize]);
                    assert_eq!(chain.any(|node| node == dominator), !without[node as usize], "{graph:?}");
                }
            }
        }
    }
}
