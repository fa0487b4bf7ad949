//! Readies glibc's heaps for a compilation.
//!
//! Touching fresh memory 4 KiB at a time is a fifth of the work of reading and printing a module, and threads
//! wait for each other to do it. Most systems give huge pages only on request, and glibc does not ask.

#![allow(unsafe_code, reason = "calls of the C library")]

use std::path::PathBuf;

const HUGE_PAGE: usize = 2 << 20;

/// Below this much input, clearing a huge page costs more than it saves, unless LLVM will fill it.
const LARGE_INPUT: usize = 256 << 10;

/// Below this much input, there is too little work for threads to get in each other's way.
const SMALL_INPUT: usize = 32 << 10;

/// More IR than a byte of input becomes. Pages that are never touched cost nothing.
const HEAP_PER_INPUT_BYTE: usize = 32;

const MIN_HEAP: usize = 4 * HUGE_PAGE;
const MAX_HEAP: usize = 1 << 30;

/// glibc makes the heaps of other threads than the first in pieces of 64 MiB.
const MAX_THREAD_HEAP: usize = 56 << 20;

/// Gives huge pages to the heaps in which the `inputs` will be compiled: this thread's, and with `threads`
/// the others'. It must be called before a thread is started.
pub(super) fn prepare(inputs: &[PathBuf], uses_llvm: bool, threads: bool) {
    let size: usize =
        inputs.iter().filter_map(|path| usize::try_from(path.metadata().ok()?.len()).ok()).sum();
    if size < LARGE_INPUT && !uses_llvm {
        return;
    }
    // LLVM runs on a thread of its own, which can then share this one's heap.
    if !threads || (1..SMALL_INPUT).contains(&size) {
        set(libc::M_ARENA_MAX, 1);
    }
    let bytes = size.saturating_mul(HEAP_PER_INPUT_BYTE).clamp(MIN_HEAP, MAX_HEAP);
    // For a moment even large blocks come from the heap, which from now on never shrinks.
    const DEFAULT_MMAP_MAX: i32 = 65536;
    set(libc::M_TRIM_THRESHOLD, i32::MAX);
    set(libc::M_MMAP_MAX, 0);
    reserve(bytes);
    if threads && size >= LARGE_INPUT {
        kopt_ir::on_each_thread(|count| reserve((2 * bytes / count).min(MAX_THREAD_HEAP)));
        // Otherwise each further piece grows by a system call for every page.
        set(libc::M_TOP_PAD, MAX_THREAD_HEAP as i32);
    }
    set(libc::M_MMAP_MAX, DEFAULT_MMAP_MAX);
}

fn set(option: i32, value: i32) {
    // SAFETY: `mallopt` takes any values.
    unsafe { libc::mallopt(option, value) };
}

/// Grows this thread's heap by `bytes` of huge pages, and leaves them free.
fn reserve(bytes: usize) {
    // SAFETY: the advice covers a part of the block, and does not change its contents.
    unsafe {
        let block = libc::malloc(bytes + HUGE_PAGE);
        if !block.is_null() {
            let small_pages = block.cast::<u8>().align_offset(HUGE_PAGE);
            libc::madvise(block.byte_add(small_pages), bytes, libc::MADV_HUGEPAGE);
            // The part before the first huge page is never freed, and so never used.
            std::hint::black_box(libc::realloc(block, small_pages));
        }
    }
}
