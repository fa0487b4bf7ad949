//! Runs pipelines. Diagnostics and results are the same on any number of threads.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::pipeline::Step;
use super::{Instrumentation, On, Pass, PassContext, PassOutcome, Pipeline, Schedule};
use crate::{Body, Code, Context, Diagnostic, Op, Result, Scope, Severity, Traits, catch_panic};

/// A pipeline with the settings to run it by.
#[derive(Clone)]
pub struct PassManager {
    pipeline: Pipeline,
    verify_each: bool,
    instruments: Vec<Arc<dyn Instrumentation>>,
}

impl PassManager {
    /// A manager that verifies what each pass has changed.
    pub fn new(pipeline: Pipeline) -> Self {
        Self { pipeline, verify_each: true, instruments: Vec::new() }
    }

    /// A manager of the pipeline with this text.
    pub fn parse(cx: &Context, text: &str) -> Result<Self> {
        Pipeline::parse(cx, text).map(Self::new)
    }

    /// Whether to verify after every pass, or only at the end.
    pub fn verify_each(self, verify_each: bool) -> Self {
        Self { verify_each, ..self }
    }

    /// Adds hooks that watch the run.
    pub fn instrument(mut self, instrument: Arc<dyn Instrumentation>) -> Self {
        self.instruments.push(instrument);
        self
    }

    /// Runs the pipeline on `module`. Either way it returns all diagnostics, in the order of the input.
    /// After a failure, `module` may be malformed.
    pub fn run(&self, module: &mut Body) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        let cx = module.cx().clone();
        let schedule =
            self.instruments.iter().map(|hooks| hooks.schedule()).max().unwrap_or(Schedule::Parallel);
        let runner =
            Runner { cx: &cx, verify_each: self.verify_each, instruments: &self.instruments, schedule };
        let top = PassContext::new(&runner, None);
        let outcome = self.run_top(&runner, module, &top);
        if outcome.is_ok() { Ok(top.diagnostics.take()) } else { Err(top.diagnostics.take()) }
    }

    fn run_top(&self, runner: &Runner, module: &mut Body, top: &PassContext) -> Outcome {
        let root = module.root();
        let anchor = &self.pipeline.anchor;
        if !self.pipeline.accepts(module.name(root)) {
            let error =
                module.error(root, format_args!("cannot run a pipeline that is anchored on '{anchor}'"));
            return report(
                top,
                Err(error.with_help(format!("write '{}({anchor}(...))'", module.name(root)))),
            );
        }
        if !module.is_verified() {
            report(top, module.verify())?;
        }
        let before = module.version();
        if runner.schedule == Schedule::Lockstep {
            let place = |step| Pipeline { anchor: anchor.clone(), steps: vec![step] };
            runner.run_in_lockstep(&self.pipeline.steps, &place, module, top)?;
        } else {
            runner.run_steps(&self.pipeline.steps, module, top)?;
        }
        report(top, if module.version() == before { Ok(()) } else { module.verify() })
    }
}

/// An error has been emitted.
pub(super) struct Failed;

pub(super) type Outcome = Result<(), Failed>;

pub(super) fn report(cx: &PassContext, result: Result<()>) -> Outcome {
    result.map_err(|error| {
        cx.emit(error);
        Failed
    })
}

pub(super) struct Runner<'a> {
    pub cx: &'a Context,
    verify_each: bool,
    pub instruments: &'a [Arc<dyn Instrumentation>],
    schedule: Schedule,
}

