//! Expanded and emulated float ops, and the math library as it is replayed into IR, against Rust's own arithmetic.

use std::cmp::Ordering;

use half::{bf16, f16};
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::harness::{EVERYWHERE, Kernel};

#[derive(Clone, Copy)]
struct Format {
    name: &'static str,
    precision: i32,
    min_normal: f64,
    decode: fn(u64) -> f64,
}

const F16: Format = Format {
    name: "f16",
    precision: 11,
    min_normal: 1.0 / 16384.0,
    decode: |bits| f16::from_bits(bits as u16).into(),
};
const BF16: Format = Format {
    name: "bf16",
    precision: 8,
    min_normal: f32::MIN_POSITIVE as f64,
    decode: |bits| bf16::from_bits(bits as u16).into(),
};
const F32: Format = Format {
    name: "f32",
    precision: 24,
    min_normal: f32::MIN_POSITIVE as f64,
    decode: |bits| f32::from_bits(bits as u32).into(),
};
const F64: Format =
    Format { name: "f64", precision: 53, min_normal: f64::MIN_POSITIVE, decode: f64::from_bits };

impl Format {
    fn ulp(self, x: f64) -> f64 {
        f64::from_bits(x.abs().max(self.min_normal).to_bits() & 0x7ff << 52) * 2f64.powi(1 - self.precision)
    }

    /// The bits of `x`, rounded by `round`.
    fn encode(self, x: f64, round: fn(f64) -> f64) -> u64 {
        let x = if x.is_finite() { round(x / self.ulp(x)) * self.ulp(x) } else { x };
        match self.name {
            "f16" => f16::from_f64(x).to_bits().into(),
            "bf16" => bf16::from_f64(x).to_bits().into(),
            "f32" => (x as f32).to_bits().into(),
            _ => x.to_bits(),
        }
    }

    fn nearest(self, x: f64) -> f64 {
        (self.decode)(self.encode(x, f64::round_ties_even))
    }
}

