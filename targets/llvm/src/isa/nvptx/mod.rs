//! NVIDIA's GPUs, through PTX.

mod atomics;
mod opaque;
mod text;
mod truth_values;
mod version;

use std::ops::Range;

use kopt_dialects::atomic::{self, Scope};
use kopt_dialects::gpu::{self, Dim, GridId};
use kopt_dialects::launch;
use kopt_dialects::mem::{self, ByValue, Space};
use kopt_dialects::num::Estimate;
use kopt_dialects::subgroup::{self, ShuffleMode};
use kopt_dialects::target::Target;
use kopt_ir::{Body, Result, Type, Value};

use super::{Collectives, Isa, block_size, max_block_items, read_id, tuning};
use crate::{EmitOptions, Extent, Function, Job, Machine, Output, Placement};

/// The address space of the constant bank.
const CONSTANT_BANK: u32 = 4;
/// Its size. What does not fit goes to global memory.
const CONSTANT_BANK_BYTES: u64 = 64 << 10;

/// The back end of the target `cuda`.
#[derive(Clone, Copy, Debug)]
pub struct Nvptx;

impl Isa for Nvptx {
    fn machine(&self, ir: &Body, target: &Target) -> Result<Machine> {
        let version = version::of_module(ir, &target.chip)?.min(version::NEWEST_IN_LLVM);
        let cpu = version::known_chip(&target.chip);
        Ok(Machine { triple: "nvptx64-nvidia-cuda".into(), cpu, features: format!("+ptx{version}") })
    }

    fn generate(&self, job: &Job<'_>) -> Result<Vec<u8>> {
        let ir = job.ir;
        let output = job.options.output;
        if !matches!(output, Output::Assembly | Output::Object) {
            return job.compile(output);
        }
        let joined = text::join(job.compile_each(job.batches(), Output::Assembly)?);
        Ok(text::fix_up(&joined, &job.target, version::of_module(ir, &job.target.chip)?))
    }

    fn module_flags(&self, options: &EmitOptions<'_>) -> Vec<(&'static str, u32)> {
        // Without this, libdevice approximates square roots.
        options.libdevice.map(|_| ("nvvm-reflect-prec-sqrt", 1)).into_iter().collect()
    }

    fn operand(&self, f: &mut Function<'_>, position: usize) -> String {
        let operand = f.ir().operands(f.op())[position];
        let hidden =
            opaque::hide_shared_addend(f, operand).or_else(|| opaque::hide_stepped_pointer(f, operand));
        hidden.unwrap_or_else(|| f.value(operand).to_owned())
    }

