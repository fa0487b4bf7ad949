//! Sequential consistency for a memory model that has only acquire and release, as Vulkan's does.
//!
//! Read-modify-writes of one word are totally ordered, and each reads from the last. Between fences they therefore
//! order those fences by happens-before, which is all that `seq_cst` promises beyond `acq_rel`:
//!
//! ```text
//! x = 1;                x = 1;
//! fence seq_cst;        fence acq_rel;  order += 1;  fence acq_rel;
//! r = y;                r = y;
//! ```
//!
//! A `seq_cst` access becomes such a fence and then an `acq_rel` access, which is the leading-fence mapping.
//!
//! The word is contended, so it is left out where nothing could tell. If every access that may race is an
//! unconditional read-modify-write, each reads from the one before it, and the fences synchronize anyway.

use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::mem::{self, Access, Space};
use kopt_dialects::target::{Feature, Target};
use kopt_dialects::{Build, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Ident, Loc, Op, Result, SymbolTable, Traits, Type, pass};

/// Leaves no `seq_cst` ordering if the target lacks `atomic-seq-cst`. Where a kernel could tell it from `acq_rel`,
/// each such op first adds to one word that all work-items of its scope share.
#[pass("serialize-fences", on = Module)]
pub struct SerializeFences {}

/// The word that orders a function's fences.
#[derive(Clone, Copy)]
struct OrderWord {
    symbol: Ident,
    space: Space,
    scope: Scope,
}

impl Pass for SerializeFences {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        if Target::of(module, cx)?.has(Feature::AtomicSeqCst) {
            return Ok(());
        }
        // Fences of different scopes are ordered too, so all use the word of the widest.
        let scopes = module.bodies().flat_map(|(_, ir)| ir.walk().filter_map(|op| seq_cst_scope(ir, op)));
        let Some(widest) = scopes.max() else { return Ok(()) };
        let mut word = None;
        for function in module.functions() {
            let Some(ir) = module.body(function) else { continue };
            let ops: Vec<Op> = ir.walk().filter(|&op| seq_cst_scope(ir, op).is_some()).collect();
            if ops.is_empty() {
                continue;
            }
            let is_observable = !gpu::is_kernel(module, function) || ir.walk().any(|op| may_observe(ir, op));
            let word = is_observable.then(|| *word.get_or_insert_with(|| OrderWord::add(module, widest)));
            module.edit_body(function, |ir, _| ops.into_iter().for_each(|op| weaken(ir, op, word)));
        }
        Ok(())
    }
}

impl OrderWord {
    fn add(module: &mut Body, widest: Scope) -> Self {
        let scope = widest.max(Scope::Workgroup);
        let space = if scope == Scope::Workgroup { Space::Workgroup } else { Space::Global };
        let symbol = SymbolTable::of(module).fresh_name(module, "kopt_fence_order");
        let start = module.start_of(module.entry().expect("a module has a block"));
        let global = mem::Global::create(&mut Builder::new(module, start, Loc::UNKNOWN), symbol, space, 4, 4);
        module.set_private(*global, true);
        Self { symbol, space, scope }
    }
}

/// The scope of `op`, if that is an atomic op with the ordering `seq_cst`.
fn seq_cst_scope(ir: &Body, op: Op) -> Option<Scope> {
    let (ordering, scope) = atomic::ordering_and_scope(ir, op)?;
    (ordering == Ordering::SeqCst).then_some(scope)
}

/// Whether `op` may race with another access without reading from it or being read by it. CUDA code takes
/// `volatile` for atomic.
fn may_observe(ir: &Body, op: Op) -> bool {
    let flags = ir.cast::<mem::Load>(op).map(|load| load.flags(ir));
    let flags = flags.or_else(|| ir.cast::<mem::Store>(op).map(|store| store.flags(ir)));
    flags.is_some_and(|flags| flags.contains(Access::VOLATILE))
        || ir.is::<atomic::Load>(op)
        || ir.is::<atomic::Store>(op)
        || ir.is::<atomic::Cas>(op)
        || ir.has(op, Traits::CALL)
}

fn weaken(ir: &mut Body, op: Op, word: Option<OrderWord>) {
    let b = &mut Builder::before(ir, op);
    if let Some(OrderWord { symbol, space, scope }) = word
        && seq_cst_scope(b, op) > Some(Scope::WorkItem)
    {
        atomic::Fence::build(b, Ordering::AcqRel, scope);
        let ty = space.ptr(b);
        let pointer = mem::AddressOf::build(b, symbol, ty);
        let one = b.int(Type::I32, 1);
        atomic::Rmw::build(b, RmwKind::Add, pointer, one, Ordering::Relaxed, scope);
        if !b.is::<atomic::Fence>(op) {
            atomic::Fence::build(b, Ordering::AcqRel, scope);
        }
    }
    if let Some(load) = b.cast::<atomic::Load>(op) {
        load.set_ordering(b, Ordering::Acquire);
    } else if let Some(store) = b.cast::<atomic::Store>(op) {
        store.set_ordering(b, Ordering::Release);
    } else if let Some(update) = b.cast::<atomic::Rmw>(op) {
        update.set_ordering(b, Ordering::AcqRel);
    } else if let Some(swap) = b.cast::<atomic::Cas>(op) {
        swap.set_ordering(b, Ordering::AcqRel);
    } else if let Some(fence) = b.cast::<atomic::Fence>(op) {
        fence.set_ordering(b, Ordering::AcqRel);
    }
}
