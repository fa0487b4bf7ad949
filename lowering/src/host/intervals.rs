//! Interval arithmetic at run time: code that tests whether a comparison holds in every work-item of a workgroup.
//!
//! An integer is *spread* if it is built from the work-item's id and uniform values by sums, products and casts. Over
//! the workgroup it lies in `low + [0, span]`, modulo its width, where both bounds are uniform:
//!
//! ```text
//! i = first + thread_id.x;  i < n        low = first, span = block_dim.x - 1;  low <= low + span && low + span < n
//! ```
//!
//! That is so only if no span overflows and no extended value wraps, which the test includes. A test that fails
//! says nothing.

use kopt_dialects::arith::{self, Cast, IntBinary, IntPredicate, Overflow};
use kopt_dialects::gpu::GridId;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, num};
use kopt_ir::{Body, Builder, Mapping, Op, Type, Value};
use kopt_passes::analysis::{Uniformity, is_own_id};
use rustc_hash::FxHashMap;

/// How many ops deep an expression may be.
const MAX_DEPTH: u32 = 16;
/// Spans stay below two to this power, so that their sums and products fit in 64 bits.
const SPAN_BITS: u32 = 31;

/// How an integer differs between work-items.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Uniform,
    Spread,
}

/// What is known of the values that can be tested at one place.
pub(super) struct Shapes<'a> {
    uniformity: &'a Uniformity,
    /// Whether a value is defined before that place.
    is_available: &'a dyn Fn(&Body, Value) -> bool,
    known: FxHashMap<Value, Option<Shape>>,
}

impl<'a> Shapes<'a> {
    pub(super) fn new(uniformity: &'a Uniformity, is_available: &'a dyn Fn(&Body, Value) -> bool) -> Self {
        Self { uniformity, is_available, known: FxHashMap::default() }
    }

    pub(super) fn is_uniform(&mut self, ir: &Body, value: Value) -> bool {
        self.of(ir, value, MAX_DEPTH) == Some(Shape::Uniform)
    }

    pub(super) fn is_spread(&mut self, ir: &Body, value: Value) -> bool {
        self.of(ir, value, MAX_DEPTH) == Some(Shape::Spread)
    }

    /// Takes `value` to be spread. A [`Tester`] has to be [told](Tester::shift) its interval.
    pub(super) fn assume_spread(&mut self, value: Value) {
        self.known.insert(value, Some(Shape::Spread));
    }

    /// Whether a [`Tester`] can test that `comparison` is `outcome`.
    pub(super) fn can_test(&mut self, ir: &Body, comparison: arith::CmpI, outcome: bool) -> bool {
        let [lhs, rhs] = [comparison.lhs(ir), comparison.rhs(ir)].map(|side| self.of(ir, side, MAX_DEPTH));
        predicate(ir, comparison, outcome) != IntPredicate::Eq && lhs.is_some() && rhs.is_some() && lhs != rhs
    }

    fn of(&mut self, ir: &Body, value: Value, depth: u32) -> Option<Shape> {
        if let Some(&shape) = self.known.get(&value) {
            return shape;
        }
        let shape = if (self.is_available)(ir, value) && self.uniformity.is_uniform(value) {
            Some(Shape::Uniform)
        } else {
            ir.defining_op(value).and_then(|op| self.of_result(ir, op, depth.checked_sub(1)?))
        };
        self.known.insert(value, shape);
        shape
    }

    fn of_result(&mut self, ir: &Body, op: Op, depth: u32) -> Option<Shape> {
        use Shape::{Spread, Uniform};
        if is_own_id(ir, op) {
            return (ir.family(op) == Some(GridId::ThreadId)).then_some(Spread);
        }
        let operands: Vec<_> =
            ir.operands(op).iter().map(|&it| self.of(ir, it, depth)).collect::<Option<_>>()?;
        if !operands.contains(&Spread) {
            return (ir.is_speculatable(op) || reads_parameter(ir, op)).then_some(Uniform);
        }
        let is_word =
            |value| ir.ty(value).int_or_index_width().is_some_and(|width| width == 32 || width == 64);
        let is_linear = match (ir.family(op), &operands[..]) {
            (Some(IntBinary::AddI), _) | (Some(IntBinary::SubI), [Spread, Uniform]) => true,
            (Some(IntBinary::MulI), [lhs, rhs]) => lhs != rhs,
            (Some(IntBinary::ShLI), _) => shift_amount(ir, op).is_some(),
            _ => ir.family::<Cast>(op).is_some(),
        };
        (is_linear && is_word(ir.result(op))).then_some(Spread)
    }
}

