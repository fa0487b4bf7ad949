//! By-value parameters in push constants, which can only be read at offsets that are the same for all.

use kopt_dialects::Build;
use kopt_dialects::mem::{self, ByValue, Space};
use kopt_ir::{Body, Builder, Op, Type, Value};

/// Leaves only loads of `param`, or of a constant offset from it that stands just before the load.
pub(super) fn read_at_constant_offsets(ir: &mut Body, param: Value, layout: ByValue) {
    let Some((loads, offsets)) = constant_reads(ir, param) else { return copy_to_stack(ir, param, layout) };
    for (load, at) in loads {
        let pointer = Builder::before(ir, load).offset(param, at);
        ir.set_operand(load, 0, pointer);
    }
    offsets.into_iter().rev().for_each(|offset| ir.erase(offset));
}

/// The loads from `param` with their offsets, and the ops that compute those; if it has no other use.
fn constant_reads(ir: &Body, param: Value) -> Option<(Vec<(Op, i64)>, Vec<Op>)> {
    let (mut loads, mut offsets, mut pending) = (Vec::new(), Vec::new(), vec![(param, 0_i64)]);
    while let Some((pointer, at)) = pending.pop() {
        for user in ir.users(pointer) {
            if ir.is::<mem::Load>(user) {
                loads.push((user, at));
                continue;
            }
            let offset = ir.cast::<mem::Offset>(user)?;
            pending.push((offset.result(ir), at.wrapping_add(ir.const_i64(offset.bytes(ir))?)));
            offsets.push(user);
        }
    }
    Some((loads, offsets))
}

fn copy_to_stack(ir: &mut Body, param: Value, ByValue { size, align }: ByValue) {
    let (start, loc) = (ir.after_value(param), ir.value_loc(param));
    let b = &mut Builder::new(ir, start, loc);
    let copy = mem::Alloca::build(b, size, align.max(8));
    let pointer = b.cast_ptr(copy, Space::Param);
    b.replace_uses(param, pointer);
    let unit = 1 << (size | 8).trailing_zeros();
    for at in (0..size as i64).step_by(unit as usize) {
        let (from, to) = (b.offset(param, at), b.offset(copy, at));
        let word = b.load(from, Type::int(8 * unit as u32), align.min(unit));
        b.store(word, to, unit);
    }
}
