//! The functions that the math libraries of C, CUDA, AMD and OpenCL have in common, by their plain names.
//!
//! Where the families differ, this is OpenCL's meaning, which AMD's library shares; the others' tables correct it.

use std::f64::consts::{PI, SQRT_2};

use kopt_dialects::arith::{Cast, FastMath, FloatBinary, FloatPredicate, IntPredicate, Rounding};
use kopt_dialects::math::{self, Binary, Classify, Unary};
use kopt_dialects::num::{self, Estimate, Function};
use kopt_dialects::{Build, idioms};
use kopt_ir::{Builder, Type, Value, Values};

use super::conversions::{Number, convert};
use super::floats::{
    call, classify, compare, greatest_magnitude, is_negative, negate, reciprocal, replace_where, saturate,
    scale, split_exponent, times, unscale, widen, widened,
};
use crate::Arg::{AnyInts, Floats, Ptr};
use crate::values::{bits_of, broadcast, float, ints_like, relax, store_result, width};
use crate::{Call, Rule};

/// What allows the hardware's estimate of a function.
pub(crate) const ESTIMATE: FastMath = FastMath::AFN.union(FastMath::ARCP);

/// The rule for a function of floats of any width. Tests give `i1`.
pub(crate) fn float_function(name: &str) -> Option<Rule> {
    let unary = |op: Unary| Rule::op([Floats], op.def());
    let binary = |op: FloatBinary| Rule::op([Floats; 2], op.def());
    let test = |class: Classify| Rule::new([Floats], move |c, [x]| classify(c, class, x));
    let to_long = |rounding| {
        Rule::new([Floats], move |c, [x]| convert(c, x, true, Number::signed(Type::I64), rounding))
    };
    let in_half_turns = |op: Unary| {
        composed(move |b, [x]| {
            let angle = op.build(b, x);
            half_turns(b, angle)
        })
    };
    Some(match name {
        "fabs" => unary(Unary::AbsF),
        "rint" | "nearbyint" => unary(Unary::RoundEven),
        "lrint" | "llrint" => to_long(Rounding::NearestEven),
        "lround" | "llround" => to_long(Rounding::NearestAway),
        "fmin" => binary(FloatBinary::MinNumF),
        "fmax" => binary(FloatBinary::MaxNumF),
        "fmod" => binary(FloatBinary::RemF),
        "fdivide" | "divide" => binary(FloatBinary::DivF),
        "pow" => Rule::op([Floats; 2], Binary::PowF.def()),
        "powr" => Rule::new([Floats; 2], |c, [x, y]| power_of_positive(c, x, y)),
        "atan2" => Rule::op([Floats; 2], Binary::Atan2.def()),
        "copysign" => Rule::op([Floats; 2], Binary::CopySign.def()),
        "fma" => Rule::op([Floats; 3], math::Fma::DEF),
        "mad" | "fmuladd" => {
            Rule::new([Floats; 3], |c, args| idioms::multiply_add(c, args, FastMath::empty()))
        }
        "exp10" => library::<1>(Function::Exp10),
        "sinpi" => library::<1>(Function::SinPi),
        "cospi" => library::<1>(Function::CosPi),
        "tanpi" => library::<1>(Function::TanPi),
        "logb" => library::<1>(Function::Logb),
        "tgamma" => library::<1>(Function::Tgamma),
        "lgamma" => library::<1>(Function::Lgamma),
        "erfinv" => library::<1>(Function::ErfInv),
        "normcdf" | "ncdf" => library::<1>(Function::NormCdf),
        "erfcx" => library::<1>(Function::Erfcx),
        "erfcinv" => library::<1>(Function::ErfcInv),
        "normcdfinv" | "ncdfinv" => composed(|b, [p]| {
            let twice = b.addf(p, p);
            let root = call(b, Function::ErfcInv, &[twice]);
            let scaled = times(b, root, SQRT_2);
            let zero = float(b, p, 0.0);
            b.subf(zero, scaled)
        }),
        "j0" => library::<1>(Function::J0),
        "j1" => library::<1>(Function::J1),
        "y0" => library::<1>(Function::Y0),
        "y1" => library::<1>(Function::Y1),
        "cyl_bessel_i0" | "i0" => library::<1>(Function::I0),
        "cyl_bessel_i1" | "i1" => library::<1>(Function::I1),
        "hypot" => library::<2>(Function::Hypot),
        "nextafter" => library::<2>(Function::NextAfter),
        "remainder" => library::<2>(Function::Remainder),
        "asinpi" => in_half_turns(Unary::Asin),
        "acospi" => in_half_turns(Unary::Acos),
        "atanpi" => in_half_turns(Unary::Atan),
        "atan2pi" => composed(|b, [y, x]| {
            let angle = Binary::Atan2.build(b, y, x);
            half_turns(b, angle)
        }),
        "rcp" | "recip" => Rule::new([Floats], |c, [x]| {
            let inverse = reciprocal(c, x);
            c.with_fast_math(inverse)
        }),
        "rcbrt" => composed(|b, [x]| reciprocal_cube_root(b, x)),
        "norm3d" | "len3" => composed::<3>(|b, parts| norm(b, &parts)),
        "norm4d" | "len4" => composed::<4>(|b, parts| norm(b, &parts)),
        "rhypot" => composed::<2>(|b, parts| reciprocal_norm(b, &parts)),
        "rnorm3d" | "rlen3" => composed::<3>(|b, parts| reciprocal_norm(b, &parts)),
        "rnorm4d" | "rlen4" => composed::<4>(|b, parts| reciprocal_norm(b, &parts)),
        "isnan" => test(Classify::IsNaN),
        "isinf" => test(Classify::IsInf),
        "isfinite" | "finite" => test(Classify::IsFinite),
        "isnormal" => test(Classify::IsNormal),
        "signbit" => Rule::new([Floats], |c, [x]| is_negative(c, x)),
        "saturate" => Rule::new([Floats], |c, [x]| saturate(c, x)),
        "fdim" => Rule::new([Floats; 2], |c, [x, y]| {
            let is_none = c.cmpf(FloatPredicate::Ole, x, y);
            let difference = c.subf(x, y);
            replace_where(c, is_none, 0.0, difference)
        }),
        "ilogb" => Rule::new([Floats], |c, [x]| {
            let exponent = exponent_of(c, x);
            let is_nan = classify(c, Classify::IsNaN, x);
            c.select(is_nan, i64::from(i32::MAX), exponent)
        }),
        "ldexp" | "scalbn" => with_exponent(|c, x, exponent| scale(c, x, exponent)),
        "powi" | "pown" => with_exponent(|c, x, exponent| {
            let power = math::FPowI::build(c, x, exponent);
            c.with_fast_math(power)
        }),
        "rootn" => with_exponent(|c, x, degree| widened(c, [x], |b, [x]| root(b, x, degree))),
        "frexp" => with_second(split_exponent),
        "modf" => with_second(idioms::split_whole),
        "fract" => with_second(split_floor),
        "sincos" => with_second(math::SinCos::build),
        "sincospi" => with_second(sin_cos_pi),
        "lgamma_r" => with_second(|b, x| [call(b, Function::Lgamma, &[x]), gamma_sign(b, x)]),
        "remquo" => Rule::new([Floats, Floats, Ptr], |c, [x, y, ptr]| {
            let quotient = low_quotient(c, x, y);
            store_result(c, quotient, ptr);
            call(c, Function::Remainder, &[x, y])
        }),
        // The rest have the names of their ops.
        _ => unary(
            *Unary::ALL
                .iter()
                .find(|op| op.def().name.strip_prefix("math.") == Some(name) && name != "absf")?,
        ),
    })
}

