//! From SPIR-V to pipelines. A kernel gets one for each workgroup size that it is launched with.

use std::collections::HashMap;
use std::ffi::CString;
use std::sync::{Arc, Mutex};

use ash::vk;
use kopt_abi::{DeviceInfo, Error, Kernel, Program, Result};
use kopt_runtime::driver::{CacheEntry, Code, DefaultFloatMode, Dispatch, Function};
use kopt_runtime::lock;
use kopt_workarounds::Workaround;

use super::image::Bindings;
use super::instance::validation_verdict;
use super::{Context, check};

/// A ballot has this many bits.
const MAX_SUBGROUP_SIZE: u32 = 64;

/// Its handles are valid, or null until they are created.
pub(super) struct Shader {
    context: Arc<Context>,
    module: vk::ShaderModule,
    pipeline_cache: vk::PipelineCache,
    /// Where the pipeline cache is kept, and its size there.
    cache: Option<(CacheEntry, Mutex<usize>)>,
    uses_subgroups: bool,
    /// Whether its workgroups have one dimension, whatever the launch's have.
    is_linear: bool,
}

/// Refuses a module with a loop on a driver that may end it early.
fn refuse_limited_loops(device: &DeviceInfo, words: &[u32]) -> Result<()> {
    const HEADER_WORDS: usize = 5;
    const OP_LOOP_MERGE: u32 = 246;
    if !device.driver.needs(Workaround::LoopLimit) || std::env::var_os("KOPT_VULKAN_TRUST_LOOPS").is_some() {
        return Ok(());
    }
    let next = |&start: &usize| Some(start + (*words.get(start)? as usize >> 16).max(1));
    let mut instructions =
        std::iter::successors(Some(HEADER_WORDS), next).filter_map(|start| words.get(start));
    if instructions.any(|first_word| first_word & 0xffff == OP_LOOP_MERGE) {
        return Err(Error::unavailable(format!(
            "the kernels have loops, and the driver {} may be one that silently ends all loops after 65,535 \
             iterations; use lavapipe 26.2 or later, or another device",
            device.driver
        )));
    }
    Ok(())
}

impl Shader {
    pub(super) fn new(context: Arc<Context>, program: &Program, cache: Option<CacheEntry>) -> Result<Self> {
        let words = ash::util::read_spv(&mut std::io::Cursor::new(&program.code))
            .map_err(|error| Error::refused(format!("the program is not SPIR-V: {error}")))?;
        refuse_limited_loops(&context.physical.info, &words)?;
        let needs = |wanted: &str| program.features.iter().any(|feature| feature == wanted);
        let mut this = Self {
            context,
            module: vk::ShaderModule::null(),
            pipeline_cache: vk::PipelineCache::null(),
            cache: None,
            uses_subgroups: needs("subgroups"),
            is_linear: needs("full-subgroups"),
        };
        let api = &this.context.api;
        let info = vk::ShaderModuleCreateInfo::default().code(&words);
        // SAFETY: the description borrows all that it points at.
        this.module = check(unsafe { api.create_shader_module(&info, None) }, "read the SPIR-V module")?;
        if let Some(cache) = cache {
            let stored = cache.get().unwrap_or_default();
            let info = vk::PipelineCacheCreateInfo::default().initial_data(&stored);
            // SAFETY: the data is empty, or came from this driver.
            this.pipeline_cache =
                check(unsafe { api.create_pipeline_cache(&info, None) }, "create a pipeline cache")?;
            this.cache = Some((cache, Mutex::new(stored.len())));
        }
        validation_verdict().map(|()| this)
    }

    /// Stores the pipeline cache if it has grown.
    fn save_pipelines(&self) {
        let Some((cache, stored)) = &self.cache else { return };
        let mut stored = lock(stored);
        // SAFETY: a valid cache.
        if let Ok(data) = unsafe { self.context.api.get_pipeline_cache_data(self.pipeline_cache) }
            && data.len() != *stored
        {
            *stored = data.len();
            cache.put(data);
        }
    }

