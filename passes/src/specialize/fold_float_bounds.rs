//! Drops tests for tiny or negative numbers that cannot be so, such as the one before the `rsqrt` of `x * x + 0.01`.

use kopt_dialects::arith::{self, FloatPredicate};
use kopt_dialects::{Build, math};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Result, Type, Value, pass};

use crate::scalar::combine::apply_peepholes;

/// How far back from a comparison its bound is looked for.
const MAX_DEPTH: u32 = 8;

/// Decides `x < c`, and its negation, for a float that is a sum of squares, magnitudes and a constant of at least `c`.
///
/// The math library makes such tests for subnormal arguments, and Julia before a square root. It expects both to be
/// inlined.
#[pass("fold-float-bounds", on = Functions)]
pub struct FoldFloatBounds {}

impl Pass for FoldFloatBounds {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let mut has_folded = false;
        for compare in ir.find_all::<arith::CmpF>() {
            let outcome = match compare.predicate(ir) {
                FloatPredicate::Olt => false,
                FloatPredicate::Uge => true,
                _ => continue,
            };
            let Some(limit) = constant(ir, compare.rhs(ir)) else { continue };
            if least(ir, compare.lhs(ir), MAX_DEPTH).is_some_and(|least| least >= limit) {
                let mut b = Builder::before(ir, compare);
                let outcome = b.bool(outcome);
                b.replace(compare, &[outcome]);
                has_folded = true;
            }
        }
        if has_folded {
            apply_peepholes(ir, cx);
        }
        Ok(())
    }
}

fn constant(ir: &Body, value: Value) -> Option<f64> {
    let bits = ir.constant(value)?.splat_bits(ir)?.low_u64();
    match ir.ty(value) {
        Type::F32 => Some(f32::from_bits(bits as u32).into()),
        Type::F64 => Some(f64::from_bits(bits)),
        _ => None,
    }
}

/// A number, not negative, that `value` is never below. It may still be NaN. Rounding keeps order, so a
/// sum of such values is never below either of them.
fn least(ir: &Body, value: Value, depth: u32) -> Option<f64> {
    let of = |operand| least(ir, operand, depth.checked_sub(1)?);
    let of_product = |a, b| (a == b || (of(a).is_some() && of(b).is_some())).then_some(0.0);
    let op = ir.defining_op(value)?;
    match *ir.operands(op) {
        [] => constant(ir, value).filter(|&number| number >= 0.0),
        [x] if ir.is::<math::AbsF>(op) => Some(of(x).unwrap_or(0.0)),
        [a, b] if ir.is::<arith::MulF>(op) => of_product(a, b),
        [a, b] if ir.is::<arith::AddF>(op) => Some(of(a)?.max(of(b)?)),
        [a, b, c] if ir.is::<math::Fma>(op) => of_product(a, b).and(of(c)),
        _ => None,
    }
}
