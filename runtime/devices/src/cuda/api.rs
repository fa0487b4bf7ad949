//! The part of CUDA's driver API that we call, looked up in `libcuda` at run time.
//!
//! The crate `cudarc` would not serve: it is built for one version of CUDA, panics where the library or a symbol is
//! missing, and leaves its context current on the caller's thread.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::sync::OnceLock;

use kopt_abi::{Error, Result};

use super::image::{ArrayDescriptor, Resource, TextureDescriptor, Transfer};
use crate::Handle;

// `CUdevice_attribute`. Each of the two limits on dimensions is followed by those for y and z.
pub(super) const MAX_THREADS_PER_BLOCK: c_int = 1;
pub(super) const MAX_BLOCK_DIM_X: c_int = 2;
pub(super) const MAX_GRID_DIM_X: c_int = 5;
pub(super) const MULTIPROCESSOR_COUNT: c_int = 16;
pub(super) const COMPUTE_CAPABILITY_MAJOR: c_int = 75;
pub(super) const COMPUTE_CAPABILITY_MINOR: c_int = 76;
pub(super) const MAX_SHARED_MEMORY_PER_BLOCK_OPTIN: c_int = 97;
// `CUjit_option`
pub(super) const JIT_ERROR_LOG_BUFFER: c_int = 5;
pub(super) const JIT_ERROR_LOG_BUFFER_SIZE: c_int = 6;
// `CUjitInputType`
pub(super) const JIT_INPUT_PTX: c_int = 1;
// `CUfunction_attribute`
pub(super) const FUNCTION_MAX_THREADS_PER_BLOCK: c_int = 0;
pub(super) const FUNCTION_LOCAL_SIZE: c_int = 3;
pub(super) const FUNCTION_MAX_DYNAMIC_SHARED_SIZE: c_int = 8;
// `CUpointer_attribute`
pub(super) const POINTER_DEVICE_POINTER: c_int = 3;
// `CUlimit`
pub(super) const LIMIT_STACK_SIZE: c_int = 0;
// `CUstream_flags`
pub(super) const STREAM_NON_BLOCKING: c_uint = 1;

/// A `CUresult`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
#[must_use]
pub(super) struct Status(c_int);

impl Status {
    pub(super) const NOT_READY: Self = Self(600);

    /// Turns a failure into an error that says which `action` failed.
    #[inline]
    pub(super) fn check(self, action: &str) -> Result<()> {
        if self.0 == 0 { Ok(()) } else { Err(self.error(Api::get()?, action)) }
    }

    #[cold]
    fn error(self, api: &Api, action: &str) -> Error {
        const INVALID_IMAGE: c_int = 200;
        const INVALID_PTX: c_int = 218;
        const ILLEGAL_ADDRESS: c_int = 700;
        const LAUNCH_TIMEOUT: c_int = 702;
        const ASSERT: c_int = 710;
        const HARDWARE_STACK_ERROR: c_int = 714;
        const LAUNCH_FAILED: c_int = 719;

        let mut text = std::ptr::null();
        // SAFETY: the driver gives a static string, or leaves null for a status that it does not know.
        let text = unsafe {
            _ = api.cuGetErrorString(self, &mut text);
            if text.is_null() { "unknown error".into() } else { CStr::from_ptr(text).to_string_lossy() }
        };
        match self.0 {
            ILLEGAL_ADDRESS | LAUNCH_TIMEOUT | ASSERT | HARDWARE_STACK_ERROR..=LAUNCH_FAILED => {
                Error::fault(format!(
                    "the kernel faulted on the cuda device: {text}; --device=interp may find the source line"
                ))
            }
            INVALID_IMAGE | INVALID_PTX => Error::refused(format!("the cuda driver refuses the PTX: {text}")),
            status => Error::unavailable(format!("the cuda device could not {action}: {text} ({status})")),
        }
    }
}

