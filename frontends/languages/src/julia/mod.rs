//! Julia: its runtime, raised to `mem` and `debug` ops. Elsewhere, only `julia.rs` of `kopt-llvm-import` knows
//! the language: its calling convention, and the marks that it leaves for this pass.
//!
//! A function is Julia's if it has such a mark or uses Julia's runtime. No other is touched.
//!
//! An object is the bytes of a `mem.new` from offset 16 on, with its type tag just before it, where
//! Julia keeps it. Objects of the host become [literal addresses](kopt_dialects::mem::host_objects): a symbol the
//! one that it has there, since the host may pass it to a kernel, and all others small ones, by their kind. Of those
//! that the front end has [handed over](images), types and singletons keep their address too, and the rest are globals.

mod builtins;
mod constants;
mod empty_memory;
mod exceptions;
mod images;
mod memories;
mod objects;
mod refusals;
mod runtime;
mod task;

use kopt_dialects::atomic;
use kopt_dialects::mem::{self, host_objects};
use kopt_ir::pass::PassContext;
use kopt_ir::{Body, Builder, Ident, Op, Result, Scope, SymbolTable, Value};
use kopt_llvm_import::julia::{CODE, CONSTANT, REFERENCE, SYMBOL_HASH};
use rustc_hash::FxHashSet;

use self::constants::Constants;
use self::exceptions::Thrown;
use self::images::Images;
use crate::Language;

pub(crate) static LANGUAGE: Language = Language::new(|_| None).with_preparation(raise);

/// What the work on each function needs to know of the module.
struct Program {
    constants: Constants,
    thrown: Thrown,
    /// The functions that have a body. One from an overlay takes the place of the runtime's.
    defined: FxHashSet<Ident>,
    /// Those of them that take a callee, an array of boxed arguments and its length.
    boxed_convention: FxHashSet<Ident>,
    /// Whether some code may wait for a reference that another work-item stores.
    shares_references: bool,
}

fn raise(module: &mut Body, cx: &PassContext) -> Result<()> {
    let symbols = SymbolTable::of(module);
    let is_runtime = |&(name, op): &(Ident, Op)| {
        let name = name.as_str(module);
        let has_julias_name =
            name.starts_with("julia.") || name.starts_with("llvm.julia.") || runtime_name(name).is_some();
        module.attr(op, CONSTANT).is_some() || has_julias_name && mem::linkage::is_declaration(module, op)
    };
    let runtime: FxHashSet<Ident> = symbols.iter().filter(is_runtime).map(|(name, _)| name).collect();
    let mut functions = module.functions();
    functions.retain(|&function| !module.is_declaration(function));
    let is_julias = |&function: &Op| {
        module.attr(function, CODE).is_some()
            || module.body(function).is_some_and(task::is_given)
            || !runtime.is_empty()
                && module.references(function).into_iter().any(|name| runtime.contains(&name))
    };
    let own: Vec<Op> = functions.iter().copied().filter(is_julias).collect();
    if own.is_empty() {
        return Ok(());
    }
    let names = |wanted: &dyn Fn(Op) -> bool| {
        functions.iter().filter(|&&op| wanted(op)).filter_map(|&op| module.symbol_name(op)).collect()
    };
    let defined = names(&|_| true);
    let boxed_convention = names(&|op| runtime::has_boxed_convention(module, op));
    let images = Images::read(module, &symbols)?;
    let thrown = Thrown::find(module, &symbols, &images);
    let shares_references =
        module.bodies().any(|(_, ir)| ir.walk().any(|op| reads_pointer_atomically(ir, op)));
    let constants = Constants::number(module, &symbols, images, thrown.has_texts())?;
    let program = Program { constants, thrown, defined, boxed_convention, shares_references };
    let reads_headers = cx.for_each_body(module, &own, |ir, cx| {
        program.raise(ir, cx.scope().expect("a function is in a module"));
        Ok(ir
            .find_all::<mem::Load>()
            .iter()
            .any(|load| load.alias_type(ir) == Some(host_objects::header_type(ir))))
    })?;
    // The host may pass objects of its own, even if the module mentions none.
    if reads_headers.contains(&true) {
        host_objects::declare(module, &[]);
    }
    Ok(())
}

