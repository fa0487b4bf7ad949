//! Independent thread scheduling, on devices that run a subgroup in lockstep.
//!
//! A subgroup op with `members` waits for those lanes wherever they are: in the other arm of a branch, or in another
//! iteration of a loop. So does an `unaligned` barrier. A device in lockstep runs one arm after the other, each with
//! its own lanes only. Where that can matter, the kernel becomes a loop in which all lanes of a subgroup
//! come together to run such ops, as coroutines come back to their scheduler:
//!
//! ```text
//! if (low) a = shuffle(x) among m;        loop {
//! else     b = shuffle(y) among m;          ready = all live lanes of `mask` wait with that mask;
//!                                           result = shuffle(value);
//!                                           if (ready) switch (place) {
//!                                             0: if (low) { place = 1; value = x; mask = m; }
//!                                                else     { place = 2; value = y; mask = m; }  continue;
//!                                             1: a = result; return;
//!                                             2: b = result; return;
//!                                         } }
//! ```
//!
//! The lanes that are active at the top of the loop are exactly those that have not returned. Lanes that wait with
//! one mask wait for the same kind of op, or the kernel would hang on any device.

mod conflicts;
mod divergence;

use indexmap::IndexMap;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::math::IntUnary;
use kopt_dialects::subgroup::{self, ShuffleMode};
use kopt_dialects::target::{Feature, Target};
use kopt_dialects::{Build, atomic, gpu, num};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Block, Body, Builder, Code, Diagnostic, Dominance, Op, Result, Traits, Type, Value, Values, pass,
};

use crate::idioms::{source_lane, switch, vote_by_ballot};
use crate::slots::{Slot, carry_in_slots, hoist_constants};

/// Rewrites each kernel in which the `members` of a subgroup op, or the lanes at an `unaligned` barrier, may wait
/// for each other in different places. Afterwards they always meet at one op. A target with `independent-lanes`
/// needs none of this.
///
/// Expects inlined kernels of `cf` blocks. Leaves stack slots for `mem2reg`.
#[pass("converge-lanes", on = Functions)]
pub struct ConvergeLanes {}

impl Pass for ConvergeLanes {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        if !gpu::is_kernel(ir, ir.root()) || Target::of(ir, cx)?.has(Feature::IndependentLanes) {
            return Ok(());
        }
        let Some(branch) = conflicts::find(ir, cx) else { return Ok(()) };
        let is_unmasked =
            |&op: &Op| ir.has(op, Traits::CONVERGENT) && !waits(ir, op) && !is_active_mask(ir, op);
        if let Some(op) = ir.walk().find(is_unmasked) {
            let message = "the kernel mixes operations on the active lanes with ones whose lanes meet from different places";
            return Err(Diagnostic::error(ir.loc(op), message)
                .with_code(Code::MissingFeature)
                .with_note(ir.loc(branch), "the lanes part here")
                .with_help("give this operation a mask of the lanes that take part"));
        }
        cx.count("num-rewritten", 1);
        rewrite(ir)
    }
}

/// The mask of the subgroup op `op`, if it has one.
fn members(ir: &Body, op: Op) -> Option<Value> {
    (ir.cast(op).and_then(|it: subgroup::Shuffle| it.members(ir)))
        .or_else(|| ir.cast::<subgroup::Ballot>(op)?.members(ir))
        .or_else(|| ir.cast::<subgroup::Vote>(op)?.members(ir))
        .or_else(|| ir.cast::<subgroup::Barrier>(op)?.members(ir))
}

/// Whether `op` waits for lanes that may be elsewhere.
fn waits(ir: &Body, op: Op) -> bool {
    ir.is::<gpu::Barrier>(op) || members(ir, op).is_some()
}

/// Whether `op` asks which lanes happen to run together. Any answer that is true at that moment is right.
fn is_active_mask(ir: &Body, op: Op) -> bool {
    ir.cast(op).is_some_and(|it: subgroup::Ballot| {
        it.members(ir).is_none() && ir.const_u64(it.condition(ir)) == Some(1)
    })
}

/// The mask of a lane that waits at a barrier of the workgroup. No other mask lacks the lane itself.
const AT_BARRIER: i64 = 0;

