//! The dialects of kopt, and its target descriptions.
//!
//! `arith`, `cf`, `func`, `gpu`, `index`, `math`, `memref`, `scf`, `ub` and `vector` have the text of
//! upstream MLIR. The others are kopt's own, and make up the middle and the legal level.

pub mod arith;
pub mod atomic;
mod build;
pub mod cf;
pub mod debug;
mod family;
pub mod func;
pub mod gpu;
pub mod idioms;
pub mod index;
pub mod interfaces;
pub mod launch;
pub mod math;
pub mod mem;
pub mod memref;
pub mod num;
pub mod nvgpu;
pub mod scf;
pub mod subgroup;
pub mod target;
pub mod ub;
pub mod vector;

pub use build::{Build, Operand};
use kopt_ir::Registry;

/// Adds every dialect of this crate.
pub fn register(registry: Registry) -> Registry {
    let dialects = [
        &arith::DIALECT,
        &mem::DIALECT,
        &ub::DIALECT,
        &func::DIALECT,
        &atomic::DIALECT,
        &cf::DIALECT,
        &debug::DIALECT,
        &gpu::DIALECT,
        &index::DIALECT,
        &launch::DIALECT,
        &math::DIALECT,
        &memref::DIALECT,
        &num::DIALECT,
        &scf::DIALECT,
        &subgroup::DIALECT,
        &target::DIALECT,
        &vector::DIALECT,
    ];
    dialects.into_iter().fold(registry.with_lazy_dialect(&nvgpu::DIALECT), Registry::with_dialect)
}
