//! Arithmetic on an integer that is held in limbs: one of 8 to 64 bits, or several of 64, lowest first.
//!
//! The bits above the integer's width are zero before and after every operation.

use kopt_dialects::arith::{self, IntBinary, IntPredicate};
use kopt_dialects::math::IntUnary;
use kopt_dialects::{Build, num};
use kopt_ir::{ApInt, Body, Builder, Type, Types, Value, Values};

use crate::legalize::emit::{Emit, width_of};

/// The bits of all limbs of an integer of `width` bits.
pub(super) fn padded_width(width: u32) -> u32 {
    if width > 64 { width.next_multiple_of(64) } else { width.next_power_of_two().max(8) }
}

/// The types of the limbs of an integer of `width` bits. An `i1` is its own limb.
pub(super) fn limb_types(width: u32) -> Types {
    let limb = if width == 1 { 1 } else { padded_width(width).min(64) };
    Types::from_elem(Type::int(limb), width.div_ceil(64) as usize)
}

pub(super) fn is_known_zero(ir: &Body, limb: Value) -> bool {
    ir.const_u64(limb) == Some(0)
}

#[derive(Clone)]
pub(super) struct Wide {
    pub limbs: Values,
    pub width: u32,
}

impl Wide {
    /// The integer in the low `width` bits of `limbs`.
    pub(super) fn wrapping(b: &mut Builder, limbs: Values, width: u32) -> Self {
        let mut wide = Self { limbs, width };
        let spare = wide.spare_bits(b);
        let top = wide.limbs.len() - 1;
        if spare > 0 && !is_known_zero(b, wide.limbs[top]) {
            let used = i64::from(width_of(b, wide.limbs[top])) - spare;
            wide.limbs[top] = b.andi(wide.limbs[top], !(-1 << used));
        }
        wide
    }

    pub(super) fn constant(b: &mut Builder, bits: &ApInt) -> Self {
        let limb = |(ty, index): (Type, u32)| b.int(ty, bits.lshr(64 * index).low_u64() as i64);
        Self { limbs: limb_types(bits.width()).into_iter().zip(0..).map(limb).collect(), width: bits.width() }
    }

    /// An integer whose low limb is `low` and whose others are zero.
    pub(super) fn from_low(b: &mut Builder, low: Value, width: u32) -> Self {
        let limb = |(index, ty)| if index == 0 { low } else { b.int(ty, 0) };
        Self { limbs: limb_types(width).into_iter().enumerate().map(limb).collect(), width }
    }

    fn spare_bits(&self, ir: &Body) -> i64 {
        i64::from(width_of(ir, self.limbs[0]) * self.limbs.len() as u32 - self.width)
    }

    /// The limbs, with copies of the sign in the spare bits if `is_signed`.
    pub(super) fn extended(&self, b: &mut Builder, is_signed: bool) -> Values {
        let mut limbs = self.limbs.clone();
        let spare = self.spare_bits(b);
        let top = self.limbs.len() - 1;
        if is_signed && spare > 0 {
            let raised = b.shli(limbs[top], spare);
            limbs[top] = b.shrsi(raised, spare);
        }
        limbs
    }

    /// Truncates, or extends with the sign or with zeros.
    pub(super) fn resize(&self, b: &mut Builder, width: u32, is_signed: bool) -> Self {
        let types = limb_types(width);
        let is_signed = is_signed && width > self.width;
        let mut limbs = self.extended(b, is_signed);
        limbs[0] = b.resize(limbs[0], types[0], is_signed);
        let filler = if limbs.len() < types.len() { filler(b, &limbs, is_signed) } else { limbs[0] };
        limbs.resize(types.len(), filler);
        if is_signed || width < self.width { Self::wrapping(b, limbs, width) } else { Self { limbs, width } }
    }

    pub(super) fn bitwise(&self, b: &mut Builder, kind: IntBinary, rhs: &Self) -> Self {
        let limbs = self.limbs.iter().zip(&rhs.limbs).map(|(&x, &y)| kind.build(b, x, y)).collect();
        Self { limbs, width: self.width }
    }

    pub(super) fn add(&self, b: &mut Builder, rhs: &Self) -> Self {
        let mut limbs = self.limbs.clone();
        let mut carry = b.zero(b.ty(limbs[0]));
        for (limb, &addend) in limbs.iter_mut().zip(&rhs.limbs) {
            let none = b.zero(b.ty(addend));
            (*limb, carry) = accumulate(b, [*limb, addend, carry], none);
        }
        Self::wrapping(b, limbs, self.width)
    }

    pub(super) fn sub(&self, b: &mut Builder, rhs: &Self) -> Self {
        let mut limbs = self.limbs.clone();
        let mut borrow = None;
        for (limb, &subtrahend) in limbs.iter_mut().zip(&rhs.limbs) {
            let mut borrows = b.cmpi(IntPredicate::Ult, *limb, subtrahend);
            *limb = b.subi(*limb, subtrahend);
            if let Some(borrow) = borrow {
                let borrow = b.zext(borrow, Type::I64);
                let borrows_again = b.cmpi(IntPredicate::Ult, *limb, borrow);
                (*limb, borrows) = (b.subi(*limb, borrow), b.ori(borrows, borrows_again));
            }
            borrow = Some(borrows);
        }
        Self::wrapping(b, limbs, self.width)
    }