/// What a lane leaves for the scheduler when it waits.
struct Request {
    /// The number of the place at which it goes on.
    place: Slot,
    mask: Slot,
    /// The lane that it shuffles from.
    source: Slot,
    /// What it shuffles, for each type that the kernel does.
    values: IndexMap<Type, Slot>,
    /// What it says in a ballot.
    condition: Slot,
}

/// What the scheduler has for the lanes that go on.
struct Replies {
    values: IndexMap<Type, Value>,
    ballot: Value,
}

fn rewrite(ir: &mut Body) -> Result<()> {
    ir.erase_unreachable_blocks();
    for vote in ir.find_all::<subgroup::Vote>() {
        let b = &mut Builder::before(ir, vote);
        let outcome = vote_by_ballot(b, vote, subgroup::Ballot::build);
        b.replace(vote, &[outcome]);
    }
    let entry = ir.entry().expect("a kernel with a body");
    let loc = ir.loc(ir.root());
    // A lane that spins may wait for one that is in the scheduler, so it comes there too, with only itself in its mask.
    for pause in ir.find_all::<atomic::Pause>() {
        let b = &mut Builder::before(ir, pause);
        let lane = gpu::LaneId::build(b);
        let lane = b.zext(lane, Type::I64);
        let own = b.shli(1, lane);
        subgroup::Barrier::build(b, Some(own));
    }
    let waiting: Vec<Op> = ir.walk().filter(|&op| waits(ir, op)).collect();
    // All start in the scheduler. Otherwise a loop of the kernel's own could lie around it.
    let start = ir.split_block(ir.start_of(entry));
    let request = Request::new(ir, &waiting)?;
    let scheduler = ir.block_after(entry, &[]);
    let latch = ir.append_block(ir.root_region(), &[]);
    Builder::at_end(ir, latch, loc).br(scheduler, &[]);
    let b = &mut Builder::at_end(ir, entry, loc);
    request.start(b);
    b.br(scheduler, &[]);

    // The last comes first, since splitting a block costs the ops behind the split.
    let mut places: Vec<Block> = waiting.iter().rev().map(|&op| ir.split_block(ir.after(op))).collect();
    places.push(start);
    places.reverse();
    let replies = request.serve(&mut Builder::at_end(ir, scheduler, loc), &waiting, &places, latch);
    for (place, &op) in (1..).zip(&waiting) {
        let b = &mut Builder::before(ir, op);
        let reply = request.make(b, op, place as i64, &replies);
        b.br(latch, &[]);
        // A reply is overwritten in the next turn, so the op's result is a copy that is made where it goes on.
        b.point = b.start_of(places[place]);
        let copy: Values = reply.map(|reply| num::Freeze::build(b, reply)).into_iter().collect();
        b.replace(op, &copy);
    }
    hoist_constants(ir);
    let dominance = Dominance::new(ir);
    carry_in_slots(ir, None, |ir, value, user| dominance.is_available(ir, value, user))
}

impl Request {
    fn new(ir: &mut Body, waiting: &[Op]) -> Result<Self> {
        let loc = ir.loc(ir.root());
        let mut values = IndexMap::new();
        for &op in waiting {
            if ir.is::<subgroup::Shuffle>(op) && !values.contains_key(&ir.ty(ir.result(op))) {
                let ty = ir.ty(ir.result(op));
                values.insert(ty, Slot::new(ir, ty, loc)?);
            }
        }
        let mut slot = |ty| Slot::new(ir, ty, loc);
        Ok(Self {
            place: slot(Type::I32)?,
            mask: slot(Type::I64)?,
            source: slot(Type::I32)?,
            values,
            condition: slot(Type::I1)?,
        })
    }

    /// Builds the request to go on at place 0, together with all lanes.
    fn start(&self, b: &mut Builder) {
        let others = [(Type::I32, self.place), (Type::I32, self.source), (Type::I1, self.condition)];
        for (ty, slot) in self.values.iter().map(|(&ty, &slot)| (ty, slot)).chain(others) {
            let zero = b.zero(ty);
            slot.store(b, zero);
        }
        let all = b.int(Type::I64, -1);
        self.mask.store(b, all);
    }

