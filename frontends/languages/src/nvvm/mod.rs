//! NVIDIA's intrinsics, whose names start with `llvm.nvvm.`.

mod assembly;
mod warps;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use kopt_dialects::arith::{FloatBinary, IntPredicate};
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::gpu::{self, Dim, GridId, ReduceKind};
use kopt_dialects::target::{self, Arch, Target};
use kopt_dialects::{Build, idioms, mem};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Result, Type, Values, pass};

use crate::conversions::{Number, conversion, rounding};
use crate::libdevice::{self, half_of_double, join_double, permute_bytes, to_half_bits};
use crate::math_library::{fast_function, float_function, integer_function};
use crate::raise::{Family, raise_calls};
use crate::rule::{Rule, ignored, rule, same_op};

/// Raises NVVM intrinsics, libdevice's functions and simple inline PTX. Other intrinsics become
/// `target.intrinsic cuda`.
///
/// Code that uses warps gets 32 lanes: half of a subgroup of 64, or else a target whose subgroup size is
/// set to 32.
#[pass("raise-nvvm", on = Module)]
pub(crate) struct RaiseNvvm {}

impl Pass for RaiseNvvm {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let target = Target::of(module, cx).ok();
        let size = target.as_ref().and_then(|target| target.subgroup_size);
        let uses_warps = AtomicBool::new(false);
        let intrinsic = |name: &str| {
            let of_warps = warps::lookup(name, size).inspect(|_| uses_warps.store(true, Relaxed));
            of_warps.or_else(|| lookup(name))
        };
        let lookup = |name: &str| match name.strip_prefix("llvm.nvvm.") {
            Some(name) => intrinsic(name),
            None if name == "__nvvm_reflect" => lookup("reflect"),
            None => libdevice::lookup(name.strip_prefix("__nv_")?),
        };
        raise_calls(module, cx, &Family { lookup: &lookup, intrinsics: Some(("llvm.nvvm.", Arch::Cuda)) })?;
        assembly::raise(module, cx, &intrinsic)?;
        if let Some(mut target) = target.filter(|_| size.is_none() && uses_warps.load(Relaxed)) {
            target.subgroup_size = Some(warps::LANES);
            target.attach(module);
        }
        Ok(())
    }
}

/// The rule for `llvm.nvvm.<name>`, unless it concerns warps.
fn lookup(name: &str) -> Option<Rule> {
    let words: Vec<_> = name.split('.').filter(|&word| word != "ftz").collect();
    let fence = |ordering, scope| {
        rule("", move |c, _| {
            atomic::Fence::build(c, ordering, scope);
        })
    };
    Some(match words[..] {
        ["read", "ptx", "sreg", register, dim] => {
            let ids = [
                ("tid", GridId::ThreadId),
                ("ntid", GridId::BlockDim),
                ("ctaid", GridId::BlockId),
                ("nctaid", GridId::GridDim),
            ];
            let (_, id) = ids.into_iter().find(|(name, _)| *name == register)?;
            let dim = Dim::from_keyword(dim)?;
            rule("", move |c, _| id.build(c, dim))
        }
        ["read", "ptx", "sreg", "warpsize"] => rule("", |c, _| c.int(Type::I32, warps::LANES.into())),
        ["barrier0"] => rule("", |c, _| barrier(c, false)),
        // Only work-items that reach the same op meet at ours, which barriers with numbers need not.
        ["barrier", "cta", "sync", "aligned", "all"] | ["barrier", "cta", "sync", "all"] => {
            let unaligned = words[3] != "aligned";
            rule("w", move |c, x| (c.const_u64(x[0])? == 0).then(|| barrier(c, unaligned)))
        }
        ["barrier0", kind] => counting_barrier("w", kind)?,
        ["barrier", "cta", "red", kind, .., "all"] => counting_barrier("wb", kind)?,
        ["membar", level] | ["fence", "sc", level] => fence(Ordering::SeqCst, scope(level)?),
        ["fence", "acq_rel", level] => fence(Ordering::AcqRel, scope(level)?),
        ["atomic", operation, "gen", kind, level, ..] => scoped_atomic(operation, kind, scope(level)?)?,
        ["ldu" | "ldg", "global", ..] => rule("pw", |c, x| {
            let align = c.const_u64(x[1]).filter(|align| align.is_power_of_two())?;
            let ty = c.ty;
            mem::size_of(c, ty)?;
            let load = mem::Load::create(c, x[0], ty, align);
            load.set_flags(c, mem::Access::INVARIANT);
            Some(load.result(c))
        }),
        ["exit"] => rule("", |c, _| {
            let text = c.ident("exit;");
            let constraints = c.ident("");
            target::Asm::create(c, Arch::Cuda, text, constraints, &[], &[], false);
        }),
        // libdevice asks how it is compiled: with exact division and roots, and without flushing to zero.
        ["reflect"] => rule("p", |c, x| {
            let answer = match &c.string_at(x[0])?[..] {
                b"__CUDA_PREC_DIV" | b"__CUDA_PREC_SQRT" => 1,
                b"__CUDA_ARCH" => 700,
                _ => 0,
            };
            Some(c.int(Type::I32, answer))
        }),
        ["nanosleep"] | ["prefetch" | "prefetchu", ..] => ignored(),

        ["prmt"] => rule("www", |c, x| permute_bytes(c, x[0], x[1], x[2])),
        ["idp4a", first, second] => dot_of_bytes([first == "s", second == "s"]),
        [name @ ("mulhi" | "mul24" | "sad"), ty] => integer_function(name, !ty.starts_with('u'))?,
        ["d2i", "hi"] => half_of_double(32),
        ["d2i", "lo"] => half_of_double(0),
        ["lohi", "i2d"] => rule("ww", |c, x| join_double(c, x[0], x[1])),
        ["f2h", "rn"] => rule("F", |c, x| to_half_bits(c, x[0])),
        [types, mode] if rounding(mode).is_some() => {
            let (from, to) = types.split_once('2')?;
            conversion(number(from)?, number(to)?, rounding(mode)?)
        }
        ["add", "rn", _] => same_op("FF", FloatBinary::AddF.def()),
        ["mul", "rn", _] => same_op("FF", FloatBinary::MulF.def()),
        ["div", "rn", _] => float_function("divide")?,
        ["div", "approx" | "full", ..] => fast_function("divide")?,
        ["ex2", "approx", _] => fast_function("exp2")?,
        ["lg2", "approx", _] => fast_function("log2")?,
        [name @ ("sin" | "cos" | "tanh" | "rcp" | "sqrt" | "rsqrt"), "approx", _] => fast_function(name)?,
        [name @ ("fma" | "rcp" | "sqrt"), "rn", _] => float_function(name)?,
        [name @ ("fmin" | "fmax" | "fabs" | "floor" | "ceil" | "trunc" | "sqrt" | "saturate"), _] => {
            float_function(name)?
        }
        ["round", _] => float_function("rint")?,
        _ => return None,
    })
}

