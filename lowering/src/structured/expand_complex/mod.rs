//! Complex arithmetic becomes arithmetic on the two parts.

mod formulas;
mod real;

use kopt_dialects::Build;
use kopt_dialects::arith::{self, FastMath, FloatPredicate};
use kopt_dialects::complex::{self, Binary, Create, Measure, Unary, part_type};
use kopt_dialects::linalg::TypeFn;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Code, Op, OpDef, Result, Type, Value, ops, pass};

use self::formulas::Complex;
use self::real::Emitter;

/// Leaves only `complex.create`, `complex.re` and `complex.im`. No formula overflows or cancels where its result does
/// not, except that a product is the plain one. Parts narrower than `f32` are computed in that.
#[pass("expand-complex", on = Functions)]
pub struct ExpandComplex {}

impl Pass for ExpandComplex {
    fn lowers(&self) -> Vec<&'static OpDef> {
        use complex::*;
        [ops![Constant, Bitcast, Equal, NotEqual, Powi, Abs, Angle], Unary::DEFS, Binary::DEFS].concat()
    }

    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let is_kept = |op| ir.is::<Create>(op) || ir.family(op).and_then(Measure::part).is_some();
        let ops = ir.walk().filter(|&op| ir.op_def(op).name.starts_with("complex.") && !is_kept(op));
        for op in ops.collect::<Vec<_>>() {
            let b = &mut Builder::before(ir, op);
            let part = b
                .operands(op)
                .iter()
                .copied()
                .chain(b.results(op))
                .find_map(|value| part_type(b, b.ty(value)));
            let value = match part {
                Some(part) if part.is_float() => expand(b, op, part),
                None => b.operands(op)[0],
                Some(_) => {
                    return Err(b
                        .error(op, "is not supported on parts that are integers")
                        .with_code(Code::Legalize));
                }
            };
            b.replace(op, &[value]);
        }
        Ok(())
    }
}

fn parts(b: &mut Builder, z: Value) -> [Value; 2] {
    [complex::Re::build(b, z), complex::Im::build(b, z)].map(|part| b.folded(part))
}

fn expand(b: &mut Builder, op: Op, part: Type) -> Value {
    if let Some(constant) = b.cast::<complex::Constant>(op) {
        let [real, imaginary] = [0, 1].map(|at| arith::Constant::build(b, constant.value(b)[at]));
        Create::of(b, real, imaginary)
    } else if let Some(cast) = b.cast(op) {
        bitcast(b, cast, part)
    } else if b.is::<complex::Equal>(op) || b.is::<complex::NotEqual>(op) {
        let [lhs, rhs] = [0, 1].map(|side| parts(b, b.operands(op)[side]));
        let [real, imaginary] = [0, 1].map(|at| b.cmpf(FloatPredicate::Oeq, lhs[at], rhs[at]));
        let are_equal = b.andi(real, imaginary);
        if b.is::<complex::Equal>(op) { are_equal } else { b.not(are_equal) }
    } else {
        compute(b, op, part)
    }
}

fn bitcast(b: &mut Builder, op: complex::Bitcast, part: Type) -> Value {
    let operand = op.operand(b);
    let to = b.ty(op.result(b));
    let width = part.scalar_width().expect("a float");
    let [half, whole] = [width, 2 * width].map(Type::int);
    if b.ty(operand) == to {
        operand
    } else if part_type(b, to).is_some() {
        let bits = b.bitcast(operand, whole);
        let [real, imaginary] = [bits, b.shrui(bits, i64::from(width))].map(|bits| {
            let low = b.zext(bits, half);
            b.bitcast(low, part)
        });
        Create::of(b, real, imaginary)
    } else {
        let [low, high] = parts(b, operand).map(|part| {
            let bits = b.bitcast(part, half);
            b.zext(bits, whole)
        });
        let high = b.shli(high, i64::from(width));
        let bits = b.ori(low, high);
        b.bitcast(bits, to)
    }
}

fn compute(b: &mut Builder, op: Op, part: Type) -> Value {
    let wide = if part.scalar_width() < Some(32) { Type::F32 } else { part };
    let convert = |b: &mut Builder, value, ty| TypeFn::Signed.convert(b, value, ty).expect("numbers");
    let operands = Vec::from(b.operands(op));
    let widened = |operand: Value| match part_type(b, b.ty(operand)) {
        Some(_) => parts(b, operand).map(|part| convert(b, part, wide)),
        None => [convert(b, operand, wide), b.zero(wide)],
    };
    let operands: Vec<_> = operands.into_iter().map(widened).collect();
    let measure = b.family::<Measure>(op);
    let unary = b.family::<Unary>(op);
    let binary = b.family::<Binary>(op);
    // The formulas test for infinities and NaNs, and depend on the order of their sums.
    let flags = FastMath::of(b, op) & (FastMath::CONTRACT | FastMath::ARCP | FastMath::AFN);
    let point = b.point;
    let emitter = Emitter::new(b.at(point), wide, flags);
    let operand =
        |at: usize| Complex { re: emitter.real(operands[at][0]), im: emitter.real(operands[at][1]) };
    let z = operand(0);
    let result = match (measure, unary) {
        (Some(Measure::Abs), _) => vec![z.abs().value],
        (Some(_), _) => vec![z.angle().value],
        (_, Some(function)) => z.unary(function).values().into(),
        _ => z.binary(binary.unwrap_or(Binary::Pow), operand(1)).values().into(),
    };
    match result.into_iter().map(|value| convert(b, value, part)).collect::<Vec<_>>()[..] {
        [real, imaginary] => Create::of(b, real, imaginary),
        ref only => only[0],
    }
}
