//! A function's blocks, and the walk over its ops. The walk has its own stack, since constructs nest without limit.

use indexmap::IndexSet;
use kopt_dialects::gpu;
use kopt_dialects::target::Feature;
use kopt_ir::{Block, Loc, Op, Region, Result, Traits, Value};
use kopt_lowering::cooperation::uses_subgroups;
use rspirv::dr::Operand;
use rspirv::spirv::{Op as Code, Word};
use rustc_hash::FxHashMap;

use crate::arguments::Arguments;
use crate::built_ins::Numbering;
use crate::calls::Callee;
use crate::entry::EntryPoint;
use crate::variables::{Root, Variable};
use crate::writer::ids;
use crate::{EmitSpirv, Emitter, Model};

/// What is known of the function that is being written.
#[derive(Default)]
pub(crate) struct Function {
    pub values: FxHashMap<Value, Word>,
    /// The arrays that stand for stack slots and dynamic workgroup memory in the Shader model.
    pub variables: FxHashMap<Root, Variable>,
    /// The variables of the module that the function names.
    pub interface: IndexSet<Word>,
    pub arguments: Arguments,
    /// The parameters that are OpenCL's own images and samplers.
    pub handles: FxHashMap<Value, Word>,
    /// Vulkan's variable for each binding of an image, and each type that it is accessed as.
    pub bindings: FxHashMap<(u32, Word), Word>,
    pub numbering: Numbering,
    /// Whether the op that is being written lies inside a construct.
    pub is_nested: bool,
    /// Whether the lanes of a subgroup must meet again after each construct.
    pub reconverges: bool,
    /// Whether a barrier has to make accesses available and visible to the whole device.
    pub has_wide_barriers: bool,
    pub labels: FxHashMap<Block, Word>,
    /// What each edge passes: its target, the label that it leaves, and the values.
    pub incoming: Vec<(Block, Word, Vec<Word>)>,
    /// The place that the last `OpLine` of this block gave.
    line: Option<Loc>,
    /// What is left to write of the current block of the IR, last first.
    steps: Vec<Step>,
}

/// What is left to write of the constructs that are open.
pub(crate) enum Step {
    /// This op and those after it.
    Ops(Option<Op>),
    /// The start of the block with this label.
    Begin(Word),
    /// The start of this arm of a selection, with this label.
    BeginArm(Word, Region),
    Branch(Word),
    /// A loop's test, which goes to the first label if it holds.
    Repeat(Value, [Word; 2]),
}

impl Emitter<'_> {
    /// Writes `function`, after all that it calls. Gives its entry point, if it is a kernel.
    pub(crate) fn emit_function(&mut self, function: Op) -> Result<Option<EntryPoint>> {
        let ir = self.module.body(function).expect("a function is isolated");
        self.ir = ir;
        self.loc = self.module.loc(function);
        let blocks = ir.reverse_post_order(ir.root_region());
        if blocks.len() > 1 && self.model == Model::Shader {
            return Err(self.unsupported("unstructured control flow").with_help("run 'structurize' first"));
        }
        self.function.labels = blocks.iter().map(|&block| (block, self.w.id())).collect();

        let uses_subgroups = uses_subgroups(ir);
        self.function.numbering = self.numbering(uses_subgroups)?;
        self.function.has_wide_barriers = self.needs_wide_barriers();

        let id = self.w.id();
        let is_kernel = gpu::is_kernel(self.module, function);
        let begin = if is_kernel { Self::begin_kernel } else { Self::begin_callee };
        begin(self, id, self.function.labels[&blocks[0]])?;
        self.emit_ops(blocks[0])?;
        let mut positions = FxHashMap::default();
        for &block in &blocks[1..] {
            positions.insert(block, self.begin(self.function.labels[&block]));
            for &arg in ir.args(block) {
                self.define(arg, Code::Phi, &[])?;
            }
            self.emit_ops(block)?;
        }
        let Function { incoming, interface, reconverges, .. } = std::mem::take(&mut self.function);
        for (target, from, values) in incoming {
            self.w.add_incoming(positions[&target], from, &values);
        }
        self.w.end_function();
        if is_kernel {
            return Ok(Some(EntryPoint { kernel: function, id, interface, uses_subgroups, reconverges }));
        }
        self.callees.extend(self.module.symbol_name(function).map(|name| (name, Callee { id, interface })));
        Ok(None)
    }

    fn numbering(&mut self, uses_subgroups: bool) -> Result<Numbering> {
        if uses_subgroups && !self.target.has(Feature::SubgroupsInOrder) {
            self.require(Feature::Subgroups)?;
            self.require(Feature::FullSubgroups)?;
            return Ok(Numbering::Subgroups);
        }
        Ok(if self.is_one_row { Numbering::Row } else { Numbering::Device })
    }

    pub(crate) fn begin(&mut self, label: Word) -> usize {
        self.function.line = None;
        self.w.begin_block(label)
    }

    /// Makes `steps` the next things to write, before the op that follows the current one.
    pub(crate) fn schedule(&mut self, steps: impl IntoIterator<Item = Step, IntoIter: DoubleEndedIterator>) {
        self.function.steps.extend(steps.into_iter().rev());
    }

    fn emit_ops(&mut self, block: Block) -> Result<()> {
        let ir = self.ir;
        self.schedule([Step::Ops(ir.first_op(block))]);
        while let Some(step) = self.function.steps.pop() {
            match step {
                Step::Ops(None) => {}
                Step::Ops(Some(op)) => {
                    self.schedule([Step::Ops(ir.next_op(op))]);
                    self.locate(op);
                    self.function.is_nested = ir.block_of(op) != block;
                    ir.interface::<dyn EmitSpirv>(op).ok_or_else(|| self.unsupported_op(op))?.emit(self)?;
                }
                Step::Begin(label) => _ = self.begin(label),
                Step::BeginArm(label, arm) => {
                    self.begin(label);
                    self.guard_loads(arm)?;
                }
                Step::Branch(label) => self.w.statement(Code::Branch, ids(&[label])),
                Step::Repeat(condition, [header, merge]) => {
                    let condition = self.value(condition)?;
                    self.w.statement(Code::BranchConditional, ids(&[condition, header, merge]));
                }
            }
        }
        Ok(())
    }

    fn locate(&mut self, op: Op) {
        self.loc = self.ir.loc(op);
        if !self.options.line_tables
            || self.function.line == Some(self.loc)
            || self.ir.has(op, Traits::CONSTANT)
        {
            return;
        }
        self.function.line = Some(self.loc);
        match self.loc.frames(self.ir).first() {
            Some(frame) => {
                let file = Operand::IdRef(self.w.string(&frame.file));
                self.w.statement(Code::Line, vec![file, frame.line.into(), frame.column.into()]);
            }
            None => self.w.statement(Code::NoLine, Vec::new()),
        }
    }
}
