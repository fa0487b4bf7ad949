//! Directed rounding, from rounding to nearest.
//!
//! The result that is rounded to nearest is one of the two neighbours of the exact one, and the sign of its error
//! says which. Error-free transformations give that sign: TwoSum for a sum, a fused multiply-add for a product,
//! a quotient and a root, and Boldo and Muller's ErrFma for a fused multiply-add. They hold only where nothing
//! underflows or overflows, so all but the sum work on the fractions that `frexp` gives.
//!
//! ```text
//! 1 + 2^-30, upward:   nearest = 1,  error = +2^-30,  so the result is the float after 1
//! max * 2, downward:   nearest = inf,  error = -inf,  so the result is the float before inf
//! ```
//!
//! An infinite or NaN operand makes the error NaN, which leaves the result as it is.

use kopt_dialects::Build;
use kopt_dialects::arith::{FloatPredicate, IntPredicate, Rounding};
use kopt_dialects::math::{self, Classify, Unary};
use kopt_ir::{Builder, Value};

use super::floats::{
    classify, compare, is_negative, negate, precision, replace_where, scale, split_exponent, unscale,
};
use crate::Arg::Floats;
use crate::Rule;
use crate::values::{bits_of, float, width};

/// The rounding that CUDA, PTX, OpenCL or AMD's library spell so.
pub(crate) fn rounding(suffix: &str) -> Option<Rounding> {
    match suffix {
        "rn" | "rte" => Some(Rounding::NearestEven),
        "rz" | "rtz" => Some(Rounding::TowardZero),
        "ru" | "rp" | "rtp" => Some(Rounding::Upward),
        "rd" | "rm" | "rtn" => Some(Rounding::Downward),
        _ => None,
    }
}

/// The rule for `add`, `sub`, `mul`, `div`, `sqrt` or `fma`, which is never fused or approximated.
pub(crate) fn function(name: &str, mode: Rounding) -> Option<Rule> {
    let binary = |compute: fn(&mut Builder, Value, Value, Rounding) -> Value| {
        Rule::new([Floats; 2], move |c, [x, y]| compute(c, x, y, mode))
    };
    let rule = match name {
        "add" => binary(add),
        "sub" => binary(subtract),
        "mul" => binary(multiply),
        "div" => binary(divide),
        "sqrt" => Rule::new([Floats], move |c, [x]| square_root(c, x, mode)),
        "fma" => Rule::new([Floats; 3], move |c, args| multiply_add(c, args, mode)),
        _ => return None,
    };
    // The errors of 16-bit floats would underflow.
    Some(rule.when(move |c| mode == Rounding::NearestEven || width(c, c.args[0]) > 16))
}

/// Moves `nearest` to its neighbour where it was rounded the wrong way. `compare` says whether it is
/// above, and whether it is below, the exact value.
pub(super) fn redirect(
    b: &mut Builder,
    nearest: Value,
    rounding: Rounding,
    compare: impl FnOnce(&mut Builder) -> [Value; 2],
) -> Value {
    if matches!(rounding, Rounding::NearestEven | Rounding::NearestAway) {
        return nearest;
    }
    let [is_above, is_below] = compare(b);
    let ty = b.ty(nearest);
    let bits = bits_of(b, nearest);
    let is_negative = b.cmpi(IntPredicate::Slt, bits, 0);
    let smaller = b.subi(bits, 1);
    let larger = b.addi(bits, 1);
    let (is_wrong, neighbour) = match rounding {
        Rounding::Downward => (is_above, b.select(is_negative, larger, smaller)),
        Rounding::Upward => (is_below, b.select(is_negative, smaller, larger)),
        _ => (b.select(is_negative, is_below, is_above), smaller),
    };
    let bits = b.select(is_wrong, neighbour, bits);
    b.bitcast(bits, ty)
}

/// [`redirect`], where `error` gives a number with the sign of the exact value minus `nearest`.
fn correct(
    b: &mut Builder,
    nearest: Value,
    rounding: Rounding,
    error: impl FnOnce(&mut Builder) -> Value,
) -> Value {
    redirect(b, nearest, rounding, |b| {
        let error = error(b);
        [FloatPredicate::Olt, FloatPredicate::Ogt].map(|side| compare(b, side, error, 0.0))
    })
}

pub(crate) fn add(b: &mut Builder, x: Value, y: Value, rounding: Rounding) -> Value {
    if rounding == Rounding::Downward {
        // Only downward is a sum that cancels -0.
        let [x, y] = [x, y].map(|term| negate(b, term));
        let opposite = add(b, x, y, Rounding::Upward);
        return negate(b, opposite);
    }
    let nearest = b.addf(x, y);
    correct(b, nearest, rounding, |b| sum_error(b, x, y, nearest))
}

pub(crate) fn subtract(b: &mut Builder, x: Value, y: Value, rounding: Rounding) -> Value {
    if rounding == Rounding::NearestEven {
        return b.subf(x, y);
    }
    let opposite = negate(b, y);
    add(b, x, opposite, rounding)
}

pub(crate) fn multiply(b: &mut Builder, x: Value, y: Value, rounding: Rounding) -> Value {
    let nearest = b.mulf(x, y);
    correct(b, nearest, rounding, |b| {
        let [[x, x_exponent], [y, y_exponent]] = [x, y].map(|factor| split_exponent(b, factor));
        let exponent = b.addi(x_exponent, y_exponent);
        let product = unscale(b, nearest, exponent);
        product_error(b, x, y, product)
    })
}

