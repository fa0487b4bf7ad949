//! Device memory, and parts of it.

use std::fmt;
use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

use kopt_abi::{Error, Result};

use crate::Device;
use crate::driver::Memory;
use crate::module::Loaded;
use crate::pool::Block;
use crate::reclaim::Resource;

/// Bytes on a device. Dropping it frees them, once the commands that were queued before have finished.
pub struct Buffer {
    device: Device,
    name: Box<str>,
    address: u64,
    size: u64,
    /// The address that it was imported from, or else its own. Two imports of the same bytes may get different addresses.
    origin: u64,
    /// Taken only when the buffer is dropped.
    backing: Option<Backing>,
    /// Is dropped after the memory has been released.
    owner: Option<Box<dyn Send + Sync>>,
}

/// Whose memory a buffer is.
pub(crate) enum Backing {
    Pooled(Block),
    Foreign(Box<dyn Memory>),
    Variable(Arc<Loaded>),
}

impl Buffer {
    pub(crate) fn new(device: &Device, name: &str, address: u64, size: u64, backing: Backing) -> Self {
        device.0.pool.register(address, size);
        let backing = Some(backing);
        Self {
            device: device.clone(),
            name: name.into(),
            address,
            size,
            origin: address,
            backing,
            owner: None,
        }
    }

    pub(crate) fn imported(device: &Device, origin: u64, size: u64, memory: Box<dyn Memory>) -> Self {
        let mut buffer = Self::new(device, "", memory.address(), size, Backing::Foreign(memory));
        buffer.origin = origin;
        buffer
    }

    /// This [imported](Device::import) buffer, which now keeps `owner` alive until no command can use its memory.
    pub fn keeping(mut self, owner: impl Send + Sync + 'static) -> Self {
        self.owner = Some(Box::new((self.owner.take(), owner)));
        self
    }

    /// Its device.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The address that kernels know it by. It may be stored in arguments and in other buffers, and on `cuda` it
    /// is a `CUdeviceptr`. That of an allocation is a multiple of [`kopt_abi::BUFFER_ALIGNMENT`].
    pub fn address(&self) -> u64 {
        self.address
    }

    /// In bytes.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// A range of its bytes.
    pub fn slice(&self, range: impl RangeBounds<u64>) -> Result<Span<'_>> {
        Span::from(self).slice(range)
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let shared = &self.device.0;
        shared.pool.unregister(self.address, self.size);
        let resource = match self.backing.take() {
            Some(Backing::Pooled(block)) => Resource::Block(block),
            Some(Backing::Foreign(memory)) => Resource::Object(Box::new((memory, self.owner.take()))),
            // A program retires its own memory.
            Some(Backing::Variable(program)) => return drop(program),
            None => return,
        };
        shared.reclaimer.retire(resource, &shared.pool);
    }
}

impl fmt::Debug for Buffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Span::from(self).fmt(f)
    }
}

/// A range of the bytes of a [`Buffer`]. A reference to a buffer converts to the span of all of it.
#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    pub(crate) device: Option<&'a Device>,
    name: &'a str,
    pub(crate) address: u64,
    pub(crate) size: u64,
    /// The [origin](Buffer::origin) of the whole buffer, and the address past its end.
    pub(crate) whole: [u64; 2],
}

impl<'a> From<&'a Buffer> for Span<'a> {
    fn from(buffer: &'a Buffer) -> Self {
        let &Buffer { ref device, ref name, address, size, origin, .. } = buffer;
        Self { device: Some(device), name, address, size, whole: [origin, origin + size] }
    }
}

impl<'a> Span<'a> {
    /// Stands for a buffer that has not been allocated yet, in a [description](crate::specialized_launch) of a
    /// launch. Those of different `index` are different buffers.
    pub fn placeholder(index: usize, name: &'a str, size: u64) -> Self {
        /// No buffer is this large.
        const SPACING: u64 = 1 << 44;
        let address = (index as u64).wrapping_mul(SPACING);
        Self { device: None, name, address, size, whole: [address, address.wrapping_add(size)] }
    }

    /// The address of its first byte.
    pub fn address(self) -> u64 {
        self.address
    }

    /// In bytes.
    pub fn size(self) -> u64 {
        self.size
    }

    /// A range of its bytes.
    pub fn slice(self, range: impl RangeBounds<u64>) -> Result<Self> {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.size.max(start),
        };
        if start > end || end > self.size {
            return Err(Error::refused(format!(
                "bytes {start}..{end} lie outside {self}, which has {} bytes",
                self.size
            )));
        }
        Ok(Self { address: self.address + start, size: end - start, ..self })
    }
}

impl fmt::Display for Span<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            "" => write!(f, "the buffer at {:#x}", self.address),
            name => write!(f, "buffer `{name}`"),
        }
    }
}