fn number(word: &str) -> Option<Number> {
    match word {
        "f" => Some(Number::signed(Type::F32)),
        "d" => Some(Number::signed(Type::F64)),
        "i" => Some(Number::signed(Type::I32)),
        "ui" => Some(Number::unsigned(Type::I32)),
        "ll" => Some(Number::signed(Type::I64)),
        "ull" => Some(Number::unsigned(Type::I64)),
        _ => None,
    }
}

fn scope(level: &str) -> Option<Scope> {
    match level {
        "cta" => Some(Scope::Workgroup),
        "gl" | "gpu" => Some(Scope::Device),
        "sys" => Some(Scope::System),
        _ => None,
    }
}

fn barrier(b: &mut Builder, unaligned: bool) {
    let barrier = gpu::Barrier::create(b);
    barrier.set_allows_exits(b, true);
    barrier.set_unaligned(b, unaligned);
}

/// `__syncthreads_count`, `_and` or `_or`, whose condition is its last argument.
fn counting_barrier(pattern: &'static str, kind: &str) -> Option<Rule> {
    let kinds = [("popc", ReduceKind::Add), ("and", ReduceKind::And), ("or", ReduceKind::Or)];
    let (_, kind) = kinds.into_iter().find(|(name, _)| *name == kind)?;
    Some(rule(pattern, move |c, x| {
        let holds = c.cmpi(IntPredicate::Ne, x[x.len() - 1], 0);
        let holds = c.zext(holds, Type::I32);
        gpu::Barrier::build(c);
        gpu::AllReduce::build(c, holds, Some(kind), true)
    }))
}

fn scoped_atomic(operation: &str, operand: &str, scope: Scope) -> Option<Rule> {
    let kind = match operation {
        "cas" => {
            return Some(rule("pII", move |c, x| {
                atomic::Cas::build(c, x[0], x[1], x[2], Ordering::Relaxed, scope)[0]
            }));
        }
        "add" if operand == "f" => RmwKind::AddF,
        "exch" => RmwKind::Exchange,
        "max" => RmwKind::MaxS,
        "min" => RmwKind::MinS,
        "inc" => RmwKind::IncWrap,
        "dec" => RmwKind::DecWrap,
        _ => RmwKind::from_keyword(operation)?,
    };
    let pattern = if kind.is_float() { "pF" } else { "pI" };
    Some(rule(pattern, move |c, x| atomic::Rmw::build(c, kind, x[0], x[1], Ordering::Relaxed, scope)))
}

/// The sum of the third argument and of the products of the bytes of the first two.
fn dot_of_bytes(signed: [bool; 2]) -> Rule {
    rule("www", move |c, x| {
        let bytes = Type::vector(c, 4, Type::I8);
        let [lhs, rhs] = [0, 1].map(|side| -> Values {
            let bytes = idioms::reinterpret(c, x[side], bytes);
            let widen = |c: &mut Builder, byte| {
                if signed[side] { c.sext(byte, Type::I32) } else { c.zext(byte, Type::I32) }
            };
            idioms::split(c, bytes).into_iter().map(|byte| widen(c, byte)).collect()
        });
        lhs.into_iter().zip(rhs).fold(x[2], |sum, (lhs, rhs)| {
            let product = c.muli(lhs, rhs);
            c.addi(sum, product)
        })
    })
}
