//! An NVIDIA GPU, through the driver API. The driver compiles the PTX, so no toolkit is needed.
//!
//! The device works in the GPU's primary context, which it shares with the CUDA runtime of a program
//! that embeds it. Memory is plain device memory.

mod driver;

use std::ffi::{CStr, CString, c_int, c_void};
use std::ptr::null_mut;
use std::time::Duration;

use driver::{Driver, Handle};
use kopt_launch::{Contents, Device, DeviceInfo, Dispatch, DriverInfo, Error, Program, Result};

/// Volta, which brought the memory model and the subgroup instructions that our PTX uses.
const OLDEST_CHIP: u32 = 70;
/// The stack that each thread gets for calls. The driver cannot size it for recursion, and gives 1 KiB.
const CALL_STACK_BYTES: usize = 8 << 10;

pub(crate) fn open(index: usize) -> Result<Box<dyn Device>> {
    let driver = Driver::get()?;
    let (mut count, mut device) = (0, 0);
    // SAFETY: each call writes one integer.
    unsafe {
        driver.cuDeviceGetCount(&mut count)?;
        if index >= count as usize {
            return Err(Error::unavailable(format!(
                "there is no cuda device {index}: the driver has {count}"
            )));
        }
        driver.cuDeviceGet(&mut device, index as c_int)?;
    }
    let info = describe(driver, device)?;
    let context = null_mut();
    let modules = Vec::new();
    let events = [null_mut(); 2];
    Ok(Box::new(Cuda { driver, device, info, context, modules, events, allocations: Vec::new() }))
}

