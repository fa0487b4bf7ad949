//! What most routines are made of: multiply-add, polynomials, double-word numbers, and quick division and
//! square root for arguments far from the ends of the exponent range.

use std::ops::{Add, Mul, Neg};

use crate::format::{Format, power_of_two};
use crate::functions::parts::ldexp;
use crate::program::Op;
use crate::record::{Node, Values, emit, hardware, if_else};
use crate::values::{Float, Int, Operand};

/// Numbers from `scripts/coefficients.py`, for each format: a polynomial's coefficients, lowest first, or a
/// constant as a sum of ever smaller terms.
pub(crate) struct Terms {
    pub single: &'static [f64],
    pub double: &'static [f64],
}

/// A function up to `end`, as `P(t)` with `t = x - center`; or as `t P(t)` if the center is a zero.
pub(crate) struct Piece {
    pub end: f64,
    pub center: &'static Terms,
    pub is_zero: bool,
    pub polynomial: &'static Terms,
}

impl Float {
    /// `self * b + c`, fused or not, whichever is quicker.
    pub(crate) fn mad(self, b: impl Operand<Float>, c: impl Operand<Float>) -> Float {
        if hardware().fused_fma { self.fma(b, c) } else { self * b + c }
    }

    /// `self * b + c` with an exact product, for finite terms. Where the hardware does not fuse, the sum may be
    /// rounded twice, which changes nothing when it is exact and little otherwise.
    pub(crate) fn fma(self, b: impl Operand<Float>, c: impl Operand<Float>) -> Float {
        let (b, c) = (b.beside(self), c.beside(self));
        if hardware().fused_fma {
            return Float(emit(Op::Fma, &[self.0, b.0, c.0], self.0.ty));
        }
        let product = Pair::product(self, b);
        let sum = Pair::sum(product.hi, c);
        sum.hi + (sum.lo + product.lo)
    }

    /// Two halves whose products with other halves are exact.
    fn halves(self) -> (Float, Float) {
        let low_bits = (self.format().precision() + 1) / 2;
        let high = ((self.bits() + (1 << (low_bits - 1))) & (-1 << low_bits)).as_float();
        (high, self - high)
    }

    /// The terms for this value's format.
    pub(crate) fn terms(self, terms: &Terms) -> &'static [f64] {
        self.pick(terms.single, terms.double)
    }

    /// The polynomial at this value, by Horner's rule.
    pub(crate) fn polynomial(self, coefficients: &Terms) -> Float {
        let (&highest, rest) = self.terms(coefficients).split_last().expect("a polynomial has a coefficient");
        rest.iter().rev().fold(self.lit(highest), |sum, &coefficient| sum.mad(self, coefficient))
    }

    /// The function that `pieces` make up, at this value.
    pub(crate) fn piecewise(self, pieces: &[Piece]) -> Float {
        let (first, rest) = pieces.split_first().expect("a function has a piece");
        let within = || {
            let t = self.terms(first.center).iter().fold(self, |rest, &term| rest - term);
            if first.is_zero { t.polynomial(first.polynomial) * t } else { t.polynomial(first.polynomial) }
        };
        if rest.is_empty() { within() } else { if_else(self.lt(first.end), within, || self.piecewise(rest)) }
    }

    /// `self + self^3 * P(self^2)`: an odd function that starts as the identity.
    pub(crate) fn odd_series(self, coefficients: &Terms) -> Float {
        let square = self * self;
        (square.polynomial(coefficients) * square).mad(self, self)
    }

    /// The product with a constant, whose own rounding error is made up for.
    pub(crate) fn times(self, constant: &Terms) -> Float {
        let terms = self.terms(constant);
        self.fma(terms[0], self * terms[1])
    }

    /// `self - n * constant`, using the first `count` terms of the constant (Cody and Waite's reduction).
    pub(crate) fn minus_multiple(self, n: Float, constant: &Terms, count: usize) -> Float {
        self.terms(constant)[..count].iter().fold(self, |rest, &term| n.fma(-term, rest))
    }

    /// The integer nearest to `self * factor`, as a float and in 32 bits, if it is below 2^22 (2^31 in f64).
    /// Adding a large constant leaves it in the low bits, which is quicker than two conversions.
    pub(crate) fn nearest_multiple(self, factor: f64) -> (Float, Int) {
        let format = self.format();
        let shifter = 1.5 * power_of_two(format.fraction_bits());
        let shifted = self.mad(factor, shifter);
        (shifted - shifter, (shifted.bits() - format.bits_of(shifter) as i64).resize(32))
    }

    /// `1 / self` within 2.5 ULP.
    pub(crate) fn reciprocal(self) -> Float {
        let estimate = self.unary(Op::ApproxRcp);
        if self.is_f32() {
            return estimate;
        }
        let error = (-self).mad(estimate, 1.0);
        estimate.mad(error.mad(error, error), estimate)
    }

    /// `self / divisor`, nearly always correctly rounded.
    pub(crate) fn quick_div(self, divisor: Float) -> Float {
        let reciprocal = divisor.reciprocal();
        let quotient = self * reciprocal;
        (-divisor).fma(quotient, self).mad(reciprocal, quotient)
    }

    /// `1 / sqrt(self)` within 2 ULP.
    pub(crate) fn reciprocal_sqrt(self) -> Float {
        let estimate = self.unary(Op::ApproxRsqrt);
        if self.is_f32() {
            return estimate;
        }
        let error = (-self * estimate).fma(estimate, 1.0);
        (error * estimate).mad(error.mad(0.375, 0.5), estimate)
    }

    /// The square root of zero or of a normal number, nearly always correctly rounded.
    pub(crate) fn quick_sqrt(self) -> Float {
        let inverse = self.reciprocal_sqrt();
        let root = self * inverse;
        (-root).fma(root, self).mad(inverse * 0.5, root).unless(self.eq(0.0), self)
    }

    /// `self * 2^n`, where the result is known to be normal.
    pub(crate) fn add_to_exponent(self, n: Int) -> Float {
        (self.bits() + exponent_field(self.format(), n)).as_float()
    }

    /// `self * 2^n` for a value near 1 and any `n`: it overflows, and underflows with one rounding.
    pub(crate) fn scale(self, n: Int) -> Float {
        if hardware().flushes {
            return ldexp(self, n);
        }
        let format = self.format();
        let limit = 2 * format.bias() - 50;
        let n = n.min(limit).max(-limit);
        let half = n.shr_signed(1);
        self * exp2_int(format, half) * exp2_int(format, n - half)
    }
}

