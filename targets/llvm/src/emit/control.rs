//! Branches and calls, including those of a target's own intrinsics and assembly.

use std::fmt::Write;

use kopt_dialects::target::{self, Arch};
use kopt_dialects::{cf, debug, func, mem, ub};
use kopt_ir::{Diagnostic, Op, Result, Value};
use rustc_hash::FxHashSet;

use super::function::Function;
use super::quoted;

impl Function<'_, '_> {
    /// Writes `op` if it is one of these.
    pub(super) fn control(&mut self, op: Op) -> Result<bool> {
        let ir = self.ir;
        if !ir.edges(op).is_empty() {
            return Ok(self.branch(op));
        } else if ir.is::<func::Return>(op) {
            self.leave(ir.operands(op));
        } else if ir.is::<debug::Value>(op) {
            // Line tables have no variables.
        } else if ir.is::<ub::Unreachable>(op) {
            self.run("unreachable");
        } else if let Some(assume) = ir.cast::<debug::Assume>(op) {
            self.run(format!("call void @llvm.assume({})", self.typed(assume.condition(ir))));
        } else if let Some(call) = ir.cast::<func::Call>(op) {
            let callee = match self.module.names.get(&call.callee(ir)) {
                Some(name) => name.clone(),
                None => self.declare_in_libdevice(op, call.callee(ir).as_str(ir))?,
            };
            let args = self.with_hidden_args(call.args(ir));
            self.call(op, &callee, &args, if call.no_inline(ir) { " noinline" } else { "" });
        } else if let Some(call) = ir.cast::<mem::CallIndirect>(op) {
            let callee = self.value(call.callee(ir)).to_owned();
            let args = self.with_hidden_args(call.args(ir));
            self.call(op, &callee, &args, self.convergence(op));
        } else if let Some(intrinsic) = ir.cast::<target::Intrinsic>(op).filter(|it| it.arch(ir) == self.arch)
        {
            self.intrinsic(intrinsic)?;
        } else if let Some(asm) = ir.cast::<target::Asm>(op).filter(|it| it.arch(ir) == self.arch) {
            let [text, constraints] = [asm.text(ir), asm.constraints(ir)].map(|text| quoted(text.as_str(ir)));
            let (effect, memory) = if asm.pure(ir) { ("", " memory(none)") } else { (" sideeffect", "") };
            let attributes = format!("{} nounwind{memory}", self.convergence(op));
            self.call(
                op,
                &format!("asm{effect} {text}, {constraints}"),
                &self.typed_list(asm.args(ir)),
                &attributes,
            );
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn convergence(&self, call: Op) -> &'static str {
        if self.arch != Arch::Host && self.ir.is_convergent(call) { " convergent" } else { "" }
    }

    fn call(&mut self, op: Op, callee: &str, args: &[String], attributes: &str) {
        let result = self.result_type(&self.ir.result_types(op));
        self.define(op, format_args!("call {result} {callee}({}){attributes}", args.join(", ")));
    }

    fn intrinsic(&mut self, op: target::Intrinsic) -> Result<()> {
        let ir = self.ir;
        let name = op.name(ir).as_str(ir);
        let callee = format!("@{}", quoted(name));
        if !name.starts_with("llvm.") {
            self.declare_in_libdevice(*op, name)?;
        }
        self.call(*op, &callee, &self.typed_list(op.args(ir)), "");
        Ok(())
    }

    /// Declares the callee of `call`, which the module does not define, if libdevice may.
    fn declare_in_libdevice(&mut self, call: Op, name: &str) -> Result<String> {
        let ir = self.ir;
        let callee = format!("@{}", quoted(name));
        if !(self.module.has_libdevice && name.starts_with("__nv_")) {
            return Err(Diagnostic::error(ir.loc(call), format!("'{name}' is not defined")));
        }
        let params: Vec<_> = ir.operands(call).iter().map(|&arg| self.ty(arg)).collect();
        let result = self.result_type(&ir.result_types(call));
        self.module
            .declarations
            .insert(callee.clone(), format!("declare {result} {callee}({})\n", params.join(", ")));
        Ok(callee)
    }

    fn leave(&mut self, values: &[Value]) {
        let ty = self.result_type(&self.ir.types(values));
        let whole = match values {
            [] => String::new(),
            &[only] => self.value(only).to_owned(),
            _ => {
                self.typed_list(values).iter().enumerate().fold("poison".into(), |whole, (position, part)| {
                    self.compute(format_args!("insertvalue {ty} {whole}, {part}, {position}"))
                })
            }
        };
        self.run(format_args!("ret {ty} {whole}"));
    }

    fn branch(&mut self, op: Op) -> bool {
        let ir = self.ir;
        let (labels, detours) = self.edges(op);
        let hints = self.branch_hints(op);
        if ir.is::<cf::Br>(op) {
            self.run(format_args!("br {}{hints}", labels[0]));
        } else if let Some(branch) = ir.cast::<cf::CondBr>(op) {
            self.run(format!("br {}, {}{hints}", self.typed(branch.condition(ir)), labels.join(", ")));
        } else if let Some(switch) = ir.cast::<cf::Switch>(op) {
            let ty = self.ty(switch.flag(ir));
            let values = switch.values(ir);
            // The first of several equal cases is the one that is taken.
            let mut seen = FxHashSet::default();
            let cases = values.iter().zip(&labels[1..]).filter(|(value, _)| seen.insert(*value));
            let cases: String =
                cases.map(|(value, label)| format!(" {ty} {}, {label}", value.to_signed())).collect();
            self.run(format!("switch {}, {} [{cases} ]{hints}", self.typed(switch.flag(ir)), labels[0]));
        } else {
            return false;
        }
        self.text += &detours;
        true
    }

    /// The label of each edge of `op`, and the text of extra blocks. A phi has one value for each
    /// predecessor, so a second edge to the same block takes a detour.
    fn edges(&mut self, op: Op) -> (Vec<String>, String) {
        let ir = self.ir;
        let mut labels = Vec::new();
        let mut detours = String::new();
        let mut seen = FxHashSet::default();
        for (position, edge) in ir.edges(op).iter().enumerate() {
            let target = ir.edge_target(edge);
            let args = ir.edge_args(edge);
            let [mut from, mut to] =
                [ir.block_of(op), target].map(|block| format!("b{}", self.labels[block]));
            if !args.is_empty() && !seen.insert(target) {
                from = format!("{from}.{position}");
                let _ = writeln!(detours, "{from}:\n  br label %{to}");
                to.clone_from(&from);
            }
            for (&param, &arg) in ir.args(target).iter().zip(args) {
                let entry = format!("[{}, %{from}]", self.value(arg));
                self.incoming[param].push(entry);
            }
            labels.push(format!("label %{to}"));
        }
        (labels, detours)
    }

    fn branch_hints(&mut self, op: Op) -> String {
        let ir = self.ir;
        let metadata = &mut self.module.metadata;
        let mut properties = Vec::new();
        match ir.attr(op, target::UNROLL).and_then(|count| count.as_i64(ir)) {
            Some(0) => properties.push("!\"llvm.loop.unroll.enable\"".to_owned()),
            Some(1) => properties.push("!\"llvm.loop.unroll.disable\"".to_owned()),
            Some(count) => properties.push(format!("!\"llvm.loop.unroll.count\", i32 {}", count as i32)),
            None => {}
        }
        if let Some(count) = ir.attr(op, target::INTERLEAVE).and_then(|count| count.as_i64(ir)) {
            properties.push("!\"llvm.loop.vectorize.width\", i32 1".to_owned());
            properties.push(format!("!\"llvm.loop.interleave.count\", i32 {}", count as i32));
        }
        if ir.attr(op, target::ITEM_LOOP).is_some() {
            // Workgroups are narrow: a loop that takes several vectors at a time might never be entered.
            properties.push("!\"llvm.loop.interleave.count\", i32 1".to_owned());
            properties.push("!\"llvm.loop.unroll.runtime.disable\"".to_owned());
            properties.push(format!("!\"llvm.loop.parallel_accesses\", !{}", metadata.access_group()));
        }
        let mut hints = String::new();
        if !properties.is_empty() {
            let _ = write!(hints, ", !llvm.loop !{}", metadata.loop_id(&properties));
        }
        if let Some(&[taken, other]) = ir.cast::<cf::CondBr>(op).and_then(|branch| branch.branch_weights(ir))
        {
            let _ = write!(
                hints,
                ", !prof !{}",
                metadata.node(format!("!{{!\"branch_weights\", i32 {taken}, i32 {other}}}"))
            );
        }
        hints
    }
}
