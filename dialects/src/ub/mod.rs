//! Undefined behaviour.

use kopt_ir::accept::Any;
use kopt_ir::{Attr, Builder, Dialect, ParametricDef, Type, Value, op, ops};

/// The `ub` dialect.
pub static DIALECT: Dialect = Dialect {
    attrs: &[&POISON],
    constant: Some(|b, value, ty| {
        value.as_dialect(b, &POISON).is_some().then(|| Poison::build(b, value, ty))
    }),
    ..Dialect::new("ub", "Poison and unreachable code, as in upstream MLIR.", &[ops![Poison, Unreachable]])
};

/// `#ub.poison`
pub static POISON: ParametricDef = ParametricDef::new("ub.poison", "The constant that is poison.", &[]);

/// A value that makes what is computed from it poison, and a branch or an access on it undefined.
#[op("ub.poison")]
#[traits(PURE, CONSTANT)]
pub struct Poison {
    value: Property<Attr>,
    result: Output<Any>,
}

/// Makes poison of type `ty`.
pub fn poison(b: &mut Builder, ty: Type) -> Value {
    Poison::build(b, Attr::dialect(b, &POISON, &[]), ty)
}

/// Ends a block that is never reached.
#[op("ub.unreachable")]
#[format("attr-dict")]
#[traits(TERMINATOR, NO_EFFECT)]
pub struct Unreachable {}
