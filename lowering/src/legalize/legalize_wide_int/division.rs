//! The routine that divides integers of several limbs. It is built on the wide type, and legalized like any function.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::math::IntUnary;
use kopt_dialects::{Build, func};
use kopt_ir::{Body, Builder, Loc, Type, Value, Values};
use smallvec::smallvec;

use crate::legalize::emit::Emit;

/// Makes the empty function `ir` one that gives the unsigned quotient and remainder of two integers.
pub(in crate::legalize) fn define_division(ir: &mut Body, width: u32) {
    let ty = Type::int(width);
    ir.set_signature(ir.root(), &[ty; 2], &[ty; 2]);
    let entry = ir.append_block(ir.root_region(), &[ty; 2]);
    let (dividend, divisor) = (ir.args(entry)[0], ir.args(entry)[1]);
    let b = &mut Builder::at_end(ir, entry, Loc::UNKNOWN);
    let both = b.ori(dividend, divisor);
    let upper = b.shrui(both, 64);
    let are_small = b.is_zero(upper);
    let in_one_limb = |b: &mut Builder| {
        let [dividend, divisor] = [dividend, divisor].map(|value| b.zext(value, Type::I64));
        let quotient = b.divui(dividend, divisor);
        let product = b.muli(quotient, divisor);
        [quotient, b.subi(dividend, product)].into_iter().map(|value| b.zext(value, ty)).collect()
    };
    let results = b.if_else(are_small, &[ty; 2], in_one_limb, |b| shift_and_subtract(b, dividend, divisor));
    func::Return::create(b, &results);
}

/// One round for each bit that the quotient can have.
fn shift_and_subtract(b: &mut Builder, dividend: Value, divisor: Value) -> Values {
    let ty = b.ty(dividend);
    let [dividend_zeros, divisor_zeros] = [dividend, divisor].map(|value| {
        let zeros = IntUnary::Ctlz.build(b, value);
        b.zext(zeros, Type::I32)
    });
    let distance = b.subi(divisor_zeros, dividend_zeros);
    let distance = b.maxsi(distance, 0);
    let amount = b.zext(distance, ty);
    let start = [b.zero(ty), dividend, b.shli(divisor, amount), distance];
    let end = b.do_while(&start, |b, state| {
        let [quotient, rest, aligned, remaining] = [0, 1, 2, 3].map(|index| state[index]);
        let (fits, reduced) = (b.cmpi(IntPredicate::Uge, rest, aligned), b.subi(rest, aligned));
        let (doubled, bit) = (b.shli(quotient, 1), b.zext(fits, ty));
        let next = smallvec![
            b.ori(doubled, bit),
            b.select(fits, reduced, rest),
            b.shrui(aligned, 1),
            b.subi(remaining, 1)
        ];
        (b.is_nonzero(remaining), next)
    });
    end[..2].into()
}
