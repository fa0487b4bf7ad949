//! The ops, with their syntax, folds and meaning.

use kopt::interp::Evaluate;
use kopt::ir::text::{ParsedOp, Parser, Printer, Syntax};
use kopt::ir::{ApInt, Attr, Body, Builder, Fold, Folded, Result, Type, Value, Verify, op};

use crate::number::{Dual, F32, Number, TYPE, float_attr, float_of};

/// A constant, written as its value and its slope.
///
/// ```mlir
/// %two = dual.constant 2.0 : f32 slope 0.0 : f32
/// ```
#[op("dual.constant")]
#[traits(PURE, CONSTANT)]
#[implements(Syntax, Verify, Evaluate)]
pub struct Constant {
    literal: Property<Attr>,
    #[fixed]
    result: Output<Number>,
}

impl Constant {
    pub fn number(self, ir: &Body) -> Option<Dual> {
        Dual::of_attr(ir, self.literal(ir))
    }
}

/// Lets folds of any op give dual numbers.
pub(crate) fn materialize(b: &mut Builder, value: Attr, _: Type) -> Option<Value> {
    Dual::of_attr(b, value).map(|_| Constant::build(b, value))
}

impl Syntax for Constant {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let float = |p: &mut Parser| {
            float_of(p.cx(), p.attr()?).ok_or_else(|| p.error("a dual number's parts are f32"))
        };
        let value = float(p)?;
        p.expect("slope")?;
        let literal = Dual { value, slope: float(p)? }.attr(p.cx());
        op.set::<Attr>("literal", literal);
        op.results.push(Type::dialect(p.cx(), &TYPE, &[]));
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        let Dual { value, slope } = self.number(ir).expect("a verified constant");
        p.display(format_args!(
            " {} slope {}",
            float_attr(ir, value).display(ir),
            float_attr(ir, slope).display(ir)
        ));
        p.attr_dict(ir, *self, &["literal"]);
    }
}

impl Verify for Constant {
    fn verify(self, ir: &Body) -> Result<()> {
        self.number(ir).map(drop).ok_or_else(|| ir.error(self, "needs a #dual.literal of two f32"))
    }
}

impl Evaluate for Constant {
    fn evaluate(&self, ir: &Body, _: &[ApInt]) -> Option<Vec<ApInt>> {
        Some(vec![self.number(ir)?.bits()])
    }
}

/// A dual number from its parts.
#[op("dual.make")]
#[format("$value `slope` $slope attr-dict")]
#[traits(PURE)]
#[implements(Fold, Evaluate)]
pub struct Make {
    value: Operand<F32>,
    slope: Operand<F32>,
    #[fixed]
    result: Output<Number>,
}

impl Fold for Make {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        Some(
            Dual { value: float_of(ir, constants[0]?)?, slope: float_of(ir, constants[1]?)? }.attr(ir).into(),
        )
    }
}

impl Evaluate for Make {
    fn evaluate(&self, _: &Body, operands: &[ApInt]) -> Option<Vec<ApInt>> {
        Some(vec![operands[1].zext(64).shl(32).or(&operands[0].zext(64))])
    }
}

/// The parts of a dual number.
#[op("dual.split")]
#[format("$number attr-dict")]
#[traits(PURE)]
#[implements(Fold, Evaluate)]
pub struct Split {
    number: Operand<Number>,
    #[fixed]
    value: Output<F32>,
    #[fixed]
    slope: Output<F32>,
}

impl Fold for Split {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        if let Some(make) = ir.def::<Make>(self.number(ir)) {
            return Some(Folded::from_iter([make.value(ir), make.slope(ir)]));
        }
        let Dual { value, slope } = Dual::of_attr(ir, constants[0]?)?;
        Some(Folded::from_iter([float_attr(ir, value), float_attr(ir, slope)]))
    }
}

impl Evaluate for Split {
    fn evaluate(&self, _: &Body, operands: &[ApInt]) -> Option<Vec<ApInt>> {
        Some(vec![operands[0].zext(32), operands[0].lshr(32).zext(32)])
    }
}

macro_rules! arithmetic {
    ($($(#[$doc:meta])* $op:ident $name:literal $function:ident;)*) => {$(
        #[op($name)]
        $(#[$doc])*
        #[format("$lhs `,` $rhs attr-dict")]
        #[traits(PURE, COMMUTATIVE)]
        #[implements(Fold, Evaluate)]
        pub struct $op {
            lhs: Operand<Number>,
            rhs: Operand<Number>,
            #[fixed]
            result: Output<Number>,
        }

        impl Fold for $op {
            fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
                Some(Dual::of_attr(ir, constants[0]?)?.$function(Dual::of_attr(ir, constants[1]?)?).attr(ir).into())
            }
        }

        impl Evaluate for $op {
            fn evaluate(&self, _: &Body, operands: &[ApInt]) -> Option<Vec<ApInt>> {
                Some(vec![Dual::of_bits(&operands[0]).$function(Dual::of_bits(&operands[1])).bits()])
            }
        }
    )*};
}

arithmetic! {
    /// The sum.
    Add "dual.add" sum;
    /// The product.
    Mul "dual.mul" product;
}
