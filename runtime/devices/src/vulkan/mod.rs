//! Vulkan devices.
//!
//! Kernels know buffers by their device addresses, so there are no descriptors. The calling convention is
//! that of `docs/targets-spirv.md`: arguments are push constants, or in a buffer whose address is pushed, and
//! the launch's shape is given by specialization constants.

mod instance;
mod query;
mod queue;

use std::collections::HashMap;
use std::ffi::CString;
use std::ops::Range;
use std::time::Duration;

use ash::prelude::VkResult;
use ash::vk;
use kopt_launch::{BUFFER_ALIGNMENT, Contents, Device, DeviceInfo, Dispatch, Error, Program, Result};

use instance::{instance, validation_verdict};
use query::Candidate;
use queue::{Buffer, Queue};

/// The push constants that every Vulkan device has.
const PUSH_CONSTANT_BYTES: usize = 128;

/// Opens one of the devices that can run kopt's code, counting GPUs first.
pub(crate) fn open(index: usize) -> Result<Box<dyn Device>> {
    let instance = instance()?;
    let device = query::candidates(instance)?.into_iter().nth(index);
    let device = device.ok_or_else(|| Error::unavailable(format!("there is no Vulkan device {index}")))?;
    let queue = Queue::new(instance, &device)?;
    let pushed = [vk::PushConstantRange::default()
        .stage_flags(vk::ShaderStageFlags::COMPUTE)
        .size(PUSH_CONSTANT_BYTES as u32)];
    let layout = vk::PipelineLayoutCreateInfo::default().push_constant_ranges(&pushed);
    // SAFETY: the description borrows all that it points at.
    let layout =
        check(unsafe { queue.api.create_pipeline_layout(&layout, None) }, "create a pipeline layout")?;
    Ok(Box::new(Vulkan {
        device,
        queue,
        layout,
        programs: Vec::new(),
        pipelines: HashMap::new(),
        allocations: HashMap::new(),
        argument_buffers: HashMap::new(),
    }))
}

fn check<T>(result: VkResult<T>, action: &str) -> Result<T> {
    result.map_err(|error| {
        Error::unavailable(format!("Vulkan could not {action}: {error} ({})", error.as_raw()))
    })
}

/// A kernel's program, its symbol and its specialization constants: the workgroup size and the dynamic workgroup memory.
type Variant = (usize, String, [u32; 4]);

struct Vulkan {
    device: Candidate,
    queue: Queue,
    layout: vk::PipelineLayout,
    /// Each with the subgroup size that it relies on.
    programs: Vec<(vk::ShaderModule, Option<u32>)>,
    pipelines: HashMap<Variant, vk::Pipeline>,
    /// By address: the buffer, and which of its bytes were asked for.
    allocations: HashMap<u64, (Buffer, Range<u64>)>,
    /// By size: the addresses of buffers for arguments that are too large to push.
    argument_buffers: HashMap<usize, u64>,
}

impl Vulkan {
    fn pipeline(&mut self, dispatch: &Dispatch<'_>) -> Result<vk::Pipeline> {
        let [x, y, z] = dispatch.block;
        let (module, subgroup_size) = self.programs[dispatch.program];
        let variant =
            (dispatch.program, dispatch.kernel.symbol.clone(), [x, y, z, dispatch.shared_bytes as u32]);
        if let Some(&pipeline) = self.pipelines.get(&variant) {
            return Ok(pipeline);
        }
        let name = CString::new(&*variant.1).map_err(|_| Error::refused("a kernel's name holds a NUL"))?;
        let entries =
            [0, 1, 2, 3].map(|id| vk::SpecializationMapEntry { constant_id: id, offset: 4 * id, size: 4 });
        let values = variant.2.map(u32::to_ne_bytes).concat();
        let constants = vk::SpecializationInfo::default().map_entries(&entries).data(&values);
        let mut stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(vk::ShaderStageFlags::COMPUTE)
            .module(module)
            .name(&name)
            .specialization_info(&constants);
        let mut required = vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo::default();
        let size = subgroup_size.unwrap_or(self.device.info.subgroup_sizes[0]);
        if self.device.fills_subgroups && x.is_multiple_of(size) {
            stage = stage.flags(vk::PipelineShaderStageCreateFlags::REQUIRE_FULL_SUBGROUPS);
        }
        if self.device.chooses_subgroup_size && subgroup_size.is_some() {
            required.required_subgroup_size = size;
            stage = stage.push_next(&mut required);
        }
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(self.layout);
        // SAFETY: `info` borrows all that it points at.
        let built =
            unsafe { self.queue.api.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) };
        let built = built.map(|pipelines| *self.pipelines.entry(variant).or_insert(pipelines[0]));
        validation_verdict()?;
        check(built.map_err(|(_, error)| error), &format!("build the kernel `{}`", dispatch.kernel.name))
    }

    /// The bytes to push for a launch.
    fn push_constants(&mut self, dispatch: &Dispatch<'_>) -> Result<Vec<u8>> {
        let mut bytes = dispatch.packed();
        if bytes.len() > PUSH_CONSTANT_BYTES {
            let address = match self.argument_buffers.get(&bytes.len()) {
                Some(&address) => address,
                None => self.allocate(bytes.len() as u64, Contents::Buffer("arguments"))?,
            };
            self.argument_buffers.insert(bytes.len(), address);
            self.write(address, &bytes)?;
            bytes = address.to_le_bytes().to_vec();
        }
        bytes.resize(PUSH_CONSTANT_BYTES, 0);
        Ok(bytes)
    }

    /// The buffer that holds the `size` bytes at `address`, and where they start in it.
    fn allocation(&self, address: u64, size: usize) -> Result<(vk::Buffer, u64)> {
        let found =
            self.allocations.get(&address).filter(|(_, bytes)| size as u64 <= bytes.end - bytes.start);
        found
            .map(|(buffer, bytes)| (buffer.handle, bytes.start))
            .ok_or_else(|| crate::no_such_range(address, size))
    }

    fn copy(&self, to: (vk::Buffer, u64), from: (vk::Buffer, u64), size: u64) -> Result<()> {
        let region = vk::BufferCopy { src_offset: from.1, dst_offset: to.1, size };
        let record = |commands| {
            // SAFETY: both ranges were checked against their buffers.
            unsafe { self.queue.api.cmd_copy_buffer(commands, from.0, to.0, &[region]) }
        };
        self.queue.run(record).map(drop)
    }
}

