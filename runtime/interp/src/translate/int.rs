//! Steps on integers of any width.
//!
//! They share no code with the folds of `arith`, so that each checks the other.

use kopt_dialects::arith::IntBinary::{self, *};
use kopt_dialects::arith::IntPredicate::{self, *};
use kopt_ir::ApInt;

use super::Translator;
use crate::code::{Inst, Reg, Regs, Spread};
use crate::integer::{IntOp, PoisonFlags, Relation};

impl Translator<'_, '_> {
    /// What the `arith` op `kind` gives for two integers of one width.
    pub fn int(&mut self, kind: IntBinary, a: Regs, b: Regs) -> Regs {
        self.int_with(kind, PoisonFlags::default(), a, b)
    }

    /// [`Self::int`] for a constant `b`.
    pub(crate) fn int_by(&mut self, kind: IntBinary, a: Regs, b: i64) -> Regs {
        let b = self.number(a.width, b);
        self.int(kind, a, b)
    }

    /// [`Self::int`] for an op with flags.
    pub(crate) fn int_with(&mut self, kind: IntBinary, flags: PoisonFlags, a: Regs, b: Regs) -> Regs {
        assert_eq!((a.lanes, b.lanes, a.width), (1, 1, b.width), "the operands are scalars of one width");
        let op = match kind {
            AddI => IntOp::Add,
            SubI => IntOp::Sub,
            MulI => IntOp::Mul,
            AndI => IntOp::And,
            OrI => IntOp::Or,
            XOrI => IntOp::Xor,
            ShLI => IntOp::Shl,
            ShRUI => IntOp::ShrU,
            ShRSI => IntOp::ShrS,
            DivUI => IntOp::DivU,
            DivSI => IntOp::DivS,
            RemUI => IntOp::RemU,
            RemSI => IntOp::RemS,
            MinSI => return self.pick(Slt, a, b),
            MinUI => return self.pick(Ult, a, b),
            MaxSI => return self.pick(Sgt, a, b),
            MaxUI => return self.pick(Ugt, a, b),
            CeilDivUI | CeilDivSI | FloorDivSI => return self.rounded_quotient(kind, a, b),
        };
        if a.width > 64 && !matches!(op, IntOp::And | IntOp::Or | IntOp::Xor) {
            return self.wide_int(op, flags, a, b);
        }
        let result = self.fresh(1, a.width);
        for (index, (to, width)) in (0..).zip(result.words()) {
            self.push(Inst::Int { op, flags, width, to: to as Reg, a: a.first + index, b: b.first + index });
        }
        result
    }

    fn wide_int(&mut self, op: IntOp, flags: PoisonFlags, a: Regs, b: Regs) -> Regs {
        if op.divides() {
            // Only for its checks of the divisor.
            let nonzero = self.apply(&[b], 1, |x| Ok(ApInt::from_u64(1, (!x[0].is_zero()).into())));
            self.int(DivUI, nonzero, nonzero);
        }
        let spread = match op {
            IntOp::Add | IntOp::Sub | IntOp::Mul => Spread::Upward,
            _ if op.shifts() => Spread::Moved(1),
            _ => Spread::Everywhere,
        };
        self.spreading(spread, &[a, b], a.width, move |x| op.apply_wide(flags, &x[0], &x[1]))
    }

    fn pick(&mut self, first_if: IntPredicate, a: Regs, b: Regs) -> Regs {
        let is_first = self.compare(first_if, a, b);
        self.select(is_first, a, b)
    }

    fn rounded_quotient(&mut self, kind: IntBinary, a: Regs, b: Regs) -> Regs {
        let is_signed = kind != CeilDivUI;
        let rounds_up = kind != FloorDivSI;
        let quotient = self.int(if is_signed { DivSI } else { DivUI }, a, b);
        let whole = self.int(MulI, quotient, b);
        let mut adjusts = self.compare(Ne, whole, a);
        if is_signed {
            // Division rounds toward zero, which is already right for a quotient of one sign.
            let signs = self.int(XOrI, a, b);
            let is_negative = self.compare_to(Slt, signs, 0);
            let wrong_way = self.int_by(XOrI, is_negative, rounds_up.into());
            adjusts = self.int(AndI, adjusts, wrong_way);
        }
        let step = self.resize(adjusts, a.width, !rounds_up);
        self.int(AddI, quotient, step)
    }

    /// One bit: whether `predicate` holds for two integers of one width.
    pub fn compare(&mut self, predicate: IntPredicate, a: Regs, b: Regs) -> Regs {
        assert_eq!((a.lanes, b.lanes, a.width), (1, 1, b.width), "the operands are scalars of one width");
        let signed = matches!(predicate, Slt | Sle | Sgt | Sge);
        let (relation, a, b) = match predicate {
            Eq => (Relation::Equal, a, b),
            Ne => (Relation::Unequal, a, b),
            Slt | Ult => (Relation::Less { signed }, a, b),
            Sle | Ule => (Relation::AtMost { signed }, a, b),
            Sgt | Ugt => (Relation::Less { signed }, b, a),
            Sge | Uge => (Relation::AtMost { signed }, b, a),
        };
        if a.width <= 64 {
            return self.emit(1, |to| Inst::Compare {
                relation,
                width: a.width as u8,
                to,
                a: a.first,
                b: b.first,
            });
        }
        if matches!(predicate, Eq | Ne) {
            // Word by word, so that one defined difference settles it.
            let difference = self.int(XOrI, a, b);
            let mut any = Regs::scalar(difference.first, 64);
            for word in difference.registers().skip(1) {
                any = self.int(OrI, any, Regs::scalar(word, 64));
            }
            return self.compare_to(predicate, any, 0);
        }
        let order = if signed { ApInt::scmp } else { ApInt::ucmp };
        self.apply(&[a, b], 1, move |x| Ok(ApInt::from_u64(1, relation.holds(order(&x[0], &x[1])).into())))
    }

    /// [`Self::compare`] for a constant `b`.
    pub(crate) fn compare_to(&mut self, predicate: IntPredicate, a: Regs, b: i64) -> Regs {
        let b = self.number(a.width, b);
        self.compare(predicate, a, b)
    }

    /// `value` with `width` bits: truncated, or extended with its sign or with zeros.
    pub fn resize(&mut self, value: Regs, width: u32, signed: bool) -> Regs {
        if value.width == width {
            return value;
        }
        if width > 64 {
            let resize = if signed { ApInt::sext } else { ApInt::zext };
            return self.spreading(Spread::Moved(1), &[value], width, move |x| Ok(resize(&x[0], width)));
        }
        let from_width = value.width.min(64) as u8;
        self.emit(width, |to| Inst::Resize { signed, from_width, width: width as u8, to, from: value.first })
    }
}