pub(crate) fn divide(b: &mut Builder, x: Value, y: Value, rounding: Rounding) -> Value {
    let nearest = b.divf(x, y);
    correct(b, nearest, rounding, |b| {
        let [[x, x_exponent], [y, y_exponent]] = [x, y].map(|operand| split_exponent(b, operand));
        let exponent = b.subi(x_exponent, y_exponent);
        let quotient = unscale(b, nearest, exponent);
        let excess = product_error(b, quotient, y, x);
        let shortfall = negate(b, excess);
        let is_reversed = is_negative(b, y);
        b.select(is_reversed, excess, shortfall)
    })
}

pub(crate) fn square_root(b: &mut Builder, x: Value, rounding: Rounding) -> Value {
    let nearest = Unary::Sqrt.build(b, x);
    correct(b, nearest, rounding, |b| {
        let [root, exponent] = split_exponent(b, nearest);
        let twice = b.addi(exponent, exponent);
        let square = unscale(b, x, twice);
        let excess = product_error(b, root, root, square);
        negate(b, excess)
    })
}

pub(crate) fn multiply_add(b: &mut Builder, [x, y, z]: [Value; 3], rounding: Rounding) -> Value {
    if rounding == Rounding::Downward {
        // As for a sum.
        let [x, z] = [x, z].map(|operand| negate(b, operand));
        let opposite = multiply_add(b, [x, y, z], Rounding::Upward);
        return negate(b, opposite);
    }
    let nearest = math::Fma::build(b, x, y, z);
    correct(b, nearest, rounding, |b| multiply_add_error(b, [x, y, z], nearest))
}

fn multiply_add_error(b: &mut Builder, operands: [Value; 3], nearest: Value) -> Value {
    let [[x, x_exponent], [y, y_exponent], [z, z_exponent]] = operands.map(|it| split_exponent(b, it));
    let exponent = b.addi(x_exponent, y_exponent);
    // Further apart than this, only the sign of the smaller term matters.
    let reach = 2 * i64::from(precision(b, x)) + 4;
    let distance = b.subi(z_exponent, exponent);
    let near = b.maxsi(distance, -reach);
    let near = b.minsi(near, reach);
    let addend = scale(b, z, near);

    let product = b.mulf(x, y);
    let low = product_error(b, x, y, product);
    let unbounded = math::Fma::build(b, x, y, addend);
    let small = b.addf(addend, low);
    let small_error = sum_error(b, addend, low, small);
    let large = b.addf(product, small);
    let large_error = sum_error(b, product, small, large);
    let error = b.subf(large, unbounded);
    let error = b.addf(error, large_error);
    let error = b.addf(error, small_error);

    // A result that underflowed or overflowed is further off than the one with an unbounded exponent.
    let scaled = unscale(b, nearest, exponent);
    let loss = b.subf(unbounded, scaled);
    let is_in_range = compare(b, FloatPredicate::Oeq, loss, 0.0);
    let error = b.select(is_in_range, error, loss);

    let is_far = b.cmpi(IntPredicate::Sgt, distance, reach);
    let has_addend = compare(b, FloatPredicate::One, z, 0.0);
    let is_swamped = b.andi(is_far, has_addend);
    let vanishes = compare(b, FloatPredicate::Oeq, product, 0.0);
    let is_addend = b.ori(is_swamped, vanishes);
    let error = b.select(is_addend, product, error);
    let is_finite = classify(b, Classify::IsFinite, unbounded);
    let is_exact = b.not(is_finite);
    replace_where(b, is_exact, 0.0, error)
}

/// `1 / sqrt(x)` rounded to nearest, for an `f32`.
///
/// One step of Halley's method, with an exact residual, takes an estimate to within 2^-60 or so, and no reciprocal
/// root of an `f32` lies that close to the middle between two.
pub(crate) fn reciprocal_root(b: &mut Builder, x: Value) -> Value {
    let [_, exponent] = split_exponent(b, x);
    let half = b.shrsi(exponent, 1);
    let even = b.addi(half, half);
    let reduced = unscale(b, x, even);
    let estimate = Unary::Rsqrt.build(b, reduced);
    let square = b.mulf(estimate, estimate);
    let square_error = product_error(b, estimate, estimate, square);
    let opposite = negate(b, reduced);
    let [one, linear, quadratic] = [1.0, 0.5, 0.375].map(|number| float(b, x, number));
    let residual = math::Fma::build(b, square, opposite, one);
    let residual = math::Fma::build(b, square_error, opposite, residual);
    let factor = math::Fma::build(b, residual, quadratic, linear);
    let step = b.mulf(estimate, residual);
    let refined = math::Fma::build(b, step, factor, estimate);
    let refined = unscale(b, refined, half);
    let is_ordinary = classify(b, Classify::IsNormal, estimate);
    b.select(is_ordinary, refined, estimate)
}

/// `x + y - sum`, exactly, by Fast2Sum on the terms in the order of their magnitudes.
fn sum_error(b: &mut Builder, x: Value, y: Value, sum: Value) -> Value {
    let [x_size, y_size] = [x, y].map(|term| Unary::AbsF.build(b, term));
    let is_first = b.cmpf(FloatPredicate::Oge, x_size, y_size);
    let large = b.select(is_first, x, y);
    let small = b.select(is_first, y, x);
    let added = b.subf(sum, large);
    b.subf(small, added)
}

/// `x * y - product`, rounded once.
fn product_error(b: &mut Builder, x: Value, y: Value, product: Value) -> Value {
    let opposite = negate(b, product);
    math::Fma::build(b, x, y, opposite)
}
