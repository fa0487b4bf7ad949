//! The standard pipeline of each target, and the way from its result to code.

mod assumptions;
mod emit;
mod options;
mod set_target;
mod specialize;
mod standard;
mod units;

pub use assumptions::assume_launches;
pub use emit::{Emit, emit, uses_llvm};
use kopt_ir::Registry;
pub use options::TargetOptions;
use set_target::SetTarget;
pub use standard::{interpreter_pipeline, last_passes, legalizing_passes};
pub use units::units;

/// Every dialect and pass of kopt.
pub fn registry() -> Registry {
    let crates =
        [kopt_dialects::register, kopt_passes::register, kopt_lowering::register, kopt_languages::register];
    crates
        .into_iter()
        .fold(Registry::default(), |registry, register| register(registry))
        .with_pass::<SetTarget>()
}
