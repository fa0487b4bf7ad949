//! What the work-items of a work-group or a sub-group do together.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{Fence, Ordering, Scope};
use kopt_dialects::gpu::{self, BroadcastKind, Dim, GridId, ReduceKind, SubgroupId};
use kopt_dialects::mem::Space;
use kopt_dialects::subgroup::{self, ShuffleMode, VoteKind};
use kopt_dialects::{Build, debug, idioms};
use kopt_ir::{ApInt, Builder, Type, Value, Values};

use super::atomics::{LOCAL_FENCE, memory_scope};
use super::{local_position, subgroup_value};
use crate::Arg::{Data, Int};
use crate::values::{float, grid_value, width};
use crate::{Arg, Call, Rule};

/// The most work-items that a scan has room for in workgroup memory.
const MOST_SCANNED: i64 = 1024;

pub(super) fn lookup(name: &str, signed: bool) -> Option<Rule> {
    let shuffle = |mode| {
        Rule::new([Data, Arg::I32], move |c, [value, lane]| {
            subgroup::Shuffle::build(c, mode, value, lane, None)
        })
    };
    let holds = |b: &mut Builder, value| b.cmpi(IntPredicate::Ne, value, 0);
    // Votes count only the lanes that take part anyway, so `sub_group_non_uniform_any` and `_all` are the same.
    let name = name.replace("non_uniform_a", "a");
    Some(match name.split('_').collect::<Vec<_>>()[..] {
        ["barrier"] | ["work", "group", "barrier"] => barrier(Scope::Workgroup),
        ["work", "group", kind @ ("any" | "all")] => {
            let kind = if kind == "any" { ReduceKind::Or } else { ReduceKind::And };
            Rule::new([Int], move |c, [predicate]| {
                let condition = holds(c, predicate);
                let condition = c.zext(condition, Type::I32);
                gpu::AllReduce::build(c, condition, Some(kind), true)
            })
        }
        ["work", "group", "broadcast"] => {
            Rule::variadic([Data], |c, [value], ids| work_group_broadcast(c, value, ids))
        }
        ["work", "group", "reduce", operation] => {
            combining(operation, signed, |c, kind, value| gpu::AllReduce::build(c, value, Some(kind), true))?
        }
        ["work", "group", "scan", reach, operation] => {
            let is_inclusive = reach == "inclusive";
            combining(operation, signed, move |c, kind, value| work_group_scan(c, kind, value, is_inclusive))?
        }
        ["sub", "group", "barrier"] => barrier(Scope::Subgroup),
        ["sub", "group", kind @ ("any" | "all")] => {
            let kind = VoteKind::from_keyword(kind)?;
            Rule::new([Int], move |c, [predicate]| {
                let condition = holds(c, predicate);
                subgroup::Vote::build(c, kind, condition, None)
            })
        }
        ["sub", "group", "ballot"] => Rule::new([Int], move |c, [predicate]| {
            let condition = holds(c, predicate);
            let mask = subgroup::Ballot::build(c, condition, None);
            let high = c.shrui(mask, 32);
            let zero = c.int(Type::I32, 0);
            let ty = Type::vector(c, 4, Type::I32);
            let words = [c.zext(mask, Type::I32), c.zext(high, Type::I32), zero, zero];
            idioms::join(c, ty, &words)
        }),
        ["sub", "group", "elect"] => Rule::new([], |c, []| {
            let lane = subgroup_value(c, SubgroupId::LaneId);
            let first = gpu::SubgroupBroadcast::build(c, lane, None, BroadcastKind::FirstActiveLane);
            c.cmpi(IntPredicate::Eq, lane, first)
        }),
        ["sub", "group", "broadcast", "first"] => Rule::new([Data], |c, [value]| {
            gpu::SubgroupBroadcast::build(c, value, None, BroadcastKind::FirstActiveLane)
        }),
        ["sub", "group", "broadcast" | "shuffle"] | ["intel", "sub", "group", "shuffle"] => {
            shuffle(ShuffleMode::Index)
        }
        ["sub", "group", "shuffle", mode] => shuffle(ShuffleMode::from_keyword(mode)?),
        ["sub", "group", "reduce", operation] => {
            combining(operation, signed, |c, kind, value| gpu::SubgroupReduce::build(c, value, kind, false))?
        }
        ["sub", "group", "scan", reach, operation] => {
            let is_inclusive = reach == "inclusive";
            combining(operation, signed, move |c, kind, value| subgroup_scan(c, kind, value, is_inclusive))?
        }
        _ => return None,
    })
}

/// The rule for the barrier of a work-group or a sub-group, which may name a wider scope for its fences.
fn barrier(group: Scope) -> Rule {
    Rule::variadic([Int], move |c, [flags], rest| {
        let asked = rest.first().map_or(group, |&scope| memory_scope(c, scope));
        let scope = match c.const_u64(flags) {
            Some(0) => group,
            Some(LOCAL_FENCE) => asked.min(Scope::Workgroup),
            _ => asked,
        };
        // Both fences do both, so that one work-item can publish what another wrote, or read for it.
        let fence = |b: &mut Builder| {
            if scope > group {
                Fence::build(b, Ordering::AcqRel, scope);
            }
        };
        fence(c);
        if group == Scope::Workgroup {
            gpu::Barrier::build(c);
        } else {
            subgroup::Barrier::build(c, None);
        }
        fence(c);
    })
}

