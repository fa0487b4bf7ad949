//! The least and greatest value of each integer of at most 64 bits, read as signed.
//!
//! A range holds wherever the value is not poison. It takes in the comparisons that guard the value's
//! definition, and [`Ranges::at`] adds those that guard a use.

use kopt_dialects::arith::{self, Cast, IntBinary, IntPredicate, Overflow};
use kopt_dialects::cf;
use kopt_dialects::gpu::GridId;
use kopt_ir::{Block, Body, Dominance, Edge, IdMap, Op, Value};
use smallvec::SmallVec;

/// Without a fixed point after so many sweeps, nothing is known.
const MAX_SWEEPS: usize = 48;
/// How often a block argument may grow before it jumps to the end of its type.
const GROWTHS_BEFORE_WIDENING: u8 = 2;
/// The most comparisons that are kept for one value, or taken from one condition.
const MAX_GUARDS: usize = 8;

/// The integers from `min` to `max`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Range {
    /// The least.
    pub min: i128,
    /// The greatest.
    pub max: i128,
}

impl Range {
    /// Every signed integer of `width` bits.
    pub fn of_width(width: u32) -> Self {
        Self { min: -1 << (width - 1), max: (1 << (width - 1)) - 1 }
    }

    fn exactly(value: i128) -> Self {
        Self { min: value, max: value }
    }

    fn up_to(max: i128) -> Self {
        Self { min: 0, max }
    }

    /// Whether `outer` has all of these integers.
    pub fn is_within(self, outer: Self) -> bool {
        outer.min <= self.min && self.max <= outer.max
    }

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What both hold. With nothing in common the code is dead, and `self` is as good as any.
    fn limited(self, limit: Self) -> Self {
        Some(Self { min: self.min.max(limit.min), max: self.max.min(limit.max) })
            .filter(|it| it.min <= it.max)
            .unwrap_or(self)
    }

    fn corners(self, other: Self, combine: impl Fn(i128, i128) -> i128) -> Self {
        let corners = [(self.min, other.max), (self.max, other.min), (self.max, other.max)];
        corners
            .into_iter()
            .map(|(a, b)| Self::exactly(combine(a, b)))
            .fold(Self::exactly(combine(self.min, other.min)), Self::union)
    }

    /// The range of `kind` without wrapping, if there is a useful one.
    pub fn apply(kind: IntBinary, a: Self, b: Self, width: u32) -> Option<Self> {
        use IntBinary::*;
        let natural = a.min >= 0 && b.min >= 0;
        let is_shift = b.is_within(Self::up_to(i128::from(width) - 1));
        Some(match kind {
            AddI => a.corners(b, |a, b| a + b),
            SubI => a.corners(b, |a, b| a - b),
            MulI => a.corners(b, |a, b| a * b),
            ShLI if is_shift => a.corners(b, |a, b| a << b),
            ShRSI if is_shift => a.corners(b, |a, b| a >> b),
            ShRUI if is_shift && natural => a.corners(b, |a, b| a >> b),
            ShRUI if is_shift && b.min > 0 => Self::up_to((1 << (i128::from(width) - b.min)) - 1),
            DivSI if b.min > 0 => a.corners(b, |a, b| a / b),
            DivUI if b.min > 0 && natural => a.corners(b, |a, b| a / b),
            RemUI | RemSI if b.min > 0 && natural => Self::up_to(a.max.min(b.max - 1)),
            RemUI if b.min > 0 => Self::up_to(b.max - 1),
            AndI | MinUI => Self::up_to([a, b].into_iter().filter(|it| it.min >= 0).map(|it| it.max).min()?),
            OrI | XOrI if natural => {
                Self::up_to(((a.max.max(b.max) as u128 + 1).next_power_of_two() - 1) as i128)
            }
            MinSI => a.corners(b, i128::min),
            MaxSI => a.corners(b, i128::max),
            MaxUI if natural => a.corners(b, i128::max),
            _ => return None,
        })
    }

    /// The answer of a comparison, if it is the same for all values.
    pub fn compare(predicate: IntPredicate, a: Self, b: Self) -> Option<bool> {
        use IntPredicate::*;
        let decide = |always: bool, never: bool| (always || never).then_some(always);
        match predicate {
            Eq => decide(a == b && a.min == a.max, a.max < b.min || b.max < a.min),
            Ult if a.min < 0 || b.min < 0 => None,
            Slt | Ult => decide(a.max < b.min, a.min >= b.max),
            Sgt | Ugt => Self::compare(predicate.swapped(), b, a),
            _ => Self::compare(predicate.inverse(), a, b).map(|answer| !answer),
        }
    }

    /// Those of `self` that stand in the relation `predicate` to something in `other`.
    fn where_true(self, predicate: IntPredicate, other: Self) -> Self {
        use IntPredicate::*;
        let strict = i128::from(matches!(predicate, Slt | Sgt | Ult | Ugt));
        self.limited(match predicate {
            Eq => other,
            Slt | Sle => Self { max: other.max - strict, ..self },
            Sgt | Sge => Self { min: other.min + strict, ..self },
            Ult | Ule if other.min >= 0 => Self::up_to(other.max - strict),
            Ugt | Uge if other.min >= 0 && self.min >= 0 => Self { min: other.min + strict, ..self },
            _ => self,
        })
    }
}

/// The width of `value`, if it is an integer that has a range.
pub fn width_of(ir: &Body, value: Value) -> Option<u32> {
    ir.ty(value).int_or_index_width().filter(|width| (2..=64).contains(width))
}

/// Says that the first value stands in a relation to the second.
type Guard = (Value, IntPredicate, Value);

/// A block, and how a value compares with another there.
type GuardIn = (Block, IntPredicate, Value);

/// The ranges of one function, whose blocks are all in its own region.
pub struct Ranges<'a> {
    dominance: &'a Dominance,
    /// `None` for a value that has not been reached.
    ranges: IdMap<Value, Option<Range>>,
    /// For each value, the guards that hold in a block and those that it dominates.
    guards: IdMap<Value, SmallVec<[GuardIn; 1]>>,
    growths: IdMap<Value, u8>,
}

impl<'a> Ranges<'a> {
    /// Finds the ranges of all values of `ir`.
    pub fn new(ir: &Body, dominance: &'a Dominance) -> Self {
        let mut this =
            Self { dominance, ranges: IdMap::default(), guards: IdMap::default(), growths: IdMap::default() };
        let order = ir.reverse_post_order(ir.root_region());
        for &block in &order {
            for (value, predicate, other) in
                ir.single_incoming(block).map(|edge| guards_of(ir, edge)).unwrap_or_default()
            {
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
        let value = ir.edge_args(edge)[position];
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
                let range = if growing { self.widened(arg, range, width) } else { range };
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
