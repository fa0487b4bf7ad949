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

    /// Lets one set of lanes go on, if any can.
    pub(super) fn meet_in_subgroup(&mut self, lanes: &mut [WorkItem]) -> Result<bool> {
        let set_of = |test: &dyn Fn(&WorkItem) -> bool| {
            lanes.iter().rev().fold(0_u64, |set, item| set << 1 | u64::from(test(item)))
        };
        let alive = set_of(&|item| item.status != Status::Finished);
        let some_spin = lanes.iter().any(|item| item.status == Status::Ready);
        let mut candidates: Vec<&WorkItem> = lanes
            .iter()
            .filter(|item| self.awaited(item).is_some_and(|(party, ..)| party != Party::Workgroup))
            .collect();
        candidates.dedup_by_key(|item| (item.place, self.named_lanes(item).map(|named| named.bits)));
        if candidates.len() > 1 {
            candidates.sort_by_cached_key(|item| item.path(self.machine.code));
        }
        let mut chosen = None;
        for item in candidates {
            let members = match self.named_lanes(item) {
                None if some_spin => continue,
                None => set_of(&|other| other.status == Status::Waiting && other.place == item.place),
                Some(named) => {
                    let named = self.defined(named, "names the lanes of a subgroup operation");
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

    /// Nobody can run, so all who have not finished must be at one barrier.
    pub(super) fn meet_in_workgroup(&mut self, items: &mut [WorkItem]) -> Result<()> {
        let waits_for = |item: &&WorkItem, all: bool| {
            self.awaited(item).is_some_and(|(party, ..)| (party == Party::Workgroup) == all)
        };
        let machine = &self.machine;
        if let Some(stuck) = items.iter().find(|item| waits_for(item, false)) {
            let text = "divergent subgroup operation: some of the lanes that it names wait elsewhere";
            return Err(machine.report(Fault::Plain(text.to_owned(), None), stuck));
        }
        if self.detector.is_some()
            && let Some(first) = items.iter().find(|item| waits_for(item, true))
            && let Some(other) =
                items.iter().find(|item| item.status != Status::Waiting || item.place != first.place)
        {
            let there = items
                .iter()
                .filter(|item| item.status == Status::Waiting && item.place == first.place)
                .count();
            let text = format!(
                "divergent barrier: only {there} of the workgroup's {} work-items reach it",
                items.len()
            );
            let Error { message, .. } = machine.report(Fault::Plain(text, None), first);
            let what =
                if other.status == Status::Finished { "has returned" } else { "waits at another barrier" };
            let who = machine.name_item(other.view.item);
            let stack = machine.stack(other.place);
            return Err(Error::fault(format!("{message}\nwhile {who} {what}{stack}")));
        }
        self.meet(items, None);
        Ok(())
    }

    /// Lets the `lanes` of `items` go on, or all that wait.
    fn meet(&mut self, items: &mut [WorkItem], lanes: Option<u64>) {
        self.charge(SLOW);
        let mut shown = Vec::new();
        let mut members = Vec::new();
        let mut all_order = true;
        for (index, item) in items.iter_mut().enumerate() {
            let awaited = self.awaited(item).filter(|_| lanes.is_none_or(|lanes| lanes >> index & 1 == 1));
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
            (item.status, item.meeting) = (Status::Ready, Some(Rc::clone(&meeting)));
            item.place.pc += 1;
        }
        if let Some(Detector { order, .. }) = self.detector.as_mut().filter(|_| all_order) {
            let mut views: Vec<_> = members.into_iter().map(|item| &mut item.view).collect();
            match lanes {
                Some(_) => order.lane_barrier(&mut views),
                None => order.workgroup_barrier(&mut views),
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
            Cell::derived(all.bits << 1 | vote.bits, all.undefined << 1 | vote.undefined, vote, all)
        })
    }
}