    /// Long multiplication, without the limbs that are known to be zero.
    pub(super) fn mul(&self, b: &mut Builder, rhs: &Self) -> Self {
        let count = self.limbs.len();
        let zero = b.zero(b.ty(self.limbs[0]));
        let mut limbs = Values::from_elem(zero, count);
        for (row, &x) in self.limbs.iter().enumerate() {
            let mut carry = zero;
            for (place, &y) in (row..count).zip(&rhs.limbs) {
                let [low, high] = match place + 1 == count {
                    _ if is_known_zero(b, x) || is_known_zero(b, y) => [zero, zero],
                    true => [b.muli(x, y), zero],
                    false => arith::MulUIExtended::build(b, x, y),
                };
                (limbs[place], carry) = accumulate(b, [limbs[place], low, carry], high);
            }
        }
        Self::wrapping(b, limbs, self.width)
    }

    /// Moves whole limbs, by one `select` a limb for each bit of their number, and then the bits within them.
    pub(super) fn shift(&self, b: &mut Builder, kind: IntBinary, amount: Value) -> Self {
        let is_left = kind == IntBinary::ShLI;
        let is_signed = kind == IntBinary::ShRSI;
        let mut limbs = self.extended(b, is_signed);
        if limbs.len() == 1 {
            limbs[0] = kind.build(b, limbs[0], amount);
            return Self::wrapping(b, limbs, self.width);
        }
        let filler = filler(b, &limbs, is_signed);
        // The limb whose bits move to `place` in a shift by `distance` limbs.
        let source = |limbs: &[Value], place: usize, distance: usize| {
            let from = if is_left { place.checked_sub(distance) } else { place.checked_add(distance) };
            from.and_then(|from| limbs.get(from)).copied().unwrap_or(filler)
        };
        let places = 0..limbs.len();
        let known = b.const_u64(amount);
        if let Some(known) = known {
            limbs = places.clone().map(|place| source(&limbs, place, (known / 64) as usize)).collect();
        } else {
            for distance in (0..).map(|bit| 1 << bit).take_while(|&distance| distance < places.end) {
                let bit = b.andi(amount, 64 * distance as i64);
                let moves = b.is_nonzero(bit);
                limbs = places
                    .clone()
                    .map(|place| b.select(moves, source(&limbs, place, distance), limbs[place]))
                    .collect();
            }
        }
        if known.is_none_or(|known| known % 64 != 0) {
            let within = if let Some(known) = known {
                b.int(Type::I64, known as i64 % 64)
            } else {
                b.andi(amount, 63)
            };
            let funnel = |place| match source(&limbs, place, 1) {
                next if next == filler => kind.build(b, limbs[place], within),
                next if is_left => num::FunnelLeft::build(b, limbs[place], next, within),
                next => num::FunnelRight::build(b, next, limbs[place], within),
            };
            limbs = places.map(funnel).collect();
        }
        Self::wrapping(b, limbs, self.width)
    }

    /// The highest limbs that differ decide; only the top ones have a sign.
    pub(super) fn compare(&self, b: &mut Builder, predicate: IntPredicate, rhs: &Self) -> Value {
        let unsigned = match predicate {
            IntPredicate::Slt => IntPredicate::Ult,
            IntPredicate::Sle => IntPredicate::Ule,
            IntPredicate::Sgt => IntPredicate::Ugt,
            IntPredicate::Sge => IntPredicate::Uge,
            other => other,
        };
        let [lhs, rhs] = [self, rhs].map(|side| side.extended(b, unsigned != predicate));
        let predicate_at = |place: usize| if place + 1 == lhs.len() { predicate } else { unsigned };
        let lowest = b.cmpi(predicate_at(0), lhs[0], rhs[0]);
        (1..lhs.len()).fold(lowest, |below, place| {
            let are_equal = b.cmpi(IntPredicate::Eq, lhs[place], rhs[place]);
            let here = b.cmpi(predicate_at(place), lhs[place], rhs[place]);
            b.select(are_equal, below, here)
        })
    }

    /// `ctlz`, `cttz` or `ctpop`.
    pub(super) fn count_bits(&self, b: &mut Builder, kind: IntUnary) -> Self {
        let mut limbs = self.limbs.clone();
        let spare = self.spare_bits(b);
        if kind == IntUnary::Cttz {
            // A bit just above the integer ends the count at its width. The limb that counts first comes last.
            limbs.reverse();
            if spare > 0 {
                limbs[0] = b.ori(limbs[0], 1 << (self.width % 64));
            }
        }
        let mut total = kind.build(b, limbs[0]);
        for &limb in &limbs[1..] {
            if kind != IntUnary::CtPop {
                let goes_on = b.is_zero(limb);
                total = b.select(goes_on, total, 0);
            }
            let here = kind.build(b, limb);
            total = b.addi(total, here);
        }
        if kind == IntUnary::Ctlz && spare > 0 {
            total = b.subi(total, spare);
        }
        Self::from_low(b, total, self.width)
    }
}

/// The limb that would follow `limbs`.
fn filler(b: &mut Builder, limbs: &[Value], is_signed: bool) -> Value {
    if is_signed { b.shrsi(limbs[limbs.len() - 1], 63) } else { b.int(Type::I64, 0) }
}

/// The sum of `terms`, and `high` with its carries added.
fn accumulate(b: &mut Builder, terms: [Value; 3], mut high: Value) -> (Value, Value) {
    let nonzero: Values = terms.into_iter().filter(|&term| !is_known_zero(b, term)).collect();
    let sum = nonzero.into_iter().reduce(|sum, term| {
        let [sum, carries] = arith::AddUIExtended::build(b, sum, term);
        high = b.add_flag(high, carries);
        sum
    });
    (sum.unwrap_or(terms[0]), high)
}
