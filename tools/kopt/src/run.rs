//! From inputs and a launch file to results, in one call.

use std::io::Write;

use kopt_interp::Interpreter;
use kopt_ir::Severity;
use kopt_launch::{Device, ErrorKind, LaunchFile, Outcome, Program, RunOptions};

use crate::error::guarded;
use crate::{Compiler, Error, Input, Message, Options, Result, TargetOptions};

/// The name of the device that is the interpreter.
pub(crate) const INTERPRETER: &str = "interp";

impl Compiler {
    /// Compiles `inputs` for the first device of the kind `device` (`interp`, `host`, `cuda`, `opencl` or
    /// `vulkan`), and makes the launches of `file`. What the kernels print goes to `output`.
    ///
    /// The device decides the target's name; the rest of [`Options::target`] still applies. A program that
    /// launches often keeps a [device](crate::devices::open) and the [compiled](Self::compile) programs instead.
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
        let mut options = options.clone().only_launched(file);
        let mut launch = |device: &mut dyn Device, programs: &[Program], messages: &[Message]| {
            let mut outcome = kopt_launch::run(device, programs, file, &RunOptions::default(), output)?;
            let warnings = messages.iter().filter(|message| message.severity == Severity::Warning);
            outcome.warnings.splice(..0, warnings.map(Message::summary));
            Ok(outcome)
        };
        guarded(|| {
            if device == INTERPRETER {
                let mut compilation = self.start(options);
                let mut module = compilation.read(inputs.to_vec())?;
                let program = compilation.prepare_to_interpret(&mut module)?;
                let mut interpreter = Interpreter::new(&module, kopt_interp::Options::default());
                return launch(&mut interpreter, &[program], &compilation.take_messages());
            }
            let mut opened = kopt_devices::open(device, 0)?;
            options.target.get_or_insert_with(|| TargetOptions::new(device)).fit(&opened.info())?;
            let compiled = self.compile(inputs, &options).map_err(blame_device)?;
            launch(&mut *opened, &compiled.programs, &compiled.messages)
        })
    }
}

/// The target was made from the device, so a feature that the target lacks is one that the device lacks.
pub(crate) fn blame_device(mut error: Error) -> Error {
    let mut errors = error.messages.iter().filter(|message| message.severity == Severity::Error);
    if errors.all(|message| message.code.as_deref() == Some("missing-feature")) {
        error.kind = ErrorKind::Unavailable;
    }
    error
}
