//! What loads and stores have in common.

use kopt_dialects::Build;
use kopt_dialects::mem::{self, Access};
use kopt_ir::{Body, Builder, Op, Type, Value};

/// The flags of the load or store `op`.
pub(super) fn flags(ir: &Body, op: Op) -> Access {
    let of_load = ir.cast::<mem::Load>(op).map(|load| load.flags(ir));
    of_load.or(ir.cast::<mem::Store>(op).map(|store| store.flags(ir))).expect("a load or a store")
}

/// The alignment that the load or store `op` says its address has.
pub(crate) fn stated_alignment(ir: &Body, op: Op) -> u64 {
    let of_load = ir.cast::<mem::Load>(op).map(|load| load.align(ir));
    of_load.or(ir.cast::<mem::Store>(op).map(|store| store.align(ir))).expect("a load or a store")
}

/// Makes the load or store `op` access `ptr`.
pub(crate) fn set_address(ir: &mut Body, op: Op, ptr: Value) {
    ir.set_operand(op, usize::from(ir.is::<mem::Store>(op)), ptr);
}

/// The address `bytes` after `ptr`, which need not be in the same object.
pub(crate) fn displaced(b: &mut Builder, ptr: Value, bytes: i64) -> Value {
    if bytes == 0 {
        return ptr;
    }
    let bytes = b.int(Type::I64, bytes);
    mem::Offset::build(b, ptr, bytes, false)
}
