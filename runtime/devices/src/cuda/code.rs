//! From PTX to functions that can be launched.

use std::ffi::{CStr, CString, c_int};
use std::ptr::{null, null_mut};
use std::sync::{Arc, Mutex};

use kopt_abi::{Error, Kernel, Result, Variable};
use kopt_runtime::driver::{CacheEntry, Code, Function};
use kopt_runtime::lock;

use super::api::{self, Api, text_before_nul};
use super::context::Context;
use crate::Handle;

/// The stack that each thread gets for calls. The driver cannot size it for recursion, and gives 1 KiB.
const CALL_STACK_BYTES: usize = 8 << 10;

pub(super) struct Module {
    context: Arc<Context>,
    handle: Handle,
    has_calls: bool,
}

/// Does `work` with the options that ask the driver's compiler for a log, and adds that to its error.
fn with_log<T>(work: impl FnOnce(&[c_int; 2], &mut [usize; 2]) -> Result<T>) -> Result<T> {
    let mut log = vec![0_u8; 16 << 10];
    let options = [api::JIT_ERROR_LOG_BUFFER, api::JIT_ERROR_LOG_BUFFER_SIZE];
    work(&options, &mut [log.as_mut_ptr().expose_provenance(), log.len() - 1])
        .map_err(|error| Error::new(error.kind, format!("{error}\n{}", text_before_nul(&log)).trim_end()))
}

/// Loads a cubin, or PTX that ends in a zero.
fn load_image(api: &Api, image: &[u8]) -> Result<Handle> {
    with_log(|options, values| {
        let mut module = Handle::NULL;
        // SAFETY: there are two options with two values.
        unsafe {
            api.cuModuleLoadDataEx(&mut module, image.as_ptr(), 2, options.as_ptr(), values.as_mut_ptr())
        }
        .check("load the code")?;
        Ok(module)
    })
}

/// The cubin of `ptx`. Only the driver's linker hands one out.
fn compile(api: &Api, ptx: &CStr) -> Result<Vec<u8>> {
    const ACTION: &str = "compile the PTX";
    let ptx = ptx.to_bytes_with_nul();
    let mut link = Handle::NULL;
    let mut cubin = null();
    let mut size = 0;
    // SAFETY: the options and the cubin are used only while the link lives.
    with_log(|options, values| unsafe {
        api.cuLinkCreate_v2(2, options.as_ptr(), values.as_mut_ptr(), &mut link).check(ACTION)?;
        let name = c"kopt.ptx".as_ptr();
        let compiled = api
            .cuLinkAddData_v2(link, api::JIT_INPUT_PTX, ptx.as_ptr(), ptx.len(), name, 0, null(), null_mut())
            .check(ACTION)
            .and_then(|()| api.cuLinkComplete(link, &mut cubin, &mut size).check(ACTION))
            .map(|()| std::slice::from_raw_parts(cubin, size).to_vec());
        _ = api.cuLinkDestroy(link);
        compiled
    })
}

fn c_name(symbol: &str) -> Result<CString> {
    CString::new(symbol).map_err(|_| Error::refused("a symbol's name holds a NUL"))
}

impl Module {
    pub(super) fn load(context: Arc<Context>, code: &[u8], cache: Option<CacheEntry>) -> Result<Self> {
        let ptx = CString::new(code).map_err(|_| Error::refused("the program's code is not PTX"))?;
        let handle = context.with(|api| {
            let Some(cache) = cache else { return load_image(api, ptx.as_bytes_with_nul()) };
            if let Some(Ok(module)) = cache.get().map(|cubin| load_image(api, &cubin)) {
                return Ok(module);
            }
            let cubin = compile(api, &ptx)?;
            load_image(api, &cubin).inspect(|_| cache.put(cubin))
        })?;
        Ok(Self { context, handle, has_calls: ptx.to_string_lossy().contains(".func") })
    }
}

