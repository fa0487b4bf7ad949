//! The devices that run kopt's programs.
//!
//! Each driver is opened at run time, so a machine needs only the drivers of the devices that it uses.

#![allow(unsafe_code, reason = "this crate is the boundary to the drivers and to generated code")]

mod cuda;
mod environment;
mod host;
mod opencl;
mod two_llvms;
mod vulkan;

use std::ffi::c_void;

pub use environment::ENVIRONMENT;
use kopt_abi::{BUFFER_ALIGNMENT, DeviceInfo, Error, INTERPRETER, Result};
use kopt_runtime::Device;
use kopt_runtime::driver::DefaultFloatMode;
use libloading::Library;

/// The kinds of device that [`open`] knows.
pub const KINDS: &[&str] = &[INTERPRETER, "host", "cuda", "opencl", "vulkan"];

/// A write of at most this many bytes is copied and queued, where a larger one waits for the device.
const QUEUED_WRITE_BYTES: usize = 64 << 10;

/// Opens a device of one of the [`KINDS`]. `index` counts the devices of that kind from 0.
pub fn open(kind: &str, index: usize) -> Result<Box<Device>> {
    // Drivers start their threads here.
    let _mode = DefaultFloatMode::enter();
    let device = match kind {
        INTERPRETER | "host" if index != 0 => {
            Err(Error::unavailable(format!("there is no {kind} device {index}, only 0")))
        }
        INTERPRETER => {
            let mut options = kopt_interp::Options::default();
            options.suppressions = kopt_interp::Suppression::from_environment()?;
            Ok(kopt_interp::open(options))
        }
        "host" => host::Host::open().map(Device::new),
        "cuda" => cuda::Cuda::open(index).map(Device::new),
        "opencl" => two_llvms::open_alone(|| opencl::OpenCl::open(index).map(Device::new)),
        "vulkan" => two_llvms::open_alone(|| vulkan::Vulkan::open(index).map(Device::new)),
        _ => Err(Error::unavailable(format!(
            "there is no device '{kind}'; the kinds are {}",
            KINDS.join(", ")
        ))),
    };
    device.map(Box::new)
}

/// Describes the devices of one of the [`KINDS`], in the order of their indices.
pub fn list(kind: &str) -> Vec<DeviceInfo> {
    (0..).map_while(|index| Some(open(kind, index).ok()?.info().clone())).collect()
}

/// What to ask a driver for to hold `size` bytes: whole words, since a sub-word atomic works on the word around it,
/// and room to align the start, which drivers need not do past 128 bytes.
fn padded_size(size: u64) -> Result<u64> {
    let padded = size.max(1).checked_next_multiple_of(8).and_then(|size| size.checked_add(BUFFER_ALIGNMENT));
    padded.ok_or_else(|| Error::unavailable(format!("the device has no memory for a buffer of {size} bytes")))
}

/// Finds the symbols of `library`, which stays loaded for good: drivers leave threads and exit handlers behind.
fn symbols(library: Library) -> impl Fn(&str) -> Result<*const c_void, libloading::Error> {
    let library = std::mem::ManuallyDrop::new(library);
    // SAFETY: only the address is taken.
    move |name| unsafe { library.get(name.as_bytes()) }.map(|symbol| *symbol)
}

/// A handle of a driver's object. CUDA's may be used from any thread, and so may OpenCL's, but for setting a
/// kernel's arguments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
struct Handle(usize);

impl Handle {
    const NULL: Self = Self(0);
}

/// Host memory that a device reaches at the same address, and does not own.
struct HostMemory(u64);

impl kopt_runtime::driver::Memory for HostMemory {
    fn address(&self) -> u64 {
        self.0
    }
}
