//! NVIDIA's libdevice, whose names start with `__nv_`. Where it is defined by an intrinsic, so is its rule.

use std::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2};

use kopt_dialects::arith::{Cast, IntPredicate, Rounding};
use kopt_dialects::math::{self, Classify, Unary};
use kopt_dialects::num::Function;
use kopt_dialects::{Build, mem};
use kopt_ir::{Builder, Type, Value, Values};

use super::intrinsics::{self, half_of_double};
use super::library_flushes;
use crate::Arg::{Any, Floats, Ptr};
use crate::numbers::conversions::round;
use crate::numbers::float_library::c_float_function;
use crate::numbers::floats::{
    call, classify, greatest_magnitude, negate, reciprocal, scale, split_exponent, times, unscale,
};
use crate::numbers::integer_library::{integer_function, join_halves};
use crate::numbers::rounding::reciprocal_root;
use crate::values::{float_of, store_result};
use crate::{Arg, Call, Rule};

const SINGLE: Arg = Arg::Of(Type::F32);

/// The rule for the function `__nv_<name>`.
pub(super) fn lookup(name: &str) -> Option<Rule> {
    Some(match name {
        "byte_perm" => Rule::new([Arg::I32; 3], |c, [low, high, selector]| {
            let selector = c.andi(selector, 0x7777);
            intrinsics::call(c, "prmt", &[low, high, selector], Type::I32)
        }),
        "hiloint2double" => Rule::new([Arg::I32; 2], |c, [high, low]| {
            let bits = join_halves(c, low, high);
            c.bitcast(bits, Type::F64)
        }),
        "double2hiint" => half_of_double(true),
        "double2loint" => half_of_double(false),
        "half2float" => Rule::new([Arg::Int], |c, [bits]| {
            let bits = c.zext(bits, Type::I16);
            let half = c.bitcast(bits, Type::F16);
            Cast::ExtF.build(c, half, Type::F32)
        }),
        "float2half_rn" => Rule::new([SINGLE], |c, [x]| {
            let half = Cast::TruncF.build(c, x, Type::F16);
            c.bitcast(half, Type::I16)
        }),
        "fminf" | "fmin" | "fmaxf" | "fmax" => arithmetic::<2>(name[..4].to_owned()),
        "saturatef" => arithmetic::<1>("saturate".to_owned()),
        "rcp64h" => Rule::new([Arg::Of(Type::F64)], |c, args| {
            intrinsics::call(c, "rcp.approx.ftz.d", &args, Type::F64)
        }),
        "frsqrt_rn" => Rule::new([SINGLE], |c, [x]| reciprocal_root(c, x)),
        "llrintf" | "llrint" => Rule::new([Floats], |c, [x]| to_long(c, x, "rn")).when(has_full_floats),
        "llroundf" | "llround" => Rule::new([Floats], |c, [x]| {
            let whole = round(c, x, Rounding::NearestAway);
            to_long(c, whole, "rz")
        })
        .when(has_full_floats),
        "jn" | "jnf" => of_order(Function::Jn),
        "yn" | "ynf" => of_order(Function::Yn),
        // Every tag gives the same one.
        "nan" | "nanf" => Rule::new([Ptr], |c, _| {
            let ty = float_result(c)?;
            Some(float_of(c, ty, f64::NAN))
        }),
        "norm" | "normf" | "rnorm" | "rnormf" => {
            let is_reciprocal = name.starts_with('r');
            Rule::new([Arg::I32, Ptr], move |c, [count, array]| {
                let ty = float_result(c)?;
                Some(array_norm(c, count, array, ty, is_reciprocal))
            })
        }
        _ if name.starts_with("cyl_bessel") => c_float_function(name.trim_end_matches('f'))?,
        _ if name.contains("_as_") => Rule::new([Any], |c, [x]| {
            let to = c.result_type;
            (Some(c.ty(x).scalar_width()?) == to.scalar_width()).then(|| c.bitcast(x, to))
        }),
        _ if let Some(name) = name.strip_prefix("fast_") => estimate(name)?,
        _ if let Some((name, mode)) = name.rsplit_once('_') => rounded(name, mode)?,
        _ => c_float_function(name)
            .or_else(|| c_float_function(name.strip_suffix(['f', 'd'])?))
            .or_else(|| integer(name))?,
    })
}

