//! Which functions are kernels, where the user says so and the input does not.

use kopt_dialects::gpu;
use kopt_ir::{Body, Code, Diagnostic, Loc, Result, SymbolTable, Traits};

/// The names of the kernels at the top level of `module`. An LLVM overlay is imported with these as
/// kernels, so that its replacements take their parameters in the same way.
pub fn kernel_names(module: &Body) -> Vec<String> {
    let names = gpu::kernels(module).into_iter().filter_map(|kernel| module.symbol_name(kernel));
    names.map(|name| name.as_str(module).to_owned()).collect()
}

/// Makes the functions `names` of `module` kernels, as `--kernel` asks, or says which is not there.
pub fn mark_kernels(module: &mut Body, names: &[String]) -> Result<()> {
    let symbols = if names.is_empty() { SymbolTable::default() } else { SymbolTable::of(module) };
    let is_defined = |ir: &Body, op| ir.has(op, Traits::FUNCTION) && !ir.is_declaration(op);
    for name in names {
        let ident = module.ident(name);
        if let Some(function) = symbols.get(ident).filter(|&op| is_defined(module, op)) {
            gpu::mark_kernel(module, function);
            module.set_private(function, false);
            continue;
        }
        let nested = || module.nested_modules().into_iter().filter_map(|op| module.body(op));
        if !nested().any(|inner| SymbolTable::of(inner).get(ident).is_some()) {
            let defined = nested().chain([&*module]).flat_map(|ir| {
                ir.top_level()
                    .filter(|&op| is_defined(ir, op))
                    .filter_map(|op| Some(ir.symbol_name(op)?.as_str(ir)))
            });
            let error = Diagnostic::error(Loc::UNKNOWN, format!("no input defines the kernel '{name}'"));
            return Err(error.with_code(Code::UnknownKernel).with_nearest(name, defined));
        }
    }
    Ok(())
}
