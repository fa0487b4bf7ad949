//! Replaces a loop that constants bound by one copy of its blocks for each iteration.
//!
//! The iterations are counted by running the loop on its constants alone. So the induction variable may halve, wrap
//! or be one of several, and the cost counts only the ops and blocks that folding will leave.

use kopt_dialects::{cf, mem, target, ub};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Attr, Block, Body, Builder, Code, Diagnostic, Dominance, Mapping, Result, Traits, Value, Values, pass,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Address, LoopId, Loops};
use crate::scalar::combine::apply_peepholes;
use crate::scalar::sccp::evaluate;
use crate::ssa::{defined_values, merge_copies, takes_variables};

/// Unrolls loops of blocks completely where constants decide their trip count, and folds the copies.
///
/// A loop is unrolled if at most `threshold` ops are left of it, or `slot-threshold` if that makes
/// offsets into a stack slot constant or decides a branch around a barrier. With a hint for full
/// unrolling, or a count of at least its trip count, only `max-growth` limits it, and past that it stays
/// with a warning. A loop with any other hint stays for the back end.
#[pass("unroll-loops", on = Functions)]
pub struct UnrollLoops {
    /// The most ops that any unrolled loop may leave.
    #[option(default = 64)]
    pub threshold: u64,
    /// The same, where unrolling frees a stack slot or drops barriers.
    #[option(default = 2048)]
    pub slot_threshold: u64,
    /// The most ops that unrolling may copy in one function.
    #[option(default = 250_000)]
    pub max_growth: u64,
    /// The most ops that unrolling may bring a function to, however often it runs.
    #[option(default = 300_000)]
    pub max_size: u64,
}

impl Pass for UnrollLoops {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        apply_peepholes(ir, cx);
        if cx.analysis::<Loops>(ir).iter().next().is_none() {
            return Ok(());
        }
        let mut room = self.max_growth.min(self.max_size.saturating_sub(ir.walk().count() as u64));
        while self.unroll_once(ir, cx, &mut room) {
            apply_peepholes(ir, cx);
        }
        Ok(())
    }
}

/// What running a loop on its constants shows.
#[derive(Default)]
struct Trial {
    iterations: u64,
    /// The ops that do not fold, over all iterations.
    cost: u64,
    /// Whether an offset into a slot, or a branch beside convergent ops, becomes constant.
    is_valuable: bool,
}

enum Refusal {
    Unbounded,
    TooLarge,
}

impl UnrollLoops {
    /// Unrolls the innermost loops that qualify, and charges them to `room`; says whether there were any.
    fn unroll_once(&self, ir: &mut Body, cx: &PassContext, room: &mut u64) -> bool {
        let loops = cx.analysis::<Loops>(ir);
        let mut plans = Vec::new();
        let mut has_plan_inside = FxHashSet::default();
        for id in
            loops.iter().filter(|&id| ir.block_op(loops.header(id)) == Some(ir.root())).collect::<Vec<_>>()
        {
            if !has_plan_inside.contains(&id) {
                let blocks = loops.blocks(id);
                let Some(iterations) = self.copies(ir, cx, &loops, id, &blocks, room) else { continue };
                plans.push((blocks, iterations));
            }
            has_plan_inside.extend(loops.parent(id));
        }
        if plans.is_empty() || !takes_variables(ir, ir.root_region()) {
            return false;
        }
        cx.count("unrolled loops", plans.len());
        let copied: Vec<_> =
            plans.iter().flat_map(|(blocks, iterations)| unroll(ir, blocks, *iterations)).collect();
        merge_copies(ir, &copied);
        true
    }

