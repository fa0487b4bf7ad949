//! The functions that the math libraries of C, CUDA, AMD and OpenCL have in common, by their plain names.

use std::f64::consts::PI;

use kopt_dialects::arith::{self, FloatBinary, FloatPredicate, IntBinary, IntPredicate, Rounding};
use kopt_dialects::math::{self, Binary, Classify, IntUnary, Unary};
use kopt_dialects::num::{self, Estimate, Function};
use kopt_dialects::{Build, idioms};
use kopt_ir::{Builder, Type, Value};

use crate::conversions::{Number, convert};
use crate::rule::{Call, Rule, rule, same_op};
use crate::values::{broadcast, float, ints_like, store_result, width};

/// The rule for a function of floats of any width. Tests give `i1`.
pub(crate) fn float_function(name: &str) -> Option<Rule> {
    let unary = |op: Unary| same_op("F", op.def());
    let binary = |op: FloatBinary| same_op("FF", op.def());
    let library = |pattern, function| rule(pattern, move |c, args| call(c, function, args));
    let test = |class: Classify| rule("F", move |c, x| classify(c, class, x[0]));
    let rounded =
        |rounding| rule("F", move |c, x| convert(c, x[0], true, Number::signed(Type::I64), rounding));
    let over_pi = |inner| float_function(inner).map(|rule| rule.then(|c, angle| Some(divided(c, angle, PI))));
    Some(match name {
        "fabs" => unary(Unary::AbsF),
        "rint" | "nearbyint" => unary(Unary::RoundEven),
        "lrint" | "llrint" => rounded(Rounding::NearestEven),
        "lround" | "llround" => rounded(Rounding::NearestAway),
        "fmin" => binary(FloatBinary::MinNumF),
        "fmax" => binary(FloatBinary::MaxNumF),
        "fmod" => binary(FloatBinary::RemF),
        "fdivide" | "divide" => binary(FloatBinary::DivF),
        "pow" | "powr" => same_op("FF", Binary::PowF.def()),
        "atan2" => same_op("FF", Binary::Atan2.def()),
        "copysign" => same_op("FF", Binary::CopySign.def()),
        "fma" => same_op("FFF", math::Fma::DEF),
        "mad" | "fmuladd" => {
            rule("FFF", |c, x| idioms::multiply_add(c, [x[0], x[1], x[2]], arith::FastMath::empty()))
        }
        "exp10" => library("F", Function::Exp10),
        "sinpi" => library("F", Function::SinPi),
        "cospi" => library("F", Function::CosPi),
        "tanpi" => library("F", Function::TanPi),
        "logb" => library("F", Function::Logb),
        "tgamma" => library("F", Function::Tgamma),
        "lgamma" => library("F", Function::Lgamma),
        "erfinv" => library("F", Function::ErfInv),
        "normcdf" | "ncdf" => library("F", Function::NormCdf),
        "hypot" => library("FF", Function::Hypot),
        "nextafter" => library("FF", Function::NextAfter),
        "remainder" => library("FF", Function::Remainder),
        "asinpi" => over_pi("asin")?,
        "acospi" => over_pi("acos")?,
        "atanpi" => over_pi("atan")?,
        "atan2pi" => over_pi("atan2")?,
        "rcp" | "recip" => rule("F", |c, x| reciprocal(c, x[0])),
        "rcbrt" => float_function("cbrt")?.then(|c, root| Some(reciprocal(c, root))),
        "rhypot" | "rnorm3d" | "rnorm4d" => {
            float_function(&name[1..])?.then(|c, length| Some(reciprocal(c, length)))
        }
        "norm3d" | "len3" => rule("FFF", |c, x| norm(c, x)),
        "norm4d" | "len4" => rule("FFFF", |c, x| norm(c, x)),
        "isnan" => test(Classify::IsNaN),
        "isinf" => test(Classify::IsInf),
        "isfinite" | "finite" => test(Classify::IsFinite),
        "isnormal" => test(Classify::IsNormal),
        "signbit" => rule("F", |c, x| is_negative(c, x[0])),
        "saturate" => rule("F", |c, x| saturate(c, x[0])),
        "fdim" => rule("FF", |c, x| {
            let is_none = c.cmpf(FloatPredicate::Ole, x[0], x[1]);
            let difference = c.subf(x[0], x[1]);
            let zero = float(c, x[0], 0.0);
            c.select(is_none, zero, difference)
        }),
        "ilogb" => rule("F", |c, x| {
            let ints = ints_like(c, x[0], 32);
            num::Call::create(c, Function::Ilogb, x, &[ints]).results(c).at(0)
        }),
        "ldexp" | "scalbn" => rule("Fj", |c, x| {
            let exponent = exponent_for(c, x[0], x[1])?;
            Some(call(c, Function::Ldexp, &[x[0], exponent]))
        }),
        "powi" | "pown" => {
            rule("Fj", |c, x| exponent_for(c, x[0], x[1]).map(|power| math::FPowI::build(c, x[0], power)))
        }
        "rootn" => rule("Fj", |c, x| exponent_for(c, x[0], x[1]).map(|degree| root(c, x[0], degree))),
        "frexp" => with_second(split_exponent),
        "modf" => with_second(idioms::split_whole),
        "lgamma_r" => with_second(|b, x| [call(b, Function::Lgamma, &[x]), gamma_sign(b, x)]),
        "remquo" => rule("FFp", |c, x| {
            let quotient = low_quotient(c, x[0], x[1]);
            store_result(c, quotient, x[2]);
            call(c, Function::Remainder, &x[..2])
        }),
        "sincos" | "sincospi" => {
            let in_turns = name == "sincospi";
            rule("Fpp", move |c, x| {
                let [sin, cos] = if in_turns {
                    [Function::SinPi, Function::CosPi].map(|f| call(c, f, &x[..1]))
                } else {
                    math::SinCos::build(c, x[0])
                };
                store_result(c, sin, x[1]);
                store_result(c, cos, x[2]);
            })
        }
        // The rest have the names of their ops.
        _ => unary(
            *Unary::ALL
                .iter()
                .find(|op| op.def().name.strip_prefix("math.") == Some(name) && name != "absf")?,
        ),
    })
}

