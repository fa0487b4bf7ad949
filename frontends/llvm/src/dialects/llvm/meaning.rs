//! What upstream's verifier lets pass, but LLVM IR cannot say. Such text is read and written, and refused on import.

use kopt_ir::{AttrKind, Body, Code, Op, Result};

use super::constants::can_initialize;
use super::{Alloca, Constant, Global, ShuffleVector, Trunc, is_sized, lane};

/// Checks the ops of `ir`, and those of the bodies in it.
pub(crate) fn check_meaning(ir: &Body) -> Result<()> {
    ir.walk().try_for_each(|op| match problem(ir, op) {
        Some(problem) => Err(ir.error(op, problem).with_code(Code::Legalize)),
        None => ir.body(op).map_or(Ok(()), check_meaning),
    })
}

fn problem(ir: &Body, op: Op) -> Option<&'static str> {
    if ir.is::<Trunc>(op) {
        let [from, to] =
            [ir.operands(op)[0], ir.result(op)].map(|value| lane(ir, ir.ty(value)).scalar_width());
        (from <= to).then_some("needs a result that is narrower than its operand")
    } else if let Some(shuffle) = ir.cast::<ShuffleVector>(op) {
        let lanes = 2 * ir.ty(shuffle.first(ir)).lanes(ir)? as i64;
        let is_outside = shuffle.mask(ir).iter().any(|lane| !(-1..lanes).contains(lane));
        is_outside.then_some("picks a lane that its operands do not have")
    } else if let Some(slot) = ir.cast::<Alloca>(op) {
        (!is_sized(ir, slot.elem_type(ir))).then_some("needs an element type that LLVM can hold in memory")
    } else if let Some(constant) = ir.cast::<Constant>(op) {
        let is_sparse = matches!(constant.value(ir).kind(ir), AttrKind::Sparse { .. });
        is_sparse.then_some("needs dense elements")
    } else {
        let global = ir.cast::<Global>(op)?;
        let fits = can_initialize(ir, global.value(ir)?, global.global_type(ir));
        (!fits).then_some("has a value that does not fit its type")
    }
}
