//! Divides a kernel into what the host does once for a workgroup, and what it does for each work-item.
//!
//! A block is *uniform* if the work-items can run it together, and otherwise *divergent*. The divergent
//! blocks fall into [`Divergence`]s, each with one way in and one way out, so that a loop over the
//! work-items can be put around it. That can make a block divergent whose own branch is uniform: in
//! `if (n > 0 || id == 0) body;` the body is entered from both tests, so the region starts at the first.
//!
//! This is a schedule, and [`Uniformity`](kopt_passes::analysis::Uniformity) cannot stand in for it. There a
//! load from a uniform address is uniform; here it is not once a store may come before it, as work-items
//! take turns. And all that a region computes varies here, since it lies inside a loop.

use kopt_dialects::mem::{self, Access, Space};
use kopt_dialects::{Build, atomic, debug, func};
use kopt_ir::{Block, Body, Builder, Effects, IdMap, Op, Traits, Value};
use kopt_passes::analysis::{PostDominance, is_own_id};

use super::strides::Strides;
use super::version_guards::VERSIONS;
use crate::cooperation::is_barrier;

/// After so many sweeps without a fixed point, everything counts as divergent.
const MAX_SWEEPS: usize = 64;

// Sets of the memory that work-items share.
const GLOBAL: u8 = 1;
const WORKGROUP: u8 = 2;

/// The divergent blocks that follow one uniform block.
pub(super) struct Divergence {
    pub blocks: Vec<Block>,
    /// The uniform block where the work-items meet again.
    pub join: Block,
}

/// The partition of one kernel.
pub(super) struct Partition {
    /// The reachable blocks, each after its dominators.
    pub order: Vec<Block>,
    /// The values that may differ between work-items.
    pub varies: IdMap<Value, bool>,
    /// The ops that one work-item can run for all, before any of them goes on from the last barrier.
    pub is_shared: IdMap<Op, bool>,
    pub is_divergent: IdMap<Block, bool>,
    /// By the uniform block that opens each.
    pub divergences: IdMap<Block, Option<Divergence>>,
    exit: Block,
    /// The memory that may have been written since the last barrier, at the end of each block.
    written: IdMap<Block, u8>,
    post_dominance: PostDominance,
    /// Whether work-items wait for each other at uniform branches too, and not only at barriers.
    in_lockstep: bool,
    changed: bool,
}

/// Gives a kernel an empty entry block and an empty block that alone returns, which is returned.
pub(super) fn isolate_ends(ir: &mut Body) -> Block {
    ir.erase_unreachable_blocks();
    let entry = ir.entry().expect("a kernel with a body");
    let loc = ir.loc(ir.root());
    let start = ir.split_block(ir.start_of(entry));
    Builder::at_end(ir, entry, loc).br(start, &[]);
    let exit = ir.append_block(ir.root_region(), &[]);
    for leave in ir.find_all::<func::Return>() {
        Builder::before(ir, leave).br(exit, &[]);
        ir.erase(*leave);
    }
    func::Return::build(&mut Builder::at_end(ir, exit, loc), &[]);
    exit
}

impl Partition {
    /// Divides a kernel whose ends are [isolated](isolate_ends).
    pub(super) fn new(ir: &Body, exit: Block) -> Self {
        let mut returns = IdMap::<Block, bool>::default();
        let mut pending = vec![exit];
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut returns[block], true) {
                pending.extend(ir.predecessors(block));
            }
        }
        let order = ir.reverse_post_order(ir.root_region());
        let in_lockstep = suits_lockstep(ir, &order);
        let post_dominance = PostDominance::ignoring(ir, |block| !returns[block]);
        let (varies, is_shared, is_divergent, divergences, written) = Default::default();
        let mut this = Self {
            order,
            varies,
            is_shared,
            is_divergent,
            divergences,
            exit,
            written,
            post_dominance,
            in_lockstep,
            changed: true,
        };
        let mut sweeps = 0;
        while std::mem::take(&mut this.changed) {
            sweeps += 1;
            if sweeps == MAX_SWEEPS {
                this.order[1..].iter().for_each(|&block| this.is_divergent[block] = block != exit);
            }
            this.sweep(ir);
        }
        this
    }

    fn sweep(&mut self, ir: &Body) {
        let mut is_taken = IdMap::default();
        let previous = std::mem::take(&mut self.divergences);
        for position in 0..self.order.len() {
            let block = self.order[position];
            let opens = |from: Block| previous[from].is_some() || self.divergences[from].is_some();
            let is_join = ir.predecessors(block).any(|from| self.is_divergent[from] || opens(from));
            self.visit(ir, block, is_join || self.is_divergent[block]);
            if !self.is_divergent[block] && self.opens_divergence(ir, block) {
                self.changed |= previous[block].is_none();
                self.open(ir, block, &mut is_taken);
            }
        }
    }

    fn set_varying(&mut self, value: Value) {
        self.changed |= !std::mem::replace(&mut self.varies[value], true);
    }

    fn set_divergent(&mut self, block: Block) {
        self.changed |= !std::mem::replace(&mut self.is_divergent[block], true);
    }

    fn visit(&mut self, ir: &Body, block: Block, args_vary: bool) {
        for (position, &arg) in ir.args(block).iter().enumerate() {
            if args_vary || ir.incoming(block).any(|edge| self.varies[ir.edge_args(edge)[position]]) {
                self.set_varying(arg);
            }
        }
        let mut written = ir.predecessors(block).fold(0, |written, from| written | self.written[from]);
        for op in ir.ops(block) {
            let is_shared = !self.is_divergent[block]
                && !ir.own_operands(op).iter().any(|&operand| self.varies[operand])
                && can_share(ir, op, written);
            self.is_shared[op] = is_shared;
            if !is_shared {
                ir.results(op).iter().for_each(|result| self.set_varying(result));
                written = if is_barrier(ir, op) { 0 } else { written | writes(ir, op) };
            }
        }
        self.changed |= std::mem::replace(&mut self.written[block], written) != written;
    }

    fn opens_divergence(&self, ir: &Body, block: Block) -> bool {
        let end = ir.terminator(block);
        let targets = ir.successors(block);
        ir.own_operands(end).iter().any(|&operand| self.varies[operand])
            || targets.iter().any(|&target| self.is_divergent[target])
            || (!self.in_lockstep
                && targets.len() > 1
                && ir.attr(end, VERSIONS).is_none()
                && !self.controls_barrier(ir, block))
    }

    /// Whether a barrier lies between the branch of `block` and where its paths meet.
    fn controls_barrier(&self, ir: &Body, block: Block) -> bool {
        let join = self.post_dominance.parent(block);
        let mut seen = rustc_hash::FxHashSet::default();
        let mut pending = ir.successors(block).to_vec();
        while let Some(block) = pending.pop() {
            if Some(block) != join && seen.insert(block) {
                if ir.ops(block).any(|op| is_barrier(ir, op)) {
                    return true;
                }
                pending.extend(ir.successors(block));
            }
        }
        false
    }

    /// Makes divergent all from `opener` up to the next uniform block that every path passes.
    fn open(&mut self, ir: &Body, opener: Block, owners: &mut IdMap<Block, Option<Block>>) {
        let mut later = std::iter::successors(self.post_dominance.parent(opener), |&block| {
            self.post_dominance.parent(block)
        });
        let join = later.find(|&block| !self.is_divergent[block]).unwrap_or(self.exit);
        let mut blocks = Vec::new();
        let mut pending = ir.successors(opener).to_vec();
        while let Some(block) = pending.pop() {
            match owners[block] {
                _ if block == join => {}
                Some(owner) if owner == opener => {}
                // A second way in. The region has to start earlier, which the next sweep finds out.
                Some(_) => self.set_divergent(opener),
                None => {
                    owners[block] = Some(opener);
                    self.set_divergent(block);
                    blocks.push(block);
                    pending.extend(ir.successors(block));
                }
            }
        }
        self.divergences[opener] = Some(Divergence { blocks, join });
    }
}

