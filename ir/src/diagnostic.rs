//! Errors, warnings and remarks, as values.

use crate::{Code, Loc};

/// The result of anything that bad input can make fail.
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// How much a diagnostic matters.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Severity {
    /// The input is refused.
    Error,
    /// The input is probably wrong.
    Warning,
    /// What the compiler did, shown on request.
    Remark,
    /// More about another diagnostic.
    Note,
}

impl Severity {
    /// The word that messages use.
    pub fn keyword(self) -> &'static str {
        ["error", "warning", "remark", "note"][self as usize]
    }
}

impl std::fmt::Display for Severity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.keyword())
    }
}

/// A message about a place in the input. It is boxed, so a `Result` stays small.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Diagnostic(Box<DiagnosticData>);

/// The parts of a [`Diagnostic`].
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub struct DiagnosticData {
    /// How much it matters.
    pub severity: Severity,
    /// Where; each inlined frame is shown.
    pub loc: Loc,
    /// The cause, in the user's words.
    pub message: String,
    /// The kind of problem.
    pub code: Option<Code>,
    /// Related places and facts.
    pub notes: Vec<(Loc, String)>,
    /// What to try.
    pub help: Option<String>,
}

impl Diagnostic {
    /// A diagnostic without notes.
    #[cold]
    pub fn new(severity: Severity, loc: Loc, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(DiagnosticData { severity, loc, message, code: None, notes: Vec::new(), help: None }))
    }

    /// An error.
    pub fn error(loc: Loc, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, loc, message)
    }

    /// A warning.
    pub fn warning(loc: Loc, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, loc, message)
    }

    /// A remark.
    pub fn remark(loc: Loc, message: impl Into<String>) -> Self {
        Self::new(Severity::Remark, loc, message)
    }

    /// Adds a related place or, with [`Loc::UNKNOWN`], a fact.
    pub fn with_note(mut self, loc: Loc, message: impl Into<String>) -> Self {
        self.0.notes.push((loc, message.into()));
        self
    }

    /// Says what to try.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Names the kind of problem.
    pub fn with_code(mut self, code: impl Into<Code>) -> Self {
        self.0.code = Some(code.into());
        self
    }

    /// Moves the diagnostic to `loc`, such as its place in a stack of calls.
    pub fn at(mut self, loc: Loc) -> Self {
        self.0.loc = loc;
        self
    }

    /// Suggests the candidate that `word` is most likely a misspelling of, if any is near.
    pub fn with_nearest<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(word, candidates) {
            Some(nearest) => self.with_help(format!("did you mean '{nearest}'?")),
            None => self,
        }
    }
}

/// The candidate that `word` is most likely a misspelling of, if any is near.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let near = candidates.into_iter().filter(|candidate| word.len() <= 2 * candidate.len() + 2);
    let (distance, nearest) =
        near.map(|candidate| (strsim::damerau_levenshtein(word, candidate), candidate)).min()?;
    (distance <= nearest.len().div_ceil(2)).then_some(nearest)
}

impl std::ops::Deref for Diagnostic {
    type Target = DiagnosticData;

    fn deref(&self) -> &DiagnosticData {
        &self.0
    }
}
