//! Peepholes on addresses, beyond those of the `mem` dialect.

use kopt_dialects::arith::{IntBinary, IntPredicate};
use kopt_dialects::{Build, mem, ub};
use kopt_ir::{Body, Builder, Op, Type, Value, Values};

use crate::analysis::Address;

/// How many offsets, casts or sums a question looks through.
const MAX_STEPS: usize = 8;

/// A simpler value for the one result of `op`. Nothing is built unless one is returned.
pub(super) fn simplify(b: &mut Builder, op: Op) -> Option<Value> {
    let &input = b.operands(op).first()?;
    let ty = b.ty(b.results(op).iter().next()?);
    if b.is::<mem::Offset>(op) || b.is::<mem::Cast>(op) {
        b.def::<ub::Poison>(input).map(|_| b.poison(ty))
    } else if b.is::<mem::FromInt>(op) {
        // A sum with a number that is not constant may lead from one object to another.
        let (ptr, terms) = as_address(b, input).filter(|&(ptr, _)| b.ty(ptr) == ty)?;
        terms.iter().all(|&term| b.constant(term).is_some()).then(|| {
            let bytes = sum(b, &terms);
            mem::Offset::build(b, ptr, bytes, false)
        })
    } else if let Some(test) = b.cast::<mem::Compare>(op) {
        compare(b, test.predicate(b), test.lhs(b), test.rhs(b))
    } else {
        let [lhs, rhs] = IntBinary::SubI.operands_of(b, b.result(op))?;
        let (left, lhs) = as_address(b, lhs)?;
        let (right, rhs) = as_address(b, rhs)?;
        (b.ty(left) == b.ty(right) && mem::without_cast(b, left) == mem::without_cast(b, right)).then(|| {
            let (lhs, rhs) = (sum(b, &lhs), sum(b, &rhs));
            b.subi(lhs, rhs)
        })
    }
}

/// If `number` is the number of a pointer plus some terms: the pointer and the terms.
fn as_address(ir: &Body, mut number: Value) -> Option<(Value, Values)> {
    let mut terms = Values::new();
    while let Some([rest, term]) = IntBinary::AddI.operands_of(ir, number).filter(|_| terms.len() < MAX_STEPS)
    {
        terms.push(term);
        number = rest;
    }
    Some((ir.def::<mem::ToInt>(number)?.ptr(ir), terms))
}

fn sum(b: &mut Builder, terms: &[Value]) -> Value {
    terms.iter().copied().reduce(|sum, term| b.addi(sum, term)).unwrap_or_else(|| b.int(Type::I64, 0))
}

/// `ptr` and the pointers that offsets and casts made it from.
fn sources(ir: &Body, ptr: Value) -> impl Iterator<Item = Value> {
    let source = |&ptr: &Value| {
        let op = ir.defining_op(ptr).filter(|&op| ir.is::<mem::Offset>(op) || ir.is::<mem::Cast>(op))?;
        Some(ir.operands(op)[0])
    };
    std::iter::successors(Some(ptr), source).take(MAX_STEPS)
}

/// The offsets that lead from `base`, one of its [`sources`], to `ptr`.
fn offsets(ir: &Body, base: Value, ptr: Value) -> impl Iterator<Item = mem::Offset> {
    sources(ir, ptr).take_while(move |&ptr| ptr != base).filter_map(|ptr| ir.def::<mem::Offset>(ptr))
}

fn compare(b: &mut Builder, predicate: IntPredicate, lhs: Value, rhs: Value) -> Option<Value> {
    use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
    let Some(base) = sources(b, lhs).find(|&ptr| sources(b, rhs).any(|other| other == ptr)) else {
        let differ = matches!(predicate, Eq | Ne) && (are_apart(b, lhs, rhs) || are_apart(b, rhs, lhs));
        return differ.then(|| b.bool(predicate == Ne));
    };
    let inbounds = offsets(b, base, lhs).chain(offsets(b, base, rhs)).all(|offset| offset.inbounds(b));
    let on_offsets = match predicate {
        Eq | Ne => predicate,
        _ => {
            [(Ult, Slt), (Ule, Sle), (Ugt, Sgt), (Uge, Sge)]
                .into_iter()
                .find(|&(of, _)| inbounds && of == predicate)?
                .1
        }
    };
    let terms = [lhs, rhs].map(|ptr| offsets(b, base, ptr).map(|offset| offset.bytes(b)).collect::<Values>());
    let [lhs, rhs] = terms.map(|terms| sum(b, &terms));
    Some(b.cmpi(on_offsets, lhs, rhs))
}

/// Whether `ptr` is in an object that `other` is sure to be outside of.
fn are_apart(ir: &Body, ptr: Value, other: Value) -> bool {
    let ours = Address::of(ir, ptr);
    let theirs = Address::of(ir, other);
    let is_null = ir.def::<mem::Constant>(other).is_some_and(|literal| literal.address(ir) == 0);
    let stays_inside = || {
        sources(ir, ptr).last() == Some(ours.object)
            && offsets(ir, ours.object, ptr).all(|offset| offset.inbounds(ir))
    };
    // The end of one object may be the start of the next, so only their starts surely differ.
    let is_start =
        |address: Address| address.base == address.object && address.offset == 0 && address.is_named(ir);
    let is_by_value =
        ir.entry_position(ours.object).is_some_and(|at| mem::ByValue::of(ir, ir.root(), at).is_some());
    (ours.is_named(ir) || is_by_value) && is_null && stays_inside()
        || is_start(ours) && is_start(theirs) && !ours.may_overlap(ir, None, theirs, None)
}
