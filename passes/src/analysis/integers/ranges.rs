//! Value range analysis: the least and greatest value of each integer of at most 64 bits, read as signed.
//!
//! It is an abstract interpretation over intervals. Sweeps in reverse post-order let the ranges grow to a fixed
//! point; a block argument that keeps growing is *widened* to the end of its type, and two more sweeps then
//! *narrow* what that overshot. Comparisons refine a value in the blocks that their outcome dominates, and an
//! induction variable goes no further than its loop's trip count takes it:
//!
//! ```text
//! for (i = 1, j = 0; i != 9; i += 1, j += 4)      i is in [1, 9], and j in [0, 32]
//!     if (j < 20) use(j)                          here j is in [0, 19]
//! ```
//!
//! A range holds wherever the value is not poison. It takes in the comparisons that guard the value's
//! definition, and [`Ranges::at`] adds those that guard a use.

use std::rc::Rc;

use kopt_dialects::arith::{self, Cast, IntBinary, IntPredicate, Overflow};
use kopt_dialects::cf;
use kopt_dialects::gpu::GridId;
use kopt_ir::pass::{Analysis, PassContext};
use kopt_ir::{Block, Body, Dominance, Edge, IdMap, Op, Value};
use smallvec::SmallVec;

use super::{KnownBits, Range};
use crate::analysis::{CountedLoop, InductionVariable, Loops};

/// Without a fixed point after so many sweeps, nothing is known.
const MAX_SWEEPS: usize = 48;
/// How often a block argument may grow before it jumps to the end of its type.
const GROWTHS_BEFORE_WIDENING: u8 = 2;
/// The most comparisons that are kept for one value, or taken from one condition.
const MAX_GUARDS: usize = 8;

/// The width of `value`, if it is an integer that has a range.
pub fn width_of(ir: &Body, value: Value) -> Option<u32> {
    ir.ty(value).int_or_index_width().filter(|width| (2..=64).contains(width))
}

/// Says that the first value stands in a relation to the second.
type Guard = (Value, IntPredicate, Value);

/// A block, and how a value compares with another there.
type GuardIn = (Block, IntPredicate, Value);

/// The ranges of one function, whose blocks are all in its own region.
pub struct Ranges {
    dominance: Rc<Dominance>,
    loops: Rc<Loops>,
    /// For the header of a loop, the tests that may bound its trip count.
    counted: IdMap<Block, Vec<CountedLoop>>,
    /// `None` for a value that has not been reached.
    ranges: IdMap<Value, Option<Range>>,
    /// For each value, the guards that hold in a block and those that it dominates.
    guards: IdMap<Value, SmallVec<[GuardIn; 1]>>,
    growths: IdMap<Value, u8>,
}

impl Analysis for Ranges {
    fn compute(ir: &Body, cx: &PassContext) -> Self {
        Self::new(ir, cx.analysis(ir), cx.analysis(ir))
    }
}

impl Ranges {
    /// Finds the ranges of all values of `ir`.
    pub fn new(ir: &Body, dominance: Rc<Dominance>, loops: Rc<Loops>) -> Self {
        let mut counted = IdMap::default();
        for id in loops.iter() {
            counted[loops.header(id)] = CountedLoop::all(ir, &dominance, &loops, id);
        }
        let mut this = Self {
            dominance,
            loops,
            counted,
            ranges: IdMap::default(),
            guards: IdMap::default(),
            growths: IdMap::default(),
        };
        let order = ir.reverse_post_order(ir.root_region());
        for &block in &order {
            // What holds on the one way into a loop holds in all its iterations.
            let mut entries =
                ir.incoming(block).filter(|&edge| !this.dominance.dominates(block, ir.edge_source(edge)));
            let (Some(entry), None) = (entries.next(), entries.next()) else { continue };
            drop(entries);
            for (value, predicate, other) in guards_of(ir, entry) {
                if this.guards[value].len() < MAX_GUARDS && ir.constant(value).is_none() {
                    this.guards[value].push((block, predicate, other));
                }
            }
        }
        if (0..MAX_SWEEPS).all(|_| this.sweep(ir, &order, true)) {
            this.ranges = IdMap::default();
        } else {
            // From ranges that hold, each further sweep can only give ranges that hold, and tighter ones.
            (0..2).for_each(|_| _ = this.sweep(ir, &order, false));
        }
        this
    }

