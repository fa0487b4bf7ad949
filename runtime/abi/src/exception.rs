//! The places that throw, and how an exception is reported.

use kopt_ir::Frame;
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
