//! Induction variable simplification: from the ways in which languages spell a range to one that analyses can count.
//!
//! An iterator of Python decides with selects whether to step, and counts down beside the index. One of Julia has its
//! state twice. A loop over neighbours has ends that are unknown, but a constant apart.
//!
//! ```text
//! for (left = 9, k = 0; more = left > 0, k1 = more ? k + 1 : k, ..., more; k = k1, ...)   =>   for (k = 0; k < 9; k++)
//! for (r = x - 2; r <= x + 2; r++)                            =>   for (r = x - 2, n = 0; n < 5; r++, n++)
//! ```
//!
//! The second step is *linear function test replacement*.

use kopt_dialects::arith::{self, IntPredicate};
use kopt_dialects::{Build, cf};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Block, Body, Builder, Dominance, Edge, Point, Result, Traits, Type, Use, Value, pass};
use rustc_hash::FxHashMap;

use super::canonicalize_loops;
use crate::analysis::{CountedLoop, Evolution, InductionVariable, LoopId, Loops, Range, width_of};
use crate::scalar::canonicalize::canonicalize;
use crate::scalar::dead_code::has_known_edges;

/// Makes loops counted, with one induction variable for each sequence of values. A loop whose ends are a constant
/// apart gets a test against a constant.
///
/// It expects `cf` control flow.
#[pass("simplify-induction-variables", on = Functions)]
pub struct SimplifyInductionVariables {}

impl Pass for SimplifyInductionVariables {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        if cx.analysis::<Loops>(ir).iter().next().is_none() {
            return Ok(());
        }
        ir.erase_unreachable_blocks();
        let before = ir.version();
        forward_selects(ir, &cx.analysis(ir));
        for block in ir.reverse_post_order(ir.root_region()).into_iter().skip(1) {
            merge_equal_args(ir, block);
        }
        if ir.version() != before {
            canonicalize(ir);
        }
        if !canonicalize_loops(ir, cx) {
            return Ok(());
        }
        let evolution = cx.analysis::<Evolution>(ir);
        let loops = evolution.loops();
        let tests: Vec<_> = loops.iter().filter_map(|id| better_test(ir, &evolution, id)).collect();
        cx.count("replaced tests", tests.len());
        tests.iter().for_each(|(counted, passes)| test_against_constant(ir, counted, *passes));
        for id in loops.iter() {
            step_before_test(ir, loops, id);
        }
        canonicalize(ir);
        Ok(())
    }
}

/// Where a block branches on the condition of one of its selects, gives each side the value that it chooses there.
fn forward_selects(ir: &mut Body, dominance: &Dominance) {
    for select in ir.find_all::<arith::Select>() {
        let Some(branch) = ir.cast::<cf::CondBr>(ir.terminator(ir.block_of(*select))) else { continue };
        let &[condition, on_true, on_false] = ir.operands(*select) else { continue };
        if branch.condition(ir) != condition {
            continue;
        }
        for (edge, chosen) in [(branch.on_true(ir), on_true), (branch.on_false(ir), on_false)] {
            let result = ir.result(*select);
            let passed = ir.edge_args(edge).iter().map(|&it| if it == result { chosen } else { it });
            let passed: Vec<Value> = passed.collect();
            if passed != ir.edge_args(edge) {
                ir.set_edge_args(edge, &passed);
            }
            let target = ir.edge_target(edge);
            if ir.single_incoming(target).is_some() {
                let follows = |ir: &Body, it: Use| dominance.dominates(target, ir.block_of(ir.user(it)));
                ir.replace_uses_if(result, chosen, follows);
            }
        }
    }
}

/// What an edge passes for an argument of a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Passed {
    Value(Value),
    /// The argument itself, plus this.
    Stepped(i64),
}

/// Replaces each argument of `block` that always equals another, or one value.
fn merge_equal_args(ir: &mut Body, block: Block) {
    if !has_known_edges(ir, block) {
        return;
    }
    let edges: Vec<Edge> = ir.incoming(block).collect();
    let mut leaders = FxHashMap::default();
    let mut equal = Vec::new();
    for (position, &arg) in ir.args(block).iter().enumerate() {
        let values: Vec<Value> = edges.iter().map(|&edge| ir.edge_args(edge)[position]).collect();
        let passed = |(&edge, &value)| match InductionVariable::at(ir, edge, position) {
            Some(variable) => Passed::Stepped(variable.step),
            None => Passed::Value(value),
        };
        let keys: [Vec<Passed>; 2] = [
            values.iter().copied().map(Passed::Value).collect(),
            edges.iter().zip(&values).map(passed).collect(),
        ];
        let [same_values, same_steps] = keys.map(|key| *leaders.entry(key).or_insert(position));
        let only = values.first().filter(|&first| values.iter().all(|value| value == first));
        if let Some(&only) = only {
            equal.push((arg, only));
        } else if same_values != position {
            equal.push((arg, ir.args(block)[same_values]));
        } else if same_steps != position && has_same_flags(ir, &edges, [position, same_steps]) {
            equal.push((arg, ir.args(block)[same_steps]));
        }
    }
    equal.into_iter().rev().for_each(|(arg, other)| ir.replace_uses(arg, other));
}

