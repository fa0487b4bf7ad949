//! Finds the calls that reach no barrier or subgroup op.
//!
//! Every call counts as convergent until it is marked, so what a front end says is never trusted, and
//! running no pass at all is safe.

use kopt_dialects::mem::linkage;
use kopt_dialects::target;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Op, Result, Traits, pass};
use rustc_hash::FxHashSet;

use crate::analysis::CallGraph;

/// Marks as `noconvergent` each function that reaches no convergent op, each direct call of one, and each
/// pure intrinsic. A declaration or an indirect call may reach anything.
#[pass("infer-convergent", on = Module)]
pub struct InferConvergent {}

impl Pass for InferConvergent {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let graph = CallGraph::of(module);
        let mut free = FxHashSet::default();
        let is_free_call = |free: &FxHashSet<Op>, body: &Body, op: Op| match graph.callee(body, op) {
            Some(callee) => free.contains(&callee),
            None => body.is::<target::Intrinsic>(op) && body.own_effects(op).is_empty(),
        };
        for component in graph.components() {
            // Calls inside a cycle add nothing to what its functions do.
            free.extend(component);
            let is_free = |&function: &Op| match module.body(function) {
                Some(body) if !module.is_declaration(function) => body.walk().all(|op| {
                    let may_call = body.op_def(op).traits.intersects(Traits::CALL | Traits::UNREGISTERED);
                    !body.has(op, Traits::CONVERGENT) && (!may_call || is_free_call(&free, body, op))
                }),
                _ => module.attr(function, linkage::PURE).is_some(),
            };
            if !component.iter().all(is_free) {
                for function in component {
                    free.remove(function);
                }
            }
        }
        let functions = module.functions();
        for &function in functions.iter().filter(|function| free.contains(function)) {
            module.mark_not_convergent(function);
        }
        let mark_calls = |body: &mut Body, _: &PassContext| {
            let calls: Vec<_> = body
                .walk()
                .filter(|&op| body.has(op, Traits::CALL) && is_free_call(&free, body, op))
                .collect();
            calls.into_iter().for_each(|call| body.mark_not_convergent(call));
            Ok(())
        };
        cx.for_each_body(module, &functions, mark_calls).map(drop)
    }
}