    /// The loops that it was computed with.
    pub fn loops(&self) -> &Loops {
        &self.loops
    }

    /// The tests that count the iterations of the loop with this `header`, last first.
    pub fn counting_tests(&self, header: Block) -> &[CountedLoop] {
        &self.counted[header]
    }

    /// The bits of `value` that its definition or its range decide.
    pub fn bits(&self, ir: &Body, value: Value) -> KnownBits {
        let known = KnownBits::of(ir, value);
        let (Some(range), Some(width)) = (self.of(ir, value), width_of(ir, value)) else { return known };
        // All numbers of a range share the leading bits that its ends share.
        let shared = !KnownBits::mask(128 - (range.min ^ range.max).leading_zeros()) & KnownBits::mask(width);
        let bits = range.min as u128;
        KnownBits { zeros: known.zeros | !bits & shared, ones: known.ones | bits & shared }
    }

    /// The range of `value` everywhere, if it is an integer.
    pub fn of(&self, ir: &Body, value: Value) -> Option<Range> {
        let whole = Range::of_width(width_of(ir, value)?);
        Some(
            self.ranges[value]
                .or_else(|| ir.const_i64(value).map(|it| Range::exactly(it.into())))
                .unwrap_or(whole),
        )
    }

    /// The range of `value` in `block`, if it is an integer.
    pub fn at(&self, ir: &Body, value: Value, block: Block) -> Option<Range> {
        let guards = self.guards[value].iter().filter(|guard| self.dominance.dominates(guard.0, block));
        guards.fold(self.of(ir, value), |range, &(_, predicate, other)| {
            Some(range?.where_true(predicate, self.of(ir, other)?))
        })
    }

    /// The range of the argument at `position` of `edge`.
    pub fn along(&self, ir: &Body, edge: Edge, position: usize) -> Option<Range> {
        self.on_edge(ir, edge, ir.edge_args(edge)[position])
    }

    /// The range of `value` when `edge` is taken.
    pub fn on_edge(&self, ir: &Body, edge: Edge, value: Value) -> Option<Range> {
        let guards = guards_of(ir, edge).into_iter().filter(|guard| guard.0 == value);
        let range = self.at(ir, value, ir.edge_source(edge));
        guards.fold(range, |range, (_, predicate, other)| {
            Some(range?.where_true(predicate, self.of(ir, other)?))
        })
    }

    /// Recomputes every range, and says whether any changed. While `growing`, none shrinks.
    fn sweep(&mut self, ir: &Body, order: &[Block], growing: bool) -> bool {
        let mut changed = false;
        for &block in order {
            for (position, &arg) in ir.args(block).iter().enumerate() {
                let Some(width) = width_of(ir, arg) else { continue };
                let reached =
                    ir.incoming(block).filter(|&edge| self.ranges[ir.edge_args(edge)[position]].is_some());
                let range = reached.filter_map(|edge| self.along(ir, edge, position)).reduce(Range::union);
                let range = range.unwrap_or(Range::of_width(width));
                let range = match self.of_induction_variable(ir, block, position) {
                    Some(whole_run) if growing => self.widened(arg, whole_run, width),
                    Some(whole_run) => range.limited(whole_run),
                    None if growing => self.widened(arg, range, width),
                    None => range,
                };
                changed |= self.ranges[arg].replace(range) != Some(range);
            }
            for (op, result) in
                ir.ops(block).flat_map(|op| ir.results(op).iter().map(move |result| (op, result)))
            {
                let Some(width) = width_of(ir, result) else { continue };
                let whole = Range::of_width(width);
                let range =
                    self.compute(ir, op, width).filter(|range| range.is_within(whole)).unwrap_or(whole);
                changed |= self.ranges[result].replace(range) != Some(range);
            }
        }
        changed
    }

    /// The values that an argument of `header` takes in all iterations, if it is an induction variable that the
    /// trip count keeps from wrapping.
    fn of_induction_variable(&self, ir: &Body, header: Block, position: usize) -> Option<Range> {
        let tests = &self.counted[header];
        let variable = InductionVariable::at(ir, tests.first()?.back, position)?;
        let most =
            tests.iter().filter_map(|test| test.back_edge_count(ir, self)).map(|count| count.max).min()?;
        let range = self.along(ir, tests[0].entry, position)?.plus(Range::up_to(most).scaled(variable.step));
        range.is_within(Range::of_width(width_of(ir, variable.value)?)).then_some(range)
    }

