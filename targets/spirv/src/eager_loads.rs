//! Keeps lavapipe from running a load in a branch that no work-item takes.
//!
//! lavapipe (Mesa 26.2) does not jump over an arm that is one block of fewer than 8 instructions, but runs it with
//! all lanes masked off, and a load from a buffer ignores the mask if all lanes have the same address. So
//!
//! ```text
//! if (p != NULL) x = *p;
//! ```
//!
//! crashes when `p` is null. `DontFlatten` and `Volatile` change nothing, but an arm with a branch of its own is
//! jumped over.

use kopt_dialects::gpu::GridId;
use kopt_dialects::target::Workaround;
use kopt_dialects::{arith, atomic, func, mem};
use kopt_ir::{Region, Result, Type};
use rspirv::spirv::{MemoryAccess, Op as Code, SelectionControl, StorageClass};

use crate::writer::ids;
use crate::{Emitter, Model};

impl Emitter<'_> {
    /// Starts `arm` with a branch that is never taken, if the target has `eager-loads` and the arm reads a buffer.
    pub(crate) fn guard_loads(&mut self, arm: Region) -> Result<()> {
        let ir = self.ir;
        let reads_buffer = |op| {
            let is_load = ir.is::<mem::Load>(op) || ir.is::<atomic::Load>(op);
            // The driver inlines every call.
            is_load && ir.def::<mem::FromInt>(ir.operands(op)[0]).is_some() || ir.is::<func::Call>(op)
        };
        let is_eager = self.model == Model::Shader && self.target.works_around(Workaround::EagerLoads);
        if !is_eager || !ir.walk_region(arm).any(reads_buffer) {
            return Ok(());
        }
        // The driver knows neither that the grid is not empty, nor that the store is of no use.
        let groups = self.grid_id(GridId::GridDim, 0);
        let null = self.w.constant(64, 0);
        let is_empty = self.compare_ints(arith::IntPredicate::Eq, Type::I64, &[groups, null]);
        let [never, merge] = [(); 2].map(|()| self.w.id());
        self.w.statement(Code::SelectionMerge, [ids(&[merge]), vec![SelectionControl::NONE.into()]].concat());
        self.w.statement(Code::BranchConditional, ids(&[is_empty, never, merge]));
        self.begin(never);
        let word = self.ty(Type::I32)?;
        let zero = self.w.constant(32, 0);
        let ty = self.w.pointer(StorageClass::PhysicalStorageBuffer, word);
        let pointer = self.w.apply(Code::ConvertUToPtr, ty, &[null]);
        let aligned = vec![MemoryAccess::ALIGNED.into(), 4_u32.into()];
        self.w.statement(Code::Store, [ids(&[pointer, zero]), aligned].concat());
        self.w.statement(Code::Branch, ids(&[merge]));
        self.begin(merge);
        Ok(())
    }
}
