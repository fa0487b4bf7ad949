//! AMD's intrinsics, `llvm.amdgcn.*`, and its device library, `__ocml_*` and `__ockl_*`.

use kopt_dialects::arith::{FloatBinary, IntPredicate, Rounding};
use kopt_dialects::gpu::{self, BroadcastKind, Dim, GridId};
use kopt_dialects::math::{self, IntUnary};
use kopt_dialects::subgroup::{self, ShuffleMode, VoteKind};
use kopt_dialects::target::Arch;
use kopt_dialects::{Build, mem};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Result, Type, Value, pass};

use crate::conversions::{Number, conversion, rounding};
use crate::math_library::{
    fast_function, float_function, integer_function, split_exponent, split_floor, with_second,
};
use crate::raise::{Family, raise_calls};
use crate::rule::{Rule, ignored, rule};
use crate::values::grid_value;
use crate::{opencl, printf};

/// Raises AMDGCN intrinsics and the functions of AMD's device library. Other intrinsics become
/// `target.intrinsic amdgpu`. A wavefront is a subgroup, of whatever size the target has.
#[pass("raise-amdgcn", on = Module)]
pub(crate) struct RaiseAmdgcn {}

impl Pass for RaiseAmdgcn {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let lookup = |name: &str| {
            let of_library = || {
                name.strip_prefix("__ocml_")
                    .map_or_else(|| kernel_library(name.strip_prefix("__ockl_")?), math_library)
            };
            name.strip_prefix("llvm.amdgcn.").map_or_else(of_library, intrinsic)
        };
        raise_calls(module, cx, &Family { lookup: &lookup, intrinsics: Some(("llvm.amdgcn.", Arch::Amdgpu)) })
    }
}

fn intrinsic(name: &str) -> Option<Rule> {
    let id = |id: GridId, dim| Dim::from_keyword(dim).map(|dim| rule("", move |c, _| id.build(c, dim)));
    Some(match name.split('.').collect::<Vec<_>>()[..] {
        ["workitem", "id", dim] => id(GridId::ThreadId, dim)?,
        ["workgroup", "id", dim] => id(GridId::BlockId, dim)?,
        ["implicitarg", "ptr"] => rule("", |c, _| implicit_arguments(c)),
        ["dispatch", "ptr"] => rule("", |c, _| dispatch_packet(c)),
        ["s", "barrier"] => rule("", |c, _| {
            gpu::Barrier::create(c).set_allows_exits(c, true);
        }),
        ["wave", "barrier"] => rule("", |c, _| {
            subgroup::Barrier::build(c, None);
        }),
        ["s", "waitcnt" | "sleep" | "nop" | "setprio"] | ["sched", ..] | ["iglp", "opt"] => ignored(),
        ["wavefrontsize"] => rule("", |c, _| gpu::SubgroupSize::build(c)),
        ["mbcnt", "lo"] => lanes_below(0),
        ["mbcnt", "hi"] => lanes_below(32),
        ["ballot", _] => rule("b", |c, x| subgroup::Ballot::build(c, x[0], None)),
        ["readfirstlane", ..] => {
            rule("T", |c, x| gpu::SubgroupBroadcast::build(c, x[0], None, BroadcastKind::FirstActiveLane))
        }
        ["readlane", ..] => {
            rule("Tw", |c, x| subgroup::Shuffle::build(c, ShuffleMode::Index, x[0], x[1], None))
        }
        ["ds", "bpermute"] => rule("ww", |c, x| {
            let lane = c.shrui(x[0], 2);
            let size = gpu::SubgroupSize::build(c);
            let size = c.zext(size, Type::I32);
            let lane = c.remui(lane, size);
            subgroup::Shuffle::build(c, ShuffleMode::Index, x[1], lane, None)
        }),
        [name @ ("rcp" | "sqrt" | "exp2"), _] => fast_function(name)?,
        ["rsq", _] => fast_function("rsqrt")?,
        ["log", _] => fast_function("log2")?,
        ["fract", _] => rule("F", |c, x| split_floor(c, x[0])[0]),
        ["frexp", "mant", _] => rule("F", |c, x| split_exponent(c, x[0])[0]),
        ["frexp", "exp", ..] => rule("F", |c, x| split_exponent(c, x[0])[1]),
        ["fmed3", _] => rule("FFF", |c, x| {
            let low = FloatBinary::MinNumF.build(c, x[0], x[1]);
            let high = FloatBinary::MaxNumF.build(c, x[0], x[1]);
            let capped = FloatBinary::MinNumF.build(c, high, x[2]);
            FloatBinary::MaxNumF.build(c, low, capped)
        }),
        ["mul", "i24" | "u24", ..] => integer_function("mul24", name.starts_with("mul.i"))?,
        _ => return None,
    })
}

