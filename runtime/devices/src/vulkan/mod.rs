//! Vulkan devices.
//!
//! Kernels know buffers by their device addresses, so only images have descriptors. The calling convention is
//! that of `docs/targets-spirv.md`: arguments are push constants, or in a buffer whose address is pushed, and
//! the launch's shape is given by specialization constants.

mod code;
mod commands;
mod image;
mod instance;
mod memory;
mod query;
mod stream;

use std::sync::{Arc, Mutex};

use ash::prelude::VkResult;
use ash::vk;
use code::Shader;
use instance::{instance, validation_verdict};
use kopt_abi::image::Layout;
use kopt_abi::{DeviceInfo, Error, Program, Result};
use kopt_runtime::driver::{CacheEntry, Code, Contents, Driver, Memory, NativeImage, Stream};
use memory::{Allocation, Heap};
use query::Candidate;
use stream::VulkanStream;

/// The push constants that every Vulkan device has.
const PUSH_CONSTANT_BYTES: usize = 128;

pub(crate) struct Vulkan(Arc<Context>);

/// A logical device with its one queue. All that is made on it holds on to this.
struct Context {
    heap: Heap,
    queue: Mutex<vk::Queue>,
    layout: vk::PipelineLayout,
    instance: &'static ash::Instance,
    physical: Candidate,
    /// Last, so that it is destroyed after the heap.
    api: Logical,
}

/// Destroys the device when it is dropped.
struct Logical(ash::Device);

impl std::ops::Deref for Logical {
    type Target = ash::Device;

    fn deref(&self) -> &ash::Device {
        &self.0
    }
}

impl Drop for Logical {
    fn drop(&mut self) {
        // SAFETY: all that was made on it has been destroyed.
        unsafe { self.destroy_device(None) };
        if let Err(error) = validation_verdict() {
            eprintln!("error: {error}");
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: no pipeline has the layout any more.
        unsafe { self.api.destroy_pipeline_layout(self.layout, None) };
    }
}

fn check<T>(result: VkResult<T>, action: impl std::fmt::Display) -> Result<T> {
    result.map_err(|error| {
        Error::unavailable(format!("Vulkan could not {action}: {error} ({})", error.as_raw()))
    })
}

/// The layout with all the push constants, and these `sets`.
fn pipeline_layout(api: &ash::Device, sets: &[vk::DescriptorSetLayout]) -> Result<vk::PipelineLayout> {
    let pushed = [vk::PushConstantRange::default()
        .stage_flags(vk::ShaderStageFlags::COMPUTE)
        .size(PUSH_CONSTANT_BYTES as u32)];
    let layout = vk::PipelineLayoutCreateInfo::default().push_constant_ranges(&pushed).set_layouts(sets);
    // SAFETY: the description borrows all that it points at.
    check(unsafe { api.create_pipeline_layout(&layout, None) }, "create a pipeline layout")
}

impl Vulkan {
    /// Opens one of the devices that can run kopt's code, counting GPUs first.
    pub(crate) fn open(index: usize) -> Result<Self> {
        let instance = instance()?;
        let physical = query::candidates(instance)?.into_iter().nth(index);
        let physical =
            physical.ok_or_else(|| Error::unavailable(format!("there is no Vulkan device {index}")))?;
        let api = Logical(physical.create_device(instance)?);
        let heap = Heap::new(instance, &api, physical.handle)?;
        let layout = pipeline_layout(&api, &[])?;
        // SAFETY: the device was made with one queue of this family.
        let queue = Mutex::new(unsafe { api.get_device_queue(physical.family, 0) });
        Ok(Self(Arc::new(Context { heap, queue, layout, instance, physical, api })))
    }
}

impl Driver for Vulkan {
    fn info(&self) -> DeviceInfo {
        self.0.physical.info.clone()
    }

    fn allocate(&self, size: u64, _: Contents<'_>) -> Result<Box<dyn Memory>> {
        Ok(Box::new(Allocation::new(&self.0, size)?))
    }

    unsafe fn import(&self, address: u64, size: u64) -> Result<Box<dyn Memory>> {
        // SAFETY: the caller's promise.
        Ok(Box::new(unsafe { Allocation::import(&self.0, address, size) }?))
    }

    fn image(&self, layout: Layout, _: u64) -> Result<Arc<dyn NativeImage>> {
        Ok(Arc::new(image::Image::new(self.0.clone(), layout)?))
    }

    fn load(&self, program: &Program, cache: Option<CacheEntry>) -> Result<Arc<dyn Code>> {
        Ok(Arc::new(Shader::new(self.0.clone(), program, cache)?))
    }

    fn stream(&self) -> Result<Box<dyn Stream>> {
        Ok(Box::new(VulkanStream::new(self.0.clone())?))
    }
}
