//! NVIDIA's Vulkan driver 580 gets arithmetic in 16 bits wrong in more ways than can be told apart, as on the value that
//! a 16-bit induction variable has after its loop. So it gets none: short integers are only moved and converted.
//!
//! ```text
//! (short)(x + y)        (short)((((int)x ^ zero) + (int)y) ^ zero)
//! ```

use kopt_dialects::Build;
use kopt_dialects::arith::{self, IntBinary};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Op, Result, Type, Value, pass};

use super::opaque::Barriers;

/// Does arithmetic and comparisons of `i8` and `i16` in `i32`, between optimization barriers that keep them there.
#[pass("widen-short-arithmetic", on = Functions)]
pub struct WidenShortArithmetic {}

impl Pass for WidenShortArithmetic {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let mut barriers = Barriers::default();
        for op in ir.all_ops() {
            let &[lhs, rhs] = ir.operands(op) else { continue };
            let short = ir.ty(lhs);
            let Some(is_signed) = signedness(ir, op) else { continue };
            if !matches!(short, Type::I8 | Type::I16) {
                continue;
            }
            let b = &mut Builder::before(ir, op);
            let widen = if is_signed { Builder::sext } else { Builder::zext };
            let wide = [lhs, rhs].map(|operand| widen(b, operand, Type::I32));
            let varying = usize::from(b.constant(lhs).is_some());
            let mut hide = |b: &mut Builder, result: Value, position: usize| {
                let user = b.defining_op(result).expect("a new op");
                let operand = b.operand_uses(user).at(position);
                barriers.hide(b, operand);
            };
            let result = match b.cast::<arith::CmpI>(op) {
                Some(comparison) => {
                    let predicate = comparison.predicate(b);
                    let truth = b.cmpi(predicate, wide[0], wide[1]);
                    hide(b, truth, varying);
                    truth
                }
                None => {
                    let kind: IntBinary = b.family(op).expect("an op that has a signedness");
                    let whole = kind.build(b, wide[0], wide[1]);
                    let low = b.zext(whole, short);
                    hide(b, whole, varying);
                    hide(b, low, 0);
                    low
                }
            };
            b.replace(op, &[result]);
        }
        Ok(())
    }
}

/// For integer arithmetic and comparisons: whether they read their operands as signed.
fn signedness(ir: &Body, op: Op) -> Option<bool> {
    use IntBinary::{CeilDivSI, DivSI, FloorDivSI, MaxSI, MinSI, RemSI, ShRSI};
    match ir.cast::<arith::CmpI>(op) {
        Some(comparison) => Some(comparison.predicate(ir).is_signed()),
        None => {
            Some(matches!(ir.family(op)?, CeilDivSI | DivSI | FloorDivSI | MaxSI | MinSI | RemSI | ShRSI))
        }
    }
}
