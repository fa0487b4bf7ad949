//! CUDA's streams and events.

use std::ptr::null_mut;
use std::sync::Arc;
use std::time::Duration;

use kopt_abi::{Error, Result};
use kopt_runtime::driver::{Dispatch, Marker, NativeImage, Stream, downcast};

use super::api::{self, Status};
use super::code::Entry;
use super::context::Context;
use super::image::{Image, Storage};
use crate::{Handle, QUEUED_WRITE_BYTES};

pub(super) struct CudaStream {
    context: Arc<Context>,
    handle: Handle,
    is_own: bool,
    /// The address of each argument of a launch. Kept for its capacity.
    arguments: Vec<usize>,
}

impl CudaStream {
    pub(super) fn new(context: Arc<Context>) -> Result<Self> {
        let mut handle = Handle::NULL;
        // SAFETY: it writes one handle.
        context.call("make a stream", |api| unsafe {
            api.cuStreamCreate(&mut handle, api::STREAM_NON_BLOCKING)
        })?;
        Ok(Self { context, handle, is_own: true, arguments: Vec::new() })
    }

    /// # Safety
    /// `handle` is a stream that outlives this one.
    pub(super) unsafe fn foreign(context: Arc<Context>, handle: Handle) -> Result<Self> {
        let mut owner = Handle::NULL;
        // SAFETY: the caller's promise.
        context.call("use the stream", |api| unsafe { api.cuStreamGetCtx(handle, &mut owner) })?;
        if owner != context.handle {
            return Err(Error::refused("the stream is not one of this GPU's primary context"));
        }
        Ok(Self { context, handle, is_own: false, arguments: Vec::new() })
    }

    fn event(&self) -> Result<Event> {
        let mut handle = Handle::NULL;
        // SAFETY: it writes one handle.
        self.context.call("make an event", |api| unsafe { api.cuEventCreate(&mut handle, 0) })?;
        Ok(Event { context: self.context.clone(), handle })
    }

    /// Copies between `image` and the texels at `address`.
    fn transfer(&mut self, image: &dyn NativeImage, address: u64, is_to_image: bool) -> Result<()> {
        let image: &Image = downcast(image);
        match image.storage {
            Storage::Linear(own) if own == address => Ok(()),
            Storage::Linear(own) if is_to_image => self.copy(own, address, image.layout.size()),
            Storage::Linear(own) => self.copy(address, own, image.layout.size()),
            // SAFETY: the range has been checked, and the driver reads the description during the call.
            Storage::Array(array) => self.context.call("copy an image", |api| unsafe {
                api.cuMemcpy3DAsync_v2(&image.transfer(array, address, is_to_image), self.handle)
            }),
        }
    }

    fn record(&self, event: &Event) -> Result<()> {
        // SAFETY: both are of this context.
        self.context.call("record an event", |api| unsafe { api.cuEventRecord(event.handle, self.handle) })
    }
}

impl Stream for CudaStream {
    fn handle(&self) -> Option<usize> {
        Some(self.handle.0)
    }

    fn write(&mut self, to: u64, bytes: &[u8]) -> Result<()> {
        // The driver has read pageable memory when the call returns, but the caller's may be pinned.
        let pageable = (bytes.len() <= QUEUED_WRITE_BYTES).then(|| bytes.to_vec());
        let from = pageable.as_deref().unwrap_or(bytes);
        // SAFETY: the range on the device has been checked, and `from` is no longer needed when we return.
        self.context.call("copy to its memory", |api| unsafe {
            api.cuMemcpyHtoDAsync_v2(to, from.as_ptr(), from.len(), self.handle)
        })?;
        if pageable.is_some() { Ok(()) } else { self.finish() }
    }

    fn read(&mut self, from: u64, bytes: &mut [u8]) -> Result<()> {
        // SAFETY: the range on the device has been checked, and the copy ends before we return.
        self.context.call("copy from its memory", |api| unsafe {
            api.cuMemcpyDtoHAsync_v2(bytes.as_mut_ptr(), from, bytes.len(), self.handle)
        })?;
        self.finish()
    }

    fn copy(&mut self, to: u64, from: u64, size: u64) -> Result<()> {
        // SAFETY: both ranges have been checked.
        self.context
            .call("copy", |api| unsafe { api.cuMemcpyDtoDAsync_v2(to, from, size as usize, self.handle) })
    }

    fn fill(&mut self, to: u64, size: u64, word: [u8; 4]) -> Result<()> {
        // SAFETY: the range has been checked.
        self.context.call("fill its memory", |api| unsafe {
            api.cuMemsetD32Async(to, u32::from_le_bytes(word), size as usize / 4, self.handle)
        })
    }

