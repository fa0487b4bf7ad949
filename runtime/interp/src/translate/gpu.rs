//! The `gpu` dialect: who a work-item is, and what work-items do together.

use kopt_ir::{Op, Value};

use super::emit::Emitter;
use super::{Translated, Translator, Unsupported};
use crate::code::{Builtin, Inst, Party, Print, Run};
use crate::integer::{IntOp, Relation};

impl Translator<'_, '_> {
    pub(super) fn gpu(&mut self, op: Op, name: &str) -> Translated {
        let ir = self.ir;
        let operands = self.runs(ir.operands(op))?;
        let dim = self.keyword(op, "dimension").and_then(|axis| "xyz".find(axis)).unwrap_or(0) as u8;
        let out = &mut self.out;
        let run = match name {
            "gpu.thread_id" => out.builtin(Builtin::WorkItemId(dim)),
            // Each workgroup is a cluster of its own.
            "gpu.cluster_block_id" => out.number(64, 0),
            "gpu.cluster_dim_blocks" => out.number(64, 1),
            "gpu.block_id" | "gpu.cluster_id" => out.builtin(Builtin::WorkgroupId(dim)),
            "gpu.block_dim" => out.builtin(Builtin::WorkgroupSize(dim)),
            "gpu.grid_dim" | "gpu.cluster_dim" => out.builtin(Builtin::GridSize(dim)),
            "gpu.global_id" => {
                let [group, size, item] =
                    [Builtin::WorkgroupId(dim), Builtin::WorkgroupSize(dim), Builtin::WorkItemId(dim)]
                        .map(|which| out.builtin(which));
                let first = out.int(IntOp::Mul, group, size);
                out.int(IntOp::Add, first, item)
            }
            "gpu.subgroup_size" => out.builtin(Builtin::SubgroupSize),
            "gpu.lane_id" => out.lane_id(),
            "gpu.subgroup_id" => {
                let [item, size] = [Builtin::LinearId, Builtin::SubgroupSize].map(|which| out.builtin(which));
                out.int(IntOp::DivU, item, size)
            }
            "gpu.num_subgroups" => {
                let [items, size] =
                    [Builtin::WorkgroupItems, Builtin::SubgroupSize].map(|which| out.builtin(which));
                let last = out.int_by(IntOp::Sub, items, 1);
                let full = out.int(IntOp::DivU, last, size);
                out.int_by(IntOp::Add, full, 1)
            }
            "gpu.barrier" => {
                out.push(Inst::Meet { party: Party::Workgroup, shown: Run::NOTHING, orders: true });
                return Ok(());
            }
            "gpu.printf" => return self.print(self.bytes(op, "format").to_vec(), ir.operands(op)),
            "gpu.shuffle" | "gpu.rotate" => return self.shuffle(op, &operands),
            "gpu.subgroup_broadcast" => {
                out.push(Inst::Meet { party: Party::ActiveLanes, shown: operands[0], orders: false });
                let lane = operands.get(1).copied().unwrap_or_else(|| out.first_attendee());
                out.peek(operands[0], lane)
            }
            "gpu.subgroup_reduce" => self.subgroup_reduce(op, operands[0])?,
            "gpu.all_reduce" => return self.all_reduce(op, operands[0]),
            _ => return Err(Unsupported),
        };
        self.define(ir.result(op), run);
        Ok(())
    }

    /// Arguments are promoted as in C.
    pub(super) fn print(&mut self, format: Vec<u8>, values: &[Value]) -> Translated {
        let mut arguments = Vec::new();
        for &value in values {
            let run = self.run(value)?;
            let float = self.format_if_float(self.ir.ty(value))?;
            for lane in (0..run.lanes).map(|lane| run.lane(lane)) {
                let word = match float {
                    Some(format) => self.out.widen(lane, format),
                    None => self.out.resize(lane, 64, lane.width > 1),
                };
                arguments.push(word.first);
            }
        }
        self.out.push(Inst::Print(Box::new(Print { format, arguments })));
        Ok(())
    }

    fn shuffle(&mut self, op: Op, operands: &[Run]) -> Translated {
        let value = operands[0];
        let mode = self.keyword(op, "mode");
        let [offset, width] = match *operands {
            [_, offset, width] => [offset, width],
            _ => ["offset", "width"].map(|key| self.out.number(32, self.integer(op, key).unwrap_or(0))),
        };
        self.out.push(Inst::Meet { party: Party::ActiveLanes, shown: value, orders: false });
        let [result, valid] = self.out.shuffled(mode, value, offset, width);
        self.ir.results(op).iter().zip([result, valid]).for_each(|(value, run)| self.define(value, run));
        Ok(())
    }

