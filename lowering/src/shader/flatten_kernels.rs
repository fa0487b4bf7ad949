//! Leaves kernels without calls, so that later passes see all of a kernel at once.

use kopt_dialects::gpu;
use kopt_dialects::mem::linkage;
use kopt_dialects::target::{Asm, Intrinsic, Target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Code, Diagnostic, IdMap, Loc, Op, Result, Traits, pass};
use kopt_passes::analysis::CallGraph;
use kopt_passes::scalar::{Inline, erase_dead_symbols};

/// Inlines every call in a kernel, and erases the other functions and the globals that neither a kernel nor the
/// host uses.
///
/// Neither OpenCL nor Vulkan has recursion or function pointers, so a call that cannot be inlined is refused.
#[pass("flatten-kernels", on = Module)]
pub struct FlattenKernels {}

impl Pass for FlattenKernels {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        vec![kopt_dialects::func::Call::DEF]
    }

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
        let first_call = |module: &Body| {
            let mut bodies = gpu::kernels(module).into_iter().filter_map(|op| Some((op, module.body(op)?)));
            bodies.find_map(|(kernel, ir)| Some((kernel, ir.walk().find(|&op| is_call(ir, op))?)))
        };
        if first_call(module).is_some() {
            Inline { everything: true, ..Inline::default() }.run(module, cx)?;
        }
        if let Some((kernel, call)) = first_call(module) {
            return Err(explain(module, &target, kernel, call));
        }
        erase_dead_symbols(module);
        Ok(())
    }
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
