//! A walk that knows which values are plainly in scope, so that few uses need a dominance query.

use crate::{Block, Body, Dominance, Id, Op, Result, Value};

/// Visits the ops of a body in the order of [`Body::walk_op`] from its root.
pub(super) struct Scopes<'a> {
    ir: &'a Body,
    /// The block of each value whose definition has been passed.
    homes: Vec<Option<Block>>,
    /// Whether the walk is inside each block.
    is_open: Vec<bool>,
    steps: Vec<Step>,
}

enum Step {
    Enter(Block),
    /// Go on behind this op, whose regions are done.
    Leave(Op),
}

impl<'a> Scopes<'a> {
    pub(super) fn new(ir: &'a Body) -> Self {
        Self {
            ir,
            homes: vec![None; ir.value_bound()],
            is_open: vec![false; ir.block_bound()],
            steps: Vec::new(),
        }
    }

    /// Whether `value` is defined earlier in the block of the op that is visited, or in a block around it.
    #[inline]
    pub(super) fn holds(&self, value: Value) -> bool {
        self.homes[value.index()].is_some_and(|home| self.is_open[home.index()])
    }

    /// Whether `user`, which is visited, may use `value`. Most that are not [held](Self::holds) come from an earlier block.
    #[inline(never)]
    pub(super) fn dominates(&self, dominance: &Dominance, value: Value, user: Op) -> bool {
        let ir = self.ir;
        if let (Some(home), Some(block)) = (self.homes[value.index()], ir.parent_block(user))
            && ir.parent_region(home) == ir.parent_region(block)
            && dominance.dominates(home, block)
        {
            return true;
        }
        dominance.is_available(ir, value, user)
    }

    #[inline]
    pub(super) fn try_for_each(mut self, mut visit: impl FnMut(&Self, Op) -> Result<()>) -> Result<()> {
        let mut next = Some(self.ir.root());
        while let Some(op) = next {
            visit(&self, op)?;
            next =
                if self.ir.is_leaf(op) { self.pass(op) } else { self.descend(op) }.or_else(|| self.resume());
        }
        Ok(())
    }

    /// Defines the results of `op`, and gives the next op of its block.
    #[inline(always)]
    fn pass(&mut self, op: Op) -> Option<Op> {
        let block = self.ir.parent_block(op)?;
        self.ir.results(op).indices().for_each(|result| self.homes[result] = Some(block));
        self.ir.next_op(op).or_else(|| self.close(block))
    }

    fn close(&mut self, block: Block) -> Option<Op> {
        self.is_open[block.index()] = false;
        self.steps.extend(self.ir.next_block(block).map(Step::Enter));
        None
    }

    fn descend(&mut self, op: Op) -> Option<Op> {
        let entries = self.ir.regions(op).iter().rev().filter_map(|&region| self.ir.first_block(region));
        self.steps.push(Step::Leave(op));
        self.steps.extend(entries.map(Step::Enter));
        None
    }

    fn resume(&mut self) -> Option<Op> {
        loop {
            let next = match self.steps.pop()? {
                Step::Leave(op) => self.pass(op),
                Step::Enter(block) => {
                    self.is_open[block.index()] = true;
                    self.ir.args(block).iter().for_each(|arg| self.homes[arg.index()] = Some(block));
                    self.ir.first_op(block).or_else(|| self.close(block))
                }
            };
            if next.is_some() {
                return next;
            }
        }
    }
}
