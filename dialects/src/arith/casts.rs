//! Conversions between number types.

use kopt_ir::accept::{Any, FixedIntLike, FloatLike};
use kopt_ir::{Body, Builder, Canonicalize, Fold, Op, Result, Type, TypeKind, Value, Verify, op};

use super::{FastMath, Overflow, Rounding};
use crate::arith::family_hooks;
use crate::family::family;

family! {
    /// The ops that convert one number to another type.
    pub enum Cast { ExtUI, ExtSI, TruncI, ExtF, TruncF, UIToFP, SIToFP, FPToUI, FPToSI, IndexCast, IndexCastUI, Bitcast }
}

impl Cast {
    /// Makes this op without flags.
    pub fn build(self, b: &mut Builder, input: Value, to: Type) -> Value {
        let op = b.build_plain(self.def(), &[input], &[to]);
        b.result(op)
    }

    fn verify(self, ir: &Body, op: Op) -> Result<()> {
        let input = ir.ty(ir.operands(op)[0]);
        let result = ir.ty(ir.result(op));
        let (from, to) = (input.element(ir).unwrap_or(input), result.element(ir).unwrap_or(result));
        let is_number = |ty: Type| ty.is_int() || ty.is_float();
        let fits = match self {
            Self::ExtUI | Self::ExtSI | Self::ExtF => from.scalar_width() < to.scalar_width(),
            Self::TruncI | Self::TruncF => from.scalar_width() > to.scalar_width(),
            Self::IndexCast | Self::IndexCastUI => {
                from == Type::INDEX && to.is_int() || from.is_int() && to == Type::INDEX
            }
            Self::Bitcast => is_number(from) && is_number(to) && from.scalar_width() == to.scalar_width(),
            Self::UIToFP | Self::SIToFP | Self::FPToUI | Self::FPToSI => true,
        };
        let encoding =
            |ty: Type| if let TypeKind::Tensor(tensor) = ty.kind(ir) { tensor.encoding } else { None };
        if fits && input.shape(ir) == result.shape(ir) && encoding(input) == encoding(result) {
            return Ok(());
        }
        let input = input.display(ir);
        let result = result.display(ir);
        Err(ir.error(
            op,
            format_args!("operand type '{input}' and result type '{result}' are cast incompatible"),
        ))
    }
}

macro_rules! casts {
    ($($(#[$meta:meta])* $op:ident $name:literal $from:ident -> $to:ident, $format:literal {$($flags:tt)*})*) => {$(
        #[op($name)]
        $(#[$meta])*
        #[format($format)]
        #[traits(PURE, ELEMENTWISE)]
        #[family(Cast::$op)]
        #[implements(Verify, Fold, Canonicalize)]
        pub struct $op {
            input: Operand<$from>,
            result: Output<$to>,
            $($flags)*
        }

        family_hooks!(Cast::$op: Fold, Canonicalize);

        impl Verify for $op {
            fn verify(self, ir: &Body) -> Result<()> {
                Cast::$op.verify(ir, *self)
            }
        }
    )*};
}

casts! {
    /// Widens an integer with zeros.
    ExtUI "arith.extui" FixedIntLike -> FixedIntLike, "$input attr-dict `:` type($input) `to` type($result)" {}
    /// Widens an integer with its sign.
    ExtSI "arith.extsi" FixedIntLike -> FixedIntLike, "$input attr-dict `:` type($input) `to` type($result)" {}
    /// Drops the high bits of an integer.
    TruncI "arith.trunci" FixedIntLike -> FixedIntLike,
    "$input (`overflow` `` $overflowFlags^)? attr-dict `:` type($input) `to` type($result)" {
        #[default] #[name("overflowFlags")] overflow: Property<Overflow>,
    }
    /// Widens a float, exactly.
    ExtF "arith.extf" FloatLike -> FloatLike,
    "$input (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `to` type($result)" {
        #[default] fastmath: Property<Option<FastMath>>,
    }
    /// Rounds a float to a narrower format.
    TruncF "arith.truncf" FloatLike -> FloatLike,
    "$input ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `to` type($result)" {
        #[default] #[name("roundingmode")] rounding: Property<Option<Rounding>>,
        #[default] fastmath: Property<Option<FastMath>>,
    }
    /// The float nearest to an unsigned integer.
    UIToFP "arith.uitofp" FixedIntLike -> FloatLike, "$input attr-dict `:` type($input) `to` type($result)" {}
    /// The float nearest to a signed integer.
    SIToFP "arith.sitofp" FixedIntLike -> FloatLike, "$input attr-dict `:` type($input) `to` type($result)" {}
    /// Rounds toward zero to an unsigned integer; poison if that does not fit.
    FPToUI "arith.fptoui" FloatLike -> FixedIntLike, "$input attr-dict `:` type($input) `to` type($result)" {}
    /// Rounds toward zero to a signed integer; poison if that does not fit.
    FPToSI "arith.fptosi" FloatLike -> FixedIntLike, "$input attr-dict `:` type($input) `to` type($result)" {}
    /// Converts to or from `index`, extending with the sign.
    IndexCast "arith.index_cast" Any -> Any, "$input attr-dict `:` type($input) `to` type($result)" {}
    /// Converts to or from `index`, extending with zeros.
    IndexCastUI "arith.index_castui" Any -> Any, "$input attr-dict `:` type($input) `to` type($result)" {}
    /// Reads the bits of a number as another type of the same width.
    Bitcast "arith.bitcast" Any -> Any, "$input attr-dict `:` type($input) `to` type($result)" {}
}

/// Widens a float and multiplies it by `scale`, as the microscaling formats need.
#[op("arith.scaling_extf")]
#[format(
    "$input `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `,` type($scale) `to` type($result)"
)]
#[traits(PURE, ELEMENTWISE, UNSUPPORTED)]
pub struct ScalingExtF {
    input: Operand<FloatLike>,
    scale: Operand<FloatLike>,
    result: Output<FloatLike>,
    #[default]
    fastmath: Property<Option<FastMath>>,
}

/// Divides a float by `scale` and rounds it to a narrower format.
#[op("arith.scaling_truncf")]
#[format(
    "$input `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `,` type($scale) `to` type($result)"
)]
#[traits(PURE, ELEMENTWISE, UNSUPPORTED)]
pub struct ScalingTruncF {
    input: Operand<FloatLike>,
    scale: Operand<FloatLike>,
    result: Output<FloatLike>,
    #[default]
    #[name("roundingmode")]
    rounding: Property<Option<Rounding>>,
    #[default]
    fastmath: Property<Option<FastMath>>,
}
