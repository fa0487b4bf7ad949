//! Stack allocations of a run-time size, and those in loops. Not every target's stack can grow, so they are objects
//! on the device heap, in a list that the function frees when it returns or restores its stack.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, func};
use kopt_ir::smallvec::smallvec;
use kopt_ir::{Attr, Body, Builder, Type, Value};

/// Marks the stack slot that holds the last object, during the import. Each object starts with the one before it.
const LAST: &str = "llvm.dynamic_stack";

fn find_last(ir: &Body) -> Option<mem::Alloca> {
    ir.cast(ir.first_op(ir.entry()?)?).filter(|slot: &mem::Alloca| ir.attr(**slot, LAST).is_some())
}

fn last(b: &mut Builder) -> Value {
    if let Some(slot) = find_last(b) {
        return slot.result(b);
    }
    let start = b.start_of(b.entry().expect("a function's body"));
    let b = &mut b.at(start);
    let slot = mem::Alloca::create(b, 8, 8);
    let mark = Attr::unit(b);
    b.set_attr(*slot, LAST, mark);
    let slot = slot.result(b);
    let null = b.zero(Space::Generic.ptr(b));
    b.store(null, slot, 8);
    slot
}

pub(super) fn allocate(b: &mut Builder, size: Value, align: u64) -> Value {
    let header = align.max(16).cast_signed();
    let size = b.minui(size, i64::MAX);
    let size = b.addi(size, header);
    let align = b.int(Type::I64, header);
    let object = mem::New::aligned(b, size, align);
    let previous = save(b);
    b.store(previous, object, 8);
    let last = last(b);
    b.store(object, last, 8);
    b.offset(object, header)
}

pub(super) fn save(b: &mut Builder) -> Value {
    let last = last(b);
    b.load(last, Space::Generic.ptr(b), 8)
}

/// Frees the objects that were made since `saved`.
pub(super) fn restore(b: &mut Builder, saved: Value) {
    let first = save(b);
    let has_more = mem::Compare::build(b, IntPredicate::Ne, first, saved);
    b.if_then(has_more, |b| {
        b.do_while(&[first], |b, state| {
            let previous = b.load(state[0], Space::Generic.ptr(b), 8);
            mem::Free::build(b, state[0]);
            (mem::Compare::build(b, IntPredicate::Ne, previous, saved), smallvec![previous])
        });
    });
    let last = last(b);
    b.store(saved, last, 8);
}

/// Has the imported function `ir` free all its objects before it returns.
pub(super) fn finish(ir: &mut Body) {
    let Some(slot) = find_last(ir) else { return };
    for exit in ir.find_all::<func::Return>() {
        let b = &mut Builder::before(ir, exit);
        let null = b.zero(Space::Generic.ptr(b));
        restore(b, null);
    }
    ir.set_attr(*slot, LAST, None);
}
