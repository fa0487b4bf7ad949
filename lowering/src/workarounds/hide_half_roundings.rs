//! NVIDIA's Vulkan driver 580 folds a conversion to `f16` and the one back into nothing, whatever they are marked with.
//!
//! ```text
//! (float)(half)x        (float)as_half(as_short((half)x) ^ zero)
//! ```

use kopt_dialects::arith;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Result, Type, pass};

use super::opaque::Barriers;

/// Puts an optimization barrier on the bits of each number that was rounded to `f16`.
#[pass("hide-half-roundings", on = Functions)]
pub struct HideHalfRoundings {}

impl Pass for HideHalfRoundings {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let mut barriers = Barriers::default();
        for rounding in ir.find_all::<arith::TruncF>() {
            let half = ir.result(*rounding);
            if ir.ty(half) != Type::F16 {
                continue;
            }
            let uses: Vec<_> = ir.uses(half).collect();
            let after = ir.after_value(half);
            let loc = ir.loc(*rounding);
            let b = &mut Builder::new(ir, after, loc);
            let bits = arith::Bitcast::build(b, half, Type::I16);
            let hidden = arith::Bitcast::build(b, bits, Type::F16);
            uses.into_iter().for_each(|operand| ir.set_use(operand, hidden));
            barriers.hide(ir, ir.single_use(bits).expect("the cast back"));
        }
        Ok(())
    }
}
