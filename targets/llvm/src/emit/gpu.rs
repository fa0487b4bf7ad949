//! Ids, barriers and subgroup ops. On the host, only the ids of the workgroup are left of these.

use kopt_dialects::atomic::Scope;
use kopt_dialects::gpu::{self, Dim, GridId, SubgroupId};
use kopt_dialects::subgroup::{self, ShuffleMode, VoteKind};
use kopt_dialects::target::Arch;
use kopt_ir::{Op, Type, Value};

use super::function::Function;
use super::machine::sync_scope;

impl Function<'_, '_> {
    /// Writes `op` if it is one of these.
    pub(super) fn gpu(&mut self, op: Op) -> bool {
        let ir = self.ir;
        if let Some((GridId::GlobalId, dim)) = GridId::of(ir, op) {
            let [group, size, item] = [GridId::BlockId, GridId::BlockDim, GridId::ThreadId].map(|id| {
                let narrow = self.grid_id(id, dim, None);
                self.compute(format_args!("zext i32 {narrow} to i64"))
            });
            let first = self.compute(format_args!("mul nuw nsw i64 {group}, {size}"));
            self.define(op, format_args!("add nuw nsw i64 {first}, {item}"));
        } else if let Some((id, dim)) = GridId::of(ir, op) {
            let bound = ir.named_attr(op, "upper_bound").and_then(|bound| bound.as_i64(ir));
            let narrow = self.grid_id(id, dim, bound);
            self.define(op, format_args!("zext nneg i32 {narrow} to i64"));
        } else if self.arch == Arch::Host {
            return false;
        } else if let Some(id) = ir.family(op) {
            let narrow = self.subgroup_id(id);
            self.define(op, format_args!("zext nneg i32 {narrow} to i64"));
        } else if self.arch == Arch::Cuda {
            return self.cuda_collective(op);
        } else {
            return self.amdgpu_collective(op);
        }
        true
    }

    /// An id or size, as an `i32`. An id is below its `bound`, and a size at most that.
    fn grid_id(&mut self, id: GridId, dim: Dim, bound: Option<i64>) -> String {
        let is_size = matches!(id, GridId::BlockDim | GridId::GridDim);
        let bound = bound.filter(|bound| (1..i32::MAX.into()).contains(bound));
        let range =
            bound.map(|bound| format!("range(i32 {}, {}) ", u8::from(is_size), bound + i64::from(is_size)));
        let name = match (self.arch, id) {
            (Arch::Cuda, GridId::ThreadId) => "nvvm.read.ptx.sreg.tid",
            (Arch::Cuda, GridId::BlockId) => "nvvm.read.ptx.sreg.ctaid",
            (Arch::Cuda, GridId::BlockDim) => "nvvm.read.ptx.sreg.ntid",
            (Arch::Cuda, _) => "nvvm.read.ptx.sreg.nctaid",
            (Arch::Amdgpu, GridId::ThreadId) => "amdgcn.workitem.id",
            (Arch::Amdgpu, GridId::BlockId) => "amdgcn.workgroup.id",
            (Arch::Amdgpu, _) => return self.amdgpu_size(id, dim),
            _ => return self.host_grid_id(id, dim, bound.map(|bound| bound + i64::from(is_size))),
        };
        self.compute(format_args!("call {}i32 @llvm.{name}.{}()", range.unwrap_or_default(), dim.keyword()))
    }

    /// The implicit arguments of version 5 of the code object start with the grid in three words, and
    /// then the workgroup in three half words.
    fn amdgpu_size(&mut self, id: GridId, dim: Dim) -> String {
        let (bytes, start) = if id == GridId::GridDim { (4, 0) } else { (2, 12) };
        let base = self.compute("call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()");
        let offset = start + bytes * dim as u32;
        let field =
            self.compute(format_args!("getelementptr inbounds i8, ptr addrspace(4) {base}, i64 {offset}"));
        let size = self.compute(format_args!("load i{}, ptr addrspace(4) {field}, align {bytes}", 8 * bytes));
        if bytes == 4 { size } else { self.compute(format_args!("zext i16 {size} to i32")) }
    }

    fn lanes_in_subgroup(&self) -> u32 {
        self.module.target.subgroup_size.unwrap_or(32)
    }

    fn subgroup_id(&mut self, id: SubgroupId) -> String {
        let lanes = self.lanes_in_subgroup();
        let items = match id {
            SubgroupId::SubgroupSize => return lanes.to_string(),
            SubgroupId::LaneId if self.arch == Arch::Cuda => {
                return self.compute("call i32 @llvm.nvvm.read.ptx.sreg.laneid()");
            }
            SubgroupId::LaneId => {
                let low = self.compute("call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)");
                return if lanes == 32 {
                    low
                } else {
                    self.compute(format_args!("call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 {low})"))
                };
            }
            SubgroupId::SubgroupIndex => Dim::ALL.iter().rfold("0".to_owned(), |outer, &dim| {
                let [size, item] = [GridId::BlockDim, GridId::ThreadId].map(|id| self.grid_id(id, dim, None));
                let first = self.compute(format_args!("mul nuw i32 {outer}, {size}"));
                self.compute(format_args!("add nuw i32 {first}, {item}"))
            }),
            SubgroupId::NumSubgroups => {
                let items = Dim::ALL.iter().fold("1".to_owned(), |items, &dim| {
                    let size = self.grid_id(GridId::BlockDim, dim, None);
                    self.compute(format_args!("mul nuw i32 {items}, {size}"))
                });
                self.compute(format_args!("add nuw i32 {items}, {}", lanes - 1))
            }
        };
        self.compute(format_args!("udiv i32 {items}, {lanes}"))
    }

