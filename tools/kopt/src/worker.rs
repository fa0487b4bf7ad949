//! LLVM in another process, so that not even a crash in it reaches the caller.
//!
//! The worker is a `kopt` binary, driven through its command line: IR goes both ways as text, and
//! diagnostics come back as JSON.

use std::io::Write;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use kopt_ir::Body;
use kopt_ir::text::PrintOptions;
use kopt_launch::ErrorKind;
use kopt_llvm_import::ImportOptions;

use crate::{Emit, Error, Input, Message, Result, TargetOptions};

/// Is set for a worker, so that `kopt-run` can be its own.
pub(crate) const VARIABLE: &str = "KOPT_WORKER";

pub(crate) struct Worker {
    program: PathBuf,
    version: OnceLock<Vec<u8>>,
}

impl Worker {
    pub(crate) fn new(program: PathBuf) -> Self {
        Self { program, version: OnceLock::new() }
    }

    /// What says which kopt and which LLVM the worker is.
    pub(crate) fn version(&self) -> &[u8] {
        self.version.get_or_init(|| {
            let stamp = std::fs::metadata(&self.program).and_then(|file| file.modified()).ok();
            [self.run(&["--version".into()], &[]).unwrap_or_default(), format!("{stamp:?}").into_bytes()]
                .concat()
        })
    }

    /// The MLIR text of an LLVM input.
    pub(crate) fn import(&self, input: &Input, options: &ImportOptions) -> Result<Vec<u8>> {
        let mut args = vec![
            format!("--stdin-name={}", input.name),
            "--import-only".into(),
            "--mlir-print-debuginfo".into(),
        ];
        args.extend(options.kernels.iter().map(|kernel| format!("--kernel={kernel}")));
        if let Some(kernels) = &options.reached_from {
            args.push("--reached-from".into());
            args.extend(kernels.iter().map(|kernel| format!("--reached-from={kernel}")));
        }
        self.run(&args, &input.bytes)
    }

    pub(crate) fn emit(&self, module: &Body, options: Option<&TargetOptions>, emit: Emit) -> Result<Vec<u8>> {
        let mut args = vec![format!("--emit={}", format!("{emit:?}").to_lowercase())];
        args.extend(options.filter(|options| options.line_tables).map(|_| "-g".into()));
        let save = |bitcode: &[u8]| {
            tempfile::NamedTempFile::new().and_then(|mut file| file.write_all(bitcode).map(|()| file))
        };
        let libdevice = options.and_then(|options| options.libdevice.as_deref()).map(save).transpose();
        let libdevice = libdevice
            .map_err(|error| Error::refused(format!("cannot pass libdevice to the worker: {error}")))?;
        args.extend(libdevice.iter().map(|file| format!("--libdevice={}", file.path().display())));
        self.run(&args, module.print(&PrintOptions::default().debug_info(true)).as_bytes())
    }

    fn run(&self, args: &[String], input: &[u8]) -> Result<Vec<u8>> {
        let failure = |what: String| Error::refused(format!("the worker {} {what}", self.program.display()));
        let start = || {
            // Writing to a pipe that the worker has closed would kill a program that does not ignore SIGPIPE.
            let (ours, theirs) = UnixStream::pair()?;
            let child = Command::new(&self.program)
                .env(VARIABLE, "1")
                .args(args)
                .arg("--diagnostics-format=json")
                .stdin(OwnedFd::from(theirs))
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()?;
            std::io::Result::Ok((child, ours))
        };
        let (child, mut stdin) = start().map_err(|error| failure(format!("cannot be started: {error}")))?;
        let output = std::thread::scope(|scope| {
            // A worker that stops reading has failed, and its status says so.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output()
        });
        let output = output.map_err(|error| failure(format!("cannot be waited for: {error}")))?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let said = String::from_utf8_lossy(&output.stderr);
        let messages: Vec<Message> =
            said.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        if messages.is_empty() {
            return Err(failure(format!("failed ({}): {}", output.status, said.trim())));
        }
        Err(Error { kind: ErrorKind::Refused, messages })
    }
}
