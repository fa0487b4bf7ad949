//! Starts the loads of several rounds of a loop together, where atomics would keep them apart.
//!
//! ptxas moves no load across an atomic op, so each round of a histogram waits for its own load.

use kopt_dialects::mem::{self, Access};
use kopt_dialects::{atomic, target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Block, Body, IdMap, Mapping, Op, Point, Result, Traits, Type, Values, pass};

use crate::analysis::{CountedLoop, Loops};

/// Unrolls a small loop that has invariant loads and atomic updates, and moves the loads to its top.
///
/// It expects `cf` control flow, and takes loops of a test and one block whose number of rounds is a known
/// multiple of `rounds`.
#[pass("batch-loads", on = Functions)]
pub struct BatchLoads {
    /// How many rounds make one batch.
    #[option(default = 4u32)]
    pub rounds: u32,
    /// The most ops that one round may have.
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
                .then_some((header, body))
        };
        for (header, body) in loops.iter().filter_map(suitable).collect::<Vec<_>>() {
            repeat(ir, header, body, self.rounds);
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
    /// No op may end the loop early: the loads of the rounds after it would then be out of place.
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

/// Makes `body` do `rounds` rounds before it goes back to `header`.
fn repeat(ir: &mut Body, header: Block, body: Block, rounds: u32) {
    let end = ir.terminator(body);
    let (round, back): (Vec<Op>, _) = (ir.ops(body).filter(|&op| op != end).collect(), ir.edges(end).at(0));
    let passed = Values::from_slice(ir.edge_args(back));
    let mut state = passed.clone();
    for _ in 1..rounds {
        let mut copies = Mapping::default();
        copies.values.extend(ir.args(header).iter().copied().zip(state));
        round.iter().for_each(|&op| _ = ir.clone_op(None, op, Point::Before(end), &mut copies));
        state = passed.iter().map(|&value| copies.value(value)).collect();
    }
    ir.set_edge_args(back, &state);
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
