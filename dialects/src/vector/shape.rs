//! The shapes of vectors, some of whose dimensions may be scalable.

use kopt_ir::smallvec::SmallVec;
use kopt_ir::{Body, Context, Type, TypeKind, Value, VectorType};

/// The size of each dimension, and whether that is scalable.
pub(super) type Dims = SmallVec<[(i64, bool); 4]>;

/// A dimension that has exactly one entry.
pub(super) const UNIT: (i64, bool) = (1, false);

/// The sizes of the vector `value`; none for a scalar.
pub fn shape_of(ir: &Body, value: Value) -> &[i64] {
    ir.ty(value).as_vector(ir).map_or(&[], |vector| &vector.shape)
}

pub(super) fn dims_of_type(cx: &Context, ty: Type) -> Dims {
    let Some(vector) = ty.as_vector(cx) else { return Dims::new() };
    vector
        .shape
        .iter()
        .enumerate()
        .map(|(dim, &size)| (size, dim < 64 && vector.scalable >> dim & 1 != 0))
        .collect()
}

/// The dimensions of the vector `value`; none for a scalar.
pub(super) fn dims_of(ir: &Body, value: Value) -> Dims {
    dims_of_type(ir, ir.ty(value))
}

pub(super) fn vector_type(cx: &Context, dims: &[(i64, bool)], element: Type) -> Type {
    let scalable =
        dims.iter().rev().fold(0, |bits: u64, &(_, is_scalable)| bits << 1 | u64::from(is_scalable));
    let shape = dims.iter().map(|&(size, _)| size).collect();
    Type::new(cx, TypeKind::Vector(VectorType { shape, scalable, element }))
}

/// The number of lanes of `value`, unless that depends on the machine or `value` is a scalar.
pub fn fixed_lanes(ir: &Body, value: Value) -> Option<u64> {
    if ir.ty(value).as_vector(ir)?.scalable == 0 { ir.ty(value).element_count(ir) } else { None }
}

/// Whether `vector.broadcast` can make a vector of `to` from one of `from`.
pub(super) fn can_broadcast(from: &[(i64, bool)], to: &[(i64, bool)]) -> bool {
    from.len() <= to.len()
        && from.iter().rev().zip(to.iter().rev()).all(|(&from, &to)| from == to || from == UNIT)
}

/// The coordinates of `lane` in a vector of `shape`.
pub fn coordinates(shape: &[i64], mut lane: usize) -> Vec<usize> {
    let mut all = vec![0; shape.len()];
    for (at, &size) in all.iter_mut().zip(shape).rev() {
        (*at, lane) = (lane % size as usize, lane / size as usize);
    }
    all
}

/// The lane of a vector of `shape` at `coordinates`.
pub fn lane_at(shape: &[i64], coordinates: impl IntoIterator<Item = usize>) -> usize {
    shape.iter().zip(coordinates).fold(0, |lane, (&size, at)| lane * size as usize + at)
}
