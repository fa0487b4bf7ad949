//! The device heaps of a program.
//!
//! A heap's cursor lives in the kernel state of the launch that uses it, so two queues cannot share one. A queue
//! borrows a heap at its first launch of the program, and gives it back when it is awaited. A program has as many
//! heaps as it ever had busy queues at once, and all last as long as it does.

use std::sync::Mutex;

use kopt_abi::Result;
use rustc_hash::FxHashMap;

use crate::driver::Contents;
use crate::{Buffer, Device, lock};

/// A state of a module's device heap, to [go back to](crate::Module::release_heap). The default is an empty heap.
#[derive(Clone, Debug, Default)]
pub struct HeapMark(pub(crate) FxHashMap<u64, u64>);

pub(crate) struct Heap {
    pub memory: Buffer,
    pub cursor: u64,
}

/// The heaps that no queue has borrowed.
#[derive(Default)]
pub(crate) struct Heaps(Mutex<Vec<Heap>>);

impl Heaps {
    pub(crate) fn borrow(&self, device: &Device, size: u64) -> Result<Heap> {
        let idle = lock(&self.0).pop();
        match idle {
            Some(heap) => Ok(heap),
            None => Ok(Heap {
                memory: device.allocate_for(Contents::Runtime("the device heap"), size)?,
                cursor: 0,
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
            heap.cursor = heap.cursor.min(mark.0.get(&heap.memory.address()).copied().unwrap_or(0));
        }
    }
}