/// The rule for a function that may be as inexact as the hardware's estimate.
pub(crate) fn fast_function(name: &str) -> Option<Rule> {
    match name {
        "rcp" | "recip" => Some(rule("F", |c, x| match width(c, x[0]) {
            32 => num::Approx::build(c, Estimate::Rcp, x[0]),
            _ => reciprocal(c, x[0]),
        })),
        "sincos" => Some(rule("Fpp", |c, x| -> Option<()> {
            for (function, ptr) in [(Unary::Sin, x[1]), (Unary::Cos, x[2])] {
                let value = function.build(c, x[0]);
                allow_estimate(c, value)?;
                store_result(c, value, ptr);
            }
            Some(())
        })),
        _ => float_function(name).map(|exact| exact.then(allow_estimate)),
    }
}

/// Lets the op that was just built for `value` be inexact.
fn allow_estimate(c: &mut Call, value: Value) -> Option<Value> {
    let op = c.defining_op(value)?;
    (arith::FastMath::AFN | arith::FastMath::ARCP).apply(c, op);
    Some(value)
}

/// The rule for a function of integers of any width, which are `signed` or not.
pub(crate) fn integer_function(name: &str, signed: bool) -> Option<Rule> {
    let by_sign = |if_signed: IntBinary, if_unsigned| if signed { if_signed } else { if_unsigned };
    let min = by_sign(IntBinary::MinSI, IntBinary::MinUI);
    let max = by_sign(IntBinary::MaxSI, IntBinary::MaxUI);
    let shift = by_sign(IntBinary::ShRSI, IntBinary::ShRUI);
    let count = |op: IntUnary| same_op("I", op.def());
    let saturating = |kinds: [num::Checked; 2]| {
        rule("II", move |c, x| num::Saturating::build(c, kinds[usize::from(signed)], x[0], x[1]))
    };
    let distance = move |b: &mut Builder, x: &[Value]| {
        let (high, low) = (max.build(b, x[0], x[1]), min.build(b, x[0], x[1]));
        b.subi(high, low)
    };
    let half_of_differing = move |b: &mut Builder, x: &[Value]| {
        let differing = b.xori(x[0], x[1]);
        let ty = b.ty(x[0]);
        let one = b.int(ty, 1);
        shift.build(b, differing, one)
    };
    let high_product = move |b: &mut Builder, x: &[Value]| {
        if signed {
            arith::MulSIExtended::build(b, x[0], x[1])[1]
        } else {
            arith::MulUIExtended::build(b, x[0], x[1])[1]
        }
    };
    let narrow_product = move |b: &mut Builder, x: &[Value]| {
        let ty = b.ty(x[0]);
        let unused = b.int(ty, (i64::from(width(b, x[0])) - 24).max(0));
        let [lhs, rhs] = [x[0], x[1]].map(|factor| {
            let raised = b.shli(factor, unused);
            shift.build(b, raised, unused)
        });
        b.muli(lhs, rhs)
    };
    Some(match name {
        "min" => same_op("II", min.def()),
        "max" => same_op("II", max.def()),
        "abs" if signed => count(IntUnary::AbsI),
        "abs" => rule("I", |_, x| x[0]),
        "clz" => count(IntUnary::Ctlz),
        "ctz" => count(IntUnary::Cttz),
        "popc" | "popcount" => count(IntUnary::CtPop),
        "brev" => same_op("I", num::BitReverse::DEF),
        "ffs" => rule("I", |c, x| {
            let zeros = IntUnary::Cttz.build(c, x[0]);
            let is_zero = c.cmpi(IntPredicate::Eq, x[0], 0);
            let position = c.addi(zeros, 1);
            c.select(is_zero, 0, position)
        }),
        "rotate" => rule("II", |c, x| num::FunnelLeft::build(c, x[0], x[0], x[1])),
        "add_sat" => saturating([num::Checked::AddU, num::Checked::AddS]),
        "sub_sat" => saturating([num::Checked::SubU, num::Checked::SubS]),
        "abs_diff" => rule("II", move |c, x| distance(c, x)),
        "sad" => plus_third(distance),
        "mulhi" | "mul_hi" => rule("II", move |c, x| high_product(c, x)),
        "mad_hi" => plus_third(high_product),
        "mul24" => rule("II", move |c, x| narrow_product(c, x)),
        "mad24" => plus_third(narrow_product),
        "hadd" => rule("II", move |c, x| {
            let common = c.andi(x[0], x[1]);
            let half = half_of_differing(c, x);
            c.addi(common, half)
        }),
        "rhadd" => rule("II", move |c, x| {
            let either = c.ori(x[0], x[1]);
            let half = half_of_differing(c, x);
            c.subi(either, half)
        }),
        "clamp" => rule("III", move |c, x| {
            let raised = max.build(c, x[0], x[1]);
            min.build(c, raised, x[2])
        }),
        _ => return None,
    })
}

