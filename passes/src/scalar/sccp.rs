//! Sparse conditional constant propagation, within functions and then through the calls between them.

use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::rewrite::Constants;
use kopt_ir::{Attr, Body, Builder, Known, Op, Result, Traits, Value, pass};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::analysis::CallGraph;
use crate::analysis::dataflow::{Dataflow, Facts, solve};

/// Replaces each value that is one constant on every path that can run, also round loops, and
/// erases the ops that this makes unused. The branches stay for `canonicalize` to fold.
///
/// On a module it also passes constants into private functions and out of any function.
#[pass("sccp", on = Bodies)]
pub struct Sccp {}

impl Pass for Sccp {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        propagate_constants(ir);
        if ir.has(ir.root(), Traits::SYMBOL_TABLE) {
            propagate_through_calls(ir);
        }
        Ok(())
    }
}

/// The fact of a value is its constant, or `None` if it varies.
struct Constancy;

impl Dataflow for Constancy {
    type Fact = Option<Attr>;

    fn unknown(&self, _: &Body, _: Value) -> Option<Attr> {
        None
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
pub(super) fn evaluate(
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

/// Does the work of the pass within `ir`; says whether anything changed.
pub(super) fn propagate_constants(ir: &mut Body) -> bool {
    let before = ir.version();
    let facts = solve(ir, &Constancy).facts;
    let mut pool = Constants::default();
    for op in ir.all_ops() {
        if ir.is_erased(op) {
            continue;
        }
        if ir.has(op, Traits::CONSTANT) {
            pool.share(ir, op);
            continue;
        }
        if ir.prev_op(op).is_none() {
            for position in 0..ir.args(ir.block_of(op)).len() {
                let arg = ir.args(ir.block_of(op))[position];
                replace(ir, &mut pool, arg, facts[arg].flatten(), op);
            }
        }
        let mut all_replaced = !ir.results(op).is_empty();
        for result in ir.results(op) {
            replace(ir, &mut pool, result, facts[result].flatten(), op);
            all_replaced &= facts[result].flatten().is_some();
        }
        if all_replaced && ir.is_dead(op) {
            ir.erase(op);
        }
    }
    ir.version() != before
}

/// Gives the users of `value` the constant, made before `place` and then shared.
fn replace(ir: &mut Body, pool: &mut Constants, value: Value, constant: Option<Attr>, place: Op) -> bool {
    let Some(constant) = constant.filter(|_| ir.is_used(value)) else { return false };
    let (def, ty) = (ir.op_def(place), ir.ty(value));
    let Some(new) = Builder::before(ir, place).materialize_for(def, constant, ty) else { return false };
    ir.replace_uses(value, new);
    ir.defining_op(new).into_iter().for_each(|op| pool.share(ir, op));
    true
}

/// The constant at each position of some lists of values, if all the lists agree on it.
#[derive(Default)]
struct Agreed(Option<Vec<Option<Attr>>>);

impl Agreed {
    fn add(&mut self, ir: &Body, values: &[Value]) {
        let constants = values.iter().map(|&value| ir.constant(value));
        match &mut self.0 {
            Some(known) => {
                known.iter_mut().zip(constants).for_each(|(old, new)| *old = Constancy.join(*old, new))
            }
            None => self.0 = Some(constants.collect()),
        }
    }

    fn replace(&self, ir: &mut Body, pool: &mut Constants, values: &[Value], place: Op) -> bool {
        let pairs = values.iter().zip(self.0.iter().flatten());
        pairs.fold(false, |changed, (&value, &constant)| changed | replace(ir, pool, value, constant, place))
    }
}

/// Each round takes constants down a chain of calls of any length, and up again.
const CALL_ROUNDS: usize = 4;

fn propagate_through_calls(module: &mut Body) {
    let graph = CallGraph::of(module);
    let defined: Vec<Op> = graph.bottom_up().filter(|&function| !module.is_declaration(function)).collect();
    for _ in 0..CALL_ROUNDS {
        if !(pass_arguments(module, &graph, &defined) | pass_results(module, &graph, &defined)) {
            break;
        }
    }
}

fn calls(ir: &Body, graph: &CallGraph) -> Vec<(Op, Op)> {
    ir.walk().filter_map(|call| Some((call, graph.callee(ir, call)?))).collect()
}

fn pass_arguments(module: &mut Body, graph: &CallGraph, bottom_up: &[Op]) -> bool {
    let (mut passed, mut changed) = (FxHashMap::<Op, Agreed>::default(), false);
    for &function in bottom_up.iter().rev() {
        let all_calls_seen =
            module.is_private(function) && !graph.is_address_taken(function) && !graph.is_recursive(function);
        let agreed = passed.remove(&function).filter(|_| all_calls_seen).unwrap_or_default();
        module.edit_body(function, |ir, _| {
            if let Some((entry, first)) = ir.entry().and_then(|entry| Some((entry, ir.first_op(entry)?)))
                && agreed.replace(
                    ir,
                    &mut Constants::default(),
                    &kopt_ir::Values::from_slice(ir.args(entry)),
                    first,
                )
            {
                propagate_constants(ir);
                changed = true;
            }
            for (call, callee) in calls(ir, graph) {
                passed.entry(callee).or_default().add(ir, ir.operands(call));
            }
        });
    }
    changed
}

fn pass_results(module: &mut Body, graph: &CallGraph, bottom_up: &[Op]) -> bool {
    let (mut returned, mut changed) = (FxHashMap::<Op, Agreed>::default(), false);
    for &function in bottom_up {
        module.edit_body(function, |ir, _| {
            let (mut pool, before) = (Constants::default(), ir.version());
            for (call, callee) in calls(ir, graph) {
                if let Some(agreed) = returned.get(&callee) {
                    agreed.replace(ir, &mut pool, &ir.results(call).to_vec(), call);
                }
            }
            if ir.version() != before {
                propagate_constants(ir);
                changed = true;
            }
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
