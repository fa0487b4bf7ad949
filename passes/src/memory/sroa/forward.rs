//! Reads a slot that only holds a copy of read-only memory from that memory instead.

use kopt_dialects::Build;
use kopt_dialects::mem::{self, Space};
use kopt_ir::{Body, Builder, Op, Value};

use super::uses::{Access, Slot, rebuild_on};
use crate::analysis::Address;

/// Removes such slots among `slots`; says whether there were any.
pub(super) fn read_from_source(ir: &mut Body, slots: &[Slot]) -> bool {
    let mut changed = false;
    for slot in slots.iter().filter(|slot| slot.is_private()) {
        // An earlier slot may have changed the accesses that the two share.
        let slot = &Slot::of(ir, slot.op);
        let Some((source, align)) = source_of(ir, slot) else { continue };
        for access in &slot.accesses {
            let op = ir.user(access.operand);
            if access.is_write {
                ir.erase(op);
                continue;
            }
            let b = &mut Builder::before(ir, op);
            let start = b.offset(source.base, source.offset);
            let ptr = rebuild_on(b, access.pointer.value, start);
            b.set_use(access.operand, ptr);
            set_align(ir, op, access.align.min(align));
        }
        changed = true;
    }
    changed
}

fn set_align(ir: &mut Body, op: Op, align: u64) {
    ir.cast::<mem::Load>(op).into_iter().for_each(|load| load.set_align(ir, align));
    ir.cast::<mem::Copy>(op).into_iter().for_each(|copy| copy.set_align(ir, align));
}

/// The address and alignment of the memory that `write` takes its bytes from.
fn written_from(ir: &Body, write: &Access) -> Option<(Value, u64)> {
    let op = ir.user(write.operand);
    if let Some(copy) = ir.cast::<mem::Copy>(op) {
        return Some((copy.from(ir), copy.align(ir)));
    }
    ir.def::<mem::Load>(ir.cast::<mem::Store>(op)?.value(ir)).map(|load| (load.ptr(ir), load.align(ir)))
}

/// The address, with its alignment, that the whole slot mirrors. It is available everywhere.
fn source_of(ir: &Body, slot: &Slot) -> Option<(Address, u64)> {
    let mut source = None::<Address>;
    let mut align = 1;
    let mut first = i64::MAX;
    let mut last = 0;
    for write in slot.accesses.iter().filter(|access| access.is_write) {
        let bytes = write.range()?;
        let (ptr, known) = written_from(ir, write)?;
        let from = Address::of(ir, ptr);
        let start = Address { offset: from.offset.checked_sub(bytes.start)?, ..from };
        if *source.get_or_insert(start) != start {
            return None;
        }
        (align, first, last) =
            (align.max(mem::align_at(known, bytes.start)), first.min(bytes.start), last.max(bytes.end));
    }
    let source =
        source.filter(|source| source.is_read_only() && first == 0 && last as u64 >= slot.op.size(ir))?;
    let entry = ir.entry()?;
    let leading = || ir.ops(entry).take_while(|&op| ir.operands(op).is_empty());
    let is_available = ir
        .defining_op(source.base)
        .map_or(ir.defining_block(source.base) == Some(entry), |op| leading().any(|it| it == op));
    // A slot may be read where it was not written, and there a pointer that was passed in may be null.
    let is_always_written = || {
        slot.accesses.iter().all(|access| !access.is_write || ir.block_of(ir.user(access.operand)) == entry)
    };
    let is_readable = source.space == Space::Param || source.is_named(ir) || is_always_written();
    (is_available && is_readable).then_some((source, align))
}
