//! Subgroups on a processor, which has none.

use kopt_dialects::Build;
use kopt_dialects::gpu::GridId;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Result, SymbolTable, pass};

use crate::cooperation::exchange;
use crate::cooperation::items::Subgroups;

/// Turns shuffles, ballots and votes into accesses to workgroup memory between subgroup barriers, for
/// subgroups of the target's size, or else of 32.
///
/// It expects shuffles of `i32`. Of the ids that differ within a workgroup, it leaves `gpu.thread_id`.
#[pass("host-expand-subgroup-ops", on = Module)]
pub struct ExpandSubgroupOps {}

impl Pass for ExpandSubgroupOps {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let subgroups = Subgroups::of(module, cx);
        let mut symbols = SymbolTable::of(module);
        for function in module.functions() {
            module.edit_body(function, |ir, _| expand_global_ids(ir));
            exchange::expand(module, &mut symbols, function, subgroups)?;
        }
        Ok(())
    }
}

fn expand_global_ids(ir: &mut Body) {
    for op in ir.all_ops() {
        if let Some((GridId::GlobalId, dim)) = GridId::of(ir, op) {
            let b = &mut Builder::before(ir, op);
            let [group, size, item] =
                [GridId::BlockId, GridId::BlockDim, GridId::ThreadId].map(|id| id.build(b, dim));
            let first = b.muli(group, size);
            let id = b.addi(first, item);
            b.replace(op, &[id]);
        }
    }
}
