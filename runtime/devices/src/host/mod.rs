//! The processor that we run on, as a device.

mod counter;
mod image;
mod launch;
mod pages;
mod residency;
mod stream;

use std::sync::Arc;

use image::Image;
use kopt_abi::{DeviceInfo, DriverInfo, Error, Kernel, PAUSE_HOOK, Program, Result, Variable, X86_LEVELS};
use kopt_runtime::driver::{CacheEntry, Code, Contents, Driver, Function, Memory, Stream};
use launch::{Entry, MAX_WORKGROUP_BYTES};
use pages::Pages;
use rayon::{ThreadPool, ThreadPoolBuilder};
use stream::HostStream;

/// The compiler sizes its per-work-item arrays for this many.
const MAX_BLOCK_ITEMS: u32 = 1024;
/// Holds the private and workgroup memory of a workgroup. Pages that are never touched cost nothing.
const STACK_BYTES: usize = 256 << 20;

pub(crate) struct Host {
    /// An index in [`X86_LEVELS`].
    level: usize,
    helpers: Arc<ThreadPool>,
}

impl Host {
    pub(crate) fn open() -> Result<Self> {
        let level = level().ok_or_else(|| Error::unavailable("the host device needs an x86-64 processor"))?;
        let helpers = ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().map_err(no_threads)?;
        Ok(Self { level, helpers: Arc::new(helpers) })
    }
}

fn no_threads(why: impl std::fmt::Display) -> Error {
    let mebibytes = STACK_BYTES >> 20;
    Error::unavailable(format!(
        "the host device cannot start its threads, which reserve {mebibytes} MiB of address space each: {why}"
    ))
}

/// The best level that this processor has.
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

impl Driver for Host {
    fn info(&self) -> DeviceInfo {
        let name = format!("this processor, {} threads", self.helpers.current_num_threads());
        let mut info = DeviceInfo::new("host", name);
        info.driver = DriverInfo::own();
        info.chip = X86_LEVELS[self.level].into();
        info.subgroup_sizes = vec![32, 64, 16, 8, 4, 2, 1];
        info.limits.grid = [i32::MAX as u32; 3];
        info.limits.block = [MAX_BLOCK_ITEMS; 3];
        info.limits.block_items = MAX_BLOCK_ITEMS;
        info.limits.resident_workgroups = residency::MAX_WORKGROUPS;
        info.limits.resident_items = residency::MAX_ITEMS;
        info.limits.workgroup_bytes = MAX_WORKGROUP_BYTES;
        info
    }

    fn allocate(&self, size: u64, _: Contents<'_>) -> Result<Box<dyn Memory>> {
        Ok(Box::new(Pages::new(size)?))
    }

    unsafe fn import(&self, address: u64, _: u64) -> Result<Box<dyn Memory>> {
        Ok(Box::new(crate::HostMemory(address)))
    }

    fn load(&self, program: &Program, _: Option<CacheEntry>) -> Result<Arc<dyn Code>> {
        if !X86_LEVELS[..=self.level].contains(&program.chip.as_str()) {
            let needed = &program.chip;
            let level = X86_LEVELS[self.level];
            return Err(Error::unavailable(format!(
                "the code needs a processor of level {needed}, and this one is {level}; compile with --target=host:{level}"
            )));
        }
        let image = Image::load(&program.code)?;
        if let Some(hook) = image.symbol(PAUSE_HOOK).filter(|&address| image.is_writable(address, 8)) {
            let hook = std::ptr::with_exposed_provenance_mut::<extern "C" fn()>(hook as usize);
            // SAFETY: these bytes are the image's own, and none of its code is running yet.
            unsafe { hook.write_unaligned(residency::pause) };
        }
        Ok(Arc::new(image))
    }

    fn stream(&self) -> Result<Box<dyn Stream>> {
        Ok(Box::new(HostStream::new(self.helpers.clone())?))
    }
}

impl Memory for Pages {
    fn address(&self) -> u64 {
        Self::address(self)
    }
}

impl Code for Image {
    fn function(self: Arc<Self>, _: usize, kernel: &Kernel) -> Result<Box<dyn Function>> {
        let symbol = &kernel.symbol;
        let address = self
            .symbol(symbol)
            .ok_or_else(|| Error::refused(format!("the code has no kernel '{symbol}'")))?;
        // SAFETY: the compiler gives every kernel this signature.
        let entry = unsafe { std::mem::transmute::<usize, Entry>(address as usize) };
        Ok(Box::new(HostFunction { entry, may_spin: self.symbol(PAUSE_HOOK).is_some(), _image: self }))
    }

    fn variable(&self, variable: &Variable) -> Result<u64> {
        let symbol = &variable.symbol;
        let address = self.symbol(symbol).filter(|&address| self.is_writable(address, variable.size));
        address.ok_or_else(|| Error::refused(format!("the code has no variable '{symbol}'")))
    }
}

struct HostFunction {
    entry: Entry,
    may_spin: bool,
    _image: Arc<Image>,
}

impl Function for HostFunction {}
