//! Folds of integer ops. What is undefined, such as a division by zero, is left for the run to report.

use std::cmp::Ordering;

use kopt_ir::{ApInt, Attr, Body, Fold, Folded, Known, Op, Speculation, Type, Value};

use super::lanes::{bit, filled, fold_lanes, splat};
use super::{
    AddUIExtended, Cast, CmpI, IntBinary, IntPredicate, MulSIExtended, MulUIExtended, Overflow, Select,
};
use crate::ub;

impl IntBinary {
    /// The result for these operands, unless it is undefined or poison.
    pub fn evaluate(self, lhs: &ApInt, rhs: &ApInt) -> Option<ApInt> {
        let width = lhs.width();
        let amount = || rhs.to_u64().filter(|&amount| amount < width.into()).map(|amount| amount as u32);
        let signed =
            || lhs.sdiv_rem(rhs).filter(|_| !(rhs.is_all_ones() && *lhs == ApInt::signed_min(width)));
        let is_positive = lhs.is_negative() == rhs.is_negative();
        let adjust = |(quotient, rest): (ApInt, ApInt), step: i64| {
            quotient.add(&ApInt::from_i64(width, if rest.is_zero() { 0 } else { step }))
        };
        let pick = |first: bool| if first { lhs.clone() } else { rhs.clone() };
        Some(match self {
            Self::AddI => lhs.add(rhs),
            Self::SubI => lhs.sub(rhs),
            Self::MulI => lhs.mul(rhs),
            Self::DivUI => lhs.udiv_rem(rhs)?.0,
            Self::DivSI => signed()?.0,
            Self::CeilDivUI => adjust(lhs.udiv_rem(rhs)?, 1),
            Self::CeilDivSI => adjust(signed()?, is_positive.into()),
            Self::FloorDivSI => adjust(signed()?, i64::from(is_positive) - 1),
            Self::RemUI => lhs.udiv_rem(rhs)?.1,
            Self::RemSI => lhs.sdiv_rem(rhs)?.1,
            Self::AndI => lhs.and(rhs),
            Self::OrI => lhs.or(rhs),
            Self::XOrI => lhs.xor(rhs),
            Self::ShLI => lhs.shl(amount()?),
            Self::ShRUI => lhs.lshr(amount()?),
            Self::ShRSI => lhs.ashr(amount()?),
            Self::MaxSI => pick(lhs.scmp(rhs).is_ge()),
            Self::MaxUI => pick(lhs.ucmp(rhs).is_ge()),
            Self::MinSI => pick(lhs.scmp(rhs).is_le()),
            Self::MinUI => pick(lhs.ucmp(rhs).is_le()),
        })
    }

    /// The operands of the op that defines `value`, if it is this kind of op.
    #[inline]
    pub fn operands_of(self, ir: &Body, value: Value) -> Option<[Value; 2]> {
        let op = ir.defining_op(value).filter(|&op| std::ptr::eq(ir.op_def(op), self.def()))?;
        ir.operands(op).try_into().ok()
    }

    /// If `value` is this kind of op with `known` as one operand: the other one.
    fn other_operand(self, ir: &Body, value: Value, known: Value) -> Option<Value> {
        let [lhs, rhs] = self.operands_of(ir, value)?;
        if rhs == known { Some(lhs) } else { (lhs == known).then_some(rhs) }
    }

    pub(super) fn fold(self, ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
        let lhs = ir.operands(op)[0];
        let rhs = ir.operands(op)[1];
        let ty = ir.ty(ir.result(op));
        if constants[0].is_some() || constants[1].is_some() {
            let constant = fold_lanes(ir, ty, constants, |lanes| self.evaluate(&lanes[0], &lanes[1]));
            let on_right = || self.with_constant(ir, lhs, constants[1]?, ty);
            let commutes = ir.has(op, kopt_ir::Traits::COMMUTATIVE);
            let on_left = || self.with_constant(ir, rhs, constants[0].filter(|_| commutes)?, ty);
            if let Some(known) = constant.map(Known::from).or_else(on_right).or_else(on_left) {
                return Some(known.into());
            }
        }
        self.cancel(ir, lhs, rhs, ty).map(Folded::from)
    }

