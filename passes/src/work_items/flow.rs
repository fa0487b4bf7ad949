//! Where the ways of a work-item part and meet again.

use indexmap::IndexSet;
use kopt_ir::{Block, Body, IdMap};

use crate::analysis::{PostDominance, doomed_blocks};

/// The control flow of the work-items that raise no exception.
pub(super) struct Flow {
    /// The blocks from which every way ends in one.
    pub is_doomed: IdMap<Block, bool>,
    /// Where the other ways meet.
    pub joins: PostDominance,
}

impl Flow {
    pub(super) fn of(ir: &Body) -> Self {
        let is_doomed = doomed_blocks(ir);
        Self { joins: PostDominance::ignoring(ir, |block| is_doomed[block]), is_doomed }
    }

    /// Whether `block` ends in a check: a branch that has at most one way on, beside those that throw.
    pub(super) fn is_check(&self, ir: &Body, block: Block) -> bool {
        let targets = ir.successors(block);
        targets.len() > 1 && targets.iter().filter(|&&target| !self.is_doomed[target]).count() <= 1
    }
}

/// The blocks that the terminator of `block` leads to before `join`, which post-dominates it.
pub(super) fn region_of(ir: &Body, block: Block, join: Option<Block>) -> Vec<Block> {
    let mut region = IndexSet::new();
    let mut pending = vec![block];
    while let Some(next) = pending.pop() {
        pending.extend(ir.successors(next).iter().filter(|&&it| Some(it) != join && region.insert(it)));
    }
    region.into_iter().collect()
}
