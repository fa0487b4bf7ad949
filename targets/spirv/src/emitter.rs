//! The state of one emission, the types, and the module's header.

use indexmap::IndexMap;
use kopt_dialects::gpu;
use kopt_dialects::mem::Space;
use kopt_dialects::target::{Feature, Features, Target};
use kopt_ir::{Body, Code, Diagnostic, Ident, Loc, Result, SymbolTable, Type};
use kopt_lowering::shader;
use rspirv::dr::{Instruction, ModuleHeader, Operand};
use rspirv::spirv::{self, AddressingModel, BuiltIn, MemoryModel, StorageClass, Word};
use rustc_hash::FxHashMap;

use crate::function::FunctionEmitter;
use crate::memory::Variable;
use crate::writer::Writer;
use crate::{Model, Options, Output, needs};

/// The most ids that every consumer of SPIR-V takes.
const MAX_ID_BOUND: Word = 4_194_303;

/// What the kernels of a module share.
pub(crate) struct Emitter<'a> {
    pub module: &'a Body,
    pub symbols: SymbolTable,
    pub target: Target,
    pub model: Model,
    pub options: Options,
    pub w: Writer,
    pub globals: FxHashMap<Ident, Variable>,
    pub built_ins: IndexMap<BuiltIn, Word>,
    /// The specialization constants, by their ids.
    pub launch_constants: [Option<Word>; 4],
    /// The features that the code relies on and no capability stands for.
    pub relied_on: Features,
}

impl<'a> Emitter<'a> {
    pub(crate) fn new(module: &'a Body, target: Target, model: Model, options: Options) -> Self {
        Self {
            module,
            symbols: SymbolTable::of(module),
            target,
            model,
            options,
            w: Writer::default(),
            globals: FxHashMap::default(),
            built_ins: IndexMap::new(),
            launch_constants: [None; 4],
            relied_on: Features::default(),
        }
    }

    pub(crate) fn run(mut self) -> Result<Output> {
        let module = self.module;
        let kernels = gpu::kernels(module).into_iter().filter(|&kernel| !module.is_declaration(kernel));
        let entry_points =
            kernels.map(|kernel| FunctionEmitter::emit(&mut self, kernel)).collect::<Result<_>>()?;
        self.write_entry_points(entry_points);
        self.finish()
    }

    /// The error for something that this target cannot do.
    pub(crate) fn refusal(&self, loc: Loc, what: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(loc, format!("{what} is not supported on {}", self.target))
    }

    /// Refuses the code at `loc`, which needs `feature`, if the target lacks that.
    pub(crate) fn require(&self, feature: Feature, loc: Loc) -> Result<()> {
        if self.target.has(feature) {
            return Ok(());
        }
        let message = format!("this needs the feature '{}', which {} lacks", feature.keyword(), self.target);
        Err(Diagnostic::error(loc, message).with_code(Code::MissingFeature))
    }

    /// The storage class of pointers into `space`. Constant memory is ordinary global memory, since SPIR-V's
    /// own has no generic pointers.
    pub(crate) fn storage_class(&self, space: Space) -> StorageClass {
        match (space, self.model) {
            (Space::Global | Space::Constant, Model::Kernel) => StorageClass::CrossWorkgroup,
            (Space::Generic, Model::Kernel) => StorageClass::Generic,
            (Space::Global | Space::Constant | Space::Generic, Model::Shader) => {
                StorageClass::PhysicalStorageBuffer
            }
            (Space::Workgroup, _) => StorageClass::Workgroup,
            (Space::Private | Space::Param, _) => StorageClass::Function,
        }
    }

    /// A pointer to bytes, which is what every pointer is in the Kernel model between accesses.
    pub(crate) fn byte_pointer(&mut self, class: StorageClass) -> Word {
        let byte = self.w.int(8);
        self.w.pointer(class, byte)
    }

    /// The SPIR-V type of values of type `ty`. In the Shader model a buffer's address is a number.
    pub(crate) fn type_id(&mut self, ty: Type, loc: Loc) -> Result<Word> {
        let cx = self.module;
        let optional = [
            (Type::I8, Feature::Int8),
            (Type::I16, Feature::Int16),
            (Type::F16, Feature::F16),
            (Type::F64, Feature::F64),
        ];
        optional
            .into_iter()
            .filter(|&(of, _)| of == ty)
            .try_for_each(|(_, feature)| self.require(feature, loc))?;
        let class = Space::of_type(cx, ty).map(|space| self.storage_class(space));
        Ok(match (ty, ty.int_or_index_width(), ty.lanes(cx), class) {
            (_, Some(width @ (1 | 8 | 16 | 32 | 64)), ..) => self.w.int(width),
            (Type::F16, ..) => self.w.float(16),
            (Type::F32, ..) => self.w.float(32),
            (Type::F64, ..) => self.w.float(64),
            (_, _, Some(lanes @ (2 | 4)), _) => {
                let lane = self.type_id(ty.scalar(cx), loc)?;
                self.w.vector(lane, lanes as u32)
            }
            (.., Some(StorageClass::PhysicalStorageBuffer)) => self.w.int(64),
            (.., Some(class)) if self.model == Model::Kernel => self.byte_pointer(class),
            _ => return Err(self.refusal(loc, format_args!("a value of type '{}'", ty.display(cx)))),
        })
    }

    fn finish(mut self) -> Result<Output> {
        let loc = self.module.loc(self.module.root());
        if self.w.bound() > MAX_ID_BOUND {
            return Err(self.refusal(loc, format_args!("a module of more than {MAX_ID_BOUND} values")));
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
        let extensions = needs::extensions(&capabilities).into_iter();
        module.extensions = extensions.map(|name| plain(spirv::Op::Extension, vec![name.into()])).collect();

        let needed = capabilities.iter().filter_map(|&capability| needs::feature(capability));
        let features: Vec<Feature> =
            needed.fold(self.relied_on, |all, it| all.with(it, true)).iter().collect();
        features.iter().try_for_each(|&feature| self.require(feature, loc))?;
        Ok(Output { module, features, data: shader::program_data(self.module) })
    }
}
