//! The products and quotients of complex numbers, which C compilers leave to their runtime.
//!
//! They follow Annex G of the C standard. A number with one infinite part is an infinity, even if its other
//! part is NaN. The usual formulas turn many of those into two NaNs, which are then worked out again.

use kopt_dialects::arith::{self, FloatPredicate};
use kopt_dialects::math::{Binary, Classify};
use kopt_dialects::num::Function;
use kopt_dialects::{Build, vector};
use kopt_ir::{Builder, Type, Value, Values};

use super::floats::{call, classify, greatest_magnitude};
use crate::Arg::{Floats, Ptr};
use crate::values::{float, store_result, width};
use crate::{Call, Rule};

/// The real and the imaginary part.
type Complex = [Value; 2];

/// `__mulsc3` and `__muldc3`
pub(crate) fn multiplication() -> Rule {
    operation(multiply)
}

/// `__divsc3` and `__divdc3`
pub(crate) fn division() -> Rule {
    operation(divide)
}

/// Every ABI passes the four parts one by one, but each returns the result in its own way.
fn operation(compute: fn(&mut Builder, Complex, Complex) -> Complex) -> Rule {
    let returned = Rule::new([Floats; 4], move |c, x| {
        let result = compute(c, [x[0], x[1]], [x[2], x[3]]);
        as_returned(c, result)
    });
    let stored = Rule::new([Ptr, Floats, Floats, Floats, Floats], move |c, [result, x @ ..]| {
        let [real, imaginary] = compute(c, [x[0], x[1]], [x[2], x[3]]);
        let size = width(c, real) / 8;
        let second = c.offset(result, i64::from(size));
        store_result(c, real, result);
        store_result(c, imaginary, second);
    });
    let has_scalars = |c: &Call| c.args.iter().all(|&arg| c.ty(arg).lanes(c).is_none());
    returned.or(stored).when(has_scalars)
}

/// Two floats come back as a vector on x86-64, and as integers on AMD's chips.
fn as_returned(c: &mut Call, parts: Complex) -> Values {
    match c.result_type {
        ty if ty == Type::int(width(c, parts[0])) => parts.iter().map(|&part| c.bitcast(part, ty)).collect(),
        ty if ty.lanes(c) == Some(2) && ty.scalar(c) == c.ty(parts[0]) => {
            Values::from_elem(vector::FromElements::build(c, &parts, ty), 1)
        }
        _ => Values::from_slice(&parts),
    }
}

fn multiply(b: &mut Builder, z: Complex, w: Complex) -> Complex {
    let terms = terms(b, z, w);
    let plain = sum(b, terms);
    recover(b, plain, |b| {
        let [z_direction, w_direction] = [z, w].map(|factor| {
            let is_infinite = any(b, Classify::IsInf, &factor);
            let direction = direction(b, factor);
            let known = factor.map(|part| zero_if_nan(b, part));
            select(b, is_infinite, direction, known)
        });
        let direction = product(b, z_direction, w_direction);
        let infinity = scale(b, direction, f64::INFINITY);
        // An infinite term of finite factors has overflowed.
        let is_infinite = any(b, Classify::IsInf, &[&z[..], &w, &terms].concat());
        select(b, is_infinite, infinity, plain)
    })
}

fn divide(b: &mut Builder, z: Complex, w: Complex) -> Complex {
    // With the divisor scaled to about 1, its square can neither overflow nor vanish.
    let shift = normalizing_shift(b, w);
    let [real, imaginary] = w.map(|part| call(b, Function::Ldexp, &[part, shift]));
    let conjugate = [real, arith::NegF::build(b, imaginary)];
    let squares = conjugate.map(|part| b.mulf(part, part));
    let norm = b.addf(squares[0], squares[1]);
    let plain = product(b, z, conjugate).map(|part| {
        let scaled = b.divf(part, norm);
        call(b, Function::Ldexp, &[scaled, shift])
    });
    recover(b, plain, |b| {
        let z_direction = direction(b, z);
        let w_direction = direction(b, conjugate);
        let away = product(b, z_direction, conjugate);
        let towards = product(b, z, w_direction);
        let infinity = scale(b, away, f64::INFINITY);
        let zero = scale(b, towards, 0.0);
        let is_infinite = only_first_is_infinite(b, z, w);
        let vanishes = only_first_is_infinite(b, w, z);
        let result = select(b, vanishes, zero, plain);
        let result = select(b, is_infinite, infinity, result);

        let pole = with_sign_of(b, f64::INFINITY, real);
        let at_pole = z.map(|part| b.mulf(pole, part));
        let zero = float(b, norm, 0.0);
        let is_by_zero = b.cmpf(FloatPredicate::Oeq, norm, zero);
        select(b, is_by_zero, at_pole, result)
    })
}

