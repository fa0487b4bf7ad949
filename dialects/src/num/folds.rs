//! The `num` ops on constant scalars.

use kopt_ir::{ApInt, Attr, Body, Fold, Folded, Op};

use super::{BitReverse, ByteSwap, Checked, Freeze, FunnelLeft, FunnelRight, Saturating, WithOverflow};

impl Checked {
    /// Whether it reads its operands as signed.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::AddS | Self::SubS | Self::MulS)
    }

    /// The wrapped result, and the bound that the exact one is past, if any.
    fn apply(self, lhs: &ApInt, rhs: &ApInt) -> (ApInt, Option<ApInt>) {
        let read = |int: &ApInt| if self.is_signed() { int.to_signed() } else { int.to_unsigned() };
        let exact = match self {
            Self::AddS | Self::AddU => read(lhs) + read(rhs),
            Self::SubS | Self::SubU => read(lhs) - read(rhs),
            Self::MulS | Self::MulU => read(lhs) * read(rhs),
        };
        let width = lhs.width();
        let min = if self.is_signed() { ApInt::signed_min(width) } else { ApInt::zero(width) };
        let max = min.not();
        let bound = if exact < read(&min) { Some(min) } else { (exact > read(&max)).then_some(max) };
        (ApInt::from_big(width, &exact), bound)
    }
}

fn int(ir: &Body, constant: Option<Attr>) -> Option<&ApInt> {
    constant?.as_int(ir)
}

/// `bits` as a constant of the type of the first result of `op`.
fn result(ir: &Body, op: Op, bits: ApInt) -> Attr {
    Attr::from_bits(ir, ir.ty(ir.result(op)), bits)
}

impl Fold for Freeze {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let number = constants[0].filter(|constant| constant.ty(ir) == Some(ir.ty(self.result(ir))));
        number.map(Folded::from).or_else(|| Some(ir.def::<Freeze>(self.operand(ir))?.result(ir).into()))
    }
}

impl Fold for WithOverflow {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let (wrapped, bound) = self.kind(ir).apply(int(ir, constants[0])?, int(ir, constants[1])?);
        Some(Folded::from_iter([result(ir, *self, wrapped), Attr::bool(ir, bound.is_some())]))
    }
}

impl Fold for Saturating {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let (wrapped, bound) = self.kind(ir).apply(int(ir, constants[0])?, int(ir, constants[1])?);
        Some(result(ir, *self, bound.unwrap_or(wrapped)).into())
    }
}

/// Folds a funnel shift; `kept` is the operand that a shift by nothing gives.
fn fold_funnel(ir: &Body, op: Op, constants: &[Option<Attr>], kept: usize) -> Option<Folded> {
    let amount = int(ir, constants[2])?;
    let width = amount.width();
    let amount = u32::try_from(amount.to_unsigned() % width).ok()?;
    if amount == 0 {
        return Some(ir.operands(op)[kept].into());
    }
    let left = if kept == 0 { amount } else { width - amount };
    Some(
        result(ir, op, int(ir, constants[0])?.shl(left).or(&int(ir, constants[1])?.lshr(width - left)))
            .into(),
    )
}

impl Fold for FunnelLeft {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        fold_funnel(ir, *self, constants, 0)
    }
}

impl Fold for FunnelRight {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        fold_funnel(ir, *self, constants, 1)
    }
}

impl Fold for ByteSwap {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let bits = int(ir, constants[0])?;
        let bytes: Vec<u8> = bits.to_le_bytes().into_iter().rev().collect();
        Some(result(ir, *self, ApInt::from_le_bytes(bits.width(), &bytes)).into())
    }
}

impl Fold for BitReverse {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let bits = int(ir, constants[0])?;
        let bytes: Vec<u8> = bits.to_le_bytes().into_iter().rev().map(u8::reverse_bits).collect();
        let padded = ApInt::from_le_bytes(8 * bytes.len() as u32, &bytes);
        Some(result(ir, *self, padded.lshr(padded.width() - bits.width()).zext(bits.width())).into())
    }
}
