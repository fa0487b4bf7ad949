//! From SPIR-V to kernels, and setting their arguments.

use std::ffi::CString;
use std::ptr::{null, null_mut};
use std::sync::{Arc, Mutex};

use kopt_abi::{Error, Kernel, Param, Program, Result, Source, WorkgroupRange};
use kopt_runtime::driver::{CacheEntry, Code, Dispatch, Function};
use kopt_runtime::lock;

use super::Context;
use super::api::{self, Answer, check, create};
use crate::Handle;

/// A ballot has this many bits.
const MAX_SUBGROUP_SIZE: u64 = 64;

/// A program that has been built.
pub(super) struct Built {
    context: Arc<Context>,
    handle: Handle,
    uses_subgroups: bool,
}

impl Built {
    pub(super) fn new(context: &Arc<Context>, program: &Program, cache: Option<CacheEntry>) -> Result<Self> {
        let api = context.api;
        let code = &program.code;
        check_version(context, code)?;
        let build = |handle| {
            let uses_subgroups = program.features.iter().any(|feature| feature == "subgroups");
            Self { context: context.clone(), handle, uses_subgroups }.build()
        };
        if let Some(binary) = cache.as_ref().and_then(CacheEntry::get) {
            // SAFETY: one binary for one device, which the driver copies during the call.
            let read = create("read a binary", |status| unsafe {
                let device = &context.device.handle;
                api.clCreateProgramWithBinary(
                    context.handle,
                    1,
                    device,
                    &binary.len(),
                    &binary.as_ptr(),
                    null_mut(),
                    status,
                )
            });
            if let Ok(built) = read.and_then(build) {
                return Ok(built);
            }
        }
        // SAFETY: the driver copies the code during the call.
        let built = build(create("read the SPIR-V module", |status| unsafe {
            api.clCreateProgramWithIL(context.handle, code.as_ptr(), code.len(), status)
        })?)?;
        if let Some(cache) = cache
            && let Some(binary) = built.binary()
        {
            cache.put(binary);
        }
        Ok(built)
    }

    fn build(self) -> Result<Self> {
        let Context { api, device, .. } = &*self.context;
        let options = device.build_options.as_ptr();
        // SAFETY: one device of the program's context, a C string, and no callback.
        let status =
            unsafe { api.clBuildProgram(self.handle, 1, &device.handle, options, null(), null_mut()) };
        check(status, "build the program").map_err(|error| {
            // SAFETY: `Answer` passes a buffer of the size that it names.
            let log = Answer::of(|size, to, got| unsafe {
                api.clGetProgramBuildInfo(self.handle, device.handle, api::PROGRAM_BUILD_LOG, size, to, got)
            });
            Error::unavailable(format!("{error}\nthe driver's build log:\n{}", log.text()))
        })?;
        Ok(self)
    }

    fn binary(&self) -> Option<Vec<u8>> {
        let api = self.context.api;
        // SAFETY: `Answer` passes a buffer of the size that it names.
        let size = Answer::of(|size, to, got| unsafe {
            api.clGetProgramInfo(self.handle, api::PROGRAM_BINARY_SIZES, size, to, got)
        });
        let mut binary = vec![0_u8; size.number() as usize];
        if binary.is_empty() {
            return None;
        }
        let mut start = binary.as_mut_ptr();
        // SAFETY: the program has one device, and the buffer has the size of its binary.
        let status = unsafe {
            let list = (&raw mut start).cast();
            api.clGetProgramInfo(self.handle, api::PROGRAM_BINARIES, size_of::<*mut u8>(), list, null_mut())
        };
        (status == 0).then_some(binary)
    }
}

/// Refuses a module of a newer SPIR-V than the driver reads.
fn check_version(context: &Context, code: &[u8]) -> Result<()> {
    let Some(&[_, minor, major, _]) = code.get(4..8) else {
        return Err(Error::refused("the program is not SPIR-V"));
    };
    let version = |language: &str| {
        let (major, minor) = language.strip_prefix("SPIR-V_")?.split_once('.')?;
        Some((major.parse().ok()?, minor.parse().ok()?))
    };
    let languages = context.api.ask_device(context.device.handle, api::DEVICE_IL_VERSION).text();
    if languages.split_whitespace().filter_map(version).any(|taken: (u8, u8)| taken >= (major, minor)) {
        return Ok(());
    }
    Err(Error::unavailable(format!(
        "the kernels need SPIR-V {major}.{minor}, and device `{}` takes only {languages}",
        context.device.info.name
    )))
}

