//! Loop fission for the loops over the work-items, by means of barriers.
//!
//! LLVM's vectorizers and its register allocator take more than linear time in the length of a loop's body. A barrier
//! that all work-items pass ends one such loop and starts another, and changes nothing else.

use kopt_dialects::{gpu, mem};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Result, Traits, pass};

use super::partition::{Partition, isolate_ends, may_wait};
use crate::cooperation::is_barrier;

/// Puts barriers into long stretches of a kernel that all work-items run.
///
/// It leaves a kernel whose work-items would otherwise take turns at one set of stack slots, or may wait for each other.
#[pass("host-cut-long-segments", on = Functions)]
pub struct CutLongSegments {
    /// The ops between two such barriers. A stretch of up to twice as many stays whole.
    #[option(default = 600)]
    pub length: u32,
}

impl Pass for CutLongSegments {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let length = self.length.max(1) as usize;
        let has = |is_wanted: fn(&Body, kopt_ir::Op) -> bool| ir.walk().any(|op| is_wanted(ir, op));
        if !gpu::is_kernel(ir, ir.root())
            || ir.walk().nth(2 * length).is_none()
            || has(Body::is::<mem::Alloca>) && !has(is_barrier)
            || has(may_wait)
        {
            return Ok(());
        }
        let exit = isolate_ends(ir);
        let partition = Partition::new(ir, exit);
        let ops = ir.blocks(ir.root_region()).flat_map(|block| ir.ops(block));
        let ops: Vec<_> = ops.filter(|&op| !ir.has(op, Traits::CONSTANT)).collect();
        let mut cuts = Vec::new();
        for stretch in ops.split(|&op| is_barrier(ir, op)) {
            let mut next = length;
            for (position, &op) in stretch.iter().enumerate().take(stretch.len().saturating_sub(length)) {
                if position >= next && !partition.is_divergent[ir.block_of(op)] {
                    cuts.push(op);
                    next = position + length;
                }
            }
        }
        cx.count("num-cuts", cuts.len());
        cuts.into_iter().for_each(|op| _ = gpu::Barrier::build(&mut Builder::before(ir, op)));
        Ok(())
    }
}
