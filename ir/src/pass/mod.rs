//! Passes, the pipelines that order them, and the manager that runs those.

mod context;
mod instrument;
mod lockstep;
mod manager;
mod options;
mod parse;
mod pipeline;

pub use context::{Analysis, PassContext};
pub use instrument::{Instrumentation, PassOutcome, Schedule};
pub use manager::PassManager;
pub use options::OptionValue;
pub use pipeline::{Pipeline, Steps};

use crate::{Body, Context, OpDef, Result};

/// A transformation or a check. Declare one with [`pass`](macro@crate::pass).
pub trait Pass: PassOptions + Send + Sync + 'static {
    /// Does the work on one body. Changes are noticed without being reported.
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()>;

    /// Refuses options that make no sense, when a pipeline is parsed.
    fn check_options(&self, _cx: &Context) -> Result<()> {
        Ok(())
    }

    /// The ops that it replaces by others, wherever the target's emitter does not take them.
    fn lowers(&self) -> Vec<&'static OpDef> {
        Vec::new()
    }

    /// The steps that [`run`](Self::run) takes, if this pass only stands for others. Instrumentation sees each.
    fn steps(&self) -> Option<Pipeline> {
        None
    }
}

/// What [`pass`](macro@crate::pass) derives from a pass's struct.
pub trait PassOptions {
    /// The declaration.
    fn info(&self) -> &'static PassInfo;
    /// The fields, in the order of [`PassInfo::options`].
    fn options(&self) -> Vec<&dyn OptionValue>;
    /// The fields, to be set.
    fn options_mut(&mut self) -> Vec<&mut dyn OptionValue>;
}

/// The declaration of a pass.
pub struct PassInfo {
    /// Its name in pipelines.
    pub name: &'static str,
    /// The name of its struct.
    pub type_name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// What it runs on.
    pub on: On,
    /// Whether it may change rounding, or the order of atomic operations.
    pub inexact: bool,
    /// The name and doc comment of each option.
    pub options: &'static [(&'static str, &'static str)],
}

/// What a pass runs on.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum On {
    /// The module that its pipeline is anchored on, with all that is in it.
    Module,
    /// Each function with a body at or below the anchor, in parallel.
    Functions,
    /// Each body at or below the anchor, inner ones first: functions, declarations and modules.
    Bodies,
}

/// A pass as a registry holds it.
#[derive(Clone)]
pub struct PassDef {
    /// The declaration.
    pub info: &'static PassInfo,
    /// Makes the pass with its default options.
    pub make: fn() -> Box<dyn Pass>,
}

impl PassDef {
    pub(crate) fn of<P: Pass + Default>() -> Self {
        Self { info: P::default().info(), make: || Box::new(P::default()) }
    }
}
