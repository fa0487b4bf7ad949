//! Code versioning: a copy without its guards, for the workgroups in which every work-item passes them.
//!
//! A *guard* is a test like `i < n` that only the workgroups at the edge of a grid fail. Behind one, the loop over the
//! work-items needs masked accesses, and has to hold all of the kernel's own loops, so it is seldom vectorized well.
//!
//! ```text
//! if (i < n) body;                  =>  if (all pass i < n) body;  else if (i < n) body;
//! for (; i < n; i += step) body;    =>  for (; all pass i < n; i += step) body;  for (; i < n; i += step) body;
//! ```
//!
//! The new branches are uniform, and cost a few instructions for a whole workgroup.

use kopt_dialects::arith::{self, IntBinary, Overflow};
use kopt_dialects::gpu::{self, GridId};
use kopt_dialects::{Build, cf};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::rewrite::rewrite_greedily;
use kopt_ir::{
    Attr, Block, Body, Builder, Dominance, Edge, IdMap, Mapping, Op, Point, Result, Traits, Value, Values,
    pass,
};
use kopt_passes::analysis::{LoopId, Loops, Uniformity};

use super::intervals::{Shapes, Tester};
use super::partition::may_wait;

/// The unit attribute of the branch that chooses a version of a kernel.
pub(super) const VERSIONS: &str = "host.versions";
/// How many ops deep a condition may be.
const MAX_CONDITION_DEPTH: u32 = 8;

/// Gives a kernel, and each of its grid-stride loops, a second version without bounds checks, which a workgroup takes
/// if all of its work-items would pass them.
///
/// It expects inlined kernels, after `host-expand-subgroup-ops`.
#[pass("host-version-guards", on = Functions)]
pub struct VersionGuards {
    /// The most ops that are copied. Larger code gains little, and takes long to compile.
    #[option(default = 400)]
    pub max_ops: u64,
}

impl Pass for VersionGuards {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        // A loop over the work-items that calls or waits is not vectorized in any case.
        let is_hopeless = |op| ir.has(op, Traits::CALL) || may_wait(ir, op) && is_in_cycle(ir, cx, op);
        if !gpu::is_kernel(ir, ir.root()) || ir.entry().is_none() || ir.walk().any(is_hopeless) {
            return Ok(());
        }
        let fits = ir.walk().count() as u64 <= self.max_ops;
        let loops = self.version_loops(ir);
        let is_versioned = fits && !ir.walk().any(|op| ir.is_convergent(op)) && version_kernel(ir);
        cx.count("num-loops", loops);
        cx.count("num-kernels", usize::from(is_versioned));
        if loops > 0 || is_versioned {
            remove_decided_branches(ir);
        }
        Ok(())
    }
}

fn is_in_cycle(ir: &Body, cx: &PassContext, op: Op) -> bool {
    cx.analysis::<Loops>(ir).loop_of(ir.block_of(op)).is_some()
}

/// A comparison, and the outcome that the fast version takes for granted.
type Guard = (arith::CmpI, bool);

/// Adds to `guards` the comparisons that can be tested and must have one outcome for `condition` to be `outcome`.
/// Returns whether they are enough for that.
fn find_guards(
    ir: &Body,
    shapes: &mut Shapes<'_>,
    (condition, outcome): (Value, bool),
    depth: u32,
    guards: &mut Vec<Guard>,
) -> bool {
    let (Some(op), Some(depth)) = (ir.defining_op(condition), depth.checked_sub(1)) else { return false };
    if let Some(comparison) = ir.cast::<arith::CmpI>(op) {
        let can_test = shapes.can_test(ir, comparison, outcome);
        guards.extend(can_test.then_some((comparison, outcome)));
        return can_test;
    }
    let is_constant = |value, bit: bool| ir.const_i64(value).is_some_and(|it| (it != 0) == bit);
    let is_select = ir.is::<arith::Select>(op);
    let parts = match (ir.family(op), ir.operands(op)) {
        (Some(IntBinary::AndI), &[lhs, rhs]) if outcome => vec![(lhs, true), (rhs, true)],
        (Some(IntBinary::OrI), &[lhs, rhs]) if !outcome => vec![(lhs, false), (rhs, false)],
        (Some(IntBinary::XOrI), &[lhs, rhs]) if is_constant(rhs, true) => vec![(lhs, !outcome)],
        (None, &[test, on_true, on_false]) if is_select && is_constant(on_false, !outcome) => {
            vec![(test, true), (on_true, outcome)]
        }
        (None, &[test, on_true, on_false]) if is_select && is_constant(on_true, !outcome) => {
            vec![(test, false), (on_false, outcome)]
        }
        _ => return false,
    };
    let missing = parts.into_iter().filter(|&part| !find_guards(ir, shapes, part, depth, guards));
    missing.count() == 0
}

