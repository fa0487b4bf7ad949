//! The order of ops in blocks and of blocks in regions.

use std::sync::atomic::Ordering::{Acquire, Release};

use super::{BlockData, Body, RegionData};
use crate::{Block, Loc, Op, Region, Type, Value};

/// The room between the order numbers of neighbours, for ops that are inserted later.
const ORDER_GAP: u32 = 64;

/// A place where an op can be inserted.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Point {
    /// Just before an op.
    Before(Op),
    /// After the last op of a block.
    End(Block),
}

impl Body {
    /// The block that holds `op`; the root and detached ops have none.
    #[inline]
    pub fn parent_block(&self, op: Op) -> Option<Block> {
        self.ops[op].block
    }

    /// The block that holds `op`, which must be in one.
    #[inline]
    #[track_caller]
    pub fn block_of(&self, op: Op) -> Block {
        self.ops[op].block.expect("an op that is in a block")
    }

    /// The region that holds `block`; an erased or detached block has none.
    #[inline]
    pub fn parent_region(&self, block: Block) -> Option<Region> {
        self.blocks[block].region
    }

    /// The op that owns `region`.
    #[inline]
    pub fn region_op(&self, region: Region) -> Option<Op> {
        self.regions[region].op
    }

    /// The op whose region holds `block`.
    #[inline]
    pub fn block_op(&self, block: Block) -> Option<Op> {
        self.region_op(self.parent_region(block)?)
    }

    /// The op whose region holds `op`; the root has none.
    #[inline]
    pub fn parent_op(&self, op: Op) -> Option<Op> {
        self.block_op(self.parent_block(op)?)
    }

    /// The op after `op` in its block.
    #[inline]
    pub fn next_op(&self, op: Op) -> Option<Op> {
        self.ops[op].next
    }

    /// The op before `op` in its block.
    #[inline]
    pub fn prev_op(&self, op: Op) -> Option<Op> {
        self.ops[op].prev
    }

    /// The first op of `block`.
    #[inline]
    pub fn first_op(&self, block: Block) -> Option<Op> {
        self.blocks[block].first
    }

    /// The last op of `block`.
    #[inline]
    pub fn last_op(&self, block: Block) -> Option<Op> {
        self.blocks[block].last
    }

    /// The last op of `block`, which must have one.
    #[inline]
    #[track_caller]
    pub fn terminator(&self, block: Block) -> Op {
        self.last_op(block).expect("a block with a terminator")
    }

