//! Spin loop detection: finds the loops that may not end until another work-item acts.
//!
//! A *poll* is an access that can see what others do meanwhile, such as an atomic or volatile load. A loop spins if
//! a poll decides whether it is left, through its value, through memory or through a branch. The answer errs towards
//! yes, which costs a little time, but the common loops that end on their own are told apart:
//!
//! ```text
//! while (exchange(&lock, 1)) {}                         =>  while (exchange(&lock, 1)) { atomic.pause }
//! do { seen = old; old = cas(p, seen, f(seen)); } while (old != seen);      lock-free: a failure is another's progress
//! while ((i = fetch_add(&next, 1)) < n) work(i);                            it makes its own progress
//! for (i = 0; i < n; i++) if (cas(&table[i], 0, key) == 0) break;           counted, and no place is polled twice
//! ```

use indexmap::IndexSet;
use kopt_dialects::arith::{self, IntPredicate};
use kopt_dialects::atomic::{self, RmwKind};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, cf, debug, gpu, num, target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Block, Body, Builder, Dominance, Edge, Effects, IdMap, Op, Result, Traits, Value, Values, pass,
};
use kopt_passes::analysis::{CallGraph, CountedLoop, LoopId, Loops, doomed_blocks};
use rustc_hash::FxHashSet;

use super::state;
use crate::cooperation::pauses::PauseCounter;

/// Puts an `atomic.pause` on the back edges of each loop that may wait for another work-item.
///
/// It expects the middle level with `cf` control flow, before exceptions are lowered.
#[pass("mark-spin-loops", on = Module)]
pub struct MarkSpinLoops {
    /// For a target that can switch work-items only in a kernel's own code: one call of another function throws
    /// once it has paused so often.
    pub max_pauses_in_call: Option<u32>,
}

