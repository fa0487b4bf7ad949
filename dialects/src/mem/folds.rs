//! Simplifications of addresses and accesses.
//!
//! Casts to the generic space move toward the users of a pointer, and vanish at an access. What that
//! cannot reach, such as a pointer that goes around a loop, is left to `infer-address-spaces`.

use kopt_ir::{ApInt, Attr, Body, Builder, Canonicalize, Fold, Folded, Op, Rewrite, Type, Value};

use super::{
    Access, AddressOf, Alloca, Cast, Compare, Copy, Fill, FromInt, Load, Offset, Space, Store, ToInt,
};
use crate::Build;
use crate::arith::IntPredicate;

/// How many ops [`base_and_offset`] looks through, so that a long chain costs no more than a short one.
const MOST_STEPS: usize = 32;

/// What `ptr` is a generic view of, or else itself.
pub fn without_cast(ir: &Body, ptr: Value) -> Value {
    ir.def::<Cast>(ptr)
        .filter(|_| Space::of(ir, ptr) == Some(Space::Generic))
        .map_or(ptr, |cast| cast.ptr(ir))
}

/// The pointer that casts and constant offsets made `ptr` of, and the sum of those offsets.
pub fn base_and_offset(ir: &Body, mut ptr: Value) -> (Value, i64) {
    let mut sum = 0_i64;
    for _ in 0..MOST_STEPS {
        let offset =
            ir.def::<Offset>(ptr).and_then(|offset| Some((offset.ptr(ir), ir.const_i64(offset.bytes(ir))?)));
        let Some((inner, bytes)) = offset.or_else(|| Some((ir.def::<Cast>(ptr)?.ptr(ir), 0))) else { break };
        (ptr, sum) = (inner, sum.wrapping_add(bytes));
    }
    (ptr, sum)
}

fn number(ir: &Body, constant: Option<Attr>) -> Option<i64> {
    constant?.as_i64(ir)
}

/// Whether the pointers of both spaces to one byte are the same number.
fn share_numbers(first: Option<Space>, second: Option<Space>) -> bool {
    [first, second].iter().all(|space| matches!(space, Some(Space::Global | Space::Generic)))
}

impl Fold for Offset {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        match number(ir, constants[1])? {
            0 => Some(self.ptr(ir).into()),
            bytes => Some(Attr::int(ir, Type::I64, number(ir, constants[0])?.wrapping_add(bytes)).into()),
        }
    }
}

fn constant_offsets_add_up(outer: Offset, ir: &Body) -> Option<impl Rewrite + use<>> {
    let inner = ir.def::<Offset>(outer.ptr(ir)).filter(|inner| **inner != *outer)?;
    let sum = ir.const_i64(inner.bytes(ir))?.wrapping_add(ir.const_i64(outer.bytes(ir))?);
    let base = inner.ptr(ir);
    let inbounds = inner.inbounds(ir) && outer.inbounds(ir);
    Some(move |b: &mut Builder| {
        let sum = b.int(Type::I64, sum);
        let address = Offset::build(b, base, sum, inbounds);
        b.replace(outer, &[address]);
    })
}

fn offset_goes_before_cast(offset: Offset, ir: &Body) -> Option<impl Rewrite + use<>> {
    let base = without_cast(ir, offset.ptr(ir));
    let bytes = offset.bytes(ir);
    let inbounds = offset.inbounds(ir);
    (ir.ty(base) != ir.ty(offset.ptr(ir))).then_some(move |b: &mut Builder| {
        let address = Offset::build(b, base, bytes, inbounds);
        let address = b.cast_ptr(address, Space::Generic);
        b.replace(offset, &[address]);
    })
}

impl Canonicalize for Offset {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, constant_offsets_add_up) || b.apply(self, offset_goes_before_cast)
    }
}

impl Fold for Cast {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let ptr = self.ptr(ir);
        let result = self.result(ir);
        let keeps = |&address: &i64| address == 0 || share_numbers(Space::of(ir, ptr), Space::of(ir, result));
        if number(ir, constants[0]).filter(keeps).is_some() {
            return constants[0].map(Folded::from);
        }
        let inner = ir.def::<Cast>(ptr).map(|inner| inner.ptr(ir));
        [Some(ptr), inner].into_iter().flatten().find(|&same| ir.ty(same) == ir.ty(result)).map(Folded::from)
    }
}

fn casts_join(outer: Cast, ir: &Body) -> Option<impl Rewrite + use<>> {
    let ptr = ir.def::<Cast>(outer.ptr(ir))?.ptr(ir);
    (Space::of(ir, outer.result(ir)) == Some(Space::Generic) && ptr != outer.ptr(ir))
        .then_some(move |b: &mut Builder| b.set_operand(*outer, 0, ptr))
}

impl Canonicalize for Cast {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, casts_join)
    }
}

impl Fold for ToInt {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let literal = constants[0].filter(|constant| constant.as_int(ir).is_some()).map(Folded::from);
        literal.or_else(|| Some(ir.def::<FromInt>(self.ptr(ir))?.address(ir).into()))
    }
}

/// So that the difference of two pointers into one object no longer needs the object's address.
fn number_of_offset_is_a_sum(to_int: ToInt, ir: &Body) -> Option<impl Rewrite + use<>> {
    let offset = ir.def::<Offset>(without_cast(ir, to_int.ptr(ir)))?;
    let base = offset.ptr(ir);
    let bytes = offset.bytes(ir);
    let space = Space::of(ir, to_int.ptr(ir))?;
    Some(move |b: &mut Builder| {
        let base = b.cast_ptr(base, space);
        let start = ToInt::build(b, base);
        let sum = b.addi(start, bytes);
        b.replace(to_int, &[sum]);
    })
}

