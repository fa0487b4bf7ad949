//! Does the tool's work in a child process, so that a crash or hang in LLVM, a driver or a kernel becomes a message.
//!
//! The child says what it is doing in marked lines on standard error, which the parent reads.

use std::io::{BufRead, BufReader, IsTerminal, PipeReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use kopt_launch::ErrorKind;

use super::process::{self, Child, Side};
use super::{console, limits};
use crate::activity::{Activity, LISTENER};
use crate::{Error, Result};

/// A debugger's user sets it to 0, to keep the work in one process.
const SUPERVISED: &str = "KOPT_SUPERVISED";
const MARK: &[u8] = b"\x01kopt:";
/// Follows the mark when an activity ends; its number does when it starts.
const END: u8 = b'.';

/// How long LLVM may take for one request before it counts as hung, unless `KOPT_LLVM_TIMEOUT` gives seconds.
const LLVM_TIMEOUT: Duration = Duration::from_secs(600);

/// After this long, a terminal is told what the wait is for.
const PROGRESS_DELAY: Duration = Duration::from_secs(2);

/// Tells the parent that the child starts or ends an activity.
fn announce(activity: Activity, starts: bool) {
    let code = if starts { b'0' + activity as u8 } else { END };
    _ = std::io::stderr().write_all(&[MARK, &[code, b'\n']].concat());
}

impl Activity {
    fn describe(self) -> &'static str {
        [
            "running passes",
            "reading the input",
            "generating code",
            "waiting for the driver",
            "running the kernels",
        ][self as usize]
    }

    fn death(self, how: &str, inputs: &str) -> Error {
        let (kind, message) = match self {
            Self::Compiling => (ErrorKind::Refused, format!("internal error: kopt {how} on {inputs}")),
            Self::Reading => (
                ErrorKind::Refused,
                format!("LLVM's reader {how} on {inputs}, which is probably damaged or nested too deeply"),
            ),
            Self::Emitting => (
                ErrorKind::Refused,
                format!("LLVM {how} while generating code for {inputs}; --emit=mlir shows what it was given"),
            ),
            Self::Driver => (ErrorKind::Unavailable, format!("the device's driver {how} on {inputs}")),
            Self::Kernel => (
                ErrorKind::Fault,
                format!(
                    "the device {how} while running {inputs}; --device=interp finds the line if a kernel is at fault"
                ),
            ),
        };
        kopt_launch::Error::new(kind, message).into()
    }
}

/// Does the tool's work in a child and gives its status; `None` if this process is to do the work.
pub(super) fn supervise(inputs: &[PathBuf]) -> Option<Result<ExitCode>> {
    if std::env::var_os(SUPERVISED).is_some_and(|value| value == "0") {
        return None;
    }
    // The child can no longer tell, since its standard error is a pipe.
    console::wants_colour();
    match process::fork().ok()? {
        Side::Parent(child, stderr) => Some(watch(child, stderr, &super::args::names(inputs))),
        Side::Child => {
            LISTENER.get_or_init(|| announce);
            None
        }
    }
}

/// Gives `status` back, unless this is a child that has succeeded: that has nothing left to do, and ends here.
pub(super) fn leave(status: ExitCode) -> ExitCode {
    if status == ExitCode::SUCCESS && LISTENER.get().is_some() {
        process::exit_at_once();
    }
    status
}

fn watch(child: Child, stderr: PipeReader, inputs: &str) -> Result<ExitCode> {
    let (sender, lines) = mpsc::channel();
    let stderr = BufReader::new(stderr);
    std::thread::spawn(move || {
        stderr.split(b'\n').map_while(std::io::Result::ok).try_for_each(|line| sender.send(line))
    });
    let seconds = std::env::var("KOPT_LLVM_TIMEOUT").ok().and_then(|seconds| seconds.parse().ok());
    let limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).unwrap_or(LLVM_TIMEOUT);
    // Several threads may be generating code at once.
    let mut activities = Vec::new();
    let mut since = Instant::now();
    let mut progress = Progress::new();
    loop {
        let activity = activities.last().copied().unwrap_or(Activity::Compiling);
        let line = lines.recv_timeout(limit.min(Duration::from_millis(500)));
        progress.clear();
        match line {
            Ok(line) => match line.len().checked_sub(MARK.len() + 1).map(|at| line.split_at(at)) {
                Some((before, [mark @ .., code @ (END | b'0'..=b'4')])) if mark == MARK => {
                    _ = std::io::stderr().write_all(before);
                    match *code {
                        END => _ = activities.pop(),
                        digit => activities.push(Activity::ALL[usize::from(digit - b'0')]),
                    }
                    since = Instant::now();
                }
                _ => _ = std::io::stderr().write_all(&[&line[..], b"\n"].concat()),
            },
            Err(RecvTimeoutError::Disconnected) => break,
            Err(_)
                if matches!(activity, Activity::Reading | Activity::Emitting) && since.elapsed() >= limit =>
            {
                child.kill();
                return Err(activity.death(
                    &format!("did not finish in {} s (KOPT_LLVM_TIMEOUT)", limit.as_secs_f64()),
                    inputs,
                ));
            }
            Err(_) => progress.show(activity),
        }
    }
    let status = child
        .wait()
        .map_err(|error| Error::refused(format!("cannot wait for the child process: {error}")))?;
    let activity = activities.last().copied().unwrap_or(Activity::Compiling);
    match status.code() {
        // LLVM and drivers sometimes exit on their own, with any status.
        Some(code @ 0..=4) if activity == Activity::Compiling => Ok(ExitCode::from(code as u8)),
        // Rust and LLVM both abort when an allocation fails.
        _ if status.signal() == Some(libc::SIGABRT)
            && let Some(cause) = limits::lack_of_memory() =>
        {
            let error = Error::refused(format!("{cause}, while {}", activity.describe()));
            Err(error.with_help(Some(limits::MORE_MEMORY.to_owned())))
        }
        _ => Err(activity.death(&format!("crashed ({status})"), inputs)),
    }
}

/// A line on the terminal that says what a long run is busy with.
struct Progress {
    start: Instant,
    is_shown: bool,
}

impl Progress {
    fn new() -> Self {
        Self { start: Instant::now(), is_shown: false }
    }

    fn show(&mut self, activity: Activity) {
        self.is_shown = self.start.elapsed() >= PROGRESS_DELAY && std::io::stderr().is_terminal();
        if self.is_shown {
            console::eprint(&format!("{}: {} s", activity.describe(), self.start.elapsed().as_secs()));
        }
    }

    fn clear(&mut self) {
        if std::mem::take(&mut self.is_shown) {
            console::eprint("\r\x1b[K");
        }
    }
}
