//! The interpreter as a [`Device`].
//!
//! A command runs during the call that queues it, and what it has to report is kept until the queue is awaited.
//! All programs share one address space.

mod buffers;
mod program;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use kopt_abi::{DeviceInfo, DriverInfo, Error, INTERPRETER, Ir, Program, Result};
use kopt_ir::Body;
use kopt_runtime::driver::{CacheEntry, Code, Contents, Dispatch, Driver, Marker, Memory, Stream, downcast};
use kopt_runtime::{Device, lock};

use self::buffers::Buffers;
use self::program::{Entry, Loaded};
use crate::Suppression;
use crate::machine::Layout;

const MAX_SUBGROUP_SIZE: u32 = 64;

/// How to interpret.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whether to report races, divergent barriers and uses of undefined values. An access out of bounds and a
    /// division by zero are faults either way.
    pub sanitize: bool,
    /// The reports that the sanitizer leaves out.
    pub suppressions: Vec<Suppression>,
    /// How many steps may pass without any workgroup finishing. A simple op is one; a slow one counts for more.
    pub step_limit: u64,
    /// The lanes of a subgroup, from 1 to 64, for the kernels that rely on no size.
    pub subgroup_size: u32,
    /// Whether a long turn is cut short. That makes the order of atomics depend on how many steps the code takes.
    pub(crate) preempts: bool,
    pub(crate) layout: Layout,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            sanitize: true,
            suppressions: Vec::new(),
            step_limit: 1_000_000_000,
            subgroup_size: 32,
            preempts: true,
            layout: Layout::default(),
        }
    }
}

/// Opens the interpreter with these `options`.
pub fn open(options: Options) -> Device {
    Device::new(Interpreter::new(options))
}

/// The kernels of the verified `module`, as a program that the interpreter runs as it stands.
pub fn program(module: Body) -> kopt_ir::Result<Program> {
    let mut program = kopt_describe::describe(&module)?;
    program.ir = Some(Ir::new(module));
    Ok(program)
}

#[derive(Clone)]
pub(crate) struct Interpreter {
    options: Options,
    buffers: Arc<Mutex<Buffers>>,
}

impl Interpreter {
    pub(crate) fn new(options: Options) -> Self {
        let buffers = Arc::new(Mutex::new(Buffers::new(options.sanitize, options.layout)));
        let subgroup_size = options.subgroup_size.clamp(1, MAX_SUBGROUP_SIZE);
        Self { options: Options { subgroup_size, ..options }, buffers }
    }

    /// The undefined bits of each byte of the buffer at `address`. The list is empty if it has none.
    pub(crate) fn undefined_bits(&self, address: u64) -> Vec<u8> {
        match lock(&self.buffers).memory.find(address) {
            Some((allocation, _)) => allocation.shadow.iter().map(|&shadow| shadow as u8).collect(),
            None => Vec::new(),
        }
    }

    fn own(&self, address: u64) -> Box<dyn Memory> {
        Box::new(Allocation { buffers: self.buffers.clone(), address })
    }
}

impl Driver for Interpreter {
    fn info(&self) -> DeviceInfo {
        let usual = self.options.subgroup_size;
        let mut info = DeviceInfo::new(INTERPRETER, "the interpreter");
        info.driver = DriverInfo::own();
        info.subgroup_sizes = vec![usual];
        info.subgroup_sizes
            .extend((0..=MAX_SUBGROUP_SIZE.ilog2()).map(|power| 1 << power).filter(|&size| size != usual));
        info.limits.block_items = 1 << 16;
        info.limits.resident_items = crate::machine::MAX_RESIDENT_ITEMS as u64;
        info
    }

    fn allocate(&self, size: u64, contents: Contents<'_>) -> Result<Box<dyn Memory>> {
        let address = lock(&self.buffers).allocate(size, contents)?;
        Ok(self.own(address))
    }

    fn is_synchronous(&self) -> bool {
        true
    }

    fn sanitizes(&self) -> bool {
        true
    }

    #[expect(unsafe_code, reason = "foreign memory")]
    unsafe fn import(&self, address: u64, size: u64) -> Result<Box<dyn Memory>> {
        // SAFETY: the caller's promise.
        let address = unsafe { lock(&self.buffers).mirror(address, size) }?;
        Ok(self.own(address))
    }

    fn load(&self, program: &Program, _: Option<CacheEntry>) -> Result<Arc<dyn Code>> {
        let module = program.ir.as_ref().and_then(Ir::get::<Body>);
        let module =
            module.ok_or_else(|| Error::refused("the program holds no IR, so it cannot be interpreted"))?;
        Ok(Arc::new(Loaded::new(self.clone(), module)?))
    }

    fn stream(&self) -> Result<Box<dyn Stream>> {
        Ok(Box::new(Immediate { buffers: self.buffers.clone(), output: Vec::new(), fault: None }))
    }
}

struct Allocation {
    buffers: Arc<Mutex<Buffers>>,
    address: u64,
}

impl Memory for Allocation {
    fn address(&self) -> u64 {
        self.address
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        lock(&self.buffers).free(self.address);
    }
}

struct Immediate {
    buffers: Arc<Mutex<Buffers>>,
    output: Vec<u8>,
    fault: Option<Error>,
}

impl Stream for Immediate {
    fn write(&mut self, to: u64, bytes: &[u8]) -> Result<()> {
        lock(&self.buffers).write(to, bytes.len(), |place| place.copy_from_slice(bytes))
    }

    fn read(&mut self, from: u64, bytes: &mut [u8]) -> Result<()> {
        lock(&self.buffers).read(from, bytes)
    }

    fn copy(&mut self, to: u64, from: u64, size: u64) -> Result<()> {
        lock(&self.buffers).copy(to, from, size as usize)
    }

    fn fill(&mut self, to: u64, size: u64, word: [u8; 4]) -> Result<()> {
        lock(&self.buffers).write(to, size as usize, |place| place.as_chunks_mut().0.fill(word))
    }

    fn launch(&mut self, dispatch: &Dispatch<'_>) -> Result<()> {
        let geometry = dispatch.geometry;
        let mut sizes = geometry.grid.iter().chain(&geometry.block);
        if sizes.try_fold(1_u32, |items, &size| items.checked_mul(size)).is_none() {
            let most = u32::MAX;
            return Err(Error::unavailable(format!(
                "the interpreter runs at most {most} work-items in a launch"
            )));
        }
        let (output, outcome) = downcast::<Entry>(dispatch.function).run(dispatch)?;
        self.output.extend(output);
        self.fault = self.fault.take().or(outcome.err());
        Ok(())
    }

    fn mark(&mut self) -> Result<Box<dyn Marker>> {
        Ok(Box::new(Mark(Instant::now())))
    }

    fn wait_for(&mut self, _: &dyn Marker) -> Result<()> {
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        self.fault.take().map_or(Ok(()), Err)
    }

    fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output)
    }
}

struct Mark(Instant);

impl Marker for Mark {
    fn is_reached(&self) -> Result<bool> {
        Ok(true)
    }

    fn wait(&self) -> Result<()> {
        Ok(())
    }

    fn since(&self, earlier: &dyn Marker) -> Result<Duration> {
        Ok(self.0.saturating_duration_since(downcast::<Self>(earlier).0))
    }
}
