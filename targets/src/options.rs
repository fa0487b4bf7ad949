//! What `--target` and the options beside it stand for.

use std::sync::Arc;

use kopt_dialects::target::{Feature, Target, is_subgroup_size};
use kopt_ir::pass::Pipeline;
use kopt_ir::{Context, Registry, Result};
use kopt_launch::DeviceInfo;
use kopt_workarounds::{Driver, Workaround};

use crate::{Schedule, SetTarget, backend, standard};

/// A target, and the choices that change the code for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TargetOptions {
    /// `cuda`, `amdgpu`, `opencl`, `vulkan` or `host`, perhaps with a chip, as in `cuda:sm_90`.
    pub name: String,
    /// Changes to its default features and workarounds, such as `+f16` and `-f64`; later ones win.
    pub features: Vec<String>,
    /// The subgroup size that the kernels rely on.
    pub subgroup_size: Option<u32>,
    /// The sizes that the device's own subgroups can have, if it has no chip that says so.
    pub native_subgroup_sizes: Vec<u32>,
    /// The bytes of device heap. With none, an allocation that escapes is refused.
    pub heap_size: u64,
    /// Whether kernels may access literal addresses. Each launch then checks that they lie in live buffers.
    pub literal_addresses: bool,
    /// The bytes of stack that a work-item has for recursion, on a target without calls.
    pub stack_size: u32,
    /// NVIDIA's libdevice bitcode, to be used in place of kopt's math library on `cuda`.
    pub libdevice: Option<Arc<[u8]>>,
    /// Whether subnormal numbers may become zero where keeping them would take extra code.
    pub allows_flushing: bool,
    /// Whether the code gets line tables.
    pub line_tables: bool,
    /// How the work-items of specialized kernels are dealt out to threads.
    pub schedule: Schedule,
}

impl TargetOptions {
    /// The defaults for the target `name`.
    pub fn new(name: &str) -> Self {
        let name = name.to_owned();
        Self {
            name,
            features: Vec::new(),
            subgroup_size: None,
            native_subgroup_sizes: Vec::new(),
            heap_size: 8 << 20,
            literal_addresses: false,
            stack_size: 4096,
            libdevice: None,
            allows_flushing: false,
            line_tables: false,
            schedule: Schedule::Model,
        }
    }

    /// Makes this the target of `device`, with the features that it has. Features that were already
    /// named here still have the last word.
    pub fn fit(&mut self, device: &DeviceInfo) -> kopt_launch::Result<()> {
        let DeviceInfo { target, driver, chip, subgroup_sizes, .. } = device;
        self.name = if chip.is_empty() { target.clone() } else { format!("{target}:{chip}") };
        // A driver cannot answer for the code generators that come before it.
        let unneeded = Workaround::of_target(target)
            .filter(|&workaround| workaround.entry().driver != Driver::Llvm && !driver.needs(workaround));
        self.features.splice(..0, unneeded.map(|workaround| format!("-{}", workaround.entry().name)));
        // An LLVM target's chip says what it can do; a SPIR-V device has no chip, and lists its features.
        if chip.is_empty() {
            self.native_subgroup_sizes = subgroup_sizes.iter().copied().filter(is_subgroup_size).collect();
            let has = |feature: Feature| match feature {
                // Subgroups of a size that the driver picks for each launch, or of over 64 lanes, are of no use.
                Feature::Subgroups if self.native_subgroup_sizes.is_empty() => false,
                _ => device.features.iter().any(|has| has == feature.keyword()),
            };
            let switch =
                |&feature: &Feature| format!("{}{}", if has(feature) { '+' } else { '-' }, feature.keyword());
            self.features.splice(..0, Feature::ALL.iter().map(switch));
        }
        Ok(())
    }

    /// Whether LLVM generates this target's code.
    #[doc(hidden)]
    pub fn uses_llvm(&self, registry: &Registry) -> bool {
        backend::named(registry, &self.name).is_ok_and(|backend| backend.emitter().uses_llvm())
    }

    /// The description that these options stand for.
    pub fn describe(&self, registry: &Registry) -> Result<Target> {
        self.set_target().target(registry)
    }

    fn set_target(&self) -> SetTarget {
        SetTarget {
            name: self.name.clone(),
            features: self.features.clone(),
            subgroup_size: self.subgroup_size,
            native_subgroup_sizes: self.native_subgroup_sizes.clone(),
        }
    }

    /// The first part of the pipeline: it leaves one flat module of the middle level, which can be
    /// cut into [units](crate::units). The user's `own` passes come first, once the target is set.
    #[doc(hidden)]
    pub fn gather(&self, cx: &Context, own: Pipeline, only: &[String]) -> Result<Pipeline> {
        self.describe(cx.registry())?;
        let mut pipeline = Pipeline::default().pass(self.set_target());
        if !own.is_empty() {
            // They may set a target of their own, but this one has the last word.
            pipeline = pipeline.then(own).pass(self.set_target());
        }
        Ok(pipeline.then(standard::gather(only)))
    }

    /// The rest of the pipeline: it leaves what this target's emitter accepts. For `specialized` kernels
    /// it has more passes, which use what is known of the launches.
    #[doc(hidden)]
    pub fn compile(&self, cx: &Context, specialized: bool) -> Result<Pipeline> {
        standard::compile(
            cx,
            backend::named(cx.registry(), &self.name)?,
            &self.describe(cx.registry())?,
            self,
            specialized,
        )
    }
}
