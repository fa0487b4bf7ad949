//! The address space: allocations, their bytes, and which of those are undefined.
//!
//! The high bits of an address number its allocation, which lies in the middle of a range far larger than
//! itself. So a stray address still names the allocation that it strayed from, also after a trip through
//! integers. Numbers are reused only after many others, which is how dangling pointers are caught.
//!
//! A second [`Layout`] moves all but the launch's buffers, to show which results depend on addresses.

use std::collections::VecDeque;
use std::ops::Range;

use super::race::Histories;
use crate::cell::GARBAGE;
use crate::code::Memory;

const RANGE_BITS: u32 = 37;
const MIDDLE: u64 = 1 << (RANGE_BITS - 1);
/// Keeps the top two bits of every address clear, for lowerings that tag pointers. The upper half of the numbers
/// mirrors the lower one.
const NUMBERS: u64 = 1 << (62 - RANGE_BITS);
const MAX_ALLOCATIONS: usize = NUMBERS as usize / 2;
/// How many allocations are freed before the number of the first is reused.
const QUARANTINE: usize = 1 << 16;
/// The most bytes that are allocated at once, counting [`OVERHEAD`] and what the sanitizer records.
pub(crate) const MAX_LIVE_BYTES: u64 = 4 << 30;
/// About what it takes to keep track of an allocation.
const OVERHEAD: u64 = 256;

/// The undefined bits of a byte, in the low 8 bits, and their origin above those. An origin of 0 says that
/// the byte has never been written.
pub(super) type Shadow = u32;
pub(super) const UNINITIALIZED: Shadow = 0xff;

/// How many of the [`MAX_LIVE_BYTES`] are in use.
#[derive(Clone, Default)]
pub(super) struct Budget(u64);

impl Budget {
    /// Gives `bytes`, if that many were left.
    #[inline]
    pub(super) fn take(&mut self, bytes: u64) -> Option<u64> {
        self.0 = self.0.checked_add(bytes).filter(|&used| used <= MAX_LIVE_BYTES)?;
        Some(bytes)
    }
}

/// Where allocations are put.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    /// So many of the first buffers get the same addresses, whatever else is allocated before them.
    pub buffers: usize,
    /// Whether all else is in the opposite order, and at other places in its ranges.
    pub is_mirrored: bool,
}

impl Layout {
    /// Whether the address `plain` becomes `mirrored` in the mirrored layout.
    pub(crate) fn mirrors(plain: u64, mirrored: u64) -> bool {
        plain >> RANGE_BITS != 0 && mirrored == mirror(plain)
    }
}

/// It moves by whole pages, to keep any alignment that a kernel may count on.
fn mirror(address: u64) -> u64 {
    let number = address >> RANGE_BITS;
    let start = address % (1 << RANGE_BITS) + (number % 15 + 1) * 0x1000;
    (NUMBERS - 1).wrapping_sub(number) << RANGE_BITS | start
}

#[derive(Clone, Default)]
pub(crate) struct Allocation {
    /// Where it starts in its range.
    start: u64,
    pub kind: Memory,
    pub label: u32,
    /// The work-item that a stack slot belongs to.
    pub owner: u32,
    pub is_live: bool,
    pub bytes: Vec<u8>,
    /// Empty while every byte is defined.
    pub shadow: Vec<Shadow>,
    pub(super) histories: Histories,
    /// What it has taken from the budget, apart from its histories.
    taken: u64,
}

impl Allocation {
    /// The shadow of all bytes, made if there was none.
    pub(super) fn shadow_mut(&mut self) -> &mut [Shadow] {
        if self.shadow.is_empty() {
            // Fresh zeros take no memory until they are written, so the budget can leave them out.
            self.shadow = vec![0; self.bytes.len()];
        }
        &mut self.shadow
    }
}

#[derive(Clone, Default)]
pub(crate) struct AddressSpace {
    /// Allocation `n` is at index `n - 1`, so that null is in none.
    allocations: Vec<Allocation>,
    freed: VecDeque<usize>,
    budget: Budget,
    /// The indices that are kept for buffers.
    reserved: Range<usize>,
    is_mirrored: bool,
}

/// The index of the allocation in whose range `address` is.
#[inline(always)]
fn index_of(address: u64) -> usize {
    let number = address >> RANGE_BITS;
    let plain = if number < NUMBERS / 2 { number } else { number ^ (NUMBERS - 1) };
    (plain as usize).wrapping_sub(1)
}

