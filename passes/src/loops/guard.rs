//! The run-time test that chooses between two versions of a loop.
//!
//! It computes in 64 bits, and fails unless all its inputs are small, so that nothing in it can overflow. Inputs
//! are frozen: the loop may never get as far as using one that is poison.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::{Build, num};
use kopt_ir::{Block, Body, Builder, Dominance, Type, Value};
use rustc_hash::FxHashMap;

use crate::analysis::{CountedLoop, Evolution, InductionVariable, Linear, LoopId, Range, width_of};

/// The most bits of an input. With coefficients of at most [`FACTOR_BITS`], sums of products fit in 64.
const VALUE_BITS: u32 = 41;
const FACTOR_BITS: u32 = 17;

/// Whether `number` may multiply an input.
pub(super) fn is_small_factor(number: i64) -> bool {
    Range::exactly(number.into()).is_within(Range::of_width(FACTOR_BITS))
}

/// Whether `linear` can be computed from its symbols without overflow.
pub(super) fn is_small(linear: &Linear) -> bool {
    Range::exactly(linear.constant.into()).is_within(Range::of_width(VALUE_BITS))
        && linear.terms().iter().all(|term| is_small_factor(term.1))
}

/// Whether `block`, which is in the loop, runs only in iterations that have passed the counting test.
pub(super) fn follows_test(ir: &Body, dominance: &Dominance, counted: &CountedLoop, block: Block) -> bool {
    let passed = ir.edge_target(counted.stay);
    counted.stay != counted.back && ir.single_incoming(passed).is_some() && dominance.dominates(passed, block)
}

/// A conjunction of requirements, under construction in the preheader of the loop `nest`.
pub(super) struct Guard<'a> {
    pub b: Builder<'a>,
    evolution: &'a Evolution,
    holds: Value,
    inputs: FxHashMap<Value, Value>,
    counts: FxHashMap<LoopId, Value>,
}

impl<'a> Guard<'a> {
    /// Whether a guard before `nest` can compute `value`.
    fn can_compute(ir: &Body, evolution: &Evolution, nest: LoopId, value: Value) -> bool {
        let linear = evolution.exact(ir, value);
        is_small(&linear) && linear.symbols().all(|symbol| evolution.loops().is_invariant(ir, nest, symbol))
    }

    /// Whether a guard before `nest` can compute the values that `variable` takes in `counted`.
    pub(super) fn can_follow(
        ir: &Body,
        evolution: &Evolution,
        nest: LoopId,
        counted: &CountedLoop,
        variable: &InductionVariable,
    ) -> bool {
        let inputs = [counted.start(ir), counted.bound, ir.edge_args(counted.entry)[variable.position]];
        inputs.into_iter().all(|value| Self::can_compute(ir, evolution, nest, value))
            && [counted.ahead, counted.variable.step, variable.step].into_iter().all(is_small_factor)
            && (counted.predicate != IntPredicate::Ne || counted.variable.step.abs() == 1)
    }

    /// An empty guard at the end of the preheader of `nest`.
    pub(super) fn new(ir: &'a mut Body, evolution: &'a Evolution, nest: LoopId) -> Self {
        let jump = ir.edge_op(evolution.loops().entry_edges(ir, nest)[0]);
        let mut b = Builder::before(ir, jump);
        let holds = b.bool(true);
        Self { b, evolution, holds, inputs: FxHashMap::default(), counts: FxHashMap::default() }
    }

    /// Whether all requirements hold.
    pub(super) fn finish(self) -> Value {
        self.holds
    }

    pub(super) fn require(&mut self, condition: Value) {
        self.holds = self.b.andi(self.holds, condition);
    }

    pub(super) fn require_order(&mut self, predicate: IntPredicate, lhs: Value, rhs: i64) {
        let holds = self.b.cmpi(predicate, lhs, rhs);
        self.require(holds);
    }

    /// Requires that `value` is small, and fits in `width` bits as signed.
    pub(super) fn require_fit(&mut self, value: Value, width: u32) {
        let half = 1_i64 << (width.min(VALUE_BITS) - 1);
        let shifted = self.b.addi(value, half);
        self.require_order(IntPredicate::Ult, shifted, 2 * half);
    }

    pub(super) fn frozen(&mut self, value: Value) -> Value {
        num::Freeze::build(&mut self.b, value)
    }

    /// The invariant `symbol` in 64 bits.
    pub(super) fn input(&mut self, symbol: Value) -> Value {
        if let Some(&wide) = self.inputs.get(&symbol) {
            return wide;
        }
        let frozen = self.frozen(symbol);
        let wide = self.b.sext(frozen, Type::I64);
        if width_of(&self.b, symbol) > Some(VALUE_BITS) {
            self.require_fit(wide, VALUE_BITS);
        }
        self.inputs.insert(symbol, wide);
        wide
    }

    /// `linear`, with what `term` gives for each symbol and its coefficient.
    pub(super) fn sum(
        &mut self,
        linear: &Linear,
        mut term: impl FnMut(&mut Self, Value, i64) -> Value,
    ) -> Value {
        let mut sum = self.b.int(Type::I64, linear.constant);
        for &(symbol, coefficient) in linear.terms() {
            let value = term(self, symbol, coefficient);
            let product = self.b.muli(value, coefficient);
            sum = self.b.addi(sum, product);
        }
        sum
    }

    fn compute(&mut self, value: Value) -> Value {
        let linear = self.evolution.exact(&self.b, value);
        let sum = self.sum(&linear, |this, symbol, _| this.input(symbol));
        if linear.as_constant().is_none() && linear != Linear::symbol(value) {
            self.require_fit(sum, VALUE_BITS);
        }
        sum
    }

    /// How often the test of `counted` passes. It requires that the counting does not wrap.
    pub(super) fn back_edge_count(&mut self, counted: &CountedLoop) -> Value {
        if let Some(&count) = self.counts.get(&counted.id) {
            return count;
        }
        let step = counted.variable.step;
        let start = self.compute(counted.start(&self.b));
        let bound = self.compute(counted.bound);
        let b = &mut self.b;
        let first = b.addi(start, counted.ahead);
        let distance = if step > 0 { b.subi(bound, first) } else { b.subi(first, bound) };
        let rounded_up = b.addi(distance, i64::from(counted.includes_bound()) + step.abs() - 1);
        let natural = b.maxsi(rounded_up, 0);
        let count = b.divui(natural, step.abs());
        let covered = b.muli(count, step);
        let last = b.addi(first, covered);
        let width = width_of(b, counted.bound).expect("an induction variable's type");
        self.require_fit(first, width);
        self.require_fit(last, width);
        if counted.predicate == IntPredicate::Ne {
            self.require_order(IntPredicate::Sge, distance, 0);
        } else if counted.is_unsigned() {
            [first, last, bound].into_iter().for_each(|it| self.require_order(IntPredicate::Sge, it, 0));
        }
        self.counts.insert(counted.id, count);
        count
    }

    /// The first and last value of `variable` in a block of `counted`. It requires that the variable does not wrap.
    pub(super) fn ends(
        &mut self,
        counted: &CountedLoop,
        variable: &InductionVariable,
        follows_test: bool,
    ) -> [Value; 2] {
        let count = self.back_edge_count(counted);
        let first = self.compute(self.b.edge_args(counted.entry)[variable.position]);
        let steps = self.b.subi(count, i64::from(follows_test));
        let covered = self.b.muli(steps, variable.step);
        let last = self.b.addi(first, covered);
        self.require_fit(last, width_of(&self.b, variable.value).expect("an induction variable's type"));
        [first, last]
    }
}
