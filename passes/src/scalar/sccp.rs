//! Sparse conditional constant propagation, within functions and then through the calls between them.

use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::rewrite::Constants;
use kopt_ir::{Attr, Block, Body, Builder, Known, Op, Result, Traits, Value, pass};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::analysis::CallGraph;
use crate::analysis::dataflow::{Dataflow, Facts, solve};

/// Replaces each value that is one constant on every path that can run, also around loops, and
/// erases the ops that this makes unused. The branches stay for `canonicalize` to fold.
///
/// On a module it also passes constants into private functions and out of any function.
#[pass("sccp", on = Bodies, title = "SCCP")]
pub struct Sccp {
    /// Whether to make the constants that are there anew, which gives upstream's text but is a change every time.
    #[option(default = true)]
    pub renew_constants: bool,
}

impl Pass for Sccp {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        rewrite(ir, &Constancy::default(), self.renew_constants);
        if ir.has(ir.root(), Traits::SYMBOL_TABLE) {
            propagate_through_calls(ir);
        }
        Ok(())
    }
}

/// The fact of a value is its constant, or `None` if it varies.
#[derive(Default)]
struct Constancy {
    /// The parameters and results of calls that other functions show to be constants.
    given: FxHashMap<Value, Attr>,
}

impl Dataflow for Constancy {
    type Fact = Option<Attr>;

    fn unknown(&self, _: &Body, value: Value) -> Option<Attr> {
        self.given.get(&value).copied()
    }

    fn join(&self, first: Option<Attr>, second: Option<Attr>) -> Option<Attr> {
        first.filter(|_| first == second)
    }

    fn transfer(&self, ir: &Body, op: Op, facts: &Facts<Option<Attr>>, results: &mut Vec<Option<Attr>>) {
        evaluate(ir, op, |value| facts[value].flatten(), results);
    }

    fn constant(&self, fact: Option<Attr>) -> Option<Attr> {
        fact
    }
}

/// Pushes the constant of each result of `op`, given those of other values; or nothing if it does not fold.
pub(crate) fn evaluate(
    ir: &Body,
    op: Op,
    constant: impl Fn(Value) -> Option<Attr>,
    results: &mut Vec<Option<Attr>>,
) {
    if ir.has(op, Traits::CONSTANT) {
        return results.push(ir.constant(ir.result(op)));
    }
    let Some(fold) = ir.op_def(op).fold.filter(|_| ir.regions(op).is_empty()) else { return };
    let operands: SmallVec<[_; 4]> = ir.operands(op).iter().map(|&operand| constant(operand)).collect();
    let folded = fold(op, ir, &operands).into_iter().flat_map(|folded| folded.0);
    results.extend(folded.map(|known| match known {
        Known::Constant(attr) => Some(attr),
        // The solver visits an op again only when the fact of an operand changes.
        Known::Value(value) if ir.operands(op).contains(&value) => constant(value),
        Known::Value(value) => ir.constant(value),
    }));
}

/// Each new constant goes before those that are there. With `renew`, so does each old one as it is met,
/// and unused values get theirs too. That gives upstream's text, but counts as a change every time.
fn rewrite(ir: &mut Body, problem: &Constancy, renew: bool) -> bool {
    let before = ir.version();
    let facts = solve(ir, problem);
    let mut pool = Constants::default();
    let mut pending = Vec::new();
    let wanted = |ir: &Body, value| facts[value].flatten().filter(|_| renew || ir.is_used(value));
    let push_blocks = |pending: &mut Vec<Block>, ir: &Body, op| {
        for &region in ir.regions(op) {
            let start = pending.len();
            pending.extend(ir.blocks(region));
            pending[start..].reverse();
        }
    };
    push_blocks(&mut pending, ir, ir.root());
    while let Some(block) = pending.pop() {
        let mut next = ir.first_op(block);
        while let Some(op) = next {
            next = ir.next_op(op);
            if ir.has(op, Traits::CONSTANT) {
                pool.share(ir, op);
                if renew {
                    move_first(ir, op);
                }
                continue;
            }
            let mut all_replaced = !ir.results(op).is_empty();
            for result in ir.results(op) {
                replace(ir, &mut pool, result, wanted(ir, result), op);
                all_replaced &= facts[result].flatten().is_some();
            }
            if all_replaced && ir.is_dead(op) {
                ir.erase(op);
            } else {
                push_blocks(&mut pending, ir, op);
            }
        }
        for position in 0..ir.args(block).len() {
            if let Some(first) = ir.first_op(block) {
                let arg = ir.args(block)[position];
                replace(ir, &mut pool, arg, wanted(ir, arg), first);
            }
        }
    }
    ir.version() != before
}

