//! OpenCL devices that take SPIR-V.
//!
//! Every buffer is shared virtual memory, since only that has an address which may stand inside a by-value
//! struct or another buffer.

mod api;
mod query;

use std::collections::HashMap;
use std::ffi::{CString, c_void};
use std::ptr::{null, null_mut};
use std::time::Duration;

use kopt_launch::{BUFFER_ALIGNMENT, Contents, Device, DeviceInfo, Dispatch, Error, Program, Result, Source};

use api::{Answer, Api, Handle, check, create};
use query::Candidate;

use crate::{no_such_range, padded_size};

/// Opens one of the devices that can run kopt's code, counting GPUs first.
pub(crate) fn open(index: usize) -> Result<Box<dyn Device>> {
    let api = Api::get()?;
    let candidate = query::candidates(api)?.into_iter().nth(index);
    let candidate =
        candidate.ok_or_else(|| Error::unavailable(format!("there is no OpenCL device {index}")))?;
    Ok(Box::new(OpenCl::new(api, candidate)?))
}

/// Its handles are valid, or null until they are created.
struct OpenCl {
    api: &'static Api,
    device: Candidate,
    context: Handle,
    queue: Handle,
    programs: Vec<Handle>,
    /// By the index of their program and their symbol.
    kernels: HashMap<(usize, String), Handle>,
    buffers: Vec<*mut c_void>,
    /// The size of each allocation, by the address that kernels know it by.
    sizes: HashMap<u64, u64>,
}

impl OpenCl {
    fn new(api: &'static Api, device: Candidate) -> Result<Self> {
        let handle = device.handle;
        // SAFETY: one valid device, and neither properties nor a callback.
        let context = create("create a context", |status| unsafe {
            (api.create_context)(null(), 1, &handle, null(), null_mut(), status)
        })?;
        let (programs, kernels, buffers, sizes) = Default::default();
        let mut this = Self { api, device, context, queue: null_mut(), programs, kernels, buffers, sizes };
        let properties = [api::QUEUE_PROPERTIES, api::QUEUE_PROFILING_ENABLE, 0];
        // SAFETY: the device is the context's, and the properties end in zero.
        this.queue = create("create a queue", |status| unsafe {
            (api.create_queue)(context, handle, properties.as_ptr(), status)
        })?;
        Ok(this)
    }

    fn check_range(&self, address: u64, len: usize) -> Result<()> {
        let fits = self.sizes.get(&address).is_some_and(|&size| len as u64 <= size);
        if fits { Ok(()) } else { Err(no_such_range(address, len)) }
    }

    /// Copies and waits.
    ///
    /// # Safety
    /// Both ranges are host memory or allocations of this device.
    unsafe fn copy(&self, to: *mut c_void, from: *const c_void, size: usize) -> Result<()> {
        if size == 0 {
            return Ok(());
        }
        // SAFETY: the caller vouches for the ranges, and the call blocks until they are no longer used.
        check(
            unsafe { (self.api.svm_copy)(self.queue, 1, to, from, size, 0, null(), null_mut()) },
            "copy a buffer",
        )
    }

    fn set_arguments(&self, kernel: Handle, dispatch: &Dispatch<'_>) -> Result<()> {
        let slots =
            dispatch.kernel.code_params.iter().zip(&dispatch.slots).filter(|(slot, _)| slot.size != 0);
        for (index, (slot, bytes)) in (0..).zip(slots) {
            // SAFETY: the driver copies `bytes` during the call, and only notes an address.
            let status = unsafe {
                if slot.source == Source::DynamicWorkgroup {
                    (self.api.set_argument)(kernel, index, dispatch.shared_bytes.max(1) as usize, null())
                } else if let (true, Ok(address)) = (slot.is_pointer, bytes[..].try_into()) {
                    (self.api.set_svm_argument)(kernel, index, u64::from_le_bytes(address) as *const c_void)
                } else {
                    (self.api.set_argument)(kernel, index, bytes.len(), bytes.as_ptr())
                }
            };
            check(status, &format!("set argument {index} of `{}`", dispatch.kernel.name))?;
        }
        if self.buffers.is_empty() {
            return Ok(());
        }
        let size = size_of_val(&self.buffers[..]);
        let buffers = self.buffers.as_ptr().cast();
        // SAFETY: `size` bytes of live allocations' addresses.
        let status =
            unsafe { (self.api.set_exec_info)(kernel, api::KERNEL_EXEC_INFO_SVM_PTRS, size, buffers) };
        check(status, "make the buffers reachable")
    }
}

impl Device for OpenCl {
    fn info(&self) -> DeviceInfo {
        self.device.info.clone()
    }

    fn clear(&mut self) {
        let api = self.api;
        // SAFETY: every command has finished, and each object is forgotten as it is released.
        unsafe {
            self.kernels.drain().for_each(|(_, kernel)| _ = (api.release_kernel)(kernel));
            self.buffers.drain(..).for_each(|buffer| (api.svm_free)(self.context, buffer));
            self.programs.drain(..).for_each(|program| _ = (api.release_program)(program));
        }
        self.sizes.clear();
    }

