//! Hands the kernel state to the functions that need it, and to no others.

use indexmap::{IndexMap, IndexSet};
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{Ordering, Rmw, RmwKind, Scope};
use kopt_dialects::launch::{self, Source};
use kopt_dialects::mem::Space;
use kopt_dialects::{Build, func, gpu};
use kopt_ir::{Attr, Body, Builder, Diagnostic, Op, Result, Type, Value};
use kopt_passes::analysis::CallGraph;

/// The functions of `module` that hold an op which `wanted` picks.
pub(super) fn holders(module: &Body, wanted: impl Fn(&Body, Op) -> bool) -> IndexSet<Op> {
    let holds = |&function: &Op| module.body(function).is_some_and(|ir| ir.walk().any(|op| wanted(ir, op)));
    module.functions().into_iter().filter(holds).collect()
}

/// `start`, and all that `next` leads to from there.
pub(super) fn closure<'a>(mut start: IndexSet<Op>, next: impl Fn(Op) -> &'a [Op]) -> IndexSet<Op> {
    let mut done = 0;
    while let Some(&function) = start.get_index(done) {
        start.extend(next(function));
        done += 1;
    }
    start
}

/// The state's argument in the function `ir`, if it has one.
fn argument(ir: &Body) -> Option<Value> {
    let args = ir.args(ir.entry()?);
    (0..args.len()).rev().find(|&at| Source::of(ir, ir.root(), at) == Source::State).map(|at| args[at])
}

/// Gives `users` and all their callers the state as a last parameter, unless they have it.
pub(super) fn provide(module: &mut Body, graph: &CallGraph, users: &IndexSet<Op>) -> Result<()> {
    let needy = closure(users.clone(), |function| graph.callers(function));
    let lacks = |&function: &Op| module.body(function).is_some_and(|ir| argument(ir).is_none());
    let changed: IndexSet<Op> = needy.iter().copied().filter(lacks).collect();
    if let Some(&function) = changed.iter().find(|&&function| graph.is_address_taken(function)) {
        let message = "a function that throws, prints or allocates cannot be called through a pointer";
        return Err(Diagnostic::error(module.loc(function), message).with_help("run 'devirtualize' first"));
    }
    for function in needy {
        module.edit_body(function, |ir, _| {
            let state = argument(ir).unwrap_or_else(|| add_argument(ir));
            for call in ir.find_all::<func::Call>() {
                if graph.callee(ir, *call).is_some_and(|callee| changed.contains(&callee)) {
                    ir.set_operand_group(*call, 0, &[call.args(ir), &[state]].concat());
                    call.set_arg_attrs(ir, None);
                }
            }
        });
    }
    Ok(())
}

fn add_argument(ir: &mut Body) -> Value {
    let root = ir.root();
    let ty = Space::Global.ptr(ir);
    if gpu::is_kernel(ir, root) {
        launch::record_params(ir, root);
    }
    ir.append_param(ty, Some(Source::State.in_dict(ir, None)), ir.loc(root))
}

/// The state of one function, which [`provide`] has given it.
#[derive(Clone, Copy)]
pub(super) struct State(Value);

impl State {
    pub(super) fn of(ir: &Body) -> Self {
        Self(argument(ir).expect("a function that was given the state"))
    }

    /// The address of the field at `offset`.
    pub(super) fn field(self, b: &mut Builder, offset: u64) -> Value {
        b.offset(self.0, offset as i64)
    }

    /// A 64-bit field that only the runner writes.
    pub(super) fn setting(self, b: &mut Builder, offset: u64, ty: Type) -> Value {
        let field = self.field(b, offset);
        b.load(field, ty, 8)
    }

    /// Takes `size` bytes from the arena whose cursor and capacity are at these offsets. Gives where
    /// they start in it, and whether they fit.
    pub(super) fn reserve(self, b: &mut Builder, cursor: u64, capacity: u64, size: Value) -> (Value, Value) {
        let capacity = self.setting(b, capacity, Type::I64);
        // An absurd size must not wrap the cursor back into the arena.
        let too_much = b.addi(capacity, 16);
        let size = b.minui(size, too_much);
        let cursor = self.field(b, cursor);
        let start = Rmw::build(b, RmwKind::Add, cursor, size, Ordering::Relaxed, Scope::Device);
        let end = b.addi(start, size);
        (start, b.cmpi(IntPredicate::Ule, end, capacity))
    }
}

/// A list in an attribute of the module, whose entries the code refers to by number.
pub(super) struct Table {
    key: &'static str,
    numbers: IndexMap<Attr, usize>,
    entries: Vec<Attr>,
}

impl Table {
    pub(super) fn read(module: &Body, key: &'static str) -> Self {
        let entries =
            module.attr(module.root(), key).and_then(|list| list.as_array(module)).unwrap_or_default();
        Self { key, numbers: entries.iter().copied().zip(0..).collect(), entries: entries.to_vec() }
    }

    pub(super) fn number(&mut self, entry: Attr) -> i64 {
        *self.numbers.entry(entry).or_insert_with(|| {
            self.entries.push(entry);
            self.entries.len() - 1
        }) as i64
    }

    pub(super) fn write(self, module: &mut Body) {
        let list = (!self.entries.is_empty()).then(|| Attr::array(module, &self.entries));
        module.set_attr(module.root(), self.key, list);
    }
}
