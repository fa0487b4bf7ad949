//! Makes all work-items of a workgroup pass the same barriers, those that have finished included.
//!
//! A work-item that throws returns while the others go on to a barrier, and CUDA allows that to any. Work-items
//! may also reach a barrier in different rounds of a loop. In OpenCL and Vulkan both are undefined, and drivers
//! do get them wrong: PoCL lets all work-items follow one of them, past a failed bounds check too. PoCL 7.1 also
//! takes each subgroup op for a barrier of the workgroup, which breaks `if (subgroup == 0) reduce();`.
//!
//! Where that can happen, the places to wait at are numbered, and the kernel becomes a loop around one barrier:
//!
//! ```text
//! gather:  least[round] = min(least[round], own);  barrier;  turn = least[round]
//!          if (turn == FINISHED) return
//!          if (turn is a subgroup op) all run it, but only those with own == turn count
//!          if (it is our turn) goto the code after place number `own`, else goto gather
//! ```
//!
//! Subgroup ops come first, in program order, so that lanes which lag behind catch up. `least` has three words:
//! while one is written, a slow work-item may still read the last, and the next is reset.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, func, gpu, subgroup};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Block, Body, Builder, Dominance, Ident, Op, Point, Result, SymbolTable, Type, Value, Values, pass,
};
use kopt_passes::analysis::Uniformity;

use crate::idioms::{switch, vote_by_ballot};
use crate::slots::{Slot, carry_in_slots, hoist_constants};
use crate::structurize::blocks_in_program_order;

/// Rewrites each kernel in which a branch that may differ between work-items decides about a barrier, so that
/// it has one barrier which all work-items reach together. Finished work-items keep taking part in it.
///
/// Expects kernels of `cf` blocks without calls. Leaves stack slots for `mem2reg`.
#[pass("gather-barriers", on = Module)]
pub struct GatherBarriers {
    /// Let the whole workgroup run each subgroup op together, too.
    pub subgroup_ops: bool,
}

/// The number of the place where a work-item that has returned waits: the greatest there is.
const FINISHED: i64 = -1;
const LEAST_BYTES: i64 = 12;

impl Pass for GatherBarriers {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let mut kernels = gpu::kernels(module);
        kernels.retain(|&kernel| module.body(kernel).is_some_and(|ir| self.may_be_missed(ir)));
        let mut symbols = SymbolTable::of(module);
        for kernel in kernels {
            let name = symbols.fresh_name(module, "kopt.least");
            let b = &mut Builder::before(module, kernel);
            let global = mem::Global::create(b, name, Space::Workgroup, LEAST_BYTES as u64, 4);
            module.set_private(*global, true);
            symbols.insert(name, *global);
            module.edit_body(kernel, |ir, _| self.gather(ir, name))?;
        }
        Ok(())
    }
}

/// A place where work-items wait.
struct Stop {
    /// The barrier or subgroup op, which is in no block.
    op: Op,
    /// The code after it.
    rest: Block,
}

impl GatherBarriers {
    fn waits(&self, ir: &Body, op: Op) -> bool {
        ir.is::<gpu::Barrier>(op) || self.subgroup_ops && is_subgroup_op(ir, op)
    }

    fn may_be_missed(&self, ir: &Body) -> bool {
        let blocks: Vec<Block> =
            ir.walk().filter(|&op| self.waits(ir, op)).map(|op| ir.block_of(op)).collect();
        let uniformity = (!blocks.is_empty()).then(|| Uniformity::new(ir));
        uniformity.is_some_and(|it| blocks.iter().any(|&block| !it.is_uniform_block(block)))
    }

    fn gather(&self, ir: &mut Body, least: Ident) -> Result<()> {
        let region = ir.root_region();
        let loc = ir.loc(ir.root());
        ir.erase_unreachable_blocks();
        hoist_constants(ir);
        let blocks = blocks_in_program_order(ir)?;
        // All start by gathering. Otherwise a loop of the kernel's own could lie around the new one, and those
        // that go round it would part from those that wait.
        if !ir.ops(blocks[0]).any(|op| self.waits(ir, op)) {
            let branch = ir.terminator(blocks[0]);
            gpu::Barrier::build(&mut Builder::before(ir, branch));
        }
        let waits: Vec<Op> =
            blocks.iter().flat_map(|&block| ir.ops(block)).filter(|&op| self.waits(ir, op)).collect();
        let mut numbered: Vec<usize> = (0..waits.len()).collect();
        numbered.sort_by_key(|&position| ir.is::<gpu::Barrier>(waits[position]));
        let start = ir.start_of(blocks[0]);
        let round = Slot::new(ir, Type::I32, loc)?;
        let least = reset(&mut Builder::new(ir, start, loc), least, round);

        // Last first, since splitting a block costs the ops behind the split.
        let mut rests: Vec<Block> = waits.iter().rev().map(|&op| ir.split_block(ir.after(op))).collect();
        rests.reverse();
        let stops: Vec<Stop> =
            numbered.into_iter().map(|at| Stop { op: waits[at], rest: rests[at] }).collect();
        let gather = ir.append_block(region, &[Type::I32]);
        let returns = ir.find_all::<func::Return>().into_iter().map(|op| (FINISHED, *op));
        for (number, op) in (0..).zip(stops.iter().map(|stop| stop.op)).chain(returns) {
            let b = &mut Builder::before(ir, op);
            let number = b.int(Type::I32, number);
            b.br(gather, &[number]);
            if ir.is::<func::Return>(op) { ir.erase(op) } else { ir.detach(op) }
        }
        let b = &mut Builder::at_end(ir, gather, loc);
        let turn = agree_on_turn(b, least, round);
        dispatch(b, gather, turn, &stops);

        let dominance = Dominance::new(ir);
        carry_in_slots(ir, |ir, value, user| dominance.is_available(ir, value, user))
    }
}

