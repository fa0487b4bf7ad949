//! Import from LLVM and emission through it, with libLLVM loaded at run time.
//!
//! Nothing here links against LLVM, and nothing loads it before the first call that needs it.

#![allow(unsafe_code, reason = "this crate is the boundary to LLVM's C API")]

#[macro_use]
mod library;
mod compile;
mod emit;
mod import;
mod session;

pub use compile::{Machine, Output, compile};
pub use emit::{EmitOptions, emit};
pub use import::*;
pub use library::{LlvmError, LlvmInfo, llvm_info};
