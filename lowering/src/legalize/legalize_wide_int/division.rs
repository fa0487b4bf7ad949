//! The routine that divides integers of several limbs. It is built on the wide type, and legalized like any function.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::math::IntUnary;
use kopt_dialects::{Build, func};
use kopt_ir::{Body, Builder, Loc, Type, Value, Values};
use smallvec::smallvec;

use crate::legalize::emit::{Emit, width_of};

/// Makes the empty function `ir` one that gives the unsigned quotient and remainder of two integers.
pub(in crate::legalize) fn define_division(ir: &mut Body, width: u32) {
    let ty = Type::int(width);
    ir.set_signature(ir.root(), &[ty; 2], &[ty; 2]);
    let entry = ir.append_block(ir.root_region(), &[ty; 2]);
    let (dividend, divisor) = (ir.args(entry)[0], ir.args(entry)[1]);
    let b = &mut Builder::at_end(ir, entry, Loc::UNKNOWN);
    let both = b.ori(dividend, divisor);
    let upper = b.shrui(both, 64);
    // A zero divisor does what it does in a native division, and so cannot make the loop endless.
    let are_small = b.is_zero(upper);
    let is_undefined = b.is_zero(divisor);
    let is_native = b.ori(are_small, is_undefined);
    let in_one_limb = |b: &mut Builder| {
        let [dividend, divisor] = [dividend, divisor].map(|value| b.zext(value, Type::I64));
        let quotient = b.divui(dividend, divisor);
        let product = b.muli(quotient, divisor);
        [quotient, b.subi(dividend, product)].into_iter().map(|value| b.zext(value, ty)).collect()
    };
    let results = b.if_else(is_native, &[ty; 2], in_one_limb, |b| by_estimates(b, dividend, divisor));
    func::Return::create(b, &results);
}

/// The leading zeros of `value`, which is not zero, and its first 32 bits, each in an `i64`.
fn leading_digit(b: &mut Builder, value: Value) -> (Value, Value) {
    let zeros = IntUnary::Ctlz.build(b, value);
    let normal = b.shli(value, zeros);
    let digit = b.field(normal, u64::from(width_of(b, value) - 32), Type::I64);
    (b.zext(zeros, Type::I64), digit)
}

/// Each iteration estimates the rest of the quotient from below, to some 29 bits, and takes that many divisors away.
fn by_estimates(b: &mut Builder, dividend: Value, divisor: Value) -> Values {
    let ty = b.ty(dividend);
    let (divisor_zeros, divisor_digit) = leading_digit(b, divisor);
    let above = b.addi(divisor_digit, 1);
    let reciprocal = b.divui(i64::MIN, above);
    let zero = b.zero(ty);
    let is_entered = b.cmpi(IntPredicate::Uge, dividend, divisor);
    let iteration = |b: &mut Builder, state: &[Value]| {
        let (zeros, digit) = leading_digit(b, state[1]);
        // The estimate is digit * reciprocal * 2^(distance - 63), and at least 1.
        let product = b.muli(digit, reciprocal);
        let distance = b.subi(divisor_zeros, zeros);
        let kept = b.minui(distance, 63);
        let down = b.subi(63, kept);
        let up = b.subi(distance, kept);
        let whole = b.shrui(product, down);
        let whole = b.maxui(whole, 1);
        let whole = b.zext(whole, ty);
        let up = b.zext(up, ty);
        let multiple = b.muli(whole, divisor);
        let estimate = b.shli(whole, up);
        let taken = b.shli(multiple, up);
        let rest = b.subi(state[1], taken);
        (b.cmpi(IntPredicate::Uge, rest, divisor), smallvec![b.addi(state[0], estimate), rest])
    };
    b.if_else(
        is_entered,
        &[ty; 2],
        |b| b.do_while(&[zero, dividend], iteration),
        |_| smallvec![zero, dividend],
    )
}
