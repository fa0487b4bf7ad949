//! Conversions between number types.

use kopt_ir::accept::{Any, FixedIntLike, FloatLike};
use kopt_ir::{Builder, Type, Value, op};

use super::{FastMath, Overflow, Rounding};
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
}

macro_rules! casts {
    ($($(#[$meta:meta])* $op:ident $name:literal $from:ident -> $to:ident, $format:literal {$($flags:tt)*})*) => {$(
        #[op($name)]
        $(#[$meta])*
        #[format($format)]
        #[traits(PURE, ELEMENTWISE)]
        #[family(Cast::$op)]
        pub struct $op {
            input: Operand<$from>,
            result: Output<$to>,
            $($flags)*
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
