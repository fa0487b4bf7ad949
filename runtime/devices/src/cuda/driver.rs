//! The part of CUDA's driver API that we call, looked up in `libcuda` at run time.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::sync::OnceLock;

use kopt_launch::{Error, Result};

/// An opaque handle: a context, module, function, stream or event.
pub(super) type Handle = *mut c_void;

// `CUdevice_attribute`. Each of the two limits on dimensions is followed by those for y and z.
pub(super) const MAX_THREADS_PER_BLOCK: c_int = 1;
pub(super) const MAX_BLOCK_DIM_X: c_int = 2;
pub(super) const MAX_GRID_DIM_X: c_int = 5;
pub(super) const MAX_SHARED_MEMORY_PER_BLOCK: c_int = 8;
pub(super) const COMPUTE_CAPABILITY_MAJOR: c_int = 75;
pub(super) const COMPUTE_CAPABILITY_MINOR: c_int = 76;
pub(super) const MAX_SHARED_MEMORY_PER_BLOCK_OPTIN: c_int = 97;
// `CUjit_option`
pub(super) const JIT_ERROR_LOG_BUFFER: c_int = 5;
pub(super) const JIT_ERROR_LOG_BUFFER_SIZE: c_int = 6;
// `CUfunction_attribute`
pub(super) const FUNCTION_LOCAL_SIZE: c_int = 3;
pub(super) const FUNCTION_MAX_DYNAMIC_SHARED_SIZE: c_int = 8;
// `CUlimit`
pub(super) const LIMIT_STACK_SIZE: c_int = 0;

// `CUresult`
const INVALID_IMAGE: c_int = 200;
const INVALID_PTX: c_int = 218;
const ILLEGAL_ADDRESS: c_int = 700;
const LAUNCH_TIMEOUT: c_int = 702;
const ASSERT: c_int = 710;
const HARDWARE_STACK_ERROR: c_int = 714;
const LAUNCH_FAILED: c_int = 719;

macro_rules! driver_functions {
    ($(fn $name:ident($($arg:ident: $ty:ty),*);)*) => {
        /// The open driver. Each method is the C function of its name, with the status made a `Result`.
        #[allow(non_snake_case)]
        pub(super) struct Driver {
            describe: unsafe extern "C" fn(c_int, *mut *const c_char) -> c_int,
            $($name: unsafe extern "C" fn($($ty),*) -> c_int,)*
            _library: libloading::Library,
        }

        #[allow(non_snake_case, clippy::too_many_arguments)]
        impl Driver {
            fn look_up(library: libloading::Library) -> Result<Self, libloading::Error> {
                // SAFETY: the signatures are those of `cuda.h`, and the library stays open beside them.
                unsafe {
                    Ok(Self {
                        describe: *library.get(b"cuGetErrorString")?,
                        $($name: *library.get(stringify!($name).as_bytes())?,)*
                        _library: library,
                    })
                }
            }

            $(pub(super) unsafe fn $name(&self, $($arg: $ty),*) -> Result<()> {
                // SAFETY: the caller keeps the contract of the C function.
                self.check(stringify!($name), unsafe { (self.$name)($($arg),*) })
            })*
        }
    };
}

driver_functions! {
    fn cuInit(flags: c_uint);
    fn cuDriverGetVersion(version: *mut c_int);
    fn cuDeviceGetCount(count: *mut c_int);
    fn cuDeviceGet(device: *mut c_int, ordinal: c_int);
    fn cuDeviceGetName(name: *mut c_char, len: c_int, device: c_int);
    fn cuDeviceGetAttribute(value: *mut c_int, attribute: c_int, device: c_int);
    fn cuDevicePrimaryCtxRetain(context: *mut Handle, device: c_int);
    fn cuDevicePrimaryCtxRelease_v2(device: c_int);
    fn cuCtxSetCurrent(context: Handle);
    fn cuCtxGetLimit(value: *mut usize, limit: c_int);
    fn cuCtxSetLimit(limit: c_int, value: usize);
    fn cuModuleLoadDataEx(module: *mut Handle, image: *const c_char, count: c_uint, options: *const c_int, values: *mut *mut c_void);
    fn cuModuleUnload(module: Handle);
    fn cuModuleGetFunction(function: *mut Handle, module: Handle, name: *const c_char);
    fn cuFuncGetAttribute(value: *mut c_int, attribute: c_int, function: Handle);
    fn cuFuncSetAttribute(function: Handle, attribute: c_int, value: c_int);
    fn cuMemAlloc_v2(address: *mut u64, size: usize);
    fn cuMemFree_v2(address: u64);
    fn cuMemcpyHtoD_v2(to: u64, from: *const u8, size: usize);
    fn cuMemcpyDtoH_v2(to: *mut u8, from: u64, size: usize);
    fn cuEventCreate(event: *mut Handle, flags: c_uint);
    fn cuEventDestroy_v2(event: Handle);
    fn cuEventRecord(event: Handle, stream: Handle);
    fn cuEventSynchronize(event: Handle);
    fn cuEventElapsedTime(milliseconds: *mut f32, start: Handle, end: Handle);
    fn cuLaunchKernel(
        function: Handle, grid_x: c_uint, grid_y: c_uint, grid_z: c_uint, block_x: c_uint, block_y: c_uint,
        block_z: c_uint, shared_bytes: c_uint, stream: Handle, params: *const *const u8, extra: *mut *mut c_void
    );
}

impl Driver {
    /// Opens and initializes the driver, once for the process.
    pub(super) fn get() -> Result<&'static Self> {
        static DRIVER: OnceLock<Result<Driver>> = OnceLock::new();
        let open = || {
            // SAFETY: loading runs the initializers of the system's driver.
            let driver =
                unsafe { libloading::Library::new("libcuda.so.1") }.and_then(Self::look_up).map_err(
                    |why| Error::unavailable(format!("no cuda device: NVIDIA's driver is needed ({why})")),
                )?;
            // SAFETY: the flags must be 0, and are.
            unsafe { driver.cuInit(0) }.map(|()| driver)
        };
        DRIVER.get_or_init(open).as_ref().map_err(Clone::clone)
    }

    fn check(&self, call: &str, status: c_int) -> Result<()> {
        if status == 0 {
            return Ok(());
        }
        let mut text = std::ptr::null();
        // SAFETY: the driver gives a static string, or leaves null for a status that it does not know.
        let text = unsafe {
            (self.describe)(status, &mut text);
            if text.is_null() { "unknown error".into() } else { CStr::from_ptr(text).to_string_lossy() }
        };
        Err(match status {
            ILLEGAL_ADDRESS | LAUNCH_TIMEOUT | ASSERT | HARDWARE_STACK_ERROR..=LAUNCH_FAILED => {
                Error::fault(format!(
                    "the kernel faulted on the cuda device: {text}; --device=interp may find the source line"
                ))
            }
            INVALID_IMAGE | INVALID_PTX => Error::refused(format!("the cuda driver refuses the PTX: {text}")),
            _ => Error::unavailable(format!("cuda device: {text} ({call} gave {status})")),
        })
    }
}
