//! Folding lane by lane, at a cost that the size of the operands' text bounds.

use kopt_ir::{ApInt, Attr, Body, Type};
use smallvec::SmallVec;

use crate::ub;

/// Wider integers are not computed with at compile time.
const MAX_FOLD_WIDTH: u32 = 1 << 14;

/// The constant of type `ty` whose every lane is `lane` of the operands' lanes; poison if an operand is.
/// There is none if an operand is not a constant, or if `lane` gives nothing for some lane.
pub fn fold_lanes(
    ir: &Body,
    ty: Type,
    operands: &[Option<Attr>],
    lane: impl Fn(&[ApInt]) -> Option<ApInt>,
) -> Option<Attr> {
    if let Some(&poison) = operands.iter().flatten().find(|&&operand| ub::is_poison(ir, operand)) {
        return Some(poison);
    }
    let operands: SmallVec<[Attr; 3]> = operands.iter().copied().collect::<Option<_>>()?;
    let mut types = operands.iter().map(|operand| operand.ty(ir)).chain([Some(ty)]);
    if !types.all(|ty| ty.and_then(|ty| width(ir, ty)).is_some()) {
        return None;
    }
    if let Some(splats) =
        operands.iter().map(|operand| operand.splat_bits(ir)).collect::<Option<SmallVec<[_; 3]>>>()
    {
        return Some(Attr::splat(ir, ty, lane(&splats)?));
    }
    let at = |index| {
        let element = |operand: &Attr| {
            operand.as_dense(ir).map_or_else(|| operand.splat_bits(ir), |it| it.element(ir, index))
        };
        lane(&operands.iter().map(element).collect::<Option<SmallVec<[_; 3]>>>()?)
    };
    let lanes: Vec<_> = (0..ty.element_count(ir)? as usize).map(at).collect::<Option<_>>()?;
    Some(Attr::dense(ir, ty, lanes))
}

/// The bits in a lane of `ty`, if constants of it are folded.
pub(crate) fn width(ir: &Body, ty: Type) -> Option<u32> {
    ty.scalar(ir).scalar_width().filter(|width| (1..=MAX_FOLD_WIDTH).contains(width))
}

/// The bits of every lane of `constant`, if they are all the same.
pub(crate) fn splat(ir: &Body, constant: Option<Attr>) -> Option<ApInt> {
    width(ir, constant?.ty(ir)?)?;
    constant?.splat_bits(ir)
}

/// The constant of type `ty` with `value` in every lane, if that type has constants.
pub(crate) fn filled(ir: &Body, ty: Type, value: i64) -> Option<Attr> {
    let is_static = ty.scalar_width().is_some() || ty.element_count(ir).is_some();
    width(ir, ty).filter(|_| is_static).map(|width| Attr::splat(ir, ty, ApInt::from_i64(width, value)))
}

pub(crate) fn bit(value: bool) -> ApInt {
    ApInt::from_u64(1, value.into())
}
