//! Small pieces of code that passes of several stages build.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::subgroup::{ShuffleMode, Vote, VoteKind};
use kopt_dialects::{Build, cf, gpu};
use kopt_ir::{ApInt, Block, Builder, Type, Value};

/// Ends the builder's block with a switch on the integer `flag`. Only the default takes arguments.
pub(crate) fn switch(b: &mut Builder, flag: Value, cases: &[(i64, Block)], default: (Block, &[Value])) {
    let width = b.ty(flag).int_width().expect("an integer flag");
    let values: Vec<ApInt> = cases.iter().map(|&(value, _)| ApInt::from_i64(width, value)).collect();
    let targets: Vec<(Block, &[Value])> = cases.iter().map(|&(_, block)| (block, &[][..])).collect();
    cf::Switch::build(b, flag, cf::Switch::pack_values(b, &values), default, &targets);
}

/// The result of `vote`, from a `ballot` of a condition among its members.
pub(crate) fn vote_by_ballot(
    b: &mut Builder,
    vote: Vote,
    ballot: impl FnOnce(&mut Builder, Value, Option<Value>) -> Value,
) -> Value {
    let is_all = vote.kind(b) == VoteKind::All;
    let condition = vote.condition(b);
    let members = vote.members(b);
    // All agree where none disagrees.
    let sought = if is_all { b.not(condition) } else { condition };
    let lanes = ballot(b, sought, members);
    b.cmpi(if is_all { IntPredicate::Eq } else { IntPredicate::Ne }, lanes, 0)
}

/// The lane that a shuffle reads.
pub(crate) fn source_lane(b: &mut Builder, mode: ShuffleMode, operand: Value) -> Value {
    if mode == ShuffleMode::Index {
        return operand;
    }
    let own = gpu::LaneId::build(b);
    let own = b.zext(own, Type::I32);
    match mode {
        ShuffleMode::Up => b.subi(own, operand),
        ShuffleMode::Down => b.addi(own, operand),
        _ => b.xori(own, operand),
    }
}
