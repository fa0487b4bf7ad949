//! The ops that compute numbers from numbers.

use kopt_dialects::arith::{self, Cast, FastMath, FloatBinary, IntBinary, Overflow};
use kopt_dialects::math::{self, IntUnary, Unary};
use kopt_dialects::num::{self, Checked, Estimate};
use kopt_ir::{Attachments, Member, Result, attach};

use crate::{EmitLlvm, Function};

pub(super) fn attach(to: &mut Attachments<dyn EmitLlvm>) {
    attach!(to, families IntBinary, FloatBinary, IntUnary, Unary, Cast);
    attach!(to, arith::CmpI, arith::CmpF, arith::Select, arith::MulSIExtended, arith::MulUIExtended);
    attach!(to, num::WithOverflow, num::Saturating, num::Approx);
    attach_direct(to);
}

/// Implements and attaches the interface for ops that are one instruction or one intrinsic.
macro_rules! direct {
    ($($op:ty => $write:ident($name:literal),)*) => {
        $(impl EmitLlvm for $op {
            fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
                $write(f, $name);
                Ok(())
            }
        })*

        fn attach_direct(to: &mut Attachments<dyn EmitLlvm>) {
            attach!(to, $($op),*);
        }
    };
}

direct! {
    arith::NegF => instruction("fneg"),
    arith::AddUIExtended => intrinsic("uadd.with.overflow"),
    math::Fma => intrinsic("fma"),
    math::CopySign => intrinsic("copysign"),
    num::Freeze => instruction("freeze"),
    num::FunnelLeft => intrinsic("fshl"),
    num::FunnelRight => intrinsic("fshr"),
    num::ByteSwap => intrinsic("bswap"),
    num::BitReverse => intrinsic("bitreverse"),
}

/// Writes the current op as an instruction whose operands share one type.
fn instruction(f: &mut Function<'_>, name: &str) {
    let operands = operands(f);
    f.define(format!("{name}{} {operands}", flags(f)));
}

/// Writes the current op as a call with the same operands.
fn intrinsic(f: &mut Function<'_>, name: &str) {
    call(f, name, "");
}

/// As [`intrinsic`], for one whose last argument says whether an edge case is poison. It is not.
fn total_intrinsic(f: &mut Function<'_>, name: &str) {
    call(f, name, ", i1 false");
}

fn call(f: &mut Function<'_>, name: &str, more: &str) {
    let args = f.typed_list(f.ir().operands(f.op())).join(", ");
    f.define(format!("call{} {} @llvm.{name}({args}{more})", flags(f), f.result_type()));
}

/// The operands of the current op, after the type that they share.
pub(super) fn operands(f: &mut Function<'_>) -> String {
    let operands = f.ir().operands(f.op());
    let texts: Vec<_> = (0..operands.len()).map(|position| f.isa().operand(f, position)).collect();
    format!("{} {}", f.ty(operands[0]), texts.join(", "))
}

/// The flags of the current op, each after a space. They have the same names in both IRs.
fn flags(f: &Function<'_>) -> String {
    let ir = f.ir();
    let op = f.op();
    let sets = [(FastMath::DEF, FastMath::of(ir, op).bits()), (Overflow::DEF, Overflow::of(ir, op).bits())];
    let mut text = String::new();
    for (def, set) in sets {
        for (keyword, _) in def.keywords.iter().filter(|(_, bit)| bit.is_power_of_two() && set & bit != 0) {
            text = text + " " + keyword;
        }
    }
    let is_exact = ir.family::<IntBinary>(op).is_some() && ir.named_attr(op, "isExact").is_some();
    text + if is_exact { " exact" } else { "" }
}

impl EmitLlvm for Member<IntBinary> {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        match self.kind {
            IntBinary::AddI => instruction(f, "add"),
            IntBinary::SubI => instruction(f, "sub"),
            IntBinary::MulI => instruction(f, "mul"),
            IntBinary::DivUI => instruction(f, "udiv"),
            IntBinary::DivSI => instruction(f, "sdiv"),
            IntBinary::RemUI => instruction(f, "urem"),
            IntBinary::RemSI => instruction(f, "srem"),
            IntBinary::AndI => instruction(f, "and"),
            IntBinary::OrI => instruction(f, "or"),
            IntBinary::XOrI => instruction(f, "xor"),
            IntBinary::ShLI => instruction(f, "shl"),
            IntBinary::ShRUI => instruction(f, "lshr"),
            IntBinary::ShRSI => instruction(f, "ashr"),
            IntBinary::MaxSI => intrinsic(f, "smax"),
            IntBinary::MaxUI => intrinsic(f, "umax"),
            IntBinary::MinSI => intrinsic(f, "smin"),
            IntBinary::MinUI => intrinsic(f, "umin"),
            IntBinary::CeilDivUI | IntBinary::CeilDivSI | IntBinary::FloorDivSI => {
                return Err(f.unsupported());
            }
        }
        Ok(())
    }
}

impl EmitLlvm for Member<FloatBinary> {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        match self.kind {
            FloatBinary::AddF => instruction(f, "fadd"),
            FloatBinary::SubF => instruction(f, "fsub"),
            FloatBinary::MulF => instruction(f, "fmul"),
            FloatBinary::DivF => instruction(f, "fdiv"),
            FloatBinary::MaximumF => intrinsic(f, "maximum"),
            FloatBinary::MinimumF => intrinsic(f, "minimum"),
            FloatBinary::MaxNumF => intrinsic(f, "maxnum"),
            FloatBinary::MinNumF => intrinsic(f, "minnum"),
            // LLVM's is inexact on GPUs.
            FloatBinary::RemF => return Err(f.unsupported()),
        }
        Ok(())
    }
}