impl Code for Built {
    fn function(self: Arc<Self>, _: usize, kernel: &Kernel) -> Result<Box<dyn Function>> {
        let name =
            CString::new(&*kernel.symbol).map_err(|_| Error::refused("a kernel's name holds a NUL"))?;
        // SAFETY: a built program and a C string.
        let handle = create(&format!("find the kernel `{}`", kernel.name), |status| unsafe {
            self.context.api.clCreateKernel(self.handle, name.as_ptr(), status)
        })?;
        Ok(Box::new(Entry { program: self, handle, settings: Mutex::default() }))
    }
}

impl Drop for Built {
    fn drop(&mut self) {
        // SAFETY: the program is ours.
        unsafe { self.context.api.clReleaseProgram(self.handle) };
    }
}

pub(super) struct Entry {
    program: Arc<Built>,
    handle: Handle,
    /// Held from the first argument to the launch, since a kernel has one set of arguments for all threads.
    settings: Mutex<Settings>,
}

#[derive(Default)]
struct Settings {
    /// The version of the context's allocations that the kernel knows.
    allocations: u64,
    /// The last workgroup size whose subgroups were found to be right.
    checked_block: [u32; 3],
}

impl Entry {
    /// Launches the kernel on `queue`, and gives its event to `event` unless that is null.
    pub(super) fn enqueue(&self, queue: Handle, dispatch: &Dispatch<'_>, event: *mut Handle) -> Result<()> {
        let context = &*self.program.context;
        let mut settings = lock(&self.settings);
        let geometry = dispatch.geometry;
        let block = geometry.block.map(|size| size as usize);
        let items = [0, 1, 2].map(|axis| block[axis] * geometry.grid[axis] as usize);
        if settings.checked_block != geometry.block {
            self.check_subgroups(dispatch, block)?;
            settings.checked_block = geometry.block;
        }
        self.set_arguments(dispatch)?;
        // None may be freed until the launch is queued.
        let allocations = (!context.has_system_memory).then(|| lock(&context.allocations));
        if let Some(allocations) = &allocations
            && allocations.version != settings.allocations
            && !allocations.starts.is_empty()
        {
            let starts = Vec::from_iter(allocations.starts.keys().copied());
            // SAFETY: so many bytes of the addresses of live allocations.
            let status = unsafe {
                let size = size_of_val(&starts[..]);
                context.api.clSetKernelExecInfo(
                    self.handle,
                    api::KERNEL_EXEC_INFO_SVM_PTRS,
                    size,
                    starts.as_ptr().cast(),
                )
            };
            check(status, "make the buffers reachable")?;
            settings.allocations = allocations.version;
        }
        // SAFETY: three sizes in each array.
        let status = unsafe {
            context.api.clEnqueueNDRangeKernel(
                queue,
                self.handle,
                3,
                null(),
                items.as_ptr(),
                block.as_ptr(),
                0,
                null(),
                event,
            )
        };
        check(status, format_args!("launch `{}`", dispatch.kernel.name))
    }

    fn set_arguments(&self, dispatch: &Dispatch<'_>) -> Result<()> {
        let api = self.program.context.api;
        let kernel = dispatch.kernel;
        for (index, (param, bytes)) in (0..).zip(dispatch.arguments().filter(|(_, bytes)| !bytes.is_empty()))
        {
            let object = self.object(dispatch, param.source, bytes)?.map(|object| object.0.to_ne_bytes());
            let bytes = object.as_ref().map_or(bytes, |object| &object[..]);
            let word = <[u8; 8]>::try_from(bytes).ok();
            let workgroup_bytes = match param.source {
                Source::DynamicWorkgroup => {
                    Some(dispatch.geometry.shared_bytes.saturating_add(kernel.dynamic_padding))
                }
                Source::Bytes { param, .. } if kernel.params[param as usize] == Param::Workgroup => {
                    word.map(|word| WorkgroupRange::from_bytes(word).size.into())
                }
                _ => None,
            };
            // SAFETY: the driver copies `bytes` during the call, and only notes an address.
            let status = unsafe {
                match (workgroup_bytes, word) {
                    (Some(size), _) => api.clSetKernelArg(self.handle, index, size.max(1) as usize, null()),
                    (_, Some(address)) if param.is_pointer && object.is_none() => {
                        api.clSetKernelArgSVMPointer(self.handle, index, u64::from_le_bytes(address) as usize)
                    }
                    _ => api.clSetKernelArg(self.handle, index, bytes.len(), bytes.as_ptr()),
                }
            };
            check(status, format_args!("set argument {index} of `{}`", kernel.name))?;
        }
        Ok(())
    }

