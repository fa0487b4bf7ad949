//! `kopt-run`: compiles kernels for a device, and makes the launches of a file or of host code.

use std::borrow::Cow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use clap::builder::PossibleValuesParser;
use kopt_abi::INTERPRETER;
use kopt_interp::{CheckPasses, Suppression};
use kopt_ir::{Registry, Severity};
use kopt_launch::{LaunchFile, Run, RunOptions};
use kopt_runtime::{Device, Module};
use kopt_workarounds::Driver;

use super::about::AboutArgs;
use super::args::CompileArgs;
use super::devices;
use super::output;
use super::parse::{Tips, parse};
use super::supervise::supervise;
use super::watch::{Watch, WatchArgs};
use crate::activity::Activity;
use crate::input::Format;
use crate::run::{blame_device, read_bundle};
use crate::{Compiled, Compiler, Input, Message, Progress, Result, worker};

const EXAMPLES: &str = "\
Examples:
  kopt-run kernel.mlir --launch=launch.toml
  kopt-run kernel.ll --launch=launch.toml --device=cuda --time=100 --out-dir=results
  kopt-run kernel.ll --launch=launch.toml --device=interp       # finds races and bad accesses
  kopt-run kernel.bundle --launch=launch.toml --device=vulkan   # needs no LLVM
  kopt-run program.mlir --device=vulkan                         # runs @main";

const TIPS: Tips = &[
    ("--target", "kopt-run compiles for its --device"),
    ("--emit", "kopt-run keeps no code; kopt writes it"),
    ("-o", "--out-dir=DIR writes the buffers"),
    ("--shared-libs", "the functions of MLIR's runner libraries are built in"),
    ("--entry-point-result", "the entry point's own type says what it gives"),
];

/// Compiles kernels for a device and runs them
#[derive(Parser)]
#[command(name = "kopt-run", after_help = EXAMPLES, disable_help_flag = true)]
struct Args {
    /// MLIR text, LLVM text or LLVM bitcode, linked in order; or one bundle
    #[arg(value_name = "INPUT", required_unless_present_any = INFORMATION)]
    inputs: Vec<PathBuf>,
    /// The buffers and the launches to make; without it, the input's host code runs
    #[arg(long, value_name = "FILE")]
    launch: Option<PathBuf>,
    /// The host function to run
    #[arg(short, long, value_name = "NAME", default_value = "main", conflicts_with = "launch")]
    entry_point: String,
    /// The kind of device; host is the processor [default: host, or that of a bundle]
    #[arg(long, value_parser = PossibleValuesParser::new(kopt_devices::KINDS))]
    device: Option<String>,
    /// Which device of that kind, as --list-devices numbers them
    #[arg(long, value_name = "N", default_value_t = 0)]
    device_index: usize,
    /// Write every buffer to DIR/<name>.npy, rather than print a short view of each
    #[arg(long, value_name = "DIR", requires = "launch")]
    out_dir: Option<PathBuf>,
    /// Repeat the last launch N times after a warm-up, and print the median time
    #[arg(long, value_name = "N", requires = "launch")]
    time: Option<u32>,
    /// Specialize for the launches, time a few schedules of each kernel on copies of the buffers, and take the fastest;
    /// --cache-dir keeps the winners
    #[arg(long, requires = "launch", conflicts_with_all = ["check_passes", "schedule"])]
    tune: bool,
    /// The bytes of print records that one launch may make [default: 8M]
    #[arg(long, value_name = "BYTES", value_parser = super::args::bytes, requires = "launch")]
    print_buffer_size: Option<u64>,
    /// Interpret the launches after every pass, and name the first pass that changes their result
    #[arg(long, help_heading = "Checking", requires = "launch")]
    check_passes: bool,
    /// Interpret without looking for races, bad accesses and uninitialized values
    #[arg(long, help_heading = "Checking")]
    no_sanitize: bool,
    /// Leave out the reports of a KIND, at a FILE:LINE, or of KIND@FILE:LINE or KIND@FILE; the kinds are race, same-value-write,
    /// cas-first-read, uninitialized, poison, misaligned and divergent-barrier
    #[arg(long, value_name = "WHAT", value_delimiter = ',', help_heading = "Checking")]
    suppress: Vec<Suppression>,
    /// Stop interpreting after N steps
    #[arg(long, value_name = "N", help_heading = "Checking")]
    step_limit: Option<u64>,
    #[command(flatten)]
    compile: CompileArgs,
    #[command(flatten)]
    watch: WatchArgs,
    /// List this machine's devices, or those of the kind --device
    #[arg(long, help_heading = "Information")]
    list_devices: bool,
    #[command(flatten)]
    about: AboutArgs,
}

