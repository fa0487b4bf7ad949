//! LLVM's own intrinsics. Its verifier has checked their signatures.

use kopt_dialects::arith::{Cast, FastMath, FloatBinary, IntBinary, IntPredicate};
use kopt_dialects::idioms::{join, split};
use kopt_dialects::math::{self, Binary, IntUnary, Unary};
use kopt_dialects::num::{self, Checked, Function as Library};
use kopt_dialects::{Build, debug, idioms, mem};
use kopt_ir::{ApInt, Builder, OpDef, Type, Value, Values};

use super::Supported;
use super::floats::{Extreme, canonicalize, clamp_exponent, extreme_number};
use super::function::Function;
use super::source::{Ty, Val};

/// The prefixes, after `llvm.`, of intrinsics that a raising pass or a target knows better.
const VENDORS: [&str; 6] = ["nvvm.", "amdgcn.", "spv.", "x86.", "aarch64.", "ptx."];

/// Whether the importer replaces every call of `function`.
pub(super) fn is_translated<V: Val>(function: V) -> bool {
    let is_ours =
        |name: &str| !VENDORS.iter().any(|vendor| name.starts_with(vendor)) || lookup(name).is_some();
    function.is_intrinsic() && function.name().strip_prefix("llvm.").is_some_and(is_ours)
}

