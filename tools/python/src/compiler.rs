//! Compiling inputs to code, to a module on a device, to IR and to a report.

use std::path::PathBuf;
use std::sync::Arc;

use kopt::cli::Report;
use kopt::ir::Context;
use kopt::{Cache, Emit, Input, Options, Passes, TargetOptions};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::{Raise, warn};
use crate::interrupt::{Caller, interruptible};
use crate::ir::{Module, Step, pipeline};
use crate::runtime::{Device, Loaded, is_forked};

/// A name and the contents.
#[derive(FromPyObject)]
struct Source(String, Vec<u8>);

/// The fields of `kopt.programs._Request`.
#[derive(FromPyObject)]
pub(crate) struct Request {
    sources: Vec<Source>,
    overlays: Vec<Source>,
    steps: Vec<Step>,
    kernels: Vec<String>,
    features: Vec<String>,
    subgroup_size: Option<u32>,
    heap_size: Option<u64>,
    stack_size: Option<u32>,
    allow_flushing: bool,
    line_tables: bool,
    allow_unregistered: bool,
}

impl Request {
    fn split(self, target: Option<&str>, caller: &Caller) -> kopt::Result<(Vec<Input>, Options)> {
        let inputs = |sources: Vec<Source>| {
            sources.into_iter().map(|Source(name, bytes)| Input::new(name, bytes)).collect()
        };
        let mut options = Options::default();
        options.target = target.map(|name| {
            let mut target = TargetOptions::new(name);
            target.features = self.features;
            target.subgroup_size = self.subgroup_size;
            target.heap_size = self.heap_size.unwrap_or(target.heap_size);
            target.stack_size = self.stack_size.unwrap_or(target.stack_size);
            target.allows_flushing = self.allow_flushing;
            target.line_tables = self.line_tables;
            target
        });
        options.pipeline = passes(self.steps, caller)?;
        options.kernels = self.kernels;
        options.overlays = inputs(self.overlays);
        options.allow_unregistered = self.allow_unregistered;
        options.single_thread = is_forked();
        Ok((inputs(self.sources), options))
    }
}

/// Steps that are all text stay so, since the cache can then answer without running them.
fn passes(steps: Vec<Step>, caller: &Caller) -> kopt::Result<Option<Passes>> {
    Ok(match steps.iter().map(Step::text).collect::<Option<Vec<_>>>() {
        Some(texts) if texts.is_empty() => None,
        Some(texts) => Some(Passes::Text(format!("builtin.module({})", texts.join(",")))),
        None => Some(Passes::Typed(pipeline(&Context::new(kopt::registry()), steps, caller)?)),
    })
}

#[pyclass(frozen, module = "kopt._native")]
pub(crate) struct Compiler(Arc<kopt::Compiler>);

impl Compiler {
    /// Does `work` on what `request` asks for `target`.
    fn serve<T: Send + 'static>(
        &self,
        py: Python<'_>,
        request: Request,
        target: Option<String>,
        work: impl FnOnce(&kopt::Compiler, Vec<Input>, Options) -> kopt::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let compiler = self.0.clone();
        let outcome = interruptible(py, move |caller| {
            let (inputs, options) = request.split(target.as_deref(), caller)?;
            work(&compiler, inputs, options)
        });
        outcome?.or_raise(py)
    }
}

#[pymethods]
impl Compiler {
    #[new]
    fn new(folder: Option<PathBuf>, worker: Option<PathBuf>) -> Self {
        let mut compiler = kopt::Compiler::default();
        if let Some(folder) = folder {
            compiler = compiler.with_cache(Cache::default().with_folder(folder, Cache::FOLDER_BYTES));
        }
        if let Some(worker) = worker {
            compiler = compiler.with_worker(worker);
        }
        Self(Arc::new(compiler))
    }

    /// The cache's hits and compiles.
    fn statistics(&self) -> (u64, u64) {
        let statistics = self.0.cache().statistics();
        (statistics.hits, statistics.compiles)
    }

    fn emit(&self, py: Python<'_>, request: Request, target: String, kind: &str) -> PyResult<Vec<u8>> {
        let emit = match kind {
            "code" => Emit::Code,
            "asm" => Emit::Asm,
            "llvm" => Emit::Llvm,
            "bitcode" => Emit::Bitcode,
            "bundle" => Emit::Bundle,
            _ => {
                return Err(PyValueError::new_err(format!(
                    "'{kind}' is none of code, asm, llvm, bitcode and bundle"
                )));
            }
        };
        let emitted = self.serve(py, request, Some(target), move |compiler, inputs, options| {
            compiler.emit(&inputs, &options, emit)
        })?;
        warn(py, &emitted.messages)?;
        Ok(emitted.bytes)
    }

    fn load(&self, py: Python<'_>, request: Request, device: &Device) -> PyResult<Loaded> {
        let device = device.0.clone();
        let target = device.info().target.clone();
        let (module, messages) =
            self.serve(py, request, Some(target), move |compiler, inputs, options| {
                let compiled = compiler.compile_for(device.info(), &inputs, &options)?;
                let messages = compiled.messages.clone();
                Ok((compiler.load(&device, compiled.programs)?, messages))
            })?;
        warn(py, &messages)?;
        Ok(Loaded(Arc::new(module)))
    }

    /// The IR after the request's passes, and those of `target`.
    fn read(&self, py: Python<'_>, request: Request, target: Option<String>) -> PyResult<Module> {
        let (body, messages) = self.serve(py, request, target, |compiler, inputs, options| {
            let mut compilation = compiler.start(options);
            let mut body = compilation.read(inputs)?;
            compilation.run_passes(&mut body)?;
            Ok((body, compilation.take_messages()))
        })?;
        warn(py, &messages)?;
        Ok(Module::new(body))
    }

    /// The page that shows those passes, and the code. An error is a part of it.
    fn report(&self, py: Python<'_>, request: Request, target: Option<String>) -> PyResult<String> {
        self.serve(py, request, target, |compiler, inputs, options| {
            let names: Vec<_> = inputs.iter().map(|input| PathBuf::from(&input.name)).collect();
            let report = Arc::<Report>::default();
            let has_target = options.target.is_some();
            let mut compilation = compiler.start(options);
            report.attach(&mut compilation);
            let outcome = compilation.read(inputs).and_then(|mut body| {
                compilation.run_passes(&mut body)?;
                if has_target { compilation.emit(&body, Emit::Code).map(drop) } else { Ok(()) }
            });
            let messages = outcome.map_or_else(|error| error.messages, |()| compilation.take_messages());
            Ok(report.page(&names, &messages))
        })
    }
}
