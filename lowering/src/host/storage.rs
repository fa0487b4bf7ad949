//! The places where values wait while other work-items have their turn.

use kopt_dialects::{Build, mem};
use kopt_ir::{Builder, Context, Type, Value};

/// The size and alignment of a place that holds a value of type `ty`.
pub(super) fn place_size(cx: &Context, ty: Type) -> u64 {
    mem::size_of(cx, ty).unwrap_or(8).next_power_of_two()
}

/// Stores `value` in its place. Memory holds no `i1`.
pub(super) fn save(b: &mut Builder, value: Value, place: Value) {
    let value = if b.ty(value) == Type::I1 { b.zext(value, Type::I8) } else { value };
    b.store(value, place, place_size(b, b.ty(value)));
}

/// Loads what [`save`] stored.
pub(super) fn restore(b: &mut Builder, place: Value, ty: Type) -> Value {
    let stored = b.load(place, if ty == Type::I1 { Type::I8 } else { ty }, place_size(b, ty));
    if ty == Type::I1 { b.zext(stored, ty) } else { stored }
}
