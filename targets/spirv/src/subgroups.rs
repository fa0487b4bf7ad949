//! What the lanes of a subgroup do together.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::gpu::SubgroupId;
use kopt_dialects::subgroup::{self, MatrixMultiply, ShuffleMode, VoteKind};
use kopt_dialects::target::{Feature, Workaround};
use kopt_ir::{Attachments, Result, Type, Value, attach};
use rspirv::dr::Operand;
use rspirv::spirv::{CooperativeMatrixUse, Op as Code, Scope, Word};

use crate::writer::ids;
use crate::{EmitSpirv, Emitter};

pub(crate) fn attach(to: &mut Attachments<dyn EmitSpirv>) {
    attach!(to, subgroup::Shuffle, subgroup::Ballot, subgroup::Vote, subgroup::Barrier, MatrixMultiply);
}

impl EmitSpirv for subgroup::Shuffle {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        e.begin_subgroup_op()?;
        let code = match self.mode(ir) {
            ShuffleMode::Index => Code::GroupNonUniformShuffle,
            ShuffleMode::Xor => Code::GroupNonUniformShuffleXor,
            ShuffleMode::Up => Code::GroupNonUniformShuffleUp,
            ShuffleMode::Down => Code::GroupNonUniformShuffleDown,
        };
        let operands = [e.subgroup(), e.value(self.value(ir))?, e.value(self.operand(ir))?];
        e.define(self.result(ir), code, &operands)
    }
}

impl EmitSpirv for subgroup::Ballot {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        e.begin_subgroup_op()?;
        let condition = e.value(self.condition(ir))?;
        let lanes = e.ballot(condition, self.members(ir))?;
        e.bind(self.result(ir), lanes);
        Ok(())
    }
}

impl EmitSpirv for subgroup::Vote {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.begin_subgroup_op()?;
        let answer = e.vote(*self)?;
        e.bind(self.result(e.ir), answer);
        Ok(())
    }
}

impl EmitSpirv for subgroup::Barrier {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.begin_subgroup_op()?;
        e.barrier(Scope::Subgroup)
    }
}

impl EmitSpirv for MatrixMultiply {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        use CooperativeMatrixUse::{MatrixAKHR, MatrixAccumulatorKHR, MatrixBKHR};
        let ir = e.ir;
        e.begin_subgroup_op()?;
        e.require(Feature::CooperativeMatrix)?;
        if !e.target.has_native_subgroups() || e.target.subgroup_size != Some(Self::LANES) {
            return Err(e.unsupported("a cooperative matrix beside subgroups of another size than 32"));
        }
        let mut elements = e.values(self.elements(ir))?.into_iter();
        let mut matrices = Vec::new();
        let mut types = [0; 2];
        for ((rows, columns, ty), role) in
            Self::MATRICES.into_iter().zip([MatrixAKHR, MatrixBKHR, MatrixAccumulatorKHR])
        {
            let element = e.ty(ty)?;
            let numbers =
                [Scope::Subgroup as u32, rows, columns, role as u32].map(|it| e.w.constant(32, it.into()));
            let ty =
                e.w.unique(Code::TypeCooperativeMatrixKHR, None, ids(&[&[element], &numbers[..]].concat()));
            let zero = e.w.null(element);
            let mut matrix = e.w.apply(Code::CompositeConstruct, ty, &[zero]);
            for (index, own) in (0..rows * columns / Self::LANES).zip(&mut elements) {
                // The driver has the four tiles of A row by row, and PTX column by column.
                let index = if role == MatrixAKHR { [0, 1, 4, 5, 2, 3, 6, 7][index as usize] } else { index };
                let operands = vec![Operand::IdRef(own), Operand::IdRef(matrix), index.into()];
                matrix = e.w.instruction(Code::CompositeInsert, ty, operands);
            }
            matrices.push(matrix);
            types = [ty, element];
        }
        let [ty, element] = types;
        let sums = e.w.apply(Code::CooperativeMatrixMulAddKHR, ty, &matrices);
        for (index, result) in (0..).zip(ir.results(**self)) {
            let sum = e.w.extract(element, sums, index);
            e.bind(result, sum);
        }
        Ok(())
    }
}

impl Emitter<'_> {
    /// Asks for what any subgroup op needs. Outside all constructs, the lanes are together without asking.
    fn begin_subgroup_op(&mut self) -> Result<()> {
        self.function.reconverges |= self.function.is_nested;
        self.require(Feature::Subgroups)
    }

    /// The mask of the lanes that this subgroup has.
    fn existing_lanes(&mut self) -> Word {
        let word = self.w.int(32);
        let long = self.w.int(64);
        let terms = [self.item_count(), self.subgroup_start()];
        let rest = self.w.apply(Code::ISub, word, &terms);
        let size = self.subgroup_id(SubgroupId::SubgroupSize);
        let is_partial = self.compare_ints(IntPredicate::Ult, Type::I32, &[rest, size]);
        let count = self.w.apply(Code::Select, word, &[is_partial, rest, size]);
        let width = self.w.constant(32, 64);
        let missing = self.w.apply(Code::ISub, word, &[width, count]);
        let missing = self.resize(missing, 32, 64, false);
        let all = self.w.constant(64, u64::MAX);
        self.w.apply(Code::ShiftRightLogical, long, &[all, missing])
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
        let mut bits = self.w.apply(Code::BitwiseOr, long, &[low, high]);
        if self.target.works_around(Workaround::BallotsOfMissingLanes) {
            let existing = self.existing_lanes();
            bits = self.w.apply(Code::BitwiseAnd, long, &[bits, existing]);
        }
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
