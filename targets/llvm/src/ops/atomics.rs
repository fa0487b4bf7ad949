//! Atomic accesses and fences.

use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::mem;
use kopt_ir::{Attachments, Result, Value, attach};

use crate::{EmitLlvm, Function};

pub(super) fn attach(to: &mut Attachments<dyn EmitLlvm>) {
    attach!(to, atomic::Load, atomic::Store, atomic::Rmw, atomic::Cas, atomic::Fence, atomic::Pause);
}

impl EmitLlvm for atomic::Load {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let result = self.result(ir);
        let ty = f.stored_type(result);
        let pointer = f.typed(self.ptr(ir));
        let order = f.order(self.scope(ir), without_release(self.ordering(ir)));
        f.define_stored(result, format!("load atomic {ty}, {pointer} {order}, align {}", align(f, result)));
        Ok(())
    }
}

impl EmitLlvm for atomic::Store {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let value = f.stored(self.value(ir));
        let pointer = f.typed(self.ptr(ir));
        let order = f.order(self.scope(ir), without_acquire(self.ordering(ir)));
        f.run(format!("store atomic {value}, {pointer} {order}, align {}", align(f, self.value(ir))));
        Ok(())
    }
}

impl EmitLlvm for atomic::Rmw {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        f.isa().read_modify_write(f, *self)
    }
}

impl EmitLlvm for atomic::Cas {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let operands = f.typed_list(ir.operands(**self)).join(", ");
        let order = f.order(self.scope(ir), self.ordering(ir));
        let on_failure = ordering_name(without_release(self.ordering(ir)));
        f.define(format_args!("cmpxchg {operands} {order} {on_failure}"));
        Ok(())
    }
}

impl EmitLlvm for atomic::Fence {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        f.fence(self.scope(f.ir()), self.ordering(f.ir()));
        Ok(())
    }
}

impl EmitLlvm for atomic::Pause {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        f.isa().pause(f);
        Ok(())
    }
}

impl Function<'_> {
    /// Writes a fence, unless `ordering` is relaxed.
    pub fn fence(&mut self, scope: Scope, ordering: Ordering) {
        if ordering != Ordering::Relaxed {
            self.run(format!("fence {}", self.order(scope, ordering)));
        }
    }

    /// Writes `op` as an `atomicrmw` that ends in `metadata`.
    pub fn atomic_rmw(&mut self, op: atomic::Rmw, metadata: &str) -> Result<()> {
        let ir = self.ir();
        let kind = rmw_name(op.kind(ir)).ok_or_else(|| self.unsupported())?;
        let operands = self.typed_list(ir.operands(*op)).join(", ");
        let order = self.order(op.scope(ir), op.ordering(ir));
        self.define(format_args!("atomicrmw {kind} {operands} {order}{metadata}"));
        Ok(())
    }

    /// The scope and the ordering of an atomic instruction.
    fn order(&self, scope: Scope, ordering: Ordering) -> String {
        match self.isa().sync_scope(scope) {
            Some(scope) => format!("syncscope(\"{scope}\") {}", ordering_name(ordering)),
            None => ordering_name(ordering).into(),
        }
    }
}

fn align(f: &Function<'_>, value: Value) -> u64 {
    mem::size_of(f.ir(), f.ir().ty(value)).unwrap_or(1)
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