/// `plain`, or what `again` builds if both of its parts are NaN.
fn recover(b: &mut Builder, plain: Complex, again: impl FnOnce(&mut Builder) -> Complex) -> Complex {
    let is_lost = all(b, Classify::IsNaN, plain);
    let types = b.types(&plain);
    let parts = b.if_else(is_lost, &types, |b| Values::from_slice(&again(b)), |_| Values::from_slice(&plain));
    [parts[0], parts[1]]
}

/// The four products of a part of each.
fn terms(b: &mut Builder, z: Complex, w: Complex) -> [Value; 4] {
    [(0, 0), (1, 1), (0, 1), (1, 0)].map(|(of_z, of_w)| b.mulf(z[of_z], w[of_w]))
}

/// The product that has these [`terms`].
fn sum(b: &mut Builder, terms: [Value; 4]) -> Complex {
    [b.subf(terms[0], terms[1]), b.addf(terms[2], terms[3])]
}

fn product(b: &mut Builder, z: Complex, w: Complex) -> Complex {
    let terms = terms(b, z, w);
    sum(b, terms)
}

fn scale(b: &mut Builder, z: Complex, factor: f64) -> Complex {
    let factor = float(b, z[0], factor);
    z.map(|part| b.mulf(factor, part))
}

/// The power of two that takes the larger part of `z` to between 1 and 2; 0 if there is none.
fn normalizing_shift(b: &mut Builder, z: Complex) -> Value {
    let larger = greatest_magnitude(b, &z);
    let exponent = call(b, Function::Logb, &[larger]);
    let is_finite = classify(b, Classify::IsFinite, exponent);
    let zero = float(b, exponent, 0.0);
    let exponent = b.select(is_finite, exponent, zero);
    let exponent = arith::Cast::FPToSI.build(b, exponent, Type::I32);
    b.subi(0, exponent)
}

/// Where an infinity points: 1 for an infinite part and 0 for any other, with their signs.
fn direction(b: &mut Builder, z: Complex) -> Complex {
    z.map(|part| {
        let is_infinite = classify(b, Classify::IsInf, part);
        let [one, zero] = [1.0, 0.0].map(|size| with_sign_of(b, size, part));
        b.select(is_infinite, one, zero)
    })
}

fn zero_if_nan(b: &mut Builder, x: Value) -> Value {
    let is_nan = classify(b, Classify::IsNaN, x);
    let zero = with_sign_of(b, 0.0, x);
    b.select(is_nan, zero, x)
}

fn with_sign_of(b: &mut Builder, size: f64, x: Value) -> Value {
    let size = float(b, x, size);
    Binary::CopySign.build(b, size, x)
}

/// Whether `z` is an infinity and `w` is finite.
fn only_first_is_infinite(b: &mut Builder, z: Complex, w: Complex) -> Value {
    let is_infinite = any(b, Classify::IsInf, &z);
    let is_finite = all(b, Classify::IsFinite, w);
    b.andi(is_infinite, is_finite)
}

fn any(b: &mut Builder, class: Classify, parts: &[Value]) -> Value {
    let tests: Values = parts.iter().map(|&part| classify(b, class, part)).collect();
    tests.into_iter().reduce(|so_far, test| b.ori(so_far, test)).expect("a part")
}

fn all(b: &mut Builder, class: Classify, z: Complex) -> Value {
    let [real, imaginary] = z.map(|part| classify(b, class, part));
    b.andi(real, imaginary)
}

fn select(b: &mut Builder, condition: Value, on_true: Complex, on_false: Complex) -> Complex {
    [0, 1].map(|part| b.select(condition, on_true[part], on_false[part]))
}
