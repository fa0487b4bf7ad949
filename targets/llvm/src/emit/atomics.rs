//! Atomic accesses and fences.

use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::mem;
use kopt_dialects::target::Arch;
use kopt_ir::Op;

use super::function::Function;
use super::machine::sync_scope;

impl Function<'_, '_> {
    /// Writes `op` if it is one of these.
    pub(super) fn atomic(&mut self, op: Op) -> bool {
        let ir = self.ir;
        let arch = self.arch;
        let order =
            |scope: Scope, ordering| format!("{}{}", sync_scope(arch, scope), ordering_name(ordering));
        let align = |value| mem::size_of(ir, ir.ty(value)).unwrap_or(1);
        if let Some(load) = ir.cast::<atomic::Load>(op) {
            let result = load.result(ir);
            let order = order(load.scope(ir), without_release(load.ordering(ir)));
            let ty = self.stored_type(result);
            let pointer = self.typed(load.ptr(ir));
            self.define_stored(
                result,
                format!("load atomic {ty}, {pointer} {order}, align {}", align(result)),
            );
        } else if let Some(store) = ir.cast::<atomic::Store>(op) {
            let value = self.stored(store.value(ir));
            let order = order(store.scope(ir), without_acquire(store.ordering(ir)));
            self.run(format!(
                "store atomic {value}, {} {order}, align {}",
                self.typed(store.ptr(ir)),
                align(store.value(ir))
            ));
        } else if let Some(rmw) = ir.cast::<atomic::Rmw>(op) {
            let Some(kind) = rmw_name(rmw.kind(ir)) else { return false };
            let operands = self.typed_list(ir.operands(op)).join(", ");
            // Without this promise, which clang makes too, most atomics on AMD's chips become loops.
            let is_on_device = arch == Arch::Amdgpu && rmw.scope(ir) != Scope::System;
            let promise = if is_on_device {
                ", !amdgpu.no.fine.grained.memory !{}, !amdgpu.no.remote.memory !{}"
            } else {
                ""
            };
            self.define(
                op,
                format_args!(
                    "atomicrmw {kind} {operands} {}{promise}",
                    order(rmw.scope(ir), rmw.ordering(ir))
                ),
            );
        } else if let Some(cas) = ir.cast::<atomic::Cas>(op) {
            let operands = self.typed_list(ir.operands(op)).join(", ");
            let ordering = cas.ordering(ir);
            let on_failure = ordering_name(without_release(ordering));
            self.define(
                op,
                format_args!("cmpxchg {operands} {} {on_failure}", order(cas.scope(ir), ordering)),
            );
        } else if let Some(fence) = ir.cast::<atomic::Fence>(op) {
            if fence.ordering(ir) != Ordering::Relaxed {
                self.run(format_args!("fence {}", order(fence.scope(ir), fence.ordering(ir))));
            }
        } else {
            return false;
        }
        true
    }
}

fn without_release(ordering: Ordering) -> Ordering {
    match ordering {
        Ordering::Release => Ordering::Relaxed,
        Ordering::AcqRel => Ordering::Acquire,
        _ => ordering,
    }
}

fn without_acquire(ordering: Ordering) -> Ordering {
    match ordering {
        Ordering::Acquire => Ordering::Relaxed,
        Ordering::AcqRel => Ordering::Release,
        _ => ordering,
    }
}

fn ordering_name(ordering: Ordering) -> &'static str {
    if ordering == Ordering::Relaxed { "monotonic" } else { ordering.keyword() }
}

fn rmw_name(kind: RmwKind) -> Option<&'static str> {
    use RmwKind::*;
    Some(match kind {
        Exchange | Add | Sub | And | Or | Xor | Nand => kind.keyword(),
        MaxS => "max",
        MinS => "min",
        MaxU => "umax",
        MinU => "umin",
        IncWrap => "uinc_wrap",
        DecWrap => "udec_wrap",
        AddF => "fadd",
        Mul | SubF | MulF | MaxNumF | MinNumF | MaximumF | MinimumF => return None,
    })
}