fn describe(driver: &Driver, device: c_int) -> Result<DeviceInfo> {
    let attribute = |attribute| {
        let mut value = 0;
        // SAFETY: it writes one integer.
        unsafe { driver.cuDeviceGetAttribute(&mut value, attribute, device) }.map(|()| value as u32)
    };
    let three = |first| Ok::<_, Error>([attribute(first)?, attribute(first + 1)?, attribute(first + 2)?]);
    let mut name = [0_u8; 256];
    // SAFETY: the buffer is longer than we say.
    unsafe { driver.cuDeviceGetName(name.as_mut_ptr().cast(), name.len() as c_int - 1, device) }?;
    let name = text_before_nul(&name);
    let chip =
        10 * attribute(driver::COMPUTE_CAPABILITY_MAJOR)? + attribute(driver::COMPUTE_CAPABILITY_MINOR)?;
    if chip < OLDEST_CHIP {
        return Err(Error::unavailable(format!(
            "the cuda device {name} is sm_{chip}; kopt needs sm_{OLDEST_CHIP}"
        )));
    }
    let mut info = DeviceInfo::new("cuda", name);
    info.chip = format!("sm_{chip}");
    let mut version = 0;
    // SAFETY: it writes one integer.
    unsafe { driver.cuDriverGetVersion(&mut version) }?;
    info.driver = DriverInfo::new(
        "CUDA",
        format!("{}.{}", version / 1000, version % 1000 / 10),
        Some(kopt_workarounds::Driver::Ptxas),
    );
    info.limits.static_workgroup_bytes = attribute(driver::MAX_SHARED_MEMORY_PER_BLOCK)?.into();
    info.subgroup_sizes = vec![32];
    info.limits.grid = three(driver::MAX_GRID_DIM_X)?;
    info.limits.block = three(driver::MAX_BLOCK_DIM_X)?;
    info.limits.block_items = attribute(driver::MAX_THREADS_PER_BLOCK)?;
    info.limits.workgroup_bytes = attribute(driver::MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?.into();
    Ok(info)
}

fn text_before_nul(bytes: &[u8]) -> String {
    CStr::from_bytes_until_nul(bytes).unwrap_or_default().to_string_lossy().into_owned()
}

/// The 90 of `sm_90a`.
fn chip_number(chip: &str) -> Option<u32> {
    chip.strip_prefix("sm_")?.trim_end_matches(char::is_alphabetic).parse().ok()
}

/// The handles are null until they are made. Making a context is slow, so listing devices makes none.
struct Cuda {
    driver: &'static Driver,
    device: c_int,
    info: DeviceInfo,
    context: Handle,
    modules: Vec<Handle>,
    events: [Handle; 2],
    allocations: Vec<u64>,
}

impl Cuda {
    /// Makes our context the calling thread's.
    fn enter(&mut self) -> Result<()> {
        // SAFETY: `drop` releases what is retained here.
        unsafe {
            if self.context.is_null() {
                self.driver.cuDevicePrimaryCtxRetain(&mut self.context, self.device)?;
            }
            self.driver.cuCtxSetCurrent(self.context)
        }
    }

    fn compile(&self, ptx: &CStr) -> Result<Handle> {
        let mut module = null_mut();
        let mut log = vec![0_u8; 16 << 10];
        let options = [driver::JIT_ERROR_LOG_BUFFER, driver::JIT_ERROR_LOG_BUFFER_SIZE];
        let mut values = [log.as_mut_ptr().cast(), (log.len() - 1) as *mut c_void];
        // SAFETY: there are two options with two values, and the log is longer than we say.
        let loaded = unsafe {
            self.driver.cuModuleLoadDataEx(
                &mut module,
                ptx.as_ptr(),
                2,
                options.as_ptr(),
                values.as_mut_ptr(),
            )
        };
        loaded.map(|()| module).map_err(|error| {
            let message = format!("{error}\n{}", text_before_nul(&log)).trim_end().to_owned();
            Error::new(error.kind, message)
        })
    }

    fn function(&self, program: usize, symbol: &str) -> Result<Handle> {
        let missing = || Error::refused(format!("the PTX has no kernel '{symbol}'"));
        let name = CString::new(symbol).map_err(|_| missing())?;
        let mut function = null_mut();
        // SAFETY: the name is a C string, and the driver checks the module.
        unsafe { self.driver.cuModuleGetFunction(&mut function, self.modules[program], name.as_ptr()) }
            .map_err(|_| missing())?;
        Ok(function)
    }

    /// Leaves room for calls beyond the largest frame of a kernel of the program that was loaded last.
    fn reserve_call_stack(&self, program: &Program) -> Result<()> {
        for kernel in &program.kernels {
            let (mut frame, mut stack) = (0, 0);
            // SAFETY: each query writes one integer.
            unsafe {
                self.driver.cuFuncGetAttribute(
                    &mut frame,
                    driver::FUNCTION_LOCAL_SIZE,
                    self.function(self.modules.len() - 1, &kernel.symbol)?,
                )?;
                self.driver.cuCtxGetLimit(&mut stack, driver::LIMIT_STACK_SIZE)?;
                self.driver
                    .cuCtxSetLimit(driver::LIMIT_STACK_SIZE, stack.max(frame as usize + CALL_STACK_BYTES))?;
            }
        }
        Ok(())
    }
}

impl Device for Cuda {
    fn info(&self) -> DeviceInfo {
        self.info.clone()
    }

    fn clear(&mut self) {
        if self.context.is_null() {
            return;
        }
        // SAFETY: all these handles are ours, and are forgotten as they are freed.
        unsafe {
            let _ = self.driver.cuCtxSetCurrent(self.context);
            for address in self.allocations.drain(..) {
                let _ = self.driver.cuMemFree_v2(address);
            }
            for module in self.modules.drain(..) {
                let _ = self.driver.cuModuleUnload(module);
            }
        }
    }

    fn load(&mut self, program: &Program) -> Result<()> {
        if chip_number(&program.chip) > chip_number(&self.info.chip) {
            let DeviceInfo { name, chip, .. } = &self.info;
            return Err(Error::unavailable(format!("the code needs {}, but {name} is {chip}", program.chip)));
        }
        let ptx =
            CString::new(&*program.code).map_err(|_| Error::refused("the program's code is not PTX"))?;
        self.enter()?;
        self.modules.push(self.compile(&ptx)?);
        if ptx.to_string_lossy().contains(".func") {
            self.reserve_call_stack(program)?;
        }
        // SAFETY: each call writes one handle.
        self.events
            .iter_mut()
            .filter(|event| event.is_null())
            .try_for_each(|event| unsafe { self.driver.cuEventCreate(event, 0) })
    }

    fn allocate(&mut self, size: u64, _: Contents<'_>) -> Result<u64> {
        self.enter()?;
        let mut address = 0;
        // SAFETY: it writes one address.
        unsafe { self.driver.cuMemAlloc_v2(&mut address, size.max(1) as usize) }
            .map_err(|why| Error::unavailable(format!("cannot allocate {size} bytes: {why}")))?;
        self.allocations.push(address);
        Ok(address)
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        self.enter()?;
        // SAFETY: the copy reads the slice before it returns, and the driver checks the device's side.
        unsafe { self.driver.cuMemcpyHtoD_v2(address, bytes.as_ptr(), bytes.len()) }
    }

    fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<()> {
        self.enter()?;
        // SAFETY: the copy fills the slice before it returns, and the driver checks the device's side.
        unsafe { self.driver.cuMemcpyDtoH_v2(bytes.as_mut_ptr(), address, bytes.len()) }
    }

    fn launch(&mut self, dispatch: &Dispatch<'_>) -> Result<Duration> {
        self.enter()?;
        let function = self.function(dispatch.program, &dispatch.kernel.symbol)?;
        // PTX has no parameters of size 0.
        let params: Vec<_> = dispatch.slots.iter().filter(|slot| !slot.is_empty()).map(Vec::as_ptr).collect();
        let driver = self.driver;
        let [start, end] = self.events;
        let stream = null_mut();
        let [gx, gy, gz] = dispatch.grid;
        let [bx, by, bz] = dispatch.block;
        let shared = dispatch.shared_bytes as u32;
        let mut milliseconds = 0.0;
        // SAFETY: there is a pointer to enough bytes for each parameter of the kernel.
        unsafe {
            if shared > 0 {
                driver.cuFuncSetAttribute(
                    function,
                    driver::FUNCTION_MAX_DYNAMIC_SHARED_SIZE,
                    shared as c_int,
                )?;
            }
            driver.cuEventRecord(start, stream)?;
            driver.cuLaunchKernel(
                function,
                gx,
                gy,
                gz,
                bx,
                by,
                bz,
                shared,
                stream,
                params.as_ptr(),
                null_mut(),
            )?;
            driver.cuEventRecord(end, stream)?;
            driver.cuEventSynchronize(end)?;
            driver.cuEventElapsedTime(&mut milliseconds, start, end)?;
        }
        Ok(Duration::from_secs_f32(milliseconds.max(0.0) / 1000.0))
    }
}

impl Drop for Cuda {
    fn drop(&mut self) {
        if self.context.is_null() {
            return;
        }
        self.clear();
        // SAFETY: the events and the context are ours. After a fault each call fails, and the release frees all.
        unsafe {
            for event in self.events.into_iter().filter(|event| !event.is_null()) {
                let _ = self.driver.cuEventDestroy_v2(event);
            }
            let _ = self.driver.cuDevicePrimaryCtxRelease_v2(self.device);
        }
    }
}
