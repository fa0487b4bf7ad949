//! Gives each large block a mapping of its own, which grows without being copied and leaves no hole in the heap.
//!
//! The largest get huge pages. The tables of a function of a million ops are read all over, and in small
//! pages they miss the TLB so often that time grows faster than the input. The smallest blocks come from [`small`].

#![allow(unsafe_code, reason = "calls of the C library")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::null_mut;

mod small;

const LARGE: usize = 256 << 10;
/// Below this, the unused end of the last huge page would be too large a share.
const HUGE: usize = 4 << 20;
const PAGE: usize = 4 << 10;

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn is_large(layout: Layout) -> bool {
    layout.size() >= LARGE && layout.align() <= PAGE
}

/// The block in what `mmap` or `mremap` returned.
fn block(mapping: *mut libc::c_void, size: usize) -> *mut u8 {
    if mapping == libc::MAP_FAILED {
        return null_mut();
    }
    if size >= HUGE {
        // SAFETY: the advice does not change the contents.
        unsafe { libc::madvise(mapping, size, libc::MADV_HUGEPAGE) };
    }
    mapping.cast()
}

/// Fresh memory, which is zero.
#[cold]
fn map(size: usize) -> *mut u8 {
    let access = libc::PROT_READ | libc::PROT_WRITE;
    let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
    // SAFETY: a new mapping disturbs no other.
    block(unsafe { libc::mmap(null_mut(), size, access, kind, -1, 0) }, size)
}

// SAFETY: the layout of a block says which of the three made it, so the same one resizes and frees it.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if let Some(class) = small::Class::of(layout) {
            return class.take();
        }
        // SAFETY: the caller keeps the trait's contract.
        if is_large(layout) { map(layout.size()) } else { unsafe { System.alloc(layout) } }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if let Some(class) = small::Class::of(layout) {
            let start = class.take();
            if !start.is_null() {
                // SAFETY: the block has at least this size.
                unsafe { start.write_bytes(0, layout.size()) };
            }
            return start;
        }
        // SAFETY: the caller keeps the trait's contract.
        if is_large(layout) { map(layout.size()) } else { unsafe { System.alloc_zeroed(layout) } }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        // SAFETY: `start` is a block of this layout.
        unsafe {
            match small::Class::of(layout) {
                Some(class) => class.give_back(start),
                None if is_large(layout) => _ = libc::munmap(start.cast(), layout.size()),
                None => System.dealloc(start, layout),
            }
        }
    }

    unsafe fn realloc(&self, start: *mut u8, old: Layout, size: usize) -> *mut u8 {
        // SAFETY: `start` is a block of the layout `old`, and the caller vouches for the new size.
        unsafe {
            let new = Layout::from_size_align_unchecked(size, old.align());
            let class = small::Class::of(new);
            match (is_large(old), is_large(new)) {
                _ if class.is_some() && class == small::Class::of(old) => start,
                // glibc grows a block in the heap of the thread that made it, and so makes that thread wait.
                (false, false) if size < old.size() && class.is_none() => System.realloc(start, old, size),
                (true, true) => {
                    block(libc::mremap(start.cast(), old.size(), size, libc::MREMAP_MAYMOVE), size)
                }
                _ => {
                    let moved = self.alloc(new);
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(start, old.size().min(size));
                        self.dealloc(start, old);
                    }
                    moved
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::LARGE;

    #[test]
    fn contents_survive_moves_into_and_out_of_a_mapping() {
        let counts = |numbers: &[usize]| numbers.iter().copied().eq(0..numbers.len());
        let mut numbers = Vec::new();
        (0..LARGE / 2).for_each(|number| numbers.push(number));
        assert!(counts(&numbers));
        numbers.truncate(1000);
        numbers.shrink_to_fit();
        assert!(counts(&numbers));
        assert!(vec![0u8; LARGE + 1].iter().all(|&byte| byte == 0));
    }
}
