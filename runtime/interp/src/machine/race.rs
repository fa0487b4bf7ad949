//! Finding data races: the accesses that each byte of an allocation has seen.
//!
//! Two accesses race if one writes, they are not both atomic, and neither happened before the other, however
//! far apart this run's schedule put them. A byte remembers its last plain write and a few later accesses of
//! each kind. Two are enough where barriers are the only synchronization, provided that they are
//! unordered: no later access can follow both without following all that came between them.

use kopt_dialects::atomic::Scope;
use smallvec::SmallVec;

use super::Place;
use super::memory::Budget;
use super::order::{Event, Order, View};

const PAGE: u64 = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Kind {
    pub writes: bool,
    pub atomic: Option<Scope>,
}

#[derive(Clone, Copy)]
pub(super) struct Access {
    pub item: u32,
    pub time: Event,
    pub place: Place,
    pub kind: Kind,
}

type History = SmallVec<[Access; 2]>;

/// The bytes that `history` takes.
fn footprint(history: &History) -> usize {
    size_of::<History>() + if history.spilled() { history.capacity() * size_of::<Access>() } else { 0 }
}

/// Bytes that have only been accessed together share a history.
#[derive(Clone)]
struct Page {
    /// The logarithm of the bytes that share one.
    shift: u32,
    histories: Vec<History>,
}

/// The histories of one allocation during one launch.
#[derive(Clone, Default)]
pub(super) struct Histories {
    pages: Vec<Option<Page>>,
    /// What they have taken from the budget.
    pub taken: u64,
}

/// Why an access was not recorded.
pub(super) enum Refusal {
    /// At this offset, with this access.
    Race(u64, Access),
    OutOfMemory,
}

pub(super) struct Detector {
    pub order: Order,
    pub has_found_race: bool,
    /// How many unordered accesses of one kind a byte remembers.
    remembered: usize,
}

impl Detector {
    pub(super) fn new(order: Order, has_fine_synchronization: bool) -> Self {
        let remembered = if has_fine_synchronization { 32 } else { 2 };
        Self { order, has_found_race: false, remembered }
    }

    /// Records `access` to `bytes` of an allocation of `size`.
    pub(super) fn record(
        &mut self,
        histories: &mut Histories,
        size: u64,
        bytes: std::ops::Range<u64>,
        access: Access,
        view: &View,
        budget: &mut Budget,
    ) -> Result<(), Refusal> {
        if histories.pages.is_empty() {
            histories.pages.resize_with(size.div_ceil(PAGE) as usize, || None);
        }
        let needed = (bytes.start | bytes.end | 16).trailing_zeros();
        let mut offset = bytes.start;
        while offset < bytes.end {
            let mut growth = 0;
            let page = histories.pages[(offset / PAGE) as usize].get_or_insert_with(|| {
                let count = size.min(PAGE).div_ceil(1 << needed) as usize;
                growth += count * size_of::<History>();
                Page { shift: needed, histories: vec![History::new(); count] }
            });
            if page.shift > needed {
                let copies = 1 << (page.shift - needed);
                growth += (copies - 1) * page.histories.iter().map(footprint).sum::<usize>();
                let split = page.histories.drain(..).flat_map(|history| std::iter::repeat_n(history, copies));
                *page = Page { shift: needed, histories: split.collect() };
            }
            let history = &mut page.histories[((offset % PAGE) >> page.shift) as usize];
            let before = footprint(history);
            self.update(history, access, view).map_err(|other| Refusal::Race(offset, other))?;
            growth += footprint(history) - before;
            histories.taken += budget.take(growth as u64).ok_or(Refusal::OutOfMemory)?;
            offset += 1 << page.shift;
        }
        Ok(())
    }

    fn update(&mut self, history: &mut History, access: Access, view: &View) -> Result<(), Access> {
        let order = &mut self.order;
        for other in history.iter() {
            let conflict = (other.kind.writes || access.kind.writes)
                && other.kind.atomic.min(access.kind.atomic) < Some(order.scope_with(other.item, view));
            if conflict && !order.before(other.item, other.time, view) {
                self.has_found_race = true;
                return Err(*other);
            }
        }
        if access.kind == (Kind { writes: true, atomic: None }) {
            history.clear();
        }
        // Whatever races with an access that came before this one races with this one too.
        history
            .retain(|other| other.kind != access.kind || !order.plainly_before(other.item, other.time, view));
        if history.iter().filter(|other| other.kind == access.kind).count() < self.remembered {
            history.push(access);
            return Ok(());
        }
        // The nearest gives way. Of reads by workgroups 0, 1 and 0 again, dropping the second would hide its
        // race with a write by workgroup 0 after a barrier.
        let alike = history.iter_mut().rev().filter(|other| other.kind == access.kind);
        if let Some(nearest) = alike.min_by_key(|other| order.scope_with(other.item, view)) {
            *nearest = access;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::MAX_LIVE_BYTES;

    #[test]
    fn histories_end_where_the_budget_does() {
        const ROOM: u64 = 1 << 20;
        let mut detector = Detector::new(Order::new(1, 1), false);
        let mut budget = Budget::default();
        budget.take(MAX_LIVE_BYTES - ROOM).unwrap();
        let kind = Kind { writes: true, atomic: None };
        let access = Access { item: 0, time: 1, place: Place::default(), kind };
        let view = View::new(0, 0, 0);
        let mut histories = Histories::default();
        let mut write = |bytes| detector.record(&mut histories, ROOM, bytes, access, &view, &mut budget);
        assert!(write(0..ROOM / 8).is_ok());
        assert!(matches!(write(0..ROOM), Err(Refusal::OutOfMemory)));
        assert!(histories.taken <= ROOM);
    }
}
