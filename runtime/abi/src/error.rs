//! Why a run stopped, and the exit status that `kopt-run` then has.

use std::fmt;

use crate::ExceptionSite;

/// The result of anything that reads a program or drives a device.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Whose problem an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong: a launch file, a bundle, or arguments that do not fit the kernel.
    Refused,
    /// The kernel raised an exception.
    Exception,
    /// The kernel did something that has no meaning, or crashed.
    Fault,
    /// There is no such device, or it lacks something that the kernel needs.
    Unavailable,
}

impl ErrorKind {
    /// The exit status of a tool that stops with such an error.
    pub fn exit_status(self) -> u8 {
        match self {
            Self::Refused => 1,
            Self::Exception | Self::Fault => 3,
            Self::Unavailable => 4,
        }
    }
}

/// A message for the user. It may span lines, and has no `error:` prefix.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// Whose problem it is.
    pub kind: ErrorKind,
    /// What happened.
    pub message: String,
    /// For an exception, its kind and source stack, which the message also shows.
    pub exception: Option<Box<ExceptionSite>>,
}

impl Error {
    /// An error of this kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), exception: None }
    }

    /// The input is wrong.
    pub fn refused(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Refused, message)
    }

    /// The kernel did something that has no meaning, or crashed.
    pub fn fault(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Fault, message)
    }

    /// The device is missing, or lacks something.
    pub fn unavailable(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unavailable, message)
    }

    /// This error, with `place` before its message.
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