/// Builds the test that all work-items pass all `guards`.
fn test_all(b: &mut Builder, tester: &mut Tester<'_>, guards: &[Guard]) -> Value {
    guards.iter().fold(b.bool(true), |all, &(comparison, outcome)| {
        let passes = tester.test(b, comparison, outcome);
        b.andi(all, passes)
    })
}

/// Puts what the tests have shown into the `copies` of the code.
fn use_outcomes(ir: &mut Body, copies: &Mapping, tester: &Tester<'_>, guards: &[Guard]) {
    for &(comparison, outcome) in guards {
        if let Some(&copy) = copies.values.get(&comparison.result(ir)) {
            let point = ir.after_value(copy);
            let loc = ir.loc(*comparison);
            let constant = Builder::new(ir, point, loc).bool(outcome);
            ir.replace_uses(copy, constant);
        }
    }
    for (sum, flag) in &tester.exact_sums {
        if let Some(copy) = copies.values.get(sum).and_then(|&copy| ir.def::<arith::AddI>(copy)) {
            copy.set_overflow(ir, Overflow::of(ir, *copy) | *flag);
        }
    }
}

fn version_kernel(ir: &mut Body) -> bool {
    let uniformity = Uniformity::new(ir);
    let is_parameter = |ir: &Body, value| ir.entry_position(value).is_some();
    let mut shapes = Shapes::new(&uniformity, &is_parameter);
    let order = ir.reverse_post_order(ir.root_region());
    let mut guards = Vec::new();
    for (branch, outcome) in likely_outcomes(ir, &order) {
        find_guards(ir, &mut shapes, (branch.condition(ir), outcome), MAX_CONDITION_DEPTH, &mut guards);
    }
    // A test of the work-item's own id alone, such as `thread_id < 32`, fails in every workgroup if it fails in any.
    let follows_workgroup = follows_workgroup(ir, &order);
    guards.retain(|(comparison, _)| follows_workgroup[comparison.result(ir)]);
    if guards.is_empty() {
        return false;
    }

    let entry = order[0];
    let slow = ir.split_block(ir.start_of(entry));
    let blocks: Vec<_> = ir.blocks(ir.root_region()).skip(1).collect();
    let mut copies = Mapping::default();
    ir.clone_blocks(None, &blocks, ir.root_region(), Some(blocks[0]), &mut copies);
    let mut tester = Tester::new(shapes);
    let loc = ir.loc(ir.root());
    let b = &mut Builder::at_end(ir, entry, loc);
    let all_pass = test_all(b, &mut tester, &guards);
    b.cond_br(all_pass, (copies.blocks[&slow], &[]), (slow, &[]));
    ir.set_attr(ir.terminator(entry), VERSIONS, Attr::unit(ir));
    use_outcomes(ir, &copies, &tester, &guards);
    true
}

/// Each conditional branch, with the outcome that leads to more code of its own. The other skips, returns or throws.
fn likely_outcomes(ir: &Body, order: &[Block]) -> Vec<(cf::CondBr, bool)> {
    let dominance = Dominance::new(ir);
    let mut dominated_ops = IdMap::<Block, usize>::default();
    for &block in order.iter().rev() {
        dominated_ops[block] += ir.ops(block).count();
        if let Some(parent) = dominance.parent(block) {
            dominated_ops[parent] += dominated_ops[block];
        }
    }
    let weight = |edge| {
        let target = ir.edge_target(edge);
        let mut ways_in = ir.incoming(target).filter(|&it| !dominance.dominates(target, ir.edge_source(it)));
        if ways_in.next() == Some(edge) && ways_in.next().is_none() { dominated_ops[target] } else { 0 }
    };
    let branches = order.iter().filter_map(|&block| ir.cast::<cf::CondBr>(ir.terminator(block)));
    branches.map(|branch| (branch, weight(branch.on_true(ir)) >= weight(branch.on_false(ir)))).collect()
}

/// The values that are computed from the id of the workgroup.
fn follows_workgroup(ir: &Body, order: &[Block]) -> IdMap<Value, bool> {
    let mut follows = IdMap::<Value, bool>::default();
    for op in order.iter().flat_map(|&block| ir.ops(block)) {
        if ir.family(op) == Some(GridId::BlockId) || ir.operands(op).iter().any(|&operand| follows[operand]) {
            ir.results(op).iter().for_each(|result| follows[result] = true);
        }
    }
    follows
}

impl VersionGuards {
    /// Versions the outermost loops, which do not depend on each other's analysis. Returns how many.
    fn version_loops(&self, ir: &mut Body) -> usize {
        let loops = Loops::new(ir, &Dominance::new(ir));
        let is_simple = |&id: &LoopId| {
            let ops = loops.ops(ir, id);
            ops.len() as u64 <= self.max_ops && !ops.iter().any(|&op| ir.is_convergent(op))
        };
        let candidates: Vec<_> =
            loops.iter().filter(|&id| loops.parent(id).is_none()).filter(is_simple).collect();
        if candidates.is_empty() {
            return 0;
        }
        let uniformity = Uniformity::new(ir);
        candidates.into_iter().filter(|&id| version_loop(ir, &loops, &uniformity, id).is_some()).count()
    }
}

