//! Passes on the whole program: linking, debug info, address spaces and validation.

mod devirtualize;
mod forward_by_value;
mod infer_address_spaces;
mod infer_convergent;
mod internalize;
mod legalize_names;
mod link;
mod overlay;
mod repair_debug_info;
mod validate_kernels;

pub use devirtualize::Devirtualize;
pub use forward_by_value::ForwardByValue;
pub use infer_address_spaces::InferAddressSpaces;
pub use infer_convergent::InferConvergent;
pub use internalize::Internalize;
use kopt_ir::{Body, Op, Registry, Type};
pub use legalize_names::LegalizeNames;
pub use link::{kernel_names, link, mark_kernels};
pub use repair_debug_info::RepairDebugInfo;
pub use validate_kernels::ValidateKernels;

/// Closes a flat module. It precedes raising, so that code which no kernel needs has no say.
pub const FIRST: &str = "internalize,repair-debug-info";

/// Follows raising, and precedes inlining.
pub const STAGE: &str = "infer-convergent";

/// Follows inlining, and removes function pointers.
pub const RESOLVE: &str = "devirtualize{optimize=true}";

/// Follows whatever leaves generic pointers in inlined code.
pub const SPACES: &str = "forward-by-value,infer-address-spaces";

/// Ends the optimization of the middle level.
pub const VALIDATE: &str = "validate-kernels,legalize-names";

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<Devirtualize>()
        .with_pass::<ForwardByValue>()
        .with_pass::<InferAddressSpaces>()
        .with_pass::<InferConvergent>()
        .with_pass::<Internalize>()
        .with_pass::<LegalizeNames>()
        .with_pass::<RepairDebugInfo>()
        .with_pass::<ValidateKernels>()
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
