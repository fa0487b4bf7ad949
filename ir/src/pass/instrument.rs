//! Watching a pipeline run.

use std::time::Duration;

use super::{Pass, Pipeline};
use crate::{Body, Result};

/// How much an [`Instrumentation`] constrains the order of work. The results are the same under each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Schedule {
    /// Functions run in parallel, each through as many passes as it can.
    Parallel,
    /// One function after another.
    Ordered,
    /// Each pass runs on the whole module before the next starts, and the step hooks are called.
    Lockstep,
}

/// What one run of a pass on one body did.
#[non_exhaustive]
pub struct PassOutcome<'a> {
    /// Whether it changed the body.
    pub changed: bool,
    /// Whether it failed, or left the body invalid.
    pub failed: bool,
    /// How long it took, verification aside. A pass that stands for [others](Pass::steps) takes no time of its own.
    pub time: Duration,
    /// What it [counted](super::PassContext::count).
    pub statistics: &'a [(&'static str, u64)],
}

/// Hooks that a [`PassManager`](super::PassManager) calls. The default of each does nothing.
pub trait Instrumentation: Send + Sync {
    /// The order of work that the hooks need.
    fn schedule(&self) -> Schedule {
        Schedule::Parallel
    }

    /// Before `pass` runs on the body `ir`.
    fn before_pass(&self, _pass: &dyn Pass, _ir: &Body) {}

    /// After `pass` has run on the body `ir`.
    fn after_pass(&self, _pass: &dyn Pass, _ir: &Body, _outcome: &PassOutcome) {}

    /// In lockstep: before `step`, which holds `pass` alone, runs on the top-level `module`.
    fn before_step(&self, _pass: &dyn Pass, _step: &Pipeline, _module: &Body) -> Result<()> {
        Ok(())
    }

    /// In lockstep: after `pass` has run on all of `module` without failing. An error ends the pipeline.
    fn after_step(&self, _pass: &dyn Pass, _module: &Body) -> Result<()> {
        Ok(())
    }
}
