//! Spreads the workgroups of a launch over the cores.
//!
//! A compiled kernel is a C function that runs one whole workgroup. Each core takes workgroups in increasing order,
//! so one that waits for an earlier one never waits for good; [`Residency`] sees to one that waits for a later one.
//! The queue's own thread starts at once and calls for
//! help. The launch ends with its last workgroup, so a short one does not wait for a helper to wake up.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use kopt_abi::{Error, Result};
use kopt_runtime::Geometry;
use kopt_runtime::driver::Dispatch;
use rayon::ThreadPool;

use super::counter::Counter;
use super::pages::Pages;
use super::residency::Residency;
use super::{HostFunction, STACK_BYTES};

/// The most workgroup memory of a launch.
pub(super) const MAX_WORKGROUP_BYTES: u64 = 16 << 20;
/// How many batches of workgroups a core gets at least, so that all cores finish at about the same time.
const BATCHES_PER_CORE: u64 = 64;

/// A kernel takes its packed arguments and its place in the launch.
pub(super) type Entry = unsafe extern "C" fn(arguments: *const u8, workgroup: *const Workgroup);

#[repr(C)]
pub(super) struct Workgroup {
    dynamic_memory: u64,
    grid: [u32; 3],
    block: [u32; 3],
    id: [u32; 3],
}

/// What the cores share during a launch.
pub(super) struct Launch {
    entry: Entry,
    /// Padding up to `arguments_start`, which is aligned, and then the arguments.
    arguments: Vec<u8>,
    arguments_start: usize,
    geometry: Geometry,
    workgroups: u64,
    batch: u64,
    next: AtomicU64,
    finished: Counter,
    /// How many more threads may join in.
    vacancies: AtomicUsize,
    /// Only for code that may spin.
    pub residency: Option<Residency>,
}

impl Launch {
    pub(super) fn new(function: &HostFunction, dispatch: &Dispatch<'_>, cores: usize) -> Result<Self> {
        let geometry = dispatch.geometry;
        let workgroups = geometry.grid.iter().try_fold(1_u64, |count, &n| count.checked_mul(n.into()));
        let workgroups = workgroups
            .filter(|&count| count < 1 << 62)
            .ok_or_else(|| Error::unavailable("the grid is too large for the host device"))?;
        let align =
            dispatch.kernel.code_params.iter().fold(1, |align, param| align.max(param.align as usize));
        let mut arguments = vec![0; align + dispatch.packed.len()];
        let arguments_start = arguments.as_ptr().addr().next_multiple_of(align) - arguments.as_ptr().addr();
        arguments[arguments_start..][..dispatch.packed.len()].copy_from_slice(dispatch.packed);
        Ok(Self {
            entry: function.entry,
            arguments,
            arguments_start,
            geometry,
            workgroups,
            // A workgroup that waits must not keep others from starting.
            batch: if function.may_spin {
                1
            } else {
                (workgroups / (cores as u64 * BATCHES_PER_CORE)).max(1)
            },
            next: AtomicU64::new(0),
            finished: Counter::default(),
            vacancies: AtomicUsize::new(workgroups.min(cores as u64) as usize - 1),
            residency: function.may_spin.then(|| Residency::new(cores, geometry.block)),
        })
    }

    /// Runs all workgroups, on this thread and on those of `helpers`.
    pub(super) fn run(self, helpers: &ThreadPool) -> Result<()> {
        let dynamic_memory = self.dynamic_memory()?;
        let launch = Arc::new(self);
        if launch.take_vacancy() {
            let launch = launch.clone();
            helpers.spawn(|| launch.help());
        }
        launch.work(dynamic_memory, usize::MAX);
        launch.finished.wait(launch.workgroups);
        Ok(())
    }

    /// How many workgroups no thread has taken yet.
    pub(super) fn unstarted(&self) -> u64 {
        self.workgroups.saturating_sub(self.next.load(Ordering::Relaxed))
    }

