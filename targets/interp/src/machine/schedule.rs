//! The fixed schedule: whose turn it is, and when those who wait may go on.
//!
//! Workgroups run one after another, subgroups likewise, and each work-item runs as far as it can. The next
//! workgroup starts early only while the running ones spin on atomics. The lanes of a subgroup that wait at
//! different places go on in the order of the code, so those that took a branch catch up with the rest.

use std::rc::Rc;

use kopt_launch::{Error, Result};

use super::execute::SLOW;
use super::order::View;
use super::race::Detector;
use super::report::{Fault, Outcome};
use super::{Machine, Meeting, Place, Running, Status, WorkItem, Workgroup, unflatten};
use crate::code::{Code, Function, Inst, Memory, Party, Pc, Run};
use crate::integer::Cell;

/// The most work-items that are under way at once, as on a large GPU.
const MAX_RESIDENT_ITEMS: usize = 1 << 16;

/// What a register of the kernel starts with.
#[derive(Clone, Copy)]
pub(crate) enum Argument {
    Bits(u64),
    AddressOf(u32),
}

/// A workgroup that has started.
struct Resident {
    group: Workgroup,
    items: Vec<WorkItem>,
    /// Its workgroup memory.
    allocations: Vec<u64>,
}

struct Scheduler<'m, 'a> {
    running: Running<'m, 'a>,
    kernel: &'m Function,
    arguments: &'m [Argument],
    /// The registers of work-items that have finished, for those that start.
    spare_cells: Vec<Vec<Cell>>,
}

impl<'m> Machine<'m, '_> {
    /// Runs the whole grid, whose work-items must be numbered by a `u32`.
    pub(crate) fn run(self, function: u32, arguments: &'m [Argument]) -> Result<()> {
        let (items, groups) = (self.block.iter().product(), self.grid.iter().product());
        let (kernel, step_limit) = (&self.code.functions[function as usize], self.options.step_limit);
        let detector =
            self.options.sanitize.then(|| Detector::new(items, self.code.has_fine_synchronization));
        let running = Running { machine: self, detector, steps_left: step_limit, scratch: Vec::new() };
        let mut scheduler = Scheduler { running, kernel, arguments, spare_cells: Vec::new() };

        let (mut waiting, mut residents) = (0..groups, Vec::new());
        loop {
            // Doubling keeps the time linear when all workgroups wait for the last one.
            let room = (MAX_RESIDENT_ITEMS / items as usize).max(1) - residents.len();
            for index in waiting.by_ref().take(residents.len().max(1).min(room)) {
                residents.push(scheduler.start(index)?);
            }
            if residents.is_empty() {
                return Ok(());
            }
            for mut resident in std::mem::take(&mut residents) {
                if scheduler.advance(&mut resident)? {
                    resident
                        .allocations
                        .iter()
                        .for_each(|&address| scheduler.running.machine.memory.free(address));
                    scheduler.running.steps_left = step_limit;
                } else {
                    residents.push(resident);
                }
            }
        }
    }
}

impl Scheduler<'_, '_> {
    fn start(&mut self, index: u32) -> Result<Resident> {
        let Machine { code, grid, block, shared_bytes, globals, .. } = self.running.machine;
        let count: u32 = block.iter().product();
        let item = |linear_id| WorkItem {
            id: unflatten(linear_id, block),
            linear_id,
            place: Place { calls: 0, pc: self.kernel.entry },
            view: View::new(index * count + linear_id, index),
            ..WorkItem::default()
        };
        let items: Vec<_> = (0..count).map(item).collect();
        let (mut globals, mut allocations, mut dynamic) = (globals.to_vec(), Vec::new(), None);
        for (address, global) in
            globals.iter_mut().zip(&code.globals).filter(|(_, global)| global.kind == Memory::Workgroup)
        {
            // All declarations of dynamic workgroup memory name the same bytes.
            *address = match dynamic.filter(|_| global.size.is_none()) {
                Some(shared) => shared,
                None => {
                    let size = global.size.unwrap_or(shared_bytes);
                    let made = self.running.allocate_uninitialized(size, Memory::Workgroup, global.label, 0);
                    made.map_err(|fault| self.running.machine.report(*fault, &items[0]))?
                }
            };
            dynamic = dynamic.or(global.size.is_none().then_some(*address));
            allocations.push(*address);
        }
        Ok(Resident { group: Workgroup { id: unflatten(index, grid), globals }, items, allocations })
    }