    fn copy_to_image(&mut self, image: &dyn NativeImage, from: u64) -> Result<()> {
        self.transfer(image, from, true)
    }

    fn copy_from_image(&mut self, to: u64, image: &dyn NativeImage) -> Result<()> {
        self.transfer(image, to, false)
    }

    fn launch(&mut self, dispatch: &Dispatch<'_>) -> Result<()> {
        let entry: &Entry = downcast(dispatch.function);
        let [gx, gy, gz] = dispatch.geometry.grid;
        let [bx, by, bz] = dispatch.geometry.block;
        let shared = dispatch.geometry.shared_bytes;
        // PTX has no parameters of size 0.
        let values = dispatch.arguments().map(|(_, bytes)| bytes).filter(|bytes| !bytes.is_empty());
        self.arguments.clear();
        self.arguments.extend(values.map(|bytes| bytes.as_ptr().expose_provenance()));
        let arguments = self.arguments.as_ptr();
        self.context.with(|api| {
            if shared > 0 {
                entry.allow_shared_bytes(api, shared)?;
            }
            if dispatch.kernel.is_cooperative {
                // SAFETY: as below.
                let status = unsafe {
                    api.cuLaunchCooperativeKernel(
                        entry.handle,
                        gx,
                        gy,
                        gz,
                        bx,
                        by,
                        bz,
                        shared as u32,
                        self.handle,
                        arguments,
                    )
                };
                return status
                    .check("run all workgroups at once, as a kernel that synchronizes its grid needs");
            }
            // SAFETY: there is a pointer to enough bytes for each parameter of the kernel.
            unsafe {
                api.cuLaunchKernel(
                    entry.handle,
                    gx,
                    gy,
                    gz,
                    bx,
                    by,
                    bz,
                    shared as u32,
                    self.handle,
                    arguments,
                    null_mut(),
                )
            }
            .check("launch the kernel")
        })
    }

    fn time(&mut self, dispatch: &Dispatch<'_>) -> Result<Duration> {
        // Both are made first, since the GPU's clock runs while the host is busy between them.
        let (start, end) = (self.event()?, self.event()?);
        self.record(&start)?;
        self.launch(dispatch)?;
        self.record(&end)?;
        end.wait()?;
        end.since(&start)
    }

    fn mark(&mut self) -> Result<Box<dyn Marker>> {
        let event = self.event()?;
        self.record(&event)?;
        Ok(Box::new(event))
    }

    fn wait_for(&mut self, marker: &dyn Marker) -> Result<()> {
        let event: &Event = downcast(marker);
        // SAFETY: both are of this context, and the event may be destroyed while it is waited for.
        self.context
            .call("wait for an event", |api| unsafe { api.cuStreamWaitEvent(self.handle, event.handle, 0) })
    }

    fn finish(&mut self) -> Result<()> {
        // SAFETY: a valid stream.
        self.context.call("finish its commands", |api| unsafe { api.cuStreamSynchronize(self.handle) })
    }
}

impl Drop for CudaStream {
    fn drop(&mut self) {
        if self.is_own {
            // SAFETY: the stream is ours.
            _ = self.context.call("destroy a stream", |api| unsafe { api.cuStreamDestroy_v2(self.handle) });
        }
    }
}

struct Event {
    context: Arc<Context>,
    handle: Handle,
}

impl Marker for Event {
    fn is_reached(&self) -> Result<bool> {
        // SAFETY: a valid event.
        self.context.with(|api| match unsafe { api.cuEventQuery(self.handle) } {
            Status::NOT_READY => Ok(false),
            status => status.check("query an event").map(|()| true),
        })
    }

    fn wait(&self) -> Result<()> {
        // SAFETY: a valid event.
        self.context.call("wait for an event", |api| unsafe { api.cuEventSynchronize(self.handle) })
    }

    fn since(&self, earlier: &dyn Marker) -> Result<Duration> {
        let earlier: &Self = downcast(earlier);
        let mut milliseconds = 0.0;
        // SAFETY: it writes one float.
        self.context.call("read its clock", |api| unsafe {
            api.cuEventElapsedTime(&mut milliseconds, earlier.handle, self.handle)
        })?;
        Ok(Duration::from_secs_f32(milliseconds.max(0.0) / 1000.0))
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: the event is ours, and the driver keeps it while a stream needs it.
        _ = self.context.call("destroy an event", |api| unsafe { api.cuEventDestroy_v2(self.handle) });
    }
}
