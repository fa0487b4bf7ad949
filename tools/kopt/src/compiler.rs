//! The compiler that a program keeps, and what it can be asked in one call.

use std::path::PathBuf;
use std::sync::Arc;

use kopt_ir::{Context, Registry};
use kopt_launch::Program;

use crate::cache::Entry;
use crate::worker::Worker;
use crate::{Cache, Compilation, Emit, Input, Message, Options, Result};

/// Compiles kernels. Many threads may share one, and it holds nothing that grows without bound.
///
/// ```
/// use kopt::{Compiler, Emit, Input, Options};
///
/// let kernel = "func.func @nothing() attributes {gpu.kernel} { return }";
/// let inputs = [Input::new("kernel.mlir", kernel)];
/// let emitted = Compiler::default().emit(&inputs, &Options::for_target("vulkan"), Emit::Asm)?;
/// assert!(String::from_utf8_lossy(&emitted.bytes).contains("OpEntryPoint GLCompute"));
/// # Ok::<(), kopt::Error>(())
/// ```
pub struct Compiler {
    pub(crate) registry: Arc<Registry>,
    pub(crate) cache: Arc<Cache>,
    pub(crate) worker: Option<Arc<Worker>>,
}

/// One file of code.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emitted {
    /// Its contents.
    pub bytes: Vec<u8>,
    /// The warnings and remarks.
    pub messages: Vec<Message>,
}

/// Kernels that are ready to be [loaded](Compiler::load).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Compiled {
    /// One for each kernel; kernels that share a mutable global or an address are in the same one.
    pub programs: Vec<Program>,
    /// The warnings and remarks.
    pub messages: Vec<Message>,
}

impl Default for Compiler {
    fn default() -> Self {
        Self::new(crate::registry())
    }
}

impl Compiler {
    /// A compiler that knows the dialects and passes of `registry`, with a cache in memory.
    pub fn new(registry: Registry) -> Self {
        Self { registry: Arc::new(registry), cache: Arc::default(), worker: None }
    }

    /// Uses `cache` in place of the default one.
    pub fn with_cache(self, cache: Cache) -> Self {
        Self { cache: Arc::new(cache), ..self }
    }

    /// Runs LLVM in the `kopt` binary `program`, so that a crash or a hang in it becomes an error.
    /// Without a worker, LLVM runs in this process, where only its fatal errors can be caught.
    pub fn with_worker(self, program: impl Into<PathBuf>) -> Self {
        Self { worker: Some(Arc::new(Worker::new(program.into()))), ..self }
    }

    /// A compiler with the same cache and worker.
    pub(crate) fn share(&self) -> Self {
        Self { registry: self.registry.clone(), cache: self.cache.clone(), worker: self.worker.clone() }
    }

    /// The cache.
    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    /// Starts a compilation that is taken step by step.
    pub fn start(&self, options: Options) -> Compilation<'_> {
        Compilation::new(self, Context::new(self.registry.clone()), options)
    }

    /// Compiles `inputs` to one file, which is cached whole.
    pub fn emit(&self, inputs: &[Input], options: &Options, emit: Emit) -> Result<Emitted> {
        let Entry { mut parts, messages } =
            self.cached(&format!("{emit:?}"), inputs, options, |compilation| {
                let mut module = compilation.read_to_compile(inputs.to_vec())?;
                compilation.run_passes(&mut module)?;
                self.cache.count_compile();
                Ok(vec![compilation.emit(&module, emit)?])
            })?;
        Ok(Emitted { bytes: parts.pop().unwrap_or_default(), messages })
    }

    /// Compiles `inputs` for launching. Each kernel is cached apart, so after a change only those
    /// that reach it are compiled again.
    pub fn compile(&self, inputs: &[Input], options: &Options) -> Result<Compiled> {
        let Entry { parts, messages } = self.cached("programs", inputs, options, |compilation| {
            let module = compilation.read_to_compile(inputs.to_vec())?;
            Ok(compilation.compile(module)?.iter().map(Program::to_bundle).collect())
        })?;
        let programs = parts.iter().map(|bundle| Program::from_bundle(bundle)).collect::<Result<_, _>>()?;
        Ok(Compiled { programs, messages })
    }
}
