//! The order of passes, and what they are anchored on.

use std::fmt;
use std::sync::Arc;

use super::{On, Pass};
use crate::OpDef;

/// Passes and nested pipelines that run on one kind of isolated op. It prints as the text that parses to it.
#[derive(Clone)]
pub struct Pipeline {
    pub(super) anchor: String,
    pub(super) steps: Vec<Step>,
}

#[derive(Clone)]
pub(super) enum Step {
    Pass(Arc<dyn Pass>),
    Nested(Pipeline),
    /// On each function, `steps` in turn until none changes it, or each has run `max` times.
    Repeat {
        steps: Vec<Step>,
        max: u32,
    },
}

impl Step {
    fn lowers(&self) -> Vec<&'static OpDef> {
        match self {
            Self::Pass(pass) => pass.steps().map_or_else(|| pass.lowers(), |steps| steps.lowers()),
            Self::Nested(Pipeline { steps, .. }) | Self::Repeat { steps, .. } => {
                steps.iter().flat_map(Self::lowers).collect()
            }
        }
    }

    /// Whether it runs on each body alone.
    pub(super) fn is_local(&self) -> bool {
        match self {
            Self::Pass(pass) => pass.info().on != On::Module,
            Self::Nested(_) => false,
            Self::Repeat { .. } => true,
        }
    }
}

/// The word for [`Step::Repeat`].
pub(super) const REPEAT: &str = "repeat";

/// Far more iterations than real code needs. It bounds the time for code that yields a little in each.
pub(super) const MAX_ITERATIONS: u32 = 32;

/// What can be appended to a [`Pipeline`]: a pass, the steps of another pipeline, or an `Option` of either.
pub trait Steps {
    /// `pipeline`, followed by these steps.
    fn append_to(self, pipeline: Pipeline) -> Pipeline;
}

impl<P: Pass> Steps for P {
    fn append_to(self, pipeline: Pipeline) -> Pipeline {
        pipeline.pass(self)
    }
}

impl Steps for Pipeline {
    fn append_to(self, pipeline: Pipeline) -> Pipeline {
        pipeline.then(self)
    }
}

impl<S: Steps> Steps for Option<S> {
    fn append_to(self, pipeline: Pipeline) -> Pipeline {
        match self {
            Some(steps) => steps.append_to(pipeline),
            None => pipeline,
        }
    }
}

/// The [`Pipeline`] on `builtin.module` of these [`Steps`].
#[macro_export]
macro_rules! pipeline {
    ($($steps:expr),* $(,)?) => {{
        let pipeline = $crate::pass::Pipeline::default();
        $(let pipeline = $crate::pass::Steps::append_to($steps, pipeline);)*
        pipeline
    }};
}

/// The anchor that every isolated op matches.
pub(super) const ANY: &str = "any";

impl Default for Pipeline {
    fn default() -> Self {
        Self::on("builtin.module")
    }
}

impl Pipeline {
    /// An empty pipeline for the ops named `anchor`, or for `any`.
    pub fn on(anchor: &str) -> Self {
        Self { anchor: anchor.to_owned(), steps: Vec::new() }
    }

    /// Appends a pass.
    pub fn pass(mut self, pass: impl Pass) -> Self {
        self.steps.push(Step::Pass(Arc::new(pass)));
        self
    }

    /// Appends a pipeline that runs on each op of its anchor's kind directly inside this one's.
    pub fn nest(mut self, inner: Pipeline) -> Self {
        self.steps.push(Step::Nested(inner));
        self
    }

    /// Appends the steps of `other`, which run on this pipeline's anchor.
    pub fn then(mut self, other: Pipeline) -> Self {
        self.steps.extend(other.steps);
        self
    }

    /// The pipeline that repeats these steps on each function until none of them changes it, at most 32 times.
    /// They must be passes on functions.
    pub fn repeat(self) -> Self {
        Self { steps: vec![Step::Repeat { steps: self.steps, max: MAX_ITERATIONS }], ..self }
    }

    /// Whether it has no steps.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The ops that its passes [lower](Pass::lowers).
    pub fn lowers(&self) -> Vec<&'static OpDef> {
        self.steps.iter().flat_map(Step::lowers).collect()
    }

    pub(super) fn accepts(&self, name: &str) -> bool {
        self.anchor == ANY || self.anchor == name
    }
}

impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_steps(f, &self.anchor, &self.steps)
    }
}

fn write_steps(f: &mut fmt::Formatter<'_>, head: impl fmt::Display, steps: &[Step]) -> fmt::Result {
    write!(f, "{head}(")?;
    for (position, step) in steps.iter().enumerate() {
        f.write_str(if position == 0 { "" } else { "," })?;
        match step {
            Step::Pass(pass) => write!(f, "{pass}")?,
            Step::Nested(inner) => write!(f, "{inner}")?,
            Step::Repeat { steps, max: MAX_ITERATIONS } => write_steps(f, REPEAT, steps)?,
            Step::Repeat { steps, max } => write_steps(f, format_args!("{REPEAT}{{max={max}}}"), steps)?,
        }
    }
    f.write_str(")")
}

impl fmt::Display for dyn Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = self.info().options.iter().zip(self.options());
        let set: Vec<_> = values
            .filter_map(|((name, _), value)| Some(format!("{name}={}", quoted(value.text()?))))
            .collect();
        if set.is_empty() {
            f.write_str(self.info().name)
        } else {
            write!(f, "{}{{{}}}", self.info().name, set.join(" "))
        }
    }
}

/// Inside quotes, a doubled quote stands for one.
fn quoted(text: String) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-+.,:/".contains(c));
    if is_plain { text } else { format!("\"{}\"", text.replace('"', "\"\"")) }
}
