//! Turns the accesses of a small slot at run-time offsets into choices among constant ones.

use kopt_dialects::Build;
use kopt_dialects::arith::{Cast, IntBinary, IntPredicate, Overflow};
use kopt_dialects::mem::{self, Space};
use kopt_ir::{Body, Builder, Type, Value};

use super::uses::{Access, Slot, align_at, bytes_from_slot, offset_terms};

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
    let (mut plans, mut selects) = (Vec::new(), 0);
    for access in slot.indexed_accesses() {
        // A pointer among the choices would have to pass through an integer.
        if holds_pointers && !is_pointer(access) || ir.is::<mem::Fill>(ir.user(access.operand)) {
            return None;
        }
        let limit = if access.is_write { max_choices / 4 } else { max_choices };
        let places: Vec<i64> = places(ir, slot, access)?.take(limit + 1).collect();
        selects +=
            places.len() * if access.ty.is_some() { 1 } else { (access.size / word_size(access)) as usize };
        if places.is_empty() || places.len() > limit || selects > max_choices * ACCESSES_PER_SLOT {
            return None;
        }
        plans.push((access, places));
    }
    Some(plans)
}

/// The offsets at which `access` would be aligned and within the slot.
fn places(ir: &Body, slot: &Slot, access: &Access) -> Option<impl Iterator<Item = i64> + use<>> {
    let terms = offset_terms(ir, access.pointer.value).map(|term| Residue::of(ir, term, 8));
    let known = terms.fold(Residue { step: 0, rest: 0 }, Residue::add);
    let align = access.align.min(slot.op.align(ir)) as i64;
    let (step, rest) =
        if known.step >= align { (known.step, known.rest.rem_euclid(known.step)) } else { (align, 0) };
    let last = i64::try_from(slot.op.size(ir)).ok()? - access.size;
    Some((rest..=last).step_by(step.max(1) as usize))
}

/// Says that a signed number is `rest` plus a multiple of `step`.
#[derive(Clone, Copy)]
struct Residue {
    step: i64,
    rest: i64,
}

impl Residue {
    const UNKNOWN: Self = Self { step: 1, rest: 0 };

    fn of(ir: &Body, value: Value, depth: u32) -> Self {
        let small = |value| ir.const_i64(value).filter(|constant| constant.unsigned_abs() < 1 << 16);
        if let Some(rest) = small(value) {
            return Self { step: 0, rest };
        }
        if let Some(input) = Cast::ExtSI.input_of(ir, value).filter(|_| depth > 0) {
            return Self::of(ir, input, depth - 1);
        }
        let Some(op) = ir.defining_op(value).filter(|_| depth > 0) else { return Self::UNKNOWN };
        let operand = |position: usize| Self::of(ir, ir.operands(op)[position], depth - 1);
        let scaled = |factor: i64| {
            let Self { step, rest } = operand(0);
            step.checked_mul(factor.abs())
                .zip(rest.checked_mul(factor))
                .map(|(step, rest)| Self { step, rest })
        };
        let exact = match (ir.family(op), ir.operands(op).get(1).and_then(|&rhs| small(rhs))) {
            (Some(IntBinary::AddI), _) => Some(operand(0).add(operand(1))),
            (Some(IntBinary::MulI), Some(factor)) => scaled(factor),
            (Some(IntBinary::ShLI), Some(amount @ 0..16)) => scaled(1 << amount),
            _ => None,
        };
        let bound = ir.ty(value).int_width().map_or(1, |width| 1i64 << width.saturating_sub(1).min(32));
        match exact.filter(|it| it.step < 1 << 32 && it.rest.unsigned_abs() < 1 << 32) {
            Some(exact) if Overflow::of(ir, op).contains(Overflow::NSW) => exact,
            // What wraps around keeps only its low bits.
            Some(exact) => exact.add(Self { step: bound, rest: 0 }),
            None => Self::UNKNOWN,
        }
    }

    fn add(self, other: Self) -> Self {
        let (mut step, mut rest) = (self.step, other.step);
        while rest != 0 {
            (step, rest) = (rest, step % rest);
        }
        Self { step, rest: self.rest + other.rest }
    }
}

/// The bytes in each word that a copy is taken apart into.
fn word_size(access: &Access) -> i64 {
    align_at(access.align.min(8), access.size) as i64
}

fn rewrite(b: &mut Builder, slot: &Slot, access: &Access, places: &[i64]) {
    let op = b.user(access.operand);
    if let Some(copy) = b.cast::<mem::Copy>(op) {
        // The next round sees loads and stores.
        let (size, from, to) = (word_size(access), copy.from(b), copy.to(b));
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
    let (offset, stored) =
        (bytes_from_slot(b, access.pointer.value), access.is_write.then(|| b.operands(op)[0]));
    let mut chosen = None;
    for &place in places {
        let (ptr, align) = (b.offset(slot.op.result(b), place), align_at(slot.op.align(b), place));
        let (old, is_meant) = (b.load(ptr, ty, align), b.cmpi(IntPredicate::Eq, offset, place));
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
