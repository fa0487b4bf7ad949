//! The names of symbols: showing them in messages, and changing them.

use kopt_dialects::mem::linkage;
use kopt_dialects::{gpu, launch};
use kopt_ir::{Body, Ident, Op, SymbolTable, Type};
use rustc_hash::FxHashMap;

/// A symbol of C++ or Rust as its source spells it; any other as it is.
pub fn demangle(symbol: &str) -> String {
    let as_rust = rustc_demangle::try_demangle(symbol).ok().map(|name| format!("{name:#}"));
    let as_cpp = || cpp_demangle::Symbol::new(symbol).ok()?.demangle(&Default::default()).ok();
    as_rust.or_else(|| symbol.starts_with("_Z").then(as_cpp)?).unwrap_or_else(|| symbol.to_owned())
}

pub(super) fn signature_text(ir: &Body, function: Op) -> String {
    let signature = ir.signature(function);
    format!("'{}'", Type::function(ir, &signature.inputs, &signature.results).display(ir))
}

/// Renames symbols and the references to them. A kernel or an exported global remembers the name that the
/// host knows it by.
pub(super) fn rename(module: &mut Body, table: &SymbolTable, renamed: &FxHashMap<Ident, Ident>) {
    if renamed.is_empty() {
        return;
    }
    module.rename_references(&|name| renamed.get(&name).copied());
    for (name, op) in table.iter() {
        let Some(&fresh) = renamed.get(&name) else { continue };
        let is_known = gpu::is_kernel(module, op) || linkage::is_exported(module, op);
        if is_known && module.attr(op, launch::NAME).is_none() {
            module.set_attr(op, launch::NAME, module.named_attr(op, "sym_name"));
        }
        module.set_symbol_name(op, fresh);
    }
}
