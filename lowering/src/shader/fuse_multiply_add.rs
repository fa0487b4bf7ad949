//! Contraction for Vulkan, where a driver that may fuse two ops may also reorder them.
//!
//! clang gives CUDA's arithmetic `contract` but not `reassoc`, so the emitter marks each op `NoContraction`, and a
//! product and a sum would stay two instructions. GLSL's `Fma` rounds once or twice, which is just what `contract`
//! allows.

use kopt_dialects::arith::{self, FastMath, FloatBinary};
use kopt_dialects::num::Subnormals;
use kopt_dialects::target::{Feature, Target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Op, Result, Type, pass};
use kopt_passes::specialize::fuse_product;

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
            let may_contract = || FastMath::of(ir, op).contains(FastMath::CONTRACT);
            if is_sum && may_contract() && types.iter().any(|&(ty, _)| ty == ir.ty(ir.result(op))) {
                fuse(ir, op);
            }
        }
        Ok(())
    }
}

fn fuse(ir: &mut Body, sum: Op) {
    // A product from another block may stand outside a loop.
    let is_local = |ir: &Body, product: arith::MulF| {
        ir.single_use(product.result(ir)).is_some() && ir.block_of(*product) == ir.block_of(sum)
    };
    if let Some(fused) = fuse_product(ir, sum, is_local) {
        (FastMath::of(ir, *fused) | FastMath::AFN).apply(ir, *fused);
    }
}
