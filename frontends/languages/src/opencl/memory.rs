//! Loads and stores of vectors and halves, and asynchronous copies.

use kopt_dialects::arith::{IntPredicate, Rounding};
use kopt_dialects::{Build, gpu, mem};
use kopt_ir::{Builder, Type, Value, Values};

use super::local_position;
use super::mangling::Param;
use crate::Arg::{Any, Data, Int, Ptr};
use crate::numbers::conversions::{Number, convert};
use crate::numbers::rounding::rounding;
use crate::{Arg, Rule};

pub(super) fn lookup(name: &str, first: Param) -> Option<Rule> {
    match name {
        "prefetch" => Some(Rule::ignored()),
        // A copy is done when its function returns, but only a barrier makes it visible to all.
        "wait_group_events" => Some(Rule::new([Int, Ptr], |c, _| {
            gpu::Barrier::build(c);
        })),
        "async_work_group_copy" if first.size() > 0 => {
            Some(Rule::new([Ptr, Ptr, Arg::I64, Any], move |c, [to, from, count, event]| {
                let one = c.int(Type::I64, 1);
                copy_together(c, first, [to, from], count, [one, one]);
                event
            }))
        }
        "async_work_group_strided_copy" if first.size() > 0 => Some(Rule::new(
            [Ptr, Ptr, Arg::I64, Arg::I64, Any],
            move |c, [to, from, count, stride, event]| {
                let one = c.int(Type::I64, 1);
                let is_gather = mem::Space::of(c, to) == Some(mem::Space::Workgroup);
                copy_together(
                    c,
                    first,
                    [to, from],
                    count,
                    if is_gather { [one, stride] } else { [stride, one] },
                );
                event
            },
        )),
        _ => vector_access(name),
    }
}

/// Each work-item copies its share of `count` elements to `pointers[0]` from `pointers[1]`.
fn copy_together(b: &mut Builder, element: Param, pointers: [Value; 2], count: Value, strides: [Value; 2]) {
    let [own, all] = local_position(b);
    let size = b.int(Type::I64, element.size() as i64);
    let has_share = b.cmpi(IntPredicate::Ult, own, count);
    b.if_then(has_share, |b| {
        b.do_while(&[own], |b, index| {
            let [to, from] = [0, 1].map(|side| {
                let step = b.muli(strides[side], size);
                let bytes = b.muli(index[0], step);
                b.offset(pointers[side], bytes)
            });
            mem::Copy::build(b, from, to, size, element.size(), false);
            let next = b.addi(index[0], all);
            (b.cmpi(IntPredicate::Ult, next, count), Values::from_elem(next, 1))
        });
    });
}

/// `vload4`, `vload_half`, `vstorea_half3_rtz` and the like. The types of the call say how many lanes.
fn vector_access(name: &str) -> Option<Rule> {
    let (is_store, rest) = name
        .strip_prefix("vstore")
        .map(|rest| (true, rest))
        .or(name.strip_prefix("vload").map(|rest| (false, rest)))?;
    let is_aligned = rest.starts_with("a_half");
    let is_half = rest.contains("_half");
    let rest = rest
        .trim_start_matches("a_half")
        .trim_start_matches("_half")
        .trim_start_matches(|c: char| c.is_ascii_digit());
    let mode = if rest.is_empty() { Rounding::NearestEven } else { rounding(rest.strip_prefix('_')?)? };
    // Where a value of type `ty` is, with its type in memory and its alignment.
    let place = move |b: &mut Builder, ty: Type, index: Value, base: Value| {
        let stored =
            if is_half { ty.scalar(b).is_float().then(|| ty.with_scalar(b, Type::F16))? } else { ty };
        let lane = mem::size_of(b, stored.scalar(b)).filter(|size| size.is_power_of_two())?;
        let size = mem::size_of(b, stored)?;
        let (stride, align) =
            if is_aligned { (size.next_power_of_two(), size.next_power_of_two()) } else { (size, lane) };
        let bytes = b.muli(index, stride as i64);
        Some((b.offset(base, bytes), stored, align))
    };
    Some(if is_store {
        Rule::new([Data, Arg::I64, Ptr], move |c, [value, index, base]| {
            let ty = c.ty(value);
            let (address, stored, align) = place(c, ty, index, base)?;
            let to = Number::signed(stored.scalar(c));
            let value = convert(c, value, true, to, mode);
            c.store(value, address, align);
            Some(())
        })
    } else {
        Rule::new([Arg::I64, Ptr], move |c, [index, base]| {
            let ty = c.result_type;
            let to = Number::signed(ty.scalar(c));
            let (address, stored, align) = place(c, ty, index, base)?;
            let value = c.load(address, stored, align);
            Some(convert(c, value, true, to, mode))
        })
    })
}
