//! Instructions that only compute: arithmetic, comparisons, casts and choices.

use kopt_dialects::arith::{self, Cast, FastMath, FloatBinary, IntBinary, Overflow};
use kopt_dialects::idioms::reinterpret;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, num};
use kopt_ir::{Attr, Type, Value, Values};

use super::Supported;
use super::function::Function;
use super::source::{Opcode, Ty, TyKind, Val, ValKind};

const COMPARISON: &str = "this comparison";

enum Plain {
    Int(IntBinary),
    Float(FloatBinary),
    Cast(Cast),
}

/// The op that does just what `opcode` does.
fn plain(opcode: Opcode) -> Option<Plain> {
    Some(match opcode {
        Opcode::Add => Plain::Int(IntBinary::AddI),
        Opcode::Sub => Plain::Int(IntBinary::SubI),
        Opcode::Mul => Plain::Int(IntBinary::MulI),
        Opcode::UDiv => Plain::Int(IntBinary::DivUI),
        Opcode::SDiv => Plain::Int(IntBinary::DivSI),
        Opcode::URem => Plain::Int(IntBinary::RemUI),
        Opcode::SRem => Plain::Int(IntBinary::RemSI),
        Opcode::Shl => Plain::Int(IntBinary::ShLI),
        Opcode::LShr => Plain::Int(IntBinary::ShRUI),
        Opcode::AShr => Plain::Int(IntBinary::ShRSI),
        Opcode::And => Plain::Int(IntBinary::AndI),
        Opcode::Or => Plain::Int(IntBinary::OrI),
        Opcode::Xor => Plain::Int(IntBinary::XOrI),
        Opcode::FAdd => Plain::Float(FloatBinary::AddF),
        Opcode::FSub => Plain::Float(FloatBinary::SubF),
        Opcode::FMul => Plain::Float(FloatBinary::MulF),
        Opcode::FDiv => Plain::Float(FloatBinary::DivF),
        Opcode::FRem => Plain::Float(FloatBinary::RemF),
        Opcode::Trunc => Plain::Cast(Cast::TruncI),
        Opcode::ZExt => Plain::Cast(Cast::ExtUI),
        Opcode::SExt => Plain::Cast(Cast::ExtSI),
        Opcode::FPToUI => Plain::Cast(Cast::FPToUI),
        Opcode::FPToSI => Plain::Cast(Cast::FPToSI),
        Opcode::UIToFP => Plain::Cast(Cast::UIToFP),
        Opcode::SIToFP => Plain::Cast(Cast::SIToFP),
        Opcode::FPTrunc => Plain::Cast(Cast::TruncF),
        Opcode::FPExt => Plain::Cast(Cast::ExtF),
        _ => return None,
    })
}

impl<V: Val> Function<'_, '_, V> {
    pub(super) fn arithmetic(&mut self, source: V) -> Supported<Values> {
        let opcode = source.opcode();
        if opcode == Opcode::Select {
            return self.select(source);
        } else if opcode == Opcode::Freeze {
            return Ok(self
                .leaves(source.operand(0))?
                .iter()
                .map(|&leaf| num::Freeze::build(&mut self.b, leaf))
                .collect());
        } else if opcode == Opcode::Other {
            return Err(format!("the instruction '{}'", source.text()).into());
        } else if source.ty().address_space().or(source.operand(0).ty().address_space()).is_some() {
            return self.pointer_arithmetic(source);
        }
        let ty = self.module.types.leaf(source.ty())?;
        let lhs = self.value(source.operand(0))?;
        let rhs = self.value(source.operand(source.operand_count() - 1))?;
        let b = &mut self.b;
        let result = match (plain(opcode), opcode) {
            (Some(Plain::Int(op)), _) => op.build(b, lhs, rhs),
            (Some(Plain::Float(op)), _) => op.build(b, lhs, rhs),
            (Some(Plain::Cast(op)), _) => op.build(b, lhs, ty),
            (_, Opcode::FNeg) => arith::NegF::build(b, lhs),
            (_, Opcode::ICmp) => b.cmpi(source.int_predicate().ok_or(COMPARISON)?, lhs, rhs),
            (_, Opcode::FCmp) => b.cmpf(source.float_predicate().ok_or(COMPARISON)?, lhs, rhs),
            (_, Opcode::BitCast) => return Ok(Values::from_elem(reinterpret(b, lhs, ty), 1)),
            _ => return Err(format!("the instruction '{}'", source.text()).into()),
        };
        self.copy_flags(source, result);
        Ok(Values::from_elem(result, 1))
    }

