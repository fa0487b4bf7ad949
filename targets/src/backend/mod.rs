//! What a target is: a description, a few passes of its own, and an emitter. Each has a file here.

mod amdgpu;
mod cuda;
mod host;
mod llvm;
mod opencl;
mod spirv;
mod vulkan;

use kopt_dialects::target::{Arch, Features, Target};
use kopt_ir::pass::Pipeline;
use kopt_ir::{Body, Result};
use kopt_launch::Program;

use crate::{Emit, TargetOptions};

/// The back end of `arch`.
pub fn backend(arch: Arch) -> &'static dyn Backend {
    match arch {
        Arch::Cuda => &cuda::Cuda,
        Arch::Amdgpu => &amdgpu::Amdgpu,
        Arch::Opencl => &opencl::Opencl,
        Arch::Vulkan => &vulkan::Vulkan,
        Arch::Host => &host::Host,
    }
}

/// All that differs between targets. The rest of the [pipeline](crate::standard) is the same for all.
pub trait Backend {
    /// The chip that is meant when none is named; empty if the target has no chips.
    fn default_chip(&self) -> &'static str {
        ""
    }

    /// The facts of the chip `name`, or else what names there are.
    fn chip(&self, name: &str) -> Result<Chip, String>;

    /// Which optional optimizations pay here.
    fn tuning(&self) -> Tuning;

    /// The passes from legal IR to what the emitter takes, with `workarounds` in their place among them.
    fn last_passes(&self, workarounds: Pipeline) -> Pipeline {
        workarounds
    }

    /// What writes its code.
    fn emitter(&self) -> &dyn Emitter;
}

/// What a target can do on one of its chips.
pub struct Chip {
    /// Its features. For a target without chips: what is assumed of a device that is not at hand.
    pub features: Features,
    /// The subgroup sizes that it can give, its default first; empty if only the device knows.
    pub subgroup_sizes: &'static [u32],
}

/// The choices of the standard pipeline that are a matter of speed.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Whether work-items are threads of a GPU. If not, they become iterations of a loop, which must stay easy to
    /// vectorize.
    pub is_gpu: bool,
    /// The cost up to which a loop with a constant trip count gets a hint to unroll it, without launch facts.
    pub unroll_threshold: Option<u64>,
    /// Whether the math library may be NVIDIA's.
    pub takes_libdevice: bool,
}

impl Tuning {
    const GPU: Self = Self { is_gpu: true, unroll_threshold: None, takes_libdevice: false };
}

/// Turns legal IR into code.
pub trait Emitter {
    /// Whether it loads libLLVM.
    fn uses_llvm(&self) -> bool;

    /// The code of `module` in the form `emit`, which is no bundle.
    fn emit(&self, module: &Body, target: &Target, options: &TargetOptions, emit: Emit) -> Result<Vec<u8>>;

    /// Gives `program`, which describes `module`, its code and what that needs of a device.
    fn complete(
        &self,
        module: &Body,
        target: &Target,
        options: &TargetOptions,
        program: &mut Program,
    ) -> Result<()> {
        program.code = self.emit(module, target, options, Emit::Code)?;
        Ok(())
    }
}
