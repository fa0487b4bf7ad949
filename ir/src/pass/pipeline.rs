//! The order of passes, and what they are anchored on.

use std::fmt;
use std::sync::Arc;

use super::Pass;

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

    /// Whether it has no steps.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Each pass, with a pipeline that runs it alone on the same ops.
    pub fn split(&self) -> Vec<(Arc<dyn Pass>, Pipeline)> {
        let around = |step| Self { anchor: self.anchor.clone(), steps: vec![step] };
        let parts = |step: &Step| match step {
            Step::Pass(pass) => vec![(pass.clone(), around(step.clone()))],
            Step::Nested(inner) => {
                inner.split().into_iter().map(|(pass, alone)| (pass, around(Step::Nested(alone)))).collect()
            }
        };
        self.steps.iter().flat_map(parts).collect()
    }

    pub(super) fn accepts(&self, name: &str) -> bool {
        self.anchor == ANY || self.anchor == name
    }
}

impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}(", self.anchor)?;
        for (position, step) in self.steps.iter().enumerate() {
            f.write_str(if position == 0 { "" } else { "," })?;
            match step {
                Step::Pass(pass) => pass.fmt(f)?,
                Step::Nested(inner) => inner.fmt(f)?,
            }
        }
        f.write_str(")")
    }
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
