//! From inputs to a module on a device, and with a launch file to results.

use std::borrow::Cow;
use std::io::Write;

use kopt_abi::{DeviceInfo, ErrorKind, INTERPRETER, Program};
use kopt_ir::Severity;
use kopt_launch::{LaunchFile, Outcome, Run, RunOptions};
use kopt_runtime::{Device, Module};

use crate::error::guarded;
use crate::input::Format;
use crate::variants::Recipe;
use crate::{Compiled, Compiler, Error, Input, Message, Options, Result, TargetOptions};

impl Compiler {
    /// Compiles `inputs` for a device of any kind, the interpreter included, with all that it can do. The device
    /// decides the target's name; the rest of [`Options::target`] still applies. Inputs that are all bundles are
    /// taken as they are.
    ///
    /// Kernels may access [literal addresses](TargetOptions::literal_addresses), which then have to lie in buffers
    /// of the device. Those that are launched often are [specialized](Options::hot_kernels).
    pub fn compile_for(&self, device: &DeviceInfo, inputs: &[Input], options: &Options) -> Result<Compiled> {
        let mut options = options.clone();
        options.target.get_or_insert_with(|| TargetOptions::new(&device.target)).literal_addresses = true;
        let mut compiled = self.programs_for(device, inputs, options.clone())?;
        if let Some(target) = &mut options.target
            && device.target != INTERPRETER
            && inputs.iter().all(|input| input.format() != Format::Bundle)
        {
            target.fit(device)?;
            let recipe = Recipe { compiler: self.share(), inputs: inputs.to_vec(), options };
            recipe.attach(device, &mut compiled.programs)?;
        }
        Ok(compiled)
    }

    fn programs_for(&self, device: &DeviceInfo, inputs: &[Input], mut options: Options) -> Result<Compiled> {
        if !inputs.is_empty() && inputs.iter().all(|input| input.format() == Format::Bundle) {
            let programs =
                inputs.iter().map(|bundle| read_bundle(bundle, &device.target)).collect::<Result<_>>()?;
            return Ok(Compiled { programs, messages: Vec::new() });
        }
        if device.target == INTERPRETER {
            let subgroup_size = options.target.take().and_then(|target| target.subgroup_size);
            let mut compilation = self.start(options);
            let mut module = compilation.read(inputs.to_vec())?;
            let mut program = compilation.prepare_to_interpret(&mut module)?;
            program.subgroup_size = subgroup_size;
            return Ok(Compiled { programs: vec![program], messages: compilation.take_messages() });
        }
        options.target.get_or_insert_with(|| TargetOptions::new(&device.target)).fit(device)?;
        self.compile(inputs, &options).map_err(blame_device)
    }

    /// Loads `programs` on `device`. If the cache has a folder, what the driver compiles is kept there too.
    pub fn load(&self, device: &Device, programs: Vec<Program>) -> Result<Module> {
        // Getting a binary out of a driver takes time, which only a later process wins back.
        let module = if self.cache.has_folder() {
            device.load_cached(programs, self.cache.clone())
        } else {
            device.load(programs)
        };
        Ok(module?)
    }

    /// Compiles `inputs` for the first device of the kind `device` (`interp`, `host`, `cuda`, `opencl` or
    /// `vulkan`), and makes the launches of `file`. What the kernels print goes to `output`.
    ///
    /// A program that launches often keeps a device, a [module](Self::load) and its buffers instead: see
    /// [`runtime`](crate::runtime).
    ///
    /// On `host`, and with any driver that runs on the processor, a kernel is native code in this process, and
    /// one that strays out of its buffers can corrupt it. Only `interp` checks accesses.
    ///
    /// ```
    /// use kopt::launch::LaunchFile;
    /// use kopt::{Compiler, Input, Options};
    ///
    /// let kernel = "
    ///     func.func @answer(%out: memref<i32>) attributes {gpu.kernel} {
    ///       %answer = arith.constant 42 : i32
    ///       memref.store %answer, %out[] : memref<i32>
    ///       return
    ///     }";
    /// let launches = r#"
    ///     buffers.out = { type = "i32", shape = [] }
    ///     launch = [{ kernel = "answer", grid = [1], block = [1], args = [{ buffer = "out" }] }]"#;
    /// let file = LaunchFile::parse(launches, "launch.toml".as_ref())?;
    /// let inputs = [Input::new("answer.mlir", kernel)];
    /// let outcome = Compiler::default().run(&inputs, &Options::default(), "host", &file, &mut std::io::sink())?;
    /// assert_eq!(outcome.buffers[0].bytes, 42i32.to_le_bytes());
    /// # Ok::<(), kopt::Error>(())
    /// ```
    pub fn run(
        &self,
        inputs: &[Input],
        options: &Options,
        device: &str,
        file: &LaunchFile,
        output: &mut dyn Write,
    ) -> Result<Outcome> {
        guarded(|| {
            let device = kopt_devices::open(device, 0)?;
            let options = options.clone().only_launched(file);
            let Compiled { programs, messages } = self.programs_for(device.info(), inputs, options)?;
            let run = Run::new(self.load(&device, programs)?, Cow::Borrowed(file), &RunOptions::default())?;
            let mut outcome = run.finish(output)?;
            let warnings = messages.iter().filter(|message| message.severity == Severity::Warning);
            outcome.warnings.splice(..0, warnings.map(Message::summary));
            Ok(outcome)
        })
    }
}

/// The program of `bundle`, which is to run on a device of this `kind`.
pub(crate) fn read_bundle(bundle: &Input, kind: &str) -> Result<Program> {
    let program = Program::from_bundle(&bundle.bytes).map_err(|error| error.at(&bundle.name))?;
    if kind == INTERPRETER {
        return Err(Error::refused(format!(
            "{} holds compiled code, which cannot be interpreted",
            bundle.name
        )));
    }
    Ok(program)
}

/// The target was made from the device, so a feature that the target lacks is one that the device lacks.
pub(crate) fn blame_device(mut error: Error) -> Error {
    let mut errors = error.messages.iter().filter(|message| message.severity == Severity::Error);
    if errors.all(|message| message.code.as_deref() == Some("missing-feature")) {
        error.kind = ErrorKind::Unavailable;
    }
    error
}
