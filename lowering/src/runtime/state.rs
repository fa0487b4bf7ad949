//! Hands the kernel state to the functions that need it, and to no others.

use indexmap::{IndexMap, IndexSet};
use kopt_dialects::Build;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{Ordering, Rmw, RmwKind, Scope};
use kopt_dialects::launch::Source;
use kopt_ir::{Attr, Body, Builder, Op, Result, Type, Value};
use kopt_passes::analysis::CallGraph;

use crate::hidden_params;

/// The functions of `module` that hold an op which `wanted` picks.
pub(super) fn holders(module: &Body, wanted: impl Fn(&Body, Op) -> bool) -> IndexSet<Op> {
    let holds = |&function: &Op| module.body(function).is_some_and(|ir| ir.walk().any(|op| wanted(ir, op)));
    module.functions().into_iter().filter(holds).collect()
}

/// Gives `users` and all their callers the state as a last parameter, unless they have it.
pub(super) fn provide(module: &mut Body, graph: &CallGraph, users: &IndexSet<Op>) -> Result<()> {
    hidden_params::provide(module, graph, users.iter().copied(), Source::State)
}

/// The state of one function, which [`provide`] has given it.
#[derive(Clone, Copy)]
pub(super) struct State(Value);

impl State {
    pub(super) fn of(ir: &Body) -> Self {
        Self(hidden_params::find(ir, Source::State).expect("a function that was given the state"))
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

    /// Adds `entries` in a row, whether or not some are listed already. Gives the number of the first.
    pub(super) fn append(&mut self, entries: impl IntoIterator<Item = Attr>) -> i64 {
        let first = self.entries.len();
        self.entries.extend(entries);
        first as i64
    }

    pub(super) fn write(self, module: &mut Body) {
        let list = (!self.entries.is_empty()).then(|| Attr::array(module, &self.entries));
        module.set_attr(module.root(), self.key, list);
    }
}