/// Whether to run uniform loops one iteration at a time for all work-items. That puts the loop over the
/// work-items innermost, where it can be vectorized.
///
/// It would hang a work-item that waits for a lock whose holder stands before such a loop. And without barriers, it
/// is worth neither a copy of the stack slots for each work-item nor a loop that jumps through memory.
fn suits_lockstep(ir: &Body, order: &[Block]) -> bool {
    let mut seen = IdMap::<Block, bool>::default();
    let has_loop = order.iter().any(|&block| {
        seen[block] = true;
        ir.successors(block).iter().any(|&target| seen[target])
    });
    let pays =
        || !ir.walk().any(|op| ir.is::<mem::Alloca>(op)) && Strides::new(ir).are_contiguous_in_loops(ir);
    has_loop && !may_spin(ir, order) && (ir.walk().any(|op| is_barrier(ir, op)) || pays())
}

/// Whether a work-item may wait for another. That takes a cycle, so the exchange that reports an exception does not.
fn may_spin(ir: &Body, order: &[Block]) -> bool {
    // The blocks that reach no cycle, be it a natural loop or not.
    let mut is_acyclic = IdMap::<Block, bool>::default();
    for &block in order.iter().rev() {
        is_acyclic[block] = ir.successors(block).iter().all(|&target| is_acyclic[target]);
    }
    ir.walk().any(|op| ir.has(op, Traits::CALL) || may_wait(ir, op) && !is_acyclic[ir.block_of(op)])
}

/// Whether a work-item may use `op` to wait for another.
pub(super) fn may_wait(ir: &Body, op: Op) -> bool {
    let watches = ir.own_effects(op).contains(Effects::READ | Effects::OTHER);
    ir.has(op, Traits::CALL) || (watches && ir.results(op).iter().any(|result| ir.is_used(result)))
}

/// Whether `op` gives all work-items the same for the same operands, if they run it before any of them
/// has written to memory other than `written`.
fn can_share(ir: &Body, op: Op, written: u8) -> bool {
    if let Some(load) = ir.cast::<mem::Load>(op) {
        let is_settled =
            load.flags(ir).contains(Access::INVARIANT) || memory_of(ir, load.ptr(ir)) & written == 0;
        return is_settled && !load.flags(ir).contains(Access::VOLATILE);
    } else if let Some(load) = ir.cast::<atomic::Load>(op) {
        return written == 0 && Space::of(ir, load.ptr(ir)) != Some(Space::Generic);
    }
    ir.has(op, Traits::NO_EFFECT) && !is_own_id(ir, op)
}

/// The shared memory that `pointer` may point into and that can change.
fn memory_of(ir: &Body, pointer: Value) -> u8 {
    match Space::of(ir, pointer) {
        Some(Space::Private | Space::Constant | Space::Param) => 0,
        Some(Space::Global) => GLOBAL,
        Some(Space::Workgroup) => WORKGROUP,
        Some(Space::Generic) | None => GLOBAL | WORKGROUP,
    }
}

/// The shared memory that may look different after `op`.
fn writes(ir: &Body, op: Op) -> u8 {
    match ir.cast::<mem::Store>(op) {
        Some(store) => memory_of(ir, store.ptr(ir)),
        None if ir.is::<debug::Assume>(op) => 0,
        None if ir.own_effects(op).intersects(Effects::WRITE | Effects::OTHER) => GLOBAL | WORKGROUP,
        None => 0,
    }
}
