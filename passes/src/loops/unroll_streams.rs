//! Partial unrolling of long loops that walk through memory, so that their accesses can become vectors.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::target;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Op, Result, pass};

use super::canonicalize_loops;
use super::partial_unrolling::PartialUnrolling;
use crate::analysis::{CountedLoop, Evolution, Location, LoopId};
use crate::work_items::launched_items;

/// Unrolls by a power of two the innermost loops with a constant trip count in which some access to global memory takes
/// the next element in each iteration. In a small launch, which needs many loads under way, any constant step will do.
///
/// It expects `cf` control flow, and leaves loops that have a hint, a branch, other effects than loads and stores, or
/// stores that their loads may see.
#[pass("unroll-streams", on = Functions)]
pub struct UnrollStreams {
    /// The most bytes that the iterations of the unrolled loop may access together.
    #[option(default = 256u64)]
    pub max_bytes: u64,
    /// The most ops that they may have together.
    #[option(default = 2048u64)]
    pub threshold: u64,
    /// The most work-items of a small launch.
    #[option(default = 65536u64)]
    pub max_items: u64,
}

/// Fewer iterations at once give no vector that is worth a second loop.
const MIN_FACTOR: u64 = 4;

impl Pass for UnrollStreams {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        if !canonicalize_loops(ir, cx) {
            return Ok(());
        }
        let evolution = cx.analysis::<Evolution>(ir);
        let plans: Vec<_> =
            evolution.loops().innermost().filter_map(|id| self.plan(ir, &evolution, id)).collect();
        cx.count("unrolled loops", plans.len());
        plans.iter().for_each(|plan| plan.apply(ir));
        Ok(())
    }
}

impl UnrollStreams {
    fn plan(&self, ir: &Body, evolution: &Evolution, id: LoopId) -> Option<PartialUnrolling> {
        let (counted, trip_count) = CountedLoop::constant(ir, evolution.ranges(), id)?;
        let ops = evolution.loops().ops(ir, id);
        let accesses = ops.iter().filter(|&&op| !ir.effects(op).is_empty() || ir.is_convergent(op));
        let accesses: Vec<_> =
            accesses.map(|&op| Some((op, Location::of_plain_access(ir, op)?.0))).collect::<Option<_>>()?;
        let writes = accesses.iter().any(|it| ir.is::<mem::Store>(it.0));
        // Loads that may see the stores would stay between them.
        let is_free =
            |(op, location): &(Op, Location)| !writes || location.is_constant || ir.is::<mem::Store>(*op);
        let bytes: u64 = accesses.iter().filter_map(|it| it.1.size).map(|size| size.max(4)).sum();
        let longest_step = if !writes && launched_items(ir).is_some_and(|it| it <= self.max_items) {
            u64::MAX
        } else {
            bytes
        };
        let is_stream = |(_, location): &(Op, Location)| {
            let recurrence = evolution.recurrence(ir, &evolution.pointer(ir, location.ptr).offset, id);
            location.address.space == Space::Global
                && recurrence.is_some_and(|it| (1..=longest_step).contains(&it.step.unsigned_abs()))
        };
        let has_hint = ir.attr(ir.edge_op(counted.back), target::UNROLL).is_some();
        if has_hint || !accesses.iter().all(is_free) || !accesses.iter().any(is_stream) {
            return None;
        }
        let passes = trip_count.checked_sub(counted.tests_last(ir).into())?;
        let most =
            (self.max_bytes / bytes).max(MIN_FACTOR).min(self.threshold / ops.len() as u64).min(passes / 2);
        let factor = (most >= MIN_FACTOR).then(|| 1 << most.ilog2())?;
        PartialUnrolling::new(ir, evolution.loops(), counted, trip_count, factor)
    }
}