const INFORMATION: [&str; 3] = ["list_devices", "version", "completions"];

/// Is `kopt-run`, with the dialects and passes of `registry`.
pub fn run_main(registry: Registry) -> ExitCode {
    if std::env::var_os(worker::VARIABLE).is_some() {
        return super::opt_main(registry);
    }
    match parse::<Args>(&registry, TIPS) {
        Ok(args) => args.compile.console().finish(|| args.run(registry)),
        Err(status) => status,
    }
}

impl Args {
    fn run(&self, registry: Registry) -> Result<ExitCode> {
        if let Some(text) = self.about.answer::<Self>(&registry) {
            return output::print(&text).map(|()| ExitCode::SUCCESS);
        }
        if self.list_devices && self.device.is_none() {
            return devices::list_each_kind();
        }
        super::process::set_default_variables(kopt_devices::ENVIRONMENT);
        if let Some(status) = supervise(&self.inputs) {
            return status;
        }
        if self.list_devices {
            return output::print(devices::describe(self.device.as_deref().unwrap_or_default()).as_bytes())
                .map(|()| ExitCode::SUCCESS);
        }
        let inputs = self.inputs.iter().chain(self.compile.files()).chain(&self.launch);
        output::check_distinct(inputs, self.watch.files())?;
        let Some(launch) = &self.launch else {
            return self.run_program(registry).map(|()| ExitCode::SUCCESS);
        };
        let file = LaunchFile::read(launch)?;
        let watch = self.watch.start();
        let prepared = self.prepare(registry, &file, &watch);
        let finished = watch.finish(
            &self.inputs,
            prepared.as_ref().map_or_else(|error| &error.messages, |prepared| &prepared.messages),
        );
        let Prepared { module, messages } = prepared?;
        self.compile.console().show(&messages);
        finished?;
        let mut options = RunOptions::default();
        options.timed_repeats = self.time.unwrap_or(0);
        options.print_buffer_size = self.print_buffer_size.unwrap_or(options.print_buffer_size);
        let mut run = Activity::Driver.during(|| Run::new(module, Cow::Owned(file), &options))?;
        let outcome = self.launch_and_present(&mut run);
        Activity::Driver.during(|| drop(run));
        outcome.map(|()| ExitCode::SUCCESS)
    }

    fn run_program(&self, registry: Registry) -> Result<()> {
        let inputs = self.inputs.iter().map(Input::read).collect::<Result<Vec<_>>>()?;
        let kind = self.device.as_deref().unwrap_or("host");
        let device = self.open(kind)?;
        let compiler = beside(&device, self.compile.compiler(registry));
        let options = self.compile.options(Some(if kind == INTERPRETER { "host" } else { kind }))?;
        let watch = self.watch.start();
        let program =
            compiler.watched_executable(&device, &inputs, &options, &self.entry_point, &|compilation| {
                watch.attach(compilation)
            });
        let finished = watch.finish(
            &self.inputs,
            program.as_ref().map_or_else(|error| &error.messages, |program| &program.messages),
        );
        let program = program?;
        self.compile.console().show(&program.messages);
        finished?;
        let outcome = Activity::Kernel.during(|| program.run(&mut std::io::stdout()));
        Activity::Driver.during(|| drop(program));
        outcome
    }

    fn launch_and_present(&self, run: &mut Run<'_>) -> Result<()> {
        // What goes wrong in the interpreter is no crash of a kernel's.
        let activity =
            if self.device.as_deref() == Some(INTERPRETER) { Activity::Compiling } else { Activity::Kernel };
        activity.during(|| run.launch(&mut std::io::stdout()))?;
        let mut text = Activity::Driver.during(|| match &self.out_dir {
            Some(folder) => run.write_buffers(folder).map(|()| String::new()),
            None => run.show(),
        })?;
        let mut warnings = Vec::new();
        let median = activity.during(|| run.time(&mut warnings))?;
        warnings.into_iter().for_each(|text| self.compile.console().warn(text));
        text.extend(median.map(|median| format!("median: {:.4} ms\n", median.as_secs_f64() * 1e3)));
        output::print(text.as_bytes())
    }

