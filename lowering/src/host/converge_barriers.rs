//! Brings barriers to where all work-items of a workgroup pass together.
//!
//! Where work-items may return early, or only some lanes reach a subgroup barrier, the kernel becomes a
//! state machine. A work-item's state is the place where it waits, and in each round some go on to
//! their next place.
//!
//! Of the lanes of a subgroup, those at the earliest place go first, so that they catch up with the
//! rest. That alone is wrong for `loop { a(); if (c) b(); }`: the lanes that skip `b` would come to the
//! next `a` and go first. So lanes also wait at the end of each round of such a loop.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::{Build, func, gpu, mem, subgroup};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Block, Body, Builder, Code, Diagnostic, Dominance, IdMap, Ident, Op, Point, Result, Traits, Type, Value,
    Values, pass,
};
use kopt_passes::analysis::Loops;
use rustc_hash::FxHashSet;

use super::partition::{Partition, is_barrier, isolate_ends};
use super::storage::{self, LANES, WORD_PER_SUBGROUP};
use crate::idioms::switch;

/// The state of a work-item that has returned. It is above all others.
const DONE: i64 = -1;

/// Leaves only `gpu.barrier`s that all work-items of a workgroup reach together.
///
/// It expects inlined kernels whose only convergent ops are barriers. A kernel with a barrier that only
/// some work-items may reach becomes a loop in which each goes on from where it last waited. A barrier
/// in a function that could not be inlined is refused.
#[pass("host-converge-barriers", on = Module)]
pub struct ConvergeBarriers {}

impl Pass for ConvergeBarriers {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let mut least_states = None;
        for function in module.functions() {
            if module.edit_body(function, |ir, _| converge_in_place(ir))? {
                continue;
            }
            let add = || storage::add_workgroup_global(module, "least_states", WORD_PER_SUBGROUP + 4);
            let least_states = *least_states.get_or_insert_with(add);
            module.edit_body(function, |ir, _| make_state_machine(ir, least_states));
            cx.count("num-state-machines", 1);
        }
        Ok(())
    }
}

/// Makes each barrier of `ir` one of the workgroup, if all work-items reach them together.
fn converge_in_place(ir: &mut Body) -> Result<bool> {
    ir.erase_unreachable_blocks();
    let barriers: Vec<Op> = ir.walk().filter(|&op| is_barrier(ir, op)).collect();
    let Some(&first) = barriers.first() else { return Ok(true) };
    if !gpu::is_kernel(ir, ir.root()) {
        let message = "the host cannot run a barrier or subgroup op in a function that is recursive or called through a pointer";
        return Err(Diagnostic::error(ir.loc(first), message).with_code(Code::MissingFeature));
    }
    let exit = isolate_ends(ir);
    let partition = Partition::new(ir, exit);
    if barriers.iter().any(|&barrier| partition.is_divergent[ir.block_of(barrier)]) {
        return Ok(false);
    }
    for barrier in ir.find_all::<subgroup::Barrier>() {
        gpu::Barrier::build(&mut Builder::before(ir, barrier));
        ir.erase(*barrier);
    }
    Ok(true)
}

fn make_state_machine(ir: &mut Body, least_states: Ident) {
    let entry = ir.entry().expect("a kernel with a body");
    let loc = ir.loc(ir.root());
    let mut waits = subgroup_waits(ir);
    let first_barrier = waits.len() as i64 + 1;
    waits.extend(ir.find_all::<gpu::Barrier>().into_iter().map(Op::from));

    // State 0 is the start, and state n is the place of wait n - 1.
    let round = ir.block_after(entry, &[Type::I32]);
    let mut resumes = vec![ir.successors(entry)[0]; waits.len() + 1];
    let mut states = IdMap::<Op, usize>::default();
    waits.iter().zip(1..).for_each(|(&wait, state)| states[wait] = state);
    for wait in ir.all_ops().into_iter().rev().filter(|&op| states[op] != 0) {
        resumes[states[wait]] = ir.split_block(ir.after(wait));
        suspend(ir, wait, round, states[wait] as i64);
    }
    suspend(ir, ir.terminator(entry), round, 0);
    for leave in ir.find_all::<func::Return>() {
        suspend(ir, *leave, round, DONE);
    }
    schedule(&mut Builder::at_end(ir, round, loc), least_states, &resumes, first_barrier);
    keep_values_in_slots(ir, entry);
}

/// Replaces `op`, the last of its block, by a return to the scheduler.
fn suspend(ir: &mut Body, op: Op, round: Block, state: i64) {
    let mut b = Builder::before(ir, op);
    let state = b.int(Type::I32, state);
    b.br(round, &[state]);
    b.erase(op);
}

