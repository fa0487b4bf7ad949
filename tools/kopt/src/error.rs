//! How a compilation or a run fails.

use std::fmt;

use kopt_ir::{Context, Diagnostic, Severity};
use kopt_launch::ErrorKind;
use kopt_runtime::driver::DefaultFloatMode;

use crate::Message;

/// The result of anything that can refuse its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a compilation or a run failed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Error {
    /// Whose problem it is.
    pub kind: ErrorKind,
    /// At least one error, with the warnings and remarks that came before it.
    pub messages: Vec<Message>,
}

impl Error {
    /// The input is refused for these reasons.
    pub fn from_diagnostics<'a>(cx: &Context, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Self {
        let messages = diagnostics.into_iter().map(|diagnostic| Message::resolve(cx, diagnostic)).collect();
        Self { kind: ErrorKind::Refused, messages }
    }

    /// The input is refused, for a reason that has no place in it.
    pub fn refused(text: impl Into<String>) -> Self {
        kopt_launch::Error::refused(text).into()
    }

    /// Adds what to try to the last message.
    pub(crate) fn with_help(mut self, help: Option<String>) -> Self {
        if let Some(message) = self.messages.last_mut() {
            message.help = help;
        }
        self
    }

    /// The exit status of a tool that stops with this error: 1, 3 or 4.
    pub fn exit_status(&self) -> u8 {
        self.kind.exit_status()
    }
}

impl From<kopt_launch::Error> for Error {
    fn from(error: kopt_launch::Error) -> Self {
        Self { kind: error.kind, messages: vec![Message::new(Severity::Error, error.message)] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.messages.iter().filter(|message| message.severity != Severity::Remark);
        f.write_str(shown.map(|message| message.render(false)).collect::<String>().trim_end())
    }
}

impl std::error::Error for Error {}

/// Runs `work` apart from the caller: a panic becomes an error, and constants are read and folded in the default
/// floating-point mode.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let _mode = DefaultFloatMode::enter();
    kopt_ir::catch_panic(work)
        .unwrap_or_else(|panic| Err(Error::refused(format!("internal error, a bug in kopt: {panic}"))))
}
