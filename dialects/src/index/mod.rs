//! Arithmetic on `index`, as in upstream MLIR. Each op means what its namesake in `arith` does on 64 bits.

mod patterns;

use kopt_ir::accept::{I1, Index, IntOrIndex};
use kopt_ir::props::{Bool, IndexInt};
use kopt_ir::text::{Hints, NameHints};
use kopt_ir::{
    ApInt, Attr, Body, Builder, Canonicalize, Dialect, Fold, Folded, Op, OpDef, Result, Type, Value, Verify,
    keyword_enum, op, ops,
};

pub use self::patterns::RULES;
use crate::arith::{IntBinary, IntPredicate};

/// The `index` dialect.
pub static DIALECT: Dialect = Dialect {
    enums: &[Predicate::DEF],
    constant: Some(materialize),
    ..Dialect::new(
        "index",
        "Arithmetic on `index`, as in upstream MLIR.",
        &[BINARY_OPS, ops![Cmp, CastS, CastU, SizeOf, Constant, BoolConstant]],
    )
};

fn materialize(b: &mut Builder, value: Attr, ty: Type) -> Option<Value> {
    let number = value.as_i64(b).filter(|_| value.ty(b) == Some(ty))?;
    match ty {
        Type::INDEX => Some(Constant::build(b, number)),
        Type::I1 => Some(BoolConstant::build(b, number != 0)),
        _ => None,
    }
}

/// The family of the ops that combine two indices, with the `arith` op that does the same.
#[derive(Clone, Copy)]
pub struct Binary(pub IntBinary);

impl Binary {
    /// The declaration of every member.
    pub const DEFS: &[&OpDef] = BINARY_OPS;
}

fn fold_binary(ir: &Body, kind: IntBinary, lhs: Value, constants: &[Option<Attr>]) -> Option<Folded> {
    let rhs = constants[1]?.as_int(ir)?;
    match (constants[0].and_then(|lhs| lhs.as_int(ir)), kind, rhs.to_i64()?) {
        (Some(lhs), ..) => Some(Attr::from_bits(ir, Type::INDEX, kind.evaluate(lhs, rhs)?).into()),
        (_, IntBinary::AddI | IntBinary::SubI, 0) | (_, IntBinary::MulI, 1) => Some(lhs.into()),
        (_, IntBinary::MulI, 0) => constants[1].map(Folded::from),
        _ => None,
    }
}

