//! An MLIR-style IR and pass-pipeline framework for GPU kernels.

mod activity;
mod cached;
pub mod cli;
mod compilation;
mod compiler;
mod input;
mod message;
mod options;
mod worker;

pub use compilation::Compilation;
pub use compiler::{Compiled, Compiler, Emitted};
pub use input::Input;
pub use kopt_llvm::{LlvmInfo, llvm_info};
pub use kopt_pipelines::cache::{Cache, Statistics as CacheStatistics};
pub use kopt_pipelines::{Emit, TargetOptions, registry};
pub use message::{Error, Message};
pub use options::{Options, Passes};
pub use {
    kopt_devices as devices, kopt_dialects as dialects, kopt_interp as interp, kopt_ir as ir,
    kopt_launch as launch,
};

/// The version of kopt.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The result of anything that can refuse its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;
