//! The canonicalization patterns of upstream's `arith`.

use kopt_ir::{ApInt, Body, Builder, Canonicalize, Op, Rewrite, Value};
use rustc_apfloat::{Float, Round};

use super::fold_float::format_of;
use super::lanes::{filled, splat, width};
use super::{
    AddUIExtended, Cast, CmpF, CmpI, FloatBinary, IntBinary, IntPredicate, MulSIExtended, MulUIExtended,
    NegF, Overflow, Select, negated, real,
};
use crate::Build;

/// The bits of every lane of the constant `value`.
fn constant(ir: &Body, value: Value) -> Option<ApInt> {
    splat(ir, ir.constant(value))
}

/// Replaces `op` by the one value that `make` builds.
fn replace_by(op: Op, make: impl FnOnce(&mut Builder) -> Value) -> impl Rewrite {
    move |b: &mut Builder| {
        let value = make(b);
        b.replace(op, &[value]);
    }
}

impl IntBinary {
    pub(super) fn canonicalize(self, b: &mut Builder, op: Op) -> bool {
        match self {
            Self::AddI => b.apply(op, merge_terms) || b.apply(op, add_negated),
            Self::SubI => b.apply(op, merge_terms) || b.apply(op, subtract_minuend),
            Self::MulI => b.apply(op, merge_factors),
            Self::XOrI => b.apply(op, invert_comparison) || b.apply(op, extend_last),
            Self::AndI | Self::OrI => b.apply(op, extend_last),
            _ => false,
        }
    }
}

/// `value + constant`, `value - constant` or `constant - value`.
struct Term<'a> {
    value: Value,
    is_negated: bool,
    constant: &'a ApInt,
    is_taken: bool,
}

type Extend = fn(&ApInt, u32) -> ApInt;

impl<'a> Term<'a> {
    fn of(ir: &'a Body, sum: Value) -> Option<Self> {
        let term = |value, is_negated, constant, is_taken| {
            Some(Self { value, is_negated, constant: ir.const_int(constant)?, is_taken })
        };
        if let Some([value, added]) = IntBinary::AddI.operands_of(ir, sum) {
            return term(value, false, added, false);
        }
        let [lhs, rhs] = IntBinary::SubI.operands_of(ir, sum)?;
        term(lhs, false, rhs, true).or_else(|| term(rhs, true, lhs, false))
    }

    /// What it adds, as an integer of `width` bits.
    fn offset(&self, extend: Extend, width: u32) -> ApInt {
        if self.is_taken { extend(self.constant, width).neg() } else { extend(self.constant, width) }
    }
}

/// `(x + 1) - 3` is `x + -2`, and the like for the other sums and differences with two constants.
fn merge_terms(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let outer = Term::of(ir, ir.result(op))?;
    let inner = Term::of(ir, outer.value)?;
    let inner_op = ir.defining_op(outer.value)?;
    let value = inner.value;
    let is_negated = outer.is_negated != inner.is_negated;
    let is_taken = outer.is_taken && inner.is_taken;
    let combine = |extend: Extend, width| {
        let (first, second) = (outer.offset(extend, width), inner.offset(extend, width));
        let total = if outer.is_negated { first.sub(&second) } else { first.add(&second) };
        if is_taken { total.neg() } else { total }
    };
    let total = combine(ApInt::zext, outer.constant.width());
    let flags = kept_flags(ir, [op, inner_op], &total, combine);
    Some(replace_by(op, move |b| {
        let constant = b.bits(b.ty(value), total);
        match (is_negated, is_taken) {
            (true, _) => with_flags(b, IntBinary::SubI, constant, value, flags),
            (_, true) => with_flags(b, IntBinary::SubI, value, constant, flags),
            _ => with_flags(b, IntBinary::AddI, value, constant, flags),
        }
    }))
}

/// The promises of both `ops` that still hold once their constants are one `total`: those under which
/// `combine` gives the same number in a type so wide that nothing wraps.
fn kept_flags(ir: &Body, ops: [Op; 2], total: &ApInt, combine: impl Fn(Extend, u32) -> ApInt) -> Overflow {
    let mut flags = Overflow::of(ir, ops[0]) & Overflow::of(ir, ops[1]);
    let wide = 2 * total.width() + 2;
    for (flag, extend) in [(Overflow::NSW, ApInt::sext as Extend), (Overflow::NUW, ApInt::zext)] {
        if flags.contains(flag) && extend(total, wide) != combine(extend, wide) {
            flags.remove(flag);
        }
    }
    flags
}

