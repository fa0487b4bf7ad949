//! The `num` dialect.

use std::cmp::Ordering;

use kopt_dialects::arith::IntBinary::{AddI, MulI, SubI};
use kopt_dialects::arith::IntPredicate::{Ne, Slt};
use kopt_dialects::math::Unary;
use kopt_dialects::num::{
    Approx, BitReverse, ByteSwap, Call, Checked, Estimate, Freeze, Function, FunnelLeft, FunnelRight,
    Saturating, ToIntSaturating, WithOverflow,
};
use kopt_ir::{ApInt, Body, attach};

use super::Table;
use super::math::unary;
use crate::code::{Inst, Spread};
use crate::float::Format;
use crate::{Interpret, Regs, Translated, Translator, special};

pub(super) fn attach(to: &mut Table) {
    attach!(to, Freeze, WithOverflow, Saturating, FunnelLeft, FunnelRight, ByteSwap, BitReverse);
    attach!(to, ToIntSaturating, Call, Approx);
}

impl Interpret for Freeze {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, [a]| {
            let frozen = t.fresh(1, a.width);
            frozen.registers().zip(a.registers()).for_each(|(to, from)| t.push(Inst::Freeze { to, from }));
            Ok([frozen])
        })
    }
}

/// The exact result in a wider type, the wrapped one, and whether they differ.
fn checked(t: &mut Translator, kind: Checked, [a, b]: [Regs; 2]) -> [Regs; 3] {
    let (operation, wide) = match kind {
        Checked::AddS | Checked::AddU => (AddI, a.width + 1),
        Checked::SubS | Checked::SubU => (SubI, a.width + 1),
        Checked::MulS | Checked::MulU => (MulI, 2 * a.width),
    };
    let [wide_a, wide_b] = [a, b].map(|operand| t.resize(operand, wide, kind.is_signed()));
    let exact = t.int(operation, wide_a, wide_b);
    let wrapped = t.resize(exact, a.width, false);
    let widened = t.resize(wrapped, wide, kind.is_signed());
    [exact, wrapped, t.compare(Ne, widened, exact)]
}

/// The least and the greatest integer.
fn limits(width: u32, signed: bool) -> [ApInt; 2] {
    if signed {
        [ApInt::signed_min(width), ApInt::signed_max(width)]
    } else {
        [ApInt::zero(width), ApInt::all_ones(width)]
    }
}

impl Interpret for WithOverflow {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, operands| {
            let [_, wrapped, overflows] = checked(t, self.kind(ir), operands);
            Ok([wrapped, overflows])
        })
    }
}

impl Interpret for Saturating {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let kind = self.kind(ir);
        t.lanewise(|t, operands| {
            let [exact, wrapped, overflows] = checked(t, kind, operands);
            let [least, greatest] = limits(wrapped.width, kind.is_signed()).map(|limit| t.constant(&limit));
            let is_low = if kind.is_signed() {
                t.compare_to(Slt, exact, 0)
            } else {
                t.number(1, (kind == Checked::SubU).into())
            };
            let limit = t.select(is_low, least, greatest);
            Ok([t.select(overflows, limit, wrapped)])
        })
    }
}

impl Interpret for FunnelLeft {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        funnel_shift(t, |amount, _| amount)
    }
}

impl Interpret for FunnelRight {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        funnel_shift(t, |amount, width| width - amount)
    }
}

/// `leftward` says how far the high half moves up, given the amount modulo the width, and the width.
fn funnel_shift(t: &mut Translator, leftward: fn(u32, u32) -> u32) -> Translated {
    t.lanewise(|t, operands: [Regs; 3]| {
        let width = operands[0].width;
        Ok([t.spreading(Spread::Moved(2), &operands, width, move |x| {
            let amount = x[2]
                .udiv_rem(&ApInt::from_u64(width, width.into()))
                .map_or(0, |(_, rest)| rest.low_u64() as u32);
            let left = leftward(amount, width);
            Ok(x[0].shl(left).or(&x[1].lshr(width - left)))
        })])
    })
}

impl Interpret for ByteSwap {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        reverse(t, 8)
    }
}

impl Interpret for BitReverse {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        reverse(t, 1)
    }
}

/// Reverses the order of the pieces of `piece` bits.
fn reverse(t: &mut Translator, piece: u32) -> Translated {
    t.lanewise(|t, [a]| {
        let width = a.width;
        Ok([t.spreading(Spread::Moved(1), &[a], width, move |x| {
            let pieces = (0..width / piece).map(|index| x[0].lshr(index * piece).zext(piece).zext(width));
            Ok(pieces.fold(ApInt::zero(width), |reversed, next| reversed.shl(piece).or(&next)))
        })])
    })
}

