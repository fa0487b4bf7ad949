//! Objects that outlasted optimization come from the device heap, and go back to it.

mod allocator;
mod routines;
mod sharing;

use indexmap::IndexMap;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, debug, func, gpu, launch, num};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Builder, Code, Diagnostic, Op, Result, SymbolTable, Type, Value, pass};
use kopt_passes::analysis::CallGraph;

use self::routines::{Life, Routine};
use self::sharing::{Leak, Sharing};
use super::state::{self, State};

/// Makes each `mem.new` take a block of the device heap and assert that it got one, and each `mem.free` give one back.
/// Where a managed object may leave its work-item, it adds a write barrier for `release-objects`.
///
/// Expects the middle level; leaves `debug.assert` for `lower-exceptions`, and a global for `lower-thread-locals`.
#[pass("lower-heap", on = Module)]
pub struct LowerHeap {
    /// The bytes of objects that the runner provides room for. With 0, each allocation is refused.
    #[option(default = 8 << 20)]
    pub size: u64,
}

impl Pass for LowerHeap {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        vec![mem::New::DEF, mem::Free::DEF, mem::UsableSize::DEF]
    }

    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let objects = || {
            module
                .bodies()
                .flat_map(|(_, ir)| ir.find_all::<mem::New>().into_iter().map(move |new| (ir, new)))
        };
        let has_heap = objects().next().is_some();
        let has_managed = objects().any(|(ir, new)| !new.untyped(ir));
        if has_heap && self.size == 0 {
            let mut refusals: Vec<_> = objects().map(|(ir, new)| refusal(ir, new)).collect();
            refusals.dedup();
            refusals.into_iter().for_each(|refusal| cx.emit(refusal));
            return Ok(());
        }
        let is_lowered =
            |ir: &Body, op| ir.is::<mem::New>(op) || ir.is::<mem::Free>(op) || ir.is::<mem::UsableSize>(op);
        let mut users = state::holders(module, is_lowered);
        if !has_heap {
            users.into_iter().for_each(|function| module.edit_body(function, |ir, _| lower_without_heap(ir)));
            return Ok(());
        }
        let graph = CallGraph::of(module);
        let sharing = has_managed.then(|| Sharing::of(module, &graph));
        let leaks =
            |function, ir: &Body, op| sharing.as_ref().map_or(Vec::new(), |it| it.leaks(function, ir, op));
        let leaking =
            module.bodies().filter(|&(function, ir)| ir.walk().any(|op| !leaks(function, ir, op).is_empty()));
        users.extend(leaking.map(|(function, _)| function));
        state::provide(module, &graph, &users)?;
        module.set_attr(module.root(), launch::HEAP_SIZE, Attr::int(module, Type::I64, self.size as i64));
        let mut wanted = IndexMap::new();
        for function in users {
            module.edit_body(function, |ir, _| {
                let mut lowering =
                    Lowering { state: State::of(ir), size: self.size, has_managed, wanted: &mut wanted };
                let work: Vec<_> = ir.walk().map(|op| (op, leaks(function, ir, op))).collect();
                // Barriers come first, as they take the results of the ops that are replaced.
                for (op, leaks) in &work {
                    leaks.iter().for_each(|leak| lowering.add_barrier(&mut Builder::before(ir, *op), leak));
                }
                for (op, _) in work.into_iter().rev() {
                    lowering.lower(&mut Builder::before(ir, op), op);
                }
            });
        }
        if has_managed {
            routines::define_objects(module);
        }
        wanted.into_iter().for_each(|(routine, places): (Routine, usize)| routine.define(module, places));
        Ok(())
    }
}

/// What is freed here was made by another program, whose heap it stays in.
fn lower_without_heap(ir: &mut Body) {
    ir.find_all::<mem::Free>().into_iter().for_each(|free| ir.erase(*free));
    for op in ir.find_all::<mem::UsableSize>().into_iter().rev() {
        lower_usable_size(&mut Builder::before(ir, op), op);
    }
}

