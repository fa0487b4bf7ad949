//! The math, integer, common, geometric and relational functions, conversions and shuffles.

use std::f64::consts::PI;

use kopt_dialects::Build;
use kopt_dialects::arith::{FastMath, FloatBinary, FloatPredicate, IntBinary, IntPredicate, Rounding};
use kopt_dialects::idioms::{join, multiply_add, split};
use kopt_dialects::math::{self, Binary, Unary};
use kopt_ir::{Builder, Type, Value, Values};

use super::mangling::Param;
use crate::conversions::{Number, convert, rounding, saturate};
use crate::math_library::{self, fast_function, float_function, integer_function, split_floor, with_second};
use crate::rule::{Call, Rule, rule};
use crate::values::{broadcast, float, ints_like, width};

pub(super) fn lookup(name: &str, params: &[Param]) -> Option<Rule> {
    let signed = params[0].signed;
    if let Some(to) = name.strip_prefix("convert_") {
        return conversion(to, signed);
    } else if let Some(name) = name.strip_prefix("native_").or(name.strip_prefix("half_")) {
        return fast_function(name);
    }
    // A name does not say whether its arguments are floats, and `min`, `max` and `clamp` take both.
    match (of_floats(name), of_integers(name, signed)) {
        (Some(floats), Some(integers)) => Some(floats.or(integers)),
        (floats, integers) => {
            floats.or(integers).or_else(|| relational(name, params)).or_else(|| geometric(name))
        }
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
    let of_integers = rule("I", move |c, x| {
        if is_saturating { saturate(c, x[0], signed, to) } else { convert(c, x[0], signed, to, mode) }
    });
    Some(of_integers.or(rule("F", move |c, x| convert(c, x[0], true, to, mode))))
}

fn of_floats(name: &str) -> Option<Rule> {
    let scaled = |factor: f64| {
        rule("F", move |c, x| {
            let factor = float(c, x[0], factor);
            c.mulf(x[0], factor)
        })
    };
    Some(match name {
        "min" => float_function("fmin")?,
        "max" => float_function("fmax")?,
        "maxmag" => by_magnitude(FloatPredicate::Ogt, FloatBinary::MaxNumF),
        "minmag" => by_magnitude(FloatPredicate::Olt, FloatBinary::MinNumF),
        "sincos" => with_second(math::SinCos::build),
        "fract" => with_second(split_floor),
        "degrees" => scaled(180.0 / PI),
        "radians" => scaled(PI / 180.0),
        "clamp" => rule("FFF", |c, x| {
            let raised = FloatBinary::MaxNumF.build(c, x[0], x[1]);
            FloatBinary::MinNumF.build(c, raised, x[2])
        }),
        "mix" => rule("FFF", |c, x| {
            let span = c.subf(x[1], x[0]);
            multiply_add(c, [span, x[2], x[0]], FastMath::empty())
        }),
        "step" => rule("FF", |c, x| {
            let is_below = c.cmpf(FloatPredicate::Olt, x[1], x[0]);
            let zero = float(c, x[0], 0.0);
            let one = float(c, x[0], 1.0);
            c.select(is_below, zero, one)
        }),
        "smoothstep" => rule("FFF", |c, x| {
            let past = c.subf(x[2], x[0]);
            let span = c.subf(x[1], x[0]);
            let part = c.divf(past, span);
            let (part, three) = (math_library::saturate(c, part), float(c, part, 3.0));
            let square = c.mulf(part, part);
            let double = c.addf(part, part);
            let rest = c.subf(three, double);
            c.mulf(square, rest)
        }),
        "sign" => rule("F", |c, x| {
            let (zero, one) = (float(c, x[0], 0.0), float(c, x[0], 1.0));
            let has_sign = c.cmpf(FloatPredicate::One, x[0], zero);
            let is_nan = math::IsNaN::build(c, x[0]);
            let unit = Binary::CopySign.build(c, one, x[0]);
            let rest = c.select(is_nan, zero, x[0]);
            c.select(has_sign, unit, rest)
        }),
        "nan" => rule("j", |c, _| {
            let like = Some(c.ty).filter(|ty| ty.scalar(c).is_float()).map(|ty| c.zero(ty))?;
            Some(float(c, like, f64::NAN))
        }),
        "isnan" | "isinf" | "isfinite" | "isnormal" | "signbit" => float_function(name)?.then(truth),
        _ => float_function(name)?,
    })
}

fn by_magnitude(wins: FloatPredicate, on_tie: FloatBinary) -> Rule {
    rule("FF", move |c, x| {
        let [first, second] = [x[0], x[1]].map(|value| Unary::AbsF.build(c, value));
        let first_wins = c.cmpf(wins, first, second);
        let second_wins = c.cmpf(wins, second, first);
        let tie = on_tie.build(c, x[0], x[1]);
        let other = c.select(second_wins, x[1], tie);
        c.select(first_wins, x[0], other)
    })
}

fn of_integers(name: &str, signed: bool) -> Option<Rule> {
    let doubled = move |b: &mut Builder, value: Value, signed| {
        let to = Number { ty: Type::int(2 * width(b, value).min(64)), signed };
        convert(b, value, signed, to, Rounding::TowardZero)
    };
    match name {
        "upsample" => Some(rule("II", move |c, x| {
            let high = doubled(c, x[0], false);
            let low = doubled(c, x[1], false);
            let bits = i64::from(width(c, x[0]));
            let high = c.shli(high, bits);
            c.ori(high, low)
        })),
        "mad_sat" => Some(rule("III", move |c, x| {
            let [a, b, addend] = [x[0], x[1], x[2]].map(|value| doubled(c, value, signed));
            let to = Number { ty: c.ty(x[0]).scalar(c), signed };
            let product = c.muli(a, b);
            let sum = c.addi(product, addend);
            saturate(c, sum, signed, to)
        })),
        _ => integer_function(name, signed),
    }
}

/// A condition as OpenCL gives it: 1 in a scalar, and all bits in a vector's lane.
fn truth(c: &mut Call, condition: Value) -> Option<Value> {
    let ty = Some(c.ty).filter(|ty| ty.scalar(c).is_int() && ty.lanes(c) == c.ty(condition).lanes(c))?;
    Some(if ty.lanes(c).is_some() { c.sext(condition, ty) } else { condition })
}

fn relational(name: &str, params: &[Param]) -> Option<Rule> {
    let compare = |predicate| rule("FF", move |c, x| c.cmpf(predicate, x[0], x[1])).then(truth);
    let top_bits = |join: IntBinary| {
        rule("I", move |c, x| {
            let all = split(c, x[0]).into_iter().reduce(|all, lane| join.build(c, all, lane))?;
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
        "select" => rule("TTj", |c, x| {
            let lanes = Some(c.ty(x[2]).lanes(c)).filter(|&lanes| lanes == c.ty(x[0]).lanes(c))?;
            let is_second =
                c.cmpi(if lanes.is_some() { IntPredicate::Slt } else { IntPredicate::Ne }, x[2], 0);
            Some(c.select(is_second, x[1], x[0]))
        }),
        "bitselect" => rule("TTT", |c, x| {
            let ty = c.ty(x[0]);
            let ints = ints_like(c, x[0], ty.scalar(c).scalar_width()?);
            let [first, second, mask] = [x[0], x[1], x[2]].map(|value| c.bitcast(value, ints));
            let differing = c.xori(first, second);
            let flipped = c.andi(differing, mask);
            let bits = c.xori(first, flipped);
            Some(c.bitcast(bits, ty))
        }),
        "shuffle" | "shuffle2" => rule(if params.len() == 2 { "Tj" } else { "TTj" }, shuffle),
        _ => return None,
    })
}

/// Each lane of the last argument picks, by its low bits, a lane of those before it.
fn shuffle(c: &mut Call, args: &[Value]) -> Option<Value> {
    let (&mask, sources) = args.split_last()?;
    let (lanes, shape): (Values, _) =
        (sources.iter().flat_map(|&source| split(c, source)).collect(), c.ty(mask));
    let index = (shape.lanes(c).is_some() && c.ty(sources[0]).lanes(c).is_some())
        .then(|| c.andi(mask, lanes.len() as i64 - 1))?;
    let first = broadcast(c, lanes[0], shape);
    Some((1..).zip(&lanes[1..]).fold(first, |others, (position, &lane): (i64, _)| {
        let is_picked = c.cmpi(IntPredicate::Eq, index, position);
        let lane = broadcast(c, lane, shape);
        c.select(is_picked, lane, others)
    }))
}

fn geometric(name: &str) -> Option<Rule> {
    let (name, is_fast) = name.strip_prefix("fast_").map_or((name, false), |name| (name, true));
    Some(match name {
        "dot" => rule("FF", |c, x| dot(c, x[0], x[1])),
        "length" => rule("F", move |c, x| length(c, x[0], is_fast)),
        "distance" => rule("FF", move |c, x| {
            let difference = c.subf(x[0], x[1]);
            length(c, difference, is_fast)
        }),
        "normalize" => rule("F", move |c, x| {
            let length = length(c, x[0], is_fast);
            let ty = c.ty(x[0]);
            let (zero, one) = (float(c, length, 0.0), float(c, length, 1.0));
            let is_zero = c.cmpf(FloatPredicate::Oeq, length, zero);
            let divisor = c.select(is_zero, one, length);
            let divisor = broadcast(c, divisor, ty);
            c.divf(x[0], divisor)
        }),
        "cross" => rule("FF", |c, x| {
            let ty = Some(c.ty(x[0])).filter(|ty| matches!(ty.lanes(c), Some(3 | 4)))?;
            let (u, v) = (split(c, x[0]), split(c, x[1]));
            let lane = |(i, j): (usize, usize)| {
                let plus = c.mulf(u[i], v[j]);
                let minus = c.mulf(u[j], v[i]);
                c.subf(plus, minus)
            };
            let mut lanes: Values = [(1, 2), (2, 0), (0, 1)].into_iter().map(lane).collect();
            lanes.resize(u.len(), float(c, u[0], 0.0));
            Some(join(c, ty, &lanes))
        }),
        _ => return None,
    })
}

fn dot(b: &mut Builder, lhs: Value, rhs: Value) -> Value {
    let (lhs, rhs) = (split(b, lhs), split(b, rhs));
    let first = b.mulf(lhs[0], rhs[0]);
    lhs.iter().zip(&rhs).skip(1).fold(first, |sum, (&x, &y)| multiply_add(b, [x, y, sum], FastMath::empty()))
}

/// Unless it may be fast, a sum of squares that is no normal number is done again, with care for range.
fn length(b: &mut Builder, vector: Value, is_fast: bool) -> Value {
    let squares = dot(b, vector, vector);
    let root = Unary::Sqrt.build(b, squares);
    let ty = b.ty(squares);
    if is_fast {
        return root;
    }
    let is_in_range = math::IsNormal::build(b, squares);
    let careful = |b: &mut Builder| {
        let lanes = split(b, vector);
        Values::from_elem(math_library::norm(b, &lanes), 1)
    };
    b.if_else(is_in_range, &[ty], |_| Values::from_elem(root, 1), careful)[0]
}
