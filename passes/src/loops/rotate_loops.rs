//! Loop rotation: the test moves from the top of a loop to its bottom, and a copy of it guards the way in.
//!
//! ```text
//! while (k < n) { body; k++; }     =>     if (k < n) do { body; k++; } while (k < n);
//! ```
//!
//! A structured loop has its one exit at the bottom. With the test at the top, the body would stand under a branch,
//! and NVIDIA's Vulkan driver then finds no induction variable, and unrolls nothing.

use kopt_dialects::target;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Effects, Mapping, Result, Value, Values, pass};

use super::canonicalize_loops;
use crate::analysis::{CountedLoop, Ranges};
use crate::ssa::{defined_values, merge_copies};

/// Moves the counting test of a loop from its header to its end.
///
/// It expects `cf` control flow, and leaves the blocks for `canonicalize` to merge. It takes loops that have
/// an unroll hint and a header that only computes.
#[pass("rotate-loops", on = Functions)]
pub struct RotateLoops {
    /// The most ops of a header, which is copied.
    #[option(default = 16usize)]
    pub threshold: usize,
}

impl Pass for RotateLoops {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        if !canonicalize_loops(ir, cx) {
            return Ok(());
        }
        let ranges = cx.analysis::<Ranges>(ir);
        let loops = ranges.loops();
        let tests = loops.iter().flat_map(|id| ranges.counting_tests(loops.header(id)));
        let rotated: Vec<_> = tests.filter(|counted| self.can_rotate(ir, counted)).collect();
        if rotated.is_empty() {
            return Ok(());
        }
        cx.count("rotated loops", rotated.len());
        let mut copied = Vec::new();
        for counted in rotated {
            let header = ir.edge_target(counted.back);
            let values: Vec<Value> = defined_values(ir, header).collect();
            let mut map = Mapping::default();
            let guard = ir.clone_blocks(None, &[header], ir.root_region(), Some(header), &mut map)[0];
            ir.set_edge_target(counted.entry, guard);
            copied.extend(values.into_iter().map(|value| (value, Values::from_slice(&[map.value(value)]))));
            for key in [target::UNROLL, target::INTERLEAVE, target::SHORT_LOOP] {
                let hint = ir.attr(ir.edge_op(counted.back), key);
                ir.set_attr(ir.edge_op(counted.back), key, None);
                ir.set_attr(ir.terminator(header), key, hint);
            }
        }
        merge_copies(ir, &copied);
        Ok(())
    }
}

impl RotateLoops {
    fn can_rotate(&self, ir: &Body, counted: &CountedLoop) -> bool {
        let header = ir.edge_target(counted.back);
        let only_computes = |op| ir.effects(op) == Effects::empty() && !ir.is_convergent(op);
        ir.attr(ir.edge_op(counted.back), target::UNROLL).is_some()
            && ir.edge_source(counted.stay) == header
            && !counted.tests_last(ir)
            && ir.successors(ir.edge_source(counted.back)).len() == 1
            && ir.single_incoming(ir.edge_target(counted.stay)).is_some()
            && ir.ops(header).count() <= self.threshold
            && ir.ops(header).all(only_computes)
    }
}