fn with_flags(b: &mut Builder, kind: IntBinary, lhs: Value, rhs: Value, flags: Overflow) -> Value {
    let op = b.build_plain(kind.def(), &[lhs, rhs], &[b.ty(lhs)]);
    flags.apply(b, op);
    b.result(op)
}

/// `(x * 2) * 3` is `x * 6`.
fn merge_factors(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let product = ir.operands(op)[0];
    let outer = ir.const_int(ir.operands(op)[1])?;
    let [value, inner] = IntBinary::MulI.operands_of(ir, product)?;
    let inner = ir.const_int(inner)?;
    let ty = ir.ty(value);
    width(ir, ty)?;
    let (total, combine) =
        (outer.mul(inner), |extend: Extend, width| extend(outer, width).mul(&extend(inner, width)));
    let flags = kept_flags(ir, [op, ir.defining_op(product)?], &total, combine);
    Some(replace_by(op, move |b| {
        let constant = b.bits(ty, total);
        with_flags(b, IntBinary::MulI, value, constant, flags)
    }))
}

/// `x + y * -1` is `x - y`.
fn add_negated(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let opposite = |value| {
        let [input, factor] = IntBinary::MulI.operands_of(ir, value)?;
        constant(ir, factor)?.is_all_ones().then_some(input)
    };
    let (lhs, rhs) = (ir.operands(op)[0], ir.operands(op)[1]);
    let (whole, taken) = opposite(rhs).map(|taken| (lhs, taken)).or_else(|| Some((rhs, opposite(lhs)?)))?;
    Some(replace_by(op, move |b| b.subi(whole, taken)))
}

/// `(x - y) - x` is `0 - y`.
fn subtract_minuend(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let [whole, taken] = IntBinary::SubI.operands_of(ir, ir.operands(op)[0])?;
    let matches = whole == ir.operands(op)[1] && filled(ir, ir.ty(whole), 0).is_some();
    matches.then(|| replace_by(op, move |b| b.subi(0, taken)))
}

/// `!(x < y)` is `x >= y`.
fn invert_comparison(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let test = ir.def::<CmpI>(negated(ir, ir.result(op))?)?;
    let predicate = test.predicate(ir).inverse();
    let lhs = test.lhs(ir);
    let rhs = test.rhs(ir);
    Some(replace_by(op, move |b| b.cmpi(predicate, lhs, rhs)))
}

/// The kind of extension that both operands of `op` are, from one type, and its inputs.
fn both_extended(ir: &Body, op: Op) -> Option<(Cast, Value, Value)> {
    [Cast::ExtUI, Cast::ExtSI].into_iter().find_map(|cast| {
        let (lhs, rhs) = (cast.input_of(ir, ir.operands(op)[0])?, cast.input_of(ir, ir.operands(op)[1])?);
        (ir.ty(lhs) == ir.ty(rhs)).then_some((cast, lhs, rhs))
    })
}

/// A bitwise op of two extensions is the extension of a narrower op.
fn extend_last(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let (cast, lhs, rhs) = both_extended(ir, op)?;
    let kind = ir.family::<IntBinary>(op)?;
    let ty = ir.ty(ir.result(op));
    Some(replace_by(op, move |b| {
        let narrow = kind.build(b, lhs, rhs);
        cast.build(b, narrow, ty)
    }))
}

impl Canonicalize for CmpI {
    fn canonicalize(self, b: &mut Builder) -> bool {
        let predicate = self.predicate(b);
        let lhs = self.lhs(b);
        let rhs = self.rhs(b);
        let narrow =
            both_extended(b, *self).filter(|_| matches!(predicate, IntPredicate::Eq | IntPredicate::Ne));
        let (predicate, lhs, rhs) = match narrow {
            Some((_, lhs, rhs)) => (predicate, lhs, rhs),
            None if b.constant(lhs).is_some() && b.constant(rhs).is_none() => (predicate.swapped(), rhs, lhs),
            None => return false,
        };
        self.set_predicate(b, predicate);
        b.set_operand(*self, 0, lhs);
        b.set_operand(*self, 1, rhs);
        true
    }
}

impl Canonicalize for Select {
    fn canonicalize(self, b: &mut Builder) -> bool {
        let condition = self.condition(b);
        let on_true = self.true_value(b);
        let on_false = self.false_value(b);
        let side = |value, position| {
            b.def::<Select>(value)
                .filter(|inner| inner.condition(b) == condition)
                .map_or(value, |inner| b.operands(*inner)[position])
        };
        let operands = match negated(b, condition) {
            Some(opposite) => [opposite, on_false, on_true],
            None => [condition, side(on_true, 1), side(on_false, 2)],
        };
        if operands == [condition, on_true, on_false] {
            return b.apply(self, select_zero_or_one);
        }
        operands.into_iter().enumerate().for_each(|(position, value)| b.set_operand(*self, position, value));
        true
    }
}

