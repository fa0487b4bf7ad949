//! What only the launch knows, and few devices have a register for.

use indexmap::IndexSet;
use kopt_dialects::launch::{self, Source};
use kopt_dialects::mem::{DynamicWorkgroupSize, GridWorkspace};
use kopt_dialects::target::{Arch, Intrinsic, Target};
use kopt_dialects::{Build, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Builder, Op, OpDef, Result, Type, Value, pass};
use kopt_passes::analysis::CallGraph;

use super::state::holders;
use crate::hidden_params;

/// Replaces `mem.dynamic_workgroup_size` and `mem.grid_workspace` by hidden parameters, or on `cuda` by the registers
/// that its driver sets. A kernel that uses the workspace becomes `launch.cooperative`.
#[pass("lower-launch-values", on = Module)]
pub struct LowerLaunchValues {}

/// One of the values.
struct LaunchValue {
    def: &'static OpDef,
    source: Source,
    ty: Type,
    /// PTX's registers for its words, the highest first.
    registers: &'static [&'static str],
}

const VALUES: [LaunchValue; 2] = [
    LaunchValue {
        def: DynamicWorkgroupSize::DEF,
        source: Source::DynamicWorkgroupSize,
        ty: Type::I32,
        registers: &["dynamic_smem_size"],
    },
    LaunchValue {
        def: GridWorkspace::DEF,
        source: Source::GridWorkspace,
        ty: Type::I64,
        registers: &["envreg1", "envreg2"],
    },
];

impl Pass for LowerLaunchValues {
    fn lowers(&self) -> Vec<&'static OpDef> {
        VALUES.iter().map(|value| value.def).collect()
    }

    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let has_registers = Target::of(module, cx).is_ok_and(|target| target.arch == Arch::Cuda);
        VALUES.iter().try_for_each(|value| value.lower(module, has_registers))
    }
}

impl LaunchValue {
    fn is_read_by(&self, ir: &Body, op: Op) -> bool {
        std::ptr::eq(ir.op_def(op), self.def)
    }

    fn lower(&self, module: &mut Body, has_registers: bool) -> Result<()> {
        let users = holders(module, |ir, op| self.is_read_by(ir, op));
        if users.is_empty() {
            return Ok(());
        }
        let graph = CallGraph::of(module);
        if self.source == Source::GridWorkspace {
            mark_cooperative(module, &graph, &users);
        }
        if !has_registers {
            hidden_params::provide(module, &graph, users.iter().copied(), self.source)?;
        }
        for function in users {
            module.edit_body(function, |ir, _| {
                let passed = hidden_params::find(ir, self.source);
                for op in ir.walk().filter(|&op| self.is_read_by(ir, op)).collect::<Vec<_>>() {
                    let value = passed.unwrap_or_else(|| self.read_registers(&mut Builder::before(ir, op)));
                    ir.replace_op(op, &[value]);
                }
            });
        }
        Ok(())
    }

    fn read_registers(&self, b: &mut Builder) -> Value {
        let mut whole = None;
        for register in self.registers {
            let name = b.ident(&format!("llvm.nvvm.read.ptx.sreg.{register}"));
            let read = Intrinsic::create(b, Arch::Cuda, name, &[], &[Type::I32], true);
            let word = b.result(*read);
            let word = b.zext(word, self.ty);
            whole = Some(whole.map_or(word, |high: Value| {
                let shifted = b.shli(high, 32);
                b.ori(shifted, word)
            }));
        }
        whole.expect("a value has a register")
    }
}

fn mark_cooperative(module: &mut Body, graph: &CallGraph, users: &IndexSet<Op>) {
    for function in graph.with_callers(users.iter().copied()) {
        if gpu::is_kernel(module, function) {
            module.set_attr(function, launch::COOPERATIVE, Attr::unit(module));
        }
    }
}
