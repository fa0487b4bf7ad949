//! The device `cuda-ir`: what the pipeline for `cuda` leaves of a kernel, on the interpreter.
//!
//! It needs no GPU, and its sanitizer sees the races and stray accesses that a transformation might add.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;
use std::{fmt, fs, io};

use kopt_launch::Buffer;
use kopt_testing::{Finished, Runner};

use crate::case::Files;

/// The passes whose work is counted.
const PASSES: [&str; 16] = [
    "simplify-induction-variables",
    "version-loops",
    "promote-memory",
    "divide-by-invariants",
    "split-addresses",
    "unroll-into-registers",
    "privatize-atomics",
    "stage-records",
    "stage-tiles",
    "tile-work-items",
    "jam-work-items",
    "unroll-streams",
    "share-addresses",
    "vectorize-accesses",
    "prefetch-loads",
    "narrow-index-arithmetic",
];

/// In how many kernels each pass has changed something.
#[derive(Default)]
pub(crate) struct Fired(BTreeMap<&'static str, u64>);

impl Fired {
    /// Adds one kernel, by the `report` of `--mlir-pass-statistics`.
    fn add(&mut self, report: &str) {
        for pass in PASSES {
            let lines = report.lines().skip_while(|&line| line != pass).skip(1);
            let mut counts = lines.map_while(|line| line.trim().strip_prefix("(S) "));
            *self.0.entry(pass).or_default() += u64::from(counts.any(|count| !count.starts_with("0 ")));
        }
    }
}

impl fmt::Display for Fired {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(pass, kernels)| writeln!(f, "{pass} changed {kernels}"))
    }
}

/// Compiles `files`, and runs the result under each geometry that it takes.
pub(crate) fn run(
    runner: &Runner,
    files: &Files,
    folder: &Path,
    fired: &Mutex<Fired>,
) -> io::Result<Vec<(Finished, Vec<Buffer>)>> {
    let code = folder.join("compiled.mlir");
    let mut command = Command::new(runner.program()?.with_file_name("kopt"));
    command.args(&files.inputs).args(&files.flags).arg("-o").arg(&code);
    command.args(["--target=cuda", "--emit=mlir", "--mlir-pass-statistics", "--mlir-print-debuginfo"]);
    let compiled = Finished::of(&mut command, runner.limit())?;
    if compiled.failure().is_some() {
        return Ok(vec![(compiled, Vec::new())]);
    }
    fired.lock().expect("no worker panics").add(&compiled.stderr);
    let mut runs = vec![runner.run(&[&code], &files.launch, "interp")?];
    let text = fs::read_to_string(&code)?;
    if text.contains("launch.preferred_geometry") {
        fs::write(&code, text.replace("launch.preferred_geometry", "launch.unused"))?;
        runs.push(runner.run(&[&code], &files.launch, "interp")?);
    }
    Ok(runs)
}
