//! What the lanes of a subgroup do together.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::subgroup::{self, ShuffleMode, VoteKind};
use kopt_dialects::target::Feature;
use kopt_ir::{Op, Result, Type, Value};
use rspirv::spirv::{Op as Code, Scope, Word};

use crate::function::FunctionEmitter;

impl FunctionEmitter<'_, '_> {
    /// Writes `op` if it is a subgroup op, and says whether it did.
    pub(crate) fn emit_collective(&mut self, op: Op) -> Result<bool> {
        let ir = self.ir;
        let value = if let Some(shuffle) = ir.cast::<subgroup::Shuffle>(op) {
            let code = match shuffle.mode(ir) {
                ShuffleMode::Index => Code::GroupNonUniformShuffle,
                ShuffleMode::Xor => Code::GroupNonUniformShuffleXor,
                ShuffleMode::Up => Code::GroupNonUniformShuffleUp,
                ShuffleMode::Down => Code::GroupNonUniformShuffleDown,
            };
            let operands =
                [self.subgroup(), self.value(shuffle.value(ir))?, self.value(shuffle.operand(ir))?];
            Some(self.define(shuffle.result(ir), code, &operands)?)
        } else if let Some(ballot) = ir.cast::<subgroup::Ballot>(op) {
            let condition = self.value(ballot.condition(ir))?;
            Some(self.ballot(condition, ballot.members(ir))?)
        } else if let Some(vote) = ir.cast::<subgroup::Vote>(op) {
            Some(self.vote(vote)?)
        } else if ir.is::<subgroup::Barrier>(op) {
            self.barrier(Scope::Subgroup);
            None
        } else {
            return Ok(false);
        };
        self.relied_on = self.relied_on.with(Feature::Subgroups, true);
        self.values.extend(value.map(|value| (ir.result(op), value)));
        Ok(true)
    }

    fn subgroup(&mut self) -> Word {
        self.w.constant(32, Scope::Subgroup as u64)
    }

    /// The low 64 bits of a ballot, of the lanes in `members` only.
    fn ballot(&mut self, condition: Word, members: Option<Value>) -> Result<Word> {
        let word = self.w.int(32);
        let long = self.w.int(64);
        let scope = self.subgroup();
        let ty = self.w.vector(word, 4);
        let words = self.w.apply(Code::GroupNonUniformBallot, ty, &[scope, condition]);
        let [low, high] = [0, 1].map(|index| {
            let half = self.w.extract(word, words, index);
            self.resize(half, 32, 64, false)
        });
        let amount = self.w.constant(64, 32);
        let high = self.w.apply(Code::ShiftLeftLogical, long, &[high, amount]);
        let bits = self.w.apply(Code::BitwiseOr, long, &[low, high]);
        let Some(members) = members else { return Ok(bits) };
        let members = self.value(members)?;
        Ok(self.w.apply(Code::BitwiseAnd, long, &[bits, members]))
    }

    fn vote(&mut self, vote: subgroup::Vote) -> Result<Word> {
        let ir = self.ir;
        let boolean = self.w.int(1);
        let condition = self.value(vote.condition(ir))?;
        let is_any = vote.kind(ir) == VoteKind::Any;
        if vote.members(ir).is_none() && self.target.has(Feature::SubgroupVote) {
            let code = if is_any { Code::GroupNonUniformAny } else { Code::GroupNonUniformAll };
            let scope = self.subgroup();
            return Ok(self.w.apply(code, boolean, &[scope, condition]));
        }
        // SPIR-V's votes have no mask, so this looks for a lane that decides the question.
        let decides = if is_any { condition } else { self.w.apply(Code::LogicalNot, boolean, &[condition]) };
        let operands = [self.ballot(decides, vote.members(ir))?, self.w.constant(64, 0)];
        Ok(self.compare_ints(if is_any { IntPredicate::Ne } else { IntPredicate::Eq }, Type::I64, &operands))
    }
}
