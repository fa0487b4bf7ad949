//! Tells code generators which accesses cannot touch each other's memory.

use kopt_dialects::mem::{self, Access, Space};
use kopt_dialects::{gpu, launch};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Effects, Op, Result, Traits, Value, pass};

use crate::analysis::{Aliases, Objects};

/// Marks the loads from buffers that a kernel never writes as invariant, and its pointer parameters as
/// `mem.noalias` if its work-items never wait for each other.
///
/// It expects inlined kernels that `specialize` has promised distinct buffers.
#[pass("mark-distinct-buffers", on = Functions)]
pub struct MarkDistinctBuffers {}

impl Pass for MarkDistinctBuffers {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let places: Vec<_> = launch::distinct_buffers(ir, ir.root()).collect();
        if places.is_empty() || !gpu::is_kernel(ir, ir.root()) || ir.walk().any(|op| ir.has(op, Traits::CALL))
        {
            return Ok(());
        }
        let aliases = cx.analysis::<Aliases>(ir);
        let touched = |wanted: Effects| {
            let accesses = ir.walk().filter(|&op| ir.own_effects(op).intersects(wanted));
            let pointers =
                accesses.flat_map(|op| accessed(ir, op)).filter(|&&it| Space::of(ir, it).is_some());
            pointers.fold(Objects::NONE, |all, &pointer| all.union(aliases.objects(pointer)))
        };
        let written = touched(Effects::WRITE);
        let read = touched(Effects::READ);
        for load in ir.find_all::<mem::Load>() {
            let from = aliases.objects(load.ptr(ir));
            let flags = load.flags(ir);
            if !from.intersects(written.union(Objects::OWN)) && !flags.contains(Access::VOLATILE) {
                load.set_flags(ir, flags | Access::INVARIANT);
            }
        }
        // LLVM takes `noalias` to mean that nobody else writes, not even across a barrier.
        let orders = |op| {
            ir.own_effects(op).contains(Effects::OTHER)
                && ir.own_effects(op).intersects(Effects::READ | Effects::WRITE)
        };
        if written.union(read) != Objects::ANY && !ir.walk().any(orders) {
            for (position, _) in places {
                let is_pointer = Space::of_type(ir, ir.signature(ir.root()).inputs[position]).is_some();
                if is_pointer && mem::ByValue::of(ir, ir.root(), position).is_none() {
                    ir.set_arg_attr(ir.root(), position, mem::NO_ALIAS, Attr::unit(ir));
                }
            }
        }
        Ok(())
    }
}

/// The operands that `op` may access memory through; for a store, not the pointer that it stores.
fn accessed(ir: &Body, op: Op) -> &[Value] {
    if ir.is::<mem::Store>(op) { &ir.operands(op)[1..] } else { ir.operands(op) }
}
