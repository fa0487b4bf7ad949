//! The blocks of one function, and the means to write instructions.
//!
//! Blocks are written with dominators first, so an operand always has its text by the time it is used.
//! Phis are the exception, and are written last.

use std::fmt::{Display, Write};

use kopt_dialects::gpu;
use kopt_dialects::target::Target;
use kopt_ir::{Block, Body, Diagnostic, IdMap, Op, Result, Type, Value};
use kopt_libllvm::Library;
use kopt_workarounds::{Driver, Workaround};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Extent;
use super::metadata::{Metadata, Subprogram};
use super::module::{Declarations, Module, not_legal};
use super::types::type_name;
use crate::{EmitLlvm, Isa};

/// A function that is being written, at one of its ops.
///
/// Values and instructions are text in LLVM's syntax. An intrinsic needs neither a declaration nor the type
/// suffixes of its name. An op cannot add blocks.
pub struct Function<'a> {
    pub(crate) module: &'a Module<'a>,
    pub(crate) metadata: &'a mut Metadata,
    declarations: &'a mut Declarations,
    ir: &'a Body,
    op: Op,
    /// How each value is written: a register or a constant.
    operands: IdMap<Value, String>,
    registers: usize,
    labels: IdMap<Block, usize>,
    /// The `[value, label]` pairs of each block argument.
    incoming: IdMap<Value, Vec<String>>,
    /// The instructions that go first in the function, such as the stack slots.
    prologue: String,
    /// The register of each instruction that [`compute_once`](Self::compute_once) has put there.
    computed_once: FxHashMap<&'static str, String>,
    /// The instructions of the current block.
    text: String,
    pub(super) subprogram: Option<Subprogram>,
    /// The location of the current op, as it ends an instruction.
    location: String,
}

/// The text of the function whose body is `ir`.
pub(super) fn write(
    module: &Module<'_>,
    ir: &Body,
    metadata: &mut Metadata,
    declarations: &mut Declarations,
) -> Result<String> {
    let root = ir.root();
    let symbol = ir.symbol_name(root).ok_or_else(|| not_legal(ir, root))?;
    let name = module.name(symbol, ir, root)?;
    let place = |op| ir.loc(op).frames(ir).pop();
    let subprogram =
        metadata.subprogram(symbol.as_str(ir), || place(root).or_else(|| ir.walk().find_map(place)));
    let mut f = Function {
        module,
        metadata,
        declarations,
        ir,
        op: root,
        operands: IdMap::default(),
        registers: 0,
        labels: IdMap::default(),
        incoming: IdMap::default(),
        prologue: String::new(),
        computed_once: FxHashMap::default(),
        text: String::new(),
        subprogram,
        location: String::new(),
    };
    f.check_types()?;
    let header = f.header(&name)?;
    let mut text = format!("{header} {{\n{}}}\n\n", f.blocks()?);
    if gpu::is_kernel(ir, root) {
        text += &f.isa().entry(&f, &name)?;
    }
    Ok(text)
}

/// What is being written.
impl<'a> Function<'a> {
    /// The body of the function.
    pub fn ir(&self) -> &'a Body {
        self.ir
    }

    /// The current op.
    pub fn op(&self) -> Op {
        self.op
    }

    /// The module's target.
    pub fn target(&self) -> &'a Target {
        &self.module.job.target
    }

    /// The target's back end.
    pub fn isa(&self) -> &'a dyn Isa {
        self.module.job.isa
    }

    /// Whether `workaround`, which is for a bug of LLVM, is switched on and the loaded LLVM needs it.
    pub fn works_around(&self, workaround: Workaround) -> bool {
        let has_bug = |llvm: &Library| workaround.affects(Driver::Llvm, llvm.version());
        self.target().works_around(workaround) && Library::get().is_ok_and(has_bug)
    }

    /// The lanes of a subgroup.
    pub fn subgroup_size(&self) -> u32 {
        self.target().subgroup_size.unwrap_or(32)
    }

    /// The room that the back end has [given to globals](Isa::place_global).
    pub fn packed_globals(&self) -> Extent {
        self.module.packed
    }

    /// The error for a current op that cannot be written as it is.
    pub fn unsupported(&self) -> Diagnostic {
        not_legal(self.ir, self.op)
    }
}

/// The text of types and values.
impl Function<'_> {
    /// LLVM's name for `ty`, which is the type of one of the function's values or of its lanes.
    pub fn type_name(&self, ty: Type) -> String {
        type_name(self.ir, self.isa(), ty).unwrap_or_default()
    }

    /// The type of `value`: `i32`.
    pub fn ty(&self, value: Value) -> String {
        self.type_name(self.ir.ty(value))
    }

    /// What a call gives that has the results of the current op: `void`, the one type, or a struct.
    pub fn result_type(&self) -> String {
        self.aggregate_type(&self.ir.result_types(self.op))
    }

    pub(crate) fn aggregate_type(&self, types: &[Type]) -> String {
        let names: Vec<_> = types.iter().map(|&ty| self.type_name(ty)).collect();
        match &names[..] {
            [] => "void".into(),
            [only] => only.clone(),
            _ => format!("{{{}}}", names.join(", ")),
        }
    }

    /// The register or constant that stands for `value`: `%v1`.
    pub fn value(&self, value: Value) -> &str {
        &self.operands[value]
    }

    /// `value` with its type before it: `i32 %v1`.
    pub fn typed(&self, value: Value) -> String {
        format!("{} {}", self.ty(value), self.value(value))
    }

    /// Each of `values` with its type before it.
    pub fn typed_list(&self, values: &[Value]) -> Vec<String> {
        values.iter().map(|&value| self.typed(value)).collect()
    }

    /// Says which register or constant stands for `value`.
    pub fn set(&mut self, value: Value, text: impl Into<String>) {
        self.operands[value] = text.into();
    }

    /// As [`set`](Self::set), for the only result of the current op.
    pub fn set_result(&mut self, text: impl Into<String>) {
        self.set(self.ir.result(self.op), text);
    }
}

