//! Shares the kernels of a module out among LLVM modules, which can be compiled at the same time.
//!
//! The batches depend on the module alone, so the code is the same on any number of threads.

use indexmap::IndexSet;
use kopt_dialects::gpu;
use kopt_dialects::mem::{self, Space};
use kopt_ir::{Body, Op, SymbolTable};

/// With this many ops, LLVM's work on a batch far outweighs that of starting on it.
const OPS_PER_BATCH: usize = 600;

/// The symbols that go into one LLVM module.
#[derive(Default)]
pub(super) struct Batch {
    pub symbols: IndexSet<Op>,
    /// How many symbols the batches before it have. Those that are not kernels are numbered from here.
    pub first_number: usize,
}

impl Batch {
    /// All of `ir`.
    pub(super) fn whole(ir: &Body) -> Self {
        Self { symbols: ir.top_level().collect(), first_number: 0 }
    }

    /// The first batch has all that may be shared. The others have kernels that need only workgroup memory
    /// besides themselves, of which each kernel has its own anyway.
    pub(super) fn split(ir: &Body) -> Vec<Self> {
        let table = SymbolTable::of(ir);
        let is_workgroup =
            |op: &Op| ir.cast(*op).is_some_and(|it: mem::Global| it.space(ir) == Space::Workgroup);
        let needs = |op| -> Option<Vec<Op>> {
            ir.references(op).into_iter().map(|name| table.get(name).filter(is_workgroup)).collect()
        };
        let (mut batches, mut size, mut moved) = (vec![Self::whole(ir)], 0, IndexSet::new());
        for kernel in gpu::kernels(ir) {
            let Some(globals) = needs(kernel) else { continue };
            if size >= OPS_PER_BATCH {
                batches.push(Self::default());
                size = 0;
            }
            size += ir.body(kernel).map_or(0, |body| body.walk().count());
            if let [_, .., last] = &mut batches[..] {
                last.symbols.extend(globals.into_iter().chain([kernel]));
                moved.insert(kernel);
            }
        }
        // A kernel that is also called, or pointed at, has to stay beside its user.
        let is_moved = |name| table.get(name).is_some_and(|op| moved.contains(&op));
        if !moved.is_empty() && ir.top_level().any(|op| ir.references(op).into_iter().any(is_moved)) {
            return vec![Self::whole(ir)];
        }
        batches[0].symbols.retain(|op| !moved.contains(op));
        let mut count = 0;
        for batch in &mut batches {
            batch.first_number = count;
            count += batch.symbols.len();
        }
        batches
    }
}
