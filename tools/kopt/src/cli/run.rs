//! `kopt-run`: compiles kernels for a device, and makes the launches of a file.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use clap::builder::PossibleValuesParser;
use kopt_ir::{Registry, Severity};
use kopt_launch::{Device, DeviceInfo, Dispatch, LaunchFile, Outcome, Program, RunOptions};

use super::args::{self, CompileArgs};
use super::output;
use super::supervise::{Activity, supervise};
use super::watch::{Watch, WatchArgs};
use crate::input::Format;
use crate::{Error, Input, Message, Result};

const INTERPRETER: &str = "interp";

const EXAMPLES: &str = "\
Examples:
  kopt-run kernel.mlir --launch=launch.toml
  kopt-run kernel.ll --launch=launch.toml --device=cuda --time=100 --out-dir=results
  kopt-run kernel.ll --launch=launch.toml --device=interp       # finds races and bad accesses
  kopt-run kernel.bundle --launch=launch.toml --device=vulkan   # needs no LLVM";

/// Compiles kernels for a device and runs them
#[derive(Parser)]
#[command(name = "kopt-run", after_help = EXAMPLES, disable_version_flag = true)]
struct Args {
    /// MLIR text, LLVM text or LLVM bitcode, linked in order; or one bundle
    #[arg(value_name = "INPUT", required_unless_present_any = INFORMATION)]
    inputs: Vec<PathBuf>,
    /// The buffers and the launches to make
    #[arg(long, value_name = "FILE", required_unless_present_any = INFORMATION)]
    launch: Option<PathBuf>,
    /// The kind of device [default: host, or that of a bundle]
    #[arg(long, value_parser = PossibleValuesParser::new([INTERPRETER].into_iter().chain(kopt_devices::KINDS)))]
    device: Option<String>,
    /// Which device of that kind, as --list-devices numbers them
    #[arg(long, value_name = "N", default_value_t = 0)]
    device_index: usize,
    /// Write every buffer to DIR/<name>.npy, rather than print a short view of each
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Repeat the last launch N times after a warm-up, and print the median time
    #[arg(long, value_name = "N")]
    time: Option<u32>,
    /// List this machine's devices
    #[arg(long, help_heading = "Information")]
    list_devices: bool,
    #[command(flatten)]
    compile: CompileArgs,
    #[command(flatten)]
    watch: WatchArgs,
}

const INFORMATION: [&str; 3] = ["list_devices", "version", "completions"];

/// Is `kopt-run`, with the dialects and passes of `registry`.
pub fn run_main(registry: Registry) -> ExitCode {
    match args::parse::<Args>(&registry) {
        Ok(args) => args.compile.console().finish(|| args.run(registry)),
        Err(status) => status,
    }
}

pub(super) fn names(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>().join(", ")
}

impl Args {
    fn run(&self, registry: Registry) -> Result<ExitCode> {
        if let Some(text) = self.compile.information::<Self>() {
            return output::print(&text).map(|()| ExitCode::SUCCESS);
        }
        if let Some(status) = supervise(&names(&self.inputs)) {
            return status;
        }
        let Some(launch) = self.launch.as_ref().filter(|_| !self.list_devices) else {
            return output::print(device_list().as_bytes()).map(|()| ExitCode::SUCCESS);
        };
        let (file, watch) = (LaunchFile::read(launch)?, self.watch.start());
        let prepared = self.prepare(registry, &watch);
        let finished = watch.finish();
        let (device, program) = prepared?;
        finished?;
        let options = RunOptions { timed_repeats: self.time.unwrap_or(0), ..RunOptions::default() };
        let mut device = Announced(device);
        let outcome = kopt_launch::run(&mut device, &program, &file, &options, &mut std::io::stdout());
        Activity::Driver.during(|| drop(device));
        self.present(&outcome?).map(|()| ExitCode::SUCCESS)
    }

