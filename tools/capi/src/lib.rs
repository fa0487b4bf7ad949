//! The C API of kopt. Its header, `include/kopt.h`, is generated from these declarations.

#![allow(unsafe_code, reason = "this crate is the boundary to C")]

mod callback;
mod compiler;
mod error;
mod request;
mod result;
mod runtime;

use std::ffi::{CStr, CString, c_char};

/// The version of kopt.
#[unsafe(no_mangle)]
pub extern "C" fn kopt_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

fn c_string(text: String) -> CString {
    CString::new(text).unwrap_or_default()
}

/// # Safety
/// `text` is null or ends in a zero.
unsafe fn string(text: *const c_char) -> String {
    if text.is_null() {
        return String::new();
    }
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
}

/// # Safety
/// `data` is null or points to `size` bytes.
unsafe fn bytes(data: *const std::ffi::c_void, size: usize) -> Vec<u8> {
    if data.is_null() {
        return Vec::new();
    }
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(data.cast(), size) }.to_vec()
}