impl Canonicalize for ToInt {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, number_of_offset_is_a_sum)
    }
}

impl Fold for FromInt {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let undone = || {
            Some(ir.def::<ToInt>(self.address(ir))?.ptr(ir))
                .filter(|&ptr| ir.ty(ptr) == ir.ty(self.result(ir)))
        };
        constants[0]
            .filter(|constant| constant.as_int(ir).is_some())
            .map(Folded::from)
            .or_else(|| Some(undone()?.into()))
    }
}

fn round_trip_is_a_cast(from_int: FromInt, ir: &Body) -> Option<impl Rewrite + use<>> {
    let ptr = ir.def::<ToInt>(from_int.address(ir))?.ptr(ir);
    let space = Space::of(ir, from_int.result(ir))?;
    share_numbers(Space::of(ir, ptr), Some(space)).then_some(move |b: &mut Builder| {
        let cast = b.cast_ptr(ptr, space);
        b.replace(from_int, &[cast]);
    })
}

impl Canonicalize for FromInt {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, round_trip_is_a_cast)
    }
}

/// Whether `ptr` is in a stack slot or a symbol, none of which is at or near null.
fn is_in_object(ir: &Body, ptr: Value) -> bool {
    let (base, offset) = base_and_offset(ir, ptr);
    offset >= 0 && (ir.def::<Alloca>(base).is_some() || ir.def::<AddressOf>(base).is_some())
}

/// How two pointers compare, as a pair of numbers that compare in the same way.
fn stand_ins(compare: Compare, ir: &Body, constants: &[Option<Attr>]) -> Option<[i64; 2]> {
    let (lhs, rhs) = (compare.lhs(ir), compare.rhs(ir));
    let [(left, left_offset), (right, right_offset)] = [lhs, rhs].map(|ptr| base_and_offset(ir, ptr));
    let is_equality = matches!(compare.predicate(ir), IntPredicate::Eq | IntPredicate::Ne);
    let is_inside = |base, offset| ir.def::<Alloca>(base).is_some_and(|slot| (offset as u64) < slot.size(ir));
    let are_ordered =
        is_equality || left_offset == right_offset || is_in_object(ir, lhs) && is_in_object(ir, rhs);
    match [number(ir, constants[0]), number(ir, constants[1])] {
        [Some(left), Some(right)] => Some([left, right]),
        _ if left == right && are_ordered => Some([left_offset, right_offset]),
        [None, Some(0)] | [Some(0), None]
            if is_equality && (is_in_object(ir, lhs) || is_in_object(ir, rhs)) =>
        {
            Some([0, 1])
        }
        _ if is_equality && is_inside(left, left_offset) && is_inside(right, right_offset) => Some([0, 1]),
        _ => None,
    }
}

impl Fold for Compare {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let [lhs, rhs] = stand_ins(self, ir, constants)?.map(|number| ApInt::from_i64(64, number));
        Some(Attr::bool(ir, self.predicate(ir).evaluate(&lhs, &rhs)).into())
    }
}

fn compare_goes_before_casts(compare: Compare, ir: &Body) -> Option<impl Rewrite + use<>> {
    let [lhs, rhs] = [compare.lhs(ir), compare.rhs(ir)].map(|ptr| without_cast(ir, ptr));
    (ir.ty(lhs) == ir.ty(rhs) && ir.ty(lhs) != ir.ty(compare.lhs(ir))).then_some(move |b: &mut Builder| {
        b.set_operand(*compare, 0, lhs);
        b.set_operand(*compare, 1, rhs);
    })
}

impl Canonicalize for Compare {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, compare_goes_before_casts)
    }
}

/// Makes the operand of `op` at `position` the pointer that it is a generic view of.
fn drop_cast(b: &mut Builder, op: Op, position: usize) -> bool {
    let ptr = b.operands(op)[position];
    let inner = without_cast(b, ptr);
    if inner != ptr {
        b.set_operand(op, position, inner);
    }
    inner != ptr
}

fn erase_if(b: &mut Builder, op: Op, does_nothing: bool, flags: Access) -> bool {
    let is_erased = does_nothing && !flags.contains(Access::VOLATILE);
    if is_erased {
        b.erase(op);
    }
    is_erased
}

impl Canonicalize for Load {
    fn canonicalize(self, b: &mut Builder) -> bool {
        drop_cast(b, *self, 0)
    }
}

impl Canonicalize for Store {
    fn canonicalize(self, b: &mut Builder) -> bool {
        drop_cast(b, *self, 1)
    }
}

impl Canonicalize for Copy {
    fn canonicalize(self, b: &mut Builder) -> bool {
        let does_nothing = b.const_u64(self.size(b)) == Some(0) || self.from(b) == self.to(b);
        let flags = self.flags(b);
        erase_if(b, *self, does_nothing, flags) || drop_cast(b, *self, 0) | drop_cast(b, *self, 1)
    }
}

impl Canonicalize for Fill {
    fn canonicalize(self, b: &mut Builder) -> bool {
        let does_nothing = b.const_u64(self.size(b)) == Some(0);
        let flags = self.flags(b);
        erase_if(b, *self, does_nothing, flags) || drop_cast(b, *self, 0)
    }
}
