//! The devices that run kopt's programs.
//!
//! Each driver is opened at run time, so a machine needs only the drivers of the devices that it uses.

#![allow(unsafe_code, reason = "this crate is the boundary to the drivers and to generated code")]

mod cuda;
mod environment;
mod host;
mod opencl;
mod vulkan;

pub use environment::ENVIRONMENT;
use kopt_launch::{BUFFER_ALIGNMENT, Device, DeviceInfo, Error, Result};

/// The kinds of device that [`open`] knows.
pub const KINDS: &[&str] = &["host", "cuda", "opencl", "vulkan"];

/// Opens a device of one of the [`KINDS`]. `index` counts the devices of that kind from 0.
pub fn open(kind: &str, index: usize) -> Result<Box<dyn Device>> {
    match kind {
        "host" => host::open(index),
        "cuda" => cuda::open(index),
        "opencl" => opencl::open(index),
        "vulkan" => vulkan::open(index),
        _ => Err(Error::unavailable(format!(
            "there is no device '{kind}'; the kinds are {}",
            KINDS.join(", ")
        ))),
    }
}

/// Describes the devices of one of the [`KINDS`], in the order of their indices.
pub fn list(kind: &str) -> Vec<DeviceInfo> {
    (0..).map_while(|index| Some(open(kind, index).ok()?.info())).collect()
}

/// What to ask a driver for to hold `size` bytes: whole words, since a sub-word atomic works on the word around it,
/// and room to align the start, which drivers need not do past 128 bytes.
fn padded_size(size: u64) -> Result<u64> {
    let padded = size.max(1).checked_next_multiple_of(8).and_then(|size| size.checked_add(BUFFER_ALIGNMENT));
    padded.ok_or_else(|| Error::unavailable(format!("the device has no memory for a buffer of {size} bytes")))
}

fn no_such_range(address: u64, len: usize) -> Error {
    Error::refused(format!("the device has no allocation of {len} bytes at {address:#x}"))
}
