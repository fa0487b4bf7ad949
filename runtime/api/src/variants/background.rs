//! Compilation beside the user's program: one job at a time in a process, and none while it exits.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

/// What a compiler's recursion needs.
const STACK_BYTES: usize = 256 << 20;

/// The id of the process while it has a job, or else 0. The child of a `fork` has none of its parent's threads.
static BUSY: AtomicU32 = AtomicU32::new(0);

thread_local! {
    /// The C library drops the thread-locals of the thread that calls `exit` before it destroys LLVM and the drivers.
    static LAST_WAIT: LastWait = const { LastWait };
    static IS_JOB: Cell<bool> = const { Cell::new(false) };
}

struct LastWait;

impl Drop for LastWait {
    fn drop(&mut self) {
        while is_busy() {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

/// Whether this thread is that of a job.
pub(crate) fn in_background() -> bool {
    IS_JOB.get()
}

pub(super) fn is_busy() -> bool {
    BUSY.load(Ordering::Acquire) == std::process::id()
}

/// The right to run a job.
struct Turn;

impl Drop for Turn {
    fn drop(&mut self) {
        BUSY.store(0, Ordering::Release);
    }
}

/// Work on another thread. Dropping it waits for that.
pub(super) struct Job {
    thread: Option<JoinHandle<()>>,
    process: u32,
}

impl Job {
    /// Starts `work`, unless another job is running, or this thread is ending.
    pub(super) fn start(work: impl FnOnce() + Send + 'static) -> Option<Self> {
        LAST_WAIT.try_with(|_| ()).ok()?;
        let process = std::process::id();
        let turn = (BUSY.swap(process, Ordering::AcqRel) != process).then(|| Turn)?;
        let builder = std::thread::Builder::new().name("kopt-specialize".to_owned()).stack_size(STACK_BYTES);
        let thread = builder.spawn(move || {
            IS_JOB.set(true);
            work();
            drop(turn);
        });
        Some(Self { thread: Some(thread.ok()?), process })
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        let thread = self.thread.take();
        if self.process == std::process::id() {
            _ = thread.map(JoinHandle::join);
        } else {
            std::mem::forget(thread);
        }
    }
}
