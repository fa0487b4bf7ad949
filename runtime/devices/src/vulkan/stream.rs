//! Copies, fills and launches as Vulkan's commands.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ash::vk;
use gpu_allocator::MemoryLocation;
use kopt_abi::Result;
use kopt_runtime::driver::{Dispatch, Marker, NativeImage, Stream, downcast};

use super::code::Entry;
use super::commands::{Commands, Progress, Timestamp, Used, barrier};
use super::image::Image;
use super::memory::Buffer;
use super::{Context, PUSH_CONSTANT_BYTES};

/// A copy between host and device goes in parts of this size, so that the host fills one while the device empties
/// the other.
const PART_BYTES: usize = 4 << 20;
/// The most that `vkCmdUpdateBuffer` takes.
const UPDATE_BYTES: usize = 64 << 10;

pub(super) struct VulkanStream {
    context: Arc<Context>,
    commands: Commands,
    /// Two parts that the host can reach, made at the first copy.
    staging: Option<Arc<Buffer>>,
    /// The last submission that uses each part.
    staged: [u64; 2],
    /// For arguments that are too large to push. Launches run one after another, so one will do.
    arguments: Option<Arc<Buffer>>,
}

impl VulkanStream {
    pub(super) fn new(context: Arc<Context>) -> Result<Self> {
        Ok(Self {
            commands: Commands::new(context.clone())?,
            context,
            staging: None,
            staged: [0; 2],
            arguments: None,
        })
    }

    fn staging(&mut self) -> Result<Arc<Buffer>> {
        if let Some(staging) = &self.staging {
            return Ok(staging.clone());
        }
        // Memory that the host caches, which is fast both ways.
        let staging = Buffer::new(&self.context, 2 * PART_BYTES as u64, MemoryLocation::GpuToCpu)?;
        Ok(self.staging.insert(staging).clone())
    }

    fn copy_between(&mut self, to: (&Arc<Buffer>, u64), from: (&Arc<Buffer>, u64), size: u64) -> Result<u64> {
        let region = vk::BufferCopy { src_offset: from.1, dst_offset: to.1, size };
        // SAFETY: both ranges lie in their buffers.
        self.commands.submit(vec![to.0.clone(), from.0.clone()], |api, commands| unsafe {
            api.cmd_copy_buffer(commands, from.0.handle, to.0.handle, &[region]);
        })
    }

    /// Copies between `image` and the texels at `address`.
    fn transfer(&mut self, image: &Image, address: u64, is_to_image: bool) -> Result<()> {
        let size = image.layout.size();
        let (buffer, start) = self.context.heap.find(address, size)?;
        // The command wants whole texels before the first, so other bytes take a detour.
        let is_aligned = start.is_multiple_of(image.layout.texel_size().max(4).into());
        let (near, offset) = match is_aligned {
            true => (buffer.clone(), start),
            false => (Buffer::new(&self.context, size, MemoryLocation::GpuOnly)?, 0),
        };
        if !is_aligned && is_to_image {
            self.copy_between((&near, 0), (&buffer, start), size)?;
        }
        let (general, region) = (vk::ImageLayout::GENERAL, [image.region(offset)]);
        // SAFETY: the range lies in the buffer, and is aligned.
        self.commands.submit(vec![near.clone()], |api, commands| unsafe {
            if is_to_image {
                api.cmd_copy_buffer_to_image(commands, near.handle, image.handle, general, &region);
            } else {
                api.cmd_copy_image_to_buffer(commands, image.handle, general, near.handle, &region);
            }
        })?;
        if !is_aligned && !is_to_image {
            self.copy_between((&buffer, start), (&near, 0), size)?;
        }
        Ok(())
    }

    /// The buffer for arguments of `size` bytes.
    fn argument_buffer(&mut self, size: u64) -> Result<Arc<Buffer>> {
        match &self.arguments {
            Some(buffer) if buffer.size >= size => Ok(buffer.clone()),
            _ => {
                let buffer = Buffer::new(&self.context, size.next_power_of_two(), MemoryLocation::GpuOnly)?;
                Ok(self.arguments.insert(buffer).clone())
            }
        }
    }

