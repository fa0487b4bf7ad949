//! Integer ops in terms of simpler ones, at any width.

use kopt_dialects::Build;
use kopt_dialects::arith::{self, IntBinary, IntPredicate};
use kopt_dialects::math::{self, IntUnary};
use kopt_dialects::num::{self, Checked};
use kopt_dialects::target::{Feature, Features};
use kopt_ir::{ApInt, Builder, Op, Type, Value, Values};
use smallvec::smallvec;

use super::division::{by_magnitudes, divide};
use crate::legalize::emit::{Emit, is_native_width, one, width_of};

/// Expands `op`, which works on scalar integers, unless a target with `features` has it.
pub(in crate::legalize) fn expand(b: &mut Builder, op: Op, features: Features) -> Option<Values> {
    let args = Values::from_slice(b.operands(op));
    let lacks = |feature| !features.has(feature);
    if let Some(binary) = b.family::<IntBinary>(op) {
        return match binary {
            IntBinary::CeilDivUI | IntBinary::CeilDivSI | IntBinary::FloorDivSI => {
                Some(one(rounded_quotient(b, binary, args[0], args[1])))
            }
            _ if b.ty(args[0]) == Type::I64 && lacks(Feature::Division64) => {
                divide(b, binary, args[0], args[1]).map(one)
            }
            IntBinary::RemSI if lacks(Feature::SignedRemainder) => {
                Some(one(by_magnitudes(b, args[0], args[1], false, |b, x, y| b.remui(x, y))))
            }
            _ => None,
        };
    }
    match b.family::<IntUnary>(op) {
        Some(IntUnary::AbsI) => {
            return lacks(Feature::IntegerIntrinsics).then(|| one(b.magnitude(args[0]).0));
        }
        Some(count) if lacks(Feature::BitCounts) => return count_bits(b, count, args[0]).map(one),
        _ => {}
    }
    if b.is::<num::ByteSwap>(op) && b.ty(args[0]) == Type::I8 {
        return Some(args);
    }
    if b.is::<math::IPowI>(op) {
        return Some(one(power(b, args[0], args[1])));
    }
    if let Some(saturating) = b.cast::<num::Saturating>(op) {
        let kind = saturating.kind(b);
        let is_missing = lacks(Feature::IntegerIntrinsics) || matches!(kind, Checked::MulS | Checked::MulU);
        return is_missing.then(|| one(saturate(b, kind, args[0], args[1])));
    }
    let extended = if lacks(Feature::ExtendedArithmetic) { extended_arithmetic(b, op, &args) } else { None };
    if extended.is_none() && lacks(Feature::IntegerIntrinsics) { intrinsic(b, op, &args) } else { extended }
}

fn extended_arithmetic(b: &mut Builder, op: Op, args: &[Value]) -> Option<Values> {
    if b.is::<arith::AddUIExtended>(op) {
        return Some(with_overflow(b, Checked::AddU, args[0], args[1]));
    }
    let is_signed = b.is::<arith::MulSIExtended>(op);
    (is_signed || b.is::<arith::MulUIExtended>(op))
        .then(|| smallvec![b.muli(args[0], args[1]), high_product(b, args[0], args[1], is_signed)])
}

fn intrinsic(b: &mut Builder, op: Op, args: &[Value]) -> Option<Values> {
    if let Some(checked) = b.cast::<num::WithOverflow>(op) {
        return Some(with_overflow(b, checked.kind(b), args[0], args[1]));
    }
    let result = match op {
        _ if b.is::<num::FunnelLeft>(op) => {
            funnel(b, [IntBinary::ShLI, IntBinary::ShRUI], [args[0], args[1]], args[2])
        }
        _ if b.is::<num::FunnelRight>(op) => {
            funnel(b, [IntBinary::ShRUI, IntBinary::ShLI], [args[1], args[0]], args[2])
        }
        _ if b.is::<num::ByteSwap>(op) => reverse(b, args[0], 8),
        _ if b.is::<num::BitReverse>(op) => reverse(b, args[0], 1),
        _ => return None,
    };
    Some(one(result))
}

