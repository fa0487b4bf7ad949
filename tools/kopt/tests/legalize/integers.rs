//! Every integer op, at every width up to 256, against `num-bigint`.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed, ToPrimitive};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::harness::{EVERYWHERE, Kernel, Place};

/// The operands of one work-item at one width, as unsigned numbers.
#[derive(Debug)]
struct Operands {
    width: u32,
    a: BigInt,
    b: BigInt,
    /// A divisor for `a` that is defined.
    d: BigInt,
    /// A shift amount that is defined.
    n: u32,
    /// A float whose integer part fits the signed type.
    f: f64,
    /// Any float.
    g: f64,
}

fn two_to(power: u32) -> BigInt {
    BigInt::from(1) << power
}

fn wrap(value: BigInt, width: u32) -> BigInt {
    value & (two_to(width) - 1)
}

impl Operands {
    fn random(rng: &mut SmallRng, width: u32) -> Self {
        let mut number = || {
            let bits = BigInt::from_signed_bytes_le(&rng.random::<[u8; 32]>());
            let nudge = rng.random_range(-1..=1);
            let value = match rng.random_range(0..6) {
                0 => BigInt::from(nudge),
                1 => two_to(width - 1) + nudge,
                2 => two_to(rng.random_range(0..width)) + nudge,
                3 => bits >> (256 - rng.random_range(0..width)),
                _ => bits,
            };
            wrap(value, width)
        };
        let a = number();
        let b = number();
        let mut d = number();
        let source = number();
        if d == BigInt::ZERO || (a == two_to(width - 1) && d == two_to(width) - 1) {
            d = 1.into();
        }
        let mut it = Self { width, a, b, d, n: rng.random_range(0..width), f: 0.0, g: 0.0 };
        let float = it.signed(&source).to_f64().unwrap();
        it.f = float * 0.7;
        it.g = float * [1.0, -1.0, 2.0, 2.5, 0.3, f64::INFINITY][rng.random_range(0..6)];
        it
    }

    fn record(&self) -> [BigInt; 6] {
        [
            self.a.clone(),
            self.b.clone(),
            self.d.clone(),
            self.n.into(),
            self.f.to_bits().into(),
            self.g.to_bits().into(),
        ]
    }

    fn signed(&self, value: &BigInt) -> BigInt {
        if value.bit((self.width - 1).into()) { value - two_to(self.width) } else { value.clone() }
    }

    /// `a`, `b` and `d`, as signed or unsigned numbers.
    fn read(&self, is_signed: bool) -> [BigInt; 3] {
        [&self.a, &self.b, &self.d].map(|value| if is_signed { self.signed(value) } else { value.clone() })
    }

    fn clamp(&self, value: BigInt, is_signed: bool) -> BigInt {
        let limit = two_to(self.width - u32::from(is_signed));
        value.clamp(if is_signed { -&limit } else { BigInt::ZERO }, limit - 1)
    }

    fn reversed(&self, unit: u32) -> BigInt {
        (0..self.width / unit)
            .fold(BigInt::ZERO, |all, at| (all << unit) | wrap(&self.a >> (at * unit), unit))
    }

    /// `a:b`, and the amount of a funnel shift by `d`.
    fn funnel(&self) -> (BigInt, u32) {
        ((&self.a << self.width) | &self.b, (&self.d % self.width).to_u32().unwrap())
    }
}

/// An op with `T` for the type, the type of `%r`, and the right answer.
type Case = (String, String, Box<dyn Fn(&Operands) -> BigInt>);

fn floor_div(a: &BigInt, d: &BigInt) -> BigInt {
    (a - (a % d + d) % d) / d
}

