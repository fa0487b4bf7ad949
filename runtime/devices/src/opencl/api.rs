//! The few OpenCL entry points that the device needs, from a loader that is opened at run time.

use std::ffi::{c_char, c_void};
use std::path::PathBuf;
use std::ptr::null_mut;
use std::sync::OnceLock;

use kopt_abi::{Error, Result};
use libloading::Library;

use super::image::Descriptor;
use crate::Handle;

pub(super) const DEVICE_TYPE_ALL: u64 = 0xFFFF_FFFF;
pub(super) const DEVICE_TYPE_GPU: u64 = 1 << 2;
pub(super) const ATOMIC_ORDER_ACQ_REL: u64 = 1 << 1;
pub(super) const ATOMIC_ORDER_SEQ_CST: u64 = 1 << 2;
pub(super) const ATOMIC_SCOPE_DEVICE: u64 = 1 << 5;
pub(super) const DEVICE_TYPE: u32 = 0x1000;
pub(super) const DEVICE_MAX_COMPUTE_UNITS: u32 = 0x1002;
pub(super) const DEVICE_IMAGE_SUPPORT: u32 = 0x1016;
pub(super) const DEVICE_MAX_READ_WRITE_IMAGE_ARGS: u32 = 0x104C;
pub(super) const DEVICE_MAX_WORK_GROUP_SIZE: u32 = 0x1004;
pub(super) const DEVICE_MAX_WORK_ITEM_SIZES: u32 = 0x1005;
pub(super) const DEVICE_ADDRESS_BITS: u32 = 0x100D;
pub(super) const DEVICE_MAX_MEM_ALLOC_SIZE: u32 = 0x1010;
pub(super) const DEVICE_SINGLE_FP_CONFIG: u32 = 0x101B;
pub(super) const DEVICE_HALF_FP_CONFIG: u32 = 0x1033;
pub(super) const DEVICE_LOCAL_MEM_SIZE: u32 = 0x1023;
pub(super) const DEVICE_NAME: u32 = 0x102B;
pub(super) const DEVICE_VENDOR: u32 = 0x102C;
pub(super) const DRIVER_VERSION: u32 = 0x102D;
pub(super) const DEVICE_VERSION: u32 = 0x102F;
pub(super) const DEVICE_EXTENSIONS: u32 = 0x1030;
pub(super) const DEVICE_SVM_CAPABILITIES: u32 = 0x1053;
pub(super) const DEVICE_IL_VERSION: u32 = 0x105B;
pub(super) const DEVICE_ATOMIC_MEMORY_CAPABILITIES: u32 = 0x1063;
pub(super) const DEVICE_ATOMIC_FENCE_CAPABILITIES: u32 = 0x1064;
pub(super) const DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT: u32 = 0x1069;
pub(super) const DEVICE_SUB_GROUP_SIZES_INTEL: u32 = 0x4108;
pub(super) const DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES: u32 = 0x4231;
pub(super) const DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES: u32 = 0x4232;
pub(super) const FP_DENORM: u64 = 1;
pub(super) const FP_CORRECTLY_ROUNDED_DIVIDE_SQRT: u64 = 1 << 7;
pub(super) const FP_ATOMIC_ADD_GLOBAL_AND_LOCAL: u64 = 1 << 1 | 1 << 17;
pub(super) const QUEUE_PROPERTIES: u64 = 0x1093;
pub(super) const QUEUE_PROFILING_ENABLE: u64 = 1 << 1;
pub(super) const MEM_READ_WRITE: u64 = 1;
pub(super) const MEM_SVM_FINE_GRAIN_BUFFER: u64 = 1 << 10;
pub(super) const SVM_FINE_GRAIN_SYSTEM: u64 = 1 << 2;
pub(super) const PROGRAM_BINARY_SIZES: u32 = 0x1165;
pub(super) const PROGRAM_BINARIES: u32 = 0x1166;
pub(super) const PROGRAM_BUILD_LOG: u32 = 0x1183;
pub(super) const KERNEL_WORK_GROUP_SIZE: u32 = 0x11B0;
pub(super) const KERNEL_EXEC_INFO_SVM_PTRS: u32 = 0x11B6;
pub(super) const KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE: u32 = 0x2033;
pub(super) const EVENT_COMMAND_EXECUTION_STATUS: u32 = 0x11D3;
pub(super) const PROFILING_COMMAND_START: u32 = 0x1282;
pub(super) const PROFILING_COMMAND_END: u32 = 0x1283;

const LOADERS: [&str; 3] = ["libOpenCL.so.1", "libOpenCL.so", "OpenCL.dll"];