fn plus_third(first: impl Fn(&mut Builder, &[Value]) -> Value + Sync + 'static) -> Rule {
    rule("III", move |c, x| {
        let term = first(c, x);
        c.addi(term, x[2])
    })
}

/// The rule for a function that returns one result and stores another.
pub(crate) fn with_second(both: fn(&mut Builder, Value) -> [Value; 2]) -> Rule {
    rule("Fp", move |c, x| {
        let [first, second] = both(c, x[0]);
        store_result(c, second, x[1]);
        first
    })
}

/// A function whose result has the type of its first argument.
pub(crate) fn call(b: &mut Builder, function: Function, args: &[Value]) -> Value {
    let ty = b.ty(args[0]);
    num::Call::create(b, function, args, &[ty]).results(b).at(0)
}

pub(crate) fn split_exponent(b: &mut Builder, x: Value) -> [Value; 2] {
    let types = [b.ty(x), ints_like(b, x, 32)];
    let parts = num::Call::create(b, Function::Frexp, &[x], &types).results(b);
    [parts.at(0), parts.at(1)]
}

pub(crate) fn classify(b: &mut Builder, class: Classify, x: Value) -> Value {
    let bools = ints_like(b, x, 1);
    let op = b.build_plain(class.def(), &[x], &[bools]);
    b.result(op)
}

/// The Euclidean length of `parts`, which overflows only if the result does.
pub(crate) fn norm(b: &mut Builder, parts: &[Value]) -> Value {
    let first = Unary::AbsF.build(b, parts[0]);
    parts[1..].iter().fold(first, |length, &part| call(b, Function::Hypot, &[length, part]))
}

