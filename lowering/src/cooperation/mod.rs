//! Work-items that cooperate on a device which only has workgroup memory and a barrier that all must reach.
//!
//! `exchange` turns subgroup ops into memory accesses between subgroup barriers, and `scheduler` turns barriers
//! that only some work-items reach into one that all do. The host needs both for every kernel, and the other targets
//! where the device falls short of the source language.

mod emulate_subgroups;
pub(crate) mod exchange;
pub(crate) mod items;
pub(crate) mod pauses;
mod roll_call;
pub(crate) mod scheduler;

pub use emulate_subgroups::EmulateSubgroups;
pub(crate) use emulate_subgroups::emulate;
use kopt_dialects::gpu::{self, SubgroupId};
use kopt_dialects::subgroup;
use kopt_ir::{Body, Op, Registry};
use kopt_passes::analysis::Uniformity;
pub use pauses::YieldInSpinLoops;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry.with_pass::<EmulateSubgroups>().with_pass::<YieldInSpinLoops>()
}

/// Whether `op` is a barrier of the workgroup or of a subgroup.
pub(crate) fn is_barrier(ir: &Body, op: Op) -> bool {
    ir.is::<gpu::Barrier>(op) || ir.is::<subgroup::Barrier>(op)
}

/// Whether the lanes of a subgroup run `op` together.
pub fn is_subgroup_op(ir: &Body, op: Op) -> bool {
    ir.is::<subgroup::Shuffle>(op)
        || ir.is::<subgroup::Ballot>(op)
        || ir.is::<subgroup::Vote>(op)
        || ir.is::<subgroup::Barrier>(op)
}

/// Whether the function `ir` has a subgroup op, or asks for an id or a size of subgroups.
pub fn uses_subgroups(ir: &Body) -> bool {
    ir.walk().any(|op| {
        is_subgroup_op(ir, op)
            || ir.is::<subgroup::MatrixMultiply>(op)
            || ir.family::<SubgroupId>(op).is_some()
    })
}

/// Whether only part of a workgroup may reach some op of the kernel `ir` for which `is_wanted` holds.
pub(crate) fn may_be_missed(ir: &Body, is_wanted: fn(&Body, Op) -> bool) -> bool {
    let mut blocks = ir.walk().filter(|&op| is_wanted(ir, op)).map(|op| ir.block_of(op)).peekable();
    if blocks.peek().is_none() {
        return false;
    }
    let uniformity = Uniformity::new(ir);
    blocks.any(|block| !uniformity.is_uniform_block(block))
}
