//! The GPU's primary context, which kopt shares with the CUDA runtime of a program that embeds it.

use std::ffi::c_int;

use kopt_abi::Result;

use super::api::{Api, Status};
use crate::Handle;

pub(super) struct Context {
    api: &'static Api,
    pub device: c_int,
    pub handle: Handle,
}

impl Context {
    pub(super) fn retain(api: &'static Api, device: c_int) -> Result<Self> {
        let mut handle = Handle::NULL;
        // SAFETY: it writes one handle, which `drop` releases.
        unsafe { api.cuDevicePrimaryCtxRetain(&mut handle, device) }.check("make a context")?;
        Ok(Self { api, device, handle })
    }

    /// Does `work` with this as the thread's context, and then gives the thread back its own.
    #[inline]
    pub(super) fn with<T>(&self, work: impl FnOnce(&Api) -> Result<T>) -> Result<T> {
        let mut current = Handle::NULL;
        // SAFETY: each call reads or writes one handle, and the push has its pop.
        unsafe {
            self.api.cuCtxGetCurrent(&mut current).check("find the thread's context")?;
            if current == self.handle {
                return work(self.api);
            }
            self.api.cuCtxPushCurrent_v2(self.handle).check("enter its context")?;
            let result = work(self.api);
            _ = self.api.cuCtxPopCurrent_v2(&mut current);
            result
        }
    }

    /// Makes one `call` in this context, which is to do `action`.
    #[inline]
    pub(super) fn call(&self, action: &str, call: impl FnOnce(&Api) -> Status) -> Result<()> {
        self.with(|api| call(api).check(action))
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: it was retained. After a fault each other release has failed, and this one frees all.
        _ = unsafe { self.api.cuDevicePrimaryCtxRelease_v2(self.device) };
    }
}
