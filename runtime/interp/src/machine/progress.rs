//! Forward progress: when a work-item has to give way to the others, and when it will never end.
//!
//! A work-item runs until it has to wait, so one that spins on a flag would keep its writer from running. Three tests
//! at the back edges of loops stop that. Each finds what those before it cannot, and is slower to.
//!
//! 1. *Cycle detection,* as in Brent's algorithm. If the work-item's registers and stack are as they were at an
//!    earlier back edge, and it has changed no shared memory, it is *blocked*: it repeats itself until another
//!    work-item changes something. This is a proof, so it never disturbs a kernel that does not spin, and a launch
//!    in which all are blocked is a deadlock. It finds `while (!*flag) {}`, and the `for (;;) {}` that an optimizer
//!    makes of that.
//! 2. *Polling.* The work-item has read the same few addresses atomically many times, and done nothing else to global
//!    memory. It finds `while (!atomic_load(flag)) tries++;`, and loops with a barrier in them.
//! 3. *Preemption.* A time slice has passed in which no workgroup finished. For the rest of that sweep over the
//!    resident workgroups, the *overtime*, each work-item gets a short turn. It finds `while (!*flag) tries++;`.
//!    Those turns do not count against the step limit, so a kernel that is only slow gets as far as without them.

use super::report::{Outcome, fault};
use super::{Place, Running, WorkItem};
use crate::cell::Cell;

/// The time slices in the step limit.
const SLICES: u64 = 16;
/// The steps of the shortest turn in overtime.
const LEAST_QUANTUM: u64 = 256;
/// The steps of a turn before a cycle is first looked for, besides [`STEPS_PER_WORD`].
const STEPS_BEFORE_SEARCH: u64 = 1024;
/// The steps that pay for copying or comparing one word of a work-item's state.
const STEPS_PER_WORD: u64 = 64;
/// The polls after which a work-item first gives way. They double each time, up to [`MOST_POLLS`].
const LEAST_POLLS: u32 = 64;
const MOST_POLLS: u32 = 1024;

/// Time, in steps since the launch began.
pub(super) struct Clock {
    pub now: u64,
    /// From when on back edges call [`Running::gives_way`].
    pub alarm: u64,
    /// How often shared memory has changed, or something was printed.
    pub changes: u64,
    /// When the step limit is reached.
    limit: u64,
    slice: u64,
    /// When the slice ends, or in overtime the turn.
    deadline: u64,
    /// The steps of a turn in overtime.
    quantum: u64,
    is_overtime: bool,
    was_overtime: bool,
    turn_start: u64,
    /// When the turn is next searched for a cycle.
    search: u64,
}

impl Clock {
    pub(super) fn new(step_limit: u64, preempts: bool) -> Self {
        Self {
            now: 0,
            alarm: 0,
            changes: 0,
            limit: step_limit,
            slice: if preempts { (step_limit / SLICES).max(1) } else { u64::MAX },
            deadline: 0,
            quantum: 0,
            is_overtime: false,
            was_overtime: false,
            turn_start: 0,
            search: 0,
        }
    }

    pub(super) fn is_overtime(&self) -> bool {
        self.is_overtime
    }

    /// Starts a sweep over workgroups with so many work-items in all.
    pub(super) fn start_sweep(&mut self, items: usize) {
        self.was_overtime |= std::mem::take(&mut self.is_overtime);
        self.deadline = self.now.saturating_add(self.slice);
        self.quantum = (self.slice / items as u64).max(LEAST_QUANTUM);
    }

    /// A workgroup has finished, so the others get a new slice and `step_limit` more steps. In overtime they do not,
    /// or else an endless loop would take a slice for every few workgroups of the grid.
    pub(super) fn renew(&mut self, step_limit: u64) {
        if self.is_overtime {
            return;
        }
        if std::mem::take(&mut self.was_overtime) {
            // The kernel may just be slow, and each preemption makes more workgroups resident.
            self.slice = self.slice.saturating_mul(2);
        }
        self.deadline = self.now.saturating_add(self.slice);
        self.limit = self.now.saturating_add(step_limit);
    }

    pub(super) fn start_turn(&mut self, watch: &Watch) {
        self.turn_start = self.now;
        self.search = self.now + STEPS_BEFORE_SEARCH;
        if self.is_overtime {
            self.deadline = self.now + self.quantum.saturating_sub(watch.overtime);
        }
        self.set_alarm(watch);
    }

    /// Ends a turn that began in overtime.
    pub(super) fn refund_turn(&mut self, watch: &mut Watch, gave_way: bool) {
        let steps = self.now - self.turn_start;
        self.limit = self.limit.saturating_add(steps.min(self.quantum));
        watch.overtime = if gave_way { 0 } else { watch.overtime + steps };
    }

    fn set_alarm(&mut self, watch: &Watch) {
        let is_due = watch.snapshot.is_some() || watch.has_polled_enough();
        self.alarm = if is_due { 0 } else { self.search.min(self.deadline).min(self.limit) };
    }
}

