//! Pipelines whose steps are text or Python functions.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use kopt::ir::builtin;
use kopt::ir::pass::{On, OptionValue, Pass, PassContext, PassInfo, PassOptions, Pipeline};
use kopt::ir::{Body, Context, Diagnostic};
use kopt::runtime::lock;
use pyo3::prelude::*;

use super::Module;
use crate::interrupt::Caller;

/// What `kopt.programs._steps` gives.
#[derive(FromPyObject)]
pub(crate) enum Step {
    /// Steps of a pipeline on a module, separated by commas.
    Text(String),
    /// A name, and a function of the module.
    Python(String, Py<PyAny>),
}

impl Step {
    pub(crate) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// The pipeline of `steps`, whose functions `caller` calls.
pub(crate) fn pipeline(cx: &Context, steps: Vec<Step>, caller: &Caller) -> kopt::Result<Pipeline> {
    steps.into_iter().try_fold(Pipeline::default(), |pipeline, step| match step {
        Step::Text(text) => Pipeline::parse_steps(cx, "builtin.module", &text)
            .map(|steps| pipeline.then(steps))
            .map_err(|error| kopt::Error::from_diagnostics(cx, [&error])),
        Step::Python(name, function) => Ok(pipeline.pass(PythonPass {
            info: declare(name),
            function: Arc::new(function),
            caller: caller.clone(),
        })),
    })
}

/// A declaration lasts for good, so there is one for each name.
fn declare(name: String) -> &'static PassInfo {
    static DECLARED: Mutex<BTreeMap<String, &'static PassInfo>> = Mutex::new(BTreeMap::new());
    lock(&DECLARED).entry(name).or_insert_with_key(|name| {
        let name = name.clone().leak();
        Box::leak(Box::new(PassInfo {
            name,
            type_name: "PythonPass",
            doc: "",
            on: On::Module,
            inexact: true,
            options: &[],
        }))
    })
}

struct PythonPass {
    info: &'static PassInfo,
    function: Arc<Py<PyAny>>,
    caller: Caller,
}

impl PassOptions for PythonPass {
    fn info(&self) -> &'static PassInfo {
        self.info
    }

    fn options(&self) -> Vec<&dyn OptionValue> {
        Vec::new()
    }

    fn options_mut(&mut self) -> Vec<&mut dyn OptionValue> {
        Vec::new()
    }
}

impl Pass for PythonPass {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> kopt::ir::Result<()> {
        let loc = ir.loc(ir.root());
        let module = Module::new(std::mem::replace(ir, builtin::Module::empty(cx, loc)));
        let function = self.function.clone();
        let returned = self.caller.call(move |py| {
            let state = module.0.clone();
            let outcome = function.call1(py, (module,));
            let body = lock(&state).body.take();
            outcome.map(|_| body)
        });
        *ir =
            returned.flatten().ok_or_else(|| Diagnostic::error(loc, "the pass in Python did not finish"))?;
        Ok(())
    }
}
