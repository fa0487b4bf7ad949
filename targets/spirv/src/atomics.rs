//! Atomic accesses, fences and barriers, in OpenCL's and in Vulkan's memory model.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, RmwKind};
use kopt_dialects::gpu;
use kopt_ir::{Op, Result, Type, Value};
use rspirv::spirv::{MemorySemantics, Op as Code, Scope, Word};

use crate::Model;
use crate::function::FunctionEmitter;
use crate::writer::ids;

impl FunctionEmitter<'_, '_> {
    /// Writes `op` if it is atomic or a workgroup's barrier, and says whether it did.
    pub(crate) fn emit_atomic(&mut self, op: Op) -> Result<bool> {
        let ir = self.ir;
        if let Some(load) = ir.cast::<atomic::Load>(op) {
            let head = self.atomic_head(load.ptr(ir), load.result(ir), load.scope(ir))?;
            let semantics = self.semantics(load.ordering(ir), true, false);
            self.define(load.result(ir), Code::AtomicLoad, &[head[0], head[1], semantics])?;
        } else if let Some(store) = ir.cast::<atomic::Store>(op) {
            let head = self.atomic_head(store.ptr(ir), store.value(ir), store.scope(ir))?;
            let semantics = self.semantics(store.ordering(ir), false, true);
            let value = self.value(store.value(ir))?;
            self.w.statement(Code::AtomicStore, ids(&[head[0], head[1], semantics, value]));
        } else if let Some(rmw) = ir.cast::<atomic::Rmw>(op) {
            let code = rmw_code(rmw.kind(ir));
            let code =
                code.ok_or_else(|| self.unsupported(format_args!("atomic '{}'", rmw.kind(ir).keyword())))?;
            let head = self.atomic_head(rmw.ptr(ir), rmw.value(ir), rmw.scope(ir))?;
            let semantics = self.semantics(rmw.ordering(ir), true, true);
            let value = self.value(rmw.value(ir))?;
            self.define(rmw.old(ir), code, &[head[0], head[1], semantics, value])?;
        } else if let Some(cas) = ir.cast::<atomic::Cas>(op) {
            let head = self.atomic_head(cas.ptr(ir), cas.desired(ir), cas.scope(ir))?;
            let [success, failure] =
                [true, false].map(|writes| self.semantics(cas.ordering(ir), true, writes));
            let desired = self.value(cas.desired(ir))?;
            let expected = self.value(cas.expected(ir))?;
            let operands = [head[0], head[1], success, failure, desired, expected];
            let old = self.define(cas.old(ir), Code::AtomicCompareExchange, &operands)?;
            let stored = self.compare_ints(IntPredicate::Eq, ir.ty(cas.old(ir)), &[old, expected]);
            self.values.insert(cas.success(ir), stored);
        } else if let Some(fence) = ir.cast::<atomic::Fence>(op) {
            // Even a work-item's own fence is written, since nothing else keeps a driver from moving accesses.
            if fence.ordering(ir) != Ordering::Relaxed {
                let operands = [self.scope(fence.scope(ir)), self.semantics(fence.ordering(ir), true, true)];
                self.w.statement(Code::MemoryBarrier, ids(&operands));
            }
        } else if ir.is::<gpu::Barrier>(op) {
            self.barrier(Scope::Workgroup);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Waits for the work-items of `scope`, and orders their accesses.
    pub(crate) fn barrier(&mut self, scope: Scope) {
        let scope = self.w.constant(32, scope as u64);
        let semantics = self.semantics(Ordering::SeqCst, true, true);
        self.w.statement(Code::ControlBarrier, ids(&[scope, scope, semantics]));
    }

    /// The pointer and the scope of an atomic access to a value like `value`.
    fn atomic_head(&mut self, pointer: Value, value: Value, scope: atomic::Scope) -> Result<[Word; 2]> {
        let ty = self.ir.ty(value);
        if ![Type::I32, Type::I64, Type::INDEX, Type::F32, Type::F64].contains(&ty) {
            return Err(self.unsupported(format_args!("an atomic access to '{}'", ty.display(self.ir))));
        }
        Ok([self.typed_pointer(pointer, ty)?.0, self.scope(scope)])
    }

    /// The narrowest scope that every device has and that holds `scope`. The host touches no buffer
    /// during a launch, so the device is all there is of the system.
    fn scope(&mut self, scope: atomic::Scope) -> Word {
        let scope = match (scope, self.model) {
            (atomic::Scope::WorkItem | atomic::Scope::Subgroup | atomic::Scope::Workgroup, _) => {
                Scope::Workgroup
            }
            (_, Model::Kernel) => Scope::Device,
            (_, Model::Shader) => Scope::QueueFamily,
        };
        self.w.constant(32, scope as u64)
    }

    /// The semantics of an op with `ordering`, of which a read may only acquire and a write only release.
    fn semantics(&mut self, ordering: Ordering, reads: bool, writes: bool) -> Word {
        type S = MemorySemantics;
        let acquires = reads && ordering.acquires();
        let releases = writes && ordering.releases();
        let mut semantics = match (acquires, releases) {
            (false, false) => return self.w.constant(32, 0),
            _ if ordering == Ordering::SeqCst && self.model == Model::Kernel => S::SEQUENTIALLY_CONSISTENT,
            (true, true) => S::ACQUIRE_RELEASE,
            (true, false) => S::ACQUIRE,
            (false, true) => S::RELEASE,
        };
        semantics |= S::WORKGROUP_MEMORY;
        semantics |= if self.model == Model::Kernel { S::CROSS_WORKGROUP_MEMORY } else { S::UNIFORM_MEMORY };
        semantics.set(S::MAKE_VISIBLE, acquires && self.model == Model::Shader);
        semantics.set(S::MAKE_AVAILABLE, releases && self.model == Model::Shader);
        self.w.constant(32, semantics.bits().into())
    }
}

fn rmw_code(kind: RmwKind) -> Option<Code> {
    Some(match kind {
        RmwKind::Exchange => Code::AtomicExchange,
        RmwKind::Add => Code::AtomicIAdd,
        RmwKind::Sub => Code::AtomicISub,
        RmwKind::And => Code::AtomicAnd,
        RmwKind::Or => Code::AtomicOr,
        RmwKind::Xor => Code::AtomicXor,
        RmwKind::MaxS => Code::AtomicSMax,
        RmwKind::MinS => Code::AtomicSMin,
        RmwKind::MaxU => Code::AtomicUMax,
        RmwKind::MinU => Code::AtomicUMin,
        RmwKind::AddF => Code::AtomicFAddEXT,
        _ => return None,
    })
}
