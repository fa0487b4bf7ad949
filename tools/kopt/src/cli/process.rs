//! What the tools do to their own process beyond the standard library: its environment, a copy of it, its end.

#![allow(unsafe_code, reason = "calls of the C library")]

use std::ffi::OsString;
use std::io::{self, PipeReader, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::sync::OnceLock;

static COMMAND_LINE: OnceLock<Vec<OsString>> = OnceLock::new();

/// Tells the tools their command line, for a process whose own is another: an interpreter that runs a tool's script.
/// The first word is the path of a program that starts the same tool. Only the first call counts.
pub fn set_command_line(words: Vec<OsString>) {
    COMMAND_LINE.get_or_init(|| words);
}

pub(super) fn command_line() -> Vec<OsString> {
    COMMAND_LINE.get().cloned().unwrap_or_else(|| std::env::args_os().collect())
}

/// A program that starts this tool again.
pub(super) fn own_program() -> io::Result<PathBuf> {
    let named = COMMAND_LINE.get().and_then(|words| words.first());
    named.map_or_else(std::env::current_exe, std::path::absolute)
}

fn is_only_thread() -> bool {
    std::fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1)
}

/// Gives each of `variables` its value unless it has one. It does nothing if other threads could be reading them.
pub(super) fn set_default_variables(variables: &[(&str, &str)]) {
    if is_only_thread() {
        for (name, value) in variables.iter().filter(|(name, _)| std::env::var_os(name).is_none()) {
            // SAFETY: this is the only thread.
            unsafe { std::env::set_var(name, value) };
        }
    }
}

/// Makes a write past `ulimit -f` fail with an error, where it would kill the process.
pub(super) fn survive_large_files() {
    // SAFETY: no handler is installed.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

/// Which of the two processes goes on after [`fork`].
pub(super) enum Side {
    /// With what the child writes to its standard error.
    Parent(Child, PipeReader),
    Child,
}

/// A process that [`fork`] made.
pub(super) struct Child(libc::pid_t);

/// Makes a copy of this process, which is killed if the original ends first. Starting the program again would
/// add an eighth to a small compilation. It fails if there are other threads, which would be missing in the copy.
pub(super) fn fork() -> io::Result<Side> {
    if !is_only_thread() {
        return Err(io::ErrorKind::Unsupported.into());
    }
    // What is still buffered would be written by both.
    io::stdout().flush()?;
    let (reader, writer) = io::pipe()?;
    // SAFETY: this is the only thread, so the copy finds no lock held. The other calls take plain numbers.
    unsafe {
        match libc::fork() {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                libc::dup2(writer.as_raw_fd(), libc::STDERR_FILENO);
                Ok(Side::Child)
            }
            id => Ok(Side::Parent(Child(id), reader)),
        }
    }
}

impl Child {
    pub(super) fn kill(self) {
        // SAFETY: the child has not been waited for, so the number is still its own.
        unsafe { libc::kill(self.0, libc::SIGKILL) };
        _ = self.wait();
    }

    pub(super) fn wait(self) -> io::Result<ExitStatus> {
        let mut status = 0;
        // SAFETY: it writes one integer.
        while unsafe { libc::waitpid(self.0, &mut status, 0) } == -1 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok(ExitStatus::from_raw(status))
    }
}

/// Ends this process with success, without running the thousands of destructors of LLVM's globals.
pub(super) fn exit_at_once() -> ! {
    // SAFETY: it only ends the process.
    unsafe { libc::_exit(0) }
}