    /// The subgroup size to run with, unless the code cannot tell.
    fn subgroup_size(&self, dispatch: &Dispatch<'_>) -> Result<Option<u32>> {
        if dispatch.subgroup_size.is_some() || !self.uses_subgroups {
            return Ok(dispatch.subgroup_size);
        }
        let device = &self.context.physical.info;
        let size = device.subgroup_sizes.iter().copied().find(|&size| size <= MAX_SUBGROUP_SIZE);
        size.map(Some).ok_or_else(|| {
            Error::unavailable(format!(
                "the kernels need a subgroup size of at most {MAX_SUBGROUP_SIZE}, and device `{}` gives only {:?}",
                device.name, device.subgroup_sizes
            ))
        })
    }
}

impl Code for Shader {
    fn function(self: Arc<Self>, _: usize, kernel: &Kernel) -> Result<Box<dyn Function>> {
        let name =
            CString::new(&*kernel.symbol).map_err(|_| Error::refused("a kernel's name holds a NUL"))?;
        let bindings = Bindings::of(&self.context, kernel)?;
        Ok(Box::new(Entry { shader: self, name, bindings, pipelines: Mutex::default() }))
    }
}

impl Drop for Shader {
    fn drop(&mut self) {
        // SAFETY: both are ours, and null handles are allowed.
        unsafe {
            self.context.api.destroy_pipeline_cache(self.pipeline_cache, None);
            self.context.api.destroy_shader_module(self.module, None);
        }
    }
}

/// The specialization constants, which are the workgroup size and the dynamic workgroup memory, and the subgroup size.
type Variant = ([u32; 4], Option<u32>);

pub(super) struct Entry {
    shader: Arc<Shader>,
    name: CString,
    pub bindings: Option<Bindings>,
    pipelines: Mutex<HashMap<Variant, vk::Pipeline>>,
}

impl Entry {
    pub(super) fn layout(&self) -> vk::PipelineLayout {
        self.bindings.as_ref().map_or(self.shader.context.layout, |bindings| bindings.layout)
    }

    pub(super) fn pipeline(&self, dispatch: &Dispatch<'_>) -> Result<vk::Pipeline> {
        let [x, y, z] = dispatch.geometry.block;
        let variant =
            ([x, y, z, dispatch.geometry.shared_bytes as u32], self.shader.subgroup_size(dispatch)?);
        let mut pipelines = lock(&self.pipelines);
        if let Some(&pipeline) = pipelines.get(&variant) {
            return Ok(pipeline);
        }
        let built = self.build(variant).inspect(|&pipeline| _ = pipelines.insert(variant, pipeline));
        validation_verdict()?;
        self.shader.save_pipelines();
        check(built, format_args!("build the kernel `{}`", dispatch.kernel.name))
    }

    fn build(&self, (constants, subgroup_size): Variant) -> Result<vk::Pipeline, vk::Result> {
        let _mode = DefaultFloatMode::enter();
        let Shader { context, module, pipeline_cache, is_linear, .. } = &*self.shader;
        let entries =
            [0, 1, 2, 3].map(|id| vk::SpecializationMapEntry { constant_id: id, offset: 4 * id, size: 4 });
        let values = constants.map(u32::to_ne_bytes).concat();
        let specialization = vk::SpecializationInfo::default().map_entries(&entries).data(&values);
        let mut stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(vk::ShaderStageFlags::COMPUTE)
            .module(*module)
            .name(&self.name)
            .specialization_info(&specialization);
        let mut required = vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo::default();
        if let Some(size) = subgroup_size {
            // Only full subgroups have lanes that follow the work-items' order, and only whole rows can ask for them.
            let [x, y, z, _] = constants;
            let row = if *is_linear { x * y * z } else { x };
            if context.physical.fills_subgroups && row.is_multiple_of(size) {
                stage = stage.flags(vk::PipelineShaderStageCreateFlags::REQUIRE_FULL_SUBGROUPS);
            }
            if context.physical.chooses_subgroup_size {
                required.required_subgroup_size = size;
                stage = stage.push_next(&mut required);
            }
        }
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(self.layout());
        // SAFETY: `info` borrows all that it points at.
        let built = unsafe { context.api.create_compute_pipelines(*pipeline_cache, &[info], None) };
        built.map(|pipelines| pipelines[0]).map_err(|(_, error)| error)
    }
}

impl Function for Entry {}

impl Drop for Entry {
    fn drop(&mut self) {
        for &pipeline in lock(&self.pipelines).values() {
            // SAFETY: the pipeline is ours, and no command uses it.
            unsafe { self.shader.context.api.destroy_pipeline(pipeline, None) };
        }
    }
}
