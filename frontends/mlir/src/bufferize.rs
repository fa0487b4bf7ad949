//! Tensors become memrefs, by upstream's bufferization.

use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Op, Point, Result, Traits, TypeKind, pass};

use crate::{ADVICE, IS_LINKED, upstream};

/// Upstream's `canonicalize` is left out: it deletes some loops that have iterations.
const PIPELINE: &str = "convert-elementwise-to-linalg,\
    transform-interpreter,\
    one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops},\
    convert-bufferization-to-memref,\
    drop-equivalent-buffer-results,\
    buffer-results-to-out-params{hoist-static-allocs modify-public-functions}";

/// `one-shot-bufferize` leaves out the copies that a function in a `gpu.module` needs, so those come first, one by one.
const SCRIPT: &str = r#"module @kopt.script attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %modules = transform.structured.match ops{["gpu.module"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %modules : !transform.any_op {
    ^bb0(%module: !transform.any_op):
      %old = transform.structured.match ops{["gpu.func", "func.func"]} in %module : (!transform.any_op) -> !transform.any_op
      %new = transform.bufferization.one_shot_bufferize %old {allow_return_allocs_from_loops = true}
          : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}"#;

/// Has upstream MLIR replace tensors with memrefs, if the module has any. A tensor that a function returns becomes its
/// last parameter.
///
/// Without the cargo feature `mlir`, it refuses tensors but for those of host code beside kernels.
#[pass("bufferize-upstream", on = Module)]
pub struct BufferizeUpstream {}

impl Pass for BufferizeUpstream {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let functions = functions(module);
        let Some(first) = functions.iter().find_map(|&(ir, _)| Some((ir, first_on_tensors(ir)?))) else {
            return Ok(());
        };
        if IS_LINKED {
            return bufferize(module, cx);
        }
        let launches = |ir: &Body| ir.walk().any(|op| ir.name(op) == "gpu.launch");
        let mut device_code =
            functions.iter().filter(|&&(ir, is_for_device)| is_for_device || launches(ir)).peekable();
        let needed = match device_code.peek() {
            Some(_) => device_code.find_map(|&(ir, _)| Some((ir, first_on_tensors(ir)?))),
            None => Some(first),
        };
        needed.map_or(Ok(()), |(ir, op)| {
            Err(ir.error(op, "works on tensors, which only upstream MLIR bufferizes").with_help(ADVICE))
        })
    }
}

fn bufferize(module: &mut Body, cx: &PassContext) -> Result<()> {
    let script = upstream::read(module, "<script>", SCRIPT.as_bytes(), false)?;
    let mut both = module.clone();
    let script = both.adopt(script);
    both.insert(script, Point::End(both.entry().expect("a module with a function")));
    let mut result = upstream::run(&both, PIPELINE, &mut |diagnostic| cx.emit(diagnostic))?;
    let name = both.symbol_name(script);
    let script = result.top_level().into_iter().find(|&op| result.symbol_name(op) == name);
    result.erase(script.expect("the script, which is public"));
    module.replace_with(result);
    Ok(())
}

/// The functions in `module` at any depth, each with whether it is for a device.
fn functions(module: &Body) -> Vec<(&Body, bool)> {
    let is_device_module = module.name(module.root()) == "gpu.module";
    let mut all = Vec::new();
    for (op, ir) in module.bodies() {
        if module.has(op, Traits::SYMBOL_TABLE) {
            all.extend(functions(ir));
        } else {
            all.push((ir, is_device_module || module.attr(op, "gpu.kernel").is_some()));
        }
    }
    all
}

fn first_on_tensors(ir: &Body) -> Option<Op> {
    let is_tensor = |value| matches!(ir.ty(value).kind(ir), TypeKind::Tensor(_));
    let takes_tensor = ir.entry().is_some_and(|entry| ir.args(entry).iter().copied().any(is_tensor));
    if takes_tensor { Some(ir.root()) } else { ir.walk().find(|&op| ir.results(op).iter().any(is_tensor)) }
}
