//! `kopt-random`: runs random kernels on several devices, and keeps those that they disagree on.

mod case;
mod llvm_text;
mod reference;
mod structured;
mod writer;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use std::{fs, io};

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use kopt_launch::Buffer;
use kopt_testing::{Finished, Runner, first_difference};

use self::case::{Case, Language, Shape};

/// Runs random, well-defined kernels on `interp` and on other devices, and compares the results.
#[derive(Parser)]
#[command(name = "kopt-random", version)]
struct Options {
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many kernels
    #[arg(long, default_value_t = 100)]
    count: u64,
    /// What to hold against `interp`; `llvm` is LLVM alone at -O0, through `lli`
    #[arg(long, value_delimiter = ',', default_value = "host", value_parser = ["host", "opencl", "vulkan", "cuda", "llvm"])]
    devices: Vec<String>,
    /// What the kernels are written in; `llvm` as a device needs `llvm` here
    #[arg(long, value_enum, default_value_t = Language::Llvm)]
    language: Language,
    /// About how many statements a kernel has
    #[arg(long, default_value_t = 30)]
    statements: u32,
    /// Keep denormals out, as is always done with `vulkan` among the devices
    #[arg(long)]
    no_denormals: bool,
    /// Where each failing kernel and its launch file are kept
    #[arg(long, value_name = "DIR", default_value = "random-failures")]
    out_dir: PathBuf,
    /// Only write the kernels to the output folder
    #[arg(long)]
    write_only: bool,
    /// How many kernels at once
    #[arg(long, short, default_value_t = 1)]
    jobs: usize,
    /// How often to say how far the run has come
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    progress: u64,
    #[command(flatten)]
    runner: Runner,
}

fn main() -> ExitCode {
    let options = Options::parse();
    if options.language != Language::Llvm && options.devices.iter().any(|device| device == "llvm") {
        Options::command()
            .error(ErrorKind::ArgumentConflict, "LLVM alone runs only kernels in LLVM text")
            .exit();
    }
    match options.run() {
        Ok(_) if options.write_only => ExitCode::SUCCESS,
        Ok(failed) => {
            let count = options.count;
            let devices = options.devices.join(", ");
            println!("{} of {count} kernels agree on interp, {devices}", count - failed);
            ExitCode::from(u8::from(failed > 0))
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// How far a run has come.
struct Progress {
    start: Instant,
    shown: Instant,
    done: u64,
    failed: u64,
}

impl Progress {
    fn new() -> Self {
        Self { start: Instant::now(), shown: Instant::now(), done: 0, failed: 0 }
    }

    /// Counts one kernel of `count`, and says so if it has been silent for `interval`.
    fn count(&mut self, passed: bool, count: u64, interval: Duration) {
        self.done += 1;
        self.failed += u64::from(!passed);
        if self.shown.elapsed() >= interval && self.done < count {
            let Self { done, failed, .. } = *self;
            let spent = self.start.elapsed().as_secs_f64();
            let left = spent / done as f64 * (count - done) as f64;
            eprintln!(
                "{done} of {count} kernels after {spent:.0} s, {failed} failed; about {left:.0} s left"
            );
            self.shown = Instant::now();
        }
    }
}

impl Options {
    /// How many kernels fail.
    fn run(&self) -> io::Result<u64> {
        let next = AtomicU64::new(0);
        let progress = Mutex::new(Progress::new());
        let work = || loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= self.count {
                return io::Result::Ok(());
            }
            let passed = self.passes(self.seed.wrapping_add(index))?;
            let interval = Duration::from_secs(self.progress);
            progress.lock().expect("no worker panics").count(passed, self.count, interval);
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..self.jobs.max(1)).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
        })?;
        Ok(progress.into_inner().expect("no worker panics").failed)
    }

    fn passes(&self, seed: u64) -> io::Result<bool> {
        let denormals = !self.no_denormals && !self.devices.iter().any(|device| device == "vulkan");
        let case =
            Case::generate(seed, Shape { language: self.language, statements: self.statements, denormals });
        let complaints = if self.write_only { Vec::new() } else { self.complaints(&case)? };
        if self.write_only || !complaints.is_empty() {
            let folder = self.out_dir.join(seed.to_string());
            write_case(&case, &folder)?;
            complaints.iter().for_each(|complaint| println!("FAIL {}: {complaint}", folder.display()));
        }
        Ok(complaints.is_empty())
    }

    fn complaints(&self, case: &Case) -> io::Result<Vec<String>> {
        let folder = tempfile::tempdir()?;
        let [input, launch] = write_case(case, folder.path())?;
        let (interpreted, expected) = self.runner.run(&input, &launch, "interp")?;
        if let Some(failure) = interpreted.failure() {
            return Ok(vec![format!("interp {failure}")]);
        }
        let mut complaints = Vec::new();
        for device in &self.devices {
            let (finished, actual) = match device.as_str() {
                "llvm" => self.run_reference(case, folder.path(), &expected)?,
                _ => self.runner.run(&input, &launch, device)?,
            };
            let complaint = finished
                .failure()
                .or_else(|| Some(format!("differs: {}", first_difference(&expected, &actual)?)));
            complaints.extend(complaint.map(|complaint| format!("{device} {complaint}")));
        }
        Ok(complaints)
    }

    /// The buffers `like` those of the interpreter, with the contents that `lli` gives them.
    fn run_reference(
        &self,
        case: &Case,
        folder: &Path,
        like: &[Buffer],
    ) -> io::Result<(Finished, Vec<Buffer>)> {
        let program = folder.join("reference.ll");
        fs::write(&program, case.reference_text())?;
        let finished = Finished::of(Command::new("lli").arg("-O0").arg(program), self.runner.limit())?;
        let mut buffers = like.to_vec();
        let mut bytes = finished.stdout.iter().copied();
        for name in ["out", "counters"] {
            for buffer in buffers.iter_mut().filter(|buffer| buffer.name == name) {
                buffer.bytes.fill_with(|| bytes.next().unwrap_or(0));
            }
        }
        Ok((finished, buffers))
    }
}

/// Gives the paths of the kernel and the launch file.
fn write_case(case: &Case, folder: &Path) -> io::Result<[PathBuf; 2]> {
    fs::create_dir_all(folder)?;
    let (name, kernel) = case.kernel_file();
    let paths = [name, "launch.toml"].map(|name| folder.join(name));
    for (path, text) in paths.iter().zip([kernel, case.launch_text()]) {
        fs::write(path, text)?;
    }
    Ok(paths)
}