impl AddressSpace {
    pub(crate) fn new(Layout { buffers, is_mirrored }: Layout) -> Self {
        let allocations = vec![Allocation::default(); buffers];
        Self { allocations, reserved: 0..buffers, is_mirrored, ..Self::default() }
    }

    /// The address of `size` new bytes of zeros; `None` if memory has run out.
    pub(crate) fn allocate(&mut self, size: u64, kind: Memory, label: u32, owner: u32) -> Option<u64> {
        self.allocate_at(0, size, kind, label, owner)
    }

    /// The same, `shift` bytes past the middle of its range.
    pub(super) fn allocate_at(
        &mut self,
        shift: u64,
        size: u64,
        kind: Memory,
        label: u32,
        owner: u32,
    ) -> Option<u64> {
        if self.allocations.len() + 1 == MAX_ALLOCATIONS {
            return None;
        }
        let taken = self.budget.take(size.saturating_add(OVERHEAD))?;
        let bytes = vec![0; size as usize];
        let shadow = Vec::new();
        let histories = Histories::default();
        let reserved = if kind == Memory::Buffer { self.reserved.next() } else { None };
        let reused = || if self.freed.len() > QUARANTINE { self.freed.pop_front() } else { None };
        let index = reserved.or_else(reused).unwrap_or(self.allocations.len());
        let address = (index as u64 + 1) << RANGE_BITS | (MIDDLE + shift);
        let address = if self.is_mirrored && reserved.is_none() { mirror(address) } else { address };
        let start = address % (1 << RANGE_BITS);
        let allocation =
            Allocation { start, kind, label, owner, is_live: true, bytes, shadow, histories, taken };
        match self.allocations.get_mut(index) {
            Some(reused) => *reused = allocation,
            None => self.allocations.push(allocation),
        }
        Some(address)
    }

    /// Makes the new allocation at `address` uninitialized, and with `track` known to be so; `None` if memory
    /// has run out.
    pub(crate) fn forget(&mut self, address: u64, track: bool) -> Option<()> {
        let (allocation, _, budget) = self.find_with_budget(address)?;
        if track {
            allocation.taken += budget.take((allocation.bytes.len() * size_of::<Shadow>()) as u64)?;
            allocation.shadow_mut().fill(UNINITIALIZED);
        }
        allocation.bytes.fill(GARBAGE as u8);
        Some(())
    }

    pub(crate) fn free(&mut self, address: u64) {
        let Some((allocation, _)) = self.find(address).filter(|(allocation, _)| allocation.is_live) else {
            return;
        };
        let taken = allocation.taken + allocation.histories.taken;
        (allocation.bytes, allocation.shadow, allocation.histories) = Default::default();
        allocation.is_live = false;
        self.budget.0 -= taken;
        self.freed.push_back(index_of(address));
    }

    /// The allocation that `address` is in or near, and the distance from its start.
    #[inline(always)]
    pub(crate) fn find(&mut self, address: u64) -> Option<(&mut Allocation, i64)> {
        self.find_with_budget(address).map(|(allocation, offset, _)| (allocation, offset))
    }

    /// The allocation and the offset of an `address` that has been checked.
    pub(super) fn place_of(&mut self, address: u64) -> (&mut Allocation, usize) {
        let (allocation, offset) = self.find(address).expect("an address in an allocation");
        (allocation, offset as usize)
    }

    #[inline(always)]
    pub(super) fn find_with_budget(&mut self, address: u64) -> Option<(&mut Allocation, i64, &mut Budget)> {
        let allocation = self.allocations.get_mut(index_of(address))?;
        let offset = (address % (1 << RANGE_BITS)) as i64 - allocation.start as i64;
        Some((allocation, offset, &mut self.budget))
    }

    /// The bytes of the allocation at `address`.
    pub(super) fn contents(&self, address: u64) -> &[u8] {
        self.allocations.get(index_of(address)).map_or(&[], |allocation| &allocation.bytes)
    }

    /// The end of a launch orders all its accesses before those of the next.
    pub(crate) fn forget_accesses(&mut self) {
        for allocation in &mut self.allocations {
            self.budget.0 -= std::mem::take(&mut allocation.histories).taken;
        }
    }
}