impl EmitLlvm for Member<IntUnary> {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        match self.kind {
            IntUnary::AbsI => total_intrinsic(f, "abs"),
            IntUnary::Ctlz => total_intrinsic(f, "ctlz"),
            IntUnary::Cttz => total_intrinsic(f, "cttz"),
            IntUnary::CtPop => intrinsic(f, "ctpop"),
        }
        Ok(())
    }
}

impl EmitLlvm for Member<Unary> {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let name = match self.kind {
            Unary::AbsF => "fabs",
            Unary::Ceil => "ceil",
            Unary::Floor => "floor",
            Unary::Trunc => "trunc",
            Unary::RoundEven => "roundeven",
            Unary::Sqrt => "sqrt",
            _ => return Err(f.unsupported()),
        };
        intrinsic(f, name);
        Ok(())
    }
}

impl EmitLlvm for Member<Cast> {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let input = ir.operands(self.op)[0];
        let [from, to] = [input, ir.result(self.op)].map(|value| ir.ty(value).scalar(ir).scalar_width());
        let rounding = ir.cast::<arith::TruncF>(self.op).and_then(|it| it.rounding(ir));
        if !matches!(rounding, None | Some(arith::Rounding::NearestEven)) {
            return Err(f.unsupported());
        }
        let name = match self.kind {
            Cast::IndexCast | Cast::IndexCastUI if from == to => {
                f.set_result(f.value(input).to_owned());
                return Ok(());
            }
            Cast::IndexCast | Cast::IndexCastUI if from > to => "trunc",
            Cast::ExtUI | Cast::IndexCastUI => "zext",
            Cast::ExtSI | Cast::IndexCast => "sext",
            Cast::TruncI => "trunc",
            Cast::ExtF => "fpext",
            Cast::TruncF => "fptrunc",
            Cast::UIToFP => "uitofp",
            Cast::SIToFP => "sitofp",
            Cast::FPToUI => "fptoui",
            Cast::FPToSI => "fptosi",
            Cast::Bitcast => "bitcast",
        };
        let operand = operands(f);
        f.define(format!("{name}{} {operand} to {}", flags(f), f.result_type()));
        Ok(())
    }
}

impl EmitLlvm for arith::CmpI {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let operands = operands(f);
        f.define(format!("icmp {} {operands}", self.predicate(f.ir()).keyword()));
        Ok(())
    }
}

impl EmitLlvm for arith::CmpF {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let operands = operands(f);
        f.define(format!("fcmp{} {} {operands}", flags(f), self.predicate(f.ir()).keyword()));
        Ok(())
    }
}

impl EmitLlvm for arith::Select {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        f.define(format!("select {}", f.typed_list(f.ir().operands(**self)).join(", ")));
        Ok(())
    }
}

impl EmitLlvm for arith::MulSIExtended {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        extended_product(f, "sext");
        Ok(())
    }
}

impl EmitLlvm for arith::MulUIExtended {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        extended_product(f, "zext");
        Ok(())
    }
}

/// LLVM has no instruction for the high half of a product, but every back end knows this idiom.
fn extended_product(f: &mut Function<'_>, extend: &str) {
    let ir = f.ir();
    let operands = ir.operands(f.op());
    let width = ir.ty(operands[0]).scalar_width().unwrap_or(64);
    let narrow = f.ty(operands[0]);
    let wide = format!("i{}", 2 * width);
    let [a, b] = [0, 1].map(|side| f.compute(format!("{extend} {} to {wide}", f.typed(operands[side]))));
    let product = f.compute(format_args!("mul {wide} {a}, {b}"));
    let high = f.compute(format_args!("lshr {wide} {product}, {width}"));
    for (result, half) in ir.results(f.op()).iter().zip([product, high]) {
        let half = f.compute(format_args!("trunc {wide} {half} to {narrow}"));
        f.set(result, half);
    }
}

/// The intrinsic that reports overflow, and the one that saturates.
fn checked_intrinsics(kind: Checked) -> (&'static str, Option<&'static str>) {
    match kind {
        Checked::AddS => ("sadd.with.overflow", Some("sadd.sat")),
        Checked::AddU => ("uadd.with.overflow", Some("uadd.sat")),
        Checked::SubS => ("ssub.with.overflow", Some("ssub.sat")),
        Checked::SubU => ("usub.with.overflow", Some("usub.sat")),
        Checked::MulS => ("smul.with.overflow", None),
        Checked::MulU => ("umul.with.overflow", None),
    }
}

impl EmitLlvm for num::WithOverflow {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        intrinsic(f, checked_intrinsics(self.kind(f.ir())).0);
        Ok(())
    }
}

impl EmitLlvm for num::Saturating {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let name = checked_intrinsics(self.kind(f.ir())).1.ok_or_else(|| f.unsupported())?;
        intrinsic(f, name);
        Ok(())
    }
}

impl EmitLlvm for num::Approx {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let kind = self.kind(ir);
        let operand = ir.operands(**self)[0];
        let ty = f.ty(operand);
        let x = f.value(operand).to_owned();
        match (f.isa().estimate(kind, ir.ty(operand)), kind) {
            (Some(name), _) => f.define(format_args!("call {ty} @llvm.{name}({ty} {x})")),
            (None, Estimate::Rcp) => f.define(format_args!("fdiv {ty} 1.0, {x}")),
            (None, Estimate::Rsqrt) => {
                let root = f.compute(format_args!("call {ty} @llvm.sqrt({ty} {x})"));
                f.define(format_args!("fdiv {ty} 1.0, {root}"));
            }
            (None, _) => return Err(f.unsupported()),
        }
        Ok(())
    }
}