    fn prepare(&self, registry: Registry, watch: &Watch) -> Result<(Box<dyn Device>, Program)> {
        let inputs = self.inputs.iter().map(Input::read).collect::<Result<Vec<_>>>()?;
        let open = |kind: &str| Activity::Driver.during(|| kopt_devices::open(kind, self.device_index));
        if let [bundle] = &inputs[..]
            && bundle.format() == Format::Bundle
        {
            let program = Program::from_bundle(&bundle.bytes).map_err(|error| Error::refused(format!("{}: {error}", bundle.name)))?;
            if self.device.as_deref() == Some(INTERPRETER) {
                return Err(Error::refused(format!("{} holds compiled code, which cannot be interpreted", bundle.name)));
            }
            return Ok((open(&self.device.clone().unwrap_or_else(|| program.target.to_string()))?, program));
        }
        let kind = self.device.as_deref().unwrap_or("host");
        let device = (kind != INTERPRETER).then(|| open(kind)).transpose()?;
        let mut options = self.compile.options(device.as_ref().map(|_| kind))?;
        if let (Some(target), Some(device)) = (&mut options.target, &device) {
            target.fit(&device.info())?;
        }
        let compiler = self.compile.compiler(registry);
        let mut compilation = compiler.start(options);
        watch.attach(&mut compilation)?;
        let mut module = Activity::Reading.during(|| compilation.read(inputs))?;
        let prepared = match device {
            Some(device) => {
                compilation.run_passes(&mut module)?;
                (device, Activity::Emitting.during(|| compilation.program(&module))?)
            }
            None => compilation.interpreter(module)?,
        };
        self.compile.console().show(&compilation.take_messages());
        Ok(prepared)
    }

    fn present(&self, outcome: &Outcome) -> Result<()> {
        let warnings: Vec<_> = outcome.warnings.iter().map(|text| Message::new(Severity::Warning, text)).collect();
        self.compile.console().show(&warnings);
        let mut text = String::new();
        match &self.out_dir {
            Some(folder) => outcome.write_buffers(folder)?,
            None => text.extend(outcome.buffers.iter().map(|buffer| format!("{buffer}\n"))),
        }
        text.extend(outcome.median.map(|median| format!("median: {:.4} ms\n", median.as_secs_f64() * 1e3)));
        output::print(text.as_bytes())
    }
}

fn device_list() -> String {
    let mut text = format!("{INTERPRETER} 0: the interpreter\n");
    let devices = Activity::Driver.during(kopt_devices::list);
    for same_kind in devices.chunk_by(|first, second| first.target == second.target) {
        for (index, DeviceInfo { target, name, chip, features, subgroup_sizes, limits }) in same_kind.iter().enumerate() {
            text += &format!("{target} {index}: {name}{}{chip}\n", if chip.is_empty() { "" } else { ", " });
            text += &format!("  features: {}\n  subgroup sizes: {subgroup_sizes:?}\n", features.join(", "));
            text += &format!("  workgroups: up to {} work-items and {} bytes\n", limits.block_items, limits.workgroup_bytes);
        }
    }
    text
}

/// A device that tells the supervising process whether it is running the driver's code or the user's.
struct Announced(Box<dyn Device>);

impl Device for Announced {
    fn info(&self) -> DeviceInfo {
        self.0.info()
    }

    fn load(&mut self, program: &Program) -> kopt_launch::Result<()> {
        Activity::Driver.during(|| self.0.load(program))
    }

    fn allocate(&mut self, size: u64, contents: kopt_launch::Contents<'_>) -> kopt_launch::Result<u64> {
        Activity::Driver.during(|| self.0.allocate(size, contents))
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> kopt_launch::Result<()> {
        Activity::Driver.during(|| self.0.write(address, bytes))
    }

    fn read(&mut self, address: u64, bytes: &mut [u8]) -> kopt_launch::Result<()> {
        Activity::Driver.during(|| self.0.read(address, bytes))
    }

    fn launch(&mut self, dispatch: &Dispatch<'_>) -> kopt_launch::Result<std::time::Duration> {
        Activity::Kernel.during(|| self.0.launch(dispatch))
    }

    fn take_output(&mut self) -> Vec<u8> {
        self.0.take_output()
    }
}
