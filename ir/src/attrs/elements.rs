//! The data of constant vectors and tensors.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use crate::{ApInt, Context, Ident, Type, TypeKind};

/// The elements of a constant vector or tensor.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Dense {
    /// The shaped type.
    pub ty: Type,
    /// The elements in row-major order, each little-endian in whole bytes; one alone if all are equal.
    pub data: Box<[u8]>,
}

impl Dense {
    /// The constant of type `ty` with all these elements, or filled with the only one.
    pub fn new(cx: &Context, ty: Type, mut data: Vec<u8>) -> Self {
        let size = Self::element_size(cx, ty);
        if size > 0 && data.chunks(size).all(|element| element == &data[..size]) {
            data.truncate(size);
        }
        Self { ty, data: data.into() }
    }

    /// The scalar type that the elements of `ty` are made of, and how many make one: two if complex.
    pub(crate) fn layout(cx: &Context, ty: Type) -> Option<(Type, usize)> {
        let element = ty.element(cx)?;
        match element.kind(cx) {
            TypeKind::Complex(part) => Some((*part, 2)),
            _ => element.scalar_width().map(|_| (element, 1)),
        }
    }

    fn element_size(cx: &Context, ty: Type) -> usize {
        let size = |(scalar, parts): (Type, usize)| Some(scalar.scalar_width()?.div_ceil(8) as usize * parts);
        Self::layout(cx, ty).and_then(size).unwrap_or(0)
    }

    /// Whether one element stands for all.
    pub fn is_splat(&self, cx: &Context) -> bool {
        self.data.len() == Self::element_size(cx, self.ty)
    }

    /// The bits of the integer or floating-point element at `index`.
    pub fn element(&self, cx: &Context, index: usize) -> Option<ApInt> {
        let width = self.ty.element(cx)?.scalar_width()?;
        let size = width.div_ceil(8) as usize;
        let start = if self.data.len() == size { 0 } else { index * size };
        Some(ApInt::from_le_bytes(width, self.data.get(start..start + size)?))
    }
}

/// `dense_resource<name> : tensor<4xf32>`: elements whose data is at the end of the file, or missing.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Resource {
    /// The shaped type.
    pub ty: Type,
    /// The key in the file's resources.
    pub name: Ident,
    /// The data.
    pub blob: Blob,
}

/// The data of a resource. The parser fills it after the attributes that share it exist, so two
/// blobs are equal only if one is a clone of the other.
#[derive(Clone, Default, Debug)]
pub struct Blob(Arc<OnceLock<(u32, Box<[u8]>)>>);

impl Blob {
    /// The alignment and the bytes, if the file had them.
    pub fn get(&self) -> Option<(u32, &[u8])> {
        self.0.get().map(|(alignment, data)| (*alignment, &**data))
    }

    pub(crate) fn fill(&self, alignment: u32, data: &[u8]) {
        self.0.get_or_init(|| (alignment, data.into()));
    }
}

impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Blob {}

impl Hash for Blob {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}