fn cases(width: u32) -> Vec<Case> {
    let mut all: Vec<Case> = Vec::new();
    macro_rules! case {
        ($op:literal, $ty:expr, |$it:ident| $answer:expr) => {
            all.push((format!($op), $ty.to_string(), Box::new(move |$it: &Operands| BigInt::from($answer))))
        };
    }
    case!("%r = arith.addi %a, %b : T", "T", |x| &x.a + &x.b);
    case!("%r = arith.subi %a, %b : T", "T", |x| &x.a - &x.b);
    case!("%r = arith.muli %a, %b : T", "T", |x| &x.a * &x.b);
    case!("%r = arith.andi %a, %b : T", "T", |x| &x.a & &x.b);
    case!("%r = arith.ori %a, %b : T", "T", |x| &x.a | &x.b);
    case!("%r = arith.xori %a, %b : T", "T", |x| &x.a ^ &x.b);
    case!("%r = arith.shli %a, %n : T", "T", |x| &x.a << x.n);
    case!("%s, %r = arith.addui_extended %a, %b : T, i1", "i1", |x| (&x.a + &x.b) >> width);
    case!("%r = math.absi %a : T", "T", |x| x.signed(&x.a).abs());
    case!("%r = math.ctlz %a : T", "T", |x| u64::from(width) - x.a.bits());
    case!("%r = math.cttz %a : T", "T", |x| x.a.trailing_zeros().unwrap_or(width.into()));
    case!("%r = math.ctpop %a : T", "T", |x| x.a.magnitude().count_ones());
    case!("%r = math.ipowi %a, %n : T", "T", |x| x.a.modpow(&x.n.into(), &two_to(width)));
    case!("%r = num.bitreverse %a : T", "T", |x| x.reversed(1));
    case!("%r = num.freeze %a : T", "T", |x| x.a.clone());
    case!("%r = num.fshl %a, %b, %d : T", "T", |x| x.funnel().0 << x.funnel().1 >> width);
    case!("%r = num.fshr %a, %b, %d : T", "T", |x| x.funnel().0 >> x.funnel().1);
    if width.is_multiple_of(8) {
        case!("%r = num.bswap %a : T", "T", |x| x.reversed(8));
    }
    if width > 1 {
        // Dividing the least i1 by the only divisor overflows.
        case!("%r = arith.floordivsi %a, %d : T", "T", |x| floor_div(&x.signed(&x.a), &x.signed(&x.d)));
        let narrower = width * 2 / 3;
        let known = width * 5 / 7;
        case!("%r = arith.trunci %a : T to i{narrower}", format!("i{narrower}"), |x| x.a.clone());
        case!("%s = arith.constant {known} : T\n%r = arith.shli %a, %s : T", "T", |x| &x.a << known);
        case!("%s = arith.constant {known} : T\n%r = arith.shrsi %a, %s : T", "T", |x| x.signed(&x.a)
            >> known);
    }
    for (s, is_signed) in [("u", false), ("s", true)] {
        macro_rules! binary {
            ($op:literal, $ty:expr, |$x:tt, $a:tt, $b:tt, $d:tt| $answer:expr) => {
                case!($op, $ty, |it| {
                    let ($x, [$a, $b, $d]) = (it, it.read(is_signed));
                    $answer
                })
            };
        }
        if width > 1 || !is_signed {
            binary!("%r = arith.div{s}i %a, %d : T", "T", |_, a, _, d| a / d);
            binary!("%r = arith.rem{s}i %a, %d : T", "T", |_, a, _, d| a % d);
            binary!("%r = arith.ceildiv{s}i %a, %d : T", "T", |_, a, _, d| -floor_div(&-a, &d));
        }
        binary!("%r = arith.shr{s}i %a, %n : T", "T", |x, a, _, _| a >> x.n);
        binary!("%r = arith.min{s}i %a, %b : T", "T", |_, a, b, _| a.min(b));
        binary!("%r = arith.max{s}i %a, %b : T", "T", |_, a, b, _| a.max(b));
        binary!("%s, %r = arith.mul{s}i_extended %a, %b : T", "T", |_, a, b, _| (a * b) >> width);
        let equality = if is_signed { "ne" } else { "eq" };
        binary!("%r = arith.cmpi {equality}, %a, %b : T", "i1", |_, a, b, _| (a == b) != is_signed);
        for (name, holds) in [
            ("lt", [true, false, false]),
            ("le", [true, true, false]),
            ("gt", [false, false, true]),
            ("ge", [false, true, true]),
        ] {
            binary!("%r = arith.cmpi {s}{name}, %a, %b : T", "i1", |_, a, b, _| holds
                [(a.cmp(&b) as i8 + 1) as usize]);
        }
        type Exact = fn(BigInt, BigInt) -> BigInt;
        let operations: [(&str, Exact); 3] =
            [("add", |a, b| a + b), ("sub", |a, b| a - b), ("mul", |a, b| a * b)];
        for (name, exact) in operations {
            binary!("%r = num.saturating {name}{s} %a, %b : T", "T", |x, a, b, _| x
                .clamp(exact(a, b), is_signed));
            binary!("%s, %r = num.with_overflow {name}{s} %a, %b : T", "i1", |x, a, b, _| {
                let exact = exact(a, b);
                x.clamp(exact.clone(), is_signed) != exact
            });
        }
        if width < 256 {
            let wider = (2 * width + 5).min(256);
            binary!("%r = arith.ext{s}i %a : T to i{wider}", format!("i{wider}"), |_, a, _, _| a);
            binary!(
                "%s_a = arith.ext{s}i %a : T to i{wider}\n%s_b = arith.ext{s}i %b : T to i{wider}\n%r = arith.muli %s_a, %s_b : i{wider}",
                format!("i{wider}"),
                |_, a, b, _| a * b
            );
        }
        binary!("%r = arith.{s}itofp %a : T to f32", "f32", |_, a, _, _| a.to_f32().unwrap().to_bits());
        binary!("%r = arith.{s}itofp %a : T to f64", "f64", |_, a, _, _| a.to_f64().unwrap().to_bits());
        let signed = if is_signed { "signed" } else { "" };
        case!("%r = num.to_int_sat {signed} %g : f64 to T", "T", |x| {
            x.clamp(BigInt::from_f64(x.g.clamp(f64::MIN, f64::MAX)).unwrap_or_default(), is_signed)
        });
    }
    case!("%r = arith.fptosi %f : f64 to T", "T", |x| BigInt::from_f64(x.f).unwrap());
    case!("%s = math.absf %f : f64\n%r = arith.fptoui %s : f64 to T", "T", |x| BigInt::from_f64(x.f.abs())
        .unwrap());
    all
}

