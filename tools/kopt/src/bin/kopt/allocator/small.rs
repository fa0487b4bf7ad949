//! Small blocks, from segregated free lists that each thread has for itself.
//!
//! The scratch tables of a pass are made and freed again for each function. Rust says how large a block is when it
//! frees it, so a block needs no header, and either step is a few instructions. A block joins the list of the thread
//! that frees it, and none goes back to the system: the tool ends after one compilation.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::null_mut;

/// Sizes are rounded up to this, which is also the alignment.
const STEP: usize = 16;
const CLASSES: usize = 64;

/// What new blocks are cut from.
const CHUNK: Layout = match Layout::from_size_align(64 << 10, STEP) {
    Ok(layout) => layout,
    Err(_) => panic!("the alignment is a power of two"),
};

struct Lists {
    /// The first free block of each class. A free block holds the address of the next.
    free: [Cell<*mut u8>; CLASSES],
    /// The rest of the last chunk.
    next: Cell<*mut u8>,
    left: Cell<usize>,
}

thread_local! {
    // It has no destructor, so it is there until the thread's very end.
    static LISTS: Lists = const {
        Lists { free: [const { Cell::new(null_mut()) }; CLASSES], next: Cell::new(null_mut()), left: Cell::new(0) }
    };
}

/// The blocks of one size.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Class(usize);

impl Class {
    #[inline]
    pub(super) fn of(layout: Layout) -> Option<Self> {
        let index = layout.size().wrapping_sub(1) / STEP;
        (index < CLASSES && layout.align() <= STEP).then_some(Self(index))
    }

    /// A block, or null if there is no memory.
    #[inline]
    pub(super) fn take(self) -> *mut u8 {
        LISTS.with(|lists| {
            let block = lists.free[self.0].get();
            if block.is_null() {
                return lists.cut((self.0 + 1) * STEP);
            }
            // SAFETY: `give_back` has written an address there.
            lists.free[self.0].set(unsafe { block.cast::<*mut u8>().read() });
            block
        })
    }

    /// # Safety
    ///
    /// `block` is one of this class, and is not used again.
    #[inline]
    pub(super) unsafe fn give_back(self, block: *mut u8) {
        // SAFETY: any block has the room and the alignment of an address.
        LISTS.with(|lists| unsafe { block.cast::<*mut u8>().write(lists.free[self.0].replace(block)) });
    }
}

impl Lists {
    #[inline(never)]
    fn cut(&self, size: usize) -> *mut u8 {
        if self.left.get() < size {
            // SAFETY: a chunk is not empty.
            let chunk = unsafe { System.alloc(CHUNK) };
            if chunk.is_null() {
                return chunk;
            }
            self.next.set(chunk);
            self.left.set(CHUNK.size());
        }
        self.left.set(self.left.get() - size);
        self.next.replace(self.next.get().wrapping_add(size))
    }
}
