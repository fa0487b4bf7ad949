//! Atomic accesses, fences and barriers, in OpenCL's and in Vulkan's memory model.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, RmwKind};
use kopt_dialects::target::Feature;
use kopt_dialects::{gpu, subgroup};
use kopt_ir::{Attachments, Result, Type, Value, attach};
use rspirv::spirv::{MemorySemantics, Op as Code, Scope, Word};

use crate::writer::ids;
use crate::{EmitSpirv, Emitter, Model};

pub(crate) fn attach(to: &mut Attachments<dyn EmitSpirv>) {
    attach!(
        to,
        atomic::Load,
        atomic::Store,
        atomic::Rmw,
        atomic::Cas,
        atomic::Fence,
        atomic::Pause,
        gpu::Barrier
    );
}

impl EmitSpirv for atomic::Load {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let [pointer, scope] = e.atomic_head(self.ptr(ir), self.result(ir), self.scope(ir))?;
        let semantics = e.semantics(self.ordering(ir), true, false)?;
        e.define(self.result(ir), Code::AtomicLoad, &[pointer, scope, semantics])
    }
}

impl EmitSpirv for atomic::Store {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let [pointer, scope] = e.atomic_head(self.ptr(ir), self.value(ir), self.scope(ir))?;
        let semantics = e.semantics(self.ordering(ir), false, true)?;
        let value = e.value(self.value(ir))?;
        e.w.statement(Code::AtomicStore, ids(&[pointer, scope, semantics, value]));
        Ok(())
    }
}

impl EmitSpirv for atomic::Rmw {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let kind = self.kind(ir);
        let code =
            rmw_code(kind).ok_or_else(|| e.unsupported(format_args!("atomic '{}'", kind.keyword())))?;
        let [pointer, scope] = e.atomic_head(self.ptr(ir), self.value(ir), self.scope(ir))?;
        let semantics = e.semantics(self.ordering(ir), true, true)?;
        let value = e.value(self.value(ir))?;
        e.define(self.old(ir), code, &[pointer, scope, semantics, value])
    }
}

impl EmitSpirv for atomic::Cas {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let [pointer, scope] = e.atomic_head(self.ptr(ir), self.desired(ir), self.scope(ir))?;
        let success = e.semantics(self.ordering(ir), true, true)?;
        let failure = e.semantics(self.ordering(ir), true, false)?;
        let desired = e.value(self.desired(ir))?;
        let expected = e.value(self.expected(ir))?;
        let operands = [pointer, scope, success, failure, desired, expected];
        e.define(self.old(ir), Code::AtomicCompareExchange, &operands)?;
        let old = e.value(self.old(ir))?;
        let stored = e.compare_ints(IntPredicate::Eq, ir.ty(self.old(ir)), &[old, expected]);
        e.bind(self.success(ir), stored);
        Ok(())
    }
}

impl EmitSpirv for atomic::Pause {
    fn emit(&self, _: &mut Emitter) -> Result<()> {
        Ok(())
    }
}

impl EmitSpirv for atomic::Fence {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        // Even a work-item's own fence is written, since nothing else keeps a driver from moving accesses.
        if self.ordering(ir) != Ordering::Relaxed {
            let operands = [e.scope(self.scope(ir))?, e.semantics(self.ordering(ir), true, true)?];
            e.w.statement(Code::MemoryBarrier, ids(&operands));
        }
        Ok(())
    }
}

impl EmitSpirv for gpu::Barrier {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.barrier(Scope::Workgroup)
    }
}

impl Emitter<'_> {
    /// Waits for the work-items of `scope`, and orders their accesses.
    pub(crate) fn barrier(&mut self, scope: Scope) -> Result<()> {
        let memory = if self.function.has_wide_barriers { Scope::QueueFamily } else { scope };
        let [execution, memory] = [scope, memory].map(|scope| self.w.constant(32, scope as u64));
        let semantics = self.semantics(Ordering::AcqRel, true, true)?;
        self.w.statement(Code::ControlBarrier, ids(&[execution, memory, semantics]));
        Ok(())
    }

    /// Whether the kernel's barriers must reach the whole device. In `write; barrier; if (id == 0) release;` one
    /// work-item publishes what the others wrote. Without chains, Vulkan only lets each publish its own.
    pub(crate) fn needs_wide_barriers(&mut self) -> bool {
        let ir = self.ir;
        let orders_device = |op| {
            atomic::ordering_and_scope(ir, op).is_some_and(|(ordering, scope)| {
                ordering != Ordering::Relaxed && scope > atomic::Scope::Workgroup
            })
        };
        let is_barrier = |op| ir.is::<gpu::Barrier>(op) || ir.is::<subgroup::Barrier>(op);
        self.model == Model::Shader
            && ir.walk().any(orders_device)
            && ir.walk().any(is_barrier)
            && !self.try_require(Feature::VisibilityChains)
    }

    /// The pointer and the scope of an atomic access to a value like `value`.
    fn atomic_head(&mut self, pointer: Value, value: Value, scope: atomic::Scope) -> Result<[Word; 2]> {
        let ty = self.ir.ty(value);
        if ![Type::I32, Type::I64, Type::INDEX, Type::F32, Type::F64].contains(&ty) {
            return Err(self.unsupported(format_args!("an atomic access to '{}'", ty.display(self.ir))));
        }
        Ok([self.typed_pointer(pointer, ty)?.0, self.scope(scope)?])
    }

    /// The narrowest scope that every device has and that holds `scope`. The host touches no buffer
    /// during a launch, so the device is all there is of the system.
    fn scope(&mut self, scope: atomic::Scope) -> Result<Word> {
        let scope = match (scope, self.model) {
            (atomic::Scope::WorkItem | atomic::Scope::Subgroup | atomic::Scope::Workgroup, _) => {
                Scope::Workgroup
            }
            (_, Model::Kernel) => self.require(Feature::AtomicDeviceScope).map(|()| Scope::Device)?,
            (_, Model::Shader) => Scope::QueueFamily,
        };
        Ok(self.w.constant(32, scope as u64))
    }

    /// The semantics of an op with `ordering`, of which a read may only acquire and a write only release.
    fn semantics(&mut self, ordering: Ordering, reads: bool, writes: bool) -> Result<Word> {
        type S = MemorySemantics;
        let acquires = reads && ordering.acquires();
        let releases = writes && ordering.releases();
        let mut semantics = match (acquires, releases) {
            (false, false) => return Ok(self.w.constant(32, 0)),
            _ if ordering == Ordering::SeqCst && self.model == Model::Shader => {
                return Err(self
                    .unsupported("the ordering 'seq_cst'")
                    .with_help("run 'serialize-fences' first"));
            }
            _ if ordering == Ordering::SeqCst => {
                self.require(Feature::AtomicSeqCst).map(|()| S::SEQUENTIALLY_CONSISTENT)?
            }
            (true, true) => S::ACQUIRE_RELEASE,
            (true, false) => S::ACQUIRE,
            (false, true) => S::RELEASE,
        };
        semantics |= S::WORKGROUP_MEMORY;
        semantics |= if self.model == Model::Kernel { S::CROSS_WORKGROUP_MEMORY } else { S::UNIFORM_MEMORY };
        semantics.set(S::MAKE_VISIBLE, acquires && self.model == Model::Shader);
        semantics.set(S::MAKE_AVAILABLE, releases && self.model == Model::Shader);
        Ok(self.w.constant(32, semantics.bits().into()))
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
