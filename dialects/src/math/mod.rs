//! Mathematical functions.

mod folds;

#[doc(hidden)]
pub use folds::acosh;
use kopt_ir::accept::{BoolLike, FloatLike, IntLike};
use kopt_ir::text::{Hints, NameHints};
use kopt_ir::{Body, Builder, Dialect, Fold, Value, op, ops};

use crate::arith::{FastMath, bool_like, family_hooks};
use crate::family::family;

/// The `math` dialect.
pub static DIALECT: Dialect = Dialect::new(
    "math",
    "Mathematical functions, as in upstream MLIR.",
    &[Unary::DEFS, Binary::DEFS, IntUnary::DEFS, Classify::DEFS, ops![Fma, ClampF, SinCos, FPowI, IPowI]],
);

/// Declares a family whose members take `operands` of one type and give that type.
macro_rules! functions {
    ($(#[$doc:meta])* $family:ident($($operand:ident),+) $format:literal $fields:tt $($(#[$meta:meta])* $op:ident $name:literal;)*) => {
        family! { $(#[$doc])* pub enum $family { $($op),* } }

        impl $family {
            /// Makes this op without flags.
            pub fn build(self, b: &mut Builder, $($operand: Value),+) -> Value {
                let operands = [$($operand),+];
                let op = b.build_plain(self.def(), &operands, &[b.ty(operands[0])]);
                b.result(op)
            }
        }

        $(
            #[op($name)]
            $(#[$meta])*
            #[format($format)]
            #[traits(PURE, ELEMENTWISE)]
            #[family($family::$op)]
            #[implements(Fold)]
            pub struct $op $fields

            family_hooks!($family::$op: Fold);
        )*
    };
}

functions! {
    /// The functions of one float.
    Unary(operand) "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)" {
        operand: Operand<FloatLike>,
        #[default] fastmath: Property<FastMath>,
        #[same_type(operand)] result: Output<FloatLike>,
    }
    /** The magnitude. */ AbsF "math.absf";
    /** The arc cosine. */ Acos "math.acos";
    /** The inverse hyperbolic cosine. */ Acosh "math.acosh";
    /** The arc sine. */ Asin "math.asin";
    /** The inverse hyperbolic sine. */ Asinh "math.asinh";
    /** The arc tangent. */ Atan "math.atan";
    /** The inverse hyperbolic tangent. */ Atanh "math.atanh";
    /** The cube root. */ Cbrt "math.cbrt";
    /** Rounds up to a whole number. */ Ceil "math.ceil";
    /** The cosine. */ Cos "math.cos";
    /** The hyperbolic cosine. */ Cosh "math.cosh";
    /** The error function. */ Erf "math.erf";
    /** One minus the error function. */ Erfc "math.erfc";
    /** e to the power of the operand. */ Exp "math.exp";
    /** 2 to the power of the operand. */ Exp2 "math.exp2";
    /** `exp(x) - 1`, accurate near zero. */ ExpM1 "math.expm1";
    /** Rounds down to a whole number. */ Floor "math.floor";
    /** The natural logarithm. */ Log "math.log";
    /** The logarithm to base 10. */ Log10 "math.log10";
    /** `log(1 + x)`, accurate near zero. */ Log1p "math.log1p";
    /** The logarithm to base 2. */ Log2 "math.log2";
    /** Rounds to a whole number, ties away from zero. */ Round "math.round";
    /** Rounds to a whole number, ties to even. */ RoundEven "math.roundeven";
    /** One over the square root. */ Rsqrt "math.rsqrt";
    /** The sine. */ Sin "math.sin";
    /** The hyperbolic sine. */ Sinh "math.sinh";
    /** The square root, correctly rounded. */ Sqrt "math.sqrt";
    /** The tangent. */ Tan "math.tan";
    /** The hyperbolic tangent. */ Tanh "math.tanh";
    /** Rounds toward zero to a whole number. */ Trunc "math.trunc";
}

functions! {
    /// The functions of two floats.
    Binary(lhs, rhs) "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)" {
        lhs: Operand<FloatLike>,
        #[same_type(lhs)] rhs: Operand<FloatLike>,
        #[default] fastmath: Property<FastMath>,
        #[same_type(lhs)] result: Output<FloatLike>,
    }
    /** The angle of the point (`rhs`, `lhs`). */ Atan2 "math.atan2";
    /** The magnitude of `lhs` with the sign of `rhs`. */ CopySign "math.copysign";
    /** `lhs` to the power of `rhs`. */ PowF "math.powf";
}

functions! {
    /// The functions of one integer.
    IntUnary(operand) "$operand attr-dict `:` type($result)" {
        operand: Operand<IntLike>,
        #[same_type(operand)] result: Output<IntLike>,
    }
    /** The magnitude; that of the least value is itself. */ AbsI "math.absi";
    /** The number of leading zero bits; the width for zero. */ Ctlz "math.ctlz";
    /** The number of trailing zero bits; the width for zero. */ Cttz "math.cttz";
    /** The number of set bits. */ CtPop "math.ctpop";
}

family! {
    /// The tests for a class of floats.
    pub enum Classify { IsFinite, IsInf, IsNaN, IsNormal }
}

macro_rules! classes {
    ($($(#[$meta:meta])* $op:ident $name:literal;)*) => {$(
        #[op($name)]
        $(#[$meta])*
        #[format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)")]
        #[traits(PURE, ELEMENTWISE)]
        #[family(Classify::$op)]
        #[implements(Fold)]
        pub struct $op {
            operand: Operand<FloatLike>,
            #[default]
            fastmath: Property<FastMath>,
            #[type_from(operand, bool_like)]
            result: Output<BoolLike>,
        }

        family_hooks!(Classify::$op: Fold);
    )*};
}

classes! {
    /** Whether the operand is neither infinite nor NaN. */ IsFinite "math.isfinite";
    /** Whether the operand is infinite. */ IsInf "math.isinf";
    /** Whether the operand is NaN. */ IsNaN "math.isnan";
    /** Whether the operand is finite, and neither zero nor subnormal. */ IsNormal "math.isnormal";
}

/// `a * b + c`, rounded once.
#[op("math.fma")]
#[format("$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")]
#[traits(PURE, ELEMENTWISE)]
pub struct Fma {
    a: Operand<FloatLike>,
    #[same_type(a)]
    b: Operand<FloatLike>,
    #[same_type(a)]
    c: Operand<FloatLike>,
    #[default]
    fastmath: Property<FastMath>,
    #[same_type(a)]
    result: Output<FloatLike>,
}

/// `value`, kept between `min` and `max`.
#[op("math.clampf")]
#[format("$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")]
#[traits(PURE, ELEMENTWISE)]
pub struct ClampF {
    value: Operand<FloatLike>,
    #[same_type(value)]
    min: Operand<FloatLike>,
    #[same_type(value)]
    max: Operand<FloatLike>,
    #[default]
    fastmath: Property<FastMath>,
    #[same_type(value)]
    result: Output<FloatLike>,
}

/// The sine and the cosine.
#[op("math.sincos")]
#[format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)")]
#[traits(PURE, ELEMENTWISE)]
#[implements(NameHints)]
pub struct SinCos {
    operand: Operand<FloatLike>,
    #[default]
    fastmath: Property<FastMath>,
    #[same_type(operand)]
    sin: Output<FloatLike>,
    #[same_type(operand)]
    cos: Output<FloatLike>,
}

impl NameHints for SinCos {
    fn name_hints(&self, ir: &Body, hints: &mut Hints) {
        hints.name(self.sin(ir), "sin");
        hints.name(self.cos(ir), "cos");
    }
}

/// A float to the power of a signed integer.
#[op("math.fpowi")]
#[format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)")]
#[traits(PURE, ELEMENTWISE)]
pub struct FPowI {
    lhs: Operand<FloatLike>,
    rhs: Operand<IntLike>,
    #[default]
    fastmath: Property<FastMath>,
    #[same_type(lhs)]
    result: Output<FloatLike>,
}

/// A signed integer to the power of another, wrapped.
#[op("math.ipowi")]
#[format("$lhs `,` $rhs attr-dict `:` type($result)")]
#[traits(PURE, ELEMENTWISE)]
#[implements(Fold)]
pub struct IPowI {
    lhs: Operand<IntLike>,
    #[same_type(lhs)]
    rhs: Operand<IntLike>,
    #[same_type(lhs)]
    result: Output<IntLike>,
}

/// The unit attribute of an inexact function that is not folded, so that it gives the device's bits for a constant too.
pub const ON_DEVICE: &str = "math.on_device";