    /// Submits a launch, between two `timestamps` if there are any.
    fn dispatch(&mut self, dispatch: &Dispatch<'_>, timestamps: Option<&[Arc<Timestamp>; 2]>) -> Result<()> {
        let entry: &Entry = downcast(dispatch.function);
        entry.bindings.iter().try_for_each(|bindings| bindings.check(dispatch))?;
        let pipeline = entry.pipeline(dispatch)?;
        let mut used: Vec<Used> =
            timestamps.into_iter().flatten().map(|stamp| stamp.clone() as Used).collect();
        let mut pushed = [0; PUSH_CONSTANT_BYTES];
        let mut spilled = None;
        match pushed.get_mut(..dispatch.packed.len()) {
            Some(pushed) => pushed.copy_from_slice(dispatch.packed),
            None => {
                let mut bytes = dispatch.packed.to_vec();
                bytes.resize(bytes.len().next_multiple_of(8), 0);
                let buffer = self.argument_buffer(crate::padded_size(bytes.len() as u64)?)?;
                let start = buffer.address();
                let address = start.next_multiple_of(kopt_abi::BUFFER_ALIGNMENT);
                pushed[..8].copy_from_slice(&address.to_le_bytes());
                spilled = Some((buffer.handle, address - start, bytes));
                used.push(buffer);
            }
        }
        let layout = entry.layout();
        let [x, y, z] = dispatch.geometry.grid;
        // SAFETY: the pipeline has this layout, and the runtime has checked the launch against the limits.
        let record = |api: &ash::Device, commands| unsafe {
            if let Some((buffer, start, bytes)) = &spilled {
                for (offset, part) in (*start..).step_by(UPDATE_BYTES).zip(bytes.chunks(UPDATE_BYTES)) {
                    api.cmd_update_buffer(commands, *buffer, offset, part);
                }
                barrier(api, commands);
            }
            timestamps.inspect(|[start, _]| start.record(commands));
            api.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
            api.cmd_push_constants(commands, layout, vk::ShaderStageFlags::COMPUTE, 0, &pushed);
            entry.bindings.iter().for_each(|bindings| bindings.push(commands, dispatch));
            api.cmd_dispatch(commands, x, y, z);
            timestamps.inspect(|[_, end]| end.record(commands));
        };
        self.commands.submit(used, record).map(drop)
    }
}

impl Stream for VulkanStream {
    fn write(&mut self, to: u64, bytes: &[u8]) -> Result<()> {
        let (buffer, start) = self.context.heap.find(to, bytes.len() as u64)?;
        if bytes.len() <= UPDATE_BYTES && bytes.len().is_multiple_of(4) && start.is_multiple_of(4) {
            // SAFETY: the range lies in the buffer, and the driver copies the bytes during the call.
            let record = |api: &ash::Device, commands| unsafe {
                api.cmd_update_buffer(commands, buffer.handle, start, bytes)
            };
            return self.commands.submit(vec![buffer.clone()], record).map(drop);
        }
        let staging = self.staging()?;
        for (offset, part) in (start..).step_by(PART_BYTES).zip(bytes.chunks(PART_BYTES)) {
            let half = usize::from(self.staged[1] < self.staged[0]);
            self.commands.progress.wait(self.staged[half])?;
            // SAFETY: this half is mapped, and no command uses it.
            unsafe {
                staging.mapped()?.add(half * PART_BYTES).copy_from_nonoverlapping(part.as_ptr(), part.len())
            };
            let from = (&staging, (half * PART_BYTES) as u64);
            self.staged[half] = self.copy_between((&buffer, offset), from, part.len() as u64)?;
        }
        Ok(())
    }

