//! The functions of complex numbers, in terms of their parts.
//!
//! Division is Smith's, with Stewart's care for a ratio that underflows. The square root and the hyperbolic tangent are
//! Kahan's. All keep the sign of a zero imaginary part, which tells the two sides of a branch cut apart.

use kopt_dialects::arith::FloatBinary::{MaximumF, MinimumF};
use kopt_dialects::arith::FloatPredicate::{Oeq, Ogt, Olt};
use kopt_dialects::complex::{Binary, Unary};
use kopt_dialects::math::Binary::{Atan2, CopySign, PowF};
use kopt_dialects::math::Unary::{AbsF, Cos, Cosh, Exp, ExpM1, Log, Log1p, Sin, Sinh, Sqrt, Tan};
use kopt_ir::Value;

use super::real::{Real, Term};

const INFINITY: f64 = f64::INFINITY;

#[derive(Clone, Copy)]
pub(super) struct Complex<'e, 'b> {
    pub re: Real<'e, 'b>,
    pub im: Real<'e, 'b>,
}

/// `x * y`, where a zero `x` stays zero even if `y` has overflowed.
fn times<'e, 'b>(x: Real<'e, 'b>, y: Real<'e, 'b>) -> Real<'e, 'b> {
    x * x.is(Oeq, 0.0).choose(1.0.beside(x).apply_with(CopySign, y), y)
}

impl<'e, 'b> Complex<'e, 'b> {
    pub(super) fn values(self) -> [Value; 2] {
        [self.re.value, self.im.value]
    }

    fn of(self, re: impl Term<'e, 'b>, im: impl Term<'e, 'b>) -> Self {
        Self { re: re.beside(self.re), im: im.beside(self.re) }
    }

    fn map(self, part: impl Fn(Real<'e, 'b>) -> Real<'e, 'b>) -> Self {
        self.of(part(self.re), part(self.im))
    }

    /// `other` if `condition` holds, and else this.
    fn unless(self, condition: Real<'e, 'b>, other: Self) -> Self {
        self.of(condition.choose(other.re, self.re), condition.choose(other.im, self.im))
    }

    fn is_zero(self) -> Real<'e, 'b> {
        self.re.is(Oeq, 0.0) & self.im.is(Oeq, 0.0)
    }

    fn times_i(self) -> Self {
        self.of(-self.im, self.re)
    }

    fn over_i(self) -> Self {
        self.of(self.im, -self.re)
    }

    pub(super) fn unary(self, function: Unary) -> Self {
        let Self { re: x, im: y } = self;
        match function {
            Unary::Neg => self.map(|part| -part),
            Unary::Conj => self.of(x, -y),
            Unary::Exp => self.exp(),
            Unary::Expm1 => self.expm1(),
            Unary::Log => self.log(),
            Unary::Log1p => self.log1p(),
            Unary::Sqrt => self.sqrt(),
            Unary::Rsqrt => self.of(1.0, 0.0).div(self.sqrt()),
            Unary::Sign => self.sign(),
            Unary::Sin => self.of(times(x.apply(Sin), y.apply(Cosh)), x.apply(Cos) * y.apply(Sinh)),
            Unary::Cos => self.of(x.apply(Cos) * y.apply(Cosh), -times(x.apply(Sin), y.apply(Sinh))),
            Unary::Tanh => self.tanh(),
            Unary::Tan => self.times_i().tanh().over_i(),
        }
    }

    pub(super) fn binary(self, function: Binary, other: Self) -> Self {
        match function {
            Binary::Add => self.add(other),
            Binary::Sub => self.of(self.re - other.re, self.im - other.im),
            Binary::Mul => self.mul(other),
            Binary::Div => self.div(other),
            Binary::Pow => self.pow(other),
            Binary::Atan2 => {
                let radius = self.mul(self).add(other.mul(other)).sqrt();
                other.add(self.times_i()).div(radius).log().over_i()
            }
        }
    }

    fn add(self, other: Self) -> Self {
        self.of(self.re + other.re, self.im + other.im)
    }

    fn mul(self, other: Self) -> Self {
        self.of(self.re * other.re - self.im * other.im, self.im * other.re + self.re * other.im)
    }

    /// The greater magnitude of a part, the lesser, and the lesser over the greater, which is 1 if they are equal.
    fn magnitudes(self) -> [Real<'e, 'b>; 3] {
        let Self { re: x, im: y } = self.map(|part| part.apply(AbsF));
        let most = x.combine(MaximumF, y);
        let least = x.combine(MinimumF, y);
        [most, least, x.is(Oeq, y).choose(1.0, least / most)]
    }

    fn is_infinite(self) -> Real<'e, 'b> {
        self.re.apply(AbsF).is(Oeq, INFINITY) | self.im.apply(AbsF).is(Oeq, INFINITY)
    }

    pub(super) fn abs(self) -> Real<'e, 'b> {
        let [most, _, ratio] = self.magnitudes();
        self.is_infinite().choose(INFINITY, most * (ratio * ratio + 1.0).apply(Sqrt))
    }

    pub(super) fn angle(self) -> Real<'e, 'b> {
        self.im.apply_with(Atan2, self.re)
    }

