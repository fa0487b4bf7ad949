//! Loop nests over whole memrefs or tensors, as in upstream MLIR.
//!
//! Each op is a `linalg.generic` in effect: a box of iterations, a map from that box into each operand, and a region
//! that computes the elements of the outputs. [`Structured`] gives those parts for any of them. Only the ops on memrefs
//! are lowered; tensors need upstream's bufferization first.

mod generic;
mod named;
mod patterns;
mod payload;
mod structured;
mod syntax;
mod table;

pub use generic::*;
use kopt_ir::{Dialect, ops};
pub use named::*;
pub use payload::{ElementwiseKind, TypeFn};
pub use structured::{IteratorType, Loops, Nest, Shaped, Structured, Tensor};
pub use table::*;

/// The `linalg` dialect.
pub static DIALECT: Dialect = Dialect {
    enums: &[IteratorType::DEF, TypeFn::DEF, ElementwiseKind::DEF],
    ..Dialect::new(
        "linalg",
        "Loop nests over whole memrefs or tensors.",
        &[
            ops![Generic, Yield, Index, Map, Reduce, Transpose, Broadcast],
            ops![Contract, Elementwise],
            table::FILL_AND_COPY,
            table::POINTWISE,
            table::MATMULS,
            table::PRODUCTS,
            table::WINDOWED,
        ],
    )
};
