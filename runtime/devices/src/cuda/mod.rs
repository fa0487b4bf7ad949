//! An NVIDIA GPU, through the driver API. The driver compiles the PTX, so no toolkit is needed.

mod api;
mod code;
mod context;
mod image;
mod stream;

use std::ffi::c_int;
use std::sync::{Arc, Mutex};

use api::{Api, text_before_nul};
use code::Module;
use context::Context;
use kopt_abi::image::Layout;
use kopt_abi::{DeviceInfo, DriverInfo, Error, Program, Result};
use kopt_runtime::driver::{CacheEntry, Code, Contents, Driver, Memory, NativeImage, Stream};
use kopt_runtime::lock;
use stream::CudaStream;

use crate::Handle;

/// Volta, which brought the memory model and the subgroup instructions that our PTX uses.
const OLDEST_CHIP: u32 = 70;
/// The workgroup memory that a kernel may declare, on every chip.
const STATIC_WORKGROUP_BYTES: u64 = 48 << 10;

pub(crate) struct Cuda {
    api: &'static Api,
    device: c_int,
    info: DeviceInfo,
    /// Making a context is slow, so listing devices makes none.
    context: Mutex<Option<Arc<Context>>>,
}

impl Cuda {
    pub(crate) fn open(index: usize) -> Result<Self> {
        let api = Api::get()?;
        let mut count = 0;
        let mut device = 0;
        // SAFETY: each call writes one integer.
        unsafe {
            api.cuDeviceGetCount(&mut count).check("be counted")?;
            if index >= count as usize {
                return Err(Error::unavailable(format!(
                    "there is no cuda device {index}: the driver has {count}"
                )));
            }
            api.cuDeviceGet(&mut device, index as c_int).check("be found")?;
        }
        Ok(Self { api, device, info: describe(api, device)?, context: Mutex::default() })
    }

    fn context(&self) -> Result<Arc<Context>> {
        let mut context = lock(&self.context);
        match &*context {
            Some(context) => Ok(context.clone()),
            None => Ok(context.insert(Arc::new(Context::retain(self.api, self.device)?)).clone()),
        }
    }
}