    fn widened(&mut self, arg: Value, range: Range, width: u32) -> Range {
        let Some(old) = self.ranges[arg] else { return range };
        if range.is_within(old) || self.growths[arg] < GROWTHS_BEFORE_WIDENING {
            self.growths[arg] += u8::from(!range.is_within(old));
            return old.union(range);
        }
        let whole = Range::of_width(width);
        Range {
            min: if range.min < old.min { whole.min } else { old.min },
            max: if range.max > old.max { whole.max } else { old.max },
        }
    }

    fn compute(&self, ir: &Body, op: Op, width: u32) -> Option<Range> {
        let operand = |position: usize| self.at(ir, ir.operands(op)[position], ir.block_of(op));
        if let Some(constant) = ir.const_i64(ir.result(op)) {
            Some(Range::exactly(constant.into()))
        } else if let Some(divisor) = spelled_out_remainder(ir, op) {
            let divisor = self.at(ir, divisor, ir.block_of(op))?;
            let dividend = operand(0)?;
            if dividend.min >= 0 && divisor.min > 0 {
                Range::apply(IntBinary::RemUI, dividend, divisor, width)
            } else {
                Range::apply(IntBinary::SubI, dividend, operand(1)?, width)
            }
        } else if let Some(kind) = ir.family(op) {
            let exact = Range::apply(kind, operand(0)?, operand(1)?, width)?;
            Some(if Overflow::of(ir, op).contains(Overflow::NSW) {
                exact.limited(Range::of_width(width))
            } else {
                exact
            })
        } else if let Some(cast) = ir.family(op) {
            let from = ir.ty(ir.operands(op)[0]).int_or_index_width()?;
            match cast {
                Cast::ExtUI | Cast::IndexCastUI if from < width => {
                    operand(0).filter(|input| input.min >= 0).or(Some(Range::up_to((1 << from) - 1)))
                }
                _ => operand(0),
            }
        } else if ir.is::<arith::Select>(op) {
            Some(operand(1)?.union(operand(2)?))
        } else {
            let (id, _) = GridId::of(ir, op)?;
            let is_size = i128::from(matches!(id, GridId::BlockDim | GridId::GridDim));
            let bound = ir
                .named_attr(op, "upper_bound")
                .and_then(|bound| bound.as_i64(ir))
                .filter(|&bound| bound > 0);
            let most = if id == GridId::GlobalId { i64::MAX } else { u32::MAX.into() };
            Some(Range { min: is_size, max: i128::from(bound.unwrap_or(most)) - 1 + is_size })
        }
    }
}

/// `d`, if `op` is `x - x / d * d`, as those write a remainder who want the quotient too.
fn spelled_out_remainder(ir: &Body, op: Op) -> Option<Value> {
    let difference = ir.cast::<arith::SubI>(op)?;
    let [first, second] = IntBinary::MulI.operands_of(ir, difference.rhs(ir))?;
    [(first, second), (second, first)].into_iter().find_map(|(quotient, factor)| {
        let [dividend, divisor] = [IntBinary::DivUI, IntBinary::DivSI]
            .into_iter()
            .find_map(|kind| kind.operands_of(ir, quotient))?;
        (dividend == difference.lhs(ir) && divisor == factor).then_some(divisor)
    })
}

/// The comparisons that hold when `edge` is taken, each both ways round.
fn guards_of(ir: &Body, edge: Edge) -> Vec<Guard> {
    let Some(branch) = ir.cast::<cf::CondBr>(ir.edge_op(edge)) else { return Vec::new() };
    let holds = ir.edge_position(edge) == 0;
    let both = if holds { IntBinary::AndI } else { IntBinary::OrI };
    let mut guards = Vec::new();
    let mut pending = vec![branch.condition(ir)];
    for _ in 0..2 * MAX_GUARDS {
        let Some(op) = pending.pop().and_then(|condition| ir.defining_op(condition)) else { continue };
        if let Some(compare) = ir.cast::<arith::CmpI>(op) {
            let predicate = if holds { compare.predicate(ir) } else { compare.predicate(ir).inverse() };
            let (lhs, rhs) = (compare.lhs(ir), compare.rhs(ir));
            guards.extend([(lhs, predicate, rhs), (rhs, predicate.swapped(), lhs)]);
        } else if ir.family(op) == Some(both) {
            pending.extend(ir.operands(op));
        }
    }
    guards
}
