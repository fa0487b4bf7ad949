//! Values of several lanes, as in upstream MLIR. Lanes are numbered in row-major order.
//!
//! The middle level keeps `extract`, `insert`, `from_elements` and `broadcast` of a scalar, on
//! vectors of one dimension; `expand-vector-ops` and `lower-vectors` express the rest by those.

mod folds;
mod lanes;
mod masked_memory;
mod masks;
mod math;
mod memory;
mod patterns;
mod print;
mod reductions;
mod shape;
mod shape_patterns;
mod slice_patterns;
mod slices;
mod syntax;
mod transfer;
mod transfer_patterns;

use kopt_ir::{Body, Dialect, Op, Value, ops};
pub use lanes::*;
pub use masked_memory::*;
pub use masks::*;
pub use math::*;
pub use memory::*;
pub use print::*;
pub use reductions::*;
pub use shape::{coordinates, fixed_lanes, lane_at, shape_of};
pub use slices::*;
pub use transfer::*;

/// The `vector` dialect.
pub static DIALECT: Dialect = Dialect {
    enums: &[CombiningKind::DEF, Punctuation::DEF, IteratorType::DEF],
    ..Dialect::new(
        "vector",
        "Values of several lanes.",
        &[
            ops![
                Extract,
                Insert,
                FromElements,
                ToElements,
                Broadcast,
                ShapeCast,
                Transpose,
                Shuffle,
                BitCast,
                Step
            ],
            ops![ExtractStridedSlice, InsertStridedSlice, Interleave, Deinterleave],
            ops![Contract, OuterProduct, MultiReduction, Scan],
            ops![CreateMask, ConstantMask, Mask, Yield, TransferRead, TransferWrite, TypeCast],
            ops![MaskedLoad, MaskedStore, ExpandLoad, CompressStore, Gather, Scatter],
            ops![Fma, Reduction, Load, Store, Print],
        ],
    )
};

/// The value of each lane, if `op` makes a vector of one dimension out of scalars.
#[doc(hidden)]
pub fn scalar_lanes(ir: &Body, op: Op) -> Option<Vec<Value>> {
    if !ir.is::<FromElements>(op) && !ir.is::<Broadcast>(op) {
        return None;
    }
    let operands = ir.operands(op);
    let lanes = ir.ty(ir.result(op)).lanes(ir)?;
    let are_scalars = operands.iter().all(|&operand| ir.ty(operand).as_vector(ir).is_none());
    are_scalars.then(|| operands.iter().copied().cycle().take(lanes).collect())
}
