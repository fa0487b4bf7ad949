//! Arithmetic on integers and booleans.

use kopt_dialects::arith::{self, IntBinary, IntPredicate};
use kopt_dialects::math::IntUnary;
use kopt_ir::{Attachments, Member, Op, Result, Type, attach};
use rspirv::spirv::{GlslStd450Op, Op as Code, OpenclStd100Op, Word};

use crate::{EmitSpirv, Emitter, Model};

pub(crate) fn attach(to: &mut Attachments<dyn EmitSpirv>) {
    attach!(to, families IntBinary, IntUnary);
    attach!(to, arith::CmpI, arith::MulUIExtended, arith::MulSIExtended, arith::AddUIExtended);
}

impl EmitSpirv for Member<IntBinary> {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let result = e.ir.ty(e.ir.result(self.op));
        e.compute(self.op, |e, ty, operands| e.int_binary(self.kind, result, ty, operands))
    }
}

impl EmitSpirv for Member<IntUnary> {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let result = e.ir.ty(e.ir.result(self.op));
        e.compute(self.op, |e, ty, operands| e.count_bits(self.kind, result, ty, operands))
    }
}

impl EmitSpirv for arith::CmpI {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        e.compute(**self, |e, _, operands| {
            Some(e.compare_ints(self.predicate(ir), ir.ty(self.lhs(ir)), operands))
        })
    }
}

impl EmitSpirv for arith::MulUIExtended {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let [low, high] = e.extended_arithmetic(**self, Code::UMulExtended)?;
        e.bind(self.low(e.ir), low);
        e.bind(self.high(e.ir), high);
        Ok(())
    }
}

impl EmitSpirv for arith::MulSIExtended {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let [low, high] = e.extended_arithmetic(**self, Code::SMulExtended)?;
        e.bind(self.low(e.ir), low);
        e.bind(self.high(e.ir), high);
        Ok(())
    }
}

impl EmitSpirv for arith::AddUIExtended {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let [sum, carry] = e.extended_arithmetic(**self, Code::IAddCarry)?;
        let overflow = e.resize(carry, ir.ty(self.sum(ir)).scalar_width().unwrap_or(64), 1, false);
        e.bind(self.sum(ir), sum);
        e.bind(self.overflow(ir), overflow);
        Ok(())
    }
}