    fn sign(self) -> Self {
        let [most, ..] = self.magnitudes();
        let scaled = self.map(|part| part / most);
        let length = scaled.abs();
        scaled.map(|part| part / length).unless(self.is_zero(), self)
    }

    fn div(self, divisor: Self) -> Self {
        let scale = (self.magnitudes()[0].is_huge() | divisor.magnitudes()[0].is_huge()).choose(0.5, 1.0);
        // Both are turned so that the real part of the divisor is its greater one.
        let turns = divisor.re.apply(AbsF).is(Olt, divisor.im.apply(AbsF));
        let [Self { re: a, im: b }, Self { re: c, im: d }] =
            [self, divisor].map(|z| z.unless(turns, z.over_i()).map(|part| part * scale));
        let is_diagonal = c.apply(AbsF).is(Oeq, d.apply(AbsF));
        let ratio = is_diagonal.choose(1.0.beside(c).apply_with(CopySign, c * d), d / c);
        let by_ratio = |part: Real<'e, 'b>| ratio.is(Oeq, 0.0).choose(times(d, part / c), part * ratio);
        let length = c + d * ratio;
        let infinity = INFINITY.beside(c).apply_with(CopySign, divisor.re);
        self.of((a + by_ratio(b)) / length, (b - by_ratio(a)) / length)
            .unless(divisor.is_zero(), self.map(|part| part * infinity))
    }

    fn exp(self) -> Self {
        let Self { re: x, im: y } = self;
        let whole = x.apply(Exp);
        let half = (x * 0.5).apply(Exp);
        let overflows = whole.is(Oeq, INFINITY);
        self.of(y.apply(Cos), y.apply(Sin))
            .map(|part| overflows.choose(times(times(part, half), half), part * whole))
    }

    fn expm1(self) -> Self {
        let Self { re: x, im: y } = self;
        let exp = self.exp();
        let half_sine = (y * 0.5).apply(Sin);
        let near_one = x.apply(ExpM1) * y.apply(Cos) - half_sine * half_sine * 2.0;
        self.of(x.is(Ogt, 1.0).choose(exp.re - 1.0, near_one), exp.im)
    }

    /// `log(abs(self))`
    fn log_abs(self) -> Real<'e, 'b> {
        let [most, least, ratio] = self.magnitudes();
        let near_one = ((most - 1.0) * (most + 1.0) + least * least).apply(Log1p) * 0.5;
        let elsewhere = most.apply(Log) + (ratio * ratio).apply(Log1p) * 0.5;
        self.is_infinite()
            .choose(INFINITY, (most.is(Ogt, 0.5) & most.is(Olt, 2.0)).choose(near_one, elsewhere))
    }

    fn log(self) -> Self {
        self.of(self.log_abs(), self.angle())
    }

    fn log1p(self) -> Self {
        let Self { re: x, im: y } = self;
        let log = self.of(x + 1.0, y).log();
        let near_zero = (x * (x + 2.0) + y * y).apply(Log1p) * 0.5;
        self.of(self.magnitudes()[0].is(Olt, 0.5).choose(near_zero, log.re), log.im)
    }

    fn sqrt(self) -> Self {
        let Self { re: x, im: y } = self;
        let is_huge = self.magnitudes()[0].is_huge();
        let scaled = self.map(|part| part * is_huge.choose(0.0625, 1.0));
        let greater = ((scaled.re.apply(AbsF) + scaled.abs()) * 2.0).apply(Sqrt) * is_huge.choose(2.0, 0.5);
        let lesser = y.is(Oeq, 0.0).choose(0.0, y.apply(AbsF) / greater * 0.5);
        let root = self.of(greater, lesser).unless(x.is(Olt, 0.0), self.of(lesser, greater));
        self.of(root.re, root.im.apply_with(CopySign, y))
            .unless(y.apply(AbsF).is(Oeq, INFINITY), self.of(INFINITY, y))
    }

    fn tanh(self) -> Self {
        /// Beyond it, `tanh(x)` rounds to 1 in `f64`, and the square of `sinh(x)` is still far from overflow in `f32`.
        const SATURATED: f64 = 20.0;
        let Self { re: x, im: y } = self;
        let tangent = y.apply(Tan);
        let secant_squared = tangent * tangent + 1.0;
        let sinh = x.apply(Sinh);
        let divisor = secant_squared * sinh * sinh + 1.0;
        let tail = y.apply(Sin) * y.apply(Cos) * 4.0 * (x.apply(AbsF) * -2.0).apply(Exp);
        self.of(secant_squared * x.apply(Cosh) * sinh / divisor, tangent / divisor)
            .unless(x.apply(AbsF).is(Ogt, SATURATED), self.of(1.0.beside(x).apply_with(CopySign, x), tail))
    }

    fn pow(self, exponent: Self) -> Self {
        let Self { re: c, im: d } = exponent;
        let angle = self.angle();
        let length = self.abs().apply_with(PowF, c) * (-d * angle).apply(Exp);
        let phase = c * angle + times(d, self.log_abs());
        self.of(times(phase.apply(Cos), length), times(phase.apply(Sin), length))
            .unless(self.is_zero() & c.is(Ogt, 0.0), self.of(0.0, 0.0))
            .unless(exponent.is_zero(), self.of(1.0, 0.0))
    }
}
