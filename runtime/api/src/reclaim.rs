//! Epoch-based reclamation: what is dropped is released once the commands that were queued before have finished.
//!
//! A kernel may reach any buffer through an address in memory, so no list of arguments says what a launch uses.
//! Instead each queue counts its commands, and a dropped object notes the counts of the queues that are busy. A
//! launch pays one increment for this.
//!
//! Counts only grow, so an object waits for all that an earlier one waits for, and they are released in order.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::lock;
use crate::pool::{Block, Pool};
use crate::timeline::Timeline;
use crate::variants::in_background;

/// Past this many bytes of waiting objects, the next allocation waits for the queues.
const BACKLOG_BYTES: u64 = 512 << 20;
/// What a block counts for at least, which bounds their number.
const LEAST_BLOCK_BYTES: u64 = 64 << 10;
/// What any other object counts for.
const OBJECT_BYTES: u64 = 4 << 20;

/// Something that queued commands may use.
pub(crate) enum Resource {
    Block(Block),
    /// Dropping it releases it.
    Object(Box<dyn Send>),
}

impl Resource {
    fn bytes(&self) -> u64 {
        match self {
            Self::Block(block) => block.size.max(LEAST_BLOCK_BYTES),
            Self::Object(_) => OBJECT_BYTES,
        }
    }

    fn release(self, pool: &Pool) {
        match self {
            Self::Block(block) => pool.give_back(block),
            Self::Object(object) => drop(object),
        }
    }
}

struct Retired {
    resource: Resource,
    /// The queues that were busy, each with the number of its commands.
    after: Vec<(Arc<Timeline>, u64)>,
}

#[derive(Default)]
pub(crate) struct Reclaimer(Mutex<State>);

#[derive(Default)]
struct State {
    timelines: Vec<Arc<Timeline>>,
    retired: VecDeque<Retired>,
    bytes: u64,
}

impl Reclaimer {
    pub(crate) fn watch(&self, timeline: &Arc<Timeline>) {
        lock(&self.0).timelines.push(timeline.clone());
    }

    /// Forgets a queue that has finished for good.
    pub(crate) fn forget(&self, timeline: &Arc<Timeline>) {
        lock(&self.0).timelines.retain(|other| !Arc::ptr_eq(other, timeline));
    }

    /// Releases `resource`, now or later. It never waits.
    pub(crate) fn retire(&self, resource: Resource, pool: &Pool) {
        let mut state = lock(&self.0);
        let busy = |timeline: &Arc<Timeline>| Some((timeline.clone(), timeline.unfinished()?));
        let after: Vec<_> = state.timelines.iter().filter_map(busy).collect();
        if after.is_empty() {
            drop(state);
            return resource.release(pool);
        }
        state.bytes += resource.bytes();
        state.retired.push_back(Retired { resource, after });
    }

    /// Releases all that is known to be unused.
    pub(crate) fn collect(&self, pool: &Pool) {
        // The user's memory is released on the user's threads, which may be waiting for this one.
        if in_background() {
            return;
        }
        let is_unused = |retired: &mut Retired| {
            retired.after.iter().all(|(timeline, count)| timeline.has_finished(*count))
        };
        let next = || {
            let mut state = lock(&self.0);
            let retired = state.retired.pop_front_if(is_unused)?;
            state.bytes -= retired.resource.bytes();
            Some(retired)
        };
        std::iter::from_fn(next).for_each(|retired| retired.resource.release(pool));
    }

    /// As [`Self::collect`], and waits if too much has piled up, as it does in a loop that never awaits its queue.
    pub(crate) fn keep_up(&self, pool: &Pool) {
        self.collect(pool);
        let bytes = lock(&self.0).bytes;
        if bytes > BACKLOG_BYTES && !in_background() {
            self.drain(pool);
        }
    }

    /// Releases all that has been retired, and waits for the queues that this takes.
    pub(crate) fn drain(&self, pool: &Pool) {
        let last = lock(&self.0).retired.back().map(|retired| retired.after.clone());
        last.into_iter().flatten().for_each(|(timeline, _)| timeline.finish());
        self.collect(pool);
    }
}
