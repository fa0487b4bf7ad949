//! Math functions: calls to the portable library or to libdevice, or estimates where an op's flags allow them.

use std::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2};

use kopt_dialects::arith::{self, FastMath};
use kopt_dialects::math::{self, Unary};
use kopt_dialects::num::{self, Approx, Estimate, Subnormals};
use kopt_dialects::target::{Feature, Target};
use kopt_dialects::{Build, mem};
use kopt_ir::{Body, Builder, Op, Type, Types, Value, Values};
use kopt_mathlib::{Format, Function};

use crate::legalize::driver::rebuild_with;
use crate::legalize::emit::{Emit, is_half, one, width_of};
use crate::legalize::routines::{Routine, Routines, is_routine};

/// The constant exponents of `math.fpowi` that become multiplications. Each one costs up to half an ULP.
const SMALL_EXPONENTS: std::ops::RangeInclusive<i64> = -1..=8;

/// Expands `op`, which works on scalar floats, if it is a function that the target lacks.
pub(super) fn expand(b: &mut Builder, op: Op, routines: &mut Routines, libdevice: bool) -> Option<Values> {
    let mut args = Values::from_slice(b.operands(op));
    let flags = FastMath::of(b, op);
    if b.is::<math::SinCos>(op) {
        let results = [Unary::Sin, Unary::Cos].map(|function| function.build(b, args[0]));
        for result in results {
            let part = b.defining_op(result)?;
            flags.apply(b, part);
        }
        return Some(Values::from_slice(&results));
    }
    let mut function = function_of(b, op)?;
    let ty = b.ty(args[0]);
    let may_flush = flags.contains(FastMath::AFN) || function == Function::Fma && is_routine(b);
    if is_instruction(function, flags, routines.target)
        && (may_flush || !would_flush(b, function, ty, routines))
    {
        return None;
    }
    if is_half(ty) {
        return Some(compute_in_f32(b, op, routines));
    }
    if function == Function::Powi {
        if let Some(exponent) = b.const_i64(args[1]).filter(|exponent| SMALL_EXPONENTS.contains(exponent)) {
            return Some(one(small_power(b, args[0], exponent)));
        }
        (function, args[1]) = fit_exponent(b, args[1]);
    }
    let estimate = (ty == Type::F32).then(|| estimate(b, function, &args, flags, routines.target)).flatten();
    let results = b.result_types(op);
    Some(match (estimate, libdevice_name(function, ty).filter(|_| libdevice)) {
        (Some(estimate), _) => one(estimate),
        (_, Some(name)) => call_libdevice(b, routines, name, &args, &results),
        _ => routines.call_math(b, function, ty, &args, &results),
    })
}

