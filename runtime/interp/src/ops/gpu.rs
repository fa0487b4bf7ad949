//! The `gpu` dialect: who a work-item is, and what work-items do together.

use kopt_dialects::arith::IntBinary::{AddI, AndI, CeilDivUI, DivUI, MulI, RemUI, ShRUI, XOrI};
use kopt_dialects::arith::IntPredicate::{Eq, Ult};
use kopt_dialects::gpu::{
    AllReduce, Barrier, ClusterId, Dim, DynamicSharedMemory, GridId, Printf, Return, Rotate, Shuffle,
    ShuffleMode, SubgroupBroadcast, SubgroupId, SubgroupReduce,
};
use kopt_dialects::subgroup;
use kopt_ir::{ApInt, Body, Member, Op, PropertyValue, attach};

use super::Table;
use super::subgroup::shuffled;
use super::vector::reduce;
use crate::code::{Builtin, Inst, Party, Print};
use crate::float::Format;
use crate::{Group, Interpret, Regs, Translated, Translator};

pub(super) fn attach(to: &mut Table) {
    attach!(to, families GridId, ClusterId, SubgroupId);
    attach!(to, Return, DynamicSharedMemory, Printf, Barrier);
    attach!(to, Shuffle, Rotate, SubgroupBroadcast, SubgroupReduce, AllReduce);
}

/// The dimension of an id of the grid or of a cluster, which is its first property.
fn dimension(ir: &Body, op: Op) -> u8 {
    Dim::unpack(ir, ir.properties(op)[0]) as u8
}

impl Interpret for Member<GridId> {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let dim = dimension(ir, self.op);
        t.lanewise(|t, []| {
            Ok([match self.kind {
                GridId::ThreadId => t.builtin(Builtin::WorkItemId(dim)),
                GridId::BlockId => t.builtin(Builtin::WorkgroupId(dim)),
                GridId::BlockDim => t.builtin(Builtin::WorkgroupSize(dim)),
                GridId::GridDim => t.builtin(Builtin::GridSize(dim)),
                GridId::GlobalId => {
                    let workgroup = t.builtin(Builtin::WorkgroupId(dim));
                    let size = t.builtin(Builtin::WorkgroupSize(dim));
                    let item = t.builtin(Builtin::WorkItemId(dim));
                    let first = t.int(MulI, workgroup, size);
                    t.int(AddI, first, item)
                }
            }])
        })
    }
}

impl Interpret for Member<ClusterId> {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let dim = dimension(ir, self.op);
        // Each workgroup is a cluster of its own.
        t.lanewise(|t, []| {
            Ok([match self.kind {
                ClusterId::ClusterIndex => t.builtin(Builtin::WorkgroupId(dim)),
                ClusterId::ClusterDim => t.builtin(Builtin::GridSize(dim)),
                ClusterId::ClusterBlockId => t.number(64, 0),
                ClusterId::ClusterDimBlocks => t.number(64, 1),
            }])
        })
    }
}

impl Interpret for Member<SubgroupId> {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, []| {
            let (divide, items) = match self.kind {
                SubgroupId::LaneId => return Ok([t.lane_id()]),
                SubgroupId::SubgroupSize => return Ok([t.subgroup_size()]),
                SubgroupId::SubgroupIndex => (DivUI, t.builtin(Builtin::LinearId)),
                SubgroupId::NumSubgroups => (CeilDivUI, t.builtin(Builtin::WorkgroupItems)),
            };
            let size = t.subgroup_size();
            Ok([t.int(divide, items, size)])
        })
    }
}

impl Interpret for Return {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.leave_function(self.values(ir))
    }
}

impl Interpret for DynamicSharedMemory {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let address = t.dynamic_workgroup_memory();
        let size = t.builtin(Builtin::DynamicWorkgroupBytes);
        t.define_dense(self.result(ir), address, &[size])
    }
}

impl Interpret for Printf {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        // Arguments are promoted as in C.
        let mut arguments = Vec::new();
        for &value in self.args(ir) {
            let regs = t.regs(value)?;
            for lane in (0..regs.lanes).map(|lane| regs.lane(lane)) {
                let word = if ir.ty(value).scalar(ir).is_float() {
                    let format = t.format(value)?;
                    t.float_to_float(lane, format, Format::F64)
                } else {
                    t.resize(lane, 64, lane.width > 1)
                };
                arguments.push(word.first);
            }
        }
        t.push(Inst::Print(Box::new(Print { format: self.format(ir).to_vec(), arguments })));
        Ok(())
    }
}

