//! What the runner needs from a device.
//!
//! A device only moves bytes and starts code. The runner has checked the arguments, features and limits
//! before a device sees a launch, and it is the runner that sets up and decodes the kernel state.

use std::time::Duration;

use crate::{DeviceInfo, Kernel, Program, Result};

/// Something that runs kernels. Dropping it frees what it allocated.
pub trait Device {
    /// What it is and what it can do.
    fn info(&self) -> DeviceInfo;

    /// Frees all programs and allocations. A run starts with this, so a device can serve many.
    fn clear(&mut self);

    /// Makes the kernels of `program` ready to launch. It comes once for each program, before any allocation.
    fn load(&mut self, program: &Program) -> Result<()>;

    /// Reserves `size` bytes, which may be none, and gives the address that kernels know them by.
    fn allocate(&mut self, size: u64, contents: Contents<'_>) -> Result<u64>;

    /// Overwrites the first bytes of the allocation that starts at `address`.
    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()>;

    /// Fetches the first bytes of the allocation that starts at `address`.
    fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<()>;

    /// Runs a kernel to its end, and says how long it took by the device's best clock.
    fn launch(&mut self, dispatch: &Dispatch<'_>) -> Result<Duration>;

    /// What kernels have printed since the last call, other than through the kernel state.
    fn take_output(&mut self) -> Vec<u8> {
        Vec::new()
    }
}

/// What an allocation is for. Only a device that reports on memory accesses cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contents<'a> {
    /// The buffer of this name in the launch file.
    Buffer(&'a str),
    /// The header of the kernel state.
    State,
    /// The print buffer.
    Prints,
    /// The device heap.
    Heap,
    /// The program's [`crate::Data`].
    Data,
}

/// One launch, ready for a device.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dispatch<'a> {
    /// Which program, counting from 0 in the order of loading.
    pub program: usize,
    /// One of that program's kernels.
    pub kernel: &'a Kernel,
    /// Workgroups; no dimension is 0.
    pub grid: [u32; 3],
    /// Work-items in a workgroup; no dimension is 0.
    pub block: [u32; 3],
    /// Dynamic workgroup memory.
    pub shared_bytes: u64,
    /// The little-endian bytes of each of the kernel's slots, with device addresses in place.
    pub slots: Vec<Vec<u8>>,
}

impl<'a> Dispatch<'a> {
    /// A launch of a kernel of the first program, without dynamic workgroup memory.
    pub fn new(kernel: &'a Kernel, grid: [u32; 3], block: [u32; 3], slots: Vec<Vec<u8>>) -> Self {
        Self { program: 0, kernel, grid, block, shared_bytes: 0, slots }
    }

    /// The slots as one C struct, laid out as [`Kernel::layout`] says.
    pub fn packed(&self) -> Vec<u8> {
        let layout = self.kernel.layout();
        let mut packed = vec![0; layout.last().map_or(0, |last| last.end)];
        for (bytes, place) in self.slots.iter().zip(layout) {
            packed[place.start..][..bytes.len()].copy_from_slice(bytes);
        }
        packed
    }
}
