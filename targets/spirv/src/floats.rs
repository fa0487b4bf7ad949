//! Arithmetic on floats, and conversions between numbers.

use kopt_dialects::arith::{self, Cast, FastMath, FloatBinary, FloatPredicate};
use kopt_dialects::math::{self, Unary};
use kopt_dialects::num::{self, Estimate};
use kopt_dialects::target::Feature;
use kopt_ir::{Attachments, Member, Op, Result, Type, attach};
use rspirv::spirv::{Decoration, GlslStd450Op, Op as Code, OpenclStd100Op, Word};

use crate::{EmitSpirv, Emitter, Model};

pub(crate) fn attach(to: &mut Attachments<dyn EmitSpirv>) {
    attach!(to, families FloatBinary, Unary, Cast);
    attach!(to, arith::NegF, arith::CmpF, math::Fma, math::CopySign, num::Approx);
}

impl EmitSpirv for Member<FloatBinary> {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        match self.kind {
            FloatBinary::AddF => e.float_instruction(self.op, Code::FAdd),
            FloatBinary::SubF => e.float_instruction(self.op, Code::FSub),
            FloatBinary::MulF => e.float_instruction(self.op, Code::FMul),
            FloatBinary::DivF => {
                e.try_require(Feature::ExactDivision);
                e.float_instruction(self.op, Code::FDiv)
            }
            FloatBinary::MaxNumF => e.library_call(self.op, OpenclStd100Op::fmax, None),
            FloatBinary::MinNumF => e.library_call(self.op, OpenclStd100Op::fmin, None),
            _ => Err(e.unsupported_op(self.op)),
        }
    }
}

impl EmitSpirv for Member<Unary> {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let (kernel, shader) = match self.kind {
            Unary::AbsF => (OpenclStd100Op::fabs, GlslStd450Op::FAbs),
            Unary::Floor => (OpenclStd100Op::floor, GlslStd450Op::Floor),
            Unary::Ceil => (OpenclStd100Op::ceil, GlslStd450Op::Ceil),
            Unary::Trunc => (OpenclStd100Op::trunc, GlslStd450Op::Trunc),
            Unary::RoundEven => (OpenclStd100Op::rint, GlslStd450Op::RoundEven),
            Unary::Sqrt => {
                e.try_require(Feature::ExactDivision);
                (OpenclStd100Op::sqrt, GlslStd450Op::Sqrt)
            }
            _ => return Err(e.unsupported_op(self.op)),
        };
        e.library_call(self.op, kernel, Some(shader))
    }
}

impl EmitSpirv for Member<Cast> {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let input = ir.ty(ir.operands(self.op)[0]);
        let result = ir.ty(ir.result(self.op));
        e.compute(self.op, |e, ty, operands| Some(e.convert(self.kind, operands[0], input, result, ty)))
    }
}

impl EmitSpirv for arith::NegF {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.float_instruction(**self, Code::FNegate)
    }
}

impl EmitSpirv for arith::CmpF {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.compute(**self, |e, _, operands| Some(e.compare_floats(self.predicate(e.ir), operands)))
    }
}

impl EmitSpirv for math::Fma {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let is_exact = !FastMath::of(e.ir, **self).contains(FastMath::AFN);
        e.compute(**self, |e, ty, operands| {
            let id = e.library(OpenclStd100Op::fma, Some(GlslStd450Op::Fma), ty, operands)?;
            if e.model == Model::Shader && is_exact && e.try_require(Feature::FusedFma) {
                e.w.decorate(id, Decoration::NoContraction, Vec::new());
            }
            Some(id)
        })
    }
}

impl EmitSpirv for math::CopySign {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.library_call(**self, OpenclStd100Op::copysign, None)
    }
}

impl EmitSpirv for num::Approx {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        match self.kind(ir) {
            Estimate::Rcp => e.compute(**self, |e, ty, operands| {
                let one = match ir.ty(self.result(ir)) {
                    Type::F64 => e.w.number(ty, 64, 1_f64.to_bits()),
                    _ => e.w.number(ty, 32, 1_f32.to_bits().into()),
                };
                Some(e.rounded(Code::FDiv, ty, &[one, operands[0]], FastMath::empty()))
            }),
            Estimate::Rsqrt => e.library_call(**self, OpenclStd100Op::rsqrt, Some(GlslStd450Op::InverseSqrt)),
            _ => Err(e.unsupported_op(**self)),
        }
    }
}

impl Emitter<'_> {
    fn float_instruction(&mut self, op: Op, code: Code) -> Result<()> {
        let flags = FastMath::of(self.ir, op);
        self.compute(op, |e, ty, operands| Some(e.rounded(code, ty, operands, flags)))
    }

    fn library_call(&mut self, op: Op, kernel: OpenclStd100Op, shader: Option<GlslStd450Op>) -> Result<()> {
        self.compute(op, |e, ty, operands| e.library(kernel, shader, ty, operands))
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

    fn convert(&mut self, cast: Cast, value: Word, input: Type, result: Type, ty: Word) -> Word {
        let [from, to] = [input, result].map(|ty| ty.scalar_width().unwrap_or(64));
        match cast {
            Cast::ExtUI | Cast::TruncI | Cast::IndexCastUI => self.resize(value, from, to, false),
            Cast::ExtSI | Cast::IndexCast => self.resize(value, from, to, true),
            Cast::Bitcast if input == result => value,
            Cast::Bitcast => self.w.apply(Code::Bitcast, ty, &[value]),
            // Unless they are marked, a driver may fold a conversion and the one back into nothing, as lavapipe does.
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
        }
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
    pub(crate) fn library(
        &mut self,
        kernel: OpenclStd100Op,
        shader: Option<GlslStd450Op>,
        ty: Word,
        operands: &[Word],
    ) -> Option<Word> {
        Some(match self.model {
            Model::Kernel => self.w.extended("OpenCL.std", kernel as u32, ty, operands),
            Model::Shader => self.w.extended("GLSL.std.450", shader? as u32, ty, operands),
        })
    }
}