impl Code for Module {
    fn function(self: Arc<Self>, _: usize, kernel: &Kernel) -> Result<Box<dyn Function>> {
        let name = c_name(&kernel.symbol)?;
        let mut handle = Handle::NULL;
        // SAFETY: the name is a C string, and each query writes one handle or integer.
        let (max_block_items, shared_bytes) = self.context.with(|api| unsafe {
            api.cuModuleGetFunction(&mut handle, self.handle, name.as_ptr())
                .check(&format!("find the kernel `{}`", kernel.name))?;
            let attribute = |attribute| {
                let mut value = 0;
                api.cuFuncGetAttribute(&mut value, attribute, handle)
                    .check("describe a kernel")
                    .map(|()| value)
            };
            if self.has_calls {
                let needed = attribute(api::FUNCTION_LOCAL_SIZE)? as usize + CALL_STACK_BYTES;
                let mut stack = 0;
                api.cuCtxGetLimit(&mut stack, api::LIMIT_STACK_SIZE).check("size its stacks")?;
                if stack < needed {
                    api.cuCtxSetLimit(api::LIMIT_STACK_SIZE, needed).check("size its stacks")?;
                }
            }
            Ok((
                attribute(api::FUNCTION_MAX_THREADS_PER_BLOCK)?,
                attribute(api::FUNCTION_MAX_DYNAMIC_SHARED_SIZE)?,
            ))
        })?;
        let shared_bytes = Mutex::new(shared_bytes as u64);
        Ok(Box::new(Entry { module: self, handle, max_block_items: max_block_items as u32, shared_bytes }))
    }

    fn variable(&self, variable: &Variable) -> Result<u64> {
        let symbol = &variable.symbol;
        let name = c_name(symbol)?;
        let mut address = 0;
        // SAFETY: it writes one address, and the name is a C string.
        self.context.call(&format!("find the variable `{symbol}`"), |api| unsafe {
            api.cuModuleGetGlobal_v2(&mut address, null_mut(), self.handle, name.as_ptr())
        })?;
        Ok(address)
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        // SAFETY: the module is ours, and no command uses it.
        _ = self.context.call("unload code", |api| unsafe { api.cuModuleUnload(self.handle) });
    }
}

pub(super) struct Entry {
    module: Arc<Module>,
    pub handle: Handle,
    max_block_items: u32,
    /// The dynamic workgroup memory that the driver allows it so far.
    shared_bytes: Mutex<u64>,
}

impl Entry {
    /// Past 48 KiB, a kernel has to opt in.
    pub(super) fn allow_shared_bytes(&self, api: &Api, bytes: u64) -> Result<()> {
        let mut allowed = lock(&self.shared_bytes);
        if bytes > *allowed {
            // SAFETY: a valid function.
            unsafe {
                api.cuFuncSetAttribute(self.handle, api::FUNCTION_MAX_DYNAMIC_SHARED_SIZE, bytes as c_int)
            }
            .check("reserve dynamic workgroup memory")?;
            *allowed = bytes;
        }
        Ok(())
    }
}

impl Function for Entry {
    fn max_block_items(&self) -> Option<u32> {
        Some(self.max_block_items)
    }

    fn resident_workgroups(&self, items: u32, shared_bytes: u64) -> Option<u64> {
        let context = &self.module.context;
        let mut each = 0;
        let mut multiprocessors = 0;
        // SAFETY: each call writes one integer.
        let asked = context.with(|api| unsafe {
            self.allow_shared_bytes(api, shared_bytes)?;
            api.cuDeviceGetAttribute(&mut multiprocessors, api::MULTIPROCESSOR_COUNT, context.device)
                .check("describe itself")?;
            api.cuOccupancyMaxActiveBlocksPerMultiprocessor(
                &mut each,
                self.handle,
                items as c_int,
                shared_bytes as usize,
            )
            .check("compute occupancy")
        });
        // It refuses a workgroup that cannot run at all.
        Some(asked.map_or(0, |()| each as u64 * multiprocessors as u64))
    }

    fn best_block_items(&self, shared_bytes: u64) -> Option<u32> {
        let mut workgroups = 0;
        let mut items = 0;
        // SAFETY: it writes two integers, and needs no callback.
        let asked = self.module.context.call("compute occupancy", |api| unsafe {
            api.cuOccupancyMaxPotentialBlockSize(
                &mut workgroups,
                &mut items,
                self.handle,
                null(),
                shared_bytes as usize,
                0,
            )
        });
        (asked.is_ok() && items > 0).then_some(items as u32)
    }
}