    fn line_table_kind(&self) -> &'static str {
        // Anything more than directives makes ptxas stop optimizing.
        "DebugDirectivesOnly"
    }

    fn address_space(&self, space: Space) -> u32 {
        match space {
            Space::Global => 1,
            Space::Workgroup => 3,
            // A constant pointer may be a kernel's argument, which is not in the constant bank, and LLVM wants stack
            // slots and by-value parameters generic. It infers the real space of all three.
            Space::Generic | Space::Constant | Space::Private | Space::Param => 0,
        }
    }

    fn place_global(&self, ir: &Body, global: mem::Global, bank: &mut Extent) -> Placement {
        if global.space(ir) != Space::Constant {
            return Placement::Variable(self.address_space(global.space(ir)));
        }
        // `ptxas` chooses the order, so each global may need all of its alignment as padding.
        let size = bank.size.saturating_add(global.size(ir).max(1)).saturating_add(global.align(ir));
        if size > CONSTANT_BANK_BYTES {
            return Placement::Variable(self.address_space(Space::Global));
        }
        bank.size = size;
        Placement::Variable(CONSTANT_BANK)
    }

    fn max_workgroup_bytes(&self, target: &Target) -> Option<u64> {
        // Only code for exactly one chip may have all of that chip's memory without asking for it at the launch.
        Some(match version::number(&target.chip) {
            _ if !target.chip.ends_with('a') => 48 << 10,
            ..120 => 227 << 10,
            120.. => 99 << 10,
        })
    }

    fn forward_suffix(&self) -> Option<&'static str> {
        // LLVM aborts on a cycle, and does not see one that goes through a declaration.
        Some(text::FORWARD)
    }

    fn kernel_start(&self, name: &str) -> String {
        format!("ptx_kernel void {name}")
    }

    fn kernel_attributes(&self, f: &Function<'_>) -> Result<String> {
        let ir = f.ir();
        let bounds = match (block_size(ir), max_block_items(ir)) {
            (Some(&[x, y, z]), _) => format!(" \"nvvm.reqntid\"=\"{x},{y},{z}\""),
            (_, Some(most)) => format!(" \"nvvm.maxntid\"=\"{most}\""),
            _ => String::new(),
        };
        let cluster = match ir.attr(ir.root(), launch::CLUSTER_SIZE).and_then(|size| size.as_dense_array(ir))
        {
            Some(&[x, y, z]) => format!(" \"nvvm.cluster_dim\"=\"{x},{y},{z}\""),
            _ => String::new(),
        };
        Ok(bounds + &cluster + &tuning(ir, "nvvm."))
    }

    fn by_value_attributes(&self, ByValue { size, align }: ByValue) -> Option<String> {
        // As a grid constant, it is never copied to local memory, wherever its address goes.
        (size > 0).then(|| format!("readonly byval([{size} x i8]) align {align} \"nvvm.grid_constant\""))
    }

    fn grid_id(&self, f: &mut Function<'_>, id: GridId, dim: Dim, range: Option<Range<i32>>) -> String {
        let register = match id {
            GridId::ThreadId | GridId::GlobalId => "tid",
            GridId::BlockId => "ctaid",
            GridId::BlockDim => "ntid",
            GridId::GridDim => "nctaid",
        };
        read_id(f, &format!("nvvm.read.ptx.sreg.{register}"), dim, range)
    }

    fn collectives(&self) -> Option<&dyn Collectives> {
        Some(self)
    }

    fn sync_scope(&self, scope: Scope) -> Option<&'static str> {
        match scope {
            Scope::WorkItem | Scope::Subgroup | Scope::Workgroup => Some("block"),
            Scope::Device => Some("device"),
            Scope::System => None,
        }
    }

    fn read_modify_write(&self, f: &mut Function<'_>, op: atomic::Rmw) -> Result<()> {
        atomics::read_modify_write(f, op)
    }

    fn estimate(&self, kind: Estimate, ty: Type) -> Option<&'static str> {
        Some(match kind {
            Estimate::Rcp if ty == Type::F64 => "nvvm.rcp.approx.ftz.d",
            Estimate::Rcp => "nvvm.rcp.approx.ftz.f",
            Estimate::Rsqrt if ty == Type::F64 => "nvvm.rsqrt.approx.ftz.d",
            Estimate::Rsqrt => "nvvm.rsqrt.approx.ftz.f",
            Estimate::Exp2 => "nvvm.ex2.approx.ftz.f32",
            Estimate::Log2 => "nvvm.lg2.approx.ftz.f",
            Estimate::Sin => "nvvm.sin.approx.ftz.f",
            Estimate::Cos => "nvvm.cos.approx.ftz.f",
        })
    }
}

impl Collectives for Nvptx {
    fn lane_id(&self, f: &mut Function<'_>) -> String {
        f.compute("call i32 @llvm.nvvm.read.ptx.sreg.laneid()")
    }

    fn workgroup_barrier(&self, f: &mut Function<'_>, op: gpu::Barrier) {
        let aligned = if op.unaligned(f.ir()) { "" } else { ".aligned" };
        f.run(format_args!("call void @llvm.nvvm.barrier.cta.sync{aligned}.all(i32 0)"));
    }

    fn subgroup_barrier(&self, f: &mut Function<'_>, op: subgroup::Barrier) {
        let members = members(f, op.members(f.ir()));
        f.run(format_args!("call void @llvm.nvvm.bar.warp.sync(i32 {members})"));
    }

    fn shuffle(&self, f: &mut Function<'_>, op: subgroup::Shuffle) {
        let ir = f.ir();
        // The last argument is the furthest lane that may be read.
        let (mode, limit) = match op.mode(ir) {
            ShuffleMode::Xor => ("bfly", 31),
            ShuffleMode::Up => ("up", 0),
            mode => (mode.keyword(), 31),
        };
        let members = members(f, op.members(ir));
        let args = f.typed_list(&[op.value(ir), op.operand(ir)]).join(", ");
        f.define(format_args!(
            "call i32 @llvm.nvvm.shfl.sync.{mode}.i32(i32 {members}, {args}, i32 {limit})"
        ));
    }

    fn ballot(&self, f: &mut Function<'_>, op: subgroup::Ballot) {
        let ir = f.ir();
        let members = members(f, op.members(ir));
        let condition = f.typed(op.condition(ir));
        let mask =
            f.compute(format_args!("call i32 @llvm.nvvm.vote.ballot.sync(i32 {members}, {condition})"));
        f.define(format_args!("zext i32 {mask} to i64"));
    }

    fn vote(&self, f: &mut Function<'_>, op: subgroup::Vote) {
        let ir = f.ir();
        let members = members(f, op.members(ir));
        let condition = f.typed(op.condition(ir));
        f.define(format_args!(
            "call i1 @llvm.nvvm.vote.{}.sync(i32 {members}, {condition})",
            op.kind(ir).keyword()
        ));
    }
}

/// The mask of the lanes that take part in a collective.
fn members(f: &mut Function<'_>, members: Option<Value>) -> String {
    match members {
        Some(members) => f.compute(format!("trunc {} to i32", f.typed(members))),
        None => f.compute("call i32 @llvm.nvvm.activemask()"),
    }
}
