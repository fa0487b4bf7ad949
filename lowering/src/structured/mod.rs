//! From the structured level to the middle one.
//!
//! Afterwards the module is flat and holds `func.func` and `mem.global`. Control flow is `cf`, memory
//! is `mem`, vectors have one dimension, and `index` is left only on the results of the id ops of `gpu`.

mod convert_scf_to_cf;
mod distribute_loops;
mod extract_device_code;
mod gpu_kernel_outlining;
mod lower_assertions;
mod lower_index;
mod lower_matrices;
mod lower_memref;
mod lower_vectors;
mod read_kernel_attributes;
mod values;

pub use convert_scf_to_cf::ConvertScfToCf;
pub use distribute_loops::DistributeLoops;
pub use extract_device_code::ExtractDeviceCode;
pub use gpu_kernel_outlining::GpuKernelOutlining;
use kopt_ir::Registry;
pub use lower_assertions::LowerAssertions;
pub use lower_index::LowerIndex;
pub use lower_matrices::LowerMatrices;
pub use lower_memref::LowerMemref;
pub use lower_vectors::LowerVectors;
pub use read_kernel_attributes::ReadKernelAttributes;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<ReadKernelAttributes>()
        .with_pass::<DistributeLoops>()
        .with_pass::<GpuKernelOutlining>()
        .with_pass::<ExtractDeviceCode>()
        .with_pass::<LowerMatrices>()
        .with_pass::<LowerMemref>()
        .with_pass::<ConvertScfToCf>()
        .with_pass::<LowerVectors>()
        .with_pass::<LowerIndex>()
        .with_pass::<LowerAssertions>()
}
