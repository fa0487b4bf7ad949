//! Runs the constructors of global variables once, in the first launch that needs them.
//!
//! The kernel does that itself, so it is the same under any launcher.
//!
//! ```text
//! kernel:                      kernel:
//!   ...                  =>      if first in its workgroup and start_once(@guard) { constructors(); finish_once(@guard) }
//!                                gpu.barrier
//!                                ...
//! ```

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, Scope};
use kopt_dialects::gpu::{self, Dim, GridId};
use kopt_dialects::mem::{self, Space, linkage};
use kopt_dialects::{Build, func};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::smallvec::smallvec;
use kopt_ir::{Attr, Body, Builder, Ident, Op, Result, SymbolTable, Type, Value, pass};

/// The bytes of an entry of a list: a priority, the function, and what it initializes.
const ENTRY: u64 = 24;
const FUNCTION: u64 = 8;

/// The states of a guard. The Itanium C++ ABI has its lowest byte say whether the work is done.
const DONE: i64 = 1;
const STARTED: i64 = 1 << 8;

/// The unit attribute of the `atomic.cas` that starts an initializer, which an exception has to undo.
pub const CLAIMS_GUARD: &str = "atomic.claims_guard";

/// Has each kernel that uses a variable of a constructor start by running all of them, unless that was done. They are
/// the functions in the globals marked `mem.constructors`, which are laid out as `llvm.global_ctors` is.
#[pass("run-constructors", on = Module)]
pub struct RunConstructors {}

impl Pass for RunConstructors {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let mut lists = module.find_all::<mem::Global>();
        lists.retain(|list| module.attr(**list, linkage::CONSTRUCTORS).is_some());
        let Some(&first_list) = lists.first() else { return Ok(()) };
        let symbols = SymbolTable::of(module);
        let constructors = constructors(module, &symbols, &lists)?;
        // OpenCL's are kernels, for its runtime to launch.
        constructors.iter().for_each(|&(_, function)| module.set_attr(function, gpu::KERNEL, None));
        let mut kernels = gpu::kernels(module);
        if kernels.is_empty() {
            return Ok(());
        }
        let initialized = symbols.reachable(module, constructors.iter().map(|&(_, function)| function));
        let is_initialized = |op: Op| {
            initialized.contains(&op) && module.cast(op).is_some_and(|it: mem::Global| !it.read_only(module))
        };
        let needs = |&kernel: &Op| symbols.reachable(module, [kernel]).into_iter().any(is_initialized);
        if kernels.iter().any(needs) {
            kernels.retain(needs);
        }
        let guard = symbols.fresh_name(module, "constructed");
        let global =
            mem::Global::create(&mut Builder::before(module, first_list), guard, Space::Global, 4, 4);
        module.set_private(*global, true);
        lists.into_iter().for_each(|list| module.erase(*list));
        for kernel in kernels {
            module.edit_body(kernel, |ir, _| construct(ir, guard, &constructors));
        }
        Ok(())
    }
}

/// In the order in which they run.
fn constructors(module: &Body, symbols: &SymbolTable, lists: &[mem::Global]) -> Result<Vec<(Ident, Op)>> {
    let mut found = Vec::new();
    for &list in lists {
        let bytes = list.bytes(module).unwrap_or_default();
        for pointer in list.pointers(module).into_iter().filter(|pointer| pointer.at % ENTRY == FUNCTION) {
            let priority = bytes.iter().skip((pointer.at - FUNCTION) as usize).take(4).rev();
            let priority = priority.fold(0, |high, &byte| high << 8 | u32::from(byte));
            let is_plain = |&op: &Op| {
                module.is::<func::Func>(op)
                    && module.signature(op).inputs.is_empty()
                    && module.signature(op).results.is_empty()
            };
            let function = symbols.get(pointer.target).filter(is_plain);
            let function = function
                .ok_or_else(|| module.error(list, "must list functions without parameters or results"))?;
            found.push((priority, pointer.target, function));
        }
    }
    found.sort_by_key(|&(priority, ..)| priority);
    Ok(found.into_iter().map(|(_, name, function)| (name, function)).collect())
}

fn construct(ir: &mut Body, guard: Ident, constructors: &[(Ident, Op)]) {
    let Some(entry) = ir.entry() else { return };
    let start = ir.start_of(entry);
    let loc = ir.loc(ir.root());
    let b = &mut Builder::new(ir, start, loc);
    let [x, y, z] = [Dim::X, Dim::Y, Dim::Z].map(|dim| GridId::ThreadId.build(b, dim));
    let position = b.ori(x, y);
    let position = b.ori(position, z);
    let is_first = b.cmpi(IntPredicate::Eq, position, 0);
    b.if_then(is_first, |b| {
        let global = Space::Global.ptr(b);
        let guard = mem::AddressOf::build(b, guard, global);
        let is_own = start_once(b, guard);
        b.if_then(is_own, |b| {
            for &(name, _) in constructors {
                func::Call::create(b, name, &[], &[]);
            }
            finish_once(b, guard);
        });
    });
    gpu::Barrier::build(b);
}

/// Builds whether this work-item is the one to do what the zeroed word at `guard` guards. All others wait until it has
/// [finished](finish_once).
pub fn start_once(b: &mut Builder, guard: Value) -> Value {
    let unseen = b.int(Type::I32, STARTED);
    let last = b.do_while(&[unseen], |b, _| {
        let seen = atomic::Load::build(b, guard, Type::I32, Ordering::Acquire, Scope::Device);
        let is_new = b.cmpi(IntPredicate::Eq, seen, 0);
        let claim = |b: &mut Builder| {
            let started = b.int(Type::I32, STARTED);
            let new = b.int(Type::I32, 0);
            let claim = atomic::Cas::create(b, guard, new, started, Ordering::Acquire, Scope::Device);
            let mark = Attr::unit(b);
            b.set_attr(*claim, CLAIMS_GUARD, mark);
            smallvec![b.results(*claim).to_vec()[0]]
        };
        let seen = b.if_else(is_new, &[Type::I32], claim, |_| smallvec![seen])[0];
        (b.cmpi(IntPredicate::Eq, seen, STARTED), smallvec![seen])
    });
    b.cmpi(IntPredicate::Eq, last[0], 0)
}

/// Ends what [`start_once`] began.
pub fn finish_once(b: &mut Builder, guard: Value) {
    let done = b.int(Type::I32, DONE);
    atomic::Store::build(b, done, guard, Ordering::Release, Scope::Device);
}