    /// Runs one more workgroup on a thread of its own. If the system has none to spare, it is asked again later.
    pub(super) fn start_extra_thread(self: &Arc<Self>, residency: &Residency) {
        let launch = self.clone();
        let run = move || {
            let dynamic_memory = launch.dynamic_memory();
            launch.residency.iter().for_each(Residency::settle);
            if let Ok(dynamic_memory) = dynamic_memory {
                launch.work(dynamic_memory, 1);
            }
        };
        if std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).is_err() {
            residency.settle();
        }
    }

    fn take_vacancy(&self) -> bool {
        self.unstarted() > 0
            && self
                .vacancies
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1))
                .is_ok()
    }

    /// Calls two more helpers while there is work left, and joins in.
    fn help(self: Arc<Self>) {
        for _ in 0..2 {
            if self.take_vacancy() {
                let launch = self.clone();
                rayon::spawn(|| launch.help());
            }
        }
        if let Ok(dynamic_memory) = self.dynamic_memory() {
            self.work(dynamic_memory, usize::MAX);
        }
    }

    /// The address of the calling thread's dynamic workgroup memory. Pages that are never touched cost nothing.
    fn dynamic_memory(&self) -> Result<u64> {
        thread_local!(static MEMORY: OnceCell<Pages> = const { OnceCell::new() });
        MEMORY.with(|memory| match memory.get() {
            Some(pages) => Ok(pages.address()),
            None => pages_apart_from_stack().map(|pages| memory.get_or_init(|| pages).address()),
        })
    }

    /// Runs batches of workgroups until none is left, but no more than `max_batches`.
    fn work(self: &Arc<Self>, dynamic_memory: u64, max_batches: usize) {
        let Geometry { grid, block, .. } = self.geometry;
        let [width, height, _] = grid.map(u64::from);
        let arguments = self.arguments[self.arguments_start..].as_ptr();
        let mut count = 0;
        for _ in 0..max_batches {
            let first = self.next.fetch_add(self.batch, Ordering::Relaxed);
            if first >= self.workgroups {
                break;
            }
            // Dividing for each workgroup would take as long as a small one does.
            let mut id = [first % width, first / width % height, first / width / height].map(|id| id as u32);
            for _ in first..self.workgroups.min(first + self.batch) {
                // SAFETY: the code stays loaded until the last workgroup has finished, and the arguments are laid
                // out as it expects. What it does with them is up to its author, as on any device.
                let run =
                    || unsafe { (self.entry)(arguments, &Workgroup { dynamic_memory, grid, block, id }) };
                match &self.residency {
                    Some(residency) => residency.host(self, run),
                    None => run(),
                }
                count += 1;
                id = following(id, grid);
            }
        }
        self.finished.add(count);
    }
}

/// The id of the next workgroup.
fn following([x, y, z]: [u32; 3], [width, height, _]: [u32; 3]) -> [u32; 3] {
    if x + 1 < width {
        [x + 1, y, z]
    } else if y + 1 < height {
        [0, y + 1, z]
    } else {
        [0, 0, z + 1]
    }
}

/// Room for dynamic workgroup memory. The static memory is on this thread's stack, and the low 32 bits of an address
/// must tell the two apart.
fn pages_apart_from_stack() -> Result<Pages> {
    // Those that are too near stay mapped until the end, so that the next lie elsewhere.
    let mut too_near = Vec::new();
    let stack = (&raw const too_near).addr() as u64;
    loop {
        let pages = Pages::new(MAX_WORKGROUP_BYTES)?;
        let distance = (pages.address().wrapping_sub(stack) as i32).unsigned_abs();
        let is_within_32_bits = pages.address().abs_diff(stack) < 1 << 30;
        if is_within_32_bits || u64::from(distance) > 4 * MAX_WORKGROUP_BYTES {
            return Ok(pages);
        }
        too_near.push(pages);
    }
}
