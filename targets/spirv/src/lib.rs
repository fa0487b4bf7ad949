//! Writes legal IR as SPIR-V: in the Kernel model for OpenCL, and in the Shader model for Vulkan.
//!
//! It translates one op at a time and refuses what [`kopt_lowering::shader`] and legalization should have
//! removed. The calling conventions are in `docs/targets-spirv.md`.

mod arguments;
mod arithmetic;
mod atomics;
mod built_ins;
mod eager_loads;
mod emitter;
mod entry;
mod function;
mod memory;
mod needs;
mod subgroups;
mod writer;

use kopt_dialects::target::{Arch, Feature, Target};
use kopt_ir::{Body, Diagnostic, Result};
use kopt_lowering::shader::ProgramData;
use rspirv::binary::{Assemble, Disassemble};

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

/// The two dialects of SPIR-V.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Model {
    /// OpenCL's: any control flow, and real pointers.
    Kernel,
    /// Vulkan's: structured control flow, buffers by address, and arrays for all other memory.
    Shader,
}

/// Emits `module`, which has been through the standard pipeline of the `opencl` or the `vulkan` target.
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
    emitter::Emitter::new(module, target, model, options).run()
}
