//! Full unrolling of short loops, as over the taps of a filter, the features of a point or the channels of a pixel.
//!
//! With constant indices, a load that an outer loop repeats becomes invariant there and stays in a register,
//! neighbouring loads become vectors, and work-items that are jammed together share the loads that they have in common.

use kopt_dialects::mem::Space;
use kopt_dialects::{gpu, target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Code, Diagnostic, Effects, Op, Result, pass};

use super::canonicalize_loops;
use super::unroll_loops::unroll;
use crate::analysis::{CountedLoop, Location, Ranges};
use crate::scalar::combine::apply_peepholes;
use crate::scalar::cse::eliminate;
use crate::ssa::merge_copies;

/// Unrolls completely, from the inside out, short loops with a constant trip count that access global memory and
/// have no other effect.
///
/// It expects `cf` control flow, and leaves loops that have a hint.
#[pass("unroll-into-registers", on = Functions)]
pub struct UnrollIntoRegisters {
    /// The greatest trip count.
    #[option(default = 64u64)]
    pub max_trip_count: u64,
    /// The same for a loop that stores.
    #[option(default = 8u64)]
    pub max_trip_count_with_stores: u64,
    /// The most ops of all iterations together.
    #[option(default = 2048u64)]
    pub threshold: u64,
    /// The most ops that it may copy in one function.
    #[option(default = 8192u64)]
    pub max_growth: u64,
    /// Takes the loops that access workgroup memory instead, in a function with a barrier. On a processor that leaves
    /// the loop over the work-items innermost, with a tile's sum in a register.
    #[option(default = false)]
    pub tiles: bool,
}

impl Pass for UnrollIntoRegisters {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        if self.tiles && ir.find_all::<gpu::Barrier>().is_empty() {
            return Ok(());
        }
        let space = if self.tiles { Space::Workgroup } else { Space::Global };
        let mut room = self.max_growth;
        while canonicalize_loops(ir, cx) {
            let ranges = cx.analysis::<Ranges>(ir);
            let loops = ranges.loops();
            let mut plans = Vec::new();
            for (counted, trip_count) in
                loops.innermost().filter_map(|id| CountedLoop::constant(ir, &ranges, id))
            {
                let ops = loops.ops(ir, counted.id);
                let size = ops.len() as u64 * trip_count;
                let is_short = trip_count <= self.max_trip_count && size <= self.threshold.min(room);
                // Only constants make the tests of the copies fold.
                let folds = [counted.start(ir), counted.bound].iter().all(|&it| ir.constant(it).is_some());
                let may_store = trip_count <= self.max_trip_count_with_stores;
                let allowed = if may_store { Effects::READ | Effects::WRITE } else { Effects::READ };
                if is_short
                    && folds
                    && only_accesses(ir, &ops, space, allowed)
                    && ir.attr(ir.edge_op(counted.back), target::UNROLL).is_none()
                {
                    room -= size;
                    let message = format!("the {trip_count} iterations of this loop are unrolled");
                    if trip_count > 1 {
                        cx.emit(
                            Diagnostic::remark(ir.loc(*counted.test), message).with_code(Code::Optimized),
                        );
                    }
                    plans.push((loops.blocks(counted.id), trip_count + u64::from(!counted.tests_last(ir))));
                }
            }
            if plans.is_empty() {
                break;
            }
            cx.count("unrolled loops", plans.len());
            let copied: Vec<_> =
                plans.iter().flat_map(|(blocks, copies)| unroll(ir, blocks, *copies)).collect();
            merge_copies(ir, &copied);
            apply_peepholes(ir, cx);
            eliminate(ir, &cx.analysis(ir));
        }
        Ok(())
    }
}

/// Whether `ops` access `space`, and have no effects but those `allowed`.
pub(super) fn only_accesses(ir: &Body, ops: &[Op], space: Space, allowed: Effects) -> bool {
    let is_in_space =
        |&op: &Op| Location::of_plain_access(ir, op).is_some_and(|it| it.0.address.space == space);
    ops.iter().all(|&op| allowed.contains(ir.effects(op)) && !ir.is_convergent(op))
        && ops.iter().any(is_in_space)
}