    /// Gives the op that was just built for `result` the flags of `source`.
    fn copy_flags(&mut self, source: V, result: Value) {
        let (ValKind::Instruction, Some(op)) = (source.kind(), self.b.defining_op(result)) else {
            return;
        };
        match source.opcode() {
            Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Shl | Opcode::Trunc => {
                let mut flags = Overflow::empty();
                flags.set(Overflow::NSW, source.has_nsw());
                flags.set(Overflow::NUW, source.has_nuw());
                flags.apply(&mut self.b, op);
            }
            Opcode::UDiv | Opcode::SDiv | Opcode::LShr | Opcode::AShr if source.is_exact() => {
                self.b.set_named_attr(op, "isExact", Some(Attr::unit(self.module.cx)));
            }
            // `contract` is CUDA's default. Unlike LLVM's, ours would let `(float)(half)x` skip its rounding.
            Opcode::FPTrunc => (source.fast_math() - FastMath::CONTRACT).apply(&mut self.b, op),
            _ if !source.fast_math().is_empty() => source.fast_math().apply(&mut self.b, op),
            _ => {}
        }
    }

    fn select(&mut self, source: V) -> Supported<Values> {
        let on_true = self.leaves(source.operand(1))?;
        let on_false = self.leaves(source.operand(2))?;
        let is_per_pointer = matches!(source.operand(0).ty().kind(), TyKind::Vector(..))
            && source.ty().address_space().is_some();
        let conditions =
            if is_per_pointer { self.lanes(source.operand(0))? } else { self.leaves(source.operand(0))? };
        let choices = conditions.iter().cycle().zip(on_true.into_iter().zip(on_false));
        Ok(choices
            .map(|(&condition, (on_true, on_false))| self.b.select(condition, on_true, on_false))
            .collect())
    }

    /// A comparison or cast that takes or gives pointers, one lane at a time.
    fn pointer_arithmetic(&mut self, source: V) -> Supported<Values> {
        let from = source.operand(0).ty();
        let ty = self.module.types.leaf(source.ty().scalar())?;
        // A byte type is cast to and from a pointer.
        let opcode = match (source.opcode(), from.address_space(), source.ty().address_space()) {
            (Opcode::BitCast, Some(_), None) => Opcode::PtrToInt,
            (Opcode::BitCast, None, Some(_)) => Opcode::IntToPtr,
            (opcode, ..) => opcode,
        };
        let is_workgroup = Space::of_type(self.module.cx, ty) == Some(Space::Workgroup);
        if opcode == Opcode::IntToPtr && self.module.types.is_narrow_pointer(source.ty()) && !is_workgroup {
            return Err("a pointer made from an integer in an address space that is not 64 bits wide".into());
        }
        let firsts = self.lanes(source.operand(0))?;
        let seconds = self.lanes(source.operand(source.operand_count() - 1))?;
        let lane = |(first, second)| {
            Ok(match opcode {
                Opcode::ICmp => {
                    mem::Compare::build(&mut self.b, source.int_predicate().ok_or(COMPARISON)?, first, second)
                }
                Opcode::PtrToInt | Opcode::PtrToAddr => {
                    let address = self.pointer_to_int(first, from);
                    self.b.zext(address, ty)
                }
                Opcode::IntToPtr => {
                    let address = self.b.zext(first, Type::I64);
                    self.int_to_pointer(address, source.ty(), ty)
                }
                _ => self.cast_to(first, source.ty()),
            })
        };
        let lanes: Values = firsts.into_iter().zip(seconds).map(lane).collect::<Supported<_>>()?;
        self.join_lanes(source.ty(), &lanes)
    }
}
