//! Settles how a kernel's floats are rounded, before anything is known of its launches.
//!
//! The source leaves two things open. A code generator may fuse either product of `a * b + c * d`, and picks by the
//! order and the uses of the operands, which constants and tiling change. And `exp` of a constant would be folded
//! here, more exactly than the device computes it. Either way, a kernel and its specialized variant would differ in the
//! last bit.

use kopt_dialects::arith::{self, FastMath, FloatBinary};
use kopt_dialects::math::{self, Binary, Unary};
use kopt_dialects::target::{Feature, Target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Builder, Op, Result, Type, pass};

/// Keeps inexact `math` functions from being folded from here on. It also fuses each sum with a product that only sums
/// use, where both have `contract`, and takes that flag from the rest.
#[pass("pin-rounding", on = Functions, inexact)]
pub struct PinRounding {
    /// Whether to do the second, where the target has `fused-fma`.
    #[option(default = true)]
    pub fuse: bool,
}

impl Pass for PinRounding {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let ops = ir.all_ops();
        for &op in &ops {
            if is_inexact_function(ir, op) {
                ir.set_attr(op, math::ON_DEVICE, Attr::unit(ir));
            }
        }
        let sums: Vec<Op> = ops.into_iter().filter(|&op| is_contractible_sum(ir, op)).collect();
        if sums.is_empty() || !self.fuse || !Target::of(ir, cx)?.has(Feature::FusedFma) {
            return Ok(());
        }
        let only_summed = |ir: &Body, product: arith::MulF| {
            // One with very many uses would be asked about by each of them.
            let mut users = ir.users(product.result(ir)).enumerate();
            users.all(|(count, user)| count < MAX_SUMS && is_contractible_sum(ir, user))
        };
        let fused = sums.into_iter().filter_map(|sum| fuse_product(ir, sum, only_summed)).count();
        cx.count("fused sums", fused);
        for op in ir.all_ops() {
            if is_contractible_sum(ir, op) || ir.is::<arith::MulF>(op) && is_contractible(ir, op) {
                (FastMath::of(ir, op) - FastMath::CONTRACT).apply(ir, op);
            }
        }
        Ok(())
    }
}

/// The most sums that one product is fused into.
const MAX_SUMS: usize = 16;

fn is_inexact_function(ir: &Body, op: Op) -> bool {
    use Unary::*;
    let is_exact = |kind| matches!(kind, AbsF | Floor | Ceil | Trunc | Round | RoundEven | Sqrt);
    ir.family::<Unary>(op).is_some_and(|kind| !is_exact(kind))
        || matches!(ir.family(op), Some(Binary::Atan2 | Binary::PowF))
}

/// With `reassoc`, the source has given up on the last bit, and a code generator does better without this pass.
fn is_contractible(ir: &Body, op: Op) -> bool {
    let flags = FastMath::of(ir, op);
    flags.contains(FastMath::CONTRACT)
        && !flags.contains(FastMath::REASSOC)
        && [Type::F32, Type::F64].contains(&ir.ty(ir.result(op)).scalar(ir))
}

fn is_contractible_sum(ir: &Body, op: Op) -> bool {
    matches!(ir.family(op), Some(FloatBinary::AddF | FloatBinary::SubF)) && is_contractible(ir, op)
}

/// Makes the sum or difference `sum` a `math.fma`, with the first of its operands that is a product with `contract`
/// and `is_wanted`.
pub fn fuse_product(
    ir: &mut Body,
    sum: Op,
    is_wanted: impl Fn(&Body, arith::MulF) -> bool,
) -> Option<math::Fma> {
    let (side, product) = [0, 1].into_iter().find_map(|side| {
        let product = ir.def::<arith::MulF>(ir.operands(sum)[side])?;
        (FastMath::of(ir, *product).contains(FastMath::CONTRACT) && is_wanted(ir, product))
            .then_some((side, product))
    })?;
    let mut operands = [product.lhs(ir), product.rhs(ir), ir.operands(sum)[1 - side]];
    let flags = FastMath::of(ir, sum) & FastMath::of(ir, *product);
    let b = &mut Builder::before(ir, sum);
    if b.is::<arith::SubF>(sum) {
        let subtracted = if side == 0 { 2 } else { 0 };
        operands[subtracted] = arith::NegF::build(b, operands[subtracted]);
    }
    let fused = math::Fma::create(b, operands[0], operands[1], operands[2]);
    flags.apply(b, *fused);
    let result = fused.result(b);
    b.replace(sum, &[result]);
    if b.is_dead(*product) {
        b.erase(*product);
    }
    Some(fused)
}