    fn interpreter_options(&self) -> Result<kopt_interp::Options> {
        let mut options = kopt_interp::Options::default();
        options.sanitize = !self.no_sanitize;
        options.suppressions = [Suppression::from_environment()?, self.suppress.clone()].concat();
        options.step_limit = self.step_limit.unwrap_or(options.step_limit);
        options.subgroup_size = self.compile.subgroup_size.unwrap_or(options.subgroup_size);
        Ok(options)
    }

    fn open(&self, kind: &str) -> Result<Device> {
        if kind == INTERPRETER {
            return Ok(kopt_interp::open(self.interpreter_options()?));
        }
        Ok(*Activity::Driver.during(|| kopt_devices::open(kind, self.device_index))?)
    }

    fn prepare(&self, registry: Registry, file: &LaunchFile, watch: &Watch) -> Result<Prepared> {
        let inputs = self.inputs.iter().map(Input::read).collect::<Result<Vec<_>>>()?;
        let compiler = self.compile.compiler(registry);
        if let [bundle] = &inputs[..]
            && bundle.format() == Format::Bundle
            && !self.tune
        {
            let kind = if self.check_passes { Some(INTERPRETER) } else { self.device.as_deref() };
            let program = read_bundle(bundle, kind.unwrap_or_default())?;
            let device = self.open(kind.unwrap_or(&program.target))?;
            return Ok(Prepared { module: compiler.load(&device, vec![program])?, messages: Vec::new() });
        }
        let kind = self.device.as_deref().unwrap_or("host");
        let device = self.open(kind)?;
        let compiler = beside(&device, compiler);
        let mut options = self.compile.options((kind != INTERPRETER).then_some(kind))?.only_launched(file);
        if self.tune {
            let console = self.compile.console();
            let mut show =
                |progress: Progress| console.show(&[Message::new(Severity::Note, progress.to_string())]);
            let Compiled { programs, messages } =
                compiler.tune(&device, &inputs, &options, file, &mut show)?;
            return Ok(Prepared { module: compiler.load(&device, programs)?, messages });
        }
        let mut checker = if self.check_passes {
            Some(CheckPasses::new(file.clone(), self.interpreter_options()?))
        } else {
            None
        };
        if let Some(target) = &mut options.target {
            target.fit(device.info())?;
            checker = checker.map(|checker| checker.with_heap_size(target.heap_size));
        }
        let checker = checker.map(Arc::new);
        let mut compilation = compiler.start(options.clone());
        watch.attach(&mut compilation)?;
        if let Some(checker) = &checker {
            compilation.instrument(checker.clone());
        }
        let mut messages = Vec::new();
        let programs = if kind == INTERPRETER {
            let mut module = compilation.read(inputs)?;
            vec![compilation.prepare_to_interpret(&mut module)?]
        } else if self.compile.cache_dir.is_some() && !compilation.is_instrumented() {
            let compiled = compiler.compile(&inputs, &options).map_err(blame_device)?;
            messages = compiled.messages;
            compiled.programs
        } else {
            let module = compilation.read_to_compile(inputs)?;
            compilation.compile(module).map_err(blame_device)?
        };
        messages.extend(compilation.take_messages());
        messages.extend(
            checker
                .and_then(|checker| checker.warning())
                .map(|warning| Message::resolve(compilation.context(), &warning)),
        );
        Ok(Prepared { module: compiler.load(&device, programs)?, messages })
    }
}

/// `compiler`, for a process that has opened `device`.
fn beside(device: &Device, compiler: Compiler) -> Compiler {
    // These bring an LLVM of their own, whose template statics another LLVM in the process would share.
    if matches!(device.info().driver.known_as, Some(Driver::Pocl | Driver::Lavapipe))
        && let Ok(program) = super::process::own_program()
    {
        return compiler.with_worker(program);
    }
    compiler
}

struct Prepared {
    module: Module,
    messages: Vec<Message>,
}
