//! Gives back the guard of an initializer that an exception cuts short, as C++ does. A later launch would wait for ever.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{Cas, Ordering, Scope};
use kopt_dialects::{Build, mem};
use kopt_ir::{Block, Body, Builder, Result};
use kopt_passes::program::CLAIMS_GUARD;

use crate::slots::Slot;

/// Makes the block `leave` undo each claim of a guard in `ir`, unless the guard has changed since.
pub(super) fn release_on_leaving(ir: &mut Body, leave: Block) -> Result<()> {
    for claim in ir.find_all::<Cas>() {
        let Some(&[guard, free, taken]) = ir.attr(*claim, CLAIMS_GUARD).map(|_| ir.operands(*claim)) else {
            continue;
        };
        let (Some(free_word), Some(taken_word)) = (ir.const_i64(free), ir.const_i64(taken)) else { continue };
        let [pointer, word] = [guard, free].map(|value| ir.ty(value));
        let has_won = ir.results(*claim).to_vec()[1];
        let loc = ir.loc(*claim);
        let held = Slot::new(ir, pointer, loc)?;
        let slot = ir.entry().and_then(|entry| ir.first_op(entry)).expect("the new slot");

        let b = &mut Builder::new(ir, ir.after(slot), loc);
        let null = b.zero(pointer);
        held.store(b, null);

        b.point = b.after(*claim);
        let before = held.load(b);
        let now = b.select(has_won, guard, before);
        held.store(b, now);

        b.point = b.start_of(leave);
        let guard = held.load(b);
        let is_held = mem::Compare::build(b, IntPredicate::Ne, guard, null);
        b.if_then(is_held, |b| {
            let [taken, free] = [taken_word, free_word].map(|number| b.int(word, number));
            Cas::build(b, guard, taken, free, Ordering::Release, Scope::Device);
        });
    }
    Ok(())
}
