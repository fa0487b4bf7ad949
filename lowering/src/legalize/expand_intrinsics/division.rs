//! Division of 64-bit integers by multiplication with the reciprocal, after Rodeheffer's "Software Integer
//! Division" (2008).
//!
//! Beside its own 64-bit division, NVIDIA's Vulkan driver 580 can spoil the values of unrelated code.

use kopt_dialects::Build;
use kopt_dialects::arith::{self, IntBinary, IntPredicate};
use kopt_dialects::math::IntUnary;
use kopt_ir::{Builder, Type, Value};
use smallvec::smallvec;

use crate::legalize::emit::Emit;

/// The result of `kind` on two `i64`, if that is a division or a remainder that truncates.
pub(super) fn divide(b: &mut Builder, kind: IntBinary, lhs: Value, rhs: Value) -> Option<Value> {
    let wants_quotient = matches!(kind, IntBinary::DivUI | IntBinary::DivSI);
    match kind {
        IntBinary::DivUI | IntBinary::RemUI => Some(unsigned(b, lhs, rhs, wants_quotient)),
        IntBinary::DivSI | IntBinary::RemSI => {
            Some(by_magnitudes(b, lhs, rhs, wants_quotient, |b, x, y| unsigned(b, x, y, wants_quotient)))
        }
        _ => None,
    }
}

/// A signed quotient or remainder of any width, from the `unsigned` one of the magnitudes.
pub(super) fn by_magnitudes(
    b: &mut Builder,
    lhs: Value,
    rhs: Value,
    wants_quotient: bool,
    unsigned: impl FnOnce(&mut Builder, Value, Value) -> Value,
) -> Value {
    let (dividend, mut is_negative) = b.magnitude(lhs);
    let divisor = match b.const_i64(rhs).and_then(i64::checked_abs) {
        Some(constant) => b.int(b.ty(rhs), constant),
        None => b.magnitude(rhs).0,
    };
    if wants_quotient {
        let signs = b.xori(lhs, rhs);
        is_negative = b.is_negative(signs);
    }
    let magnitude = unsigned(b, dividend, divisor);
    b.negate_if(is_negative, magnitude)
}

fn unsigned(b: &mut Builder, dividend: Value, divisor: Value, wants_quotient: bool) -> Value {
    let quotient = match b.const_u64(divisor).filter(|&constant| constant != 0) {
        Some(constant) if constant.is_power_of_two() => b.shrui(dividend, i64::from(constant.ilog2())),
        Some(constant) => {
            let reciprocal = b.int(Type::I64, (u64::MAX / constant).cast_signed());
            by_reciprocal(b, dividend, divisor, reciprocal, 1)
        }
        None => {
            let both = b.ori(dividend, divisor);
            let upper = b.shrui(both, 32);
            let are_small = b.is_zero(upper);
            let in_32_bits = |b: &mut Builder| {
                let [dividend, divisor] = [dividend, divisor].map(|value| b.zext(value, Type::I32));
                let quotient = b.divui(dividend, divisor);
                smallvec![b.zext(quotient, Type::I64)]
            };
            let in_64_bits = |b: &mut Builder| {
                let reciprocal = reciprocal(b, divisor);
                smallvec![by_reciprocal(b, dividend, divisor, reciprocal, 2)]
            };
            b.if_else(are_small, &[Type::I64], in_32_bits, in_64_bits)[0]
        }
    };
    if wants_quotient { quotient } else { rest(b, dividend, divisor, quotient) }
}

/// `2^64 / divisor`, too small by at most 2 and never exact.
fn reciprocal(b: &mut Builder, divisor: Value) -> Value {
    // The divisor's first 16 bits give 14 bits of it, and each step of Newton's method doubles them.
    let zeros = IntUnary::Ctlz.build(b, divisor);
    let normal = b.shli(divisor, zeros);
    let digit = b.field(normal, 48, Type::I32);
    let above = b.addi(digit, 1);
    let inverse = b.divui(-1, above);
    let inverse = b.zext(inverse, Type::I64);
    let raised = b.shli(inverse, 47);
    let down = b.subi(63, zeros);
    let estimate = b.shrui(raised, down);
    let negated = b.subi(0, divisor);
    (0..3).fold(estimate, |estimate, _| {
        let error = b.muli(estimate, negated);
        let [_, step] = arith::MulUIExtended::build(b, estimate, error);
        b.addi(estimate, step)
    })
}

/// The quotient, from a `reciprocal` that is too small by at most `shortfall`. So is the first estimate.
fn by_reciprocal(
    b: &mut Builder,
    dividend: Value,
    divisor: Value,
    reciprocal: Value,
    shortfall: u32,
) -> Value {
    let [_, estimate] = arith::MulUIExtended::build(b, dividend, reciprocal);
    (0..shortfall).fold(estimate, |quotient, _| {
        let rest = rest(b, dividend, divisor, quotient);
        let is_short = b.cmpi(IntPredicate::Uge, rest, divisor);
        let step = b.zext(is_short, Type::I64);
        b.addi(quotient, step)
    })
}

fn rest(b: &mut Builder, dividend: Value, divisor: Value, quotient: Value) -> Value {
    let taken = b.muli(quotient, divisor);
    b.subi(dividend, taken)
}
