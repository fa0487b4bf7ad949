//! The `math` dialect.

use kopt_dialects::arith::FloatBinary::{MaximumF, MinimumF};
use kopt_dialects::arith::FloatPredicate::Uno;
use kopt_dialects::arith::IntBinary::{AndI, OrI};
use kopt_dialects::math::{self, Binary, ClampF, Classify, FPowI, Fma, IPowI, IntUnary, SinCos, Unary};
use kopt_ir::{ApInt, Body, Member, attach};

use super::Table;
use crate::code::Undefined;
use crate::float::Format;
use crate::{Interpret, Regs, Translated, Translator};

pub(super) fn attach(to: &mut Table) {
    attach!(to, families Unary, Binary, IntUnary, Classify);
    attach!(to, Fma, ClampF, SinCos, FPowI, IPowI);
}

impl Interpret for Member<Unary> {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let format = t.format(ir.result(self.op));
        t.lanewise(|t, [a]| Ok([unary(t, self.kind, format?, a)]))
    }
}

pub(super) fn unary(t: &mut Translator, kind: Unary, format: Format, a: Regs) -> Regs {
    let apply: fn(f64, f64) -> f64 = match kind {
        // On the bits, to keep the payload of a NaN.
        Unary::AbsF => return t.int_by(AndI, a, !format.sign_bit()),
        Unary::Acosh => |x, _| math::acosh(x),
        Unary::RoundEven => |x, _| x.round_ties_even(),
        Unary::Rsqrt => |x, _| 1.0 / x.sqrt(),
        Unary::Acos => |x, _| libm::acos(x),
        Unary::Asin => |x, _| libm::asin(x),
        Unary::Asinh => |x, _| libm::asinh(x),
        Unary::Atan => |x, _| libm::atan(x),
        Unary::Atanh => |x, _| libm::atanh(x),
        Unary::Cbrt => |x, _| libm::cbrt(x),
        Unary::Ceil => |x, _| libm::ceil(x),
        Unary::Cos => |x, _| libm::cos(x),
        Unary::Cosh => |x, _| libm::cosh(x),
        Unary::Erf => |x, _| libm::erf(x),
        Unary::Erfc => |x, _| libm::erfc(x),
        Unary::Exp => |x, _| libm::exp(x),
        Unary::Exp2 => |x, _| libm::exp2(x),
        Unary::ExpM1 => |x, _| libm::expm1(x),
        Unary::Floor => |x, _| libm::floor(x),
        Unary::Log => |x, _| libm::log(x),
        Unary::Log10 => |x, _| libm::log10(x),
        Unary::Log1p => |x, _| libm::log1p(x),
        Unary::Log2 => |x, _| libm::log2(x),
        Unary::Round => |x, _| libm::round(x),
        Unary::Sin => |x, _| libm::sin(x),
        Unary::Sinh => |x, _| libm::sinh(x),
        Unary::Sqrt => |x, _| libm::sqrt(x),
        Unary::Tan => |x, _| libm::tan(x),
        Unary::Tanh => |x, _| libm::tanh(x),
        Unary::Trunc => |x, _| libm::trunc(x),
    };
    t.rounded(format, apply, a, a)
}

impl Interpret for Member<Binary> {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let format = t.format(ir.result(self.op));
        t.lanewise(|t, [a, b]| {
            Ok([match self.kind {
                Binary::Atan2 => t.rounded(format?, libm::atan2, a, b),
                Binary::PowF => t.rounded(format?, libm::pow, a, b),
                Binary::CopySign => copy_sign(t, format?, a, b),
            }])
        })
    }
}

fn copy_sign(t: &mut Translator, format: Format, magnitude: Regs, sign: Regs) -> Regs {
    let magnitude = unary(t, Unary::AbsF, format, magnitude);
    let sign = t.int_by(AndI, sign, format.sign_bit());
    t.int(OrI, magnitude, sign)
}

impl Interpret for Member<IntUnary> {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        let kind = self.kind;
        let apply = move |x: &[ApInt]| {
            let count = match kind {
                IntUnary::AbsI => return Ok(x[0].abs()),
                IntUnary::Ctlz => x[0].leading_zeros(),
                IntUnary::Cttz => x[0].trailing_zeros(),
                IntUnary::CtPop => x[0].count_ones(),
            };
            Ok(ApInt::from_u64(x[0].width(), count.into()))
        };
        t.lanewise(|t, [a]| Ok([t.apply(&[a], a.width, apply)]))
    }
}

impl Interpret for Member<Classify> {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let format = t.format(ir.operands(self.op)[0]);
        t.lanewise(|t, [a]| {
            let format = format?;
            let test: fn(f64, Format) -> bool = match self.kind {
                Classify::IsNaN => return Ok([t.compare_floats(Uno, format, a, a)]),
                Classify::IsInf => |x, _| x.is_infinite(),
                Classify::IsFinite => |x, _| x.is_finite(),
                Classify::IsNormal => |x, format| x.is_finite() && x.abs() >= format.least_normal(),
            };
            Ok([t.apply(&[a], 1, move |x| {
                Ok(ApInt::from_u64(1, test(format.decode(x[0].low_u64()), format).into()))
            })])
        })
    }
}

impl Interpret for Fma {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let format = t.format(self.result(ir))?;
        t.lanewise(|t, operands| Ok([t.fma(format, operands)]))
    }
}

impl Interpret for ClampF {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let ty = ir.ty(self.result(ir));
        t.lanewise(|t, [value, least, most]| {
            let raised = t.float(MaximumF, ty, value, least)?;
            Ok([t.float(MinimumF, ty, raised, most)?])
        })
    }
}

impl Interpret for SinCos {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let format = t.format(self.operand(ir))?;
        t.lanewise(|t, [a]| Ok([Unary::Sin, Unary::Cos].map(|kind| unary(t, kind, format, a))))
    }
}

impl Interpret for FPowI {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let format = t.format(self.result(ir))?;
        // The sign is worked out apart, since an odd exponent of more than 53 bits is even as a float.
        t.lanewise(|t, [base, exponent]| {
            let magnitude = unary(t, Unary::AbsF, format, base);
            let x = t.float_to_float(magnitude, format, Format::F64);
            let y = t.int_to_float(exponent, true, Format::F64);
            let power = t.rounded(Format::F64, libm::pow, x, y);
            let power = t.float_to_float(power, Format::F64, format);
            let is_odd = t.resize(exponent, 1, false);
            let signed = copy_sign(t, format, power, base);
            Ok([t.select(is_odd, signed, power)])
        })
    }
}

impl Interpret for IPowI {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, [base, exponent]| {
            Ok([t.apply(&[base, exponent], base.width, |x| integer_power(&x[0], &x[1]))])
        })
    }
}

/// A negative exponent gives the reciprocal, rounded toward zero.
fn integer_power(base: &ApInt, exponent: &ApInt) -> Result<ApInt, Undefined> {
    let one = ApInt::from_u64(base.width(), 1);
    if exponent.is_negative() && base.is_zero() {
        return Err(Undefined::Poison("a negative power of zero"));
    }
    if exponent.is_negative() && !base.abs().is_one() {
        return Ok(ApInt::zero(base.width()));
    }
    let step =
        |power: ApInt, bit| if exponent.bit(bit) { power.mul(&power).mul(base) } else { power.mul(&power) };
    Ok((0..exponent.width()).rev().fold(one, step))
}
