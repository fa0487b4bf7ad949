//! The bridge to upstream MLIR: its passes, its bytecode and the syntax of its other dialects.
//!
//! IR crosses as generic text with locations. The bridge needs MLIR 22 to build, so it is behind the
//! cargo feature `mlir`; without that, everything here refuses and names the feature.

mod bufferize;
#[cfg_attr(feature = "mlir", path = "linked.rs")]
#[cfg_attr(not(feature = "mlir"), path = "absent.rs")]
mod upstream;

pub use bufferize::BufferizeUpstream;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Result, pass};
pub use upstream::*;

/// Whether this build has the bridge.
pub const IS_LINKED: bool = cfg!(feature = "mlir");

/// Runs a pipeline of upstream MLIR's passes on the module. It needs the cargo feature `mlir`.
///
/// kopt's own dialects are unregistered there. Ops that kopt lacks come back in generic form.
#[pass("run-upstream", on = Module, inexact)]
pub struct RunUpstream {
    /// The passes, as they would stand inside `builtin.module(...)`.
    pub pipeline: String,
}

impl Pass for RunUpstream {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let result = upstream::run(module, &self.pipeline, &mut |diagnostic| cx.emit(diagnostic))?;
        module.replace_with(result);
        Ok(())
    }
}
