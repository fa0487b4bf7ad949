//! `kopt-reduce`: shrinks an input while a command still fails on it, or two devices still disagree.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use clap::Parser;
use kopt::ir::Body;
use kopt::ir::text::PrintOptions;
use kopt::launch::replace_file;
use kopt::{Compiler, Input};
use kopt_testing::{Finished, Runner, first_difference};

use crate::{count_ops, reduce};

/// A candidate may take this many times as long as the input did, and [`LEAST_LIMIT`] more.
const PATIENCE: u32 = 10;
const LEAST_LIMIT: Duration = Duration::from_secs(2);

/// Shrinks MLIR or LLVM input while it still fails in the same way. The result is MLIR text.
#[derive(Parser)]
#[command(name = "kopt-reduce", version)]
#[command(group = clap::ArgGroup::new("test").required(true).args(["command", "launch"]))]
struct Options {
    /// The inputs, which are linked first
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// Where the smallest input so far is kept, so that the search can be stopped at any time
    #[arg(short, long, value_name = "FILE", default_value = "reduced.mlir")]
    output: PathBuf,
    /// A failure counts only if its output holds this text
    #[arg(long = "match", value_name = "TEXT", allow_hyphen_values = true)]
    wanted: Option<String>,
    /// Shrink while these launches succeed on `--reference`, and fail or give other buffers on `--device`
    #[arg(long, value_name = "FILE")]
    launch: Option<PathBuf>,
    /// The device that is wrong
    #[arg(long, default_value = "host", requires = "launch")]
    device: String,
    /// The devices that are right. The sanitizer of `interp` keeps the kernel well-defined, and a second device keeps
    /// addresses out of its results. If that is `--device`, two runs on it must agree
    #[arg(long, value_delimiter = ',', default_value = "interp,host", requires = "launch")]
    reference: Vec<String>,
    #[command(flatten)]
    runner: Runner,
    /// Accept ops of unknown dialects in generic form
    #[arg(long)]
    allow_unregistered_dialect: bool,
    /// Shrink while this command fails with the same status. `{}` is the candidate, which otherwise comes last
    #[arg(last = true)]
    command: Vec<OsString>,
}

/// How a candidate goes wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Symptom {
    Differs,
    TimesOut,
    /// With this status, or by a signal.
    Fails(Option<i32>),
}

/// Is `kopt-reduce`, with the command line `words`.
pub fn main(words: impl IntoIterator<Item = OsString>) -> ExitCode {
    match Options::parse_from(words).run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let message = error.to_string();
            eprintln!("{}{}", if message.contains("error: ") { "" } else { "error: " }, message.trim_end());
            ExitCode::FAILURE
        }
    }
}

impl Options {
    fn run(&self) -> Result<(), Box<dyn std::error::Error>> {
        self.check_output()?;
        let mut options = kopt::Options::default();
        options.allow_unregistered = self.allow_unregistered_dialect;
        let inputs = self.inputs.iter().map(Input::read).collect::<Result<_, _>>()?;
        let module = Compiler::default().start(options).read(inputs)?;
        let folder = tempfile::tempdir()?;
        let symptom_of = |module: &Body, print: &PrintOptions, runner: &Runner| {
            let path = folder.path().join("candidate.mlir");
            std::fs::write(&path, module.print(print))?;
            self.symptom(&path, runner)
        };

        // Locations are clutter, unless the failure needs them.
        let mut print = PrintOptions::default();
        let start = Instant::now();
        let mut symptom = symptom_of(&module, &print, &self.runner)?;
        if symptom.is_err() {
            print.debug_info = true;
            symptom = symptom_of(&module, &print, &self.runner)?;
        }
        let symptom = symptom.map_err(|why| format!("there is nothing to reduce: {why}"))?;

        // Many candidates loop forever, and one that takes far longer than the input is no step forward.
        let runner = self.runner.within(start.elapsed() * PATIENCE + LEAST_LIMIT);
        let ops = count_ops(&module);
        self.save(&module, &print)?;
        eprintln!("{ops} ops at the start");
        let reduced = reduce(
            module,
            &mut |candidate| Ok(symptom_of(candidate, &print, &runner)? == Ok(symptom)),
            &mut |best, progress| {
                eprintln!(
                    "{} ops after {} tests and {:.0?}: {}",
                    progress.ops,
                    progress.tests,
                    start.elapsed(),
                    progress.step
                );
                self.save(best, &print)
            },
        )?;
        eprintln!("reduced from {ops} to {} ops in {}", count_ops(&reduced), self.output.display());
        Ok(())
    }

