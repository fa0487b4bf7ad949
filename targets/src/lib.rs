//! The targets: what each can do, its pipeline, and the way from that to code.

mod assumptions;
mod backend;
mod emit;
mod options;
mod schedule;
mod select_kernels;
mod set_target;
mod specialize;
pub mod standard;
mod units;

pub use assumptions::{assume, assume_launches};
pub use backend::{Backend, Chip, Emitter, Llvm, Spirv, Tuning};
pub use emit::{Emit, emit, uses_llvm};
use kopt_ir::Registry;
pub use options::TargetOptions;
pub use schedule::Schedule;
use select_kernels::SelectKernels;
use set_target::SetTarget;
pub use units::{is_self_contained, run_side_by_side, units};

/// Every dialect and pass of kopt.
pub fn registry() -> Registry {
    let crates = [
        kopt_dialects::register,
        kopt_passes::register,
        kopt_lowering::register,
        kopt_languages::register,
        kopt_llvm_import::register,
        kopt_llvm::register,
        kopt_spirv::register,
    ];
    crates
        .into_iter()
        .fold(Registry::default(), |registry, register| register(registry))
        .with_pass::<kopt_mlir::BufferizeUpstream>()
        .with_pass::<SelectKernels>()
        .with_pass::<SetTarget>()
}
