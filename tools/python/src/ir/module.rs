//! The owner of a module's IR.

use std::sync::{Arc, Mutex};

use kopt::ir::Body;
use kopt::ir::pass::PassManager;
use kopt::runtime::lock;
use kopt::{Error, Message};
use pyo3::prelude::*;

use super::handle::{RETURNED, Refusal, Result, Scope, State};
use super::{Block, Operation, Step, pipeline};
use crate::errors::{Raise, warn};
use crate::interrupt::interruptible;
use crate::runtime::is_forked;

/// A module of IR. `kopt.ir.parse` makes one, and a pass is given one. `str` gives its text.
#[pyclass(frozen, module = "kopt.ir")]
pub(crate) struct Module(pub(super) Arc<Mutex<State>>);

impl Module {
    pub(crate) fn new(body: Body) -> Self {
        Self(Arc::new(Mutex::new(State { body: Some(body), epoch: 0 })))
    }
}

#[pymethods]
impl Module {
    /// The `builtin.module` op.
    #[getter]
    fn operation(&self) -> Result<Operation> {
        Scope::root(&self.0).map(Operation)
    }

    /// The block that holds its functions and globals.
    #[getter]
    fn body(&self) -> Result<Block> {
        let root = Scope::root(&self.0)?;
        let entry =
            root.get(|ir, _| ir.entry())?.ok_or(Refusal::Stale("the module's block has been erased"))?;
        Ok(Block(root.scope.handle(entry)))
    }

    /// All its ops in the order of the text, or those that are called `name`.
    #[pyo3(signature = (name = None))]
    fn walk(&self, name: Option<&str>) -> Result<Vec<Operation>> {
        self.operation()?.walk(name)
    }

    /// Raises `kopt.CompileError` unless the IR is valid.
    fn verify(&self) -> Result<()> {
        Scope::root(&self.0)?.with(|ir, _| ir.verify().map_err(|error| Refusal::of(ir, &error)))
    }

    /// A copy that shares nothing that can change.
    fn clone(&self) -> Result<Self> {
        Scope::root(&self.0)?.get(|ir, _| Self::new(ir.clone()))
    }

    /// Runs a pipeline: its text, a pass in Python, or a list of those. All earlier handles then are stale.
    ///
    /// If the pipeline fails, the module and its handles stay as they were.
    fn run(&self, py: Python<'_>, steps: &Bound<'_, PyAny>) -> PyResult<()> {
        let steps: Vec<Step> = py.import("kopt.programs")?.call_method1("_steps", (steps,))?.extract()?;
        let mut body = Scope::root(&self.0)?.get(|ir, _| ir.clone())?;
        let outcome = interruptible(py, move |caller| {
            let cx = body.cx().clone();
            cx.set_threading(!is_forked());
            body.verify().map_err(|error| Error::from_diagnostics(&cx, [&error]))?;
            let notes = PassManager::new(pipeline(&cx, steps, caller)?).verify_each(true).run(&mut body);
            let notes = notes.map_err(|errors| Error::from_diagnostics(&cx, &errors))?;
            Ok::<_, Error>((body, notes.iter().map(|note| Message::resolve(&cx, note)).collect::<Vec<_>>()))
        });
        let (body, messages) = outcome?.or_raise(py)?;
        {
            let state = &mut *lock(&self.0);
            state.body.as_mut().ok_or(RETURNED)?.replace_with(body);
            state.epoch += 1;
        }
        warn(py, &messages)
    }

    /// Its text, perhaps in generic form or with locations. IR that is not valid is always in generic form.
    #[pyo3(signature = (*, generic = false, debug_info = false))]
    fn text(&self, generic: bool, debug_info: bool) -> Result<String> {
        Scope::root(&self.0)?.get(|ir, _| ir.print(&super::operation::print_options(ir, generic, debug_info)))
    }

    fn __str__(&self) -> Result<String> {
        self.text(false, false)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("kopt.ir")?.getattr("_unpickle")?, (self.text(false, true)?,)))
    }
}