    /// Builds the request to run `op` and to go on at `place`. Gives the reply that is its result.
    fn make(&self, b: &mut Builder, op: Op, place: i64, replies: &Replies) -> Option<Value> {
        let place = b.int(Type::I32, place);
        self.place.store(b, place);
        let mask = members(b, op).unwrap_or_else(|| b.int(Type::I64, AT_BARRIER));
        self.mask.store(b, mask);
        if let Some(shuffle) = b.cast::<subgroup::Shuffle>(op) {
            let (mode, operand) = (shuffle.mode(b), shuffle.operand(b));
            let source = source_lane(b, mode, operand);
            self.source.store(b, source);
            let value = shuffle.value(b);
            let ty = b.ty(value);
            self.values[&ty].store(b, value);
            return Some(replies.values[&ty]);
        }
        let condition = b.cast::<subgroup::Ballot>(op)?.condition(b);
        self.condition.store(b, condition);
        Some(replies.ballot)
    }

    /// Builds one turn of the scheduler, which sends each lane to one of `places`, or by `latch` to the next turn.
    fn serve(&self, b: &mut Builder, waiting: &[Op], places: &[Block], latch: Block) -> Replies {
        let always = b.bool(true);
        let alive = subgroup::Ballot::build(b, always, None);
        let mask = self.mask.load(b);
        let wanted = b.andi(mask, alive);
        let is_ready = find_ready(b, alive, wanted);

        let source = self.source.load(b);
        let shuffle = |(&ty, slot): (&Type, &Slot)| {
            let value = slot.load(b);
            (ty, subgroup::Shuffle::build(b, ShuffleMode::Index, value, source, None))
        };
        let values = self.values.iter().map(shuffle).collect();
        let condition = self.condition.load(b);
        let ballot = subgroup::Ballot::build(b, condition, None);
        let ballot = b.andi(ballot, wanted);
        if waiting.iter().any(|&op| b.is::<subgroup::Barrier>(op)) {
            subgroup::Barrier::build(b, None);
        }
        if waiting.iter().any(|&op| b.is::<gpu::Barrier>(op)) {
            let is_at_barrier = b.cmpi(IntPredicate::Eq, mask, AT_BARRIER);
            let passes = b.andi(is_ready, is_at_barrier);
            b.if_then(passes, |b| gpu::Barrier::create(b).set_allows_exits(b, true));
        }
        let place = self.place.load(b);
        let next = b.select(is_ready, place, -1);
        let cases: Vec<_> = (0..).zip(places.iter().copied()).collect();
        switch(b, next, &cases, (latch, &[]));
        Replies { values, ballot }
    }
}

/// Whether the lane may go on: all those that it waits for, the `wanted` ones, wait for the same. A lane at a barrier
/// of the workgroup waits for all that are `alive`.
///
/// If no lane may, the kernel has a deadlock. Then those go on that wait for no barrier, so that it ends.
fn find_ready(b: &mut Builder, alive: Value, wanted: Value) -> Value {
    let is_at_barrier = b.cmpi(IntPredicate::Eq, wanted, AT_BARRIER);
    let awaited = b.select(is_at_barrier, alive, wanted);
    let never = b.bool(false);
    // Each iteration takes the lanes that wait with one mask.
    let is_complete = b.do_while(&[alive, never], |b, state| {
        let first = IntUnary::Cttz.build(b, state[0]);
        let first = b.zext(first, Type::I32);
        let theirs = subgroup::Shuffle::build(b, ShuffleMode::Index, wanted, first, None);
        let is_alike = b.cmpi(IntPredicate::Eq, theirs, wanted);
        let alike = subgroup::Ballot::build(b, is_alike, None);
        let are_all_here = b.cmpi(IntPredicate::Eq, alike, awaited);
        let is_complete = b.select(is_alike, are_all_here, state[1]);
        let others = b.not(alike);
        let rest = b.andi(state[0], others);
        (b.cmpi(IntPredicate::Ne, rest, 0), Values::from_slice(&[rest, is_complete]))
    })[1];
    let complete = subgroup::Ballot::build(b, is_complete, None);
    let is_stuck = b.cmpi(IntPredicate::Eq, complete, 0);
    let is_free = b.not(is_at_barrier);
    b.select(is_stuck, is_free, is_complete)
}
