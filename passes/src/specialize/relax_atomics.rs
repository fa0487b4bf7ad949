//! Drops the orderings of atomics that nobody can synchronize with.
//!
//! clang gives CUDA's `atomicAdd` the strongest ordering and the widest scope. Kept, those cost two fences
//! across the whole system for each count of a histogram.

use kopt_dialects::atomic::{self, Ordering, Scope};
use kopt_dialects::gpu;
use kopt_dialects::mem::{self, Space};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Effects, Op, Result, Traits, Value, pass};

/// Makes a kernel's read-modify-writes relaxed where their order cannot be seen, and gives those on
/// workgroup memory at most workgroup scope.
///
/// It expects inlined kernels with inferred address spaces. An ordering matters only to a work-item that
/// looks at what an atomic or volatile access found. Where a kernel has none that does, those on
/// workgroup memory become relaxed. Those on global memory do if the kernel also makes no other write
/// there, which something outside the launch might be waiting for.
#[pass("relax-atomics", on = Functions)]
pub struct RelaxAtomics {}

impl Pass for RelaxAtomics {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let updates = ir.find_all::<atomic::Rmw>();
        if updates.is_empty() {
            return Ok(());
        }
        // Watching any memory will do: between a store of data and a relaxed store of a flag, an update
        // of a third place works as a fence for whoever sees the flag and then updates that place too.
        let is_unseen =
            gpu::is_kernel(ir, ir.root()) && !ir.walk().any(|op| ir.has(op, Traits::CALL) || watches(ir, op));
        let global_writes = ir.walk().filter(|&op| may_be_global(ir, written(ir, op))).count();
        for update in updates {
            let space = Space::of(ir, update.ptr(ir));
            if space == Some(Space::Workgroup) && matches!(update.scope(ir), Scope::Device | Scope::System) {
                update.set_scope(ir, Scope::Workgroup);
            }
            let is_alone =
                space == Some(Space::Workgroup) || (space == Some(Space::Global) && global_writes <= 1);
            if is_unseen && is_alone && update.ordering(ir) != Ordering::Relaxed {
                update.set_ordering(ir, Ordering::Relaxed);
            }
        }
        Ok(())
    }
}

/// Whether `op` is an atomic or volatile access that finds something out.
fn watches(ir: &Body, op: Op) -> bool {
    ir.own_effects(op).contains(Effects::READ | Effects::OTHER)
        && ir.results(op).iter().any(|result| ir.is_used(result))
}

/// The operands that `op` may write through.
fn written(ir: &Body, op: Op) -> &[Value] {
    match ir.operands(op) {
        _ if !ir.own_effects(op).contains(Effects::WRITE) => &[],
        operands if ir.is::<mem::Store>(op) || ir.is::<mem::Copy>(op) => &operands[1..],
        operands => operands,
    }
}

fn may_be_global(ir: &Body, operands: &[Value]) -> bool {
    operands.iter().any(|&operand| matches!(Space::of(ir, operand), Some(Space::Global | Space::Generic)))
}
