//! One thread runs a whole workgroup, so nothing can come between a load and a store of its memory.

use kopt_dialects::Build;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic;
use kopt_dialects::mem::Space;
use kopt_ir::{Body, Builder};

use super::storage;
use crate::legalize::combine;

/// Replaces the common atomic ops on workgroup memory by loads and stores, which need no locked instruction.
pub(super) fn make_workgroup_atomics_plain(ir: &mut Body) {
    for op in ir.all_ops() {
        let in_workgroup = |pointer| Space::of(ir, pointer) == Some(Space::Workgroup);
        if let Some(load) = ir.cast::<atomic::Load>(op).filter(|it| in_workgroup(it.ptr(ir))) {
            let pointer = load.ptr(ir);
            let ty = ir.ty(load.result(ir));
            let mut b = Builder::before(ir, op);
            let value = storage::restore(&mut b, pointer, ty);
            b.replace(op, &[value]);
        } else if let Some(store) = ir.cast::<atomic::Store>(op).filter(|it| in_workgroup(it.ptr(ir))) {
            let (pointer, value) = (store.ptr(ir), store.value(ir));
            storage::save(&mut Builder::before(ir, op), value, pointer);
            ir.erase(op);
        } else if let Some(rmw) = ir.cast::<atomic::Rmw>(op).filter(|it| in_workgroup(it.ptr(ir)))
            && ir.ty(rmw.value(ir)).is_int()
        {
            let kind = rmw.kind(ir);
            let pointer = rmw.ptr(ir);
            let value = rmw.value(ir);
            let mut b = Builder::before(ir, op);
            let ty = b.ty(value);
            let old = storage::restore(&mut b, pointer, ty);
            let new = combine(&mut b, kind, old, value);
            storage::save(&mut b, new, pointer);
            b.replace(op, &[old]);
        } else if let Some(cas) =
            ir.cast::<atomic::Cas>(op).filter(|it| in_workgroup(it.ptr(ir)) && ir.ty(it.desired(ir)).is_int())
        {
            let pointer = cas.ptr(ir);
            let expected = cas.expected(ir);
            let desired = cas.desired(ir);
            let mut b = Builder::before(ir, op);
            let ty = b.ty(desired);
            let old = storage::restore(&mut b, pointer, ty);
            let is_expected = b.cmpi(IntPredicate::Eq, old, expected);
            let new = b.select(is_expected, desired, old);
            storage::save(&mut b, new, pointer);
            b.replace(op, &[old, is_expected]);
        }
    }
}
