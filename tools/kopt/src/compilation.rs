//! One compilation, step by step: read, run passes, emit.

use std::ops::Range;
use std::sync::Arc;

use kopt_ir::pass::{Instrumentation, PassManager, Pipeline};
use kopt_ir::text::ParseOptions;
use kopt_ir::{Body, Context, Diagnostic, Source};
use kopt_launch::{ErrorKind, Program};
use kopt_passes::program;

use crate::compiler::guarded;
use crate::input::Format;
use crate::{Compiler, Emit, Error, Input, Message, Options, Passes, Result};

/// One compilation, with the context that its IR lives in. All of it is freed when it and its modules are dropped.
pub struct Compilation<'a> {
    compiler: &'a Compiler,
    cx: Context,
    options: Options,
    instruments: Vec<Arc<dyn Instrumentation>>,
    messages: Vec<Message>,
}

impl<'a> Compilation<'a> {
    pub(crate) fn new(compiler: &'a Compiler, cx: Context, options: Options) -> Self {
        cx.set_threading(!options.single_thread);
        Self { compiler, cx, options, instruments: Vec::new(), messages: Vec::new() }
    }

    /// The context in which to build IR for this compilation.
    pub fn context(&self) -> &Context {
        &self.cx
    }

    /// Adds hooks that watch the passes.
    pub fn instrument(&mut self, instrument: Arc<dyn Instrumentation>) {
        self.instruments.push(instrument);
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
        let kind =
            if has_code(kopt_interp::CheckPasses::CODE) { ErrorKind::Fault } else { ErrorKind::Refused };
        Error { kind, messages: self.take_messages() }
    }

    fn check<T>(&mut self, work: impl FnOnce(&Self) -> kopt_ir::Result<T>) -> Result<T> {
        guarded(|| Ok(work(self)))?.map_err(|diagnostic| self.fail(diagnostic))
    }

    /// Reads and verifies `inputs`, and links them and the overlays into one module.
    pub fn read(&mut self, inputs: Vec<Input>) -> Result<Body> {
        let kernels = self.options.kernels.clone();
        let modules =
            inputs.into_iter().map(|input| self.read_one(input, &kernels)).collect::<Result<_>>()?;
        self.link(modules)
    }

    fn read_one(&mut self, input: Input, kernels: &[String]) -> Result<Body> {
        let cx = self.cx.clone();
        match input.format() {
            Format::Mlir => {
                let source = self.check(|_| cx.load(&input.name, input.bytes))?;
                self.parse(source, 0..source.text().len())
            }
            Format::Llvm => self.check(|_| {
                let options = kopt_llvm::ImportOptions { kernels: kernels.to_vec() };
                let module = kopt_llvm::import(&cx, &input.name, &input.bytes, &options)?;
                module.verify().map(|()| module)
            }),
            Format::MlirBytecode => Err(Error::refused(format!("{} is MLIR bytecode", input.name))),
            Format::Bundle => Err(Error::refused(format!(
                "{} is a bundle: compiled code, which only kopt-run takes, and alone",
                input.name
            ))),
        }
    }

    pub(crate) fn parse(&mut self, source: &Source, range: Range<usize>) -> Result<Body> {
        let Options { allow_unregistered, no_implicit_module, .. } = self.options;
        self.check(|this| {
            let module = this.cx.parse_range(
                source,
                range,
                &ParseOptions { allow_unregistered, no_implicit_module },
            )?;
            module.verify().map(|()| module)
        })
    }

    /// Links modules of this compilation's context and the overlays into one.
    pub fn link(&mut self, modules: Vec<Body>) -> Result<Body> {
        let _ = self.compiler;
        let kernels: Vec<_> = modules.iter().flat_map(program::kernel_names).collect();
        let overlays = self.options.overlays.clone().into_iter().map(|input| self.read_one(input, &kernels));
        let (overlays, mut warnings) = (overlays.collect::<Result<_>>()?, Vec::new());
        let linked = self.check(|this| {
            let mut module = program::link(modules, overlays, &mut warnings)?;
            program::mark_kernels(&mut module, &this.options.kernels)?;
            module.verify().map(|()| module)
        });
        self.note(&warnings);
        linked
    }

    /// The whole pipeline: the user's passes, then the target's.
    pub fn pipeline(&mut self) -> Result<Pipeline> {
        self.check(|this| {
            let own = this.own_pipeline()?;
            let Some(target) = &this.options.target else { return Ok(own) };
            Ok(own.then(target.pipeline(&this.cx)?))
        })
    }

    fn own_pipeline(&self) -> kopt_ir::Result<Pipeline> {
        match &self.options.pipeline {
            Some(Passes::Text(text)) => Pipeline::parse(&self.cx, text),
            Some(Passes::Typed(pipeline)) => Ok(pipeline.clone()),
            None if self.options.target.is_some() => Ok(Pipeline::default()),
            None => Ok(Pipeline::on("any")),
        }
    }

    /// Runs [the pipeline](Self::pipeline) on `module`.
    pub fn run_passes(&mut self, module: &mut Body) -> Result<()> {
        let pipeline = self.pipeline()?;
        self.run(pipeline, module)
    }

    fn run(&mut self, pipeline: Pipeline, module: &mut Body) -> Result<()> {
        let manager = PassManager::new(pipeline).verify_each(!self.options.verify_last_only);
        let manager = self.instruments.iter().cloned().fold(manager, PassManager::instrument);
        let outcome = guarded(|| Ok(manager.run(module)))?;
        let (Ok(diagnostics) | Err(diagnostics)) = &outcome;
        self.note(diagnostics);
        outcome.map(drop).map_err(|_| self.failure())
    }

    /// The code of `module`, which a target's pipeline has run on.
    pub fn emit(&mut self, module: &Body, emit: Emit) -> Result<Vec<u8>> {
        self.check(|this| kopt_pipelines::emit(module, this.options.target.as_ref(), emit))
    }

    /// The code of `module`, which a target's pipeline has run on, ready for a device.
    pub fn program(&mut self, module: &Body) -> Result<Program> {
        self.check(|this| kopt_pipelines::program(module, this.options.target.as_ref()))
    }

    /// Readies `module` for the [interpreter](crate::interp), unoptimized, and describes its kernels.
    /// The user's passes run first.
    pub fn prepare_to_interpret(&mut self, module: &mut Body) -> Result<Program> {
        let pipeline = self
            .check(|this| Ok(this.own_pipeline()?.then(kopt_pipelines::interpreter_pipeline(&this.cx)?)))?;
        self.run(pipeline, module)?;
        self.check(|_| kopt_interp::describe(module))
    }
}
