//! Natural loops: the cycles of blocks that are entered only through one header.

use kopt_ir::pass::{Analysis, PassContext};
use kopt_ir::{Block, Body, Dominance, Edge, IdMap};

/// One loop of a [`Loops`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct LoopId(u32);

/// The nest of natural loops in every region of a body. Cycles with several entries are not loops.
#[derive(Default)]
pub struct Loops {
    loops: Vec<Node>,
    innermost: IdMap<Block, Option<LoopId>>,
    /// The position of each block in the reverse post-order of its region.
    order: IdMap<Block, u32>,
}

struct Node {
    header: Block,
    parent: Option<LoopId>,
    children: Vec<LoopId>,
    /// Its blocks that are in no inner loop.
    own_blocks: Vec<Block>,
    /// The pre-order numbers of this loop and those inside it.
    numbers: std::ops::Range<u32>,
}

impl Loops {
    /// Finds the loops of `ir`.
    pub fn new(ir: &Body, dominance: &Dominance) -> Self {
        let mut this = Self::default();
        // For each loop, one around it on the way to the outermost that has been found so far.
        let mut outer = Vec::new();
        for region in
            ir.all_regions().into_iter().filter(|&region| ir.first_block(region) != ir.last_block(region))
        {
            let blocks = ir.reverse_post_order(region);
            blocks.iter().zip(0..).for_each(|(&block, position)| this.order[block] = position);
            blocks.iter().rev().for_each(|&header| this.discover(ir, dominance, header, &mut outer));
        }
        this.number();
        this
    }

    fn discover(&mut self, ir: &Body, dominance: &Dominance, header: Block, outer: &mut Vec<LoopId>) {
        let inside = |&block: &Block| dominance.dominates(header, block);
        let mut pending: Vec<Block> = ir.predecessors(header).filter(inside).collect();
        if pending.is_empty() {
            return;
        }
        let id = LoopId(self.loops.len() as u32);
        let mut node =
            Node { header, parent: None, children: Vec::new(), own_blocks: vec![header], numbers: 0..1 };
        self.innermost[header] = Some(id);
        outer.push(id);
        while let Some(block) = pending.pop() {
            let Some(mut inner) = self.innermost[block] else {
                self.innermost[block] = Some(id);
                node.own_blocks.push(block);
                pending.extend(ir.predecessors(block).filter(inside));
                continue;
            };
            while outer[inner.0 as usize] != inner {
                inner = std::mem::replace(&mut outer[inner.0 as usize], id);
            }
            if inner != id {
                outer[inner.0 as usize] = id;
                self.loops[inner.0 as usize].parent = Some(id);
                node.children.push(inner);
                node.numbers.end += self.node(inner).numbers.end;
                pending.extend(ir.predecessors(self.header(inner)).filter(inside));
            }
        }
        self.loops.push(node);
    }

    /// Until now, `numbers` has held only the size of each subtree.
    fn number(&mut self) {
        let mut next_outermost = 0;
        let mut next_child = vec![0; self.loops.len()];
        for index in (0..self.loops.len()).rev() {
            let Node { parent, ref numbers, .. } = self.loops[index];
            let next = parent.map_or(&mut next_outermost, |parent| &mut next_child[parent.0 as usize]);
            let numbers = *next..*next + numbers.end;
            *next = numbers.end;
            next_child[index] = numbers.start + 1;
            self.loops[index].numbers = numbers;
        }
    }

    /// Every loop, each before the one around it.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = LoopId> + use<> {
        (0..self.loops.len() as u32).map(LoopId)
    }

    /// The innermost loop that holds `block`.
    pub fn loop_of(&self, block: Block) -> Option<LoopId> {
        self.innermost[block]
    }

    /// The block through which the loop is entered.
    pub fn header(&self, id: LoopId) -> Block {
        self.node(id).header
    }

    /// The loop around it.
    pub fn parent(&self, id: LoopId) -> Option<LoopId> {
        self.node(id).parent
    }

    /// The loops directly inside it.
    pub fn children(&self, id: LoopId) -> &[LoopId] {
        &self.node(id).children
    }

    /// Whether `block` is in the loop or in one inside it.
    pub fn contains(&self, id: LoopId, block: Block) -> bool {
        self.loop_of(block)
            .is_some_and(|inner| self.node(id).numbers.contains(&self.node(inner).numbers.start))
    }

    /// The blocks of the loop and of those inside it, in reverse post-order: the header comes first.
    pub fn blocks(&self, id: LoopId) -> Vec<Block> {
        let mut blocks = Vec::new();
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            blocks.extend(&self.node(id).own_blocks);
            pending.extend(self.children(id));
        }
        blocks.sort_unstable_by_key(|&block| self.order[block]);
        blocks
    }

    /// The edges that lead to the header from inside the loop.
    pub fn back_edges(&self, ir: &Body, id: LoopId) -> Vec<Edge> {
        ir.incoming(self.header(id)).filter(|&edge| self.contains(id, ir.edge_source(edge))).collect()
    }

    /// The edges that lead to the header from outside the loop.
    pub fn entry_edges(&self, ir: &Body, id: LoopId) -> Vec<Edge> {
        ir.incoming(self.header(id)).filter(|&edge| !self.contains(id, ir.edge_source(edge))).collect()
    }

    fn node(&self, id: LoopId) -> &Node {
        &self.loops[id.0 as usize]
    }
}

impl Analysis for Loops {
    const ONLY_CONTROL_FLOW: bool = true;

    fn compute(ir: &Body, cx: &PassContext) -> Self {
        Self::new(ir, &cx.analysis(ir))
    }
}
