//! Points in a queue.

use std::mem::MaybeUninit;

use kopt::runtime::Event;

use super::give;
use super::handle::{self, Kind, Object};
use crate::error::{KoptError, attempt};

/// The end of the commands that a queue had when this was recorded.
pub(crate) struct KoptEvent(pub(super) Event);

impl Object for KoptEvent {
    const KIND: Kind = Kind::Event;
}

/// Gives 1 if those commands have finished, and else 0.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_event_is_done(
    event: *mut KoptEvent,
    is_done: Option<&mut MaybeUninit<u32>>,
) -> Option<Box<KoptError>> {
    attempt(|| give(is_done, || Ok(handle::get(event)?.0.is_done()?.into())))
}

/// Waits until they have. Exceptions and prints come only from `kopt_queue_wait`.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_event_wait(event: *mut KoptEvent) -> Option<Box<KoptError>> {
    attempt(|| Ok(handle::get(event)?.0.wait()?))
}

/// Waits for both events, and gives the time from `start` to `end` by the device's clock.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_event_elapsed(
    start: *mut KoptEvent,
    end: *mut KoptEvent,
    seconds: Option<&mut MaybeUninit<f64>>,
) -> Option<Box<KoptError>> {
    attempt(|| give(seconds, || Ok(handle::get(end)?.0.since(&handle::get(start)?.0)?.as_secs_f64())))
}

/// Frees an event.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_event_free(event: *mut KoptEvent) -> Option<Box<KoptError>> {
    attempt(|| handle::free(event))
}
