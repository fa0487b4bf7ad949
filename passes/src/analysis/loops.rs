//! Natural loops: the cycles of blocks that are entered only through one header.
//!
//! An edge to a block that dominates its source is a *back edge*. Its target is a loop's *header*, its source a
//! *latch*, and the loop is every block that reaches a latch without passing the header. Two loops are nested or
//! disjoint. They are found from the inside out, with a union-find over the loops found so far, in almost linear time.
//!
//! A loop is *canonical* if it has one latch and a *preheader*: a block that only jumps to the header, and is the
//! only way in. The pass `canonicalize-loops` makes loops so.

use kopt_ir::pass::{Analysis, PassContext};
use kopt_ir::{Block, Body, Dominance, Edge, IdMap, Op, Value};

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

    /// The loop `id` and those around it, innermost first.
    pub fn ancestors(&self, id: LoopId) -> impl Iterator<Item = LoopId> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    /// The loops that hold `block`, innermost first.
    pub fn around(&self, block: Block) -> impl Iterator<Item = LoopId> {
        self.loop_of(block).into_iter().flat_map(|id| self.ancestors(id))
    }

    /// The loops that have none inside them.
    pub fn innermost(&self) -> impl Iterator<Item = LoopId> {
        self.iter().filter(|&id| self.children(id).is_empty())
    }

    /// The ops of the loop and of those inside it, each after the definitions of its operands.
    pub fn ops(&self, ir: &Body, id: LoopId) -> Vec<Op> {
        self.blocks(id).into_iter().flat_map(|block| ir.ops(block)).collect()
    }

    /// The loop's way in and its back edge, if it has just one of each.
    pub fn entry_and_back_edge(&self, ir: &Body, id: LoopId) -> Option<(Edge, Edge)> {
        let mut edges = ir.incoming(self.header(id));
        let (Some(first), Some(second), None) = (edges.next(), edges.next(), edges.next()) else {
            return None;
        };
        match [first, second].map(|edge| self.contains(id, ir.edge_source(edge))) {
            [false, true] => Some((first, second)),
            [true, false] => Some((second, first)),
            _ => None,
        }
    }

    /// The block that only jumps to the header and is the only way in, if there is one.
    pub fn preheader(&self, ir: &Body, id: LoopId) -> Option<Block> {
        let &[entry] = &self.entry_edges(ir, id)[..] else { return None };
        Some(ir.edge_source(entry)).filter(|&block| ir.successors(block).len() == 1)
    }

    /// The edges that leave the loop.
    pub fn exit_edges(&self, ir: &Body, id: LoopId) -> Vec<Edge> {
        let edges = self.blocks(id).into_iter().flat_map(|block| ir.edges(ir.terminator(block)));
        edges.filter(|&edge| !self.contains(id, ir.edge_target(edge))).collect()
    }

    /// Whether `value`, which the loop's own blocks can use, is defined outside the loop.
    pub fn is_invariant(&self, ir: &Body, id: LoopId, value: Value) -> bool {
        ir.defining_block(value).is_some_and(|block| !self.contains(id, block))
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
