//! The math, integer, common and relational functions, conversions and shuffles.

use std::f64::consts::PI;

use kopt_dialects::Build;
use kopt_dialects::arith::{FastMath, FloatBinary, FloatPredicate, IntBinary, IntPredicate, Rounding};
use kopt_dialects::idioms::{multiply_add, reinterpret, split};
use kopt_dialects::math::{self, Binary, Unary};
use kopt_dialects::num::{Checked, Saturating};
use kopt_ir::{Builder, Type, Value, Values};

use super::geometry;
use super::mangling::Param;
use crate::Arg::{AnyInts, Data, Floats, Ints};
use crate::numbers::conversions::{Number, convert, saturate};
use crate::numbers::float_library::{float_function, native_function};
use crate::numbers::floats::{self, compare, replace_where, times};
use crate::numbers::integer_library::{dot_product, doubled, integer_function, join_halves};
use crate::numbers::rounding::rounding;
use crate::values::{broadcast, float, float_of, ints_like};
use crate::{Arg, Call, Rule};

pub(super) fn lookup(name: &str, params: &[Param]) -> Option<Rule> {
    let signed = params[0].signed;
    if let Some(to) = name.strip_prefix("convert_") {
        return conversion(to, signed);
    } else if let Some(name) = name.strip_prefix("native_") {
        return native_function(name);
    } else if let Some(name) = name.strip_prefix("half_") {
        // These owe 8192 ULP everywhere. Estimates of the others miss that near their zeros or for large arguments.
        let may_estimate = matches!(name, "exp" | "exp2" | "exp10" | "recip" | "rsqrt" | "sqrt");
        return if may_estimate { native_function(name) } else { float_function(name) };
    }
    // A name does not say whether its arguments are floats, and `min`, `max`, `clamp` and `dot` take both.
    match (of_floats(name), of_integers(name, params)) {
        (Some(floats), Some(integers)) => Some(floats.or(integers)),
        (floats, integers) => floats.or(integers).or_else(|| relational(name)),
    }
}

/// `convert_uchar4_sat_rte` and the like.
fn conversion(name: &str, signed: bool) -> Option<Rule> {
    let mut words = name.split('_').peekable();
    let ty = words.next()?.trim_end_matches(|c: char| c.is_ascii_digit());
    let types = [
        ("char", Type::I8),
        ("short", Type::I16),
        ("int", Type::I32),
        ("long", Type::I64),
        ("half", Type::F16),
        ("float", Type::F32),
        ("double", Type::F64),
    ];
    let to = Number {
        ty: types.into_iter().find(|(name, _)| *name == ty.trim_start_matches('u'))?.1,
        signed: !ty.starts_with('u'),
    };
    let is_saturating = words.next_if_eq(&"sat").is_some() && to.ty.is_int();
    let mode = words
        .next()
        .map_or(Some(if to.ty.is_int() { Rounding::TowardZero } else { Rounding::NearestEven }), rounding)?;
    let of_integers = Rule::new([Ints], move |c, [x]| {
        if is_saturating { saturate(c, x, signed, to) } else { convert(c, x, signed, to, mode) }
    });
    Some(of_integers.or(Rule::new([Floats], move |c, [x]| convert(c, x, true, to, mode))))
}

