//! Command buffers, and knowing when they have run.
//!
//! All streams submit to the device's one queue, and each submission ends in a full barrier. So commands run in the
//! order of their submission, also across streams. A stream numbers its submissions with a timeline semaphore.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ash::vk;
use kopt_abi::Result;
use kopt_runtime::lock;

use super::instance::validation_verdict;
use super::{Context, check};

/// With this many submissions in flight, the next one waits for the oldest.
const MAX_IN_FLIGHT: usize = 1024;

/// Something that a submission uses.
pub(super) type Used = Arc<dyn Any + Send + Sync>;

/// A timeline semaphore that counts the submissions of a stream as they finish.
pub(super) struct Progress {
    context: Arc<Context>,
    handle: vk::Semaphore,
}

impl Progress {
    fn new(context: Arc<Context>) -> Result<Self> {
        let mut kind = vk::SemaphoreTypeCreateInfo::default().semaphore_type(vk::SemaphoreType::TIMELINE);
        // SAFETY: the description borrows all that it points at.
        let handle = unsafe {
            context.api.create_semaphore(&vk::SemaphoreCreateInfo::default().push_next(&mut kind), None)
        };
        Ok(Self { handle: check(handle, "create a semaphore")?, context })
    }

    pub(super) fn finished(&self) -> Result<u64> {
        // SAFETY: a valid timeline semaphore.
        check(unsafe { self.context.api.get_semaphore_counter_value(self.handle) }, "query a semaphore")
    }

    pub(super) fn wait(&self, count: u64) -> Result<()> {
        let (semaphores, values) = ([self.handle], [count]);
        let info = vk::SemaphoreWaitInfo::default().semaphores(&semaphores).values(&values);
        // SAFETY: a valid timeline semaphore, and a value that a submission signals.
        check(unsafe { self.context.api.wait_semaphores(&info, u64::MAX) }, "finish its commands")
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        // SAFETY: its stream has finished.
        unsafe { self.context.api.destroy_semaphore(self.handle, None) };
    }
}

pub(super) struct Commands {
    pub progress: Arc<Progress>,
    pool: vk::CommandPool,
    submitted: u64,
    /// The last submissions, in order.
    in_flight: VecDeque<(vk::CommandBuffer, Vec<Used>)>,
    idle: Vec<vk::CommandBuffer>,
}

impl Commands {
    pub(super) fn new(context: Arc<Context>) -> Result<Self> {
        let progress = Arc::new(Progress::new(context)?);
        let info = vk::CommandPoolCreateInfo::default()
            .queue_family_index(progress.context.physical.family)
            .flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER);
        // SAFETY: the family is that of the device's queue.
        let pool =
            check(unsafe { progress.context.api.create_command_pool(&info, None) }, "create a command pool")?;
        Ok(Self { progress, pool, submitted: 0, in_flight: VecDeque::new(), idle: Vec::new() })
    }

    /// Submits what `record` gives, keeps `used` until that has run, and gives the submission's number.
    pub(super) fn submit(
        &mut self,
        used: Vec<Used>,
        record: impl FnOnce(&ash::Device, vk::CommandBuffer),
    ) -> Result<u64> {
        let commands = self.spare()?;
        let context = &*self.progress.context;
        let api = &context.api;
        let (buffers, semaphores, values) = ([commands], [self.progress.handle], [self.submitted + 1]);
        let begin = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        let mut signal = vk::TimelineSemaphoreSubmitInfo::default().signal_semaphore_values(&values);
        let submit = vk::SubmitInfo::default()
            .command_buffers(&buffers)
            .signal_semaphores(&semaphores)
            .push_next(&mut signal);
        // SAFETY: the command buffer is not in use, and the queue is locked while it is submitted to.
        unsafe {
            check(api.begin_command_buffer(commands, &begin), "record commands")?;
            record(api, commands);
            barrier(api, commands);
            check(api.end_command_buffer(commands), "record commands")?;
            // A driver may crash on what the layer has already objected to.
            validation_verdict()?;
            let queue = lock(&context.queue);
            check(api.queue_submit(*queue, &[submit], vk::Fence::null()), "submit commands")?;
        }
        self.submitted += 1;
        self.in_flight.push_back((commands, used));
        Ok(self.submitted)
    }

    /// Waits for all submissions.
    pub(super) fn finish(&mut self) -> Result<()> {
        if !self.in_flight.is_empty() {
            self.progress.wait(self.submitted)?;
            self.recycle(self.submitted);
        }
        validation_verdict()
    }

    fn recycle(&mut self, finished: u64) {
        let count = self.in_flight.len().saturating_sub((self.submitted - finished) as usize);
        self.idle.extend(self.in_flight.drain(..count).map(|(commands, _)| commands));
    }

    fn spare(&mut self) -> Result<vk::CommandBuffer> {
        if self.in_flight.len() == MAX_IN_FLIGHT {
            self.progress.wait(self.submitted + 1 - MAX_IN_FLIGHT as u64)?;
        }
        if self.idle.is_empty() {
            self.recycle(self.progress.finished()?);
        }
        if let Some(commands) = self.idle.pop() {
            return Ok(commands);
        }
        let info = vk::CommandBufferAllocateInfo::default().command_pool(self.pool).command_buffer_count(1);
        // SAFETY: the pool is this stream's alone.
        Ok(check(
            unsafe { self.progress.context.api.allocate_command_buffers(&info) },
            "create a command buffer",
        )?[0])
    }
}

