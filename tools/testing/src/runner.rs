//! Running an input through `kopt-run`, and comparing the buffers of two runs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use kopt_launch::Buffer;

use crate::Finished;

/// A way to start `kopt-run`.
#[derive(Clone, Debug, clap::Args)]
pub struct Runner {
    /// The `kopt-run` to use [default: the one beside this program]
    #[arg(long, value_name = "PROGRAM")]
    runner: Option<PathBuf>,
    /// Passed to `kopt-run` for every device but `interp`, which stays the reference
    #[arg(long, value_name = "FLAG", allow_hyphen_values = true)]
    run_flag: Vec<String>,
    /// The time limit of each command
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    timeout: u64,
}

impl Runner {
    /// The time limit of each command.
    pub fn limit(&self) -> Duration {
        Duration::from_secs(self.timeout)
    }

    /// The same with a time limit of about `limit`, if that is shorter.
    pub fn within(&self, limit: Duration) -> Self {
        Self { timeout: self.timeout.min(limit.as_secs() + 1), ..self.clone() }
    }

    /// The same, with more `flags` for every device but `interp`.
    pub fn with_flags(&self, flags: &[String]) -> Self {
        Self { run_flag: [&self.run_flag, flags].concat(), ..self.clone() }
    }

    /// The path of `kopt-run`.
    pub fn program(&self) -> io::Result<PathBuf> {
        self.runner.clone().map_or_else(|| Ok(std::env::current_exe()?.with_file_name("kopt-run")), Ok)
    }

    /// Runs `inputs` on `device`, and gives the buffers that it wrote, by name.
    pub fn run(
        &self,
        inputs: &[impl AsRef<Path>],
        launch: &Path,
        device: &str,
    ) -> io::Result<(Finished, Vec<Buffer>)> {
        let mut command = Command::new(self.program()?);
        let folder = tempfile::tempdir()?;
        command
            .args(inputs.iter().map(AsRef::as_ref))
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
    expected.iter().find_map(|expected| {
        let is_alike =
            |actual: &&Buffer| actual.name == expected.name && actual.bytes.len() == expected.bytes.len();
        let Some(actual) = actual.iter().find(is_alike) else {
            return Some(format!("{} is missing or has another size", expected.name));
        };
        let element = expected.element;
        let is_nan = |bytes| element.to_float(bytes).is_some_and(f64::is_nan);
        let mut pairs = expected.elements().zip(actual.elements()).enumerate();
        let (index, (wanted, found)) = pairs.find(|&(_, (a, b))| a != b && !(is_nan(a) && is_nan(b)))?;
        Some(format!("{}[{index}] is {}, not {}", expected.name, element.show(found), element.show(wanted)))
    })
}