/// Whether the steps of two arguments would become poison together.
fn has_same_flags(ir: &Body, edges: &[Edge], positions: [usize; 2]) -> bool {
    edges.iter().all(|&edge| {
        let [first, second] = positions.map(|position| ir.defining_op(ir.edge_args(edge)[position]));
        first.map(|op| arith::Overflow::of(ir, op)) == second.map(|op| arith::Overflow::of(ir, op))
    })
}

/// The counting test of the loop `id` and how often it passes, if that is a constant that another test shows better.
fn better_test(ir: &Body, evolution: &Evolution, id: LoopId) -> Option<(CountedLoop, i64)> {
    let ranges = evolution.ranges();
    ranges.counting_tests(evolution.loops().header(id)).iter().find_map(|counted| {
        let passes = passes_by_span(ir, evolution, counted)?;
        let is_plain = [counted.start(ir), counted.bound].iter().all(|&it| ir.constant(it).is_some());
        let variable = counted.variable;
        let only_counts = ir.users(variable.next).count() == 1
            && ir
                .users(variable.value)
                .all(|user| user == *counted.test || Some(user) == ir.defining_op(variable.next));
        let has_index = rising_index(ir, counted, passes).is_some_and(|(index, _)| index != variable.value);
        (!is_plain || only_counts && variable.step < 0 && has_index).then_some((*counted, passes))
    })
}

/// How often the test of `counted` passes, if its bound lies a constant from its start.
fn passes_by_span(ir: &Body, evolution: &Evolution, counted: &CountedLoop) -> Option<i64> {
    let span = evolution.exact(ir, counted.bound).plus(&evolution.exact(ir, counted.start(ir)), -1)?;
    let passes = counted.passes_over(span.as_constant()?)?;
    // A test for equality counts right even where the variable wraps.
    let cannot_wrap = match counted.predicate {
        IntPredicate::Ne => {
            let covered = Range::exactly(passes.into()).scaled(counted.variable.step);
            covered.is_within(Range::of_width(width_of(ir, counted.bound)?))
        }
        _ => counted.back_edge_count(ir, evolution.ranges()).is_some(),
    };
    (cannot_wrap && passes < i32::MAX.into()).then_some(passes)
}

/// An induction variable that rises from a natural constant without wrapping, and its value after so many `passes`.
fn rising_index(ir: &Body, counted: &CountedLoop, passes: i64) -> Option<(Value, i64)> {
    InductionVariable::along(ir, counted.back).find_map(|variable| {
        let start = ir.const_i64(ir.edge_args(counted.entry)[variable.position])?;
        let end = variable.step.checked_mul(passes)?.checked_add(start)?;
        let beyond = Range::exactly(i128::from(end) + i128::from(variable.step));
        let fits = beyond.is_within(Range::of_width(width_of(ir, variable.value)?));
        (start >= 0 && variable.step > 0 && fits).then_some((variable.value, end))
    })
}

/// Gives the loop a test that `passes` so often, of a variable that starts at a constant.
pub(crate) fn test_against_constant(ir: &mut Body, counted: &CountedLoop, passes: i64) {
    let (index, end) = rising_index(ir, counted, passes).unwrap_or_else(|| (add_index(ir, counted), passes));
    let predicate = if ir.edge_position(counted.stay) == 0 { IntPredicate::Slt } else { IntPredicate::Sge };
    let branch = ir.edge_op(counted.stay);
    let test = Builder::before(ir, branch).cmpi(predicate, index, end);
    ir.set_operand(branch, 0, test);
}

/// A new induction variable that counts the iterations from 0.
pub(crate) fn add_index(ir: &mut Body, counted: &CountedLoop) -> Value {
    let index = ir.add_arg(ir.edge_target(counted.back), Type::I32, ir.loc(*counted.test));
    for edge in [counted.entry, counted.back] {
        let mut b = Builder::before(ir, ir.edge_op(edge));
        let next = if edge == counted.back { b.addi(index, 1) } else { b.zero(Type::I32) };
        let args = [b.edge_args(edge), &[next]].concat();
        b.set_edge_args(edge, &args);
    }
    index
}

/// Moves up the steps of a latch that holds nothing else, so that the test before it ends the iteration.
fn step_before_test(ir: &mut Body, loops: &Loops, id: LoopId) {
    let Some((_, back)) = loops.entry_and_back_edge(ir, id) else { return };
    let latch = ir.edge_source(back);
    let Some(edge) = ir.single_incoming(latch) else { return };
    let steps: Vec<_> = InductionVariable::along(ir, back).filter_map(|it| ir.defining_op(it.next)).collect();
    let ops: Vec<_> = ir.ops(latch).filter(|&op| op != ir.edge_op(back)).collect();
    let leaves = ir.successors(ir.edge_source(edge)).iter().any(|&next| !loops.contains(id, next));
    let only_steps = ops.iter().all(|&op| steps.contains(&op) || ir.has(op, Traits::CONSTANT));
    if leaves && only_steps && ir.successors(latch).len() == 1 {
        ops.into_iter().for_each(|op| ir.insert(op, Point::Before(ir.edge_op(edge))));
    }
}
