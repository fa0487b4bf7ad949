//! Why a run stopped, and the exit status that `kopt-run` then has.

use std::fmt;

/// The result of anything that reads a launch file or drives a device.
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
}

impl Error {
    /// An error of this kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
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
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// The end of a message about the unknown `name`: the nearest of `known`, or else a list of them.
pub(crate) fn suggestion<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    const MOST_LISTED: usize = 16;
    let known: Vec<S> = known.into_iter().collect();
    let known = known.iter().map(AsRef::as_ref);
    let lowercase = name.to_lowercase();
    let nearest = known
        .clone()
        .filter(|other| other.len().abs_diff(name.len()) <= name.len().min(other.len()))
        .map(|other| (strsim::osa_distance(&lowercase, &other.to_lowercase()), other))
        .filter(|&(distance, other)| distance <= name.len().max(other.len()).div_ceil(3))
        .min_by_key(|&(distance, _)| distance);
    if let Some((_, nearest)) = nearest {
        return format!("; did you mean `{nearest}`?");
    }
    let listed: Vec<_> = known.clone().take(MOST_LISTED).map(|other| format!("`{other}`")).collect();
    match known.count() {
        0 => "; there are none".to_owned(),
        1..=MOST_LISTED => format!("; the choices are {}", listed.join(", ")),
        _ => format!("; the choices are {}, ...", listed.join(", ")),
    }
}