/// The same as [`float_function`], where C and CUDA differ from OpenCL.
pub(crate) fn c_float_function(name: &str) -> Option<Rule> {
    match name {
        "ilogb" => Some(Rule::new([Floats], |c, [x]| exponent_of(c, x))),
        "sincos" => Some(storing_both(math::SinCos::build)),
        "sincospi" => Some(storing_both(sin_cos_pi)),
        _ => float_function(name),
    }
}

/// The rule for a function whose accuracy and range are the device's own.
pub(crate) fn native_function(name: &str) -> Option<Rule> {
    match name {
        "rcp" | "recip" => Some(Rule::new([Floats], |c, [x]| match width(c, x) {
            32 => num::Approx::build(c, Estimate::Rcp, x),
            _ => reciprocal(c, x),
        })),
        "powr" => native_function("pow"),
        _ => Some(float_function(name)?.then(|c, value| relax(c, value, ESTIMATE))),
    }
}

fn library<const N: usize>(function: Function) -> Rule {
    Rule::new([Floats; N], move |c, args| {
        let result = call(c, function, &args);
        c.with_fast_math(result)
    })
}

/// The rule for a function that takes several rounded steps.
pub(crate) fn composed<const N: usize>(
    compute: impl Fn(&mut Builder, [Value; N]) -> Value + Sync + 'static,
) -> Rule {
    Rule::new([Floats; N], move |c, args| widened(c, args, &compute))
}

