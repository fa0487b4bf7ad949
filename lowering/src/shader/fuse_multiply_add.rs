//! Contraction for Vulkan, where a driver that may fuse two ops may also reorder them.
//!
//! clang gives CUDA's arithmetic `contract` but not `reassoc`, so the emitter marks each op `NoContraction`, and a
//! product and a sum would stay two instructions. GLSL's `Fma` rounds once or twice, which is just what `contract`
//! allows.

use kopt_dialects::arith::{self, FastMath, FloatBinary};
use kopt_dialects::math;
use kopt_dialects::num::Subnormals;
use kopt_dialects::target::{Feature, Target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Op, Result, Type, Value, pass};

/// Makes a product that has one use, in a sum or difference, a `math.fma` that may round twice, if both have
/// `contract`. It leaves those whose subnormal numbers must be kept, unless the target keeps them in every op.
///
/// Expects legal IR.
#[pass("fuse-multiply-add", on = Functions, inexact)]
pub struct FuseMultiplyAdd {}

impl Pass for FuseMultiplyAdd {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let target = Target::of(ir, cx)?;
        let mut types = vec![(Type::F32, Feature::DenormalsF32), (Type::F64, Feature::DenormalsF64)];
        types.retain(|&(ty, keeps)| {
            target.has(keeps) || Subnormals::of(ir, ir.root(), ty) != Subnormals::Keep
        });
        for op in ir.all_ops() {
            let is_sum = matches!(ir.family(op), Some(FloatBinary::AddF | FloatBinary::SubF));
            if is_sum && may_contract(ir, op) && types.iter().any(|&(ty, _)| ty == ir.ty(ir.result(op))) {
                fuse(ir, op);
            }
        }
        Ok(())
    }
}

fn may_contract(ir: &Body, op: Op) -> bool {
    FastMath::of(ir, op).contains(FastMath::CONTRACT)
}

/// The product that `value` is, if nothing else needs it. One from another block may stand outside a loop.
fn product(ir: &Body, value: Value, sum: Op) -> Option<arith::MulF> {
    let product = ir.def::<arith::MulF>(value)?;
    let is_local = ir.uses(value).nth(1).is_none() && ir.block_of(*product) == ir.block_of(sum);
    (is_local && may_contract(ir, *product)).then_some(product)
}

fn fuse(ir: &mut Body, sum: Op) {
    let Some((side, product)) =
        [0, 1].into_iter().find_map(|side| Some((side, product(ir, ir.operands(sum)[side], sum)?)))
    else {
        return;
    };
    let mut operands = [product.lhs(ir), product.rhs(ir), ir.operands(sum)[1 - side]];
    let flags = FastMath::of(ir, sum) & FastMath::of(ir, *product);
    let b = &mut Builder::before(ir, sum);
    if b.is::<arith::SubF>(sum) {
        let subtracted = if side == 0 { 2 } else { 0 };
        operands[subtracted] = arith::NegF::build(b, operands[subtracted]);
    }
    let fused = math::Fma::create(b, operands[0], operands[1], operands[2]);
    (flags | FastMath::AFN).apply(b, *fused);
    let result = fused.result(b);
    b.replace(sum, &[result]);
    b.erase(*product);
}
