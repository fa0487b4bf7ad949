//! One function: its signature, its blocks, and the means to write instructions.
//!
//! Blocks are written with dominators first, so an operand always has its text by the time it is used.
//! Phis are the exception, and are written last. No op adds a block.

use std::fmt::{Display, Write};

use kopt_dialects::mem::{self, ByValue};
use kopt_dialects::target::Arch;
use kopt_dialects::{func, gpu, launch};
use kopt_ir::{Block, Body, Diagnostic, IdMap, Loc, Op, Result, Type, Value};

use super::machine::type_name;
use super::metadata::Subprogram;
use super::module::{Module, not_legal};

/// A function that is being written.
pub(super) struct Function<'a, 'm> {
    pub module: &'a mut Module<'m>,
    pub ir: &'m Body,
    pub arch: Arch,
    /// How each value is written: a register or a constant.
    operands: IdMap<Value, String>,
    registers: usize,
    pub labels: IdMap<Block, usize>,
    /// The `[value, label]` pairs of each block argument.
    pub incoming: IdMap<Value, Vec<String>>,
    /// The instructions of the current block.
    pub text: String,
    /// The stack slots, which go first in the function.
    pub slots: String,
    subprogram: Option<Subprogram>,
    /// The location of the current op, as it ends an instruction.
    location: String,
}

impl<'a, 'm> Function<'a, 'm> {
    pub(super) fn write(module: &'a mut Module<'m>, op: Op) -> Result<()> {
        let Some(ir) = module.ir.body(op) else { return Ok(()) };
        let Some(symbol) = ir.symbol_name(ir.root()) else { return Ok(()) };
        let place = |op| ir.loc(op).frames(ir).pop();
        let subprogram = module
            .metadata
            .subprogram(symbol.as_str(ir), || place(ir.root()).or_else(|| ir.walk().find_map(place)));
        let arch = module.target.arch;
        let name = module.name(symbol, ir, ir.root())?;
        let (operands, labels, incoming, text, slots, location) = Default::default();
        let mut function = Self {
            module,
            ir,
            arch,
            operands,
            registers: 0,
            labels,
            incoming,
            text,
            slots,
            subprogram,
            location,
        };
        function.check_types()?;
        let header = function.header(&name);
        let blocks = function.blocks()?;
        let _ = write!(function.module.text, "{header} {{\n{blocks}}}\n\n");
        if arch == Arch::Host && gpu::is_kernel(ir, ir.root()) {
            function.host_entry(&name)?;
        }
        Ok(())
    }

    /// Refuses the types that LLVM has no name for, so that nothing later has to.
    fn check_types(&self) -> Result<()> {
        let ir = self.ir;
        let args = ir.blocks(ir.root_region()).flat_map(|block| ir.args(block).iter().copied());
        let mut values = args.chain(ir.walk().flat_map(|op| ir.results(op)));
        match values.find(|&value| type_name(ir, self.arch, ir.ty(value)).is_none()) {
            Some(value) => Err(Diagnostic::error(
                ir.value_loc(value),
                "a value here has a type that cannot be translated to LLVM",
            )
            .with_help("run the target's standard pipeline first")),
            None => Ok(()),
        }
    }

    fn header(&mut self, name: &str) -> String {
        let ir = self.ir;
        let root = self.ir.root();
        let is_kernel = gpu::is_kernel(ir, root);
        let mut params = self.hidden_params();
        let args = ir.entry().map_or(&[][..], |entry| ir.args(entry));
        params.extend(
            args.iter().enumerate().filter_map(|(position, &arg)| self.param(position, arg, is_kernel)),
        );

        let (kind, name) = match self.arch {
            Arch::Cuda if is_kernel => ("ptx_kernel", name.into()),
            Arch::Amdgpu if is_kernel => ("protected amdgpu_kernel", name.into()),
            _ if is_kernel => ("internal", super::host::body_name(name)),
            _ => ("internal", name.to_owned()),
        };
        let result = self.result_type(&ir.signature(root).results);
        let mut header = format!("define {kind} {result} {name}({}) nounwind", params.join(", "));
        if self.arch != Arch::Host && !ir.is_marked_not_convergent(root) {
            header += " convergent";
        }
        // A host kernel is not inlined into its entry, where its parameters' promises would be weaker.
        let is_apart = if is_kernel {
            self.arch == Arch::Host
        } else {
            ir.cast::<func::Func>(root).is_some_and(|it| it.no_inline(ir))
        };
        if is_apart {
            header += " noinline";
        }
        if is_kernel {
            header += &self.launch_bounds();
        }
        if let Some(subprogram) = &self.subprogram {
            let _ = write!(header, " !dbg !{}", subprogram.node);
        }
        header
    }

    /// The text of a parameter; nothing for one that takes no room in a launch.
    fn param(&mut self, position: usize, arg: Value, is_kernel: bool) -> Option<String> {
        let ir = self.ir;
        let root = self.ir.root();
        let mut text = self.ty(arg);
        match (ByValue::of(ir, root, position).filter(|_| is_kernel), self.arch) {
            (Some(ByValue { size: 0, .. }), Arch::Cuda | Arch::Amdgpu) => {
                self.set(arg, "null");
                return None;
            }
            // As a grid constant, it is never copied to local memory, wherever its address goes.
            (Some(ByValue { size, align }), Arch::Cuda) => {
                let _ = write!(text, " readonly byval([{size} x i8]) align {align} \"nvvm.grid_constant\"");
            }
            (Some(ByValue { size, align }), Arch::Amdgpu) => {
                let _ = write!(text, " byref([{size} x i8]) align {align}");
            }
            (Some(ByValue { size, align }), _) => {
                let _ = write!(text, " noalias readonly dereferenceable({}) align {align}", size.max(1));
            }
            (None, _) if mem::Space::of(ir, arg).is_some() => {
                for (key, attribute) in [(mem::NO_ALIAS, " noalias"), (mem::READ_ONLY, " readonly")] {
                    text += ir.arg_attr(root, position, key).map_or("", |_| attribute);
                }
                if let Some(align) =
                    ir.arg_attr(root, position, mem::ALIGN).and_then(|align| align.as_i64(ir))
                {
                    let _ = write!(text, " align {align}");
                }
            }
            (None, _) => {}
        }
        if is_kernel {
            text += " noundef";
        }
        let register = self.register();
        self.set(arg, &register);
        Some(format!("{text} {register}"))
    }

