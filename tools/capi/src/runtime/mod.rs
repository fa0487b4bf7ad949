//! The runtime's objects, as handles.

mod arguments;
mod buffer;
mod device;
mod event;
mod handle;
mod image;
mod module;
mod queue;

use std::mem::MaybeUninit;

use crate::error::Failure;

/// Puts what `make` gives in `out`. If it fails, that holds null or zero.
fn give<T: Default>(
    out: Option<&mut MaybeUninit<T>>,
    make: impl FnOnce() -> Result<T, Failure>,
) -> Result<(), Failure> {
    let out = out.ok_or_else(|| Failure::refused("the place for the result is null"))?.write(T::default());
    *out = make()?;
    Ok(())
}

/// Refuses `count` elements at `data` if that is null, or if they cannot exist.
fn check_list<T>(data: *const T, count: usize, what: &str) -> Result<(), Failure> {
    if data.is_null() {
        return Err(Failure::refused(format!("{what} is null")));
    }
    if std::alloc::Layout::array::<T>(count).is_err() {
        return Err(Failure::refused(format!("{what} cannot be as long as {count}")));
    }
    Ok(())
}

/// # Safety
/// `data` is null, or points to `count` elements that last and do not change.
unsafe fn list<'a, T>(data: *const T, count: usize, what: &str) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    // SAFETY: the caller's promise.
    check_list(data, count, what).map(|()| unsafe { std::slice::from_raw_parts(data, count) })
}

/// # Safety
/// `data` is null, or points to `size` bytes that last and that nothing else uses.
unsafe fn room<'a>(data: *mut u8, size: usize) -> Result<&'a mut [u8], Failure> {
    if size == 0 {
        return Ok(&mut []);
    }
    // SAFETY: the caller's promise.
    check_list(data, size, "the host memory").map(|()| unsafe { std::slice::from_raw_parts_mut(data, size) })
}
