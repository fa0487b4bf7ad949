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

impl Kind {
    pub(super) fn is_plain_read(self) -> bool {
        !self.writes && self.atomic.is_none()
    }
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

/// The earlier accesses that one races with, each with the offset of a byte that they share.
pub(super) type Races = Vec<(u64, Access)>;

pub(super) struct Detector {
    pub order: Order,
    /// How many unordered accesses of one kind a byte remembers.
    remembered: usize,
}

impl Detector {
    pub(super) fn new(order: Order, has_fine_synchronization: bool) -> Self {
        let remembered = if has_fine_synchronization { 32 } else { 2 };
        Self { order, remembered }
    }

    /// Records `access` to `bytes` of an allocation of `size`, unless the budget is used up.
    pub(super) fn record(
        &mut self,
        histories: &mut Histories,
        size: u64,
        bytes: std::ops::Range<u64>,
        access: Access,
        view: &View,
        budget: &mut Budget,
    ) -> Option<Races> {
        let mut races = Races::new();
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
            self.update(history, access, view, |other| races.push((offset, other)));
            growth += footprint(history) - before;
            histories.taken += budget.take(growth as u64)?;
            offset += 1 << page.shift;
        }
        Some(races)
    }

    fn update(&mut self, history: &mut History, access: Access, view: &View, mut found: impl FnMut(Access)) {
        let order = &mut self.order;
        let mut has_raced = false;
        for other in history.iter() {
            let conflict = (other.kind.writes || access.kind.writes)
                && other.kind.atomic.min(access.kind.atomic) < Some(order.scope_with(other.item, view));
            if conflict && !order.before(other.item, other.time, view) {
                has_raced = true;
                found(*other);
            }
        }
        // After a race that is let pass, the other side may yet race with something else.
        if access.kind == (Kind { writes: true, atomic: None }) && !has_raced {
            history.clear();
        }
        // Whatever races with an access that came before this one races with this one too.
        history
            .retain(|other| other.kind != access.kind || !order.plainly_before(other.item, other.time, view));
        if history.iter().filter(|other| other.kind == access.kind).count() < self.remembered {
            history.push(access);
            return;
        }
        // The nearest gives way. Of reads by workgroups 0, 1 and 0 again, dropping the second would hide its
        // race with a write by workgroup 0 after a barrier.
        let alike = history.iter_mut().rev().filter(|other| other.kind == access.kind);
        if let Some(nearest) = alike.min_by_key(|other| order.scope_with(other.item, view)) {
            *nearest = access;
        }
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
        assert!(write(0..ROOM / 8).is_some());
        assert!(write(0..ROOM).is_none());
        assert!(histories.taken <= ROOM);
    }
}