fn float_result(c: &Call) -> Option<Type> {
    [Type::F32, Type::F64].into_iter().find(|&ty| ty == c.result_type)
}

fn of_order(function: Function) -> Rule {
    let rule = Rule::new([Arg::I32, Floats], move |c, [order, x]| call(c, function, &[x, order]));
    rule.when(|c| float_result(c).is_some_and(|ty| c.ty(c.args[1]) == ty))
}

/// The Euclidean length of the `count` numbers of type `ty` in `array`, or its reciprocal. A first pass finds the
/// scale at which their squares neither overflow nor underflow.
fn array_norm(b: &mut Builder, count: Value, array: Value, ty: Type, is_reciprocal: bool) -> Value {
    let size = mem::size_of(b, ty).expect("a float");
    let zero = b.zero(ty);
    let fold = |b: &mut Builder, step: &dyn Fn(&mut Builder, Value, Value) -> Value| {
        let elements = |b: &mut Builder| {
            let first = b.int(Type::I32, 0);
            let last = b.do_while(&[zero, first], |b, state| {
                let index = b.zext(state[1], Type::I64);
                let bytes = b.muli(index, size as i64);
                let address = b.offset(array, bytes);
                let element = b.load(address, ty, size);
                let next = [step(b, state[0], element), b.addi(state[1], 1)];
                (b.cmpi(IntPredicate::Slt, next[1], count), Values::from_slice(&next))
            });
            Values::from_elem(last[0], 1)
        };
        let has_any = b.cmpi(IntPredicate::Sgt, count, 0);
        b.if_else(has_any, &[ty], elements, |_| Values::from_elem(zero, 1))[0]
    };
    let greatest = fold(b, &|b, greatest, element| greatest_magnitude(b, &[greatest, element]));
    let [_, exponent] = split_exponent(b, greatest);
    let squares = fold(b, &|b, sum, element| {
        let scaled = unscale(b, element, exponent);
        math::Fma::build(b, scaled, scaled, sum)
    });
    let is_infinite = classify(b, Classify::IsInf, greatest);
    let squares = b.select(is_infinite, greatest, squares);
    let length = Unary::Sqrt.build(b, squares);
    if is_reciprocal {
        let inverse = reciprocal(b, length);
        unscale(b, inverse, exponent)
    } else {
        scale(b, length, exponent)
    }
}

fn has_full_floats(c: &Call) -> bool {
    c.args.iter().all(|&arg| [Type::F32, Type::F64].contains(&c.ty(arg)))
}

/// `.ftz` if libdevice flushes where it works on the type `ty`.
fn flushing(c: &Call, ty: Type) -> &'static str {
    if ty == Type::F32 && library_flushes(c) { ".ftz" } else { "" }
}

/// The intrinsic `name` for the type of `args`.
fn intrinsic(c: &mut Call, name: &str, args: &[Value]) -> Value {
    let ty = c.ty(args[0]);
    // LLVM overloads this one by type.
    let suffix = if name.starts_with("ex2") {
        "f32"
    } else if ty == Type::F32 {
        "f"
    } else {
        "d"
    };
    intrinsics::call(c, &format!("{name}{}.{suffix}", flushing(c, ty)), args, ty)
}

fn arithmetic<const N: usize>(name: String) -> Rule {
    Rule::new([Floats; N], move |c, args| intrinsic(c, &name, &args)).when(has_full_floats)
}

fn to_long(c: &mut Call, x: Value, mode: &str) -> Value {
    let from = if c.ty(x) == Type::F32 { 'f' } else { 'd' };
    intrinsics::call(c, &format!("{from}2ll.{mode}"), &[x], Type::I64)
}