impl Pass for MarkSpinLoops {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let pollers = state::holders(module, |ir, op| is_poll(ir, op) || ir.is::<atomic::Fence>(op));
        if pollers.is_empty() {
            return Ok(());
        }
        let graph = CallGraph::of(module);
        let pollers = graph.with_callers(pollers);
        for &function in &pollers {
            let Some(ir) = module.body(function) else { continue };
            let edges = Finder::new(ir, &graph, &pollers).spinning_edges();
            cx.count("num-pauses", edges.len());
            module.edit_body(function, |ir, _| {
                let pauses: Vec<_> = edges.into_iter().map(|edge| pause_on(ir, edge)).collect();
                if let Some(limit) = self.max_pauses_in_call
                    && !pauses.is_empty()
                    && !gpu::is_kernel(ir, ir.root())
                {
                    return limit_pauses(ir, &pauses, limit);
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Whether `op` finds out what other work-items have done since the last barrier.
fn is_poll(ir: &Body, op: Op) -> bool {
    let is_function_call =
        ir.has(op, Traits::CALL) && !ir.is::<target::Asm>(op) && !ir.is::<target::Intrinsic>(op);
    ir.own_effects(op).contains(Effects::READ | Effects::OTHER)
        && !is_function_call
        && (ir.is::<mem::Copy>(op) || ir.results(op).iter().any(|result| ir.is_used(result)))
        && !(pointers(ir, op).next().is_some()
            && pointers(ir, op).all(|it| Space::of(ir, it) == Some(Space::Private)))
}

fn pointers(ir: &Body, op: Op) -> impl Iterator<Item = Value> {
    ir.operands(op).iter().copied().filter(|&operand| Space::of(ir, operand).is_some())
}

struct Finder<'a> {
    ir: &'a Body,
    graph: &'a CallGraph,
    /// The functions that poll, themselves or through calls.
    pollers: &'a IndexSet<Op>,
    dominance: Dominance,
    loops: Loops,
    is_doomed: IdMap<Block, bool>,
}

impl<'a> Finder<'a> {
    fn new(ir: &'a Body, graph: &'a CallGraph, pollers: &'a IndexSet<Op>) -> Self {
        let dominance = Dominance::new(ir);
        let loops = Loops::new(ir, &dominance);
        Self { ir, graph, pollers, dominance, loops, is_doomed: doomed_blocks(ir) }
    }

    fn spinning_edges(&self) -> Vec<Edge> {
        let ir = self.ir;
        let mut edges = Vec::new();
        for id in self.loops.iter() {
            let mut back_edges = self.loops.back_edges(ir, id);
            back_edges.retain(|&edge| !self.retries(id, edge));
            if !back_edges.is_empty() && self.spins(id, &back_edges) {
                edges.extend(back_edges);
            }
        }
        // A cycle with several entries is no loop, and is taken to spin.
        let mut is_seen = IdMap::<Block, bool>::default();
        for block in ir.reverse_post_order(ir.root_region()) {
            is_seen[block] = true;
            let closes_cycle = |target| is_seen[target] && !self.dominance.dominates(target, block);
            edges.extend(
                ir.edges(ir.terminator(block)).iter().filter(|&edge| closes_cycle(ir.edge_target(edge))),
            );
        }
        edges.retain(|&edge| !ir.ops(ir.edge_source(edge)).any(|op| ir.is::<atomic::Pause>(op)));
        edges
    }

    /// Whether the back edge `edge` is taken only after a compare-exchange has failed that expected the last value seen.
    fn retries(&self, id: LoopId, mut edge: Edge) -> bool {
        let ir = self.ir;
        let back = edge;
        while ir.successors(ir.edge_source(edge)).len() == 1 {
            let Some(earlier) = ir.single_incoming(ir.edge_source(edge)) else { return false };
            edge = earlier;
        }
        let Some(branch) = ir.cast::<cf::CondBr>(ir.edge_op(edge)) else { return false };
        let Some(cas) = failed_exchange(ir, branch.condition(ir), edge == branch.on_true(ir)) else {
            return false;
        };
        let expected = bits_of(ir, cas.expected(ir));
        let carried = ir.args(self.loops.header(id)).iter().position(|&arg| arg == expected);
        let seen = carried.map_or(expected, |position| bits_of(ir, ir.edge_args(back)[position]));
        let is_reloaded = ir.defining_op(seen).is_some_and(|load| {
            (ir.is::<atomic::Load>(load) || ir.is::<mem::Load>(load))
                && self.loops.contains(id, ir.block_of(load))
                && ir.operands(load)[0] == cas.ptr(ir)
        });
        seen == cas.old(ir) || is_reloaded
    }

    fn spins(&self, id: LoopId, back_edges: &[Edge]) -> bool {
        let ir = self.ir;
        let blocks = self.loops.blocks(id);
        let ops: Vec<Op> = blocks.iter().flat_map(|&block| ir.ops(block)).collect();
        let polls = self.polls(&ops);
        if polls.is_empty() {
            return false;
        }
        // A path that can only throw is no way for a loop to end on its own.
        let is_exit = |target: Block| !self.loops.contains(id, target) && !self.is_doomed[target];
        let is_counted = CountedLoop::all(ir, &self.dominance, &self.loops, id)
            .iter()
            .any(|it| is_exit(ir.edge_target(it.exit)));
        if is_counted {
            let varying = varying_values(ir, &blocks);
            if polls.iter().all(|&poll| pointers(ir, poll).any(|pointer| varying.contains(&pointer))) {
                return false;
            }
        }
        let polled = Polled::new(ir, &blocks, &ops, &polls);
        let always_runs =
            |block| back_edges.iter().all(|&edge| self.dominance.dominates(block, ir.edge_source(edge)));
        let mut exiting =
            blocks.iter().filter(|&&block| ir.successors(block).iter().copied().any(is_exit)).peekable();
        exiting.peek().is_none()
            || exiting.any(|&block| polled.steers(ir, block) || polled.has_branch && !always_runs(block))
    }

    /// The polls among the `ops` of a loop.
    fn polls(&self, ops: &[Op]) -> Vec<Op> {
        let ir = self.ir;
        // Older CUDA code polls with a plain load and a fence.
        let has_fence = ops.iter().any(|&op| ir.is::<atomic::Fence>(op));
        let is_shared = |pointer| {
            matches!(Space::of(ir, pointer), Some(Space::Global | Space::Workgroup | Space::Generic))
        };
        // A semaphore takes back what it has added.
        let takes_back = ops.iter().any(|&op| direction(ir, op) == Some(1))
            && ops.iter().any(|&op| direction(ir, op) == Some(-1));
        let polls = |&op: &Op| match ir.cast::<mem::Load>(op) {
            Some(load) if has_fence => is_shared(load.ptr(ir)),
            _ if direction(ir, op).is_some() && !takes_back => false,
            _ => {
                is_poll(ir, op)
                    || self.graph.callee(ir, op).is_some_and(|callee| self.pollers.contains(&callee))
            }
        };
        ops.iter().copied().filter(polls).collect()
    }
}

/// Whether `op` counts up or down, if it is an atomic step by a constant.
fn direction(ir: &Body, op: Op) -> Option<i64> {
    let update = ir.cast::<atomic::Rmw>(op)?;
    let sign = ir.const_i64(update.value(ir))?.signum();
    match update.kind(ir) {
        RmwKind::Add if sign != 0 => Some(sign),
        RmwKind::Sub if sign != 0 => Some(-sign),
        _ => None,
    }
}

/// The compare-exchange that has failed if `condition` is `outcome`.
fn failed_exchange(ir: &Body, mut condition: Value, mut outcome: bool) -> Option<atomic::Cas> {
    while let Some(not) = ir.def::<arith::XOrI>(condition) {
        outcome ^= ir.const_i64(not.rhs(ir))? != 0;
        condition = not.lhs(ir);
    }
    if let Some(cas) = ir.def::<atomic::Cas>(condition) {
        return (condition == cas.success(ir) && !outcome).then_some(cas);
    }
    let compare = ir.def::<arith::CmpI>(condition)?;
    let differs = if outcome { IntPredicate::Ne } else { IntPredicate::Eq };
    let [lhs, rhs] = [compare.lhs(ir), compare.rhs(ir)].map(|value| bits_of(ir, value));
    [(lhs, rhs), (rhs, lhs)].into_iter().find_map(|(old, expected)| {
        let cas = ir.def::<atomic::Cas>(old)?;
        (compare.predicate(ir) == differs && old == cas.old(ir) && expected == bits_of(ir, cas.expected(ir)))
            .then_some(cas)
    })
}

/// The value whose bits `value` has.
fn bits_of(ir: &Body, mut value: Value) -> Value {
    while let Some(op) = ir.defining_op(value)
        && (ir.is::<arith::Bitcast>(op) || ir.is::<num::Freeze>(op))
    {
        value = ir.operands(op)[0];
    }
    value
}

/// The values that are computed from an argument of one of `blocks`, which are in reverse post-order.
fn varying_values(ir: &Body, blocks: &[Block]) -> FxHashSet<Value> {
    let mut varying = FxHashSet::default();
    for &block in blocks {
        varying.extend(ir.args(block));
        for op in ir.ops(block) {
            if ir.operands(op).iter().any(|operand| varying.contains(operand)) {
                varying.extend(ir.results(op));
            }
        }
    }
    varying
}

/// What the polls of one loop have a say in: a forward taint analysis.
#[derive(Default)]
struct Polled {
    values: FxHashSet<Value>,
    /// Whether they steer a branch, and so any choice between values and any store.
    has_branch: bool,
    /// The memory that may hold what they found.
    spaces: Vec<Space>,
}

impl Polled {
    fn new(ir: &Body, blocks: &[Block], ops: &[Op], polls: &[Op]) -> Self {
        let is_inside: FxHashSet<Block> = blocks.iter().copied().collect();
        let mut this = Self::default();
        let mut pending_ops = polls.to_vec();
        let mut pending_values = Vec::new();
        let mut seen = FxHashSet::default();
        loop {
            if let Some(value) = pending_values.pop() {
                if !this.values.insert(value) {
                    continue;
                }
                for operand in ir.uses(value).filter(|&it| is_inside.contains(&ir.block_of(ir.user(it)))) {
                    match ir.receiving_arg(operand) {
                        Some(arg) => pending_values.push(arg),
                        None => pending_ops.push(ir.user(operand)),
                    }
                }
                continue;
            }
            let Some(op) = pending_ops.pop() else { return this };
            if !seen.insert(op) {
                continue;
            }
            pending_values.extend(ir.results(op));
            if ir.edges(op).len() > 1 && !std::mem::replace(&mut this.has_branch, true) {
                pending_values.extend(blocks.iter().flat_map(|&block| chosen_args(ir, block, &is_inside)));
                pending_ops.extend(ops.iter().filter(|&&op| ir.own_effects(op).contains(Effects::WRITE)));
            }
            for space in written_spaces(ir, op) {
                if !this.spaces.contains(&space) {
                    this.spaces.push(space);
                    pending_ops.extend(ops.iter().filter(|&&op| may_read(ir, op, space)));
                }
            }
        }
    }

    /// Whether they decide the branch that ends `block`.
    fn steers(&self, ir: &Body, block: Block) -> bool {
        ir.own_operands(ir.terminator(block)).iter().any(|operand| self.values.contains(operand))
    }
}

/// The arguments of `block` whose value depends on the edge by which it is entered from `inside`.
fn chosen_args(ir: &Body, block: Block, inside: &FxHashSet<Block>) -> Vec<Value> {
    let edges: Vec<_> = ir.incoming(block).filter(|&edge| inside.contains(&ir.edge_source(edge))).collect();
    let differs = |position: usize| {
        edges.windows(2).any(|pair| ir.edge_args(pair[0])[position] != ir.edge_args(pair[1])[position])
    };
    ir.args(block)
        .iter()
        .enumerate()
        .filter(|&(position, _)| differs(position))
        .map(|(_, &arg)| arg)
        .collect()
}

/// Where `op` may leave something for a plain load. Who reads what an atomic wrote is a poll already.
fn written_spaces(ir: &Body, op: Op) -> Vec<Space> {
    if ir.has(op, Traits::CALL) && ir.own_effects(op).contains(Effects::WRITE) {
        vec![Space::Generic]
    } else if ir.is::<mem::Store>(op) || ir.is::<mem::Copy>(op) || ir.is::<mem::Fill>(op) {
        pointers(ir, op).filter_map(|pointer| Space::of(ir, pointer)).collect()
    } else {
        Vec::new()
    }
}

fn may_read(ir: &Body, op: Op, space: Space) -> bool {
    let overlaps = |pointer| {
        space == Space::Generic || [Some(space), Some(Space::Generic)].contains(&Space::of(ir, pointer))
    };
    ir.own_effects(op).contains(Effects::READ) && (ir.has(op, Traits::CALL) || pointers(ir, op).any(overlaps))
}

/// Gives `edge` a block of its own that pauses.
fn pause_on(ir: &mut Body, edge: Edge) -> atomic::Pause {
    let branch = ir.edge_op(edge);
    if ir.edges(branch).len() == 1 {
        return atomic::Pause::create(&mut Builder::before(ir, branch));
    }
    let header = ir.edge_target(edge);
    let args = Values::from_slice(ir.edge_args(edge));
    let latch = ir.block_after(ir.edge_source(edge), &[]);
    ir.set_edge_args(edge, &[]);
    ir.set_edge_target(edge, latch);
    let loc = ir.loc(branch);
    let b = &mut Builder::at_end(ir, latch, loc);
    let pause = atomic::Pause::create(b);
    b.br(header, &args);
    let back = ir.terminator(latch);
    for key in [target::UNROLL, target::INTERLEAVE] {
        ir.set_attr(back, key, ir.attr(branch, key));
        ir.set_attr(branch, key, None);
    }
    pause
}

fn limit_pauses(ir: &mut Body, pauses: &[atomic::Pause], limit: u32) -> Result<()> {
    let counter = PauseCounter::new(ir)?;
    for &pause in pauses {
        let b = &mut Builder::before(ir, pause);
        let count = counter.step(b);
        let is_within = b.cmpi(IntPredicate::Ule, count, i64::from(limit));
        let message = "this loop waits in a recursive function, where the target cannot run the other work-items of \
                       the workgroup meanwhile";
        debug::Assert::build(b, is_within, b.ident("deadlock"), b.ident(message));
    }
    Ok(())
}
