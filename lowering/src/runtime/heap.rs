//! Objects that outlasted optimization come from the device heap.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, debug, launch};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Builder, Code, Diagnostic, Result, Type, pass};
use kopt_passes::analysis::CallGraph;

use super::state::{self, State};

const ALIGNMENT: i64 = 16;

/// Makes each `mem.new` take the next bytes of the device heap, and assert that they fit.
///
/// Nothing is ever freed. Expects the middle level; leaves `debug.assert` for `lower-exceptions`.
#[pass("lower-heap", on = Module)]
pub struct LowerHeap {
    /// The bytes of heap that the runner provides. With 0, each allocation is refused.
    #[option(default = 8 << 20)]
    pub size: u64,
}

impl Pass for LowerHeap {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        vec![mem::New::DEF]
    }

    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let users = state::holders(module, |ir, op| ir.is::<mem::New>(op));
        if users.is_empty() {
            return Ok(());
        }
        if self.size == 0 {
            let bodies = users.iter().filter_map(|&function| module.body(function));
            let mut refusals: Vec<_> =
                bodies.flat_map(|ir| ir.find_all().into_iter().map(|new| refusal(ir, new))).collect();
            refusals.dedup();
            refusals.into_iter().for_each(|refusal| cx.emit(refusal));
            return Ok(());
        }
        state::provide(module, &CallGraph::of(module), &users)?;
        module.set_attr(module.root(), launch::HEAP_SIZE, Attr::int(module, Type::I64, self.size as i64));
        for function in users {
            module.edit_body(function, |ir, _| {
                let state = State::of(ir);
                ir.find_all()
                    .into_iter()
                    .for_each(|new: mem::New| self.lower(&mut Builder::before(ir, new), new, state));
            });
        }
        Ok(())
    }
}

impl LowerHeap {
    fn lower(&self, b: &mut Builder, new: mem::New, state: State) {
        // Even an empty object has an address of its own.
        let size = b.maxui(new.size(b), 1);
        let size = b.minui(size, i64::MAX);
        let padded = b.addi(size, ALIGNMENT - 1);
        let size = b.andi(padded, -ALIGNMENT);
        let (start, fits) =
            state.reserve(b, kopt_abi::state::HEAP_CURSOR, kopt_abi::state::HEAP_CAPACITY, size);
        let message =
            format!("the device heap of {} bytes is exhausted; --heap-size sets its size", self.size);
        debug::Assert::build(b, fits, b.ident("out of memory"), b.ident(&message));
        let heap = state.setting(b, kopt_abi::state::HEAP_ADDRESS, Space::Global.ptr(b));
        let object = b.offset(heap, start);
        let object = b.cast_ptr(object, Space::Generic);
        b.replace(new, &[object]);
    }
}

fn refusal(ir: &Body, new: mem::New) -> Diagnostic {
    let reason = new
        .escapes(ir)
        .and_then(|reason| reason.as_str(ir))
        .map(|reason| format!(": {reason}"))
        .unwrap_or_default();
    Diagnostic::error(ir.loc(*new), format!("this allocation escapes, and there is no device heap{reason}"))
        .with_code(Code::HeapAllocation)
        .with_help("keep the object from escaping, or give the device a heap with --heap-size")
}
