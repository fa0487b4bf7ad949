//! The way back from a program to its compiler.

use std::fmt;
use std::sync::Arc;

use crate::{Assumptions, Kernel, Program};

/// Compiles a kernel again, for the launches that the runtime has seen.
#[derive(Clone)]
pub struct Specializer {
    compile: Arc<Compile>,
    in_background: bool,
}

type Compile = dyn Fn(&Kernel, Assumptions) -> Option<Program> + Send + Sync;

impl Specializer {
    /// `compile` gives a program of only that kernel, which can take its place in launches that keep the assumptions;
    /// or nothing. Unless it runs `in_background`, a launch waits for it.
    pub fn new(
        in_background: bool,
        compile: impl Fn(&Kernel, Assumptions) -> Option<Program> + Send + Sync + 'static,
    ) -> Self {
        Self { compile: Arc::new(compile), in_background }
    }

    /// Whether launches go on while it compiles.
    pub fn in_background(&self) -> bool {
        self.in_background
    }

    /// The program of `kernel` under `assumptions`, if there can be one.
    pub fn compile(&self, kernel: &Kernel, assumptions: Assumptions) -> Option<Program> {
        (self.compile)(kernel, assumptions)
    }
}

/// It changes no result, so programs do not differ by it.
impl PartialEq for Specializer {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Specializer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Specializer")
    }
}
