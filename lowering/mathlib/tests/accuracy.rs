//! Every function against the `libm` crate, on special and seeded random arguments, for each kind of hardware.
//!
//! An f32 result is judged against an f64 reference. The f64 reference is itself good to an ULP or so, which
//! the bounds have room for; `scripts/accuracy.py` measures with a reference that has no such error.

use std::f64::consts::{PI, SQRT_2};

use half::{bf16, f16};
use kopt_mathlib::Format::{BF16, F16, F32, F64};
use kopt_mathlib::{Format, Function, Hardware};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

const HARDWARE: [Hardware; 3] = [
    Hardware { fused_fma: true, exp2: true, flushes: false },
    Hardware { fused_fma: false, exp2: false, flushes: false },
    Hardware { fused_fma: false, exp2: false, flushes: true },
];

fn encode(format: Format, x: f64) -> u128 {
    if format == F32 { (x as f32).to_bits().into() } else { x.to_bits().into() }
}

fn decode(format: Format, bits: u128) -> f64 {
    match format {
        F16 => f16::from_bits(bits as u16).into(),
        BF16 => bf16::from_bits(bits as u16).into(),
        F32 => f32::from_bits(bits as u32).into(),
        F64 => f64::from_bits(bits as u64),
    }
}

fn round_to(format: Format, x: f64) -> f64 {
    decode(format, encode(format, x))
}

/// Special values first, all of them in every position, then random ones of all magnitudes.
fn cases<const N: usize>(format: Format) -> Vec<[f64; N]> {
    let largest = decode(format, encode(format, f64::INFINITY) - 1);
    let smallest_normal = decode(format, 1 << (format.precision() - 1));
    let magnitudes =
        [0.0, 1.0, f64::INFINITY, f64::NAN, decode(format, 1), largest, 3.0, 0.5, 2.0, smallest_normal];
    let specials: Vec<f64> = magnitudes[..if N < 3 { 10 } else { 6 }].iter().flat_map(|&x| [x, -x]).collect();
    let digit =
        |index: usize, place: usize| specials[index / specials.len().pow(place as u32) % specials.len()];
    let mut cases: Vec<[f64; N]> = (0..specials.len().pow(N as u32))
        .map(|index| std::array::from_fn(|place| digit(index, place)))
        .collect();
    let mut rng = SmallRng::seed_from_u64(1);
    let mut random = |kind: usize| match kind % 4 {
        0 => decode(format, rng.random::<u64>().into()),
        1 => rng.random_range(-2.0..2.0),
        2 => f64::from(rng.random_range(-400..400)) / 4.0,
        _ => rng.random_range(-1.0..1.0) * rng.random_range(-8.0..11.0f64).exp2(),
    };
    cases.extend((0..1200).map(|kind| std::array::from_fn(|_| round_to(format, random(kind)))));
    // Subnormal numbers and those just above, beside each other and beside ordinary ones.
    let mut tiny = |place: usize| match rng.random_range(0..3) {
        0 if place > 0 => rng.random_range(-1.0..1.0) * rng.random_range(-30.0..60.0f64).exp2(),
        _ => rng.random_range(-1.0..1.0) * rng.random_range(-20.0..40.0f64).exp2() * smallest_normal,
    };
    cases.extend((0..400).map(|_| std::array::from_fn(|place| round_to(format, tiny(place)))));
    // Where exponentials underflow.
    let underflows = [1.0, 2f64.ln(), 2f64.log10()].map(|scale| scale * (smallest_normal.log2() - 7.3));
    cases.extend(underflows.map(|x| [round_to(format, x); N]));
    cases
}

fn is_within(format: Format, result: f64, exact: f64, ulps: f64) -> bool {
    let nearest = round_to(format, exact);
    if ulps == 0.0 || exact == 0.0 || !nearest.is_finite() {
        return result.to_bits() == nearest.to_bits() || (result.is_nan() && exact.is_nan());
    }
    let exponent = i64::from(libm::ilogb(exact)).max(1 - format.bias()) + 1 - format.precision();
    (result - exact).abs() <= libm::ldexp(ulps, exponent as i32) && result.signum() == exact.signum()
}

