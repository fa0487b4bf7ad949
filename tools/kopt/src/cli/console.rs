//! Diagnostics on standard error.

use std::io::{IsTerminal, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use kopt_ir::Severity;

use crate::{Error, Message, Result};

#[derive(Clone, Copy)]
pub(super) struct Console {
    json: bool,
    remarks: bool,
}

/// Whether standard error takes colours, by the conventions `NO_COLOR` and `CLICOLOR_FORCE`.
pub(super) fn wants_colour() -> bool {
    static ANSWER: OnceLock<bool> = OnceLock::new();
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_capable =
        || std::io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    *ANSWER.get_or_init(|| !is_set("NO_COLOR") && (is_set("CLICOLOR_FORCE") || is_capable()))
}

/// Writes to standard error. If that fails there is nowhere to say so.
pub(super) fn eprint(text: &str) {
    _ = std::io::stderr().write_all(text.as_bytes());
}

impl Console {
    pub(super) fn new(json: bool, remarks: bool) -> Self {
        Self { json, remarks }
    }

    pub(super) fn show(self, messages: &[Message]) {
        for message in messages.iter().filter(|message| self.remarks || message.severity != Severity::Remark)
        {
            match serde_json::to_string(message) {
                Ok(line) if self.json => eprint(&(line + "\n")),
                _ => eprint(&message.render(wants_colour())),
            }
        }
    }

    pub(super) fn warn(self, text: String) {
        self.show(&[Message::new(Severity::Warning, text)]);
    }

    /// Runs the tool's work, shows its error or panic, and gives the exit status.
    pub(super) fn finish(self, work: impl FnOnce() -> Result<ExitCode>) -> ExitCode {
        super::process::survive_large_files();
        crate::error::guarded(work).unwrap_or_else(|mut error: Error| {
            super::limits::explain(&mut error);
            self.show(&error.messages);
            ExitCode::from(error.exit_status())
        })
    }
}
