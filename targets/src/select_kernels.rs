//! Leaves out the kernels that nobody will launch, so that they neither block nor slow the others.

use kopt_dialects::gpu;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Code, Diagnostic, Loc, Result, SymbolTable, Traits, pass};
use rustc_hash::FxHashSet;

/// Erases the kernels of a flat module but for those named and those that they reach, with the functions that only
/// the erased ones needed. A name is spelled as in a launch file.
#[pass("select-kernels", on = Module)]
pub(crate) struct SelectKernels {
    /// The kernels to keep. With none, all stay.
    pub names: Vec<String>,
}

impl Pass for SelectKernels {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        if self.names.is_empty() {
            return Ok(());
        }
        let described = kopt_describe::describe(module)?.kernels;
        let described: Vec<_> = described.iter().collect();
        let kernels: Vec<_> = kopt_describe::kernels(module).map(|(_, kernel)| kernel).collect();
        if kernels.len() > gpu::kernels(module).len() {
            let error = module.error(module.root(), "has kernels in modules of their own");
            return Err(error.with_help("run 'extract-device-code' first"));
        }
        // A global may hold the address of a function.
        let mut roots: Vec<_> = module.top_level().filter(|&op| !module.has(op, Traits::FUNCTION)).collect();
        let mut seen = FxHashSet::default();
        for name in self.names.iter().filter(|&name| seen.insert(name)) {
            let index = kopt_abi::find_kernel(name, &described).map_err(|error| {
                Diagnostic::error(Loc::UNKNOWN, error.message).with_code(Code::UnknownKernel)
            })?;
            roots.push(kernels[index]);
        }
        let needed = SymbolTable::of(module).reachable(module, roots);
        let unneeded: Vec<_> = module.top_level().filter(|op| !needed.contains(op)).collect();
        cx.count("erased functions", unneeded.len());
        module.erase_all(&unneeded);
        Ok(())
    }
}
