//! The device heaps of a program.
//!
//! A heap's cursor lives in the kernel state of the launch that uses it, so two queues cannot share one. A queue
//! borrows a heap at its first launch of the program, and gives it back when it is awaited. A program has as many
//! heaps as it ever had busy queues at once, and all last as long as it does. A kernel can free only the objects of
//! its own heap, so a queue gets back the one that it had last, if that is idle.

use std::sync::Mutex;

use kopt_abi::Result;
use kopt_abi::state::{HEAP_LISTS_SIZE, heap_capacity};
use rustc_hash::FxHashMap;

use crate::driver::Contents;
use crate::timeline::Timeline;
use crate::{Buffer, Device, lock};

/// A state of a module's device heap, to [go back to](crate::Module::release_heap). The default is an empty heap.
#[derive(Clone, Debug, Default)]
pub struct HeapMark(pub(crate) FxHashMap<u64, u64>);

pub(crate) struct Heap {
    pub memory: Buffer,
    pub cursor: u64,
    /// The address of the timeline of the queue that borrowed it last.
    borrower: usize,
    /// Whether its lists of free blocks are uninitialized, or may name blocks past the cursor.
    has_stale_lists: bool,
}

impl Heap {
    pub(crate) fn capacity(&self) -> u64 {
        self.memory.size() - HEAP_LISTS_SIZE
    }

    /// Empties the lists if they are stale. Their first word speaks of the objects, and stays as long as any do.
    pub(crate) fn prepare(&mut self, timeline: &Timeline) -> Result<()> {
        if std::mem::take(&mut self.has_stale_lists) {
            let kept = if self.cursor == 0 { 0 } else { 8 };
            let lists = self.memory.address() + self.capacity();
            timeline.submit(|stream| stream.fill(lists + kept, HEAP_LISTS_SIZE - kept, [0; 4]))?;
        }
        Ok(())
    }
}

/// The heaps that no queue has borrowed.
#[derive(Default)]
pub(crate) struct Heaps(Mutex<Vec<Heap>>);

impl Heaps {
    pub(crate) fn borrow(&self, device: &Device, timeline: &Timeline, size: u64) -> Result<Heap> {
        let borrower = std::ptr::from_ref(timeline).addr();
        let idle = {
            let mut heaps = lock(&self.0);
            match heaps.iter().position(|heap| heap.borrower == borrower) {
                Some(own) => Some(heaps.remove(own)),
                None => heaps.pop(),
            }
        };
        match idle {
            Some(heap) => Ok(Heap { borrower, ..heap }),
            None => Ok(Heap {
                memory: device.allocate_for(
                    Contents::Runtime("the device heap"),
                    heap_capacity(size) + HEAP_LISTS_SIZE,
                )?,
                cursor: 0,
                borrower,
                has_stale_lists: true,
            }),
        }
    }

    pub(crate) fn give_back(&self, heap: Heap) {
        lock(&self.0).push(heap);
    }

    /// The address and the cursor of each.
    pub(crate) fn cursors(&self) -> Vec<(u64, u64)> {
        lock(&self.0).iter().map(|heap| (heap.memory.address(), heap.cursor)).collect()
    }

    pub(crate) fn release(&self, mark: &HeapMark) {
        for heap in &mut *lock(&self.0) {
            let marked = mark.0.get(&heap.memory.address()).copied().unwrap_or(0);
            heap.has_stale_lists |= marked < heap.cursor;
            heap.cursor = heap.cursor.min(marked);
        }
    }
}
