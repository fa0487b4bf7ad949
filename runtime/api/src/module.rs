//! Programs on a device.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use kopt_abi::{Data, Error, Program, Result, Variable, find_kernel, find_variable};

use crate::buffer::Backing;
use crate::cache::CacheEntry;
use crate::driver::{Code, Contents, DefaultFloatMode};
use crate::heap::Heaps;
use crate::kernel::Entry;
use crate::reclaim::Resource;
use crate::variants::Variants;
use crate::{BinaryCache, Buffer, Device, HeapMark, Kernel, check, lock};

/// Compiled programs on a device, with their variables and their heap.
///
/// A program goes to the driver when one of its kernels or variables is first asked for. So one that the device
/// cannot run, or that is not needed, costs the others nothing. It is unloaded when the module, its kernels and its
/// variables have been dropped.
pub struct Module {
    device: Device,
    cache: Option<Arc<dyn BinaryCache>>,
    units: Vec<Unit>,
}

struct Unit {
    program: Arc<Program>,
    loaded: Mutex<Option<Arc<Loaded>>>,
}

/// A program that the driver has.
pub(crate) struct Loaded {
    pub device: Device,
    pub program: Arc<Program>,
    pub data: Option<Buffer>,
    pub heaps: Heaps,
    /// One for each kernel, set when it is first asked for.
    pub entries: Box<[OnceLock<Entry>]>,
    /// One for each kernel.
    pub variants: Box<[Variants]>,
    pub code: Arc<dyn Code>,
    pub cache: Option<Arc<dyn BinaryCache>>,
}

impl Module {
    pub(crate) fn new(
        device: &Device,
        programs: impl IntoIterator<Item = Program>,
        cache: Option<Arc<dyn BinaryCache>>,
    ) -> Result<Self> {
        let unit = |program| {
            check::program_suits(device.info(), &program)?;
            Ok(Unit { program: Arc::new(program), loaded: Mutex::default() })
        };
        Ok(Self {
            device: device.clone(),
            cache,
            units: programs.into_iter().map(unit).collect::<Result<_>>()?,
        })
    }

    /// Its device.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The description of each of its kernels.
    pub fn kernels(&self) -> impl Iterator<Item = &kopt_abi::Kernel> {
        self.units.iter().flat_map(|unit| &unit.program.kernels)
    }

    /// The description of each variable that the host may read and write.
    pub fn variables(&self) -> impl Iterator<Item = &Variable> {
        self.units.iter().flat_map(|unit| &unit.program.variables)
    }

    /// The kernel that the source calls `name`, or `module::name`.
    pub fn kernel(&self, name: &str) -> Result<Kernel> {
        let found = find_kernel(name, &self.kernels().collect::<Vec<_>>())?;
        let mut places = self
            .units
            .iter()
            .flat_map(|unit| (0..unit.program.kernels.len()).map(move |index| (unit, index)));
        let (unit, index) = places.nth(found).expect("each kernel has a place");
        Kernel::new(self.load(unit)?, index)
    }

    /// The memory of the variable that the source calls `name`, such as one that is `__device__` or `__constant__`.
    pub fn variable(&self, name: &str) -> Result<Buffer> {
        let found = find_variable(name, &self.variables().collect::<Vec<_>>())?;
        let mut places = self
            .units
            .iter()
            .flat_map(|unit| unit.program.variables.iter().map(move |variable| (unit, variable)));
        let (unit, variable) = places.nth(found).expect("each variable has a place");
        let loaded = self.load(unit)?;
        let address = match (&loaded.data, variable.offset) {
            (Some(data), Some(offset)) => data.slice(offset..)?.slice(..variable.size)?.address(),
            _ => loaded.code.variable(variable)?,
        };
        Ok(Buffer::new(&self.device, name, address, variable.size, Backing::Variable(loaded)))
    }

    /// How much of the device heap its kernels have taken, in the queues that have been awaited.
    pub fn heap_mark(&self) -> HeapMark {
        HeapMark(self.loaded().flat_map(|loaded| loaded.heaps.cursors()).collect())
    }

    /// Frees what its kernels have allocated since `mark`, in the queues that have been awaited. The default mark
    /// frees everything. Otherwise, objects on the heap last as long as the module.
    pub fn release_heap(&self, mark: &HeapMark) {
        self.loaded().for_each(|loaded| loaded.heaps.release(mark));
    }

    fn loaded(&self) -> impl Iterator<Item = Arc<Loaded>> {
        self.units.iter().filter_map(|unit| lock(&unit.loaded).clone())
    }

    fn load(&self, unit: &Unit) -> Result<Arc<Loaded>> {
        let mut loaded = lock(&unit.loaded);
        if let Some(loaded) = &*loaded {
            return Ok(loaded.clone());
        }
        let shared = &self.device.0;
        let program = unit.program.clone();
        check::features(&shared.info, &program)?;
        shared.reclaimer.keep_up(&shared.pool);
        let _mode = DefaultFloatMode::enter();
        let cache = self.cache.clone().map(|cache| CacheEntry::new(cache, &shared.info, &program));
        let new = Loaded {
            device: self.device.clone(),
            code: shared.driver.load(&program, cache)?,
            data: program.data.as_ref().map(|data| self.place(data)).transpose()?,
            heaps: Heaps::default(),
            entries: program.kernels.iter().map(|_| OnceLock::new()).collect(),
            variants: program.kernels.iter().map(|_| Variants::default()).collect(),
            cache: self.cache.clone(),
            program,
        };
        Ok(loaded.insert(Arc::new(new)).clone())
    }

    fn place(&self, data: &Data) -> Result<Buffer> {
        let buffer =
            self.device.allocate_for(Contents::Runtime("the program's data"), data.bytes.len() as u64)?;
        let mut bytes = data.bytes.clone();
        for &offset in &data.relocations {
            let word = bytes.get_mut(offset as usize..).and_then(|rest| rest.first_chunk_mut());
            let word = word.ok_or_else(|| Error::refused("the program has a relocation outside its data"))?;
            *word = u64::from_le_bytes(*word).wrapping_add(buffer.address()).to_le_bytes();
        }
        let queue = self.device.queue()?;
        queue.write(&buffer, &bytes)?;
        queue.wait()?;
        Ok(buffer)
    }
}

impl Drop for Loaded {
    fn drop(&mut self) {
        let shared = &self.device.0;
        let code = Box::new((std::mem::take(&mut self.entries), self.code.clone()));
        shared.reclaimer.retire(Resource::Object(code), &shared.pool);
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kernels: Vec<_> = self.kernels().map(|kernel| &kernel.name).collect();
        f.debug_struct("Module").field("device", &self.device).field("kernels", &kernels).finish()
    }
}
