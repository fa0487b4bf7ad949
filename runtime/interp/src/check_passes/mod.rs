//! Interpreting the launches after every pass, to name the first pass that changes their result.

mod observed;
mod run;

use std::sync::Mutex;

use kopt_ir::pass::{Instrumentation, Pass, Pipeline, Schedule};
use kopt_ir::{Body, Code, Diagnostic, Loc, Result, Version};
use kopt_launch::{Error, ErrorKind, LaunchFile};

use self::observed::{Observed, Unspecified};
use crate::Options;
use crate::machine::Layout;

/// Watches a pipeline, and ends it at the first pass after which the launches give another result.
///
/// The first run is sanitized, since a kernel with a race or an undefined value has no result to keep. After
/// that, buffers are compared bit for bit, but for the bits that the first run left undefined, the payloads of
/// NaNs, and what depends on where the kernel's own objects lie. A pass that declares itself inexact is compared within a tolerance, and sets the new baseline.
pub struct CheckPasses {
    file: LaunchFile,
    options: Options,
    heap_size: u64,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    /// That of the module as the next pass finds it.
    version: Option<Version>,
    baseline: Option<Baseline>,
    /// The passes since the last run, and why the module could not run after the latest of them.
    unchecked: Option<(Vec<&'static str>, Error)>,
}

/// The last module that ran, and what the next one has to give.
struct Baseline {
    module: Body,
    observed: Observed,
    unspecified: Unspecified,
}

impl CheckPasses {
    /// A check by the launches of `file`. The subgroup size of the module's target overrides that of `options`.
    pub fn new(file: LaunchFile, options: Options) -> Self {
        Self { file, options, heap_size: 0, progress: Mutex::default() }
    }

    /// The device heap to provide once a pass has made the kernels allocate from it.
    pub fn with_heap_size(self, heap_size: u64) -> Self {
        Self { heap_size, ..self }
    }

    /// After the pipeline: a warning if its last passes left IR that the interpreter cannot run.
    pub fn warning(&self) -> Option<Diagnostic> {
        let progress = self.progress.lock().ok()?;
        let (passes, why) = progress.unchecked.as_ref()?;
        let message = format!("these passes were not checked: {}", passes.join(", "));
        Some(Diagnostic::warning(Loc::UNKNOWN, message).with_note(Loc::UNKNOWN, &why.message))
    }

    fn observe(&self, module: &Body, sanitize: bool, is_mirrored: bool) -> Observed {
        let layout = Layout { buffers: self.file.buffers.len(), is_mirrored };
        let options = Options { sanitize, layout, preempts: false, ..self.options.clone() };
        run::observe(module, &self.file, self.heap_size, options)
    }

    /// Runs `module` and holds it against the baseline. `pass` is the one that made it, if any did.
    fn check(&self, progress: &mut Progress, pass: Option<&dyn Pass>, module: &Body) -> Result<()> {
        let observed = self.observe(module, self.options.sanitize && progress.baseline.is_none(), false);
        let mut suspects = progress.unchecked.take().map_or(Vec::new(), |(passes, _)| passes);
        suspects.extend(pass.map(|pass| pass.info().name));
        // A front end's IR may need a few passes before it means anything here, and a target's may not.
        if let Err(error) = &observed.result
            && matches!(error.kind, ErrorKind::Refused | ErrorKind::Unavailable)
        {
            progress.unchecked = Some((suspects, error.clone()));
            return Ok(());
        }
        let Some(mut baseline) = progress.baseline.take() else {
            if let Err(error @ Error { kind: ErrorKind::Fault, .. }) = &observed.result {
                return Err(Diagnostic::error(Loc::UNKNOWN, &error.message).with_code(Code::CheckPasses));
            }
            let unspecified = Unspecified::of(&observed);
            progress.baseline = Some(Baseline { module: module.clone(), observed, unspecified });
            return Ok(());
        };
        let is_inexact = pass.is_some_and(|pass| pass.info().inexact);
        let Some(difference) = self.difference(&mut baseline, &observed, is_inexact) else {
            progress.baseline = Some(Baseline { module: module.clone(), observed, ..baseline });
            return Ok(());
        };
        if baseline.observed.subgroup_sizes != observed.subgroup_sizes {
            // Kernels may rightly give another result in subgroups of another size, so this is a first run again.
            return self.check(progress, pass, module);
        }
        let who = match suspects[..] {
            [] => "a step between two passes".to_owned(),
            [only] => format!("the pass '{only}'"),
            _ => format!("one of the passes '{}'", suspects.join("', '")),
        };
        Err(Diagnostic::error(Loc::UNKNOWN, format!("{who} changes the result: {difference}"))
            .with_code(Code::CheckPasses)
            .with_note(Loc::UNKNOWN, format!("the IR before it:\n{}", baseline.module))
            .with_note(Loc::UNKNOWN, format!("the IR after it:\n{module}")))
    }

    /// Passes move objects and renumber functions. So before one is blamed, the baseline runs once more with all
    /// its objects elsewhere, and what that changes is left out from then on.
    fn difference(&self, baseline: &mut Baseline, observed: &Observed, is_inexact: bool) -> Option<String> {
        baseline.observed.difference(observed, &baseline.unspecified, is_inexact)?;
        let mirrored = self.observe(&baseline.module, false, true);
        baseline.unspecified.add_addresses(&baseline.observed, &mirrored);
        baseline.observed.difference(observed, &baseline.unspecified, is_inexact)
    }

    fn advance(&self, pass: Option<&dyn Pass>, module: &Body) -> Result<()> {
        let mut progress = self.progress.lock().expect("a check does not panic");
        if progress.version.replace(module.version()) == Some(module.version()) {
            return Ok(());
        }
        self.check(&mut progress, pass, module)
    }
}

impl Instrumentation for CheckPasses {
    fn schedule(&self) -> Schedule {
        Schedule::Lockstep
    }

    fn before_step(&self, _: &dyn Pass, _: &Pipeline, module: &Body) -> Result<()> {
        self.advance(None, module)
    }

    fn after_step(&self, pass: &dyn Pass, module: &Body) -> Result<()> {
        self.advance(Some(pass), module)
    }
}
