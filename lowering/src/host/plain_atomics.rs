//! One thread runs a whole workgroup, so nothing can come between a load and a store of its memory.

use kopt_dialects::Build;
use kopt_dialects::arith::{IntBinary, IntPredicate};
use kopt_dialects::atomic::{self, RmwKind};
use kopt_dialects::mem::Space;
use kopt_ir::{Body, Builder};

use super::storage;

const COMBINERS: [(RmwKind, IntBinary); 9] = [
    (RmwKind::Add, IntBinary::AddI),
    (RmwKind::Sub, IntBinary::SubI),
    (RmwKind::And, IntBinary::AndI),
    (RmwKind::Or, IntBinary::OrI),
    (RmwKind::Xor, IntBinary::XOrI),
    (RmwKind::MaxS, IntBinary::MaxSI),
    (RmwKind::MinS, IntBinary::MinSI),
    (RmwKind::MaxU, IntBinary::MaxUI),
    (RmwKind::MinU, IntBinary::MinUI),
];

/// Replaces the common atomic ops on workgroup memory by loads and stores, which need no locked instruction.
pub(super) fn make_workgroup_atomics_plain(ir: &mut Body) {
    for op in ir.all_ops() {
        let in_workgroup = |pointer| Space::of(ir, pointer) == Some(Space::Workgroup);
        if let Some(load) = ir.cast::<atomic::Load>(op).filter(|it| in_workgroup(it.ptr(ir))) {
            let (pointer, ty, mut b) = (load.ptr(ir), ir.ty(load.result(ir)), Builder::before(ir, op));
            let value = storage::restore(&mut b, pointer, ty);
            b.replace(op, &[value]);
        } else if let Some(store) = ir.cast::<atomic::Store>(op).filter(|it| in_workgroup(it.ptr(ir))) {
            let (pointer, value) = (store.ptr(ir), store.value(ir));
            storage::save(&mut Builder::before(ir, op), value, pointer);
            ir.erase(op);
        } else if let Some(rmw) = ir.cast::<atomic::Rmw>(op).filter(|it| in_workgroup(it.ptr(ir)))
            && let Some(&(_, combine)) = COMBINERS.iter().find(|it| it.0 == rmw.kind(ir))
        {
            let (pointer, value, mut b) = (rmw.ptr(ir), rmw.value(ir), Builder::before(ir, op));
            let ty = b.ty(value);
            let old = storage::restore(&mut b, pointer, ty);
            let new = combine.build(&mut b, old, value);
            storage::save(&mut b, new, pointer);
            b.replace(op, &[old]);
        } else if let Some(cas) =
            ir.cast::<atomic::Cas>(op).filter(|it| in_workgroup(it.ptr(ir)) && ir.ty(it.desired(ir)).is_int())
        {
            let (pointer, expected, desired, mut b) =
                (cas.ptr(ir), cas.expected(ir), cas.desired(ir), Builder::before(ir, op));
            let ty = b.ty(desired);
            let old = storage::restore(&mut b, pointer, ty);
            let is_expected = b.cmpi(IntPredicate::Eq, old, expected);
            let new = b.select(is_expected, desired, old);
            storage::save(&mut b, new, pointer);
            b.replace(op, &[old, is_expected]);
        }
    }
}
