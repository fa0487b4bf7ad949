//! One compilation, step by step: read, run passes, emit.

mod emission;

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::available_parallelism;

use kopt_ir::pass::{Instrumentation, PassManager, Pipeline};
use kopt_ir::text::ParseOptions;
use kopt_ir::{Body, Code, Context, Diagnostic, Loc, Source};
use kopt_launch::{Assumptions, ErrorKind, Program};
use kopt_llvm_import::ImportOptions;
use kopt_passes::program;

pub(crate) use self::emission::Emission;
use crate::activity::Activity;
use crate::error::guarded;
use crate::host_text::parse_kernels;
use crate::input::Format;
use crate::{Compiler, Emit, Error, Input, Message, Options, Passes, Result, TargetOptions};

/// What to say to one who asks for [upstream's lowering](is_upstream_lowering).
pub(crate) const USE_A_TARGET: &str =
    "--target=cuda, amdgpu, opencl, vulkan or host lowers a kernel all the way; kopt-run runs it";

/// Whether `pass` is one with which upstream MLIR takes kernels toward a vendor's code.
pub(crate) fn is_upstream_lowering(pass: &str) -> bool {
    [
        "gpu-lower-to-",
        "convert-gpu-to-",
        "gpu-to-llvm",
        "gpu-module-to-binary",
        "nvvm-attach-target",
        "rocdl-attach-target",
    ]
    .iter()
    .any(|start| pass.starts_with(start))
        || ["-to-llvm", "-to-spirv", "-to-nvvm", "-to-rocdl"].iter().any(|end| pass.ends_with(end))
}

/// One compilation, with the context that its IR lives in. All of it is freed when it and its modules are dropped.
pub struct Compilation<'a> {
    compiler: &'a Compiler,
    cx: Context,
    options: Options,
    /// What emission goes by when there is no target.
    emission: Option<TargetOptions>,
    instruments: Vec<Arc<dyn Instrumentation>>,
    emission_watcher: Option<emission::Watcher>,
    messages: Vec<Message>,
}

impl<'a> Compilation<'a> {
    pub(crate) fn new(compiler: &'a Compiler, cx: Context, options: Options) -> Self {
        cx.set_threading(!options.single_thread);
        Self {
            compiler,
            cx,
            options,
            emission: None,
            instruments: Vec::new(),
            emission_watcher: None,
            messages: Vec::new(),
        }
    }

    /// The context in which to build IR for this compilation.
    pub fn context(&self) -> &Context {
        &self.cx
    }

    /// Adds hooks that watch the passes.
    pub fn instrument(&mut self, instrument: Arc<dyn Instrumentation>) {
        self.instruments.push(instrument);
    }

    pub(crate) fn set_emission_options(&mut self, options: TargetOptions) {
        self.emission = Some(options);
    }

    pub(crate) fn is_instrumented(&self) -> bool {
        !self.instruments.is_empty()
    }

