//! The memory of host code, and where a device finds it.
//!
//! Host code knows only addresses of the host. Memory that it leaves to the device has a buffer for good, and its
//! address is only a name. Any other memory is *lent* to the device from a launch until the next wait: as it is if the
//! device is this processor, and otherwise as a copy, whose changes come back.

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::collections::BTreeMap;
use std::ops::Range;

use kopt_abi::{BUFFER_ALIGNMENT, Error, INTERPRETER, Result};
use kopt_runtime::{Buffer, Device, Queue, Span};

/// What `malloc` aligns to and rounds up to, and so what programs have come to rely on.
const GRANULE: u64 = 16;

/// The bytes of the host at `range`.
///
/// # Safety
/// They belong to the host code, which waits for its request meanwhile, and nothing else refers to them.
pub(super) unsafe fn host_bytes<'a>(range: &Range<u64>) -> &'a mut [u8] {
    if range.is_empty() {
        return &mut [];
    }
    // SAFETY: the caller guarantees it.
    unsafe { std::slice::from_raw_parts_mut(range.start as *mut u8, (range.end - range.start) as usize) }
}

struct Allocation {
    block: u64,
    layout: Layout,
    size: u64,
    /// If it is left to the device. The pages of the host are then never touched.
    buffer: Option<Buffer>,
}

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: this is the block that was allocated with this layout.
        unsafe { dealloc(self.block as *mut u8, self.layout) }
    }
}

struct Loan {
    end: u64,
    buffer: Buffer,
    /// Where the memory starts in the buffer, so that it is aligned alike on both sides.
    start: u64,
    /// What the memory held when it was copied; nothing if the device has the memory itself.
    copied: Option<Vec<u8>>,
}

pub(super) struct Memory {
    device: Device,
    /// For copies, which nothing else holds up.
    transfers: Queue,
    /// By their first addresses. Loans come first, so that they are dropped first.
    loans: BTreeMap<u64, Loan>,
    allocations: BTreeMap<u64, Allocation>,
}

impl Memory {
    pub(super) fn new(device: &Device) -> Result<Self> {
        Ok(Self {
            device: device.clone(),
            transfers: device.queue()?,
            loans: BTreeMap::new(),
            allocations: BTreeMap::new(),
        })
    }

    /// Whether the device is this processor, and takes its addresses.
    pub(super) fn is_shared(&self) -> bool {
        self.device.info().target == "host"
    }

    pub(super) fn allocate(&mut self, size: u64, align: u64, is_device_only: bool) -> Result<u64> {
        let too_large = || Error::unavailable(format!("cannot allocate {size} bytes"));
        // The interpreter is to report each byte too many.
        let granule = if self.device.info().target == INTERPRETER { 1 } else { GRANULE };
        let size = size.checked_next_multiple_of(granule).ok_or_else(too_large)?;
        let align = align.max(BUFFER_ALIGNMENT);
        // A small alignment lets the allocator give pages that are not mapped yet.
        let padded = size.checked_add(align).ok_or_else(too_large)?;
        let layout = Layout::from_size_align(padded as usize, GRANULE as usize).map_err(|_| too_large())?;
        let buffer = (is_device_only && !self.is_shared()).then(|| self.device.allocate(size)).transpose()?;
        // SAFETY: the layout is not empty.
        let block = unsafe { alloc_zeroed(layout) } as u64;
        if block == 0 {
            return Err(too_large());
        }
        let address = block.next_multiple_of(align);
        self.allocations.insert(address, Allocation { block, layout, size, buffer });
        Ok(address)
    }

    /// Frees the allocation at `address`, which is not lent. Other memory is not the launcher's to free.
    pub(super) fn free(&mut self, address: u64) {
        self.allocations.remove(&address);
    }

    /// The allocation that `address` lies in or ends.
    pub(super) fn allocation(&self, address: u64) -> Option<Range<u64>> {
        let (&start, allocation) = self.allocations.range(..=address).next_back()?;
        (address - start <= allocation.size).then_some(start..start + allocation.size)
    }

