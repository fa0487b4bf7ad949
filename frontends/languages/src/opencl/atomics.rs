//! The atomic functions of OpenCL 1.2 and 2.0, and fences.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::{Build, mem};
use kopt_ir::{Body, Builder, Type, Value};

use crate::rule::{Rule, rule};

/// The flag of a fence that orders only local memory.
const LOCAL_FENCE: u64 = 1;

pub(super) fn lookup(name: &str, signed: bool) -> Option<Rule> {
    if matches!(name, "mem_fence" | "read_mem_fence" | "write_mem_fence") {
        return Some(rule("n", |c, x| {
            let scope = if c.const_u64(x[0]) == Some(LOCAL_FENCE) { Scope::Workgroup } else { Scope::Device };
            atomic::Fence::build(c, Ordering::AcqRel, scope);
        }));
    }
    let name = name.strip_prefix("atomic_").or(name.strip_prefix("atom_"))?.trim_end_matches("_explicit");
    Some(match name {
        "work_item_fence" => rule("nnn", |c, x| {
            let (ordering, scope) = model(c, &x[1..]);
            if ordering != Ordering::Relaxed {
                atomic::Fence::build(c, ordering, scope);
            }
        }),
        "init" => rule("pT", |c, x| {
            let align = mem::size_of(c, c.ty(x[1])).filter(|size| size.is_power_of_two());
            align.map(|align| c.store(x[1], x[0], align))
        }),
        "load" => rule("p*", |c, x| {
            let (ordering, scope) = model(c, &x[1..]);
            let ty = c.ty;
            let ordering = if ordering.releases() { Ordering::SeqCst } else { ordering };
            mem::size_of(c, ty).map(|_| atomic::Load::build(c, x[0], ty, ordering, scope))
        }),
        "store" => rule("pT*", |c, x| store(c, x[0], x[1], &x[2..])),
        "flag_clear" => rule("p*", |c, x| {
            let clear = c.int(Type::I32, 0);
            store(c, x[0], clear, &x[1..]);
        }),
        "flag_test_and_set" => rule("p*", |c, x| {
            let set = c.int(Type::I32, 1);
            let (ordering, scope) = model(c, &x[1..]);
            let old = atomic::Rmw::build(c, RmwKind::Exchange, x[0], set, ordering, scope);
            c.cmpi(IntPredicate::Ne, old, 0)
        }),
        "compare_exchange_strong" | "compare_exchange_weak" => rule("ppT*", |c, x| {
            // The ordering of a failure, between that of a success and the scope, is never the stronger.
            let choices: Vec<_> = x.get(3).into_iter().chain(x.get(5)).copied().collect();
            let ty = c.ty(x[2]);
            let (ordering, scope) = model(c, &choices);
            let align = mem::size_of(c, ty).filter(|size| size.is_power_of_two())?;
            let expected = c.load(x[1], ty, align);
            let [old, is_swapped] = atomic::Cas::build(c, x[0], expected, x[2], ordering, scope);
            let has_failed = c.not(is_swapped);
            c.if_then(has_failed, |b| b.store(old, x[1], align));
            Some(is_swapped)
        }),
        "cmpxchg" => {
            rule("pII", |c, x| atomic::Cas::build(c, x[0], x[1], x[2], Ordering::Relaxed, Scope::Device)[0])
        }
        "inc" | "dec" => {
            let kind = if name == "inc" { RmwKind::Add } else { RmwKind::Sub };
            rule("p", move |c, x| {
                let ty = c.ty;
                let one = ty.is_int().then(|| c.int(ty, 1))?;
                Some(atomic::Rmw::build(c, kind, x[0], one, Ordering::Relaxed, Scope::Device))
            })
        }
        _ => {
            let is_ordered = name == "exchange" || name.starts_with("fetch_");
            let [of_ints, of_floats] = kinds(name.trim_start_matches("fetch_"), signed)?;
            rule("pT*", move |c, x| {
                let ty = c.ty(x[1]);
                let kind = if ty.is_float() { of_floats } else { of_ints.filter(|_| ty.is_int()) }?;
                let (ordering, scope) =
                    if is_ordered { model(c, &x[2..]) } else { (Ordering::Relaxed, Scope::Device) };
                Some(atomic::Rmw::build(c, kind, x[0], x[1], ordering, scope))
            })
        }
    })
}

/// What an operation is on integers, and on floats.
fn kinds(operation: &str, signed: bool) -> Option<[Option<RmwKind>; 2]> {
    use RmwKind::*;
    Some(match operation {
        "xchg" | "exchange" => [Some(Exchange); 2],
        "add" => [Some(Add), Some(AddF)],
        "sub" => [Some(Sub), Some(SubF)],
        "min" => [Some(if signed { MinS } else { MinU }), Some(MinNumF)],
        "max" => [Some(if signed { MaxS } else { MaxU }), Some(MaxNumF)],
        "and" | "or" | "xor" => [RmwKind::from_keyword(operation), None],
        _ => return None,
    })
}

fn store(b: &mut Builder, ptr: Value, value: Value, choices: &[Value]) {
    let (ordering, scope) = model(b, choices);
    atomic::Store::build(b, value, ptr, if ordering.acquires() { Ordering::SeqCst } else { ordering }, scope);
}

/// What a `memory_order` and a `memory_scope` ask for. One that is not constant is taken at its strongest.
fn model(ir: &Body, choices: &[Value]) -> (Ordering, Scope) {
    let choice = |position: usize| choices.get(position).map(|&choice| ir.const_u64(choice));
    let ordering = match choice(0).flatten() {
        Some(0) => Ordering::Relaxed,
        Some(2) => Ordering::Acquire,
        Some(3) => Ordering::Release,
        Some(4) => Ordering::AcqRel,
        _ => Ordering::SeqCst,
    };
    let scope = match choice(1) {
        Some(Some(0)) => Scope::WorkItem,
        Some(Some(1)) => Scope::Workgroup,
        Some(Some(2)) | None => Scope::Device,
        Some(Some(4)) => Scope::Subgroup,
        Some(_) => Scope::System,
    };
    (ordering, scope)
}