macro_rules! binary_ops {
    ($($(#[$meta:meta])* $op:ident $name:literal $same:ident [$($traits:ident),*];)*) => {
        const BINARY_OPS: &[&OpDef] = ops![$($op),*];
        $(
            #[op($name)]
            $(#[$meta])*
            #[format("$lhs `,` $rhs attr-dict")]
            #[traits($($traits),*)]
            #[family(Binary(IntBinary::$same))]
            #[implements(Fold, Canonicalize)]
            pub struct $op {
                lhs: Operand<Index>,
                rhs: Operand<Index>,
                #[fixed]
                result: Output<Index>,
            }

            impl Fold for $op {
                fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
                    fold_binary(ir, IntBinary::$same, self.lhs(ir), constants)
                }
            }

            impl Canonicalize for $op {
                fn canonicalize(self, b: &mut Builder) -> bool {
                    RULES.apply(self, b)
                }
            }
        )*
    };
}

binary_ops! {
    /** The sum, wrapped. */ Add "index.add" AddI [PURE, COMMUTATIVE];
    /** The difference, wrapped. */ Sub "index.sub" SubI [PURE];
    /** The product, wrapped. */ Mul "index.mul" MulI [PURE, COMMUTATIVE];
    /** The signed quotient, rounded toward zero. */ DivS "index.divs" DivSI [NO_EFFECT];
    /** The unsigned quotient. */ DivU "index.divu" DivUI [NO_EFFECT];
    /** The signed quotient, rounded up. */ CeilDivS "index.ceildivs" CeilDivSI [NO_EFFECT];
    /** The unsigned quotient, rounded up. */ CeilDivU "index.ceildivu" CeilDivUI [NO_EFFECT];
    /** The signed quotient, rounded down. */ FloorDivS "index.floordivs" FloorDivSI [NO_EFFECT];
    /** The remainder with the sign of `lhs`. */ RemS "index.rems" RemSI [NO_EFFECT];
    /** The unsigned remainder. */ RemU "index.remu" RemUI [NO_EFFECT];
    /** The signed maximum. */ MaxS "index.maxs" MaxSI [PURE, COMMUTATIVE];
    /** The unsigned maximum. */ MaxU "index.maxu" MaxUI [PURE, COMMUTATIVE];
    /** The signed minimum. */ MinS "index.mins" MinSI [PURE, COMMUTATIVE];
    /** The unsigned minimum. */ MinU "index.minu" MinUI [PURE, COMMUTATIVE];
    /** A left shift. */ Shl "index.shl" ShLI [PURE];
    /** A right shift that fills with the sign. */ ShrS "index.shrs" ShRSI [PURE];
    /** A right shift that fills with zeros. */ ShrU "index.shru" ShRUI [PURE];
    /** The bits set in both. */ And "index.and" AndI [PURE, COMMUTATIVE];
    /** The bits set in either. */ Or "index.or" OrI [PURE, COMMUTATIVE];
    /** The bits set in exactly one. */ Xor "index.xor" XOrI [PURE, COMMUTATIVE];
}

keyword_enum! {
    /// How indices are compared.
    pub enum Predicate("index.cmp_predicate", Spaced) {
        Eq = "eq", Ne = "ne", Slt = "slt", Sle = "sle", Sgt = "sgt", Sge = "sge",
        Ult = "ult", Ule = "ule", Ugt = "ugt", Uge = "uge",
    }
}

impl From<Predicate> for IntPredicate {
    fn from(predicate: Predicate) -> Self {
        Self::ALL[predicate as usize]
    }
}

/// Compares indices.
///
/// ```mlir
/// %less = index.cmp slt(%a, %b)
/// ```
#[op("index.cmp")]
#[format("`` $pred `(` $lhs `,` $rhs `)` attr-dict")]
#[traits(PURE)]
#[implements(Fold, Canonicalize)]
pub struct Cmp {
    pred: Property<Predicate>,
    lhs: Operand<Index>,
    rhs: Operand<Index>,
    #[fixed]
    result: Output<I1>,
}

impl Fold for Cmp {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let predicate = IntPredicate::from(self.pred(ir));
        if self.lhs(ir) == self.rhs(ir) {
            return Some(Attr::bool(ir, predicate.accepts(std::cmp::Ordering::Equal)).into());
        }
        let rhs = constants[1]?.as_int(ir)?;
        let holds = match constants[0] {
            Some(lhs) => predicate.evaluate(lhs.as_int(ir)?, rhs),
            None => patterns::compare_bounded(ir, predicate, self.lhs(ir), rhs)?,
        };
        Some(Attr::bool(ir, holds).into())
    }
}

/// Converts between `index` and an integer, extending with the sign.
#[op("index.casts")]
#[format("$input attr-dict `:` type($input) `to` type($result)")]
#[traits(PURE)]
#[implements(Verify, Fold)]
pub struct CastS {
    input: Operand<IntOrIndex>,
    result: Output<IntOrIndex>,
}

/// Converts between `index` and an integer, extending with zeros.
#[op("index.castu")]
#[format("$input attr-dict `:` type($input) `to` type($result)")]
#[traits(PURE)]
#[implements(Verify, Fold)]
pub struct CastU {
    input: Operand<IntOrIndex>,
    result: Output<IntOrIndex>,
}

fn verify_cast(ir: &Body, op: Op) -> Result<()> {
    let [from, to] = [ir.operands(op)[0], ir.result(op)].map(|value| ir.ty(value) == Type::INDEX);
    if from != to { Ok(()) } else { Err(ir.error(op, "converts between index and an integer type")) }
}

impl Verify for CastS {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_cast(ir, *self)
    }
}

impl Verify for CastU {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_cast(ir, *self)
    }
}

fn fold_cast(
    ir: &Body,
    result: Value,
    input: Option<Attr>,
    resize: fn(&ApInt, u32) -> ApInt,
) -> Option<Folded> {
    let ty = ir.ty(result);
    Some(Attr::from_bits(ir, ty, resize(input?.as_int(ir)?, ty.scalar_width()?)).into())
}

impl Fold for CastS {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        fold_cast(ir, self.result(ir), constants[0], ApInt::sext)
    }
}

impl Fold for CastU {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        fold_cast(ir, self.result(ir), constants[0], ApInt::zext)
    }
}

/// The number of bits in an `index`, which is 64.
#[op("index.sizeof")]
#[format("attr-dict")]
#[traits(PURE)]
pub struct SizeOf {
    #[fixed]
    result: Output<Index>,
}

/// An index.
#[op("index.constant")]
#[format("attr-dict $value")]
#[traits(PURE, CONSTANT)]
#[implements(NameHints)]
pub struct Constant {
    value: Property<IndexInt>,
    #[fixed]
    result: Output<Index>,
}

impl NameHints for Constant {
    fn name_hints(&self, ir: &Body, hints: &mut Hints) {
        hints.name(self.result(ir), format_args!("idx{}", self.value(ir)));
    }
}

/// `true` or `false`.
#[op("index.bool.constant")]
#[format("attr-dict $value")]
#[traits(PURE, CONSTANT)]
#[implements(NameHints)]
pub struct BoolConstant {
    value: Property<Bool>,
    #[fixed]
    result: Output<I1>,
}

impl NameHints for BoolConstant {
    fn name_hints(&self, ir: &Body, hints: &mut Hints) {
        hints.name(self.result(ir), self.value(ir));
    }
}
