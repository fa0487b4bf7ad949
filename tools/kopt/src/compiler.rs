//! The compiler that a program keeps, and what it can be asked in one call.

use std::sync::Arc;

use kopt_ir::{Context, Registry};

use crate::{Compilation, Error, Options, Result};

/// Compiles kernels. It may be shared by many threads, and holds nothing that grows without bound.
#[derive(Clone)]
pub struct Compiler {
    registry: Arc<Registry>,
}

impl Default for Compiler {
    fn default() -> Self {
        Self::new(crate::registry())
    }
}

impl Compiler {
    /// A compiler that knows the dialects and passes of `registry`.
    pub fn new(registry: Registry) -> Self {
        Self { registry: Arc::new(registry) }
    }

    /// Starts a compilation that is taken step by step.
    pub fn start(&self, options: Options) -> Compilation<'_> {
        Compilation::new(self, Context::new(self.registry.clone()), options)
    }
}

/// Runs `work`, and turns a panic into an error.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    kopt_ir::catch_panic(work)
        .unwrap_or_else(|panic| Err(Error::refused(format!("internal error, a bug in kopt: {panic}"))))
}
