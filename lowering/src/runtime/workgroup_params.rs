//! Only OpenCL can pass a pointer to workgroup memory. Elsewhere the runtime lays the arrays of such parameters out
//! in dynamic workgroup memory, and passes their offsets.

use kopt_abi::WorkgroupRange;
use kopt_dialects::launch::{self, Source};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Result, Type, pass};

/// Makes each parameter of a kernel that was written as a pointer to workgroup memory, such as OpenCL's
/// `local float *`, an `i32` offset into dynamic workgroup memory.
#[pass("lower-workgroup-params", on = Functions)]
pub struct LowerWorkgroupParams {}

impl Pass for LowerWorkgroupParams {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let kernel = ir.root();
        let Some(entry) = ir.entry() else { return Ok(()) };
        if !gpu::is_kernel(ir, kernel) {
            return Ok(());
        }
        let written = launch::written_params(ir, kernel);
        let pointer = Space::Workgroup.ptr(ir);
        let mut signature = ir.signature(kernel).clone();
        for position in 0..signature.inputs.len() {
            let source = Source::of(ir, kernel, position);
            let as_written = source.param().and_then(|param| written.get(param as usize)?.as_type(ir));
            if signature.inputs[position] != pointer || as_written != Some(pointer) {
                continue;
            }
            launch::record_params(ir, kernel);
            // What else was said of the parameter was about the pointer.
            let mut dicts = ir.arg_dicts(kernel);
            dicts[position] = Some(source.in_dict(ir, None));
            signature.inputs[position] = Type::I32;
            ir.set_signature(kernel, &signature.inputs, &signature.results);
            ir.set_arg_dicts(kernel, &dicts);

            let param = ir.args(entry)[position];
            let uses: Vec<_> = ir.uses(param).collect();
            ir.set_type(param, Type::I32);
            let (point, loc) = (ir.start_of(entry), ir.loc(kernel));
            let b = &mut Builder::new(ir, point, loc);
            let start = mem::DynamicWorkgroup::aligned(b, WorkgroupRange::ALIGNMENT);
            let offset = b.zext(param, Type::I64);
            let array = b.offset(start, offset);
            uses.into_iter().for_each(|used| ir.set_use(used, array));
        }
        Ok(())
    }
}
