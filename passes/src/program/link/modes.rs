//! Makes what a function says about how it runs hold for all that it may call, so that inlining keeps it true.

use std::cmp::Reverse;

use kopt_dialects::num::Subnormals;
use kopt_dialects::{func, launch, mem};
use kopt_ir::{Attr, Body, Op, Type};
use rustc_hash::FxHashSet;

use crate::analysis::CallGraph;

/// Lowers each function's subnormal mode to the least of those of the arithmetic that it may reach, and gives one
/// without a subgroup size that of the code it may reach.
pub(super) fn settle_modes(module: &mut Body) {
    for nested in module.nested_modules() {
        module.edit_body(nested, |inner, _| settle_modes(inner));
    }
    let mut functions = module.functions();
    functions.retain(|&function| !module.is_declaration(function));
    let has_mode = |&function: &Op| {
        launch::subgroup_size(module, function).is_some()
            || Subnormals::TYPES.iter().any(|&ty| Subnormals::of(module, function, ty) != Subnormals::Keep)
    };
    if !functions.iter().any(has_mode) {
        return;
    }
    let callers = Callers::of(module, &functions);
    for ty in Subnormals::TYPES {
        for mode in [Subnormals::Keep, Subnormals::Flush] {
            let binds = |&&it: &&Op| Subnormals::of(module, it, ty) == mode && has_numbers(module, it, ty);
            for function in callers.reaching(functions.iter().filter(binds).copied()) {
                Subnormals::of(module, function, ty).min(mode).apply(module, function, ty);
            }
        }
    }
    let mut sized: Vec<_> =
        functions.iter().filter_map(|&it| Some((launch::subgroup_size(module, it)?, it))).collect();
    sized.sort_by_key(|&(size, _)| Reverse(size));
    for group in sized.chunk_by(|first, second| first.0 == second.0) {
        let size = Attr::int(module, Type::I32, group[0].0.into());
        for function in callers.reaching(group.iter().map(|&(_, function)| function)) {
            let size = module.attr(function, launch::SUBGROUP_SIZE).unwrap_or(size);
            module.set_attr(function, launch::SUBGROUP_SIZE, size);
        }
    }
}

/// Whether `function` has values of a floating-point type that shares its mode with `ty`.
fn has_numbers(module: &Body, function: Op, ty: Type) -> bool {
    let Some(ir) = module.body(function) else { return false };
    let mut values = ir.walk().flat_map(|op| ir.operands(op).iter().copied().chain(ir.results(op)));
    values.any(|value| {
        let scalar = ir.ty(value).scalar(ir);
        scalar.is_float() && (scalar == Type::F32) == (ty == Type::F32)
    })
}

/// Who may call whom, where a call through a pointer may go to any function whose address is taken.
struct Callers {
    graph: CallGraph,
    through_pointers: Vec<Op>,
}

impl Callers {
    fn of(module: &Body, functions: &[Op]) -> Self {
        let calls_pointer =
            |ir: &Body| ir.walk().any(|op| ir.is::<mem::CallIndirect>(op) || ir.is::<func::CallIndirect>(op));
        let through_pointers =
            functions.iter().copied().filter(|&it| module.body(it).is_some_and(calls_pointer));
        Self { graph: CallGraph::of(module), through_pointers: through_pointers.collect() }
    }

    /// `functions`, and all that may reach one of them.
    fn reaching(&self, functions: impl Iterator<Item = Op>) -> FxHashSet<Op> {
        let mut reached = FxHashSet::default();
        let mut pending: Vec<_> = functions.collect();
        let mut through_pointers = self.through_pointers.iter();
        while let Some(function) = pending.pop() {
            if reached.insert(function) {
                pending.extend(self.graph.callers(function));
                if self.graph.is_address_taken(function) {
                    pending.extend(through_pointers.by_ref());
                }
            }
        }
        reached
    }
}
