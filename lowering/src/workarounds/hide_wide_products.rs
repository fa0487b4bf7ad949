//! NVIDIA's Vulkan driver 580 multiplies an `i64` that it knows to be small by 2^31 in 32 bits, where that factor is
//! negative.
//!
//! ```text
//! (long)id << 31        ((long)id ^ zero) << 31
//! ```

use kopt_dialects::arith::IntBinary;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, IdMap, Op, Result, Type, Value, pass};

use super::opaque::Barriers;

/// Puts an optimization barrier on each `i64` that may be multiplied by 2^31: by a shift or a product, by several in a
/// row, or by a shift whose amount the driver may yet find out.
#[pass("hide-wide-products", on = Functions)]
pub struct HideWideProducts {}

const FACTOR: u64 = 1 << 31;

impl Pass for HideWideProducts {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        // What the shifts and products that lead to a value come to.
        let mut factors = IdMap::<Value, Option<u64>>::default();
        let mut exposed = Vec::new();
        for op in ir.walk() {
            let Some((position, own)) = scaling(ir, op) else { continue };
            let total = own.wrapping_mul(factors[ir.operands(op)[position]].unwrap_or(1));
            factors[ir.result(op)] = Some(total);
            if own == FACTOR || total == FACTOR {
                exposed.push(ir.operand_uses(op).at(position));
            }
        }
        let mut barriers = Barriers::default();
        exposed.into_iter().for_each(|operand| barriers.hide(ir, operand));
        Ok(())
    }
}

/// Which operand `op` scales, and by what. A shift by an unknown amount is taken for the worst.
fn scaling(ir: &Body, op: Op) -> Option<(usize, u64)> {
    let kind = ir.family::<IntBinary>(op)?;
    let constant = |position: usize| ir.const_u64(ir.operands(op)[position]);
    match kind {
        _ if ir.ty(ir.result(op)) != Type::I64 => None,
        IntBinary::ShLI => Some((0, constant(1).map_or(FACTOR, |amount| 1_u64.unbounded_shl(amount as u32)))),
        IntBinary::MulI => (0..2).find_map(|position| Some((position, constant(1 - position)?))),
        _ => None,
    }
}
