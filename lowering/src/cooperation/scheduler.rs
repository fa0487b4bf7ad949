//! Cooperative scheduling of a workgroup: a kernel whose barriers only some work-items reach becomes a state
//! machine around one barrier that all reach, those that have returned included.
//!
//! A work-item's state is the number of the place where it waits. In each turn all agree on the least states, and
//! some go on to their next place:
//!
//! ```text
//! if (id >= n) return;        resume:  switch (next) { 0: if (id >= n) { state = DONE; break; }
//! a();                                                    a(); state = 1; break;
//! barrier();                                           1: b(); state = DONE; break; }
//! b();                        gather:  least = min(least, state);  barrier();
//!                                      if (least == DONE) return;
//!                                      next = may go on ? state : DONE;  goto resume;
//! ```
//!
//! Subgroup barriers are numbered first, in program order, and of the lanes of a subgroup those at the earliest
//! go on, so that they catch up with the rest. That alone is wrong for `loop { a(); if (c) b(); }`: the lanes that
//! skip `b` would come to the next `a` and go first. So lanes also wait at the end of each iteration of such a
//! loop. Work-items pass a barrier of the workgroup when none waits at one of a subgroup.
//!
//! An `atomic.pause` is a place too, numbered among the subgroup barriers, from which a work-item goes on in the next
//! turn. So one that spins lets all others run. [`RollCall`] has what that means for the barriers of its subgroup.
//!
//! The least states are kept in three banks of workgroup memory, so that a turn needs only one barrier: while one
//! bank is written, a slow work-item may still read the last, and the next is reset.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::gpu::SubgroupId;
use kopt_dialects::{Build, func, gpu, subgroup};
use kopt_ir::{
    Block, Body, Builder, Dominance, IdMap, Ident, Op, Point, Result, SymbolTable, Type, Value, Values,
};

use super::items::{Subgroups, add_workgroup_global, word_of};
use super::pauses::{self, has_pause, waits_only_at_barriers};
use super::roll_call::RollCall;
use crate::idioms::switch;
use crate::lifetimes::Lifetimes;
use crate::slots::{carry_in_slots, hoist_constants};
use crate::structurize::ProgramOrder;

/// The state of a work-item that has returned. It is above all others.
const DONE: i64 = -1;
const BANKS: u64 = 3;

/// Makes each subgroup barrier one of the workgroup. That is right if all work-items reach them together.
pub(crate) fn widen_barriers(ir: &mut Body) {
    for barrier in ir.find_all::<subgroup::Barrier>() {
        gpu::Barrier::build(&mut Builder::before(ir, barrier));
        ir.erase(*barrier);
    }
}

/// Makes `kernel` a state machine. With `subgroups`, their barriers are places to wait too; without, the device's
/// own subgroups are left to run them. Pauses are places too, unless that would part the lanes of those.
/// Values that live across a wait are left in stack slots.
pub(crate) fn schedule(
    module: &mut Body,
    symbols: &mut SymbolTable,
    kernel: Op,
    subgroups: Option<Subgroups>,
) -> Result<()> {
    let ir = module.body(kernel).expect("a kernel with a body");
    let yields = has_pause(ir) && (subgroups.is_some() || waits_only_at_barriers(ir));
    let subgroups = if ir.walk().any(|op| ir.is::<subgroup::Barrier>(op)) { subgroups } else { None };
    let called = if yields { subgroups } else { None };
    let own_words = 1 + subgroups.map_or(0, |subgroups| subgroups.most(ir));
    let bank_words = own_words + called.map_or(0, |subgroups| RollCall::words(ir, subgroups));
    let memory = add_workgroup_global(module, symbols, "least_states", 4 * BANKS * bank_words);
    module.edit_body(kernel, |ir, _| {
        if yields {
            pauses::thin_out(ir)?;
        }
        let roll_call =
            called.map(|subgroups| RollCall::new(ir, subgroups, memory, own_words as i64)).transpose()?;
        Scheduler { subgroups, yields, roll_call, memory, bank_words: bank_words as i64 }.rewrite(ir)
    })
}

struct Scheduler {
    subgroups: Option<Subgroups>,
    /// Whether pauses are places to wait.
    yields: bool,
    roll_call: Option<RollCall>,
    /// Each bank has the least state of the workgroup, and then that of each subgroup.
    memory: Ident,
    bank_words: i64,
}

