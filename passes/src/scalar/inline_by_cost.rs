//! Decides which functions stay calls on a target.
//!
//! A GPU pays dearly for a call: arguments go through memory, and addresses lose their spaces. So the default is to
//! inline, and a function stays only if it asks to, or if its copies would add much code. Neither counts where a
//! later pass has to see the function's code in its caller.

use indexmap::IndexSet;
use kopt_dialects::atomic::{self, Ordering};
use kopt_dialects::gpu::SubgroupId;
use kopt_dialects::mem::{self, Space, host_objects};
use kopt_dialects::target::{self, Feature, Target};
use kopt_dialects::{debug, gpu};
use kopt_ir::pass::{Pass, PassContext, Pipeline};
use kopt_ir::{Attr, Body, Builder, Effects, IdMap, Op, Result, Traits, pass};

use super::inline::{NO_INLINE, live_call_graph};
use super::{CleanUp, Inline};
use crate::analysis::CallGraph;
use crate::program::{LEAST_HOST_ADDRESS, literal_address};

/// Inlines all calls but those of functions that are `no_inline`, or large and called from many places. It marks the
/// latter `no_inline`.
///
/// A function is inlined regardless if it has a barrier, a subgroup op, a native image or an access that other
/// work-items may wait for. So is one that takes or gives a pointer, if the module has literal addresses or the target
/// cannot pass that pointer. Only its size counts if it has an allocation or a call that is not resolved yet, or may be
/// given a managed object: its caller may let those go away. Large stack slots get a
/// `mem.lifetime_start`, so that those of different calls can share space.
#[pass("inline-by-cost", on = Module)]
pub struct InlineByCost {
    /// A function of at most so many ops is always inlined.
    #[option(default = 300)]
    pub small: u64,
    /// The most ops that the copies of a larger function may add.
    #[option(default = 4000)]
    pub max_added: u64,
    /// The module is legal, so only what the work-items do together has to be in the kernel itself.
    pub legal: bool,
}

/// How often functions are cleaned up to learn their true sizes.
const MAX_MEASUREMENTS: usize = 4;

impl Pass for InlineByCost {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        if !self.legal {
            let mut callees = module.functions();
            callees.retain(|&function| !gpu::is_kernel(module, function));
            callees.into_iter().for_each(|function| module.edit_body(function, |ir, _| start_lifetimes(ir)));
        }
        // Front ends leave code that shrinks many times, so a size counts only once the function is clean.
        let mut clean_sizes = IdMap::<Op, Option<usize>>::default();
        for measurement in 0.. {
            let graph = live_call_graph(module);
            let required = self.required(module, &graph, cx);
            allow_inlining(module, &graph, &required);
            if !self.legal {
                allow_inlining(module, &graph, &resolved_by_callers(module, &graph));
            }
            let costly = self.costly(module, &graph, &required);
            costly
                .iter()
                .for_each(|&function| module.set_named_attr(function, NO_INLINE, Some(Attr::unit(cx))));
            Inline::default().run(module, cx)?;
            let is_measured = |&function: &Op| clean_sizes[function] == Some(size_of(module, function));
            if self.legal || measurement == MAX_MEASUREMENTS || costly.iter().all(is_measured) {
                cx.count("num-kept", costly.len());
                break;
            }
            let costly: Vec<Op> =
                costly.into_iter().filter(|&function| !module.is_erased(function)).collect();
            let clean_up = Pipeline::on("any").pass(CleanUp::default());
            cx.for_each_body(module, &costly, |ir, cx| cx.run_pipeline(&clean_up, ir))?;
            for function in costly {
                clean_sizes[function] = Some(size_of(module, function));
                module.set_named_attr(function, NO_INLINE, None);
            }
        }
        Ok(())
    }
}

impl InlineByCost {
    /// The functions that a later pass has to see in their callers.
    fn required(&self, module: &Body, graph: &CallGraph, cx: &PassContext) -> IndexSet<Op> {
        let is_required = |ir: &Body, op| is_collective(ir, op) || !self.legal && belongs_in_kernel(ir, op);
        let holds =
            |&function: &Op| module.body(function).is_some_and(|ir| ir.walk().any(|op| is_required(ir, op)));
        let callees = || graph.bottom_up().filter(|&function| !graph.callers(function).is_empty());
        let mut required = graph.with_callers(callees().filter(holds));
        required.extend(callees().filter(|&function| gpu::is_kernel(module, function)));
        if !self.legal && callees().any(|function| !required.contains(&function)) {
            let least = if host_objects::interned(module).is_some() {
                host_objects::SPACING
            } else {
                LEAST_HOST_ADDRESS
            };
            let is_hosts =
                |ir: &Body, op| literal_address(ir, op).is_some_and(|it| (least..1 << 56).contains(&it));
            let follows_objects = module.bodies().any(|(_, ir)| ir.walk().any(|op| is_hosts(ir, op)));
            let passes_any = Target::of(module, cx).map_or(true, |target| {
                target.has(Feature::Recursion) || target.has(Feature::GenericPointers)
            });
            let is_passable = |space| !follows_objects && (passes_any || space == Space::Global);
            required.extend(callees().filter(|&function| !passed_spaces(module, function).all(is_passable)));
        }
        required
    }

