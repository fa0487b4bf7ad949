//! One kernel of a compilation, compiled again for certain launches: for the runtime, and for tuning.

use kopt_abi::{Assumptions, DeviceInfo, Kernel, Program, Specializer};
use kopt_targets::Schedule;
use kopt_workarounds::Driver;

use crate::error::guarded;
use crate::input::Format;
use crate::{Compiler, Error, Input, Options, Passes, Result};

/// What the runtime does about kernels that are launched often. The environment variable `KOPT_SPECIALIZE`, with one
/// of these names in lower case, has the last word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum HotKernels {
    /// They are specialized on another thread, while launches go on.
    #[default]
    Background,
    /// The launch that makes one hot waits until it is specialized, so that every run does the same.
    Wait,
    /// They stay as they are.
    Off,
}

impl HotKernels {
    fn overridden(self) -> Result<Self> {
        match std::env::var_os("KOPT_SPECIALIZE").unwrap_or_default().to_string_lossy().as_ref() {
            "" => Ok(self),
            "background" => Ok(Self::Background),
            "wait" => Ok(Self::Wait),
            "off" => Ok(Self::Off),
            other => Err(Error::refused(format!(
                "KOPT_SPECIALIZE is `{other}`, but must be background, wait or off"
            ))),
        }
    }
}

/// All that a compilation for a device was made from.
pub(crate) struct Recipe {
    pub compiler: Compiler,
    pub inputs: Vec<Input>,
    /// With the device's target.
    pub options: Options,
}

impl Recipe {
    /// The program of `kernel` alone under `assumptions`, unless that could not take its place.
    pub(crate) fn variant(
        &self,
        kernel: &Kernel,
        assumptions: Assumptions,
        schedule: Schedule,
    ) -> Result<Option<Program>> {
        let mut options =
            Options { only: vec![kernel.qualified_name()], specialize: None, ..self.options.clone() };
        options.single_thread = true;
        options.target.iter_mut().for_each(|target| target.schedule = schedule);
        guarded(|| {
            let mut compilation = self.compiler.start(options);
            let module = compilation.read_to_compile(self.inputs.clone())?;
            compilation.compile_variant(module, assumptions)
        })
    }

    /// Gives `programs`, which this has made for `device`, the way back to it.
    pub(crate) fn attach(self, device: &DeviceInfo, programs: &mut [Program]) -> Result<()> {
        let policy = self.options.hot_kernels.overridden()?;
        // These bring an LLVM of their own, which shares template statics with any other in the process.
        let would_share_llvm = matches!(device.driver.known_as, Some(Driver::Pocl | Driver::Lavapipe))
            && self.compiler.worker.is_none()
            && self.inputs.iter().chain(&self.options.overlays).any(|input| input.format() == Format::Llvm);
        // A pass that is an object may count on running only during the call.
        let has_own_passes = matches!(self.options.pipeline, Some(Passes::Typed(_)));
        if policy == HotKernels::Off || self.options.specialize.is_some() || has_own_passes {
            return Ok(());
        }
        let in_background = policy == HotKernels::Background;
        if in_background && would_share_llvm {
            return Ok(());
        }
        let schedule = self.options.target.as_ref().map_or(Schedule::Model, |target| target.schedule);
        let specializer = Specializer::new(in_background, move |kernel, assumptions| {
            self.variant(kernel, assumptions, schedule).ok().flatten()
        });
        for program in programs.iter_mut().filter(|program| can_have_variants(program)) {
            program.specializer = Some(specializer.clone());
        }
        Ok(())
    }
}

/// Whether nothing is known to speak against it: a variant could share no other kernel's state, and no heap.
pub(crate) fn can_have_variants(program: &Program) -> bool {
    program.kernels.len() == 1 && program.heap_size == 0
}