impl Scheduler {
    fn rewrite(&self, ir: &mut Body) -> Result<()> {
        ir.erase_unreachable_blocks();
        let entry = ir.entry().expect("a kernel with a body");
        let loc = ir.loc(ir.root());
        let start = ir.split_block(ir.start_of(entry));
        Builder::at_end(ir, entry, loc).br(start, &[]);
        hoist_constants(ir);
        let mut waits = self.early_waits(ir);
        // Every slot is live all around the new loop, so there must be few.
        let lifetimes = Lifetimes::of(ir);
        let first_barrier = waits.len() as i64 + 1;
        waits.extend(ir.find_all::<gpu::Barrier>().into_iter().map(Op::from));

        // State 0 is the start, and state n is the place of wait n - 1.
        let gather = ir.append_block(ir.root_region(), &[Type::I32]);
        let mut states = IdMap::<Op, usize>::default();
        waits.iter().zip(1..).for_each(|(&wait, state)| states[wait] = state);
        let mut places = vec![start; waits.len() + 1];
        // Last first, since splitting a block costs the ops behind the split.
        for wait in ir.all_ops().into_iter().rev().filter(|&op| states[op] != 0) {
            places[states[wait]] = ir.split_block(ir.after(wait));
            self.suspend(ir, wait, gather, states[wait] as i64);
        }
        for leave in ir.find_all::<func::Return>() {
            self.suspend(ir, *leave, gather, DONE);
        }

        // Even the start is resumed. Otherwise a loop of the kernel's own could lie around the new one, and those
        // that repeat it would part from those that wait.
        let resume = ir.block_after(entry, &[Type::INDEX, Type::I32, Type::I32]);
        let &[bank, state, next] = ir.args(resume) else { unreachable!("it has three arguments") };
        let cases: Vec<_> = (0..).zip(places).collect();
        switch(&mut Builder::at_end(ir, resume, loc), next, &cases, (gather, &[state]));
        ir.erase(ir.terminator(entry));
        let b = &mut Builder::at_end(ir, entry, loc);
        let first_bank = b.zero(Type::INDEX);
        let first_state = b.zero(Type::I32);
        self.reset(b, first_bank);
        gpu::Barrier::build(b);
        b.br(resume, &[first_bank, first_state, first_state]);
        self.take_turn(&mut Builder::at_end(ir, gather, loc), bank, resume, first_barrier);

        let dominance = Dominance::new(ir);
        carry_in_slots(ir, Some(&lifetimes), |ir, value, user| dominance.is_available(ir, value, user))
    }

    /// This work-item's words in the bank that starts at the position `bank`: its workgroup's, and its subgroup's.
    fn words(&self, b: &mut Builder, bank: Value) -> Values {
        let of_subgroup = self.subgroups.map(|subgroups| {
            let index = subgroups.id(b, SubgroupId::SubgroupIndex);
            let first = b.addi(bank, 1);
            b.addi(first, index)
        });
        [bank].into_iter().chain(of_subgroup).map(|position| word_of(b, self.memory, position)).collect()
    }

    fn reset(&self, b: &mut Builder, bank: Value) {
        let done = b.int(Type::I32, DONE);
        let greatest = self.roll_call.as_ref().map(|roll_call| roll_call.greatest(b, bank));
        for word in self.words(b, bank).into_iter().chain(greatest) {
            atomic::Store::build(b, done, word, Ordering::Relaxed, Scope::Workgroup);
        }
    }

