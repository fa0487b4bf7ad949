//! Works around a miscompilation by LLVM's loop vectorizer on the host.
//!
//! The vectorizer reads `a[i & 3]` as `a[i]` under a run-time check that the index does not wrap.
//! LLVM 22.1 loses that check if the loop has another, such as one for `b[7 * i]`.

use kopt_dialects::arith::{self, Cast, IntBinary};
use kopt_dialects::mem;
use kopt_dialects::target::Arch;
use kopt_ir::Op;

use super::function::Function;

/// A register that holds 0, unknown to LLVM.
const ZERO: &str = "%zero";

impl Function<'_, '_> {
    /// The first operand of `op`, in a form whose value LLVM cannot follow, if `op` keeps only its low bits.
    pub(super) fn hide_wrapping(&mut self, op: Op) -> Option<String> {
        let ir = self.ir;
        let &counter = self.ir.operands(op).first().filter(|_| self.arch == Arch::Host)?;
        let wraps = match ir.family(op) {
            Some(IntBinary::AndI | IntBinary::RemUI | IntBinary::RemSI) => {
                ir.constant(ir.operands(op)[1]).is_some()
            }
            Some(IntBinary::ShRUI | IntBinary::ShRSI) => ir.def::<arith::ShLI>(counter).is_some(),
            _ => {
                ir.family::<Cast>(op).is_some()
                    && ir.ty(ir.result(op)).int_width().is_some_and(|width| width < 32)
            }
        };
        let width = ir.ty(counter).int_or_index_width().filter(|width| wraps && (2..=64).contains(width))?;
        if ir.def::<mem::Load>(counter).is_some() || ir.def::<arith::Bitcast>(counter).is_some() {
            return None;
        }
        if !self.slots.contains(ZERO) {
            self.slots.insert_str(
                0,
                &format!(
                    "  {ZERO} = call i64 asm \"movq $$0, $0\", \"=r\"() nounwind willreturn memory(none)\n"
                ),
            );
        }
        let zero = if width == 64 {
            ZERO.into()
        } else {
            self.compute(format_args!("trunc i64 {ZERO} to i{width}"))
        };
        Some(self.compute(format!("xor {}, {zero}", self.typed(counter))))
    }
}