/// The rule for a function that combines one scalar of each work-item by `operation`.
fn combining(
    operation: &str,
    signed: bool,
    build: impl Fn(&mut Call, ReduceKind, Value) -> Value + Sync + 'static,
) -> Option<Rule> {
    use ReduceKind::*;
    let (of_ints, of_floats) = match operation {
        "add" => (Add, Add),
        "min" => (if signed { MinSI } else { MinUI }, MinNumF),
        "max" => (if signed { MaxSI } else { MaxUI }, MaxNumF),
        _ => return None,
    };
    Some(Rule::new([Data], move |c, [value]| {
        let ty = Some(c.ty(value)).filter(|ty| ty.scalar_width().is_some_and(|width| width <= 64))?;
        Some(build(c, if ty.is_float() { of_floats } else { of_ints }, value))
    }))
}

/// The identity of `kind`, in the type of `like`.
fn identity(b: &mut Builder, kind: ReduceKind, like: Value) -> Value {
    let ty = b.ty(like);
    let width = width(b, like);
    match kind {
        ReduceKind::MinNumF => float(b, like, f64::INFINITY),
        ReduceKind::MaxNumF => float(b, like, f64::NEG_INFINITY),
        ReduceKind::MinSI => b.bits(ty, ApInt::signed_max(width)),
        ReduceKind::MaxSI => b.bits(ty, ApInt::signed_min(width)),
        ReduceKind::MinUI => b.int(ty, -1),
        _ => b.zero(ty),
    }
}

/// All but the chosen work-item contribute zero bits.
fn work_group_broadcast(c: &mut Call, value: Value, ids: &[Value]) -> Option<Value> {
    if ids.is_empty() || ids.iter().any(|&id| c.ty(id) != Type::I64) {
        return None;
    }
    let ty = c.ty(value);
    let mut bits = c.bitcast(value, Type::int(ty.scalar_width()?));
    for (&id, &dim) in ids.iter().zip(Dim::ALL) {
        let own = grid_value(c, GridId::ThreadId, dim, Type::I64);
        let is_chosen = c.cmpi(IntPredicate::Eq, own, id);
        bits = c.select(is_chosen, bits, 0);
    }
    let bits = gpu::AllReduce::build(c, bits, Some(ReduceKind::Or), true);
    Some(c.bitcast(bits, ty))
}

/// Hillis and Steele's scan: doubles the span that each work-item has combined until it covers `count`. `read` gives the value of
/// the work-item so many places before.
fn scan(
    b: &mut Builder,
    kind: ReduceKind,
    value: Value,
    [own, count]: [Value; 2],
    is_inclusive: bool,
    read: impl Fn(&mut Builder, Value, Value) -> Value,
) -> Value {
    let one = b.int(Type::I64, 1);
    let inclusive = b.do_while(&[one, value], |b, state| {
        let other = read(b, state[1], state[0]);
        let exists = b.cmpi(IntPredicate::Uge, own, state[0]);
        let sum = kind.combining().combine(b, other, state[1]);
        let sum = b.select(exists, sum, state[1]);
        let span = b.shli(state[0], 1);
        (b.cmpi(IntPredicate::Ult, span, count), Values::from_slice(&[span, sum]))
    })[1];
    if is_inclusive {
        return inclusive;
    }
    let before = read(b, inclusive, one);
    let is_first = b.cmpi(IntPredicate::Eq, own, 0);
    let nothing = identity(b, kind, value);
    b.select(is_first, nothing, before)
}

fn subgroup_scan(b: &mut Builder, kind: ReduceKind, value: Value, is_inclusive: bool) -> Value {
    let position = [SubgroupId::LaneId, SubgroupId::SubgroupSize].map(|id| subgroup_value(b, id));
    scan(b, kind, value, position, is_inclusive, |b, value, distance| {
        let distance = b.zext(distance, Type::I32);
        subgroup::Shuffle::build(b, ShuffleMode::Up, value, distance, None)
    })
}

fn work_group_scan(c: &mut Call, kind: ReduceKind, value: Value, is_inclusive: bool) -> Value {
    let ty = c.ty(value);
    let scratch = c.variable("opencl.scan", Space::Workgroup, 8 * MOST_SCANNED as u64);
    let [own, count] = local_position(c);
    let fits = c.cmpi(IntPredicate::Ule, count, MOST_SCANNED);
    let bounds = c.ident("bounds");
    let message = c.ident(&format!("a work-group scan takes at most {MOST_SCANNED} work-items"));
    debug::Assert::build(c, fits, bounds, message);
    let word = |b: &mut Builder, index| {
        let bytes = b.muli(index, 8);
        b.offset(scratch, bytes)
    };
    scan(c, kind, value, [own, count], is_inclusive, |b, value, distance| {
        let mine = word(b, own);
        let back = b.minui(own, distance);
        b.store(value, mine, 8);
        gpu::Barrier::build(b);
        let other = b.subi(own, back);
        let other = word(b, other);
        let other = b.load(other, ty, 8);
        gpu::Barrier::build(b);
        other
    })
}
