//! What kopt knows of each front end: raising its output to portable ops.
//!
//! Each family of intrinsics and library functions is a table from names to rules, and a pass
//! that applies it. Only functions that are declared and not defined are raised.

mod amdgcn;
mod c_library;
mod complex;
mod conversions;
mod julia;
mod libdevice;
mod math_library;
mod nvvm;
mod opencl;
mod printf;
mod raise;
mod rule;
mod rust;
mod values;

use amdgcn::RaiseAmdgcn;
use c_library::RaiseCLibrary;
use julia::RaiseJulia;
use kopt_ir::Registry;
use nvvm::RaiseNvvm;
use opencl::RaiseOpencl;
use rust::RaiseRust;

/// Adds every pass of this crate.
pub fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<RaiseJulia>()
        .with_pass::<RaiseAmdgcn>()
        .with_pass::<RaiseCLibrary>()
        .with_pass::<RaiseNvvm>()
        .with_pass::<RaiseOpencl>()
        .with_pass::<RaiseRust>()
}