fn check<const N: usize>(function: Function, ulps: f64, reference: impl Fn(Format, [f64; N]) -> f64) {
    for format in [F32, F64] {
        let programs = HARDWARE.map(|hardware| (hardware, function.program(format, hardware)));
        for args in cases::<N>(format) {
            let exact = reference(format, args);
            for (hardware, program) in &programs {
                let result = decode(format, program.evaluate(&args.map(|x| encode(format, x)))[0]);
                assert!(
                    is_within(format, result, exact, ulps),
                    "{function:?}{args:?} in {format:?} on {hardware:?} is {result:?}, not {exact:?}"
                );
            }
        }
    }
}

fn call(function: Function, format: Format, args: &[u128]) -> Vec<u128> {
    function.program(format, HARDWARE[0]).evaluate(args)
}

fn sinpi(x: f64) -> f64 {
    let r = libm::remainder(x, 2.0);
    let folded = if r.abs() > 0.5 { 1f64.copysign(r) - r } else { r };
    if folded == 0.0 { 0f64.copysign(x) } else { (PI * folded).sin() }
}

fn cospi(x: f64) -> f64 {
    let r = libm::remainder(x, 2.0).abs();
    if r < 0.25 { (PI * r).cos() } else { (PI * (0.5 - r)).sin() }
}

macro_rules! accuracy_tests {
    ($($name:ident $function:ident $ulps:literal |$($arg:ident),*| $reference:expr;)*) => {$(
        #[test]
        fn $name() {
            check(Function::$function, f64::from($ulps), |_, [$($arg),*]| $reference);
        }
    )*};
}

accuracy_tests! {
    exp Exp 3 |x| libm::exp(x);
    exp2 Exp2 3 |x| libm::exp2(x);
    exp10 Exp10 3 |x| libm::pow(10.0, x);
    expm1 Expm1 3 |x| libm::expm1(x);
    log Log 3 |x| libm::log(x);
    log2 Log2 3 |x| libm::log2(x);
    log10 Log10 3 |x| libm::log10(x);
    log1p Log1p 2 |x| libm::log1p(x);
    pow Pow 8 |x, y| libm::pow(x, y);
    rsqrt Rsqrt 2 |x| 1.0 / x.sqrt();
    cbrt Cbrt 2 |x| libm::cbrt(x);
    hypot Hypot 4 |x, y| libm::hypot(x, y);
    sin Sin 4 |x| libm::sin(x);
    cos Cos 4 |x| libm::cos(x);
    tan Tan 5 |x| libm::tan(x);
    sin_pi Sinpi 4 |x| sinpi(x);
    cos_pi Cospi 4 |x| cospi(x);
    tan_pi Tanpi 6 |x| sinpi(x) / cospi(x);
    asin Asin 4 |x| libm::asin(x);
    acos Acos 4 |x| libm::acos(x);
    atan Atan 5 |x| libm::atan(x);
    atan2 Atan2 6 |y, x| libm::atan2(y, x);
    sinh Sinh 4 |x| libm::sinh(x);
    cosh Cosh 4 |x| libm::cosh(x);
    tanh Tanh 5 |x| libm::tanh(x);
    asinh Asinh 4 |x| libm::asinh(x);
    acosh Acosh 4 |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) };
    atanh Atanh 5 |x| libm::atanh(x);
    erf Erf 4 |x| libm::erf(x);
    erfc Erfc 8 |x| libm::erfc(x);
    tgamma Tgamma 16 |x| libm::tgamma(x);
    round Round 0 |x| x.round();
    logb Logb 0 |x| if x == 0.0 || !x.is_finite() { x.abs().ln() } else { libm::ilogb(x).into() };
    add Add 0 |x, y| x + y;
    mul Mul 0 |x, y| x * y;
    div Div 0 |x, y| x / y;
    sqrt Sqrt 0 |x| x.sqrt();
    fmod Fmod 0 |x, y| x % y;
    remainder Remainder 0 |x, y| libm::remainder(x, y);
}

#[test]
fn fma_rounds_once() {
    let fused = |format, [a, b, c]: [f64; 3]| match format {
        F32 => (a as f32).mul_add(b as f32, c as f32).into(),
        _ => a.mul_add(b, c),
    };
    check(Function::Fma, 0.0, fused);
    // The addend cancels all but the product's rounding error.
    let kinds = [HARDWARE[1], Hardware { fused_fma: true, ..HARDWARE[2] }];
    for (format, hardware) in [F32, F64].into_iter().flat_map(|format| kinds.map(|it| (format, it))) {
        let program = Function::Fma.program(format, hardware);
        for [a, b] in cases(format) {
            let args = [a, b, -round_to(format, a * b)];
            let result = decode(format, program.evaluate(&args.map(|x| encode(format, x)))[0]);
            assert!(is_within(format, result, fused(format, args), 0.0), "{args:?}: {result}");
        }
    }
}

