//! `kopt-random`: runs random kernels on several devices, and keeps those that they disagree on.

mod case;
mod cuda_ir;
mod llvm_text;
mod nests;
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

use self::case::{Case, Files, Language, Shape};
use self::cuda_ir::Fired;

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
    /// What to hold against `interp`; `llvm` is LLVM alone at -O0, through `lli`, and `cuda-ir` interprets what the
    /// passes for `cuda` leave
    #[arg(long, value_delimiter = ',', default_value = "host", value_parser = ["host", "opencl", "vulkan", "cuda", "cuda-ir", "llvm"])]
    devices: Vec<String>,
    /// What the kernels are written in; `llvm` as a device needs `llvm` here
    #[arg(long, value_enum, default_value_t = Language::Llvm)]
    language: Language,
    /// About how many statements a kernel has
    #[arg(long, default_value_t = 30)]
    statements: u32,
    /// Keep subnormal numbers out
    #[arg(long)]
    no_denormals: bool,
    /// Where each failing kernel and its launch file are kept
    #[arg(long, value_name = "DIR", default_value = "random-failures")]
    out_dir: PathBuf,
    /// Only write the kernels to the output folder
    #[arg(long)]
    write_only: bool,
    /// How many runs at once
    #[arg(long, short, default_value_t = 1)]
    jobs: usize,
    /// How many kernels share a run on a device, whose driver may be slow to start
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    batch: u64,
    /// How often to say how far the run has come
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    progress: u64,
    #[command(flatten)]
    runner: Runner,
    #[arg(skip)]
    fired: Mutex<Fired>,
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
            print!("{}", options.fired.lock().expect("no worker panics"));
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
            let first = next.fetch_add(self.batch, Ordering::Relaxed);
            if first >= self.count {
                return io::Result::Ok(());
            }
            let indices = first..self.count.min(first + self.batch);
            for passed in self.run_batch(indices.map(|index| self.seed.wrapping_add(index)))? {
                let interval = Duration::from_secs(self.progress);
                progress.lock().expect("no worker panics").count(passed, self.count, interval);
            }
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..self.jobs.max(1)).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
        })?;
        Ok(progress.into_inner().expect("no worker panics").failed)
    }

    /// Whether each of the kernels passes. Those that do not are kept.
    fn run_batch(&self, seeds: impl Iterator<Item = u64>) -> io::Result<Vec<bool>> {
        let shape =
            Shape { language: self.language, statements: self.statements, denormals: !self.no_denormals };
        let mut trials: Vec<Trial> = seeds.map(|seed| Trial::new(seed, shape)).collect();
        if !self.write_only {
            trials.iter_mut().try_for_each(|trial| self.interpret(trial))?;
            let mut defined: Vec<&mut Trial> =
                trials.iter_mut().filter(|it| it.complaints.is_empty()).collect();
            // An exception ends a run, and a run has one schedule.
            defined.sort_by_cached_key(|trial| {
                (trial.exception.is_some(), trial.case.schedule().map(str::to_owned))
            });
            let can_share = |first: &&mut Trial, second: &&mut Trial| {
                second.exception.is_none() && first.case.schedule() == second.case.schedule()
            };
            for group in defined.chunk_by_mut(can_share) {
                self.devices.iter().try_for_each(|device| self.compare(group, device))?;
            }
        }
        for trial in trials.iter().filter(|trial| self.write_only || !trial.complaints.is_empty()) {
            let folder = self.out_dir.join(trial.seed.to_string());
            let flags: String = trial.write(&folder)?.flags.iter().map(|flag| format!(" {flag}")).collect();
            trial
                .complaints
                .iter()
                .for_each(|complaint| println!("FAIL {}{flags}: {complaint}", folder.display()));
        }
        Ok(trials.iter().map(|trial| trial.complaints.is_empty()).collect())
    }

    fn interpret(&self, trial: &mut Trial) -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let files = trial.write(folder.path())?;
        let (finished, buffers) = self.runner.run(&files.inputs, &files.launch, "interp")?;
        if self.language == Language::Nests && finished.stderr.contains("raised an exception") {
            trial.exception = Some(finished.stderr);
        } else {
            trial.complaints.extend(finished.failure().map(|failure| format!("interp {failure}")));
        }
        trial.expected = buffers;
        Ok(())
    }

    fn run_on(&self, files: &Files, device: &str) -> io::Result<(Finished, Vec<Buffer>)> {
        self.runner.with_flags(&files.flags).run(&files.inputs, &files.launch, device)
    }

    /// Runs `trials` on `device` as one program. Those that differ run again alone, and after a failure each half.
    fn compare(&self, trials: &mut [&mut Trial], device: &str) -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        if let [trial] = trials {
            let files = trial.write(folder.path())?;
            let runs = match device {
                "llvm" => vec![self.run_reference(&trial.case, folder.path(), &trial.expected)?],
                "cuda-ir" => cuda_ir::run(&self.runner, &files, folder.path(), &self.fired)?,
                _ => vec![self.run_on(&files, device)?],
            };
            let complaint = runs.iter().find_map(|run| match &trial.exception {
                // Only a compiler that has the source knows the name of the function.
                Some(report)
                    if report.replace("random at ", "") == run.0.stderr.replace("random at ", "") =>
                {
                    None
                }
                Some(_) => Some(format!("{device} does not raise the same exception: {:?}", run.0.stderr)),
                None => complaint(device, &trial.expected, run),
            });
            trial.complaints.extend(complaint);
            return Ok(());
        }
        if trials.is_empty() || ["llvm", "cuda-ir"].contains(&device) {
            return trials.chunks_mut(1).try_for_each(|alone| self.compare(alone, device));
        }
        let files = Trial::write_together(trials, folder.path())?;
        let expected: Vec<Buffer> = trials.iter().flat_map(|trial| trial.expected_among_others()).collect();
        let run = self.run_on(&files, device)?;
        let Some(complaint) = complaint(device, &expected, &run) else { return Ok(()) };
        let count = |trials: &[&mut Trial]| trials.iter().map(|trial| trial.complaints.len()).sum::<usize>();
        let before = count(trials);
        if run.0.failure().is_some() {
            let middle = trials.len() / 2;
            self.compare(&mut trials[..middle], device)?;
            self.compare(&mut trials[middle..], device)?;
        } else {
            for alone in trials.chunks_mut(1) {
                if first_difference(&alone[0].expected_among_others(), &run.1).is_some() {
                    self.compare(alone, device)?;
                }
            }
        }
        if count(trials) == before {
            let together = self.out_dir.join(format!("{}-and-{}-more", trials[0].seed, trials.len() - 1));
            Trial::write_together(trials, &together)?;
            trials[0].complaints.push(format!("{complaint}, but only in {}", together.display()));
        }
        Ok(())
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

