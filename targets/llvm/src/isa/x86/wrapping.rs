//! Works around [`Workaround::WrappingIndices`].

use kopt_dialects::arith::{self, Cast, IntBinary};
use kopt_dialects::mem;
use kopt_workarounds::Workaround;

use crate::Function;

/// A 0 that LLVM does not know.
const ZERO: &str = "call i64 asm \"movq $$0, $0\", \"=r\"() nounwind willreturn memory(none)";

/// The first operand of the current op, in a form whose value LLVM cannot follow, if the op keeps only its low bits.
pub(super) fn hide_wrapping(f: &mut Function<'_>) -> Option<String> {
    let ir = f.ir();
    let op = f.op();
    let operand = ir.operands(op)[0];
    let wraps = match ir.family(op) {
        Some(IntBinary::AndI | IntBinary::RemUI | IntBinary::RemSI) => {
            ir.constant(ir.operands(op)[1]).is_some()
        }
        Some(IntBinary::ShRUI | IntBinary::ShRSI) => ir.def::<arith::ShLI>(operand).is_some(),
        _ => {
            ir.family::<Cast>(op).is_some()
                && ir.ty(ir.result(op)).int_width().is_some_and(|width| width < 32)
        }
    };
    let width = ir.ty(operand).int_or_index_width()?;
    let is_opaque = ir.def::<mem::Load>(operand).is_some() || ir.def::<arith::Bitcast>(operand).is_some();
    if !wraps || is_opaque || !(2..=64).contains(&width) || !f.works_around(Workaround::WrappingIndices) {
        return None;
    }
    let mut zero = f.compute_once(ZERO);
    if width < 64 {
        zero = f.compute(format_args!("trunc i64 {zero} to i{width}"));
    }
    Some(f.compute(format!("xor {}, {zero}", f.typed(operand))))
}
