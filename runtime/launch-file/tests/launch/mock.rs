//! A driver that records its launches, and lets a function stand in for the kernel.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use kopt_launch::{Device, DeviceInfo, Error, Kernel, Program, Result};
use kopt_runtime::driver::{CacheEntry, Code, Contents, Dispatch, Driver, Function, Marker, Memory, Stream};

/// Allocation `n` is at `SPACING * (n + 1)`.
pub(crate) const SPACING: u64 = 1 << 32;

#[derive(Clone, Default)]
pub(crate) struct Mock {
    pub memory: Arc<Mutex<Vec<Vec<u8>>>>,
    /// The packed arguments of each.
    pub launches: Arc<Mutex<Vec<Vec<u8>>>>,
    pub kernel: Option<fn(&mut [Vec<u8>])>,
}

impl Mock {
    pub(crate) fn device(&self) -> Device {
        Device::new(self.clone())
    }

    fn with<T>(&self, address: u64, size: u64, work: impl FnOnce(&mut [u8]) -> T) -> Result<T> {
        let allocation = &mut self.memory.lock().unwrap()[(address / SPACING - 1) as usize];
        Ok(work(&mut allocation[(address % SPACING) as usize..][..size as usize]))
    }
}

struct Allocation(u64);

impl Memory for Allocation {
    fn address(&self) -> u64 {
        self.0
    }
}

impl Driver for Mock {
    fn info(&self) -> DeviceInfo {
        let mut info = DeviceInfo::new("host", "mock");
        info.subgroup_sizes = vec![8];
        info.limits.block_items = 8;
        info.limits.workgroup_bytes = 2000;
        info
    }

    fn allocate(&self, size: u64, _: Contents<'_>) -> Result<Box<dyn Memory>> {
        if size > 1 << 20 {
            return Err(Error::unavailable("out of memory"));
        }
        let mut memory = self.memory.lock().unwrap();
        memory.push(vec![0; size as usize]);
        Ok(Box::new(Allocation(SPACING * memory.len() as u64)))
    }

    #[expect(unsafe_code, reason = "the trait's method is unsafe")]
    unsafe fn import(&self, _: u64, _: u64) -> Result<Box<dyn Memory>> {
        Err(Error::unavailable("no foreign memory"))
    }

    fn load(&self, _: &Program, _: Option<CacheEntry>) -> Result<Arc<dyn Code>> {
        Ok(Arc::new(self.clone()))
    }

    fn stream(&self) -> Result<Box<dyn Stream>> {
        Ok(Box::new(self.clone()))
    }
}

impl Code for Mock {
    fn function(self: Arc<Self>, _: usize, _: &Kernel) -> Result<Box<dyn Function>> {
        Ok(Box::new(Self::default()))
    }
}

impl Function for Mock {}

impl Stream for Mock {
    fn write(&mut self, to: u64, bytes: &[u8]) -> Result<()> {
        self.with(to, bytes.len() as u64, |place| place.copy_from_slice(bytes))
    }

    fn read(&mut self, from: u64, bytes: &mut [u8]) -> Result<()> {
        self.with(from, bytes.len() as u64, |place| bytes.copy_from_slice(place))
    }

    fn copy(&mut self, to: u64, from: u64, size: u64) -> Result<()> {
        self.write(to, &self.with(from, size, |place| place.to_vec())?)
    }

    fn fill(&mut self, to: u64, size: u64, word: [u8; 4]) -> Result<()> {
        self.write(to, &word.repeat(size as usize / 4))
    }

    fn launch(&mut self, dispatch: &Dispatch<'_>) -> Result<()> {
        self.launches.lock().unwrap().push(dispatch.packed.to_vec());
        self.kernel.inspect(|kernel| kernel(&mut self.memory.lock().unwrap()));
        Ok(())
    }

    /// Launch `n` takes `n` milliseconds.
    fn time(&mut self, dispatch: &Dispatch<'_>) -> Result<Duration> {
        self.launch(dispatch)?;
        Ok(Duration::from_millis(self.launches.lock().unwrap().len() as u64))
    }

    fn mark(&mut self) -> Result<Box<dyn Marker>> {
        Err(Error::unavailable("no events"))
    }

    fn wait_for(&mut self, _: &dyn Marker) -> Result<()> {
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}
