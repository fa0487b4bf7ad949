//! Traversals. They follow links or keep their own stack, so depth costs no call frames.

use rustc_hash::FxHashSet;

use super::{Body, RegionData};
use crate::{Block, Op, Region, Value};

/// The ops under one op, each before those in its regions. It does not enter nested bodies.
///
/// Reversed, that order has every op after those in its regions, and users before definitions
/// within a block.
pub struct Walk<'a> {
    ir: &'a Body,
    top: Op,
    next: Option<Op>,
}

impl Walk<'_> {
    fn first_from(&self, blocks: Option<Block>, regions: &[Region]) -> Option<Op> {
        let first = |blocks| {
            std::iter::successors(blocks, |&block| self.ir.next_block(block))
                .find_map(|block| self.ir.first_op(block))
        };
        first(blocks).or_else(|| regions.iter().find_map(|&region| first(self.ir.first_block(region))))
    }

    #[inline(never)]
    fn in_or_after(&self, mut op: Op) -> Option<Op> {
        let ir = self.ir;
        if let Some(first) = self.first_from(None, ir.regions(op)) {
            return Some(first);
        }
        while op != self.top {
            if let Some(next) = ir.next_op(op) {
                return Some(next);
            }
            let block = ir.block_of(op);
            if let Some(next) = self.first_from(ir.next_block(block), &[]) {
                return Some(next);
            }
            let region = ir.parent_region(block)?;
            op = ir.region_op(region)?;
            let position = ir.regions(op).iter().position(|&other| other == region)?;
            if let Some(next) = self.first_from(None, &ir.regions(op)[position + 1..]) {
                return Some(next);
            }
        }
        None
    }
}

impl Iterator for Walk<'_> {
    type Item = Op;

    #[inline(always)]
    fn next(&mut self) -> Option<Op> {
        let op = self.next?;
        self.next = match (self.ir.extra(op), self.ir.next_op(op)) {
            (None, Some(next)) if op != self.top => Some(next),
            _ => self.in_or_after(op),
        };
        Some(op)
    }
}

impl Body {
    /// Every op inside the root.
    pub fn walk(&self) -> Walk<'_> {
        let mut walk = self.walk_op(self.root());
        walk.next();
        walk
    }

    /// `op` and every op inside it.
    pub fn walk_op(&self, op: Op) -> Walk<'_> {
        Walk { ir: self, top: op, next: Some(op) }
    }

    /// Every op inside `region`.
    pub fn walk_region(&self, region: Region) -> impl Iterator<Item = Op> + '_ {
        self.blocks(region).flat_map(|block| self.ops(block)).flat_map(|op| self.walk_op(op))
    }

    /// Every op inside the root, as a list that stays put while the body changes.
    pub fn all_ops(&self) -> Vec<Op> {
        let mut ops = Vec::with_capacity(self.op_bound());
        self.walk().for_each(|op| ops.push(op));
        ops
    }

    /// Every region, outer ones first.
    pub fn all_regions(&self) -> Vec<Region> {
        let mut regions = Vec::new();
        self.walk_op(self.root()).for_each(|op| regions.extend_from_slice(self.regions(op)));
        regions
    }

    /// Every region of several blocks, outer ones first.
    pub fn branching_regions(&self) -> Vec<Region> {
        let branches = |data: &RegionData| data.first != data.last;
        // Most bodies have none or only the root's, which the table shows without a walk.
        let mut regions =
            match self.regions.0.iter().all(|data| !branches(data) || data.op == Some(self.root())) {
                true => self.regions(self.root()).to_vec(),
                false => self.all_regions(),
            };
        regions.retain(|&region| branches(&self.regions[region]));
        regions
    }

    /// The ops of the root's entry block: for a module, its symbols.
    pub fn top_level(&self) -> impl Iterator<Item = Op> + '_ {
        self.entry().into_iter().flat_map(|block| self.ops(block))
    }

    /// `op` and the ops around it, innermost first.
    pub fn ancestors(&self, op: Op) -> impl Iterator<Item = Op> + '_ {
        std::iter::successors(Some(op), |&op| self.parent_op(op))
    }

    /// Whether `value` is defined inside the regions of `op`.
    pub fn is_defined_in(&self, value: Value, op: Op) -> bool {
        let owner = self.defining_block(value).and_then(|block| self.block_op(block));
        owner.is_some_and(|owner| self.ancestors(owner).any(|ancestor| ancestor == op))
    }

    /// The reachable blocks of `region` in reverse post-order: each after its dominators.
    pub fn reverse_post_order(&self, region: Region) -> Vec<Block> {
        let Some(entry) = self.first_block(region) else { return Vec::new() };
        if self.next_block(entry).is_none() {
            return vec![entry];
        }
        let mut order = Vec::new();
        let mut seen = FxHashSet::from_iter([entry]);
        let mut stack = vec![(entry, self.successors(entry).iter())];
        while let Some((block, successors)) = stack.last_mut() {
            // The last successor is finished first, so that the first one leads in the result.
            match successors.next_back() {
                Some(&next) if seen.insert(next) => stack.push((next, self.successors(next).iter())),
                Some(_) => {}
                None => {
                    order.push(*block);
                    stack.pop();
                }
            }
        }
        order.reverse();
        order
    }

    /// Every reachable op inside the root, each after the definitions of its operands.
    pub fn ops_in_dominance_order(&self) -> Vec<Op> {
        let mut order = Vec::new();
        let mut pending = vec![self.root()];
        while let Some(op) = pending.pop() {
            order.extend((op != self.root()).then_some(op));
            let start = pending.len();
            for &region in self.regions(op) {
                pending.extend(self.reverse_post_order(region).into_iter().flat_map(|block| self.ops(block)));
            }
            pending[start..].reverse();
        }
        order
    }

    /// Erases the blocks that no path from the entry of their region reaches; says if there were any.
    pub fn erase_unreachable_blocks(&mut self) -> bool {
        let before = self.version();
        if self.all_reachable_at == before.control_flow {
            return false;
        }
        for region in self.branching_regions() {
            let order = self.reverse_post_order(region);
            if order.len() == self.blocks(region).count() {
                continue;
            }
            let reached: FxHashSet<_> = order.into_iter().collect();
            for block in self.blocks(region).filter(|block| !reached.contains(block)).collect::<Vec<_>>() {
                self.erase_block(block);
            }
        }
        self.all_reachable_at = self.version().control_flow;
        self.version() != before
    }
}
