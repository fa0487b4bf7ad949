//! The processor that we run on, as a device.
//!
//! A compiled kernel is a C function that runs one whole workgroup. Each core takes workgroups in
//! increasing order, so one that waits for an earlier one never waits for good.

mod image;
mod pages;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use image::Image;
use kopt_launch::{Contents, Device, DeviceInfo, Dispatch, DriverInfo, Error, Program, Result};
use pages::Pages;

/// The compiler sizes its per-work-item arrays for this many.
const MAX_BLOCK_ITEMS: u32 = 1024;
/// Holds the private and workgroup memory of a workgroup. Pages that are never touched cost nothing.
const STACK_BYTES: usize = 256 << 20;
/// How many batches of workgroups a core gets at least, so that all cores finish at about the same time.
const BATCHES_PER_CORE: u64 = 64;
/// The chips that code is compiled for: the levels of the x86-64 ABI, each with more than the last.
const LEVELS: [&str; 4] = ["x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4"];

/// A kernel takes its packed arguments and its place in the launch.
type Entry = unsafe extern "C" fn(arguments: *const u8, workgroup: *const Workgroup);

#[repr(C)]
struct Workgroup {
    dynamic_memory: u64,
    grid: [u32; 3],
    block: [u32; 3],
    id: [u32; 3],
}

pub(crate) fn open(index: usize) -> Result<Box<dyn Device>> {
    if index != 0 {
        return Err(Error::unavailable(format!("there is no host device {index}, only 0")));
    }
    let level = level().ok_or_else(|| Error::unavailable("the host device needs an x86-64 processor"))?;
    let cores = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let cores = cores
        .map_err(|why| Error::unavailable(format!("the host device cannot start its threads: {why}")))?;
    Ok(Box::new(Host { level, cores, images: Vec::new(), buffers: HashMap::new() }))
}

/// The index in [`LEVELS`] of the best one that this processor has.
#[cfg(target_arch = "x86_64")]
fn level() -> Option<usize> {
    macro_rules! has {
        ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
    }
    let steps = [
        has!("cmpxchg16b" "popcnt" "sse3" "ssse3" "sse4.1" "sse4.2"),
        has!("avx" "avx2" "bmi1" "bmi2" "f16c" "fma" "lzcnt" "movbe" "xsave"),
        has!("avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl"),
    ];
    Some(steps.into_iter().take_while(|&has| has).count())
}

#[cfg(not(target_arch = "x86_64"))]
fn level() -> Option<usize> {
    None
}

struct Host {
    level: usize,
    cores: rayon::ThreadPool,
    images: Vec<Image>,
    buffers: HashMap<u64, Pages>,
}

impl Host {
    fn buffer(&mut self, address: u64, len: usize) -> Result<&mut [u8]> {
        let bytes = self.buffers.get_mut(&address).and_then(|pages| pages.bytes().get_mut(..len));
        bytes.ok_or_else(|| crate::no_such_range(address, len))
    }
}

impl Device for Host {
    fn info(&self) -> DeviceInfo {
        let name = format!("this processor, {} threads", self.cores.current_num_threads());
        let mut info = DeviceInfo::new("host", name);
        info.driver = DriverInfo::own();
        info.chip = LEVELS[self.level].into();
        info.subgroup_sizes = vec![32];
        info.limits.grid = [i32::MAX as u32; 3];
        info.limits.block = [MAX_BLOCK_ITEMS; 3];
        info.limits.block_items = MAX_BLOCK_ITEMS;
        info.limits.workgroup_bytes = 16 << 20;
        info
    }

    fn clear(&mut self) {
        self.images.clear();
        self.buffers.clear();
    }

    fn load(&mut self, program: &Program) -> Result<()> {
        if !LEVELS[..=self.level].contains(&program.chip.as_str()) {
            let needed = &program.chip;
            let level = LEVELS[self.level];
            return Err(Error::unavailable(format!(
                "the code needs a processor of level {needed}, and this one is {level}; compile with --target=host:{level}"
            )));
        }
        self.images.push(Image::load(&program.code)?);
        Ok(())
    }

    fn allocate(&mut self, size: u64, _: Contents<'_>) -> Result<u64> {
        let pages = Pages::new(size)?;
        let address = pages.address();
        self.buffers.insert(address, pages);
        Ok(address)
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        self.buffer(address, bytes.len())?.copy_from_slice(bytes);
        Ok(())
    }

    fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<()> {
        bytes.copy_from_slice(self.buffer(address, bytes.len())?);
        Ok(())
    }

    fn launch(&mut self, dispatch: &Dispatch<'_>) -> Result<Duration> {
        let symbol = &dispatch.kernel.symbol;
        let address = self.images.get(dispatch.program).and_then(|image| image.symbol(symbol));
        let address = address.ok_or_else(|| Error::refused(format!("the code has no kernel '{symbol}'")))?;
        let workgroups = dispatch.grid.iter().try_fold(1_u64, |count, &n| count.checked_mul(n.into()));
        let workgroups = workgroups
            .filter(|&count| count < 1 << 62)
            .ok_or_else(|| Error::unavailable("the grid is too large for the host device"))?;
        let packed = dispatch.packed();
        let mut arguments = Pages::new(packed.len() as u64)?;
        arguments.bytes()[..packed.len()].copy_from_slice(&packed);
        let cores = self.cores.current_num_threads();
        let dynamic = (0..cores).map(|_| Pages::new(dispatch.shared_bytes)).collect::<Result<Vec<_>>>()?;
        let dynamic_addresses: Vec<_> = dynamic.iter().map(Pages::address).collect();
        let launch = Launch {
            // SAFETY: the compiler gives every kernel this signature.
            entry: unsafe { std::mem::transmute::<usize, Entry>(address as usize) },
            arguments: arguments.address(),
            dispatch,
            workgroups,
            batch: (workgroups / (cores as u64 * BATCHES_PER_CORE)).max(1),
            next: AtomicU64::new(0),
        };
        let start = Instant::now();
        self.cores.broadcast(|core| launch.work(dynamic_addresses[core.index()]));
        Ok(start.elapsed())
    }
}

/// What the cores share during a launch.
struct Launch<'a> {
    entry: Entry,
    arguments: u64,
    dispatch: &'a Dispatch<'a>,
    workgroups: u64,
    batch: u64,
    next: AtomicU64,
}

impl Launch<'_> {
    /// Runs batches of workgroups until none is left.
    fn work(&self, dynamic_memory: u64) {
        let &Dispatch { grid, block, .. } = self.dispatch;
        let [width, height, _] = grid.map(u64::from);
        loop {
            let first = self.next.fetch_add(self.batch, Ordering::Relaxed);
            if first >= self.workgroups {
                return;
            }
            for n in first..self.workgroups.min(first + self.batch) {
                let id = [n % width, n / width % height, n / width / height].map(|id| id as u32);
                // SAFETY: the arguments are laid out as the kernel expects. What it does with them is up
                // to its author, as on any device.
                unsafe {
                    (self.entry)(self.arguments as *const u8, &Workgroup { dynamic_memory, grid, block, id })
                };
            }
        }
    }
}
