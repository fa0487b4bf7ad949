//! A whole module: its functions, and then the header that says what they need.

use kopt_dialects::gpu;
use kopt_dialects::target::Feature;
use kopt_ir::Result;
use kopt_lowering::cooperation::uses_subgroups;
use kopt_lowering::shader;
use kopt_passes::analysis::CallGraph;
use rspirv::dr::{Instruction, ModuleHeader, Operand};
use rspirv::spirv::{self, AddressingModel, MemoryModel, Word};

use crate::{Emitter, Model, Output, needs};

/// The most ids that every consumer of SPIR-V takes.
const MAX_ID_BOUND: Word = 4_194_303;

impl Emitter<'_> {
    pub(crate) fn emit_module(mut self) -> Result<Output> {
        let module = self.module;
        self.is_one_row = self.model == Model::Shader
            && !self.target.has(Feature::SubgroupsInOrder)
            && module.bodies().any(|(_, ir)| uses_subgroups(ir));
        let kernels = gpu::kernels(module);
        let graph = CallGraph::of(module);
        let reached = graph.with_callees(kernels.iter().copied());
        let callees = graph.bottom_up().filter(|&op| reached.contains(&op) && !gpu::is_kernel(module, op));
        let mut entry_points = Vec::new();
        for function in callees.chain(kernels).filter(|&function| !module.is_declaration(function)) {
            entry_points.extend(self.emit_function(function)?);
        }
        self.write_entry_points(entry_points);
        self.finish()
    }

    fn finish(mut self) -> Result<Output> {
        self.loc = self.module.loc(self.module.root());
        if self.w.bound() > MAX_ID_BOUND {
            return Err(self.unsupported(format_args!("a module of more than {MAX_ID_BOUND} values")));
        }
        let plain = |op, operands: Vec<Operand>| Instruction::new(op, None, None, operands);
        let (addressing, memory) = match self.model {
            Model::Kernel => (AddressingModel::Physical64, MemoryModel::OpenCL),
            Model::Shader => (AddressingModel::PhysicalStorageBuffer64, MemoryModel::Vulkan),
        };
        let mut header = ModuleHeader::new(self.w.bound());
        let mut module = std::mem::take(&mut self.w.module);
        module.memory_model = Some(plain(spirv::Op::MemoryModel, vec![addressing.into(), memory.into()]));

        let capabilities = needs::capabilities(&module, self.model);
        header.set_version(1, needs::minor_version(&capabilities));
        module.header = Some(header);
        module.capabilities =
            capabilities.iter().map(|&it| plain(spirv::Op::Capability, vec![it.into()])).collect();
        let extensions = needs::extensions(&module, &capabilities).into_iter();
        module.extensions = extensions.map(|name| plain(spirv::Op::Extension, vec![name.into()])).collect();

        for feature in capabilities.into_iter().filter_map(needs::feature) {
            self.require(feature)?;
        }
        let features = self.relied_on.iter().collect();
        Ok(Output { module, features, data: shader::program_data(self.module) })
    }
}
