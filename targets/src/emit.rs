//! From a legal module to code. All that a launch needs to know is read off the same module.

use kopt_dialects::launch;
use kopt_dialects::target::Target;
use kopt_ir::{Body, Result};
use kopt_launch::Program;

use crate::{TargetOptions, backend};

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
    let options = options.cloned().unwrap_or_else(|| TargetOptions::new(&target.to_string()));
    match emit {
        Emit::Bundle => Ok(program(module, &target, &options)?.to_bundle()),
        _ => backend::of_module(module)?.emitter().emit(module, &target, &options, emit),
    }
}

/// As [`emit`], ready for a device.
fn program(module: &Body, target: &Target, options: &TargetOptions) -> Result<Program> {
    let mut program = kopt_describe::describe(module)?;
    program.target = target.arch.keyword().to_owned();
    crate::assumptions::read(module, &mut program.kernels)?;
    program.subgroup_size = if target.has_native_subgroups() { target.subgroup_size } else { None };
    program.heap_size = module
        .attr(module.root(), launch::HEAP_SIZE)
        .and_then(|size| size.as_int(module))
        .map_or(0, |size| size.low_u64());
    program.chip = target.chip.clone();
    backend::of_module(module)?.emitter().complete(module, target, options, &mut program)?;
    Ok(program)
}

/// Whether the code of `module` comes from LLVM.
pub fn uses_llvm(module: &Body) -> bool {
    backend::of_module(module).is_ok_and(|backend| backend.emitter().uses_llvm())
}
