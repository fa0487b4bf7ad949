//! The machine that runs [register code](crate::code), and the sanitizer within it.
//!
//! It runs one work-item at a time, on one thread, in an order that depends on the launch alone.

mod access;
mod calls;
mod evaluate;
mod execute;
mod meet;
mod memory;
mod order;
mod print;
mod progress;
mod race;
mod report;
mod schedule;
mod silence;

use std::rc::Rc;

use indexmap::IndexSet;
use kopt_ir::Context;
use rustc_hash::FxBuildHasher;

pub(crate) use self::memory::{AddressSpace, Layout, MAX_LIVE_BYTES};
use self::order::{Order, View};
use self::progress::{Clock, Watch};
use self::race::Detector;
pub(crate) use self::schedule::{Argument, MAX_RESIDENT_ITEMS};
use self::silence::{RecentReads, Silencer};
use crate::Options;
use crate::cell::{Cell, GARBAGE, POISON};
use crate::code::{Code, Pc};
use crate::integer::mask;

/// An instruction, and the calls that led to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
struct Place {
    /// 0 in the kernel itself; else one more than the index of the call in [`Tables::calls`].
    calls: u32,
    pc: Pc,
}

/// Why some bits are undefined.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cause {
    /// They were read from the allocation with this label.
    Uninitialized(u32),
    /// They come from a `mem.undef`.
    Undef,
    Poison(&'static str),
}

/// What [`Place`]s and origins are numbers for. Memory outlasts a launch, so these do too.
#[derive(Default)]
pub(crate) struct Tables {
    calls: IndexSet<Place, FxBuildHasher>,
    /// Origin `n`, without its [`POISON`] bit, is at index `n - 1`.
    origins: IndexSet<(Cause, Place), FxBuildHasher>,
}

impl Tables {
    fn origin(&mut self, cause: Cause, place: Place) -> u32 {
        let number = (self.origins.insert_full((cause, place)).0 + 1).min(POISON as usize - 1) as u32;
        if matches!(cause, Cause::Poison(_)) { number | POISON } else { number }
    }

    fn cause(&self, origin: u32) -> Option<(Cause, Place)> {
        self.origins.get_index(((origin & !POISON) as usize).wrapping_sub(1)).copied()
    }

    fn undefined(&mut self, width: u8, cause: Cause, place: Place) -> Cell {
        Cell::spoilt(GARBAGE & mask(width), width, self.origin(cause, place))
    }

    fn poison(&mut self, width: u8, why: &'static str, place: Place) -> Cell {
        self.undefined(width, Cause::Poison(why), place)
    }
}

/// One launch in progress.
pub(crate) struct Machine<'m, 'a> {
    pub cx: &'m Context,
    pub code: &'m Code<'a>,
    pub options: &'m Options,
    pub memory: &'m mut AddressSpace,
    pub tables: &'m mut Tables,
    pub output: &'m mut Vec<u8>,
    /// The address of each global outside workgroup memory.
    pub globals: &'m [u64],
    pub kernel: &'m str,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u64,
}

/// A [`Machine`], with what changes as it runs.
struct Running<'m, 'a> {
    machine: Machine<'m, 'a>,
    /// Present when sanitizing.
    detector: Option<Detector>,
    silencer: Silencer,
    /// Whether the fault that ends the run is a race.
    has_found_race: bool,
    /// The address of each guard of an initializer that was taken.
    claims: Vec<u64>,
    clock: Clock,
    scratch: Vec<Cell>,
}

impl<'m, 'a> Running<'m, 'a> {
    fn new(machine: Machine<'m, 'a>, step_limit: u64) -> Self {
        let Machine { options, code, block, .. } = machine;
        let order = || Order::new(block.iter().product(), options.subgroup_size);
        let detector = options.sanitize.then(|| Detector::new(order(), code.has_fine_synchronization));
        Self {
            machine,
            detector,
            silencer: Silencer::default(),
            has_found_race: false,
            claims: Vec::new(),
            clock: Clock::new(step_limit, options.preempts),
            scratch: Vec::new(),
        }
    }

    /// Frees the guards of the initializers that were cut short. The first byte of a guard says that its own is done.
    fn release_guards(&mut self) {
        for &guard in &self.claims {
            if let Some((allocation, offset)) = self.machine.memory.find(guard)
                && let Some(word @ [0, ..]) = allocation.bytes.get_mut(offset as usize..offset as usize + 4)
            {
                word.fill(0);
            }
        }
    }
}

/// The least distance between the low 32 bits of the addresses of two workgroup variables, and their alignment.
const WORKGROUP_GAP: u64 = 1 << 17;

/// What the work-items of a workgroup share.
#[derive(Default)]
struct Workgroup {
    id: [u32; 3],
    /// The address of every global, as this workgroup sees it.
    globals: Vec<u64>,
    /// The address of each allocation in its workgroup memory. Their low 32 bits ascend.
    allocations: Vec<u64>,
}

impl Workgroup {
    /// The address that `number` stands for. If it has lost its high bits, it gets those of the last allocation that
    /// does not start far above it.
    fn address(&self, number: u64) -> u64 {
        if number == 0 || number >> 32 != 0 {
            return number;
        }
        let low = |address: u64| address & u64::from(u32::MAX);
        let reached = self.allocations.partition_point(|&start| low(start) <= number + WORKGROUP_GAP / 2);
        self.allocations[..reached].last().map_or(number, |&start| start - low(start) + number)
    }
}

/// What some work-items showed each other.
struct Meeting {
    /// The lanes that were there; all ones for a workgroup.
    lanes: u64,
    /// By lane or linear id; empty for one that was absent.
    shown: Vec<smallvec::SmallVec<[Cell; 1]>>,
}

/// A call that has not returned.
struct Frame {
    call: Place,
    registers: std::ops::Range<usize>,
    stack_slots: usize,
}

/// Why a work-item's turn ended.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Status {
    #[default]
    Ready,
    /// It gave way, since it may be [waiting for another](progress).
    Yielded,
    /// It is at an [`Inst::Meet`](crate::code::Inst::Meet).
    Waiting,
    Finished,
}

#[derive(Default)]
struct WorkItem {
    id: [u32; 3],
    linear_id: u32,
    status: Status,
    place: Place,
    /// The registers of all its calls. Empty before it starts.
    cells: Vec<Cell>,
    /// Those of the innermost call.
    registers: std::ops::Range<usize>,
    frames: Vec<Frame>,
    /// The address and size of each.
    stack_slots: Vec<(u64, u64)>,
    stack_bytes: u64,
    meeting: Option<Rc<Meeting>>,
    view: View,
    watch: Watch,
    recent: RecentReads,
}

/// The position of element `index` in a box of `extent`, with x varying fastest.
fn unflatten(index: u32, [x, y, _]: [u32; 3]) -> [u32; 3] {
    [index % x, index / x % y, index / x / y]
}
