//! Interpreting the launches after every pass, to name the first pass that changes their result.

mod observed;

use std::borrow::Cow;
use std::sync::Mutex;

use kopt_dialects::target::Target;
use kopt_ir::pass::{Instrumentation, Pass, Pipeline, Schedule};
use kopt_ir::{Body, Code, Diagnostic, Loc, Result};
use kopt_launch::{Device, Error, ErrorKind, LaunchFile, Run, RunOptions};

use self::observed::Observed;
use crate::Options;
use crate::device::Interpreter;

/// Watches a pipeline, and ends it at the first pass after which the launches give another result.
///
/// The first run is sanitized, since a kernel with a race or an undefined value has no result to keep. After
/// that, buffers are compared bit for bit, but for the bits that the first run left undefined and the payloads
/// of NaNs. A pass that declares itself inexact is compared within a tolerance, and sets the new baseline.
pub struct CheckPasses {
    file: LaunchFile,
    options: Options,
    heap_size: u64,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    /// The module as the next pass finds it.
    before: Option<Body>,
    baseline: Option<Observed>,
    /// What the first run left undefined in each buffer.
    undefined: Vec<Vec<u8>>,
    /// The passes since the last run, and why the module could not run after the latest of them.
    unchecked: Option<(Vec<&'static str>, Error)>,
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

    fn launch(
        &self,
        interpreter: &Interpreter,
        module: &Body,
        output: &mut Vec<u8>,
    ) -> Result<Run<'_>, Error> {
        let mut program = crate::program(module.clone()).map_err(|error| Error::refused(&error.message))?;
        program.heap_size = self.heap_size;
        let module = Device::new(interpreter.clone()).load([program])?;
        let mut run = Run::new(module, Cow::Borrowed(&self.file), &RunOptions::default())?;
        run.launch(output).map(|()| run)
    }

    /// Runs `module` and holds it against the baseline. `pass` is the one that made it, if any did.
    fn check(&self, progress: &mut Progress, pass: Option<&dyn Pass>, module: &Body) -> Result<()> {
        let subgroup_size = Target::of_module(module).ok().and_then(|target| target.subgroup_size);
        let subgroup_size = subgroup_size.unwrap_or(self.options.subgroup_size);
        // Kernels may rightly give another result in subgroups of another size.
        progress.baseline.take_if(|baseline| baseline.subgroup_size != subgroup_size);
        let sanitize = self.options.sanitize && progress.baseline.is_none();
        let interpreter = Interpreter::new(Options { sanitize, subgroup_size, ..self.options });
        let mut output = Vec::new();
        let mut undefined = Vec::new();
        let result = self.launch(&interpreter, module, &mut output).and_then(|run| {
            undefined.extend(run.memory().iter().map(|memory| interpreter.undefined_bits(memory.address())));
            run.read()
        });

        let mut suspects = progress.unchecked.take().map_or(Vec::new(), |(passes, _)| passes);
        suspects.extend(pass.map(|pass| pass.info().name));
        match (&result, &progress.baseline) {
            // A front end's IR may need a few passes before it means anything here, and a target's may not.
            (Err(error), _) if matches!(error.kind, ErrorKind::Refused | ErrorKind::Unavailable) => {
                progress.unchecked = Some((suspects, error.clone()));
                return Ok(());
            }
            (Err(error), None) if error.kind == ErrorKind::Fault => {
                return Err(Diagnostic::error(Loc::UNKNOWN, &error.message).with_code(Code::CheckPasses));
            }
            (_, None) => progress.undefined = undefined,
            _ => {}
        }
        let observed = Observed { subgroup_size, result, output };
        let is_inexact = pass.is_some_and(|pass| pass.info().inexact);
        let difference = progress
            .baseline
            .as_ref()
            .and_then(|baseline| baseline.difference(&observed, &progress.undefined, is_inexact));
        if let Some(difference) = difference {
            let who = match suspects[..] {
                [only] => format!("the pass '{only}'"),
                _ => format!("one of the passes '{}'", suspects.join("', '")),
            };
            let before = progress.before.as_ref().map_or(String::new(), Body::to_string);
            return Err(Diagnostic::error(Loc::UNKNOWN, format!("{who} changes the result: {difference}"))
                .with_code(Code::CheckPasses)
                .with_note(Loc::UNKNOWN, format!("the IR before it:\n{before}"))
                .with_note(Loc::UNKNOWN, format!("the IR after it:\n{module}")));
        }
        progress.baseline = Some(observed);
        Ok(())
    }

    fn advance(&self, pass: Option<&dyn Pass>, module: &Body) -> Result<()> {
        let mut progress = self.progress.lock().expect("a check does not panic");
        if progress.before.as_ref().is_none_or(|before| before.version() != module.version()) {
            self.check(&mut progress, pass, module)?;
            progress.before = Some(module.clone());
        }
        Ok(())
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