kopt_dynlib::c_functions! {
    /// The loader. A `usize` in place of a pointer is an address in shared virtual memory.
    pub(super) struct Api {
        fn clGetPlatformIDs(room: u32, to: *mut Handle, count: *mut u32) -> i32;
        fn clGetDeviceIDs(platform: Handle, kind: u64, room: u32, to: *mut Handle, count: *mut u32) -> i32;
        fn clGetDeviceInfo(device: Handle, what: u32, room: usize, to: *mut c_void, size: *mut usize) -> i32;
        fn clCreateContext(
            properties: *const isize, count: u32, devices: *const Handle, callback: *const c_void, user: *mut c_void,
            status: *mut i32,
        ) -> Handle;
        fn clReleaseContext(context: Handle) -> i32;
        fn clCreateCommandQueueWithProperties(
            context: Handle, device: Handle, properties: *const u64, status: *mut i32,
        ) -> Handle;
        fn clReleaseCommandQueue(queue: Handle) -> i32;
        fn clFlush(queue: Handle) -> i32;
        fn clFinish(queue: Handle) -> i32;
        fn clCreateProgramWithIL(context: Handle, code: *const u8, size: usize, status: *mut i32) -> Handle;
        fn clCreateProgramWithBinary(
            context: Handle, count: u32, devices: *const Handle, sizes: *const usize, binaries: *const *const u8,
            statuses: *mut i32, status: *mut i32,
        ) -> Handle;
        fn clBuildProgram(
            program: Handle, count: u32, devices: *const Handle, options: *const c_char, callback: *const c_void,
            user: *mut c_void,
        ) -> i32;
        fn clGetProgramInfo(program: Handle, what: u32, room: usize, to: *mut c_void, size: *mut usize) -> i32;
        fn clGetProgramBuildInfo(
            program: Handle, device: Handle, what: u32, room: usize, to: *mut c_void, size: *mut usize,
        ) -> i32;
        fn clReleaseProgram(program: Handle) -> i32;
        fn clCreateKernel(program: Handle, name: *const c_char, status: *mut i32) -> Handle;
        fn clGetKernelWorkGroupInfo(
            kernel: Handle, device: Handle, what: u32, room: usize, to: *mut c_void, size: *mut usize,
        ) -> i32;
        fn clGetKernelSubGroupInfo(
            kernel: Handle, device: Handle, what: u32, input_size: usize, input: *const c_void, room: usize,
            to: *mut c_void, size: *mut usize,
        ) -> i32;
        fn clSetKernelArg(kernel: Handle, index: u32, size: usize, value: *const u8) -> i32;
        fn clSetKernelArgSVMPointer(kernel: Handle, index: u32, address: usize) -> i32;
        fn clSetKernelExecInfo(kernel: Handle, what: u32, size: usize, value: *const c_void) -> i32;
        fn clReleaseKernel(kernel: Handle) -> i32;
        fn clSVMAlloc(context: Handle, flags: u64, size: usize, alignment: u32) -> usize;
        fn clSVMFree(context: Handle, address: usize);
        fn clCreateBuffer(context: Handle, flags: u64, size: usize, host: *mut c_void, status: *mut i32) -> Handle;
        fn clCreateImage(
            context: Handle, flags: u64, format: *const [u32; 2], descriptor: *const Descriptor, host: *mut c_void,
            status: *mut i32,
        ) -> Handle;
        fn clReleaseMemObject(object: Handle) -> i32;
        fn clCreateSampler(context: Handle, normalized: u32, addressing: u32, filter: u32, status: *mut i32) -> Handle;
        fn clReleaseSampler(sampler: Handle) -> i32;
        fn clEnqueueReadImage(
            queue: Handle, image: Handle, blocks: u32, origin: *const [usize; 3], region: *const [usize; 3],
            row_pitch: usize, slice_pitch: usize, to: *mut c_void, count: u32, after: *const Handle, event: *mut Handle,
        ) -> i32;
        fn clEnqueueWriteImage(
            queue: Handle, image: Handle, blocks: u32, origin: *const [usize; 3], region: *const [usize; 3],
            row_pitch: usize, slice_pitch: usize, from: *const c_void, count: u32, after: *const Handle,
            event: *mut Handle,
        ) -> i32;
        fn clEnqueueSVMMemcpy(
            queue: Handle, blocks: u32, to: usize, from: usize, size: usize, count: u32, after: *const Handle,
            event: *mut Handle,
        ) -> i32;
        fn clEnqueueSVMMemFill(
            queue: Handle, to: usize, pattern: *const u8, pattern_size: usize, size: usize, count: u32,
            after: *const Handle, event: *mut Handle,
        ) -> i32;
        fn clEnqueueNDRangeKernel(
            queue: Handle, kernel: Handle, dims: u32, offset: *const usize, items: *const usize, block: *const usize,
            count: u32, after: *const Handle, event: *mut Handle,
        ) -> i32;
        fn clEnqueueMarkerWithWaitList(queue: Handle, count: u32, after: *const Handle, event: *mut Handle) -> i32;
        fn clEnqueueBarrierWithWaitList(queue: Handle, count: u32, after: *const Handle, event: *mut Handle) -> i32;
        fn clWaitForEvents(count: u32, events: *const Handle) -> i32;
        fn clGetEventInfo(event: Handle, what: u32, room: usize, to: *mut c_void, size: *mut usize) -> i32;
        fn clGetEventProfilingInfo(event: Handle, what: u32, room: usize, to: *mut c_void, size: *mut usize) -> i32;
        fn clReleaseEvent(event: Handle) -> i32;
    }
}

