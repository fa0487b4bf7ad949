//! Finding data races: the accesses that each byte of an allocation has seen.
//!
//! Two accesses race if one writes, they are not both atomic, and neither happened before the other, however
//! far apart this run's schedule put them. A byte remembers its last plain write and a few later accesses of
//! each kind. Two are enough where barriers are the only synchronization, provided that they are
//! unordered: no later access can follow both without following all that came between them.

use smallvec::SmallVec;

use super::Place;
use super::order::{Event, Order, View};
use crate::code::Reach;

const PAGE: u64 = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Kind {
    pub writes: bool,
    pub atomic: Option<Reach>,
}

#[derive(Clone, Copy)]
pub(super) struct Access {
    pub item: u32,
    pub time: Event,
    pub place: Place,
    pub kind: Kind,
}

type History = SmallVec<[Access; 2]>;

/// Bytes that have only been accessed together share a history.
#[derive(Clone)]
struct Page {
    /// The logarithm of the bytes that share one.
    shift: u32,
    histories: Vec<History>,
}

/// The histories of one allocation during one launch.
#[derive(Clone, Default)]
pub(super) struct Histories(Vec<Option<Page>>);

pub(super) struct Detector {
    pub order: Order,
    pub has_found_race: bool,
    /// How many unordered accesses of one kind a byte remembers.
    remembered: usize,
}

impl Detector {
    pub(super) fn new(items_per_group: u32, has_fine_synchronization: bool) -> Self {
        let remembered = if has_fine_synchronization { 32 } else { 2 };
        Self { order: Order::new(items_per_group), has_found_race: false, remembered }
    }

    /// Records `access` to `bytes` of an allocation of `size`, or gives the offset and access that it races with.
    pub(super) fn record(
        &mut self,
        histories: &mut Histories,
        size: u64,
        bytes: std::ops::Range<u64>,
        access: Access,
        view: &View,
    ) -> Result<(), (u64, Access)> {
        if histories.0.is_empty() {
            histories.0.resize_with(size.div_ceil(PAGE) as usize, || None);
        }
        let needed = (bytes.start | bytes.end | 16).trailing_zeros();
        let mut offset = bytes.start;
        while offset < bytes.end {
            let page = histories.0[(offset / PAGE) as usize].get_or_insert_with(|| {
                let count = size.min(PAGE).div_ceil(1 << needed) as usize;
                Page { shift: needed, histories: vec![History::new(); count] }
            });
            if page.shift > needed {
                let copies = 1 << (page.shift - needed);
                let split = page.histories.drain(..).flat_map(|history| std::iter::repeat_n(history, copies));
                *page = Page { shift: needed, histories: split.collect() };
            }
            let history = &mut page.histories[((offset % PAGE) >> page.shift) as usize];
            self.update(history, access, view).map_err(|other| (offset, other))?;
            offset += 1 << page.shift;
        }
        Ok(())
    }

    fn update(&mut self, history: &mut History, access: Access, view: &View) -> Result<(), Access> {
        let order = &mut self.order;
        for other in history.iter() {
            let both_atomic = match other.kind.atomic.min(access.kind.atomic) {
                Some(Reach::Workgroup) => order.group_of(other.item) == view.group,
                reach => reach.is_some(),
            };
            let conflict = (other.kind.writes || access.kind.writes) && !both_atomic;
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
        match history.iter_mut().filter(|other| other.kind == access.kind).nth(self.remembered - 1) {
            Some(last) => *last = access,
            None => history.push(access),
        }
        Ok(())
    }
}