impl Interpret for Barrier {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let party = Party::Workgroup { allows_exits: self.allows_exits(ir), unaligned: self.unaligned(ir) };
        t.push(Inst::Meet { party, shown: Regs::NOTHING, orders: true });
        Ok(())
    }
}

impl Interpret for Shuffle {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let value = t.regs(self.value(ir))?;
        let offset = t.regs(self.offset(ir))?;
        let width = t.regs(self.width(ir))?;
        let mode = match self.mode(ir) {
            ShuffleMode::Xor => subgroup::ShuffleMode::Xor,
            ShuffleMode::Up => subgroup::ShuffleMode::Up,
            ShuffleMode::Down => subgroup::ShuffleMode::Down,
            ShuffleMode::Index => subgroup::ShuffleMode::Index,
        };
        let exchange = t.exchange(Group::ActiveLanes, value);
        let [result, is_valid] = shuffled(t, exchange, mode, offset, width);
        t.define(self.result(ir), result);
        t.define(self.valid(ir), is_valid);
        Ok(())
    }
}

impl Interpret for Rotate {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let value = t.regs(self.value(ir))?;
        let exchange = t.exchange(Group::ActiveLanes, value);
        let own = t.lane_id();
        let further = t.int_by(AddI, own, self.offset(ir).into());
        let source = t.int_by(RemUI, further, self.width(ir).into());
        let is_valid = t.compare_to(Ult, own, self.width(ir).into());
        let source = t.select(is_valid, source, own);
        let result = t.receive(exchange, source);
        t.define(self.result(ir), result);
        t.define(self.valid(ir), is_valid);
        Ok(())
    }
}

impl Interpret for SubgroupBroadcast {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let value = t.regs(self.value(ir))?;
        let exchange = t.exchange(Group::ActiveLanes, value);
        let lane = match self.lane(ir) {
            Some(lane) => t.regs(lane)?,
            None => {
                let lanes = t.participants(exchange);
                t.apply(&[lanes], 64, |x| Ok(ApInt::from_u64(64, x[0].trailing_zeros().into())))
            }
        };
        let result = t.receive(exchange, lane);
        t.define(self.result(ir), result);
        Ok(())
    }
}

impl Interpret for SubgroupReduce {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        // Each lane folds the values of the active lanes of its cluster, lowest first.
        let size = i64::from(self.cluster_size(ir).unwrap_or(64));
        let within_cluster = (size - 1).wrapping_mul(self.cluster_stride(ir).unwrap_or(1).into());
        let value = t.regs(self.value(ir))?;
        let exchange = t.exchange(Group::ActiveLanes, value);
        let active = t.participants(exchange);
        let own = t.lane_id();
        let no = t.number(1, 0);
        let end = t.subgroup_size();
        let total = t.variable(value);
        let has_started = t.variable(no);
        let skip = t.label();

        let lanes = t.open_count(end);
        let shifted = t.int(ShRUI, active, lanes.induction);
        let is_active = t.resize(shifted, 1, false);
        t.unless(is_active, skip);
        let distance = t.int(XOrI, lanes.induction, own);
        let cluster = t.int_by(AndI, distance, !within_cluster);
        let is_near = t.compare_to(Eq, cluster, 0);
        t.unless(is_near, skip);
        let term = t.receive(exchange, lanes.induction);
        let sum = reduce(t, self.kind(ir).combining(), ir.ty(self.result(ir)), total, term)?;
        let next = t.select(has_started, sum, term);
        t.assign(&[total, has_started], &[next, is_active]);
        t.place(skip);
        t.close_loop(lanes);
        t.define(self.result(ir), total);
        Ok(())
    }
}

impl Interpret for AllReduce {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        // The first work-item folds all values in order, and offers the others the result.
        let result = self.result(ir);
        let value = t.regs(self.value(ir))?;
        let exchange = t.meet(Group::Workgroup, value, true);
        let total = t.variable(value);
        let item = t.builtin(Builtin::LinearId);
        let is_first = t.compare_to(Eq, item, 0);
        let folded = t.label();
        t.unless(is_first, folded);
        t.then(move |t| {
            t.place(folded);
            let exchange = t.meet(Group::Workgroup, total, true);
            let first = t.number(64, 0);
            let total = t.receive(exchange, first);
            t.define(result, total);
            Ok(())
        });
        let one = t.number(64, 1);
        let end = t.builtin(Builtin::WorkgroupItems);
        let other = t.loop_around_regions([one, end, one], false);
        let term = t.receive(exchange, other);
        let Some(kind) = self.kind(ir) else { return t.region(self.body(ir), &[total, term], &[total]) };
        let sum = reduce(t, kind.combining(), ir.ty(result), total, term)?;
        t.assign(&[total], &[sum]);
        Ok(())
    }
}