/// An op with `T` for the type, the ULPs that it may be off, and the right answer for `%x`, `%y` and `%z`.
type Case = (&'static str, f64, fn([f64; 3]) -> f64);

fn maximum(x: f64, y: f64) -> f64 {
    if x.is_nan() || y.is_nan() { f64::NAN } else { std::cmp::max_by(x, y, f64::total_cmp) }
}

fn remainder(x: f64, y: f64) -> f64 {
    let rest = x.abs() % y.abs();
    let is_odd = x.abs() % (2.0 * y.abs()) >= y.abs();
    let other = y.abs() - rest;
    x.signum() * if rest > other || (rest == other && is_odd) { -other } else { rest }
}

const EXACT: &[Case] = &[
    ("%r = arith.addf %x, %y : T", 0.0, |[x, y, _]| x + y),
    ("%r = arith.mulf %x, %y : T", 0.0, |[x, y, _]| x * y),
    ("%r = arith.divf %x, %y : T", 0.0, |[x, y, _]| x / y),
    ("%r = arith.remf %x, %y : T", 0.0, |[x, y, _]| x % y),
    ("%r = arith.negf %x : T", 0.0, |[x, ..]| -x),
    ("%r = arith.maximumf %x, %y : T", 0.0, |[x, y, _]| maximum(x, y)),
    ("%r = arith.minimumf %x, %y : T", 0.0, |[x, y, _]| -maximum(-x, -y)),
    ("%s = arith.maxnumf %x, %y : T\n%r = math.absf %s : T", 0.0, |[x, y, _]| x.max(y).abs()),
    ("%s = arith.minnumf %x, %y : T\n%r = math.absf %s : T", 0.0, |[x, y, _]| x.min(y).abs()),
    ("%r = math.copysign %x, %y : T", 0.0, |[x, y, _]| x.copysign(y)),
    ("%r = math.sqrt %x : T", 0.0, |[x, ..]| x.sqrt()),
    ("%r = math.round %x : T", 0.0, |[x, ..]| x.round()),
    (
        "%s = num.to_int_sat signed %x : T to i8\n%s_f = arith.sitofp %s : i8 to T\n%r = math.round %s_f : T",
        0.0,
        |[x, ..]| (x as i8).into(),
    ),
    ("%r = math.floor %x : T", 0.0, |[x, ..]| x.floor()),
    ("%r = math.ceil %x : T", 0.0, |[x, ..]| x.ceil()),
    ("%r = math.trunc %x : T", 0.0, |[x, ..]| x.trunc()),
    ("%r = math.roundeven %x : T", 0.0, |[x, ..]| x.round_ties_even()),
    ("%r = arith.subf %x, %y : T", 0.0, |[x, y, _]| x - y),
    ("%r = num.call remainder(%x, %y) : (T, T) -> T", 0.0, |[x, y, _]| remainder(x, y)),
    ("%s = arith.cmpf one, %x, %y : T\n%r = arith.uitofp %s : i1 to T", 0.0, |[x, y, _]| {
        x.partial_cmp(&y).is_some_and(Ordering::is_ne).into()
    }),
    ("%s = arith.cmpf ule, %x, %y : T\n%r = arith.uitofp %s : i1 to T", 0.0, |[x, y, _]| {
        x.partial_cmp(&y).is_none_or(Ordering::is_le).into()
    }),
    ("%s = arith.cmpf ueq, %x, %y : T\n%r = arith.uitofp %s : i1 to T", 0.0, |[x, y, _]| {
        x.partial_cmp(&y).is_none_or(Ordering::is_eq).into()
    }),
    ("%s = arith.cmpf une, %x, %x : T\n%r = arith.uitofp %s : i1 to T", 0.0, |[x, ..]| x.is_nan().into()),
    (
        "%s = math.isnan %x : T\n%r = arith.select %s, %y, %z : T",
        0.0,
        |[x, y, z]| if x.is_nan() { y } else { z },
    ),
    ("%s = math.isfinite %x : T\n%r = arith.uitofp %s : i1 to T", 0.0, |[x, ..]| x.is_finite().into()),
    ("%s = arith.cmpf olt, %x, %y : T\n%r = arith.uitofp %s : i1 to T", 0.0, |[x, y, _]| (x < y).into()),
    ("%s = num.to_int_sat signed %x : T to i32\n%r = arith.sitofp %s : i32 to T", 0.0, |[x, ..]| {
        (x as i32).into()
    }),
    (
        "%s, %s_n = num.call frexp(%x) : (T) -> (T, i32)\n%r = num.call ldexp(%s, %s_n) : (T, i32) -> T",
        0.0,
        |[x, ..]| x,
    ),
];

const FUNCTIONS: &[Case] = &[
    ("%r = math.exp %x : T", 3.0, |[x, ..]| x.exp()),
    ("%r = math.log %x : T", 3.0, |[x, ..]| x.ln()),
    ("%r = math.log1p %x : T", 2.0, |[x, ..]| x.ln_1p()),
    ("%r, %s = math.sincos %x : T", 4.0, |[x, ..]| x.sin()),
    ("%r = math.tan %x : T", 5.0, |[x, ..]| x.tan()),
    ("%r = math.tanh %x : T", 5.0, |[x, ..]| x.tanh()),
    ("%r = math.rsqrt %x : T", 2.0, |[x, ..]| x.sqrt().recip()),
    ("%r = math.cbrt %x : T", 2.0, |[x, ..]| x.cbrt()),
    ("%r = math.atan2 %x, %y : T", 6.0, |[x, y, _]| x.atan2(y)),
    ("%r = math.powf %x, %y : T", 8.0, |[x, y, _]| x.powf(y)),
    ("%r = num.call hypot(%x, %y) : (T, T) -> T", 4.0, |[x, y, _]| x.hypot(y)),
    ("%s = arith.constant 5 : i32\n%r = math.fpowi %x, %s : T, i32", 4.0, |[x, ..]| x.powf(5.0)),
    ("%s = arith.constant -13 : i64\n%r = math.fpowi %x, %s : T, i64", 8.0, |[x, ..]| x.powf(-13.0)),
];

fn operands(format: Format) -> Vec<[f64; 3]> {
    let mut rng = SmallRng::seed_from_u64(format.precision as u64);
    let mut random = |kind| match kind % 4 {
        0 => [0.0, -0.0, 1.0, -2.5, f64::INFINITY, f64::NEG_INFINITY, f64::NAN][rng.random_range(0..7)],
        1 => Some((format.decode)(rng.random())).filter(|x| !x.is_nan()).unwrap_or(0.5),
        // Ties and their neighbours, up to where there are no fractions.
        2 => {
            let tie = rng.random_range(-2.0..f64::from(format.precision)).exp2().floor() + 0.5;
            let near = format.nearest(tie + format.ulp(tie) * f64::from(rng.random_range(-1..=1)));
            if rng.random() { near } else { -near }
        }
        _ => format.nearest(rng.random_range(-8.0..8.0)),
    };
    (0..320).map(|item| [random(item), random(item / 2), random(item)]).collect()
}

fn check(format: Format, cases: &[Case]) {
    let mut kernel = Kernel::default();
    ["x", "y", "z"].into_iter().for_each(|name| kernel.operand(name, format.name));
    cases.iter().for_each(|(op, ..)| kernel.result(&op.replace('T', format.name), format.name));
    let operands = operands(format);
    let records: Vec<_> =
        operands.iter().map(|item| item.map(|x| format.encode(x, f64::round).into()).to_vec()).collect();
    for place in EVERYWHERE {
        for (&item, results) in operands.iter().zip(kernel.run(place, &records).unwrap_or_default()) {
            for ((op, ulps, answer), result) in cases.iter().zip(results) {
                let result = (format.decode)(result.to_u64().unwrap());
                let exact = answer(item);
                let is_nearest = result.to_bits() == format.nearest(exact).to_bits()
                    || (result.is_nan() && exact.is_nan());
                let is_close = (result - exact).abs() < ulps * format.ulp(exact);
                assert!(
                    is_nearest || is_close,
                    "{op} in {} of {item:?} on {place:?}: {result:?}, not {exact:?}",
                    format.name
                );
            }
        }
    }
}

#[test]
fn exact_ops_are_correctly_rounded() {
    [F16, BF16, F32, F64].into_iter().for_each(|format| check(format, EXACT));
}

#[test]
fn fma_rounds_once() {
    const FMA: &str = "%r = math.fma %x, %y, %z : T";
    // Narrow products are exact in f64. An inexact sum is made odd, so that rounding it again does no harm.
    let to_odd = |[x, y, z]: [f64; 3]| {
        let product = x * y;
        let sum = x * y + z;
        let error = (product - (sum - (sum - product))) + (z - (sum - product));
        match sum.to_bits() % 2 {
            0 if error > 0.0 => sum.next_up(),
            0 if error < 0.0 => sum.next_down(),
            _ => sum,
        }
    };
    [F16, BF16, F32].into_iter().for_each(|format| check(format, &[(FMA, 0.0, to_odd)]));
    check(F64, &[(FMA, 0.0, |[x, y, z]| x.mul_add(y, z))]);
}

#[test]
fn functions_stay_within_their_bounds() {
    [F16, F32, F64].into_iter().for_each(|format| check(format, FUNCTIONS));
}

#[test]
fn truncation_rounds_once_as_directed() {
    type Round = fn(f64) -> f64;
    let modes: [(&str, Round); 5] = [
        ("", f64::round_ties_even),
        ("upward", f64::ceil),
        ("downward", f64::floor),
        ("toward_zero", f64::trunc),
        ("to_nearest_away", f64::round),
    ];
    let mut kernel = Kernel::default();
    let mut rng = SmallRng::seed_from_u64(1);
    let formats = [F16, BF16, F32];
    kernel.operand("x", "f64");
    for Format { name, .. } in formats {
        modes.iter().for_each(|(mode, _)| {
            kernel.result(&format!("%r = arith.truncf %x {mode} : f64 to {name}"), name)
        });
    }
    // Numbers at and beside the ties of each format.
    let near_tie = |item: usize| {
        let format = formats[item % 3];
        let x = rng.random_range(-100.0..100.0);
        format.nearest(x) + format.ulp(x) * (0.5 + f64::from(rng.random_range(-1..=1)) * 2f64.powi(-27))
    };
    let operands: Vec<f64> = (0..60).map(near_tie).collect();
    let records: Vec<_> = operands.iter().map(|x| vec![x.to_bits().into()]).collect();
    for place in EVERYWHERE {
        for (&x, results) in operands.iter().zip(kernel.run(place, &records).unwrap_or_default()) {
            let expected: Vec<BigInt> =
                formats.iter().flat_map(|it| modes.map(|(_, round)| it.encode(x, round).into())).collect();
            assert_eq!(results, expected, "{x:?} on {place:?}");
        }
    }
}
