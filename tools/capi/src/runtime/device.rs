//! Devices.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::sync::LazyLock;

use kopt::runtime::Device;
use serde_json::json;

use super::give;
use super::handle::{self, Kind, Object};
use crate::compiler::required;
use crate::error::{KoptError, attempt};
use crate::request::KoptRequest;
use crate::{c_string, string};

/// Something that runs kernels.
pub(crate) struct KoptDevice {
    pub(super) device: Device,
    description: CString,
}

impl Object for KoptDevice {
    const KIND: Kind = Kind::Device;
}

/// The environment variables that drivers need to run kernels rightly, as lines of `NAME=VALUE`. The library never
/// sets them. Set those that have no value before a device is opened.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_device_environment() -> *const c_char {
    static LINES: LazyLock<CString> = LazyLock::new(|| {
        c_string(kopt::devices::ENVIRONMENT.iter().map(|(name, value)| format!("{name}={value}\n")).collect())
    });
    LINES.as_ptr()
}

/// Opens a device of the `kind` `interp`, `host`, `cuda`, `opencl` or `vulkan`. `index` counts those of that kind
/// from 0, GPUs first. Each call gives a device of its own, which cannot use the objects of another.
///
/// # Safety
/// `kind` is a string.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_device_open(
    kind: *const c_char,
    index: usize,
    device: Option<&mut MaybeUninit<*mut KoptDevice>>,
) -> Option<Box<KoptError>> {
    // SAFETY: the caller's promise.
    let kind = unsafe { string(kind) };
    let open = || {
        let device = *kopt::devices::open(&kind, index)?;
        let info = device.info();
        let limits = info.limits;
        let description = json!({
            "kind": info.target,
            "name": info.name,
            "chip": info.chip,
            "driver": { "name": info.driver.name, "version": info.driver.version },
            "features": info.features,
            "subgroup_sizes": info.subgroup_sizes,
            "limits": {
                "grid": limits.grid,
                "block": limits.block,
                "block_items": limits.block_items,
                "workgroup_bytes": limits.workgroup_bytes,
                "buffer_bytes": limits.buffer_bytes,
            },
        });
        Ok(handle::new(KoptDevice { description: c_string(description.to_string()), device }))
    };
    attempt(|| give(device, open))
}

/// Gives a JSON object with its `kind`, `name`, `chip`, `driver`, `features`, `subgroup_sizes` and `limits`. The
/// text lives as long as the handle.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_device_describe(
    device: *mut KoptDevice,
    json: Option<&mut MaybeUninit<*const c_char>>,
) -> Option<Box<KoptError>> {
    attempt(|| give(json, || Ok(handle::get(device)?.description.as_ptr())))
}

/// Makes `kopt_emit` compile `request` for the chip, the features and the driver of `device`, as `kopt_module_load`
/// does. The interpreter is no target, so for it that fails.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_request_set_device(
    request: Option<&mut KoptRequest>,
    device: *mut KoptDevice,
) -> Option<Box<KoptError>> {
    attempt(|| {
        required(request, "request")?.device = Some(handle::get(device)?.device.info().clone());
        Ok(())
    })
}

/// Gives the bytes of its memory that buffers hold, and those that are kept for later allocations.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_device_memory(
    device: *mut KoptDevice,
    in_use: Option<&mut MaybeUninit<u64>>,
    pooled: Option<&mut MaybeUninit<u64>>,
) -> Option<Box<KoptError>> {
    attempt(|| {
        let usage = handle::get(device)?.device.memory_usage();
        give(in_use, || Ok(usage.in_use))?;
        give(pooled, || Ok(usage.pooled))
    })
}

/// Gives the driver back all memory that no buffer owns, after the commands that may still use it.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_device_trim(device: *mut KoptDevice) -> Option<Box<KoptError>> {
    attempt(|| handle::get(device).map(|it| it.device.trim()))
}

/// Frees the handle. The device stays open while any of its objects lives.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_device_free(device: *mut KoptDevice) -> Option<Box<KoptError>> {
    attempt(|| handle::free(device))
}
