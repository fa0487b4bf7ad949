//! From the structured level to the middle one.
//!
//! Afterwards the module is flat and holds `func.func` and `mem.global`. Control flow is `cf`, memory
//! is `mem`, vectors have one dimension, and `index` is left only on the results of the id ops of `gpu`.

mod convert_scf_to_cf;
mod create_kernels;
mod distribute_loops;
mod expand_complex;
mod expand_vector_ops;
mod extract_device_code;
mod gpu_kernel_outlining;
mod linalg_to_loops;
mod lower_affine;
mod lower_assertions;
mod lower_index;
mod lower_matrices;
mod lower_memref;
mod lower_vectors;
mod read_kernel_attributes;
mod values;

pub use convert_scf_to_cf::ConvertScfToCf;
pub use create_kernels::CreateKernels;
pub use distribute_loops::DistributeLoops;
pub use expand_complex::ExpandComplex;
pub use expand_vector_ops::ExpandVectorOps;
pub use extract_device_code::ExtractDeviceCode;
pub use gpu_kernel_outlining::GpuKernelOutlining;
use kopt_ir::Registry;
pub use linalg_to_loops::{ConvertLinalgToLoops, ConvertLinalgToParallelLoops, LinalgGeneralizeNamedOps};
pub use lower_affine::LowerAffine;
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
        .with_pass::<CreateKernels>()
        .with_pass::<ConvertLinalgToLoops>()
        .with_pass::<ConvertLinalgToParallelLoops>()
        .with_pass::<LinalgGeneralizeNamedOps>()
        .with_pass::<LowerAffine>()
        .with_pass::<ExpandVectorOps>()
        .with_pass::<ExpandComplex>()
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
