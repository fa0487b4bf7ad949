//! Arithmetic that only vectors have.

use kopt_ir::accept::{Any, FloatLike, Vector};
use kopt_ir::{ApInt, Body, Builder, Canonicalize, Result, Type, Value, Verify, keyword_enum, op};

use super::reductions::expect_kind;
use super::shape_of;
use crate::Build;
use crate::arith::{FastMath, FloatBinary, IntBinary};
use crate::memref::element_type;

/// `lhs * rhs + acc` in each lane, rounded once.
#[op("vector.fma")]
#[format("$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)")]
#[traits(PURE, ELEMENTWISE)]
pub struct Fma {
    lhs: Operand<FloatLike>,
    #[same_type(lhs)]
    rhs: Operand<Vector>,
    #[same_type(lhs)]
    acc: Operand<Vector>,
    #[same_type(lhs)]
    result: Output<Vector>,
}

keyword_enum! {
    /// How a reduction combines two values.
    pub enum CombiningKind("vector.kind", Angled) {
        Add = "add", Mul = "mul", MinUI = "minui", MinSI = "minsi", MinNumF = "minnumf", MaxUI = "maxui", MaxSI = "maxsi",
        MaxNumF = "maxnumf", And = "and", Or = "or", Xor = "xor", MaximumF = "maximumf", MinimumF = "minimumf",
    }
}

impl CombiningKind {
    /// The op that combines two integers so, and the one that combines two floats.
    fn ops(self) -> (Option<IntBinary>, Option<FloatBinary>) {
        match self {
            Self::Add => (Some(IntBinary::AddI), Some(FloatBinary::AddF)),
            Self::Mul => (Some(IntBinary::MulI), Some(FloatBinary::MulF)),
            Self::MinUI => (Some(IntBinary::MinUI), None),
            Self::MinSI => (Some(IntBinary::MinSI), None),
            Self::MaxUI => (Some(IntBinary::MaxUI), None),
            Self::MaxSI => (Some(IntBinary::MaxSI), None),
            Self::And => (Some(IntBinary::AndI), None),
            Self::Or => (Some(IntBinary::OrI), None),
            Self::Xor => (Some(IntBinary::XOrI), None),
            Self::MinNumF => (None, Some(FloatBinary::MinNumF)),
            Self::MaxNumF => (None, Some(FloatBinary::MaxNumF)),
            Self::MinimumF => (None, Some(FloatBinary::MinimumF)),
            Self::MaximumF => (None, Some(FloatBinary::MaximumF)),
        }
    }

    /// Whether it can combine values of the scalar type `ty`.
    pub fn applies_to(self, ty: Type) -> bool {
        let (int, float) = self.ops();
        int.is_some() && (ty.is_int() || ty == Type::INDEX) || float.is_some() && ty.is_float()
    }

    /// The scalar of type `ty` that leaves any other as it is when the two are combined.
    pub fn build_identity(self, b: &mut Builder, ty: Type) -> Value {
        let width = ty.scalar_width().expect("a number type");
        match self {
            Self::Add if ty.is_float() => b.float(ty, -0.0),
            Self::Mul if ty.is_float() => b.float(ty, 1.0),
            Self::MinNumF | Self::MaxNumF => b.float(ty, f64::NAN),
            Self::MinimumF => b.float(ty, f64::INFINITY),
            Self::MaximumF => b.float(ty, f64::NEG_INFINITY),
            Self::Add | Self::Or | Self::Xor | Self::MaxUI => b.int(ty, 0),
            Self::Mul => b.int(ty, 1),
            Self::And | Self::MinUI => b.int(ty, -1),
            Self::MinSI => b.bits(ty, ApInt::signed_max(width)),
            Self::MaxSI => b.bits(ty, ApInt::signed_min(width)),
        }
    }

    /// Combines two scalars or vectors of a type that it applies to.
    pub fn combine(self, b: &mut Builder, lhs: Value, rhs: Value) -> Value {
        match self.ops() {
            (_, Some(float)) if b.ty(lhs).scalar(b).is_float() => float.build(b, lhs, rhs),
            (int, _) => int.expect("a kind that applies to the type").build(b, lhs, rhs),
        }
    }
}

/// Combines `acc`, if there is one, and the lanes of a vector of at most one dimension, first to last.
///
/// ```mlir
/// %sum = vector.reduction <add>, %v : vector<4xf32> into f32
/// ```
#[op("vector.reduction")]
#[format(
    "` ` `<` $kind `>` `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($result)"
)]
#[traits(PURE)]
#[implements(Verify, Canonicalize)]
pub struct Reduction {
    kind: Property<CombiningKind>,
    vector: Operand<Vector>,
    #[type_from(vector, element_type)]
    acc: OptionalOperand<Any>,
    #[default]
    fastmath: Property<FastMath>,
    #[type_from(vector, element_type)]
    result: Output<Any>,
}

impl Verify for Reduction {
    fn verify(self, ir: &Body) -> Result<()> {
        if shape_of(ir, self.vector(ir)).len() > 1 {
            return Err(ir.error(self, "needs a vector of at most one dimension"));
        }
        expect_kind(ir, *self, self.kind(ir), self.result(ir))
    }
}
