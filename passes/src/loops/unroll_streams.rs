//! Partial unrolling of long loops that walk through memory, so that their accesses can become vectors.
//!
//! ```text
//! for (k = 0; k < 1003; k++) s += a[k];  =>  for (k = 0; k < 1000; k += 4) { s += a[k]; ... s += a[k + 3]; }
//!                                            for (k = 1000; k < 1003; k++) s += a[k];
//! ```
//!
//! The loop itself becomes the remainder, so it still defines all that the code after it uses.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Builder, Op, Point, Result, Type, Values, pass};

use super::canonicalize_loops;
use super::cloning::Iteration;
use crate::analysis::{CountedLoop, Evolution, InductionVariable, Location, LoopId};
use crate::work_items::launched_items;

/// Unrolls by a power of two the innermost loops with a constant trip count in which some access to global memory takes
/// the next element in each iteration. In a small launch, which needs many loads under way, any constant step will do.
///
/// It expects `cf` control flow, and leaves loops that have a hint, a branch, other effects than loads and stores, or
/// stores that their loads may see.
#[pass("unroll-streams", on = Functions)]
pub struct UnrollStreams {
    /// The most bytes that the iterations of the unrolled loop may access together.
    #[option(default = 256u64)]
    pub max_bytes: u64,
    /// The most ops that they may have together.
    #[option(default = 2048u64)]
    pub threshold: u64,
    /// The most work-items of a small launch.
    #[option(default = 65536u64)]
    pub max_items: u64,
}

/// Fewer iterations at once give no vector that is worth a second loop.
const MIN_FACTOR: u64 = 4;

impl Pass for UnrollStreams {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        if !canonicalize_loops(ir, cx) {
            return Ok(());
        }
        let evolution = cx.analysis::<Evolution>(ir);
        let plans: Vec<_> =
            evolution.loops().innermost().filter_map(|id| self.plan(ir, &evolution, id)).collect();
        cx.count("unrolled loops", plans.len());
        plans.iter().for_each(|plan| plan.apply(ir));
        Ok(())
    }
}

struct Plan {
    counted: CountedLoop,
    iteration: Iteration,
    factor: u64,
    /// The trip count of the unrolled loop.
    trip_count: u64,
}

impl UnrollStreams {
    fn plan(&self, ir: &Body, evolution: &Evolution, id: LoopId) -> Option<Plan> {
        let (counted, trip_count) = CountedLoop::constant(ir, evolution.ranges(), id)?;
        let ops = evolution.loops().ops(ir, id);
        let accesses = ops.iter().filter(|&&op| !ir.effects(op).is_empty() || ir.is_convergent(op));
        let accesses: Vec<_> =
            accesses.map(|&op| Some((op, Location::of_plain_access(ir, op)?.0))).collect::<Option<_>>()?;
        let writes = accesses.iter().any(|it| ir.is::<mem::Store>(it.0));
        // Loads that may see the stores would stay between them.
        let is_free =
            |(op, location): &(Op, Location)| !writes || location.is_constant || ir.is::<mem::Store>(*op);
        let bytes: u64 = accesses.iter().filter_map(|it| it.1.size).map(|size| size.max(4)).sum();
        let longest_step = if !writes && launched_items(ir).is_some_and(|it| it <= self.max_items) {
            u64::MAX
        } else {
            bytes
        };
        let is_stream = |(_, location): &(Op, Location)| {
            let recurrence = evolution.recurrence(ir, &evolution.pointer(ir, location.ptr).offset, id);
            location.address.space == Space::Global
                && recurrence.is_some_and(|it| (1..=longest_step).contains(&it.step.unsigned_abs()))
        };
        let has_hint = ir.attr(ir.edge_op(counted.back), target::UNROLL).is_some();
        if has_hint || !accesses.iter().all(is_free) || !accesses.iter().any(is_stream) {
            return None;
        }
        let passes = trip_count.checked_sub(counted.tests_last(ir).into())?;
        let most =
            (self.max_bytes / bytes).max(MIN_FACTOR).min(self.threshold / ops.len() as u64).min(passes / 2);
        let factor = (most >= MIN_FACTOR).then(|| 1 << most.ilog2())?;
        let iteration = Iteration::of(ir, evolution.loops(), &counted)?;
        Some(Plan { counted, iteration, factor, trip_count: passes / factor })
    }
}

impl Plan {
    fn apply(&self, ir: &mut Body) {
        let entry = self.counted.entry;
        let variables: Vec<_> = InductionVariable::along(ir, self.counted.back).collect();
        let starts = Values::from_slice(ir.edge_args(entry));
        let mut b = Builder::before(ir, ir.edge_op(entry));
        b.loc = b.loc(*self.counted.test);
        let mut initial = starts.clone();
        initial.push(b.zero(Type::I32));
        let mut latch = b.block();
        let mut rest = b.do_while(&initial, |b, state| {
            let (&index, state) = state.split_last().expect("the new induction variable");
            latch = b.block();
            let copy = |state: Values, _| self.iteration.copy(b, Point::End(latch), &state);
            let mut state = (0..self.factor).fold(Values::from_slice(state), copy);
            let next = b.addi(index, 1);
            state.push(next);
            (b.cmpi(IntPredicate::Ult, next, self.trip_count as i64), state)
        });
        rest.pop();
        // In closed form, which keeps the trip count of the remainder plain to see.
        for variable in variables {
            let covered = variable.step.wrapping_mul((self.trip_count * self.factor) as i64);
            rest[variable.position] = b.addi(starts[variable.position], covered);
        }
        ir.set_edge_args(entry, &rest);
        ir.set_attr(ir.terminator(latch), target::UNROLL, Attr::int(ir, Type::I64, 1));
    }
}