/// What is wrong with a run on `device`.
fn complaint(
    device: &str,
    expected: &[Buffer],
    (finished, actual): &(Finished, Vec<Buffer>),
) -> Option<String> {
    let complaint =
        finished.failure().or_else(|| Some(format!("differs: {}", first_difference(expected, actual)?)))?;
    Some(format!("{device} {complaint}"))
}

/// A kernel, and what is known of it so far.
struct Trial {
    seed: u64,
    case: Case,
    /// The interpreter's result.
    expected: Vec<Buffer>,
    /// Its report, if the kernel is meant to throw.
    exception: Option<String>,
    complaints: Vec<String>,
}

impl Trial {
    fn new(seed: u64, shape: Shape) -> Self {
        Self {
            seed,
            case: Case::generate(seed, shape),
            expected: Vec::new(),
            exception: None,
            complaints: Vec::new(),
        }
    }

    fn write(&self, folder: &Path) -> io::Result<Files> {
        Files::write(folder, &[(&self.case, String::new())])
    }

    /// What its names end in when it shares a program.
    fn suffix(&self) -> String {
        format!("_{}", self.seed)
    }

    fn write_together(trials: &[&mut Self], folder: &Path) -> io::Result<Files> {
        Files::write(folder, &trials.iter().map(|trial| (&trial.case, trial.suffix())).collect::<Vec<_>>())
    }

    fn expected_among_others(&self) -> Vec<Buffer> {
        let mut buffers = self.expected.clone();
        buffers.iter_mut().for_each(|buffer| buffer.name += &self.suffix());
        buffers
    }
}