kopt_dynlib::c_functions! {
    /// The open driver.
    pub(super) struct Api {
        fn cuInit(flags: c_uint) -> Status;
        fn cuGetErrorString(status: Status, text: *mut *const c_char) -> Status;
        fn cuDriverGetVersion(version: *mut c_int) -> Status;
        fn cuDeviceGetCount(count: *mut c_int) -> Status;
        fn cuDeviceGet(device: *mut c_int, ordinal: c_int) -> Status;
        fn cuDeviceGetName(name: *mut c_char, len: c_int, device: c_int) -> Status;
        fn cuDeviceGetAttribute(value: *mut c_int, attribute: c_int, device: c_int) -> Status;
        fn cuDevicePrimaryCtxRetain(context: *mut Handle, device: c_int) -> Status;
        fn cuDevicePrimaryCtxRelease_v2(device: c_int) -> Status;
        fn cuCtxPushCurrent_v2(context: Handle) -> Status;
        fn cuCtxPopCurrent_v2(context: *mut Handle) -> Status;
        fn cuCtxGetCurrent(context: *mut Handle) -> Status;
        fn cuCtxGetLimit(value: *mut usize, limit: c_int) -> Status;
        fn cuCtxSetLimit(limit: c_int, value: usize) -> Status;
        fn cuLinkCreate_v2(count: c_uint, options: *const c_int, values: *mut usize, link: *mut Handle) -> Status;
        fn cuLinkAddData_v2(
            link: Handle, kind: c_int, data: *const u8, size: usize, name: *const c_char, count: c_uint,
            options: *const c_int, values: *mut usize,
        ) -> Status;
        fn cuLinkComplete(link: Handle, cubin: *mut *const u8, size: *mut usize) -> Status;
        fn cuLinkDestroy(link: Handle) -> Status;
        fn cuModuleLoadDataEx(
            module: *mut Handle, image: *const u8, count: c_uint, options: *const c_int, values: *mut usize,
        ) -> Status;
        fn cuModuleUnload(module: Handle) -> Status;
        fn cuModuleGetFunction(function: *mut Handle, module: Handle, name: *const c_char) -> Status;
        fn cuModuleGetGlobal_v2(address: *mut u64, size: *mut usize, module: Handle, name: *const c_char) -> Status;
        fn cuFuncGetAttribute(value: *mut c_int, attribute: c_int, function: Handle) -> Status;
        fn cuFuncSetAttribute(function: Handle, attribute: c_int, value: c_int) -> Status;
        fn cuOccupancyMaxPotentialBlockSize(
            workgroups: *mut c_int, items: *mut c_int, function: Handle, bytes_of_block: *const c_void,
            shared_bytes: usize, most_items: c_int,
        ) -> Status;
        fn cuOccupancyMaxActiveBlocksPerMultiprocessor(
            workgroups: *mut c_int, function: Handle, items: c_int, shared_bytes: usize,
        ) -> Status;
        fn cuMemAlloc_v2(address: *mut u64, size: usize) -> Status;
        fn cuMemFree_v2(address: u64) -> Status;
        fn cuPointerGetAttribute(value: *mut u64, attribute: c_int, address: u64) -> Status;
        fn cuMemcpyHtoDAsync_v2(to: u64, from: *const u8, size: usize, stream: Handle) -> Status;
        fn cuMemcpyDtoHAsync_v2(to: *mut u8, from: u64, size: usize, stream: Handle) -> Status;
        fn cuMemcpyDtoDAsync_v2(to: u64, from: u64, size: usize, stream: Handle) -> Status;
        fn cuMemsetD32Async(to: u64, word: u32, count: usize, stream: Handle) -> Status;
        fn cuArray3DCreate_v2(array: *mut Handle, descriptor: *const ArrayDescriptor) -> Status;
        fn cuArrayDestroy(array: Handle) -> Status;
        fn cuMemcpy3DAsync_v2(transfer: *const Transfer, stream: Handle) -> Status;
        fn cuTexObjectCreate(
            object: *mut u64, resource: *const Resource, texture: *const TextureDescriptor, view: *const c_void,
        ) -> Status;
        fn cuTexObjectDestroy(object: u64) -> Status;
        fn cuSurfObjectCreate(object: *mut u64, resource: *const Resource) -> Status;
        fn cuSurfObjectDestroy(object: u64) -> Status;
        fn cuStreamCreate(stream: *mut Handle, flags: c_uint) -> Status;
        fn cuStreamDestroy_v2(stream: Handle) -> Status;
        fn cuStreamGetCtx(stream: Handle, context: *mut Handle) -> Status;
        fn cuStreamSynchronize(stream: Handle) -> Status;
        fn cuStreamWaitEvent(stream: Handle, event: Handle, flags: c_uint) -> Status;
        fn cuEventCreate(event: *mut Handle, flags: c_uint) -> Status;
        fn cuEventDestroy_v2(event: Handle) -> Status;
        fn cuEventRecord(event: Handle, stream: Handle) -> Status;
        fn cuEventQuery(event: Handle) -> Status;
        fn cuEventSynchronize(event: Handle) -> Status;
        fn cuEventElapsedTime(milliseconds: *mut f32, start: Handle, end: Handle) -> Status;
        fn cuLaunchCooperativeKernel(
            function: Handle, grid_x: c_uint, grid_y: c_uint, grid_z: c_uint, block_x: c_uint, block_y: c_uint,
            block_z: c_uint, shared_bytes: c_uint, stream: Handle, params: *const usize,
        ) -> Status;
        fn cuLaunchKernel(
            function: Handle, grid_x: c_uint, grid_y: c_uint, grid_z: c_uint, block_x: c_uint, block_y: c_uint,
            block_z: c_uint, shared_bytes: c_uint, stream: Handle, params: *const usize, extra: *mut *mut c_void,
        ) -> Status;
    }
}

impl Api {
    /// Opens and initializes the driver, once for the process.
    pub(super) fn get() -> Result<&'static Self> {
        static API: OnceLock<Result<Api>> = OnceLock::new();
        // SAFETY: loading runs the initializers of the system's driver, whose functions are those of `cuda.h`.
        let open = || unsafe {
            let api = libloading::Library::new("libcuda.so.1")
                .and_then(|library| Self::look_up(crate::symbols(library)))
                .map_err(|why| {
                    Error::unavailable(format!("no cuda device: NVIDIA's driver is needed ({why})"))
                })?;
            match api.cuInit(0) {
                Status(0) => Ok(api),
                status => Err(status.error(&api, "start")),
            }
        };
        API.get_or_init(open).as_ref().map_err(Clone::clone)
    }
}

pub(super) fn text_before_nul(bytes: &[u8]) -> String {
    CStr::from_bytes_until_nul(bytes).unwrap_or_default().to_string_lossy().into_owned()
}
