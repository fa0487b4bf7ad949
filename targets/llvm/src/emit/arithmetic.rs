//! Constants, and the ops that compute numbers from numbers.

use kopt_dialects::arith::{self, Cast, FastMath, FloatBinary, IntBinary, Overflow};
use kopt_dialects::math::{self, IntUnary, Unary};
use kopt_dialects::num::{self, Checked, Estimate};
use kopt_dialects::target::Arch;
use kopt_dialects::{mem, ub, vector};
use kopt_ir::{ApInt, Op, Type};

use super::function::Function;

/// What LLVM has for an op whose operands go to it unchanged.
enum Direct {
    Instruction(&'static str),
    Intrinsic(&'static str),
    /// An intrinsic with a last argument that says whether an edge case is poison.
    DefinedIntrinsic(&'static str),
}

impl Function<'_, '_> {
    /// Writes `op` if it is one of these.
    pub(super) fn arithmetic(&mut self, op: Op) -> bool {
        let ir = self.ir;
        if let Some(constant) = self.constant(op) {
            self.set(ir.result(op), constant);
        } else if let Some(direct) = self.direct(op) {
            self.write_direct(op, direct);
        } else if let Some(cast) = ir.family(op) {
            return self.cast(op, cast);
        } else if let Some(compare) = ir.cast::<arith::CmpI>(op) {
            self.binary(op, &format!("icmp {}", compare.predicate(ir).keyword()));
        } else if let Some(compare) = ir.cast::<arith::CmpF>(op) {
            self.binary(op, &format!("fcmp{} {}", self.flags(op), compare.predicate(ir).keyword()));
        } else if ir.is::<arith::Select>(op) {
            self.define(op, format!("select {}", self.typed_list(ir.operands(op)).join(", ")));
        } else if ir.is::<arith::MulSIExtended>(op) {
            self.extended_product(op, "sext");
        } else if ir.is::<arith::MulUIExtended>(op) {
            self.extended_product(op, "zext");
        } else if let Some(approx) = ir.cast::<num::Approx>(op) {
            return self.estimate(op, approx.kind(ir));
        } else {
            return self.lanes(op);
        }
        true
    }

    fn constant(&self, op: Op) -> Option<String> {
        let ir = self.ir;
        if ir.is::<ub::Poison>(op) {
            return Some("poison".into());
        } else if ir.is::<mem::Undef>(op) {
            return Some("undef".into());
        }
        let value = ir.cast::<arith::Constant>(op)?.value(ir);
        let ty = ir.ty(ir.result(op));
        let Some(lanes) = ty.lanes(ir) else { return Some(number(ty, &value.splat_bits(ir)?)) };
        let dense = value.as_dense(ir)?;
        let ty = ty.scalar(ir);
        let lane = |lane| Some(format!("{} {}", self.type_name(ty), number(ty, &dense.element(ir, lane)?)));
        Some(format!("<{}>", (0..lanes).map(lane).collect::<Option<Vec<_>>>()?.join(", ")))
    }

    fn direct(&self, op: Op) -> Option<Direct> {
        use Direct::{DefinedIntrinsic, Instruction, Intrinsic};
        let ir = self.ir;
        if let Some(kind) = ir.family(op) {
            return int_binary(kind);
        } else if let Some(kind) = ir.family(op) {
            return float_binary(kind);
        } else if let Some(kind) = ir.family(op) {
            return float_unary(kind).map(Intrinsic);
        } else if let Some(kind) = ir.family(op) {
            return Some(match kind {
                IntUnary::AbsI => DefinedIntrinsic("abs"),
                IntUnary::Ctlz => DefinedIntrinsic("ctlz"),
                IntUnary::Cttz => DefinedIntrinsic("cttz"),
                IntUnary::CtPop => Intrinsic("ctpop"),
            });
        } else if let Some(checked) = ir.cast::<num::WithOverflow>(op) {
            return Some(Intrinsic(checked_intrinsics(checked.kind(ir)).0));
        } else if let Some(saturating) = ir.cast::<num::Saturating>(op) {
            return checked_intrinsics(saturating.kind(ir)).1.map(Intrinsic);
        }
        let others = [
            (arith::NegF::DEF, Instruction("fneg")),
            (num::Freeze::DEF, Instruction("freeze")),
            (arith::AddUIExtended::DEF, Intrinsic("uadd.with.overflow")),
            (math::Fma::DEF, Intrinsic("fma")),
            (math::CopySign::DEF, Intrinsic("copysign")),
            (num::FunnelLeft::DEF, Intrinsic("fshl")),
            (num::FunnelRight::DEF, Intrinsic("fshr")),
            (num::ByteSwap::DEF, Intrinsic("bswap")),
            (num::BitReverse::DEF, Intrinsic("bitreverse")),
        ];
        others.into_iter().find(|other| std::ptr::eq(other.0, ir.op_def(op))).map(|other| other.1)
    }

    fn write_direct(&mut self, op: Op, direct: Direct) {
        let flags = self.flags(op);
        let (name, last) = match direct {
            Direct::Instruction(name) => return self.binary(op, &format!("{name}{flags}")),
            Direct::Intrinsic(name) => (name, ""),
            Direct::DefinedIntrinsic(name) => (name, ", i1 false"),
        };
        let ty = self.result_type(&self.ir.result_types(op));
        let args = self.typed_list(self.ir.operands(op));
        self.define(op, format_args!("call{flags} {ty} @llvm.{name}({}{last})", args.join(", ")));
    }

    /// Writes an instruction whose operands share one type.
    pub(super) fn binary(&mut self, op: Op, name: &str) {
        let operands = self.ir.operands(op);
        let hidden = self.hide_wrapping(op);
        let mut values: Vec<_> = operands.iter().map(|&value| self.value(value)).collect();
        values[0] = hidden.as_deref().unwrap_or(values[0]);
        self.define(op, format!("{name} {} {}", self.ty(operands[0]), values.join(", ")));
    }

    /// The flags of `op`, each after a space. They have the same names in both IRs.
    fn flags(&self, op: Op) -> String {
        let ir = self.ir;
        let sets =
            [(FastMath::DEF, FastMath::of(ir, op).bits()), (Overflow::DEF, Overflow::of(ir, op).bits())];
        let mut text = String::new();
        for (def, set) in sets {
            for (keyword, _) in def.keywords.iter().filter(|(_, bit)| bit.is_power_of_two() && set & bit != 0)
            {
                text = text + " " + keyword;
            }
        }
        let is_exact = ir.family::<IntBinary>(op).is_some() && ir.named_attr(op, "isExact").is_some();
        text + if is_exact { " exact" } else { "" }
    }

    fn cast(&mut self, op: Op, cast: Cast) -> bool {
        let ir = self.ir;
        let input = ir.operands(op)[0];
        let result = ir.result(op);
        let [from, to] = [input, result].map(|value| ir.ty(value).scalar(ir).scalar_width());
        let name = match cast {
            Cast::IndexCast | Cast::IndexCastUI if from == to => {
                self.set(result, self.value(input).to_owned());
                return true;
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
        let value = self.hide_wrapping(op).unwrap_or_else(|| self.value(input).to_owned());
        self.define(
            op,
            format!("{name}{} {} {value} to {}", self.flags(op), self.ty(input), self.ty(result)),
        );
        let rounding = ir.cast::<arith::TruncF>(op).and_then(|it| it.rounding(ir));
        matches!(rounding, None | Some(arith::Rounding::NearestEven))
    }

    /// LLVM has no instruction for the high half of a product, but every back end knows this idiom.
    fn extended_product(&mut self, op: Op, extend: &str) {
        let operands = self.ir.operands(op);
        let results = self.ir.results(op);
        let width = self.ir.ty(operands[0]).scalar_width().unwrap_or(64);
        let narrow = self.ty(operands[0]);
        let wide = format!("i{}", 2 * width);
        let [a, b] =
            [0, 1].map(|side| self.compute(format!("{extend} {} to {wide}", self.typed(operands[side]))));
        let product = self.compute(format_args!("mul {wide} {a}, {b}"));
        let high = self.compute(format_args!("lshr {wide} {product}, {width}"));
        for (result, half) in results.iter().zip([product, high]) {
            let half = self.compute(format_args!("trunc {wide} {half} to {narrow}"));
            self.set(result, half);
        }
    }

    fn estimate(&mut self, op: Op, kind: Estimate) -> bool {
        let operand = self.ir.operands(op)[0];
        let ty = self.ty(operand);
        let mut x = self.value(operand).to_owned();
        let suffix = if self.ir.ty(operand) == Type::F64 { 'd' } else { 'f' };
        let name = match (self.arch, kind) {
            (Arch::Cuda, Estimate::Rcp) => format!("nvvm.rcp.approx.ftz.{suffix}"),
            (Arch::Cuda, Estimate::Rsqrt) => format!("nvvm.rsqrt.approx.ftz.{suffix}"),
            (Arch::Cuda, Estimate::Exp2) => "nvvm.ex2.approx.ftz.f32".into(),
            (Arch::Cuda, Estimate::Log2) => "nvvm.lg2.approx.ftz.f".into(),
            (Arch::Cuda, Estimate::Sin) => "nvvm.sin.approx.ftz.f".into(),
            (Arch::Cuda, Estimate::Cos) => "nvvm.cos.approx.ftz.f".into(),
            (Arch::Amdgpu, Estimate::Rcp) => "amdgcn.rcp".into(),
            (Arch::Amdgpu, Estimate::Rsqrt) => "amdgcn.rsq".into(),
            (Arch::Amdgpu, Estimate::Exp2) => "amdgcn.exp2".into(),
            (Arch::Amdgpu, Estimate::Log2) => "amdgcn.log".into(),
            // The back end turns these into its instructions, which count in turns.
            (Arch::Amdgpu, Estimate::Sin) => "sin".into(),
            (Arch::Amdgpu, Estimate::Cos) => "cos".into(),
            (_, Estimate::Rcp | Estimate::Rsqrt) => {
                if kind == Estimate::Rsqrt {
                    x = self.compute(format_args!("call {ty} @llvm.sqrt({ty} {x})"));
                }
                self.define(op, format_args!("fdiv {ty} 1.0, {x}"));
                return true;
            }
            _ => return false,
        };
        self.define(op, format_args!("call {ty} @llvm.{name}({ty} {x})"));
        true
    }

    /// Vectors are only taken apart after a load and put together before a store.
    fn lanes(&mut self, op: Op) -> bool {
        let ir = self.ir;
        if let Some(extract) = ir.cast::<vector::Extract>(op)
            && let (&[lane], []) = (extract.static_position(ir), extract.dynamic_position(ir))
        {
            self.define(op, format!("extractelement {}, i64 {lane}", self.typed(extract.source(ir))));
        } else if let Some(lanes) = vector::scalar_lanes(ir, op) {
            let ty = self.ty(ir.result(op));
            let mut vector = "poison".to_owned();
            for (lane, element) in self.typed_list(&lanes).iter().enumerate() {
                vector = self.compute(format_args!("insertelement {ty} {vector}, {element}, i64 {lane}"));
            }
            self.set(ir.result(op), vector);
        } else {
            return false;
        }
        true
    }
}

/// A constant of a scalar type. Floats are written as their bits, which keeps every NaN as it is.
fn number(ty: Type, bits: &ApInt) -> String {
    match ty {
        Type::F16 => format!("0xH{:04X}", bits.low_u64()),
        Type::BF16 => format!("0xR{:04X}", bits.low_u64()),
        Type::F32 => format!("bitcast (i32 {} to float)", bits.low_u64()),
        Type::F64 => format!("0x{:016X}", bits.low_u64()),
        _ => bits.to_signed().to_string(),
    }
}

fn int_binary(kind: IntBinary) -> Option<Direct> {
    use Direct::{Instruction, Intrinsic};
    Some(match kind {
        IntBinary::AddI => Instruction("add"),
        IntBinary::SubI => Instruction("sub"),
        IntBinary::MulI => Instruction("mul"),
        IntBinary::DivUI => Instruction("udiv"),
        IntBinary::DivSI => Instruction("sdiv"),
        IntBinary::RemUI => Instruction("urem"),
        IntBinary::RemSI => Instruction("srem"),
        IntBinary::AndI => Instruction("and"),
        IntBinary::OrI => Instruction("or"),
        IntBinary::XOrI => Instruction("xor"),
        IntBinary::ShLI => Instruction("shl"),
        IntBinary::ShRUI => Instruction("lshr"),
        IntBinary::ShRSI => Instruction("ashr"),
        IntBinary::MaxSI => Intrinsic("smax"),
        IntBinary::MaxUI => Intrinsic("umax"),
        IntBinary::MinSI => Intrinsic("smin"),
        IntBinary::MinUI => Intrinsic("umin"),
        IntBinary::CeilDivUI | IntBinary::CeilDivSI | IntBinary::FloorDivSI => return None,
    })
}

fn float_binary(kind: FloatBinary) -> Option<Direct> {
    use Direct::{Instruction, Intrinsic};
    Some(match kind {
        FloatBinary::AddF => Instruction("fadd"),
        FloatBinary::SubF => Instruction("fsub"),
        FloatBinary::MulF => Instruction("fmul"),
        FloatBinary::DivF => Instruction("fdiv"),
        FloatBinary::MaximumF => Intrinsic("maximum"),
        FloatBinary::MinimumF => Intrinsic("minimum"),
        FloatBinary::MaxNumF => Intrinsic("maxnum"),
        FloatBinary::MinNumF => Intrinsic("minnum"),
        // LLVM's is inexact on GPUs.
        FloatBinary::RemF => return None,
    })
}

fn float_unary(kind: Unary) -> Option<&'static str> {
    Some(match kind {
        Unary::AbsF => "fabs",
        Unary::Ceil => "ceil",
        Unary::Floor => "floor",
        Unary::Trunc => "trunc",
        Unary::RoundEven => "roundeven",
        Unary::Sqrt => "sqrt",
        _ => return None,
    })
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
