//! By-value parameters in push constants, which can only be read at offsets that are the same for all.

use kopt_dialects::Build;
use kopt_dialects::mem::{self, ByValue, Space};
use kopt_ir::{Body, Builder, Type, Value};

use crate::shader::reads::Reads;

/// With more places for a load to choose from, a copy on the stack is cheaper.
const MAX_PLACES: usize = 16;

/// Leaves only loads of `param`, or of a constant offset from it that stands just before the load.
pub(super) fn read_at_constant_offsets(ir: &mut Body, param: Value, layout: ByValue) {
    if !Reads::of(ir, param).is_some_and(|reads| reads.choose_places(ir, layout.size, MAX_PLACES)) {
        copy_to_stack(ir, param, layout);
    }
}

fn copy_to_stack(ir: &mut Body, param: Value, ByValue { size, align }: ByValue) {
    let start = ir.after_value(param);
    let loc = ir.value_loc(param);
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
