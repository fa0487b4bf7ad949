//! Between memrefs and pointers, for code that has both. `lower-memref` removes these ops.

use kopt_ir::accept::MemRef;
use kopt_ir::{Body, Builder, MemRefType, Op, Result, Type, TypeKind, Value, Values, Verify, op};

use super::{Offset, Ptr, Space};
use crate::Build;
use crate::memref::{self, Extent, Extents};

/// The pointer from which the offset of a memref counts.
///
/// ```mlir
/// %base = mem.base_of %x : memref<?xf32> -> !mem.ptr<generic>
/// ```
#[op("mem.base_of")]
#[format("$memref attr-dict `:` type($memref) `->` type($result)")]
#[traits(PURE)]
#[implements(Verify)]
pub struct BaseOf {
    memref: Operand<MemRef>,
    result: Output<Ptr>,
}

/// The memref of rank 0 at a pointer. `memref.reinterpret_cast` gives it a shape.
///
/// ```mlir
/// %first = mem.as_memref %base : !mem.ptr<generic> -> memref<f32>
/// ```
#[op("mem.as_memref")]
#[format("$ptr attr-dict `:` type($ptr) `->` type($result)")]
#[traits(PURE)]
#[implements(Verify)]
pub struct AsMemRef {
    ptr: Operand<Ptr>,
    result: Output<MemRef>,
}

fn verify_spaces(ir: &Body, op: Op, memref: Value, ptr: Value) -> Result<()> {
    if memref::space_of(ir, memref::type_of(ir, memref)) != Space::of(ir, ptr) {
        return Err(ir.error(op, "needs a memref and a pointer of one memory space"));
    }
    Ok(())
}

impl Verify for BaseOf {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_spaces(ir, *self, self.memref(ir), self.result(ir))
    }
}

impl Verify for AsMemRef {
    fn verify(self, ir: &Body) -> Result<()> {
        let result = self.result(ir);
        if !memref::shape_of(ir, result).is_empty() || memref::type_of(ir, result).layout.is_some() {
            return Err(ir.error(self, "gives a memref of rank 0 with the identity layout"));
        }
        verify_spaces(ir, *self, result, self.ptr(ir))
    }
}

/// A strided memref taken apart, as upstream's descriptors hold it. Its numbers are `index` values that count elements.
pub struct Descriptor {
    /// The pointer from which `offset` counts.
    pub base: Value,
    /// The offset, then the size of each dimension, then the stride of each.
    pub numbers: Values,
}

impl Descriptor {
    /// The parts of `source`, unless its type has no known rank, strides or address space.
    pub fn of(b: &mut Builder, source: Value) -> Option<Self> {
        let ty = b.ty(source).as_memref(b)?.clone();
        let rank = memref::strided(b, &ty)?.strides.len();
        let pointer = memref::space_of(b, &ty)?.ptr(b);
        let mut results = vec![Type::INDEX; 2 + 2 * rank];
        results[0] = first_element(b, &ty);
        let metadata = b.build_plain(memref::ExtractStridedMetadata::DEF, &[source], &results);
        let numbers = b.results(metadata).iter().skip(1).collect();
        Some(Self { base: BaseOf::build(b, source, pointer), numbers })
    }

    /// The memref of type `ty` with these parts, if there can be one. What the type fixes is taken from there.
    pub fn join(&self, b: &mut Builder, ty: Type) -> Option<Value> {
        let wanted = ty.as_memref(b)?.clone();
        let layout = memref::strided(b, &wanted)?;
        let space = memref::space_of(b, &wanted)?;
        let rank = layout.strides.len();
        if self.numbers.len() != 1 + 2 * rank {
            return None;
        }
        let fixed = [layout.offset].into_iter().chain(wanted.shape.clone()?).chain(layout.strides);
        let extent = |(fixed, &number)| match fixed {
            kopt_ir::DYNAMIC => Extent::Dynamic(number),
            _ => Extent::Static(fixed),
        };
        let all: Extents = fixed.zip(&self.numbers).map(extent).collect();
        let base = b.cast_ptr(self.base, space);
        let first = first_element(b, &wanted);
        let first = AsMemRef::build(b, base, first);
        let lists = [&all[..1], &all[1..=rank], &all[1 + rank..]];
        let [offsets, sizes, strides] = lists.map(|list| memref::with_constants(b, list, |_| false));
        Some(memref::ReinterpretCast::build(
            b, first, &offsets.1, &sizes.1, &strides.1, &offsets.0, &sizes.0, &strides.0, ty,
        ))
    }

    /// The address of the element at `indices`, where each takes `size` bytes.
    pub fn address(&self, b: &mut Builder, indices: &[Value], size: u64) -> Value {
        let strides = &self.numbers[1 + self.numbers.len() / 2..];
        let position = indices.iter().zip(strides).fold(self.numbers[0], |position, (&index, &stride)| {
            let step = b.muli(index, stride);
            b.addi(position, step)
        });
        let position = b.sext(position, Type::I64);
        let bytes = b.muli(position, size as i64);
        Offset::build(b, self.base, bytes, true)
    }
}

/// The type of rank 0 with the elements and the memory space of `ty`.
fn first_element(b: &Builder, ty: &MemRefType) -> Type {
    Type::new(b, TypeKind::MemRef(MemRefType { shape: Some(Default::default()), layout: None, ..ty.clone() }))
}
