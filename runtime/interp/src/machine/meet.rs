//! Barriers and subgroup operations: when those who wait for each other may go on.
//!
//! The lanes of a subgroup that wait at different places go on in the order of the code, so those that took a
//! branch catch up with the rest.

use std::rc::Rc;

use kopt_launch::{Error, Result};

use super::execute::SLOW;
use super::race::Detector;
use super::report::Fault;
use super::{Meeting, Running, Status, WorkItem};
use crate::ReportKind;
use crate::cell::Cell;
use crate::code::{Code, Inst, Party, Pc, Regs};

impl Running<'_, '_> {
    /// The fields of the [`Inst::Meet`] that `item` waits at.
    fn awaited(&self, item: &WorkItem) -> Option<(Party, Regs, bool)> {
        match self.machine.code.insts[item.place.pc as usize] {
            Inst::Meet { party, shown, orders } if item.status == Status::Waiting => {
                Some((party, shown, orders))
            }
            _ => None,
        }
    }

    /// The lanes that `item` has named, if it waits for those.
    fn named_lanes(&self, item: &WorkItem) -> Option<Cell> {
        let (Party::Lanes(register), ..) = self.awaited(item)? else { return None };
        Some(item.cells[item.registers.start + register as usize])
    }

    /// Lets one set of lanes go on, if any can. The active lanes wait for those that have given way, which may yet
    /// join them, unless the launch `is_stalled`.
    pub(super) fn meet_in_subgroup(&mut self, lanes: &mut [WorkItem], is_stalled: bool) -> Result<bool> {
        let set_of = |test: &dyn Fn(&WorkItem) -> bool| {
            lanes.iter().rev().fold(0_u64, |set, item| set << 1 | u64::from(test(item)))
        };
        let alive = set_of(&|item| item.status != Status::Finished);
        let awaits_others = !is_stalled && lanes.iter().any(|item| item.status == Status::Yielded);
        let mut candidates: Vec<&WorkItem> = lanes
            .iter()
            .filter(|item| self.awaited(item).is_some_and(|(party, ..)| !party.is_workgroup()))
            .collect();
        candidates.dedup_by_key(|item| (item.place, self.named_lanes(item).map(|named| named.bits)));
        if candidates.len() > 1 {
            candidates.sort_by_cached_key(|item| item.path(self.machine.code));
        }
        let mut chosen = None;
        for item in candidates {
            let members = match self.named_lanes(item) {
                None if awaits_others => continue,
                None => set_of(&|other| other.status == Status::Waiting && other.place == item.place),
                Some(named) => {
                    let named = self.defined(named, "names the lanes of a subgroup operation", item.place);
                    let named = named.map_err(|fault| self.machine.report(*fault, item))?;
                    let arrived =
                        set_of(&|other| self.named_lanes(other).is_some_and(|theirs| theirs.bits == named));
                    if named & alive & !arrived != 0 {
                        continue;
                    }
                    arrived
                }
            };
            chosen = Some(members);
            break;
        }
        let Some(members) = chosen else { return Ok(false) };
        self.meet(lanes, Some(members));
        Ok(true)
    }

    /// Nobody can run, so all who have not finished must be at a barrier.
    pub(super) fn meet_in_workgroup(&mut self, items: &mut [WorkItem]) -> Result<()> {
        let waits_for_lanes =
            |item: &&WorkItem| self.awaited(item).is_some_and(|(party, ..)| !party.is_workgroup());
        if let Some(stuck) = items.iter().find(waits_for_lanes) {
            let text = "divergent subgroup operation: some of the lanes that it names wait elsewhere";
            return Err(self.machine.report(Fault::Plain(text.to_owned(), None), stuck));
        }
        if self.detector.is_some() {
            self.check_barrier(items)?;
        }
        self.meet(items, None);
        Ok(())
    }

