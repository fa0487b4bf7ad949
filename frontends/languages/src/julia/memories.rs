//! `Memory` and `String`, which Julia's runtime allocates and copies.
//!
//! A `Memory` is its length and the address of its elements, which follow. Those of a small `Union` have a byte each
//! after the last one, and are named by their index, not their address. The word before the tag, which Julia does not
//! use, holds the bytes of it all: so a copy needs to know nothing of the type.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, debug};
use kopt_ir::smallvec::smallvec;
use kopt_ir::{Attr, Builder, Type, Value};

use super::constants::literal;
use super::objects::{self, HEADER, SmallTag};

/// The bytes of a `Memory` before its elements.
pub(super) const ELEMENTS: i64 = 16;
/// Where a `Memory` has the address of its elements, and a `String` its bytes.
pub(super) const DATA: i64 = 8;

/// A new `Memory` with `bytes` of elements. The caller sets its length.
pub(super) fn allocate(b: &mut Builder, bytes: Value, tag: Value) -> Value {
    let size = b.addi(bytes, ELEMENTS);
    let size = b.folded(size);
    let memory = objects::allocate(b, size, Some(tag));
    let elements = b.offset(memory, ELEMENTS);
    set(b, memory, -HEADER, bytes);
    set(b, memory, DATA, elements);
    memory
}

fn set(b: &mut Builder, object: Value, offset: i64, value: Value) {
    let field = b.offset(object, offset);
    b.store(value, field, 8);
}

fn number(b: &mut Builder, object: Value, offset: i64) -> Value {
    let field = b.offset(object, offset);
    b.load(field, Type::I64, 8)
}

fn elements(b: &mut Builder, memory: Value) -> Value {
    let field = b.offset(memory, DATA);
    let generic = Space::Generic.ptr(b);
    b.load(field, generic, 8)
}

/// The bytes that each element of `memory` takes.
fn stride(b: &mut Builder, memory: Value) -> Value {
    let bytes = number(b, memory, -HEADER);
    let length = number(b, memory, 0);
    let length = b.maxui(length, 1);
    b.divui(bytes, length)
}

/// Whether `place` names an element of `memory` by its index.
fn is_index(b: &mut Builder, memory: Value, place: Value) -> Value {
    let index = mem::ToInt::build(b, place);
    let length = number(b, memory, 0);
    b.cmpi(IntPredicate::Ule, index, length)
}

/// Copies `count` elements between two of one type, each given with the place of the first.
pub(super) fn copy(b: &mut Builder, to: [Value; 2], from: [Value; 2], count: Value) {
    let stride = stride(b, to[0]);
    let is_union = is_index(b, to[0], to[1]);
    let of_union = |b: &mut Builder| {
        let size = b.maxui(stride, 1);
        let size = b.subi(size, 1);
        let [(to_values, to_kinds), (from_values, from_kinds)] = [to, from].map(|[memory, place]| {
            let index = mem::ToInt::build(b, place);
            let start = elements(b, memory);
            let length = number(b, memory, 0);
            let before = b.muli(index, size);
            let all = b.muli(length, size);
            let kinds = b.addi(all, index);
            (b.offset(start, before), b.offset(start, kinds))
        });
        let bytes = b.muli(count, size);
        mem::Copy::build(b, from_values, to_values, bytes, 1, true);
        // Elements without any bytes have an index too.
        let kinds = b.minui(stride, 1);
        let kinds = b.muli(kinds, count);
        mem::Copy::build(b, from_kinds, to_kinds, kinds, 1, true);
        smallvec![]
    };
    let of_others = |b: &mut Builder| {
        let bytes = b.muli(count, stride);
        mem::Copy::build(b, from[1], to[1], bytes, 1, true);
        smallvec![]
    };
    b.if_else(is_union, &[], of_union, of_others);
}

/// A new `Memory` with `count` elements of `memory`, from `place` on.
pub(super) fn slice(b: &mut Builder, memory: Value, place: Value, count: Value) -> Value {
    let stride = stride(b, memory);
    let bytes = b.muli(count, stride);
    let tag = objects::header(b, memory);
    let new = allocate(b, bytes, tag);
    set(b, new, 0, count);
    let is_union = is_index(b, memory, place);
    let zero = literal(b, 0);
    let start = elements(b, new);
    let first = b.select(is_union, zero, start);
    copy(b, [new, first], [memory, place], count);
    new
}

/// A new `String` of `length` bytes, which are those at `from` or else uninitialized.
pub(super) fn string(b: &mut Builder, length: Value, from: Option<Value>) -> Value {
    let size = b.addi(length, DATA + 1);
    let tag = literal(b, SmallTag::String.value());
    let string = objects::allocate(b, size, Some(tag));
    if let Some(new) = b.defining_op(mem::base_and_offset(b, string).0) {
        let mark = Attr::unit(b);
        b.set_attr(new, debug::TEXT, mark);
    }
    set(b, string, 0, length);
    let bytes = b.offset(string, DATA);
    if let Some(from) = from {
        mem::Copy::build(b, from, bytes, length, 1, false);
    }
    let end = b.offset(bytes, length);
    let zero = b.int(Type::I8, 0);
    b.store(zero, end, 1);
    string
}

/// A new `String` of the first `length` bytes of `memory`.
pub(super) fn string_of(b: &mut Builder, memory: Value, length: Value) -> Value {
    let from = elements(b, memory);
    string(b, length, Some(from))
}

/// A `Memory` whose elements are the bytes of `string`, which it names as their owner.
pub(super) fn bytes_of(b: &mut Builder, string: Value, tag: u64) -> Value {
    let size = b.int(Type::I64, ELEMENTS + 8);
    let tag = literal(b, tag);
    let memory = objects::allocate(b, size, Some(tag));
    let length = number(b, string, 0);
    let bytes = b.offset(string, DATA);
    for (offset, value) in [(-HEADER, length), (0, length), (DATA, bytes), (ELEMENTS, string)] {
        set(b, memory, offset, value);
    }
    memory
}

/// Whether two `String`s have the same bytes.
pub(super) fn are_same_text(b: &mut Builder, strings: [Value; 2]) -> Value {
    let [length, other] = strings.map(|string| number(b, string, 0));
    let is_as_long = b.cmpi(IntPredicate::Eq, length, other);
    let limit = b.select(is_as_long, length, 0);
    let bytes = strings.map(|string| b.offset(string, DATA));
    let difference = crate::c_library::compare(b, bytes, Some(limit), false);
    let is_same = b.cmpi(IntPredicate::Eq, difference, 0);
    b.andi(is_as_long, is_same)
}
