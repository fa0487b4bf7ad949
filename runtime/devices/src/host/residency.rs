//! Starts more workgroups while those that run wait for them, as a GPU has many resident at once.
//!
//! Code that spins calls [`pause`] now and then. Once every running workgroup has done so, and none has started or
//! finished for a while, their number is doubled, with a thread for each. Such a thread runs one workgroup and ends.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use kopt_runtime::lock;

use super::launch::Launch;

/// The most workgroups that run at once, and the most work-items in them. No GPU of 2025 holds more.
pub(super) const MAX_WORKGROUPS: u64 = 10_240;
pub(super) const MAX_ITEMS: u64 = 640 << 10;
/// How long workgroups wait before more are started. A lock is seldom held for so long.
const PATIENCE: Duration = Duration::from_millis(1);
/// How long a workgroup may spin between two looks at the others.
const SLICE: Duration = Duration::from_micros(10);

/// The running workgroups of a launch whose code may spin.
pub(super) struct Residency {
    cores: u64,
    capacity: u64,
    counts: Mutex<Counts>,
}

struct Counts {
    running: u64,
    /// Those among them that have paused.
    waiting: u64,
    /// The threads that have yet to take their workgroup.
    starting: u64,
    last_change: Instant,
}

/// The workgroup that a thread runs.
struct Resident {
    launch: Arc<Launch>,
    /// When it last looked at the others, if it has paused.
    last_look: Option<Instant>,
}

thread_local!(static RESIDENT: RefCell<Option<Resident>> = const { RefCell::new(None) });

impl Residency {
    pub(super) fn new(cores: usize, block: [u32; 3]) -> Self {
        let items: u64 = block.into_iter().map(u64::from).product();
        let counts = Counts { running: 0, waiting: 0, starting: 0, last_change: Instant::now() };
        let capacity = (MAX_ITEMS / items.max(1)).min(MAX_WORKGROUPS);
        Self { cores: cores as u64, capacity, counts: Mutex::new(counts) }
    }

    /// Counts the workgroup of `launch` that `run` runs on this thread.
    pub(super) fn host(&self, launch: &Arc<Launch>, run: impl FnOnce()) {
        self.change(|counts| counts.running += 1);
        RESIDENT.set(Some(Resident { launch: launch.clone(), last_look: None }));
        run();
        let has_paused = RESIDENT.take().is_some_and(|resident| resident.last_look.is_some());
        self.change(|counts| {
            counts.running -= 1;
            counts.waiting -= u64::from(has_paused);
        });
    }

    /// Notes that one of the threads that [`pause`] asked for has started, or could not.
    pub(super) fn settle(&self) {
        self.change(|counts| counts.starting -= 1);
    }

    fn change(&self, change: impl FnOnce(&mut Counts)) {
        let mut counts = lock(&self.counts);
        change(&mut counts);
        counts.last_change = Instant::now();
    }

    /// How many of the `unstarted` workgroups to start now, and whether others need this core.
    fn look(&self, is_first_pause: bool, unstarted: u64) -> (u64, bool) {
        let mut counts = lock(&self.counts);
        counts.waiting += u64::from(is_first_pause);
        let is_stuck = counts.waiting == counts.running
            && counts.starting == 0
            && counts.last_change.elapsed() > PATIENCE;
        let room = self.capacity.saturating_sub(counts.running);
        let more = if is_stuck { counts.running.min(room).min(unstarted) } else { 0 };
        counts.starting += more;
        (more, counts.running + counts.starting > self.cores)
    }
}

/// What the code of a kernel finds in [`kopt_abi::PAUSE_HOOK`].
pub(super) extern "C" fn pause() {
    RESIDENT.with_borrow_mut(|resident| {
        let Some(Resident { launch, last_look }) = resident else { return };
        let Some(residency) = &launch.residency else { return };
        if last_look.is_some_and(|time| time.elapsed() < SLICE) {
            return;
        }
        let (more, is_crowded) = residency.look(last_look.is_none(), launch.unstarted());
        (0..more).for_each(|_| launch.start_extra_thread(residency));
        if is_crowded {
            std::thread::yield_now();
        }
        *last_look = Some(Instant::now());
    });
}
