//! OpenCL's command queues and events.

use std::collections::VecDeque;
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::time::Duration;

use kopt_abi::{Error, Result};
use kopt_runtime::driver::{Dispatch, Marker, NativeImage, Stream, downcast, fill_by_copying};
use kopt_runtime::lock;
use kopt_workarounds::{Driver, Workaround};

use super::Context;
use super::api::{self, Answer, check, create};
use super::code::Entry;
use super::image::Image;
use crate::{Handle, QUEUED_WRITE_BYTES};

/// With this many writes queued, the next one waits, so that their bytes can be dropped.
const MAX_QUEUED_WRITES: usize = 1024;

pub(super) struct CommandQueue {
    context: Arc<Context>,
    handle: Handle,
    /// The bytes of the writes that may not have run yet.
    writes: Vec<Vec<u8>>,
    /// The launches that are not known to have run. Only its event tells if one has failed.
    launches: VecDeque<Event>,
    /// The first of those failures since the last [`Stream::finish`].
    failure: Option<Error>,
    /// Whether no command has been given since the last wait.
    is_idle: bool,
}

impl CommandQueue {
    pub(super) fn new(context: Arc<Context>) -> Result<Self> {
        let properties = [api::QUEUE_PROPERTIES, api::QUEUE_PROFILING_ENABLE, 0];
        // SAFETY: the device is the context's, and the properties end in zero.
        let handle = create("create a queue", |status| unsafe {
            context.api.clCreateCommandQueueWithProperties(
                context.handle,
                context.device.handle,
                properties.as_ptr(),
                status,
            )
        })?;
        Ok(Self {
            context,
            handle,
            writes: Vec::new(),
            launches: VecDeque::new(),
            failure: None,
            is_idle: true,
        })
    }

    /// # Safety
    /// Both ranges are host memory or allocations of this device, and stay so until the copy has run.
    unsafe fn memcpy(&self, to: usize, from: usize, size: usize, blocks: bool) -> Result<()> {
        // SAFETY: the caller's promise.
        let status = unsafe {
            self.context.api.clEnqueueSVMMemcpy(
                self.handle,
                blocks.into(),
                to,
                from,
                size,
                0,
                null(),
                null_mut(),
            )
        };
        check(status, "copy a buffer")
    }

    /// A driver need not start a command before this.
    fn flush(&self) -> Result<()> {
        // SAFETY: a valid queue.
        check(unsafe { self.context.api.clFlush(self.handle) }, "start its commands")
    }

    /// Forgets the launches that have ended, and notes if one has failed.
    fn retire_launches(&mut self) {
        while let Some(oldest) = self.launches.front() {
            match oldest.is_reached() {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => _ = self.failure.get_or_insert_with(|| self.context.failed_launch(&error)),
            }
            self.launches.pop_front();
        }
    }

    /// Waits for all commands, and keeps a launch's failure for later.
    fn drain(&mut self) -> Result<()> {
        // SAFETY: a valid queue.
        check(unsafe { self.context.api.clFinish(self.handle) }, "finish its commands")?;
        self.is_idle = true;
        self.writes.clear();
        self.retire_launches();
        Ok(())
    }

    fn event(&self, enqueue: impl FnOnce(*mut Handle) -> Result<()>) -> Result<Event> {
        let mut handle = Handle::NULL;
        enqueue(&mut handle)?;
        let event = Event { context: self.context.clone(), handle };
        self.flush().map(|()| event)
    }
}

impl Stream for CommandQueue {
    fn write(&mut self, to: u64, bytes: &[u8]) -> Result<()> {
        // A command costs a driver on the processor a change of threads, which takes far longer than a small copy.
        if self.context.has_system_memory && self.is_idle {
            // SAFETY: the range has been checked, the host shares it, and no command of this queue is running.
            unsafe {
                std::ptr::with_exposed_provenance_mut::<u8>(to as usize)
                    .copy_from(bytes.as_ptr(), bytes.len())
            };
            return Ok(());
        }
        if bytes.len() > QUEUED_WRITE_BYTES || self.writes.len() == MAX_QUEUED_WRITES {
            // SAFETY: the range on the device has been checked, and the call blocks.
            unsafe { self.memcpy(to as usize, bytes.as_ptr().expose_provenance(), bytes.len(), true) }?;
            self.writes.clear();
            return Ok(());
        }
        let kept = bytes.to_vec();
        let from = kept.as_ptr().expose_provenance();
        self.writes.push(kept);
        // SAFETY: the range on the device has been checked, and the bytes are kept until the queue has finished.
        unsafe { self.memcpy(to as usize, from, bytes.len(), false) }
    }

    fn read(&mut self, from: u64, bytes: &mut [u8]) -> Result<()> {
        if self.context.has_system_memory {
            self.drain()?;
            // SAFETY: the range has been checked, the host shares it, and no command of this queue is running.
            unsafe {
                std::ptr::with_exposed_provenance::<u8>(from as usize)
                    .copy_to(bytes.as_mut_ptr(), bytes.len())
            };
            return Ok(());
        }
        // SAFETY: the range on the device has been checked, and the call blocks.
        unsafe { self.memcpy(bytes.as_mut_ptr().expose_provenance(), from as usize, bytes.len(), true) }
    }