/// `__ocml_<name>_<type>`
fn math_library(name: &str) -> Option<Rule> {
    let (name, ty) = name.rsplit_once('_')?;
    if let Some((mode, to)) = name.strip_prefix("cvt").and_then(|rest| rest.split_once('_')) {
        return Some(conversion(
            number(ty)?,
            number(to)?,
            if mode.is_empty() { Rounding::NearestEven } else { rounding(mode)? },
        ));
    }
    match name {
        "sincos" => Some(with_second(math::SinCos::build)),
        "fract" => Some(with_second(split_floor)),
        "div_rte" => float_function("divide"),
        _ => name
            .strip_prefix("native_")
            .map_or_else(|| float_function(name.trim_end_matches("_rte")), fast_function),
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
        rule("w", move |c, x| {
            let holds = c.cmpi(IntPredicate::Ne, x[0], 0);
            subgroup::Vote::build(c, kind, holds, None)
        })
    };
    match name {
        "wfany_i32" => Some(vote(VoteKind::Any)),
        "wfall_i32" => Some(vote(VoteKind::All)),
        "lane_u32" => Some(rule("", |c, _| gpu::LaneId::build(c))),
        // HIP's `assert` prints its message so, and traps.
        "fprintf_stderr_begin" | "printf_begin" => Some(ignored()),
        "printf_append_args"
        | "printf_append_string_n"
        | "fprintf_append_args"
        | "fprintf_append_string_n" => Some(printf::hostcall()),
        _ if name.starts_with("get_") => opencl::work_item_function(name),
        _ => {
            let (name, ty) = name.rsplit_once('_')?;
            integer_function(name, ty.starts_with('i'))
        }
    }
}

/// `mbcnt`: adds the bits of a mask of 32 lanes, from lane `first` on, that are below this lane.
fn lanes_below(first: i64) -> Rule {
    rule("ww", move |c, x| {
        let lane = gpu::LaneId::build(c);
        let lane = c.zext(lane, Type::I64);
        let own = c.shli(1, lane);
        let below = c.subi(own, 1);
        let below = c.shrui(below, first);
        let below = c.zext(below, Type::I32);
        let counted = c.andi(below, x[0]);
        let count = IntUnary::CtPop.build(c, counted);
        c.addi(count, x[1])
    })
}

/// A zeroed stack slot with a field for each dimension at each of `fields`. Optimization dissolves it.
fn launch_record(
    b: &mut Builder,
    size: i64,
    fields: impl Fn(&mut Builder, Dim) -> [(i64, Value); 2],
) -> Value {
    let slot = mem::Alloca::build(b, size as u64, 8);
    let zero = b.int(Type::I8, 0);
    let bytes = b.int(Type::I64, size);
    mem::Fill::build(b, slot, zero, bytes, 8);
    for (index, &dim) in (0..).zip(Dim::ALL) {
        for (start, value) in fields(b, dim) {
            let size = mem::size_of(b, b.ty(value)).expect("an integer");
            let field = b.offset(slot, start + index * size as i64);
            b.store(value, field, size);
        }
    }
    slot
}

/// The hidden arguments of code objects from version 5 on: workgroup counts, then workgroup sizes.
fn implicit_arguments(b: &mut Builder) -> Value {
    launch_record(b, 256, |b, dim| {
        [
            (0, grid_value(b, GridId::GridDim, dim, Type::I32)),
            (12, grid_value(b, GridId::BlockDim, dim, Type::I16)),
        ]
    })
}

/// HSA's dispatch packet: workgroup sizes, then the grid's size in work-items.
fn dispatch_packet(b: &mut Builder) -> Value {
    launch_record(b, 64, |b, dim| {
        let size = grid_value(b, GridId::BlockDim, dim, Type::I32);
        let count = grid_value(b, GridId::GridDim, dim, Type::I32);
        [(4, b.zext(size, Type::I16)), (12, b.muli(size, count))]
    })
}
