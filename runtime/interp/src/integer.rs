//! Integer arithmetic, and how undefined bits travel through it.
//!
//! A bit of a result is undefined only if an undefined bit of an operand could change it, or nearly so:
//! `x & 0` is defined, and so is the low byte of a sum whose high bytes are not. That keeps padding and
//! bit fields from raising false alarms. Poison has no such exceptions.

use kopt_ir::ApInt;

use crate::cell::Cell;
use crate::code::{Numbers, Undefined};

/// The low `width` bits set.
#[inline(always)]
pub(crate) fn mask(width: u8) -> u64 {
    ((1_u128 << width) - 1) as u64
}

/// `bits` read as a signed number of `width` bits.
#[inline(always)]
pub(crate) fn extend(bits: u64, width: u8) -> i64 {
    let unused = (64 - width) & 63;
    (bits << unused) as i64 >> unused
}

/// One or more `lanes` as one number, from the lowest bits up. Going by halves keeps the time near linear.
pub(crate) fn join(lanes: &[ApInt]) -> ApInt {
    if lanes.len() < 2 {
        return lanes[0].clone();
    }
    let (low, high) = lanes.split_at(lanes.len() / 2);
    let (low, high) = (join(low), join(high));
    let width = low.width() + high.width();
    high.zext(width).shl(low.width()).or(&low.zext(width))
}

/// The lanes of `width` bits that [`join`] makes `all` of.
pub(crate) fn cut(all: &ApInt, width: u32) -> Numbers {
    let low = all.width() / width / 2 * width;
    if low == 0 {
        return smallvec::smallvec![all.zext(width)];
    }
    let mut lanes = cut(&all.zext(low), width);
    lanes.extend(cut(&all.lshr(low).zext(all.width() - low), width));
    lanes
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IntOp {
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
    Shl,
    ShrU,
    ShrS,
    DivU,
    DivS,
    RemU,
    RemS,
}

/// The overflow and `exact` flags of an op. Its result is poison where they do not hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PoisonFlags {
    pub no_signed_wrap: bool,
    pub no_unsigned_wrap: bool,
    /// No set bit is shifted or divided away.
    pub exact: bool,
}

const SIGNED_WRAP: &str = "a signed overflow in arithmetic marked `nsw`";
const UNSIGNED_WRAP: &str = "an unsigned overflow in arithmetic marked `nuw`";
const INEXACT: &str = "a remainder in arithmetic marked `exact`";
const LONG_SHIFT: &str = "a shift by the width of the type or more";
const ZERO_DIVISOR: &str = "division by zero";
const DIVISION_OVERFLOW: &str = "overflow in the division of the least signed integer by -1";

impl IntOp {
    #[inline(always)]
    pub(crate) fn divides(self) -> bool {
        matches!(self, Self::DivU | Self::DivS | Self::RemU | Self::RemS)
    }

    pub(crate) fn shifts(self) -> bool {
        matches!(self, Self::Shl | Self::ShrU | Self::ShrS)
    }

    /// The result for `width` bits, which is at most 64. A divisor of zero gives zero.
    #[inline(always)]
    pub(crate) fn apply(self, width: u8, a: Cell, b: Cell) -> Cell {
        let bits = self.bits(width, a.bits, b.bits);
        let either = a.undefined | b.undefined;
        if either == 0 {
            return Cell::known(bits);
        }
        let undefined = match self {
            Self::Add | Self::Sub | Self::Mul => (either | either.wrapping_neg()) & mask(width),
            Self::And => either & (a.bits | a.undefined) & (b.bits | b.undefined),
            Self::Or => either & (!a.bits | a.undefined) & (!b.bits | b.undefined),
            Self::Xor => either,
            _ if self.shifts() && b.undefined == 0 => self.bits(width, a.undefined, b.bits),
            _ => mask(width),
        };
        // Setting a bit field leaves the padding around it where it is.
        let may_be_padding = matches!(self, Self::And | Self::Or)
            && a.is_defined_but_for_padding()
            && b.is_defined_but_for_padding();
        Cell { may_be_padding, ..Cell::derived(bits, undefined, width, a.worse(b)) }
    }

