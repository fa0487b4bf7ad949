//! Splits a flat module into the pieces that can be compiled apart.
//!
//! A unit is a kernel with all that it reaches. Kernels that reach the same mutable global must see
//! one copy of it, so they are one unit. Functions and constants are copied into each unit that needs them.

use indexmap::{IndexMap, IndexSet};
use kopt_dialects::gpu;
use kopt_dialects::mem::{self, Space};
use kopt_ir::{Body, Mapping, Op, OpState, Point, SymbolTable};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

/// The units of a middle-level module, in the order of their first kernels.
pub fn units(module: &Body) -> Vec<Body> {
    let symbols = SymbolTable::of(module);
    let kernels = gpu::kernels(module);
    let reached: Vec<_> = kernels.iter().map(|&kernel| symbols.reachable(module, [kernel])).collect();

    let mut groups = UnionFind::new(kernels.len());
    let mut first_user = FxHashMap::default();
    for (kernel, reached) in reached.iter().enumerate() {
        for &op in reached.iter().filter(|&&op| must_be_unique(module, op)) {
            groups.union(kernel, *first_user.entry(op).or_insert(kernel));
        }
    }
    let mut members = IndexMap::<usize, IndexSet<Op>>::new();
    for (kernel, reached) in reached.into_iter().enumerate() {
        members.entry(groups.find_mut(kernel)).or_default().extend(reached);
    }
    members.values().map(|members| extract(module, members)).collect()
}

fn must_be_unique(module: &Body, op: Op) -> bool {
    let is_state =
        |global: mem::Global| global.space(module) != Space::Workgroup && !global.read_only(module);
    module.cast(op).is_some_and(is_state) || gpu::is_kernel(module, op)
}

/// The members come in the order in which they were reached, so a unit does not depend on what else the module holds.
fn extract(module: &Body, members: &IndexSet<Op>) -> Body {
    let root = module.root();
    let state = OpState::new(module.op_def(root), module.loc(root));
    let mut unit = Body::new(
        module,
        OpState { properties: module.properties(root), attrs: module.attrs(root), ..state },
    );
    let block = unit.append_block(unit.root_region(), &[]);
    for &op in members {
        unit.clone_op(Some(module), op, Point::End(block), &mut Mapping::default());
    }
    unit
}
