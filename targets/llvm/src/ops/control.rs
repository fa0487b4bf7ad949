//! Branches, returns, and what is known of the paths that are taken.

use std::fmt::Write;

use kopt_dialects::{cf, debug, func, target, ub};
use kopt_ir::{Attachments, Result, attach};
use rustc_hash::FxHashSet;

use crate::{EmitLlvm, Function};

pub(super) fn attach(to: &mut Attachments<dyn EmitLlvm>) {
    attach!(to, cf::Br, cf::CondBr, cf::Switch, func::Return, ub::Unreachable, debug::Assume, debug::Value);
}

impl EmitLlvm for cf::Br {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let hints = loop_hints(f);
        f.branch(|labels| format!("br {}{hints}", labels[0]));
        Ok(())
    }
}

impl EmitLlvm for cf::CondBr {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let mut hints = loop_hints(f);
        if let Some(&[taken, other]) = self.branch_weights(ir) {
            let weights = f.metadata.node(format!("!{{!\"branch_weights\", i32 {taken}, i32 {other}}}"));
            let _ = write!(hints, ", !prof !{weights}");
        }
        let condition = f.typed(self.condition(ir));
        f.branch(|labels| format!("br {condition}, {}{hints}", labels.join(", ")));
        Ok(())
    }
}

impl EmitLlvm for cf::Switch {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let hints = loop_hints(f);
        let ty = f.ty(self.flag(ir));
        let flag = f.typed(self.flag(ir));
        let values = self.values(ir);
        f.branch(|labels| {
            // The first of several equal cases is the one that is taken.
            let mut seen = FxHashSet::default();
            let cases = values.iter().zip(&labels[1..]).filter(|(value, _)| seen.insert(*value));
            let cases: String =
                cases.map(|(value, label)| format!(" {ty} {}, {label}", value.to_signed())).collect();
            format!("switch {flag}, {} [{cases} ]{hints}", labels[0])
        });
        Ok(())
    }
}

/// The metadata of the current branch, if it repeats a loop that has hints.
fn loop_hints(f: &mut Function<'_>) -> String {
    let ir = f.ir();
    let op = f.op();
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
    if ir.attr(op, target::SHORT_LOOP).is_some() {
        // Unlike `unroll.disable`, this leaves `ptxas` free to unroll, whose remainders are not loops.
        properties.push("!\"llvm.loop.unroll.runtime.disable\"".to_owned());
    }
    if ir.attr(op, target::ITEM_LOOP).is_some() {
        // Workgroups are narrow: a loop that takes several vectors at a time might never be entered.
        properties.push("!\"llvm.loop.interleave.count\", i32 1".to_owned());
        properties.push("!\"llvm.loop.unroll.runtime.disable\"".to_owned());
        properties.push(format!("!\"llvm.loop.parallel_accesses\", !{}", f.metadata.access_group()));
    }
    if properties.is_empty() {
        return String::new();
    }
    format!(", !llvm.loop !{}", f.metadata.loop_id(&properties))
}

impl EmitLlvm for func::Return {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let values = ir.operands(**self);
        let ty = f.aggregate_type(&ir.types(values));
        let whole = match values {
            [] => String::new(),
            &[only] => f.value(only).to_owned(),
            _ => f.typed_list(values).iter().enumerate().fold("poison".into(), |whole, (position, part)| {
                f.compute(format_args!("insertvalue {ty} {whole}, {part}, {position}"))
            }),
        };
        f.run(format_args!("ret {ty} {whole}"));
        Ok(())
    }
}

impl EmitLlvm for ub::Unreachable {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        f.run("unreachable");
        Ok(())
    }
}

impl EmitLlvm for debug::Assume {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        f.run(format!("call void @llvm.assume({})", f.typed(self.condition(f.ir()))));
        Ok(())
    }
}

impl EmitLlvm for debug::Value {
    /// Line tables have no variables.
    fn emit_llvm(&self, _: &mut Function<'_>) -> Result<()> {
        Ok(())
    }
}
