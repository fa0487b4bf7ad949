//! The `arith` dialect.

use kopt_dialects::arith::IntBinary::{AddI, MulI, ShRUI, XOrI};
use kopt_dialects::arith::IntPredicate::{Eq, Ult};
use kopt_dialects::arith::{
    self, AddUIExtended, Cast, CmpF, CmpI, FloatBinary, IntBinary, MulSIExtended, MulUIExtended, NegF,
    Overflow, Rounding, Select,
};
use kopt_ir::{Body, Member, Op, attach};

use super::Table;
use crate::integer::PoisonFlags;
use crate::{Interpret, Regs, Translated, Translator, Unsupported};

pub(super) fn attach(to: &mut Table) {
    attach!(to, families IntBinary, FloatBinary, Cast);
    attach!(to, Select, CmpI, CmpF, NegF, AddUIExtended, MulSIExtended, MulUIExtended);
}

fn poison_flags(ir: &Body, op: Op) -> PoisonFlags {
    let overflow = Overflow::of(ir, op);
    let exact = ir.cast::<arith::DivUI>(op).is_some_and(|op| op.is_exact(ir))
        || ir.cast::<arith::DivSI>(op).is_some_and(|op| op.is_exact(ir))
        || ir.cast::<arith::ShRUI>(op).is_some_and(|op| op.is_exact(ir))
        || ir.cast::<arith::ShRSI>(op).is_some_and(|op| op.is_exact(ir));
    PoisonFlags {
        no_signed_wrap: overflow.contains(Overflow::NSW),
        no_unsigned_wrap: overflow.contains(Overflow::NUW),
        exact,
    }
}

impl Interpret for Member<IntBinary> {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let flags = poison_flags(ir, self.op);
        t.lanewise(|t, [a, b]| Ok([t.int_with(self.kind, flags, a, b)]))
    }
}

impl Interpret for Member<FloatBinary> {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let ty = ir.ty(ir.result(self.op));
        t.lanewise(|t, [a, b]| Ok([t.float(self.kind, ty, a, b)?]))
    }
}

impl Interpret for Member<Cast> {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let result = ir.result(self.op);
        let source = t.format(ir.operands(self.op)[0]);
        let target = t.format(result);
        let (_, width) = t.shape(ir.ty(result))?;
        let rounding = ir.cast::<arith::TruncF>(self.op).and_then(|op| op.rounding(ir));
        t.lanewise(|t, [a]| {
            Ok([match self.kind {
                Cast::Bitcast => a,
                Cast::ExtSI | Cast::IndexCast => t.resize(a, width, true),
                Cast::ExtUI | Cast::IndexCastUI => t.resize(a, width, false),
                Cast::TruncI => truncate(t, a, width, Overflow::of(ir, self.op)),
                Cast::SIToFP | Cast::UIToFP => t.int_to_float(a, self.kind == Cast::SIToFP, target?),
                Cast::FPToSI | Cast::FPToUI => t.float_to_int(a, source?, width, self.kind == Cast::FPToSI),
                Cast::TruncF if rounding.is_some_and(|mode| mode != Rounding::NearestEven) => {
                    return Err(Unsupported);
                }
                Cast::ExtF | Cast::TruncF => t.float_to_float(a, source?, target?),
            }])
        })
    }
}

fn truncate(t: &mut Translator, value: Regs, width: u32, overflow: Overflow) -> Regs {
    let mut result = t.resize(value, width, false);
    for flag in overflow.iter() {
        let back = t.resize(result, value.width, flag == Overflow::NSW);
        let is_kept = t.compare(Eq, back, value);
        result =
            t.poison_unless(is_kept, result, "a truncation marked `nsw` or `nuw` that changes the value");
    }
    result
}

impl Interpret for Select {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, [condition, yes, no]| Ok([t.select(condition, yes, no)]))
    }
}

impl Interpret for CmpI {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, [a, b]| Ok([t.compare(self.predicate(ir), a, b)]))
    }
}

impl Interpret for CmpF {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let format = t.format(self.lhs(ir));
        t.lanewise(|t, [a, b]| Ok([t.compare_floats(self.predicate(ir), format?, a, b)]))
    }
}

impl Interpret for NegF {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let format = t.format(self.operand(ir));
        // On the bits, to keep the payload of a NaN.
        t.lanewise(|t, [a]| Ok([t.int_by(XOrI, a, format?.sign_bit())]))
    }
}

impl Interpret for AddUIExtended {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, [a, b]| {
            let sum = t.int(AddI, a, b);
            Ok([sum, t.compare(Ult, sum, a)])
        })
    }
}

impl Interpret for MulSIExtended {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, factors| Ok(extended_product(t, factors, true)))
    }
}

impl Interpret for MulUIExtended {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, factors| Ok(extended_product(t, factors, false)))
    }
}

/// The low and the high half.
fn extended_product(t: &mut Translator, [a, b]: [Regs; 2], signed: bool) -> [Regs; 2] {
    let [wide_a, wide_b] = [a, b].map(|factor| t.resize(factor, 2 * a.width, signed));
    let product = t.int(MulI, wide_a, wide_b);
    let high = t.int_by(ShRUI, product, a.width.into());
    [t.int(MulI, a, b), t.resize(high, a.width, false)]
}
