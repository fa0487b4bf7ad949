//! The pass that closes a program: nothing more will be linked to it.

use kopt_dialects::gpu;
use kopt_dialects::mem::linkage;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Result, SymbolTable, Traits, pass};

use crate::scalar::erase_dead_symbols;

/// Makes every symbol but the kernels and the exported globals private, and erases those that none of these needs.
/// A module without kernels is a library, and stays as it is.
#[pass("internalize", on = Module)]
pub struct Internalize {}

impl Pass for Internalize {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        if gpu::kernels(module).is_empty() {
            return Ok(());
        }
        for (_, op) in SymbolTable::of(module).iter() {
            if !module.has(op, Traits::SYMBOL_TABLE) {
                linkage::set_weak(module, op, false);
                let is_exported = linkage::is_exported(module, op) && !module.is_private(op);
                module.set_private(op, !is_exported && !gpu::is_kernel(module, op));
            }
        }
        cx.count("erased symbols", erase_dead_symbols(module));
        Ok(())
    }
}