/// `fadd_rd`, `float2int_rn` and the like, which are never fused or approximated.
fn rounded(name: &str, mode: &str) -> Option<Rule> {
    let mode = match mode {
        "rn" | "rz" => mode,
        "rd" => "rm",
        "ru" => "rp",
        _ => return None,
    };
    if let Some((from, to)) = name.split_once('2') {
        return conversion(from, to, mode);
    }
    Some(match name.strip_prefix(['f', 'd'])? {
        operation @ ("add" | "mul" | "div") => arithmetic::<2>(format!("{operation}.{mode}")),
        operation @ ("rcp" | "sqrt") => arithmetic::<1>(format!("{operation}.{mode}")),
        "ma" | "maf" => arithmetic::<3>(format!("fma.{mode}")),
        "maf_ieee" => {
            let name = format!("fma.{mode}.f");
            Rule::new([SINGLE; 3], move |c, args| intrinsics::call(c, &name, &args, Type::F32))
        }
        "sub" => {
            let name = format!("add.{mode}");
            let difference = Rule::new([Floats; 2], move |c, [x, y]| {
                let opposite = negate(c, y);
                intrinsic(c, &name, &[x, opposite])
            });
            difference.when(has_full_floats)
        }
        _ => return None,
    })
}

fn conversion(from: &str, to: &str, mode: &str) -> Option<Rule> {
    let number = |word| match word {
        "float" => Some(("f", Type::F32)),
        "double" => Some(("d", Type::F64)),
        "int" => Some(("i", Type::I32)),
        "uint" => Some(("ui", Type::I32)),
        "ll" => Some(("ll", Type::I64)),
        "ull" => Some(("ull", Type::I64)),
        _ => None,
    };
    let ((from_name, from), (to_name, to)) = (number(from)?, number(to)?);
    let name = format!("{from_name}2{to_name}.{mode}");
    let exists = from.is_float() != to.is_float() || (from, to) == (Type::F64, Type::F32);
    exists.then(|| {
        Rule::new([Arg::Of(from)], move |c, args| {
            let flushed = if from == Type::F64 { to } else { from };
            intrinsics::call(c, &format!("{name}{}", flushing(c, flushed)), &args, to)
        })
    })
}

/// `__sinf` and its kin, which libdevice composes of the hardware's estimates.
fn estimate(name: &str) -> Option<Rule> {
    let power = |factor| {
        Rule::new([SINGLE], move |c, [x]| {
            let exponent = times(c, x, factor);
            intrinsic(c, "ex2.approx", &[exponent])
        })
    };
    let logarithm = |factor| {
        Rule::new([SINGLE], move |c, args| {
            let binary = intrinsic(c, "lg2.approx", &args);
            times(c, binary, factor)
        })
    };
    let sin_cos = |c: &mut Call, x| ["sin.approx", "cos.approx"].map(|name| intrinsic(c, name, &[x]));
    Some(match name {
        "sinf" => Rule::new([SINGLE], |c, args| intrinsic(c, "sin.approx", &args)),
        "cosf" => Rule::new([SINGLE], |c, args| intrinsic(c, "cos.approx", &args)),
        "log2f" => Rule::new([SINGLE], |c, args| intrinsic(c, "lg2.approx", &args)),
        "fdividef" => Rule::new([SINGLE; 2], |c, args| intrinsic(c, "div.approx", &args)),
        "expf" => power(LOG2_E),
        "exp10f" => power(LOG2_10),
        "logf" => logarithm(LN_2),
        "log10f" => logarithm(LOG10_2),
        "tanf" => Rule::new([SINGLE], move |c, [x]| {
            let both = sin_cos(c, x);
            intrinsic(c, "div.approx", &both)
        }),
        "sincosf" => Rule::new([SINGLE, Ptr, Ptr], move |c, [x, places @ ..]| {
            for (result, ptr) in sin_cos(c, x).into_iter().zip(places) {
                store_result(c, result, ptr);
            }
        }),
        "powf" => Rule::new([SINGLE; 2], |c, [x, y]| {
            let binary = intrinsic(c, "lg2.approx", &[x]);
            let exponent = c.mulf(y, binary);
            intrinsic(c, "ex2.approx", &[exponent])
        }),
        "tanhf" => c_float_function("tanh")?,
        _ => return None,
    })
}

/// `min`, `ullmax`, `clzll`, `umul64hi` and the like.
fn integer(name: &str) -> Option<Rule> {
    let (name, signed) = name.strip_prefix('u').map_or((name, true), |name| (name, false));
    integer_function(&name.trim_start_matches("ll").trim_end_matches("ll").replace("64hi", "hi"), signed)
}
