//! Arithmetic on floats, packed ones included.

use kopt_dialects::Build;
use kopt_dialects::arith::{FloatBinary, FloatPredicate, IntPredicate, Rounding};
use kopt_dialects::math::{self, Binary, Classify, Unary};
use kopt_dialects::target::Arch;
use kopt_ir::{Builder, Type, Value, Values};
use kopt_ptx::Opcode;

use super::{Data, Instruction, Operands};
use crate::Call;
use crate::numbers::float_library::ESTIMATE;
use crate::numbers::floats::{
    classify, compare, flush, negate, ordering_zeros, reciprocal, replace_where, saturate, times,
};
use crate::numbers::rounding::{self, rounding};
use crate::values::{bits_of, float, relax};

type Compute = Box<dyn Fn(&mut Call, &[Value]) -> Value>;

/// What an instruction computes between the steps that its [`Modifiers`] add.
struct Operation {
    arity: usize,
    compute: Compute,
    /// Whether it is one portable op.
    is_plain: bool,
}

impl Operation {
    fn new<const N: usize>(
        is_plain: bool,
        compute: impl Fn(&mut Call, [Value; N]) -> Value + 'static,
    ) -> Self {
        let compute = move |c: &mut Call, args: &[Value]| compute(c, args.try_into().expect("its arity"));
        Self { arity: N, compute: Box::new(compute), is_plain }
    }
}

/// What most instructions on floats can do to their operands and their result.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Modifiers {
    pub flushes: bool,
    pub saturates: bool,
    pub rectifies: bool,
}

impl Modifiers {
    pub(super) fn take(opcode: &mut Opcode) -> Self {
        Self { flushes: opcode.take("ftz"), saturates: opcode.take("sat"), rectifies: opcode.take("relu") }
    }

    pub(super) fn operand(self, b: &mut Builder, x: Value) -> Value {
        if self.flushes { flush(b, x) } else { x }
    }

    pub(super) fn result(self, b: &mut Builder, x: Value) -> Value {
        let x = self.operand(b, x);
        if self.rectifies {
            let is_negative = compare(b, FloatPredicate::Ole, x, 0.0);
            replace_where(b, is_negative, 0.0, x)
        } else if self.saturates {
            saturate(b, x)
        } else {
            x
        }
    }
}

pub(super) fn lookup(c: &Call, opcode: &mut Opcode, operands: &Operands) -> Option<Instruction> {
    let data = Data::take_float(c, opcode)?;
    if opcode.name() == "testp" {
        return test(opcode, data);
    }
    let modifiers = Modifiers::take(opcode);
    let operation = match opcode.name() {
        "abs" => Operation::new(true, |c, [x]| Unary::AbsF.build(c, x)),
        "neg" => Operation::new(true, |c, [x]| negate(c, x)),
        "copysign" => Operation::new(true, |c, [sign, x]| Binary::CopySign.build(c, x, sign)),
        "min" | "max" => extremum(opcode, operands.sources.len())?,
        _ if opcode.take("approx") => approximate(opcode.name(), data, modifiers.flushes)?,
        "div" if opcode.take("full") => Operation::new(false, |c, [x, y]| c.divf(x, y)),
        name => rounded(name, opcode.take_with(rounding), data)?,
    };
    let is_plain =
        operation.is_plain && modifiers == Modifiers::default() && data.ty.scalar_width() > Some(16);
    let instruction = Instruction::listed(vec![data.ty; operation.arity], 1, move |c, args| {
        let args: Values = args.iter().map(|&arg| modifiers.operand(c, arg)).collect();
        let result = (operation.compute)(c, &args);
        Values::from_elem(modifiers.result(c, result), 1)
    });
    Some(instruction.plain_if(is_plain))
}

/// The operations of IEEE 754. Without a rounding, `ptxas` may fuse a sum and a product, but need not.
fn rounded(name: &str, written: Option<Rounding>, data: Data) -> Option<Operation> {
    let mode = written.unwrap_or(Rounding::NearestEven);
    let is_plain = written == Some(Rounding::NearestEven);
    let binary = |compute: fn(&mut Builder, Value, Value, Rounding) -> Value| {
        Operation::new(is_plain, move |c, [x, y]| compute(c, x, y, mode))
    };
    if mode != Rounding::NearestEven && data.width() == 16 {
        return None;
    }
    Some(match name {
        "add" => binary(rounding::add),
        "sub" => binary(rounding::subtract),
        "mul" => binary(rounding::multiply),
        "div" => binary(rounding::divide),
        "fma" | "mad" => Operation::new(is_plain, move |c, args| rounding::multiply_add(c, args, mode)),
        "sqrt" => Operation::new(is_plain, move |c, [x]| rounding::square_root(c, x, mode)),
        "rcp" => Operation::new(is_plain, move |c, [x]| {
            let one = float(c, x, 1.0);
            rounding::divide(c, one, x, mode)
        }),
        _ => return None,
    })
}

