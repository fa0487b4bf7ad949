//! Running a tool that may crash or hang, and reading what it left.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, io};

use kopt_launch::Buffer;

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
    /// Runs `command` for at most `limit`.
    pub fn of(command: &mut Command, limit: Duration) -> io::Result<Self> {
        // Files, since a child that outlives the command would keep a pipe open.
        let mut files = [tempfile::tempfile()?, tempfile::tempfile()?];
        command.stdin(Stdio::null()).stdout(files[0].try_clone()?).stderr(files[1].try_clone()?);
        let mut child = command.spawn().map_err(|error| {
            io::Error::new(error.kind(), format!("cannot start {}: {error}", command.get_program().display()))
        })?;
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
        let said = self.stderr.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        match self.status {
            Some(0) => None,
            Some(status) => Some(format!("exited {status}: {said}")),
            None if self.timed_out => Some("did not finish in time".to_owned()),
            None => Some(format!("was killed by a signal: {said}")),
        }
    }
}

/// A way to start `kopt-run`.
#[derive(Clone, Debug, clap::Args)]
pub struct Runner {
    /// The `kopt-run` to use [default: the one beside this program]
    #[arg(long, value_name = "PROGRAM")]
    pub runner: Option<PathBuf>,
    /// Passed to `kopt-run` for every device but `interp`, which stays the reference
    #[arg(long, value_name = "FLAG", allow_hyphen_values = true)]
    pub run_flag: Vec<String>,
    /// The time limit of each command
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    pub timeout: u64,
}

impl Runner {
    /// The time limit of each command.
    pub fn limit(&self) -> Duration {
        Duration::from_secs(self.timeout)
    }

    /// Runs `input` on `device`, and gives the buffers that it wrote, by name.
    pub fn run(&self, input: &Path, launch: &Path, device: &str) -> io::Result<(Finished, Vec<Buffer>)> {
        let beside = || Ok::<_, io::Error>(std::env::current_exe()?.with_file_name("kopt-run"));
        let mut command = Command::new(self.runner.clone().map_or_else(beside, Ok)?);
        let folder = tempfile::tempdir()?;
        command
            .arg(input)
            .arg("--launch")
            .arg(launch)
            .args(["--device", device, "--out-dir"])
            .arg(folder.path());
        if device != "interp" {
            command.args(&self.run_flag);
        }
        let finished = Finished::of(&mut command, self.limit())?;
        let mut buffers = Vec::new();
        if finished.status == Some(0) {
            for entry in fs::read_dir(folder.path())? {
                let path = entry?.path();
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                buffers.push(Buffer::from_npy(&name, &fs::read(&path)?).map_err(io::Error::other)?);
            }
        }
        buffers.sort_by(|a, b| a.name.cmp(&b.name));
        Ok((finished, buffers))
    }
}

/// The first element in which two runs of one launch file differ. A NaN equals any other.
pub fn first_difference(expected: &[Buffer], actual: &[Buffer]) -> Option<String> {
    expected.iter().zip(actual).find_map(|(expected, actual)| {
        let element = expected.element;
        let is_nan = |bytes| element.to_float(bytes).is_some_and(f64::is_nan);
        let mut pairs = expected.elements().zip(actual.elements()).enumerate();
        let (index, (wanted, found)) = pairs.find(|&(_, (a, b))| a != b && !(is_nan(a) && is_nan(b)))?;
        Some(format!("{}[{index}] is {}, not {}", expected.name, element.show(found), element.show(wanted)))
    })
}
