//! Writes legal IR as LLVM text, one op at a time, and has LLVM compile it.
//!
//! The text is the same for every LLVM that we support: intrinsics are called without their type
//! suffixes, which the parser adds, and the data layout comes from the target machine.

mod batch;
mod function;
mod globals;
mod limits;
mod metadata;
mod module;
mod pointers;
mod signature;
mod types;

use kopt_dialects::target::{self, Target};
use kopt_ir::{Body, Code, Diagnostic, Loc, Result};
use kopt_libllvm::LlvmError;

use self::batch::Batch;
pub use self::function::Function;
pub use self::globals::{Extent, Placement};
pub(crate) use self::types::{constant_cast, quoted, with_suffix};
use crate::compile::join;
use crate::{Isa, Machine, Output, compile};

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

/// Compiles a module that its target's pipeline has made legal, with that target's `isa`.
pub fn emit(ir: &Body, isa: &dyn Isa, options: &EmitOptions<'_>) -> Result<Vec<u8>> {
    let target = Target::of_module(ir)?;
    if let Some(limit) = isa.max_workgroup_bytes(&target) {
        limits::check_workgroup_memory(ir, &target, limit)?;
    }
    let machine = isa.machine(ir, &target)?;
    isa.generate(&Job { ir, target, isa, machine, options: *options })
}

/// A module that is to be compiled, and how.
pub struct Job<'a> {
    /// The module.
    pub ir: &'a Body,
    /// Its target.
    pub target: Target,
    /// What is to be made of it.
    pub options: EmitOptions<'a>,
    isa: &'a dyn Isa,
    machine: Machine,
}

impl Job<'_> {
    /// Writes the whole module, and has LLVM give it in the form `output`. Batches of kernels are optimized in parallel.
    pub fn compile(&self, output: Output) -> Result<Vec<u8>> {
        let batches = self.batches();
        if let [whole] = &batches[..] {
            return self.compile_batch(whole, output);
        }
        let parts = self.compile_each(batches, Output::Bitcode)?;
        join(&parts[0], &parts[1..], &self.machine, output).map_err(|error| explain(self.ir, &error))
    }

    pub(crate) fn batches(&self) -> Vec<Batch> {
        // Line tables and what is linked from libdevice belong to a whole file.
        let is_whole = self.options.debug || self.options.libdevice.is_some();
        if is_whole { vec![Batch::whole(self.ir)] } else { Batch::split(self.ir) }
    }

    pub(crate) fn compile_each(&self, batches: Vec<Batch>, output: Output) -> Result<Vec<Vec<u8>>> {
        // Any batch is worth a thread.
        self.ir
            .map_parallel(batches, usize::MAX, |batch| self.compile_batch(&batch, output))
            .into_iter()
            .collect()
    }

    fn compile_batch(&self, batch: &Batch, output: Output) -> Result<Vec<u8>> {
        let text = module::write(self, batch)?;
        compile(&text, &self.machine, self.options.libdevice, output)
            .map_err(|error| explain(self.ir, &error))
    }
}

/// LLVM knows nothing of the user's source. What it can refuse of legal IR are the intrinsics and
/// assembly that we pass through, so the diagnostic points at those.
fn explain(ir: &Body, error: &LlvmError) -> Diagnostic {
    let message = error.to_string();
    if let LlvmError::Unavailable(_) = error {
        return Diagnostic::error(Loc::UNKNOWN, message).with_code(Code::NoLlvm);
    }
    let is_suspect = |body: &Body, op| match body.cast::<target::Intrinsic>(op) {
        Some(intrinsic) => message.contains(intrinsic.name(body).as_str(body)),
        None => body.is::<target::Asm>(op) && (message.contains("asm") || message.contains("constraint")),
    };
    let suspect_in =
        |(_, body): (_, &Body)| body.walk().find(|&op| is_suspect(body, op)).map(|op| body.loc(op));
    Diagnostic::error(ir.bodies().find_map(suspect_in).unwrap_or(Loc::UNKNOWN), message)
}
