//! Work on several threads, with results in the order of the input, and panics turned into values.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Once};

use rayon::prelude::*;

use crate::Context;

/// Enough stack for the deepest nesting that the parser accepts. Only the part in use takes memory.
pub const STACK_BYTES: usize = 256 << 20;

/// Below this many ops, waking another thread costs more than it saves.
const MIN_PARALLEL_OPS: usize = 2000;

static POOL: LazyLock<Option<rayon::ThreadPool>> = LazyLock::new(|| {
    let pool =
        rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).thread_name(|index| format!("kopt-{index}"));
    pool.build().ok().filter(|pool| pool.current_num_threads() > 1)
});

impl Context {
    /// Allows or forbids the use of several threads. Results are the same either way.
    pub fn set_threading(&self, enabled: bool) {
        self.0.threading.store(enabled, Relaxed);
    }

    /// Whether work on about `ops` ops in all would be spread over threads.
    pub fn is_parallel(&self, ops: usize) -> bool {
        ops >= MIN_PARALLEL_OPS && self.0.threading.load(Relaxed) && POOL.is_some()
    }

    /// Applies `work` to each item, on several threads if they hold enough `ops` between them.
    pub fn map_parallel<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        ops: usize,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        match (items.len() > 1 && self.is_parallel(ops)).then(|| POOL.as_ref()).flatten() {
            Some(pool) => {
                let catching = CATCHING.get();
                let work = |item| with_catching(catching, || work(item));
                pool.install(|| items.into_par_iter().map(work).collect())
            }
            None => items.into_iter().map(work).collect(),
        }
    }
}

/// Runs `work` once on each of the threads that contexts share, and tells it how many those are.
pub fn on_each_thread(work: impl Fn(usize) + Sync) {
    if let Some(pool) = POOL.as_ref() {
        pool.broadcast(|thread| work(thread.num_threads()));
    }
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static PANIC_PLACE: RefCell<String> = const { RefCell::new(String::new()) };
}

fn with_catching<R>(catching: bool, work: impl FnOnce() -> R) -> R {
    let outer = CATCHING.replace(catching);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    result.unwrap_or_else(|payload| panic::resume_unwind(payload))
}

/// Runs `work`, and turns a panic into its message without printing it. Other panics in the process
/// still reach the hook that was there. `RUST_BACKTRACE=1` prints these too.
pub fn catch_panic<R>(work: impl FnOnce() -> R) -> Result<R, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let outer = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            PANIC_PLACE.set(info.location().map(|place| format!(" (at {place})")).unwrap_or_default());
            if !CATCHING.get() || std::env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0") {
                outer(info);
            }
        }));
    });
    panic::catch_unwind(AssertUnwindSafe(|| with_catching(true, work))).map_err(|payload| {
        let text =
            payload.downcast_ref::<String>().map(String::as_str).or_else(|| payload.downcast_ref().copied());
        format!("{}{}", text.unwrap_or("no message"), PANIC_PLACE.take())
    })
}
