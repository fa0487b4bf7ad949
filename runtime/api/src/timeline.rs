//! A driver's stream, with a count of the commands that it has been given and of those that have finished.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use kopt_abi::{Error, Result};

use crate::driver::{Marker, Stream};
use crate::lock;

/// After each so many commands, the caller waits for the same number before those. The device never runs dry, and
/// the commands that are in flight, with all that they keep alive, stay bounded.
const WINDOW: u64 = 2048;

pub(crate) struct Timeline {
    submitted: AtomicU64,
    finished: AtomicU64,
    state: Mutex<State>,
}

struct State {
    /// The end of the last window, and the number of commands before it.
    checkpoint: Option<(Box<dyn Marker>, u64)>,
    stream: Box<dyn Stream>,
    /// The first failure that the queue's owner has not been told of.
    failure: Option<Error>,
}

impl Timeline {
    pub(crate) fn new(stream: Box<dyn Stream>) -> Self {
        let state = Mutex::new(State { checkpoint: None, stream, failure: None });
        Self { submitted: 0.into(), finished: 0.into(), state }
    }

    /// Gives the stream a command.
    pub(crate) fn submit<T>(&self, command: impl FnOnce(&mut dyn Stream) -> Result<T>) -> Result<T> {
        let mut state = lock(&self.state);
        let count = self.submitted.load(Ordering::Relaxed);
        if count % WINDOW == WINDOW - 1 {
            let checkpoint = (state.stream.mark()?, count);
            if let Some((marker, before)) = state.checkpoint.replace(checkpoint) {
                marker.wait()?;
                self.finished.fetch_max(before, Ordering::Release);
            }
        }
        self.submitted.store(count + 1, Ordering::Release);
        command(&mut *state.stream)
    }

    pub(crate) fn handle(&self) -> Option<usize> {
        lock(&self.state).stream.handle()
    }

    /// The number of commands so far, unless all are known to have finished.
    pub(crate) fn unfinished(&self) -> Option<u64> {
        let count = self.submitted.load(Ordering::Acquire);
        (!self.has_finished(count)).then_some(count)
    }

    pub(crate) fn has_finished(&self, count: u64) -> bool {
        self.finished.load(Ordering::Acquire) >= count
    }

    /// Waits for all commands. Any thread may, so a failure is kept for [`Self::take_results`].
    pub(crate) fn finish(&self) {
        let mut state = lock(&self.state);
        if let Err(error) = state.stream.finish() {
            state.failure.get_or_insert(error);
        }
        self.finished.store(self.submitted.load(Ordering::Relaxed), Ordering::Release);
    }

    /// What the driver has printed, and its first failure.
    pub(crate) fn take_results(&self) -> (Vec<u8>, Option<Error>) {
        let mut state = lock(&self.state);
        (state.stream.take_output(), state.failure.take())
    }
}
