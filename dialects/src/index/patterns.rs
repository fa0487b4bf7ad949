//! What `canonicalize` does to `index` ops.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use kopt_ir::rewrite::rules;
use kopt_ir::{ApInt, Body, Builder, Canonicalize, Value};

use super::Predicate::{Eq, Ne};
use super::{Add, And, Binary, Cmp, MaxS, MaxU, MinS, MinU, Mul, Or, Sub, Xor};
use crate::arith::{IntBinary, IntPredicate};

rules! {
    /// The rewrites that `canonicalize` makes of trees of `index` ops.
    pub const RULES;

    merge_constants<Op: Add | Mul | MaxS | MaxU | MinS | MinU | And | Or | Xor>: Op(Op(x, const a), const b)
        if let Some(both) = Op::DEF.fact::<Binary>().and_then(|kind| kind.0.evaluate(a, b)) => Op(x, { both });

    // Upstream does this for `<` too, which is wrong if the difference wraps.
    difference_to_zero: Cmp(Sub(x, y), 0) { pred: pred @ (Eq | Ne) } => Cmp(x, y) { pred };
    zero_to_difference: Cmp(0, Sub(x, y)) { pred: pred @ (Eq | Ne) } => Cmp(y, x) { pred };
}

/// What the op that defines `value` does, its left operand, and the constant on its right.
fn with_constant(ir: &Body, value: Value) -> Option<(IntBinary, Value, &ApInt)> {
    let op = ir.defining_op(value)?;
    Some((ir.family::<Binary>(op)?.0, ir.operands(op)[0], ir.const_int(ir.operands(op)[1])?))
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
        RULES.apply(self, b)
    }
}
