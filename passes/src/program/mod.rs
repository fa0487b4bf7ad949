//! Passes on the whole program: linking, debug info, address spaces and validation.

mod link;
mod overlay;

use kopt_ir::{Body, Op, Registry, Type};
pub use link::{kernel_names, link, mark_kernels};

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
}

/// A symbol of C++ or Rust as its source spells it; any other as it is.
pub fn demangle(symbol: &str) -> String {
    let as_rust = rustc_demangle::try_demangle(symbol).ok().map(|name| format!("{name:#}"));
    let as_cpp = || cpp_demangle::Symbol::new(symbol).ok()?.demangle(&Default::default()).ok();
    as_rust.or_else(|| symbol.starts_with("_Z").then(as_cpp)?).unwrap_or_else(|| symbol.to_owned())
}

fn signature_text(ir: &Body, function: Op) -> String {
    let signature = ir.signature(function);
    format!("'{}'", Type::function(ir, &signature.inputs, &signature.results).display(ir))
}
