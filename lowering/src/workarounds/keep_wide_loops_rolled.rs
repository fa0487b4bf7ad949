//! `ptxas` 13 unrolls a loop `i < end` by four, and chooses between the copies by the sign of `end - i`. Where
//! that overflows, as from -2,000,000,000 to 2,000,000,000 in 32 bits, the loop ends after at most three rounds.

use kopt_dialects::arith::{self, IntBinary};
use kopt_dialects::target;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Dominance, Edge, Result, Type, Value, pass};

use kopt_passes::analysis::ranges::{Range, Ranges, width_of};
use kopt_passes::analysis::{LoopId, Loops};

/// Forbids unrolling a loop whose signed counter may start more than half its type's range from its end.
///
/// That cannot be ruled out for most loops, and unrolling makes them faster. So only those are marked whose
/// constant step would cover such a distance within `max-rounds` rounds. It expects `cf` control flow.
#[pass("keep-wide-loops-rolled", on = Functions)]
pub struct KeepWideLoopsRolled {
    /// Loops that would take more rounds are left alone.
    #[option(default = 65536u64)]
    pub max_rounds: u64,
}

/// An argument of a loop's header that changes by a constant.
struct Counter {
    position: usize,
    /// Before and after the step.
    values: [Value; 2],
    step: i128,
    /// The greatest value of its type.
    max: i128,
}

impl Pass for KeepWideLoopsRolled {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let dominance = cx.analysis::<Dominance>(ir);
        let loops = cx.analysis::<Loops>(ir);
        // Most functions have no counter that is fast enough, and need no ranges.
        let mut ranges = None;
        let mut wide = Vec::new();
        let is_fast = |counter: &Counter| counter.step.abs() * i128::from(self.max_rounds) > counter.max;
        for id in loops.iter() {
            let back_edges = loops.back_edges(ir, id);
            let mut fast = back_edges.iter().flat_map(|&back| counters(ir, &loops, id, back)).filter(is_fast);
            if fast.any(|counter| {
                let ranges = ranges.get_or_insert_with(|| Ranges::new(ir, &dominance));
                may_go_far(ir, ranges, &loops, id, &counter)
            }) {
                wide.extend(&back_edges);
            }
        }
        for back in wide {
            ir.set_attr(ir.edge_op(back), target::UNROLL, Attr::int(ir, Type::I64, 1));
        }
        Ok(())
    }
}

/// The counters of the loop `id` along `back`, but for those of less than 32 bits, which `ptxas` does not count.
fn counters(ir: &Body, loops: &Loops, id: LoopId, back: Edge) -> Vec<Counter> {
    let counter = |(position, (&before, &after)): (usize, (&Value, &Value))| {
        let by = |kind: IntBinary| {
            let [stepped, step] = kind.operands_of(ir, after)?;
            ir.const_i64(step).filter(|_| stepped == before).map(i128::from)
        };
        let step = by(IntBinary::AddI).or_else(|| Some(-by(IntBinary::SubI)?))?;
        let max = Range::of_width(width_of(ir, before).filter(|&width| width >= 32)?).max;
        Some(Counter { position, values: [before, after], step, max })
    };
    ir.args(loops.header(id)).iter().zip(ir.edge_args(back)).enumerate().filter_map(counter).collect()
}

/// Whether the loop orders `counter` against an end whose distance from the start may not fit in their type.
fn may_go_far(ir: &Body, ranges: &Ranges<'_>, loops: &Loops, id: LoopId, counter: &Counter) -> bool {
    let starts = loops.entry_edges(ir, id).into_iter();
    let starts: Vec<Range> = starts.filter_map(|edge| ranges.along(ir, edge, counter.position)).collect();
    let is_far = |end: Range| {
        let distance =
            |start: &Range| if counter.step > 0 { end.max - start.min } else { start.max - end.min };
        starts.iter().any(|start| distance(start) > counter.max)
    };
    let users = counter.values.iter().flat_map(|&value| ir.users(value));
    users
        .filter_map(|op| ir.cast::<arith::CmpI>(op))
        .filter(|test| test.predicate(ir).is_signed() && loops.contains(id, ir.block_of(**test)))
        .flat_map(|test| [test.lhs(ir), test.rhs(ir)])
        .filter(|end| !counter.values.contains(end))
        .filter_map(|end| ranges.of(ir, end))
        .any(is_far)
}