/// Runs, in one kernel, the cases that `is_wanted` picks by their width and number.
fn check(widths: &[u32], places: &[Place], items: usize, is_wanted: impl Fn(u32, usize) -> bool) {
    let mut kernel = Kernel::default();
    let mut answers = Vec::new();
    for (position, &width) in widths.iter().enumerate() {
        let ty = format!("i{width}");
        let names = ["a", "b", "d", "n", "f", "g"];
        for name in names {
            kernel.operand(&format!("{name}{width}"), if matches!(name, "f" | "g") { "f64" } else { &ty });
        }
        for (_, (op, result, answer)) in
            cases(width).into_iter().enumerate().filter(|&(number, _)| is_wanted(width, number))
        {
            let op = names.iter().fold(op.replace('T', &ty), |op, name| {
                op.replace(&format!("%{name}"), &format!("%{name}{width}"))
            });
            let result = result.replace('T', &ty);
            kernel.result(&op, &result);
            answers.push((position, result[1..].parse::<u32>().unwrap(), answer));
        }
    }
    let mut rng = SmallRng::seed_from_u64(widths[0].into());
    let operands: Vec<Vec<_>> =
        (0..items).map(|_| widths.iter().map(|&width| Operands::random(&mut rng, width)).collect()).collect();
    let records: Vec<_> =
        operands.iter().map(|item| item.iter().flat_map(Operands::record).collect()).collect();
    for &place in places {
        for (item, results) in operands.iter().zip(kernel.run(place, &records).unwrap_or_default()) {
            for ((result, op), (position, width, answer)) in
                results.into_iter().zip(&kernel.results).zip(&answers)
            {
                let operands = &item[*position];
                assert_eq!(result, wrap(answer(operands), *width), "{op} on {place:?} with {operands:?}");
            }
        }
    }
}

#[test]
fn every_op_at_the_native_widths() {
    check(&[1, 8, 16, 32, 64], &EVERYWHERE, 40, |_, _| true);
}

#[test]
fn every_op_in_one_padded_limb() {
    check(&[2, 24, 33, 63], &EVERYWHERE, 40, |_, _| true);
}

#[test]
fn every_op_in_two_limbs() {
    check(&[65, 128], &EVERYWHERE, 40, |_, _| true);
}

#[test]
fn every_op_in_more_limbs() {
    check(&[150, 256], &EVERYWHERE[..3], 30, |_, _| true);
}

#[test]
fn a_few_ops_at_every_width() {
    let widths: Vec<u32> = (1..=256).collect();
    check(&widths, &EVERYWHERE[1..3], 6, |width, number| (width as usize + number).is_multiple_of(41));
}

#[test]
#[ignore = "takes minutes"]
fn every_op_at_every_width() {
    for widths in (1..=256).collect::<Vec<u32>>().chunks(4) {
        check(widths, &EVERYWHERE[..3], 12, |_, _| true);
    }
}