    fn launch_bounds(&self) -> String {
        let ir = self.ir;
        let root = self.ir.root();
        let block = ir.attr(root, launch::BLOCK_SIZE).and_then(|size| size.as_dense_array(ir));
        let most = ir.attr(root, launch::MAX_BLOCK_ITEMS).and_then(|items| items.as_i64(ir));
        match (self.arch, block, most) {
            (Arch::Cuda, Some(&[x, y, z]), _) => format!(" \"nvvm.reqntid\"=\"{x},{y},{z}\""),
            (Arch::Cuda, _, Some(most)) => format!(" \"nvvm.maxntid\"=\"{most}\""),
            (Arch::Amdgpu, ..) => {
                let exact = block.map(|block| block.iter().fold(1_i64, |items, &n| items.saturating_mul(n)));
                let least = exact.unwrap_or(1);
                let most = exact.or(most).unwrap_or(1024);
                format!(
                    " \"uniform-work-group-size\"=\"true\" \"amdgpu-flat-work-group-size\"=\"{least},{most}\""
                )
            }
            _ => String::new(),
        }
    }

    fn blocks(&mut self) -> Result<String> {
        let ir = self.ir;
        let order = ir.reverse_post_order(ir.root_region());
        for (label, &block) in order.iter().enumerate() {
            self.labels[block] = label;
            for &arg in ir.args(block).iter().filter(|_| label > 0) {
                self.operands[arg] = self.register();
            }
        }
        let mut bodies = Vec::new();
        for &block in &order {
            ir.ops(block).try_for_each(|op| self.op(op))?;
            bodies.push(std::mem::take(&mut self.text));
        }
        let mut text = String::new();
        for (label, (&block, body)) in order.iter().zip(bodies).enumerate() {
            let _ = write!(text, "b{label}:\n{}", std::mem::take(&mut self.slots));
            for &arg in ir.args(block).iter().filter(|_| label > 0) {
                let _ = writeln!(
                    text,
                    "  {} = phi {} {}",
                    self.value(arg),
                    self.ty(arg),
                    self.incoming[arg].join(", ")
                );
            }
            text += &body;
        }
        Ok(text)
    }

    fn op(&mut self, op: Op) -> Result<()> {
        self.locate(self.ir.loc(op));
        let is_written =
            self.arithmetic(op) || self.memory(op)? || self.atomic(op) || self.control(op)? || self.gpu(op);
        if is_written { Ok(()) } else { Err(not_legal(self.ir, op)) }
    }

    fn locate(&mut self, loc: Loc) {
        if let Some(subprogram) = &mut self.subprogram {
            self.location = format!(", !dbg !{}", self.module.metadata.location(self.ir, subprogram, loc));
        }
    }

    /// LLVM's name for `ty`, which [`check_types`](Self::check_types) has seen.
    pub(super) fn type_name(&self, ty: Type) -> String {
        type_name(self.ir, self.arch, ty).unwrap_or_default()
    }

    pub(super) fn ty(&self, value: Value) -> String {
        self.type_name(self.ir.ty(value))
    }

    /// What a function with these results returns: nothing, the one, or a struct.
    pub(super) fn result_type(&self, results: &[Type]) -> String {
        let names: Vec<_> = results.iter().map(|&ty| self.type_name(ty)).collect();
        match &names[..] {
            [] => "void".into(),
            [only] => only.clone(),
            _ => format!("{{{}}}", names.join(", ")),
        }
    }

    pub(super) fn value(&self, value: Value) -> &str {
        &self.operands[value]
    }

    /// A value with its type before it.
    pub(super) fn typed(&self, value: Value) -> String {
        format!("{} {}", self.ty(value), self.value(value))
    }

    pub(super) fn typed_list(&self, values: &[Value]) -> Vec<String> {
        values.iter().map(|&value| self.typed(value)).collect()
    }

    /// Says how `value` is written from now on.
    pub(super) fn set(&mut self, value: Value, text: impl Into<String>) {
        self.operands[value] = text.into();
    }

    pub(super) fn register(&mut self) -> String {
        self.registers += 1;
        format!("%v{}", self.registers)
    }

    /// Writes an instruction that has no result.
    pub(super) fn run(&mut self, instruction: impl Display) {
        let _ = writeln!(self.text, "  {instruction}{}", self.location);
    }

    /// Writes an instruction, and gives the register of its result.
    pub(super) fn compute(&mut self, instruction: impl Display) -> String {
        let register = self.register();
        self.run(format_args!("{register} = {instruction}"));
        register
    }

    /// Writes the instruction that computes the results of `op`: none, one, or a struct of them.
    pub(super) fn define(&mut self, op: Op, instruction: impl Display) {
        let results = self.ir.results(op);
        if results.is_empty() {
            return self.run(instruction);
        }
        let whole = self.compute(instruction);
        if results.len() == 1 {
            return self.set(results.at(0), whole);
        }
        let ty = self.result_type(&self.ir.result_types(op));
        for (position, result) in results.iter().enumerate() {
            self.operands[result] = self.compute(format_args!("extractvalue {ty} {whole}, {position}"));
        }
    }
}