/// The rule for a function of floats and of `i32`s, or of one `i32` for all lanes.
fn with_exponent(compute: fn(&mut Call, Value, Value) -> Value) -> Rule {
    Rule::new([Floats, AnyInts], move |c, [x, exponent]| {
        let shape = c.ty(x);
        let exponent = broadcast(c, exponent, shape);
        (c.ty(exponent) == ints_like(c, x, 32)).then(|| compute(c, x, exponent))
    })
}

/// The rule for a function that returns one result and stores another.
fn with_second(both: fn(&mut Builder, Value) -> [Value; 2]) -> Rule {
    Rule::new([Floats, Ptr], move |c, [x, ptr]| {
        let [first, second] = both(c, x);
        store_result(c, second, ptr);
        first
    })
}

/// The rule for a function that stores two results.
fn storing_both(both: fn(&mut Builder, Value) -> [Value; 2]) -> Rule {
    Rule::new([Floats, Ptr, Ptr], move |c, [x, places @ ..]| {
        for (result, ptr) in both(c, x).into_iter().zip(places) {
            store_result(c, result, ptr);
        }
    })
}

fn sin_cos_pi(b: &mut Builder, x: Value) -> [Value; 2] {
    [Function::SinPi, Function::CosPi].map(|function| call(b, function, &[x]))
}

/// `ilogb`, which is the least `i32` for NaN.
fn exponent_of(b: &mut Builder, x: Value) -> Value {
    let ints = ints_like(b, x, 32);
    num::Call::create(b, Function::Ilogb, &[x], &[ints]).results(b).at(0)
}

/// A division, so that the multiples of a quarter turn come out exactly.
fn half_turns(b: &mut Builder, angle: Value) -> Value {
    let pi = float(b, angle, PI);
    b.divf(angle, pi)
}

/// `powr`, which is `exp(y * log(x))` at its edges: NaN for a negative base, and for 0^0, inf^0 and 1^inf.
fn power_of_positive(c: &mut Call, x: Value, y: Value) -> Value {
    let base = Unary::AbsF.build(c, x);
    let power = Binary::PowF.build(c, base, y);
    let power = c.with_fast_math(power);
    let is_negative = compare(c, FloatPredicate::Ult, x, 0.0);
    // A stand-in for `log(x)`: zero, infinite or neither where that is.
    let one = float(c, x, 1.0);
    let logarithm = c.subf(base, one);
    let is_zero = compare(c, FloatPredicate::Oeq, x, 0.0);
    let logarithm = replace_where(c, is_zero, f64::INFINITY, logarithm);
    let exponent = c.mulf(logarithm, y);
    let is_indeterminate = classify(c, Classify::IsNaN, exponent);
    let is_undefined = c.ori(is_negative, is_indeterminate);
    replace_where(c, is_undefined, f64::NAN, power)
}

/// One step of Newton's method removes the error that the root and the division add up to.
fn reciprocal_cube_root(b: &mut Builder, x: Value) -> Value {
    let [fraction, exponent] = split_exponent(b, x);
    let third = b.divsi(exponent, 3);
    let rest = b.remsi(exponent, 3);
    let reduced = scale(b, fraction, rest);
    let root = Unary::Cbrt.build(b, reduced);
    let estimate = reciprocal(b, root);
    let square = b.mulf(estimate, estimate);
    let product = b.mulf(estimate, reduced);
    let minus_one = float(b, x, -1.0);
    let excess = math::Fma::build(b, square, product, minus_one);
    let slope = times(b, estimate, -1.0 / 3.0);
    let refined = math::Fma::build(b, excess, slope, estimate);
    let refined = unscale(b, refined, third);
    let is_ordinary = classify(b, Classify::IsNormal, estimate);
    b.select(is_ordinary, refined, estimate)
}

/// The sum of the squares of `parts`, after scaling them so that it neither overflows nor underflows, and the
/// exponent of that scale. It is infinite if a part is, even beside a NaN.
fn scaled_squares(b: &mut Builder, parts: &[Value]) -> [Value; 2] {
    let greatest = greatest_magnitude(b, parts);
    let [_, exponent] = split_exponent(b, greatest);
    let scaled: Values = parts.iter().map(|&part| unscale(b, part, exponent)).collect();
    let first = b.mulf(scaled[0], scaled[0]);
    let sum = scaled[1..].iter().fold(first, |sum, &part| math::Fma::build(b, part, part, sum));
    let is_infinite = classify(b, Classify::IsInf, greatest);
    [b.select(is_infinite, greatest, sum), exponent]
}