impl Device for Vulkan {
    fn info(&self) -> DeviceInfo {
        self.device.info.clone()
    }

    fn clear(&mut self) {
        self.allocations.drain().for_each(|(_, (buffer, _))| self.queue.destroy(buffer));
        self.argument_buffers.clear();
        // SAFETY: the queue is idle, and each object is forgotten as it is destroyed.
        unsafe {
            self.pipelines.drain().for_each(|(_, pipeline)| self.queue.api.destroy_pipeline(pipeline, None));
            self.programs
                .drain(..)
                .for_each(|(module, _)| self.queue.api.destroy_shader_module(module, None));
        }
    }

    fn load(&mut self, program: &Program) -> Result<()> {
        let words = ash::util::read_spv(&mut std::io::Cursor::new(&program.code))
            .map_err(|error| Error::refused(format!("the program is not SPIR-V: {error}")))?;
        let module = vk::ShaderModuleCreateInfo::default().code(&words);
        // SAFETY: the description borrows all that it points at.
        let module =
            check(unsafe { self.queue.api.create_shader_module(&module, None) }, "read the SPIR-V module")?;
        self.programs.push((module, program.subgroup_size));
        validation_verdict()
    }

    fn allocate(&mut self, size: u64, _: Contents<'_>) -> Result<u64> {
        let (buffer, start) = self.queue.device_buffer(crate::padded_size(size)?)?;
        let address = start.next_multiple_of(BUFFER_ALIGNMENT);
        self.allocations.insert(address, (buffer, address - start..address - start + size));
        Ok(address)
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        let to = self.allocation(address, bytes.len())?;
        let size = bytes.len() as u64;
        if size == 0 {
            return Ok(());
        }
        self.queue.with_staging(size, |staging, start| {
            // SAFETY: `start` is `size` bytes of mapped memory that nothing else uses.
            unsafe { start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
            self.copy(to, (staging, 0), size)
        })
    }

    fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<()> {
        let from = self.allocation(address, bytes.len())?;
        let size = bytes.len() as u64;
        if size == 0 {
            return Ok(());
        }
        self.queue.with_staging(size, |staging, start| {
            self.copy((staging, 0), from, size)?;
            // SAFETY: `start` is `size` bytes of mapped memory that the device has finished writing.
            unsafe { start.copy_to_nonoverlapping(bytes.as_mut_ptr(), bytes.len()) };
            Ok(())
        })
    }

    fn launch(&mut self, dispatch: &Dispatch<'_>) -> Result<Duration> {
        let pipeline = self.pipeline(dispatch)?;
        let constants = self.push_constants(dispatch)?;
        let api = &self.queue.api;
        let [x, y, z] = dispatch.grid;
        // SAFETY: the pipeline has this layout, and the runner has checked the launch against the limits.
        self.queue.run(|commands| unsafe {
            api.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
            api.cmd_push_constants(commands, self.layout, vk::ShaderStageFlags::COMPUTE, 0, &constants);
            api.cmd_dispatch(commands, x, y, z);
        })
    }
}

impl Drop for Vulkan {
    fn drop(&mut self) {
        self.clear();
        // SAFETY: no pipeline has the layout any more.
        unsafe { self.queue.api.destroy_pipeline_layout(self.layout, None) };
    }
}
