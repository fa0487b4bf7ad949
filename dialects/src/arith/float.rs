//! Arithmetic on floats. Results are rounded to nearest, ties to even.

use kopt_ir::accept::{BoolLike, FloatLike};
use kopt_ir::{Builder, Canonicalize, Fold, Value, op};

use super::{FastMath, FloatPredicate, bool_like};
use crate::arith::family_hooks;
use crate::family::family;

family! {
    /// The ops that take two floats of one type and give a third.
    pub enum FloatBinary { AddF, SubF, MulF, DivF, RemF, MaximumF, MinimumF, MaxNumF, MinNumF }
}

impl FloatBinary {
    /// Makes this op without flags.
    pub fn build(self, b: &mut Builder, lhs: Value, rhs: Value) -> Value {
        let op = b.build_plain(self.def(), &[lhs, rhs], &[b.ty(lhs)]);
        b.result(op)
    }
}

macro_rules! float_binary {
    ($($(#[$meta:meta])* $op:ident $name:literal [$($traits:ident),*];)*) => {$(
        #[op($name)]
        $(#[$meta])*
        #[format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")]
        #[traits(PURE, ELEMENTWISE, $($traits),*)]
        #[family(FloatBinary::$op)]
        #[implements(Fold, Canonicalize)]
        pub struct $op {
            lhs: Operand<FloatLike>,
            #[same_type(lhs)]
            rhs: Operand<FloatLike>,
            #[default]
            fastmath: Property<FastMath>,
            #[same_type(lhs)]
            result: Output<FloatLike>,
        }

        family_hooks!(FloatBinary::$op: Fold, Canonicalize);
    )*};
}

float_binary! {
    /// The sum.
    AddF "arith.addf" [COMMUTATIVE];
    /// The difference.
    SubF "arith.subf" [];
    /// The product.
    MulF "arith.mulf" [COMMUTATIVE];
    /// The quotient.
    DivF "arith.divf" [];
    /// The exact remainder with the sign of `lhs`, as C's `fmod`.
    RemF "arith.remf" [];
    /// The greater; NaN if either is, and +0 above -0.
    MaximumF "arith.maximumf" [COMMUTATIVE];
    /// The lesser; NaN if either is, and -0 below +0.
    MinimumF "arith.minimumf" [COMMUTATIVE];
    /// The greater; the other if one is NaN.
    MaxNumF "arith.maxnumf" [COMMUTATIVE];
    /// The lesser; the other if one is NaN.
    MinNumF "arith.minnumf" [COMMUTATIVE];
}

/// The operand with its sign flipped.
#[op("arith.negf")]
#[format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")]
#[traits(PURE, ELEMENTWISE)]
#[implements(Fold)]
pub struct NegF {
    operand: Operand<FloatLike>,
    #[default]
    fastmath: Property<FastMath>,
    #[same_type(operand)]
    result: Output<FloatLike>,
}

/// Compares floats.
#[op("arith.cmpf")]
#[format("$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)")]
#[traits(PURE, ELEMENTWISE)]
#[implements(Fold, Canonicalize)]
pub struct CmpF {
    predicate: Property<FloatPredicate>,
    lhs: Operand<FloatLike>,
    #[same_type(lhs)]
    rhs: Operand<FloatLike>,
    #[default]
    fastmath: Property<FastMath>,
    #[type_from(lhs, bool_like)]
    result: Output<BoolLike>,
}
