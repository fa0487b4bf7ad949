//! The places that throw, and how an exception is reported.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Error, ErrorKind};

/// A place in the code that throws.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ExceptionSite {
    /// The class of exception, such as `bounds`.
    pub kind: String,
    /// What the source says about it; may be empty.
    pub message: String,
    /// The source stack, innermost first.
    pub frames: Vec<Frame>,
}

impl ExceptionSite {
    /// The site of an exception of this kind.
    pub fn new(kind: impl Into<String>, message: impl Into<String>, frames: Vec<Frame>) -> Self {
        Self { kind: kind.into(), message: message.into(), frames }
    }

    /// The report of this exception in a work-item of `kernel`.
    pub fn raised(&self, kernel: &str, workgroup: [u32; 3], work_item: [u32; 3]) -> Error {
        let Self { kind, message, frames } = self;
        let separator = if message.is_empty() { "" } else { ": " };
        let stack: String = frames.iter().map(|frame| format!("\n  in {frame}")).collect();
        let message = format!(
            "kernel `{kernel}` raised an exception: {kind}{separator}{message}\n  \
             by work-item {work_item:?} of workgroup {workgroup:?}{stack}"
        );
        Error { kind: ErrorKind::Exception, message, exception: Some(Box::new(self.clone())) }
    }
}

/// One level of a source stack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// May be empty.
    pub function: String,
    /// May be empty.
    pub file: String,
    /// From 1; 0 if unknown.
    pub line: u32,
    /// From 1; 0 if unknown.
    pub column: u32,
}

impl Frame {
    /// A place in `function`.
    pub fn new(function: impl Into<String>, file: impl Into<String>, line: u32, column: u32) -> Self {
        Self { function: function.into(), file: file.into(), line, column }
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.function.is_empty() {
            write!(f, "{} at ", self.function)?;
        }
        f.write_str(if self.file.is_empty() { "an unknown place" } else { &self.file })?;
        [self.line, self.column].iter().take_while(|&&n| n != 0).try_for_each(|n| write!(f, ":{n}"))
    }
}
