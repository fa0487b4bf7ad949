//! AMD's GPUs, with version 5 of the HSA code object.

use std::ops::Range;

use kopt_dialects::atomic::{self, Ordering, Scope};
use kopt_dialects::gpu::{self, Dim, GridId};
use kopt_dialects::mem::{ByValue, Space};
use kopt_dialects::num::Estimate;
use kopt_dialects::subgroup::{self, ShuffleMode, VoteKind};
use kopt_dialects::target::{Feature, Target};
use kopt_ir::{Body, Result, Type, Value};

use super::{Collectives, Isa, block_size, max_block_items, read_id, tuning};
use crate::{EmitOptions, Function, Machine};

/// The back end of the target `amdgpu`.
#[derive(Clone, Copy, Debug)]
pub struct Amdgpu;

impl Isa for Amdgpu {
    fn machine(&self, _: &Body, target: &Target) -> Result<Machine> {
        let features = format!("+wavefrontsize{}", target.native_subgroup_size().unwrap_or(64));
        Ok(Machine { triple: "amdgcn-amd-amdhsa".into(), cpu: target.chip.clone(), features })
    }

    fn module_flags(&self, _: &EmitOptions<'_>) -> Vec<(&'static str, u32)> {
        vec![("amdhsa_code_object_version", 500)]
    }

    fn address_space(&self, space: Space) -> u32 {
        match space {
            Space::Generic => 0,
            Space::Global => 1,
            Space::Workgroup => 3,
            Space::Constant | Space::Param => 4,
            Space::Private => 5,
        }
    }

    fn stored_address_space(&self, space: Space) -> u32 {
        match space {
            // These pointers have 32 bits, and a null that is not zero.
            Space::Workgroup | Space::Private => self.address_space(Space::Generic),
            _ => self.address_space(space),
        }
    }

    fn max_workgroup_bytes(&self, target: &Target) -> Option<u64> {
        Some(if target.chip == "gfx950" { 160 << 10 } else { 64 << 10 })
    }

    fn kernel_start(&self, name: &str) -> String {
        format!("protected amdgpu_kernel void {name}")
    }

    fn kernel_attributes(&self, f: &Function<'_>) -> Result<String> {
        let exact =
            block_size(f.ir()).map(|block| block.iter().fold(1_i64, |items, &n| items.saturating_mul(n)));
        let least = exact.unwrap_or(1);
        let most = exact.or(max_block_items(f.ir())).unwrap_or(1024);
        Ok(format!(
            " \"uniform-work-group-size\"=\"true\" \"amdgpu-flat-work-group-size\"=\"{least},{most}\"{}",
            tuning(f.ir(), "amdgpu-")
        ))
    }

    fn by_value_attributes(&self, ByValue { size, align }: ByValue) -> Option<String> {
        (size > 0).then(|| format!("byref([{size} x i8]) align {align}"))
    }

    fn grid_id(&self, f: &mut Function<'_>, id: GridId, dim: Dim, range: Option<Range<i32>>) -> String {
        // The implicit arguments start with the grid in three words, and then the workgroup in three half words.
        let (start, bytes) = match id {
            GridId::ThreadId | GridId::GlobalId => return read_id(f, "amdgcn.workitem.id", dim, range),
            GridId::BlockId => return read_id(f, "amdgcn.workgroup.id", dim, range),
            GridId::GridDim => (0, 4),
            GridId::BlockDim => (12, 2),
        };
        let base = f.compute("call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()");
        let offset = start + bytes * dim as u32;
        let field =
            f.compute(format_args!("getelementptr inbounds i8, ptr addrspace(4) {base}, i64 {offset}"));
        let size = f.compute(format_args!("load i{}, ptr addrspace(4) {field}, align {bytes}", 8 * bytes));
        if bytes == 4 { size } else { f.compute(format_args!("zext i16 {size} to i32")) }
    }

    fn collectives(&self) -> Option<&dyn Collectives> {
        Some(self)
    }

