//! The pass that closes a program: nothing more will be linked to it.

use kopt_dialects::mem::{self, linkage};
use kopt_dialects::{Build, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Result, SymbolTable, Traits, pass};
use rustc_hash::FxHashSet;

use crate::scalar::erase_dead_symbols;

/// Makes every symbol but the kernels and the exported globals private, and erases those that none of these needs.
/// The address of a weak declaration becomes null. A module without kernels is a library, and stays as it is.
#[pass("internalize", on = Module)]
pub struct Internalize {}

impl Pass for Internalize {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        if gpu::kernels(module).is_empty() {
            return Ok(());
        }
        resolve_weak_declarations(module);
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

/// Nothing will define a weak declaration now, so its address is null.
fn resolve_weak_declarations(module: &mut Body) {
    let is_absent = |&op: &_| linkage::is_weak(module, op) && linkage::is_declaration(module, op);
    let absent: FxHashSet<_> =
        module.top_level().filter(is_absent).filter_map(|op| module.symbol_name(op)).collect();
    if absent.is_empty() {
        return;
    }
    for function in module.functions() {
        module.edit_body(function, |ir, _| {
            for address in ir.find_all::<mem::AddressOf>() {
                if absent.contains(&address.symbol(ir)) {
                    let ty = ir.ty(address.result(ir));
                    let b = &mut Builder::before(ir, address);
                    let null = b.zero(ty);
                    b.replace(address, &[null]);
                }
            }
        });
    }
    for global in module.find_all::<mem::Global>() {
        // The bytes under a pointer are zeros. One with an addend stays, and is refused if a kernel needs it.
        let pointers = global.pointers(module);
        let is_kept = |pointer: &&mem::Relocation| pointer.addend != 0 || !absent.contains(&pointer.target);
        let kept: Vec<_> = pointers.iter().filter(is_kept).map(|pointer| pointer.attr(module)).collect();
        if kept.len() < pointers.len() {
            global.set_relocations(module, (!kept.is_empty()).then_some(&kept[..]));
        }
    }
}
