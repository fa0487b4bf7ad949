//! From dual numbers to pairs of floats, after which every target's own pipeline applies.

use kopt::dialects::{Build, arith};
use kopt::ir::pass::{Pass, PassContext};
use kopt::ir::rewrite::{Conversion, Converter, convert};
use kopt::ir::{Body, Context, Op, Result, Type, Types, Value, pass};

use crate::number::{TYPE, float_attr};
use crate::ops::{Add, Constant, Make, Mul, Split};

/// Replaces each dual number by its value and its slope, also in signatures, calls and loops.
#[pass("lower-dual", on = Bodies)]
pub(crate) struct LowerDual {}

impl Pass for LowerDual {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        convert(ir, &mut Pairs)
    }
}

struct Pairs;

fn pair(c: &Converter, number: Value) -> (Value, Value) {
    let parts = c.parts(number);
    (parts[0], parts[1])
}

impl Conversion for Pairs {
    fn convert_type(&self, cx: &Context, ty: Type) -> Option<Types> {
        ty.as_dialect(cx, &TYPE).map(|_| Types::from_elem(Type::F32, 2))
    }

    fn convert_op(&mut self, op: Op, c: &mut Converter) -> Result<bool> {
        let parts = if let Some(number) = c.cast::<Constant>(op).and_then(|constant| constant.number(c)) {
            [number.value, number.slope]
                .map(|part| float_attr(c, part))
                .map(|part| arith::Constant::build(c, part))
        } else if let Some(make) = c.cast::<Make>(op) {
            [make.value(c), make.slope(c)]
        } else if let Some(add) = c.cast::<Add>(op) {
            let ((x, dx), (y, dy)) = (pair(c, add.lhs(c)), pair(c, add.rhs(c)));
            [c.addf(x, y), c.addf(dx, dy)]
        } else if let Some(mul) = c.cast::<Mul>(op) {
            let ((x, dx), (y, dy)) = (pair(c, mul.lhs(c)), pair(c, mul.rhs(c)));
            let (left, right) = (c.mulf(x, dy), c.mulf(dx, y));
            [c.mulf(x, y), c.addf(left, right)]
        } else if let Some(split) = c.cast::<Split>(op) {
            let parts = c.parts(split.number(c));
            c.replace(op, &parts);
            return Ok(true);
        } else {
            return Ok(false);
        };
        c.replace_parts(op, &[&parts]);
        Ok(true)
    }
}
