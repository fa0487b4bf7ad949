//! The devices that run kopt's programs.
//!
//! Each driver is opened at run time, so a machine needs only the drivers of the devices that it uses.

#![allow(unsafe_code, reason = "this crate is the boundary to the drivers and to generated code")]

mod cuda;
mod host;
mod opencl;
mod vulkan;

use kopt_launch::{Device, DeviceInfo, Error, Result};
pub use opencl::ENVIRONMENT;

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

fn no_such_range(address: u64, len: usize) -> Error {
    Error::refused(format!("the device has no allocation of {len} bytes at {address:#x}"))
}
