//! Entry points, their execution modes, and the constants that a launch specializes.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use kopt_dialects::launch;
use kopt_dialects::num::Subnormals;
use kopt_dialects::target::Feature;
use kopt_ir::{Op, Type};
use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::{BuiltIn, Decoration, ExecutionMode, ExecutionModel, Op as Code, Word};

use crate::writer::ids;
use crate::{Emitter, Model};

/// The specialization constant with the bytes of dynamic workgroup memory. Those before it are the
/// workgroup's size.
const DYNAMIC_WORKGROUP_BYTES: usize = 3;

/// A kernel that has been written.
pub(crate) struct EntryPoint {
    pub kernel: Op,
    pub id: Word,
    /// The variables of the module that it names.
    pub interface: IndexSet<Word>,
    pub uses_subgroups: bool,
    /// Whether the lanes of a subgroup must meet again after each construct.
    pub reconverges: bool,
}

impl Emitter<'_> {
    /// The specialization constant `id`.
    pub(crate) fn launch_constant(&mut self, id: usize) -> Word {
        if let Some(constant) = self.launch_constants[id] {
            return constant;
        }
        let word = self.w.int(32);
        let default = u32::from(id != DYNAMIC_WORKGROUP_BYTES);
        let constant = self.w.declare(Code::SpecConstant, Some(word), vec![default.into()]);
        self.w.decorate(constant, Decoration::SpecId, vec![(id as u32).into()]);
        *self.launch_constants[id].insert(constant)
    }

    /// The elements of `stride` bytes that dynamic workgroup memory takes; at least one.
    pub(crate) fn dynamic_workgroup_length(&mut self, stride: u64) -> Word {
        let bytes = self.launch_constant(DYNAMIC_WORKGROUP_BYTES);
        let word = self.w.int(32);
        let boolean = self.w.int(1);
        let [zero, one, rest, stride] = [0, 1, stride - 1, stride].map(|number| self.w.constant(32, number));
        let padded = self.w.specialized(Code::IAdd, word, &[bytes, rest]);
        let length = self.w.specialized(Code::UDiv, word, &[padded, stride]);
        let is_empty = self.w.specialized(Code::IEqual, boolean, &[bytes, zero]);
        self.w.specialized(Code::Select, word, &[is_empty, one, length])
    }

    fn declare_workgroup_size(&mut self) {
        let word = self.w.int(32);
        let mut sizes = [0, 1, 2].map(|axis| self.launch_constant(axis));
        if self.is_one_row {
            let plane = self.w.specialized(Code::IMul, word, &sizes[..2]);
            let one = self.w.constant(32, 1);
            sizes = [self.w.specialized(Code::IMul, word, &[plane, sizes[2]]), one, one];
        }
        let ty = self.w.vector(word, 3);
        let size = self.w.declare(Code::SpecConstantComposite, Some(ty), ids(&sizes));
        self.w.decorate(size, Decoration::BuiltIn, vec![BuiltIn::WorkgroupSize.into()]);
    }

    pub(crate) fn write_entry_points(&mut self, entry_points: Vec<EntryPoint>) {
        if self.model == Model::Shader && !entry_points.is_empty() {
            self.declare_workgroup_size();
        }
        for entry_point in entry_points {
            let EntryPoint { kernel, id, ref interface, .. } = entry_point;
            let module = self.module;
            let id = Operand::IdRef(id);
            let (model, interface): (_, Vec<Word>) = match self.model {
                Model::Kernel => (ExecutionModel::Kernel, self.built_ins.values().copied().collect()),
                Model::Shader => (ExecutionModel::GLCompute, interface.iter().copied().collect()),
            };
            let name = module.symbol_name(kernel).map_or("", |name| name.as_str(module));
            let operands = [vec![model.into(), id.clone(), name.into()], ids(&interface)].concat();
            self.w.module.entry_points.push(Instruction::new(Code::EntryPoint, None, None, operands));
            for (mode, numbers) in self.execution_modes(&entry_point) {
                let operands =
                    [id.clone(), mode.into()].into_iter().chain(numbers.into_iter().map(Operand::from));
                self.w.module.execution_modes.push(Instruction::new(
                    Code::ExecutionMode,
                    None,
                    None,
                    operands.collect(),
                ));
            }
        }
    }

    fn execution_modes(&mut self, entry_point: &EntryPoint) -> Vec<(ExecutionMode, Vec<u32>)> {
        let EntryPoint { kernel, uses_subgroups, reconverges, .. } = *entry_point;
        let mut modes = Vec::new();
        if self.model == Model::Kernel {
            modes.push((ExecutionMode::ContractionOff, Vec::new()));
            if self.has_float_type(32) && Subnormals::of(self.module, kernel, Type::F32) == Subnormals::Keep {
                self.try_require(Feature::DenormalsF32);
            }
            let block = self
                .module
                .attr(kernel, launch::BLOCK_SIZE)
                .and_then(|sizes| sizes.as_dense_array(self.module));
            if let Some(&[x, y, z]) = block {
                modes.push((ExecutionMode::LocalSize, vec![x as u32, y as u32, z as u32]));
            }
            if let (true, Some(size)) = (uses_subgroups, self.target.subgroup_size) {
                modes.push((ExecutionMode::SubgroupSize, vec![size]));
            }
            return modes;
        }
        if reconverges && self.try_require(Feature::MaximalReconvergence) {
            modes.push((ExecutionMode::MaximallyReconvergesKHR, Vec::new()));
        }
        let mut kept = BTreeSet::new();
        for (width, denormals) in
            [(16, Feature::DenormalsF16), (32, Feature::DenormalsF32), (64, Feature::DenormalsF64)]
        {
            if !self.has_float_type(width) {
                continue;
            }
            if self.target.has(Feature::FloatControls) {
                modes.push((ExecutionMode::SignedZeroInfNanPreserve, vec![width]));
                modes.push((ExecutionMode::RoundingModeRTE, vec![width]));
            }
            if width == 16 {
                // Nothing emulates the subnormal numbers of native `f16`, so the device has to keep them.
                self.relied_on = self.relied_on.with(denormals, true);
                kept.insert(width);
            } else if self.try_require(denormals) {
                kept.insert(width);
            } else if self.try_require(Feature::DenormalsWithF16) {
                kept.insert(16);
            }
        }
        modes.extend(kept.into_iter().map(|width| (ExecutionMode::DenormPreserve, vec![width])));
        modes
    }

    fn has_float_type(&self, width: u32) -> bool {
        let is_type = |it: &Instruction| it.class.opcode == Code::TypeFloat && it.operands[0] == width.into();
        self.w.module.types_global_values.iter().any(is_type)
    }
}
