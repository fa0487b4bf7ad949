//! Reproducers: the module as it was before a pass failed, with a pipeline of that pass alone.
//!
//! The file is MLIR text whose first line is `// kopt-reproducer 1: ` and the pipeline as a JSON string.

use std::sync::{Mutex, PoisonError};

use kopt_ir::pass::{Instrumentation, Pass, Pipeline, Schedule};
use kopt_ir::text::PrintOptions;
use kopt_ir::{Body, Result};

use crate::{Error, Input};

const MARK: &str = "// kopt-reproducer ";
const VERSION: &str = "1";

/// Keeps the step that is running, and the module that it started from.
#[derive(Default)]
pub(super) struct Reproducer(Mutex<Option<(String, Body)>>);

impl Reproducer {
    /// The file's text, if a step started and did not end.
    pub(super) fn text(&self) -> Option<String> {
        let (pipeline, module) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        let text = module.print(&PrintOptions::default().debug_info(true));
        Some(format!("{MARK}{VERSION}: {}\n{text}", serde_json::Value::from(pipeline)))
    }
}

impl Instrumentation for Reproducer {
    fn schedule(&self) -> Schedule {
        Schedule::Lockstep
    }

    fn before_step(&self, _: &dyn Pass, step: &Pipeline, module: &Body) -> Result<()> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((step.to_string(), module.clone()));
        Ok(())
    }

    fn after_step(&self, _: &dyn Pass, _: &Body) -> Result<()> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = None;
        Ok(())
    }
}

/// The pipeline that the reproducer `input` holds.
pub(super) fn pipeline(input: &Input) -> crate::Result<String> {
    let text = String::from_utf8_lossy(&input.bytes);
    let header = text.lines().find_map(|line| line.strip_prefix(MARK)?.split_once(": "));
    let refuse = |why: String| Error::refused(format!("{}: {why}", input.name));
    match header {
        Some((VERSION, pipeline)) => serde_json::from_str(pipeline)
            .map_err(|error| refuse(format!("its pipeline is damaged: {error}"))),
        Some((version, _)) => {
            Err(refuse(format!("this kopt reads reproducers of version {VERSION}, not {version}")))
        }
        None => Err(refuse(format!("it is no reproducer: no line starts with '{MARK}'"))),
    }
}
