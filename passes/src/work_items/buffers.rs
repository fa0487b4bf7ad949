//! What the passes share that move a buffer to workgroup memory.

use kopt_dialects::Build;
use kopt_dialects::mem::{self, Space};
use kopt_ir::pass::PassContext;
use kopt_ir::{Body, Builder, Effects, Ident, Mapping, Op, Result, SymbolTable, Type, Value};

use super::geometry::Geometry;
use crate::analysis::{Aliases, buffer_of};
use crate::loops::rematerialize;

/// Runs `transform` on each kernel of `module` that has a known geometry and that `may_apply` to. It gets the name
/// of a new global in workgroup memory, aligned to `align` bytes, and returns the size that it needs, if it has used it.
pub(super) fn give_workgroup_memory(
    module: &mut Body,
    cx: &PassContext,
    purpose: &str,
    align: u64,
    may_apply: impl Fn(&Body) -> bool,
    transform: impl Fn(&mut Body, &PassContext, Ident) -> Option<i64> + Sync,
) -> Result<()> {
    let kernels = module.bodies().filter(|(_, body)| Geometry::of(body).is_some() && may_apply(body));
    let kernels: Vec<Op> = kernels.map(|(op, _)| op).collect();
    if kernels.is_empty() {
        return Ok(());
    }
    let symbols = SymbolTable::of(module);
    let names = (0..).map(|number| module.ident(&format!("kopt_{purpose}_{number}")));
    let names: Vec<Ident> = names.filter(|&name| symbols.get(name).is_none()).take(kernels.len()).collect();
    for (kernel, name) in kernels.into_iter().zip(names) {
        if let Some(bytes) = cx.for_each_body(module, &[kernel], |ir, cx| Ok(transform(ir, cx, name)))?[0] {
            let global = mem::Global::create(
                &mut Builder::before(module, kernel),
                name,
                Space::Workgroup,
                bytes as u64,
                align,
            );
            global.set_sym_visibility(module, Some(module.ident("private")));
        }
    }
    Ok(())
}

/// Whether `root` lies at a constant place in one of the launch's distinct buffers, which no op but `ops` may access.
pub(super) fn is_only_way_to_buffer(ir: &Body, aliases: &Aliases, root: Value, ops: &[Op]) -> bool {
    let accesses = ir.walk().filter(|&op| ir.effects(op).intersects(Effects::READ | Effects::WRITE));
    let operands = accesses.filter(|op| !ops.contains(op)).flat_map(|op| ir.operands(op));
    let mut pointers = operands.filter(|&&operand| Space::of(ir, operand).is_some());
    Space::of(ir, root) == Some(Space::Global)
        && buffer_of(ir, mem::base_and_offset(ir, root).0).is_some()
        && !pointers.any(|&ptr| aliases.objects(ptr).intersects(aliases.objects(root)))
}

/// Computes such a `root` again from the kernel's parameters.
pub(super) fn root_at_entry(b: &mut Builder, root: Value) -> Value {
    rematerialize(b, root, &mut Mapping::default(), |ir, value| ir.defining_op(value).is_none())
}

/// The address of the element with the `i32` number `index`, of so many `bytes` each.
pub(super) fn element(b: &mut Builder, start: Value, index: Value, bytes: i64) -> Value {
    let wide = b.zext(index, Type::I64);
    let offset = b.muli(wide, bytes);
    b.offset(start, offset)
}

/// Makes the load or store `op`, before which `b` stands, go to `ptr`. It loses all that it knew of global memory.
pub(super) fn redirect(b: &mut Builder, op: Op, ptr: Value, align: u64) {
    if let Some(store) = b.cast::<mem::Store>(op) {
        let value = store.value(b);
        b.store(value, ptr, align);
        b.erase(op);
    } else {
        let ty = b.ty(b.result(op));
        let value = b.load(ptr, ty, align);
        b.replace(op, &[value]);
    }
}

/// `ptr` plus the `i32` `index` times `bytes`. The parts of an address need not stay in its buffer.
pub(super) fn advance(b: &mut Builder, ptr: Value, index: Value, bytes: i64) -> Value {
    let wide = b.zext(index, Type::I64);
    let offset = b.muli(wide, bytes);
    mem::Offset::build(b, ptr, offset, false)
}
