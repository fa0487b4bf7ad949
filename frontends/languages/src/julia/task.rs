//! The state of the host's task, which a device does not have.
//!
//! Generated code reaches it for the allocator, to link frames of the collector, to poll for
//! safepoints and to set the world age. None of that has a result that the program sees.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, atomic};
use kopt_ir::{Body, Builder, Ident, Op, Value};
use kopt_llvm_import::julia::TASK;
use rustc_hash::FxHashSet;

use super::refusals::Refusal;

/// Whether the function `name` gives an address in the task.
pub(super) fn is_source(name: &str) -> bool {
    matches!(name, "julia.get_pgcstack" | "julia.get_pgcstack_or_new" | "julia.ptls_states")
}

/// Whether the function `ir` takes the task, or is a kernel that took it. Once optimized, it may show no other sign
/// of Julia.
pub(super) fn is_given(ir: &Body) -> bool {
    let Some(entry) = ir.entry() else { return false };
    (0..ir.args(entry).len()).any(|position| ir.arg_attr(ir.root(), position, TASK).is_some())
        || ir.ops(entry).any(|op| ir.attr(op, TASK).is_some())
}

/// The addresses in the task that `ir` starts from.
fn sources(ir: &Body, defined: &FxHashSet<Ident>) -> Vec<Value> {
    let asks = |op| {
        mem::named_call(ir, op)
            .is_some_and(|(name, _)| is_source(name.as_str(ir)) && !defined.contains(&name))
    };
    let params = ir.args(ir.entry().expect("a function's body")).iter().enumerate();
    let params =
        params.filter(|&(at, _)| ir.arg_attr(ir.root(), at, TASK).is_some()).map(|(_, &param)| param);
    params
        .chain(ir.walk().filter(|&op| asks(op) || ir.attr(op, TASK).is_some()).flat_map(|op| ir.results(op)))
        .collect()
}

fn is_load(ir: &Body, op: Op) -> bool {
    ir.is::<mem::Load>(op) || ir.is::<atomic::Load>(op)
}

/// Erases the two fences that keep a poll for a safepoint in its place, if `op` stands between such.
pub(super) fn erase_fences_around(ir: &mut Body, op: Op) {
    let is_own_fence =
        |&op: &Op| ir.cast(op).is_some_and(|fence: atomic::Fence| fence.scope(ir) == atomic::Scope::WorkItem);
    if let [Some(before), Some(after)] = [ir.prev_op(op), ir.next_op(op)].map(|op| op.filter(is_own_fence)) {
        ir.erase(before);
        ir.erase(after);
    }
}

/// Erases what only keeps the task's state up to date, and explains the reads that the program needs.
pub(super) fn remove(ir: &mut Body, defined: &FxHashSet<Ident>) {
    // Each value comes after the one that it is made of.
    let mut derived = sources(ir, defined);
    for position in 0..ir.signature(ir.root()).inputs.len() {
        if ir.arg_attr(ir.root(), position, TASK).is_some() {
            ir.set_arg_attr(ir.root(), position, TASK, None);
        }
    }
    let mut stores = Vec::new();
    let mut next = 0;
    let source_count = derived.len();
    while let Some(&value) = derived.get(next) {
        next += 1;
        if Space::of(ir, value).is_none() {
            continue;
        }
        for operand in ir.uses(value) {
            let user = ir.user(operand);
            let position = ir.use_position(operand);
            if position == 0 && (ir.is::<mem::Offset>(user) || ir.is::<mem::Cast>(user) || is_load(ir, user))
            {
                derived.push(ir.result(user));
            } else if ir.is::<mem::Store>(user) || ir.is::<atomic::Store>(user) {
                // A frame on the stack holds the address of the previous one, which is the first word of the state.
                let is_previous_frame = ir
                    .def::<mem::Load>(value)
                    .is_some_and(|load| derived[..source_count].contains(&load.ptr(ir)));
                stores.extend((position == 1 || is_previous_frame).then_some(user));
            }
        }
    }
    for store in stores {
        if !ir.is_erased(store) {
            ir.erase(store);
        }
    }
    for (value, op) in derived
        .into_iter()
        .rev()
        .filter_map(|value| Some((value, ir.defining_op(value)?)))
        .collect::<Vec<_>>()
    {
        if ir.is_erased(op) || ir.results(op).len() != 1 {
            continue;
        }
        let b = &mut Builder::before(ir, op);
        if !b.is_used(value) {
            erase_fences_around(b, op);
            b.erase(op);
        } else if is_load(b, op) {
            let message =
                "this reads the state of the host's current task, as `rand()` and `current_task()` do"
                    .to_owned();
            Refusal { cause: "host-runtime", message, help: "keep such state in a variable of the kernel" }
                .replace(b, op, &[]);
        } else if mem::named_call(b, op).is_some() || b.attr(op, TASK).is_some() {
            // What is left hands it to functions, which are dealt with in the same way.
            let null = b.zero(b.ty(value));
            b.replace(op, &[null]);
        }
    }
}
