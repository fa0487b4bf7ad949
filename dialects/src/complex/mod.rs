//! Complex numbers, as in upstream MLIR. Functions with a branch cut take their principal values.
//!
//! `expand-complex` leaves only `create`, `re` and `im`, which `lower-vectors` turns into ops on two lanes.

mod folds;
mod number;

use kopt_ir::accept::{Any, Float, I1, Int};
use kopt_ir::props::Array;
use kopt_ir::text::{Hints, NameHints};
use kopt_ir::{
    Attr, Body, Builder, Canonicalize, Context, Dialect, Fold, Result, Type, TypeKind, Value, Verify,
    constraints, op, ops,
};

use crate::arith::{FastMath, family_hooks};
use crate::family::family;

/// The `complex` dialect.
pub static DIALECT: Dialect = Dialect {
    attrs: &[&number::NUMBER],
    constant: Some(constant),
    ..Dialect::new(
        "complex",
        "Complex numbers.",
        &[ops![Constant, Create, Bitcast, Equal, NotEqual, Powi], Measure::DEFS, Unary::DEFS, Binary::DEFS],
    )
};

/// The type of the real part and of the imaginary one, if `ty` is a complex type.
pub fn part_type(cx: &Context, ty: Type) -> Option<Type> {
    if let TypeKind::Complex(part) = ty.kind(cx) { Some(*part) } else { None }
}

constraints! {
    pub Complex "a complex type with floating-point parts" = |cx, ty| part_type(cx, ty).is_some_and(Type::is_float);
    pub AnyComplex "a complex type" = |cx, ty| part_type(cx, ty).is_some();
}

/// The number with these two parts.
///
/// ```mlir
/// %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
/// ```
#[op("complex.constant")]
#[format("$value attr-dict `:` type($result)")]
#[traits(PURE, CONSTANT)]
#[implements(Verify, NameHints)]
pub struct Constant {
    value: Property<Array>,
    result: Output<AnyComplex>,
}

fn are_parts_of(cx: &Context, parts: &[Attr], ty: Type) -> bool {
    let is_part = |part: &Attr| part.ty(cx) == part_type(cx, ty) && part.splat_bits(cx).is_some();
    parts.len() == 2 && parts.iter().all(is_part)
}

fn constant(b: &mut Builder, value: Attr, ty: Type) -> Option<Value> {
    let parts = value.as_array(b)?.to_vec();
    are_parts_of(b, &parts, ty).then(|| Constant::build(b, &parts, ty))
}

impl Verify for Constant {
    fn verify(self, ir: &Body) -> Result<()> {
        if are_parts_of(ir, self.value(ir), ir.ty(self.result(ir))) {
            return Ok(());
        }
        Err(ir.error(self, "expects two numbers of the type of the result's parts"))
    }
}

impl NameHints for Constant {
    fn name_hints(&self, ir: &Body, hints: &mut Hints) {
        hints.name(self.result(ir), "cst");
    }
}

/// The number with these two parts.
///
/// ```mlir
/// %z = complex.create %x, %y : complex<f32>
/// ```
#[op("complex.create")]
#[format("$real `,` $imaginary attr-dict `:` type($result)")]
#[traits(PURE)]
#[implements(Fold)]
pub struct Create {
    #[type_from(result, part_type)]
    real: Operand<Float>,
    #[type_from(result, part_type)]
    imaginary: Operand<Float>,
    result: Output<Complex>,
}

impl Create {
    /// Makes the number with these parts.
    pub fn of(b: &mut Builder, real: Value, imaginary: Value) -> Value {
        Self::build(b, real, imaginary, Type::new(b, TypeKind::Complex(b.ty(real))))
    }
}

/// The bits of a complex number as one number, or the other way round. The real part has the low bits.
#[op("complex.bitcast")]
#[format("$operand attr-dict `:` type($operand) `to` type($result)")]
#[traits(PURE)]
#[implements(Verify, Fold, Canonicalize)]
pub struct Bitcast {
    operand: Operand<Any>,
    result: Output<Any>,
}

