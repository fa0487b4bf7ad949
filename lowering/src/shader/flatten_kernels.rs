//! Inlines what a function of SPIR-V cannot hold, so that later passes see it in the kernel.

use kopt_dialects::atomic::{self, Ordering};
use kopt_dialects::func;
use kopt_dialects::gpu::{self, GridId};
use kopt_dialects::mem::{self, Space, linkage};
use kopt_dialects::target::{Asm, Feature, Intrinsic, Target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Code, Diagnostic, IdMap, Loc, Op, Result, Traits, Value, pass};
use kopt_passes::analysis::CallGraph;
use kopt_passes::scalar::{Inline, allow_inlining, erase_dead_symbols};
use rustc_hash::FxHashSet;

use crate::cooperation::uses_subgroups;

/// Inlines every call in a kernel, and erases the other functions and the globals that neither a kernel nor the
/// host uses.
///
/// Neither OpenCL nor Vulkan has recursion or function pointers, so a call that cannot be inlined is refused.
#[pass("flatten-kernels", on = Module)]
pub struct FlattenKernels {
    /// Leave the calls of `no_inline` functions that need nothing of the kernel around them: no other work-items, no
    /// workgroup memory, and where there are no generic pointers no stack slot but their own.
    pub keep_calls: bool,
}

/// The most parameters that SPIR-V allows a function, less those that later passes add.
const MAX_PARAMS: usize = 250;

impl Pass for FlattenKernels {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let target = Target::of(module, cx)?;
        for op in module.top_level().collect::<Vec<_>>() {
            if module.has(op, Traits::SYMBOL)
                && !gpu::is_kernel(module, op)
                && !linkage::is_exported(module, op)
            {
                module.set_private(op, true);
            }
        }
        if module.bodies().any(|(_, ir)| ir.walk().any(|op| is_call(ir, op))) {
            let graph = CallGraph::of(module);
            let has_subgroups = module.bodies().any(|(_, ir)| uses_subgroups(ir));
            let stands_alone = |function: Op| {
                let ir = module.body(function).filter(|_| self.keep_calls && !graph.is_recursive(function));
                ir.is_some_and(|ir| stands_alone(ir, &graph, &target, has_subgroups))
            };
            let inlined = graph.with_callers(graph.bottom_up().filter(|&function| !stands_alone(function)));
            let names: FxHashSet<_> =
                inlined.iter().filter_map(|&function| module.symbol_name(function)).collect();
            allow_inlining(module, &graph, &inlined);
            Inline::default().run(module, cx)?;
            let may_stay =
                |ir: &Body, op| ir.cast(op).is_some_and(|call: func::Call| !names.contains(&call.callee(ir)));
            for kernel in gpu::kernels(module) {
                let Some(ir) = module.body(kernel) else { continue };
                if let Some(call) = ir.walk().find(|&op| is_call(ir, op) && !may_stay(ir, op)) {
                    return Err(explain(module, &target, kernel, call));
                }
            }
        }
        erase_dead_symbols(module);
        Ok(())
    }
}

/// Whether the function `ir` means the same outside a kernel. With subgroups, a kernel numbers its work-items itself.
fn stands_alone(ir: &Body, graph: &CallGraph, target: &Target, has_subgroups: bool) -> bool {
    let Some(entry) = ir.entry().filter(|_| !gpu::is_kernel(ir, ir.root())) else { return false };
    let can_receive = |value: Value| match Space::of(ir, value) {
        None | Some(Space::Global | Space::Constant) => true,
        Some(Space::Generic | Space::Private) => target.has(Feature::GenericPointers),
        Some(Space::Workgroup | Space::Param) => false,
    };
    let can_hold = |op: Op| {
        let is_own_id = matches!(GridId::of(ir, op), Some((GridId::ThreadId | GridId::GlobalId, _)));
        let is_ordered = atomic::ordering_and_scope(ir, op).is_some_and(|(it, _)| it != Ordering::Relaxed);
        let is_own_pointer =
            ir.is::<mem::Alloca>(op) || !ir.is::<mem::FromInt>(op) && ir.has(op, Traits::PURE);
        let can_make =
            |it| Space::of(ir, it) != Some(Space::Workgroup) && (is_own_pointer || can_receive(it));
        !(ir.has(op, Traits::CONVERGENT)
            || ir.is::<atomic::Pause>(op)
            || is_ordered
            || is_own_id && has_subgroups)
            && (!is_call(ir, op) || graph.callee(ir, op).is_some())
            && ir.results(op).iter().all(can_make)
            && (!ir.has(op, Traits::RETURN) || ir.operands(op).iter().copied().all(can_receive))
    };
    let params = ir.args(entry);
    params.len() <= MAX_PARAMS
        && params.iter().copied().all(can_receive)
        && !uses_subgroups(ir)
        && ir.walk().all(can_hold)
}

/// Whether `op` calls a function. The emitter has more to say about other targets' intrinsics.
fn is_call(ir: &Body, op: Op) -> bool {
    ir.has(op, Traits::CALL) && !ir.is::<Intrinsic>(op) && !ir.is::<Asm>(op)
}

/// Follows `call` until it closes a cycle or leads nowhere, and reports that with the stack of calls.
fn explain(module: &Body, target: &Target, mut caller: Op, mut call: Op) -> Diagnostic {
    let graph = CallGraph::of(module);
    let mut stack = Loc::UNKNOWN;
    let mut is_active = IdMap::<Op, bool>::default();
    loop {
        let ir = module.body(caller).expect("a function with a call");
        stack = ir.loc(call).inlined_at(module, stack);
        is_active[caller] = true;
        let Some(callee) = graph.callee(ir, call) else {
            return Diagnostic::error(
                stack,
                format!("a call through a function pointer is not supported on {target}"),
            )
            .with_help("choose between direct calls with a branch");
        };
        let name = module.symbol_name(callee).map_or("", |name| name.as_str(module));
        if is_active[callee] {
            return Diagnostic::error(
                stack,
                format!("recursion is not supported on {target}: '{name}' calls itself"),
            )
            .with_code(Code::MissingFeature)
            .with_help("use a loop, with an array for the stack if it needs one");
        }
        let next = module.body(callee).and_then(|inner| {
            inner.walk().find(|&op| graph.callee(inner, op).is_some_and(|next| graph.is_recursive(next)))
        });
        match next {
            Some(next) => (caller, call) = (callee, next),
            None => {
                return Diagnostic::error(
                    stack,
                    format!("the function '{name}' has no definition to inline"),
                );
            }
        }
    }
}
