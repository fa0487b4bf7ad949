//! The binding to libLLVM, which the importer and the emitter share.
//!
//! Nothing here links against LLVM, and nothing loads it before the first call that needs it.

#![allow(unsafe_code, reason = "this crate is the boundary to LLVM's C API")]

#[macro_use]
mod library;
mod session;

#[doc(hidden)]
pub use kopt_dynlib::c_functions;
pub use library::{BUNDLED_FOLDER, Library, LlvmError, LlvmInfo, Ref, llvm_info};
pub use session::{Session, with_session};