    /// Whether `address` lies in memory that is left to the device.
    pub(super) fn is_on_device(&self, address: u64) -> bool {
        self.allocation(address).is_some_and(|whole| self.allocations[&whole.start].buffer.is_some())
    }

    /// The loan that overlaps `range`, or one of them.
    fn loan(&self, range: &Range<u64>) -> Option<(u64, &Loan)> {
        let (&start, loan) = self.loans.range(..range.end.max(range.start + 1)).next_back()?;
        (loan.end > range.start || start == range.start).then_some((start, loan))
    }

    pub(super) fn is_lent(&self, range: &Range<u64>) -> bool {
        self.loan(range).is_some()
    }

    /// Whether `range` can be lent without a wait first: the device has none of it, or has all of it as it is now.
    pub(super) fn can_lend(&self, range: &Range<u64>) -> bool {
        self.loan(range).is_none_or(|(start, loan)| {
            // SAFETY: what is lent is memory of the host code.
            let is_current = |copied: &Vec<u8>| copied[..] == *unsafe { host_bytes(&(start..loan.end)) };
            start <= range.start && range.end <= loan.end && loan.copied.as_ref().is_none_or(is_current)
        })
    }

    /// Lets the device reach `range`, for which [`Self::can_lend`] holds.
    pub(super) fn lend(&mut self, range: &Range<u64>) -> Result<()> {
        if self.is_on_device(range.start) || self.is_lent(range) {
            return Ok(());
        }
        let size = range.end.saturating_sub(range.start);
        let loan = if self.is_shared() {
            // SAFETY: the memory is the host code's, which must not touch it while a kernel does. A wait comes before
            // it is freed.
            let buffer = unsafe { self.device.import(range.start, size) }?;
            Loan { end: range.end, buffer, start: 0, copied: None }
        } else {
            let start = range.start % BUFFER_ALIGNMENT;
            let buffer = self.device.allocate(start + size)?;
            // SAFETY: host code has passed this memory.
            let copied = unsafe { host_bytes(range) }.to_vec();
            self.transfers.write(buffer.slice(start..)?, &copied)?;
            self.transfers.wait()?;
            Loan { end: range.end, buffer, start, copied: Some(copied) }
        };
        self.loans.insert(range.start, loan);
        Ok(())
    }

    /// The device's bytes for `range`, which is lent or left to it.
    pub(super) fn span(&self, range: &Range<u64>) -> Result<Span<'_>> {
        let resident = self
            .allocation(range.start)
            .and_then(|whole| Some((whole.start, self.allocations[&whole.start].buffer.as_ref()?, 0)));
        let lent = || self.loan(range).map(|(start, loan)| (start, &loan.buffer, loan.start));
        let (first, buffer, start) = resident.or_else(lent).expect("memory that the device has");
        buffer.slice(start + (range.start - first)..start + (range.end.max(range.start) - first))
    }

    /// Ends all loans, once the device is idle. Only what it has changed is written, since the host may have changed
    /// other bytes, and a constant may not be written at all.
    pub(super) fn take_back(&mut self) -> Result<()> {
        const CHUNK: usize = 64;
        for (address, Loan { end, buffer, start, copied }) in std::mem::take(&mut self.loans) {
            let Some(before) = copied else { continue };
            let mut after = vec![0; before.len()];
            self.transfers.read(buffer.slice(start..)?, &mut after)?;
            // SAFETY: what is lent is memory of the host code.
            let bytes = unsafe { host_bytes(&(address..end)) };
            let chunks = bytes.chunks_mut(CHUNK).zip(before.chunks(CHUNK).zip(after.chunks(CHUNK)));
            for (bytes, (before, after)) in chunks.filter(|(_, (before, after))| before != after) {
                let changed = bytes
                    .iter_mut()
                    .zip(before.iter().zip(after))
                    .filter(|(_, (before, after))| before != after);
                changed.for_each(|(byte, (_, &after))| *byte = after);
            }
        }
        Ok(())
    }
}
