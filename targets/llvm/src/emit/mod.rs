//! Writes legal IR as LLVM text, one op at a time, and has LLVM compile it.
//!
//! The text is the same for every LLVM that we support: intrinsics are called without their type
//! suffixes, which the parser adds, and the data layout comes from the target machine.

mod arithmetic;
mod atomics;
mod batches;
mod control;
mod function;
mod globals;
mod gpu;
mod host;
mod machine;
mod memory;
mod metadata;
mod module;
mod ptx;
mod wrapping;

use kopt_dialects::target::{self, Arch, Target};
use kopt_ir::{Body, Diagnostic, Loc, Result};

use self::batches::Batch;
use kopt_libllvm::LlvmError;

use crate::{Output, compile};

/// What [`emit`] makes.
#[derive(Clone, Copy, Debug)]
pub struct EmitOptions<'a> {
    /// The form of the result. For `cuda`, an object is PTX too.
    pub output: Output,
    /// Whether it has line tables.
    pub debug: bool,
    /// The bitcode of NVIDIA's math library, if the module calls it.
    pub libdevice: Option<&'a [u8]>,
}

/// Compiles a module that the pipeline of `cuda`, `amdgpu` or `host` has made legal.
pub fn emit(ir: &Body, options: &EmitOptions<'_>) -> Result<Vec<u8>> {
    let target = Target::of_module(ir)?;
    let machine = machine::machine(&target)?;
    let generate = |batch: &Batch, output| {
        let text = module::write(ir, batch, &target, options)?;
        compile(&text, &machine, options.libdevice, output).map_err(|error| explain(ir, &error))
    };
    if target.arch != Arch::Cuda || !matches!(options.output, Output::Assembly | Output::Object) {
        return generate(&Batch::whole(ir), options.output);
    }
    // Line tables and what is linked from libdevice belong to a whole file.
    let batches =
        if options.debug || options.libdevice.is_some() { vec![Batch::whole(ir)] } else { Batch::split(ir) };
    // Any batch is worth a thread.
    let parts = ir.map_parallel(batches, usize::MAX, |batch| generate(&batch, Output::Assembly));
    Ok(ptx::fix_up(&ptx::join(parts.into_iter().collect::<Result<_>>()?)))
}

/// LLVM knows nothing of the user's source. What it can refuse of legal IR are the intrinsics and
/// assembly that we pass through, so the diagnostic points at those.
fn explain(ir: &Body, error: &LlvmError) -> Diagnostic {
    let message = error.to_string();
    let is_suspect = |body: &Body, op| match body.cast::<target::Intrinsic>(op) {
        Some(intrinsic) => message.contains(intrinsic.name(body).as_str(body)),
        None => body.is::<target::Asm>(op) && (message.contains("asm") || message.contains("constraint")),
    };
    let suspect_in =
        |(_, body): (_, &Body)| body.walk().find(|&op| is_suspect(body, op)).map(|op| body.loc(op));
    Diagnostic::error(ir.bodies().find_map(suspect_in).unwrap_or(Loc::UNKNOWN), message)
}

/// Bytes as an LLVM string.
fn quoted(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::from('"');
    for &byte in bytes.as_ref() {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => text.push(byte.into()),
            _ => text += &format!("\\{byte:02X}"),
        }
    }
    text + "\""
}
