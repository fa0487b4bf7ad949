//! Partial unrolling of a loop with a constant trip count.
//!
//! ```text
//! for (k = 0; k < 1003; k++) s += a[k];  =>  for (k = 0; k < 1000; k += 4) { s += a[k]; ... s += a[k + 3]; }
//!                                            for (k = 1000; k < 1003; k++) s += a[k];
//! ```
//!
//! The loop itself becomes the remainder, so it still defines all that the code after it uses.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::{Build, target};
use kopt_ir::{Attr, Body, Builder, Point, Type, Values};

use super::cloning::Iteration;
use crate::analysis::{CountedLoop, InductionVariable, Loops};

pub(super) struct PartialUnrolling {
    counted: CountedLoop,
    iteration: Iteration,
    factor: u64,
    /// The trip count of the unrolled loop.
    trip_count: u64,
}

impl PartialUnrolling {
    /// The plan for the canonical loop `counted`, if it has no branch and its test passes `factor` times or more.
    pub(super) fn new(
        ir: &Body,
        loops: &Loops,
        counted: CountedLoop,
        trip_count: u64,
        factor: u64,
    ) -> Option<Self> {
        let trip_count = trip_count.checked_sub(counted.tests_last(ir).into())? / factor;
        let iteration = Iteration::of(ir, loops, &counted)?;
        (trip_count > 0).then_some(Self { counted, iteration, factor, trip_count })
    }

    pub(super) fn apply(&self, ir: &mut Body) {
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
