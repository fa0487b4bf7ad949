//! Subgroup ops as accesses to workgroup memory between subgroup barriers.
//!
//! ```text
//! y = shuffle(x, lane)    values[item] = x;  wait;  y = values[first + lane];  wait
//! m = ballot(c)           mask &= ~members;  wait;  mask |= c << lane;  wait;  m = mask;  wait
//! ```
//!
//! The last wait of each keeps a fast lane from starting the next op while a slow one still reads.

use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::gpu::SubgroupId;
use kopt_dialects::subgroup::{self, ShuffleMode};
use kopt_dialects::{Build, num};
use kopt_ir::{Body, Builder, Ident, Op, Result, SymbolTable, Type, Value};

use super::items::{Subgroups, add_workgroup_global, item_number, word_of};
use crate::idioms::vote_by_ballot;

/// Leaves `function` no subgroup op but barriers, and no id of subgroups. Its shuffles must move `i32`.
pub(crate) fn expand(
    module: &mut Body,
    symbols: &mut SymbolTable,
    function: Op,
    subgroups: Subgroups,
) -> Result<()> {
    let Some(ir) = module.body(function) else { return Ok(()) };
    let shuffles = ir.walk().any(|op| ir.is::<subgroup::Shuffle>(op));
    let ballots =
        ir.walk().filter(|&op| ir.is::<subgroup::Ballot>(op) || ir.is::<subgroup::Vote>(op)).count();
    let most_subgroups = subgroups.most(ir);
    let words_per_ballot = most_subgroups * words_per_mask(subgroups);
    let mut add = |name, words: u64| add_workgroup_global(module, symbols, name, 4 * words);
    let mut exchange = Exchange {
        subgroups,
        values: shuffles.then(|| add("shuffled", most_subgroups * subgroups.lanes)),
        masks: (ballots > 0).then(|| add("ballots", ballots as u64 * words_per_ballot)),
        words_per_ballot,
        ballots: 0,
    };
    module.edit_body(function, |ir, _| {
        ir.all_ops().into_iter().try_for_each(|op| exchange.expand(&mut Builder::before(ir, op), op))
    })
}

/// Masks are kept in words of 32 bits, since not every device has wider atomics.
fn words_per_mask(subgroups: Subgroups) -> u64 {
    subgroups.lanes.div_ceil(32)
}

/// The workgroup memory of one function.
struct Exchange {
    subgroups: Subgroups,
    /// A word for each work-item, which shuffles share.
    values: Option<Ident>,
    /// For each ballot, a mask for each subgroup. Lanes on another path may be in the middle of another ballot.
    masks: Option<Ident>,
    words_per_ballot: u64,
    /// How many ballots have been expanded.
    ballots: u64,
}

impl Exchange {
    fn expand(&mut self, b: &mut Builder, op: Op) -> Result<()> {
        let value = if let Some(id) = b.family(op) {
            self.subgroups.id(b, id)
        } else if let Some(shuffle) = b.cast::<subgroup::Shuffle>(op) {
            self.shuffle(b, shuffle)?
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

    fn shuffle(&self, b: &mut Builder, op: subgroup::Shuffle) -> Result<Value> {
        let values = self.values.expect("room for the shuffles");
        let lanes = self.subgroups.lanes as i64;
        let value = op.value(b);
        let members = op.members(b);
        if b.ty(value) != Type::I32 {
            return Err(b.error(op, "must be legalized to shuffles of i32 before it is expanded"));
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
        let first = b.andi(item, -lanes);
        let lane = b.andi(lane, lanes - 1);
        let source = b.ori(first, lane);
        let source = word_of(b, values, source);
        let result = b.load(source, Type::I32, 4);
        subgroup::Barrier::build(b, members);
        Ok(num::Freeze::build(b, result))
    }

    fn ballot(&mut self, b: &mut Builder, condition: Value, members: Option<Value>) -> Value {
        let masks = self.masks.expect("room for each ballot");
        let count = words_per_mask(self.subgroups) as i64;
        let subgroup = self.subgroups.id(b, SubgroupId::SubgroupIndex);
        let first = b.muli(subgroup, count);
        let first = b.addi(first, (self.ballots * self.words_per_ballot) as i64);
        self.ballots += 1;
        let word = |index: i64| {
            let position = b.addi(first, index);
            word_of(b, masks, position)
        };
        let words: Vec<Value> = (0..count).map(word).collect();
        // Lanes with another mask may be in the middle of this same ballot.
        let others = match members {
            Some(members) => b.not(members),
            None => b.zero(Type::I64),
        };
        for (&word, index) in words.iter().zip(0..) {
            let others = b.shrui(others, 32 * index);
            let others = b.zext(others, Type::I32);
            atomic::Rmw::build(b, RmwKind::And, word, others, Ordering::Relaxed, Scope::Workgroup);
        }
        subgroup::Barrier::build(b, members);

        let lane = self.subgroups.id(b, SubgroupId::LaneId);
        let own = b.shrui(lane, 5);
        let own = b.addi(first, own);
        let own = word_of(b, masks, own);
        let position = b.zext(lane, Type::I32);
        let position = b.andi(position, 31);
        let holds = b.zext(condition, Type::I32);
        let bit = b.shli(holds, position);
        atomic::Rmw::build(b, RmwKind::Or, own, bit, Ordering::Relaxed, Scope::Workgroup);
        subgroup::Barrier::build(b, members);

        let mut mask = None;
        for word in words.into_iter().rev() {
            let bits = atomic::Load::build(b, word, Type::I32, Ordering::Relaxed, Scope::Workgroup);
            let bits = b.zext(bits, Type::I64);
            mask = Some(mask.map_or(bits, |high: Value| {
                let high = b.shli(high, 32);
                b.ori(high, bits)
            }));
        }
        subgroup::Barrier::build(b, members);
        let mask = mask.expect("a mask has a word");
        members.map_or(mask, |members| b.andi(mask, members))
    }
}
