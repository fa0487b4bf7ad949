//! Folds. Those that would change a result, as `(a + b) - b` to `a`, need the fast-math flag that allows it.

use kopt_ir::{Attr, Body, Builder, Canonicalize, Fold, Folded, Op, Rewrite, Value};

use super::{Binary, Bitcast, Create, Im, Measure, Neg, Re, Unary, part_type};
use crate::arith::{self, Cast, FastMath};

/// The operands of the op that made `value`, if that is `member` of a family.
fn operands_of<F: Copy + PartialEq + 'static>(ir: &Body, value: Value, member: F) -> Option<&[Value]> {
    let op = ir.defining_op(value)?;
    (ir.family(op) == Some(member)).then(|| ir.operands(op))
}

impl Fold for Create {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        let whole = ir.def::<Re>(self.real(ir))?.operand(ir);
        (ir.def::<Im>(self.imaginary(ir))?.operand(ir) == whole).then(|| whole.into())
    }
}

impl Measure {
    /// 0 for the real part and 1 for the imaginary one.
    pub fn part(self) -> Option<usize> {
        [Self::Re, Self::Im].iter().position(|&part| part == self)
    }

    pub(super) fn fold(self, ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
        let part = self.part()?;
        match constants[0] {
            Some(constant) => Some(constant.as_array(ir)?[part].into()),
            None => Some(ir.operands(*ir.def::<Create>(ir.operands(op)[0])?)[part].into()),
        }
    }
}

/// A part of the negation of a number that was made of parts is the negation of that part.
pub(super) fn negated_part(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let made = ir.def::<Create>(ir.def::<Neg>(ir.operands(op)[0])?.operand(ir))?;
    let part = ir.operands(*made)[ir.family::<Measure>(op)?.part()?];
    Some(move |b: &mut Builder| {
        let negated = arith::NegF::build(b, part);
        b.replace(op, &[negated]);
    })
}

impl Unary {
    pub(super) fn fold(self, ir: &Body, op: Op, _: &[Option<Attr>]) -> Option<Folded> {
        let inverse = match self {
            Self::Neg | Self::Conj => self,
            Self::Exp if FastMath::of(ir, op).contains(FastMath::AFN) => Self::Log,
            _ => return None,
        };
        Some(operands_of(ir, ir.operands(op)[0], inverse)?[0].into())
    }
}

impl Binary {
    pub(super) fn fold(self, ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
        let &[lhs, rhs] = ir.operands(op) else { return None };
        let flags = FastMath::of(ir, op);
        let undoes = |value, member, other| match operands_of(ir, value, member)? {
            &[kept, undone] if undone == other && flags.contains(FastMath::REASSOC) => Some(kept),
            _ => None,
        };
        let is_zero = |part: &Attr| part.splat_bits(ir).is_some_and(|bits| bits.is_zero());
        let rhs_is_zero =
            constants[1].and_then(|rhs| rhs.as_array(ir)).is_some_and(|parts| parts.iter().all(is_zero));
        let kept = match self {
            Self::Add if rhs_is_zero && flags.contains(FastMath::NSZ) => lhs,
            Self::Sub if rhs_is_zero => lhs,
            Self::Add => undoes(lhs, Self::Sub, rhs).or_else(|| undoes(rhs, Self::Sub, lhs))?,
            Self::Sub => undoes(lhs, Self::Add, rhs)?,
            _ => return None,
        };
        Some(kept.into())
    }
}

impl Fold for Bitcast {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        (ir.ty(self.operand(ir)) == ir.ty(self.result(ir))).then(|| self.operand(ir).into())
    }
}

impl Canonicalize for Bitcast {
    /// Two casts in a row are one.
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, |op, ir| {
            let first = ir.defining_op(op.operand(ir))?;
            let source =
                (ir.is::<Self>(first) || ir.is::<arith::Bitcast>(first)).then(|| ir.operands(first)[0])?;
            let from = ir.ty(source);
            let to = ir.ty(op.result(ir));
            let complex_sides = [from, to].iter().filter(|&&ty| part_type(ir, ty).is_some()).count();
            (complex_sides < 2 || from == to).then_some(move |b: &mut Builder| {
                let cast = match complex_sides {
                    0 => Cast::Bitcast.build(b, source, to),
                    _ => Self::build(b, source, to),
                };
                b.replace(op, &[cast]);
            })
        })
    }
}