fn exponent_field(format: Format, n: Int) -> Int {
    n.resize(format.width()) << format.fraction_bits()
}

/// `2^n`, for `n` in the range of normal numbers.
pub(crate) fn exp2_int(format: Format, n: Int) -> Float {
    exponent_field(format, n + format.bias()).as_float()
}

/// The unevaluated sum `hi + lo`, which has nearly twice the precision of either.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub hi: Float,
    pub lo: Float,
}

impl Pair {
    pub(crate) fn exact(hi: Float) -> Pair {
        Pair { hi, lo: hi.lit(0.0) }
    }

    /// A constant in the format of `like`.
    pub(crate) fn constant(like: Float, constant: &Terms) -> Pair {
        let terms = like.terms(constant);
        Pair { hi: like.lit(terms[0]), lo: like.lit(terms[1]) }
    }

    /// The exact sum (Knuth).
    pub(crate) fn sum(a: Float, b: Float) -> Pair {
        let hi = a + b;
        let b_part = hi - a;
        Pair { hi, lo: (a - (hi - b_part)) + (b - b_part) }
    }

    /// The exact sum, where `large` is zero or has the greater magnitude (Dekker).
    pub(crate) fn ordered_sum(large: Float, small: Float) -> Pair {
        let hi = large + small;
        Pair { hi, lo: (large - hi) + small }
    }

    /// The exact product (Dekker, where there is no fused multiply-add).
    pub(crate) fn product(a: Float, b: Float) -> Pair {
        let hi = a * b;
        if hardware().fused_fma {
            return Pair { hi, lo: a.fma(b, -hi) };
        }
        let (a1, a0) = a.halves();
        let (b1, b0) = b.halves();
        Pair { hi, lo: (a1 * b1 - hi) + a1 * b0 + a0 * b1 + a0 * b0 }
    }

    pub(crate) fn rounded(self) -> Float {
        self.hi + self.lo
    }
}

impl Add for Pair {
    type Output = Pair;
    fn add(self, rhs: Pair) -> Pair {
        let sum = Pair::sum(self.hi, rhs.hi);
        Pair { hi: sum.hi, lo: sum.lo + (self.lo + rhs.lo) }
    }
}

impl Mul<Float> for Pair {
    type Output = Pair;
    fn mul(self, rhs: Float) -> Pair {
        let product = Pair::product(self.hi, rhs);
        Pair { hi: product.hi, lo: self.lo.mad(rhs, product.lo) }
    }
}

impl Mul for Pair {
    type Output = Pair;
    fn mul(self, rhs: Pair) -> Pair {
        let product = self * rhs.hi;
        Pair { hi: product.hi, lo: self.hi.mad(rhs.lo, product.lo) }
    }
}

impl Neg for Pair {
    type Output = Pair;
    fn neg(self) -> Pair {
        Pair { hi: -self.hi, lo: -self.lo }
    }
}

impl Values for Pair {
    fn nodes(self) -> Vec<Node> {
        (self.hi, self.lo).nodes()
    }
    fn take(nodes: &mut &[Node]) -> Pair {
        let (hi, lo) = Values::take(nodes);
        Pair { hi, lo }
    }
}