fn rounded_quotient(b: &mut Builder, kind: IntBinary, lhs: Value, rhs: Value) -> Value {
    let quotient = if kind == IntBinary::CeilDivUI { b.divui(lhs, rhs) } else { b.divsi(lhs, rhs) };
    let product = b.muli(quotient, rhs);
    let mut moves = b.cmpi(IntPredicate::Ne, product, lhs);
    if kind != IntBinary::CeilDivUI {
        // Truncation already went the right way for one sign of the quotient.
        let signs = b.xori(lhs, rhs);
        let went_wrong = b.cmpi(
            if kind == IntBinary::CeilDivSI { IntPredicate::Sge } else { IntPredicate::Slt },
            signs,
            0,
        );
        moves = b.andi(moves, went_wrong);
    }
    let moved = b.addi(quotient, if kind == IntBinary::FloorDivSI { -1 } else { 1 });
    b.select(moves, moved, quotient)
}

/// A bit count in terms of `ctlz` and `ctpop` on `i32`. Other than native widths are `legalize-wide-int`'s.
fn count_bits(b: &mut Builder, count: IntUnary, value: Value) -> Option<Value> {
    let ty = b.ty(value);
    let width = width_of(b, value);
    if !is_native_width(width) || (ty == Type::I32 && count != IntUnary::Cttz) {
        return None;
    }
    if count == IntUnary::Cttz {
        let inverse = b.not(value);
        let predecessor = b.subi(value, 1);
        let trailing = b.andi(inverse, predecessor);
        return Some(IntUnary::CtPop.build(b, trailing));
    }
    let low = b.zext(value, Type::I32);
    let in_low = count.build(b, low);
    let total = if width == 64 {
        let high = b.field(value, 32, Type::I32);
        let mut rest = in_low;
        if count == IntUnary::Ctlz {
            let reaches_low = b.is_zero(high);
            rest = b.select(reaches_low, in_low, 0);
        }
        let in_high = count.build(b, high);
        b.addi(in_high, rest)
    } else if count == IntUnary::Ctlz {
        b.subi(in_low, i64::from(32 - width))
    } else {
        in_low
    };
    Some(b.zext(total, ty))
}

/// Squares and multiplies. A negative exponent gives 0, as integer division does, unless the base is 1 or -1.
fn power(b: &mut Builder, base: Value, exponent: Value) -> Value {
    let ty = b.ty(base);
    if ty == Type::I1 {
        let is_zeroth = b.not(exponent);
        return b.ori(base, is_zeroth);
    }
    let unit = b.int(ty, 1);
    let state = b.do_while(&[unit, base, exponent], |b, state| {
        let product = b.muli(state[0], state[1]);
        let is_odd = b.zext(state[2], Type::I1);
        let rest = b.shrui(state[2], 1);
        (b.is_nonzero(rest), smallvec![b.select(is_odd, product, state[0]), b.muli(state[1], state[1]), rest])
    });
    let is_reciprocal = b.is_negative(exponent);
    let (magnitude, _) = b.magnitude(base);
    let is_fraction = b.cmpi(IntPredicate::Ne, magnitude, 1);
    let vanishes = b.andi(is_reciprocal, is_fraction);
    b.select(vanishes, 0, state[0])
}

fn high_product(b: &mut Builder, lhs: Value, rhs: Value, is_signed: bool) -> Value {
    let ty = b.ty(lhs);
    let width = width_of(b, lhs);
    if width != 64 {
        let [lhs, rhs] = [lhs, rhs].map(|value| b.resize(value, Type::int(2 * width), is_signed));
        let product = b.muli(lhs, rhs);
        return b.field(product, width.into(), ty);
    }
    // Long multiplication in digits of 32 bits. The upper digits carry the signs.
    let upper = |b: &mut Builder, value| if is_signed { b.shrsi(value, 32) } else { b.shrui(value, 32) };
    let [(x0, x1), (y0, y1)] = [lhs, rhs].map(|value| (b.andi(value, 0xffff_ffff), upper(b, value)));
    let multiply_add = |b: &mut Builder, x: Value, y: Value, addend: Value| {
        let product = b.muli(x, y);
        b.addi(product, addend)
    };
    let lowest = b.muli(x0, y0);
    let carry = b.shrui(lowest, 32);
    let first = multiply_add(b, x1, y0, carry);
    let digit = b.andi(first, 0xffff_ffff);
    let second = multiply_add(b, x0, y1, digit);
    let carries = [upper(b, first), upper(b, second)];
    let carry = b.addi(carries[0], carries[1]);
    multiply_add(b, x1, y1, carry)
}