    /// Runs a workgroup until it finishes, which gives true, or until some of it spins.
    fn advance(&mut self, Resident { group, items, .. }: &mut Resident) -> Result<bool> {
        loop {
            for lanes in items.chunks_mut(self.running.machine.options.subgroup_size as usize) {
                loop {
                    for item in lanes.iter_mut().filter(|item| item.status == Status::Ready) {
                        self.take_turn(item, group)
                            .map_err(|fault| self.running.machine.report(*fault, item))?;
                    }
                    if !self.meet_in_subgroup(lanes)? {
                        break;
                    }
                }
            }
            if items.iter().any(|item| item.status == Status::Ready) {
                return Ok(false);
            }
            if items.iter().all(|item| item.status == Status::Finished) {
                return Ok(true);
            }
            self.meet_in_workgroup(items)?;
        }
    }

    fn take_turn(&mut self, item: &mut WorkItem, group: &Workgroup) -> Outcome {
        if item.cells.is_empty() {
            item.registers = 0..self.kernel.registers as usize;
            item.cells =
                self.spare_cells.pop().unwrap_or_else(|| vec![Cell::default(); item.registers.end + 1]);
            for (cell, &argument) in item.cells.iter_mut().zip(self.arguments) {
                *cell = Cell::known(match argument {
                    Argument::Bits(bits) => bits,
                    Argument::AddressOf(global) => group.globals[global as usize],
                });
            }
        }
        item.status = self.running.take_turn(item, group)?;
        if item.status == Status::Finished {
            self.spare_cells.push(std::mem::take(&mut item.cells));
        }
        Ok(())
    }

    /// The fields of the [`Inst::Meet`] that `item` waits at.
    fn awaited(&self, item: &WorkItem) -> Option<(Party, Run, bool)> {
        match self.running.machine.code.insts[item.place.pc as usize] {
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
    fn meet_in_subgroup(&mut self, lanes: &mut [WorkItem]) -> Result<bool> {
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
            candidates.sort_by_cached_key(|item| item.path(self.running.machine.code));
        }
        let mut chosen = None;
        for item in candidates {
            let members = match self.named_lanes(item) {
                None if some_spin => continue,
                None => set_of(&|other| other.status == Status::Waiting && other.place == item.place),
                Some(named) => {
                    let named = self.running.defined(named, "names the lanes of a subgroup operation");
                    let named = named.map_err(|fault| self.running.machine.report(*fault, item))?;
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
    fn meet_in_workgroup(&mut self, items: &mut [WorkItem]) -> Result<()> {
        let waits_for = |item: &&WorkItem, all: bool| {
            self.awaited(item).is_some_and(|(party, ..)| (party == Party::Workgroup) == all)
        };
        let machine = &self.running.machine;
        if let Some(stuck) = items.iter().find(|item| waits_for(item, false)) {
            let text = "divergent subgroup operation: some of the lanes that it names wait elsewhere";
            return Err(machine.report(Fault::Plain(text.to_owned(), None), stuck));
        }
        if self.running.detector.is_some()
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
            let (who, stack) = (machine.name_item(other.view.item), machine.stack(other.place));
            return Err(Error::fault(format!("{message}\nwhile {who} {what}{stack}")));
        }
        self.meet(items, None);
        Ok(())
    }

    /// Lets the `lanes` of `items` go on, or all that wait.
    fn meet(&mut self, items: &mut [WorkItem], lanes: Option<u64>) {
        self.running.charge(SLOW);
        let (mut shown, mut members, mut all_order) = (Vec::new(), Vec::new(), true);
        for (index, item) in items.iter_mut().enumerate() {
            let awaited = self.awaited(item).filter(|_| lanes.is_none_or(|lanes| lanes >> index & 1 == 1));
            let registers = awaited.map_or(0..0, |(_, run, _)| run.registers());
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
        if let Some(Detector { order, .. }) = self.running.detector.as_mut().filter(|_| all_order) {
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
