//! What a step must not take into a kernel.
//!
//! A kernel gets a copy of each symbol that it names. That does no harm to a function or a constant, nor to a variable
//! that only the kernels of one function use, since those share their copy. Any other variable would exist twice.

use kopt_dialects::memref;
use kopt_ir::{Body, Diagnostic, Ident, Op, Point, SymbolTable, Traits};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{find_steps, named_in_steps};
use crate::structured::gpu_kernel_outlining::is_variable;

/// The variables that must not be copied, the functions with ops of the host, and all that refers to either.
pub(super) struct HostOnly(FxHashSet<Ident>);

impl HostOnly {
    /// `hosts` are the functions with steps, and `on_device` is what those steps reach.
    pub(super) fn new(module: &Body, symbols: &SymbolTable, hosts: &[Op], on_device: &FxHashSet<Op>) -> Self {
        let has_host_ops =
            |function| module.body(function).is_some_and(|ir| host_op(ir, ir.root()).is_some());
        let has_host_step = |ir: &Body| find_steps(ir).into_iter().any(|step| host_op(ir, step).is_some());
        // A step that stays with the host uses its variables there, so one cause is enough for all to be shared.
        let shares_variables = on_device.iter().any(|&function| has_host_ops(function))
            || hosts.iter().filter_map(|&host| module.body(host)).any(has_host_step)
            || has_shared_variable(module, symbols, hosts, on_device);
        let mut users = FxHashMap::<Ident, Vec<Ident>>::default();
        let mut pending = Vec::new();
        for (name, op) in symbols.iter() {
            module.references(op).into_iter().for_each(|used| users.entry(used).or_default().push(name));
            if has_host_ops(op) || shares_variables && is_variable(module, op) {
                pending.push(name);
            }
        }
        let mut names = FxHashSet::default();
        while let Some(name) = pending.pop() {
            names.insert(name);
            pending.extend(users.remove(&name).unwrap_or_default());
        }
        Self(names)
    }

    /// Readies `step` for a kernel, which is then passed the buffers of the variables that it named. Or else gives the
    /// warning that it stays with the host.
    pub(super) fn release(&self, ir: &mut Body, step: Op) -> Result<(), Diagnostic> {
        let names_one = |ir: &Body, op: Op| {
            let mut found = false;
            ir.for_each_reference(op, |path| found |= self.0.contains(&path[0]));
            found
        };
        let (buffers, others): (Vec<_>, Vec<_>) =
            ir.walk_op(step).filter(|&op| names_one(ir, op)).partition(|&op| ir.is::<memref::GetGlobal>(op));
        if let Some(cause) = host_op(ir, step).or(others.first().copied()) {
            let warning = Diagnostic::warning(
                ir.loc(step),
                "this becomes no kernel: the host runs its iterations in order",
            );
            return Err(warning.with_note(ir.loc(cause), "this needs an op or a variable of the host"));
        }
        buffers.into_iter().for_each(|op| ir.insert(op, Point::Before(step)));
        Ok(())
    }
}

fn host_op(ir: &Body, within: Op) -> Option<Op> {
    ir.walk_op(within).find(|&op| ir.has(op, Traits::HOST))
}

/// Whether the steps of two functions reach one variable, or those of one function and host code.
fn has_shared_variable(
    module: &Body,
    symbols: &SymbolTable,
    hosts: &[Op],
    on_device: &FxHashSet<Op>,
) -> bool {
    if !on_device.iter().any(|&op| is_variable(module, op)) {
        return false;
    }
    let mut by_host = Vec::new();
    for (_, ir) in module.bodies().filter(|(function, _)| !on_device.contains(function)) {
        let in_steps: FxHashSet<Op> = find_steps(ir).into_iter().flat_map(|step| ir.walk_op(step)).collect();
        for op in ir.walk().filter(|op| !in_steps.contains(op)) {
            ir.for_each_reference(op, |path| by_host.push(path[0]));
        }
    }
    let by_steps = hosts.iter().filter_map(|&host| module.body(host)).map(named_in_steps);
    let mut seen = FxHashSet::default();
    by_steps.chain([by_host]).any(|names| {
        let reached = symbols.reachable(module, names.into_iter().filter_map(|name| symbols.get(name)));
        reached.into_iter().any(|op| is_variable(module, op) && !seen.insert(op))
    })
}
