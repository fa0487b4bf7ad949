//! Gives each work-item its own copy of the globals in private space.
//!
//! The copies lie in one stack slot of the kernel, which each function that needs it takes as a last parameter.
//!
//! ```text
//! mem.global @n private 4 align 4             func.func @f(%all: !mem.ptr<private>) {
//! func.func @f() {                              %p = mem.offset %all, %c0
//!   %p = mem.address_of @n             =>     func.func @k() attributes {gpu.kernel} {
//! func.func @k() attributes {gpu.kernel} {      %all = mem.alloca 4 align 4   // and then its initial bytes
//!   call @f()                                   call @f(%all)
//! ```

use indexmap::{IndexMap, IndexSet};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, debug, func, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Code, Ident, Op, Result, SymbolTable, Type, Value, Values, pass};
use rustc_hash::FxHashMap;

use crate::analysis::CallGraph;

/// Moves the globals in private space, such as LLVM's `thread_local` variables, to the stack of each kernel that
/// needs them. A function that needs them and is called through a pointer gets `debug.unsupported`. It expects a
/// whole program.
#[pass("lower-thread-locals", on = Module)]
pub struct LowerThreadLocals {}

/// Where the variables lie in the stack slot.
#[derive(Default)]
struct Layout {
    variables: IndexMap<Ident, Variable>,
    size: u64,
    align: u64,
}

struct Variable {
    global: mem::Global,
    offset: u64,
}

impl Pass for LowerThreadLocals {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let layout = Layout::of(module)?;
        if layout.variables.is_empty() {
            return Ok(());
        }
        let symbols = SymbolTable::of(module);
        let graph = CallGraph::of(module);
        let users = users(module, &graph, &layout);
        let takes_slot =
            |module: &Body, function| users.contains(&function) && graph.has_all_calls_of(module, function);
        let launched = users.iter().filter(|&&it| gpu::is_kernel(module, it) && graph.callers(it).is_empty());
        let needs: FxHashMap<_, _> =
            launched.map(|&kernel| (kernel, symbols.reachable(module, [kernel]))).collect();
        for &function in &users {
            let is_passed = takes_slot(module, function);
            module.edit_body(function, |ir, module| {
                let addresses = ir.find_all::<mem::AddressOf>();
                let entry = ir.entry().expect("a function that uses a global");
                let start = ir.start_of(entry);
                let loc = ir.loc(ir.root());
                let b = &mut Builder::new(ir, start, loc);
                let slot = match needs.get(&function) {
                    Some(needed) => layout.create(b, module, &symbols, |global| needed.contains(&global)),
                    None if is_passed => b.append_param(Space::Private.ptr(module), None, loc),
                    None => refuse(b),
                };
                for address in addresses {
                    if let Some(variable) = layout.variables.get(&address.symbol(ir)) {
                        let b = &mut Builder::before(ir, address);
                        let own = b.offset(slot, variable.offset as i64);
                        b.replace(address, &[own]);
                    }
                }
                for call in ir.find_all::<func::Call>() {
                    // The function's own body is out of the module just now.
                    let needs_slot =
                        |callee| if callee == function { is_passed } else { takes_slot(module, callee) };
                    if graph.callee(ir, *call).is_some_and(needs_slot) {
                        pass_slot(ir, call, slot);
                    }
                }
            });
        }
        layout.variables.values().for_each(|variable| keep_initial_bytes(module, variable.global));
        Ok(())
    }
}

impl Layout {
    fn of(module: &Body) -> Result<Self> {
        let mut layout = Self::default();
        let globals = module.find_all::<mem::Global>();
        let is_private = |global: &mem::Global| global.space(module) == Space::Private;
        for &global in globals.iter().filter(|global| is_private(global) && !global.external(module)) {
            let offset = layout.size.checked_next_multiple_of(global.align(module));
            let end = offset.and_then(|offset| offset.checked_add(global.size(module)));
            let (offset, end) =
                offset.zip(end).ok_or_else(|| module.error(global, "is too large for a stack"))?;
            layout.variables.insert(global.sym_name(module), Variable { global, offset });
            layout.size = end;
            layout.align = layout.align.max(global.align(module));
        }
        let points_at_one = |global: &mem::Global| {
            global.pointers(module).iter().any(|it| layout.variables.contains_key(&it.target))
        };
        match globals.into_iter().find(|global| !is_private(global) && points_at_one(global)) {
            Some(global) => {
                Err(module.error(global, "cannot start out with an address that differs between work-items"))
            }
            None => Ok(layout),
        }
    }

    /// Makes the stack slot, with the initial values of the variables that are `needed`.
    fn create(
        &self,
        b: &mut Builder,
        module: &Body,
        symbols: &SymbolTable,
        needed: impl Fn(Op) -> bool,
    ) -> Value {
        let slot = mem::Alloca::build(b, self.size, self.align);
        for (&name, &Variable { global, offset }) in
            self.variables.iter().filter(|(_, it)| needed(*it.global))
        {
            let start = b.offset(slot, offset as i64);
            let size = b.int(Type::I64, global.size(module) as i64);
            let initial = mem::AddressOf::build(b, name, Space::Global.ptr(module));
            mem::Copy::build(b, initial, start, size, global.align(module), false);
            for pointer in global.pointers(module) {
                let base = match self.variables.get(&pointer.target) {
                    Some(variable) => b.offset(slot, variable.offset as i64),
                    None => {
                        let target =
                            symbols.get(pointer.target).and_then(|op| module.cast::<mem::Global>(op));
                        let space = target.map_or(Space::Generic, |target| target.space(module));
                        mem::AddressOf::build(b, pointer.target, space.ptr(module))
                    }
                };
                let added = b.int(Type::I64, pointer.addend);
                let value = mem::Offset::build(b, base, added, false);
                let value = b.cast_ptr(value, pointer.space);
                let field = b.offset(start, pointer.at as i64);
                b.store(value, field, 1 << (global.align(module) | pointer.at).trailing_zeros());
            }
        }
        slot
    }
}

/// The functions that use one of the variables, themselves or through direct calls.
fn users(module: &Body, graph: &CallGraph, layout: &Layout) -> IndexSet<Op> {
    let mut pending = module.functions();
    pending.retain(|&function| {
        module.references(function).iter().any(|name| layout.variables.contains_key(name))
    });
    let mut users = IndexSet::new();
    while let Some(function) = pending.pop() {
        if users.insert(function) {
            pending.extend(graph.callers(function));
        }
    }
    users
}

fn refuse(b: &mut Builder) -> Value {
    let message = "a kernel cannot use a thread-local variable in a function whose callers are not all known";
    let help = "call the function directly, or pass the variable's address to it";
    let ty = Space::Private.ptr(b);
    debug::unsupported(b, Code::UnsupportedLlvm, message, Some(help), &[ty])[0]
}

fn pass_slot(ir: &mut Body, call: func::Call, slot: Value) {
    let args: Values = call.args(ir).iter().copied().chain([slot]).collect();
    let types = ir.result_types(*call);
    let b = &mut Builder::before(ir, call);
    let new = b.rebuild(*call, &[&args], &types);
    b.replace(call, &b.results(new).to_vec());
}

/// Leaves of a variable the constant that its copies start from.
fn keep_initial_bytes(module: &mut Body, global: mem::Global) {
    global.set_space(module, Space::Global);
    global.set_read_only(module, true);
    global.set_relocations(module, None);
}
