//! The geometric functions.

use kopt_dialects::Build;
use kopt_dialects::arith::{FastMath, FloatPredicate};
use kopt_dialects::idioms::{join, multiply_add, split};
use kopt_dialects::math::{self, Binary, Classify, Unary};
use kopt_ir::{Builder, Value, Values};

use crate::Arg::Floats;
use crate::Rule;
use crate::numbers::float_library::{composed, norm};
use crate::numbers::floats::{classify, compare, greatest_magnitude, replace_where};
use crate::values::{broadcast, float};

pub(super) fn lookup(name: &str) -> Option<Rule> {
    let (name, is_fast) = name.strip_prefix("fast_").map_or((name, false), |name| (name, true));
    Some(match name {
        "dot" => Rule::new([Floats; 2], |c, [u, v]| dot(c, u, v)),
        "length" => composed(move |b, [v]| length(b, v, is_fast)),
        "distance" => composed(move |b, [u, v]| {
            let difference = b.subf(u, v);
            length(b, difference, is_fast)
        }),
        "normalize" => composed(move |b, [v]| normalize(b, v, is_fast)),
        "cross" => Rule::new([Floats; 2], |c, [u, v]| cross(c, u, v)),
        _ => return None,
    })
}

fn dot(b: &mut Builder, u: Value, v: Value) -> Value {
    let [u, v] = [u, v].map(|vector| split(b, vector));
    let first = b.mulf(u[0], v[0]);
    u.iter().zip(&v).skip(1).fold(first, |sum, (&x, &y)| multiply_add(b, [x, y, sum], FastMath::empty()))
}

fn cross(b: &mut Builder, u: Value, v: Value) -> Option<Value> {
    let ty = Some(b.ty(u)).filter(|ty| matches!(ty.lanes(b), Some(3 | 4)))?;
    let [u, v] = [u, v].map(|vector| split(b, vector));
    let lane = |(i, j): (usize, usize)| {
        let plus = b.mulf(u[i], v[j]);
        let minus = b.mulf(u[j], v[i]);
        b.subf(plus, minus)
    };
    let mut lanes: Values = [(1, 2), (2, 0), (0, 1)].into_iter().map(lane).collect();
    lanes.resize(u.len(), float(b, u[0], 0.0));
    Some(join(b, ty, &lanes))
}

/// `plain`, or what `careful` builds if `squares` is no normal number and so has lost its range or precision.
fn unless_out_of_range(
    b: &mut Builder,
    squares: Value,
    plain: Value,
    careful: impl FnOnce(&mut Builder) -> Value,
) -> Value {
    let ty = b.ty(plain);
    let is_in_range = math::IsNormal::build(b, squares);
    b.if_else(is_in_range, &[ty], |_| Values::from_elem(plain, 1), |b| Values::from_elem(careful(b), 1))[0]
}

fn length(b: &mut Builder, vector: Value, is_fast: bool) -> Value {
    let squares = dot(b, vector, vector);
    let root = Unary::Sqrt.build(b, squares);
    if is_fast {
        return root;
    }
    unless_out_of_range(b, squares, root, |b| {
        let lanes = split(b, vector);
        norm(b, &lanes)
    })
}

fn normalize(b: &mut Builder, vector: Value, is_fast: bool) -> Value {
    let squares = dot(b, vector, vector);
    let plain = over_root(b, vector, squares);
    if is_fast {
        return plain;
    }
    unless_out_of_range(b, squares, plain, |b| {
        let direction = direction(b, vector);
        let squares = dot(b, direction, direction);
        over_root(b, direction, squares)
    })
}

fn over_root(b: &mut Builder, vector: Value, squares: Value) -> Value {
    let root = Unary::Sqrt.build(b, squares);
    over(b, vector, root)
}

/// `vector` over the scalar `divisor`, or itself if that is zero.
fn over(b: &mut Builder, vector: Value, divisor: Value) -> Value {
    let ty = b.ty(vector);
    let is_zero = compare(b, FloatPredicate::Oeq, divisor, 0.0);
    let divisor = replace_where(b, is_zero, 1.0, divisor);
    let divisor = broadcast(b, divisor, ty);
    b.divf(vector, divisor)
}

/// `vector`, scaled so that its largest element is 1. Beside an infinite element, the finite ones vanish.
fn direction(b: &mut Builder, vector: Value) -> Value {
    let lanes = split(b, vector);
    let greatest = greatest_magnitude(b, &lanes);
    let scaled = over(b, vector, greatest);
    let one = float(b, vector, 1.0);
    let unit = Binary::CopySign.build(b, one, vector);
    let is_infinite = classify(b, Classify::IsInf, vector);
    b.select(is_infinite, unit, scaled)
}
