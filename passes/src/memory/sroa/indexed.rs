//! Turns the accesses of a small slot at run-time offsets into choices among constant ones.

use kopt_dialects::Build;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::mem::{self, Space};
use kopt_ir::{Body, Builder, Type};

use super::uses::{Access, Slot, bytes_from_slot, offset_terms};
use crate::analysis::{Form, possible_sums};

/// The most selects for all the accesses of one slot, as a multiple of those for one.
const ACCESSES_PER_SLOT: usize = 16;

/// Does that for each of `slots` whose every such access has few choices; says whether there were any.
pub(super) fn choose_places(ir: &mut Body, slots: &[Slot], max_choices: usize) -> bool {
    let mut changed = false;
    for slot in slots.iter().filter(|slot| slot.is_private() && slot.indexed_accesses().next().is_some()) {
        // An earlier slot may have expanded a copy that the two share.
        let slot = &Slot::of(ir, slot.op);
        let Some(plans) = plan(ir, slot, max_choices) else { continue };
        for (access, places) in plans {
            let op = ir.user(access.operand);
            if !ir.is_erased(op) {
                rewrite(&mut Builder::before(ir, op), slot, access, &places);
            }
        }
        changed = true;
    }
    changed
}

fn plan<'a>(ir: &Body, slot: &'a Slot, max_choices: usize) -> Option<Vec<(&'a Access, Vec<i64>)>> {
    let is_pointer = |access: &Access| access.ty.is_some_and(|ty| Space::of_type(ir, ty).is_some());
    let holds_pointers = slot.accesses.iter().any(is_pointer);
    let mut plans = Vec::new();
    let mut selects = 0;
    for access in slot.indexed_accesses() {
        if ir.is::<mem::Fill>(ir.user(access.operand)) || !can_write_back(ir, slot, access) {
            return None;
        }
        let (places, limit) = match listed_places(ir, slot, access) {
            Some(places) => (places, max_choices),
            // A pointer among the choices would have to pass through an integer.
            None if holds_pointers && !is_pointer(access) => return None,
            None => {
                let limit = if access.is_write { max_choices / 4 } else { max_choices };
                (aligned_places(ir, slot, access)?.take(limit + 1).collect(), limit)
            }
        };
        selects +=
            places.len() * if access.ty.is_some() { 1 } else { (access.size / word_size(access)) as usize };
        if places.is_empty() || places.len() > limit || selects > max_choices * ACCESSES_PER_SLOT {
            return None;
        }
        plans.push((access, places));
    }
    Some(plans)
}

/// A store becomes a load, a select and a store at each place. Whether that leaves the places as they
/// were where it is not meant, whatever the other accesses of the slot have put there.
fn can_write_back(ir: &Body, slot: &Slot, store: &Access) -> bool {
    let Some(ty) = store.ty.filter(|_| store.is_write) else { return true };
    let lane_size = |ty: Type| mem::size_of(ir, ty.scalar(ir));
    // An `i1` does not hold all bits of its byte, nor on some targets does a pointer into small memory.
    let drops_bits = ty.scalar(ir).scalar_width().is_some_and(|width| width % 8 != 0)
        || matches!(Space::of_type(ir, ty), Some(Space::Private | Space::Workgroup | Space::Param));
    // Poison in a narrower field would spread to those beside it.
    let may_spoil = |other: &Access| {
        other.ty.is_some_and(|other| lane_size(other) < lane_size(ty))
            && ir.const_int(ir.operands(ir.user(other.operand))[0]).is_none()
    };
    let mut others = slot.accesses.iter().filter(|other| other.is_write && other.ty != Some(ty));
    !others.any(|other| drops_bits || may_spoil(other))
}

/// The offsets at which `access` would be aligned and within the slot.
fn aligned_places(ir: &Body, slot: &Slot, access: &Access) -> Option<impl Iterator<Item = i64> + use<>> {
    let (modulus, remainder) = Form::congruence_of_sum(ir, offset_terms(ir, access.pointer.value));
    let align = access.align.min(slot.op.align(ir)) as i64;
    let (step, rest) = if modulus >= align { (modulus, remainder) } else { (align, 0) };
    let last = i64::try_from(slot.op.size(ir)).ok()? - access.size;
    Some((rest..=last).step_by(step.max(1) as usize))
}

/// The offsets of `access`, if they are choices among constants.
fn listed_places(ir: &Body, slot: &Slot, access: &Access) -> Option<Vec<i64>> {
    let mut places = possible_sums(ir, offset_terms(ir, access.pointer.value))?;
    places.retain(|&place| place >= 0 && (place + access.size) as u64 <= slot.op.size(ir));
    Some(places)
}

/// The bytes in each word that a copy is taken apart into.
fn word_size(access: &Access) -> i64 {
    mem::align_at(access.align.min(8), access.size) as i64
}

fn rewrite(b: &mut Builder, slot: &Slot, access: &Access, places: &[i64]) {
    let op = b.user(access.operand);
    if let Some(copy) = b.cast::<mem::Copy>(op) {
        // The next iteration sees loads and stores.
        let size = word_size(access);
        let from = copy.from(b);
        let to = copy.to(b);
        let load = |at| {
            let ptr = b.offset(from, at);
            (at, b.load(ptr, Type::int(size as u32 * 8), size as u64))
        };
        for (at, word) in (0..access.size).step_by(size as usize).map(load).collect::<Vec<_>>() {
            let ptr = b.offset(to, at);
            b.store(word, ptr, size as u64);
        }
        return b.erase(op);
    }
    let Some(ty) = access.ty else { return };
    let offset = bytes_from_slot(b, access.pointer.value);
    let stored = access.is_write.then(|| b.operands(op)[0]);
    let mut chosen = None;
    for &place in places {
        let ptr = b.offset(slot.op.result(b), place);
        let align = mem::align_at(slot.op.align(b), place);
        let old = b.load(ptr, ty, align);
        let is_meant = b.cmpi(IntPredicate::Eq, offset, place);
        match stored {
            Some(value) => {
                let new = b.select(is_meant, value, old);
                b.store(new, ptr, align);
            }
            None => chosen = Some(chosen.map_or(old, |other| b.select(is_meant, old, other))),
        }
    }
    b.replace(op, chosen.as_slice());
}