    fn sync_scope(&self, scope: Scope) -> Option<&'static str> {
        match scope {
            Scope::WorkItem | Scope::Subgroup => Some("wavefront"),
            Scope::Workgroup => Some("workgroup"),
            Scope::Device => Some("agent"),
            Scope::System => None,
        }
    }

    fn read_modify_write(&self, f: &mut Function<'_>, op: atomic::Rmw) -> Result<()> {
        // Over PCIe most of the instructions do nothing, whatever their scope, so LLVM makes loops unless it is told.
        const ON_DEVICE: &str = ", !amdgpu.no.fine.grained.memory !{}, !amdgpu.no.remote.memory !{}";
        f.atomic_rmw(op, if f.target().has(Feature::CoarseGrainedMemory) { ON_DEVICE } else { "" })
    }

    fn estimate(&self, kind: Estimate, _: Type) -> Option<&'static str> {
        Some(match kind {
            Estimate::Rcp => "amdgcn.rcp",
            Estimate::Rsqrt => "amdgcn.rsq",
            Estimate::Exp2 => "amdgcn.exp2",
            Estimate::Log2 => "amdgcn.log",
            // LLVM turns these into the instructions, which count in turns.
            Estimate::Sin => "sin",
            Estimate::Cos => "cos",
        })
    }
}

impl Collectives for Amdgpu {
    fn lane_id(&self, f: &mut Function<'_>) -> String {
        let low = f.compute("call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)");
        if f.subgroup_size() == 32 {
            return low;
        }
        f.compute(format_args!("call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 {low})"))
    }

    fn workgroup_barrier(&self, f: &mut Function<'_>, _: gpu::Barrier) {
        barrier(f, "s.barrier", Scope::Workgroup);
    }

    fn subgroup_barrier(&self, f: &mut Function<'_>, _: subgroup::Barrier) {
        barrier(f, "wave.barrier", Scope::Subgroup);
    }

    fn shuffle(&self, f: &mut Function<'_>, op: subgroup::Shuffle) {
        let ir = f.ir();
        let mut lane = f.value(op.operand(ir)).to_owned();
        let step = match op.mode(ir) {
            ShuffleMode::Xor => Some("xor"),
            ShuffleMode::Up => Some("sub"),
            ShuffleMode::Down => Some("add"),
            ShuffleMode::Index => None,
        };
        if let Some(step) = step {
            let own = self.lane_id(f);
            lane = f.compute(format_args!("{step} i32 {own}, {lane}"));
        }
        let byte = f.compute(format_args!("shl i32 {lane}, 2"));
        f.define(format!("call i32 @llvm.amdgcn.ds.bpermute(i32 {byte}, {})", f.typed(op.value(ir))));
    }

    fn ballot(&self, f: &mut Function<'_>, op: subgroup::Ballot) {
        let ir = f.ir();
        let mask = ballot(f, f.value(op.condition(ir)).into(), op.members(ir));
        f.set_result(mask);
    }

    fn vote(&self, f: &mut Function<'_>, op: subgroup::Vote) {
        let ir = f.ir();
        // All agree where none disagrees.
        let is_all = op.kind(ir) == VoteKind::All;
        let counts = f.compute(format!("xor {}, {is_all}", f.typed(op.condition(ir))));
        let mask = ballot(f, counts, op.members(ir));
        f.define(format_args!("icmp {} i64 {mask}, 0", if is_all { "eq" } else { "ne" }));
    }
}

/// The instructions only wait; the fences make the accesses visible.
fn barrier(f: &mut Function<'_>, name: &str, scope: Scope) {
    f.fence(scope, Ordering::Release);
    f.run(format_args!("call void @llvm.amdgcn.{name}()"));
    f.fence(scope, Ordering::Acquire);
}

fn ballot(f: &mut Function<'_>, condition: String, members: Option<Value>) -> String {
    let lanes = f.subgroup_size();
    let mut mask = f.compute(format_args!("call i{lanes} @llvm.amdgcn.ballot(i1 {condition})"));
    if lanes == 32 {
        mask = f.compute(format_args!("zext i32 {mask} to i64"));
    }
    match members {
        Some(members) => f.compute(format!("and {}, {mask}", f.typed(members))),
        None => mask,
    }
}