    /// All work-items must be at the same barrier, by the same calls, but for what its flags allow.
    fn check_barrier(&self, items: &[WorkItem]) -> Result<()> {
        let Some(first) = items.iter().find(|item| item.status == Status::Waiting) else { return Ok(()) };
        let party = |item| self.awaited(item).map(|(party, ..)| party);
        let is_unaligned = |item| matches!(party(item), Some(Party::Workgroup { unaligned: true, .. }));
        let allows_exits = matches!(party(first), Some(Party::Workgroup { allows_exits: true, .. }));
        let is_there = |item: &WorkItem| item.status == Status::Waiting && item.place == first.place;
        let has_arrived = |item| {
            is_there(item)
                || allows_exits && item.status == Status::Finished
                || is_unaligned(first) && is_unaligned(item)
        };
        let is_reported =
            |item: &WorkItem| !self.is_suppressed(ReportKind::DivergentBarrier, &[first.place, item.place]);
        let Some(other) = items.iter().find(|&item| !has_arrived(item) && is_reported(item)) else {
            return Ok(());
        };
        let there = items.iter().filter(|item| is_there(item)).count();
        let text =
            format!("divergent barrier: only {there} of the workgroup's {} work-items reach it", items.len());
        let Error { message, .. } = self.machine.report(Fault::Plain(text, None), first);
        let what = if other.status == Status::Finished { "has returned" } else { "waits at another barrier" };
        let who = self.machine.name_item(other.view.item);
        let stack = self.machine.stack(other.place);
        Err(Error::fault(format!("{message}\nwhile {who} {what}{stack}")))
    }

    /// Lets the `lanes` of `items` go on, or all that wait.
    fn meet(&mut self, items: &mut [WorkItem], lanes: Option<u64>) {
        self.charge(SLOW);
        let mut shown = Vec::new();
        let mut members = Vec::new();
        let mut all_order = true;
        for (index, item) in items.iter_mut().enumerate() {
            let is_invited = lanes.is_none_or(|lanes| lanes >> index & 1 == 1);
            let awaited = if is_invited { self.awaited(item) } else { None };
            let registers = awaited.map_or(0..0, |(_, regs, _)| regs.registers());
            shown.push(
                registers.map(|register| item.cells[item.registers.start + register as usize]).collect(),
            );
            if let Some((.., orders)) = awaited {
                all_order &= orders;
                members.push(item);
            }
        }
        let meeting = Rc::new(Meeting { lanes: lanes.unwrap_or(u64::MAX), shown });
        for item in &mut members {
            item.status = Status::Ready;
            item.meeting = Some(Rc::clone(&meeting));
            item.place.pc += 1;
        }
        let (true, Some(Detector { order, .. })) = (all_order, &mut self.detector) else { return };
        match lanes {
            Some(_) => {
                order.lane_barrier(&mut members.into_iter().map(|item| &mut item.view).collect::<Vec<_>>())
            }
            // A work-item that has returned has arrived, with all that it did and knew.
            None => {
                order.workgroup_barrier(&mut items.iter_mut().map(|item| &mut item.view).collect::<Vec<_>>())
            }
        }
    }
}

impl WorkItem {
    /// Its calls and then its instruction; a lesser path is earlier in the code.
    fn path(&self, code: &Code<'_>) -> Vec<(Pc, Pc)> {
        let rank = |pc| code.ranks.get(&pc).copied().unwrap_or((pc, 0));
        self.frames.iter().map(|frame| frame.call.pc).chain([self.place.pc]).map(rank).collect()
    }
}

impl Meeting {
    /// A bit for each lane that showed true.
    pub(super) fn ballot(&self) -> Cell {
        self.shown.iter().rev().fold(Cell::default(), |all, shown| {
            let vote = shown.first().copied().unwrap_or_default();
            Cell::derived(all.bits << 1 | vote.bits, all.undefined << 1 | vote.undefined, 64, vote.worse(all))
        })
    }
}