impl Emitter<'_> {
    /// The low and the high half of the result of `code` on the operands of `op`.
    fn extended_arithmetic(&mut self, op: Op, code: Code) -> Result<[Word; 2]> {
        let ir = self.ir;
        let input = ir.ty(ir.operands(op)[0]);
        if input.int_or_index_width().is_none_or(|width| width == 1) {
            return Err(self.unsupported_op(op));
        }
        let half = self.ty(input)?;
        let whole = self.w.structure(&[half, half]);
        let operands = self.values(ir.operands(op))?;
        let result = self.w.apply(code, whole, &operands);
        Ok([0, 1].map(|index| self.w.extract(half, result, index)))
    }

    fn int_binary(&mut self, kind: IntBinary, result: Type, ty: Word, operands: &[Word]) -> Option<Word> {
        let mut choose = |predicate| {
            let first = self.compare_ints(predicate, result, operands);
            Some(self.w.apply(Code::Select, ty, &[first, operands[0], operands[1]]))
        };
        let code = match (kind, result) {
            (IntBinary::MaxSI, _) => return choose(IntPredicate::Sgt),
            (IntBinary::MaxUI, _) => return choose(IntPredicate::Ugt),
            (IntBinary::MinSI, _) => return choose(IntPredicate::Slt),
            (IntBinary::MinUI, _) => return choose(IntPredicate::Ult),
            (IntBinary::AndI | IntBinary::MulI, Type::I1) => Code::LogicalAnd,
            (IntBinary::OrI, Type::I1) => Code::LogicalOr,
            (IntBinary::XOrI | IntBinary::AddI | IntBinary::SubI, Type::I1) => Code::LogicalNotEqual,
            (_, Type::I1) => return None,
            (IntBinary::AddI, _) => Code::IAdd,
            (IntBinary::SubI, _) => Code::ISub,
            (IntBinary::MulI, _) => Code::IMul,
            (IntBinary::DivUI, _) => Code::UDiv,
            (IntBinary::DivSI, _) => Code::SDiv,
            (IntBinary::RemUI, _) => Code::UMod,
            (IntBinary::RemSI, _) if self.model == Model::Kernel => Code::SRem,
            (IntBinary::AndI, _) => Code::BitwiseAnd,
            (IntBinary::OrI, _) => Code::BitwiseOr,
            (IntBinary::XOrI, _) => Code::BitwiseXor,
            (IntBinary::ShLI, _) => Code::ShiftLeftLogical,
            (IntBinary::ShRUI, _) => Code::ShiftRightLogical,
            (IntBinary::ShRSI, _) => Code::ShiftRightArithmetic,
            _ => return None,
        };
        Some(self.w.apply(code, ty, operands))
    }

    pub(crate) fn compare_ints(&mut self, predicate: IntPredicate, input: Type, operands: &[Word]) -> Word {
        let code = match (predicate, input) {
            (IntPredicate::Eq, Type::I1) => Code::LogicalEqual,
            (IntPredicate::Ne, Type::I1) => Code::LogicalNotEqual,
            // Extending with the sign keeps the signed and the unsigned order.
            (_, Type::I1) => {
                let wide = [0, 1].map(|side| self.resize(operands[side], 1, 32, true));
                return self.compare_ints(predicate, Type::I32, &wide);
            }
            (IntPredicate::Eq, _) => Code::IEqual,
            (IntPredicate::Ne, _) => Code::INotEqual,
            (IntPredicate::Slt, _) => Code::SLessThan,
            (IntPredicate::Sle, _) => Code::SLessThanEqual,
            (IntPredicate::Sgt, _) => Code::SGreaterThan,
            (IntPredicate::Sge, _) => Code::SGreaterThanEqual,
            (IntPredicate::Ult, _) => Code::ULessThan,
            (IntPredicate::Ule, _) => Code::ULessThanEqual,
            (IntPredicate::Ugt, _) => Code::UGreaterThan,
            (IntPredicate::Uge, _) => Code::UGreaterThanEqual,
        };
        let boolean = self.w.int(1);
        self.w.apply(code, boolean, operands)
    }

    /// An integer of `from` bits as one of `to` bits.
    pub(crate) fn resize(&mut self, value: Word, from: u32, to: u32, signed: bool) -> Word {
        let ty = self.w.int(to);
        match (from, to) {
            _ if from == to => value,
            (1, _) => {
                let [set, clear] =
                    [if signed { u64::MAX } else { 1 }, 0].map(|bits| self.w.constant(to, bits));
                self.w.apply(Code::Select, ty, &[value, set, clear])
            }
            (_, 1) => {
                let wide = self.w.int(from);
                let one = self.w.constant(from, 1);
                let low = self.w.apply(Code::BitwiseAnd, wide, &[value, one]);
                self.w.apply(Code::IEqual, ty, &[low, one])
            }
            _ => {
                self.w.apply(if signed && from < to { Code::SConvert } else { Code::UConvert }, ty, &[value])
            }
        }
    }

    fn count_bits(&mut self, kind: IntUnary, result: Type, ty: Word, operands: &[Word]) -> Option<Word> {
        match (kind, self.model, result) {
            (IntUnary::CtPop, Model::Kernel, _) => self.library(OpenclStd100Op::popcount, None, ty, operands),
            (IntUnary::Ctlz, Model::Kernel, _) => self.library(OpenclStd100Op::clz, None, ty, operands),
            (IntUnary::Cttz, Model::Kernel, _) => self.library(OpenclStd100Op::ctz, None, ty, operands),
            (IntUnary::CtPop, Model::Shader, Type::I32) => Some(self.w.apply(Code::BitCount, ty, operands)),
            (IntUnary::Ctlz, Model::Shader, Type::I32) => {
                // The position of the highest bit is -1 for zero, which gives 32.
                let highest =
                    self.library(OpenclStd100Op::clz, Some(GlslStd450Op::FindUMsb), ty, operands)?;
                let top = self.w.constant(32, 31);
                Some(self.w.apply(Code::ISub, ty, &[top, highest]))
            }
            _ => None,
        }
    }
}
