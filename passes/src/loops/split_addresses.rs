//! Reassociation of the addresses in a loop into an invariant base and a part that follows the induction variables.
//!
//! ```text
//! for (k ...) a[sext(i * n + k)]     =>     row = &a[sext(i * n)]; for (k ...) row[sext(k)]
//! ```
//!
//! That is right because the narrow sum cannot overflow. LLVM loses the flags that say so when it unrolls the
//! loop, and then computes each address of each copy anew, where one pointer with constant offsets would do.

use kopt_dialects::Build;
use kopt_dialects::mem::{self, Space};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Result, Type, Value, pass};

use super::canonicalize_loops;
use crate::analysis::{Evolution, Location, PointerForm, width_of};
use crate::memory::{displaced, set_address};

/// Computes before each innermost loop the invariant part of its addresses in global memory, where those are
/// add-recurrences with a narrow induction variable.
///
/// It expects `cf` control flow with invariants hoisted, and leaves repeated bases for `cse`.
#[pass("split-addresses", on = Functions)]
pub struct SplitAddresses {}

impl Pass for SplitAddresses {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        if !canonicalize_loops(ir, cx) {
            return Ok(());
        }
        let evolution = cx.analysis::<Evolution>(ir);
        let loops = evolution.loops();
        for id in loops.innermost() {
            let preheader_end = ir.edge_op(loops.entry_edges(ir, id)[0]);
            for op in loops.ops(ir, id) {
                let Some((Location { ptr, .. }, _)) = Location::of_plain_access(ir, op) else { continue };
                let PointerForm { root, offset } = evolution.pointer(ir, ptr);
                let (fixed, varying): (Vec<_>, Vec<_>) =
                    offset.terms().iter().copied().partition(|term| loops.is_invariant(ir, id, term.0));
                let is_mixed =
                    !fixed.is_empty() && varying.iter().any(|term| width_of(ir, term.0) < Some(64));
                let is_recurrence =
                    loops.is_invariant(ir, id, root) && evolution.recurrence(ir, &offset, id).is_some();
                if !(is_mixed && is_recurrence && Space::of(ir, ptr) == Some(Space::Global)) {
                    continue;
                }
                let base = add_terms(&mut Builder::before(ir, preheader_end), root, &fixed);
                let mut b = Builder::before(ir, op);
                let moved = add_terms(&mut b, base, &varying);
                let ptr = displaced(&mut b, moved, offset.constant);
                set_address(ir, op, ptr);
                cx.count("split addresses", 1);
            }
        }
        Ok(())
    }
}

fn add_terms(b: &mut Builder, ptr: Value, terms: &[(Value, i64)]) -> Value {
    terms.iter().fold(ptr, |ptr, &(symbol, coefficient)| {
        let wide = b.sext(symbol, Type::I64);
        let bytes = b.muli(wide, coefficient);
        mem::Offset::build(b, ptr, bytes, false)
    })
}
