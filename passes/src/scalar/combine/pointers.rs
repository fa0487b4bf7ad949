//! Peepholes on addresses.

use kopt_dialects::arith::{IntBinary, IntPredicate};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, ub};
use kopt_ir::{ApInt, Body, Builder, Op, Type, Value, Values};

use crate::analysis::Address;

/// A simpler value for the one result of `op`. Nothing is built unless one is returned.
pub(super) fn simplify(b: &mut Builder, op: Op) -> Option<Value> {
    let (&input, ty) = (b.operands(op).first()?, b.ty(b.results(op).iter().next()?));
    if (b.is::<mem::Offset>(op) || b.is::<mem::Cast>(op)) && b.def::<ub::Poison>(input).is_some() {
        Some(b.poison(ty))
    } else if let Some(offset) = b.cast::<mem::Offset>(op) {
        merge_offsets(b, offset)
    } else if b.is::<mem::Cast>(op) {
        let source = b.def::<mem::Cast>(input).filter(|_| Space::of(b, input) == Some(Space::Generic)).map(|inner| inner.ptr(b));
        let same = [Some(input), source].into_iter().flatten().find(|&value| b.ty(value) == ty);
        same.or_else(|| (literal(b, input)? == 0).then(|| b.zero(ty)))
    } else if b.is::<mem::ToInt>(op) {
        // A pointer into a small memory may drop the high bits of its number.
        let is_wide = matches!(Space::of(b, input)?, Space::Generic | Space::Global);
        let number = b.def::<mem::FromInt>(input).filter(|_| is_wide).map(|inner| inner.address(b));
        number.or_else(|| literal(b, input).map(|address| b.int(Type::I64, address as i64)))
    } else if b.is::<mem::FromInt>(op) {
        let ptr = b.def::<mem::ToInt>(input).map(|inner| inner.ptr(b)).filter(|&ptr| b.ty(ptr) == ty);
        ptr.or_else(|| b.const_u64(input).map(|address| mem::Constant::build(b, address, ty)))
    } else if let Some(test) = b.cast::<mem::Compare>(op) {
        compare(b, test.predicate(b), test.lhs(b), test.rhs(b))
    } else {
        let [lhs, rhs] = IntBinary::SubI.operands_of(b, b.result(op))?.map(|side| Some(b.def::<mem::ToInt>(side)?.ptr(b)));
        let (lhs, rhs, _) = from_common_base(b, lhs?, rhs?)?;
        let (lhs, rhs) = (sum(b, &lhs), sum(b, &rhs));
        Some(b.subi(lhs, rhs))
    }
}

fn literal(ir: &Body, ptr: Value) -> Option<u64> {
    Some(ir.def::<mem::Constant>(ptr)?.address(ir))
}

fn merge_offsets(b: &mut Builder, outer: mem::Offset) -> Option<Value> {
    let (ptr, bytes) = (outer.ptr(b), b.const_i64(outer.bytes(b))?);
    if bytes == 0 {
        return Some(ptr);
    }
    let inner = b.def::<mem::Offset>(ptr)?;
    let (base, total) = (inner.ptr(b), b.const_i64(inner.bytes(b))?.wrapping_add(bytes));
    let (inbounds, total) = (outer.inbounds(b) && inner.inbounds(b), b.int(Type::I64, total));
    Some(mem::Offset::build(b, base, total, inbounds))
}

fn sum(b: &mut Builder, terms: &[Value]) -> Value {
    terms.iter().copied().reduce(|sum, term| b.addi(sum, term)).unwrap_or_else(|| b.int(Type::I64, 0))
}

/// The offsets that lead from one pointer to `lhs` and to `rhs`, and whether all stay in its object.
fn from_common_base(ir: &Body, lhs: Value, rhs: Value) -> Option<(Values, Values, bool)> {
    let chain = |ptr: Value| {
        let step = |&ptr: &Value| Some(ir.defining_op(ptr)).flatten().filter(|&op| ir.is::<mem::Offset>(op) || ir.is::<mem::Cast>(op)).map(|op| ir.operands(op)[0]);
        std::iter::successors(Some(ptr), step).take(8)
    };
    let base = chain(lhs).find(|&ptr| chain(rhs).any(|other| other == ptr)).filter(|_| ir.ty(lhs) == ir.ty(rhs))?;
    let offsets = |ptr| chain(ptr).take_while(move |&ptr| ptr != base).filter_map(|ptr| ir.def::<mem::Offset>(ptr));
    let terms = |ptr| offsets(ptr).map(|offset| offset.bytes(ir)).collect();
    Some((terms(lhs), terms(rhs), offsets(lhs).chain(offsets(rhs)).all(|offset| offset.inbounds(ir))))
}

fn compare(b: &mut Builder, predicate: IntPredicate, lhs: Value, rhs: Value) -> Option<Value> {
    use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
    if let (Some(lhs), Some(rhs)) = (literal(b, lhs), literal(b, rhs)) {
        return Some(b.bool(predicate.evaluate(&ApInt::from_u64(64, lhs), &ApInt::from_u64(64, rhs))));
    }
    if let Some((lhs, rhs, inbounds)) = from_common_base(b, lhs, rhs) {
        let on_offsets = match predicate {
            Eq | Ne => predicate,
            _ => [(Ult, Slt), (Ule, Sle), (Ugt, Sgt), (Uge, Sge)].into_iter().find(|&(of, _)| inbounds && of == predicate)?.1,
        };
        let (lhs, rhs) = (sum(b, &lhs), sum(b, &rhs));
        return Some(b.cmpi(on_offsets, lhs, rhs));
    }
    let differ = matches!(predicate, Eq | Ne) && (are_apart(b, lhs, rhs) || are_apart(b, rhs, lhs));
    differ.then(|| b.bool(predicate == Ne))
}

/// Whether `ptr` is in an object that `other` is sure to be outside of.
fn are_apart(ir: &Body, ptr: Value, other: Value) -> bool {
    let (ours, theirs) = (Address::of(ir, ptr), Address::of(ir, other));
    let stays_inside = |ptr: Value| {
        let mut chain = std::iter::successors(ir.defining_op(ptr), |&op| ir.defining_op(*ir.operands(op).first()?));
        chain.by_ref().take(64).all(|op| ir.cast::<mem::Offset>(op).is_none_or(|offset| offset.inbounds(ir)))
    };
    // The end of one object may be the start of the next, so only their starts surely differ.
    let is_start = |address: Address| address.base == address.object && address.offset == 0 && address.is_named(ir);
    ours.is_named(ir) && literal(ir, other) == Some(0) && stays_inside(ptr)
        || is_start(ours) && is_start(theirs) && !ours.may_overlap(ir, None, theirs, None)
}
