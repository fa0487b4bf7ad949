//! `kopt._native`: what the Python package needs of the library, and the part of a launch that has to be fast.
//!
//! Nothing here blocks while it holds the GIL, and whatever may take long can be [interrupted](interrupt). The
//! classes of [`ir`] are public as they are; the package wraps or extends the others.

mod compiler;
mod errors;
mod interrupt;
mod ir;
mod runtime;
mod tools;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::compiler::Compiler;
    #[pymodule_export]
    use crate::ir::{Block, Module, Operation, Region, Value, read_attribute};
    #[pymodule_export]
    use crate::runtime::{
        Device, Event, Kernel, Loaded, Memory, Number, Stream, View, environment, forget_devices,
        from_dlpack, to_dlpack,
    };
    #[pymodule_export]
    use crate::tools::run_tool;

    #[pymodule_export]
    const VERSION: &str = kopt::VERSION;
}
