//! Ops that only compute.

use kopt_dialects::arith::{self, Cast, FastMath, FloatBinary, FloatPredicate, IntBinary, IntPredicate};
use kopt_dialects::math::{self, IntUnary, Unary};
use kopt_dialects::num::{self, Estimate};
use kopt_dialects::target::Feature;
use kopt_dialects::vector;
use kopt_ir::{Attr, Op, Result, Type};
use rspirv::spirv::{CLOp, Decoration, GLOp, Op as Code, Word};

use crate::Model;
use crate::function::FunctionEmitter;
use crate::writer::ids;

impl FunctionEmitter<'_, '_> {
    pub(crate) fn constant(&mut self, value: Attr, ty: Type) -> Result<Word> {
        let ir = self.ir;
        let lane = ty.scalar(self.ir);
        let lane_type = self.ty(lane)?;
        let width = lane.scalar_width().unwrap_or(64);
        let mut lanes = Vec::new();
        for index in 0..ty.lanes(ir).unwrap_or(1) {
            let bits = value.splat_bits(ir).or_else(|| value.as_dense(ir)?.element(ir, index));
            let bits = bits.ok_or_else(|| self.unsupported("this kind of constant"))?;
            lanes.push(self.w.number(lane_type, width, bits.low_u64()));
        }
        let whole = self.ty(ty)?;
        Ok(if lane == ty {
            lanes[0]
        } else {
            self.w.unique(Code::ConstantComposite, Some(whole), ids(&lanes))
        })
    }

