//! What the work-items of a work-group or a sub-group do together.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::gpu::{self, BroadcastKind, Dim, GridId, ReduceKind, SubgroupId};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::subgroup::{self, ShuffleMode, VoteKind};
use kopt_dialects::{Build, debug, idioms};
use kopt_ir::{ApInt, Body, Builder, SymbolTable, Type, Value, Values};

use super::{local_position, subgroup_value};
use crate::rule::{Call, Rule, rule};
use crate::values::{float, grid_value, width};

/// The workgroup memory through which a scan passes its values, one word for each work-item.
const SCRATCH: &str = "opencl.scan";
const MOST_SCANNED: i64 = 1024;

/// Adds the memory for work-group scans, if `module` declares one.
pub(super) fn add_scratch(module: &mut Body) {
    let is_scan = |op| {
        module.is_declaration(op)
            && module.symbol_name(op).is_some_and(|name| name.as_str(module).contains("work_group_scan_"))
    };
    let (Some(scan), name) = (module.functions().into_iter().find(|&op| is_scan(op)), module.ident(SCRATCH))
    else {
        return;
    };
    if SymbolTable::of(module).get(name).is_none() {
        let global = mem::Global::create(
            &mut Builder::before(module, scan),
            name,
            Space::Workgroup,
            8 * MOST_SCANNED as u64,
            8,
        );
        module.set_private(*global, true);
    }
}

pub(super) fn lookup(name: &str, signed: bool) -> Option<Rule> {
    let shuffle = |mode| rule("Tw", move |c, x| subgroup::Shuffle::build(c, mode, x[0], x[1], None));
    let holds = |b: &mut Builder, value| b.cmpi(IntPredicate::Ne, value, 0);
    // Votes count only the lanes that take part anyway, so `sub_group_non_uniform_any` and `_all` are the same.
    let name = name.replace("non_uniform_a", "a");
    Some(match name.split('_').collect::<Vec<_>>()[..] {
        ["barrier"] | ["work", "group", "barrier"] => rule("n*", |c, _| {
            gpu::Barrier::build(c);
        }),
        ["work", "group", kind @ ("any" | "all")] => {
            let kind = if kind == "any" { ReduceKind::Or } else { ReduceKind::And };
            rule("n", move |c, x| {
                let condition = holds(c, x[0]);
                let condition = c.zext(condition, Type::I32);
                gpu::AllReduce::build(c, condition, Some(kind), true)
            })
        }
        ["work", "group", "broadcast"] => rule("Tl*", work_group_broadcast),
        ["work", "group", "reduce", operation] => combining(operation, signed, |c, kind, value| {
            Some(gpu::AllReduce::build(c, value, Some(kind), true))
        })?,
        ["work", "group", "scan", reach, operation] => {
            let is_inclusive = reach == "inclusive";
            combining(operation, signed, move |c, kind, value| work_group_scan(c, kind, value, is_inclusive))?
        }
        ["sub", "group", "barrier"] => rule("n*", |c, _| {
            subgroup::Barrier::build(c, None);
        }),
        ["sub", "group", kind @ ("any" | "all")] => {
            let kind = VoteKind::from_keyword(kind)?;
            rule("n", move |c, x| {
                let condition = holds(c, x[0]);
                subgroup::Vote::build(c, kind, condition, None)
            })
        }
        ["sub", "group", "ballot"] => rule("n", move |c, x| {
            let condition = holds(c, x[0]);
            let mask = subgroup::Ballot::build(c, condition, None);
            let high = c.shrui(mask, 32);
            let zero = c.int(Type::I32, 0);
            let ty = Type::vector(c, 4, Type::I32);
            let words = [c.zext(mask, Type::I32), c.zext(high, Type::I32), zero, zero];
            idioms::join(c, ty, &words)
        }),
        ["sub", "group", "elect"] => rule("", |c, _| {
            let lane = subgroup_value(c, SubgroupId::LaneId);
            let first = gpu::SubgroupBroadcast::build(c, lane, None, BroadcastKind::FirstActiveLane);
            c.cmpi(IntPredicate::Eq, lane, first)
        }),
        ["sub", "group", "broadcast", "first"] => {
            rule("T", |c, x| gpu::SubgroupBroadcast::build(c, x[0], None, BroadcastKind::FirstActiveLane))
        }
        ["sub", "group", "broadcast" | "shuffle"] | ["intel", "sub", "group", "shuffle"] => {
            shuffle(ShuffleMode::Index)
        }
        ["sub", "group", "shuffle", mode] => shuffle(ShuffleMode::from_keyword(mode)?),
        ["sub", "group", "reduce", operation] => combining(operation, signed, |c, kind, value| {
            Some(gpu::SubgroupReduce::build(c, value, kind, false))
        })?,
        ["sub", "group", "scan", reach, operation] => {
            let is_inclusive = reach == "inclusive";
            combining(operation, signed, move |c, kind, value| {
                Some(subgroup_scan(c, kind, value, is_inclusive))
            })?
        }
        _ => return None,
    })
}

