//! Splits slots that are arrays of elements, such as those of `memref.alloca`.

use std::collections::BTreeMap;

use kopt_dialects::interfaces::{Slot, SlotAccess};
use kopt_ir::{Body, Builder, Effects, Op};

/// Gives each element that is accessed a slot of its own, where nothing else uses the whole.
/// Returns the number of slots that were split.
pub(super) fn split_slots(ir: &mut Body) -> usize {
    let slots: Vec<Op> = ir.walk().filter(|&op| ir.op_def(op).effects == Effects::ALLOCATE).collect();
    slots.into_iter().filter(|&op| split(ir, op).is_some()).count()
}

fn split(ir: &mut Body, op: Op) -> Option<()> {
    let slot = ir.interface::<dyn Slot>(op)?;
    let whole = ir.result(op);
    slot.elements(ir).filter(|&(_, count)| count > 1)?;
    let mut elements = BTreeMap::<u64, Vec<_>>::new();
    for user in ir.users(whole) {
        let user = ir.interface::<dyn SlotAccess>(user)?;
        let access = user.access(ir);
        elements.entry(access.element.filter(|_| access.stored != Some(whole))?).or_default().push(user);
    }
    for users in elements.into_values() {
        let part = slot.build_element(&mut Builder::before(ir, op));
        users.into_iter().for_each(|user| user.redirect(ir, part));
    }
    ir.erase(op);
    Some(())
}