/// Whether `op` is one of those that [`run_together`] knows.
fn is_subgroup_op(ir: &Body, op: Op) -> bool {
    ir.is::<subgroup::Shuffle>(op)
        || ir.is::<subgroup::Ballot>(op)
        || ir.is::<subgroup::Vote>(op)
        || ir.is::<subgroup::Barrier>(op)
}

/// Readies the first round, and gives the address of `least`.
fn reset(b: &mut Builder, least: Ident, round: Slot) -> Value {
    let pointer = Space::Workgroup.ptr(b);
    let zero = b.int(Type::I32, 0);
    let greatest = b.int(Type::I32, FINISHED);
    let least = mem::AddressOf::build(b, least, pointer);
    round.store(b, zero);
    atomic::Store::build(b, greatest, least, Ordering::Relaxed, Scope::Workgroup);
    gpu::Barrier::build(b);
    least
}

/// Waits for the workgroup, and gives the least of the numbers that its work-items pass to the builder's block.
/// `round` holds the offset of this round's word.
fn agree_on_turn(b: &mut Builder, least: Value, round: Slot) -> Value {
    let own = b.args(b.block())[0];
    let this = round.load(b);
    let greatest = b.int(Type::I32, FINISHED);
    let next = b.addi(this, 4);
    let wraps = b.cmpi(IntPredicate::Eq, next, LEAST_BYTES);
    let next = b.select(wraps, 0, next);
    round.store(b, next);
    let [this, next] = [this, next].map(|offset| {
        let offset = b.zext(offset, Type::I64);
        b.offset(least, offset)
    });
    atomic::Store::build(b, greatest, next, Ordering::Relaxed, Scope::Workgroup);
    atomic::Rmw::build(b, RmwKind::MinU, this, own, Ordering::Relaxed, Scope::Workgroup);
    gpu::Barrier::build(b);
    atomic::Load::build(b, this, Type::I32, Ordering::Relaxed, Scope::Workgroup)
}

/// Lets those go on whose `turn` it is. When it is a barrier's, each work-item passes the one that it waits at.
fn dispatch(b: &mut Builder, gather: Block, turn: Value, stops: &[Stop]) {
    let own = b.args(gather)[0];
    let end = b.block_after(gather, &[]);
    let release = b.block_after(gather, &[]);
    func::Return::build(&mut b.at(Point::End(end)), &[]);
    let mut turns = vec![(FINISHED, end)];
    let mut barriers = Vec::new();
    for (number, &Stop { op, rest }) in (0..).zip(stops) {
        if b.is::<gpu::Barrier>(op) {
            barriers.push((number, rest));
        } else {
            let block = b.block_after(release, &[]);
            turns.push((number, block));
            let b = &mut b.at(Point::End(block));
            b.loc = b.loc(op);
            let takes_part = b.cmpi(IntPredicate::Eq, own, number);
            let results = run_together(b, op, takes_part);
            b.cond_br(takes_part, (rest, &results), (gather, &[own]));
            for result in b.results(op) {
                let ty = b.ty(result);
                let loc = b.loc;
                let received = b.add_arg(rest, ty, loc);
                b.replace_uses(result, received);
            }
        }
    }
    switch(b, turn, &turns, (release, &[]));
    switch(&mut b.at(Point::End(release)), own, &barriers, (gather, &[own]));
    stops.iter().for_each(|stop| b.erase(stop.op));
}

/// Builds the subgroup op `op` for all lanes, so that only those count for which `takes_part` holds.
fn run_together(b: &mut Builder, op: Op, takes_part: Value) -> Values {
    let if_taking_part = |b: &mut Builder, value: Value| {
        let zero = b.zero(b.ty(value));
        b.select(takes_part, value, zero)
    };
    let ballot = |b: &mut Builder, condition: Value, members: Option<Value>| {
        let condition = if_taking_part(b, condition);
        let lanes = subgroup::Ballot::build(b, condition, None);
        members.map_or(lanes, |members| b.andi(lanes, members))
    };
    let result = if let Some(shuffle) = b.cast::<subgroup::Shuffle>(op) {
        let mode = shuffle.mode(b);
        let operands = [shuffle.value(b), shuffle.operand(b)];
        let [value, lane] = operands.map(|operand| if_taking_part(b, operand));
        Some(subgroup::Shuffle::build(b, mode, value, lane, None))
    } else if let Some(it) = b.cast::<subgroup::Ballot>(op) {
        let condition = it.condition(b);
        let members = it.members(b);
        Some(ballot(b, condition, members))
    } else {
        b.cast(op).map(|vote| vote_by_ballot(b, vote, ballot))
    };
    result.into_iter().collect()
}
