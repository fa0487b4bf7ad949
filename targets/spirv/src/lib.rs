//! Writes legal IR as SPIR-V: in the Kernel model for OpenCL, and in the Shader model for Vulkan.
//!
//! It translates one op at a time, through the interface [`EmitSpirv`], and refuses what
//! [`kopt_lowering::shader`] and legalization should have removed. The calling conventions are in
//! `docs/targets-spirv.md`.

mod arguments;
mod atomics;
mod built_ins;
mod calls;
mod control;
mod eager_loads;
mod emitter;
mod entry;
mod floats;
mod function;
mod images;
mod integers;
mod memory;
mod module;
mod needs;
mod pointers;
mod subgroups;
mod types;
mod values;
mod variables;
mod writer;

pub use emitter::Emitter;
use kopt_dialects::target::{Arch, Feature, Target};
use kopt_ir::{Body, Diagnostic, Registry, Result};
use kopt_lowering::shader::ProgramData;
use rspirv::binary::{Assemble, Disassemble};
pub use rspirv::dr::Operand;
pub use rspirv::spirv;
pub use writer::Writer;

/// How an op becomes SPIR-V instructions. An op that reaches the emitter without this interface is refused.
///
/// The module's capabilities and extensions are derived from the instructions, so an op declares none.
///
/// ```
/// use kopt_ir::accept::I32;
/// use kopt_ir::{Attachments, Registry, Result, attach, op};
/// use kopt_spirv::{EmitSpirv, Emitter, spirv};
///
/// /// The number of set bits.
/// #[op("demo.count")]
/// #[traits(PURE)]
/// pub struct Count {
///     input: Operand<I32>,
///     #[fixed]
///     result: Output<I32>,
/// }
///
/// impl EmitSpirv for Count {
///     fn emit(&self, e: &mut Emitter) -> Result<()> {
///         let ir = e.ir();
///         let input = e.value(self.input(ir))?;
///         e.define(self.result(ir), spirv::Op::BitCount, &[input])
///     }
/// }
///
/// let registry = Registry::default().with_interface(|to: &mut Attachments<dyn EmitSpirv>| {
///     attach!(to, Count);
/// });
/// assert!(registry.implements::<dyn EmitSpirv>(Count::DEF));
/// ```
pub trait EmitSpirv {
    /// Appends the op's instructions to the current block, and gives each of its results an id.
    fn emit(&self, e: &mut Emitter) -> Result<()>;
}

/// Attaches [`EmitSpirv`] to the ops that are legal for OpenCL or Vulkan.
pub fn register(registry: Registry) -> Registry {
    let lists = [
        atomics::attach,
        built_ins::attach,
        calls::attach,
        control::attach,
        floats::attach,
        images::attach,
        integers::attach,
        memory::attach,
        pointers::attach,
        subgroups::attach,
        values::attach,
    ];
    lists.into_iter().fold(registry, Registry::with_interface)
}

/// How to emit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether to write `OpLine`.
    pub line_tables: bool,
}

/// A SPIR-V module.
#[derive(Debug)]
pub struct Output {
    module: rspirv::dr::Module,
    /// The optional features that a device needs to run it.
    pub features: Vec<Feature>,
    /// What the launch must put in the buffer of the program's globals, if there is one.
    pub data: Option<ProgramData>,
}

impl Output {
    /// The contents of a `.spv` file.
    pub fn bytes(&self) -> Vec<u8> {
        self.module.assemble().into_iter().flat_map(u32::to_le_bytes).collect()
    }

    /// The module as text.
    pub fn assembly(&self) -> String {
        self.module.disassemble() + "\n"
    }
}

/// The two execution models of SPIR-V that run kernels.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Model {
    /// OpenCL's: any control flow, and real pointers.
    Kernel,
    /// Vulkan's: structured control flow, buffers by address, and arrays for all other memory.
    Shader,
}

/// Emits `module`, which has been through the standard pipeline of the `opencl` or the `vulkan` target.
/// Its context needs the interfaces that [`register`] attaches.
pub fn emit(module: &Body, options: Options) -> Result<Output> {
    let target = Target::of_module(module)?;
    let model = match target.arch {
        Arch::Opencl => Model::Kernel,
        Arch::Vulkan => Model::Shader,
        _ => {
            return Err(Diagnostic::error(
                module.loc(module.root()),
                format!("{target} does not take SPIR-V"),
            ));
        }
    };
    Emitter::new(module, target, model, options).emit_module()
}
