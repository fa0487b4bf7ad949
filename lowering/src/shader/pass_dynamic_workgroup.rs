//! OpenCL has workgroup memory of a size that the launch chooses only behind a parameter.

use kopt_dialects::launch::Part;
use kopt_dialects::{gpu, mem};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Result, pass};

use super::arguments::add_hidden_pointer;

/// Replaces `mem.dynamic_workgroup` by a last parameter of the kernel. Expects kernels without calls.
#[pass("pass-dynamic-workgroup", on = Functions)]
pub struct PassDynamicWorkgroup {}

impl Pass for PassDynamicWorkgroup {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let starts = ir.find_all::<mem::DynamicWorkgroup>();
        if gpu::is_kernel(ir, ir.root()) && !starts.is_empty() {
            let parameter = add_hidden_pointer(ir, Part::DynamicWorkgroup, mem::Space::Workgroup);
            starts.into_iter().for_each(|start| ir.replace_op(*start, &[parameter]));
        }
        Ok(())
    }
}
