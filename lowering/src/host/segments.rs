//! Cuts a kernel into segments: the stretches that a work-item runs without waiting for the others.
//!
//! A segment is entered at its first block and left at the end of its last. The branch there is the same
//! for all work-items, so it can be taken once they have all been through.

use kopt_dialects::Build;
use kopt_ir::{Block, Body, Builder, Diagnostic, Edge, IdMap, Op, Result, Values};

use super::partition::Partition;
use crate::cooperation::is_barrier;

/// One stretch of code.
pub(super) struct Segment {
    /// Its blocks. The first and the last are uniform.
    pub blocks: Vec<Block>,
}

impl Segment {
    pub(super) fn head(&self) -> Block {
        self.blocks[0]
    }

    pub(super) fn tail(&self) -> Block {
        self.blocks[self.blocks.len() - 1]
    }
}

/// The segments of a kernel, whose barriers are gone.
#[derive(Default)]
pub(super) struct Segments {
    pub list: Vec<Segment>,
    /// The position in the list of the segment of each block.
    pub of_block: IdMap<Block, Option<usize>>,
}

/// Makes each barrier the last op before a plain branch.
pub(super) fn end_blocks_at_barriers(ir: &mut Body) {
    let barriers: Vec<Op> = ir.walk().filter(|&op| is_barrier(ir, op)).collect();
    for barrier in barriers.into_iter().rev() {
        let block = ir.block_of(barrier);
        let loc = ir.loc(barrier);
        let rest = ir.split_block(ir.after(barrier));
        Builder::at_end(ir, block, loc).br(rest, &[]);
    }
}

impl Segments {
    /// Cuts a kernel whose [blocks end at barriers](end_blocks_at_barriers).
    pub(super) fn cut(ir: &mut Body, facts: &mut Partition) -> Result<Self> {
        if let Some(barrier) = ir.walk().find(|&op| is_barrier(ir, op) && facts.is_divergent[ir.block_of(op)])
        {
            let error =
                Diagnostic::error(ir.loc(barrier), "not all work-items may reach this barrier together");
            return Err(error.with_help("run 'host-converge-barriers' first"));
        }
        let mut this = Self::default();
        for head in std::mem::take(&mut facts.order) {
            if this.of_block[head].is_none() && !facts.is_divergent[head] {
                this.grow(ir, facts, head);
            }
        }
        for segment in 0..this.list.len() {
            this.separate_copies(ir, facts, segment);
        }
        Ok(this)
    }

    fn add(&mut self, block: Block) {
        let last = self.list.len() - 1;
        self.of_block[block] = Some(last);
        self.list[last].blocks.push(block);
    }

    fn grow(&mut self, ir: &mut Body, facts: &mut Partition, head: Block) {
        self.list.push(Segment { blocks: Vec::new() });
        let own = Some(self.list.len() - 1);
        let mut block = head;
        loop {
            self.add(block);
            let divergence = facts.divergences[block].take();
            if let Some(barrier) = ir.prev_op(ir.terminator(block)).filter(|&op| is_barrier(ir, op)) {
                return ir.erase(barrier);
            }
            let next = match (&divergence, ir.successors(block)) {
                (Some(divergence), _) => divergence.join,
                (None, &[next]) => next,
                _ => return,
            };
            divergence.iter().flat_map(|it| &it.blocks).for_each(|&block| self.add(block));
            let edges: Vec<Edge> =
                ir.incoming(next).filter(|&edge| self.of_block[ir.edge_source(edge)] == own).collect();
            if self.of_block[next].is_none() && !edges.is_empty() && ir.incoming(next).count() == edges.len()
            {
                block = next;
            } else if divergence.is_some() {
                return self.add(gather(ir, facts, &edges, next));
            } else {
                return;
            }
        }
    }

    /// A varying argument of a segment's head lives in an array, which the segment before fills before
    /// its last branch is taken. If that branch has a choice, it may go where the old value is still
    /// wanted, so the copying gets a segment of its own. A loop of one segment is spared that if it can be.
    fn separate_copies(&mut self, ir: &mut Body, facts: &mut Partition, segment: usize) {
        let end = ir.terminator(self.list[segment].tail());
        let head = self.list[segment].head();
        let loops_once = ir.targets(end).iter().filter(|&&target| target == head).count() == 1;
        for edge in ir.edges(end).iter().filter(|_| ir.edges(end).len() > 1).collect::<Vec<_>>() {
            let target = ir.edge_target(edge);
            let stays_inside =
                |arg| ir.users(arg).all(|user| self.of_block[ir.block_of(user)] == Some(segment));
            let is_safe = |arg| !facts.varies[arg] || (target == head && loops_once && stays_inside(arg));
            if ir.args(target).iter().all(|&arg| is_safe(arg)) {
                continue;
            }
            let args = Values::from_slice(ir.edge_args(edge));
            let loc = ir.loc(end);
            let copies = ir.block_after(self.list[segment].tail(), &[]);
            ir.set_edge_args(edge, &[]);
            ir.set_edge_target(edge, copies);
            Builder::at_end(ir, copies, loc).br(target, &args);
            self.list.push(Segment { blocks: Vec::new() });
            self.add(copies);
        }
    }
}

/// Leads `edges` to a new block that goes on to `join`, and returns it.
fn gather(ir: &mut Body, facts: &mut Partition, edges: &[Edge], join: Block) -> Block {
    let block = ir.append_block(ir.root_region(), &ir.types(ir.args(join)));
    ir.insert_block(block, ir.root_region(), Some(join));
    let args = Values::from_slice(ir.args(block));
    let loc = ir.loc(ir.terminator(join));
    args.iter().for_each(|&arg| facts.varies[arg] = true);
    edges.iter().for_each(|&edge| ir.set_edge_target(edge, block));
    Builder::at_end(ir, block, loc).br(join, &args);
    block
}
