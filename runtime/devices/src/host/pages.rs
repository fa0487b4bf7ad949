//! Memory straight from the operating system, for buffers and for code.

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use kopt_abi::{Error, Result};

pub(super) const PAGE: usize = 4096;

/// Linux lets a process have 65,530 areas of memory, and guarded pages take two. Unguarded ones join their neighbours'.
const MAX_GUARDED: usize = 8192;
static GUARDED: AtomicUsize = AtomicUsize::new(0);

/// Zeroed pages between two guard pages, so that a kernel that runs off the end of a buffer faults before it harms its
/// neighbour. While [`MAX_GUARDED`] others live, those two can be touched.
pub(super) struct Pages {
    start: *mut u8,
    len: usize,
    is_guarded: bool,
}

// SAFETY: the pages are a mapping of their own, and are reached through `&mut self` or by address alone.
unsafe impl Send for Pages {}
// SAFETY: as above.
unsafe impl Sync for Pages {}

impl Pages {
    pub(super) fn new(len: u64) -> Result<Self> {
        let failed = |why| Error::unavailable(format!("the host device cannot allocate {len} bytes: {why}"));
        let len = usize::try_from(len).ok().filter(|&len| len < isize::MAX as usize / 2);
        let len = len.ok_or_else(|| failed(io::ErrorKind::OutOfMemory.into()))?.next_multiple_of(PAGE);
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        let is_guarded = GUARDED.load(Relaxed) < MAX_GUARDED;
        let open = libc::PROT_READ | libc::PROT_WRITE;
        let access = if is_guarded { libc::PROT_NONE } else { open };
        // SAFETY: a new anonymous mapping overlaps nothing.
        let mapping = unsafe { libc::mmap(std::ptr::null_mut(), len + 2 * PAGE, access, flags, -1, 0) };
        if mapping == libc::MAP_FAILED {
            return Err(failed(io::Error::last_os_error()));
        }
        GUARDED.fetch_add(is_guarded.into(), Relaxed);
        let pages = Self { start: mapping.cast::<u8>().wrapping_add(PAGE), len, is_guarded };
        pages.protect(0..len, open).map_err(failed)?;
        Ok(pages)
    }

    pub(super) fn address(&self) -> u64 {
        self.start.expose_provenance() as u64
    }

    pub(super) fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the pages are ours alone, and no kernel runs while they are borrowed.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.len) }
    }

    /// Turns whole pages from data into code, which cannot be written any more.
    pub(super) fn make_executable(&self, range: Range<usize>) -> Result<()> {
        self.protect(range, libc::PROT_READ | libc::PROT_EXEC)
            .map_err(|why| Error::unavailable(format!("the host device may not run generated code: {why}")))
    }

    fn protect(&self, range: Range<usize>, access: i32) -> io::Result<()> {
        assert!(range.end <= self.len);
        // SAFETY: the range lies within our mapping.
        let status = unsafe { libc::mprotect(self.start.add(range.start).cast(), range.len(), access) };
        if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        GUARDED.fetch_sub(self.is_guarded.into(), Relaxed);
        // SAFETY: this is the mapping that `new` made.
        unsafe { libc::munmap(self.start.sub(PAGE).cast(), self.len + 2 * PAGE) };
    }
}