    /// The functions whose copies would add too much, once all the others are inlined into them.
    fn costly(&self, module: &Body, graph: &CallGraph, required: &IndexSet<Op>) -> Vec<Op> {
        let mut costly = Vec::new();
        // Of a function that stays, nothing is copied.
        let mut copied = IdMap::<Op, u64>::default();
        for function in graph.bottom_up().filter(|&function| !graph.callers(function).is_empty()) {
            if graph.is_recursive(function) || module.named_attr(function, NO_INLINE).is_some() {
                continue;
            }
            let callees = graph.callees(function).iter();
            let size =
                callees.fold(size_of(module, function) as u64, |size, &it| size.saturating_add(copied[it]));
            let added = size.saturating_mul(graph.callers(function).len() as u64 - 1);
            if size > self.small && added > self.max_added && !required.contains(&function) {
                costly.push(function);
            } else {
                copied[function] = size;
            }
        }
        costly
    }
}

/// Takes `no_inline` from `functions` and from their calls.
pub fn allow_inlining(module: &mut Body, graph: &CallGraph, functions: &IndexSet<Op>) {
    let callers: IndexSet<Op> =
        functions.iter().flat_map(|&function| graph.callers(function)).copied().collect();
    for &function in functions {
        if module.named_attr(function, NO_INLINE).is_some() {
            module.set_named_attr(function, NO_INLINE, None);
        }
    }
    for caller in callers {
        module.edit_body(caller, |ir, _| {
            let is_declined = |&call: &Op| {
                graph.callee(ir, call).is_some_and(|callee| functions.contains(&callee))
                    && ir.named_attr(call, NO_INLINE).is_some()
            };
            for call in ir.walk().filter(is_declined).collect::<Vec<_>>() {
                ir.set_named_attr(call, NO_INLINE, None);
            }
        });
    }
}

fn size_of(module: &Body, function: Op) -> usize {
    module.body(function).map_or(0, |ir| ir.walk().filter(|&op| !ir.has(op, Traits::CONSTANT)).count())
}

/// Whether `op` has to do with other work-items, which only a kernel's own code can wait for or stand in for.
fn is_collective(ir: &Body, op: Op) -> bool {
    let is_foreign = ir.is::<target::Intrinsic>(op) || ir.is::<target::Asm>(op);
    ir.has(op, Traits::CONVERGENT)
        || is_foreign && ir.is_convergent(op)
        || ir.family::<SubgroupId>(op).is_some()
        || ir.is::<atomic::Pause>(op)
}

/// The functions that may become simpler in their callers: objects may stay in registers, and a constant argument may
/// resolve a pointer or the format of a `printf`.
fn resolved_by_callers(module: &Body, graph: &CallGraph) -> IndexSet<Op> {
    let is_open = |ir: &Body, op| match ir.has(op, Traits::CALL) {
        true => graph.callee(ir, op).is_none_or(|callee| module.is_declaration(callee)),
        false => manages_objects(ir, op),
    };
    let holds = |&function: &Op| module.body(function).is_some_and(|ir| ir.walk().any(|op| is_open(ir, op)));
    let mut functions = graph.with_callers(graph.bottom_up().filter(holds));
    if module.bodies().any(|(_, ir)| ir.walk().any(|op| ir.is::<mem::New>(op))) {
        functions
            .extend(graph.bottom_up().filter(|&function| passed_spaces(module, function).next().is_some()));
    }
    functions
}

/// The spaces of the pointers that `function` takes and gives.
fn passed_spaces(module: &Body, function: Op) -> impl Iterator<Item = Space> {
    let signature = module.signature(function);
    signature.inputs.iter().chain(&signature.results).filter_map(|&ty| Space::of_type(module, ty))
}

fn manages_objects(ir: &Body, op: Op) -> bool {
    ir.is::<mem::New>(op) || ir.is::<mem::Free>(op)
}

/// Whether `op` may take part in a wait for another work-item, or has effects that are not known here.
fn belongs_in_kernel(ir: &Body, op: Op) -> bool {
    if ir.has(op, Traits::TARGET_SPECIFIC) {
        // A device's own image has to be a kernel's parameter.
        return true;
    }
    let is_understood = ir.has(op, Traits::CALL)
        || manages_objects(ir, op)
        || ir.is::<mem::Alloca>(op)
        || ir.is::<debug::ThrowFormatted>(op)
        || ir.is::<debug::Throw>(op)
        || ir.is::<debug::Assert>(op)
        || ir.is::<debug::Assume>(op)
        || ir.is::<gpu::Printf>(op)
        || is_mere_update(ir, op);
    !is_understood && !(Effects::READ | Effects::WRITE).contains(ir.own_effects(op))
}

/// Whether `op` is atomic, but learns nothing of other work-items and orders nothing.
fn is_mere_update(ir: &Body, op: Op) -> bool {
    atomic::ordering_and_scope(ir, op).is_some_and(|(ordering, _)| ordering == Ordering::Relaxed)
        && !ir.results(op).iter().any(|result| ir.is_used(result))
}

/// Says of each large stack slot of the function `ir` that nothing is left in it from an earlier call.
fn start_lifetimes(ir: &mut Body) {
    let Some(entry) = ir.entry() else { return };
    for slot in ir.find_all::<mem::Alloca>() {
        let pointer = slot.result(ir);
        let is_marked = || ir.users(pointer).any(|user| ir.is::<mem::LifetimeStart>(user));
        if slot.size(ir) >= mem::LifetimeStart::LEAST_BYTES && !is_marked() {
            if ir.first_op(entry) != Some(*slot) {
                ir.insert(*slot, ir.start_of(entry));
            }
            let loc = ir.loc(*slot);
            mem::LifetimeStart::build(&mut Builder::new(ir, ir.after(*slot), loc), pointer);
        }
    }
}
