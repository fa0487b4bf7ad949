//! How the functions of the runtime fail.

use std::ffi::{CString, c_char, c_int};

use kopt::ir::Severity;
use kopt::launch::ExceptionSite;
use kopt::{Error, Message};
use serde_json::json;

use crate::c_string;

/// Why a function failed. Null means that it did not; any other must be freed.
pub(crate) struct KoptError {
    status: c_int,
    text: CString,
    json: CString,
}

/// An error of the compiler's or of the runtime's. It is boxed, so that success stays cheap to pass on.
pub(crate) struct Failure(Box<(Error, Option<Box<ExceptionSite>>)>);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(Box::new((error, None)))
    }
}

impl From<kopt::runtime::Error> for Failure {
    fn from(mut error: kopt::runtime::Error) -> Self {
        let exception = error.exception.take();
        Self(Box::new((error.into(), exception)))
    }
}

impl Failure {
    pub(crate) fn refused(text: impl Into<String>) -> Self {
        Error::refused(text).into()
    }

    /// This failure, with `place` before its message.
    pub(crate) fn at(mut self, place: impl std::fmt::Display) -> Self {
        if let Some(message) = self.0.0.messages.last_mut() {
            message.message = format!("{place}: {}", message.message);
        }
        self
    }
}

/// The errors among `messages`, without the warnings and remarks.
pub(crate) fn errors(messages: &[Message]) -> Vec<&Message> {
    messages.iter().filter(|message| message.severity == Severity::Error).collect()
}

/// Does `work`, and gives what C is to get.
pub(crate) fn attempt(work: impl FnOnce() -> Result<(), Failure>) -> Option<Box<KoptError>> {
    let panicked = |panic| Err(Failure::refused(format!("internal error, a bug in kopt: {panic}")));
    let (error, exception) = *kopt::ir::catch_panic(work).unwrap_or_else(panicked).err()?.0;
    let errors = errors(&error.messages);
    Some(Box::new(KoptError {
        status: error.exit_status().into(),
        text: c_string(errors.iter().map(|message| message.render(false)).collect()),
        json: c_string(json!({ "errors": errors, "exception": exception }).to_string()),
    }))
}

/// 0 for null; 1 if the input or an argument was refused; 3 if a kernel raised an exception or faulted; 4 if the
/// device is missing, is full or lacks a feature.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_error_status(error: Option<&KoptError>) -> c_int {
    error.map_or(0, |error| error.status)
}

/// The cause, with its source stack, as the tools print it. It holds no warnings or remarks.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_error_message(error: Option<&KoptError>) -> *const c_char {
    error.map_or(c"", |error| &error.text).as_ptr()
}

/// The same as a JSON object. `errors` lists diagnostics. `exception` is null, or the `kind`, `message` and `frames`
/// of what a kernel raised.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_error_json(error: Option<&KoptError>) -> *const c_char {
    error.map_or(c"{}", |error| &error.json).as_ptr()
}

/// Frees an error.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_error_free(error: Option<Box<KoptError>>) {
    drop(error);
}
