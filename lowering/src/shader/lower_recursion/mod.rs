//! Recursion as a loop with an explicit stack, for targets that have no calls.
//!
//! The functions of a cycle become blocks of the one that is called from outside. A call pushes the values that are
//! live across it and the number of its continuation, and jumps to the callee. A return pops that number and jumps
//! back. A tail call only jumps, so a cycle of tail calls needs no stack at all.
//!
//! ```text
//! f(n):  if (n == 0) return 1;     enter(n):  if (n == 0) goto leave(1);
//!        r = f(n - 1);                        push(n, 0);  goto enter(n - 1);
//!        return n * r;             leave(r):  if (the stack is empty) return r;
//!                                             switch (top) { 0: n = pop();  goto leave(n * r); }
//! ```

mod machine;
mod stack;

use kopt_dialects::gpu;
use kopt_dialects::target::{Feature, Target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Op, Result, pass};
use kopt_passes::analysis::CallGraph;
use kopt_passes::scalar::erase_dead_symbols;
use rustc_hash::FxHashSet;

/// Makes each cycle of direct calls a loop, if the target lacks `recursion`. Tail calls become branches. Other calls
/// and the stack slots of their functions use a stack in private memory, whose overflow is an exception.
///
/// It leaves a cycle that has a kernel or a subgroup op in it, since lanes at different depths would meet there.
/// Expects `cf` control flow, after `infer-convergent`. Leaves stack slots for `mem2reg`.
#[pass("lower-recursion", on = Module)]
pub struct LowerRecursion {
    /// The bytes of stack that a work-item has for each call into a cycle.
    #[option(default = 4096)]
    pub stack_size: u32,
}

impl Pass for LowerRecursion {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        if Target::of(module, cx)?.has(Feature::Recursion) {
            return Ok(());
        }
        let graph = CallGraph::of(module);
        let mut has_changed = false;
        for cycle in graph.components().iter().filter(|cycle| graph.is_recursive(cycle[0])) {
            let inside: FxHashSet<Op> = cycle.iter().copied().collect();
            if !cycle.iter().all(|&function| can_move(module, &graph, &inside, function)) {
                continue;
            }
            let copy = |&function: &Op| Some((function, module.body(function)?.clone()));
            let originals =
                machine::Cycle { graph: &graph, sources: cycle.iter().filter_map(copy).collect() };
            for &function in cycle {
                let is_called = graph.callers(function).iter().any(|caller| !inside.contains(caller));
                if is_called || graph.is_address_taken(function) {
                    module.edit_body(function, |ir, _| {
                        machine::build(ir, function, &originals, self.stack_size)
                    })?;
                }
            }
            has_changed = true;
        }
        if has_changed {
            erase_dead_symbols(module);
        }
        Ok(())
    }
}

/// Whether the code of `function` means the same inside another function of its `cycle`.
fn can_move(module: &Body, graph: &CallGraph, cycle: &FxHashSet<Op>, function: Op) -> bool {
    let Some(ir) = module.body(function) else { return false };
    let can_move_op = |op| {
        graph.callee(ir, op).is_some_and(|callee| cycle.contains(&callee))
            || ir.is::<gpu::Barrier>(op)
            || ir.regions(op).is_empty() && !ir.is_convergent(op)
    };
    !gpu::is_kernel(module, function) && ir.walk().all(can_move_op)
}
