//! Arithmetic that front ends emit and upstream's `arith` and `math` lack.

mod folds;
mod subnormals;
mod verify;

use kopt_ir::accept::{Any, BoolLike, FixedIntLike, FloatLike};
use kopt_ir::{Dialect, Fold, Verify, keyword_enum, op, ops};
pub use subnormals::Subnormals;

use crate::arith::{FastMath, bool_like};

/// The `num` dialect.
pub static DIALECT: Dialect = Dialect {
    enums: &[Checked::DEF, Function::DEF, Estimate::DEF, Subnormals::DEF],
    ..Dialect::new(
        "num",
        "Arithmetic that front ends emit and upstream's dialects lack.",
        &[ops![
            Freeze,
            WithOverflow,
            Saturating,
            FunnelLeft,
            FunnelRight,
            ByteSwap,
            BitReverse,
            ToIntSaturating,
            Call,
            Approx
        ]],
    )
};

keyword_enum! {
    /// An operation whose exact result may not fit.
    pub enum Checked("num.checked", Angled) {
        AddS = "adds", AddU = "addu", SubS = "subs", SubU = "subu", MulS = "muls", MulU = "mulu",
    }
}

keyword_enum! {
    /// A function of C's, OpenCL's or CUDA's math library.
    pub enum Function("num.function", Angled) {
        Exp10 = "exp10", SinPi = "sinpi", CosPi = "cospi", TanPi = "tanpi", Logb = "logb",
        Tgamma = "tgamma", Lgamma = "lgamma", ErfInv = "erfinv", NormCdf = "normcdf",
        Hypot = "hypot", NextAfter = "nextafter", Remainder = "remainder",
        Erfcx = "erfcx", ErfcInv = "erfcinv",
        J0 = "j0", J1 = "j1", Y0 = "y0", Y1 = "y1", I0 = "cyl_bessel_i0", I1 = "cyl_bessel_i1",
        /// `(float, i32) -> float`, which is NaN for a negative order
        Jn = "jn",
        /// `(float, i32) -> float`, which is NaN for a negative order
        Yn = "yn",
        /// `(float, i32) -> float`
        Ldexp = "ldexp",
        /// `float -> (float, i32)`
        Frexp = "frexp",
        /// `float -> i32`
        Ilogb = "ilogb",
    }
}

keyword_enum! {
    /// A function that hardware estimates in one instruction.
    pub enum Estimate("num.estimate", Angled) {
        /// `1 / x`, within 2.5 ULP in `f32` and to 20 bits in `f64`.
        Rcp = "rcp",
        /// `1 / sqrt(x)`, within 2 ULP in `f32` and to 20 bits in `f64`.
        Rsqrt = "rsqrt",
        /// `2^x` in `f32`, within 2 ULP.
        Exp2 = "exp2",
        /// In `f32`, with an absolute error near 1.
        Log2 = "log2",
        /// In `f32`, with an absolute error that grows with the argument.
        Sin = "sin",
        /// In `f32`, with an absolute error that grows with the argument.
        Cos = "cos",
    }
}

/// The operand, or some fixed value where that is poison or undefined.
#[op("num.freeze")]
#[format("$operand attr-dict `:` type($operand)")]
#[traits(PURE, ELEMENTWISE)]
#[implements(Fold)]
pub struct Freeze {
    operand: Operand<Any>,
    #[same_type(operand)]
    result: Output<Any>,
}

/// The wrapped result, and whether it differs from the exact one.
#[op("num.with_overflow")]
#[format("$kind $lhs `,` $rhs attr-dict `:` type($lhs)")]
#[traits(PURE, ELEMENTWISE)]
#[implements(Fold)]
pub struct WithOverflow {
    kind: Property<Checked>,
    lhs: Operand<FixedIntLike>,
    #[same_type(lhs)]
    rhs: Operand<FixedIntLike>,
    #[same_type(lhs)]
    result: Output<FixedIntLike>,
    #[type_from(lhs, bool_like)]
    overflow: Output<BoolLike>,
}

/// The value of the type that is nearest to the exact result.
#[op("num.saturating")]
#[format("$kind $lhs `,` $rhs attr-dict `:` type($lhs)")]
#[traits(PURE, ELEMENTWISE)]
#[implements(Fold)]
pub struct Saturating {
    kind: Property<Checked>,
    lhs: Operand<FixedIntLike>,
    #[same_type(lhs)]
    rhs: Operand<FixedIntLike>,
    #[same_type(lhs)]
    result: Output<FixedIntLike>,
}

macro_rules! funnels {
    ($($(#[$meta:meta])* $op:ident $name:literal;)*) => {$(
        #[op($name)]
        $(#[$meta])*
        #[format("$high `,` $low `,` $amount attr-dict `:` type($high)")]
        #[traits(PURE, ELEMENTWISE)]
        #[implements(Fold)]
        pub struct $op {
            high: Operand<FixedIntLike>,
            #[same_type(high)]
            low: Operand<FixedIntLike>,
            #[same_type(high)]
            amount: Operand<FixedIntLike>,
            #[same_type(high)]
            result: Output<FixedIntLike>,
        }
    )*};
}

funnels! {
    /// The high half of `high:low` shifted left by `amount` modulo the width.
    FunnelLeft "num.fshl";
    /// The low half of `high:low` shifted right by `amount` modulo the width.
    FunnelRight "num.fshr";
}

macro_rules! reversals {
    ($($(#[$meta:meta])* $op:ident $name:literal;)*) => {$(
        #[op($name)]
        $(#[$meta])*
        #[format("$operand attr-dict `:` type($operand)")]
        #[traits(PURE, ELEMENTWISE)]
        pub struct $op {
            operand: Operand<FixedIntLike>,
            #[same_type(operand)]
            result: Output<FixedIntLike>,
        }
    )*};
}

reversals! {
    /// The bytes in the opposite order.
    #[implements(Fold, Verify)]
    ByteSwap "num.bswap";
    /// The bits in the opposite order.
    #[implements(Fold)]
    BitReverse "num.bitreverse";
}

/// Rounds toward zero to the nearest integer of the result's type; NaN gives 0.
#[op("num.to_int_sat")]
#[format("(`signed` $signed^)? $input attr-dict `:` type($input) `to` type($result)")]
#[traits(PURE, ELEMENTWISE)]
#[implements(Verify)]
pub struct ToIntSaturating {
    input: Operand<FloatLike>,
    result: Output<FixedIntLike>,
    signed: Property<bool>,
}

/// A library function, with C's meaning.
///
/// ```mlir
/// %r = num.call hypot(%x, %y) : (f32, f32) -> f32
/// ```
#[op("num.call")]
#[format(
    "$function `(` $args `)` (`fastmath` `` $fastmath^)? attr-dict `:` functional-type($args, $results)"
)]
#[traits(PURE, ELEMENTWISE)]
#[implements(Verify)]
pub struct Call {
    function: Property<Function>,
    args: Operands<Any>,
    results: Outputs<Any>,
    #[default]
    fastmath: Property<FastMath>,
}

/// The hardware's estimate of a function. It may take subnormal operands and results for zero.
///
/// ```mlir
/// %r = num.approx rcp %x : f32
/// ```
#[op("num.approx")]
#[format("$kind $operand attr-dict `:` type($operand)")]
#[traits(PURE, ELEMENTWISE)]
#[implements(Verify)]
pub struct Approx {
    kind: Property<Estimate>,
    operand: Operand<FloatLike>,
    #[same_type(operand)]
    result: Output<FloatLike>,
}
