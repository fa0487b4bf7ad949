//! Post-dominator trees: the blocks that every way out of a region passes.

use kopt_ir::pass::{Analysis, PassContext};
use kopt_ir::{Block, Body, IdMap, Region, immediate_dominators};
use smallvec::SmallVec;

/// The post-dominator tree of every region of a body, over its reachable blocks.
#[derive(Default)]
pub struct PostDominance {
    parents: IdMap<Block, Option<Block>>,
}

impl PostDominance {
    /// The trees of `ir`, where every block without successors is a way out.
    pub fn new(ir: &Body) -> Self {
        Self::ignoring(ir, |_| false)
    }

    /// The trees of `ir` as if the blocks that `is_ignored` picks, such as those that throw, were not there.
    pub fn ignoring(ir: &Body, is_ignored: impl Fn(Block) -> bool) -> Self {
        let mut this = Self::default();
        let mut nodes = IdMap::default();
        for region in
            ir.all_regions().into_iter().filter(|&region| ir.first_block(region) != ir.last_block(region))
        {
            this.add_region(ir, region, &is_ignored, &mut nodes);
        }
        this
    }

    fn add_region(
        &mut self,
        ir: &Body,
        region: Region,
        is_ignored: &impl Fn(Block) -> bool,
        nodes: &mut IdMap<Block, u32>,
    ) {
        let mut blocks = ir.reverse_post_order(region);
        blocks.retain(|&block| !is_ignored(block));
        // Node 0 stands for the end of the region, and all edges are reversed.
        blocks.iter().zip(1..).for_each(|(&block, node)| nodes[block] = node);
        let mut graph = vec![SmallVec::<[u32; 4]>::new(); blocks.len() + 1];
        for &block in &blocks {
            graph[nodes[block] as usize]
                .extend(ir.predecessors(block).map(|from| nodes[from]).filter(|&node| node != 0));
        }
        // An endless loop has no way out, so its last block is given one.
        let ends = blocks.iter().filter(|&&block| ir.successors(block).is_empty());
        let mut reached = vec![false; graph.len()];
        for start in ends.chain(blocks.iter().rev()).map(|&block| nodes[block]) {
            if reached[start as usize] {
                continue;
            }
            graph[0].push(start);
            let mut pending = vec![start];
            while let Some(node) = pending.pop() {
                if !std::mem::replace(&mut reached[node as usize], true) {
                    pending.extend_from_slice(&graph[node as usize]);
                }
            }
        }
        for (&block, parent) in blocks.iter().zip(immediate_dominators(&graph).into_iter().skip(1)) {
            self.parents[block] = parent.and_then(|node| node.checked_sub(1)).map(|at| blocks[at as usize]);
        }
    }

    /// The first block that every way out from `block` passes; `None` if they meet only at the end.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.parents[block]
    }
}

impl Analysis for PostDominance {
    const ONLY_CONTROL_FLOW: bool = true;

    fn compute(ir: &Body, _: &PassContext) -> Self {
        Self::new(ir)
    }
}