impl Runner<'_> {
    pub(super) fn unwatched(&self) -> Self {
        Self { verify_each: false, instruments: &[], schedule: Schedule::Parallel, ..*self }
    }

    pub(super) fn run_steps(&self, steps: &[Step], ir: &mut Body, cx: &PassContext) -> Outcome {
        // One body goes through a whole run of such passes while it is in the cache.
        for run in steps.chunk_by(|first, second| first.is_local() && second.is_local()) {
            match &run[0] {
                Step::Nested(inner) => self.run_inside(&inner.steps, ir, cx, |name| inner.accepts(name))?,
                step if step.is_local() => self.run_inside(run, ir, cx, |_| true)?,
                _ => {}
            }
            run.iter().try_for_each(|step| self.run_here(step, ir, cx))?;
        }
        Ok(())
    }

    /// Runs `step` on `ir` itself, if it applies there.
    fn run_here(&self, step: &Step, ir: &mut Body, cx: &PassContext) -> Outcome {
        match step {
            Step::Pass(pass) if applies(pass.info().on, ir) => self.run_pass(&**pass, ir, cx),
            Step::Repeat { steps, max } if applies(On::Functions, ir) => {
                until_unchanged(steps, *max, ir, |step, ir| self.run_here(step, ir, cx))
            }
            _ => Ok(()),
        }
    }

    fn run_inside(
        &self,
        steps: &[Step],
        ir: &mut Body,
        cx: &PassContext,
        accepts: impl Fn(&str) -> bool,
    ) -> Outcome {
        let ops: Vec<Op> = ir.bodies().map(|(op, _)| op).filter(|&op| accepts(ir.name(op))).collect();
        self.on_bodies(cx, ir, &ops, |body, cx| self.run_steps(steps, body, cx)).into_iter().collect()
    }

    pub(super) fn on_bodies<R: Send>(
        &self,
        outer: &PassContext,
        ir: &mut Body,
        ops: &[Op],
        work: impl Fn(&mut Body, &PassContext) -> R + Sync,
    ) -> Vec<R> {
        let bodies: Vec<_> = ops.iter().filter_map(|&op| Some((op, ir.take_body(op)?))).collect();
        if bodies.is_empty() {
            return Vec::new();
        }
        let own = ir.has(ir.root(), Traits::SYMBOL_TABLE).then(|| Scope::new(ir, outer.scope));
        let scope = own.as_ref().or(outer.scope);
        let is_parallel = self.schedule == Schedule::Parallel;
        let size = if is_parallel { bodies.iter().map(|(_, body)| body.size()).sum() } else { 0 };
        let done = self.cx.map_parallel(bodies, size, |(op, mut body)| {
            let cx = PassContext::new(self, scope);
            let result = work(&mut body, &cx);
            (op, body, cx.diagnostics.take(), cx.statistics.take(), result)
        });
        let finish = |(op, body, mut diagnostics, statistics, result): (_, _, Vec<_>, Vec<_>, _)| {
            ir.put_body(op, body);
            outer.diagnostics.borrow_mut().append(&mut diagnostics);
            statistics.into_iter().for_each(|(name, amount)| outer.count(name, amount as usize));
            result
        };
        done.into_iter().map(finish).collect()
    }

    fn run_pass(&self, pass: &dyn Pass, ir: &mut Body, cx: &PassContext) -> Outcome {
        self.instruments.iter().for_each(|hooks| hooks.before_pass(pass, ir));
        let version = ir.version();
        let earlier = cx.diagnostics.borrow().len();
        let is_watched = !self.instruments.is_empty();
        let (result, time) = if is_watched && let Some(inner) = pass.steps() {
            (self.run_steps(&inner.steps, ir, cx), Duration::ZERO)
        } else {
            let start = is_watched.then(Instant::now);
            let result = catch_panic(|| pass.run(ir, cx))
                .unwrap_or_else(|panic| Err(bug(pass, ir, &format!("panicked: {panic}"))));
            (report(cx, result), start.map(|start| start.elapsed()).unwrap_or_default())
        };
        let mut failed = result.is_err()
            || cx.diagnostics.borrow()[earlier..]
                .iter()
                .any(|diagnostic| diagnostic.severity == Severity::Error);
        let changed = ir.version() != version;
        if self.verify_each && changed && !failed {
            let verify = || if pass.info().on == On::Module { ir.verify() } else { ir.verify_ops() };
            let invalid =
                |error: Diagnostic| bug(pass, ir, "left invalid IR").with_note(error.loc, &error.message);
            let verdict = catch_panic(verify)
                .unwrap_or_else(|panic| Err(Diagnostic::error(crate::Loc::UNKNOWN, panic)));
            failed = report(cx, verdict.map_err(invalid)).is_err();
        }
        let outcome = PassOutcome { changed, failed, time, statistics: &cx.statistics.take() };
        self.instruments.iter().for_each(|hooks| hooks.after_pass(pass, ir, &outcome));
        if failed { Err(Failed) } else { Ok(()) }
    }
}

/// Runs `steps` in turn until all of them in a row have left `ir` as it was, or each has run `max` times.
pub(super) fn until_unchanged(
    steps: &[Step],
    max: u32,
    ir: &mut Body,
    mut run: impl FnMut(&Step, &mut Body) -> Outcome,
) -> Outcome {
    let mut settled = 0;
    for step in steps.iter().cycle().take(steps.len().saturating_mul(max as usize)) {
        let before = ir.version();
        run(step, ir)?;
        // An inner repetition has just found that it has no more to do.
        settled =
            if ir.version() == before { settled + 1 } else { matches!(step, Step::Repeat { .. }).into() };
        if settled == steps.len() {
            break;
        }
    }
    Ok(())
}

fn applies(on: On, ir: &Body) -> bool {
    match on {
        On::Module => ir.has(ir.root(), Traits::SYMBOL_TABLE),
        On::Functions => ir.has(ir.root(), Traits::FUNCTION) && ir.entry().is_some(),
        On::Bodies => true,
    }
}

fn bug(pass: &dyn Pass, ir: &Body, what: &str) -> Diagnostic {
    let root = ir.root();
    let place =
        ir.symbol_name(root).map_or_else(|| ir.name(root).to_owned(), |name| format!("@{}", name.as_str(ir)));
    Diagnostic::error(ir.loc(root), format!("internal error: on '{place}', the pass '{}' {what}", pass.info().name))
        .with_code(Code::Internal)
        .with_help("this is a bug in the pass, not in the input; --mlir-pass-pipeline-crash-reproducer=FILE saves a test case")
}