/// The Euclidean length of `parts`, which overflows only if the result does.
pub(crate) fn norm(b: &mut Builder, parts: &[Value]) -> Value {
    let [squares, exponent] = scaled_squares(b, parts);
    let length = Unary::Sqrt.build(b, squares);
    scale(b, length, exponent)
}

fn reciprocal_norm(b: &mut Builder, parts: &[Value]) -> Value {
    let [squares, exponent] = scaled_squares(b, parts);
    let length = Unary::Sqrt.build(b, squares);
    let inverse = reciprocal(b, length);
    unscale(b, inverse, exponent)
}

/// `x - floor`, but below 1, which a tiny negative `x` would round to.
pub(crate) fn fraction_above(b: &mut Builder, x: Value, floor: Value) -> Value {
    let ty = b.ty(x);
    let fraction = b.subf(x, floor);
    let one = float(b, x, 1.0);
    let bits = bits_of(b, one);
    let below = b.subi(bits, 1);
    let below_one = b.bitcast(below, ty);
    let is_whole = b.cmpf(FloatPredicate::Oge, fraction, one);
    b.select(is_whole, below_one, fraction)
}

/// OpenCL's `fract`, and the floor. A zero or an infinity gives a zero of its sign.
fn split_floor(b: &mut Builder, x: Value) -> [Value; 2] {
    let floor = Unary::Floor.build(b, x);
    let fraction = fraction_above(b, x, floor);
    let zero = float(b, x, 0.0);
    let signed_zero = Binary::CopySign.build(b, zero, x);
    let is_infinite = classify(b, Classify::IsInf, x);
    let is_zero = b.cmpf(FloatPredicate::Oeq, x, zero);
    let is_edge = b.ori(is_infinite, is_zero);
    [b.select(is_edge, signed_zero, fraction), floor]
}

/// Only an odd root of a negative number exists, and none of degree 0.
///
/// `pow` magnifies the rounding of `1 / degree` by the logarithm of its result, so whole multiples of the degree
/// are taken out of the exponent first.
fn root(b: &mut Builder, x: Value, degree: Value) -> Value {
    let ty = b.ty(x);
    let is_flat = b.cmpi(IntPredicate::Eq, degree, 0);
    let divisor = b.select(is_flat, 1, degree);
    let magnitude = Unary::AbsF.build(b, x);
    let [fraction, exponent] = split_exponent(b, magnitude);
    let whole = b.divsi(exponent, divisor);
    let rest = b.remsi(exponent, divisor);
    let reduced = scale(b, fraction, rest);
    let real_degree = Cast::SIToFP.build(b, divisor, ty);
    let power = reciprocal(b, real_degree);
    let positive = Binary::PowF.build(b, reduced, power);
    let positive = scale(b, positive, whole);

    let bools = ints_like(b, x, 1);
    let is_odd = b.zext(degree, bools);
    let is_below = compare(b, FloatPredicate::Olt, x, 0.0);
    let is_undefined = b.ori(is_below, is_flat);
    let odd = Binary::CopySign.build(b, positive, x);
    let even = replace_where(b, is_undefined, f64::NAN, positive);
    b.select(is_odd, odd, even)
}

/// Left of zero, the gamma function has the sign of `sin(pi x)`. At its poles the sign is 0.
fn gamma_sign(b: &mut Builder, x: Value) -> Value {
    let x = widen(b, x);
    let sine = call(b, Function::SinPi, &[x]);
    let is_right = compare(b, FloatPredicate::Ogt, x, 0.0);
    let like = b.select(is_right, x, sine);
    let ints = ints_like(b, x, 32);
    let [is_positive, is_negative] = [FloatPredicate::Ogt, FloatPredicate::Olt].map(|side| {
        let holds = compare(b, side, like, 0.0);
        b.zext(holds, ints)
    });
    b.subi(is_positive, is_negative)
}

/// The sign and the low 7 bits of the quotient that `remainder` takes.
fn low_quotient(b: &mut Builder, x: Value, y: Value) -> Value {
    let [x, y] = [x, y].map(|operand| widen(b, operand));
    let period = times(b, y, 128.0);
    let reduced = FloatBinary::RemF.build(b, x, period);
    let rest = call(b, Function::Remainder, &[reduced, y]);
    // `reduced - rest` could overflow.
    let opposite = negate(b, rest);
    let [ratio, correction] = [reduced, opposite].map(|part| b.divf(part, y));
    let quotient = b.addf(ratio, correction);
    let quotient = convert(b, quotient, true, Number::signed(Type::I32), Rounding::NearestEven);
    b.remsi(quotient, 128)
}
