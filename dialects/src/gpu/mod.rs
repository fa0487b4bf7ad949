//! Kernels, and what their work-items know and do together.

mod collectives;
mod func;
mod host;
mod ids;
mod launch;
mod mapping;
mod mma;
mod objects;
mod patterns;

pub use collectives::*;
pub use func::*;
pub use host::*;
pub use ids::*;
use kopt_ir::accept::Any;
use kopt_ir::{Attr, Body, Canonicalize, Dialect, Op, op, ops, props};
pub use launch::*;
pub(crate) use mapping::MASK;
pub use mapping::{Mapping, Unit};
pub use mma::*;

/// The `gpu` dialect.
pub static DIALECT: Dialect = Dialect {
    types: &[&ASYNC_TOKEN, &mma::MMA_MATRIX],
    attrs: &[
        &mapping::BLOCK,
        &mapping::WARPGROUP,
        &mapping::WARP,
        &mapping::THREAD,
        &mapping::LANE,
        &mapping::MASK,
        &mapping::MEMORY_SPACE,
        &mapping::LOOP_DIM_MAP,
        &objects::OBJECT,
        &objects::SELECT_OBJECT,
    ],
    enums: &[
        Dim::DEF,
        AddressSpace::DEF,
        ReduceKind::DEF,
        ShuffleMode::DEF,
        BroadcastKind::DEF,
        MmaOperation::DEF,
    ],
    ..Dialect::new(
        "gpu",
        "Kernels, as in upstream MLIR.",
        &[
            GridId::DEFS,
            SubgroupId::DEFS,
            ClusterId::DEFS,
            ops![Module, Func, Return, DynamicSharedMemory, Launch, Terminator, Barrier, Printf],
            ops![AllReduce, Yield, SubgroupReduce, Shuffle, Rotate, SubgroupBroadcast],
            host::OPS,
            mma::OPS,
        ],
    )
};

/// The unit attribute that makes a function a kernel.
pub const KERNEL: &str = "gpu.kernel";

/// The unit attribute of a module whose code may launch the kernels in it.
pub const CONTAINER_MODULE: &str = "gpu.container_module";

/// Whether the function `op` is a kernel.
pub fn is_kernel(ir: &Body, op: Op) -> bool {
    ir.attr(op, KERNEL).is_some()
}

/// The kernels at the top level of `module`.
pub fn kernels(module: &Body) -> Vec<Op> {
    module.functions().into_iter().filter(|&op| is_kernel(module, op)).collect()
}

/// Makes the function `op` a kernel.
pub fn mark_kernel(ir: &mut Body, op: Op) {
    ir.set_attr(op, KERNEL, Attr::unit(ir));
}

/// Waits for all work-items of the workgroup, and makes their earlier accesses visible to each other.
#[op("gpu.barrier")]
#[format("attr-dict")]
#[traits(CONVERGENT)]
#[implements(Canonicalize)]
pub struct Barrier {
    /// Whether work-items that have returned count as arrived, as in CUDA and HIP. Otherwise all must reach it.
    #[default]
    allows_exits: Property<bool>,
    /// Whether work-items may meet at different barriers that have this, as at PTX's `barrier.sync`.
    #[default]
    unaligned: Property<bool>,
}

/// Prints as C's `printf` does. The argument of `%s` is a pointer.
#[op("gpu.printf")]
#[format("$format attr-dict (`,` $args^ `:` type($args))?")]
#[effects(read, other)]
pub struct Printf {
    format: Property<props::Bytes>,
    args: Operands<Any>,
}
