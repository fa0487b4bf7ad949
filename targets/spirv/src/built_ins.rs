//! A work-item's ids and the sizes of its launch, which SPIR-V keeps in built-in variables.
//!
//! In the IR, subgroups take the work-items in order. Neither OpenCL nor Vulkan says which work-items share a
//! subgroup, so a kernel that uses subgroups does not ask for its position in the workgroup, but computes it:
//! `subgroup * size + lane`, taken apart into x, y and z. That needs subgroups without gaps, which Vulkan gives only
//! along x. There the workgroup is dispatched as one row.

use kopt_dialects::gpu::{GridId, SubgroupId};
use kopt_dialects::target::{Feature, Workaround};
use kopt_ir::{Attachments, Member, Result, attach};
use rspirv::spirv::{BuiltIn, Decoration, Op as Code, StorageClass, Word};

use crate::{EmitSpirv, Emitter, Model};

pub(crate) fn attach(to: &mut Attachments<dyn EmitSpirv>) {
    attach!(to, families GridId, SubgroupId);
}

/// Where a kernel gets a work-item's position in its workgroup from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// From the device.
    #[default]
    Device,
    /// From its place in the one row that the workgroup is dispatched as.
    Row,
    /// From its subgroup and its lane.
    Subgroups,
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
        e.compute(self.op, |e, _, _| {
            let id = e.subgroup_id(self.kind);
            Some(e.resize(id, 32, 64, false))
        })
    }
}

impl Emitter<'_> {
    /// `id` as 32 bits.
    pub(crate) fn subgroup_id(&mut self, id: SubgroupId) -> Word {
        let word = self.w.int(32);
        let built_in = match (id, self.target.subgroup_size, self.model) {
            (SubgroupId::LaneId, ..) => BuiltIn::SubgroupLocalInvocationId,
            (SubgroupId::SubgroupIndex, ..) => BuiltIn::SubgroupId,
            (SubgroupId::SubgroupSize, Some(size), _) => return self.w.constant(32, size.into()),
            (SubgroupId::SubgroupSize, None, Model::Kernel) => BuiltIn::SubgroupMaxSize,
            (SubgroupId::SubgroupSize, None, Model::Shader) => BuiltIn::SubgroupSize,
            (SubgroupId::NumSubgroups, ..) if !self.target.works_around(Workaround::UncountedSubgroups) => {
                BuiltIn::NumSubgroups
            }
            (SubgroupId::NumSubgroups, ..) => {
                let one = self.w.constant(32, 1);
                let items = self.item_count();
                let size = self.subgroup_id(SubgroupId::SubgroupSize);
                let last_item = self.w.apply(Code::ISub, word, &[items, one]);
                let last = self.w.apply(Code::UDiv, word, &[last_item, size]);
                return self.w.apply(Code::IAdd, word, &[last, one]);
            }
        };
        self.built_in(built_in, word)
    }

    /// The number of work-items in the workgroup, as 32 bits.
    pub(crate) fn item_count(&mut self) -> Word {
        let word = self.w.int(32);
        let [x, y, z] = [0, 1, 2].map(|axis| self.block_size(axis));
        let plane = self.w.apply(Code::IMul, word, &[x, y]);
        self.w.apply(Code::IMul, word, &[plane, z])
    }

    /// The number of the first work-item of this subgroup, as 32 bits.
    pub(crate) fn subgroup_start(&mut self) -> Word {
        let word = self.w.int(32);
        let factors = [SubgroupId::SubgroupIndex, SubgroupId::SubgroupSize].map(|id| self.subgroup_id(id));
        self.w.apply(Code::IMul, word, &factors)
    }

    fn block_size(&mut self, axis: u32) -> Word {
        match self.model {
            Model::Shader => self.launch_constant(axis as usize),
            Model::Kernel => {
                let size = self.component(BuiltIn::WorkgroupSize, axis);
                self.resize(size, 64, 32, false)
            }
        }
    }

    /// `id` as 64 bits.
    pub(crate) fn grid_id(&mut self, id: GridId, axis: u32) -> Word {
        let numbering = self.function.numbering;
        let narrow = match (id, self.model) {
            (GridId::BlockId, _) => return self.component(BuiltIn::WorkgroupId, axis),
            (GridId::GridDim, _) => return self.component(BuiltIn::NumWorkgroups, axis),
            (GridId::BlockDim, Model::Kernel) => return self.component(BuiltIn::WorkgroupSize, axis),
            (GridId::BlockDim, Model::Shader) => self.block_size(axis),
            (GridId::ThreadId, _) => match numbering {
                Numbering::Device => return self.component(BuiltIn::LocalInvocationId, axis),
                Numbering::Row => {
                    let word = self.w.int(32);
                    let number = self.built_in(BuiltIn::LocalInvocationIndex, word);
                    self.coordinate(number, axis)
                }
                Numbering::Subgroups => {
                    let word = self.w.int(32);
                    let terms = [self.subgroup_start(), self.subgroup_id(SubgroupId::LaneId)];
                    let number = self.w.apply(Code::IAdd, word, &terms);
                    self.coordinate(number, axis)
                }
            },
            (GridId::GlobalId, Model::Kernel) if numbering == Numbering::Device => {
                return self.component(BuiltIn::GlobalInvocationId, axis);
            }
            // Vulkan's own has only 32 bits.
            (GridId::GlobalId, _) => {
                let [block, size, thread] = [GridId::BlockId, GridId::BlockDim, GridId::ThreadId]
                    .map(|part| self.grid_id(part, axis));
                let long = self.w.int(64);
                let first = self.w.apply(Code::IMul, long, &[block, size]);
                return self.w.apply(Code::IAdd, long, &[first, thread]);
            }
        };
        self.resize(narrow, 32, 64, false)
    }

    /// The position along `axis` of the work-item with this `number`.
    fn coordinate(&mut self, mut number: Word, axis: u32) -> Word {
        let word = self.w.int(32);
        for inner in 0..axis {
            let size = self.block_size(inner);
            number = self.w.apply(Code::UDiv, word, &[number, size]);
        }
        let size = self.block_size(axis);
        self.w.apply(Code::UMod, word, &[number, size])
    }

    /// One of the three numbers of a built-in variable, as 64 bits.
    fn component(&mut self, built_in: BuiltIn, axis: u32) -> Word {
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
