//! Huge pages for the heap of a large compilation.
//!
//! Touching fresh memory 4 KiB at a time is a fifth of the work of reading and printing a module.
//! Most Linux systems give huge pages only on request, and glibc does not ask.

use crate::Input;

/// Below this much input, clearing a huge page costs more than it saves.
const MIN_INPUT_BYTES: usize = 1 << 20;

/// About how much IR a byte of input becomes. More would also take in the large vectors of passes,
/// which leave holes in the heap as they grow.
const HEAP_PER_INPUT_BYTE: usize = 4;

/// Makes the heap ready for compiling `inputs`. It is only a hint, and changes no result.
pub(super) fn prepare(inputs: &[Input]) {
    let size: usize = inputs.iter().map(|input| input.bytes.len()).sum();
    if size >= MIN_INPUT_BYTES {
        use_huge_pages(size.saturating_mul(HEAP_PER_INPUT_BYTE).min(1 << 30));
    }
}

/// Grows the heap by `bytes`, asks for huge pages there, and leaves it free. Untouched pages cost nothing.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn use_huge_pages(bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    const DEFAULT_MMAP_MAX: i32 = 65536;
    // SAFETY: `mallopt` takes any values. The advised range lies inside the block, which is longer
    // than `HUGE_PAGE`, and the advice does not change its contents. The block is freed once.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        libc::mallopt(libc::M_MMAP_MAX, 0);
        let block = libc::malloc(bytes + HUGE_PAGE);
        libc::mallopt(libc::M_MMAP_MAX, DEFAULT_MMAP_MAX);
        if !block.is_null() {
            libc::madvise(
                block.byte_add(block.addr().wrapping_neg() % HUGE_PAGE),
                bytes,
                libc::MADV_HUGEPAGE,
            );
            libc::free(block);
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn use_huge_pages(_bytes: usize) {}
