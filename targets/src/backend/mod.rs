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
use kopt_ir::{Attr, Body, Diagnostic, Loc, Registry, Result};
use kopt_launch::Program;

pub use self::llvm::Llvm;
pub use self::spirv::Spirv;
use crate::{Emit, TargetOptions};

/// kopt's own targets.
const BUILT_IN: [&dyn Backend; 5] =
    [&cuda::Cuda, &amdgpu::Amdgpu, &opencl::Opencl, &vulkan::Vulkan, &host::Host];

/// The attribute that names a module's back end, where that is not the one of its [`Arch`].
const KEY: &str = "target.backend";

/// The back end of the target `name`, which may go on with a chip.
pub(crate) fn named(registry: &Registry, name: &str) -> Result<&'static dyn Backend> {
    let name = name.split_once(':').map_or(name, |(name, _)| name);
    let all = || registry.extensions::<&dyn Backend>().rev().copied().chain(BUILT_IN);
    all().find(|backend| backend.name() == name).ok_or_else(|| {
        let names: Vec<_> = all().map(Backend::name).collect();
        Diagnostic::error(Loc::UNKNOWN, format!("unknown target '{name}'; there are {}", names.join(", ")))
            .with_nearest(name, names)
    })
}

/// The back end that `module` is being compiled by.
pub(crate) fn of_module(module: &Body) -> Result<&'static dyn Backend> {
    let arch = Target::of_module(module)?.arch;
    let name = module.attr(module.root(), KEY).and_then(|name| name.as_str(module));
    named(module.registry(), name.unwrap_or(arch.keyword()))
}

/// Makes `backend` the one [`of_module`].
pub(crate) fn attach(backend: &dyn Backend, module: &mut Body) {
    let name = (backend.name() != backend.arch().keyword()).then(|| Attr::string(module, backend.name()));
    module.set_attr(module.root(), KEY, name);
}

/// All that differs between targets. The rest of the pipeline is the same for all.
///
/// Another crate adds a target by putting a `&'static dyn Backend` into the registry, with
/// [`with_extension`](Registry::with_extension).
pub trait Backend: Sync {
    /// Its name in `--target`.
    fn name(&self) -> &'static str {
        self.arch().keyword()
    }

    /// The family of devices that run its code. That decides whose intrinsics and workarounds apply.
    fn arch(&self) -> Arch;

    /// The chip that is meant when none is named; empty if the target has no chips.
    fn default_chip(&self) -> &'static str {
        ""
    }

    /// The facts of the chip `name`, or else what names there are.
    fn chip(&self, name: &str) -> Result<Chip, String>;

    /// Which optional optimizations pay here.
    fn tuning(&self) -> Tuning;

    /// The passes that settle how kernels take their parameters, before legalization changes any type.
    fn calling_convention(&self) -> Pipeline {
        Pipeline::default()
    }

    /// The passes from legal IR to what the emitter takes, with `workarounds` in their place among them.
    fn last_passes(&self, _target: &Target, workarounds: Pipeline) -> Pipeline {
        workarounds
    }

    /// What writes its code.
    fn emitter(&self) -> &dyn Emitter;
}

/// What a target can do on one of its chips.
pub struct Chip {
    /// Its features. For a target without chips: what is assumed of a device that is not at hand.
    pub features: Features,
    /// The sizes that its own subgroups can have, its default first; empty if only the device knows.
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
    /// Whether its code generator unrolls the loops that have a constant trip count or a hint. If not, kopt does.
    pub unrolls_loops: bool,
    /// Whether to version, promote and unroll loops, and to tile the work-items of specialized kernels. The cost
    /// models of those passes are of NVIDIA's GPUs.
    pub transforms_loops: bool,
    /// Whether the math library may be NVIDIA's.
    pub takes_libdevice: bool,
}

impl Tuning {
    /// For a GPU whose driver unrolls loops by itself.
    pub const GPU: Self = Self {
        is_gpu: true,
        unroll_threshold: None,
        unrolls_loops: true,
        transforms_loops: false,
        takes_libdevice: false,
    };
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
