//! A logical Vulkan device with its one queue, and the buffers that are made on it.
//!
//! Every submission is waited for, so nothing is ever in use when it is changed or destroyed.

use std::time::{Duration, Instant};

use ash::vk;
use kopt_launch::{Error, Result};

use super::check;
use super::instance::validation_verdict;
use super::query::Candidate;

/// A buffer with memory of its own.
#[derive(Clone, Copy, Default)]
pub(super) struct Buffer {
    pub handle: vk::Buffer,
    memory: vk::DeviceMemory,
}

/// Its handles are valid, or null until they are created.
pub(super) struct Queue {
    pub api: ash::Device,
    queue: vk::Queue,
    pool: vk::CommandPool,
    commands: vk::CommandBuffer,
    timestamps: vk::QueryPool,
    clock: Option<Clock>,
    memory: vk::PhysicalDeviceMemoryProperties,
}

/// How to read a queue's timestamps.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub valid_bits: u32,
    pub tick_nanoseconds: f32,
}

impl Queue {
    pub(super) fn new(instance: &ash::Instance, candidate: &Candidate) -> Result<Self> {
        let api = candidate.create_device(instance)?;
        // SAFETY: the device was made from the candidate, with one queue of this family.
        unsafe {
            let mut this = Self {
                queue: api.get_device_queue(candidate.family, 0),
                api,
                pool: vk::CommandPool::null(),
                commands: vk::CommandBuffer::null(),
                timestamps: vk::QueryPool::null(),
                clock: candidate.clock,
                memory: instance.get_physical_device_memory_properties(candidate.handle),
            };
            let pool = vk::CommandPoolCreateInfo::default().queue_family_index(candidate.family);
            this.pool = check(this.api.create_command_pool(&pool, None), "create a command pool")?;
            let commands =
                vk::CommandBufferAllocateInfo::default().command_pool(this.pool).command_buffer_count(1);
            this.commands =
                check(this.api.allocate_command_buffers(&commands), "create a command buffer")?[0];
            let queries =
                vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(2);
            this.timestamps = check(this.api.create_query_pool(&queries, None), "create a query pool")?;
            Ok(this)
        }
    }

    /// Runs the commands that `record` gives to their end, and says how long they took.
    pub(super) fn run(&self, record: impl FnOnce(vk::CommandBuffer)) -> Result<Duration> {
        type Stage = vk::PipelineStageFlags;
        let api = &self.api;
        let commands = self.commands;
        let barrier = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
        // SAFETY: the queue is idle, so the command buffer and the queries are free.
        unsafe {
            check(api.reset_command_pool(self.pool, Default::default()), "reset a command pool")?;
            check(api.begin_command_buffer(commands, &Default::default()), "record commands")?;
            if self.clock.is_some() {
                api.cmd_reset_query_pool(commands, self.timestamps, 0, 2);
                api.cmd_write_timestamp(commands, Stage::BOTTOM_OF_PIPE, self.timestamps, 0);
            }
            record(commands);
            if self.clock.is_some() {
                api.cmd_write_timestamp(commands, Stage::BOTTOM_OF_PIPE, self.timestamps, 1);
            }
            let later = Stage::ALL_COMMANDS | Stage::HOST;
            api.cmd_pipeline_barrier(
                commands,
                Stage::ALL_COMMANDS,
                later,
                Default::default(),
                &[barrier],
                &[],
                &[],
            );
            check(api.end_command_buffer(commands), "record commands")?;
            // A driver may crash on what the layer has already objected to.
            validation_verdict()?;

            let started = Instant::now();
            let submit = vk::SubmitInfo::default().command_buffers(std::slice::from_ref(&commands));
            check(api.queue_submit(self.queue, &[submit], vk::Fence::null()), "submit commands")?;
            check(api.queue_wait_idle(self.queue), "finish its commands")?;
            validation_verdict()?;
            let Some(clock) = self.clock else { return Ok(started.elapsed()) };
            let mut ticks = [0_u64; 2];
            let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
            check(api.get_query_pool_results(self.timestamps, 0, &mut ticks, flags), "read its clock")?;
            let ticks = ticks[1].wrapping_sub(ticks[0]) & u64::MAX >> (64 - clock.valid_bits);
            Ok(Duration::from_nanos((ticks as f64 * f64::from(clock.tick_nanoseconds)) as u64))
        }
    }

    /// A buffer in the device's own memory, and its address.
    pub(super) fn device_buffer(&self, size: u64) -> Result<(Buffer, u64)> {
        let buffer = self.buffer(size, vk::MemoryPropertyFlags::DEVICE_LOCAL)?;
        let info = vk::BufferDeviceAddressInfo::default().buffer(buffer.handle);
        // SAFETY: the buffer was made for its address to be taken, and has memory.
        Ok((buffer, unsafe { self.api.get_buffer_device_address(&info) }))
    }

    /// Lends `transfer` a buffer of `size` bytes that the host can reach, and the start of its memory.
    pub(super) fn with_staging(
        &self,
        size: u64,
        transfer: impl FnOnce(vk::Buffer, *mut u8) -> Result<()>,
    ) -> Result<()> {
        let buffer = self
            .buffer(size, vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT)?;
        // SAFETY: the memory is visible to the host and not yet mapped.
        let mapped = unsafe { self.api.map_memory(buffer.memory, 0, size, Default::default()) };
        let done = check(mapped, "map a buffer").and_then(|start| transfer(buffer.handle, start.cast()));
        self.destroy(buffer);
        done
    }

    fn buffer(&self, size: u64, properties: vk::MemoryPropertyFlags) -> Result<Buffer> {
        type Usage = vk::BufferUsageFlags;
        let action = format!("allocate a buffer of {size} bytes");
        let usage =
            Usage::STORAGE_BUFFER | Usage::SHADER_DEVICE_ADDRESS | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        let info = vk::BufferCreateInfo::default().size(size).usage(usage);
        let mut buffer = Buffer::default();
        // SAFETY: the memory is of a type and size that the buffer asks for.
        let mut build = || unsafe {
            buffer.handle = check(self.api.create_buffer(&info, None), &action)?;
            let needs = self.api.get_buffer_memory_requirements(buffer.handle);
            let fits = |&index: &u32| {
                needs.memory_type_bits >> index & 1 == 1
                    && self.memory.memory_types[index as usize].property_flags.contains(properties)
            };
            let kind = (0..self.memory.memory_type_count).find(fits);
            let kind = kind.ok_or_else(|| Error::unavailable(format!("Vulkan has no memory to {action}")))?;
            let mut flags =
                vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
            let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(kind);
            buffer.memory = check(self.api.allocate_memory(&info.push_next(&mut flags), None), &action)?;
            check(self.api.bind_buffer_memory(buffer.handle, buffer.memory, 0), &action)
        };
        build().inspect_err(|_| self.destroy(buffer)).map(|()| buffer)
    }

    pub(super) fn destroy(&self, buffer: Buffer) {
        // SAFETY: the queue is idle, and null handles are allowed.
        unsafe {
            self.api.destroy_buffer(buffer.handle, None);
            self.api.free_memory(buffer.memory, None);
        }
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        // SAFETY: the queue is idle, and the owner has destroyed what it made.
        unsafe {
            self.api.destroy_query_pool(self.timestamps, None);
            self.api.destroy_command_pool(self.pool, None);
            self.api.destroy_device(None);
        }
        if let Err(error) = validation_verdict() {
            eprintln!("error: {error}");
        }
    }
}