/// Whether `op` loads a field of a by-value parameter, which is there whether it is asked for or not.
fn reads_parameter(ir: &Body, op: Op) -> bool {
    let Some(load) = ir.cast::<mem::Load>(op) else { return false };
    let (base, offset) = mem::base_and_offset(ir, load.ptr(ir));
    let layout = ir.entry_position(base).and_then(|position| mem::ByValue::of(ir, ir.root(), position));
    let end =
        u64::try_from(offset).ok().zip(mem::size_of(ir, ir.ty(load.result(ir)))).map(|(at, size)| at + size);
    Space::of(ir, base) == Some(Space::Param)
        && layout.zip(end).is_some_and(|(layout, end)| end <= layout.size)
}

fn shift_amount(ir: &Body, shift: Op) -> Option<i64> {
    ir.const_i64(ir.operands(shift)[1]).filter(|amount| (0..SPAN_BITS.into()).contains(amount))
}

/// The relation of the operands of `comparison` when it is `outcome`.
fn predicate(ir: &Body, comparison: arith::CmpI, outcome: bool) -> IntPredicate {
    if outcome { comparison.predicate(ir) } else { comparison.predicate(ir).inverse() }
}

#[derive(Clone, Copy)]
struct Interval {
    low: Value,
    /// An `i64`.
    span: Value,
    /// Whether the two can be trusted.
    holds: Value,
}

/// Builds tests, all at one place.
pub(super) struct Tester<'a> {
    shapes: Shapes<'a>,
    intervals: FxHashMap<Value, Interval>,
    copies: Mapping,
    /// The sums that cannot overflow where the tests have passed.
    pub exact_sums: Vec<(Value, Overflow)>,
}

impl<'a> Tester<'a> {
    pub(super) fn new(shapes: Shapes<'a>) -> Self {
        Self { shapes, intervals: FxHashMap::default(), copies: Mapping::default(), exact_sums: Vec::new() }
    }

    /// Says that `value` is the spread `start` plus the uniform `distance`.
    pub(super) fn shift(&mut self, b: &mut Builder, value: Value, start: Value, distance: Value) {
        let interval = self.interval(b, start);
        self.intervals.insert(value, Interval { low: b.addi(interval.low, distance), ..interval });
    }

    /// An `i1` that is true only if `comparison` is `outcome`, or poison, in all work-items.
    pub(super) fn test(&mut self, b: &mut Builder, comparison: arith::CmpI, outcome: bool) -> Value {
        let mut predicate = predicate(b, comparison, outcome);
        let (mut spread, mut bound) = (comparison.lhs(b), comparison.rhs(b));
        if self.shapes.is_uniform(b, spread) {
            (spread, bound, predicate) = (bound, spread, predicate.swapped());
        }
        let bound = self.uniform(b, bound);
        let Interval { low, span, holds } = self.interval(b, spread);
        let passes = if predicate == IntPredicate::Ne {
            let distance = b.subi(bound, low);
            let distance = b.zext(distance, Type::I64);
            b.cmpi(IntPredicate::Ugt, distance, span)
        } else {
            let (high, is_ordered) = self.high(b, spread, predicate.is_signed());
            let [at_low, at_high] = [low, high].map(|end| b.cmpi(predicate, end, bound));
            let at_both = b.andi(at_low, at_high);
            b.andi(is_ordered, at_both)
        };
        let passes = b.andi(holds, passes);
        num::Freeze::build(b, passes)
    }

