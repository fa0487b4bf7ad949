//! Parameters that the source does not have, and that the runtime fills.

use indexmap::IndexSet;
use kopt_dialects::launch::{self, Source};
use kopt_dialects::mem::Space;
use kopt_dialects::{func, gpu};
use kopt_ir::{Body, Diagnostic, Op, Result, Type, Value};
use kopt_passes::analysis::CallGraph;

/// The parameter of the function `ir` that comes from `source`.
pub(crate) fn find(ir: &Body, source: Source) -> Option<Value> {
    let args = ir.args(ir.entry()?);
    (0..args.len()).rev().find(|&at| Source::of(ir, ir.root(), at) == source).map(|at| args[at])
}

/// Gives the function `ir` a last parameter, a pointer into `space` that comes from `source`.
pub(crate) fn add(ir: &mut Body, source: Source, space: Space) -> Value {
    let ty = space.ptr(ir);
    append(ir, source, ty)
}

fn append(ir: &mut Body, source: Source, ty: Type) -> Value {
    let root = ir.root();
    if gpu::is_kernel(ir, root) {
        launch::record_params(ir, root);
    }
    ir.append_param(ty, Some(source.in_dict(ir, None)), ir.loc(root))
}

/// Gives `users` and all their callers the number or global pointer from `source`, unless they have it.
pub(crate) fn provide(
    module: &mut Body,
    graph: &CallGraph,
    users: impl IntoIterator<Item = Op>,
    source: Source,
) -> Result<()> {
    let (ty, purpose) = match source {
        Source::DynamicWorkgroupSize => (Type::I32, "asks for the size of dynamic workgroup memory"),
        Source::GridWorkspace => (Type::I64, "synchronizes the grid"),
        _ => (Space::Global.ptr(module), "throws, prints or allocates"),
    };
    let needy = graph.with_callers(users);
    let lacks = |&function: &Op| module.body(function).is_some_and(|ir| find(ir, source).is_none());
    let changed: IndexSet<Op> = needy.iter().copied().filter(lacks).collect();
    if let Some(&function) = changed.iter().find(|&&function| graph.is_address_taken(function)) {
        let message = format!("a function that {purpose} cannot be called through a pointer");
        return Err(Diagnostic::error(module.loc(function), message).with_help("run 'devirtualize' first"));
    }
    for function in needy {
        module.edit_body(function, |ir, _| {
            let passed = find(ir, source).unwrap_or_else(|| append(ir, source, ty));
            for call in ir.find_all::<func::Call>() {
                if graph.callee(ir, *call).is_some_and(|callee| changed.contains(&callee)) {
                    pass_last(ir, call, passed);
                }
            }
        });
    }
    Ok(())
}

/// Adds `value` to the arguments of `call`.
pub(crate) fn pass_last(ir: &mut Body, call: func::Call, value: Value) {
    ir.set_operand_group(*call, 0, &[call.args(ir), &[value]].concat());
    call.set_arg_attrs(ir, None);
}
