//! Tuning: timing the schedules of specialized kernels on a device, and keeping the fastest.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use kopt_abi::{ErrorKind, INTERPRETER, Kernel, Program, find_kernel};
use kopt_launch::{LaunchFile, Run, RunOptions};
use kopt_runtime::Device;
use kopt_targets::Schedule;

use crate::activity::Activity;
use crate::input::Format;
use crate::run::blame_device;
use crate::variants::{Recipe, can_have_variants};
use crate::{Compiled, Compiler, Error, Input, Options, Result, TargetOptions};

/// The launches whose median is a candidate's time, after one that warms it up.
const REPEATS: usize = 5;
/// A candidate must take less than this share of the best time so far, or the difference may be noise.
const CLEARLY_LESS: f64 = 0.98;

/// What tuning has just found out. It displays as a line for the user.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The name of the kernel.
    pub kernel: &'a str,
    /// The news.
    pub step: Step,
}

/// A step of tuning one kernel.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// A candidate has been tried.
    Tried {
        /// Its number, from 1.
        number: usize,
        /// The candidate.
        schedule: Schedule,
        /// Its time, unless it gave the code of an earlier one, or none that the device runs.
        time: Option<Duration>,
    },
    /// This one is the fastest, and so many times as fast as the cost model's.
    Won(Schedule, f64),
    /// The cache says that this one is.
    Cached(Schedule),
    /// The kernel keeps the cost model's choice, for this reason.
    Skipped(String),
}

impl fmt::Display for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tuning `{}`: ", self.kernel)?;
        match &self.step {
            Step::Tried { number, schedule, time } => {
                write!(f, "{number} of {}, {schedule}: ", Schedule::candidates().count())?;
                match time {
                    Some(time) => write!(f, "{:.4} ms", time.as_secs_f64() * 1e3),
                    None => f.write_str("nothing new"),
                }
            }
            Step::Won(Schedule::Model, _) => f.write_str("the cost model's choice wins"),
            Step::Won(schedule, gain) => {
                write!(f, "--schedule={schedule} wins, {gain:.2} times as fast as the cost model's choice")
            }
            Step::Cached(schedule) => write!(f, "--schedule={schedule} has won before"),
            Step::Skipped(why) => write!(f, "skipped, since {why}"),
        }
    }
}

impl Compiler {
    /// Compiles `inputs` for the launches of `file` on `device`, each kernel with the fastest of a few
    /// [schedules](Schedule). The cache keeps the winners, so that a later call times nothing.
    ///
    /// The file is rehearsed on buffers of its own, without its prints. Each kernel is timed at its last launch, and
    /// always finds the data that the earlier launches left.
    pub fn tune(
        &self,
        device: &Device,
        inputs: &[Input],
        options: &Options,
        file: &LaunchFile,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Compiled> {
        let info = device.info();
        if info.target == INTERPRETER || inputs.iter().any(|input| input.format() == Format::Bundle) {
            return Err(Error::refused(
                "tuning compiles kernels again, so it takes neither a bundle nor the interpreter",
            ));
        }
        let mut options = options.clone().only_launched(file);
        options.specialize.get_or_insert_with(|| file.without_data());
        let target = options.target.get_or_insert_with(|| TargetOptions::new(&info.target));
        target.fit(info)?;
        target.schedule = Schedule::Model;
        let mut compiled = self.compile(inputs, &options).map_err(blame_device)?;
        options.specialize = None;

        let kernels: Vec<Kernel> =
            compiled.programs.iter().flat_map(|program| program.kernels.clone()).collect();
        let kernels: Vec<&Kernel> = kernels.iter().collect();
        let launched = file.launches.iter().map(|launch| Ok(kernels[find_kernel(&launch.kernel, &kernels)?]));
        let launched: Vec<&Kernel> = launched.collect::<Result<_>>()?;
        let recipe = Recipe { compiler: self.share(), inputs: inputs.to_vec(), options };
        let mut tuner =
            Tuner { recipe, device, file, programs: compiled.programs.clone(), rehearsal: None, progress };
        for (index, &kernel) in launched.iter().enumerate() {
            if launched[index + 1..].iter().any(|&later| std::ptr::eq(later, kernel)) {
                continue;
            }
            let program = compiled.programs.iter_mut().find(|program| program.kernels.contains(kernel));
            let Some(program) = program else { continue };
            match tuner.winner(program, kernel, index) {
                Ok(winner) => *program = winner,
                Err(error) if error.kind == ErrorKind::Fault => return Err(error),
                Err(error) => tuner.tell(kernel, Step::Skipped(first_line(&error))),
            }
        }
        Activity::Driver.during(|| drop(tuner));
        Ok(compiled)
    }
}

fn first_line(error: &Error) -> String {
    error.messages.last().and_then(|it| it.message.lines().next()).unwrap_or_default().to_owned()
}

struct Tuner<'a> {
    recipe: Recipe,
    device: &'a Device,
    file: &'a LaunchFile,
    /// Those of the cost model.
    programs: Vec<Program>,
    /// The file on the device, and how many of its launches have been made.
    rehearsal: Option<(Run<'a>, usize)>,
    progress: &'a mut dyn FnMut(Progress),
}

impl Tuner<'_> {
    fn tell(&mut self, kernel: &Kernel, step: Step) {
        (self.progress)(Progress { kernel: &kernel.name, step });
    }

