//! Induction variables and trip counts.
//!
//! A *basic induction variable* is an argument of a loop's header that each iteration changes by a constant. A loop
//! is *counted* if every iteration compares one with a bound, and leaves when that fails. Whether the test comes
//! first, as in C, or last, as in Julia, its *back-edge count* is how often it passes:
//!
//! ```text
//! for (i = 0; i < 8; i += 2) body            passes 4 times; the body runs 4 times
//! i = 1; do body while (i++ != 4)            passes 3 times; the body runs 4 times
//! ```
//!
//! The *trip count* is how often the body runs. A loop with other exits may run less often, never more.

use kopt_dialects::arith::{self, IntBinary, IntPredicate};
use kopt_dialects::cf;
use kopt_ir::{Block, Body, Def, Dominance, Edge, Value};

use super::{LoopId, Loops, Range, Ranges, width_of};

/// An argument of a loop's header that each iteration changes by a constant, modulo its width.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct InductionVariable {
    /// The argument.
    pub value: Value,
    /// Its position.
    pub position: usize,
    /// Its value in the next iteration.
    pub next: Value,
    /// The change; never 0.
    pub step: i64,
}

impl InductionVariable {
    /// The argument at `position` of the header that `back` leads to, if that edge steps it.
    pub fn at(ir: &Body, back: Edge, position: usize) -> Option<Self> {
        let value = *ir.args(ir.edge_target(back)).get(position)?;
        let next = *ir.edge_args(back).get(position)?;
        width_of(ir, value)?;
        let (stepped, step) = added_constant(ir, next)?;
        (stepped == value && step != 0).then_some(Self { value, position, next, step })
    }

    /// All that the back edge `back` steps.
    pub fn along(ir: &Body, back: Edge) -> impl Iterator<Item = Self> {
        (0..ir.edge_args(back).len()).filter_map(move |position| Self::at(ir, back, position))
    }

    /// The induction variable that `value` is, with its loop and its value in the first iteration.
    pub fn of(ir: &Body, loops: &Loops, value: Value) -> Option<(Self, LoopId, Value)> {
        let Def::Arg(block, position) = ir.origin(value) else { return None };
        let id = loops.loop_of(block).filter(|&id| loops.header(id) == block)?;
        let (entry, back) = loops.entry_and_back_edge(ir, id)?;
        Some((Self::at(ir, back, position)?, id, *ir.edge_args(entry).get(position)?))
    }
}

/// A loop with one way in and one back edge, which goes on while `variable + ahead` stands in the relation
/// `predicate` to `bound`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CountedLoop {
    /// The loop.
    pub id: LoopId,
    /// The way in.
    pub entry: Edge,
    /// The back edge.
    pub back: Edge,
    /// The comparison.
    pub test: arith::CmpI,
    /// The edge that stays in the loop when the test passes.
    pub stay: Edge,
    /// The edge that leaves it otherwise.
    pub exit: Edge,
    /// What is counted.
    pub variable: InductionVariable,
    /// What is added to it before the comparison.
    pub ahead: i64,
    /// `ne`, or an order that the variable's steps will break.
    pub predicate: IntPredicate,
    /// The end, which does not change in the loop.
    pub bound: Value,
}

impl CountedLoop {
    /// The loop `id` as each of its counting tests sees it, last test first.
    pub fn all(ir: &Body, dominance: &Dominance, loops: &Loops, id: LoopId) -> Vec<Self> {
        let Some((entry, back)) = loops.entry_and_back_edge(ir, id) else { return Vec::new() };
        let header = loops.header(id);
        let up = |&block: &Block| if block == header { None } else { dominance.parent(block) };
        let always_run = std::iter::successors(Some(ir.edge_source(back)), up);
        let own = always_run.filter(|&block| loops.loop_of(block) == Some(id));
        own.filter_map(|block| Self::by_test_in(ir, loops, id, block, [entry, back])).collect()
    }

    /// The loop `id` and its trip count, if a test gives it the same one wherever it starts and ends.
    pub fn constant(ir: &Body, ranges: &Ranges, id: LoopId) -> Option<(Self, u64)> {
        ranges.counting_tests(ranges.loops().header(id)).iter().find_map(|counted| {
            let passes = u32::try_from(counted.back_edge_count(ir, ranges)?.single()?).ok()?;
            Some((*counted, u64::from(passes) + u64::from(counted.tests_last(ir))))
        })
    }

