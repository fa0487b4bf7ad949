//! Removes the values that nothing needs, also across calls.

use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Builder, IdMap, Op, Result, Traits, Value, Values, pass};

use super::dead_transfers::poison_dead_transfers;
use super::{canonicalize, erase_dead_code};
use crate::analysis::CallGraph;

/// Erases the ops and block arguments that no effect depends on, and the parameters and results of
/// private functions that are never used. Kernels and functions whose address is taken keep their signature.
#[pass("remove-dead-values", on = Bodies)]
pub struct RemoveDeadValues {
    /// Also drop the dead results and arguments of ops with regions, such as `scf.for`. Without it they
    /// are given poison.
    #[option(default = true)]
    pub canonicalize: bool,
}

impl Pass for RemoveDeadValues {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        self.erase_within(ir);
        if ir.has(ir.root(), Traits::SYMBOL_TABLE) {
            while self.trim_signatures(ir) {}
        }
        Ok(())
    }
}

impl RemoveDeadValues {
    fn erase_within(&self, ir: &mut Body) {
        poison_dead_transfers(ir);
        erase_dead_code(ir);
        if self.canonicalize && ir.walk().any(|op| !ir.regions(op).is_empty() && !ir.results(op).is_empty()) {
            canonicalize(ir);
        }
    }

    /// Results die from the callers down and parameters from the callees up, so one iteration follows a
    /// chain of any length each way. Says whether anything went.
    fn trim_signatures(&self, module: &mut Body) -> bool {
        let graph = CallGraph::of(module);
        let mut changed = false;
        let functions: Vec<Op> =
            graph.bottom_up().filter(|&function| graph.has_all_calls_of(module, function)).collect();
        let mut calls = IdMap::<Op, Vec<(Op, Op)>>::default();
        for (caller, body) in graph.bottom_up().filter_map(|caller| Some((caller, module.body(caller)?))) {
            body.walk()
                .filter_map(|call| Some((call, graph.callee(body, call)?)))
                .for_each(|(call, callee)| calls[callee].push((caller, call)));
        }
        // A caller is swept only when its own turn comes: once for each of its callees would cost their square.
        let mut is_stale = IdMap::<Op, bool>::default();
        for &function in functions.iter().rev().chain(&functions) {
            if std::mem::take(&mut is_stale[function]) {
                module.edit_body(function, |body, _| erase_dead_code(body));
            }
            // The parameters that only fed a result go at once, or a chain of calls in one caller takes an iteration for each.
            while trim(module, function, &mut calls[function]) {
                module.edit_body(function, |body, _| erase_dead_code(body));
                graph.callers(function).iter().for_each(|&caller| is_stale[caller] = true);
                changed = true;
            }
        }
        if changed {
            graph
                .bottom_up()
                .for_each(|function| module.edit_body(function, |body, _| self.erase_within(body)));
        }
        changed
    }
}

fn kept<T: Copy>(items: &[T], keep: &[bool]) -> Vec<T> {
    items.iter().zip(keep).filter_map(|(&item, &keep)| keep.then_some(item)).collect()
}

/// Drops the dictionaries of the parameters and results that go from the function or call `op`.
fn trim_attrs(ir: &mut Body, op: Op, args: &[bool], results: &[bool]) {
    for (name, keep) in [("arg_attrs", args), ("res_attrs", results)] {
        let dicts = ir.named_attr(op, name).and_then(|list| list.as_array(ir)).map(|dicts| kept(dicts, keep));
        let dicts = dicts.filter(|dicts| dicts.iter().any(|dict| dict.as_dict(ir) != Some(&[])));
        ir.set_named_attr(op, name, dicts.map(|dicts| Attr::array(ir, &dicts)));
    }
}

/// Erases `op`, and the ops that only computed its operands.
fn erase_with_feeders(ir: &mut Body, op: Op) {
    let mut pending = Values::from_slice(ir.operands(op));
    ir.erase(op);
    while let Some(value) = pending.pop() {
        if let Some(feeder) = ir.defining_op(value).filter(|&op| !ir.is_erased(op) && ir.is_dead(op)) {
            pending.extend_from_slice(ir.operands(feeder));
            ir.erase(feeder);
        }
    }
}

/// Removes the unused parameters and results of `function`, and updates `calls`, each with its caller.
fn trim(module: &mut Body, function: Op, calls: &mut Vec<(Op, Op)>) -> bool {
    calls.retain(|&(caller, call)| module.body(caller).is_some_and(|body| !body.is_erased(call)));
    let signature = module.signature(function).clone();
    let Some((body, entry)) = module.body(function).and_then(|body| Some((body, body.entry()?))) else {
        return false;
    };
    let params = body.args(entry);
    let args: Vec<bool> = params.iter().map(|&arg| body.is_used(arg)).collect();
    let is_read = |at, &(caller, call): &(Op, Op)| {
        module.body(caller).is_some_and(|body| body.is_used(body.results(call).at(at)))
    };
    let results: Vec<bool> =
        (0..signature.results.len()).map(|at| calls.iter().any(|call| is_read(at, call))).collect();
    let ends: Vec<Op> = body.blocks(body.root_region()).map(|block| body.terminator(block)).collect();
    let is_plain = params.len() == signature.inputs.len()
        && !ends.iter().any(|&end| body.has(end, Traits::UNREGISTERED));
    if !is_plain || !args.iter().chain(&results).any(|&keep| !keep) {
        return false;
    }
    let inputs = kept(&signature.inputs, &args);
    let outputs = kept(&signature.results, &results);
    module.edit_body(function, |body, _| {
        body.set_args(entry, &kept(body.args(entry), &args));
        for end in ends.into_iter().filter(|&end| body.has(end, Traits::RETURN)).collect::<Vec<_>>() {
            body.set_operand_group(end, 0, &kept(body.operands(end), &results));
        }
        body.set_signature(body.root(), &inputs, &outputs);
        trim_attrs(body, body.root(), &args, &results);
    });
    for (caller, call) in calls {
        *call = module.edit_body(*caller, |body, _| {
            let (operands, old): (Vec<Value>, Values) =
                (kept(body.operands(*call), &args), body.results(*call).to_vec());
            let new = Builder::before(body, *call).rebuild(*call, &[&operands], &outputs);
            trim_attrs(body, new, &args, &results);
            kept(&old, &results)
                .into_iter()
                .zip(body.results(new))
                .for_each(|(old, new)| body.replace_uses(old, new));
            erase_with_feeders(body, *call);
            new
        });
    }
    true
}