#[test]
fn remainders_are_exact_beside_multiples() {
    let mut rng = SmallRng::seed_from_u64(2);
    for (format, hardware) in [F32, F64].into_iter().flat_map(|format| HARDWARE.map(|it| (format, it))) {
        let [fmod, remainder] = [Function::Fmod, Function::Remainder].map(|it| it.program(format, hardware));
        for _ in 0..3000 {
            let y = round_to(format, rng.random_range(-64.0..64.0f64).exp2());
            let halves = rng.random_range(0.0..format.precision() as f64).exp2().round();
            let x = decode(format, encode(format, y * halves / 2.0) + rng.random_range(0..5) - 2);
            for (program, exact) in [(&fmod, x % y), (&remainder, libm::remainder(x, y))] {
                let result = decode(format, program.evaluate(&[x, y].map(|it| encode(format, it)))[0]);
                assert!(is_within(format, result, exact, 0.0), "{x:e} by {y:e}: {result:e}, not {exact:e}");
            }
        }
    }
}

#[test]
fn nextafter() {
    check(Function::Nextafter, 0.0, |format, [x, y]| match format {
        F32 => libm::nextafterf(x as f32, y as f32).into(),
        _ => libm::nextafter(x, y),
    });
}

#[test]
fn functions_of_a_float_and_an_integer() {
    let exponents = [0, 1, -1, 2, 3, -7, 40, 127, 128, -149, -1074, 1100, 16_777_217, i32::MAX, i32::MIN];
    for (format, hardware) in [F32, F64].into_iter().flat_map(|format| HARDWARE.map(|it| (format, it))) {
        let [ldexp, powi, frexp, ilogb] = [Function::Ldexp, Function::Powi, Function::Frexp, Function::Ilogb]
            .map(|function| function.program(format, hardware));
        for (index, [x]) in cases(format).into_iter().enumerate() {
            for n in exponents.into_iter().filter(|&n| index < 40 || (n as usize ^ index).is_multiple_of(8)) {
                let args = [encode(format, x), (n as u32).into()];
                assert!(
                    is_within(format, decode(format, ldexp.evaluate(&args)[0]), libm::ldexp(x, n), 0.0),
                    "{x} {n}"
                );
                let power = decode(format, powi.evaluate(&args)[0]);
                assert!(is_within(format, power, libm::pow(x, n.into()), 8.0), "{x}^{n}: {power}");
            }
            let parts = frexp.evaluate(&[encode(format, x)]);
            let (fraction, exponent) = libm::frexp(x);
            assert!(is_within(format, decode(format, parts[0]), fraction, 0.0), "{x}");
            assert_eq!(parts[1] as i32, exponent, "{x}");
            assert_eq!(ilogb.evaluate(&[encode(format, x)])[0] as i32, libm::ilogb(x), "{x}");
        }
    }
}

/// These have zeros or a condition number that make ULPs against an f64 reference meaningless.
#[test]
fn lgamma_normcdf_and_erfinv() {
    for (format, hardware) in [F32, F64].into_iter().flat_map(|format| HARDWARE.map(|it| (format, it))) {
        let tolerance = if format == F32 { 4e-6 } else { 1e-14 };
        let [lgamma, normcdf, erfinv] = [Function::Lgamma, Function::Normcdf, Function::Erfinv]
            .map(|function| function.program(format, hardware));
        let is_close = |result: f64, exact: f64| {
            is_within(format, result, exact, 0.0)
                || (result - exact).abs() <= tolerance * exact.abs().max(1.0)
        };
        for [x] in cases(format) {
            let [lgamma, normcdf, erfinv] =
                [&lgamma, &normcdf, &erfinv].map(|f| decode(format, f.evaluate(&[encode(format, x)])[0]));
            assert!(is_close(lgamma, libm::lgamma(x)), "lgamma({x}) is {lgamma}");
            assert!(is_close(normcdf, libm::erfc(-x / SQRT_2) / 2.0), "normcdf({x}) is {normcdf}");
            assert!(
                is_close(libm::erf(erfinv), if x.abs() > 1.0 { f64::NAN } else { x }),
                "erfinv({x}) is {erfinv}"
            );
        }
    }
}

