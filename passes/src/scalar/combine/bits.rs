//! What the ops that an integer comes from say about its bits.

use kopt_dialects::arith::{Cast, IntBinary, Overflow, Select};
use kopt_dialects::{mem, num};
use kopt_ir::{Body, Value};

use crate::analysis::Address;

/// How many ops back a question looks.
const DEPTH: u32 = 5;

/// The bits of a scalar integer of at most 128 bits that are sure to be clear, and to be set.
#[derive(Clone, Copy, Default)]
pub(super) struct KnownBits {
    pub zeros: u128,
    pub ones: u128,
}

/// The lowest `width` bits.
pub(super) fn mask(width: u32) -> u128 {
    u128::MAX.checked_shr(128 - width).unwrap_or(0)
}

/// The width of `value`, if its bits are tracked.
pub(super) fn width_of(ir: &Body, value: Value) -> Option<u32> {
    ir.ty(value).int_or_index_width().filter(|width| (1..=128).contains(width))
}

/// The constant amount of a shift of `value`'s type, if it is in range.
fn amount(ir: &Body, value: Value) -> Option<u32> {
    ir.const_u64(value)
        .filter(|&amount| Some(amount) < width_of(ir, value).map(u64::from))
        .map(|amount| amount as u32)
}

impl KnownBits {
    pub(super) fn of(ir: &Body, value: Value) -> Self {
        Self::within(ir, value, DEPTH)
    }

    fn within(ir: &Body, value: Value, depth: u32) -> Self {
        let Some(all) = width_of(ir, value).map(mask) else { return Self::default() };
        let known = Self::unmasked(ir, value, depth).unwrap_or_default();
        Self { zeros: known.zeros & all, ones: known.ones & all }
    }

    fn exactly(bits: u128, among: u128) -> Self {
        Self { zeros: !bits & among, ones: bits & among }
    }

    fn unmasked(ir: &Body, value: Value, depth: u32) -> Option<Self> {
        if let Some(constant) = ir.const_int(value) {
            return Some(Self::exactly(constant.low_u128(), u128::MAX));
        }
        let op = ir.defining_op(value).filter(|_| depth > 0)?;
        let operands = ir.operands(op);
        let all = mask(width_of(ir, value)?);
        let operand = |position: usize| Self::within(ir, operands[position], depth - 1);
        if let Some(kind) = ir.family::<IntBinary>(op) {
            let (lhs, rhs) = (|| operand(0), || operand(1));
            let (zeros, ones) = match kind {
                IntBinary::AndI => {
                    [lhs(), rhs()].into_iter().fold((0, all), |sum, it| (sum.0 | it.zeros, sum.1 & it.ones))
                }
                IntBinary::OrI => {
                    [lhs(), rhs()].into_iter().fold((all, 0), |sum, it| (sum.0 & it.zeros, sum.1 | it.ones))
                }
                IntBinary::ShLI => amount(ir, operands[1])
                    .map(|by| (lhs(), by))
                    .map(|(it, by)| (it.zeros << by | mask(by), it.ones << by))?,
                IntBinary::ShRUI => amount(ir, operands[1])
                    .map(|by| (lhs(), by))
                    .map(|(it, by)| (it.zeros >> by | !(all >> by), it.ones >> by))?,
                IntBinary::MulI => {
                    (mask((lhs().zeros.trailing_ones() + rhs().zeros.trailing_ones()).min(128)), 0)
                }
                IntBinary::AddI | IntBinary::SubI => (mask((lhs().zeros & rhs().zeros).trailing_ones()), 0),
                _ => return None,
            };
            return Some(Self { zeros, ones });
        }
        match ir.family(op) {
            Some(Cast::TruncI) => Some(operand(0)),
            Some(Cast::ExtUI) => Some(operand(0))
                .zip(width_of(ir, operands[0]))
                .map(|(it, from)| Self { zeros: it.zeros | !mask(from), ..it }),
            _ if ir.is::<Select>(op) => {
                let (first, second) = (operand(1), operand(2));
                Some(Self { zeros: first.zeros & second.zeros, ones: first.ones & second.ones })
            }
            _ => {
                let address = Address::of(ir, ir.cast::<mem::ToInt>(op)?.ptr(ir));
                Some(Self::exactly(
                    address.offset as u128,
                    u128::from(ir.def::<mem::Alloca>(address.base)?.align(ir).checked_sub(1)?),
                ))
            }
        }
    }
}

/// Whether `value` is packed from constants and frozen values alone, so that no bit is poison or undefined.
pub(super) fn is_frozen(ir: &Body, value: Value) -> bool {
    let mut pending = vec![value];
    for _ in 0..8 * DEPTH {
        let Some(value) = pending.pop() else { return true };
        let Some(op) = ir.defining_op(value) else { return false };
        let operands = ir.operands(op);
        match (ir.family(op), ir.family(op)) {
            _ if ir.is::<num::Freeze>(op) || ir.const_int(value).is_some() => {}
            (Some(IntBinary::AndI | IntBinary::OrI), _) | (_, Some(Cast::ExtUI)) => pending.extend(operands),
            (Some(IntBinary::ShLI), _)
                if Overflow::of(ir, op).is_empty() && amount(ir, operands[1]).is_some() =>
            {
                pending.push(operands[0])
            }
            _ => return false,
        }
    }
    false
}

/// The value that was packed into the `width` bits of `value` from bit `low` on, if there is one.
pub(super) fn packed_value(ir: &Body, mut value: Value, mut low: u32, width: u32) -> Option<Value> {
    for _ in 0..4 * DEPTH {
        let has = width_of(ir, value).filter(|&has| low + width <= has)?;
        if has == width {
            return Some(value);
        }
        let op = ir.defining_op(value)?;
        let operands = ir.operands(op);
        let field = mask(width) << low;
        let is_clear = |position: usize| KnownBits::of(ir, operands[position]).zeros & field == field;
        (value, low) = match (ir.family(op), ir.family(op)) {
            (Some(IntBinary::OrI), _) if is_clear(1) => (operands[0], low),
            (Some(IntBinary::OrI), _) if is_clear(0) => (operands[1], low),
            (Some(IntBinary::AndI), _) if KnownBits::of(ir, operands[1]).ones & field == field => {
                (operands[0], low)
            }
            (Some(IntBinary::ShLI), _) => (operands[0], low.checked_sub(amount(ir, operands[1])?)?),
            (Some(IntBinary::ShRUI | IntBinary::ShRSI), _) => (operands[0], low + amount(ir, operands[1])?),
            (_, Some(Cast::ExtUI | Cast::ExtSI | Cast::TruncI)) => (operands[0], low),
            _ => return None,
        };
    }
    None
}
