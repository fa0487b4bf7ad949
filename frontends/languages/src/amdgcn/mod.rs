//! AMD's intrinsics, `llvm.amdgcn.*`, and its device library, `__ocml_*` and `__ockl_*`.

mod images;
mod launch_records;

use kopt_dialects::Build;
use kopt_dialects::arith::{FloatBinary, FloatPredicate, IntPredicate, Rounding};
use kopt_dialects::gpu::{self, BroadcastKind, Dim, GridId};
use kopt_dialects::math::{IntUnary, Unary};
use kopt_dialects::subgroup::{self, ShuffleMode, VoteKind};
use kopt_dialects::target::Arch;
use kopt_ir::{Builder, Type, Value};

use crate::Arg::{Data, Floats};
use crate::numbers::conversions::{Number, convert};
use crate::numbers::float_library::{float_function, fraction_above, native_function};
use crate::numbers::floats::{flush, reciprocal, split_exponent};
use crate::numbers::integer_library::{integer_function, product_of_24_bits};
use crate::numbers::rounding::{self, rounding};
use crate::values::barrier_of_survivors;
use crate::{Arg, Language, Rule, opencl, printf};

pub(crate) static LANGUAGE: Language = Language::new(lookup).with_intrinsics(PREFIX, Arch::Amdgpu);

const PREFIX: &str = "llvm.amdgcn.";

fn lookup(name: &str) -> Option<Rule> {
    if let Some(name) = name.strip_prefix(PREFIX) {
        intrinsic(name)
    } else if let Some(name) = name.strip_prefix("__ocml_") {
        math_library(name)
    } else {
        kernel_library(name.strip_prefix("__ockl_")?)
    }
}

fn intrinsic(name: &str) -> Option<Rule> {
    let id = |id: GridId, dim| Dim::from_keyword(dim).map(|dim| Rule::new([], move |c, []| id.build(c, dim)));
    let words: Vec<_> = name.split('.').collect();
    Some(match words[..] {
        ["workitem", "id", dim] => id(GridId::ThreadId, dim)?,
        ["workgroup", "id", dim] => id(GridId::BlockId, dim)?,
        ["implicitarg", "ptr", ..] => Rule::new([], |c, []| launch_records::implicit_arguments(c)),
        ["dispatch", "ptr", ..] => Rule::new([], |c, []| launch_records::dispatch_packet(c)),
        ["s", "barrier"] => Rule::new([], |c, []| {
            barrier_of_survivors(c);
        }),
        ["wave", "barrier"] => Rule::new([], |c, []| {
            subgroup::Barrier::build(c, None);
        }),
        ["s", "waitcnt" | "sleep" | "nop" | "setprio"] | ["sched", ..] | ["iglp", "opt"] => Rule::ignored(),
        ["wavefrontsize"] => Rule::new([], |c, []| gpu::SubgroupSize::build(c)),
        ["mbcnt", "lo"] => lanes_below(0),
        ["mbcnt", "hi"] => lanes_below(32),
        ["ballot", _] => Rule::new([Arg::BOOL], |c, [condition]| subgroup::Ballot::build(c, condition, None)),
        ["readfirstlane", ..] => Rule::new([Data], |c, [value]| {
            gpu::SubgroupBroadcast::build(c, value, None, BroadcastKind::FirstActiveLane)
        }),
        ["readlane", ..] => Rule::new([Data, Arg::I32], |c, [value, lane]| {
            subgroup::Shuffle::build(c, ShuffleMode::Index, value, lane, None)
        }),
        ["frexp", "mant", _] => Rule::new([Floats], |c, [x]| split_exponent(c, x)[0]),
        ["frexp", "exp", ..] => Rule::new([Floats], |c, [x]| split_exponent(c, x)[1]),
        _ => emulated(&words)?.when(|c| !c.is_for(Arch::Amdgpu)),
    })
}

/// The rule for an instruction that takes several portable ops, and so stays itself on AMD's chips.
fn emulated(words: &[&str]) -> Option<Rule> {
    // In `f32` these take subnormal arguments and results for zero, whatever the mode.
    let flushing = |compute: fn(&mut Builder, Value) -> Value| {
        Rule::new([Floats], move |c, [x]| {
            if c.ty(x) != Type::F32 {
                return compute(c, x);
            }
            let x = flush(c, x);
            let result = compute(c, x);
            flush(c, result)
        })
    };
    Some(match *words {
        ["ds", "bpermute"] => {
            Rule::new([Arg::I32; 2], |c, [address, value]| permute_backward(c, address, value))
        }
        ["rcp", _] => flushing(reciprocal),
        ["sqrt", _] => flushing(|b, x| Unary::Sqrt.build(b, x)),
        ["rsq", _] => flushing(|b, x| Unary::Rsqrt.build(b, x)),
        ["exp2", _] => flushing(|b, x| Unary::Exp2.build(b, x)),
        ["log", _] => flushing(|b, x| Unary::Log2.build(b, x)),
        ["fract", _] => Rule::new([Floats], |c, [x]| {
            let floor = Unary::Floor.build(c, x);
            fraction_above(c, x, floor)
        }),
        ["fmed3", _] => Rule::new([Floats; 3], |c, args| median(c, args)),
        ["mul", kind @ ("i24" | "u24"), ..] => {
            let signed = kind == "i24";
            Rule::new([Arg::I32; 2], move |c, factors| {
                let ty = if c.result_type == Type::I64 { Type::I64 } else { Type::I32 };
                let [x, y] = factors.map(|factor| c.zext(factor, ty));
                product_of_24_bits(c, x, y, signed)
            })
        }
        _ => return None,
    })
}

