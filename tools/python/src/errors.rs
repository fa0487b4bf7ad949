//! The library's errors and warnings as Python's. `kopt.errors` has the classes, and gets the messages as JSON.

use kopt::Message;
use kopt::ir::Severity;
use kopt::launch::ErrorKind;
use pyo3::prelude::*;

/// An error of the library as an exception.
pub(crate) trait Raise<T> {
    fn or_raise(self, py: Python<'_>) -> PyResult<T>;
}

impl<T> Raise<T> for kopt::Result<T> {
    fn or_raise(self, py: Python<'_>) -> PyResult<T> {
        self.map_err(|error| {
            exception(py, class(error.kind, "CompileError"), &error.to_string(), &error.messages)
        })
    }
}

impl<T> Raise<T> for kopt::runtime::Result<T> {
    fn or_raise(self, py: Python<'_>) -> PyResult<T> {
        self.map_err(|error| {
            let mut message = Message::new(Severity::Error, &error.message);
            if let Some(site) = error.exception {
                message.code = Some(site.kind);
                message.frames = site.frames;
            }
            exception(py, class(error.kind, "UsageError"), &error.message, &[message])
        })
    }
}

fn class(kind: ErrorKind, refused: &'static str) -> &'static str {
    match kind {
        ErrorKind::Exception => "KernelError",
        ErrorKind::Fault => "FaultError",
        ErrorKind::Unavailable => "DeviceError",
        _ => refused,
    }
}

/// An instance of the `class` of `kopt.errors`.
pub(crate) fn exception(py: Python<'_>, class: &str, text: &str, messages: &[Message]) -> PyErr {
    let make =
        || py.import("kopt.errors")?.getattr(class)?.call_method1("_from_json", (text, json(messages)));
    make().map_or_else(|error| error, PyErr::from_value)
}

/// Issues the warnings among `messages`.
pub(crate) fn warn(py: Python<'_>, messages: &[Message]) -> PyResult<()> {
    for message in messages.iter().filter(|message| message.severity == Severity::Warning) {
        let arguments = (message.render(false), json(std::slice::from_ref(message)));
        py.import("kopt.errors")?.call_method1("_warn", arguments)?;
    }
    Ok(())
}

fn json(messages: &[Message]) -> String {
    serde_json::to_string(messages).expect("messages are plain data")
}

/// The exception for a panic that has been caught.
pub(crate) fn internal(py: Python<'_>, panic: &str) -> PyErr {
    exception(py, "Error", &format!("internal error, a bug in kopt: {panic}"), &[])
}
