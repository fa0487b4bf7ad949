//! An MLIR-style IR and pass-pipeline framework for GPU kernels.
//!
//! A [`Compiler`] takes MLIR or LLVM IR to PTX, SPIR-V or native code, and [runs](Compiler::run) it. A
//! [`Compilation`] does the same step by step, also on IR that you build. The library prints nothing and
//! never exits: diagnostics come back as [`Message`]s, and a panic as an [`Error`].
//!
//! Depend on this crate alone. What its documentation shows is kept stable; the `kopt-*` crates behind it
//! may change in any release.
//!
//! Your own pass, among kopt's:
//!
//! ```
//! use kopt::dialects::arith::{FastMath, FloatBinary};
//! use kopt::ir::pass::{Pass, PassContext, Pipeline};
//! use kopt::ir::{Body, pass};
//! use kopt::{Compiler, Input, Options, Passes, passes};
//!
//! /// Lets products and sums be fused.
//! #[pass("allow-fusion", on = Functions, inexact)]
//! struct AllowFusion {}
//!
//! impl Pass for AllowFusion {
//!     fn run(&self, ir: &mut Body, _: &PassContext) -> kopt::ir::Result<()> {
//!         for op in ir.all_ops() {
//!             if ir.family::<FloatBinary>(op).is_some() {
//!                 FastMath::CONTRACT.apply(ir, op);
//!             }
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let mut options = Options::default();
//! let pipeline = Pipeline::default().pass(passes::Cse::default()).pass(AllowFusion {});
//! options.pipeline = Some(Passes::Typed(pipeline));
//!
//! let compiler = Compiler::default();
//! let mut compilation = compiler.start(options);
//! let source = "func.func @square(%x: f32) -> f32 { %y = arith.mulf %x, %x : f32  return %y : f32 }";
//! let mut module = compilation.read(vec![Input::new("square.mlir", source)])?;
//! compilation.run_passes(&mut module)?;
//! assert!(module.to_string().contains("fastmath<contract>"));
//! # Ok::<(), kopt::Error>(())
//! ```

#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the tools use more of the crate's insides"))]

mod activity;
mod all_errors;
mod cache;
#[cfg(feature = "cli")]
pub mod cli;
mod compilation;
mod compiler;
mod error;
mod host_text;
mod input;
mod message;
mod options;
pub mod passes;
mod program;
mod run;
mod tuning;
mod variants;
mod worker;

pub use cache::{Cache, CacheStatistics};
pub use compilation::Compilation;
pub use compiler::{Compiled, Compiler, Emitted};
pub use error::{Error, Result};
pub use input::Input;
pub use kopt_describe::describe;
pub use kopt_libllvm::{LlvmError, LlvmInfo, llvm_info};
pub use kopt_targets::{Emit, Schedule, TargetOptions};
pub use message::Message;
pub use options::{Options, Passes};
pub use program::Executable;
pub use tuning::{Progress, Step};
pub use variants::HotKernels;
#[doc(inline)]
pub use {
    kopt_devices as devices, kopt_dialects as dialects, kopt_interp as interp, kopt_ir as ir,
    kopt_languages as languages, kopt_launch as launch, kopt_passes::analysis, kopt_runtime as runtime,
};

/// What a target of your own implements, and the emitters that it can use.
pub mod targets {
    pub use kopt_targets::{Backend, Chip, Emitter, Llvm, Spirv, Tuning};
}

/// How an op becomes LLVM IR, and how the instruction sets of `cuda`, `amdgpu` and `host` differ.
pub mod llvm {
    pub use kopt_llvm::{
        Amdgpu, Collectives, EmitLlvm, EmitOptions, Extent, Function, Isa, Job, Machine, Nvptx, Output,
        Placement, X86,
    };
}

/// How an op becomes SPIR-V, for `opencl` and `vulkan`.
pub mod spirv {
    pub use kopt_spirv::{EmitSpirv, Emitter, Model, Operand, Writer, spirv};
}

/// Modules to and from `melior`'s.
#[cfg(feature = "mlir")]
pub mod mlir {
    pub use kopt_mlir::{from_melior, melior, to_melior};
}

/// Every dialect and pass of kopt. Add your own to it, and hand it to [`Compiler::new`] or to a [tool](cli).
pub fn registry() -> ir::Registry {
    kopt_interp::register(kopt_targets::registry()).with_pass::<kopt_mlir::RunUpstream>()
}

/// The version of kopt.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
