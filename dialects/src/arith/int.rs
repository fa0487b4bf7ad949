//! Arithmetic on integers.

use kopt_ir::accept::{BoolLike, IntLike};
use kopt_ir::text::{Hints, NameHints};
use kopt_ir::{Body, Builder, Canonicalize, Fold, Speculation, Value, op};

use super::{IntPredicate, Overflow, bool_like};
use crate::arith::family_hooks;
use crate::family::family;

family! {
    /// The ops that take two integers of one type and give a third.
    pub enum IntBinary {
        AddI, SubI, MulI, DivUI, DivSI, CeilDivUI, CeilDivSI, FloorDivSI, RemUI, RemSI,
        AndI, OrI, XOrI, ShLI, ShRUI, ShRSI, MaxSI, MaxUI, MinSI, MinUI,
    }
}

impl IntBinary {
    /// Makes this op without flags.
    pub fn build(self, b: &mut Builder, lhs: Value, rhs: Value) -> Value {
        let op = b.build_plain(self.def(), &[lhs, rhs], &[b.ty(lhs)]);
        b.result(op)
    }
}

macro_rules! int_binary {
    ($format:literal $flags:tt $($(#[$meta:meta])* $op:ident $name:literal [$($traits:ident),*] $($more:ident)?;)*) => {
        $(int_binary!(@one $format $flags $(#[$meta])* $op $name [$($traits),*] $($more)?);)*
    };
    (@one $format:literal {$($flags:tt)*} $(#[$meta:meta])* $op:ident $name:literal [$($traits:ident),*] $($more:ident)?) => {
        #[op($name)]
        $(#[$meta])*
        #[format($format)]
        #[traits(ELEMENTWISE, $($traits),*)]
        #[family(IntBinary::$op)]
        #[implements(Fold, Canonicalize, $($more)?)]
        pub struct $op {
            lhs: Operand<IntLike>,
            #[same_type(lhs)]
            rhs: Operand<IntLike>,
            #[same_type(lhs)]
            result: Output<IntLike>,
            $($flags)*
        }

        family_hooks!(IntBinary::$op: Fold, Canonicalize);
    };
}

int_binary! {
    "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)"
    { #[default] #[name("overflowFlags")] overflow: Property<Overflow>, }
    /// The sum, wrapped.
    AddI "arith.addi" [PURE, COMMUTATIVE];
    /// The difference, wrapped.
    SubI "arith.subi" [PURE];
    /// The low half of the product.
    MulI "arith.muli" [PURE, COMMUTATIVE];
    /// A left shift; poison if the amount is the width or more.
    ShLI "arith.shli" [PURE];
}

int_binary! {
    "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)"
    { #[default] #[name("isExact")] is_exact: Property<bool>, }
    /// The unsigned quotient; undefined for a divisor of zero.
    DivUI "arith.divui" [NO_EFFECT] Speculation;
    /// The signed quotient, rounded toward zero; undefined for a divisor of zero and on overflow.
    DivSI "arith.divsi" [NO_EFFECT] Speculation;
    /// A right shift that fills with zeros; poison if the amount is the width or more.
    ShRUI "arith.shrui" [PURE];
    /// A right shift that fills with the sign; poison if the amount is the width or more.
    ShRSI "arith.shrsi" [PURE];
}

int_binary! {
    "$lhs `,` $rhs attr-dict `:` type($result)" {}
    /// The unsigned quotient, rounded up.
    CeilDivUI "arith.ceildivui" [NO_EFFECT] Speculation;
    /// The signed quotient, rounded up.
    CeilDivSI "arith.ceildivsi" [NO_EFFECT] Speculation;
    /// The signed quotient, rounded down.
    FloorDivSI "arith.floordivsi" [NO_EFFECT] Speculation;
    /// The unsigned remainder; undefined for a divisor of zero.
    RemUI "arith.remui" [NO_EFFECT] Speculation;
    /// The remainder with the sign of `lhs`; undefined for a divisor of zero, and where the quotient overflows.
    RemSI "arith.remsi" [NO_EFFECT] Speculation;
    /// The bits set in both.
    AndI "arith.andi" [PURE, COMMUTATIVE];
    /// The bits set in either.
    OrI "arith.ori" [PURE, COMMUTATIVE];
    /// The bits set in exactly one.
    XOrI "arith.xori" [PURE, COMMUTATIVE];
    /// The signed maximum.
    MaxSI "arith.maxsi" [PURE, COMMUTATIVE];
    /// The unsigned maximum.
    MaxUI "arith.maxui" [PURE, COMMUTATIVE];
    /// The signed minimum.
    MinSI "arith.minsi" [PURE, COMMUTATIVE];
    /// The unsigned minimum.
    MinUI "arith.minui" [PURE, COMMUTATIVE];
}

/// Compares integers.
///
/// ```mlir
/// %less = arith.cmpi slt, %a, %b : i32
/// ```
#[op("arith.cmpi")]
#[format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)")]
#[traits(PURE, ELEMENTWISE)]
#[implements(Fold, Canonicalize)]
pub struct CmpI {
    predicate: Property<IntPredicate>,
    lhs: Operand<IntLike>,
    #[same_type(lhs)]
    rhs: Operand<IntLike>,
    #[type_from(lhs, bool_like)]
    result: Output<BoolLike>,
}

/// The wrapped sum, and its carry.
#[op("arith.addui_extended")]
#[format("$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)")]
#[traits(PURE, ELEMENTWISE, COMMUTATIVE)]
#[implements(Fold, Canonicalize, NameHints)]
pub struct AddUIExtended {
    lhs: Operand<IntLike>,
    #[same_type(lhs)]
    rhs: Operand<IntLike>,
    #[same_type(lhs)]
    sum: Output<IntLike>,
    #[type_from(lhs, bool_like)]
    overflow: Output<BoolLike>,
}

impl NameHints for AddUIExtended {
    fn name_hints(&self, ir: &Body, hints: &mut Hints) {
        hints.name(self.sum(ir), "sum");
        hints.name(self.overflow(ir), "overflow");
    }
}

macro_rules! extended_product {
    ($($(#[$meta:meta])* $op:ident $name:literal;)*) => {$(
        #[op($name)]
        $(#[$meta])*
        #[format("$lhs `,` $rhs attr-dict `:` type($lhs)")]
        #[traits(PURE, ELEMENTWISE, COMMUTATIVE)]
        #[implements(Fold, Canonicalize, NameHints)]
        pub struct $op {
            lhs: Operand<IntLike>,
            #[same_type(lhs)]
            rhs: Operand<IntLike>,
            #[same_type(lhs)]
            low: Output<IntLike>,
            #[same_type(lhs)]
            high: Output<IntLike>,
        }

        impl NameHints for $op {
            fn name_hints(&self, ir: &Body, hints: &mut Hints) {
                hints.name(self.low(ir), "low");
                hints.name(self.high(ir), "high");
            }
        }
    )*};
}

extended_product! {
    /// Both halves of the signed product.
    MulSIExtended "arith.mulsi_extended";
    /// Both halves of the unsigned product.
    MulUIExtended "arith.mului_extended";
}