/// The library's function for `op`.
fn function_of(ir: &Body, op: Op) -> Option<Function> {
    macro_rules! translate {
        ($value:expr, $source:ident: $($from:ident $to:ident),*) => {
            match $value { $($source::$from => Some(Function::$to),)* #[allow(unreachable_patterns)] _ => None }
        };
    }
    if let Some(unary) = ir.family::<Unary>(op) {
        return translate!(unary, Unary: Acos Acos, Acosh Acosh, Asin Asin, Asinh Asinh, Atan Atan, Atanh Atanh,
            Cbrt Cbrt, Cos Cos, Cosh Cosh, Erf Erf, Erfc Erfc, Exp Exp, Exp2 Exp2, ExpM1 Expm1, Log Log,
            Log10 Log10, Log1p Log1p, Log2 Log2, Round Round, Rsqrt Rsqrt, Sin Sin, Sinh Sinh, Sqrt Sqrt,
            Tan Tan, Tanh Tanh);
    }
    if let Some(call) = ir.cast::<num::Call>(op) {
        use num::Function as Named;
        return translate!(call.function(ir), Named: Exp10 Exp10, SinPi Sinpi, CosPi Cospi, TanPi Tanpi, Logb Logb,
            Tgamma Tgamma, Lgamma Lgamma, ErfInv Erfinv, NormCdf Normcdf, Hypot Hypot, NextAfter Nextafter,
            Remainder Remainder, Ldexp Ldexp, Frexp Frexp, Ilogb Ilogb, Erfcx Erfcx, ErfcInv Erfcinv,
            J0 J0, J1 J1, Jn Jn, Y0 Y0, Y1 Y1, Yn Yn, I0 I0, I1 I1);
    }
    let others = [
        (ir.is::<arith::DivF>(op), Function::Div),
        (ir.is::<arith::RemF>(op), Function::Fmod),
        (ir.is::<math::Atan2>(op), Function::Atan2),
        (ir.is::<math::PowF>(op), Function::Pow),
        (ir.is::<math::FPowI>(op), Function::Powi),
        (ir.is::<math::Fma>(op), Function::Fma),
    ];
    others.into_iter().find_map(|(is_op, function)| is_op.then_some(function))
}

/// Whether the target's own instruction is good enough for an op with `flags`.
fn is_instruction(function: Function, flags: FastMath, target: &Target) -> bool {
    let (feature, liberties) = match function {
        Function::Div => (Feature::ExactDivision, FastMath::AFN | FastMath::ARCP),
        Function::Sqrt => (Feature::ExactDivision, FastMath::AFN),
        // `contract` lets a product and a sum become one op, never the reverse.
        Function::Fma => (Feature::FusedFma, FastMath::AFN),
        _ => return false,
    };
    target.has(feature) || flags.intersects(liberties)
}

/// Whether the target's instruction for `function` would flush subnormal numbers that the function `ir` keeps.
fn would_flush(ir: &Body, function: Function, ty: Type, routines: &Routines) -> bool {
    let is_kept = Subnormals::of(ir, ir.root(), ty) == Subnormals::Keep;
    let fma_flushes = ty == Type::F32 && routines.only_fma_flushes(Format::F32);
    routines.emulates_subnormals(ir, ty) || function == Function::Fma && fma_flushes && is_kept
}

/// Does `op`, which has 16-bit floats, in `f32`. That has more than twice their precision, so rounding twice
/// does no harm to a sum, product, quotient or root. The two functions that it would harm work on the bits.
pub(in crate::legalize) fn compute_in_f32(b: &mut Builder, op: Op, routines: &mut Routines) -> Values {
    let args = Values::from_slice(b.operands(op));
    let types = b.result_types(op);
    match function_of(b, op) {
        Some(Function::Fma) if FastMath::of(b, op).contains(FastMath::AFN) => {}
        Some(function @ (Function::Fma | Function::Nextafter)) => {
            return one(call_on_bits(b, routines, function, types[0], &args, types[0]));
        }
        _ => {}
    }
    let args: Values = args.into_iter().map(|arg| b.widen_half(arg)).collect();
    let wide: Types = types.iter().map(|&ty| if is_half(ty) { Type::F32 } else { ty }).collect();
    let results = rebuild_with(b, op, &args, &wide);
    results.into_iter().zip(types).map(|(result, ty)| b.convert_float(result, ty)).collect()
}

/// Calls the library's `function` for the 16-bit type `half`, whose values it takes and gives as `i16`.
pub(in crate::legalize) fn call_on_bits(
    b: &mut Builder,
    routines: &mut Routines,
    function: Function,
    half: Type,
    args: &[Value],
    result: Type,
) -> Value {
    let args: Values = args.iter().map(|&arg| if b.ty(arg) == half { b.to_bits(arg) } else { arg }).collect();
    let bits =
        routines.call_math(b, function, half, &args, &[if result == half { Type::I16 } else { result }])[0];
    b.bitcast(bits, result)
}

fn small_power(b: &mut Builder, base: Value, exponent: i64) -> Value {
    match exponent {
        0 => b.float(b.ty(base), 1.0),
        1 => base,
        -1 => {
            let unit = b.float(b.ty(base), 1.0);
            b.divf(unit, base)
        }
        _ => {
            let root = small_power(b, base, exponent / 2);
            let square = b.mulf(root, root);
            if exponent % 2 == 1 { b.mulf(square, base) } else { square }
        }
    }
}

/// The form of `powi` that takes `exponent`, and the exponent at its width.
fn fit_exponent(b: &mut Builder, exponent: Value) -> (Function, Value) {
    match width_of(b, exponent) {
        ..=32 => (Function::Powi, b.sext(exponent, Type::I32)),
        33..=64 => (Function::Powi64, b.sext(exponent, Type::I64)),
        _ => {
            // Of so large an exponent, only the sign and the parity matter.
            let capped = b.minsi(exponent, i64::MAX - 1);
            let parity = b.andi(exponent, 1);
            let clamped = b.maxsi(capped, i64::MIN);
            let exponent = b.ori(clamped, parity);
            (Function::Powi64, b.sext(exponent, Type::I64))
        }
    }
}

/// `function` of `f32` values from hardware estimates, if `flags` allow that.
fn estimate(
    b: &mut Builder,
    function: Function,
    args: &[Value],
    flags: FastMath,
    target: &Target,
) -> Option<Value> {
    if !flags.contains(FastMath::AFN)
        || !(function == Function::Rsqrt || target.has(Feature::ApproxTranscendentals))
    {
        return None;
    }
    let scaled = |b: &mut Builder, value, factor| {
        let factor = b.float(Type::F32, factor);
        b.mulf(value, factor)
    };
    let x = args[0];
    Some(match function {
        Function::Rsqrt => Approx::build(b, Estimate::Rsqrt, x),
        Function::Sin => Approx::build(b, Estimate::Sin, x),
        Function::Cos => Approx::build(b, Estimate::Cos, x),
        Function::Exp2 => Approx::build(b, Estimate::Exp2, x),
        Function::Log2 => Approx::build(b, Estimate::Log2, x),
        Function::Exp | Function::Exp10 => {
            let exponent = scaled(b, x, if function == Function::Exp { LOG2_E } else { LOG2_10 });
            Approx::build(b, Estimate::Exp2, exponent)
        }
        Function::Log | Function::Log10 => {
            let log2 = Approx::build(b, Estimate::Log2, x);
            scaled(b, log2, if function == Function::Log { LN_2 } else { LOG10_2 })
        }
        Function::Tan => {
            let [sine, cosine] = [Estimate::Sin, Estimate::Cos].map(|kind| Approx::build(b, kind, x));
            let secant = Approx::build(b, Estimate::Rcp, cosine);
            b.mulf(sine, secant)
        }
        _ => return None,
    })
}

/// The name of libdevice's function, if it has one with the same meaning.
fn libdevice_name(function: Function, ty: Type) -> Option<String> {
    let is_missing = matches!(
        function,
        Function::Tanpi | Function::Powi64 | Function::Div | Function::Sqrt | Function::Fma
    );
    // These two take their order first.
    let is_missing = is_missing || matches!(function, Function::Jn | Function::Yn);
    (!is_missing).then(|| format!("__nv_{}{}", function.name(), if ty == Type::F32 { "f" } else { "" }))
}

fn call_libdevice(
    b: &mut Builder,
    routines: &mut Routines,
    name: String,
    args: &[Value],
    results: &[Type],
) -> Values {
    // A second result, the exponent of `frexp`, comes back through a pointer.
    let slot = (results.len() == 2).then(|| mem::Alloca::build(b, 4, 4));
    let args: Values =
        args.iter().copied().chain(slot.map(|slot| b.cast_ptr(slot, mem::Space::Generic))).collect();
    let routine = Routine::External { name, inputs: b.types(&args), results: results[..1].into() };
    let mut values = routines.call(b, routine, &args, &results[..1]);
    values.extend(slot.map(|slot| b.load(slot, Type::I32, 4)));
    values
}