    /// Each lane folds the values of the active lanes of its cluster, lowest first.
    fn subgroup_reduce(&mut self, op: Op, value: Run) -> Result<Run, Unsupported> {
        let size = self.integer(op, "cluster_size").unwrap_or(64);
        let within_cluster = (size - 1).wrapping_mul(self.integer(op, "cluster_stride").unwrap_or(1));
        let out = &mut self.out;
        out.push(Inst::Meet { party: Party::ActiveLanes, shown: value, orders: false });
        let active = out.attendance(false);
        let own = out.lane_id();
        let no = out.number(1, 0);
        let end = out.builtin(Builtin::SubgroupSize);
        let total = out.variable(value);
        let started = out.variable(no);
        let skip = out.label();

        let lanes = out.open_count(end);
        let shifted = out.int(IntOp::ShrU, active, lanes.counter);
        let is_active = out.resize(shifted, 1, false);
        out.unless(is_active, skip);
        let distance = out.int(IntOp::Xor, lanes.counter, own);
        let cluster = out.int_by(IntOp::And, distance, !within_cluster);
        let is_near = out.compare_to(Relation::Equal, cluster, 0);
        out.unless(is_near, skip);
        let term = out.peek(value, lanes.counter);
        let sum = self.combine_lanes(op, total, term)?;
        let next = self.out.select(started, sum, term);
        self.out.assign(&[total, started], &[next, is_active]);
        self.out.place(skip);
        self.out.close_loop(lanes);
        Ok(total)
    }

    /// The first work-item folds all values in order, and shows the others the result.
    fn all_reduce(&mut self, op: Op, value: Run) -> Translated {
        let out = &mut self.out;
        out.push(Inst::Meet { party: Party::Workgroup, shown: value, orders: true });
        let total = out.variable(value);
        let item = out.builtin(Builtin::LinearId);
        let folded = out.label();
        let leads = out.compare_to(Relation::Equal, item, 0);
        out.unless(leads, folded);
        let one = out.number(64, 1);
        let end = out.builtin(Builtin::WorkgroupItems);
        let others = out.open_loop([one, end, one], false);
        let term = out.peek(value, others.counter);
        self.then(move |this| {
            this.out.close_loop(others);
            this.out.place(folded);
            this.out.push(Inst::Meet { party: Party::Workgroup, shown: total, orders: true });
            let first = this.out.number(64, 0);
            let result = this.out.peek(total, first);
            this.define(this.ir.result(op), result);
            Ok(())
        });
        if self.keyword(op, "op").is_none() {
            return self.region(self.ir.regions(op)[0], &[total, term], &[total]);
        }
        let sum = self.combine_lanes(op, total, term)?;
        self.out.assign(&[total], &[sum]);
        Ok(())
    }

    fn combine_lanes(&mut self, op: Op, a: Run, b: Run) -> Result<Run, Unsupported> {
        let kind = self.keyword(op, "op").ok_or(Unsupported)?;
        let format = self.format_if_float(self.ir.ty(self.ir.result(op)))?;
        let lanes: Option<Vec<_>> =
            (0..a.lanes).map(|lane| self.out.combine(kind, format, a.lane(lane), b.lane(lane))).collect();
        Ok(self.out.gather(&lanes.ok_or(Unsupported)?))
    }
}

impl Emitter<'_> {
    pub(super) fn lane_id(&mut self) -> Run {
        let [item, size] = [Builtin::LinearId, Builtin::SubgroupSize].map(|which| self.builtin(which));
        self.int(IntOp::RemU, item, size)
    }

    /// What `member` showed at the last meeting, where this work-item showed `own`.
    pub(super) fn peek(&mut self, own: Run, member: Run) -> Run {
        let to = self.fresh(own.lanes, own.width);
        self.push(Inst::Peek { to, member: member.first });
        to
    }

    /// After a meeting: the `value` of the lane that `mode` and `offset` name, and whether that lane is below
    /// `width`. If it is not, a lane keeps its own. Without a mode the lanes rotate.
    pub(super) fn shuffled(&mut self, mode: Option<&str>, value: Run, offset: Run, width: Run) -> [Run; 2] {
        let lane = self.lane_id();
        let lane = self.resize(lane, 32, false);
        let source = match mode {
            Some("xor") => self.int(IntOp::Xor, lane, offset),
            Some("up") => self.int(IntOp::Sub, lane, offset),
            Some("down") => self.int(IntOp::Add, lane, offset),
            Some(_) => offset,
            None => {
                let further = self.int(IntOp::Add, lane, offset);
                self.int(IntOp::RemU, further, width)
            }
        };
        let valid =
            self.compare(Relation::Less { signed: false }, if mode.is_some() { source } else { lane }, width);
        let source = self.select(valid, source, lane);
        [self.peek(value, source), valid]
    }

    pub(super) fn attendance(&mut self, voted: bool) -> Run {
        self.compute(64, |to| Inst::Attendance { to, voted })
    }

    fn first_attendee(&mut self) -> Run {
        let lanes = self.attendance(false);
        self.function(&[lanes], 64, |x| Ok(kopt_ir::ApInt::from_u64(64, x[0].trailing_zeros().into())))
    }
}