/// The `value` of the lane that has the byte `address`, or 0 if that lane takes no part.
fn permute_backward(b: &mut Builder, address: Value, value: Value) -> Value {
    let lane = b.shrui(address, 2);
    let size = gpu::SubgroupSize::build(b);
    let size = b.zext(size, Type::I32);
    let lane = b.remui(lane, size);
    let always = b.bool(true);
    let active = subgroup::Ballot::build(b, always, None);
    let read = subgroup::Shuffle::build(b, ShuffleMode::Index, value, lane, None);
    let lane = b.zext(lane, Type::I64);
    let bit = b.shrui(active, lane);
    let is_active = b.zext(bit, Type::I1);
    b.select(is_active, read, 0)
}

/// The middle one of three; with a NaN among them, the least of the others.
fn median(b: &mut Builder, [x, y, z]: [Value; 3]) -> Value {
    let low = FloatBinary::MinNumF.build(b, x, y);
    let high = FloatBinary::MaxNumF.build(b, x, y);
    let capped = FloatBinary::MinNumF.build(b, high, z);
    let middle = FloatBinary::MaxNumF.build(b, low, capped);
    let least = FloatBinary::MinNumF.build(b, low, z);
    let [first, second] = [x, z].map(|other| b.cmpf(FloatPredicate::Uno, other, y));
    let has_nan = b.ori(first, second);
    b.select(has_nan, least, middle)
}

/// `__ocml_<name>_<type>`
fn math_library(name: &str) -> Option<Rule> {
    let (name, ty) = name.rsplit_once('_')?;
    if let Some((mode, to)) = name.strip_prefix("cvt").and_then(|rest| rest.split_once('_')) {
        let (from, to) = (number(ty)?, number(to)?);
        let mode = if mode.is_empty() { Rounding::NearestEven } else { rounding(mode)? };
        return Some(Rule::new([Arg::Of(from.ty)], move |c, [x]| convert(c, x, from.signed, to, mode)));
    }
    match name.rsplit_once('_') {
        Some(("native", name)) => native_function(name),
        Some((name, suffix)) if let Some(mode) = rounding(suffix) => rounding::function(name, mode),
        _ => float_function(name),
    }
}

fn number(word: &str) -> Option<Number> {
    let types =
        [("f16", Type::F16), ("f32", Type::F32), ("f64", Type::F64), ("32", Type::I32), ("64", Type::I64)];
    let (_, ty) = types.into_iter().find(|(name, _)| *name == word.trim_start_matches(['s', 'u']))?;
    Some(Number { ty, signed: !word.starts_with('u') })
}

/// `__ockl_<name>`
fn kernel_library(name: &str) -> Option<Rule> {
    let vote = |kind| {
        Rule::new([Arg::I32], move |c, [predicate]| {
            let holds = c.cmpi(IntPredicate::Ne, predicate, 0);
            subgroup::Vote::build(c, kind, holds, None)
        })
    };
    match name {
        "wfany_i32" => Some(vote(VoteKind::Any)),
        "wfall_i32" => Some(vote(VoteKind::All)),
        "lane_u32" => Some(Rule::new([], |c, []| gpu::LaneId::build(c))),
        // HIP's `assert` prints its message so, and traps.
        "fprintf_stderr_begin" | "printf_begin" => Some(Rule::ignored()),
        "printf_append_args"
        | "printf_append_string_n"
        | "fprintf_append_args"
        | "fprintf_append_string_n" => Some(printf::hostcall()),
        _ if let Some(name) = name.strip_prefix("image_") => images::lookup(name),
        _ if name.starts_with("get_") => opencl::work_item_function(name),
        _ => {
            let (name, ty) = name.rsplit_once('_')?;
            integer_function(name, ty.starts_with('i'))
        }
    }
}

/// `mbcnt`: adds the bits of a mask of 32 lanes, from lane `first` on, that are below this lane.
fn lanes_below(first: i64) -> Rule {
    Rule::new([Arg::I32; 2], move |c, [mask, addend]| {
        let lane = gpu::LaneId::build(c);
        let lane = c.zext(lane, Type::I64);
        let own = c.shli(1, lane);
        let below = c.subi(own, 1);
        let below = c.shrui(below, first);
        let below = c.zext(below, Type::I32);
        let counted = c.andi(below, mask);
        let count = IntUnary::CtPop.build(c, counted);
        c.addi(count, addend)
    })
}
