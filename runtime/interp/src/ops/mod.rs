//! What kopt's own ops mean: one file for each dialect, with the list of its ops first.
//!
//! Constants, terminators that only hand their operands on, and ops that fold on all constants need no entry. Common
//! arithmetic has one all the same, which is faster than its fold and checks it.

mod arith;
mod atomic;
mod builtin;
mod cf;
mod complex;
mod debug;
mod func;
mod gpu;
mod index;
mod math;
mod mem;
mod memref;
mod memref_views;
mod num;
mod scf;
mod subgroup;
mod ub;
mod vector;

use kopt_ir::{Attachments, Registry};

use crate::Interpret;

type Table = Attachments<dyn Interpret>;

/// Attaches [`Interpret`] to the ops of kopt's dialects. `kopt::registry()` has done so.
pub fn register(registry: Registry) -> Registry {
    registry.with_interface(|to: &mut Table| {
        arith::attach(to);
        atomic::attach(to);
        builtin::attach(to);
        cf::attach(to);
        complex::attach(to);
        debug::attach(to);
        func::attach(to);
        gpu::attach(to);
        index::attach(to);
        math::attach(to);
        mem::attach(to);
        memref::attach(to);
        memref_views::attach(to);
        num::attach(to);
        scf::attach(to);
        subgroup::attach(to);
        ub::attach(to);
        vector::attach(to);
    })
}
