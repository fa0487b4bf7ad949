//! Erases the symbols that nothing can reach.

use kopt_dialects::gpu;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Ident, Op, Result, SymbolTable, Traits, pass};
use rustc_hash::FxHashSet;

use crate::analysis::is_internal;

/// Erases the private symbols that no public symbol and no other op refers to, directly or not.
/// It does the same inside each nested module. Kernels stay. On the outermost module it sees all uses of the
/// `nested` symbols too, and erases the unused ones.
#[pass("symbol-dce", on = Module, title = "SymbolDCE")]
pub struct SymbolDce {}

impl Pass for SymbolDce {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let mut qualified = FxHashSet::default();
        if !inner_tables(module).is_empty() {
            add_qualified_names(module, &mut qualified);
        }
        sweep(module, cx, cx.scope().is_none().then_some(&qualified))
    }
}

fn inner_tables(module: &Body) -> Vec<Op> {
    module.walk().filter(|&op| op != module.root() && module.has(op, Traits::SYMBOL_TABLE)).collect()
}

/// Adds each name that follows a `::` in a reference anywhere in `ir`.
fn add_qualified_names(ir: &Body, names: &mut FxHashSet<Ident>) {
    for op in ir.walk_op(ir.root()) {
        ir.for_each_reference(op, |path| names.extend(&path[1..]));
        if let Some(inner) = ir.body(op) {
            add_qualified_names(inner, names);
        }
    }
}

/// `qualified` has the names that outer modules may use, if all of those are known.
fn sweep(module: &mut Body, cx: &PassContext, qualified: Option<&FxHashSet<Ident>>) -> Result<()> {
    let is_hidden = |module: &Body, op: Op| {
        let is_nested =
            module.named_attr(op, "sym_visibility").and_then(|it| it.as_str(module)) == Some("nested");
        let is_unseen =
            qualified.zip(module.symbol_name(op)).is_some_and(|(names, name)| !names.contains(&name));
        is_internal(module, op) || is_nested && is_unseen && !gpu::is_kernel(module, op)
    };
    cx.count("num-dce'd", erase_unreached(module, is_hidden));
    let tables = inner_tables(module);
    cx.for_each_body(module, &tables, |inner, cx| sweep(inner, cx, qualified)).map(drop)
}

/// Erases the dead symbols at the top level of `module`, and returns their number.
pub fn erase_dead_symbols(module: &mut Body) -> usize {
    erase_unreached(module, is_internal)
}

/// The same, where `is_hidden` tells the symbols that only `module` itself can use.
fn erase_unreached(module: &mut Body, is_hidden: impl Fn(&Body, Op) -> bool) -> usize {
    let symbols = SymbolTable::of(module);
    let is_root = |&op: &Op| {
        let has_users = module.results(op).iter().any(|result| module.is_used(result));
        module.symbol_name(op).is_none() || !is_hidden(module, op) || has_users
    };
    let mut roots: Vec<Op> = module.top_level().filter(is_root).collect();
    module.for_each_reference(module.root(), |path| roots.extend(symbols.get(path[0])));
    let live = symbols.reachable(module, roots);
    let dead: Vec<Op> = module.top_level().filter(|op| !live.contains(op)).collect();
    module.erase_all(&dead);
    dead.len()
}
