//! Julia: its runtime, raised to `mem` and `debug` ops. Elsewhere, only `import/julia.rs` of
//! `kopt-llvm` knows the language: its calling convention, and the marks that it leaves for this pass.
//!
//! An object is the bytes of a `mem.new` from offset 16 on, with its type tag just before it, where
//! Julia keeps it. Objects of the host, types among them, become small
//! [literal addresses](kopt_dialects::mem::host_objects), so the result does not depend on where
//! they were in the process that emitted the module.

mod constants;
mod exceptions;
mod objects;
mod runtime;
mod task;

use kopt_dialects::{atomic, debug, mem};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Ident, Op, Result, SymbolTable, Value, pass};
use kopt_llvm_import::julia::CONSTANT;
use rustc_hash::FxHashSet;

use self::constants::Constants;
use self::exceptions::Thrown;

/// Replaces what Julia's code generator asks of its runtime, before or after its own lowering of
/// garbage collection.
///
/// Allocations and boxes become `mem.new`, and throws `debug.throw` with the kind of the exception.
/// Write barriers, roots and the state of the task vanish. What needs the host, such as dynamic
/// dispatch or a global variable, becomes `debug.unsupported`. A module of another language stays
/// as it is.
#[pass("raise-julia", on = Module)]
pub(crate) struct RaiseJulia {}

/// What the work on each function needs to know of the module.
struct Program {
    constants: Constants,
    thrown: Thrown,
    /// The functions that have a body. One from an overlay takes the place of the runtime's.
    defined: FxHashSet<Ident>,
    /// Those of them that take a callee, an array of boxed arguments and its length.
    boxed_convention: FxHashSet<Ident>,
}

impl Pass for RaiseJulia {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let symbols = SymbolTable::of(module);
        let is_julias = |(name, op): (Ident, Op)| {
            let name = name.as_str(module);
            module.attr(op, CONSTANT).is_some()
                || module.body(op).is_some_and(task::was_parameter)
                || name.starts_with("julia.")
                || runtime_name(name).is_some() && mem::linkage::is_declaration(module, op)
        };
        if !symbols.iter().any(is_julias) {
            return Ok(());
        }
        let mut functions = module.functions();
        functions.retain(|&function| !module.is_declaration(function));
        let names = |wanted: &dyn Fn(Op) -> bool| {
            functions.iter().filter(|&&op| wanted(op)).filter_map(|&op| module.symbol_name(op)).collect()
        };
        let defined = names(&|_| true);
        let boxed_convention = names(&|op| runtime::has_boxed_convention(module, op));
        let thrown = Thrown::find(module, &symbols);
        let program = Program { constants: Constants::number(module)?, thrown, defined, boxed_convention };
        cx.for_each_body(module, &functions, |ir, _| {
            program.raise(ir);
            Ok(())
        })?;
        Ok(())
    }
}

impl Program {
    fn raise(&self, ir: &mut Body) {
        for op in ir.all_ops() {
            plain_stack_access(ir, op);
            plain_reference_access(ir, op);
        }
        for load in ir.find_all::<mem::Load>() {
            self.constants.replace_load(&mut Builder::before(ir, load), load);
        }
        // Last to first, since some split their block.
        for op in ir.all_ops().into_iter().rev() {
            if ir.is_erased(op) {
                continue;
            }
            let b = &mut Builder::before(ir, op);
            if !self.raise_call(b, op) && !objects::raise_header_load(b, op) {
                self.constants.explain_access(b, op);
            }
        }
        task::remove(ir, &self.defined);
        ir.erase_unreachable_blocks();
        for op in ir.all_ops().into_iter().rev() {
            if ir.is_dead(op)
                && (ir.is::<mem::AddressOf>(op) || ir.is::<mem::Cast>(op) || ir.is::<mem::Offset>(op))
            {
                ir.erase(op);
            }
        }
    }
}

/// The name of a function or variable of Julia's runtime, without the prefix that it has in either spelling.
fn runtime_name(symbol: &str) -> Option<&str> {
    symbol.strip_prefix("ijl_").or_else(|| symbol.strip_prefix("jl_"))
}

/// The symbol whose address `ptr` is.
fn symbol_at(ir: &Body, ptr: Value) -> Option<Ident> {
    let (base, offset) = mem::base_and_offset(ir, ptr);
    ir.def::<mem::AddressOf>(base).filter(|_| offset == 0).map(|address| address.symbol(ir))
}

/// Julia orders the accesses to references for the sake of its collector and of host threads. No
/// work-item can reach another's objects, since no buffer holds references.
fn plain_reference_access(ir: &mut Body, op: Op) {
    let is_generic = |value| mem::Space::of(ir, value) == Some(mem::Space::Generic);
    if let Some(load) = ir.cast::<atomic::Load>(op).filter(|load| is_generic(load.result(ir))) {
        let ptr = load.ptr(ir);
        let ty = ir.ty(load.result(ir));
        if is_generic(ptr) || symbol_at(ir, ptr).is_some() {
            let plain = mem::Load::build(&mut Builder::before(ir, op), ptr, ty, 8);
            ir.replace_op(op, &[plain]);
        }
    } else if let Some(store) =
        ir.cast::<atomic::Store>(op).filter(|store| is_generic(store.value(ir)) && is_generic(store.ptr(ir)))
    {
        let value = store.value(ir);
        let ptr = store.ptr(ir);
        mem::Store::build(&mut Builder::before(ir, op), value, ptr, 8);
        ir.erase(op);
    }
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

/// Why a device cannot do something.
struct Refusal {
    cause: &'static str,
    message: String,
    help: &'static str,
}

impl Refusal {
    /// Puts a `debug.unsupported` that takes `inputs` in the place of `op`.
    fn replace(self, b: &mut Builder, op: Op, inputs: &[Value]) {
        let [cause, message, help] = [self.cause, &self.message, self.help].map(|text| b.ident(text));
        let types = b.result_types(op);
        let refusal = debug::Unsupported::create(b, cause, message, inputs, &types);
        refusal.set_help(b, Some(help));
        let results = refusal.results(b).to_vec();
        b.replace(op, &results);
    }
}
