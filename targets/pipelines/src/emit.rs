//! From a legal module to code.

use kopt_ir::{Body, Result};
use kopt_launch::Program;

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

/// The code of a module that its target's pipeline has run on.
pub fn emit(module: &Body, options: Option<&TargetOptions>, _emit: Emit) -> Result<Vec<u8>> {
    program(module, options).map(|program| program.to_bundle())
}

/// The code of a module that its target's pipeline has run on, with all that a launch needs to know.
pub fn program(module: &Body, _options: Option<&TargetOptions>) -> Result<Program> {
    kopt_interp::describe(module)
}
