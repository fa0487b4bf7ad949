//! The canonicalization patterns of upstream's `arith` that are no [rules](super::RULES).

use kopt_ir::{ApInt, Body, Builder, Canonicalize, Op, Rewrite, Value};
use rustc_apfloat::{Float, Round};

use super::lanes::{splat, width};
use super::{
    AddUIExtended, Cast, CmpF, CmpI, IntBinary, IntPredicate, MulSIExtended, MulUIExtended, RULES, Select,
    real,
};
use crate::Build;

/// The bits of every lane of the constant `value`.
fn constant(ir: &Body, value: Value) -> Option<ApInt> {
    splat(ir, ir.constant(value))
}

impl Canonicalize for Select {
    fn canonicalize(self, b: &mut Builder) -> bool {
        RULES.apply(self, b)
    }
}

impl Canonicalize for CmpI {
    fn canonicalize(self, b: &mut Builder) -> bool {
        RULES.apply(self, b) || b.apply(self, constant_last)
    }
}

fn constant_last(op: CmpI, ir: &Body) -> Option<impl Rewrite + use<>> {
    let lhs = op.lhs(ir);
    let rhs = op.rhs(ir);
    let predicate = op.predicate(ir).swapped();
    (ir.constant(lhs).is_some() && ir.constant(rhs).is_none()).then_some(move |b: &mut Builder| {
        op.set_predicate(b, predicate);
        b.set_operand(*op, 0, rhs);
        b.set_operand(*op, 1, lhs);
    })
}

/// Replaces an op whose second result is unused by the plain op `kind`.
fn drop_second_result(b: &mut Builder, op: Op, kind: IntBinary) -> bool {
    if b.is_used(b.results(op).at(1)) {
        return false;
    }
    let lhs = b.operands(op)[0];
    let rhs = b.operands(op)[1];
    let old = b.result(op);
    let plain = kind.build(b, lhs, rhs);
    b.replace_uses(old, plain);
    b.erase(op);
    true
}

impl Canonicalize for AddUIExtended {
    fn canonicalize(self, b: &mut Builder) -> bool {
        drop_second_result(b, *self, IntBinary::AddI)
    }
}

impl Canonicalize for MulUIExtended {
    fn canonicalize(self, b: &mut Builder) -> bool {
        drop_second_result(b, *self, IntBinary::MulI)
    }
}

impl Canonicalize for MulSIExtended {
    fn canonicalize(self, b: &mut Builder) -> bool {
        drop_second_result(b, *self, IntBinary::MulI) || b.apply(self, signed_product_by_one)
    }
}

/// The high half of `x * 1` is the sign of `x`.
fn signed_product_by_one(op: MulSIExtended, ir: &Body) -> Option<impl Rewrite + use<>> {
    let lhs = op.lhs(ir);
    let ty = ir.ty(op.lhs(ir));
    constant(ir, op.rhs(ir)).filter(|one| one.is_one() && !one.is_negative())?;
    Some(move |b: &mut Builder| {
        let is_negative = b.cmpi(IntPredicate::Slt, lhs, 0);
        let high = b.sext(is_negative, ty);
        b.replace(op, &[lhs, high]);
    })
}

impl Canonicalize for CmpF {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, compare_as_integers)
    }
}

/// An integer that became a float exactly can be compared with a constant as an integer.
fn compare_as_integers(op: CmpF, ir: &Body) -> Option<impl Rewrite + use<>> {
    use std::cmp::Ordering::{Equal, Greater, Less};

    use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
    let bits = constant(ir, op.rhs(ir))?;
    let lhs = op.lhs(ir);
    let kind = ir.ty(op.lhs(ir)).float_kind()?;
    let is_signed = Cast::SIToFP.input_of(ir, lhs).is_some();
    let int = Cast::SIToFP.input_of(ir, lhs).or(Cast::UIToFP.input_of(ir, lhs))?;
    let ty = ir.ty(int);
    let bound = real::decode(kind, &bits)?;
    let digits = real::precision(kind)?;
    // Larger integers are rounded, but not past a bound that is small enough.
    let is_exact = ty.int_width()? <= digits || bound.ilogb() < digits as i32;
    if bound.is_nan() || !is_exact {
        return None;
    }
    let [less, equal, greater] = [Less, Equal, Greater].map(|order| op.predicate(ir).accepts(Some(order)));
    let whole = bound.round_to_integral(Round::TowardZero).value;
    // An integer that equals the whole part of a fraction lies on zero's side of it.
    let equal = if whole == bound {
        equal
    } else if bound.is_negative() {
        greater
    } else {
        less
    };
    let limit = real::to_int(bound, width(ir, ty)?, is_signed);
    let pick = |signed, unsigned| Ok(if is_signed { signed } else { unsigned });
    let outcome = match (less, equal, greater) {
        _ if limit.is_none() => Err(if bound.is_negative() { greater } else { less }),
        (true, true, true) | (false, false, false) => Err(less),
        (false, true, false) => Ok(Eq),
        (true, false, true) => Ok(Ne),
        (true, false, false) => pick(Slt, Ult),
        (true, true, false) => pick(Sle, Ule),
        (false, false, true) => pick(Sgt, Ugt),
        (false, true, true) => pick(Sge, Uge),
    };
    Some(move |b: &mut Builder| {
        let value = match (outcome, limit) {
            (Ok(predicate), Some(limit)) => {
                let limit = b.bits(ty, limit);
                b.cmpi(predicate, int, limit)
            }
            _ => b.bool(outcome == Err(true)),
        };
        b.replace(op, &[value]);
    })
}