    /// The result if `constant`, on the right, changes nothing or decides all.
    fn with_constant(self, ir: &Body, lhs: Value, constant: Attr, ty: Type) -> Option<Known> {
        let rhs = splat(ir, Some(constant))?;
        let least = || ApInt::signed_min(rhs.width());
        let greatest = || ApInt::signed_max(rhs.width());
        let (is_neutral, absorbs) = match self {
            Self::AddI | Self::SubI | Self::XOrI | Self::ShLI | Self::ShRUI | Self::ShRSI => {
                (rhs.is_zero(), false)
            }
            Self::MulI => (rhs.is_one(), rhs.is_zero()),
            Self::DivUI | Self::DivSI | Self::CeilDivUI | Self::CeilDivSI | Self::FloorDivSI => {
                (rhs.is_one(), false)
            }
            Self::RemUI | Self::RemSI => return rhs.is_one().then(|| filled(ir, ty, 0))?.map(Known::from),
            Self::AndI | Self::MinUI => (rhs.is_all_ones(), rhs.is_zero()),
            Self::OrI | Self::MaxUI => (rhs.is_zero(), rhs.is_all_ones()),
            Self::MaxSI => (rhs == least(), rhs == greatest()),
            Self::MinSI => (rhs == greatest(), rhs == least()),
        };
        if is_neutral { Some(lhs.into()) } else { absorbs.then_some(constant.into()) }
    }

    /// The result if the operands, or the ops that they come from, cancel out.
    fn cancel(self, ir: &Body, lhs: Value, rhs: Value, ty: Type) -> Option<Known> {
        let either = |test: &dyn Fn(Value, Value) -> Option<Value>| test(lhs, rhs).or_else(|| test(rhs, lhs));
        let are_opposite = || negated(ir, lhs) == Some(rhs) || negated(ir, rhs) == Some(lhs);
        let factor = |flag| {
            let other = Self::MulI.other_operand(ir, lhs, rhs)?;
            Overflow::of(ir, ir.defining_op(lhs)?).contains(flag).then_some(other)
        };
        let value = match self {
            Self::SubI | Self::XOrI if lhs == rhs => return filled(ir, ty, 0).map(Known::from),
            Self::AndI | Self::OrI | Self::MaxSI | Self::MaxUI | Self::MinSI | Self::MinUI if lhs == rhs => {
                Some(lhs)
            }
            Self::AndI if are_opposite() => return filled(ir, ty, 0).map(Known::from),
            Self::OrI if are_opposite() => return filled(ir, ty, -1).map(Known::from),
            Self::AddI => either(&|difference, added| {
                Self::SubI
                    .operands_of(ir, difference)
                    .filter(|&[_, taken]| taken == added)
                    .map(|[whole, _]| whole)
            }),
            Self::SubI => Self::AddI.other_operand(ir, lhs, rhs),
            Self::XOrI => either(&|inner, outer| Self::XOrI.other_operand(ir, inner, outer)),
            Self::AndI => either(&|inner, outer| Self::AndI.other_operand(ir, inner, outer).map(|_| inner)),
            Self::DivUI => factor(Overflow::NUW),
            Self::DivSI => factor(Overflow::NSW),
            _ => None,
        };
        value.map(Known::from)
    }

    /// For a division: whether its divisor is a constant that makes it defined for every dividend.
    fn has_safe_divisor(self, ir: &Body, op: Op) -> bool {
        let is_unsigned = matches!(self, Self::DivUI | Self::CeilDivUI | Self::RemUI);
        splat(ir, ir.constant(ir.operands(op)[1]))
            .is_some_and(|by| !by.is_zero() && (is_unsigned || !by.is_all_ones()))
    }
}

macro_rules! divisions {
    ($($op:ident)*) => {$(
        impl Speculation for super::$op {
            fn is_speculatable(&self, ir: &Body) -> bool {
                IntBinary::$op.has_safe_divisor(ir, **self)
            }
        }
    )*};
}

divisions!(DivUI DivSI CeilDivUI CeilDivSI FloorDivSI RemUI RemSI);

/// The value that `value` is with every bit flipped, if it is written so.
pub fn negated(ir: &Body, value: Value) -> Option<Value> {
    let [input, mask] = IntBinary::XOrI.operands_of(ir, value)?;
    splat(ir, ir.constant(mask))?.is_all_ones().then_some(input)
}

impl IntPredicate {
    /// Whether it reads its operands as signed.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge)
    }

    /// Whether it holds for operands in this order.
    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    /// Whether it holds for these operands.
    pub fn evaluate(self, lhs: &ApInt, rhs: &ApInt) -> bool {
        self.accepts(if self.is_signed() { lhs.scmp(rhs) } else { lhs.ucmp(rhs) })
    }

    /// The predicate that holds exactly where this one does not.
    pub fn inverse(self) -> Self {
        use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
        [Ne, Eq, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult][self as usize]
    }

    /// The predicate that says the same of the operands in the other order.
    pub fn swapped(self) -> Self {
        use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
        [Eq, Ne, Sgt, Sge, Slt, Sle, Ugt, Uge, Ult, Ule][self as usize]
    }
}

