//! The fixed schedule: whose turn it is.
//!
//! Workgroups run one after another, subgroups likewise, and each work-item runs as far as it can. The next
//! workgroup starts early only once a work-item of the running ones [gives way](super::progress).

use kopt_launch::{Error, Result};

use super::order::View;
use super::report::{Fault, Outcome};
use super::{Machine, Place, Running, Status, WORKGROUP_GAP, WorkItem, Workgroup, unflatten};
use crate::cell::Cell;
use crate::code::{Function, Memory};

/// The most work-items that are under way at once, as on a large GPU.
pub(crate) const MAX_RESIDENT_ITEMS: usize = 1 << 16;

/// The steps that a backward run gets, however few the forward one took.
const LEAST_BACKWARD_STEPS: u64 = 1 << 24;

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
}

/// In which order workgroups, subgroups and lanes take their turns.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Forward,
    Backward,
}

impl Direction {
    fn arrange<T>(self, mut all: impl DoubleEndedIterator<Item = T>) -> impl Iterator<Item = T> {
        std::iter::from_fn(move || if self == Self::Forward { all.next() } else { all.next_back() })
    }
}

struct Scheduler<'m, 'a> {
    running: Running<'m, 'a>,
    kernel: &'m Function,
    arguments: &'m [Argument],
    direction: Direction,
    /// Whether no work-item took a step in the last sweep.
    is_stalled: bool,
    /// The registers of work-items that have finished, for those that start.
    spare_cells: Vec<Vec<Cell>>,
}

impl<'m> Machine<'m, '_> {
    /// Runs the whole grid, whose work-items must be numbered by a `u32`.
    ///
    /// A release and an acquire order accesses only if the schedule lets them meet. In
    /// `data = 1; release(flag);` beside `acquire(flag); use(data);` they do just when the writer runs first. So
    /// a launch in which atomics ordered anything is run again, backward and on a copy, only to look for races.
    pub(crate) fn run(self, function: u32, arguments: &'m [Argument]) -> Result<()> {
        if let Some(why) = &self.code.refusal {
            return Err(Error::refused(why));
        }
        let kernel = &self.code.functions[function as usize];
        let step_limit = self.options.step_limit;
        let copy = (self.options.sanitize && self.code.has_fine_synchronization).then(|| self.memory.clone());
        let mut first = Scheduler::new(self, kernel, arguments, Direction::Forward, step_limit);
        first.run().inspect_err(|_| first.running.release_guards())?;

        let Running { machine, detector, clock, .. } = first.running;
        let depends_on_schedule = detector.is_some_and(|detector| detector.order.depends_on_schedule());
        let (Some(mut memory), true) = (copy, depends_on_schedule) else { return Ok(()) };
        let mut output = Vec::new();
        let machine = Machine { memory: &mut memory, output: &mut output, ..machine };
        // Workgroups that each wait for the one before would spin for very long.
        let budget = clock.now.saturating_mul(4).max(LEAST_BACKWARD_STEPS);
        let mut second = Scheduler::new(machine, kernel, arguments, Direction::Backward, budget);
        second.run().or_else(|fault| if second.running.has_found_race { Err(fault) } else { Ok(()) })
    }
}

impl<'m, 'a> Scheduler<'m, 'a> {
    fn new(
        machine: Machine<'m, 'a>,
        kernel: &'m Function,
        arguments: &'m [Argument],
        direction: Direction,
        step_limit: u64,
    ) -> Self {
        let running = Running::new(machine, step_limit);
        Self { running, kernel, arguments, direction, is_stalled: false, spare_cells: Vec::new() }
    }

    /// Sweeps over the resident workgroups until all have finished.
    fn run(&mut self) -> Result<()> {
        let Machine { grid, block, .. } = self.running.machine;
        let items = block.iter().product::<u32>() as usize;
        let most = (MAX_RESIDENT_ITEMS / items).max(1);
        let mut waiting = self.direction.arrange(0..grid.iter().product()).peekable();
        let mut residents = Vec::new();
        loop {
            // Doubling keeps the time linear when all workgroups wait for the last one.
            for index in waiting.by_ref().take(residents.len().max(1).min(most - residents.len())) {
                residents.push(self.start(index)?);
            }
            if residents.is_empty() {
                return Ok(());
            }
            let start = self.running.clock.now;
            self.running.clock.start_sweep(residents.len() * items);
            for mut resident in std::mem::take(&mut residents) {
                if self.advance(&mut resident)? {
                    self.retire(resident);
                } else {
                    residents.push(resident);
                }
            }
            let was_stalled = std::mem::replace(&mut self.is_stalled, self.running.clock.now == start);
            if was_stalled && self.is_stalled {
                return Err(self.deadlock(&residents[0], waiting.peek().is_some()));
            }
        }
    }

