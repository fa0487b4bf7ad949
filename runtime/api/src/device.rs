//! A device, and what its objects share.

use std::fmt;
use std::sync::Arc;

use kopt_abi::{DeviceInfo, Error, Program, Result};

use crate::buffer::Backing;
use crate::driver::{Contents, Driver};
use crate::grid::Cooperation;
use crate::pool::Pool;
use crate::reclaim::Reclaimer;
use crate::{BinaryCache, Buffer, Module, Queue};

/// Something that runs kernels. A clone is the same device, which stays open while any of its objects lives.
#[derive(Clone)]
pub struct Device(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub info: DeviceInfo,
    pub reclaimer: Reclaimer,
    pub pool: Pool,
    pub cooperation: Cooperation,
    pub driver: Box<dyn Driver>,
}

/// The bytes of a device's memory that the runtime holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryUsage {
    /// In buffers, and in those that were dropped but may still be used by queued commands.
    pub in_use: u64,
    /// Kept for later allocations.
    pub pooled: u64,
}

impl Device {
    /// The device that `driver` runs.
    pub fn new(driver: impl Driver + 'static) -> Self {
        let pool = Pool::new(!driver.sanitizes());
        Self(Arc::new(Shared {
            info: driver.info(),
            reclaimer: Reclaimer::default(),
            pool,
            cooperation: Cooperation::default(),
            driver: Box::new(driver),
        }))
    }

    /// What it is and what it can do.
    pub fn info(&self) -> &DeviceInfo {
        &self.0.info
    }

    /// A buffer of `size` bytes, whose contents are undefined.
    pub fn allocate(&self, size: u64) -> Result<Buffer> {
        self.allocate_named("", size)
    }

    /// As [`Self::allocate`]. Messages, the sanitizer's among them, call the buffer `name`.
    pub fn allocate_named(&self, name: &str, size: u64) -> Result<Buffer> {
        self.allocate_for(Contents::Buffer(name), size)
    }

    pub(crate) fn allocate_for(&self, contents: Contents<'_>, size: u64) -> Result<Buffer> {
        let Shared { info, reclaimer, pool, driver, .. } = &*self.0;
        let most = info.limits.buffer_bytes;
        if size > most {
            return Err(Error::unavailable(format!(
                "a buffer of {size} bytes exceeds the limit of {most} on device `{}`",
                info.name
            )));
        }
        reclaimer.keep_up(pool);
        let block = pool.take(&**driver, size, contents).or_else(|_| {
            self.trim();
            pool.take(&**driver, size, contents)
        })?;
        let name = if let Contents::Buffer(name) = contents { name } else { "" };
        Ok(Buffer::new(self, name, block.memory.address(), size, Backing::Pooled(block)))
    }

    /// A buffer that is the `size` bytes at `address`, without a copy: host memory on a device that runs on the
    /// processor, and a `CUdeviceptr` on `cuda`. On Vulkan, the buffer's own address is another.
    ///
    /// # Safety
    /// The memory can be read and written until the buffer has been dropped and the queues that used it have been
    /// awaited. While a command that uses it is queued, nothing else touches it.
    #[expect(unsafe_code, reason = "foreign memory")]
    pub unsafe fn import(&self, address: u64, size: u64) -> Result<Buffer> {
        if size == 0 {
            return self.allocate(0);
        }
        if address == 0 || address.checked_add(size).is_none_or(|end| end > i64::MAX as u64) {
            return Err(Error::refused(format!("there cannot be {size} bytes at address {address:#x}")));
        }
        self.0.reclaimer.keep_up(&self.0.pool);
        // SAFETY: the caller's promise.
        let memory = unsafe { self.0.driver.import(address, size) }?;
        Ok(Buffer::imported(self, address, size, memory))
    }

    /// The module of `programs`, which are those of one compilation or of bundles.
    pub fn load(&self, programs: impl IntoIterator<Item = Program>) -> Result<Module> {
        Module::new(self, programs, None)
    }

    /// As [`Self::load`], and keeps what the driver compiles in `cache`.
    pub fn load_cached(
        &self,
        programs: impl IntoIterator<Item = Program>,
        cache: Arc<dyn BinaryCache>,
    ) -> Result<Module> {
        Module::new(self, programs, Some(cache))
    }

    /// A new queue.
    pub fn queue(&self) -> Result<Queue> {
        Ok(Queue::new(self, self.0.driver.stream()?))
    }

    /// A queue whose commands go to the `CUstream` `handle`, in order with the caller's own. 0 is the default stream.
    ///
    /// # Safety
    /// The stream is one of the GPU's primary context, and outlives the queue.
    #[expect(unsafe_code, reason = "a foreign stream")]
    pub unsafe fn import_queue(&self, handle: usize) -> Result<Queue> {
        // SAFETY: the caller's promise.
        Ok(Queue::new(self, unsafe { self.0.driver.import_stream(handle) }?))
    }

    /// How much of its memory the runtime holds.
    pub fn memory_usage(&self) -> MemoryUsage {
        self.0.pool.usage()
    }

    /// Gives the driver back all memory that no buffer owns, after the commands that may still use it.
    pub fn trim(&self) {
        self.0.reclaimer.drain(&self.0.pool);
        self.0.pool.trim();
    }

    /// Refuses `what` unless its `owner` is this device.
    pub(crate) fn must_own(&self, owner: Option<&Self>, what: impl fmt::Display) -> Result<()> {
        if owner == Some(self) {
            return Ok(());
        }
        let owner = owner.map_or("no device".to_owned(), |owner| format!("another device, {owner}"));
        Err(Error::refused(format!("{what} belongs to {owner}, and cannot be used on {self}")))
    }
}

/// Opening the same hardware twice gives two devices, which cannot use each other's objects.
impl PartialEq for Device {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Device {}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} `{}`", self.0.info.target, self.0.info.name)
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Device({self})")
    }
}
