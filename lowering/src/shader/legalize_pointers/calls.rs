//! Passes the addresses of buffers between functions as numbers.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{func, gpu};
use kopt_ir::{Body, Builder, Type, Types, Value, Values};

/// Leaves no pointer into a buffer among the operands and results of the calls in `ir`, or in its signature if it is
/// not a kernel.
pub(super) fn pass_addresses(ir: &mut Body) {
    for op in ir.all_ops() {
        if !ir.is::<func::Call>(op) && !ir.is::<func::Return>(op) {
            continue;
        }
        for operand in ir.operand_uses(op) {
            let pointer = ir.used_value(operand);
            if is_address(ir, ir.ty(pointer)) {
                let address = mem::ToInt::build(&mut Builder::before(ir, op), pointer);
                ir.set_use(operand, address);
            }
        }
        ir.results(op).to_vec().into_iter().for_each(|result| receive(ir, result));
    }
    let root = ir.root();
    let Some(entry) = ir.entry().filter(|_| !gpu::is_kernel(ir, root)) else { return };
    Values::from_slice(ir.args(entry)).into_iter().for_each(|param| receive(ir, param));
    let results = ir.signature(root).results.iter();
    let results: Types = results.map(|&ty| if is_address(ir, ty) { Type::I64 } else { ty }).collect();
    ir.set_signature(root, &ir.types(ir.args(entry)), &results);
    ir.set_named_attr(root, "arg_attrs", None);
}

fn is_address(ir: &Body, ty: Type) -> bool {
    matches!(Space::of_type(ir, ty), Some(Space::Global | Space::Constant))
}

/// Makes `value` a number if it is an address, and gives its users the pointer.
fn receive(ir: &mut Body, value: Value) {
    let ty = ir.ty(value);
    if is_address(ir, ty) {
        ir.set_type(value, Type::I64);
        let b = &mut Builder::new(ir, ir.after_value(value), ir.value_loc(value));
        let pointer = mem::FromInt::build(b, value, ty);
        ir.replace_uses_if(value, pointer, |ir, operand| ir.defining_op(pointer) != Some(ir.user(operand)));
    }
}
