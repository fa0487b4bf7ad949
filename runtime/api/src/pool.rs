//! A caching allocator with segregated free lists, and the register of live buffers.
//!
//! A driver takes from microseconds to milliseconds to allocate, and may wait for the device to free. So a size is
//! rounded up to its class, by less than an eighth, and a freed block waits for the next request of that class.

use std::collections::BTreeMap;
use std::sync::Mutex;

use kopt_abi::{BUFFER_ALIGNMENT, Result};
use rustc_hash::FxHashMap;

use crate::driver::{Contents, Driver, Memory};
use crate::{MemoryUsage, lock};

/// The most bytes that wait in the pool. A larger block is neither rounded nor kept.
const CAPACITY: u64 = 512 << 20;

pub(crate) struct Block {
    pub memory: Box<dyn Memory>,
    pub size: u64,
}

pub(crate) struct Pool {
    keeps_blocks: bool,
    lists: Mutex<Lists>,
    /// How many buffers there are of each address and size. Those of foreign memory may overlap.
    live: Mutex<BTreeMap<(u64, u64), usize>>,
}

#[derive(Default)]
struct Lists {
    free: FxHashMap<u64, Vec<Block>>,
    usage: MemoryUsage,
}

fn size_class(size: u64) -> u64 {
    let step = (size.next_power_of_two() / 16).max(BUFFER_ALIGNMENT);
    size.max(1).next_multiple_of(step)
}

impl Pool {
    pub(crate) fn new(keeps_blocks: bool) -> Self {
        Self { keeps_blocks, lists: Mutex::default(), live: Mutex::default() }
    }

    fn keeps(&self, size: u64) -> bool {
        self.keeps_blocks && size <= CAPACITY
    }

    /// A block of at least `size` bytes.
    pub(crate) fn take(&self, driver: &dyn Driver, size: u64, contents: Contents<'_>) -> Result<Block> {
        let size = if self.keeps(size) { size_class(size) } else { size };
        {
            let mut lists = lock(&self.lists);
            if let Some(block) = lists.free.get_mut(&size).and_then(Vec::pop) {
                lists.usage.pooled -= size;
                lists.usage.in_use += size;
                return Ok(block);
            }
        }
        let memory = driver.allocate(size, contents)?;
        lock(&self.lists).usage.in_use += size;
        Ok(Block { memory, size })
    }

    /// Takes back a block that no command uses.
    pub(crate) fn give_back(&self, block: Block) {
        if self.keeps(block.size) && self.usage().pooled + block.size > CAPACITY {
            // What fills the pool is mostly of sizes that are no longer asked for.
            self.trim();
        }
        let mut lists = lock(&self.lists);
        lists.usage.in_use -= block.size;
        if self.keeps(block.size) {
            lists.usage.pooled += block.size;
            lists.free.entry(block.size).or_default().push(block);
        }
    }

    /// Frees the blocks that wait.
    pub(crate) fn trim(&self) {
        let mut lists = lock(&self.lists);
        lists.usage.pooled = 0;
        let free = std::mem::take(&mut lists.free);
        // Freeing is slow, and other threads need not wait for it.
        drop(lists);
        drop(free);
    }

    pub(crate) fn usage(&self) -> MemoryUsage {
        lock(&self.lists).usage
    }

    pub(crate) fn register(&self, address: u64, size: u64) {
        *lock(&self.live).entry((address, size)).or_default() += 1;
    }

    pub(crate) fn unregister(&self, address: u64, size: u64) {
        let mut live = lock(&self.live);
        match live.get_mut(&(address, size)) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = live.remove(&(address, size)),
        }
    }

    /// Whether `address` is in a live buffer, or just past one.
    pub(crate) fn is_live(&self, address: u64) -> bool {
        let live = lock(&self.live);
        live.range(..=(address, u64::MAX)).rev().any(|(&(start, size), _)| address - start <= size)
    }
}

#[cfg(test)]
mod tests {
    use super::{CAPACITY, size_class};

    #[test]
    fn a_class_is_its_own_and_wastes_less_than_an_eighth() {
        for size in (0..CAPACITY.ilog2()).flat_map(|power| [0, 1, 77].map(|more| (1 << power) + more)) {
            let class = size_class(size);
            assert!(size <= class && class - size < (size / 8).max(256), "{size}");
            assert_eq!(size_class(class), class);
        }
    }
}
