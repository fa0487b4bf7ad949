//! Integer and floating-point arithmetic on scalars, vectors and tensors.

mod casts;
mod flags;
mod float;
mod fold_float;
mod fold_int;
mod hooks;
mod int;
mod lanes;
mod patterns;
pub(crate) mod real;
mod rules;
mod values;

pub use casts::*;
pub use flags::*;
pub use float::*;
pub(crate) use fold_float::{format_of, with_sign};
pub use fold_int::negated;
pub(crate) use hooks::family_hooks;
pub use int::*;
use kopt_ir::{Dialect, ops};
pub use lanes::fold_lanes;
pub use rules::RULES;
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