    fn retire(&mut self, resident: Resident) {
        let Running { machine, clock, .. } = &mut self.running;
        resident.group.allocations.iter().for_each(|&address| machine.memory.free(address));
        if self.direction == Direction::Forward {
            clock.renew(machine.options.step_limit);
        }
    }

    fn deadlock(&self, resident: &Resident, is_full: bool) -> Error {
        let blocked = resident.items.iter().find(|item| item.status == Status::Yielded);
        let mut text =
            "endless loop: it changes nothing, and no other work-item can run to end it".to_owned();
        if is_full {
            text += &format!(", as at most {MAX_RESIDENT_ITEMS} are under way at once");
        }
        self.running.machine.report(Fault::Plain(text, None), blocked.expect("a resident has given way"))
    }

    fn start(&mut self, index: u32) -> Result<Resident> {
        let Machine { code, options, grid, block, shared_bytes, globals, .. } = self.running.machine;
        let count: u32 = block.iter().product();
        let item = |linear_id| WorkItem {
            id: unflatten(linear_id, block),
            linear_id,
            place: Place { calls: 0, pc: self.kernel.entry },
            view: View::new(index * count + linear_id, linear_id % options.subgroup_size, index),
            ..WorkItem::default()
        };
        let items: Vec<_> = (0..count).map(item).collect();
        let mut globals = globals.to_vec();
        let mut allocations = Vec::new();
        let mut dynamic = None;
        let mut shift = WORKGROUP_GAP;
        for (address, global) in
            globals.iter_mut().zip(&code.globals).filter(|(_, global)| global.kind == Memory::Workgroup)
        {
            // All declarations of dynamic workgroup memory name the same bytes.
            if let (None, Some(shared)) = (global.size, dynamic) {
                *address = shared;
                continue;
            }
            let size = global.size.unwrap_or(shared_bytes);
            let made = self.running.allocate_uninitialized(shift, size, Memory::Workgroup, global.label, 0);
            *address = made.map_err(|fault| self.running.machine.report(*fault, &items[0]))?;
            shift += size.next_multiple_of(WORKGROUP_GAP) + 2 * WORKGROUP_GAP;
            dynamic = dynamic.or(global.size.is_none().then_some(*address));
            allocations.push(*address);
        }
        Ok(Resident { group: Workgroup { id: unflatten(index, grid), globals, allocations }, items })
    }

    /// Runs a workgroup until it finishes, which gives true, or until it seems to need another.
    fn advance(&mut self, Resident { group, items }: &mut Resident) -> Result<bool> {
        let mut fewest_yielded = usize::MAX;
        loop {
            let changes = self.running.clock.changes;
            for item in items.iter_mut() {
                if item.status == Status::Yielded && !item.watch.is_blocked(&self.running.clock) {
                    item.status = Status::Ready;
                }
            }
            let mut undefined = None;
            match (self.run_to_barrier(items, group, &mut undefined), undefined) {
                (_, Some(undefined)) if !self.running.has_found_race => return Err(undefined),
                (outcome, _) => outcome?,
            }
            let yielded = items.iter().filter(|item| item.status == Status::Yielded).count();
            if yielded > 0 {
                // Work-items that wait for each other go on, one by one, without any other workgroup.
                let clock = &self.running.clock;
                if yielded >= fewest_yielded || clock.changes == changes || clock.is_overtime() {
                    return Ok(false);
                }
                fewest_yielded = yielded;
            } else if items.iter().all(|item| item.status == Status::Finished) {
                return Ok(true);
            } else {
                self.running.meet_in_workgroup(items)?;
            }
        }
    }

    /// Runs each work-item until it finishes, gives way or waits for the workgroup.
    ///
    /// One that uses an undefined value just ends, and the first such fault is left in `undefined`. It may have
    /// read what another is about to write, and then the fault to report is their race.
    fn run_to_barrier(
        &mut self,
        items: &mut [WorkItem],
        group: &Workgroup,
        undefined: &mut Option<Error>,
    ) -> Result<()> {
        let direction = self.direction;
        let size = self.running.machine.options.subgroup_size as usize;
        for lanes in direction.arrange(items.chunks_mut(size)) {
            loop {
                for item in direction.arrange(lanes.iter_mut()).filter(|item| item.status == Status::Ready) {
                    let Err(fault) = self.take_turn(item, group) else { continue };
                    if !matches!(*fault, Fault::Undefined(..)) {
                        return Err(self.running.machine.report(*fault, item));
                    }
                    undefined.get_or_insert_with(|| self.running.machine.report(*fault, item));
                    item.status = Status::Finished;
                }
                if !self.running.meet_in_subgroup(lanes, self.is_stalled)? {
                    break;
                }
                self.is_stalled = false;
            }
        }
        Ok(())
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
}
