//! OpenCL devices that take SPIR-V.
//!
//! Every buffer is shared virtual memory, since only that has an address which may stand inside a by-value
//! struct or another buffer.

mod api;
mod code;
mod image;
mod query;
mod stream;

use std::collections::BTreeMap;
use std::ptr::{null, null_mut};
use std::sync::{Arc, Mutex};

use api::{Api, create};
use code::Built;
use kopt_abi::image::Layout;
use kopt_abi::{BUFFER_ALIGNMENT, DeviceInfo, Error, Program, Result};
use kopt_runtime::driver::{CacheEntry, Code, Contents, Driver, Memory, NativeImage, Stream};
use kopt_runtime::lock;
use query::Candidate;
use stream::CommandQueue;

use crate::{Handle, HostMemory, padded_size};

pub(crate) struct OpenCl(Arc<Context>);

struct Context {
    api: &'static Api,
    device: Candidate,
    handle: Handle,
    /// Whether kernels can reach all of the process's memory, and the host their buffers.
    has_system_memory: bool,
    allocations: Mutex<Allocations>,
    /// By their bits.
    samplers: Mutex<BTreeMap<u8, Handle>>,
}

/// The memory that each kernel has to be told of, unless it can reach all.
#[derive(Default)]
struct Allocations {
    /// The size of each, by its start.
    starts: BTreeMap<usize, u64>,
    /// Counts the changes.
    version: u64,
}

impl Allocations {
    fn contains(&self, address: u64) -> bool {
        let before = self.starts.range(..=address as usize).next_back();
        before.is_some_and(|(&start, &size)| address - (start as u64) < size)
    }
}

impl OpenCl {
    /// Opens one of the devices that can run kopt's code, counting GPUs first.
    pub(crate) fn open(index: usize) -> Result<Self> {
        let api = Api::get()?;
        let device = query::candidates(api)?.into_iter().nth(index);
        let device =
            device.ok_or_else(|| Error::unavailable(format!("there is no OpenCL device {index}")))?;
        // SAFETY: one valid device, and neither properties nor a callback.
        let handle = create("create a context", |status| unsafe {
            api.clCreateContext(null(), 1, &device.handle, null(), null_mut(), status)
        })?;
        let has_system_memory = api.ask_device(device.handle, api::DEVICE_SVM_CAPABILITIES).number()
            & api::SVM_FINE_GRAIN_SYSTEM
            != 0;
        Ok(Self(Arc::new(Context {
            api,
            device,
            handle,
            has_system_memory,
            allocations: Mutex::default(),
            samplers: Mutex::default(),
        })))
    }
}

impl Driver for OpenCl {
    fn info(&self) -> DeviceInfo {
        self.0.device.info.clone()
    }

    fn allocate(&self, size: u64, _: Contents<'_>) -> Result<Box<dyn Memory>> {
        let context = self.0.clone();
        let flags =
            api::MEM_READ_WRITE | if context.has_system_memory { api::MEM_SVM_FINE_GRAIN_BUFFER } else { 0 };
        // SAFETY: a valid context.
        let start = unsafe { context.api.clSVMAlloc(context.handle, flags, padded_size(size)? as usize, 0) };
        if start == 0 {
            return Err(Error::unavailable(format!(
                "the OpenCL device has no memory for a buffer of {size} bytes"
            )));
        }
        let mut allocations = lock(&self.0.allocations);
        allocations.starts.insert(start, size + BUFFER_ALIGNMENT);
        allocations.version += 1;
        Ok(Box::new(Allocation { context, start }))
    }

    unsafe fn import(&self, address: u64, _: u64) -> Result<Box<dyn Memory>> {
        if !self.0.has_system_memory {
            return Err(Error::unavailable(format!(
                "device `{}` cannot use host memory in place: it lacks fine-grained system SVM",
                self.0.device.info.name
            )));
        }
        Ok(Box::new(HostMemory(address)))
    }

    fn image(&self, layout: Layout, _: u64) -> Result<Arc<dyn NativeImage>> {
        Ok(Arc::new(image::Image::new(self.0.clone(), layout)?))
    }

    fn load(&self, program: &Program, cache: Option<CacheEntry>) -> Result<Arc<dyn Code>> {
        crate::environment::check(&self.0.device.info.driver)?;
        Ok(Arc::new(Built::new(&self.0, program, cache)?))
    }

    fn stream(&self) -> Result<Box<dyn Stream>> {
        Ok(Box::new(CommandQueue::new(self.0.clone())?))
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        for &sampler in lock(&self.samplers).values() {
            // SAFETY: the sampler is ours.
            unsafe { self.api.clReleaseSampler(sampler) };
        }
        // SAFETY: all that was made in the context held on to it.
        unsafe { self.api.clReleaseContext(self.handle) };
    }
}

struct Allocation {
    context: Arc<Context>,
    start: usize,
}

impl Memory for Allocation {
    fn address(&self) -> u64 {
        (self.start as u64).next_multiple_of(BUFFER_ALIGNMENT)
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        let mut allocations = lock(&self.context.allocations);
        allocations.starts.remove(&self.start);
        allocations.version += 1;
        // SAFETY: the memory is ours, and no command uses it.
        unsafe { self.context.api.clSVMFree(self.context.handle, self.start) };
    }
}
