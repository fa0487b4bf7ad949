//! Small pieces of code that the rules of several families build, for scalars and vectors alike.

use kopt_dialects::arith::{self, FastMath};
use kopt_dialects::gpu::{self, Dim, GridId};
use kopt_dialects::{Build, vector};
use kopt_ir::{ApInt, Body, Builder, Type, Value};

/// `value`, or if it is a scalar and `shape` is a vector, it in each of so many lanes.
pub(crate) fn broadcast(b: &mut Builder, value: Value, shape: Type) -> Value {
    let ty = b.ty(value);
    if ty.lanes(b).is_some() || shape.lanes(b).is_none() {
        return value;
    }
    let wide = shape.with_scalar(b, ty);
    vector::Broadcast::build(b, value, wide)
}

/// The constant `number`, of the float type that `like` has.
pub(crate) fn float(b: &mut Builder, like: Value, number: f64) -> Value {
    let ty = b.ty(like);
    float_of(b, ty, number)
}

/// The constant `number`, of the float type `ty`.
pub(crate) fn float_of(b: &mut Builder, ty: Type, number: f64) -> Value {
    if ty.scalar(b) == Type::F64 {
        return b.bits(ty, ApInt::from_u64(64, number.to_bits()));
    }
    let single = ty.with_scalar(b, Type::F32);
    let value = b.bits(single, ApInt::from_u64(32, (number as f32).to_bits().into()));
    if ty == single { value } else { arith::Cast::TruncF.build(b, value, ty) }
}

/// The width of `value`, a number or a vector of numbers.
pub(crate) fn width(ir: &Body, value: Value) -> u32 {
    ir.ty(value).scalar(ir).scalar_width().expect("a number")
}

/// The type of integers of `width` bits in the shape of `value`.
pub(crate) fn ints_like(ir: &Body, value: Value, width: u32) -> Type {
    ir.ty(value).with_scalar(ir, Type::int(width))
}

/// The bits of each lane of `value`, as integers.
pub(crate) fn bits_of(b: &mut Builder, value: Value) -> Value {
    let ints = ints_like(b, value, width(b, value));
    b.bitcast(value, ints)
}

/// The integer `value` as the type `ty`, extended with its sign if it is `signed`.
pub(crate) fn extend(b: &mut Builder, value: Value, ty: Type, signed: bool) -> Value {
    if signed { b.sext(value, ty) } else { b.zext(value, ty) }
}

/// Adds `flags` to those of the op that computes `value`, and gives `value`.
pub(crate) fn relax(ir: &mut Body, value: Value, flags: FastMath) -> Value {
    if let Some(op) = ir.defining_op(value) {
        (FastMath::of(ir, op) | flags).apply(ir, op);
    }
    value
}

/// An id or size, as an integer of type `ty`.
pub(crate) fn grid_value(b: &mut Builder, id: GridId, dim: Dim, ty: Type) -> Value {
    let value = id.build(b, dim);
    b.zext(value, ty)
}

/// Builds a barrier of the workgroup at which work-items that have returned count as arrived, as they do on
/// NVIDIA's and AMD's hardware.
pub(crate) fn barrier_of_survivors(b: &mut Builder) -> gpu::Barrier {
    let barrier = gpu::Barrier::create(b);
    barrier.set_allows_exits(b, true);
    barrier
}

/// Stores `value` at `ptr`, which is aligned for one of its lanes.
pub(crate) fn store_result(b: &mut Builder, value: Value, ptr: Value) {
    let align = u64::from(width(b, value).div_ceil(8)).next_power_of_two();
    b.store(value, ptr, align);
}
