//! A work-item's ids, and what the lanes of a subgroup do together.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::gpu::{GridId, SubgroupId};
use kopt_dialects::subgroup::{self, ShuffleMode, VoteKind};
use kopt_dialects::target::Feature;
use kopt_ir::{Op, Result, Type, Value};
use rspirv::spirv::{BuiltIn, Decoration, Op as Code, Scope, StorageClass, Word};

use crate::Model;
use crate::function::FunctionEmitter;

impl FunctionEmitter<'_, '_> {
    /// Writes `op` if it is an id or a subgroup op, and says whether it did.
    pub(crate) fn emit_collective(&mut self, op: Op) -> Result<bool> {
        let ir = self.ir;
        if let Some((id, axis)) = GridId::of(ir, op) {
            let value = self.grid_id(id, axis as u32);
            self.values.insert(ir.result(op), value);
            return Ok(true);
        }
        let value = if let Some(id) = ir.family::<SubgroupId>(op) {
            let built_in = match (id, self.model) {
                (SubgroupId::LaneId, _) => BuiltIn::SubgroupLocalInvocationId,
                (SubgroupId::SubgroupIndex, _) => BuiltIn::SubgroupId,
                (SubgroupId::NumSubgroups, _) => BuiltIn::NumSubgroups,
                (SubgroupId::SubgroupSize, Model::Kernel) => BuiltIn::SubgroupMaxSize,
                (SubgroupId::SubgroupSize, Model::Shader) => BuiltIn::SubgroupSize,
            };
            let word = self.w.int(32);
            let value = self.built_in(built_in, word);
            Some(self.resize(value, 32, 64, false))
        } else if let Some(shuffle) = ir.cast::<subgroup::Shuffle>(op) {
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

    fn grid_id(&mut self, id: GridId, axis: u32) -> Word {
        let built_in = match (id, self.model) {
            (GridId::BlockDim, Model::Shader) => {
                let size = self.launch_constant(axis as usize);
                return self.resize(size, 32, 64, false);
            }
            // Vulkan's own has only 32 bits.
            (GridId::GlobalId, Model::Shader) => {
                let [block, size, thread] = [GridId::BlockId, GridId::BlockDim, GridId::ThreadId]
                    .map(|part| self.grid_id(part, axis));
                let long = self.w.int(64);
                let first = self.w.apply(Code::IMul, long, &[block, size]);
                return self.w.apply(Code::IAdd, long, &[first, thread]);
            }
            (GridId::BlockDim, Model::Kernel) => BuiltIn::WorkgroupSize,
            (GridId::GlobalId, Model::Kernel) => BuiltIn::GlobalInvocationId,
            (GridId::ThreadId, _) => BuiltIn::LocalInvocationId,
            (GridId::BlockId, _) => BuiltIn::WorkgroupId,
            (GridId::GridDim, _) => BuiltIn::NumWorkgroups,
        };
        let width = if self.model == Model::Kernel { 64 } else { 32 };
        let lane = self.w.int(width);
        let ty = self.w.vector(lane, 3);
        let all = self.built_in(built_in, ty);
        let value = self.w.extract(lane, all, axis);
        self.resize(value, width, 64, false)
    }

    /// Loads a built-in variable of type `ty`.
    fn built_in(&mut self, built_in: BuiltIn, ty: Word) -> Word {
        let variable = self.built_ins.get(&built_in).copied().unwrap_or_else(|| {
            let variable = self.w.global_variable(StorageClass::Input, ty, None);
            self.w.decorate(variable, Decoration::BuiltIn, vec![built_in.into()]);
            variable
        });
        self.built_ins.insert(built_in, variable);
        self.interface.insert(variable);
        self.w.apply(Code::Load, ty, &[variable])
    }

    /// The low 64 bits of a ballot, of the lanes in `members` only.
    fn ballot(&mut self, condition: Word, members: Option<Value>) -> Result<Word> {
        let (word, long, scope) = (self.w.int(32), self.w.int(64), self.subgroup());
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
        let (ir, boolean) = (self.ir, self.w.int(1));
        let (condition, is_any) = (self.value(vote.condition(ir))?, vote.kind(ir) == VoteKind::Any);
        if vote.members(ir).is_none() && self.target.has(Feature::SubgroupVote) {
            let (code, scope) =
                (if is_any { Code::GroupNonUniformAny } else { Code::GroupNonUniformAll }, self.subgroup());
            return Ok(self.w.apply(code, boolean, &[scope, condition]));
        }
        // SPIR-V's votes have no mask, so this looks for a lane that decides the question.
        let decides = if is_any { condition } else { self.w.apply(Code::LogicalNot, boolean, &[condition]) };
        let operands = [self.ballot(decides, vote.members(ir))?, self.w.constant(64, 0)];
        Ok(self.compare_ints(if is_any { IntPredicate::Ne } else { IntPredicate::Eq }, Type::I64, &operands))
    }
}
