//! Steps that many functions of floats take, for scalars and vectors alike.

use kopt_dialects::arith::{Cast, FloatBinary, FloatPredicate, IntPredicate};
use kopt_dialects::math::{Classify, Unary};
use kopt_dialects::num::{self, Function};
use kopt_dialects::{Build, arith};
use kopt_ir::{Body, Builder, Type, Value};

use crate::values::{bits_of, float, ints_like, width};

/// A library function whose result has the type of its first argument.
pub(crate) fn call(b: &mut Builder, function: Function, args: &[Value]) -> Value {
    let ty = b.ty(args[0]);
    num::Call::create(b, function, args, &[ty]).results(b).at(0)
}

/// C's `frexp`: a fraction of at least a half and below 1, and its exponent.
pub(crate) fn split_exponent(b: &mut Builder, x: Value) -> [Value; 2] {
    let types = [b.ty(x), ints_like(b, x, 32)];
    let parts = num::Call::create(b, Function::Frexp, &[x], &types).results(b);
    [parts.at(0), parts.at(1)]
}

/// `x` times 2 to the `exponent`.
pub(crate) fn scale(b: &mut Builder, x: Value, exponent: Value) -> Value {
    call(b, Function::Ldexp, &[x, exponent])
}

/// `x` over 2 to the `exponent`.
pub(crate) fn unscale(b: &mut Builder, x: Value, exponent: Value) -> Value {
    let opposite = b.subi(0, exponent);
    scale(b, x, opposite)
}

pub(crate) fn classify(b: &mut Builder, class: Classify, x: Value) -> Value {
    let bools = ints_like(b, x, 1);
    let op = b.build_plain(class.def(), &[x], &[bools]);
    b.result(op)
}

/// Compares `x` with a constant.
pub(crate) fn compare(b: &mut Builder, predicate: FloatPredicate, x: Value, number: f64) -> Value {
    let number = float(b, x, number);
    b.cmpf(predicate, x, number)
}

/// The constant `number` where `condition` holds, and else `x`.
pub(crate) fn replace_where(b: &mut Builder, condition: Value, number: f64, x: Value) -> Value {
    let number = float(b, x, number);
    b.select(condition, number, x)
}

pub(crate) fn times(b: &mut Builder, x: Value, factor: f64) -> Value {
    let factor = float(b, x, factor);
    b.mulf(x, factor)
}

pub(crate) fn reciprocal(b: &mut Builder, x: Value) -> Value {
    let one = float(b, x, 1.0);
    b.divf(one, x)
}

pub(crate) fn negate(b: &mut Builder, x: Value) -> Value {
    arith::NegF::build(b, x)
}

/// Whether the sign bit of `x` is set.
pub(crate) fn is_negative(b: &mut Builder, x: Value) -> Value {
    let bits = bits_of(b, x);
    b.cmpi(IntPredicate::Slt, bits, 0)
}

/// The bits of the significand of `x`, its hidden one included.
pub(crate) fn precision(ir: &Body, x: Value) -> u32 {
    match ir.ty(x).scalar(ir) {
        Type::BF16 => 8,
        Type::F16 => 11,
        Type::F32 => 24,
        _ => 53,
    }
}

/// `x`, or a zero of its sign if it is subnormal.
pub(crate) fn flush(b: &mut Builder, x: Value) -> Value {
    let ty = b.ty(x);
    let sign = i64::MIN >> (64 - width(b, x));
    let exponent_mask = !sign & (-1 << (precision(b, x) - 1));
    let bits = bits_of(b, x);
    let exponent = b.andi(bits, exponent_mask);
    let is_tiny = b.cmpi(IntPredicate::Eq, exponent, 0);
    let zero = b.andi(bits, sign);
    let bits = b.select(is_tiny, zero, bits);
    b.bitcast(bits, ty)
}

/// `x` kept between +0 and 1; NaN gives +0.
pub(crate) fn saturate(b: &mut Builder, x: Value) -> Value {
    let is_above = compare(b, FloatPredicate::Ogt, x, 1.0);
    let is_below = compare(b, FloatPredicate::Ule, x, 0.0);
    let capped = replace_where(b, is_above, 1.0, x);
    replace_where(b, is_below, 0.0, capped)
}

/// `minnumf` or `maxnumf`, for which -0 is less than +0.
pub(crate) fn ordering_zeros(b: &mut Builder, op: FloatBinary, x: Value, y: Value) -> Value {
    let ty = b.ty(x);
    let plain = op.build(b, x, y);
    let [x_bits, y_bits] = [x, y].map(|operand| bits_of(b, operand));
    let tie = if op == FloatBinary::MinNumF { b.ori(x_bits, y_bits) } else { b.andi(x_bits, y_bits) };
    let tie = b.bitcast(tie, ty);
    let is_tie = b.cmpf(FloatPredicate::Oeq, x, y);
    b.select(is_tie, tie, plain)
}

/// The greatest magnitude among `parts` that is a number.
pub(crate) fn greatest_magnitude(b: &mut Builder, parts: &[Value]) -> Value {
    let first = Unary::AbsF.build(b, parts[0]);
    parts[1..].iter().fold(first, |greatest, &part| {
        let magnitude = Unary::AbsF.build(b, part);
        FloatBinary::MaxNumF.build(b, greatest, magnitude)
    })
}

/// `x` in `f32` if it has 16-bit floats, whose range and precision leave no room for several steps.
pub(crate) fn widen(b: &mut Builder, x: Value) -> Value {
    let singles = b.ty(x).with_scalar(b, Type::F32);
    if width(b, x) == 16 { Cast::ExtF.build(b, x, singles) } else { x }
}

/// `compute` of the [widened](widen) `args`, rounded to the float type that they had.
pub(crate) fn widened<const N: usize>(
    b: &mut Builder,
    args: [Value; N],
    compute: impl FnOnce(&mut Builder, [Value; N]) -> Value,
) -> Value {
    let scalar = b.ty(args[0]).scalar(b);
    let wide = args.map(|arg| widen(b, arg));
    let result = compute(b, wide);
    let ty = b.ty(result).with_scalar(b, scalar);
    if wide == args { result } else { Cast::TruncF.build(b, result, ty) }
}
