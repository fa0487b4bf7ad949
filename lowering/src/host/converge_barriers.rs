//! Brings barriers to where all work-items of a workgroup pass together.

use kopt_dialects::gpu;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Code, Diagnostic, Op, Result, SymbolTable, pass};

use super::partition::{Partition, isolate_ends};
use crate::cooperation::items::Subgroups;
use crate::cooperation::{is_barrier, pauses, scheduler};

/// Leaves only `gpu.barrier`s that all work-items of a workgroup reach together.
///
/// It expects inlined kernels whose only convergent ops are barriers. A kernel with a barrier that only
/// some work-items may reach, or with an `atomic.pause`, becomes a loop in which each goes on from where it last waited. A barrier
/// in a function that could not be inlined is refused.
#[pass("host-converge-barriers", on = Module)]
pub struct ConvergeBarriers {}

impl Pass for ConvergeBarriers {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let subgroups = Subgroups::of(module, cx);
        let mut symbols = SymbolTable::of(module);
        for function in module.functions() {
            if !module.edit_body(function, |ir, _| converge_in_place(ir))? {
                scheduler::schedule(module, &mut symbols, function, Some(subgroups))?;
                cx.count("num-state-machines", 1);
            }
        }
        Ok(())
    }
}

/// Makes each barrier of `ir` one of the workgroup, if all work-items reach them together.
fn converge_in_place(ir: &mut Body) -> Result<bool> {
    ir.erase_unreachable_blocks();
    if pauses::has_pause(ir) {
        if gpu::is_kernel(ir, ir.root()) {
            return Ok(false);
        }
        // Other workgroups can still be given the core.
        pauses::thin_out(ir)?;
    }
    let barriers: Vec<Op> = ir.walk().filter(|&op| is_barrier(ir, op)).collect();
    let Some(&first) = barriers.first() else { return Ok(true) };
    if !gpu::is_kernel(ir, ir.root()) {
        let message = "the host cannot run a barrier or subgroup op in a function that is recursive or called through a pointer";
        return Err(Diagnostic::error(ir.loc(first), message).with_code(Code::MissingFeature));
    }
    let exit = isolate_ends(ir);
    let partition = Partition::new(ir, exit);
    if barriers.iter().any(|&barrier| partition.is_divergent[ir.block_of(barrier)]) {
        return Ok(false);
    }
    scheduler::widen_barriers(ir);
    Ok(true)
}
