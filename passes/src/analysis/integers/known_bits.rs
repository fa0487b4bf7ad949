//! Known-bits analysis: which bits of an integer are the same in every execution.
//!
//! A question looks a few ops back and keeps nothing, so peepholes can ask it between any two changes.
//! `(x << 4) + 3` ends in the bits 0011, and `x & 0xff` starts with zeros.

use kopt_dialects::arith::{Cast, IntBinary, Select};
use kopt_dialects::mem;
use kopt_ir::{Body, Value};

use crate::analysis::Address;

/// How many ops back a question looks.
const DEPTH: u32 = 5;

/// The bits of a scalar integer of at most 128 bits that are sure to be clear, and to be set.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct KnownBits {
    /// The bits that are clear.
    pub zeros: u128,
    /// The bits that are set.
    pub ones: u128,
}

impl KnownBits {
    /// The lowest `width` bits.
    pub fn mask(width: u32) -> u128 {
        u128::MAX.checked_shr(128 - width).unwrap_or(0)
    }

    /// The width of `value`, if its bits are tracked.
    pub fn width_of(ir: &Body, value: Value) -> Option<u32> {
        ir.ty(value).int_or_index_width().filter(|width| (1..=128).contains(width))
    }

    /// The amount of a shift by `value`, if it is a constant below the width.
    pub(crate) fn shift_amount(ir: &Body, value: Value) -> Option<u32> {
        let amount = u32::try_from(ir.const_u64(value)?).ok()?;
        (amount < Self::width_of(ir, value)?).then_some(amount)
    }

    /// How many of the lowest bits are all known.
    pub fn known_low_bits(self) -> u32 {
        (self.zeros | self.ones).trailing_ones()
    }

    /// What is known of `value`, wherever it is not poison.
    pub fn of(ir: &Body, value: Value) -> Self {
        Self::within(ir, value, DEPTH)
    }

    fn within(ir: &Body, value: Value, depth: u32) -> Self {
        let Some(all) = Self::width_of(ir, value).map(Self::mask) else { return Self::default() };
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
        let depth = depth.checked_sub(1)?;
        let op = ir.defining_op(value)?;
        let operands = ir.operands(op);
        let all = Self::mask(Self::width_of(ir, value)?);
        let operand = |position: usize| Self::within(ir, operands[position], depth);
        if let Some(kind) = ir.family::<IntBinary>(op) {
            let (lhs, rhs) = (|| operand(0), || operand(1));
            let (zeros, ones) = match kind {
                IntBinary::AndI => {
                    [lhs(), rhs()].into_iter().fold((0, all), |sum, it| (sum.0 | it.zeros, sum.1 & it.ones))
                }
                IntBinary::OrI => {
                    [lhs(), rhs()].into_iter().fold((all, 0), |sum, it| (sum.0 & it.zeros, sum.1 | it.ones))
                }
                IntBinary::ShLI => Self::shift_amount(ir, operands[1])
                    .map(|by| (lhs(), by))
                    .map(|(it, by)| (it.zeros << by | Self::mask(by), it.ones << by))?,
                IntBinary::ShRUI => Self::shift_amount(ir, operands[1])
                    .map(|by| (lhs(), by))
                    .map(|(it, by)| (it.zeros >> by | !(all >> by), it.ones >> by))?,
                IntBinary::MulI => {
                    (Self::mask((lhs().zeros.trailing_ones() + rhs().zeros.trailing_ones()).min(128)), 0)
                }
                IntBinary::AddI | IntBinary::SubI => {
                    let (lhs, rhs) = (lhs(), rhs());
                    let addend = if kind == IntBinary::AddI { rhs.ones } else { rhs.ones.wrapping_neg() };
                    let low = Self::mask(lhs.known_low_bits().min(rhs.known_low_bits()));
                    return Some(Self::exactly(lhs.ones.wrapping_add(addend), low));
                }
                _ => return None,
            };
            return Some(Self { zeros, ones });
        }
        match ir.family(op) {
            Some(Cast::TruncI | Cast::ExtSI) => Some(operand(0)),
            Some(Cast::ExtUI) => Some(operand(0))
                .zip(Self::width_of(ir, operands[0]))
                .map(|(it, from)| Self { zeros: it.zeros | !Self::mask(from), ..it }),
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
