//! A number that only grows, and that threads can wait on.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use kopt_runtime::lock;

/// How long a thread polls before it sleeps. Waking one takes about as long, and many launches are shorter.
const SPIN: Duration = Duration::from_micros(50);

/// Polls for a short while, and lets other threads have the core in between.
pub(super) fn spin<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let mut start = None;
    loop {
        if let Some(found) = poll() {
            return Some(found);
        }
        if start.get_or_insert_with(Instant::now).elapsed() > SPIN {
            return None;
        }
        std::thread::yield_now();
    }
}

#[derive(Default)]
pub(super) struct Counter {
    value: AtomicU64,
    sleepers: AtomicUsize,
    bed: Mutex<()>,
    alarm: Condvar,
}

impl Counter {
    pub(super) fn add(&self, amount: u64) {
        self.value.fetch_add(amount, SeqCst);
        // A sleeper counts itself before it reads the value, so one of us sees the other.
        if self.sleepers.load(SeqCst) > 0 {
            drop(lock(&self.bed));
            self.alarm.notify_all();
        }
    }

    pub(super) fn has_reached(&self, value: u64) -> bool {
        self.value.load(SeqCst) >= value
    }

    pub(super) fn wait(&self, value: u64) {
        if spin(|| self.has_reached(value).then_some(())).is_some() {
            return;
        }
        self.sleepers.fetch_add(1, SeqCst);
        let woken = self.alarm.wait_while(lock(&self.bed), |()| !self.has_reached(value));
        drop(woken.unwrap_or_else(PoisonError::into_inner));
        self.sleepers.fetch_sub(1, SeqCst);
    }
}
