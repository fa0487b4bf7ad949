//! Makes all work-items of a workgroup pass the same barriers, those that have finished included.
//!
//! A work-item that throws returns while the others go on to a barrier, and CUDA allows that to any. Work-items
//! may also reach a barrier in different iterations of a loop. In OpenCL and Vulkan both are undefined, and drivers
//! do get them wrong: PoCL lets all work-items follow one of them, past a failed bounds check too.
//!
//! Neither do they promise that the lanes of a subgroup meet again after a branch, except where the whole workgroup
//! does. PoCL 7.1 even takes each subgroup op for a barrier of the workgroup, which breaks
//! `if (subgroup == 0) reduce();`.

use kopt_dialects::gpu;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Op, Result, SymbolTable, pass};

use crate::cooperation::{emulate, is_subgroup_op, may_be_missed, scheduler};

/// Rewrites each kernel in which a branch that may differ between work-items decides about a barrier, so that
/// it is a loop around one barrier which all work-items reach together. Finished work-items keep taking part in it.
///
/// Expects kernels of `cf` blocks whose callees have no barrier. Leaves stack slots for `mem2reg`.
#[pass("gather-barriers", on = Module)]
pub struct GatherBarriers {
    /// Do the same where such a branch decides about a subgroup op, and emulate that kernel's subgroups.
    pub subgroup_ops: bool,
}

impl Pass for GatherBarriers {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        if self.subgroup_ops {
            // A loop around a barrier makes each subgroup op in it divergent.
            let is_affected =
                |ir: &Body| ir.walk().any(|op| is_subgroup_op(ir, op)) && may_be_missed(ir, is_collective);
            emulate(module, cx, &kernels_where(module, is_affected))?;
        }
        let mut symbols = SymbolTable::of(module);
        for kernel in kernels_where(module, |ir| may_be_missed(ir, Body::is::<gpu::Barrier>)) {
            scheduler::schedule(module, &mut symbols, kernel, None)?;
        }
        Ok(())
    }
}

fn is_collective(ir: &Body, op: Op) -> bool {
    ir.is::<gpu::Barrier>(op) || is_subgroup_op(ir, op)
}

fn kernels_where(module: &Body, is_wanted: impl Fn(&Body) -> bool) -> Vec<Op> {
    let mut kernels = gpu::kernels(module);
    kernels.retain(|&kernel| module.body(kernel).is_some_and(&is_wanted));
    kernels
}
