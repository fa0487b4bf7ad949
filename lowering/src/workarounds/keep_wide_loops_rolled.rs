//! `ptxas` 13 unrolls a loop `i < end` by four, and chooses between the copies by the sign of `end - i`. Where
//! that overflows, as from -2,000,000,000 to 2,000,000,000 in 32 bits, the loop ends after at most three rounds.

use kopt_dialects::arith;
use kopt_dialects::target;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Result, Type, pass};

use kopt_passes::analysis::{InductionVariable, LoopId, Loops, Range, Ranges, width_of};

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

impl Pass for KeepWideLoopsRolled {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let loops = cx.analysis::<Loops>(ir);
        let mut wide = Vec::new();
        // `ptxas` does not count in less than 32 bits. Most functions have no step that is large enough, and need no ranges.
        let is_fast = |variable: &InductionVariable| {
            let max = greatest(ir, variable);
            max >= i32::MAX.into() && i128::from(variable.step).abs() * i128::from(self.max_rounds) > max
        };
        for id in loops.iter() {
            let back_edges = loops.back_edges(ir, id);
            let mut fast =
                back_edges.iter().flat_map(|&back| InductionVariable::along(ir, back)).filter(is_fast);
            if fast.any(|variable| may_go_far(ir, &cx.analysis(ir), &loops, id, &variable)) {
                wide.extend(&back_edges);
            }
        }
        for back in wide {
            ir.set_attr(ir.edge_op(back), target::UNROLL, Attr::int(ir, Type::I64, 1));
        }
        Ok(())
    }
}

/// The greatest value of the type of `variable`.
fn greatest(ir: &Body, variable: &InductionVariable) -> i128 {
    width_of(ir, variable.value).map_or(0, |width| Range::of_width(width).max)
}

/// Whether the loop orders `variable` against an end whose distance from the start may not fit in their type.
fn may_go_far(ir: &Body, ranges: &Ranges, loops: &Loops, id: LoopId, variable: &InductionVariable) -> bool {
    let values = [variable.value, variable.next];
    let starts = loops.entry_edges(ir, id).into_iter();
    let starts: Vec<Range> = starts.filter_map(|edge| ranges.along(ir, edge, variable.position)).collect();
    let is_far = |end: Range| {
        let distance =
            |start: &Range| if variable.step > 0 { end.max - start.min } else { start.max - end.min };
        starts.iter().any(|start| distance(start) > greatest(ir, variable))
    };
    let users = values.iter().flat_map(|&value| ir.users(value));
    users
        .filter_map(|op| ir.cast::<arith::CmpI>(op))
        .filter(|test| test.predicate(ir).is_signed() && loops.contains(id, ir.block_of(**test)))
        .flat_map(|test| [test.lhs(ir), test.rhs(ir)])
        .filter(|end| !values.contains(end))
        .filter_map(|end| ranges.of(ir, end))
        .any(is_far)
}