/// What is known about whether one work-item spins.
#[derive(Default)]
pub(super) struct Watch {
    /// Between turns, only a blocked work-item has one.
    pub snapshot: Option<Box<Snapshot>>,
    /// The last different addresses that it has read, from its first atomic or volatile read on.
    recent: [u64; 4],
    /// The atomic and volatile reads since one of those was new.
    pub polls: u32,
    /// How often it has given way for polling.
    yields: u32,
    /// The steps that it has had in overtime since it last gave way.
    overtime: u64,
    /// Whether it is inside an atomic update, where it must not give way.
    pub is_critical: bool,
}

impl Watch {
    /// Notes a read of shared memory, and says whether the work-item should give way at the next back edge.
    #[inline(always)]
    pub(super) fn read(&mut self, address: u64, is_poll: bool) -> bool {
        if !is_poll && self.recent[0] == 0 {
            return false;
        }
        if self.recent.contains(&address) {
            self.polls += u32::from(is_poll);
        } else {
            self.recent = [address, self.recent[0], self.recent[1], self.recent[2]];
            self.polls = 0;
        }
        self.has_polled_enough()
    }

    fn has_polled_enough(&self) -> bool {
        self.polls >= LEAST_POLLS << self.yields.min((MOST_POLLS / LEAST_POLLS).ilog2())
    }

    /// Whether it would only repeat itself if it ran now.
    pub(super) fn is_blocked(&self, clock: &Clock) -> bool {
        self.snapshot.as_ref().is_some_and(|snapshot| snapshot.changes == clock.changes)
    }
}

/// The state of a work-item at the head of a loop.
pub(super) struct Snapshot {
    time: u64,
    /// [`Clock::changes`] at that time.
    changes: u64,
    place: Place,
    registers: Vec<u64>,
    stack: Vec<u8>,
    /// At how many back edges it is compared, which bounds the length of a cycle that it finds.
    comparisons: u64,
    comparisons_left: u64,
}

impl Running<'_, '_> {
    #[inline(always)]
    pub(super) fn charge(&mut self, steps: u64) {
        self.clock.now += steps;
    }

    pub(super) fn check_step_limit(&self) -> Outcome {
        if self.clock.now < self.clock.limit {
            return Ok(());
        }
        let limit = self.machine.options.step_limit;
        fault(format!(
            "no workgroup finished within the step limit of {limit}: the loop may be endless, or else raise `--step-limit`"
        ))
    }

    /// Whether `item`, which has just taken a back edge, ends its turn. `cells` are the registers of its callers and
    /// its own.
    #[cold]
    pub(super) fn gives_way(&mut self, item: &mut WorkItem, cells: [&[Cell]; 2]) -> Outcome<bool> {
        self.check_step_limit()?;
        if item.watch.is_critical {
            return Ok(false);
        }
        if self.repeats_itself(item, cells) {
            item.watch.polls = 0;
            return Ok(true);
        }
        let watch = &mut item.watch;
        if watch.has_polled_enough() {
            watch.polls = 0;
            watch.yields += 1;
        } else if self.clock.now >= self.clock.deadline {
            self.clock.is_overtime = true;
        } else {
            self.clock.set_alarm(watch);
            return Ok(false);
        }
        watch.snapshot = None;
        Ok(true)
    }

    /// Compares `item` with its snapshot, or takes one if that is due.
    fn repeats_itself(&mut self, item: &mut WorkItem, cells: [&[Cell]; 2]) -> bool {
        let registers = || cells.into_iter().flatten().map(|cell| cell.bits);
        let memory = &*self.machine.memory;
        let stack = || item.stack_slots.iter().flat_map(|&(address, _)| memory.contents(address)).copied();
        let clock = &mut self.clock;
        let comparisons = match &mut item.watch.snapshot {
            // It was blocked, and may well be so again with what it has just read.
            Some(snapshot) if snapshot.time < clock.turn_start => snapshot.comparisons,
            Some(snapshot) => {
                let is_current = snapshot.changes == clock.changes;
                if is_current
                    && snapshot.place == item.place
                    && registers().eq(snapshot.registers.iter().copied())
                    && stack().eq(snapshot.stack.iter().copied())
                {
                    return true;
                }
                snapshot.comparisons_left -= 1;
                if !is_current || snapshot.comparisons_left == 0 {
                    item.watch.snapshot = None;
                }
                return false;
            }
            None if clock.now < clock.search => return false,
            None => {
                let steps = clock.now - clock.turn_start;
                let price = STEPS_PER_WORD * (item.registers.end as u64 + item.stack_bytes + 1);
                clock.search = clock.turn_start + price.max(2 * steps);
                if steps < price {
                    return false;
                }
                steps / price + 1
            }
        };
        item.watch.snapshot = Some(Box::new(Snapshot {
            time: clock.now,
            changes: clock.changes,
            place: item.place,
            registers: registers().collect(),
            stack: stack().collect(),
            comparisons,
            comparisons_left: comparisons,
        }));
        false
    }
}