impl Program {
    fn raise(&self, ir: &mut Body, scope: &Scope) {
        for op in ir.all_ops() {
            plain_stack_access(ir, op);
            self.plain_reference_access(ir, op);
        }
        for load in ir.find_all::<mem::Load>() {
            self.constants.replace_load(&mut Builder::before(ir, load), load);
        }
        self.thrown.remove_texts(ir, &self.constants);
        objects::raise_reads_of_types(ir, &self.constants);
        // Last to first, since some split their block.
        for op in ir.all_ops().into_iter().rev() {
            if ir.is_erased(op) {
                continue;
            }
            let b = &mut Builder::before(ir, op);
            if let Some(load) = b.cast(op)
                && b.attr(op, SYMBOL_HASH).is_some()
            {
                builtins::raise_symbol_hash(b, load, &self.constants);
            } else if !self.raise_call(b, op, scope) && !objects::raise_header_load(b, op, &self.constants) {
                self.constants.explain_access(b, op);
            }
        }
        runtime::remove_lookups(ir);
        task::remove(ir, &self.defined);
        ir.erase_unreachable_blocks();
        for op in ir.all_ops().into_iter().rev() {
            if ir.is_dead(op)
                && (ir.is::<mem::AddressOf>(op) || ir.is::<mem::Cast>(op) || ir.is::<mem::Offset>(op))
            {
                ir.erase(op);
            }
        }
        // Code of other languages may be inlined here before the next run.
        ir.set_attr(ir.root(), CODE, None);
    }

    /// Julia releases each reference that it stores, for its collector and for the host's threads. That orders
    /// nothing unless some code acquires one. Nor does anything on a device write the globals that hold its constants.
    fn plain_reference_access(&self, ir: &mut Body, op: Op) {
        if let Some(store) = ir.cast::<atomic::Store>(op)
            && ir.attr(op, REFERENCE).is_some()
        {
            ir.set_attr(op, REFERENCE, None);
            if !self.shares_references {
                let (value, ptr) = (store.value(ir), store.ptr(ir));
                mem::Store::build(&mut Builder::before(ir, op), value, ptr, 8);
                ir.erase(op);
            }
        } else if let Some(load) = ir.cast::<atomic::Load>(op)
            && symbol_at(ir, load.ptr(ir)).is_some_and(|global| self.constants.is_constant(ir, global))
        {
            let (ptr, ty) = (load.ptr(ir), ir.ty(load.result(ir)));
            let plain = mem::Load::build(&mut Builder::before(ir, op), ptr, ty, 8);
            ir.replace_op(op, &[plain]);
        }
    }
}

/// The name of a function or variable of Julia's runtime, without the prefix that it has in either spelling.
fn runtime_name(symbol: &str) -> Option<&str> {
    symbol.strip_prefix("ijl_").or_else(|| symbol.strip_prefix("jl_"))
}

/// The symbol whose address `ptr` is.
fn symbol_at(ir: &Body, ptr: Value) -> Option<Ident> {
    let (base, 0) = mem::base_and_offset(ir, ptr) else { return None };
    ir.def::<mem::AddressOf>(base).map(|address| address.symbol(ir))
}

fn is_conversion(ir: &Body, op: Op) -> bool {
    ir.is::<mem::Cast>(op) || ir.is::<mem::ToInt>(op) || ir.is::<mem::FromInt>(op)
}

/// `value` without the conversions between references and numbers that made it.
fn unconverted(ir: &Body, mut value: Value) -> Value {
    /// Julia makes three in a row.
    const MOST_CONVERSIONS: usize = 8;
    for _ in 0..MOST_CONVERSIONS {
        let Some(op) = ir.defining_op(value).filter(|&op| is_conversion(ir, op)) else { break };
        value = ir.operands(op)[0];
    }
    value
}

/// The global that `value` was loaded from.
fn constant_behind(ir: &Body, value: Value) -> Option<Ident> {
    symbol_at(ir, ir.def::<mem::Load>(unconverted(ir, value))?.ptr(ir))
}

fn reads_pointer_atomically(ir: &Body, op: Op) -> bool {
    (ir.is::<atomic::Load>(op) || ir.is::<atomic::Rmw>(op) || ir.is::<atomic::Cas>(op))
        && mem::Space::of(ir, ir.results(op).at(0)) == Some(mem::Space::Generic)
}

/// Julia makes accesses to the stack volatile for its collector, debuggers and `catch`.
fn plain_stack_access(ir: &mut Body, op: Op) {
    let is_on_stack = |ptr| ir.def::<mem::Alloca>(mem::base_and_offset(ir, ptr).0).is_some();
    if let Some(load) = ir.cast::<mem::Load>(op).filter(|load| is_on_stack(load.ptr(ir))) {
        load.set_flags(ir, mem::Access::empty());
    } else if let Some(store) = ir.cast::<mem::Store>(op).filter(|store| is_on_stack(store.ptr(ir))) {
        store.set_flags(ir, mem::Access::empty());
    } else if let Some(fill) = ir.cast::<mem::Fill>(op).filter(|fill| is_on_stack(fill.ptr(ir))) {
        fill.set_flags(ir, mem::Access::empty());
    }
}