impl Drop for Commands {
    fn drop(&mut self) {
        // SAFETY: the stream has finished.
        unsafe { self.progress.context.api.destroy_command_pool(self.pool, None) };
    }
}

/// Orders all earlier commands before all later ones, and before the host.
///
/// # Safety
/// `commands` is being recorded.
pub(super) unsafe fn barrier(api: &ash::Device, commands: vk::CommandBuffer) {
    type Stage = vk::PipelineStageFlags;
    let all = vk::MemoryBarrier::default()
        .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
        .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
    let later = Stage::ALL_COMMANDS | Stage::HOST;
    // SAFETY: the caller's promise.
    unsafe {
        api.cmd_pipeline_barrier(commands, Stage::ALL_COMMANDS, later, Default::default(), &[all], &[], &[])
    };
}

/// How to read a queue's timestamps.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub valid_bits: u32,
    pub tick_nanoseconds: f32,
}

/// A moment in a queue: by the device's clock, or else that at which the host asked.
pub(super) struct Timestamp {
    context: Arc<Context>,
    /// Null without a clock.
    pool: vk::QueryPool,
    made: Instant,
}

impl Timestamp {
    pub(super) fn new(context: &Arc<Context>) -> Result<Arc<Self>> {
        let info = vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(1);
        // SAFETY: the description points at nothing.
        let pool = context.physical.clock.map(|_| unsafe { context.api.create_query_pool(&info, None) });
        let pool = check(pool.transpose(), "create a query pool")?.unwrap_or_default();
        Ok(Arc::new(Self { context: context.clone(), pool, made: Instant::now() }))
    }

    /// # Safety
    /// `commands` is being recorded, and this is recorded once.
    pub(super) unsafe fn record(&self, commands: vk::CommandBuffer) {
        if self.context.physical.clock.is_some() {
            // SAFETY: the caller's promise.
            unsafe {
                self.context.api.cmd_reset_query_pool(commands, self.pool, 0, 1);
                self.context.api.cmd_write_timestamp(
                    commands,
                    vk::PipelineStageFlags::BOTTOM_OF_PIPE,
                    self.pool,
                    0,
                );
            }
        }
    }

    /// Both have been reached.
    pub(super) fn since(&self, earlier: &Self) -> Result<Duration> {
        let Some(clock) = self.context.physical.clock else {
            return Ok(self.made.saturating_duration_since(earlier.made));
        };
        let read = |pool| {
            let mut ticks = [0_u64];
            let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
            // SAFETY: the query has been written.
            check(
                unsafe { self.context.api.get_query_pool_results(pool, 0, &mut ticks, flags) },
                "read its clock",
            )
            .map(|()| ticks[0])
        };
        // The clock wraps around, so the difference is signed at its width.
        let unused = 64 - clock.valid_bits;
        let ticks = (read(self.pool)?.wrapping_sub(read(earlier.pool)?) << unused) as i64 >> unused;
        Ok(Duration::from_nanos((ticks.max(0) as f64 * f64::from(clock.tick_nanoseconds)) as u64))
    }
}

impl Drop for Timestamp {
    fn drop(&mut self) {
        // SAFETY: no command uses it, and a null handle is allowed.
        unsafe { self.context.api.destroy_query_pool(self.pool, None) };
    }
}