impl Verify for Bitcast {
    fn verify(self, ir: &Body) -> Result<()> {
        let from = ir.ty(self.operand(ir));
        let to = ir.ty(self.result(ir));
        let fills = |complex, whole: Type| {
            let width = part_type(ir, complex).and_then(Type::scalar_width).map(|width| 2 * width);
            width.is_some() && width == whole.scalar_width() && whole != Type::INDEX
        };
        if from == to || fills(from, to) || fills(to, from) {
            return Ok(());
        }
        Err(ir.error(self, "expects a complex number on one side, and a number of as many bits on the other"))
    }
}

macro_rules! comparisons {
    ($($(#[$meta:meta])* $op:ident $name:literal;)*) => {$(
        #[op($name)]
        $(#[$meta])*
        #[format("$lhs `,` $rhs attr-dict `:` type($lhs)")]
        #[traits(PURE)]
        pub struct $op {
            lhs: Operand<Complex>,
            #[same_type(lhs)]
            rhs: Operand<Complex>,
            #[fixed]
            result: Output<I1>,
        }
    )*};
}

comparisons! {
    /** Whether both parts are equal. */ Equal "complex.eq";
    /** Whether a part differs, or is NaN. */ NotEqual "complex.neq";
}

/// A complex number to the power of a signed integer.
#[op("complex.powi")]
#[format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)")]
#[traits(PURE)]
pub struct Powi {
    lhs: Operand<Complex>,
    rhs: Operand<Int>,
    #[default]
    fastmath: Property<FastMath>,
    #[same_type(lhs)]
    result: Output<Complex>,
}

macro_rules! functions {
    ($(#[$doc:meta])* $family:ident $format:literal $fields:tt $($(#[$meta:meta])* $op:ident $name:literal;)*) => {
        family! {
            $(#[$doc])*
            pub enum $family { $($op),* }
        }
        $(
            #[op($name)]
            $(#[$meta])*
            #[format($format)]
            #[traits(PURE)]
            #[family($family::$op)]
            #[implements(Fold, Canonicalize)]
            pub struct $op $fields

            family_hooks!($family::$op: Fold);

            impl Canonicalize for $op {
                fn canonicalize(self, b: &mut Builder) -> bool {
                    b.apply(*self, folds::negated_part)
                }
            }
        )*
    };
}

functions! {
    /// The real functions of a complex number.
    Measure "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)" {
        operand: Operand<Complex>,
        #[default]
        fastmath: Property<FastMath>,
        #[type_from(operand, part_type)]
        result: Output<Float>,
    }
    /** The real part. */ Re "complex.re";
    /** The imaginary part. */ Im "complex.im";
    /** The magnitude. */ Abs "complex.abs";
    /** The argument, from -π to π. */ Angle "complex.angle";
}

functions! {
    /// The functions of one complex number.
    Unary "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)" {
        operand: Operand<Complex>,
        #[default]
        fastmath: Property<FastMath>,
        #[same_type(operand)]
        result: Output<Complex>,
    }
    /** The conjugate. */ Conj "complex.conj";
    /** The cosine. */ Cos "complex.cos";
    /** e to the power of the operand. */ Exp "complex.exp";
    /** `exp(z) - 1`, accurate near zero. */ Expm1 "complex.expm1";
    /** The natural logarithm. */ Log "complex.log";
    /** `log(1 + z)`, accurate near zero. */ Log1p "complex.log1p";
    /** Both parts with their signs flipped. */ Neg "complex.neg";
    /** One over the square root. */ Rsqrt "complex.rsqrt";
    /** The operand over its magnitude; zero for zero. */ Sign "complex.sign";
    /** The sine. */ Sin "complex.sin";
    /** The square root. */ Sqrt "complex.sqrt";
    /** The tangent. */ Tan "complex.tan";
    /** The hyperbolic tangent. */ Tanh "complex.tanh";
}

functions! {
    /// The functions of two complex numbers.
    Binary "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)" {
        lhs: Operand<Complex>,
        #[same_type(lhs)]
        rhs: Operand<Complex>,
        #[default]
        fastmath: Property<FastMath>,
        #[same_type(lhs)]
        result: Output<Complex>,
    }
    /** The sum. */ Add "complex.add";
    /** The difference. */ Sub "complex.sub";
    /** The product. */ Mul "complex.mul";
    /** The quotient. */ Div "complex.div";
    /** `lhs` to the power of `rhs`. */ Pow "complex.pow";
    /** `-i log((rhs + i lhs) / sqrt(lhs² + rhs²))` */ Atan2 "complex.atan2";
}
