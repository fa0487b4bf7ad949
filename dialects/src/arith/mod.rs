//! Integer and floating-point arithmetic on scalars, vectors and tensors.

mod casts;
mod flags;
mod float;
mod int;
mod values;

pub use casts::*;
pub use flags::*;
pub use float::*;
pub use int::*;
use kopt_ir::{Dialect, ops};
pub use values::*;

/// The `arith` dialect.
pub static DIALECT: Dialect = Dialect {
    enums: &[FastMath::DEF, Overflow::DEF],
    constant: Some(|b, value, ty| (value.ty(b) == Some(ty)).then(|| Constant::build(b, value))),
    ..Dialect::new(
        "arith",
        "Integer and floating-point arithmetic, as in upstream MLIR.",
        &[
            IntBinary::DEFS,
            FloatBinary::DEFS,
            Cast::DEFS,
            ops![Constant, Select, CmpI, CmpF, NegF, AddUIExtended, MulSIExtended, MulUIExtended],
            ops![ScalingExtF, ScalingTruncF],
        ],
    )
};
