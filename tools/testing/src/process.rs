//! Running a tool that may crash or hang, and reading what it left.

use std::io::{self, Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// How a command ended.
#[derive(Clone, Debug)]
pub struct Finished {
    /// `None` after a signal or the time limit.
    pub status: Option<i32>,
    /// Whether it was stopped at the time limit.
    pub timed_out: bool,
    /// What it printed.
    pub stdout: Vec<u8>,
    /// What it complained of.
    pub stderr: String,
}

impl Finished {
    /// Runs `command` for at most `limit`. No process that it started is left afterwards.
    pub fn of(command: &mut Command, limit: Duration) -> io::Result<Self> {
        // Files, since a full pipe would stop the command while nobody reads.
        let mut files = [tempfile::tempfile()?, tempfile::tempfile()?];
        command.stdin(Stdio::null()).stdout(files[0].try_clone()?).stderr(files[1].try_clone()?);
        let group = Group::new()?;
        let mut child = group.start(command)?;
        let start = Instant::now();
        let mut timed_out = false;
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break status.code();
            }
            if start.elapsed() > limit {
                timed_out = true;
                child.kill()?;
            }
            std::thread::sleep(
                (start.elapsed() / 16).clamp(Duration::from_millis(1), Duration::from_millis(50)),
            );
        };
        drop(group);
        let mut texts = [Vec::new(), Vec::new()];
        for (file, text) in files.iter_mut().zip(&mut texts) {
            file.rewind()?;
            file.read_to_end(text)?;
        }
        let [stdout, stderr] = texts;
        Ok(Self { status, timed_out, stdout, stderr: String::from_utf8_lossy(&stderr).into_owned() })
    }

    /// One line on why it failed, unless it did not.
    pub fn failure(&self) -> Option<String> {
        let lines = || self.stderr.lines().filter(|line| !line.trim().is_empty());
        let said = lines().find(|line| line.contains("error")).or_else(|| lines().next()).unwrap_or_default();
        match self.status {
            Some(0) => None,
            Some(status) => Some(format!("exited {status}: {said}")),
            None if self.timed_out => Some("did not finish in time".to_owned()),
            None => Some(format!("was killed by a signal: {said}")),
        }
    }
}

/// A process group for a command and all that it starts. It is killed when this is dropped.
///
/// Ctrl-C does not reach another group, so its leader is a shell that kills it once our end of a pipe is
/// closed. That also happens when this process dies, by whatever signal.
struct Group(Child);

impl Group {
    fn new() -> io::Result<Self> {
        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
        start(leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null())).map(Self)
    }

    fn start(&self, command: &mut Command) -> io::Result<Child> {
        start(command.process_group(self.0.id().cast_signed()))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the pipe.
        _ = self.0.wait();
    }
}

fn start(command: &mut Command) -> io::Result<Child> {
    command.spawn().map_err(|error| {
        io::Error::new(error.kind(), format!("cannot start {}: {error}", command.get_program().display()))
    })
}
