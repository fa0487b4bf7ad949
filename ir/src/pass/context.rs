//! What a running pass can ask for and report.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use super::Pipeline;
use super::manager::Runner;
use crate::{Attr, Body, Context, Diagnostic, Ident, Op, Result, Scope, Severity};

/// Facts about a body that several passes want. They are kept until the body changes.
pub trait Analysis: 'static {
    /// Whether only changes to blocks, regions and edges make it stale.
    const ONLY_CONTROL_FLOW: bool = false;

    /// Works the facts out.
    fn compute(ir: &Body, cx: &PassContext) -> Self;
}

/// The surroundings of the passes that run on one body. It dereferences to the [`Context`].
pub struct PassContext<'a> {
    pub(super) runner: &'a Runner<'a>,
    pub(super) scope: Option<&'a Scope<'a>>,
    pub(super) diagnostics: RefCell<Vec<Diagnostic>>,
    pub(super) statistics: RefCell<Vec<(&'static str, u64)>>,
    analyses: RefCell<Vec<CachedAnalysis>>,
}

struct CachedAnalysis {
    kind: TypeId,
    version: u32,
    value: Rc<dyn Any>,
}

impl<'a> PassContext<'a> {
    pub(super) fn new(runner: &'a Runner<'a>, scope: Option<&'a Scope<'a>>) -> Self {
        let (diagnostics, statistics, analyses) = Default::default();
        Self { runner, scope, diagnostics, statistics, analyses }
    }

    /// Reports a diagnostic and goes on. After an error, the pass has failed once it returns.
    pub fn emit(&self, diagnostic: Diagnostic) {
        self.diagnostics.borrow_mut().push(diagnostic);
    }

    /// Adds to a number that `--mlir-pass-statistics` shows.
    pub fn count(&self, statistic: &'static str, amount: usize) {
        let mut statistics = self.statistics.borrow_mut();
        match statistics.iter_mut().find(|(name, _)| *name == statistic) {
            Some((_, total)) => *total += amount as u64,
            None => statistics.push((statistic, amount as u64)),
        }
    }

    /// The analysis `A` of `ir`, which must be the body that this context is for.
    pub fn analysis<A: Analysis>(&self, ir: &Body) -> Rc<A> {
        let kind = TypeId::of::<A>();
        let version = if A::ONLY_CONTROL_FLOW { ir.version().control_flow } else { ir.version().any };
        self.analyses.borrow_mut().retain(|cached| cached.kind != kind || cached.version == version);
        let cached = self.analyses.borrow().iter().find_map(|cached| cached.value.clone().downcast().ok());
        cached.unwrap_or_else(|| {
            let value = Rc::new(A::compute(ir, self));
            self.analyses.borrow_mut().push(CachedAnalysis { kind, version, value: value.clone() });
            value
        })
    }

    /// The module around the body, with its symbols. The bodies of its functions may be out being
    /// worked on, but their names, signatures and attributes can be read.
    pub fn scope(&self) -> Option<&'a Scope<'a>> {
        self.scope
    }

    /// The symbol `name` of the module around the body.
    pub fn lookup(&self, name: Ident) -> Option<(&'a Body, Op)> {
        self.scope?.lookup(&[name])
    }

    /// The attribute `key` of the root of `ir`, or else of the nearest module around that has it.
    pub fn inherited_attr(&self, ir: &Body, key: &str) -> Option<Attr> {
        let modules = std::iter::successors(self.scope, |scope| scope.outer).map(|scope| scope.module);
        std::iter::once(ir).chain(modules).find_map(|body| body.attr(body.root(), key))
    }

    /// For a module pass: does `work` on the bodies of the isolated `ops` of `module`, in parallel.
    /// Diagnostics and results come in the order of `ops`.
    pub fn for_each_body<R: Send>(
        &self,
        module: &mut Body,
        ops: &[Op],
        work: impl Fn(&mut Body, &PassContext) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        self.runner.on_bodies(self, module, ops, work).into_iter().collect()
    }

    /// Runs `pipeline` on `ir` as part of this pass: without instrumentation or verification.
    pub fn run_pipeline(&self, pipeline: &Pipeline, ir: &mut Body) -> Result<()> {
        let runner = self.runner.unwatched();
        let inner = PassContext::new(&runner, self.scope);
        let _failed = runner.run_steps(&pipeline.steps, ir, &inner);
        let mut diagnostics = inner.diagnostics.take();
        let error = diagnostics.iter().rposition(|diagnostic| diagnostic.severity == Severity::Error);
        let error = error.map(|position| diagnostics.remove(position));
        self.diagnostics.borrow_mut().append(&mut diagnostics);
        error.map_or(Ok(()), Err)
    }
}

impl std::ops::Deref for PassContext<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.runner.cx
    }
}
