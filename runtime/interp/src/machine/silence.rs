//! Which faults go unreported, and telling the two harmless kinds of race from the rest.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::race::Access;
use super::report::{Fault, Outcome, Race};
use super::{Cause, Place, Running, WorkItem};
use crate::ReportKind;
use crate::cell::Cell;

/// How many plain reads a work-item remembers, for a compare-exchange to come.
const RECENT_READS: usize = 4;

/// What a launch has found out about its instructions.
#[derive(Default)]
pub(super) struct Silencer {
    /// Whether a kind of report is suppressed at a place.
    verdicts: RefCell<FxHashMap<(ReportKind, Place), bool>>,
    /// The plain reads that have been seen to start a compare-exchange loop.
    first_reads: FxHashSet<Place>,
}

/// The plain reads of a work-item since it last wrote what others can see.
#[derive(Default)]
pub(super) struct RecentReads {
    /// The address and the place of the last few.
    reads: SmallVec<[(u64, Place); RECENT_READS]>,
    /// Their races with atomic writes, whose kind depends on whether a compare-exchange follows.
    undecided: Vec<Race>,
}

impl RecentReads {
    pub(super) fn note(&mut self, address: u64, place: Place) {
        if self.reads.len() == RECENT_READS {
            self.reads.remove(0);
        }
        self.reads.push((address, place));
    }
}

impl Running<'_, '_> {
    /// Whether a report of `kind` that shows these `places` is left out.
    pub(super) fn is_suppressed(&self, kind: ReportKind, places: &[Place]) -> bool {
        let all = &self.machine.options.suppressions;
        let is_covered = |&place: &Place| {
            *self.silencer.verdicts.borrow_mut().entry((kind, place)).or_insert_with(|| {
                let frames = self.machine.frames(place);
                all.iter().any(|it| it.covers_kind(kind) && it.covers_stack(&frames))
            })
        };
        !all.is_empty() && places.iter().any(is_covered)
    }

    /// Whether the undefined `cell` may be used at `place`.
    #[cold]
    pub(super) fn may_use(&self, cell: Cell, place: Place) -> bool {
        let (kind, origin) = match self.machine.tables.cause(cell.origin) {
            Some((Cause::Poison(_), origin)) => (ReportKind::Poison, origin),
            cause => (ReportKind::Uninitialized, cause.map_or(place, |(_, origin)| origin)),
        };
        self.is_suppressed(kind, &[place, origin])
    }

    /// Reports `race`, or lets it pass, or leaves it until its kind is known.
    #[cold]
    pub(super) fn judge(&mut self, race: Race, item: &mut WorkItem) -> Outcome {
        let may_start_loop = race.this.kind.is_plain_read() && race.other.kind.atomic.is_some();
        if may_start_loop && !self.silencer.first_reads.contains(&race.this.place) {
            let is_alike =
                |known: &Race| (known.this.place, known.other.place) == (race.this.place, race.other.place);
            if !item.recent.undecided.iter().any(is_alike) {
                item.recent.undecided.push(race);
            }
            return Ok(());
        }
        self.report_race(race)
    }

    fn kind_of(&self, race: &Race) -> ReportKind {
        let is_first_read = |read: Access, write: Access| {
            read.kind.is_plain_read()
                && write.kind.atomic.is_some()
                && self.silencer.first_reads.contains(&read.place)
        };
        let has_one = is_first_read(race.this, race.other) || is_first_read(race.other, race.this);
        if has_one { ReportKind::CasFirstRead } else { race.kind }
    }

    fn report_race(&mut self, mut race: Race) -> Outcome {
        race.kind = self.kind_of(&race);
        if self.is_suppressed(race.kind, &[race.this.place, race.other.place]) {
            return Ok(());
        }
        self.has_found_race = true;
        Err(Box::new(Fault::Race(race)))
    }

    /// Notes that `item` starts a compare-exchange at `address`.
    pub(super) fn note_compare_exchange(&mut self, address: u64, item: &WorkItem) {
        let own = item.recent.reads.iter().rev().find(|&&(read, _)| read == address);
        self.silencer.first_reads.extend(own.map(|&(_, place)| place));
    }

    /// Decides the races of `item` that were left open, as it writes or its turn ends.
    pub(super) fn settle_races(&mut self, item: &mut WorkItem) -> Outcome {
        std::mem::take(&mut item.recent.undecided).into_iter().try_for_each(|race| self.report_race(race))
    }

    /// As [`Self::settle_races`]. A compare-exchange after a write is not the first of a loop.
    pub(super) fn forget_reads(&mut self, item: &mut WorkItem) -> Outcome {
        item.recent.reads.clear();
        self.settle_races(item)
    }
}