impl Fold for CmpI {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let predicate = self.predicate(ir);
        let lhs = self.lhs(ir);
        let ty = ir.ty(self.result(ir));
        if lhs == self.rhs(ir) {
            return filled(ir, ty, predicate.accepts(Ordering::Equal).into()).map(Folded::from);
        }
        if let Some(constant) =
            fold_lanes(ir, ty, constants, |lanes| Some(bit(predicate.evaluate(&lanes[0], &lanes[1]))))
        {
            return Some(constant.into());
        }
        let rhs = splat(ir, constants[1])?;
        let flag = match predicate {
            IntPredicate::Ne if rhs.is_zero() => {
                Cast::ExtUI.input_of(ir, lhs).or(Cast::ExtSI.input_of(ir, lhs)).unwrap_or(lhs)
            }
            IntPredicate::Eq if rhs.is_one() => lhs,
            _ => return None,
        };
        (ir.ty(flag) == ty).then(|| flag.into())
    }
}

impl Fold for Select {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let condition = self.condition(ir);
        let on_true = self.true_value(ir);
        let on_false = self.false_value(ir);
        let is_poison =
            |position: usize| constants[position].is_some_and(|constant| ub::is_poison(ir, constant));
        if let Some(known) = splat(ir, constants[0]) {
            return Some(if known.is_zero() { on_false } else { on_true }.into());
        }
        if on_true == on_false || is_poison(1) || is_poison(2) {
            return Some(if is_poison(1) { on_false } else { on_true }.into());
        }
        let is = |position: usize, value| splat(ir, constants[position]) == Some(bit(value));
        if ir.ty(condition) == ir.ty(on_true) && is(1, true) && is(2, false) {
            return Some(condition.into());
        }
        if let Some(test) = ir.def::<CmpI>(condition)
            && [[on_true, on_false], [on_false, on_true]].contains(&[test.lhs(ir), test.rhs(ir)])
            && let predicate @ (IntPredicate::Eq | IntPredicate::Ne) = test.predicate(ir)
        {
            return Some(if predicate == IntPredicate::Eq { on_false } else { on_true }.into());
        }
        let pick = |lanes: &[ApInt]| Some(lanes[if lanes[0].is_zero() { 2 } else { 1 }].clone());
        fold_lanes(ir, ir.ty(on_true), constants, pick).map(Folded::from)
    }
}

/// Computes one of two results from both operands.
type Half<'a> = &'a dyn Fn(&ApInt, &ApInt) -> ApInt;

/// Both results of an op with two, from one function for each.
fn fold_pair(ir: &Body, op: Op, constants: &[Option<Attr>], halves: [Half; 2]) -> Option<Folded> {
    let half = |(result, half): (Value, Half)| {
        fold_lanes(ir, ir.ty(result), constants, |lanes| Some(half(&lanes[0], &lanes[1])))
    };
    ir.results(op).iter().zip(halves).map(half).collect()
}

/// The results `first` and zero.
fn with_zero(ir: &Body, op: Op, first: impl Into<Known>) -> Option<Folded> {
    Some(Folded::from_iter([first.into(), filled(ir, ir.ty(ir.results(op).at(1)), 0)?.into()]))
}

impl Fold for AddUIExtended {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        if splat(ir, constants[1]).is_some_and(|rhs| rhs.is_zero()) {
            return with_zero(ir, *self, self.lhs(ir));
        }
        fold_pair(ir, *self, constants, [&ApInt::add, &|lhs, rhs| bit(lhs.add(rhs).ucmp(lhs).is_lt())])
    }
}

fn fold_product(
    ir: &Body,
    op: Op,
    constants: &[Option<Attr>],
    extend: fn(&ApInt, u32) -> ApInt,
) -> Option<Folded> {
    if splat(ir, constants[1]).is_some_and(|rhs| rhs.is_zero()) {
        return with_zero(ir, op, constants[1]?);
    }
    let high = |lhs: &ApInt, rhs: &ApInt| {
        let width = lhs.width();
        extend(lhs, 2 * width).mul(&extend(rhs, 2 * width)).lshr(width).zext(width)
    };
    fold_pair(ir, op, constants, [&ApInt::mul, &high])
}

impl Fold for MulSIExtended {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        fold_product(ir, *self, constants, ApInt::sext)
    }
}

impl Fold for MulUIExtended {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        if splat(ir, constants[1]).is_some_and(|rhs| rhs.is_one()) {
            return with_zero(ir, *self, self.lhs(ir));
        }
        fold_product(ir, *self, constants, ApInt::zext)
    }
}