fn of_floats(name: &str) -> Option<Rule> {
    let scaled = |factor: f64| Rule::new([Floats], move |c, [x]| times(c, x, factor));
    Some(match name {
        "min" => float_function("fmin")?,
        "max" => float_function("fmax")?,
        "maxmag" => by_magnitude(FloatPredicate::Ogt, FloatBinary::MaxNumF),
        "minmag" => by_magnitude(FloatPredicate::Olt, FloatBinary::MinNumF),
        "degrees" => scaled(180.0 / PI),
        "radians" => scaled(PI / 180.0),
        "clamp" => Rule::new([Floats; 3], |c, [x, low, high]| {
            let raised = FloatBinary::MaxNumF.build(c, x, low);
            FloatBinary::MinNumF.build(c, raised, high)
        }),
        "mix" => Rule::new([Floats; 3], |c, [start, end, part]| {
            let span = c.subf(end, start);
            multiply_add(c, [span, part, start], FastMath::empty())
        }),
        "step" => Rule::new([Floats; 2], |c, [edge, x]| {
            let is_below = c.cmpf(FloatPredicate::Olt, x, edge);
            let one = float(c, x, 1.0);
            replace_where(c, is_below, 0.0, one)
        }),
        "smoothstep" => Rule::new([Floats; 3], |c, [start, end, x]| {
            let past = c.subf(x, start);
            let span = c.subf(end, start);
            let part = c.divf(past, span);
            let part = floats::saturate(c, part);
            let three = float(c, part, 3.0);
            let square = c.mulf(part, part);
            let double = c.addf(part, part);
            let rest = c.subf(three, double);
            c.mulf(square, rest)
        }),
        "sign" => Rule::new([Floats], |c, [x]| {
            let has_sign = compare(c, FloatPredicate::One, x, 0.0);
            let is_nan = math::IsNaN::build(c, x);
            let one = float(c, x, 1.0);
            let unit = Binary::CopySign.build(c, one, x);
            let rest = replace_where(c, is_nan, 0.0, x);
            c.select(has_sign, unit, rest)
        }),
        "nan" => Rule::new([AnyInts], |c, _| {
            let ty = c.result_type;
            Floats.accepts(c, ty).then(|| float_of(c, ty, f64::NAN))
        }),
        "isnan" | "isinf" | "isfinite" | "isnormal" | "signbit" => float_function(name)?.then(truth),
        _ => float_function(name).or_else(|| geometry::lookup(name))?,
    })
}

fn by_magnitude(wins: FloatPredicate, on_tie: FloatBinary) -> Rule {
    Rule::new([Floats; 2], move |c, [x, y]| {
        let [first, second] = [x, y].map(|value| Unary::AbsF.build(c, value));
        let first_wins = c.cmpf(wins, first, second);
        let second_wins = c.cmpf(wins, second, first);
        let tie = on_tie.build(c, x, y);
        let other = c.select(second_wins, y, tie);
        c.select(first_wins, x, other)
    })
}

fn of_integers(name: &str, params: &[Param]) -> Option<Rule> {
    let signed = params[0].signed;
    match name {
        "upsample" => Some(Rule::new([Ints; 2], |c, [high, low]| join_halves(c, low, high))),
        "mad_sat" => Some(Rule::new([Ints; 3], move |c, args| {
            let to = Number { ty: c.ty(args[0]).scalar(c), signed };
            let [x, y, addend] = args.map(|value| doubled(c, value, signed));
            let product = c.muli(x, y);
            let sum = c.addi(product, addend);
            saturate(c, sum, signed, to)
        })),
        _ if name.starts_with("dot") => dot_of_bytes(name, params),
        _ => integer_function(name, signed),
    }
}

/// `dot`, `dot_acc_sat` and their `_4x8packed_ss_int` forms, of `cl_khr_integer_dot_product`.
fn dot_of_bytes(name: &str, params: &[Param]) -> Option<Rule> {
    let (name, signed) = match name.split_once("_4x8packed_") {
        Some((name, types)) => (name, [0, 1].map(|side| types.as_bytes().get(side) == Some(&b's'))),
        None => (name, [params[0].signed, params.get(1)?.signed]),
    };
    let dot = move |b: &mut Builder, factors: [Value; 2]| {
        let ty = b.ty(factors[0]);
        (ty == Type::I32 || ty == Type::vector(b, 4, Type::I8)).then(|| {
            let words = factors.map(|factor| reinterpret(b, factor, Type::I32));
            let zero = b.int(Type::I32, 0);
            dot_product(b, words, [8; 2], signed, zero)
        })
    };
    let addition = if signed.contains(&true) { Checked::AddS } else { Checked::AddU };
    match name {
        "dot" => Some(Rule::new([Ints; 2], move |c, factors| dot(c, factors))),
        "dot_acc_sat" => Some(Rule::new([Ints, Ints, Arg::I32], move |c, [x, y, addend]| {
            dot(c, [x, y]).map(|sum| Saturating::build(c, addition, sum, addend))
        })),
        _ => None,
    }
}

