//! Passes on the whole program: linking, debug info, address spaces and validation.

mod devirtualize;
mod forward_by_value;
mod infer_address_spaces;
mod infer_convergent;
mod internalize;
mod kernels;
mod legalize_names;
mod link;
mod lower_thread_locals;
mod names;
mod repair_debug_info;
mod run_constructors;
mod validate_kernels;

pub use devirtualize::Devirtualize;
pub use forward_by_value::ForwardByValue;
pub use infer_address_spaces::InferAddressSpaces;
pub use infer_convergent::InferConvergent;
pub use internalize::Internalize;
pub use kernels::{kernel_names, mark_kernels};
use kopt_ir::Registry;
pub use legalize_names::LegalizeNames;
pub use link::link;
pub use lower_thread_locals::LowerThreadLocals;
pub use names::demangle;
pub use repair_debug_info::RepairDebugInfo;
pub use run_constructors::{CLAIMS_GUARD, RunConstructors, finish_once, start_once};
pub use validate_kernels::ValidateKernels;
pub(crate) use validate_kernels::{LEAST_HOST_ADDRESS, literal_address};

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<Devirtualize>()
        .with_pass::<ForwardByValue>()
        .with_pass::<InferAddressSpaces>()
        .with_pass::<InferConvergent>()
        .with_pass::<Internalize>()
        .with_pass::<LegalizeNames>()
        .with_pass::<LowerThreadLocals>()
        .with_pass::<RepairDebugInfo>()
        .with_pass::<RunConstructors>()
        .with_pass::<ValidateKernels>()
}
