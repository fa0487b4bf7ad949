//! The state of the host's task, which a device does not have.
//!
//! Generated code reaches it for the allocator, to link frames of the collector, to poll for
//! safepoints and to set the world age. None of that has a result that the program sees.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, atomic};
use kopt_ir::{Body, Builder, Ident, Op};
use rustc_hash::FxHashSet;

use super::Refusal;

/// Whether the function `name` gives an address in the task.
pub(super) fn is_source(name: &str) -> bool {
    matches!(name, "julia.get_pgcstack" | "julia.get_pgcstack_or_new" | "julia.ptls_states")
}

/// Erases what only keeps the task's state up to date, and explains the reads that the program needs.
pub(super) fn remove(ir: &mut Body, defined: &FxHashSet<Ident>) {
    let is_start = |&op: &Op| {
        mem::named_call(ir, op)
            .is_some_and(|(name, _)| is_source(name.as_str(ir)) && !defined.contains(&name))
    };
    let is_load = |ir: &Body, op| ir.is::<mem::Load>(op) || ir.is::<atomic::Load>(op);
    // Each op comes after the one that gives it its address.
    let (mut derived, mut stores, mut next): (Vec<Op>, _, _) =
        (ir.walk().filter(is_start).collect(), Vec::new(), 0);
    while let Some(&op) = derived.get(next) {
        next += 1;
        for slot in ir
            .results(op)
            .iter()
            .filter(|&result| Space::of(ir, result).is_some())
            .flat_map(|result| ir.uses(result))
        {
            let (user, position) = (ir.user(slot), ir.use_position(slot));
            if position == 0 && (ir.is::<mem::Offset>(user) || ir.is::<mem::Cast>(user) || is_load(ir, user))
            {
                derived.push(user);
            } else if ir.is::<mem::Store>(user) || ir.is::<atomic::Store>(user) {
                // A frame on the stack starts with the address of the previous one.
                let is_link = || {
                    ir.def::<mem::Alloca>(mem::base_and_offset(ir, ir.operands(user)[1]).0).is_some()
                        && is_previous_frame(ir, op)
                };
                stores.extend((position == 1 || is_link()).then_some(user));
            }
        }
    }
    for store in stores {
        if !ir.is_erased(store) {
            ir.erase(store);
        }
    }
    for op in derived.into_iter().rev() {
        let b = &mut Builder::before(ir, op);
        if !b.results(op).iter().any(|result| b.is_used(result)) {
            b.erase(op);
        } else if is_load(b, op) {
            let message =
                "this reads the state of the host's current task, as `rand()` and `current_task()` do"
                    .to_owned();
            Refusal { cause: "host-runtime", message, help: "keep such state in a variable of the kernel" }
                .replace(b, op, &[]);
        } else if mem::named_call(b, op).is_some() {
            // What is left hands it to functions, which ask for it anew.
            let nothing: Vec<_> = b.result_types(op).into_iter().map(|ty| b.zero(ty)).collect();
            b.replace(op, &nothing);
        }
    }
}

/// Whether `op` reads the head of the task's list of frames.
fn is_previous_frame(ir: &Body, op: Op) -> bool {
    let head = ir.cast::<mem::Load>(op).and_then(|load| ir.defining_op(load.ptr(ir)));
    head.is_some_and(|head| mem::named_call(ir, head).is_some())
}