/// Below its order, such a function has no zeros, and each step of the recurrence adds to its relative error. Beyond,
/// the error is absolute.
#[test]
fn bessel_functions_of_higher_orders() {
    let functions = [(Function::Jn, libm::jn as fn(i32, f64) -> f64), (Function::Yn, libm::yn)];
    for (format, hardware) in [F32, F64].into_iter().flat_map(|format| HARDWARE.map(|it| (format, it))) {
        let tolerance = if format == F32 { 3e-7 } else { 1e-15 };
        for (function, reference) in functions {
            let program = function.program(format, hardware);
            for n in [2, 3, 7, 40] {
                let order = f64::from(n);
                let tiny = (1..150).step_by(4).map(|exponent| 1.3 * 0.5f64.powi(exponent));
                for x in (0..40).map(|step| order * f64::from(step) / 13.0).chain(tiny) {
                    let x = round_to(format, x);
                    let result = decode(format, program.evaluate(&[encode(format, x), n as u128])[0]);
                    let exact = reference(n, x);
                    let is_right = if x < order {
                        is_within(format, result, exact, 4.0 + order)
                    } else {
                        (result - exact).abs() < tolerance
                    };
                    assert!(
                        is_right,
                        "{function:?}({n}, {x:e}) in {format:?} on {hardware:?} is {result:e}, not {exact:e}"
                    );
                }
            }
        }
        assert_eq!(call(Function::Jn, format, &[encode(format, 5.0), i32::MAX as u128]), [0]);
    }
}

#[test]
fn whole_results_are_exact() {
    for (format, largest_power_of_ten) in [(F32, 10), (F64, 22)] {
        let value = |function, args: &[f64]| {
            let args: Vec<u128> = args.iter().map(|&x| encode(format, x)).collect();
            decode(format, call(function, format, &args)[0])
        };
        for n in 1..=largest_power_of_ten {
            let x = f64::from(n);
            let power = 10f64.powi(n);
            assert_eq!(value(Function::Log10, &[power]), x);
            assert_eq!(value(Function::Pow, &[10.0, x]), power);
            assert_eq!(value(Function::Pow, &[-x, 3.0]), -x * x * x);
            assert_eq!(value(Function::Exp2, &[x]), x.exp2());
            assert_eq!(value(Function::Log2, &[x.exp2()]), x);
            assert_eq!(value(Function::Cbrt, &[x * x * x]), x);
            assert_eq!(value(Function::Hypot, &[3.0 * x, 4.0 * x]), 5.0 * x);
        }
        assert_eq!(value(Function::Tgamma, &[11.0]), 3_628_800.0);
        for function in [Function::Exp, Function::Cos, Function::Cosh, Function::Erfc] {
            assert_eq!(value(function, &[0.0]), 1.0);
        }
    }
}

#[test]
fn sixteen_bit_conversions_round_to_nearest_even() {
    for format in [F16, BF16] {
        let [widen, from_f32, from_f64] = [Function::ToF32, Function::FromF32, Function::FromF64]
            .map(|function| function.program(format, HARDWARE[1]));
        for bits in (0..0xffff).step_by(37).chain([0x7bff, 0x7c00, 0x7f7f, 0x7f80, 0x8000, 0x3ff]) {
            let x = decode(format, bits);
            let next = decode(format, bits + 1);
            assert!(is_within(F32, decode(F32, widen.evaluate(&[bits])[0]), x, 0.0));
            for (source, narrow) in [(F32, &from_f32), (F64, &from_f64)] {
                assert!(is_within(F32, decode(format, narrow.evaluate(&[encode(source, x)])[0]), x, 0.0));
                if next.is_finite() && x.is_finite() {
                    let halfway = encode(source, (x + next) / 2.0);
                    let rounded = [halfway - 1, halfway, halfway + 1].map(|x| narrow.evaluate(&[x])[0]);
                    assert_eq!(rounded, [bits, (bits + 1) & !1, bits + 1], "{format:?} {x}");
                }
            }
        }
    }
}

#[test]
fn f16_fma_does_not_round_twice() {
    // The product, 2 + 2^-10, is halfway between two f16 numbers, and the addend is lost in an f32 sum.
    let args = [3.0, 683.0 / 1024.0, 2f64.powi(-24)].map(|x| f16::from_f64(x).to_bits().into());
    assert_eq!(decode(F16, call(Function::Fma, F16, &args)[0]), 2.0 + 2f64.powi(-9));
}
