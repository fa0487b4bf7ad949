//! Modules and their kernels.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use kopt::Compiled;
use kopt::runtime::{HeapMark, Kernel, Module};
use serde_json::json;

use super::arguments::KoptExtent;
use super::buffer::KoptDeviceBuffer;
use super::device::KoptDevice;
use super::give;
use super::handle::{self, Kind, Object};
use crate::compiler::{KoptCompiler, required};
use crate::error::{KoptError, attempt};
use crate::request::KoptRequest;
use crate::{c_string, string};

/// Compiled kernels on a device, with their variables and their heap.
pub(crate) struct KoptModule {
    module: Module,
    messages: CString,
    description: CString,
}

impl Object for KoptModule {
    const KIND: Kind = Kind::Module;
}

/// A kernel that is ready to launch. It keeps its code loaded.
pub(crate) struct KoptKernel(pub(super) Kernel);

impl Object for KoptKernel {
    const KIND: Kind = Kind::Kernel;
}

/// Compiles `request` for `device`, or takes its inputs as they are if they are bundles. Code goes to the driver
/// when a kernel or a variable of it is first asked for. If the compiler has a cache folder, what the driver makes
/// of the code is kept there too.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_module_load(
    compiler: Option<&KoptCompiler>,
    request: Option<&KoptRequest>,
    device: *mut KoptDevice,
    module: Option<&mut MaybeUninit<*mut KoptModule>>,
) -> Option<Box<KoptError>> {
    let load = || {
        let compiler = required(compiler, "compiler")?;
        let request = required(request, "request")?;
        let device = &handle::get(device)?.device;
        let options = compiler.options(request, true)?;
        let Compiled { programs, messages, .. } =
            compiler.0.compile_for(device.info(), &request.inputs, &options)?;
        let module = compiler.0.load(device, programs)?;
        let kernel = |kernel: &kopt::launch::Kernel| {
            json!({
                "name": kernel.name,
                "module": kernel.module,
                "params": kernel.params,
                "workgroup_bytes": kernel.workgroup_bytes,
                "required_block": kernel.required_block,
                "required_grid": kernel.required_grid,
            })
        };
        let kernels: Vec<_> = module.kernels().map(kernel).collect();
        let variables: Vec<_> =
            module.variables().map(|it| json!({ "name": it.name, "size": it.size })).collect();
        let description = json!({ "kernels": kernels, "variables": variables, "messages": messages });
        Ok(handle::new(KoptModule {
            module,
            messages: c_string(messages.iter().map(|message| message.render(false)).collect()),
            description: c_string(description.to_string()),
        }))
    };
    attempt(|| give(module, load))
}

/// Gives the compiler's warnings and remarks, as the tools print them. The text lives as long as the handle.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_module_messages(
    module: *mut KoptModule,
    text: Option<&mut MaybeUninit<*const c_char>>,
) -> Option<Box<KoptError>> {
    attempt(|| give(text, || Ok(handle::get(module)?.messages.as_ptr())))
}

/// Gives a JSON object with its `kernels` and their parameters, its `variables`, and those `messages`. The text
/// lives as long as the handle.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_module_describe(
    module: *mut KoptModule,
    json: Option<&mut MaybeUninit<*const c_char>>,
) -> Option<Box<KoptError>> {
    attempt(|| give(json, || Ok(handle::get(module)?.description.as_ptr())))
}

/// Gives the kernel that the source calls `name`.
///
/// # Safety
/// `name` is a string.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_module_kernel(
    module: *mut KoptModule,
    name: *const c_char,
    kernel: Option<&mut MaybeUninit<*mut KoptKernel>>,
) -> Option<Box<KoptError>> {
    // SAFETY: the caller's promise.
    let name = unsafe { string(name) };
    attempt(|| give(kernel, || Ok(handle::new(KoptKernel(handle::get(module)?.module.kernel(&name)?)))))
}

/// Gives a buffer that is the memory of the variable `name`, such as one that is `__device__` or `__constant__`.
///
/// # Safety
/// `name` is a string.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_module_variable(
    module: *mut KoptModule,
    name: *const c_char,
    buffer: Option<&mut MaybeUninit<*mut KoptDeviceBuffer>>,
) -> Option<Box<KoptError>> {
    // SAFETY: the caller's promise.
    let name = unsafe { string(name) };
    attempt(|| {
        give(buffer, || Ok(handle::new(KoptDeviceBuffer(handle::get(module)?.module.variable(&name)?))))
    })
}

/// Frees all that its kernels have allocated on the device heap, in the queues that have been awaited.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_module_reset_heap(module: *mut KoptModule) -> Option<Box<KoptError>> {
    attempt(|| handle::get(module).map(|it| it.module.release_heap(&HeapMark::default())))
}

/// Frees the handle. The code is unloaded once its kernels and variables have been freed too.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_module_free(module: *mut KoptModule) -> Option<Box<KoptError>> {
    attempt(|| handle::free(module))
}

/// Gives the most work-items that a workgroup of this kernel may have on its device.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_kernel_max_block_items(
    kernel: *mut KoptKernel,
    items: Option<&mut MaybeUninit<u32>>,
) -> Option<Box<KoptError>> {
    attempt(|| give(items, || Ok(handle::get(kernel)?.0.max_block_items())))
}

/// Gives a workgroup size that is allowed and likely to be fast, with `shared_bytes` of dynamic workgroup memory.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_kernel_suggest_block(
    kernel: *mut KoptKernel,
    shared_bytes: u64,
    block: Option<&mut MaybeUninit<KoptExtent>>,
) -> Option<Box<KoptError>> {
    attempt(|| give(block, || Ok(handle::get(kernel)?.0.suggest_block(shared_bytes).into())))
}

/// Gives how many workgroups of so many work-`items` are sure to run at once. A kernel that synchronizes its grid takes
/// no more.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_kernel_resident_workgroups(
    kernel: *mut KoptKernel,
    items: u32,
    shared_bytes: u64,
    workgroups: Option<&mut MaybeUninit<u64>>,
) -> Option<Box<KoptError>> {
    attempt(|| give(workgroups, || Ok(handle::get(kernel)?.0.resident_workgroups(items, shared_bytes))))
}

/// Frees a kernel.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_kernel_free(kernel: *mut KoptKernel) -> Option<Box<KoptError>> {
    attempt(|| handle::free(kernel))
}