/// What an intrinsic becomes.
#[derive(Clone, Copy)]
enum Becomes {
    Nothing,
    /// Its first argument.
    Argument,
    Zero,
    /// An op that takes so many of its arguments, and has no property but flags.
    Op(&'static OpDef, usize),
    Library(Library),
    /// `minimumNumber` or `maximumNumber`.
    Number(Extreme),
    WithOverflow(Checked),
    Saturating(Checked),
    /// An integer, after this rounding.
    Rounded(Unary),
    /// A combination of all lanes.
    Reduction(&'static OpDef),
    Code(fn(&mut Builder, &[Value], Type) -> Value),
}

/// What the intrinsic `name`, without `llvm.` and its types, becomes.
fn lookup(name: &str) -> Option<Becomes> {
    use Becomes::*;
    let unary = |op: Unary| Op(op.def(), 1);
    let int = |op: IntBinary| Op(op.def(), 2);
    Some(match name {
        "lifetime.end"
        | "invariant.end"
        | "donothing"
        | "sideeffect"
        | "prefetch"
        | "fake.use"
        | "experimental.noalias.scope.decl"
        | "var.annotation"
        | "pseudoprobe"
        | "experimental.convergence.entry"
        | "experimental.convergence.loop"
        | "experimental.convergence.anchor" => Nothing,
        // What a processor does in a loop that waits, as in Rust's `spin_loop`.
        "x86.sse2.pause" | "aarch64.isb" => Nothing,
        "expect"
        | "expect.with.probability"
        | "annotation"
        | "ptr.annotation"
        | "launder.invariant.group"
        | "strip.invariant.group"
        | "ssa.copy"
        | "threadlocal.address" => Argument,
        "is.constant" | "invariant.start" | "allow.ubsan.check" | "allow.runtime.check" => Zero,
        // LLVM allows null where the frame cannot be identified.
        "returnaddress" | "frameaddress" => Zero,
        "objectsize" => Code(|b, args, ty| b.int(ty, if b.const_u64(args[1]) == Some(0) { -1 } else { 0 })),
        "ptrmask" => Code(mask_pointer),
        "experimental.cttz.elts" => Code(count_zero_lanes),

        "smax" => int(IntBinary::MaxSI),
        "smin" => int(IntBinary::MinSI),
        "umax" => int(IntBinary::MaxUI),
        "umin" => int(IntBinary::MinUI),
        "abs" => Op(IntUnary::AbsI.def(), 1),
        "ctlz" => Op(IntUnary::Ctlz.def(), 1),
        "cttz" => Op(IntUnary::Cttz.def(), 1),
        "ctpop" => Op(IntUnary::CtPop.def(), 1),
        "bswap" => Op(num::ByteSwap::DEF, 1),
        "bitreverse" => Op(num::BitReverse::DEF, 1),
        "fshl" => Op(num::FunnelLeft::DEF, 3),
        "fshr" => Op(num::FunnelRight::DEF, 3),
        "scmp" => Code(|b, args, ty| three_way(b, args, ty, IntPredicate::Slt)),
        "ucmp" => Code(|b, args, ty| three_way(b, args, ty, IntPredicate::Ult)),
        "sadd.with.overflow" => WithOverflow(Checked::AddS),
        "uadd.with.overflow" => WithOverflow(Checked::AddU),
        "ssub.with.overflow" => WithOverflow(Checked::SubS),
        "usub.with.overflow" => WithOverflow(Checked::SubU),
        "smul.with.overflow" => WithOverflow(Checked::MulS),
        "umul.with.overflow" => WithOverflow(Checked::MulU),
        "sadd.sat" => Saturating(Checked::AddS),
        "uadd.sat" => Saturating(Checked::AddU),
        "ssub.sat" => Saturating(Checked::SubS),
        "usub.sat" => Saturating(Checked::SubU),
        "sshl.sat" => Code(|b, args, _| shift_saturating(b, args, true)),
        "ushl.sat" => Code(|b, args, _| shift_saturating(b, args, false)),

        "fabs" => unary(Unary::AbsF),
        "sqrt" => unary(Unary::Sqrt),
        "floor" => unary(Unary::Floor),
        "ceil" => unary(Unary::Ceil),
        "trunc" => unary(Unary::Trunc),
        "round" => unary(Unary::Round),
        "rint" | "nearbyint" | "roundeven" => unary(Unary::RoundEven),
        "lround" | "llround" => Rounded(Unary::Round),
        "lrint" | "llrint" => Rounded(Unary::RoundEven),
        "sin" => unary(Unary::Sin),
        "cos" => unary(Unary::Cos),
        "tan" => unary(Unary::Tan),
        "asin" => unary(Unary::Asin),
        "acos" => unary(Unary::Acos),
        "atan" => unary(Unary::Atan),
        "sinh" => unary(Unary::Sinh),
        "cosh" => unary(Unary::Cosh),
        "tanh" => unary(Unary::Tanh),
        "exp" => unary(Unary::Exp),
        "exp2" => unary(Unary::Exp2),
        "log" => unary(Unary::Log),
        "log2" => unary(Unary::Log2),
        "log10" => unary(Unary::Log10),
        "sincos" => Op(math::SinCos::DEF, 1),
        "atan2" => Op(Binary::Atan2.def(), 2),
        "pow" => Op(Binary::PowF.def(), 2),
        "copysign" => Op(Binary::CopySign.def(), 2),
        "fma" => Op(math::Fma::DEF, 3),
        "minimumnum" => Number(Extreme::Minimum),
        "maximumnum" => Number(Extreme::Maximum),
        "canonicalize" => Code(|b, args, _| canonicalize(b, args[0])),
        "arithmetic.fence" => Code(fence_arithmetic),
        "minnum" => Op(FloatBinary::MinNumF.def(), 2),
        "maxnum" => Op(FloatBinary::MaxNumF.def(), 2),
        "minimum" => Op(FloatBinary::MinimumF.def(), 2),
        "maximum" => Op(FloatBinary::MaximumF.def(), 2),
        "exp10" => Library(num::Function::Exp10),
        "ldexp" => Code(|b, args, ty| {
            let exponent = clamp_exponent(b, args[1]);
            let op = num::Call::create(b, num::Function::Ldexp, &[args[0], exponent], &[ty]);
            b.result(*op)
        }),
        "frexp" => Library(num::Function::Frexp),
        "powi" => Code(integer_power),
        "fptosi.sat" => Code(|b, args, ty| num::ToIntSaturating::build(b, args[0], ty, true)),
        "fptoui.sat" => Code(|b, args, ty| num::ToIntSaturating::build(b, args[0], ty, false)),
        // `convert.from.fp16` and `convert.to.fp16`, whose last word looks like a type.
        "convert.from" => Code(|b, args, ty| {
            let half = b.bitcast(args[0], Type::F16);
            Cast::ExtF.build(b, half, ty)
        }),
        "convert.to" => Code(|b, args, ty| {
            let half = Cast::TruncF.build(b, args[0], Type::F16);
            b.bitcast(half, ty)
        }),
        "is.fpclass" => Code(is_in_classes),

        "vector.reduce.add" => Reduction(IntBinary::AddI.def()),
        "vector.reduce.mul" => Reduction(IntBinary::MulI.def()),
        "vector.reduce.and" => Reduction(IntBinary::AndI.def()),
        "vector.reduce.or" => Reduction(IntBinary::OrI.def()),
        "vector.reduce.xor" => Reduction(IntBinary::XOrI.def()),
        "vector.reduce.smax" => Reduction(IntBinary::MaxSI.def()),
        "vector.reduce.smin" => Reduction(IntBinary::MinSI.def()),
        "vector.reduce.umax" => Reduction(IntBinary::MaxUI.def()),
        "vector.reduce.umin" => Reduction(IntBinary::MinUI.def()),
        "vector.reduce.fadd" => Reduction(FloatBinary::AddF.def()),
        "vector.reduce.fmul" => Reduction(FloatBinary::MulF.def()),
        "vector.reduce.fmax" => Reduction(FloatBinary::MaxNumF.def()),
        "vector.reduce.fmin" => Reduction(FloatBinary::MinNumF.def()),
        "vector.reduce.fmaximum" => Reduction(FloatBinary::MaximumF.def()),
        "vector.reduce.fminimum" => Reduction(FloatBinary::MinimumF.def()),
        "vector.reverse" => Code(|b, args, ty| {
            let lanes: Values = split(b, args[0]).into_iter().rev().collect();
            join(b, ty, &lanes)
        }),
        "vector.interleave2" => Code(|b, args, ty| {
            let pairs = split(b, args[0]).into_iter().zip(split(b, args[1]));
            join(b, ty, &pairs.flat_map(<[Value; 2]>::from).collect::<Values>())
        }),
        _ => return None,
    })
}

/// `name` without `llvm.` and without the types at its end, each of which has a digit.
pub(super) fn base_name(name: &str) -> &str {
    let mut name = name.strip_prefix("llvm.").unwrap_or(name);
    let is_type = |word: &str| word.contains(|c: char| c.is_ascii_digit()) && !word.contains("interleave");
    while let Some((front, _)) = name.rsplit_once('.').filter(|&(_, last)| is_type(last)) {
        name = front;
    }
    name
}

impl<V: Val> Function<'_, '_, V> {
    pub(super) fn intrinsic(&mut self, call: V, full_name: &str) -> Supported<Values> {
        let name = base_name(full_name);
        let Some(becomes) = lookup(name) else { return self.special_intrinsic(call, name, full_name) };
        if let Becomes::Nothing = becomes {
            return Ok(Values::new());
        }
        // A result whose type has no counterpart could only be passed on, not computed.
        for leaf in self.module.types.leaves(call.ty())?.iter() {
            self.module.types.leaf(leaf.source)?;
        }
        let args = self.arguments(call)?;
        let types = self.module.types.flatten([call.ty()])?;
        let b = &mut self.b;
        let plain = |b: &mut Builder, def, args: &[Value], types: &[Type]| {
            let op = b.build_plain(def, args, types);
            call.fast_math().apply(b, op);
            b.results(op).to_vec()
        };
        let result = match becomes {
            Becomes::Nothing | Becomes::Argument => args[0],
            Becomes::Zero => b.zero(types[0]),
            Becomes::Op(def, count) => return Ok(plain(b, def, &args[..count], &types)),
            Becomes::Library(function) => {
                // The math library's exponents have 32 bits.
                let is_illegal = |ty: &Type| ty.scalar(b).int_width().is_some_and(|width| width != 32);
                if b.types(&args).iter().chain(&types).any(is_illegal) {
                    return Err(format!("the intrinsic '{full_name}'").into());
                }
                let op = num::Call::create(b, function, &args, &types);
                return Ok(b.results(*op).to_vec());
            }
            Becomes::Number(extreme) if call.fast_math().contains(FastMath::NSZ) => {
                let op =
                    if extreme == Extreme::Minimum { FloatBinary::MinNumF } else { FloatBinary::MaxNumF };
                return Ok(plain(b, op.def(), &args, &types));
            }
            Becomes::Number(extreme) => extreme_number(b, extreme, args[0], args[1]),
            Becomes::WithOverflow(kind) => {
                return Ok(num::WithOverflow::build(b, kind, args[0], args[1]).into_iter().collect());
            }
            Becomes::Saturating(kind) => num::Saturating::build(b, kind, args[0], args[1]),
            Becomes::Rounded(rounding) => {
                let whole = rounding.build(b, args[0]);
                num::ToIntSaturating::build(b, whole, types[0], true)
            }
            Becomes::Reduction(def) => {
                let lanes: Values = args.iter().flat_map(|&arg| split(b, arg)).collect();
                lanes[1..].iter().fold(lanes[0], |sum, &lane| plain(b, def, &[sum, lane], &types)[0])
            }
            Becomes::Code(build) => build(b, &args, types[0]),
        };
        Ok(Values::from_elem(result, 1))
    }

    pub(super) fn arguments(&mut self, call: V) -> Supported<Values> {
        call.arguments().map(|argument| self.value(argument)).collect()
    }

    /// Other memory than a large stack slot gains nothing from the marker.
    fn start_lifetime(&mut self, call: V) -> Supported<()> {
        let pointer = self.value(call.operand(0))?;
        let b = &mut self.b;
        let slot = b.def::<mem::Alloca>(mem::without_cast(b, pointer));
        if let Some(slot) = slot.filter(|slot| slot.size(b) >= mem::LifetimeStart::LEAST_BYTES) {
            let slot = slot.result(b);
            mem::LifetimeStart::build(b, slot);
        }
        Ok(())
    }

    /// The intrinsics that need more of the call than its operands.
    fn special_intrinsic(&mut self, call: V, name: &str, full_name: &str) -> Supported<Values> {
        match name {
            "memcpy" | "memcpy.inline" | "memmove" | "memset" | "memset.inline" => {
                self.transfer(call, name)?
            }
            "masked.load"
            | "masked.gather"
            | "masked.expandload"
            | "masked.store"
            | "masked.scatter"
            | "masked.compressstore" => {
                return self.masked_access(call, name);
            }
            "vector.deinterleave2" => {
                let lanes = self.lanes(call.operand(0))?;
                let mut halves = Values::new();
                for first in 0..2 {
                    let half: Values = lanes.iter().copied().skip(first as usize).step_by(2).collect();
                    halves.extend(self.join_lanes(call.ty().field(first), &half)?);
                }
                return Ok(halves);
            }
            "lifetime.start" => self.start_lifetime(call)?,
            "load.relative" => return self.relative_entry(call).map(|entry| Values::from_elem(entry, 1)),
            "trap" | "debugtrap" | "ubsantrap" => debug::raise(&mut self.b, "trap", ""),
            "assume" => {
                let condition = self.value(call.operand(0))?;
                if self.b.constant(condition).is_none() {
                    debug::Assume::build(&mut self.b, condition);
                }
            }
            "fmuladd" => {
                let args = self.arguments(call)?;
                let sum = idioms::multiply_add(&mut self.b, [args[0], args[1], args[2]], call.fast_math());
                return Ok(Values::from_elem(sum, 1));
            }
            "modf" => {
                let value = self.value(call.operand(0))?;
                return Ok(idioms::split_whole(&mut self.b, value).into_iter().collect());
            }
            "stacksave" => {
                let saved = super::dynamic_stack::save(&mut self.b);
                return Ok(Values::from_elem(self.cast_to(saved, call.ty()), 1));
            }
            "stackrestore" => {
                let saved = self.value(call.operand(0))?;
                let saved = self.b.cast_ptr(saved, mem::Space::Generic);
                super::dynamic_stack::restore(&mut self.b, saved);
            }
            "va_start" | "va_end" | "va_copy" => self.list_intrinsic(call, name)?,
            _ => return Err(format!("the intrinsic '{full_name}'").into()),
        }
        Ok(Values::new())
    }
}

/// Fusing or reassociating two ops takes the leave of both, so it is enough that the first has none.
fn fence_arithmetic(b: &mut Builder, args: &[Value], _: Type) -> Value {
    if let Some(op) = b.defining_op(args[0]) {
        (FastMath::of(b, op) - FastMath::REASSOC - FastMath::CONTRACT).apply(b, op);
    }
    num::Freeze::build(b, args[0])
}

/// The pointer keeps its object, as it would not through an integer. Its bits above a narrow mask stay.
fn mask_pointer(b: &mut Builder, args: &[Value], _: Type) -> Value {
    let address = mem::ToInt::build(b, args[0]);
    let cleared = b.not(args[1]);
    let cleared = b.zext(cleared, Type::I64);
    let cleared = b.andi(address, cleared);
    let change = b.subi(0, cleared);
    mem::Offset::build(b, args[0], change, false)
}

/// How many lanes come before the first that is not zero. Those after it do not count, even if they are poison.
fn count_zero_lanes(b: &mut Builder, args: &[Value], ty: Type) -> Value {
    let lanes = split(b, args[0]);
    let all = b.int(ty, lanes.len() as i64);
    lanes.into_iter().enumerate().rev().fold(all, |later, (position, lane)| {
        let is_zero = b.cmpi(IntPredicate::Eq, lane, 0);
        b.select(is_zero, later, position as i64)
    })
}

fn three_way(b: &mut Builder, args: &[Value], ty: Type, less: IntPredicate) -> Value {
    let is_less = b.cmpi(less, args[0], args[1]);
    let is_greater = b.cmpi(less, args[1], args[0]);
    let is_less = b.zext(is_less, ty);
    let is_greater = b.zext(is_greater, ty);
    b.subi(is_greater, is_less)
}

fn shift_saturating(b: &mut Builder, args: &[Value], signed: bool) -> Value {
    let value = args[0];
    let amount = args[1];
    let ty = b.ty(args[0]);
    let shifted = b.shli(value, amount);
    let (back, limit) = if signed {
        let width = ty.scalar(b).int_width().expect("an integer");
        let sign = b.shrsi(value, i64::from(width) - 1);
        let most = b.bits(ty, ApInt::signed_max(width));
        (b.shrsi(shifted, amount), b.xori(sign, most))
    } else {
        (b.shrui(shifted, amount), b.int(ty, -1))
    };
    let fits = b.cmpi(IntPredicate::Eq, back, value);
    b.select(fits, shifted, limit)
}

/// All lanes share the one exponent.
fn integer_power(b: &mut Builder, args: &[Value], ty: Type) -> Value {
    let lanes: Values =
        split(b, args[0]).into_iter().map(|lane| math::FPowI::build(b, lane, args[1])).collect();
    join(b, ty, &lanes)
}

fn is_in_classes(b: &mut Builder, args: &[Value], _: Type) -> Value {
    let classes = b.const_u64(args[1]).expect("an immediate argument");
    idioms::is_in_classes(b, args[0], classes as u32)
}
