//! Does the partial unrolling that hints ask for, where the driver would not.

use kopt_dialects::target;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Result, pass};

use super::canonicalize_loops;
use super::partial_unrolling::PartialUnrolling;
use crate::analysis::{CountedLoop, LoopId, Ranges};

/// Unrolls the innermost loops that have a constant trip count, no branch, and a hint with a count to unroll or to
/// interleave them by. The remainder is a loop without a hint.
///
/// It expects `cf` control flow.
#[pass("unroll-by-hints", on = Functions)]
pub struct UnrollByHints {
    /// The most ops that the iterations of an unrolled loop may have together.
    #[option(default = 4096u64)]
    pub threshold: u64,
}

const HINTS: [&str; 2] = [target::INTERLEAVE, target::UNROLL];

impl Pass for UnrollByHints {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let has_hint = |op| HINTS.iter().any(|key| ir.attr(op, key).is_some());
        if !ir.walk().any(has_hint) || !canonicalize_loops(ir, cx) {
            return Ok(());
        }
        let ranges = cx.analysis::<Ranges>(ir);
        let plan = |id: LoopId| {
            let (counted, trip_count) = CountedLoop::constant(ir, &ranges, id)?;
            let latch = ir.edge_op(counted.back);
            let count = HINTS.iter().find_map(|key| ir.attr(latch, key)?.as_i64(ir))?;
            let most = self.threshold / ranges.loops().ops(ir, id).len() as u64;
            let factor = u64::try_from(count).ok().filter(|count| (2..=most).contains(count))?;
            Some((latch, PartialUnrolling::new(ir, ranges.loops(), counted, trip_count, factor)?))
        };
        let plans: Vec<_> = ranges.loops().innermost().filter_map(plan).collect();
        cx.count("unrolled loops", plans.len());
        for (latch, plan) in plans {
            HINTS.iter().for_each(|key| ir.set_attr(latch, key, None));
            plan.apply(ir);
        }
        Ok(())
    }
}
