//! Constants and choices.

use kopt_ir::accept::{Any, BoolLike};
use kopt_ir::{Attr, Context, Type, op};

/// The result of comparing values of type `ty`: `i1` in the same shape.
pub fn bool_like(cx: &Context, ty: Type) -> Option<Type> {
    Some(ty.with_scalar(cx, Type::I1))
}

/// A number, or a vector or tensor of numbers.
///
/// ```mlir
/// %c = arith.constant 42 : i32
/// ```
#[op("arith.constant")]
#[format("attr-dict $value")]
#[traits(PURE, CONSTANT)]
pub struct Constant {
    value: Property<Attr>,
    #[same_type(value)]
    result: Output<Any>,
}

/// `true_value` where `condition` holds, else `false_value`. Poison on the other side does not matter.
#[op("arith.select")]
#[traits(PURE)]
pub struct Select {
    condition: Operand<BoolLike>,
    true_value: Operand<Any>,
    #[same_type(true_value)]
    false_value: Operand<Any>,
    #[same_type(true_value)]
    result: Output<Any>,
}
