//! The numbering of work-items and of their subgroups, and the workgroup memory that those numbers index.

use kopt_dialects::gpu::{Dim, GridId, SubgroupId};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::target::Target;
use kopt_dialects::{Build, launch};
use kopt_ir::pass::PassContext;
use kopt_ir::{Body, Builder, Ident, Loc, SymbolTable, Type, Value};

/// The most work-items in a workgroup that has memory for each of them.
pub(crate) const MAX_ITEMS: u64 = 1024;

/// The most work-items that a workgroup of `kernel` can have, if it has memory for each.
pub(crate) fn most_items(kernel: &Body) -> u64 {
    let block = kernel.attr(kernel.root(), launch::BLOCK_SIZE).and_then(|size| size.as_dense_array(kernel));
    let exact = block.map(|block| block.iter().fold(1_i64, |items, &n| items.saturating_mul(n)));
    let most = kernel.attr(kernel.root(), launch::MAX_BLOCK_ITEMS).and_then(|most| most.as_i64(kernel));
    exact.or(most).map_or(MAX_ITEMS, |items| (items as u64).clamp(1, MAX_ITEMS))
}

/// The number of this work-item in its workgroup, x first, as an index.
pub(crate) fn item_number(b: &mut Builder) -> Value {
    let outermost = GridId::ThreadId.build(b, Dim::Z);
    [Dim::Y, Dim::X].into_iter().fold(outermost, |outer, dim| {
        let size = GridId::BlockDim.build(b, dim);
        let id = GridId::ThreadId.build(b, dim);
        let first = b.muli(outer, size);
        b.addi(first, id)
    })
}

/// The number of work-items in the workgroup, as an index.
pub(crate) fn item_count(b: &mut Builder) -> Value {
    let [x, y, z] = [Dim::X, Dim::Y, Dim::Z].map(|dim| GridId::BlockDim.build(b, dim));
    let plane = b.muli(x, y);
    b.muli(plane, z)
}

/// Subgroups that take the work-items in order.
#[derive(Clone, Copy)]
pub(crate) struct Subgroups {
    /// A power of two, up to 64.
    pub lanes: u64,
}

impl Subgroups {
    /// Those that the kernels of `module` see. Where nothing says, they are as wide as a warp.
    pub(crate) fn of(module: &Body, cx: &PassContext) -> Self {
        let size = Target::of(module, cx).ok().and_then(|target| target.subgroup_size);
        Self { lanes: size.unwrap_or(32).into() }
    }

    /// The most subgroups that a workgroup of `kernel` can have.
    pub(crate) fn most(self, kernel: &Body) -> u64 {
        most_items(kernel).div_ceil(self.lanes)
    }

    /// Computes `id` from the ids of the grid.
    pub(crate) fn id(self, b: &mut Builder, id: SubgroupId) -> Value {
        let lanes = self.lanes as i64;
        match id {
            SubgroupId::SubgroupSize => b.int(Type::INDEX, lanes),
            SubgroupId::LaneId => {
                let item = item_number(b);
                b.andi(item, lanes - 1)
            }
            SubgroupId::SubgroupIndex => {
                let item = item_number(b);
                b.shrui(item, i64::from(lanes.ilog2()))
            }
            SubgroupId::NumSubgroups => {
                let items = item_count(b);
                let rounded = b.addi(items, lanes - 1);
                b.shrui(rounded, i64::from(lanes.ilog2()))
            }
        }
    }
}

/// Adds a workgroup global of `size` bytes to `module`, with a name like `base`.
pub(crate) fn add_workgroup_global(
    module: &mut Body,
    symbols: &mut SymbolTable,
    base: &str,
    size: u64,
) -> Ident {
    let name = symbols.fresh_name(module, base);
    let start = module.start_of(module.entry().expect("a module has a block"));
    let global =
        mem::Global::create(&mut Builder::new(module, start, Loc::UNKNOWN), name, Space::Workgroup, size, 64);
    module.set_private(*global, true);
    symbols.insert(name, *global);
    name
}

/// The address of the `i32` at `position`, an index, in the workgroup global `name`.
pub(crate) fn word_of(b: &mut Builder, name: Ident, position: Value) -> Value {
    let base = mem::AddressOf::build(b, name, Space::Workgroup.ptr(b));
    element(b, base, position, 4)
}

/// The address of the element at `position`, an index, of an array that starts at `base`.
pub(crate) fn element(b: &mut Builder, base: Value, position: Value, stride: u64) -> Value {
    let position = b.zext(position, Type::I64);
    let bytes = b.muli(position, stride as i64);
    b.offset(base, bytes)
}
