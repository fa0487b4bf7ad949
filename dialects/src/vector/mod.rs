//! Values of several lanes, as in upstream MLIR. Lanes are numbered in row-major order.
//!
//! The middle level keeps `extract`, `insert`, `from_elements` and `broadcast` of a scalar, on
//! vectors of one dimension; `lower-vectors` expresses the rest by those.

mod folds;
mod lanes;
mod math;
mod memory;
mod patterns;
mod print;
mod syntax;

use kopt_ir::{Body, Dialect, Op, Value, ops};
pub use lanes::*;
pub use math::*;
pub use memory::*;
pub use print::*;

/// The `vector` dialect.
pub static DIALECT: Dialect = Dialect {
    enums: &[CombiningKind::DEF, Punctuation::DEF],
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
            ops![Fma, Reduction, Load, Store, Print],
        ],
    )
};

/// The sizes of the vector `value`; none for a scalar.
pub fn shape_of(ir: &Body, value: Value) -> &[i64] {
    ir.ty(value).as_vector(ir).map_or(&[], |vector| &vector.shape)
}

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