/// A choice between 1 and 0 is the condition, or its opposite, extended.
fn select_zero_or_one(op: Select, ir: &Body) -> Option<impl Rewrite + use<>> {
    let on_true = ir.const_int(op.true_value(ir))?;
    let on_false = ir.const_int(op.false_value(ir))?;
    let condition = op.condition(ir);
    let ty = ir.ty(op.result(ir));
    let is_opposite = on_true.is_zero();
    let is_flag = ty.is_int() && (on_true.is_one() && on_false.is_zero() || is_opposite && on_false.is_one());
    is_flag.then(|| {
        replace_by(*op, move |b| {
            let flag = if is_opposite { b.not(condition) } else { condition };
            b.zext(flag, ty)
        })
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

impl Cast {
    pub(super) fn canonicalize(self, b: &mut Builder, op: Op) -> bool {
        b.apply(op, merge_casts) || self == Self::TruncI && b.apply(op, truncate_sign_fill)
    }
}

/// Two conversions in a row are often one.
fn merge_casts(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    use Cast::{Bitcast, ExtF, ExtSI, ExtUI, IndexCast, IndexCastUI, SIToFP, TruncF, TruncI, UIToFP};
    let inner_op = ir.defining_op(ir.operands(op)[0])?;
    let inner = ir.family::<Cast>(inner_op)?;
    let source = ir.operands(inner_op)[0];
    let ty = ir.ty(ir.result(op));
    let (from, to) = (ir.ty(source).scalar(ir).scalar_width()?, ty.scalar(ir).scalar_width()?);
    let rounds_to_nearest = || ir.cast::<super::TruncF>(op).is_some_and(|op| op.rounding(ir).is_none());
    let merged = match (ir.family::<Cast>(op)?, inner) {
        (ExtUI | ExtSI, ExtUI) | (ExtSI, ExtSI) | (TruncI, TruncI) | (Bitcast, Bitcast) => inner,
        (TruncI, ExtUI | ExtSI) | (TruncF, ExtF) if from < to => inner,
        (TruncI, ExtUI | ExtSI) if from > to => TruncI,
        (TruncF, ExtF) if from > to && rounds_to_nearest() => TruncF,
        (IndexCast, ExtSI) => IndexCast,
        (IndexCastUI, ExtUI) => IndexCastUI,
        // Unless the wider float is exact, the two roundings may differ from one.
        (TruncF, SIToFP | UIToFP)
            if rounds_to_nearest() && from <= real::precision(format_of(ir, ir.result(inner_op))?)? =>
        {
            inner
        }
        _ => return None,
    };
    Some(replace_by(op, move |b| if b.ty(source) == ty { source } else { merged.build(b, source, ty) }))
}

/// Where a truncation keeps exactly the bits that were shifted down, the fill does not matter.
fn truncate_sign_fill(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let [value, amount] = IntBinary::ShRSI.operands_of(ir, ir.operands(op)[0])?;
    let ty = ir.ty(ir.result(op));
    let dropped = width(ir, ir.ty(value))? - width(ir, ty)?;
    (constant(ir, amount)?.to_u64()? == u64::from(dropped)).then(|| {
        replace_by(op, move |b| {
            let shifted = b.shrui(value, amount);
            Cast::TruncI.build(b, shifted, ty)
        })
    })
}

impl FloatBinary {
    /// The signs of `-x * -y` and of `-x / -y` cancel.
    pub(super) fn canonicalize(self, b: &mut Builder, op: Op) -> bool {
        let unsigned = |position: usize| Some(b.def::<NegF>(b.operands(op)[position])?.operand(b));
        if matches!(self, Self::MulF | Self::DivF)
            && let (Some(lhs), Some(rhs)) = (unsigned(0), unsigned(1))
        {
            b.set_operand(op, 0, lhs);
            b.set_operand(op, 1, rhs);
            return true;
        }
        false
    }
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
    Some(replace_by(*op, move |b| match (outcome, limit) {
        (Ok(predicate), Some(limit)) => {
            let limit = b.bits(ty, limit);
            b.cmpi(predicate, int, limit)
        }
        _ => b.bool(outcome == Err(true)),
    }))
}
