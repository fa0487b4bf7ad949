//! Keeps a kernel's parameter in one piece where legalization would split it.

use kopt_dialects::mem::{self, ByValue, Space};
use kopt_dialects::{Build, gpu, launch};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Builder, Result, Type, pass};
use kopt_passes::analysis::CallGraph;

/// The alignment of the widest vectors.
const VECTOR_ALIGN: u64 = 16;

/// Passes a kernel's vectors, and its integers of more than 64 bits, as bytes by value.
///
/// Legalization would make several parameters of each, and a launch that was written for the source passes one.
#[pass("pass-wide-params-by-value", on = Module)]
pub struct PassWideParamsByValue {
    /// The alignment of those integers in the target's ABI.
    #[option(default = 16)]
    pub int_align: u64,
}

impl Pass for PassWideParamsByValue {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let mut kernels = gpu::kernels(module);
        kernels.retain(|&kernel| {
            module.signature(kernel).inputs.iter().any(|&ty| self.layout(module, ty).is_some())
        });
        if kernels.is_empty() {
            return Ok(());
        }
        // One that is also called has to agree with its callers.
        let graph = CallGraph::of(module);
        for kernel in kernels.into_iter().filter(|&kernel| graph.callers(kernel).is_empty()) {
            module.edit_body(kernel, |ir, _| self.rewrite(ir));
        }
        Ok(())
    }
}

impl PassWideParamsByValue {
    fn layout(&self, ir: &Body, ty: Type) -> Option<ByValue> {
        let size = mem::size_of(ir, ty)?.checked_next_power_of_two()?;
        match ty.lanes(ir) {
            Some(_) => Some(ByValue { size, align: size.min(VECTOR_ALIGN) }),
            None => (size > 8).then(|| ByValue { size, align: self.int_align.next_power_of_two() }),
        }
    }

    fn rewrite(&self, ir: &mut Body) {
        let Some(entry) = ir.entry() else { return };
        let root = ir.root();
        launch::record_params(ir, root);
        let mut dicts = ir.arg_dicts(root);
        for (param, dict) in ir.args(entry).to_vec().into_iter().zip(&mut dicts) {
            let ty = ir.ty(param);
            let Some(layout) = self.layout(ir, ty) else { continue };
            *dict = Some(Attr::dict_with(ir, *dict, ByValue::KEY, Some(layout.attr(ir))));
            let uses: Vec<_> = ir.uses(param).collect();
            ir.set_type(param, Space::Param.ptr(ir));
            let start = ir.start_of(entry);
            let loc = ir.value_loc(param);
            let value = Builder::new(ir, start, loc).load(param, ty, layout.align);
            uses.into_iter().for_each(|operand| ir.set_use(operand, value));
        }
        let inputs = ir.types(ir.args(entry));
        let results = ir.signature(root).results.clone();
        ir.set_signature(root, &inputs, &results);
        ir.set_arg_dicts(root, &dicts);
    }
}
