//! Erases the symbols that nothing can reach.

use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Op, Result, SymbolTable, Traits, pass};

use crate::analysis::is_internal;

/// Erases the private symbols that no public symbol and no other op refers to, directly or not.
/// It does the same inside each nested module. Kernels stay.
#[pass("symbol-dce", on = Module, title = "SymbolDCE")]
pub struct SymbolDce {}

impl Pass for SymbolDce {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        cx.count("num-dce'd", erase_dead_symbols(module));
        let tables: Vec<Op> = module.top_level().filter(|&op| module.has(op, Traits::SYMBOL_TABLE)).collect();
        cx.for_each_body(module, &tables, |inner, cx| self.run(inner, cx)).map(drop)
    }
}

/// Erases the dead symbols at the top level of `module`, and returns their number.
pub fn erase_dead_symbols(module: &mut Body) -> usize {
    let symbols = SymbolTable::of(module);
    let is_root = |&op: &Op| {
        let has_users = module.results(op).iter().any(|result| module.is_used(result));
        module.symbol_name(op).is_none() || !is_internal(module, op) || has_users
    };
    let mut roots: Vec<Op> = module.top_level().filter(is_root).collect();
    module.for_each_reference(module.root(), |path| roots.extend(symbols.get(path[0])));
    let live = symbols.reachable(module, roots);
    let dead: Vec<Op> = module.top_level().filter(|op| !live.contains(op)).collect();
    module.erase_all(&dead);
    dead.len()
}
