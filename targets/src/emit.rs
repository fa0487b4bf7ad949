//! From a legal module to code. All that a launch needs to know is read off the same module.

use kopt_dialects::launch;
use kopt_dialects::target::{Arch, Target};
use kopt_ir::{Body, Diagnostic, Loc, Result};
use kopt_launch::{Data, Program};
use kopt_llvm::Output;

use crate::TargetOptions;

/// The forms that compiled code can take.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Emit {
    /// PTX, SPIR-V or an object file.
    Code,
    /// The same as text.
    Asm,
    /// The optimized LLVM module as text.
    Llvm,
    /// The optimized LLVM module as bitcode.
    Bitcode,
    /// The code with all that a launch needs to know.
    Bundle,
}

/// The code of a module that its target's pipeline has run on. The target is the module's own;
/// `options` only add what concerns emission.
pub fn emit(module: &Body, options: Option<&TargetOptions>, emit: Emit) -> Result<Vec<u8>> {
    let target = Target::of_module(module).map_err(|error| error.with_help("choose one with --target"))?;
    match (emit, uses_llvm(target.arch)) {
        (Emit::Bundle, _) => Ok(program(module, options)?.to_bundle()),
        (Emit::Code, true) => through_llvm(module, options, Output::Object),
        (Emit::Asm, true) => through_llvm(module, options, Output::Assembly),
        (Emit::Llvm, true) => through_llvm(module, options, Output::Text),
        (Emit::Bitcode, true) => through_llvm(module, options, Output::Bitcode),
        (Emit::Code, false) => Ok(spirv(module, options)?.bytes()),
        (Emit::Asm, false) => Ok(spirv(module, options)?.assembly().into_bytes()),
        (Emit::Llvm | Emit::Bitcode, false) => Err(Diagnostic::error(
            Loc::UNKNOWN,
            format!("the target {target} does not go through LLVM, so there is no LLVM module"),
        )),
    }
}

/// As [`emit`], ready for a device.
fn program(module: &Body, options: Option<&TargetOptions>) -> Result<Program> {
    let target = Target::of_module(module)?;
    let mut program = kopt_describe::describe(module)?;
    program.target = match target.arch {
        Arch::Cuda => kopt_launch::Target::Cuda,
        Arch::Amdgpu => kopt_launch::Target::Amdgpu,
        Arch::Opencl => kopt_launch::Target::Opencl,
        Arch::Vulkan => kopt_launch::Target::Vulkan,
        Arch::Host => kopt_launch::Target::Host,
    };
    crate::assumptions::read(module, &mut program.kernels)?;
    program.subgroup_size = target.subgroup_size;
    program.heap_size = module
        .attr(module.root(), launch::HEAP_SIZE)
        .and_then(|size| size.as_int(module))
        .map_or(0, |size| size.low_u64());
    if uses_llvm(target.arch) {
        program.code = through_llvm(module, options, Output::Object)?;
    } else {
        let output = spirv(module, options)?;
        program.code = output.bytes();
        program.features = output.features.iter().map(|feature| feature.keyword().to_owned()).collect();
        program.data = output.data.map(|data| Data::new(data.bytes, data.relocations));
    }
    program.chip = target.chip;
    Ok(program)
}

/// Whether code for `arch` comes from LLVM.
pub fn uses_llvm(arch: Arch) -> bool {
    !matches!(arch, Arch::Opencl | Arch::Vulkan)
}

fn spirv(module: &Body, options: Option<&TargetOptions>) -> Result<kopt_spirv::Output> {
    kopt_spirv::emit(
        module,
        kopt_spirv::Options { line_tables: options.is_some_and(|options| options.line_tables) },
    )
}

fn through_llvm(module: &Body, options: Option<&TargetOptions>, output: Output) -> Result<Vec<u8>> {
    let debug = options.is_some_and(|options| options.line_tables);
    let libdevice = options.and_then(|options| options.libdevice.as_deref());
    kopt_llvm::emit(module, &kopt_llvm::EmitOptions { output, debug, libdevice })
}