    #[inline(always)]
    fn bits(self, width: u8, a: u64, b: u64) -> u64 {
        let bits = match self {
            Self::Add => a.wrapping_add(b),
            Self::Sub => a.wrapping_sub(b),
            Self::Mul => a.wrapping_mul(b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Shl => a << (b & 63),
            Self::ShrU => a >> (b & 63),
            Self::ShrS => (extend(a, width) >> (b & 63)) as u64,
            _ if b == 0 => 0,
            Self::DivU => a / b,
            Self::RemU => a % b,
            Self::DivS => extend(a, width).wrapping_div(extend(b, width)) as u64,
            Self::RemS => extend(a, width).wrapping_rem(extend(b, width)) as u64,
        };
        bits & mask(width)
    }

    /// What is wrong with the operands, given the `result` that [`Self::apply`] made of them.
    #[inline(always)]
    pub(crate) fn check(
        self,
        flags: PoisonFlags,
        width: u8,
        a: u64,
        b: u64,
        result: u64,
    ) -> Result<(), Undefined> {
        let signed = |bits| i128::from(extend(bits, width));
        let (whole_signed, whole_unsigned) = match self {
            Self::And | Self::Or | Self::Xor => return Ok(()),
            Self::Shl | Self::ShrU | Self::ShrS if b >= width.into() => {
                return Err(Undefined::Poison(LONG_SHIFT));
            }
            Self::ShrU | Self::ShrS => return kept(!flags.exact || a & mask(b as u8) == 0, INEXACT),
            Self::DivU | Self::DivS | Self::RemU | Self::RemS => {
                return match self {
                    _ if b == 0 => Err(Undefined::Fault(ZERO_DIVISOR)),
                    Self::DivS | Self::RemS if signed(b) == -1 && a == 1 << (width - 1) => {
                        Err(Undefined::Fault(DIVISION_OVERFLOW))
                    }
                    _ => kept(!flags.exact || result.wrapping_mul(b) & mask(width) == a, INEXACT),
                };
            }
            _ if !(flags.no_signed_wrap || flags.no_unsigned_wrap) => return Ok(()),
            Self::Add => (signed(a) + signed(b), u128::from(a) + u128::from(b)),
            Self::Sub => (signed(a) - signed(b), u128::from(a).wrapping_sub(b.into())),
            Self::Mul => (signed(a) * signed(b), u128::from(a) * u128::from(b)),
            Self::Shl => (signed(a) << b, u128::from(a) << b),
        };
        kept(!flags.no_signed_wrap || whole_signed == signed(result), SIGNED_WRAP)?;
        kept(!flags.no_unsigned_wrap || whole_unsigned == result.into(), UNSIGNED_WRAP)
    }

    /// [`Self::apply`] and [`Self::check`] for any width.
    pub(crate) fn apply_wide(self, flags: PoisonFlags, a: &ApInt, b: &ApInt) -> Result<ApInt, Undefined> {
        let width = a.width();
        let amount = b.to_u64().filter(|&amount| amount < width.into()).map(|amount| amount as u32);
        let amount = if self.shifts() { amount.ok_or(Undefined::Poison(LONG_SHIFT))? } else { 0 };
        let wrapping = |a: &ApInt, b: &ApInt| match self {
            Self::Add => a.add(b),
            Self::Sub => a.sub(b),
            Self::Mul => a.mul(b),
            Self::And => a.and(b),
            Self::Or => a.or(b),
            Self::Xor => a.xor(b),
            Self::Shl => a.shl(amount),
            Self::ShrU => a.lshr(amount),
            _ => a.ashr(amount),
        };
        if self.divides() {
            let is_signed = matches!(self, Self::DivS | Self::RemS);
            if is_signed && b.is_all_ones() && *a == ApInt::signed_min(width) {
                return Err(Undefined::Fault(DIVISION_OVERFLOW));
            }
            let both = if is_signed { a.sdiv_rem(b) } else { a.udiv_rem(b) };
            let (quotient, remainder) = both.ok_or(Undefined::Fault(ZERO_DIVISOR))?;
            kept(!flags.exact || remainder.is_zero(), INEXACT)?;
            return Ok(if matches!(self, Self::DivU | Self::DivS) { quotient } else { remainder });
        }
        let result = wrapping(a, b);
        let fits = |widen: fn(&ApInt, u32) -> ApInt| {
            wrapping(&widen(a, 2 * width), &widen(b, 2 * width)) == widen(&result, 2 * width)
        };
        kept(!flags.no_signed_wrap || fits(ApInt::sext), SIGNED_WRAP)?;
        kept(!flags.no_unsigned_wrap || fits(ApInt::zext), UNSIGNED_WRAP)?;
        kept(!flags.exact || result.shl(amount) == *a, INEXACT)?;
        Ok(result)
    }
}

#[inline(always)]
fn kept(holds: bool, otherwise: &'static str) -> Result<(), Undefined> {
    if holds { Ok(()) } else { Err(Undefined::Poison(otherwise)) }
}

/// A comparison of integers. The others are these with the operands swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    Unequal,
    Less { signed: bool },
    AtMost { signed: bool },
}

impl Relation {
    pub(crate) fn is_signed(self) -> bool {
        matches!(self, Self::Less { signed: true } | Self::AtMost { signed: true })
    }

    #[inline(always)]
    pub(crate) fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less { .. } => order.is_lt(),
            Self::AtMost { .. } => order.is_le(),
        }
    }

    #[inline(always)]
    pub(crate) fn apply(self, width: u8, a: Cell, b: Cell) -> Cell {
        // Flipping the sign bit turns signed order into unsigned order.
        let flip = if self.is_signed() { mask(width) ^ mask(width) >> 1 } else { 0 };
        let (x, y) = (a.bits ^ flip, b.bits ^ flip);
        let holds = self.holds(x.cmp(&y));
        let either = a.undefined | b.undefined;
        if either == 0 {
            return Cell::known(holds.into());
        }
        let in_doubt = match self {
            Self::Equal | Self::Unequal => (x ^ y) & !either == 0,
            _ => {
                self.holds((x & !a.undefined).cmp(&(y | b.undefined)))
                    != self.holds((x | a.undefined).cmp(&(y & !b.undefined)))
            }
        };
        Cell::derived(holds.into(), in_doubt.into(), 1, a.worse(b))
    }
}
