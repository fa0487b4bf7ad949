//! The matrix ops of `gpu` and `nvgpu` become NVIDIA's intrinsics, which `raise` gives a meaning on every target.

mod fragments;
mod warp_instructions;

use kopt_dialects::gpu::{self, MmaType};
use kopt_dialects::mem::Descriptor;
use kopt_dialects::target::{self, Arch};
use kopt_dialects::{memref, nvgpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::rewrite::{Conversion, Converter, convert};
use kopt_ir::{Body, Builder, Context, Op, OpDef, Result, Type, Types, Value, Values, ops, pass};

use self::fragments::Fragment;

/// Replaces each `!gpu.mma_matrix` with the registers of a `wmma` fragment, and the `gpu.subgroup_mma_*` and `nvgpu`
/// ops with the intrinsics of `wmma`, `mma`, `ldmatrix` and `cp.async`.
///
/// It refuses a matrix of a shape that `wmma` lacks. Factors of `f32` are multiplied as `tf32`.
#[pass("lower-matrices", on = Functions)]
pub struct LowerMatrices {}

const GPU_OPS: &[&OpDef] = ops![
    gpu::MmaLoad,
    gpu::MmaStore,
    gpu::MmaConstant,
    gpu::MmaCompute,
    gpu::MmaElementwise,
    gpu::MmaExtract,
    gpu::MmaInsert
];

impl Pass for LowerMatrices {
    fn lowers(&self) -> Vec<&'static OpDef> {
        GPU_OPS.iter().copied().chain(nvgpu::DIALECT.all_ops()).collect()
    }

    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let signature = ir.signature(ir.root());
        let is_lowered = |&ty: &Type| Matrices.convert_type(ir, ty).is_some();
        let has_work = signature.inputs.iter().chain(&signature.results).any(is_lowered)
            || ir.walk().any(|op| {
                ir.op_def(op).name.starts_with("nvgpu.")
                    || ir.results(op).iter().any(|it| is_lowered(&ir.ty(it)))
            });
        if has_work { convert(ir, &mut Matrices) } else { Ok(()) }
    }
}

struct Matrices;

impl Conversion for Matrices {
    fn convert_type(&self, cx: &Context, ty: Type) -> Option<Types> {
        // A work-item's copies are waited for in order, so their tokens hold nothing.
        if ty.as_dialect(cx, &nvgpu::ASYNC_TOKEN).is_some() {
            return Some(Types::new());
        }
        // The op that makes a matrix of no fragment is refused.
        let matrix = MmaType::of_type(cx, ty)?;
        Some(Fragment::of(matrix).map_or_else(Types::new, |fragment| fragment.registers(cx)))
    }

    fn convert_op(&mut self, op: Op, c: &mut Converter) -> Result<bool> {
        let parts = if GPU_OPS.iter().any(|&def| std::ptr::eq(def, c.op_def(op))) {
            fragments::lower(c, op)?
        } else if c.op_def(op).dialect() == nvgpu::DIALECT.name {
            warp_instructions::lower(c, op)?
        } else {
            return Ok(false);
        };
        let results = [&parts[..]];
        let count = c.results(op).len();
        c.replace_parts(op, &results[..count]);
        Ok(true)
    }
}

/// Calls the intrinsic `name`, which is convergent or touches memory.
fn call(b: &mut Builder, name: &str, args: &[Value], results: &[Type]) -> Values {
    let name = b.ident(name);
    let op = target::Intrinsic::create(b, Arch::Cuda, name, args, results, false);
    b.results(*op).to_vec()
}

/// The address of the element of `source` at `indices`, for `op`.
fn address(b: &mut Builder, op: Op, source: Value, indices: &[Value]) -> Result<Value> {
    let element = memref::type_of(b, source).element;
    let is_addressable = element.scalar(b).scalar_width().is_some_and(|width| width >= 8);
    match (Descriptor::of(b, source), memref::element_size(b, element)) {
        (Some(descriptor), Some(size)) if is_addressable => Ok(descriptor.address(b, indices, size)),
        _ => {
            Err(b.error(op, "needs a strided memref of a known memory space, whose elements are whole bytes"))
        }
    }
}