    /// The warnings and remarks since the last call. An [`Error`] takes them along too.
    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.messages)
    }

    /// The error that ends this compilation with `diagnostic`.
    pub fn fail(&mut self, diagnostic: Diagnostic) -> Error {
        self.note(&[diagnostic]);
        self.failure()
    }

    fn note(&mut self, diagnostics: &[Diagnostic]) {
        self.messages.extend(diagnostics.iter().map(|diagnostic| Message::resolve(&self.cx, diagnostic)));
    }

    fn failure(&mut self) -> Error {
        let has_code = |code| self.messages.iter().any(|message| message.code.as_deref() == Some(code));
        let kind = if has_code(Code::CheckPasses.as_str()) { ErrorKind::Fault } else { ErrorKind::Refused };
        Error { kind, messages: self.take_messages() }
    }

    fn check<T>(&mut self, work: impl FnOnce(&Self) -> kopt_ir::Result<T>) -> Result<T> {
        guarded(|| Ok(work(self)))?.map_err(|diagnostic| self.fail(diagnostic))
    }

    /// Reads and verifies `inputs`, and links them and the overlays into one module.
    pub fn read(&mut self, inputs: Vec<Input>) -> Result<Body> {
        self.read_all(inputs, None)
    }

    /// As [`read`](Self::read), for a module that goes straight into the pipeline. So where the target's comes first,
    /// what it would erase at once need not be imported.
    pub(crate) fn read_to_compile(&mut self, inputs: Vec<Input>) -> Result<Body> {
        let Options { target, pipeline, overlays, only, .. } = &self.options;
        let is_whole = target.is_some() && pipeline.is_none() && overlays.is_empty() && inputs.len() == 1;
        self.read_all(inputs, is_whole.then(|| only.clone()))
    }

    fn read_all(&mut self, inputs: Vec<Input>, reached_from: Option<Vec<String>>) -> Result<Body> {
        let options = ImportOptions { kernels: self.options.kernels.clone(), reached_from };
        let modules =
            inputs.into_iter().map(|input| self.read_one(input, &options)).collect::<Result<_>>()?;
        self.link(modules)
    }

    pub(crate) fn read_one(&mut self, input: Input, options: &ImportOptions) -> Result<Body> {
        let cx = self.cx.clone();
        match input.format() {
            Format::Mlir => {
                input.check_is_mlir()?;
                let source = self.check(|_| cx.load(&input.name, input.bytes))?;
                self.parse(source, 0..source.text().len())
            }
            Format::Llvm => self.import(&input, options),
            Format::MlirBytecode => self.check(|this| {
                kopt_mlir::read(&cx, &input.name, &input.bytes, this.options.allow_unregistered)
            }),
            Format::Bundle => Err(Error::refused(format!(
                "{} is a bundle: compiled code, which only kopt-run takes, and alone",
                input.name
            ))),
        }
    }

    fn import(&mut self, input: &Input, options: &ImportOptions) -> Result<Body> {
        if let Some(worker) = &self.compiler.worker {
            let text = worker.import(input, options)?;
            return self.check(|this| this.cx.parse("<worker>", text));
        }
        self.check(|this| {
            let module = Activity::Reading
                .during(|| kopt_llvm_import::import(&this.cx, &input.name, &input.bytes, options))?;
            module.verify().map(|()| module)
        })
    }

    fn parse_options(&self) -> ParseOptions {
        ParseOptions::default()
            .allow_unregistered(self.options.allow_unregistered)
            .no_implicit_module(self.options.no_implicit_module)
    }

    /// Reads and verifies a module. Only a text that has an error is read again, for its others.
    pub(crate) fn parse(&mut self, source: &Source, range: Range<usize>) -> Result<Body> {
        self.parse_to_first_error(source, range.clone())
            .map_err(|first| crate::all_errors::find(first, &self.cx, source, range, &self.parse_options()))
    }

    pub(crate) fn parse_to_first_error(&mut self, source: &Source, range: Range<usize>) -> Result<Body> {
        let allow_unregistered = self.options.allow_unregistered;
        let options = self.parse_options();
        let cx = self.cx.clone();
        let needs_only_kernels = self.options.target.is_some() || !self.options.only.is_empty();
        self.check(|_| match cx.parse_range(source, range.clone(), &options) {
            Ok(module) => module.verify().map(|()| module),
            Err(error) if error.code != Some(Code::UnknownDialect) => Err(error),
            Err(error) if !kopt_mlir::IS_LINKED => {
                let module = needs_only_kernels
                    .then(|| parse_kernels(&cx, source, range, &options))
                    .flatten()
                    .unwrap_or(Err(error));
                module.map_err(|error| match error.code {
                    Some(Code::UnknownDialect) => error.with_note(Loc::UNKNOWN, kopt_mlir::ADVICE),
                    _ => error,
                })
            }
            Err(_) => {
                kopt_mlir::read(&cx, source.name().as_str(&cx), &source.text()[range], allow_unregistered)
            }
        })
    }

    /// Links modules of this compilation's context and the overlays into one.
    pub fn link(&mut self, mut modules: Vec<Body>) -> Result<Body> {
        // Linking and naming kernels know only kopt's own symbols.
        if modules.len() + self.options.overlays.len() > 1 || !self.options.kernels.is_empty() {
            self.check(|_| modules.iter_mut().try_for_each(kopt_llvm_import::import_ops))?;
        }
        let kernels = modules.iter().flat_map(program::kernel_names).collect();
        let options = ImportOptions { kernels, reached_from: None };
        let overlays = self.options.overlays.clone().into_iter().map(|input| self.read_one(input, &options));
        let mut overlays = overlays.collect::<Result<Vec<_>>>()?;
        self.check(|_| overlays.iter_mut().try_for_each(kopt_llvm_import::import_ops))?;
        let mut warnings = Vec::new();
        let linked = self.check(|this| {
            let mut module = program::link(modules, overlays, &mut warnings)?;
            program::mark_kernels(&mut module, &this.options.kernels)?;
            module.verify().map(|()| module)
        });
        self.note(&warnings);
        linked
    }

    /// The whole pipeline: the user's passes, then the target's. When specializing, passes that depend on
    /// the kernels join it on the way.
    pub fn pipeline(&mut self) -> Result<Pipeline> {
        self.halves().map(|(gather, rest)| gather.then(rest))
    }

    /// The pipeline up to where the module is flat, and from there on.
    fn halves(&mut self) -> Result<(Pipeline, Pipeline)> {
        self.check(|this @ Self { cx, options, .. }| match &options.target {
            Some(target) => Ok((
                target.gather(cx, this.own_pipeline()?, &options.only)?,
                target.compile(cx, options.specialize.is_some())?,
            )),
            None => Ok((this.own_pipeline()?, Pipeline::default())),
        })
    }

    /// Runs the first half of the pipeline, and gives the second.
    fn gather(&mut self, module: &mut Body) -> Result<Pipeline> {
        let (gather, rest) = self.halves()?;
        self.run(gather, module)?;
        if let (Some(file), Some(_)) = (&self.options.specialize, &self.options.target) {
            let is_selection = !self.options.only.is_empty();
            let facts = guarded(|| Ok(kopt_targets::assume_launches(module, file, is_selection)))?;
            let facts = facts.map_err(|error| self.fail(error))?;
            self.run(facts, module)?;
        }
        Ok(rest)
    }

    fn own_pipeline(&self) -> kopt_ir::Result<Pipeline> {
        match &self.options.pipeline {
            Some(Passes::Text(text)) => Pipeline::parse(&self.cx, text).map_err(|error| {
                let name = error.message.strip_prefix("unknown pass '").unwrap_or_default();
                if is_upstream_lowering(name) { error.with_help(USE_A_TARGET) } else { error }
            }),
            Some(Passes::Typed(pipeline)) => Ok(pipeline.clone()),
            None if self.options.target.is_some() => Ok(Pipeline::default()),
            None => Ok(Pipeline::on("any")),
        }
    }

    /// Runs [the pipeline](Self::pipeline) on `module`.
    pub fn run_passes(&mut self, module: &mut Body) -> Result<()> {
        let rest = self.gather(module)?;
        if rest.is_empty() { Ok(()) } else { self.run(rest, module) }
    }

    fn run(&mut self, pipeline: Pipeline, module: &mut Body) -> Result<()> {
        let manager = PassManager::new(pipeline).verify_each(!self.options.verify_last_only);
        let manager = self.instruments.iter().cloned().fold(manager, PassManager::instrument);
        let outcome = guarded(|| Ok(manager.run(module)))?;
        let (Ok(diagnostics) | Err(diagnostics)) = &outcome;
        self.note(diagnostics);
        outcome.map(drop).map_err(|_| self.failure())
    }

    /// The code of `module`, which a target's pipeline has run on, ready for a device.
    pub fn program(&mut self, module: &Body) -> Result<Program> {
        Ok(Program::from_bundle(&self.emit(module, Emit::Bundle)?)?)
    }

    /// Runs the pipeline and generates code kernel by kernel, on several threads and through the cache.
    /// With instrumentation the same units take the same passes, but all of them in step, and nothing is cached.
    pub fn compile(&mut self, mut module: Body) -> Result<Vec<Program>> {
        let target =
            self.options.target.clone().ok_or_else(|| Error::refused("there is no target to compile for"))?;
        let rest = self.gather(&mut module)?;
        let units = guarded(|| Ok(kopt_targets::units(module)))?;
        if self.is_instrumented() {
            let units = kopt_targets::run_side_by_side(units, rest, |rest, all| self.run(rest, all))?;
            return units.iter().map(|unit| self.program(unit)).collect();
        }
        let compile = |unit| {
            self.compiler.cached_unit(unit, &target, self.options.specialize.is_some(), |mut unit| {
                let mut compilation = Self::new(self.compiler, self.cx.clone(), self.options.clone());
                compilation.run(rest.clone(), &mut unit)?;
                Ok((compilation.program(&unit)?, compilation.take_messages()))
            })
        };
        let results = guarded(|| Ok(on_threads(units, self.options.single_thread, compile)))?;
        let mut programs = Vec::new();
        let mut failed = false;
        for result in results {
            failed |= result.is_err();
            let (program, messages) = result.unwrap_or_else(|error| (Program::default(), error.messages));
            programs.push(program);
            // Units that share a callee say the same of it.
            let fresh: Vec<_> =
                messages.into_iter().filter(|message| !self.messages.contains(message)).collect();
            self.messages.extend(fresh);
        }
        if failed { Err(self.failure()) } else { Ok(programs) }
    }

    /// Compiles the one kernel of the options under `assumptions`, unless a second copy of it could be told from the first.
    pub(crate) fn compile_variant(
        &mut self,
        mut module: Body,
        assumptions: Assumptions,
    ) -> Result<Option<Program>> {
        let Some(target) = self.options.target.clone() else { return Ok(None) };
        self.gather(&mut module)?;
        if !kopt_targets::is_self_contained(&module) {
            return Ok(None);
        }
        let facts = kopt_targets::assume(&mut module, |_| Ok(vec![Some(assumptions)]));
        let facts = facts.map_err(|error| self.fail(error))?;
        self.run(facts, &mut module)?;
        let rest = self.check(|this| target.compile(&this.cx, true))?;
        let compiler = self.compiler;
        let (program, _) = compiler.cached_unit(module, &target, true, |mut unit| {
            self.run(rest, &mut unit)?;
            Ok((self.program(&unit)?, self.take_messages()))
        })?;
        Ok(Some(program))
    }

    /// Readies `module` for the [interpreter](crate::interp), unoptimized, and describes its kernels.
    /// The user's passes run first.
    pub fn prepare_to_interpret(&mut self, module: &mut Body) -> Result<Program> {
        let pipeline =
            self.check(|this| Ok(this.own_pipeline()?.then(kopt_targets::standard::for_interpreter())))?;
        self.run(pipeline, module)?;
        self.check(|_| kopt_interp::program(module.clone()))
    }
}

/// Does `work` on each item, in threads of its own. A pool would not do: the work waits for the cache's
/// claims, and a pool's thread that holds one may pick up a task that needs it.
fn on_threads<T: Send, R: Send>(
    items: Vec<T>,
    single_thread: bool,
    work: impl Fn(T) -> Result<R> + Sync,
) -> Vec<Result<R>> {
    let wanted = if single_thread || items.len() < 2 {
        1
    } else {
        available_parallelism().map_or(1, usize::from).min(items.len())
    };
    let queue = Mutex::new(items.into_iter().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || -> Vec<_> {
        std::iter::from_fn(next).map(|(index, item)| (index, guarded(|| work(item)))).collect()
    };
    let mut done = std::thread::scope(|scope| {
        let start =
            |_| std::thread::Builder::new().stack_size(kopt_ir::STACK_BYTES).spawn_scoped(scope, drain).ok();
        let helpers: Vec<_> = (1..wanted).filter_map(start).collect();
        let mut done = drain();
        done.extend(
            helpers.into_iter().flat_map(|helper| helper.join().expect("work whose panics are caught")),
        );
        done
    });
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}