/// `x` kept between 0 and 1; NaN gives 0.
pub(crate) fn saturate(b: &mut Builder, x: Value) -> Value {
    let (zero, one) = (float(b, x, 0.0), float(b, x, 1.0));
    let raised = FloatBinary::MaxNumF.build(b, x, zero);
    FloatBinary::MinNumF.build(b, raised, one)
}

/// The part of `x` above its floor, which is below 1, and that floor.
pub(crate) fn split_floor(b: &mut Builder, x: Value) -> [Value; 2] {
    let floor = Unary::Floor.build(b, x);
    let zero = float(b, x, 0.0);
    let one = float(b, x, 1.0);
    let fraction = b.subf(x, floor);
    let ints = ints_like(b, x, width(b, x));
    let ty = b.ty(x);
    let bits = b.bitcast(one, ints);
    let below = b.subi(bits, 1);
    let below_one = b.bitcast(below, ty);
    let is_whole = b.cmpf(FloatPredicate::Oge, fraction, one);
    let kept = b.select(is_whole, below_one, fraction);
    let signed_zero = Binary::CopySign.build(b, zero, x);
    let is_infinite = classify(b, Classify::IsInf, x);
    let is_zero = b.cmpf(FloatPredicate::Oeq, x, zero);
    let is_edge = b.ori(is_infinite, is_zero);
    [b.select(is_edge, signed_zero, kept), floor]
}

fn is_negative(b: &mut Builder, x: Value) -> Value {
    let ints = ints_like(b, x, width(b, x));
    let bits = b.bitcast(x, ints);
    b.cmpi(IntPredicate::Slt, bits, 0)
}

fn reciprocal(b: &mut Builder, x: Value) -> Value {
    let one = float(b, x, 1.0);
    b.divf(one, x)
}

fn divided(b: &mut Builder, x: Value, divisor: f64) -> Value {
    let divisor = float(b, x, divisor);
    b.divf(x, divisor)
}

/// `exponent` in the shape of `x`, if it is made of `i32`s.
fn exponent_for(b: &mut Builder, x: Value, exponent: Value) -> Option<Value> {
    let shape = b.ty(x);
    Some(broadcast(b, exponent, shape)).filter(|&exponent| b.ty(exponent) == ints_like(b, x, 32))
}

/// Only an odd root of a negative number exists, and none of degree 0.
fn root(b: &mut Builder, x: Value, degree: Value) -> Value {
    let ty = b.ty(x);
    let bools = ints_like(b, x, 1);
    let real_degree = arith::Cast::SIToFP.build(b, degree, ty);
    let magnitude = Unary::AbsF.build(b, x);
    let is_odd = b.zext(degree, bools);
    let power = reciprocal(b, real_degree);
    let positive = Binary::PowF.build(b, magnitude, power);
    let zero = float(b, x, 0.0);
    let nan = float(b, x, f64::NAN);
    let is_below = b.cmpf(FloatPredicate::Olt, x, zero);
    let is_flat = b.cmpi(IntPredicate::Eq, degree, 0);
    let is_undefined = b.ori(is_below, is_flat);
    let odd = Binary::CopySign.build(b, positive, x);
    let even = b.select(is_undefined, nan, positive);
    b.select(is_odd, odd, even)
}

/// Left of zero, the gamma function has the sign of `sin(pi x)`.
fn gamma_sign(b: &mut Builder, x: Value) -> Value {
    let sine = call(b, Function::SinPi, &[x]);
    let zero = float(b, x, 0.0);
    let ints = ints_like(b, x, 32);
    let is_left = is_negative(b, x);
    let is_below = b.cmpf(FloatPredicate::Olt, sine, zero);
    let is_negative = b.andi(is_left, is_below);
    let one = b.int(ints, 1);
    b.select(is_negative, -1, one)
}

/// The sign and the low 7 bits of the quotient that `remainder` takes.
fn low_quotient(b: &mut Builder, x: Value, y: Value) -> Value {
    let period = float(b, y, 128.0);
    let period = b.mulf(y, period);
    let reduced = FloatBinary::RemF.build(b, x, period);
    let rest = call(b, Function::Remainder, &[reduced, y]);
    let multiple = b.subf(reduced, rest);
    let quotient = b.divf(multiple, y);
    let quotient = convert(b, quotient, true, Number::signed(Type::I32), Rounding::NearestEven);
    b.remsi(quotient, 128)
}