/// A condition as OpenCL gives it: 1 in a scalar, and all bits in a vector's lane.
fn truth(c: &mut Call, condition: Value) -> Option<Value> {
    let ty =
        Some(c.result_type).filter(|ty| ty.scalar(c).is_int() && ty.lanes(c) == c.ty(condition).lanes(c))?;
    Some(if ty.lanes(c).is_some() { c.sext(condition, ty) } else { condition })
}

fn relational(name: &str) -> Option<Rule> {
    let compare = |predicate| Rule::new([Floats; 2], move |c, [x, y]| c.cmpf(predicate, x, y)).then(truth);
    let top_bits = |join: IntBinary| {
        Rule::new([Ints], move |c, [x]| {
            let all = split(c, x).into_iter().reduce(|all, lane| join.build(c, all, lane))?;
            Some(c.cmpi(IntPredicate::Slt, all, 0))
        })
    };
    Some(match name {
        "isequal" => compare(FloatPredicate::Oeq),
        "isnotequal" => compare(FloatPredicate::Une),
        "isgreater" => compare(FloatPredicate::Ogt),
        "isgreaterequal" => compare(FloatPredicate::Oge),
        "isless" => compare(FloatPredicate::Olt),
        "islessequal" => compare(FloatPredicate::Ole),
        "islessgreater" => compare(FloatPredicate::One),
        "isordered" => compare(FloatPredicate::Ord),
        "isunordered" => compare(FloatPredicate::Uno),
        "any" => top_bits(IntBinary::OrI),
        "all" => top_bits(IntBinary::AndI),
        "select" => Rule::new([Data, Data, AnyInts], |c, [first, second, choice]| {
            let lanes = Some(c.ty(choice).lanes(c)).filter(|&lanes| lanes == c.ty(first).lanes(c))?;
            let is_second =
                c.cmpi(if lanes.is_some() { IntPredicate::Slt } else { IntPredicate::Ne }, choice, 0);
            Some(c.select(is_second, second, first))
        }),
        "bitselect" => Rule::new([Data; 3], |c, args| {
            let ty = c.ty(args[0]);
            let ints = ints_like(c, args[0], ty.scalar(c).scalar_width()?);
            let [first, second, mask] = args.map(|value| c.bitcast(value, ints));
            let differing = c.xori(first, second);
            let flipped = c.andi(differing, mask);
            let bits = c.xori(first, flipped);
            Some(c.bitcast(bits, ty))
        }),
        "shuffle" => Rule::new([Data, AnyInts], |c, [x, mask]| shuffle(c, &[x], mask)),
        "shuffle2" => Rule::new([Data, Data, AnyInts], |c, [x, y, mask]| shuffle(c, &[x, y], mask)),
        _ => return None,
    })
}

/// Each lane of `mask` picks, by its low bits, a lane of `sources`.
fn shuffle(b: &mut Builder, sources: &[Value], mask: Value) -> Option<Value> {
    let shape = b.ty(mask);
    if shape.lanes(b).is_none() || b.ty(sources[0]).lanes(b).is_none() {
        return None;
    }
    let lanes: Values = sources.iter().flat_map(|&source| split(b, source)).collect();
    let index = b.andi(mask, lanes.len() as i64 - 1);
    let first = broadcast(b, lanes[0], shape);
    Some((1..).zip(&lanes[1..]).fold(first, |others, (position, &lane): (i64, _)| {
        let is_picked = b.cmpi(IntPredicate::Eq, index, position);
        let lane = broadcast(b, lane, shape);
        b.select(is_picked, lane, others)
    }))
}
