//! What the tools ask of the C library and Linux, beyond the standard library. None of it changes a result.

#![allow(unsafe_code)]

use std::path::PathBuf;

/// Below this much input, clearing a huge page costs more than it saves.
const MIN_INPUT_BYTES: usize = 1 << 20;

/// About how much IR a byte of input becomes. More would also take in the large vectors of passes,
/// which leave holes in the heap as they grow.
const HEAP_PER_INPUT_BYTE: usize = 4;

/// Gives huge pages to the heaps in which the `inputs` will be compiled: this thread's, and with `threads` the others'.
///
/// Touching fresh memory 4 KiB at a time is a fifth of the work of reading and printing a module, and threads
/// wait for each other to do it. Most systems give huge pages only on request, and glibc does not ask.
pub(super) fn prepare_heaps(inputs: &[PathBuf], threads: bool) {
    let size: usize =
        inputs.iter().filter_map(|path| usize::try_from(path.metadata().ok()?.len()).ok()).sum();
    if size >= MIN_INPUT_BYTES {
        let bytes = size.saturating_mul(HEAP_PER_INPUT_BYTE).min(1 << 29);
        without_own_mappings(|| {
            reserve_huge_pages(size.min(bytes) + bytes);
            if threads {
                kopt_ir::on_each_thread(|count| reserve_huge_pages((2 * bytes / count).min(MAX_THREAD_HEAP)));
            }
        });
    }
}

/// glibc makes the heaps of other threads than the first in pieces of 64 MiB.
const MAX_THREAD_HEAP: usize = 56 << 20;

/// Runs `work` while even large blocks come from the heap, which from now on never shrinks.
fn without_own_mappings(work: impl FnOnce()) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const DEFAULT_MMAP_MAX: i32 = 65536;
        // SAFETY: `mallopt` takes any values.
        let set = |option, value| unsafe { libc::mallopt(option, value) };
        set(libc::M_TRIM_THRESHOLD, i32::MAX);
        set(libc::M_MMAP_MAX, 0);
        work();
        set(libc::M_MMAP_MAX, DEFAULT_MMAP_MAX);
    }
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    drop(work);
}

/// Grows this thread's heap by `bytes`, asks for huge pages there, and leaves it free. Untouched pages cost nothing.
fn reserve_huge_pages(bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let mut block = Vec::<u8>::new();
    if block.try_reserve_exact(bytes + HUGE_PAGE).is_ok() {
        let start = block.as_mut_ptr();
        #[cfg(target_os = "linux")]
        // SAFETY: the range lies inside the block, and the advice does not change its contents.
        unsafe {
            libc::madvise(start.add(start.align_offset(HUGE_PAGE)).cast(), bytes, libc::MADV_HUGEPAGE)
        };
    }
}

/// Has this process killed when its parent ends, so that a hung kernel does not outlive a killed tool.
pub(super) fn end_with_parent() {
    #[cfg(target_os = "linux")]
    // SAFETY: this request takes a signal's number and nothing else.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong)
    };
}

/// Ends this process with success, without running the thousands of destructors of LLVM's globals.
pub(super) fn exit_at_once() -> ! {
    // SAFETY: it only ends the process.
    unsafe { libc::_exit(0) }
}
