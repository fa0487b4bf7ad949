//! Runs each pass on the whole module before the next starts, for instrumentation that wants to see it so.
//!
//! The result is that of running each function through as many passes as it can, because a pass that leaves a
//! function as it is does so again.

use std::time::Duration;

use super::manager::{Outcome, Runner, report, until_unchanged};
use super::pipeline::Step;
use super::{PassContext, PassOutcome, Pipeline};
use crate::Body;

impl Runner<'_> {
    /// Runs `steps` on `module`. `place` gives the pipeline that runs one of them alone, on the same ops.
    pub(super) fn run_in_lockstep(
        &self,
        steps: &[Step],
        place: &dyn Fn(Step) -> Pipeline,
        module: &mut Body,
        cx: &PassContext,
    ) -> Outcome {
        steps.iter().try_for_each(|step| self.take_step(step, place, module, cx))
    }

    fn take_step(
        &self,
        step: &Step,
        place: &dyn Fn(Step) -> Pipeline,
        module: &mut Body,
        cx: &PassContext,
    ) -> Outcome {
        let hooks = || self.instruments.iter();
        match step {
            Step::Nested(Pipeline { anchor, steps }) => {
                let inside =
                    |step| place(Step::Nested(Pipeline { anchor: anchor.clone(), steps: vec![step] }));
                self.run_in_lockstep(steps, &inside, module, cx)
            }
            Step::Repeat { steps, max } => {
                let once = |step| match step {
                    Step::Repeat { .. } => place(step),
                    _ => place(Step::Repeat { steps: vec![step], max: 1 }),
                };
                until_unchanged(steps, *max, module, |step, module| self.take_step(step, &once, module, cx))
            }
            Step::Pass(pass) if let Some(inner) = pass.steps() => {
                let version = module.version();
                hooks().for_each(|hooks| hooks.before_pass(&**pass, module));
                self.run_in_lockstep(&inner.steps, place, module, cx)?;
                let changed = module.version() != version;
                let outcome = PassOutcome { changed, failed: false, time: Duration::ZERO, statistics: &[] };
                hooks().for_each(|hooks| hooks.after_pass(&**pass, module, &outcome));
                Ok(())
            }
            Step::Pass(pass) => {
                let alone = place(step.clone());
                report(cx, hooks().try_for_each(|hooks| hooks.before_step(&**pass, &alone, module)))?;
                self.run_steps(&alone.steps, module, cx)?;
                report(cx, hooks().try_for_each(|hooks| hooks.after_step(&**pass, module)))
            }
        }
    }
}