    fn load(&mut self, program: &Program) -> Result<()> {
        crate::environment::check(&self.device.info.driver)?;
        let api = self.api;
        let device = self.device.handle;
        let code = &program.code;
        // SAFETY: the driver copies the code during the call.
        let built = create("read the SPIR-V module", |status| unsafe {
            (api.create_program)(self.context, code.as_ptr(), code.len(), status)
        })?;
        self.programs.push(built);
        let options = self.device.build_options.as_ptr();
        // SAFETY: one device of the program's context, a C string, and no callback.
        let status = unsafe { (api.build_program)(built, 1, &device, options, null(), null_mut()) };
        check(status, "build the program").map_err(|error| {
            // SAFETY: `Answer` passes a buffer of the size that it names.
            let log = Answer::of(|size, to, got| unsafe {
                (api.build_info)(built, device, api::PROGRAM_BUILD_LOG, size, to, got)
            });
            Error::unavailable(format!("{error}\nthe driver's build log:\n{}", log.text()))
        })?;
        for kernel in &program.kernels {
            let name =
                CString::new(&*kernel.symbol).map_err(|_| Error::refused("a kernel's name holds a NUL"))?;
            // SAFETY: a built program and a C string.
            let handle = create(&format!("find the kernel `{}`", kernel.name), |status| unsafe {
                (api.create_kernel)(built, name.as_ptr(), status)
            })?;
            self.kernels.insert((self.programs.len() - 1, kernel.symbol.clone()), handle);
        }
        Ok(())
    }

    fn allocate(&mut self, size: u64, _: Contents<'_>) -> Result<u64> {
        let padded = padded_size(size)? as usize;
        // SAFETY: a valid context.
        let start = unsafe { (self.api.svm_alloc)(self.context, api::MEM_READ_WRITE, padded, 0) };
        if start.is_null() {
            return Err(Error::unavailable(format!(
                "the OpenCL device has no memory for a buffer of {size} bytes"
            )));
        }
        self.buffers.push(start);
        let address = (start as u64).next_multiple_of(BUFFER_ALIGNMENT);
        self.sizes.insert(address, size);
        Ok(address)
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        self.check_range(address, bytes.len())?;
        // SAFETY: the range lies in an allocation, as was just checked.
        unsafe { self.copy(address as *mut c_void, bytes.as_ptr().cast(), bytes.len()) }
    }

    fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<()> {
        self.check_range(address, bytes.len())?;
        // SAFETY: the range lies in an allocation, as was just checked.
        unsafe { self.copy(bytes.as_mut_ptr().cast(), address as *const c_void, bytes.len()) }
    }

    fn launch(&mut self, dispatch: &Dispatch<'_>) -> Result<Duration> {
        let api = self.api;
        let name = &dispatch.kernel.name;
        let kernel = self.kernels.get(&(dispatch.program, dispatch.kernel.symbol.clone()));
        let kernel = *kernel.ok_or_else(|| Error::refused(format!("the program has no kernel `{name}`")))?;
        let block = dispatch.block.map(|size| size as usize);
        let items = [0, 1, 2].map(|axis| block[axis] * dispatch.grid[axis] as usize);
        // SAFETY: `Answer` passes a buffer of the size that it names.
        let most = Answer::of(|size, to, got| unsafe {
            (api.kernel_info)(kernel, self.device.handle, api::KERNEL_WORK_GROUP_SIZE, size, to, got)
        });
        let wanted = block.iter().product::<usize>() as u64;
        let most = most.number();
        if most != 0 && wanted > most {
            return Err(Error::unavailable(format!(
                "the workgroup size of {wanted} is past the device's limit of {most} for the kernel `{name}`"
            )));
        }
        self.set_arguments(kernel, dispatch)?;

        let mut event = null_mut();
        // SAFETY: three sizes in each array. The event is used only after a launch that made it.
        unsafe {
            let items = items.as_ptr();
            let block = block.as_ptr();
            let status =
                (api.enqueue_kernel)(self.queue, kernel, 3, null(), items, block, 0, null(), &mut event);
            check(status, &format!("launch `{name}`"))?;
            let finished = check((api.wait)(1, &event), &format!("finish `{name}`"));
            let [start, end] = [api::PROFILING_COMMAND_START, api::PROFILING_COMMAND_END].map(|moment| {
                Answer::of(|size, to, got| (api.profiling_info)(event, moment, size, to, got)).number()
            });
            (api.release_event)(event);
            finished.map(|()| Duration::from_nanos(end.saturating_sub(start)))
        }
    }
}

impl Drop for OpenCl {
    fn drop(&mut self) {
        let api = self.api;
        self.clear();
        // SAFETY: nothing uses the queue or the context any more.
        unsafe {
            if !self.queue.is_null() {
                (api.release_queue)(self.queue);
            }
            (api.release_context)(self.context);
        }
    }
}
