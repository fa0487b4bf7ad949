//! Constants and choices.

use kopt_ir::accept::{Any, BoolLike};
use kopt_ir::text::{Hints, NameHints, ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{Attr, Body, Canonicalize, Context, Fold, Result, Type, Verify, op};

/// The result of comparing values of type `ty`: `i1` in the same shape.
pub fn bool_like(cx: &Context, ty: Type) -> Option<Type> {
    Some(ty.with_scalar(cx, Type::I1))
}

/// A number, or a vector or tensor of numbers.
///
/// ```mlir
/// %c = arith.constant 42 : i32
/// ```
#[op("arith.constant")]
#[format("attr-dict $value")]
#[traits(PURE, CONSTANT)]
#[implements(Verify, NameHints)]
pub struct Constant {
    value: Property<Attr>,
    #[same_type(value)]
    result: Output<Any>,
}

impl Verify for Constant {
    fn verify(self, ir: &Body) -> Result<()> {
        let ty = ir.ty(self.result(ir));
        if ty.int_width().is_some() && !ty.is_int() {
            return Err(ir.error(self, "integer return type must be signless"));
        }
        if ty.scalar_width().is_none() && ty.element(ir).is_none() {
            return Err(ir.error(self, "value must be an integer, float, or elements attribute"));
        }
        if ty.as_vector(ir).is_some_and(|vector| vector.scalable != 0)
            && self.value(ir).splat_bits(ir).is_none()
        {
            return Err(ir.error(self, "initializes a scalable vector with elements that are not all equal"));
        }
        Ok(())
    }
}

/// A wider integer is not spelled out in its name.
const NAMED_WIDTH: u32 = 1024;

impl NameHints for Constant {
    fn name_hints(&self, ir: &Body, hints: &mut Hints) {
        let result = self.result(ir);
        let Some(value) = self.value(ir).as_int(ir).filter(|value| value.width() <= NAMED_WIDTH) else {
            return hints.name(result, "cst");
        };
        match (ir.ty(result).int_width(), value.to_i64()) {
            (Some(1), _) => hints.name(result, value.is_one()),
            (Some(width), Some(small)) => hints.integer(result, small, Some(width)),
            (Some(width), None) => hints.name(result, format_args!("c{}_i{width}", value.to_signed())),
            (None, _) => hints.integer(result, value.low_u64() as i64, None),
        }
    }
}

/// `true_value` where `condition` holds, else `false_value`. Poison on the other side does not matter.
#[op("arith.select")]
#[traits(PURE)]
#[implements(Syntax, Verify, Fold, Canonicalize)]
pub struct Select {
    condition: Operand<BoolLike>,
    true_value: Operand<Any>,
    #[same_type(true_value)]
    false_value: Operand<Any>,
    #[same_type(true_value)]
    result: Output<Any>,
}

impl Syntax for Select {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let [condition, on_true, on_false] = p.operands()?[..] else {
            return Err(op.error("expected 3 operands"));
        };
        p.attr_dict(op)?;
        p.expect(":")?;
        let first = p.ty()?;
        let (mask, ty) = if p.eat(",") { (first, p.ty()?) } else { (Type::I1, first) };
        op.add_operands("condition", &[p.resolve(condition, mask)?]);
        op.add_operands("true_value", &[p.resolve(on_true, ty)?]);
        op.add_operands("false_value", &[p.resolve(on_false, ty)?]);
        op.results.push(ty);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.values(ir.operands(*self));
        p.attr_dict(ir, self, &[]);
        p.text(" : ");
        let mask = Some(ir.ty(self.condition(ir))).filter(|&mask| mask != Type::I1);
        p.types(mask.into_iter().chain([ir.ty(self.result(ir))]));
    }
}

impl Verify for Select {
    fn verify(self, ir: &Body) -> Result<()> {
        let mask = ir.ty(self.condition(ir));
        if mask != Type::I1 && Some(mask) != bool_like(ir, ir.ty(self.result(ir))) {
            return Err(ir.error(
                self,
                "expected condition type to be i1, or to have the same shape as the result type",
            ));
        }
        Ok(())
    }
}
