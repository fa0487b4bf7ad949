//! What `canonicalize` does to `index` ops.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use kopt_ir::{ApInt, Body, Builder, Canonicalize, Op, Rewrite, Traits, Value};

use super::{Binary, Cmp, Constant, Predicate, Sub};
use crate::arith::{IntBinary, IntPredicate};

/// What the op that defines `value` does, its left operand, and the constant on its right.
fn with_constant(ir: &Body, value: Value) -> Option<(IntBinary, Value, &ApInt)> {
    let op = ir.defining_op(value)?;
    Some((ir.family::<Binary>(op)?.0, ir.operands(op)[0], ir.const_int(ir.operands(op)[1])?))
}

/// `(x + 1) + 2` is `x + 3`. Each op of this dialect that commutes is associative too.
pub(super) fn merge_constants(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let (kind, inner, second) =
        with_constant(ir, ir.result(op)).filter(|_| ir.has(op, Traits::COMMUTATIVE))?;
    let (_, value, first) = with_constant(ir, inner).filter(|&(same, ..)| same == kind)?;
    let total = kind.evaluate(first, second)?.to_i64()?;
    Some(move |b: &mut Builder| {
        let total = Constant::build(b, total);
        b.set_operand(op, 0, value);
        b.set_operand(op, 1, total);
    })
}

/// The outcome of comparing `lhs` with `rhs`, if `lhs` is a maximum or minimum whose constant decides it.
pub(super) fn compare_bounded(ir: &Body, predicate: IntPredicate, lhs: Value, rhs: &ApInt) -> Option<bool> {
    let (kind, _, bound) = with_constant(ir, lhs)?;
    let (is_signed, beyond): (_, Ordering) = match kind {
        IntBinary::MaxSI => (true, Greater),
        IntBinary::MaxUI => (false, Greater),
        IntBinary::MinSI => (true, Less),
        IntBinary::MinUI => (false, Less),
        _ => return None,
    };
    let nearest = if is_signed { bound.scmp(rhs) } else { bound.ucmp(rhs) };
    let is_comparable =
        predicate.is_signed() == is_signed || matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
    let outcome = predicate.accepts(beyond);
    let is_decided = nearest == beyond || nearest == Equal && predicate.accepts(Equal) == outcome;
    (is_comparable && is_decided).then_some(outcome)
}

impl Canonicalize for Cmp {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, difference_with_zero)
    }
}

/// `x - y == 0` is `x == y`. Upstream does this for `<` too, which is wrong if the difference wraps.
fn difference_with_zero(op: Cmp, ir: &Body) -> Option<impl Rewrite + use<>> {
    let against_zero = |value, zero| ir.def::<Sub>(value).filter(|_| ir.const_i64(zero) == Some(0));
    let operands = match (against_zero(op.lhs(ir), op.rhs(ir)), against_zero(op.rhs(ir), op.lhs(ir))) {
        (Some(difference), _) => [difference.lhs(ir), difference.rhs(ir)],
        (_, difference) => [difference?.rhs(ir), difference?.lhs(ir)],
    };
    matches!(op.pred(ir), Predicate::Eq | Predicate::Ne).then_some(move |b: &mut Builder| {
        b.set_operand(*op, 0, operands[0]);
        b.set_operand(*op, 1, operands[1]);
    })
}
