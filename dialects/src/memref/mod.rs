//! Multi-dimensional buffers, as in upstream MLIR.
//!
//! Element `[i, j]` of a memref lies `offset + i * strides[0] + j * strides[1]` elements after its
//! base. [`strided`] tells which of those numbers the type fixes.

mod access;
mod layout;
mod patterns;
mod reshape;
mod reshape_patterns;
mod resize;
mod storage;
mod syntax;
mod transfer;
mod view_patterns;
mod views;

pub use access::*;
use kopt_ir::{Body, Builder, DYNAMIC, Dialect, MemRefType, Type, Value, ops};
pub use layout::*;
pub(crate) use patterns::{skip_cast, skip_forgetting, skips_casts};
pub use reshape::*;
pub use resize::*;
pub use storage::*;
pub(crate) use syntax::{parse_extents, parse_extents_in, print_extents, print_extents_in};
pub use transfer::*;
pub use views::*;

use crate::Build;

/// The `memref` dialect.
pub static DIALECT: Dialect = Dialect::new(
    "memref",
    "Multi-dimensional buffers with strided layouts.",
    &[
        ops![Alloc, Alloca, Dealloc, AllocaScope, AllocaScopeReturn, Global, GetGlobal],
        ops![Load, Store, Copy, AtomicRmw, GenericAtomicRmw, AtomicYield],
        ops![
            Dim,
            Rank,
            ExtractStridedMetadata,
            ExtractAlignedPointerAsIndex,
            AssumeAlignment,
            DistinctObjects
        ],
        ops![Cast, MemorySpaceCast, ReinterpretCast, SubView, View, CollapseShape, ExpandShape],
        resize::OPS,
        transfer::OPS,
    ],
);

/// The type of `value`, which must be a memref.
pub fn type_of(ir: &Body, value: Value) -> &MemRefType {
    ir.ty(value).as_memref(ir).expect("a memref")
}

/// The sizes of the memref `value`; none if its rank is unknown.
pub fn shape_of(ir: &Body, value: Value) -> &[i64] {
    type_of(ir, value).shape.as_deref().unwrap_or_default()
}

/// The size of dimension `dim` of `memref`: a constant if its type tells.
pub fn build_size(b: &mut Builder, memref: Value, dim: usize) -> Value {
    match shape_of(b, memref)[dim] {
        DYNAMIC => {
            let dim = b.int(Type::INDEX, dim as i64);
            let size = Dim::build(b, memref, dim);
            b.folded(size)
        }
        size => b.int(Type::INDEX, size),
    }
}