    /// The number of copies to make of a loop, if it is to be unrolled.
    fn copies(
        &self,
        ir: &mut Body,
        cx: &PassContext,
        loops: &Loops,
        id: LoopId,
        blocks: &[Block],
        room: &mut u64,
    ) -> Option<u64> {
        let latches: Vec<_> = loops.back_edges(ir, id).into_iter().map(|edge| ir.edge_op(edge)).collect();
        let hint = latches.iter().find_map(|&latch| ir.attr(latch, target::UNROLL)?.as_i64(ir));
        if hint == Some(1) || latches.iter().any(|&latch| ir.attr(latch, target::ITEM_LOOP).is_some()) {
            return None;
        }
        let size =
            blocks.iter().flat_map(|&block| ir.ops(block)).flat_map(|op| ir.walk_op(op)).count() as u64;
        let max_cost = if hint.is_some() { u64::MAX } else { self.threshold.max(self.slot_threshold) };
        let max_iterations = hint.filter(|&count| count > 1).map_or(u64::MAX, |count| count as u64 + 1);
        // Iterations that fold away cost nothing, but still take time to find and to copy.
        let max_iterations = max_iterations.min((*room).min(max_cost.saturating_mul(8)) / size);
        let dominance = cx.analysis::<Dominance>(ir);
        let trial = match run_on_constants(ir, loops, &dominance, id, blocks, max_iterations, max_cost) {
            Ok(trial) => trial,
            Err(Refusal::TooLarge) if hint == Some(0) => {
                let message =
                    format!("this loop is not unrolled: that would add more than {} ops", self.max_growth);
                cx.emit(Diagnostic::warning(ir.loc(latches[0]), message).with_code(Code::Limit));
                latches.iter().for_each(|&latch| ir.set_attr(latch, target::UNROLL, None));
                return None;
            }
            Err(_) => return None,
        };
        let is_wanted = hint.is_some()
            || trial.cost <= if trial.is_valuable { self.slot_threshold } else { self.threshold };
        *room -= if is_wanted { trial.iterations * size } else { 0 };
        is_wanted.then_some(trial.iterations)
    }
}

/// The constant of each argument of some blocks, as far as the edges that were seen agree on it.
type Arrivals = FxHashMap<Block, Vec<Option<Attr>>>;

fn arrive(arrivals: &mut Arrivals, block: Block, constants: impl Iterator<Item = Option<Attr>> + Clone) {
    let agreed = arrivals.entry(block).or_insert_with(|| constants.clone().collect());
    agreed.iter_mut().zip(constants).for_each(|(old, new)| *old = old.filter(|_| *old == new));
}

fn run_on_constants(
    ir: &Body,
    loops: &Loops,
    dominance: &Dominance,
    id: LoopId,
    blocks: &[Block],
    max_iterations: u64,
    max_cost: u64,
) -> Result<Trial, Refusal> {
    let header = blocks[0];
    let mut arrivals = Arrivals::default();
    let mut trial = Trial::default();
    for edge in loops.entry_edges(ir, id) {
        arrive(&mut arrivals, header, ir.edge_args(edge).iter().map(|&value| ir.constant(value)));
    }
    let is_convergent =
        blocks.iter().flat_map(|&block| ir.ops(block)).any(|op| ir.has(op, Traits::CONVERGENT));
    let position: FxHashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
    // Where an edge arrives late, from an inner cycle, the arguments are unknown.
    let is_cycled =
        |block: &Block| ir.predecessors(*block).any(|from| position.get(&from) >= position.get(block));
    let cycled: FxHashSet<Block> = blocks[1..].iter().copied().filter(is_cycled).collect();
    // The trial follows no late edge, which is sound only for one that returns to a block already passed.
    // In a cycle with several entries, a late edge may be the only way on, even to the header of a loop.
    let enters_late = |&block: &Block| {
        let mut late = ir.predecessors(block).filter(|from| position.get(from) >= position.get(&block));
        late.any(|from| !dominance.dominates(block, from))
    };
    if cycled.iter().any(enters_late) {
        return Err(Refusal::Unbounded);
    }
    let mut known = FxHashMap::<Value, Attr>::default();
    let mut results = Vec::new();
    while let Some(start) = arrivals.get(&header).cloned() {
        let mut tests_constants = false;
        known.clear();
        for &block in blocks {
            let Some(args) = arrivals.remove(&block) else { continue };
            let args = ir.args(block).iter().zip(args).filter(|_| !cycled.contains(&block));
            known.extend(args.filter_map(|(&arg, constant)| Some((arg, constant?))));
            for op in ir.ops(block) {
                let constant = |value| known.get(&value).copied().or_else(|| ir.constant(value));
                if let Some(offset) =
                    ir.cast::<mem::Offset>(op).filter(|offset| known.contains_key(&offset.bytes(ir)))
                {
                    trial.is_valuable |=
                        ir.def::<mem::Alloca>(Address::of(ir, offset.ptr(ir)).object).is_some();
                    continue;
                }
                if !ir.has(op, Traits::TERMINATOR) {
                    evaluate(ir, op, constant, &mut results);
                    trial.cost += if results.first().is_some_and(Option::is_some) {
                        0
                    } else {
                        ir.walk_op(op).count() as u64
                    };
                    known.extend(
                        ir.results(op)
                            .iter()
                            .zip(results.drain(..))
                            .filter_map(|(result, it)| Some((result, it?))),
                    );
                    continue;
                }
                let selector = ir.own_operands(op).first().and_then(|&selector| constant(selector));
                let only = selector.and_then(|selector| cf::taken_edge(ir, op, selector));
                let can_leave = ir.targets(op).iter().any(|target| !position.contains_key(target));
                tests_constants |=
                    only.is_some() && can_leave && !ir.targets(op).iter().any(|&target| throws(ir, target));
                trial.is_valuable |= only.is_some() && !can_leave && is_convergent;
                trial.cost += u64::from(only.is_none() && ir.edges(op).len() > 1);
                for edge in ir.edges(op).iter().filter(|&edge| only.is_none_or(|only| only == edge)) {
                    let target = ir.edge_target(edge);
                    if target == header || position.get(&target) > position.get(&block) {
                        arrive(
                            &mut arrivals,
                            target,
                            ir.edge_args(edge).iter().map(|&value| constant(value)),
                        );
                    }
                }
            }
        }
        trial.iterations += 1;
        if arrivals
            .get(&header)
            .is_some_and(|next| *next == start || !tests_constants && trial.iterations > 1)
        {
            return Err(Refusal::Unbounded);
        }
        if trial.iterations > max_iterations || trial.cost > max_cost {
            return Err(Refusal::TooLarge);
        }
    }
    Ok(trial)
}