fn with_overflow(b: &mut Builder, kind: Checked, lhs: Value, rhs: Value) -> Values {
    // A signed sum overflows if its sign differs from that of both terms.
    let differs_from_both = |b: &mut Builder, sum: Value, terms: [Value; 2]| {
        let [first, second] = terms.map(|term| b.xori(sum, term));
        let both = b.andi(first, second);
        b.is_negative(both)
    };
    match kind {
        Checked::AddU => {
            let sum = b.addi(lhs, rhs);
            smallvec![sum, b.cmpi(IntPredicate::Ult, sum, lhs)]
        }
        Checked::AddS => {
            let sum = b.addi(lhs, rhs);
            smallvec![sum, differs_from_both(b, sum, [lhs, rhs])]
        }
        Checked::SubU => smallvec![b.subi(lhs, rhs), b.cmpi(IntPredicate::Ult, lhs, rhs)],
        Checked::SubS => {
            let difference = b.subi(lhs, rhs);
            smallvec![difference, differs_from_both(b, lhs, [difference, rhs])]
        }
        Checked::MulU => {
            let [low, high] = arith::MulUIExtended::build(b, lhs, rhs);
            smallvec![low, b.is_nonzero(high)]
        }
        Checked::MulS => {
            let [low, high] = arith::MulSIExtended::build(b, lhs, rhs);
            let sign = b.shrsi(low, i64::from(width_of(b, low) - 1));
            smallvec![low, b.cmpi(IntPredicate::Ne, high, sign)]
        }
    }
}

fn saturate(b: &mut Builder, kind: Checked, lhs: Value, rhs: Value) -> Value {
    let ty = b.ty(lhs);
    let width = width_of(b, lhs);
    if width == 1 && !matches!(kind, Checked::MulS | Checked::MulU) {
        let cleared = b.not(rhs);
        return if matches!(kind, Checked::AddS | Checked::AddU) {
            b.ori(lhs, rhs)
        } else {
            b.andi(lhs, cleared)
        };
    }
    let [wrapped, overflows] = num::WithOverflow::build(b, kind, lhs, rhs);
    let bound = if kind.is_signed() {
        let signs = if kind == Checked::MulS { b.xori(lhs, rhs) } else { lhs };
        let sign = b.shrsi(signs, i64::from(width - 1));
        let max = b.bits(ty, ApInt::signed_max(width));
        b.xori(sign, max)
    } else {
        b.int(ty, if kind == Checked::SubU { 0 } else { -1 })
    };
    b.select(overflows, bound, wrapped)
}

/// Shifts `kept` one way, and fills it from `filler`, which is shifted the other way.
fn funnel(
    b: &mut Builder,
    [forth, back]: [IntBinary; 2],
    [kept, filler]: [Value; 2],
    amount: Value,
) -> Value {
    let ty = b.ty(kept);
    let width = i64::from(width_of(b, kept));
    if width == 1 {
        return kept;
    }
    let known = b.const_u64(amount).map(|amount| (amount % width as u64) as i64);
    let (amount, filler, rest) = match known {
        Some(0) => return kept,
        Some(amount) => (b.int(ty, amount), filler, b.int(ty, width - amount)),
        None => {
            // Two steps, since one by the whole width would be poison.
            let amount =
                if width.count_ones() == 1 { b.andi(amount, width - 1) } else { b.remui(amount, width) };
            let first_step = b.int(ty, 1);
            (amount, back.build(b, filler, first_step), b.subi(width - 1, amount))
        }
    };
    let shifted = forth.build(b, kept, amount);
    let filling = back.build(b, filler, rest);
    b.ori(shifted, filling)
}

/// Reverses the order of the groups of `unit` bits by swapping halves, then quarters, and so on.
fn reverse(b: &mut Builder, value: Value, unit: u32) -> Value {
    let ty = b.ty(value);
    let width = width_of(b, value);
    let padded = width.next_power_of_two();
    let mut value = b.zext(value, Type::int(padded));
    let mut step = padded / 2;
    let mut mask = ApInt::all_ones(padded);
    while step >= unit {
        mask = mask.xor(&mask.shl(step));
        let low_groups = b.bits(Type::int(padded), mask.clone());
        let (low, high) = (b.andi(value, low_groups), b.shrui(value, i64::from(step)));
        let raised = b.shli(low, i64::from(step));
        let lowered = b.andi(high, low_groups);
        value = b.ori(raised, lowered);
        step /= 2;
    }
    b.field(value, (padded - width).into(), ty)
}
