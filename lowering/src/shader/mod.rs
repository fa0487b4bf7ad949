//! The last steps to SPIR-V: what OpenCL and Vulkan need beyond legal ops.
//!
//! Each pass leaves IR that the interpreter runs with the same result.

mod arguments;
mod define_frozen_values;
mod flatten_kernels;
mod fuse_multiply_add;
mod gather_barriers;
mod legalize_pointers;
mod lower_recursion;
mod pack_globals;
mod pass_dynamic_workgroup;
mod reads;
mod serialize_fences;

pub use arguments::ArgumentBlock;
pub use define_frozen_values::DefineFrozenValues;
pub use flatten_kernels::FlattenKernels;
pub use fuse_multiply_add::FuseMultiplyAdd;
pub use gather_barriers::GatherBarriers;
use kopt_ir::Registry;
pub use legalize_pointers::LegalizePointers;
pub use lower_recursion::LowerRecursion;
pub use pack_globals::{PackGlobals, ProgramData, program_data};
pub use pass_dynamic_workgroup::PassDynamicWorkgroup;
pub use serialize_fences::SerializeFences;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<DefineFrozenValues>()
        .with_pass::<FlattenKernels>()
        .with_pass::<FuseMultiplyAdd>()
        .with_pass::<GatherBarriers>()
        .with_pass::<LegalizePointers>()
        .with_pass::<LowerRecursion>()
        .with_pass::<PackGlobals>()
        .with_pass::<PassDynamicWorkgroup>()
        .with_pass::<SerializeFences>()
}