impl Api {
    /// What a device that the loader has listed says of itself.
    pub(super) fn ask_device(&self, device: Handle, what: u32) -> Answer {
        // SAFETY: `Answer` passes a buffer of the size that it names.
        Answer::of(|size, to, got| unsafe { self.clGetDeviceInfo(device, what, size, to, got) })
    }

    /// The loader. It stays loaded, since drivers leave threads running.
    pub(super) fn get() -> Result<&'static Self> {
        static API: OnceLock<Result<Api>> = OnceLock::new();
        let load = || {
            // A conda prefix keeps its own loader beside the list of drivers that it is pointed at.
            let beside = std::env::var_os("OCL_ICD_VENDORS")
                .map(|list| PathBuf::from(list).join("../../../lib").join(LOADERS[0]));
            let mut names = LOADERS.map(PathBuf::from).into_iter().chain(beside);
            // SAFETY: the initializers of an OpenCL loader ask nothing of the process.
            let library = names.find_map(|name| unsafe { Library::new(name) }.ok()).ok_or_else(|| {
                Error::unavailable(
                    "no OpenCL loader: libOpenCL.so.1 was not found; install `ocl-icd` and a driver",
                )
            })?;
            // SAFETY: each signature is the one that `CL/cl.h` declares.
            unsafe { Self::look_up(crate::symbols(library)) }
                .map_err(|error| Error::unavailable(format!("the OpenCL loader is older than 2.1: {error}")))
        };
        API.get_or_init(load).as_ref().map_err(Error::clone)
    }
}

/// Turns the status of a call into an error that says what failed.
pub(super) fn check(status: i32, action: impl std::fmt::Display) -> Result<()> {
    let name = match status {
        0 => return Ok(()),
        -2 => "CL_DEVICE_NOT_AVAILABLE",
        -3 => "CL_COMPILER_NOT_AVAILABLE",
        -4 => "CL_MEM_OBJECT_ALLOCATION_FAILURE",
        -5 => "CL_OUT_OF_RESOURCES",
        -6 => "CL_OUT_OF_HOST_MEMORY",
        -11 => "CL_BUILD_PROGRAM_FAILURE",
        -14 => "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
        -30 => "CL_INVALID_VALUE",
        -46 => "CL_INVALID_KERNEL_NAME",
        -50 => "CL_INVALID_ARG_VALUE",
        -51 => "CL_INVALID_ARG_SIZE",
        -54 => "CL_INVALID_WORK_GROUP_SIZE",
        -55 => "CL_INVALID_WORK_ITEM_SIZE",
        -59 => "CL_INVALID_OPERATION",
        -63 => "CL_INVALID_GLOBAL_WORK_SIZE",
        _ => "error",
    };
    Err(Error::unavailable(format!("OpenCL could not {action}: {name} ({status})")))
}

/// Runs a call that gives an object and, through its last argument, a status.
pub(super) fn create(action: &str, call: impl FnOnce(*mut i32) -> Handle) -> Result<Handle> {
    let mut status = 0;
    let handle = call(&raw mut status);
    check(status, action).map(|()| handle)
}

/// The answer to a `clGet*Info` call, which is given its last three arguments. Empty if the driver has none.
pub(super) struct Answer(Vec<u8>);

impl Answer {
    pub(super) fn of(call: impl Fn(usize, *mut c_void, *mut usize) -> i32) -> Self {
        let mut size = 0;
        if call(0, null_mut(), &raw mut size) != 0 {
            return Self(Vec::new());
        }
        let mut bytes = vec![0_u8; size];
        if call(size, bytes.as_mut_ptr().cast(), null_mut()) != 0 {
            bytes.clear();
        }
        Self(bytes)
    }

    pub(super) fn text(&self) -> String {
        String::from_utf8_lossy(&self.0).trim_end_matches('\0').trim().to_owned()
    }

    /// An array of `size_t` or `cl_ulong`, or a single integer of any width.
    pub(super) fn numbers(&self) -> impl Iterator<Item = u64> {
        self.0
            .chunks(8)
            .map(|bytes| bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    pub(super) fn number(&self) -> u64 {
        self.numbers().next().unwrap_or(0)
    }
}
