//! NVIDIA's libdevice, whose names start with `__nv_`.

use kopt_dialects::Build;
use kopt_dialects::arith::{FloatBinary, Rounding};
use kopt_ir::{Builder, Type, Value};

use crate::conversions::{Number, conversion, convert, rounding};
use crate::math_library::{fast_function, float_function, integer_function};
use crate::rule::{Rule, rule, same_op};

/// The rule for the function `__nv_<name>`.
pub(crate) fn lookup(name: &str) -> Option<Rule> {
    let any_width = |lookup: fn(&str) -> Option<Rule>, name: &str| {
        lookup(name).or_else(|| lookup(name.strip_suffix(['f', 'd'])?))
    };
    match name {
        "byte_perm" => Some(rule("www", |c, x| {
            let selector = c.andi(x[2], 0x7777);
            permute_bytes(c, x[0], x[1], selector)
        })),
        "hiloint2double" => Some(rule("ww", |c, x| join_double(c, x[1], x[0]))),
        "double2hiint" => Some(half_of_double(32)),
        "double2loint" => Some(half_of_double(0)),
        "half2float" => Some(rule("n", |c, x| from_half_bits(c, x[0]))),
        "float2half_rn" => Some(rule("F", |c, x| to_half_bits(c, x[0]))),
        "fadd_rn" | "dadd_rn" => Some(same_op("FF", FloatBinary::AddF.def())),
        "fsub_rn" | "dsub_rn" => Some(same_op("FF", FloatBinary::SubF.def())),
        "fmul_rn" | "dmul_rn" => Some(same_op("FF", FloatBinary::MulF.def())),
        "fdiv_rn" | "ddiv_rn" => float_function("divide"),
        "frcp_rn" | "drcp_rn" | "fsqrt_rn" | "dsqrt_rn" | "frsqrt_rn" => {
            float_function(name[1..].strip_suffix("_rn")?)
        }
        "fmaf_rn" | "fma_rn" | "fmaf_ieee_rn" => float_function("fma"),
        _ if name.contains("_as_") => Some(rule("_", |c, x| {
            let (from, to) = (c.ty(x[0]).scalar_width()?, c.ty);
            (Some(from) == to.scalar_width()).then(|| c.bitcast(x[0], to))
        })),
        _ => match name.strip_prefix("fast_") {
            Some(name) => any_width(fast_function, name),
            None => {
                any_width(float_function, name).or_else(|| integer(name)).or_else(|| number_conversion(name))
            }
        },
    }
}

/// `min`, `ullmax`, `clzll`, `umul64hi` and the like.
fn integer(name: &str) -> Option<Rule> {
    let (name, signed) = name.strip_prefix('u').map_or((name, true), |name| (name, false));
    integer_function(&name.trim_start_matches("ll").trim_end_matches("ll").replace("64hi", "hi"), signed)
}

/// `float2int_rn` and the like.
fn number_conversion(name: &str) -> Option<Rule> {
    let number = |word| match word {
        "float" => Some(Number::signed(Type::F32)),
        "double" => Some(Number::signed(Type::F64)),
        "int" => Some(Number::signed(Type::I32)),
        "uint" => Some(Number::unsigned(Type::I32)),
        "ll" => Some(Number::signed(Type::I64)),
        "ull" => Some(Number::unsigned(Type::I64)),
        _ => None,
    };
    let ((from, to), mode) =
        name.split_once('_').and_then(|(types, mode)| Some((types.split_once('2')?, mode)))?;
    Some(conversion(number(from)?, number(to)?, rounding(mode)?))
}

pub(crate) fn half_of_double(shift: i64) -> Rule {
    rule("F", move |c, x| {
        let bits = (c.ty(x[0]) == Type::F64).then(|| c.bitcast(x[0], Type::I64))?;
        Some(c.shrui(bits, shift))
    })
}

fn join_words(b: &mut Builder, low: Value, high: Value) -> Value {
    let (low, high) = (b.zext(low, Type::I64), b.zext(high, Type::I64));
    let high = b.shli(high, 32);
    b.ori(low, high)
}

pub(crate) fn join_double(b: &mut Builder, low: Value, high: Value) -> Value {
    let bits = join_words(b, low, high);
    b.bitcast(bits, Type::F64)
}

pub(crate) fn from_half_bits(b: &mut Builder, bits: Value) -> Value {
    let bits = b.zext(bits, Type::I16);
    let half = b.bitcast(bits, Type::F16);
    convert(b, half, true, Number::signed(Type::F32), Rounding::NearestEven)
}

pub(crate) fn to_half_bits(b: &mut Builder, x: Value) -> Option<Value> {
    let half = [Type::F32, Type::F64]
        .contains(&b.ty(x))
        .then(|| convert(b, x, true, Number::signed(Type::F16), Rounding::NearestEven))?;
    Some(b.bitcast(half, Type::I16))
}

/// PTX's `prmt`: each nibble of `selector` picks one of eight bytes, or with its top bit, that byte's sign.
pub(crate) fn permute_bytes(b: &mut Builder, low: Value, high: Value, selector: Value) -> Value {
    let bytes = join_words(b, low, high);
    let selector = b.zext(selector, Type::I64);
    let mut result = b.int(Type::I32, 0);
    for position in 0..4 {
        let nibble = b.shrui(selector, 4 * position);
        let index = b.andi(nibble, 7);
        let wants_sign = b.shrui(nibble, 3);
        let shift = b.shli(index, 3);
        let wants_sign = b.zext(wants_sign, Type::I1);
        let picked = b.shrui(bytes, shift);
        let byte = b.zext(picked, Type::I8);
        let sign = b.shrsi(byte, 7);
        let byte = b.select(wants_sign, sign, byte);
        let word = b.zext(byte, Type::I32);
        let placed = b.shli(word, 8 * position);
        result = b.ori(result, placed);
    }
    result
}
