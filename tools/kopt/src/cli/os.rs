//! What the tools ask of the C library and Linux, beyond the standard library.

#![allow(unsafe_code)]

use std::io::{self, PipeReader, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;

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

fn is_only_thread() -> bool {
    std::fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1)
}

/// Gives each of `variables` its value unless it has one. It does nothing if other threads could be reading them.
pub(super) fn set_default_variables(variables: &[(&str, &str)]) {
    if is_only_thread() {
        for (name, value) in variables.iter().filter(|(name, _)| std::env::var_os(name).is_none()) {
            // SAFETY: this is the only thread.
            unsafe { std::env::set_var(name, value) };
        }
    }
}

/// Which of the two processes goes on after [`fork`].
pub(super) enum Side {
    /// With what the child writes to its standard error.
    Parent(Child, PipeReader),
    Child,
}

/// A process that [`fork`] made.
pub(super) struct Child(libc::pid_t);

/// Makes a copy of this process, which is killed if the original ends first. Starting the program again would
/// add an eighth to a small compilation. It fails if there are other threads, which would be missing in the copy.
pub(super) fn fork() -> io::Result<Side> {
    if !is_only_thread() {
        return Err(io::ErrorKind::Unsupported.into());
    }
    // What is still buffered would be written by both.
    io::stdout().flush()?;
    let (reader, writer) = io::pipe()?;
    // SAFETY: this is the only thread, so the copy finds no lock held. The other calls take plain numbers.
    unsafe {
        match libc::fork() {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                libc::dup2(writer.as_raw_fd(), libc::STDERR_FILENO);
                Ok(Side::Child)
            }
            id => Ok(Side::Parent(Child(id), reader)),
        }
    }
}

impl Child {
    pub(super) fn kill(self) {
        // SAFETY: the child has not been waited for, so the number is still its own.
        unsafe { libc::kill(self.0, libc::SIGKILL) };
        _ = self.wait();
    }

    pub(super) fn wait(self) -> io::Result<ExitStatus> {
        let mut status = 0;
        // SAFETY: it writes one integer.
        while unsafe { libc::waitpid(self.0, &mut status, 0) } == -1 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok(ExitStatus::from_raw(status))
    }
}

/// Ends this process with success, without running the thousands of destructors of LLVM's globals.
pub(super) fn exit_at_once() -> ! {
    // SAFETY: it only ends the process.
    unsafe { libc::_exit(0) }
}