    /// Fills the block where work-items gather: it finds who may go on, and sends all to `resume`.
    fn take_turn(&self, b: &mut Builder, bank: Value, resume: Block, first_barrier: i64) {
        let gather = b.block();
        let state = b.args(gather)[0];
        let next_bank = b.addi(bank, self.bank_words);
        let wraps = b.cmpi(IntPredicate::Eq, next_bank, BANKS as i64 * self.bank_words);
        let next_bank = b.select(wraps, 0, next_bank);
        self.reset(b, next_bank);
        let words = self.words(b, bank);
        for &word in &words {
            atomic::Rmw::build(b, RmwKind::MinU, word, state, Ordering::Relaxed, Scope::Workgroup);
        }
        self.roll_call.iter().for_each(|roll_call| roll_call.answer(b, bank, state));
        gpu::Barrier::build(b);
        let least: Values = words.iter().map(|&word| b.load(word, Type::I32, 4)).collect();

        let mut next = state;
        if first_barrier > 1 {
            let all_wait = b.cmpi(IntPredicate::Uge, least[0], first_barrier);
            let mut has_turn = b.cmpi(IntPredicate::Ult, state, first_barrier);
            if let Some(&in_subgroup) = least.get(1) {
                let is_first = b.cmpi(IntPredicate::Eq, state, in_subgroup);
                has_turn = b.andi(is_first, has_turn);
                if let Some(roll_call) = &self.roll_call {
                    has_turn = roll_call.goes_on(b, bank, state, is_first, has_turn);
                }
            }
            let goes_on = b.ori(all_wait, has_turn);
            next = b.select(goes_on, state, DONE);
        }
        let last = b.block();
        let exit = b.block_after(last, &[]);
        let all_done = b.cmpi(IntPredicate::Eq, least[0], DONE);
        b.cond_br(all_done, (exit, &[]), (resume, &[next_bank, state, next]));
        func::Return::build(&mut b.at(Point::End(exit)), &[]);
    }

    /// Ends the block of `op`, its last, with a return to the scheduler. Only a pause stays, for the target's sake.
    fn suspend(&self, ir: &mut Body, op: Op, gather: Block, state: i64) {
        self.roll_call.iter().for_each(|roll_call| roll_call.note(ir, op));
        let block = ir.block_of(op);
        let loc = ir.loc(op);
        if !ir.is::<atomic::Pause>(op) {
            ir.erase(op);
        }
        let b = &mut Builder::at_end(ir, block, loc);
        let state = b.int(Type::I32, state);
        b.br(gather, &[state]);
    }

    /// The subgroup barriers and pauses that are places to wait, in program order. Each loop around a barrier that goes
    /// by that order gets another at the end of its iterations.
    fn early_waits(&self, ir: &mut Body) -> Vec<Op> {
        if self.subgroups.is_none() && !self.yields {
            return Vec::new();
        }
        let ProgramOrder { blocks, mut loops } = ProgramOrder::of(ir);
        loops.sort_by_key(|cycle| (cycle.blocks.end, cycle.blocks.len()));
        let mut loops = loops.into_iter().peekable();
        let mut positions = IdMap::<Block, Option<usize>>::default();
        let mut waits = Vec::new();
        let mut last_wait = None;
        for (position, &block) in blocks.iter().enumerate() {
            positions[block] = Some(position);
            for op in ir.ops(block) {
                let barrier = ir.cast::<subgroup::Barrier>(op);
                if barrier.is_some() || self.yields && ir.is::<atomic::Pause>(op) {
                    waits.push(op);
                }
                if barrier.is_some_and(|barrier| self.roll_call.is_none() || barrier.members(ir).is_none()) {
                    last_wait = Some(position);
                }
            }
            while let Some(cycle) = loops.next_if(|cycle| cycle.blocks.end == position + 1) {
                if last_wait < Some(cycle.blocks.start) {
                    continue;
                }
                for head in cycle.heads {
                    let latch = add_latch(ir, head, |from| positions[from] >= positions[head]);
                    positions[latch] = Some(position);
                    waits.push(ir.first_op(latch).expect("its barrier"));
                }
            }
        }
        waits
    }
}

/// Leads the edges to `head` from the blocks that are `is_inside` its loop through a new block, which waits.
fn add_latch(ir: &mut Body, head: Block, is_inside: impl Fn(Block) -> bool) -> Block {
    let back_edges: Vec<_> = ir.incoming(head).filter(|&edge| is_inside(ir.edge_source(edge))).collect();
    let latch = ir.block_after(head, &ir.types(ir.args(head)));
    back_edges.into_iter().for_each(|edge| ir.set_edge_target(edge, latch));
    let args = Values::from_slice(ir.args(latch));
    let loc = ir.loc(ir.terminator(head));
    let b = &mut Builder::at_end(ir, latch, loc);
    subgroup::Barrier::build(b, None);
    b.br(head, &args);
    latch
}