    /// The mask of the lanes that take part in a collective.
    fn cuda_members(&mut self, members: Option<Value>) -> String {
        match members {
            Some(members) => self.compute(format!("trunc {} to i32", self.typed(members))),
            None => self.compute("call i32 @llvm.nvvm.activemask()"),
        }
    }

    fn cuda_collective(&mut self, op: Op) -> bool {
        let ir = self.ir;
        if ir.is::<gpu::Barrier>(op) {
            self.run("call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)");
        } else if let Some(barrier) = ir.cast::<subgroup::Barrier>(op) {
            let members = self.cuda_members(barrier.members(ir));
            self.run(format_args!("call void @llvm.nvvm.bar.warp.sync(i32 {members})"));
        } else if let Some(shuffle) =
            ir.cast::<subgroup::Shuffle>(op).filter(|it| ir.ty(it.value(ir)) == Type::I32)
        {
            // The last argument is the furthest lane that may be read.
            let (mode, limit) = match shuffle.mode(ir) {
                ShuffleMode::Xor => ("bfly", 31),
                ShuffleMode::Up => ("up", 0),
                mode => (mode.keyword(), 31),
            };
            let members = self.cuda_members(shuffle.members(ir));
            let args = self.typed_list(&ir.operands(op)[..2]).join(", ");
            self.define(
                op,
                format_args!("call i32 @llvm.nvvm.shfl.sync.{mode}.i32(i32 {members}, {args}, i32 {limit})"),
            );
        } else if let Some(ballot) = ir.cast::<subgroup::Ballot>(op) {
            let members = self.cuda_members(ballot.members(ir));
            let condition = self.typed(ballot.condition(ir));
            let mask = self
                .compute(format_args!("call i32 @llvm.nvvm.vote.ballot.sync(i32 {members}, {condition})"));
            self.define(op, format_args!("zext i32 {mask} to i64"));
        } else if let Some(vote) = ir.cast::<subgroup::Vote>(op) {
            let members = self.cuda_members(vote.members(ir));
            let condition = self.typed(vote.condition(ir));
            self.define(
                op,
                format_args!(
                    "call i1 @llvm.nvvm.vote.{}.sync(i32 {members}, {condition})",
                    vote.kind(ir).keyword()
                ),
            );
        } else {
            return false;
        }
        true
    }

    fn amdgpu_collective(&mut self, op: Op) -> bool {
        let ir = self.ir;
        if ir.is::<gpu::Barrier>(op) {
            self.amdgpu_barrier("s.barrier", sync_scope(self.arch, Scope::Workgroup));
        } else if ir.is::<subgroup::Barrier>(op) {
            self.amdgpu_barrier("wave.barrier", sync_scope(self.arch, Scope::Subgroup));
        } else if let Some(shuffle) =
            ir.cast::<subgroup::Shuffle>(op).filter(|it| ir.ty(it.value(ir)) == Type::I32)
        {
            let mut lane = self.value(shuffle.operand(ir)).to_owned();
            let steps = [(ShuffleMode::Xor, "xor"), (ShuffleMode::Up, "sub"), (ShuffleMode::Down, "add")];
            if let Some((_, step)) = steps.iter().find(|step| step.0 == shuffle.mode(ir)) {
                let own = self.subgroup_id(SubgroupId::LaneId);
                lane = self.compute(format_args!("{step} i32 {own}, {lane}"));
            }
            let byte = self.compute(format_args!("shl i32 {lane}, 2"));
            self.define(
                op,
                format!("call i32 @llvm.amdgcn.ds.bpermute(i32 {byte}, {})", self.typed(shuffle.value(ir))),
            );
        } else if let Some(ballot) = ir.cast::<subgroup::Ballot>(op) {
            let mask = self.amdgpu_ballot(self.value(ballot.condition(ir)).into(), ballot.members(ir));
            self.set(ir.result(op), mask);
        } else if let Some(vote) = ir.cast::<subgroup::Vote>(op) {
            // All agree where none disagrees.
            let is_all = vote.kind(ir) == VoteKind::All;
            let counts = self.compute(format!("xor {}, {is_all}", self.typed(vote.condition(ir))));
            let mask = self.amdgpu_ballot(counts, vote.members(ir));
            self.define(op, format_args!("icmp {} i64 {mask}, 0", if is_all { "eq" } else { "ne" }));
        } else {
            return false;
        }
        true
    }

    /// AMD's barriers only wait; the fences make the accesses visible.
    fn amdgpu_barrier(&mut self, name: &str, scope: &str) {
        self.run(format_args!("fence {scope}release"));
        self.run(format_args!("call void @llvm.amdgcn.{name}()"));
        self.run(format_args!("fence {scope}acquire"));
    }

    fn amdgpu_ballot(&mut self, condition: String, members: Option<Value>) -> String {
        let lanes = self.lanes_in_subgroup();
        let mut mask = self.compute(format_args!("call i{lanes} @llvm.amdgcn.ballot(i1 {condition})"));
        if lanes == 32 {
            mask = self.compute(format_args!("zext i32 {mask} to i64"));
        }
        match members {
            Some(members) => self.compute(format!("and {}, {mask}", self.typed(members))),
            None => mask,
        }
    }
}
