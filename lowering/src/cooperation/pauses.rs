//! Spin loops that let the other work-items of their workgroup run.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::{Build, atomic, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Result, SymbolTable, Type, Value, pass};

use super::scheduler;
use crate::slots::Slot;

/// So many iterations of a spin loop make one pause. A loop that was only taken to spin seldom has as many.
const ITERATIONS_PER_PAUSE: i64 = 128;

/// Makes a state machine of each kernel with an `atomic.pause`, in which a work-item that spins gives way to the rest.
///
/// Where the lanes of a subgroup share a program counter, one that spins would keep the lane that it waits for from
/// running. It expects inlined kernels, and leaves alone those with other convergent ops than `gpu.barrier`.
#[pass("yield-in-spin-loops", on = Module)]
pub struct YieldInSpinLoops {}

impl Pass for YieldInSpinLoops {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let mut symbols = SymbolTable::of(module);
        for kernel in gpu::kernels(module) {
            if module.body(kernel).is_some_and(|ir| has_pause(ir) && waits_only_at_barriers(ir)) {
                scheduler::schedule(module, &mut symbols, kernel, None)?;
            }
        }
        Ok(())
    }
}

pub(crate) fn has_pause(ir: &Body) -> bool {
    ir.walk().any(|op| ir.is::<atomic::Pause>(op))
}

/// Whether no op of `ir` needs the lanes of the device's own subgroups to stay together.
pub(super) fn waits_only_at_barriers(ir: &Body) -> bool {
    ir.walk().all(|op| !ir.is_convergent(op) || ir.is::<gpu::Barrier>(op))
}

/// Makes all pauses of the function `ir` rare.
pub(crate) fn thin_out(ir: &mut Body) -> Result<()> {
    let counter = PauseCounter::new(ir)?;
    for pause in ir.find_all::<atomic::Pause>() {
        let b = &mut Builder::before(ir, pause);
        let count = counter.step(b);
        let phase = b.andi(count, ITERATIONS_PER_PAUSE - 1);
        let is_due = b.cmpi(IntPredicate::Eq, phase, 0);
        b.if_then(is_due, |b| _ = atomic::Pause::create(b));
        ir.erase(*pause);
    }
    Ok(())
}

/// Counts the pauses of one call, modulo 2^32.
pub(crate) struct PauseCounter(Slot);

impl PauseCounter {
    pub(crate) fn new(ir: &mut Body) -> Result<Self> {
        let loc = ir.loc(ir.root());
        let first = ir.first_op(ir.entry().expect("a function with a body")).expect("a block has an op");
        let slot = Slot::new(ir, Type::I32, loc)?;
        let b = &mut Builder::before(ir, first);
        let zero = b.zero(Type::I32);
        slot.store(b, zero);
        Ok(Self(slot))
    }

    /// Counts one more, and gives the total.
    pub(crate) fn step(&self, b: &mut Builder) -> Value {
        let count = self.0.load(b);
        let count = b.addi(count, 1);
        self.0.store(b, count);
        count
    }
}
