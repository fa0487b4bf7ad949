//! The dialects of kopt, and its target descriptions.
//!
//! `affine`, `arith`, `cf`, `complex`, `func`, `gpu`, `index`, `linalg`, `math`, `memref`, `scf`, `spirv`, `ub` and
//! `vector` have the text of upstream MLIR. The others are kopt's own, and make up the middle and the legal level.

pub mod affine;
pub mod arith;
pub mod atomic;
mod build;
pub mod cf;
pub mod complex;
pub mod debug;
mod family;
pub mod func;
pub mod gpu;
pub mod idioms;
pub mod image;
pub mod index;
pub mod interfaces;
pub mod iteration;
pub mod launch;
pub mod linalg;
pub mod lists;
pub mod math;
pub mod mem;
pub mod memref;
pub mod num;
pub mod nvgpu;
pub mod scf;
pub mod spirv;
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
        &image::DIALECT,
        &index::DIALECT,
        &launch::DIALECT,
        &math::DIALECT,
        &memref::DIALECT,
        &num::DIALECT,
        &scf::DIALECT,
        &subgroup::DIALECT,
        &target::DIALECT,
        &vector::DIALECT,
        &spirv::DIALECT,
    ];
    let rare = [&affine::DIALECT, &complex::DIALECT, &linalg::DIALECT, &nvgpu::DIALECT];
    let registry = dialects.into_iter().fold(registry, Registry::with_dialect);
    rare.into_iter().fold(registry, Registry::with_lazy_dialect)
}
