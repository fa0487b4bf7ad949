//! Shares the kernels of a module out among LLVM modules, which can be compiled at the same time.
//!
//! The batches depend on the module alone, so the code is the same on any number of threads. They end up in
//! one file, so unlike a unit of separate compilation, a batch gets no copy of a function or a constant:
//! the copies would add up, also in the constant bank.

use indexmap::IndexSet;
use kopt_dialects::gpu;
use kopt_dialects::mem::{self, Space};
use kopt_ir::{Body, Op, SymbolTable};
use rustc_hash::FxHashSet;

/// With this many ops, LLVM's work on a batch far outweighs that of starting on it.
const OPS_PER_BATCH: usize = 600;

/// The symbols that go into one LLVM module.
#[derive(Default)]
pub(crate) struct Batch {
    pub symbols: IndexSet<Op>,
    /// How many symbols the batches before it have. Those that are not kernels are numbered from here.
    pub first_number: usize,
}

impl Batch {
    /// All of `ir`.
    pub(crate) fn whole(ir: &Body) -> Self {
        Self { symbols: ir.top_level().collect(), first_number: 0 }
    }

    /// The first batch has all that may be shared. The others have kernels that need only workgroup memory
    /// besides themselves, of which each kernel has its own anyway.
    pub(crate) fn split(ir: &Body) -> Vec<Self> {
        let kernels = gpu::kernels(ir);
        let ops = |kernel| ir.body(kernel).into_iter().flat_map(Body::walk);
        // Only a kernel that follows a full batch starts another.
        let before_last = kernels.iter().rev().skip(1);
        if before_last.flat_map(|&kernel| ops(kernel)).nth(OPS_PER_BATCH - 1).is_none() {
            return vec![Self::whole(ir)];
        }
        let table = SymbolTable::of(ir);
        let is_workgroup =
            |&op: &Op| ir.cast(op).is_some_and(|it: mem::Global| it.space(ir) == Space::Workgroup);
        let mut batches = vec![Self::whole(ir)];
        let mut size = 0;
        let mut moved = FxHashSet::default();
        for kernel in kernels {
            let reached = table.reachable(ir, [kernel]);
            let needs = || reached.iter().skip(1);
            if !needs().all(is_workgroup) {
                continue;
            }
            if size >= OPS_PER_BATCH {
                batches.push(Self::default());
                size = 0;
            }
            size += ops(kernel).count();
            if let [_, .., last] = &mut batches[..] {
                last.symbols.extend(needs().chain([&kernel]));
                moved.insert(kernel);
            }
        }
        batches[0].symbols.retain(|op| !moved.contains(op));
        // A kernel that is also called, or pointed at, has to stay beside its user.
        let staying = batches[0].symbols.iter().copied();
        if !moved.is_empty() && table.reachable(ir, staying).iter().any(|op| moved.contains(op)) {
            return vec![Self::whole(ir)];
        }
        let mut count = 0;
        for batch in &mut batches {
            batch.first_number = count;
            count += batch.symbols.len();
        }
        batches
    }
}