    fn variant(&self, program: &Program, kernel: &Kernel, schedule: Schedule) -> Result<Program> {
        let variant = match kernel.assumptions.clone() {
            Some(assumptions) if can_have_variants(program) => {
                self.recipe.variant(kernel, assumptions, schedule)?
            }
            _ => None,
        };
        variant.ok_or_else(|| Error::refused("it has variables, function pointers or a heap"))
    }

    /// The fastest program for `kernel`, whose last launch has this `index`, in place of the cost model's `program`.
    fn winner(&mut self, program: &Program, kernel: &Kernel, index: usize) -> Result<Program> {
        let compiler = self.recipe.compiler.share();
        let key = compiler.winner_key(self.device.info(), program);
        if let Some(schedule) = compiler.cached_winner(key) {
            self.tell(kernel, Step::Cached(schedule));
            return if schedule == Schedule::Model {
                Ok(program.clone())
            } else {
                self.variant(program, kernel, schedule)
            };
        }
        let mut timed: Vec<(Schedule, Program, Duration)> = Vec::new();
        for (schedule, number) in Schedule::candidates().zip(1..) {
            let attempt = self.variant(program, kernel, schedule).and_then(|variant| {
                let is_new = timed.iter().all(|(_, earlier, _)| *earlier != variant);
                Ok(if is_new { Some((self.time(&variant, kernel, index)?, variant)) } else { None })
            });
            let attempt = match attempt {
                Err(error) if timed.is_empty() || error.kind == ErrorKind::Fault => return Err(error),
                // A device may lack the workgroup memory or the registers.
                attempt => attempt.unwrap_or_default(),
            };
            self.tell(kernel, Step::Tried { number, schedule, time: attempt.as_ref().map(|it| it.0) });
            timed.extend(attempt.map(|(time, variant)| (schedule, variant, time)));
        }
        let by_model = timed[0].2;
        let best = timed
            .into_iter()
            .reduce(|best, next| if next.2 < best.2.mul_f64(CLEARLY_LESS) { next } else { best });
        let (schedule, winner, time) = best.expect("the cost model's choice");
        compiler.keep_winner(key, schedule);
        self.tell(kernel, Step::Won(schedule, by_model.div_duration_f64(time)));
        Ok(if schedule == Schedule::Model { program.clone() } else { winner })
    }

    /// How long the launch at `index` takes with the `kernel` of `program`.
    fn time(&mut self, program: &Program, kernel: &Kernel, index: usize) -> Result<Duration> {
        let compiler = &self.recipe.compiler;
        let (mut run, made) = match self.rehearsal.take() {
            Some(rehearsal) => rehearsal,
            None => Activity::Driver.during(|| -> Result<_> {
                let module = compiler.load(self.device, self.programs.clone())?;
                Ok((Run::new(module, Cow::Borrowed(self.file), &RunOptions::default())?, 0))
            })?,
        };
        Activity::Kernel.during(|| run.launch_some(made..index, &mut std::io::sink()))?;
        let (run, _) = self.rehearsal.insert((run, index));
        let candidate = Activity::Driver.during(|| -> Result<_> {
            Ok(compiler.load(self.device, vec![program.clone()])?.kernel(&kernel.qualified_name())?)
        })?;
        Ok(Activity::Kernel.during(|| run.time_in_place_of(index, &candidate, REPEATS))?)
    }
}