    /// The uniform `value`, computed here if it is not yet.
    pub(super) fn uniform(&mut self, b: &mut Builder, value: Value) -> Value {
        if !(self.shapes.is_available)(b, value) && !self.copies.values.contains_key(&value) {
            let op = b.defining_op(value).expect("a value that can be computed again");
            b.operands(op).to_vec().into_iter().for_each(|operand| _ = self.uniform(b, operand));
            let point = b.point;
            b.clone_op(None, op, point, &mut self.copies);
        }
        self.copies.value(value)
    }

    /// The greatest of the spread `value`, and whether it is, that is whether the interval does not wrap.
    fn high(&mut self, b: &mut Builder, value: Value, is_signed: bool) -> (Value, Value) {
        let Interval { low, span, .. } = self.interval(b, value);
        let span = b.zext(span, b.ty(low));
        let high = b.addi(low, span);
        let is_id = |mut value| {
            while let Some(cast) = b.defining_op(value).filter(|&op| b.family::<Cast>(op).is_some()) {
                value = b.operands(cast)[0];
            }
            b.defining_op(value).is_some_and(|op| is_own_id(b, op))
        };
        // The least such sum is the other operand itself.
        if let Some(sum) = b.def::<arith::AddI>(value)
            && [(sum.lhs(b), sum.rhs(b)), (sum.rhs(b), sum.lhs(b))]
                .into_iter()
                .any(|(id, other)| is_id(id) && self.shapes.is_uniform(b, other))
        {
            self.exact_sums.push((value, if is_signed { Overflow::NSW } else { Overflow::NUW }));
        }
        (high, b.cmpi(if is_signed { IntPredicate::Sle } else { IntPredicate::Ule }, low, high))
    }

    fn interval(&mut self, b: &mut Builder, value: Value) -> Interval {
        if let Some(&interval) = self.intervals.get(&value) {
            return interval;
        }
        let interval = if self.shapes.is_uniform(b, value) {
            Interval { low: self.uniform(b, value), span: b.zero(Type::I64), holds: b.bool(true) }
        } else {
            let op = b.defining_op(value).expect("a spread value is a result");
            self.of_result(b, op)
        };
        self.intervals.insert(value, interval);
        interval
    }

    fn of_result(&mut self, b: &mut Builder, op: Op) -> Interval {
        if let Some((_, dim)) = GridId::of(b, op) {
            let size = GridId::BlockDim.build(b, dim);
            let size = b.zext(size, Type::I64);
            return Interval { low: b.zero(Type::INDEX), span: b.subi(size, 1), holds: b.bool(true) };
        }
        let first = b.operands(op)[0];
        let lhs = self.interval(b, first);
        if let Some(cast) = b.family::<Cast>(op) {
            let ty = b.ty(b.result(op));
            let mut holds = lhs.holds;
            if ty.scalar_width() > b.ty(first).scalar_width() {
                let (_, is_ordered) = self.high(b, first, matches!(cast, Cast::ExtSI | Cast::IndexCast));
                holds = b.andi(holds, is_ordered);
            }
            return Interval { low: cast.build(b, lhs.low, ty), span: lhs.span, holds };
        }
        let kind: IntBinary = b.family(op).expect("a linear op");
        let rhs = self.interval(b, b.operands(op)[1]);
        let mut holds = b.andi(lhs.holds, rhs.holds);
        let span = match kind {
            IntBinary::ShLI => {
                let amount = shift_amount(b, op).expect("a small shift");
                b.shli(lhs.span, amount)
            }
            IntBinary::MulI => {
                let (factor, spread) = if self.shapes.is_uniform(b, first) { (lhs, rhs) } else { (rhs, lhs) };
                let factor = b.zext(factor.low, Type::I64);
                holds = and_is_small(b, holds, factor);
                b.muli(spread.span, factor)
            }
            _ => b.addi(lhs.span, rhs.span),
        };
        Interval { low: kind.build(b, lhs.low, rhs.low), span, holds: and_is_small(b, holds, span) }
    }
}

fn and_is_small(b: &mut Builder, holds: Value, number: Value) -> Value {
    let is_small = b.cmpi(IntPredicate::Ult, number, 1 << SPAN_BITS);
    b.andi(holds, is_small)
}
