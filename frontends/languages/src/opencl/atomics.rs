//! The atomic functions of OpenCL 1.2 and 2.0, and fences.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::{Build, mem};
use kopt_ir::{Body, Builder, Type, Value};

use crate::Arg::{Data, Int, Ints, Ptr};
use crate::Rule;

/// The flag of a fence that orders only local memory.
pub(super) const LOCAL_FENCE: u64 = 1;

pub(super) fn lookup(name: &str, signed: bool) -> Option<Rule> {
    if matches!(name, "mem_fence" | "read_mem_fence" | "write_mem_fence") {
        return Some(Rule::new([Int], |c, [flags]| {
            let scope =
                if c.const_u64(flags) == Some(LOCAL_FENCE) { Scope::Workgroup } else { Scope::Device };
            atomic::Fence::build(c, Ordering::AcqRel, scope);
        }));
    }
    let name = name.strip_prefix("atomic_").or(name.strip_prefix("atom_"))?.trim_end_matches("_explicit");
    Some(match name {
        "work_item_fence" => Rule::new([Int; 3], |c, [_, choices @ ..]| {
            let (ordering, scope) = model(c, &choices);
            if ordering != Ordering::Relaxed {
                atomic::Fence::build(c, ordering, scope);
            }
        }),
        "init" => Rule::new([Ptr, Data], |c, [ptr, value]| {
            let align = mem::size_of(c, c.ty(value)).filter(|size| size.is_power_of_two());
            align.map(|align| c.store(value, ptr, align))
        }),
        "load" => Rule::variadic([Ptr], |c, [ptr], choices| {
            let (ordering, scope) = model(c, choices);
            let ty = c.result_type;
            let ordering = if ordering.releases() { Ordering::SeqCst } else { ordering };
            mem::size_of(c, ty).map(|_| atomic::Load::build(c, ptr, ty, ordering, scope))
        }),
        "store" => Rule::variadic([Ptr, Data], |c, [ptr, value], choices| store(c, ptr, value, choices)),
        "flag_clear" => Rule::variadic([Ptr], |c, [ptr], choices| {
            let clear = c.int(Type::I32, 0);
            store(c, ptr, clear, choices);
        }),
        "flag_test_and_set" => Rule::variadic([Ptr], |c, [ptr], choices| {
            let set = c.int(Type::I32, 1);
            let (ordering, scope) = model(c, choices);
            let old = atomic::Rmw::build(c, RmwKind::Exchange, ptr, set, ordering, scope);
            c.cmpi(IntPredicate::Ne, old, 0)
        }),
        "compare_exchange_strong" | "compare_exchange_weak" => {
            Rule::variadic([Ptr, Ptr, Data], |c, [ptr, place, desired], choices| {
                // The ordering of a failure, between that of a success and the scope, is never the stronger.
                let choices: Vec<_> = choices.iter().copied().step_by(2).collect();
                let ty = c.ty(desired);
                let (ordering, scope) = model(c, &choices);
                let align = mem::size_of(c, ty).filter(|size| size.is_power_of_two())?;
                let expected = c.load(place, ty, align);
                let [old, is_swapped] = atomic::Cas::build(c, ptr, expected, desired, ordering, scope);
                let has_failed = c.not(is_swapped);
                c.if_then(has_failed, |b| b.store(old, place, align));
                Some(is_swapped)
            })
        }
        "cmpxchg" => Rule::new([Ptr, Ints, Ints], |c, [ptr, expected, desired]| {
            atomic::Cas::build(c, ptr, expected, desired, Ordering::Relaxed, Scope::Device)[0]
        }),
        "inc" | "dec" => {
            let kind = if name == "inc" { RmwKind::Add } else { RmwKind::Sub };
            Rule::new([Ptr], move |c, [ptr]| {
                let ty = c.result_type;
                let one = ty.is_int().then(|| c.int(ty, 1))?;
                Some(atomic::Rmw::build(c, kind, ptr, one, Ordering::Relaxed, Scope::Device))
            })
        }
        _ => {
            let is_ordered = name == "exchange" || name.starts_with("fetch_");
            let [of_ints, of_floats] = kinds(name.trim_start_matches("fetch_"), signed)?;
            Rule::variadic([Ptr, Data], move |c, [ptr, value], choices| {
                let ty = c.ty(value);
                let kind = if ty.is_float() { of_floats } else { ty.is_int().then_some(of_ints)? }?;
                let (ordering, scope) =
                    if is_ordered { model(c, choices) } else { (Ordering::Relaxed, Scope::Device) };
                Some(atomic::Rmw::build(c, kind, ptr, value, ordering, scope))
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
    let ordering = match choices.first().and_then(|&choice| ir.const_u64(choice)) {
        Some(0) => Ordering::Relaxed,
        Some(2) => Ordering::Acquire,
        Some(3) => Ordering::Release,
        Some(4) => Ordering::AcqRel,
        _ => Ordering::SeqCst,
    };
    (ordering, choices.get(1).map_or(Scope::Device, |&choice| memory_scope(ir, choice)))
}

/// What a `memory_scope` asks for. One that is not constant is taken at its widest.
pub(super) fn memory_scope(ir: &Body, choice: Value) -> Scope {
    match ir.const_u64(choice) {
        Some(0) => Scope::WorkItem,
        Some(1) => Scope::Workgroup,
        Some(2) => Scope::Device,
        Some(4) => Scope::Subgroup,
        _ => Scope::System,
    }
}
