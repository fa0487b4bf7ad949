//! Works around [`Workaround::SharedAddends`].

use kopt_dialects::arith;
use kopt_ir::{Id, Op, Value};
use kopt_workarounds::Workaround;

use crate::Function;

/// LLVM is quick enough with so many sums of one value.
const MAX_SUMS: usize = 48;

/// `operand` of the current op as a copy that LLVM cannot follow, if that is one of many sums of it.
pub(super) fn hide_shared(f: &mut Function<'_>, operand: Value) -> Option<String> {
    let ir = f.ir();
    let is_sum =
        |&op: &Op| ir.is::<arith::AddI>(op) && ir.operands(op).iter().all(|&it| ir.constant(it).is_none());
    if !is_sum(&f.op()) || ir.users(operand).take(8 * MAX_SUMS).filter(is_sum).count() <= MAX_SUMS {
        return None;
    }
    let (width, register) = match ir.ty(operand).int_or_index_width()? {
        32 => (32, "r"),
        64 => (64, "l"),
        _ => return None,
    };
    // The comment keeps LLVM from merging the copies.
    let copy = format!("asm \"mov.b{width} $0, $1; // {}\", \"={register},{register}\"", f.op().index());
    let call = format!("call i{width} {copy}({}) nounwind willreturn memory(none)", f.typed(operand));
    f.works_around(Workaround::SharedAddends).then(|| f.compute(call))
}