    /// The result of an earlier reduction may be reduced in place. Any other file that is read must survive.
    fn check_output(&self) -> Result<(), String> {
        let Ok(output) = self.output.canonicalize() else { return Ok(()) };
        let is_in_place =
            matches!(&self.inputs[..], [only] if only.extension().is_some_and(|it| it == "mlir"));
        let mut kept = self.inputs.iter().skip(is_in_place.into()).chain(&self.launch);
        match kept.find(|path| path.canonicalize().is_ok_and(|path| path == output)) {
            Some(path) => Err(format!("the output would replace the input {}", path.display())),
            None => Ok(()),
        }
    }

    /// Never leaves half a file, however the search is stopped.
    fn save(&self, module: &Body, print: &PrintOptions) -> io::Result<()> {
        replace_file(&self.output, &[module.print(print).as_bytes()]).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", self.output.display()))
        })
    }

    /// How `candidate` goes wrong, or else why it is of no interest.
    fn symptom(&self, candidate: &Path, runner: &Runner) -> io::Result<Result<Symptom, String>> {
        let Some(launch) = &self.launch else {
            let has_place = self.command.iter().any(|word| word.to_string_lossy().contains("{}"));
            let fill = |word: &OsString| {
                word.to_str()
                    .map_or(word.clone(), |word| word.replace("{}", &candidate.to_string_lossy()).into())
            };
            let mut command = Command::new(&self.command[0]);
            command.args(self.command[1..].iter().map(fill)).args((!has_place).then_some(candidate));
            return Ok(self.failure(&Finished::of(&mut command, runner.limit())?));
        };
        let first = &self.reference[0];
        let (reference, expected) = runner.run(&[candidate], launch, first)?;
        if let Some(failure) = reference.failure() {
            return Ok(Err(format!("{first} {failure}")));
        }
        let (suspect, actual) = runner.run(&[candidate], launch, &self.device)?;
        if suspect.failure().is_some() {
            return Ok(self.failure(&suspect));
        }
        if first_difference(&expected, &actual).is_none() {
            return Ok(Err("the devices agree".to_owned()));
        }
        for other in &self.reference[1..] {
            let (finished, buffers) = runner.run(&[candidate], launch, other)?;
            // The suspect cannot vouch for the reference, but its addresses differ from run to run.
            let (wanted, name) = if *other == self.device {
                (&actual, "its own last run")
            } else {
                (&expected, first.as_str())
            };
            if finished.failure().is_some() || first_difference(wanted, &buffers).is_some() {
                return Ok(Err(format!(
                    "{other} does not agree with {name} either, so the results may hold addresses; \
                     --reference={first} reduces them all the same"
                )));
            }
        }
        Ok(Ok(Symptom::Differs))
    }

    fn failure(&self, finished: &Finished) -> Result<Symptom, String> {
        let failure = finished.failure().ok_or("the command succeeds")?;
        let says = |text: &String| {
            finished.stderr.contains(text) || String::from_utf8_lossy(&finished.stdout).contains(text)
        };
        match self.wanted.as_ref().filter(|text| !says(text)) {
            Some(text) => Err(format!("`{text}` is not in the output; the command {failure}")),
            None if finished.timed_out => Ok(Symptom::TimesOut),
            None => Ok(Symptom::Fails(finished.status)),
        }
    }
}