/// Another chip's estimate stands for NVIDIA's only where it has its bound and may flush as it does.
fn approximate(name: &str, data: Data, flushes: bool) -> Option<Operation> {
    let unary = |op: Unary, may_estimate: bool| {
        Operation::new(false, move |c, [x]| {
            let result = op.build(c, x);
            if may_estimate { relax(c, result, ESTIMATE) } else { result }
        })
    };
    let is_gross = flushes && data.ty == Type::F64;
    Some(match name {
        "rcp" if is_gross => Operation::new(false, |c, [x]| on_high_word(c, x, reciprocal)),
        "rsqrt" if is_gross => {
            Operation::new(false, |c, [x]| on_high_word(c, x, |b, x| Unary::Rsqrt.build(b, x)))
        }
        "rcp" => Operation::new(false, |c, [x]| reciprocal(c, x)),
        "rsqrt" => unary(Unary::Rsqrt, false),
        "sqrt" => unary(Unary::Sqrt, false),
        "tanh" => unary(Unary::Tanh, false),
        "sin" => unary(Unary::Sin, true),
        "cos" => unary(Unary::Cos, true),
        "ex2" => unary(Unary::Exp2, flushes),
        "lg2" => unary(Unary::Log2, flushes),
        // It multiplies by the reciprocal, which underflows to zero for so large a divisor.
        "div" if data.ty == Type::F32 => Operation::new(false, |c, [x, y]| {
            let magnitude = Unary::AbsF.build(c, y);
            let is_huge = compare(c, FloatPredicate::Ogt, magnitude, 2_f64.powi(126));
            let infinite = times(c, y, f64::INFINITY);
            let divisor = c.select(is_huge, infinite, y);
            c.divf(x, divisor)
        }),
        _ => return None,
    })
}

/// The gross approximations of `f64` read and write only its upper 32 bits.
fn on_high_word(b: &mut Builder, x: Value, compute: fn(&mut Builder, Value) -> Value) -> Value {
    let high_word = |b: &mut Builder, x| {
        let bits = bits_of(b, x);
        let high = b.andi(bits, -1 << 32);
        b.bitcast(high, Type::F64)
    };
    let x = high_word(b, x);
    let result = compute(b, x);
    high_word(b, result)
}

/// `min` and `max`, of two or three.
fn extremum(opcode: &mut Opcode, arity: usize) -> Option<Operation> {
    let op = match (opcode.name(), opcode.take("NaN")) {
        ("min", false) => FloatBinary::MinNumF,
        ("min", true) => FloatBinary::MinimumF,
        (_, false) => FloatBinary::MaxNumF,
        (_, true) => FloatBinary::MaximumF,
    };
    let by_magnitude = opcode.take("abs");
    let xors_signs = opcode.take("xorsign");
    let compute = move |c: &mut Call, args: &[Value]| {
        let operands: Values =
            args.iter().map(|&arg| if by_magnitude { Unary::AbsF.build(c, arg) } else { arg }).collect();
        let result = operands[1..].iter().fold(operands[0], |so_far, &next| extremum_of(c, op, so_far, next));
        if !xors_signs {
            return result;
        }
        let [first, second] = [args[0], args[1]].map(|arg| bits_of(c, arg));
        let signs = c.xori(first, second);
        let is_negative = c.cmpi(IntPredicate::Slt, signs, 0);
        let negative = negate(c, result);
        c.select(is_negative, negative, result)
    };
    let is_plain = arity == 2 && !by_magnitude && matches!(op, FloatBinary::MinNumF | FloatBinary::MaxNumF);
    matches!(arity, 2 | 3).then(|| Operation { arity, compute: Box::new(compute), is_plain })
}

/// PTX orders -0 below +0, which `minnumf` and `maxnumf` do only where they become these very instructions.
fn extremum_of(c: &mut Call, op: FloatBinary, x: Value, y: Value) -> Value {
    if matches!(op, FloatBinary::MinimumF | FloatBinary::MaximumF) || c.is_for(Arch::Cuda) {
        op.build(c, x, y)
    } else {
        ordering_zeros(c, op, x, y)
    }
}

/// `testp`, for which a zero is normal.
fn test(opcode: &mut Opcode, data: Data) -> Option<Instruction> {
    let test: fn(&mut Builder, Value) -> Value = opcode.take_with(|class| {
        Some::<fn(&mut Builder, Value) -> Value>(match class {
            "finite" => |b, x| classify(b, Classify::IsFinite, x),
            "infinite" => |b, x| classify(b, Classify::IsInf, x),
            "number" => |b, x| b.cmpf(FloatPredicate::Ord, x, x),
            "notanumber" => |b, x| classify(b, Classify::IsNaN, x),
            "normal" => is_normal_or_zero,
            "subnormal" => |b, x| {
                let is_finite = math::IsFinite::build(b, x);
                let is_normal = is_normal_or_zero(b, x);
                b.xori(is_finite, is_normal)
            },
            _ => return None,
        })
    })?;
    Some(Instruction::new([data.ty], move |c, [x]| [test(c, x)]))
}

fn is_normal_or_zero(b: &mut Builder, x: Value) -> Value {
    let is_normal = classify(b, Classify::IsNormal, x);
    let is_zero = compare(b, FloatPredicate::Oeq, x, 0.0);
    b.ori(is_normal, is_zero)
}
