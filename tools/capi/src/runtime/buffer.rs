//! Device memory.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use kopt::runtime::{Buffer, Span};

use super::device::KoptDevice;
use super::give;
use super::handle::{self, Kind, Object};
use crate::error::{Failure, KoptError, attempt};
use crate::string;

/// Bytes on a device.
pub(crate) struct KoptDeviceBuffer(pub(super) Buffer);

impl Object for KoptDeviceBuffer {
    const KIND: Kind = Kind::Buffer;
}

impl KoptDeviceBuffer {
    pub(super) fn span(&self, offset: u64, size: u64) -> Result<Span<'_>, Failure> {
        Ok(self.0.slice(offset..offset.saturating_add(size))?)
    }
}

/// Gives a buffer of `size` bytes, whose contents are undefined. Unless `name` is null or empty, messages call the
/// buffer so.
///
/// # Safety
/// `name` is a string.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_buffer_allocate(
    device: *mut KoptDevice,
    name: *const c_char,
    size: u64,
    buffer: Option<&mut MaybeUninit<*mut KoptDeviceBuffer>>,
) -> Option<Box<KoptError>> {
    // SAFETY: the caller's promise.
    let name = unsafe { string(name) };
    let allocate =
        || Ok(handle::new(KoptDeviceBuffer(handle::get(device)?.device.allocate_named(&name, size)?)));
    attempt(|| give(buffer, allocate))
}

/// Gives a buffer that is the `size` bytes at `address`, without a copy: host memory on a device that runs on the
/// processor, and a `CUdeviceptr` on `cuda`.
///
/// # Safety
/// The memory can be read and written until the buffer has been freed and the queues that used it have been awaited.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_buffer_import(
    device: *mut KoptDevice,
    address: u64,
    size: u64,
    buffer: Option<&mut MaybeUninit<*mut KoptDeviceBuffer>>,
) -> Option<Box<KoptError>> {
    // SAFETY: the caller's promise.
    let import =
        || Ok(handle::new(KoptDeviceBuffer(unsafe { handle::get(device)?.device.import(address, size) }?)));
    attempt(|| give(buffer, import))
}

/// Gives the address that kernels know it by, for structs and other buffers to hold. On `cuda` it is a `CUdeviceptr`.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_buffer_address(
    buffer: *mut KoptDeviceBuffer,
    address: Option<&mut MaybeUninit<u64>>,
) -> Option<Box<KoptError>> {
    attempt(|| give(address, || Ok(handle::get(buffer)?.0.address())))
}

/// Gives its size in bytes.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_buffer_size(
    buffer: *mut KoptDeviceBuffer,
    size: Option<&mut MaybeUninit<u64>>,
) -> Option<Box<KoptError>> {
    attempt(|| give(size, || Ok(handle::get(buffer)?.0.size())))
}

/// Frees a buffer, once the commands that are queued now have finished. It does not wait for them.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_buffer_free(buffer: *mut KoptDeviceBuffer) -> Option<Box<KoptError>> {
    attempt(|| handle::free(buffer))
}
