//! Emission through LLVM: legal IR is written as LLVM text, which libLLVM optimizes and compiles.
//!
//! An op says how it is written by implementing [`EmitLlvm`], and a family of processors how it differs from the
//! others by implementing [`Isa`].

#![allow(unsafe_code, reason = "`compile` calls LLVM's C API")]

mod compile;
mod emit;
mod isa;
mod ops;
mod passes;

pub use compile::{Machine, Output, compile};
pub use emit::{EmitOptions, Extent, Function, Job, Placement, emit};
pub use isa::{Amdgpu, Collectives, Isa, Nvptx, X86};
pub use ops::{EmitLlvm, register};
