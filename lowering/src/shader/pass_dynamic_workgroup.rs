//! OpenCL has workgroup memory of a size that the launch chooses only behind a parameter.

use kopt_dialects::launch::{self, Source};
use kopt_dialects::{Build, gpu, mem};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Builder, Result, Type, Value, pass};

use crate::hidden_params;

/// Replaces `mem.dynamic_workgroup` by a last parameter of the kernel, rounded up to the alignment that it asks for.
/// Expects that only kernels use it.
#[pass("pass-dynamic-workgroup", on = Functions)]
pub struct PassDynamicWorkgroup {}

impl Pass for PassDynamicWorkgroup {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let starts = ir.find_all::<mem::DynamicWorkgroup>();
        if gpu::is_kernel(ir, ir.root()) && !starts.is_empty() {
            let parameter = hidden_params::add(ir, Source::DynamicWorkgroup, mem::Space::Workgroup);
            let aligned = align_start(ir, parameter);
            starts.into_iter().for_each(|start| ir.replace_op(*start, &[aligned]));
        }
        Ok(())
    }
}

/// A driver cannot be asked for an alignment, so the kernel asks for more bytes, and skips some.
fn align_start(ir: &mut Body, parameter: Value) -> Value {
    let align = mem::DynamicWorkgroup::alignment_in(ir);
    if align == mem::DynamicWorkgroup::LEAST_ALIGN {
        return parameter;
    }
    let kernel = ir.root();
    ir.set_attr(kernel, launch::DYNAMIC_PADDING, Attr::int(ir, Type::I64, align as i64));
    let start = ir.after_value(parameter);
    let loc = ir.loc(kernel);
    Builder::new(ir, start, loc).align_up(parameter, align)
}
