//! The `subgroup` dialect.

use kopt_dialects::arith::IntBinary::{AddI, SubI, XOrI};
use kopt_dialects::arith::IntPredicate::{Eq, Ne, Ult};
use kopt_dialects::subgroup::{Ballot, Barrier, Shuffle, ShuffleMode, Vote, VoteKind};
use kopt_ir::{Body, Value, attach};

use super::Table;
use crate::{Exchange, Group, Interpret, Regs, Translated, Translator};

pub(super) fn attach(to: &mut Table) {
    attach!(to, Shuffle, Ballot, Vote, Barrier);
}

fn group(t: &mut Translator, members: Option<Value>) -> Translated<Group> {
    members.map_or(Ok(Group::ActiveLanes), |mask| t.regs(mask).map(Group::Lanes))
}

fn exchange(t: &mut Translator, members: Option<Value>, value: Value) -> Translated<Exchange> {
    let group = group(t, members)?;
    let value = t.regs(value)?;
    Ok(t.exchange(group, value))
}

impl Interpret for Shuffle {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let operand = t.regs(self.operand(ir))?;
        let exchange = exchange(t, self.members(ir), self.value(ir))?;
        let size = t.subgroup_size();
        let size = t.resize(size, 32, false);
        let [result, _] = shuffled(t, exchange, self.mode(ir), operand, size);
        t.define(self.result(ir), result);
        Ok(())
    }
}

/// The value of the lane that `mode` and `operand` name, and whether that lane is below `width`. If it is not, a lane
/// keeps its own.
pub(super) fn shuffled(
    t: &mut Translator,
    exchange: Exchange,
    mode: ShuffleMode,
    operand: Regs,
    width: Regs,
) -> [Regs; 2] {
    let own = t.lane_id();
    let own = t.resize(own, 32, false);
    let source = match mode {
        ShuffleMode::Xor => t.int(XOrI, own, operand),
        ShuffleMode::Up => t.int(SubI, own, operand),
        ShuffleMode::Down => t.int(AddI, own, operand),
        ShuffleMode::Index => operand,
    };
    let is_valid = t.compare(Ult, source, width);
    let source = t.select(is_valid, source, own);
    [t.receive(exchange, source), is_valid]
}

impl Interpret for Ballot {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let exchange = exchange(t, self.members(ir), self.condition(ir))?;
        let ballot = t.ballot(exchange);
        t.define(self.result(ir), ballot);
        Ok(())
    }
}

impl Interpret for Vote {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let exchange = exchange(t, self.members(ir), self.condition(ir))?;
        let ballot = t.ballot(exchange);
        let result = match self.kind(ir) {
            VoteKind::Any => t.compare_to(Ne, ballot, 0),
            VoteKind::All => {
                let all = t.participants(exchange);
                t.compare(Eq, ballot, all)
            }
        };
        t.define(self.result(ir), result);
        Ok(())
    }
}

impl Interpret for Barrier {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let group = group(t, self.members(ir))?;
        t.barrier(group);
        Ok(())
    }
}