    fn copy(&mut self, to: u64, from: u64, size: u64) -> Result<()> {
        self.is_idle = false;
        // SAFETY: both ranges have been checked.
        unsafe { self.memcpy(to as usize, from as usize, size as usize, false) }
    }

    fn fill(&mut self, to: u64, size: u64, word: [u8; 4]) -> Result<()> {
        self.is_idle = false;
        let context = &self.context;
        if context.device.info.driver.needs(Workaround::FillOfHostMemory)
            && !lock(&context.allocations).contains(to)
        {
            return fill_by_copying(self, to, size, &word);
        }
        // SAFETY: the range has been checked, and the driver copies the pattern during the call.
        let status = unsafe {
            self.context.api.clEnqueueSVMMemFill(
                self.handle,
                to as usize,
                word.as_ptr(),
                4,
                size as usize,
                0,
                null(),
                null_mut(),
            )
        };
        check(status, "fill a buffer")
    }

    /// No command copies between an image and shared virtual memory, so the host stands between them.
    fn copy_to_image(&mut self, image: &dyn NativeImage, from: u64) -> Result<()> {
        let image: &Image = downcast(image);
        let mut bytes = vec![0; image.layout.size() as usize];
        self.read(from, &mut bytes)?;
        image.transfer(self.handle, &mut bytes, true)
    }

    fn copy_from_image(&mut self, to: u64, image: &dyn NativeImage) -> Result<()> {
        let image: &Image = downcast(image);
        let mut bytes = vec![0; image.layout.size() as usize];
        image.transfer(self.handle, &mut bytes, false)?;
        self.write(to, &bytes)
    }

    fn launch(&mut self, dispatch: &Dispatch<'_>) -> Result<()> {
        self.is_idle = false;
        let event =
            self.event(|event| downcast::<Entry>(dispatch.function).enqueue(self.handle, dispatch, event))?;
        self.launches.push_back(event);
        self.retire_launches();
        Ok(())
    }

    fn time(&mut self, dispatch: &Dispatch<'_>) -> Result<Duration> {
        let event =
            self.event(|event| downcast::<Entry>(dispatch.function).enqueue(self.handle, dispatch, event))?;
        event.wait()?;
        Ok(event.clock(api::PROFILING_COMMAND_END).saturating_sub(event.clock(api::PROFILING_COMMAND_START)))
    }

    fn mark(&mut self) -> Result<Box<dyn Marker>> {
        let api = self.context.api;
        // SAFETY: an empty wait list, and room for one event.
        let mark = |event| unsafe { api.clEnqueueMarkerWithWaitList(self.handle, 0, null(), event) };
        Ok(Box::new(self.event(|event| check(mark(event), "record an event"))?))
    }

    fn wait_for(&mut self, marker: &dyn Marker) -> Result<()> {
        self.is_idle = false;
        let event: &Event = downcast(marker);
        // SAFETY: one event of this context, which the command retains.
        let status = unsafe {
            self.context.api.clEnqueueBarrierWithWaitList(self.handle, 1, &event.handle, null_mut())
        };
        check(status, "wait for an event")
    }

    fn finish(&mut self) -> Result<()> {
        self.drain()?;
        self.failure.take().map_or(Ok(()), Err)
    }
}

impl Context {
    /// The report of a launch whose event has ended in `error`.
    fn failed_launch(&self, error: &Error) -> Error {
        let hint = match self.device.info.driver.known_as {
            Some(Driver::Pocl) => {
                "; PoCL links a kernel at its first launch, for which `ld` must be on the PATH"
            }
            _ => "",
        };
        Error::unavailable(format!("a kernel did not run: {error}{hint}"))
    }
}

impl Drop for CommandQueue {
    fn drop(&mut self) {
        // SAFETY: the queue is ours, and has finished.
        unsafe { self.context.api.clReleaseCommandQueue(self.handle) };
    }
}

struct Event {
    context: Arc<Context>,
    handle: Handle,
}

impl Event {
    fn clock(&self, moment: u32) -> Duration {
        // SAFETY: `Answer` passes a buffer of the size that it names.
        let time = Answer::of(|size, to, got| unsafe {
            self.context.api.clGetEventProfilingInfo(self.handle, moment, size, to, got)
        });
        Duration::from_nanos(time.number())
    }
}

impl Marker for Event {
    fn is_reached(&self) -> Result<bool> {
        let mut progress = 0_i32;
        // SAFETY: it writes one integer.
        let status = unsafe {
            let to = (&raw mut progress).cast();
            self.context.api.clGetEventInfo(
                self.handle,
                api::EVENT_COMMAND_EXECUTION_STATUS,
                4,
                to,
                null_mut(),
            )
        };
        check(status, "query an event")?;
        // It counts down to 0, and below that is an error.
        check(progress.min(0), "finish its commands").map(|()| progress == 0)
    }

    fn wait(&self) -> Result<()> {
        // SAFETY: one valid event.
        check(unsafe { self.context.api.clWaitForEvents(1, &self.handle) }, "wait for an event")
    }

    fn since(&self, earlier: &dyn Marker) -> Result<Duration> {
        let [start, end] =
            [downcast(earlier), self].map(|event: &Self| event.clock(api::PROFILING_COMMAND_END));
        Ok(end.saturating_sub(start))
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: we hold one reference to it.
        unsafe { self.context.api.clReleaseEvent(self.handle) };
    }
}
