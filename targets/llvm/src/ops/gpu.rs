//! Ids, barriers and subgroup ops.

use kopt_dialects::gpu::{self, Dim, GridId, SubgroupId};
use kopt_dialects::subgroup;
use kopt_ir::{Attachments, Member, Result, Type, attach};

use crate::{Collectives, EmitLlvm, Function};

pub(super) fn attach(to: &mut Attachments<dyn EmitLlvm>) {
    attach!(to, families GridId, SubgroupId);
    attach!(to, gpu::Barrier, subgroup::Barrier, subgroup::Shuffle, subgroup::Ballot, subgroup::Vote);
}

impl EmitLlvm for Member<GridId> {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let (id, dim) = GridId::of(ir, self.op).ok_or_else(|| f.unsupported())?;
        if id == GridId::GlobalId {
            let [group, size, item] = [GridId::BlockId, GridId::BlockDim, GridId::ThreadId].map(|id| {
                let narrow = f.isa().grid_id(f, id, dim, None);
                f.compute(format_args!("zext i32 {narrow} to i64"))
            });
            let first = f.compute(format_args!("mul nuw nsw i64 {group}, {size}"));
            f.define(format_args!("add nuw nsw i64 {first}, {item}"));
            return Ok(());
        }
        // An id is below its bound, and a size at most that.
        let least = i32::from(matches!(id, GridId::BlockDim | GridId::GridDim));
        let bound = ir.named_attr(self.op, "upper_bound").and_then(|bound| bound.as_i64(ir));
        let bound = bound.filter(|bound| (1..i32::MAX.into()).contains(bound));
        let narrow = f.isa().grid_id(f, id, dim, bound.map(|bound| least..bound as i32 + least));
        f.define(format_args!("zext nneg i32 {narrow} to i64"));
        Ok(())
    }
}

impl EmitLlvm for Member<SubgroupId> {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let collectives = collectives(f)?;
        let lanes = f.subgroup_size();
        let narrow = match self.kind {
            SubgroupId::SubgroupSize => lanes.to_string(),
            SubgroupId::LaneId => collectives.lane_id(f),
            SubgroupId::SubgroupIndex => {
                let item = Dim::ALL.iter().rfold("0".to_owned(), |outer, &dim| {
                    let [size, item] =
                        [GridId::BlockDim, GridId::ThreadId].map(|id| f.isa().grid_id(f, id, dim, None));
                    let first = f.compute(format_args!("mul nuw i32 {outer}, {size}"));
                    f.compute(format_args!("add nuw i32 {first}, {item}"))
                });
                f.compute(format_args!("udiv i32 {item}, {lanes}"))
            }
            SubgroupId::NumSubgroups => {
                let items = Dim::ALL.iter().fold("1".to_owned(), |items, &dim| {
                    let size = f.isa().grid_id(f, GridId::BlockDim, dim, None);
                    f.compute(format_args!("mul nuw i32 {items}, {size}"))
                });
                let rounded_up = f.compute(format_args!("add nuw i32 {items}, {}", lanes - 1));
                f.compute(format_args!("udiv i32 {rounded_up}, {lanes}"))
            }
        };
        f.define(format_args!("zext nneg i32 {narrow} to i64"));
        Ok(())
    }
}

fn collectives<'a>(f: &Function<'a>) -> Result<&'a dyn Collectives> {
    f.isa().collectives().ok_or_else(|| f.unsupported())
}

impl EmitLlvm for gpu::Barrier {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        collectives(f)?.workgroup_barrier(f, *self);
        Ok(())
    }
}

impl EmitLlvm for subgroup::Barrier {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        collectives(f)?.subgroup_barrier(f, *self);
        Ok(())
    }
}

impl EmitLlvm for subgroup::Shuffle {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        if f.ir().ty(self.value(f.ir())) != Type::I32 {
            return Err(f.unsupported());
        }
        collectives(f)?.shuffle(f, *self);
        Ok(())
    }
}

impl EmitLlvm for subgroup::Ballot {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        collectives(f)?.ballot(f, *self);
        Ok(())
    }
}

impl EmitLlvm for subgroup::Vote {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        collectives(f)?.vote(f, *self);
        Ok(())
    }
}
