//! A work-item's ids and the sizes of its launch, which SPIR-V keeps in built-in variables.

use kopt_dialects::gpu::{GridId, SubgroupId};
use kopt_dialects::target::Feature;
use kopt_ir::{Attachments, Member, Result, attach};
use rspirv::spirv::{BuiltIn, Decoration, Op as Code, StorageClass, Word};

use crate::{EmitSpirv, Emitter, Model};

pub(crate) fn attach(to: &mut Attachments<dyn EmitSpirv>) {
    attach!(to, families GridId, SubgroupId);
}

impl EmitSpirv for Member<GridId> {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let (id, axis) = GridId::of(e.ir, self.op).expect("a member of the family");
        e.compute(self.op, |e, _, _| Some(e.grid_id(id, axis as u32)))
    }
}

impl EmitSpirv for Member<SubgroupId> {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.require(Feature::Subgroups)?;
        e.compute(self.op, |e, _, _| Some(e.subgroup_id(self.kind)))
    }
}

impl Emitter<'_> {
    fn subgroup_id(&mut self, id: SubgroupId) -> Word {
        let built_in = match (id, self.model) {
            (SubgroupId::LaneId, _) => BuiltIn::SubgroupLocalInvocationId,
            (SubgroupId::SubgroupIndex, _) => BuiltIn::SubgroupId,
            (SubgroupId::NumSubgroups, _) => BuiltIn::NumSubgroups,
            (SubgroupId::SubgroupSize, Model::Kernel) => BuiltIn::SubgroupMaxSize,
            (SubgroupId::SubgroupSize, Model::Shader) => BuiltIn::SubgroupSize,
        };
        let word = self.w.int(32);
        let value = self.built_in(built_in, word);
        self.resize(value, 32, 64, false)
    }

    pub(crate) fn grid_id(&mut self, id: GridId, axis: u32) -> Word {
        let built_in = match (id, self.model) {
            (GridId::BlockDim, Model::Shader) => {
                let size = self.launch_constant(axis as usize);
                return self.resize(size, 32, 64, false);
            }
            // Vulkan's own has only 32 bits.
            (GridId::GlobalId, Model::Shader) => {
                let [block, size, thread] = [GridId::BlockId, GridId::BlockDim, GridId::ThreadId]
                    .map(|part| self.grid_id(part, axis));
                let long = self.w.int(64);
                let first = self.w.apply(Code::IMul, long, &[block, size]);
                return self.w.apply(Code::IAdd, long, &[first, thread]);
            }
            (GridId::BlockDim, Model::Kernel) => BuiltIn::WorkgroupSize,
            (GridId::GlobalId, Model::Kernel) => BuiltIn::GlobalInvocationId,
            (GridId::ThreadId, _) => BuiltIn::LocalInvocationId,
            (GridId::BlockId, _) => BuiltIn::WorkgroupId,
            (GridId::GridDim, _) => BuiltIn::NumWorkgroups,
        };
        let width = if self.model == Model::Kernel { 64 } else { 32 };
        let lane = self.w.int(width);
        let ty = self.w.vector(lane, 3);
        let all = self.built_in(built_in, ty);
        let value = self.w.extract(lane, all, axis);
        self.resize(value, width, 64, false)
    }

    /// Loads a built-in variable of type `ty`.
    fn built_in(&mut self, built_in: BuiltIn, ty: Word) -> Word {
        let variable = self.built_ins.get(&built_in).copied().unwrap_or_else(|| {
            let variable = self.w.global_variable(StorageClass::Input, ty, None);
            self.w.decorate(variable, Decoration::BuiltIn, vec![built_in.into()]);
            variable
        });
        self.built_ins.insert(built_in, variable);
        self.function.interface.insert(variable);
        self.w.apply(Code::Load, ty, &[variable])
    }
}
