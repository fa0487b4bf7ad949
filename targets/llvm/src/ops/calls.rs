//! Calls, including those of a target's own intrinsics and assembly.

use kopt_dialects::target::{self, Arch};
use kopt_dialects::{func, mem};
use kopt_ir::{Attachments, Diagnostic, Result, Value, attach};

use crate::emit::quoted;
use crate::{EmitLlvm, Function};

pub(super) fn attach(to: &mut Attachments<dyn EmitLlvm>) {
    attach!(to, func::Call, mem::CallIndirect, target::Intrinsic, target::Asm);
}

impl EmitLlvm for func::Call {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let callee = match f.module.names.get(&self.callee(ir)) {
            Some(name) => name.clone(),
            None => declare_in_libdevice(f, self.callee(ir).as_str(ir))?,
        };
        let args = with_hidden_args(f, self.args(ir));
        call(f, &callee, &args, if self.no_inline(ir) { " noinline" } else { "" });
        Ok(())
    }
}

impl EmitLlvm for mem::CallIndirect {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let callee = f.value(self.callee(ir)).to_owned();
        let args = with_hidden_args(f, self.args(ir));
        call(f, &callee, &args, convergence(f));
        Ok(())
    }
}

impl EmitLlvm for target::Intrinsic {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        check_arch(f, self.arch(ir))?;
        let name = self.name(ir).as_str(ir);
        // Only a fragment that is known to lie in shared memory is loaded with `ldmatrix`. LLVM does not infer that.
        if let Some(family) = name.strip_suffix(".p0").filter(|_| name.starts_with("llvm.nvvm.wmma."))
            && let [address, rest @ ..] = self.args(ir)
            && let source = mem::without_cast(ir, *address)
            && matches!(mem::Space::of(ir, source), Some(mem::Space::Workgroup | mem::Space::Global))
        {
            call(f, &format!("@{}", quoted(family)), &f.typed_list(&[&[source], rest].concat()), "");
            return Ok(());
        }
        let callee = if name.starts_with("llvm.") {
            format!("@{}", quoted(name))
        } else if self.arch(ir) == Arch::Host && name == kopt_abi::HOST_CALLBACK {
            declare(f, name)
        } else {
            declare_in_libdevice(f, name)?
        };
        call(f, &callee, &f.typed_list(self.args(ir)), "");
        Ok(())
    }
}

impl EmitLlvm for target::Asm {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        check_arch(f, self.arch(ir))?;
        let [text, constraints] = [self.text(ir), self.constraints(ir)].map(|text| quoted(text.as_str(ir)));
        let (effect, memory) = if self.pure(ir) { ("", " memory(none)") } else { (" sideeffect", "") };
        let attributes = format!("{} nounwind{memory}", convergence(f));
        call(f, &format!("asm{effect} {text}, {constraints}"), &f.typed_list(self.args(ir)), &attributes);
        Ok(())
    }
}

fn check_arch(f: &Function<'_>, arch: Arch) -> Result<()> {
    if arch == f.target().arch { Ok(()) } else { Err(f.unsupported()) }
}

fn convergence(f: &Function<'_>) -> &'static str {
    if f.isa().collectives().is_some() && f.ir().is_convergent(f.op()) { " convergent" } else { "" }
}

fn with_hidden_args(f: &Function<'_>, args: &[Value]) -> Vec<String> {
    f.isa().hidden_args().iter().map(|&arg| arg.to_owned()).chain(f.typed_list(args)).collect()
}

fn call(f: &mut Function<'_>, callee: &str, args: &[String], attributes: &str) {
    f.define(format!("call {} {callee}({}){attributes}", f.result_type(), args.join(", ")));
}

/// Declares the callee of the current op, which the module does not define, if libdevice may.
fn declare_in_libdevice(f: &mut Function<'_>, name: &str) -> Result<String> {
    let ir = f.ir();
    if !(f.module.job.options.libdevice.is_some() && name.starts_with("__nv_")) {
        return Err(Diagnostic::error(ir.loc(f.op()), format!("'{name}' is not defined")));
    }
    Ok(declare(f, name))
}

/// Declares `name` as the current op calls it.
fn declare(f: &mut Function<'_>, name: &str) -> String {
    let ir = f.ir();
    let callee = format!("@{}", quoted(name));
    let params: Vec<_> = ir.operands(f.op()).iter().map(|&arg| f.ty(arg)).collect();
    f.declare(&callee, format!("declare {} {callee}({})", f.result_type(), params.join(", ")));
    callee
}
