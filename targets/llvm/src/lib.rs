//! Emission through LLVM: legal IR is written as LLVM text, which libLLVM optimizes and compiles.

#![allow(unsafe_code, reason = "`compile` calls LLVM's C API")]

mod compile;
mod emit;

pub use compile::{Machine, Output, compile};
pub use emit::{EmitOptions, emit};
