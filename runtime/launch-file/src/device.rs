//! What the runner needs from a device.
//!
//! A device only moves bytes and starts code. The runner has checked the arguments, features and limits
//! before a device sees a launch, and it is the runner that sets up and decodes the kernel state.

use std::time::Duration;

use crate::{Kernel, Program, Result, Target};

/// The address of every allocation is a multiple of this.
pub const BUFFER_ALIGNMENT: u64 = 256;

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

/// A description of a device, to compile for and to list.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// The code that it runs.
    pub target: Target,
    /// What its driver calls it.
    pub name: String,
    /// The chip to compile for, such as `sm_90`; empty where the target has none.
    pub chip: String,
    /// What it has, in the words of `--features`.
    pub features: Vec<String>,
    /// The subgroup sizes that it can give, its default first; empty if it can give any.
    pub subgroup_sizes: Vec<u32>,
    /// The largest launch.
    pub limits: Limits,
}

impl DeviceInfo {
    /// A device without optional features or limits.
    pub fn new(target: Target, name: impl Into<String>) -> Self {
        Self { target, name: name.into(), ..Self::default() }
    }
}

/// The largest launch that a device takes. The default is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Workgroups in each dimension.
    pub grid: [u32; 3],
    /// Work-items of a workgroup in each dimension.
    pub block: [u32; 3],
    /// Work-items of a workgroup in all.
    pub block_items: u32,
    /// Static and dynamic workgroup memory together.
    pub workgroup_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { grid: [u32::MAX; 3], block: [u32::MAX; 3], block_items: u32::MAX, workgroup_bytes: u64::MAX }
    }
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

    /// The slots as one C struct, laid out as [`Kernel::slot_offsets`] says.
    pub fn packed(&self) -> Vec<u8> {
        let (offsets, size) = self.kernel.slot_offsets();
        let mut packed = vec![0; size];
        for (bytes, offset) in self.slots.iter().zip(offsets) {
            packed[offset..][..bytes.len()].copy_from_slice(bytes);
        }
        packed
    }
}