    /// Writes `op` if it only computes, and says whether it did. It comes after the other emitters,
    /// because it asks for the operands first, and the pointers that those take may have no value.
    pub(crate) fn emit_arithmetic(&mut self, op: Op) -> Result<bool> {
        let ir = self.ir;
        if !ir.is_removable(op) || ir.results(op).len() != 1 {
            return Ok(false);
        }
        let operands = self.values_of(ir.operands(op))?;
        let result = ir.ty(ir.result(op));
        let ty = self.ty(result)?;
        let input = ir.operands(op).first().map_or(result, |&value| ir.ty(value));
        let id = if ir.is::<num::Freeze>(op) {
            Some(operands[0])
        } else if let Some(lanes) = vector::scalar_lanes(ir, op) {
            let lanes = self.values_of(&lanes)?;
            Some(self.w.apply(Code::CompositeConstruct, ty, &lanes))
        } else if let Some(extract) = ir.cast::<vector::Extract>(op) {
            let lane = extract.static_position(ir).first().and_then(|&lane| u32::try_from(lane).ok());
            lane.map(|lane| self.w.extract(ty, operands[0], lane))
        } else if result.lanes(ir).is_some() {
            None
        } else if let Some(kind) = ir.family::<IntBinary>(op) {
            self.int_binary(kind, result, ty, &operands)
        } else if let Some(compare) = ir.cast::<arith::CmpI>(op) {
            Some(self.compare_ints(compare.predicate(ir), input, &operands))
        } else if let Some(compare) = ir.cast::<arith::CmpF>(op) {
            Some(self.compare_floats(compare.predicate(ir), &operands))
        } else if ir.is::<arith::Select>(op) {
            Some(self.w.apply(Code::Select, ty, &operands))
        } else if let Some(cast) = ir.family::<Cast>(op) {
            Some(self.convert(cast, operands[0], input, result)?)
        } else if let Some(kind) = ir.family::<IntUnary>(op) {
            self.count_bits(kind, result, ty, &operands)
        } else {
            self.float_op(op, ty, &operands)?
        };
        self.values.extend(id.map(|id| (ir.result(op), id)));
        Ok(id.is_some())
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

    fn compare_floats(&mut self, predicate: FloatPredicate, operands: &[Word]) -> Word {
        let boolean = self.w.int(1);
        let code = match predicate {
            FloatPredicate::False => return self.w.constant(1, 0),
            FloatPredicate::True => return self.w.constant(1, 1),
            FloatPredicate::Ord | FloatPredicate::Uno => {
                let is_nan = [0, 1].map(|side| self.w.apply(Code::IsNan, boolean, &[operands[side]]));
                let unordered = self.w.apply(Code::LogicalOr, boolean, &is_nan);
                if predicate == FloatPredicate::Uno {
                    return unordered;
                }
                return self.w.apply(Code::LogicalNot, boolean, &[unordered]);
            }
            FloatPredicate::Oeq => Code::FOrdEqual,
            FloatPredicate::Ogt => Code::FOrdGreaterThan,
            FloatPredicate::Oge => Code::FOrdGreaterThanEqual,
            FloatPredicate::Olt => Code::FOrdLessThan,
            FloatPredicate::Ole => Code::FOrdLessThanEqual,
            FloatPredicate::One => Code::FOrdNotEqual,
            FloatPredicate::Ueq => Code::FUnordEqual,
            FloatPredicate::Ugt => Code::FUnordGreaterThan,
            FloatPredicate::Uge => Code::FUnordGreaterThanEqual,
            FloatPredicate::Ult => Code::FUnordLessThan,
            FloatPredicate::Ule => Code::FUnordLessThanEqual,
            FloatPredicate::Une => Code::FUnordNotEqual,
        };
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

    fn convert(&mut self, cast: Cast, value: Word, input: Type, result: Type) -> Result<Word> {
        let ty = self.ty(result)?;
        let [from, to] = [input, result].map(|ty| ty.scalar_width().unwrap_or(64));
        Ok(match cast {
            Cast::ExtUI | Cast::TruncI | Cast::IndexCastUI => self.resize(value, from, to, false),
            Cast::ExtSI | Cast::IndexCast => self.resize(value, from, to, true),
            Cast::Bitcast if input == result => value,
            Cast::Bitcast => self.w.apply(Code::Bitcast, ty, &[value]),
            // Unless they are marked, lavapipe folds a conversion and the one back into nothing.
            Cast::ExtF | Cast::TruncF => self.rounded(Code::FConvert, ty, &[value], FastMath::empty()),
            Cast::UIToFP | Cast::SIToFP => {
                let signed = cast == Cast::SIToFP;
                let value = self.resize(value, from, from.max(32), signed);
                let code = if signed { Code::ConvertSToF } else { Code::ConvertUToF };
                self.rounded(code, ty, &[value], FastMath::empty())
            }
            Cast::FPToUI | Cast::FPToSI => {
                let code = if cast == Cast::FPToSI { Code::ConvertFToS } else { Code::ConvertFToU };
                let wide = self.w.int(to.max(32));
                let value = self.rounded(code, wide, &[value], FastMath::empty());
                self.resize(value, to.max(32), to, false)
            }
        })
    }

    fn count_bits(&mut self, kind: IntUnary, result: Type, ty: Word, operands: &[Word]) -> Option<Word> {
        match (kind, self.model, result) {
            (IntUnary::CtPop, Model::Kernel, _) => self.library(CLOp::popcount, None, ty, operands),
            (IntUnary::Ctlz, Model::Kernel, _) => self.library(CLOp::clz, None, ty, operands),
            (IntUnary::Cttz, Model::Kernel, _) => self.library(CLOp::ctz, None, ty, operands),
            (IntUnary::CtPop, Model::Shader, Type::I32) => Some(self.w.apply(Code::BitCount, ty, operands)),
            (IntUnary::Ctlz, Model::Shader, Type::I32) => {
                // The position of the highest bit is -1 for zero, which gives 32.
                let highest = self.library(CLOp::clz, Some(GLOp::FindUMsb), ty, operands)?;
                let top = self.w.constant(32, 31);
                Some(self.w.apply(Code::ISub, ty, &[top, highest]))
            }
            _ => None,
        }
    }

    fn float_op(&mut self, op: Op, ty: Word, operands: &[Word]) -> Result<Option<Word>> {
        let ir = self.ir;
        let flags = FastMath::of(self.ir, op);
        if (ir.is::<arith::DivF>(op) || ir.is::<math::Sqrt>(op)) && self.target.has(Feature::ExactDivision) {
            self.relied_on = self.relied_on.with(Feature::ExactDivision, true);
        }
        let estimate = ir.cast::<num::Approx>(op).map(|approx| approx.kind(ir));
        let (kernel, shader) = match (ir.family::<FloatBinary>(op), ir.family::<Unary>(op), estimate) {
            (Some(FloatBinary::AddF), ..) => return Ok(Some(self.rounded(Code::FAdd, ty, operands, flags))),
            (Some(FloatBinary::SubF), ..) => return Ok(Some(self.rounded(Code::FSub, ty, operands, flags))),
            (Some(FloatBinary::MulF), ..) => return Ok(Some(self.rounded(Code::FMul, ty, operands, flags))),
            (Some(FloatBinary::DivF), ..) => return Ok(Some(self.rounded(Code::FDiv, ty, operands, flags))),
            _ if ir.is::<arith::NegF>(op) => {
                return Ok(Some(self.rounded(Code::FNegate, ty, operands, flags)));
            }
            (.., Some(Estimate::Rcp)) => {
                let width = ir.ty(ir.result(op)).scalar_width().unwrap_or(32);
                let one = self.w.number(
                    ty,
                    width,
                    if width == 64 { 1_f64.to_bits() } else { 1_f32.to_bits().into() },
                );
                return Ok(Some(self.rounded(Code::FDiv, ty, &[one, operands[0]], flags)));
            }
            (.., Some(Estimate::Rsqrt)) => (CLOp::rsqrt, Some(GLOp::InverseSqrt)),
            (Some(FloatBinary::MaxNumF), ..) => (CLOp::fmax, None),
            (Some(FloatBinary::MinNumF), ..) => (CLOp::fmin, None),
            (_, Some(Unary::AbsF), _) => (CLOp::fabs, Some(GLOp::FAbs)),
            (_, Some(Unary::Floor), _) => (CLOp::floor, Some(GLOp::Floor)),
            (_, Some(Unary::Ceil), _) => (CLOp::ceil, Some(GLOp::Ceil)),
            (_, Some(Unary::Trunc), _) => (CLOp::trunc, Some(GLOp::Trunc)),
            (_, Some(Unary::RoundEven), _) => (CLOp::rint, Some(GLOp::RoundEven)),
            (_, Some(Unary::Sqrt), _) => (CLOp::sqrt, Some(GLOp::Sqrt)),
            _ if ir.is::<math::Fma>(op) => (CLOp::fma, Some(GLOp::Fma)),
            _ if ir.is::<math::CopySign>(op) => (CLOp::copysign, None),
            _ => return Ok(None),
        };
        Ok(self.library(kernel, shader, ty, operands))
    }

    /// An operation that rounds. A Vulkan driver may fuse and reorder those that are not marked.
    fn rounded(&mut self, code: Code, ty: Word, operands: &[Word], flags: FastMath) -> Word {
        let id = self.w.apply(code, ty, operands);
        if self.model == Model::Shader && !flags.contains(FastMath::CONTRACT | FastMath::REASSOC) {
            self.w.decorate(id, Decoration::NoContraction, Vec::new());
        }
        id
    }

    /// An instruction of the model's extended set, if that has it.
    fn library(&mut self, kernel: CLOp, shader: Option<GLOp>, ty: Word, operands: &[Word]) -> Option<Word> {
        Some(match self.model {
            Model::Kernel => self.w.extended("OpenCL.std", kernel as u32, ty, operands),
            Model::Shader => self.w.extended("GLSL.std.450", shader? as u32, ty, operands),
        })
    }
}
