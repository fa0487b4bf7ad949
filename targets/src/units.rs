//! Splits a flat module into the pieces that can be compiled apart.
//!
//! A unit is a kernel with all that it reaches. Functions and constants are copied into each unit that needs them,
//! which must not show. So kernels are one unit if they
//!
//! - reach the same mutable global;
//! - reach the same constant, and its address is used for more than reading it: one kernel may leave the address in
//!   a buffer for the next to compare;
//! - make or call function pointers, which become numbers that each unit gives out for itself;
//! - use the heap by hand, since one may free what another has allocated.

use indexmap::{IndexMap, IndexSet};
use kopt_dialects::gpu;
use kopt_dialects::mem::{self, Space, linkage};
use kopt_ir::pass::Pipeline;
use kopt_ir::{Body, Ident, Mapping, Op, OpState, Point, SymbolTable, Traits, Value};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

/// The units of a middle-level module, in the order of their first kernels. There is at least one.
pub fn units(module: Body) -> Vec<Body> {
    let kernels = gpu::kernels(&module);
    if kernels.len() < 2 {
        return vec![module];
    }
    let module = &module;
    let symbols = SymbolTable::of(module);
    // The host may use a variable that no kernel does.
    let variables = module.top_level().filter(|&op| linkage::is_exported(module, op));
    let roots = kernels.iter().copied().chain(variables);
    let reached: Vec<_> = roots.map(|root| symbols.reachable(module, [root])).collect();

    let ties = ties(module, &symbols);
    let mut groups = UnionFind::new(reached.len());
    let mut first_user = FxHashMap::default();
    for (root, reached) in reached.iter().enumerate() {
        for tie in reached.iter().filter_map(|op| ties.get(op)).flatten() {
            groups.union(root, *first_user.entry(tie).or_insert(root));
        }
    }
    let mut members = IndexMap::<usize, IndexSet<Op>>::new();
    for (root, reached) in reached.into_iter().enumerate() {
        let group = groups.find_mut(root);
        let has_kernel = root < kernels.len() || members.contains_key(&group);
        members.entry(if has_kernel { group } else { groups.find_mut(0) }).or_default().extend(reached);
    }
    members.values().map(|members| extract(module, members)).collect()
}

/// Whether the flat `module` has one kernel, and nobody could tell a second copy of that from the first.
pub fn is_self_contained(module: &Body) -> bool {
    let &[kernel] = &gpu::kernels(module)[..] else { return false };
    let symbols = SymbolTable::of(module);
    let ties = ties(module, &symbols);
    let is_own = |op: Op| ties.get(&op).into_iter().flatten().all(|tie| *tie == Tie::Symbol(kernel));
    // The host may write even a constant.
    let is_variable = |op: Op| module.is::<mem::Global>(op) && linkage::is_exported(module, op);
    symbols.reachable(module, [kernel]).into_iter().all(|op| is_own(op) && !is_variable(op))
}

/// What binds the kernels that reach a symbol to others.
#[derive(PartialEq, Eq, Hash)]
enum Tie {
    /// This symbol must exist only once.
    Symbol(Op),
    /// All functions whose address is taken are numbered together.
    FunctionPointers,
    /// Each unit has a heap of its own.
    Heap,
}

fn ties(module: &Body, symbols: &SymbolTable) -> FxHashMap<Op, IndexSet<Tie>> {
    let mut ties = FxHashMap::<_, IndexSet<_>>::default();
    let mut tie = |op, tie| _ = ties.entry(op).or_default().insert(tie);
    let mut exposed: Vec<Ident> = Vec::new();
    for op in module.top_level() {
        if let Some(global) = module.cast::<mem::Global>(op) {
            exposed.extend(global.pointers(module).iter().map(|pointer| pointer.target));
            if global.space(module) != Space::Workgroup && !global.read_only(module) {
                tie(op, Tie::Symbol(op));
            }
        }
        let Some(body) = module.body(op) else { continue };
        if gpu::is_kernel(module, op) {
            tie(op, Tie::Symbol(op));
        }
        for inner in body.walk() {
            if let Some(address) = body.cast::<mem::AddressOf>(inner)
                && !is_only_read(body, address.result(body))
            {
                exposed.push(address.symbol(body));
            } else if body.is::<mem::CallIndirect>(inner) && mem::named_call(body, inner).is_none() {
                tie(op, Tie::FunctionPointers);
            } else if body.is::<mem::Free>(inner)
                || body.cast(inner).is_some_and(|new: mem::New| new.untyped(body))
            {
                tie(op, Tie::Heap);
            }
        }
    }
    for op in exposed.into_iter().filter_map(|name| symbols.get(name)) {
        if module.has(op, Traits::FUNCTION) {
            tie(op, Tie::FunctionPointers);
        } else if module.cast(op).is_some_and(|global: mem::Global| global.space(module) != Space::Workgroup)
        {
            tie(op, Tie::Symbol(op));
        }
    }
    ties
}

/// Whether `pointer` is only read through, or called, so that its value cannot be told.
fn is_only_read(ir: &Body, pointer: Value) -> bool {
    let mut pending = vec![pointer];
    while let Some(pointer) = pending.pop() {
        for user in ir.users(pointer) {
            let is_callee = || mem::named_call(ir, user).is_some_and(|(_, args)| !args.contains(&pointer));
            if ir.is::<mem::Offset>(user) || ir.is::<mem::Cast>(user) {
                pending.push(ir.result(user));
            } else if !(ir.is::<mem::Load>(user)
                || ir.is::<mem::Copy>(user)
                || ir.is::<mem::CallIndirect>(user) && is_callee())
            {
                return false;
            }
        }
    }
    true
}

/// The members come in the order in which they were reached, so a unit does not depend on what else the module holds.
fn extract(module: &Body, members: &IndexSet<Op>) -> Body {
    let (mut unit, end) = emptied(module);
    for &op in members {
        unit.clone_op(Some(module), op, end, &mut Mapping::default());
    }
    unit
}

/// A module without a name that has the attributes of `module`, and the end of its empty block.
fn emptied(module: &Body) -> (Body, Point) {
    let root = module.root();
    let state = OpState::new(module.op_def(root), module.loc(root));
    let mut empty = Body::new(module, OpState { attrs: module.attrs(root), ..state });
    let block = empty.append_block(empty.root_region(), &[]);
    (empty, Point::End(block))
}

/// Has `run` take all of `units` through `pipeline` as one module that holds them side by side, so that whatever
/// watches the passes sees the whole program after each.
pub fn run_side_by_side<E>(
    mut units: Vec<Body>,
    pipeline: Pipeline,
    run: impl FnOnce(Pipeline, &mut Body) -> Result<(), E>,
) -> Result<Vec<Body>, E> {
    if let [only] = &mut units[..] {
        return run(pipeline, only).map(|()| units);
    }
    let (mut all, end) = emptied(&units[0]);
    let ops: Vec<_> = units.into_iter().map(|unit| all.adopt(unit)).collect();
    ops.iter().for_each(|&op| all.insert(op, end));
    run(Pipeline::default().nest(pipeline), &mut all)?;
    Ok(ops.into_iter().map(|op| *all.take_body(op).expect("a unit")).collect())
}