    /// The ops of `block`.
    #[inline]
    pub fn ops(&self, block: Block) -> impl Iterator<Item = Op> + '_ {
        std::iter::successors(self.first_op(block), |&op| self.next_op(op))
    }

    /// The entry block of `region`.
    #[inline]
    pub fn first_block(&self, region: Region) -> Option<Block> {
        self.regions[region].first
    }

    /// The last block of `region`.
    pub fn last_block(&self, region: Region) -> Option<Block> {
        self.regions[region].last
    }

    /// The only block of `region`, if it has exactly one.
    pub fn single_block(&self, region: Region) -> Option<Block> {
        self.first_block(region).filter(|&block| self.next_block(block).is_none())
    }

    /// The block after `block` in its region.
    #[inline]
    pub fn next_block(&self, block: Block) -> Option<Block> {
        self.blocks[block].next
    }

    /// Whether `block` is the first of its region.
    pub fn is_entry(&self, block: Block) -> bool {
        self.blocks[block].prev.is_none()
    }

    /// The blocks of `region`.
    pub fn blocks(&self, region: Region) -> impl Iterator<Item = Block> + '_ {
        std::iter::successors(self.first_block(region), |&block| self.next_block(block))
    }

    /// The place before the first op of `block`.
    pub fn start_of(&self, block: Block) -> Point {
        self.first_op(block).map_or(Point::End(block), Point::Before)
    }

    /// The place just after `op`.
    pub fn after(&self, op: Op) -> Point {
        self.next_op(op).map_or_else(|| Point::End(self.block_of(op)), Point::Before)
    }

    /// The first place where `value` is defined.
    pub fn after_value(&self, value: Value) -> Point {
        match self.defining_op(value) {
            Some(op) => self.after(op),
            None => self.start_of(self.defining_block(value).expect("a value that is defined")),
        }
    }

    /// The block that `point` is in.
    pub(crate) fn block_at(&self, point: Point) -> Block {
        match point {
            Point::Before(op) => self.block_of(op),
            Point::End(block) => block,
        }
    }

    /// Whether `first` comes before `second` in the block that holds both.
    #[inline]
    pub fn is_before(&self, first: Op, second: Op) -> bool {
        let block = self.block_of(first);
        debug_assert_eq!(Some(block), self.parent_block(second));
        if self.blocks[block].numbered.0.load(Acquire) == 0 {
            self.renumber(block);
        }
        self.ops[first].order.get() < self.ops[second].order.get()
    }

    #[cold]
    fn renumber(&self, block: Block) {
        let gap = ORDER_GAP.min(u32::MAX / (self.ops.len() as u32 + 2));
        for (position, op) in (1..).zip(self.ops(block)) {
            self.ops[op].order.set(position * gap);
        }
        self.blocks[block].numbered.0.store(1, Release);
    }

    /// Puts `op` at `point`, taking it from where it was.
    pub fn insert(&mut self, op: Op, point: Point) {
        if point == Point::Before(op) {
            return;
        }
        self.detach(op);
        match point {
            Point::Before(next) => self.link_op(op, self.block_of(next), self.prev_op(next), Some(next)),
            Point::End(block) => self.append(op, block),
        }
    }

    /// Puts `op`, which is in no block, at the end of `block`.
    pub(crate) fn append(&mut self, op: Op, block: Block) {
        self.link_op(op, block, self.last_op(block), None);
    }

    #[inline(always)]
    fn link_op(&mut self, op: Op, block: Block, prev: Option<Op>, next: Option<Op>) {
        let low = prev.map_or(0, |prev| self.ops[prev].order.get());
        let high = next.map_or(low.saturating_add(2 * ORDER_GAP), |next| self.ops[next].order.get());
        if high.saturating_sub(low) < 2 {
            self.blocks[block].numbered.set(0);
        } else if prev.is_none() && next.is_none() {
            self.blocks[block].numbered.set(1);
        }
        let data = &mut self.ops[op];
        (data.block, data.prev, data.next) = (Some(block), prev, next);
        data.order.set(low.midpoint(high));
        *prev.map_or(&mut self.blocks[block].first, |prev| &mut self.ops[prev].next) = Some(op);
        *next.map_or(&mut self.blocks[block].last, |next| &mut self.ops[next].prev) = Some(op);
        if self.extra(op).is_some() {
            self.control_flow_changed();
        }
        self.touch(op);
    }

    /// Takes `op` out of its block. It keeps its operands, and can be inserted again.
    #[inline]
    pub fn detach(&mut self, op: Op) {
        let data = &mut self.ops[op];
        let Some(block) = data.block.take() else { return };
        let prev = data.prev.take();
        let next = data.next.take();
        *prev.map_or(&mut self.blocks[block].first, |prev| &mut self.ops[prev].next) = next;
        *next.map_or(&mut self.blocks[block].last, |next| &mut self.ops[next].prev) = prev;
        if self.edges(op).is_empty() { self.changed() } else { self.control_flow_changed() }
    }

    /// A region that no op owns yet.
    pub fn new_region(&mut self) -> Region {
        self.regions.push(RegionData::default())
    }

    /// A block that is in no region yet.
    pub(crate) fn new_block(&mut self) -> Block {
        self.blocks.push(BlockData::default())
    }

    /// A new last block of `region`, with arguments of these types.
    pub fn append_block(&mut self, region: Region, args: &[Type]) -> Block {
        let block = self.new_block();
        self.insert_block(block, region, None);
        let loc = self.region_op(region).map_or(Loc::UNKNOWN, |op| self.loc(op));
        for &ty in args {
            self.add_arg(block, ty, loc);
        }
        block
    }

    /// A new block just after `prev`, with arguments of these types.
    pub fn block_after(&mut self, prev: Block, args: &[Type]) -> Block {
        let region = self.parent_region(prev).expect("a block that is in a region");
        let block = self.append_block(region, args);
        self.insert_block(block, region, self.next_block(prev));
        block
    }

    /// Puts `block` in `region` before `next`, or last, taking it from where it was.
    pub fn insert_block(&mut self, block: Block, region: Region, next: Option<Block>) {
        if next == Some(block) {
            return;
        }
        self.detach_block(block);
        let prev = next.map_or(self.last_block(region), |next| self.blocks[next].prev);
        let data = &mut self.blocks[block];
        (data.region, data.prev, data.next) = (Some(region), prev, next);
        *prev.map_or(&mut self.regions[region].first, |prev| &mut self.blocks[prev].next) = Some(block);
        *next.map_or(&mut self.regions[region].last, |next| &mut self.blocks[next].prev) = Some(block);
        self.control_flow_changed();
    }

    fn detach_block(&mut self, block: Block) {
        let data = &mut self.blocks[block];
        let Some(region) = data.region.take() else { return };
        let prev = data.prev.take();
        let next = data.next.take();
        *prev.map_or(&mut self.regions[region].first, |prev| &mut self.blocks[prev].next) = next;
        *next.map_or(&mut self.regions[region].last, |next| &mut self.blocks[next].prev) = prev;
        self.control_flow_changed();
    }

    /// Erases `block` and its ops. Whatever still refers to them must be erased too.
    pub fn erase_block(&mut self, block: Block) {
        while let Some(op) = self.last_op(block) {
            self.erase(op);
        }
        self.detach_block(block);
    }

    /// Moves the ops from `point` on to a new block that follows. It costs the ops that move, so
    /// many splits of one block go from back to front.
    pub fn split_block(&mut self, point: Point) -> Block {
        let tail = self.block_after(self.block_at(point), &[]);
        let mut next = if let Point::Before(op) = point { Some(op) } else { None };
        while let Some(op) = next {
            next = self.next_op(op);
            self.insert(op, Point::End(tail));
        }
        tail
    }

    /// Moves the ops of `block` to `point`, with `args` in place of its arguments, and erases it.
    pub fn inline_block(&mut self, block: Block, point: Point, args: &[Value]) {
        assert_eq!(self.args(block).len(), args.len());
        for (position, &arg) in args.iter().enumerate() {
            self.replace_uses(self.args(block)[position], arg);
        }
        while let Some(op) = self.first_op(block) {
            self.insert(op, point);
        }
        self.detach_block(block);
    }

    /// Moves all blocks of `from` into `to`, before `next` or last.
    pub fn move_blocks(&mut self, from: Region, to: Region, next: Option<Block>) {
        while let Some(block) = self.first_block(from) {
            self.insert_block(block, to, next);
        }
    }
}
