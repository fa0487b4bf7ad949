//! Undefined behaviour.

use kopt_ir::accept::Any;
use kopt_ir::text::{ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{Attr, Body, Builder, Context, Dialect, ParametricDef, Result, Type, Value, op, ops};

/// The `ub` dialect.
pub static DIALECT: Dialect = Dialect {
    attrs: &[&POISON],
    constant: Some(|b, value, ty| is_poison(b, value).then(|| Poison::build(b, value, ty))),
    ..Dialect::new("ub", "Poison and unreachable code, as in upstream MLIR.", &[ops![Poison, Unreachable]])
};

/// `#ub.poison`
pub static POISON: ParametricDef = ParametricDef::new("ub.poison", "The constant that is poison.", &[]);

/// A value that makes what is computed from it poison, and a branch or an access on it undefined.
#[op("ub.poison")]
#[traits(PURE, CONSTANT)]
#[implements(Syntax)]
pub struct Poison {
    value: Property<Attr>,
    result: Output<Any>,
}

impl Syntax for Poison {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        p.attr_dict(op)?;
        let value = if p.at("<") { p.enclosed("<", ">", Parser::attr)? } else { poison_attr(p.cx()) };
        op.set_attr("value", value)?;
        p.expect(":")?;
        op.results.push(p.ty()?);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.attr_dict(ir, self, &["value"]);
        if !is_poison(ir, self.value(ir)) {
            p.list(" <", ">", [self.value(ir)], Printer::attr);
        }
        p.text(" : ");
        p.ty(ir.ty(self.result(ir)));
    }
}

/// `#ub.poison`, which a fold gives for a result that is poison.
pub fn poison_attr(cx: &Context) -> Attr {
    Attr::dialect(cx, &POISON, &[])
}

/// Whether `constant` is poison.
pub fn is_poison(cx: &Context, constant: Attr) -> bool {
    constant.as_dialect(cx, &POISON).is_some()
}

/// Makes poison of type `ty`.
pub fn poison(b: &mut Builder, ty: Type) -> Value {
    Poison::build(b, poison_attr(b), ty)
}

/// Ends a block that is never reached.
#[op("ub.unreachable")]
#[format("attr-dict")]
#[traits(TERMINATOR, NO_EFFECT)]
pub struct Unreachable {}