    /// The image or sampler that the parameter from `source` takes in place of its `bytes`.
    fn object(&self, dispatch: &Dispatch<'_>, source: Source, bytes: &[u8]) -> Result<Option<Handle>> {
        let Some(param) = source.param() else { return Ok(None) };
        if let Param::Sampler { is_native: true } = dispatch.kernel.params[param as usize] {
            return self.program.context.sampler(bytes[0]).map(Some);
        }
        let image = dispatch.images.iter().find(|(position, _)| *position == param);
        Ok(image.map(|(_, image)| kopt_runtime::driver::downcast::<super::image::Image>(&**image).handle))
    }

    /// Unless a kernel can demand a size, OpenCL leaves it to the driver, for each kernel and workgroup size.
    fn check_subgroups(&self, dispatch: &Dispatch<'_>, block: [usize; 3]) -> Result<()> {
        let Context { api, device, .. } = &*self.program.context;
        let is_demanded = dispatch.subgroup_size.is_some() && !device.info.subgroup_sizes.is_empty();
        if !self.program.uses_subgroups || is_demanded {
            return Ok(());
        }
        let mut size = 0_usize;
        // SAFETY: it reads three sizes and writes one.
        let status = unsafe {
            api.clGetKernelSubGroupInfo(
                self.handle,
                device.handle,
                api::KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                size_of_val(&block),
                block.as_ptr().cast(),
                size_of_val(&size),
                (&raw mut size).cast(),
                null_mut(),
            )
        };
        check(status, "tell a kernel's subgroup size")?;
        let items = block.iter().product::<usize>() as u64;
        match unmet_subgroup_size(dispatch.subgroup_size, size as u64, items) {
            None => Ok(()),
            Some(needed) => Err(Error::unavailable(format!(
                "kernel `{}` needs a subgroup size {needed}, and device `{}` gives it {size} for `block = {block:?}`",
                dispatch.kernel.name, device.info.name
            ))),
        }
    }
}

/// What code that `relies` on a subgroup size, or on none, needs and does not get from subgroups of `size` in a
/// workgroup of `items`. If the workgroup is one subgroup, any size that holds it will do.
fn unmet_subgroup_size(relies: Option<u32>, size: u64, items: u64) -> Option<String> {
    match relies.map(u64::from) {
        Some(needed) if size == needed || items <= size.min(needed) => None,
        Some(needed) => Some(format!("of {needed}")),
        None if size.min(items) <= MAX_SUBGROUP_SIZE && (size.is_power_of_two() || items <= size) => None,
        None => Some(format!("that is a power of two up to {MAX_SUBGROUP_SIZE}")),
    }
}

impl Function for Entry {
    fn max_block_items(&self) -> Option<u32> {
        let Context { api, device, .. } = &*self.program.context;
        // SAFETY: `Answer` passes a buffer of the size that it names.
        let most = Answer::of(|size, to, got| unsafe {
            api.clGetKernelWorkGroupInfo(
                self.handle,
                device.handle,
                api::KERNEL_WORK_GROUP_SIZE,
                size,
                to,
                got,
            )
        });
        u32::try_from(most.number()).ok().filter(|&most| most != 0)
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        // SAFETY: the kernel is ours.
        unsafe { self.program.context.api.clReleaseKernel(self.handle) };
    }
}

#[cfg(test)]
mod tests {
    use super::unmet_subgroup_size;

    #[test]
    fn the_size_that_the_driver_chooses_must_be_one_that_the_code_can_take() {
        for (relies, size, items, is_met) in [
            (Some(32), 32, 256, true),
            (Some(32), 64, 256, false),
            (Some(32), 64, 32, true),
            (Some(32), 16, 32, false),
            (None, 16, 256, true),
            (None, 256, 256, false),
            (None, 48, 96, false),
            (None, 48, 48, true),
        ] {
            assert_eq!(
                unmet_subgroup_size(relies, size, items).is_none(),
                is_met,
                "{relies:?} {size} {items}"
            );
        }
    }
}