    fn by_test_in(
        ir: &Body,
        loops: &Loops,
        id: LoopId,
        block: Block,
        [entry, back]: [Edge; 2],
    ) -> Option<Self> {
        let branch = ir.cast::<cf::CondBr>(ir.terminator(block))?;
        let test = ir.def::<arith::CmpI>(branch.condition(ir))?;
        let [on_true, on_false] = [branch.on_true(ir), branch.on_false(ir)];
        let (stay, exit, predicate) =
            match [on_true, on_false].map(|it| loops.contains(id, ir.edge_target(it))) {
                [true, false] => (on_true, on_false, test.predicate(ir)),
                [false, true] => (on_false, on_true, test.predicate(ir).inverse()),
                _ => return None,
            };
        let readings =
            [(test.lhs(ir), predicate, test.rhs(ir)), (test.rhs(ir), predicate.swapped(), test.lhs(ir))];
        readings.into_iter().find_map(|(tested, predicate, bound)| {
            let (value, ahead) = added_constant(ir, tested).unwrap_or((tested, 0));
            let Def::Arg(_, position) = ir.origin(value) else { return None };
            let variable = InductionVariable::at(ir, back, position).filter(|it| it.value == value)?;
            let ends = match predicate {
                IntPredicate::Eq => false,
                IntPredicate::Ne => true,
                _ => predicate.accepts(0.cmp(&variable.step)),
            };
            let is_fixed = loops.is_invariant(ir, id, bound) || ir.constant(bound).is_some();
            (ends && is_fixed && position < ir.edge_args(entry).len()).then_some(Self {
                id,
                entry,
                back,
                test,
                stay,
                exit,
                variable,
                ahead,
                predicate,
                bound,
            })
        })
    }

    /// The variable's value in the first iteration.
    pub fn start(&self, ir: &Body) -> Value {
        ir.edge_args(self.entry)[self.variable.position]
    }

    /// Whether the test ends the iteration, so that the body runs once more than the test passes.
    pub fn tests_last(&self, ir: &Body) -> bool {
        let only_jumps_back =
            |block| ir.first_op(block) == Some(ir.edge_op(self.back)) && ir.successors(block).len() == 1;
        self.stay == self.back || only_jumps_back(ir.edge_target(self.stay))
    }

    /// Whether the test passes when the variable has reached the bound.
    pub fn includes_bound(&self) -> bool {
        self.predicate.accepts(std::cmp::Ordering::Equal)
    }

    /// Whether the test reads its operands as unsigned.
    pub fn is_unsigned(&self) -> bool {
        self.predicate != IntPredicate::Ne && !self.predicate.is_signed()
    }

    /// How often the test passes if the bound lies `span` past the start, and the variable does not wrap.
    pub fn passes_over(&self, span: i64) -> Option<i64> {
        let stride = self.variable.step.checked_abs()?;
        let distance = span.checked_sub(self.ahead)?.checked_mul(self.variable.step.signum())?;
        if self.predicate == IntPredicate::Ne {
            return (distance >= 0 && distance % stride == 0).then_some(distance / stride);
        }
        let distance = distance.checked_add(self.includes_bound().into())?;
        Some(distance.max(0).checked_add(stride - 1)? / stride)
    }

    /// How often the test can pass before it first fails, if the variable cannot wrap until then.
    pub fn back_edge_count(&self, ir: &Body, ranges: &Ranges) -> Option<Range> {
        let first =
            ranges.along(ir, self.entry, self.variable.position)?.plus(Range::exactly(self.ahead.into()));
        let bound = ranges.on_edge(ir, self.entry, self.bound)?;
        let direction = self.variable.step.signum();
        let stride = i128::from(self.variable.step).abs();
        let extra = i128::from(self.includes_bound());
        let distance = bound.plus(first.scaled(-1)).scaled(direction).plus(Range::exactly(extra));
        // The test that fails sees the first value, or one less than a step past the last that passes.
        let overshoot = if self.predicate == IntPredicate::Ne {
            let hits_bound = stride == 1 || distance.single().is_some_and(|it| it % stride == 0);
            (hits_bound && distance.min >= 0).then_some(0)?
        } else {
            stride - 1 + extra
        };
        let tested = first.union(bound.plus(Range::up_to(overshoot).scaled(direction)));
        let whole = Range::of_width(width_of(ir, self.bound)?);
        let ordered = if self.is_unsigned() { Range::up_to(whole.max) } else { whole };
        let steps = |distance: i128| (distance.max(0) + stride - 1) / stride;
        tested.is_within(ordered).then(|| Range { min: steps(distance.min), max: steps(distance.max) })
    }
}

/// `x` and `c`, if `value` is `x + c` or `x - -c` for a constant.
fn added_constant(ir: &Body, value: Value) -> Option<(Value, i64)> {
    let op = ir.defining_op(value)?;
    let sign = match ir.family(op)? {
        IntBinary::AddI => 1,
        IntBinary::SubI => -1,
        _ => return None,
    };
    Some((ir.operands(op)[0], ir.const_i64(ir.operands(op)[1])?.checked_mul(sign)?))
}