/// The rule for a function that combines one scalar of each work-item by `operation`.
fn combining(
    operation: &str,
    signed: bool,
    build: impl Fn(&mut Call, ReduceKind, Value) -> Option<Value> + Sync + 'static,
) -> Option<Rule> {
    use ReduceKind::*;
    let (of_ints, of_floats) = match operation {
        "add" => (Add, Add),
        "min" => (if signed { MinSI } else { MinUI }, MinNumF),
        "max" => (if signed { MaxSI } else { MaxUI }, MaxNumF),
        _ => return None,
    };
    Some(rule("T", move |c, x| {
        let ty = Some(c.ty(x[0])).filter(|ty| ty.scalar_width().is_some_and(|width| width <= 64))?;
        build(c, if ty.is_float() { of_floats } else { of_ints }, x[0])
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
fn work_group_broadcast(c: &mut Call, args: &[Value]) -> Option<Value> {
    let ty = c.ty(args[0]);
    let mut bits = c.bitcast(args[0], Type::int(ty.scalar_width()?));
    for (&id, &dim) in args[1..].iter().zip(Dim::ALL) {
        let own = (c.ty(id) == Type::I64).then(|| grid_value(c, GridId::ThreadId, dim, Type::I64))?;
        let is_chosen = c.cmpi(IntPredicate::Eq, own, id);
        bits = c.select(is_chosen, bits, 0);
    }
    let bits = gpu::AllReduce::build(c, bits, Some(ReduceKind::Or), true);
    Some(c.bitcast(bits, ty))
}

/// Doubles the span that each work-item has combined until it covers `count`. `read` gives the value of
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
    let nothing = identity(b, kind, value);
    let before = |b: &mut Builder, value, distance| {
        let other = read(b, value, distance);
        let exists = b.cmpi(IntPredicate::Uge, own, distance);
        b.select(exists, other, nothing)
    };
    let inclusive = b.do_while(&[one, value], |b, state| {
        let other = before(b, state[1], state[0]);
        let span = b.shli(state[0], 1);
        let sum = kind.combining().combine(b, other, state[1]);
        (b.cmpi(IntPredicate::Ult, span, count), Values::from_slice(&[span, sum]))
    })[1];
    if is_inclusive { inclusive } else { before(b, inclusive, one) }
}

fn subgroup_scan(b: &mut Builder, kind: ReduceKind, value: Value, is_inclusive: bool) -> Value {
    let position = [SubgroupId::LaneId, SubgroupId::SubgroupSize].map(|id| subgroup_value(b, id));
    scan(b, kind, value, position, is_inclusive, |b, value, distance| {
        let distance = b.zext(distance, Type::I32);
        subgroup::Shuffle::build(b, ShuffleMode::Up, value, distance, None)
    })
}

fn work_group_scan(c: &mut Call, kind: ReduceKind, value: Value, is_inclusive: bool) -> Option<Value> {
    let name = c.ident(SCRATCH);
    let ty = c.ty(value);
    let pointer = Space::Workgroup.ptr(c);
    c.scope.lookup(&[name])?;
    let scratch = mem::AddressOf::build(c, name, pointer);
    let [own, count] = local_position(c);
    let fits = c.cmpi(IntPredicate::Ule, count, MOST_SCANNED);
    let bounds = c.ident("bounds");
    let message = c.ident(&format!("a work-group scan takes at most {MOST_SCANNED} work-items"));
    debug::Assert::build(c, fits, bounds, message);
    let word = |b: &mut Builder, index| {
        let bytes = b.muli(index, 8);
        b.offset(scratch, bytes)
    };
    Some(scan(c, kind, value, [own, count], is_inclusive, |b, value, distance| {
        let mine = word(b, own);
        let back = b.minui(own, distance);
        b.store(value, mine, 8);
        gpu::Barrier::build(b);
        let other = b.subi(own, back);
        let other = word(b, other);
        let other = b.load(other, ty, 8);
        gpu::Barrier::build(b);
        other
    }))
}