/// The subgroup barriers in the order of the code, where all of a loop comes before what follows it.
/// Each loop around one gets another at the end of its rounds.
fn subgroup_waits(ir: &mut Body) -> Vec<Op> {
    let loops = Loops::new(ir, &Dominance::new(ir));
    let mut positions = IdMap::<Block, usize>::default();
    ir.reverse_post_order(ir.root_region())
        .into_iter()
        .zip(0..)
        .for_each(|(block, position)| positions[block] = position);
    let around = |block| std::iter::successors(loops.loop_of(block), |&id| loops.parent(id));
    let rank = |block, last| {
        let mut rank: Vec<_> = around(block).map(|id| positions[loops.header(id)]).collect();
        rank.reverse();
        rank.push(last);
        rank
    };
    let mut waits = Vec::new();
    let mut waiting_loops = FxHashSet::default();
    for barrier in ir.find_all::<subgroup::Barrier>() {
        let block = ir.block_of(*barrier);
        waits.push((rank(block, positions[block]), *barrier));
        waiting_loops.extend(around(block));
    }
    let ends: Vec<_> = loops
        .iter()
        .filter(|id| waiting_loops.contains(id))
        .map(|id| (loops.header(id), loops.back_edges(ir, id)))
        .collect();
    for (header, edges) in ends {
        let latch = ir.block_after(header, &ir.types(ir.args(header)));
        edges.into_iter().for_each(|edge| ir.set_edge_target(edge, latch));
        let args = Values::from_slice(ir.args(latch));
        let loc = ir.loc(ir.terminator(header));
        let mut b = Builder::at_end(ir, latch, loc);
        waits.push((rank(header, usize::MAX), *subgroup::Barrier::create(&mut b, None)));
        b.br(header, &args);
    }
    waits.sort_by(|first, second| first.0.cmp(&second.0));
    waits.into_iter().map(|wait| wait.1).collect()
}

/// Fills the block that starts a round: it finds who may go on, and sends those to their places.
fn schedule(b: &mut Builder, least_states: Ident, resumes: &[Block], first_barrier: i64) {
    let round = b.block();
    let state = b.args(round)[0];
    let mut positions = vec![b.int(Type::INDEX, WORD_PER_SUBGROUP as i64 / 4)];
    if first_barrier > 1 {
        let item = storage::item_number(b);
        positions.push(b.shrui(item, i64::from(LANES.ilog2())));
    }
    let words: Vec<_> =
        positions.into_iter().map(|position| storage::word_of(b, least_states, position)).collect();
    let least = least_of(b, state, &words);

    let exit = b.block_after(round, &[]);
    let pick = b.block_after(round, &[]);
    let all_done = b.cmpi(IntPredicate::Eq, least[0], DONE);
    b.cond_br(all_done, (exit, &[]), (pick, &[]));
    func::Return::build(&mut b.at(Point::End(exit)), &[]);

    b.point = Point::End(pick);
    let mut next = state;
    if let [in_workgroup, in_subgroup] = least[..] {
        let all_wait = b.cmpi(IntPredicate::Uge, in_workgroup, first_barrier);
        let is_first = b.cmpi(IntPredicate::Eq, state, in_subgroup);
        let is_free = b.cmpi(IntPredicate::Ult, state, first_barrier);
        let has_turn = b.andi(is_first, is_free);
        let goes_on = b.ori(all_wait, has_turn);
        next = b.select(goes_on, state, DONE);
    }
    let cases: Vec<_> = (0..).zip(resumes.iter().copied()).collect();
    switch(b, next, &cases, (round, &[state]));
}

/// For each of `words`, the least `state` of the work-items that share it.
fn least_of(b: &mut Builder, state: Value, words: &[Value]) -> Vec<Value> {
    let done = b.int(Type::I32, DONE);
    for &word in words {
        atomic::Store::build(b, done, word, Ordering::Relaxed, Scope::Workgroup);
    }
    gpu::Barrier::build(b);
    for &word in words {
        atomic::Rmw::build(b, RmwKind::MinU, word, state, Ordering::Relaxed, Scope::Workgroup);
    }
    gpu::Barrier::build(b);
    let least = words.iter().map(|&word| b.load(word, Type::I32, 4)).collect();
    gpu::Barrier::build(b);
    least
}

/// A value that lives across a wait no longer dominates its uses, and reaches them through memory.
fn keep_values_in_slots(ir: &mut Body, entry: Block) {
    let dominance = Dominance::new(ir);
    let args = ir.blocks(ir.root_region()).flat_map(|block| ir.args(block).iter().copied());
    let values: Vec<Value> = args.chain(ir.walk().flat_map(|op| ir.results(op))).collect();
    for value in values {
        let is_cut_off = |user| {
            ir.defining_block(value).is_some_and(|block| !dominance.dominates(block, ir.block_of(user)))
        };
        let uses: Vec<_> = ir.uses(value).filter(|&slot| is_cut_off(ir.user(slot))).collect();
        let is_fixed =
            |op: &Op| ir.operands(*op).is_empty() && (ir.has(*op, Traits::PURE) || ir.is::<mem::Alloca>(*op));
        if uses.is_empty() {
            continue;
        }
        if let Some(op) = ir.defining_op(value).filter(is_fixed) {
            ir.insert(op, ir.start_of(entry));
            continue;
        }
        let ty = ir.ty(value);
        let start = ir.start_of(entry);
        let loc = ir.value_loc(value);
        let size = storage::place_size(ir, ty);
        let mut b = Builder::new(ir, start, loc);
        let place = mem::Alloca::build(&mut b, size, size);
        b.point = b.after_value(value);
        storage::save(&mut b, value, place);
        for slot in uses {
            b.point = Point::Before(b.user(slot));
            let restored = storage::restore(&mut b, place, ty);
            b.set_use(slot, restored);
        }
    }
}