/// Instructions.
impl Function<'_> {
    pub(super) fn register(&mut self) -> String {
        self.registers += 1;
        format!("%v{}", self.registers)
    }

    /// Writes an instruction that has no result.
    pub fn run(&mut self, instruction: impl Display) {
        let _ = writeln!(self.text, "  {instruction}{}", self.location);
    }

    /// Writes an instruction, and gives the register of its result.
    pub fn compute(&mut self, instruction: impl Display) -> String {
        let register = self.register();
        self.run(format_args!("{register} = {instruction}"));
        register
    }

    /// As [`compute`](Self::compute), at the start of the function.
    pub fn compute_first(&mut self, instruction: impl Display) -> String {
        let register = self.register();
        let _ = writeln!(self.prologue, "  {register} = {instruction}");
        register
    }

    /// As [`compute_first`](Self::compute_first), unless that has been done.
    pub(crate) fn compute_once(&mut self, instruction: &'static str) -> String {
        if !self.computed_once.contains_key(instruction) {
            let register = self.compute_first(instruction);
            self.computed_once.insert(instruction, register);
        }
        self.computed_once[instruction].clone()
    }

    /// Writes the instruction that computes the results of the current op, as its
    /// [`result_type`](Self::result_type).
    pub fn define(&mut self, instruction: impl Display) {
        let results = self.ir.results(self.op);
        if results.is_empty() {
            return self.run(instruction);
        }
        let whole = self.compute(instruction);
        if results.len() == 1 {
            return self.set_result(whole);
        }
        let ty = self.result_type();
        for (position, result) in results.iter().enumerate() {
            self.operands[result] = self.compute(format_args!("extractvalue {ty} {whole}, {position}"));
        }
    }

    /// Writes the terminator that `instruction` makes of a `label %b` for each edge of the current op.
    pub fn branch(&mut self, instruction: impl FnOnce(&[String]) -> String) {
        let ir = self.ir;
        let mut labels = Vec::new();
        let mut detours = String::new();
        let mut seen = FxHashSet::default();
        for (position, edge) in ir.edges(self.op).iter().enumerate() {
            let target = ir.edge_target(edge);
            let args = ir.edge_args(edge);
            let [mut from, mut to] =
                [ir.block_of(self.op), target].map(|block| format!("b{}", self.labels[block]));
            // A phi has one value for each predecessor, so a second edge to the same block takes a detour.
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
        self.run(instruction(&labels));
        self.text += &detours;
    }

    /// Makes `declaration` the one text in the module that declares or defines the symbol `name`.
    pub fn declare(&mut self, name: &str, declaration: String) {
        self.declarations.insert(name.to_owned(), declaration);
    }
}

impl Function<'_> {
    /// Refuses the types that LLVM has no name for, so that nothing later has to.
    fn check_types(&self) -> Result<()> {
        let ir = self.ir;
        let args = ir.blocks(ir.root_region()).flat_map(|block| ir.args(block).iter().copied());
        let mut values = args.chain(ir.walk().flat_map(|op| ir.results(op)));
        match values.find(|&value| type_name(ir, self.isa(), ir.ty(value)).is_none()) {
            Some(value) => Err(Diagnostic::error(
                ir.value_loc(value),
                "a value here has a type that cannot be translated to LLVM",
            )
            .with_help("run the target's standard pipeline first")),
            None => Ok(()),
        }
    }

    fn blocks(&mut self) -> Result<String> {
        let ir = self.ir;
        let order = ir.reverse_post_order(ir.root_region());
        // The entry's arguments are the parameters.
        let phis = |label: usize| if label == 0 { &[][..] } else { ir.args(order[label]) };
        for (label, &block) in order.iter().enumerate() {
            self.labels[block] = label;
            for &arg in phis(label) {
                self.operands[arg] = self.register();
            }
        }
        let mut bodies = Vec::new();
        for &block in &order {
            ir.ops(block).try_for_each(|op| self.write_op(op))?;
            bodies.push(std::mem::take(&mut self.text));
        }
        let mut text = String::new();
        for (label, body) in bodies.into_iter().enumerate() {
            let _ = write!(text, "b{label}:\n{}", std::mem::take(&mut self.prologue));
            for &arg in phis(label) {
                let incoming = self.incoming[arg].join(", ");
                let _ = writeln!(text, "  {} = phi {} {incoming}", self.value(arg), self.ty(arg));
            }
            text += &body;
        }
        Ok(text)
    }

    fn write_op(&mut self, op: Op) -> Result<()> {
        let ir = self.ir;
        self.op = op;
        if let Some(subprogram) = &mut self.subprogram {
            self.location = format!(", !dbg !{}", self.metadata.location(ir, subprogram, ir.loc(op)));
        }
        ir.interface::<dyn EmitLlvm>(op).ok_or_else(|| self.unsupported())?.emit_llvm(self)
    }
}