/// Moves `op` to the top of its block, unless an equal constant has taken its place.
fn move_first(ir: &mut Body, op: Op) {
    if !ir.is_erased(op) && ir.prev_op(op).is_some() {
        ir.insert(op, ir.start_of(ir.block_of(op)));
    }
}

/// Gives the users of `value` the constant, made before `place` and then shared.
fn replace(ir: &mut Body, pool: &mut Constants, value: Value, constant: Option<Attr>, place: Op) {
    let Some(constant) = constant else { return };
    let def = ir.op_def(place);
    let ty = ir.ty(value);
    let Some(new) = Builder::before(ir, place).materialize_for(def, constant, ty) else { return };
    ir.replace_uses(value, new);
    if let Some(op) = ir.defining_op(new) {
        pool.share(ir, op);
        move_first(ir, op);
    }
}

/// The constant at each position of some lists of values, if all the lists agree on it.
#[derive(Default)]
struct Agreed(Option<Vec<Option<Attr>>>);

impl Agreed {
    fn add(&mut self, ir: &Body, values: &[Value]) {
        let constants = values.iter().map(|&value| ir.constant(value));
        match &mut self.0 {
            Some(known) => {
                known.iter_mut().zip(constants).for_each(|(old, new)| *old = old.filter(|_| *old == new))
            }
            None => self.0 = Some(constants.collect()),
        }
    }

    /// Tells `problem` the constants of those `values` that are used.
    fn give(&self, ir: &Body, values: &[Value], problem: &mut Constancy) {
        let pairs = values.iter().zip(self.0.iter().flatten()).filter(|&(&value, _)| ir.is_used(value));
        problem.given.extend(pairs.filter_map(|(&value, &constant)| Some((value, constant?))));
    }
}

/// Each iteration takes constants down a chain of calls of any length, and up again.
const CALL_ITERATIONS: usize = 4;

fn propagate_through_calls(module: &mut Body) {
    let graph = CallGraph::of(module);
    let defined: Vec<Op> = graph.bottom_up().filter(|&function| !module.is_declaration(function)).collect();
    for _ in 0..CALL_ITERATIONS {
        if !(pass_arguments(module, &graph, &defined) | pass_results(module, &graph, &defined)) {
            break;
        }
    }
}

fn calls(ir: &Body, graph: &CallGraph) -> Vec<(Op, Op)> {
    ir.walk().filter_map(|call| Some((call, graph.callee(ir, call)?))).collect()
}

fn pass_arguments(module: &mut Body, graph: &CallGraph, bottom_up: &[Op]) -> bool {
    let mut passed = FxHashMap::<Op, Agreed>::default();
    let mut changed = false;
    for &function in bottom_up.iter().rev() {
        let all_calls_seen = graph.has_all_calls_of(module, function) && !graph.is_recursive(function);
        let agreed = passed.remove(&function).filter(|_| all_calls_seen).unwrap_or_default();
        module.edit_body(function, |ir, _| {
            let mut problem = Constancy::default();
            agreed.give(ir, ir.entry().map_or(&[], |entry| ir.args(entry)), &mut problem);
            changed |= !problem.given.is_empty() && rewrite(ir, &problem, false);
            for (call, callee) in calls(ir, graph) {
                passed.entry(callee).or_default().add(ir, ir.operands(call));
            }
        });
    }
    changed
}

fn pass_results(module: &mut Body, graph: &CallGraph, bottom_up: &[Op]) -> bool {
    let mut returned = FxHashMap::<Op, Agreed>::default();
    let mut changed = false;
    for &function in bottom_up {
        module.edit_body(function, |ir, _| {
            let mut problem = Constancy::default();
            for (call, callee) in calls(ir, graph) {
                if let Some(agreed) = returned.get(&callee) {
                    agreed.give(ir, &ir.results(call).to_vec(), &mut problem);
                }
            }
            changed |= !problem.given.is_empty() && rewrite(ir, &problem, false);
            let ends = || ir.blocks(ir.root_region()).map(|block| ir.terminator(block));
            if ends().all(|end| !ir.has(end, Traits::UNREGISTERED)) {
                let agreed = returned.entry(function).or_default();
                ends()
                    .filter(|&end| ir.has(end, Traits::RETURN))
                    .for_each(|end| agreed.add(ir, ir.operands(end)));
            }
        });
    }
    changed
}