fn throws(ir: &Body, block: Block) -> bool {
    ir.successors(block).is_empty() && !ir.has(ir.terminator(block), Traits::RETURN)
}

/// Chains `iterations` copies of the loop, whose header is `blocks[0]`. Returns each of its values with its copies.
pub(super) fn unroll(ir: &mut Body, blocks: &[Block], iterations: u64) -> Vec<(Value, Values)> {
    let region = ir.root_region();
    let header = blocks[0];
    let entry = ir.entry().expect("a function with loops");
    // A slot is one slot however often its op runs, which its copies would not be.
    let is_slot = |&op: &_| ir.is::<mem::Alloca>(op);
    for slot in blocks.iter().flat_map(|&block| ir.ops(block)).filter(is_slot).collect::<Vec<_>>() {
        ir.insert(slot, ir.start_of(entry));
    }
    let inside: FxHashSet<Block> = blocks.iter().copied().collect();
    let is_outside =
        |op| !ir.ancestors(op).filter_map(|op| ir.parent_block(op)).any(|block| inside.contains(&block));
    let values = blocks.iter().flat_map(|&block| defined_values(ir, block));
    let mut copied: Vec<_> =
        values.filter(|&value| ir.users(value).any(is_outside)).map(|value| (value, Values::new())).collect();

    let mut copies = vec![blocks.to_vec()];
    let next = blocks.last().and_then(|&last| ir.next_block(last));
    for _ in 1..iterations {
        let mut map = Mapping::default();
        copies.push(ir.clone_blocks(None, blocks, region, next, &mut map));
        copied.iter_mut().for_each(|(value, copies)| copies.push(map.value(*value)));
    }
    let types = ir.types(ir.args(header));
    let loc = ir.loc(ir.terminator(header));
    let never = ir.append_block(region, &types);
    ub::Unreachable::create(&mut Builder::at_end(ir, never, loc));
    for (iteration, copy) in copies.iter().enumerate() {
        let following = copies.get(iteration + 1).map_or(never, |copy| copy[0]);
        let edges = copy.iter().flat_map(|&block| ir.edges(ir.terminator(block)));
        for edge in edges.filter(|&edge| ir.edge_target(edge) == copy[0]).collect::<Vec<_>>() {
            ir.set_edge_target(edge, following);
            ir.set_attr(ir.edge_op(edge), target::UNROLL, None);
        }
    }
    copied
}
