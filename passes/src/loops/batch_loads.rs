//! Starts the loads of several iterations of a loop together, where atomics would keep them apart.
//!
//! ptxas moves no load across an atomic op, so each iteration of a histogram waits for its own load.

use kopt_dialects::mem::{self, Access};
use kopt_dialects::{atomic, target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Block, Body, IdMap, Op, Point, Result, Traits, Type, Values, pass};

use super::cloning::Iteration;
use crate::analysis::{CountedLoop, Loops};

/// Unrolls a small loop that has invariant loads and atomic updates, and moves the loads to its top.
///
/// It expects `cf` control flow, and takes loops of a test and one block whose trip count is a known
/// multiple of `rounds`.
#[pass("batch-loads", on = Functions)]
pub struct BatchLoads {
    /// How many iterations make one batch.
    #[option(default = 4u32)]
    pub rounds: u32,
    /// The most ops that one iteration may have.
    #[option(default = 64usize)]
    pub threshold: usize,
}

impl Pass for BatchLoads {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let loops = cx.analysis::<Loops>(ir);
        let suitable = |id| {
            let [header, body] = loops.children(id).is_empty().then(|| loops.blocks(id))?.try_into().ok()?;
            let (counted, trip_count) = CountedLoop::constant(ir, &cx.analysis(ir), id)?;
            let only_tests = ir.ops(header).eq([*counted.test, ir.terminator(header)])
                && ir.single_use(ir.result(*counted.test)).is_some();
            let is_plain = only_tests && ir.args(body).is_empty() && ir.successors(body).len() == 1;
            (is_plain && trip_count.is_multiple_of(self.rounds.into()) && self.is_worthwhile(ir, body))
                .then_some((counted.back, Iteration::of(ir, &loops, &counted)?))
        };
        for (back, iteration) in loops.iter().filter_map(suitable).collect::<Vec<_>>() {
            let body = ir.edge_source(back);
            let end = Point::Before(ir.terminator(body));
            let second = Values::from_slice(ir.edge_args(back));
            let last = (1..self.rounds).fold(second, |state, _| iteration.copy(ir, end, &state));
            ir.set_edge_args(back, &last);
            hoist_loads(ir, body);
            ir.set_attr(ir.terminator(body), target::UNROLL, Attr::int(ir, Type::I64, 1));
        }
        Ok(())
    }
}

fn is_invariant_load(ir: &Body, op: Op) -> bool {
    ir.cast::<mem::Load>(op).is_some_and(|load| load.flags(ir) == Access::INVARIANT)
}

impl BatchLoads {
    /// No op may end the loop early: the loads of the iterations after it would then be out of place.
    fn is_worthwhile(&self, ir: &Body, body: Block) -> bool {
        let goes_on = |op| {
            ir.has(op, Traits::NO_EFFECT)
                || ir.is::<mem::Load>(op)
                || ir.is::<mem::Store>(op)
                || ir.is::<atomic::Rmw>(op)
        };
        ir.ops(body).count() <= self.threshold
            && ir.ops(body).all(goes_on)
            && ir.ops(body).any(|op| is_invariant_load(ir, op))
            && ir.ops(body).any(|op| ir.is::<atomic::Rmw>(op))
            && ir.attr(ir.terminator(body), target::UNROLL).is_none()
    }
}

/// Moves to the top of `body` the invariant loads that wait for no effect, and what their addresses need.
fn hoist_loads(ir: &mut Body, body: Block) {
    let mut is_late = IdMap::<Op, bool>::default();
    let mut is_needed = IdMap::<Op, bool>::default();
    let ops: Vec<Op> = ir.ops(body).collect();
    let sources = |ir: &Body, op| {
        ir.operands(op).iter().filter_map(|&operand| ir.defining_op(operand)).collect::<Vec<_>>()
    };
    for &op in &ops {
        let is_free = ir.has(op, Traits::PURE) || is_invariant_load(ir, op);
        is_late[op] = !is_free || sources(ir, op).into_iter().any(|source| is_late[source]);
    }
    for &op in ops.iter().rev() {
        if is_needed[op] || (is_invariant_load(ir, op) && !is_late[op]) {
            sources(ir, op).into_iter().for_each(|source| is_needed[source] = true);
            ir.detach(op);
            ir.insert(op, ir.start_of(body));
        }
    }
}