impl Interpret for ToIntSaturating {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let format = t.format(self.input(ir))?;
        let (_, width) = t.shape(ir.ty(self.result(ir)))?;
        let signed = self.signed(ir);
        let convert = move |x: &[ApInt]| {
            let value = format.decode(x[0].low_u64());
            let [least, greatest] = limits(width, signed);
            let limit = match value.partial_cmp(&0.0) {
                None => ApInt::zero(width),
                Some(Ordering::Less) => least,
                Some(_) => greatest,
            };
            Ok(format.to_wide(x[0].low_u64(), width, signed).unwrap_or(limit))
        };
        t.lanewise(|t, [a]| Ok([t.apply(&[a], width, convert)]))
    }
}

impl Interpret for Approx {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let format = t.format(self.operand(ir))?;
        t.lanewise(|t, [a]| {
            Ok([match self.kind(ir) {
                Estimate::Rcp => t.rounded(format, |x, _| 1.0 / x, a, a),
                Estimate::Rsqrt => unary(t, Unary::Rsqrt, format, a),
                Estimate::Exp2 => unary(t, Unary::Exp2, format, a),
                Estimate::Log2 => unary(t, Unary::Log2, format, a),
                Estimate::Sin => unary(t, Unary::Sin, format, a),
                Estimate::Cos => unary(t, Unary::Cos, format, a),
            }])
        })
    }
}

impl Interpret for Call {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let format = t.format(self.args(ir)[0])?;
        let width = format.width().into();
        let value = move |x: &ApInt| format.decode(x.low_u64());
        let int = |value: i32| Ok(ApInt::from_i64(32, value.into()));
        let apply: fn(f64, f64) -> f64 = match self.function(ir) {
            Function::Exp10 => |x, _| libm::exp10(x),
            Function::SinPi => |x, _| special::sin_pi(x),
            Function::CosPi => |x, _| special::cos_pi(x),
            Function::TanPi => |x, _| special::sin_pi(x) / special::cos_pi(x),
            Function::Logb => |x, _| special::logb(x),
            Function::Tgamma => |x, _| libm::tgamma(x),
            Function::Lgamma => |x, _| libm::lgamma(x),
            Function::ErfInv => |x, _| special::erf_inverse(x),
            Function::NormCdf => |x, _| special::normal_cdf(x),
            Function::Erfcx => |x, _| special::scaled_erfc(x),
            Function::ErfcInv => |x, _| special::erfc_inverse(x),
            Function::J0 => |x, _| libm::j0(x),
            Function::J1 => |x, _| libm::j1(x),
            Function::Y0 => |x, _| libm::y0(x),
            Function::Y1 => |x, _| libm::y1(x),
            Function::I0 => |x, _| special::modified_bessel(0, x),
            Function::I1 => |x, _| special::modified_bessel(1, x),
            Function::Hypot => libm::hypot,
            Function::Remainder => libm::remainder,
            Function::NextAfter => {
                let next = move |x: &[ApInt]| Ok(next_after(format, &x[0], &x[1]));
                return t.lanewise(|t, [a, b]| Ok([t.apply(&[a, b], width, next)]));
            }
            function @ (Function::Ldexp | Function::Jn | Function::Yn) => {
                let compute = move |x: &[ApInt]| {
                    let result = match (function, x[1].low_u64() as i32) {
                        (Function::Ldexp, exponent) => libm::ldexp(value(&x[0]), exponent),
                        (_, ..0) => f64::NAN,
                        (Function::Jn, order) => libm::jn(order, value(&x[0])),
                        (_, order) => libm::yn(order, value(&x[0])),
                    };
                    Ok(ApInt::from_u64(width, format.encode(result)))
                };
                return t.lanewise(|t, [a, n]| Ok([t.apply(&[a, n], width, compute)]));
            }
            Function::Ilogb => {
                return t.lanewise(|t, [a]| Ok([t.apply(&[a], 32, move |x| int(libm::ilogb(value(&x[0]))))]));
            }
            Function::Frexp => {
                return t.lanewise(|t, [a]| {
                    let exponent = t.apply(&[a], 32, move |x| int(libm::frexp(value(&x[0])).1));
                    Ok([t.rounded(format, |x, _| libm::frexp(x).0, a, a), exponent])
                });
            }
        };
        match self.args(ir).len() {
            1 => t.lanewise(|t, [a]| Ok([t.rounded(format, apply, a, a)])),
            _ => t.lanewise(|t, [a, b]| Ok([t.rounded(format, apply, a, b)])),
        }
    }
}

fn next_after(format: Format, from_bits: &ApInt, toward_bits: &ApInt) -> ApInt {
    let from = format.decode(from_bits.low_u64());
    let toward = format.decode(toward_bits.low_u64());
    let float = |value| ApInt::from_u64(from_bits.width(), format.encode(value));
    let one = ApInt::from_u64(from_bits.width(), 1);
    match from.partial_cmp(&toward) {
        None => float(from + toward),
        Some(Ordering::Equal) => toward_bits.clone(),
        _ if from == 0.0 => float(0.0_f64.copysign(toward)).or(&one),
        _ if (from < toward) == (from > 0.0) => from_bits.add(&one),
        _ => from_bits.sub(&one),
    }
}