fn lower_usable_size(b: &mut Builder, op: mem::UsableSize) {
    let object = b.cast_ptr(op.ptr(b), Space::Global);
    let size = allocator::usable_size(b, object);
    b.replace(op, &[size]);
}

/// The work on one function.
struct Lowering<'a> {
    state: State,
    size: u64,
    has_managed: bool,
    /// How many calls each routine has.
    wanted: &'a mut IndexMap<Routine, usize>,
}

impl Lowering<'_> {
    fn call(&mut self, b: &mut Builder, routine: Routine, args: &[Value]) -> Option<Value> {
        *self.wanted.entry(routine).or_default() += 1;
        routine.call(b, args, self.state).first().copied()
    }

    fn lower(&mut self, b: &mut Builder, op: Op) {
        if let Some(new) = b.cast(op) {
            self.allocate(b, new);
        } else if let Some(free) = b.cast::<mem::Free>(op) {
            let address = as_number(b, Some(free.ptr(b)));
            self.call(b, Routine::Free, &[address]);
            b.erase(op);
        } else if let Some(size) = b.cast(op) {
            lower_usable_size(b, size);
        }
    }

    fn allocate(&mut self, b: &mut Builder, new: mem::New) {
        let life = match (new.untyped(b), new.temporary(b)) {
            (true, _) => Life::UntilFreed,
            (_, true) => Life::Temporary,
            _ => Life::Managed,
        };
        let args = [new.size(b), b.int(Type::I64, life as i64)];
        let object = self.call(b, Routine::Allocate { lists: self.has_managed }, &args).expect("an object");
        let null = b.zero(b.ty(object));
        let is_found = mem::Compare::build(b, IntPredicate::Ne, object, null);
        let message =
            format!("the device heap of {} bytes is exhausted; --heap-size sets its size", self.size);
        debug::Assert::build(b, is_found, b.ident("out of memory"), b.ident(&message));
        let object = b.cast_ptr(object, Space::Generic);
        b.replace(new, &[object]);
    }

    fn add_barrier(&mut self, b: &mut Builder, leak: &Leak) {
        match *leak {
            Leak::Value { value, to } => {
                // A reference that is only copied may be undefined.
                let value = as_number(b, Some(value));
                let args = [num::Freeze::build(b, value), as_number(b, to)];
                self.call(b, Routine::Share, &args)
            }
            Leak::Bytes { from, size, to } => {
                let args = [b.cast_ptr(from, Space::Generic), size, as_number(b, to)];
                self.call(b, Routine::ShareBytes, &args)
            }
        };
    }
}

/// An address as a number. None is 0, which is not in the heap.
fn as_number(b: &mut Builder, address: Option<Value>) -> Value {
    match address {
        Some(ptr) if Space::of(b, ptr).is_some() => mem::ToInt::build(b, ptr),
        Some(number) => number,
        None => b.int(Type::I64, 0),
    }
}

/// Has each work-item free, when it ends, the managed objects that it has made and no other can reach.
///
/// It follows `lower-heap`, and also `lower-exceptions`, so that a work-item which throws leaves none behind.
#[pass("release-objects", on = Module)]
pub struct ReleaseObjects {}

impl Pass for ReleaseObjects {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let symbols = SymbolTable::of(module);
        let Some(objects) = symbols.get(module.ident(routines::OBJECTS)) else { return Ok(()) };
        let mut kernels = gpu::kernels(module);
        kernels.retain(|&kernel| symbols.reachable(module, [kernel]).contains(&objects));
        for kernel in kernels {
            module.edit_body(kernel, |ir, _| {
                let state = State::of(ir);
                let loc = ir.loc(ir.root());
                let exit = ir.append_block(ir.root_region(), &[]);
                for end in ir.find_all::<func::Return>() {
                    Builder::before(ir, end).br(exit, &[]);
                    ir.erase(*end);
                }
                let b = &mut Builder::at_end(ir, exit, loc);
                Routine::Release.call(b, &[], state);
                func::Return::build(b, &[]);
            });
        }
        Routine::Release.define(module, 1);
        Ok(())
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