/// An argument of a loop's header that starts out spread, and grows by a uniform step.
struct Stepped {
    position: usize,
    start: Value,
    step: Value,
}

fn version_loop(ir: &mut Body, loops: &Loops, uniformity: &Uniformity, id: LoopId) -> Option<()> {
    let (entry, back) = loops.entry_and_back_edge(ir, id)?;
    let header = loops.header(id);
    let is_invariant = |ir: &Body, value| loops.is_invariant(ir, id, value);
    let mut shapes = Shapes::new(uniformity, &is_invariant);
    let Stepped { position, start, step } = stepped_argument(ir, &mut shapes, entry, back)?;
    let variable = ir.args(header)[position];
    shapes.assume_spread(variable);

    // The copy has no exit, so nothing after the loop needs its values.
    let mut guards = Vec::new();
    let mut stays = Vec::new();
    for exit in loops.exit_edges(ir, id) {
        let branch = ir.cast::<cf::CondBr>(ir.edge_op(exit))?;
        let stay = (branch.condition(ir), exit == branch.on_false(ir));
        find_guards(ir, &mut shapes, stay, MAX_CONDITION_DEPTH, &mut guards).then_some(())?;
        stays.push((ir.edge_source(exit), stay.1));
    }
    if guards.is_empty() {
        return None;
    }

    // In place of the variable, the new header has how far it has come.
    let loc = ir.loc(ir.terminator(header));
    let fast = ir.block_after(ir.edge_source(entry), &ir.types(ir.args(header)));
    let remainder = ir.block_after(fast, &[]);
    let distance = ir.args(fast)[position];
    let mut args = Values::from_slice(ir.args(fast));
    let ty = ir.ty(variable);
    let zero = Builder::before(ir, ir.edge_op(entry)).zero(ty);
    redirect(ir, entry, fast, position, zero);
    let mut copies = Mapping::default();
    ir.clone_blocks(None, &loops.blocks(id), ir.root_region(), Some(remainder), &mut copies);
    let body = copies.blocks[&header];
    let copied_back = ir.incoming(body).next().expect("the copy of the back edge");

    let mut tester = Tester::new(shapes);
    let b = &mut Builder::at_end(ir, fast, loc);
    args[position] = b.addi(start, distance);
    let step = tester.uniform(b, step);
    let next_distance = b.addi(distance, step);
    tester.shift(b, variable, start, distance);
    let all_pass = test_all(b, &mut tester, &guards);
    b.at(Point::End(remainder)).br(header, &args);

    redirect(ir, copied_back, fast, position, next_distance);
    for (position, &arg) in args.iter().enumerate() {
        ir.replace_uses(ir.args(body)[position], arg);
    }
    ir.retain_args(body, |_, _| false);
    Builder::at_end(ir, fast, loc).cond_br(all_pass, (body, &[]), (remainder, &[]));
    for (block, outcome) in stays {
        let branch = ir.terminator(copies.blocks[&block]);
        let constant = Builder::before(ir, branch).bool(outcome);
        ir.set_operand_group(branch, 0, &[constant]);
    }
    use_outcomes(ir, &copies, &tester, &guards);
    Some(())
}

fn stepped_argument(ir: &Body, shapes: &mut Shapes<'_>, entry: Edge, back: Edge) -> Option<Stepped> {
    ir.args(ir.edge_target(entry)).iter().enumerate().find_map(|(position, &variable)| {
        let start = ir.edge_args(entry)[position];
        let next = ir.def::<arith::AddI>(ir.edge_args(back)[position])?;
        let step = [(next.lhs(ir), next.rhs(ir)), (next.rhs(ir), next.lhs(ir))]
            .into_iter()
            .find_map(|(own, step)| (own == variable).then_some(step))?;
        (shapes.is_spread(ir, start) && shapes.is_uniform(ir, step)).then_some(Stepped {
            position,
            start,
            step,
        })
    })
}

/// Leads `edge` to `target`, with `value` as its argument at `position`.
fn redirect(ir: &mut Body, edge: Edge, target: Block, position: usize, value: Value) {
    let mut args = Values::from_slice(ir.edge_args(edge));
    args[position] = value;
    ir.set_edge_args(edge, &args);
    ir.set_edge_target(edge, target);
}

fn remove_decided_branches(ir: &mut Body) {
    rewrite_greedily(ir, |_, _| false);
    for branch in ir.find_all::<cf::CondBr>() {
        let Some(condition) = ir.const_i64(branch.condition(ir)) else { continue };
        let taken = if condition != 0 { branch.on_true(ir) } else { branch.on_false(ir) };
        let target = ir.edge_target(taken);
        let args = Values::from_slice(ir.edge_args(taken));
        Builder::before(ir, branch).br(target, &args);
        ir.erase(*branch);
    }
    ir.erase_unreachable_blocks();
}
