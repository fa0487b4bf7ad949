//! Copies of values that LLVM cannot follow, and that `ptxas` removes. They keep strength reduction from doing harm.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{arith, target};
use kopt_ir::{Id, Op, Value};
use kopt_workarounds::Workaround;

use crate::Function;

/// LLVM is quick enough with so many sums of one value.
const MAX_SUMS: usize = 48;

/// Hides `operand` of the current op, if that is one of many sums of it: see [`Workaround::SharedAddends`].
pub(super) fn hide_shared_addend(f: &mut Function<'_>, operand: Value) -> Option<String> {
    let ir = f.ir();
    let is_sum =
        |&op: &Op| ir.is::<arith::AddI>(op) && ir.operands(op).iter().all(|&it| ir.constant(it).is_none());
    if !is_sum(&f.op()) || ir.users(operand).take(8 * MAX_SUMS).filter(is_sum).count() <= MAX_SUMS {
        return None;
    }
    let width = ir.ty(operand).int_or_index_width().filter(|width| [32, 64].contains(width))?;
    f.works_around(Workaround::SharedAddends).then(|| copy(f, operand, width))
}

/// Hides `operand` of the current op, if that steps it as an induction variable and gives the result to inline
/// assembly. LLVM would start such a pointer a step early, and then add the step twice in each iteration.
pub(super) fn hide_stepped_pointer(f: &mut Function<'_>, operand: Value) -> Option<String> {
    let ir = f.ir();
    let next = ir.cast::<mem::Offset>(f.op())?.result(ir);
    let is_stepped = Space::of(ir, operand) == Some(Space::Global)
        && ir.uses(next).any(|used| ir.receiving_arg(used) == Some(operand))
        && ir.users(next).any(|user| ir.is::<target::Asm>(user));
    is_stepped.then(|| copy(f, operand, 64))
}

fn copy(f: &mut Function<'_>, value: Value, width: u32) -> String {
    let register = if width == 32 { "r" } else { "l" };
    // The comment keeps LLVM from merging the copies.
    let copy = format!("asm \"mov.b{width} $0, $1; // {}\", \"={register},{register}\"", f.op().index());
    f.compute(format!("call {} {copy}({}) nounwind willreturn memory(none)", f.ty(value), f.typed(value)))
}
