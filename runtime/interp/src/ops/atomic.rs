//! The `atomic` dialect.

use kopt_dialects::arith::FloatBinary::*;
use kopt_dialects::arith::IntBinary::*;
use kopt_dialects::arith::IntPredicate::{Eq, Ult};
use kopt_dialects::atomic::{Cas, Fence, Load, Pause, Rmw, RmwKind, Store};
use kopt_ir::{Body, Type, attach};
use kopt_passes::program::CLAIMS_GUARD;

use super::Table;
use crate::{Access, Interpret, Regs, Translated, Translator};

pub(super) fn attach(to: &mut Table) {
    attach!(to, Load, Store, Rmw, Cas, Fence, Pause);
}

impl Interpret for Load {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let address = t.regs(self.ptr(ir))?;
        let value =
            t.load(address, ir.ty(self.result(ir)), Access::atomic(self.ordering(ir), self.scope(ir)))?;
        t.define(self.result(ir), value);
        Ok(())
    }
}

impl Interpret for Store {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let value = t.regs(self.value(ir))?;
        let address = t.regs(self.ptr(ir))?;
        t.store(value, address, Access::atomic(self.ordering(ir), self.scope(ir)));
        Ok(())
    }
}

impl Interpret for Rmw {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let address = t.regs(self.ptr(ir))?;
        let value = t.regs(self.value(ir))?;
        let ty = ir.ty(self.value(ir));
        let old = t.update(address, ty, self.ordering(ir), self.scope(ir), |t, old| {
            combine(t, self.kind(ir), ty, old, value)
        })?;
        t.define(self.old(ir), old);
        Ok(())
    }
}

impl Interpret for Cas {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let address = t.regs(self.ptr(ir))?;
        let expected = t.regs(self.expected(ir))?;
        let desired = t.regs(self.desired(ir))?;
        let kind =
            if ir.attr(**self, CLAIMS_GUARD).is_some() { Access::claim } else { Access::compare_exchange };
        let access = kind(self.ordering(ir), self.scope(ir));
        let old = t.load(address, ir.ty(self.old(ir)), access)?;
        let [found, expected] = [old, expected].map(|value| t.join(value));
        let success = t.compare(Eq, found, expected);
        let failed = t.label();
        t.unless(success, failed);
        t.store(desired, address, access);
        t.place(failed);
        t.define(self.old(ir), old);
        t.define(self.success(ir), success);
        Ok(())
    }
}

impl Interpret for Fence {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.fence(self.ordering(ir), self.scope(ir));
        Ok(())
    }
}

impl Interpret for Pause {
    /// A work-item gives way after many atomic reads in any case.
    fn interpret(&self, _: &Body, _: &mut Translator) -> Translated {
        Ok(())
    }
}

/// What an atomic update or a step of a reduction makes of two scalars or vectors of the type `ty`.
pub(super) fn combine(
    t: &mut Translator,
    kind: RmwKind,
    ty: Type,
    old: Regs,
    value: Regs,
) -> Translated<Regs> {
    let lanes = (0..value.lanes).map(|lane| combine_scalars(t, kind, ty, old.lane(lane), value.lane(lane)));
    let lanes = lanes.collect::<Translated<Vec<_>>>()?;
    Ok(t.gather(&lanes))
}

fn combine_scalars(t: &mut Translator, kind: RmwKind, ty: Type, old: Regs, value: Regs) -> Translated<Regs> {
    Ok(match kind {
        RmwKind::Exchange => value,
        RmwKind::Add => t.int(AddI, old, value),
        RmwKind::Sub => t.int(SubI, old, value),
        RmwKind::Mul => t.int(MulI, old, value),
        RmwKind::And => t.int(AndI, old, value),
        RmwKind::Or => t.int(OrI, old, value),
        RmwKind::Xor => t.int(XOrI, old, value),
        RmwKind::MaxS => t.int(MaxSI, old, value),
        RmwKind::MinS => t.int(MinSI, old, value),
        RmwKind::MaxU => t.int(MaxUI, old, value),
        RmwKind::MinU => t.int(MinUI, old, value),
        RmwKind::Nand => {
            let both = t.int(AndI, old, value);
            t.int_by(XOrI, both, -1)
        }
        RmwKind::IncWrap => {
            let is_below = t.compare(Ult, old, value);
            let next = t.int_by(AddI, old, 1);
            let zero = t.number(old.width, 0);
            t.select(is_below, next, zero)
        }
        RmwKind::DecWrap => {
            // Zero wraps to the greatest number, which is not below anything.
            let previous = t.int_by(SubI, old, 1);
            t.int(MinUI, previous, value)
        }
        RmwKind::AddF => t.float(AddF, ty, old, value)?,
        RmwKind::SubF => t.float(SubF, ty, old, value)?,
        RmwKind::MulF => t.float(MulF, ty, old, value)?,
        RmwKind::MaxNumF => t.float(MaxNumF, ty, old, value)?,
        RmwKind::MinNumF => t.float(MinNumF, ty, old, value)?,
        RmwKind::MaximumF => t.float(MaximumF, ty, old, value)?,
        RmwKind::MinimumF => t.float(MinimumF, ty, old, value)?,
    })
}
