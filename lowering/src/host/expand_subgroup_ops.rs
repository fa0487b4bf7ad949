//! Subgroup ops as accesses to workgroup memory between subgroup barriers.

use kopt_dialects::Build;
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::gpu::{Dim, GridId, SubgroupId};
use kopt_dialects::num;
use kopt_dialects::subgroup::{self, ShuffleMode};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Ident, Op, Result, Type, Value, pass};

use super::storage::{LANES, MAX_ITEMS, WORD_PER_SUBGROUP, add_workgroup_global, item_number, word_of};
use crate::idioms::vote_by_ballot;

/// Turns shuffles, ballots and votes into accesses to workgroup memory between subgroup barriers, for
/// subgroups of 32.
///
/// It expects shuffles of `i32`. Of the ids that differ within a workgroup, it leaves `gpu.thread_id`.
#[pass("host-expand-subgroup-ops", on = Module)]
pub struct ExpandSubgroupOps {}

/// The workgroup memory that the expansions use.
struct Exchange {
    /// A word for each work-item, which shuffles share.
    values: Option<Ident>,
    /// For each ballot, a word for each subgroup. Lanes on another path may be in the middle of another one.
    masks: Option<Ident>,
    ballots: i64,
}

impl Pass for ExpandSubgroupOps {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let count = |wanted: fn(&Body, Op) -> bool| -> u64 {
            module.bodies().map(|(_, ir)| ir.walk().filter(|&op| wanted(ir, op)).count() as u64).sum()
        };
        let shuffles = count(Body::is::<subgroup::Shuffle>);
        let ballots = count(Body::is::<subgroup::Ballot>) + count(Body::is::<subgroup::Vote>);
        let mut exchange = Exchange {
            values: (shuffles > 0).then(|| add_workgroup_global(module, "shuffled", 4 * MAX_ITEMS)),
            masks: (ballots > 0)
                .then(|| add_workgroup_global(module, "ballots", ballots * WORD_PER_SUBGROUP)),
            ballots: 0,
        };
        module.functions().into_iter().try_for_each(|function| {
            module.edit_body(function, |ir, _| {
                ir.all_ops().into_iter().try_for_each(|op| exchange.expand(&mut Builder::before(ir, op), op))
            })
        })
    }
}

impl Exchange {
    fn expand(&mut self, b: &mut Builder, op: Op) -> Result<()> {
        let value = if let Some((GridId::GlobalId, dim)) = GridId::of(b, op) {
            let [group, size, item] =
                [GridId::BlockId, GridId::BlockDim, GridId::ThreadId].map(|id| id.build(b, dim));
            let first = b.muli(group, size);
            b.addi(first, item)
        } else if let Some(id) = b.family(op) {
            subgroup_id(b, id)
        } else if let (Some(op), Some(values)) = (b.cast::<subgroup::Shuffle>(op), self.values) {
            shuffle(b, op, values)?
        } else if let Some(ballot) = b.cast::<subgroup::Ballot>(op) {
            self.ballot(b, ballot.condition(b), ballot.members(b))
        } else if let Some(vote) = b.cast::<subgroup::Vote>(op) {
            vote_by_ballot(b, vote, |b, condition, members| self.ballot(b, condition, members))
        } else {
            return Ok(());
        };
        b.replace(op, &[value]);
        Ok(())
    }

    fn ballot(&mut self, b: &mut Builder, condition: Value, members: Option<Value>) -> Value {
        let ordering = Ordering::Relaxed;
        let scope = Scope::Workgroup;
        let subgroup = subgroup_id(b, SubgroupId::SubgroupIndex);
        let position = b.addi(subgroup, self.ballots * WORD_PER_SUBGROUP as i64 / 4);
        self.ballots += 1;
        let word = word_of(b, self.masks.expect("room for each ballot"), position);
        let zero = b.zero(Type::I32);
        atomic::Store::build(b, zero, word, ordering, scope);
        subgroup::Barrier::build(b, members);

        let lane = subgroup_id(b, SubgroupId::LaneId);
        let holds = b.zext(condition, Type::I32);
        let lane = b.zext(lane, Type::I32);
        let bit = b.shli(holds, lane);
        atomic::Rmw::build(b, RmwKind::Or, word, bit, ordering, scope);
        subgroup::Barrier::build(b, members);

        let mask = atomic::Load::build(b, word, Type::I32, ordering, scope);
        subgroup::Barrier::build(b, members);
        let mask = b.zext(mask, Type::I64);
        members.map_or(mask, |members| b.andi(mask, members))
    }
}

fn subgroup_id(b: &mut Builder, id: SubgroupId) -> Value {
    match id {
        SubgroupId::SubgroupSize => b.int(Type::INDEX, LANES),
        SubgroupId::LaneId => {
            let item = item_number(b);
            b.andi(item, LANES - 1)
        }
        SubgroupId::SubgroupIndex => {
            let item = item_number(b);
            b.shrui(item, i64::from(LANES.ilog2()))
        }
        SubgroupId::NumSubgroups => {
            let [x, y, z] = [Dim::X, Dim::Y, Dim::Z].map(|dim| GridId::BlockDim.build(b, dim));
            let plane = b.muli(x, y);
            let items = b.muli(plane, z);
            let rounded = b.addi(items, LANES - 1);
            b.shrui(rounded, i64::from(LANES.ilog2()))
        }
    }
}

fn shuffle(b: &mut Builder, op: subgroup::Shuffle, values: Ident) -> Result<Value> {
    let value = op.value(b);
    let members = op.members(b);
    if b.ty(value) != Type::I32 {
        return Err(b.error(op, "must be legalized to shuffles of i32 before it is expanded for the host"));
    }
    let item = item_number(b);
    let own = word_of(b, values, item);
    b.store(value, own, 4);
    subgroup::Barrier::build(b, members);

    let operand = b.zext(op.operand(b), Type::INDEX);
    let lane = match op.mode(b) {
        ShuffleMode::Xor => b.xori(item, operand),
        ShuffleMode::Up => b.subi(item, operand),
        ShuffleMode::Down => b.addi(item, operand),
        ShuffleMode::Index => operand,
    };
    let first = b.andi(item, -LANES);
    let lane = b.andi(lane, LANES - 1);
    let source = b.ori(first, lane);
    let source = word_of(b, values, source);
    let result = b.load(source, Type::I32, 4);
    subgroup::Barrier::build(b, members);
    Ok(num::Freeze::build(b, result))
}