fn describe(api: &Api, device: c_int) -> Result<DeviceInfo> {
    const ACTION: &str = "describe itself";
    let attribute = |attribute| {
        let mut value = 0;
        // SAFETY: it writes one integer.
        unsafe { api.cuDeviceGetAttribute(&mut value, attribute, device) }
            .check(ACTION)
            .map(|()| value as u32)
    };
    let three = |first| Ok::<_, Error>([attribute(first)?, attribute(first + 1)?, attribute(first + 2)?]);
    let mut name = [0_u8; 256];
    let mut version = 0;
    // SAFETY: the buffer is longer than we say, and the version is one integer.
    unsafe {
        api.cuDeviceGetName(name.as_mut_ptr().cast(), name.len() as c_int - 1, device).check(ACTION)?;
        api.cuDriverGetVersion(&mut version).check(ACTION)?;
    }
    let name = text_before_nul(&name);
    let chip = 10 * attribute(api::COMPUTE_CAPABILITY_MAJOR)? + attribute(api::COMPUTE_CAPABILITY_MINOR)?;
    if chip < OLDEST_CHIP {
        return Err(Error::unavailable(format!(
            "the cuda device {name} is sm_{chip}; kopt needs sm_{OLDEST_CHIP}"
        )));
    }
    let mut info = DeviceInfo::new("cuda", name);
    let version = format!("{}.{}", version / 1000, version % 1000 / 10);
    info.driver = DriverInfo::new("CUDA", version, Some(kopt_workarounds::Driver::Ptxas));
    info.chip = format!("sm_{chip}");
    info.subgroup_sizes = vec![32];
    info.limits.grid = three(api::MAX_GRID_DIM_X)?;
    info.limits.block = three(api::MAX_BLOCK_DIM_X)?;
    info.limits.block_items = attribute(api::MAX_THREADS_PER_BLOCK)?;
    info.limits.workgroup_bytes = attribute(api::MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?.into();
    Ok(info)
}

/// The 90 of `sm_90a`.
fn chip_number(chip: &str) -> Option<u32> {
    chip.strip_prefix("sm_")?.trim_end_matches(char::is_alphabetic).parse().ok()
}

/// The device's limit is for dynamic memory, which opts in to it. Only code for one exact chip may declare as much.
fn check_static_memory(program: &Program) -> Result<()> {
    match program.kernels.iter().find(|kernel| kernel.workgroup_bytes > STATIC_WORKGROUP_BYTES) {
        Some(kernel) if !program.chip.ends_with('a') => Err(Error::unavailable(format!(
            "kernel `{}` declares {} bytes of workgroup memory, and {} allows {STATIC_WORKGROUP_BYTES}; \
             only dynamic workgroup memory may be larger",
            kernel.name, kernel.workgroup_bytes, program.chip
        ))),
        _ => Ok(()),
    }
}

impl Driver for Cuda {
    fn info(&self) -> DeviceInfo {
        self.info.clone()
    }

    fn allocate(&self, size: u64, _: Contents<'_>) -> Result<Box<dyn Memory>> {
        let context = self.context()?;
        let mut address = 0;
        // SAFETY: it writes one address.
        context.call(&format!("allocate {size} bytes"), |api| unsafe {
            api.cuMemAlloc_v2(&mut address, size.max(1) as usize)
        })?;
        Ok(Box::new(Allocation { address, owner: Some(context) }))
    }

    unsafe fn import(&self, address: u64, size: u64) -> Result<Box<dyn Memory>> {
        let context = self.context()?;
        for byte in [address, address + size - 1] {
            let mut mapped = 0;
            // SAFETY: it writes one address, and takes any number for one.
            let found = context.call("find memory", |api| unsafe {
                api.cuPointerGetAttribute(&mut mapped, api::POINTER_DEVICE_POINTER, byte)
            });
            if found.is_err() || mapped != byte {
                return Err(Error::refused(format!(
                    "the {size} bytes at {address:#x} are not all memory that the cuda device can reach"
                )));
            }
        }
        Ok(Box::new(Allocation { address, owner: None }))
    }

    fn image(&self, layout: Layout, texels: u64) -> Result<Arc<dyn NativeImage>> {
        Ok(Arc::new(image::Image::new(self.context()?, layout, texels)?))
    }

    fn has_texture_objects(&self) -> bool {
        true
    }

    fn load(&self, program: &Program, cache: Option<CacheEntry>) -> Result<Arc<dyn Code>> {
        if chip_number(&program.chip) > chip_number(&self.info.chip) {
            let DeviceInfo { name, chip, .. } = &self.info;
            return Err(Error::unavailable(format!("the code needs {}, but {name} is {chip}", program.chip)));
        }
        check_static_memory(program)?;
        Ok(Arc::new(Module::load(self.context()?, &program.code, cache)?))
    }

    fn stream(&self) -> Result<Box<dyn Stream>> {
        Ok(Box::new(CudaStream::new(self.context()?)?))
    }

    unsafe fn import_stream(&self, handle: usize) -> Result<Box<dyn Stream>> {
        // SAFETY: the caller's promise.
        Ok(Box::new(unsafe { CudaStream::foreign(self.context()?, Handle(handle)) }?))
    }
}

struct Allocation {
    address: u64,
    /// None for foreign memory.
    owner: Option<Arc<Context>>,
}

impl Memory for Allocation {
    fn address(&self) -> u64 {
        self.address
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        if let Some(context) = &self.owner {
            // SAFETY: the memory is ours, and no command uses it.
            _ = context.call("free memory", |api| unsafe { api.cuMemFree_v2(self.address) });
        }
    }
}
