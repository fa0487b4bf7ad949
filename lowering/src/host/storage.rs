//! The memory that the host passes add, and the numbering of work-items that indexes it.

use kopt_dialects::gpu::{Dim, GridId};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, launch};
use kopt_ir::{Body, Builder, Context, Ident, Loc, SymbolTable, Type, Value};

/// The most work-items that the host device takes in a workgroup.
pub(super) const MAX_ITEMS: u64 = 1024;
/// The lanes of a subgroup.
pub(super) const LANES: i64 = 32;
/// Workgroup memory with one `i32` for each subgroup.
pub(super) const WORD_PER_SUBGROUP: u64 = 4 * MAX_ITEMS / LANES as u64;

/// The most work-items that a workgroup of `kernel` can have.
pub(super) fn most_items(kernel: &Body) -> u64 {
    let block = kernel.attr(kernel.root(), launch::BLOCK_SIZE).and_then(|size| size.as_dense_array(kernel));
    let exact = block.map(|block| block.iter().fold(1_i64, |items, &n| items.saturating_mul(n)));
    let most = kernel.attr(kernel.root(), launch::MAX_BLOCK_ITEMS).and_then(|most| most.as_i64(kernel));
    exact.or(most).map_or(MAX_ITEMS, |items| (items as u64).clamp(1, MAX_ITEMS))
}

/// Adds a workgroup global of `size` bytes to `module`, with a name like `base`.
pub(super) fn add_workgroup_global(module: &mut Body, base: &str, size: u64) -> Ident {
    let name = SymbolTable::of(module).fresh_name(module, base);
    let start = module.start_of(module.entry().expect("a module has a block"));
    let global =
        mem::Global::create(&mut Builder::new(module, start, Loc::UNKNOWN), name, Space::Workgroup, size, 64);
    module.set_private(*global, true);
    name
}

/// The address of the `i32` at `position`, an index, in the workgroup global `name`.
pub(super) fn word_of(b: &mut Builder, name: Ident, position: Value) -> Value {
    let base = mem::AddressOf::build(b, name, Space::Workgroup.ptr(b));
    element(b, base, position, 4)
}

/// The address of the element at `position`, an index, of an array that starts at `base`.
pub(super) fn element(b: &mut Builder, base: Value, position: Value, stride: u64) -> Value {
    let position = b.zext(position, Type::I64);
    let bytes = b.muli(position, stride as i64);
    b.offset(base, bytes)
}

/// The number of this work-item in its workgroup, x first.
pub(super) fn item_number(b: &mut Builder) -> Value {
    let outermost = GridId::ThreadId.build(b, Dim::Z);
    [Dim::Y, Dim::X].into_iter().fold(outermost, |outer, dim| {
        let size = GridId::BlockDim.build(b, dim);
        let id = GridId::ThreadId.build(b, dim);
        let first = b.muli(outer, size);
        b.addi(first, id)
    })
}

/// The size and alignment of a place that holds a value of type `ty`.
pub(super) fn place_size(cx: &Context, ty: Type) -> u64 {
    mem::size_of(cx, ty).unwrap_or(8).next_power_of_two()
}

/// Stores `value` in its place. Memory holds no `i1`.
pub(super) fn save(b: &mut Builder, value: Value, place: Value) {
    let value = if b.ty(value) == Type::I1 { b.zext(value, Type::I8) } else { value };
    b.store(value, place, place_size(b, b.ty(value)));
}

/// Loads what [`save`] stored.
pub(super) fn restore(b: &mut Builder, place: Value, ty: Type) -> Value {
    let stored = b.load(place, if ty == Type::I1 { Type::I8 } else { ty }, place_size(b, ty));
    if ty == Type::I1 { b.zext(stored, ty) } else { stored }
}
