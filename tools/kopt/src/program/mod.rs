//! Whole programs: host code that allocates, copies, launches and prints, as `mlir-runner` runs it.
//!
//! The host code is compiled like a kernel of one work-item, for the `host` device. Each op that needs the runtime
//! becomes a numbered [request](request::Request), for which that code calls back into a [`Session`].

#![allow(unsafe_code, reason = "host code hands over addresses in its own memory")]

mod host_code;
mod launch;
mod library;
mod lower;
mod memory;
mod print;
mod request;
mod session;

use std::io::Write;

use kopt_abi::INTERPRETER;
use kopt_ir::Context;
use kopt_runtime::{Device, Module};

use self::request::{Request, Site};
use self::session::Session;
use crate::error::guarded;
use crate::run::blame_device;
use crate::{Compilation, Compiler, Input, Message, Options, Passes, Result, TargetOptions};

/// A program with host code, ready to [run](Self::run).
pub struct Executable {
    /// What holds the locations of the sites.
    cx: Context,
    host: Module,
    kernels: Module,
    sites: Vec<Site>,
    /// The warnings and remarks of its compilation.
    pub messages: Vec<Message>,
}

impl Compiler {
    /// Compiles the function `entry` of `inputs`, which has no parameters, for this processor, and the kernels that it
    /// launches for `device`.
    ///
    /// ```
    /// use kopt::{Compiler, Input, Options};
    ///
    /// let main = "func.func @main() { %x = arith.constant 42 : i32  vector.print %x : i32  return }";
    /// let device = kopt::devices::open("host", 0)?;
    /// let program = Compiler::default().executable(&device, &[Input::new("main.mlir", main)], &Options::default(), "main")?;
    /// let mut printed = Vec::new();
    /// program.run(&mut printed)?;
    /// assert_eq!(printed, b"42\n");
    /// # Ok::<(), kopt::Error>(())
    /// ```
    pub fn executable(
        &self,
        device: &Device,
        inputs: &[Input],
        options: &Options,
        entry: &str,
    ) -> Result<Executable> {
        self.watched_executable(device, inputs, options, entry, &|_| Ok(()))
    }

    /// As [`Self::executable`], and lets `watch` instrument the compilation of the kernels.
    pub(crate) fn watched_executable(
        &self,
        device: &Device,
        inputs: &[Input],
        options: &Options,
        entry: &str,
        watch: &dyn Fn(&mut Compilation) -> Result<()>,
    ) -> Result<Executable> {
        let mut reading = self.start(Options { target: None, only: Vec::new(), ..options.clone() });
        let mut module = reading.read(inputs.to_vec())?;
        reading.run_passes(&mut module)?;
        let cx = reading.context().clone();
        let mut messages = reading.take_messages();
        let stage = |target, pipeline, only| {
            Compilation::new(
                self,
                cx.clone(),
                Options { target, pipeline, only, specialize: None, ..options.clone() },
            )
        };

        let mut splitting =
            stage(None, Some(Passes::Typed(kopt_targets::standard::outline_kernels())), Vec::new());
        splitting.run_passes(&mut module)?;
        let (code, sites) =
            guarded(|| Ok(host_code::extract(&module, entry)))?.map_err(|error| splitting.fail(error))?;
        messages.extend(splitting.take_messages());

        let launched = |site: &Site| match &site.request {
            Request::Launch { kernel, .. } => Some(kernel.clone()),
            _ => None,
        };
        let launched: Vec<_> = sites.iter().filter_map(launched).collect();
        let given = options.target.clone().unwrap_or_else(|| TargetOptions::new(&device.info().target));
        let mut programs = Vec::new();
        if !launched.is_empty() {
            let mut target = (device.info().target != INTERPRETER).then(|| given.clone());
            target.as_mut().map_or(Ok(()), |target| target.fit(device.info()))?;
            let mut compiling = stage(target, None, launched);
            watch(&mut compiling)?;
            programs = match &*device.info().target {
                INTERPRETER => vec![compiling.prepare_to_interpret(&mut module)?],
                _ => compiling.compile(module).map_err(blame_device)?,
            };
            messages.extend(compiling.take_messages());
        }

        let processor = kopt_devices::open("host", 0)?;
        let mut target = TargetOptions::new("host");
        target.heap_size = given.heap_size;
        target.stack_size = given.stack_size;
        target.fit(processor.info())?;
        let mut compiling = stage(Some(target), None, Vec::new());
        let host = self.load(&processor, compiling.compile(code)?)?;
        messages.extend(compiling.take_messages());
        Ok(Executable { host, kernels: self.load(device, programs)?, sites, messages, cx })
    }
}

impl Executable {
    /// Runs the host code to its end, and then waits for all that it has started. What it and its kernels print goes to
    /// `output`. The first exception of a kernel ends it.
    ///
    /// Host code is native code in this process, and can corrupt it if it strays out of its buffers.
    pub fn run(&self, output: &mut (dyn Write + Send)) -> Result<()> {
        guarded(|| {
            Session::new(&self.cx, &self.kernels, &self.sites, output)?
                .run(&self.host.kernel(host_code::ENTRY)?)
        })
    }
}