    fn read(&mut self, from: u64, bytes: &mut [u8]) -> Result<()> {
        let size = bytes.len();
        let (buffer, start) = self.context.heap.find(from, size as u64)?;
        let staging = self.staging()?;
        let fetch = |this: &mut Self, index: usize| {
            let offset = index * PART_BYTES;
            if offset < size {
                let to = (&staging, (index % 2 * PART_BYTES) as u64);
                let length = PART_BYTES.min(size - offset) as u64;
                this.staged[index % 2] = this.copy_between(to, (&buffer, start + offset as u64), length)?;
            }
            Result::<()>::Ok(())
        };
        fetch(self, 0)?;
        for (index, part) in bytes.chunks_mut(PART_BYTES).enumerate() {
            fetch(self, index + 1)?;
            self.commands.progress.wait(self.staged[index % 2])?;
            // SAFETY: this half is mapped, and the device has finished writing it.
            unsafe {
                staging
                    .mapped()?
                    .add(index % 2 * PART_BYTES)
                    .copy_to_nonoverlapping(part.as_mut_ptr(), part.len())
            };
        }
        Ok(())
    }

    fn copy(&mut self, to: u64, from: u64, size: u64) -> Result<()> {
        let (target, to) = self.context.heap.find(to, size)?;
        let (source, from) = self.context.heap.find(from, size)?;
        self.copy_between((&target, to), (&source, from), size).map(drop)
    }

    fn fill(&mut self, to: u64, size: u64, word: [u8; 4]) -> Result<()> {
        let (buffer, start) = self.context.heap.find(to, size)?;
        // SAFETY: the range lies in the buffer, and is aligned.
        let record = |api: &ash::Device, commands| unsafe {
            api.cmd_fill_buffer(commands, buffer.handle, start, size, u32::from_ne_bytes(word));
        };
        self.commands.submit(vec![buffer.clone()], record).map(drop)
    }

    fn copy_to_image(&mut self, image: &dyn NativeImage, from: u64) -> Result<()> {
        self.transfer(downcast(image), from, true)
    }

    fn copy_from_image(&mut self, to: u64, image: &dyn NativeImage) -> Result<()> {
        self.transfer(downcast(image), to, false)
    }

    fn launch(&mut self, dispatch: &Dispatch<'_>) -> Result<()> {
        self.dispatch(dispatch, None)
    }

    fn time(&mut self, dispatch: &Dispatch<'_>) -> Result<Duration> {
        let timestamps = [Timestamp::new(&self.context)?, Timestamp::new(&self.context)?];
        self.finish()?;
        let started = Instant::now();
        self.dispatch(dispatch, Some(&timestamps))?;
        self.finish()?;
        let [start, end] = &timestamps;
        if self.context.physical.clock.is_some() { end.since(start) } else { Ok(started.elapsed()) }
    }

    fn mark(&mut self) -> Result<Box<dyn Marker>> {
        if self.context.physical.clock.is_none() {
            // The host's clock stands in.
            self.finish()?;
        }
        let time = Timestamp::new(&self.context)?;
        // SAFETY: the timestamp is new.
        let count =
            self.commands.submit(vec![time.clone()], |_, commands| unsafe { time.record(commands) })?;
        Ok(Box::new(Mark { progress: self.commands.progress.clone(), count, time }))
    }

    /// A marker has been submitted, so any later submission comes after it. An empty one makes `finish` wait too.
    fn wait_for(&mut self, _: &dyn Marker) -> Result<()> {
        self.commands.submit(Vec::new(), |_, _| {}).map(drop)
    }

    fn finish(&mut self) -> Result<()> {
        self.commands.finish()
    }
}

struct Mark {
    progress: Arc<Progress>,
    count: u64,
    time: Arc<Timestamp>,
}

impl Marker for Mark {
    fn is_reached(&self) -> Result<bool> {
        Ok(self.progress.finished()? >= self.count)
    }

    fn wait(&self) -> Result<()> {
        self.progress.wait(self.count)
    }

    fn since(&self, earlier: &dyn Marker) -> Result<Duration> {
        self.time.since(&downcast::<Self>(earlier).time)
    }
}
