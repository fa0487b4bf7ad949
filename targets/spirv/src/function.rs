//! Kernels and their control flow: blocks with phis in the Kernel model, nested constructs in both.

use indexmap::IndexSet;
use kopt_dialects::{arith, cf, debug, func, scf, ub};
use kopt_ir::{Block, Body, Diagnostic, Edge, Loc, Op, Region, Result, Type, Value};
use rspirv::dr::Operand;
use rspirv::spirv::{LoopControl, Op as Code, SelectionControl, Word};
use rustc_hash::FxHashMap;

use crate::Model;
use crate::arguments::Arguments;
use crate::emitter::Emitter;
use crate::entry::EntryPoint;
use crate::memory::{Root, Variable};
use crate::writer::ids;

/// The most cases that SPIR-V allows a switch.
const MAX_CASES: usize = 16_383;

/// Writes one kernel. It dereferences to the module's emitter.
pub(crate) struct FunctionEmitter<'e, 'a> {
    emitter: &'e mut Emitter<'a>,
    pub ir: &'a Body,
    /// The place of the op that is being written.
    pub loc: Loc,
    pub values: FxHashMap<Value, Word>,
    /// The arrays that stand for stack slots and dynamic workgroup memory in the Shader model.
    pub variables: FxHashMap<Root, Variable>,
    /// The variables of the module that the function names.
    pub interface: IndexSet<Word>,
    pub arguments: Arguments,
    labels: FxHashMap<Block, Word>,
    /// What each edge passes: its target, the label that it leaves, and the values.
    incoming: Vec<(Block, Word, Vec<Word>)>,
    /// The place that the last `OpLine` of this block gave.
    line: Option<Loc>,
}

/// What is left to write of the constructs that are open.
enum Step {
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

impl<'e, 'a> FunctionEmitter<'e, 'a> {
    pub(crate) fn emit(emitter: &'e mut Emitter<'a>, function: Op) -> Result<EntryPoint> {
        let module = emitter.module;
        let ir = module.body(function).expect("a function is isolated");
        let mut this = Self {
            emitter,
            ir,
            loc: module.loc(function),
            values: FxHashMap::default(),
            variables: FxHashMap::default(),
            interface: IndexSet::new(),
            arguments: Arguments::default(),
            labels: FxHashMap::default(),
            incoming: Vec::new(),
            line: None,
        };
        let blocks = ir.reverse_post_order(ir.root_region());
        if blocks.len() > 1 && this.model == Model::Shader {
            return Err(this.unsupported("unstructured control flow").with_help("run 'structurize' first"));
        }
        this.labels = blocks.iter().map(|&block| (block, this.emitter.w.id())).collect();

        let id = this.w.id();
        this.begin_kernel(id, this.labels[&blocks[0]])?;
        this.emit_ops(blocks[0])?;
        let mut positions = FxHashMap::default();
        for &block in &blocks[1..] {
            positions.insert(block, this.begin(this.labels[&block]));
            for &arg in ir.args(block) {
                this.define(arg, Code::Phi, &[])?;
            }
            this.emit_ops(block)?;
        }
        for (target, from, values) in std::mem::take(&mut this.incoming) {
            this.w.add_incoming(positions[&target], from, &values);
        }
        this.w.end_function();
        Ok(EntryPoint { kernel: function, id, interface: this.interface })
    }

    pub(crate) fn begin(&mut self, label: Word) -> usize {
        self.line = None;
        self.w.begin_block(label)
    }

    /// The error for something at the current op that the target cannot do.
    pub(crate) fn unsupported(&self, what: impl std::fmt::Display) -> Diagnostic {
        self.refusal(self.loc, what)
    }

    pub(crate) fn ty(&mut self, ty: Type) -> Result<Word> {
        self.emitter.type_id(ty, self.loc)
    }

    /// The id of `value`. A constant is written when it is first used.
    pub(crate) fn value(&mut self, value: Value) -> Result<Word> {
        if let Some(&id) = self.values.get(&value) {
            return Ok(id);
        }
        let ir = self.ir;
        let ty = self.ty(ir.ty(value))?;
        match ir.def::<arith::Constant>(value) {
            Some(constant) => self.constant(constant.value(ir), ir.ty(value)),
            None if ir.def::<ub::Poison>(value).is_some() => Ok(self.w.null(ty)),
            None => Err(self.unsupported("this use of a pointer").with_help("run 'legalize-pointers' first")),
        }
    }

    pub(crate) fn values_of(&mut self, values: &[Value]) -> Result<Vec<Word>> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// Makes `value` the result of a new instruction.
    pub(crate) fn define(&mut self, value: Value, code: Code, operands: &[Word]) -> Result<Word> {
        let ty = self.ty(self.ir.ty(value))?;
        let id = self.w.apply(code, ty, operands);
        self.values.insert(value, id);
        Ok(id)
    }

    fn emit_ops(&mut self, block: Block) -> Result<()> {
        let mut steps = vec![Step::Ops(self.ir.first_op(block))];
        while let Some(step) = steps.pop() {
            match step {
                Step::Ops(None) => {}
                Step::Ops(Some(op)) => {
                    steps.push(Step::Ops(self.ir.next_op(op)));
                    self.locate(op);
                    if self.ir.regions(op).is_empty() {
                        self.emit_op(op)?;
                    } else {
                        steps.extend(self.open_construct(op)?.into_iter().rev());
                    }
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
        if !self.options.line_tables || self.line == Some(self.loc) || self.ir.is::<arith::Constant>(op) {
            return;
        }
        self.line = Some(self.loc);
        match self.loc.frames(self.ir).first() {
            Some(frame) => {
                let file = Operand::IdRef(self.w.string(&frame.file));
                self.w.statement(Code::Line, vec![file, frame.line.into(), frame.column.into()]);
            }
            None => self.w.statement(Code::NoLine, Vec::new()),
        }
    }

    fn emit_op(&mut self, op: Op) -> Result<()> {
        let ir = self.ir;
        let is_silent = ir.is::<arith::Constant>(op)
            || ir.is::<ub::Poison>(op)
            || ir.is::<scf::Yield>(op)
            || ir.is::<scf::Condition>(op)
            || ir.is::<debug::Assume>(op)
            || ir.is::<debug::Value>(op);
        let done = is_silent
            || self.emit_memory(op)?
            || self.emit_control(op)?
            || self.emit_atomic(op)?
            || self.emit_id(op)
            || self.emit_collective(op)?
            || self.emit_arithmetic(op)?;
        if done { Ok(()) } else { Err(self.unsupported(format_args!("'{}'", ir.name(op)))) }
    }

    /// Writes the head of an `scf` op as `structurize` leaves them, and gives the steps that finish it.
    fn open_construct(&mut self, op: Op) -> Result<Vec<Step>> {
        let ir = self.ir;
        let ops = |region: Region| Step::Ops(ir.first_block(region).and_then(|block| ir.first_op(block)));
        let refusal = |this: &Self| Err(this.unsupported(format_args!("this form of '{}'", ir.name(op))));
        if !ir.results(op).is_empty() {
            return refusal(self);
        }
        let merge = self.w.id();
        if let Some(repeat) = ir.cast::<scf::While>(op) {
            if !repeat.inits(ir).is_empty() || ir.walk_region(repeat.after(ir)).count() > 1 {
                return refusal(self);
            }
            let [header, body, test] = [(); 3].map(|()| self.w.id());
            self.w.statement(Code::Branch, ids(&[header]));
            self.begin(header);
            self.w.statement(Code::LoopMerge, [ids(&[merge, test]), vec![LoopControl::NONE.into()]].concat());
            let again = Step::Repeat(repeat.condition(ir).condition(ir), [header, merge]);
            let enter = Step::Branch(body);
            let leave = Step::Branch(test);
            return Ok(vec![
                enter,
                Step::Begin(body),
                ops(repeat.before(ir)),
                leave,
                Step::Begin(test),
                again,
                Step::Begin(merge),
            ]);
        }

        let labels: Vec<Word> = ir.regions(op).iter().map(|_| self.w.id()).collect();
        let (code, operands) = if let Some(branch) = ir.cast::<scf::If>(op) {
            (Code::BranchConditional, ids(&[self.value(branch.condition(ir))?, labels[0], labels[1]]))
        } else if let Some(switch) = ir.cast::<scf::IndexSwitch>(op) {
            // Not every driver takes a selector of 64 bits, so the cast to `index` is looked through.
            let narrow = ir.def::<arith::IndexCastUI>(switch.arg(ir)).map(|cast| cast.input(ir));
            let cases: Vec<u64> = switch.cases(ir).iter().map(|&case| case as u64).collect();
            let fits = |&value: &Value| ir.ty(value) == Type::I32 && cases.iter().all(|case| case >> 32 == 0);
            (
                Code::Switch,
                self.switch_operands(narrow.filter(fits).unwrap_or(switch.arg(ir)), &cases, &labels)?,
            )
        } else {
            return refusal(self);
        };
        self.w.statement(Code::SelectionMerge, vec![Operand::IdRef(merge), SelectionControl::NONE.into()]);
        self.w.statement(code, operands);
        let arm = |(&region, label)| [Step::BeginArm(label, region), ops(region), Step::Branch(merge)];
        Ok(ir.regions(op).iter().zip(labels).flat_map(arm).chain([Step::Begin(merge)]).collect())
    }

    /// `labels` has the default, and then one for each of `cases`.
    fn switch_operands(&mut self, selector: Value, cases: &[u64], labels: &[Word]) -> Result<Vec<Operand>> {
        if cases.len() > MAX_CASES {
            return Err(self.unsupported(format_args!("a switch of more than {MAX_CASES} cases")));
        }
        let width = self.ir.ty(selector).int_or_index_width().unwrap_or(64);
        let selector = self.value(selector)?;
        let selector = if width == 1 { self.resize(selector, 1, 32, false) } else { selector };
        let mut operands = ids(&[selector, labels[0]]);
        for (&case, &label) in cases.iter().zip(&labels[1..]) {
            operands.extend([
                if width == 64 { case.into() } else { (case as u32).into() },
                Operand::IdRef(label),
            ]);
        }
        Ok(operands)
    }

    fn emit_control(&mut self, op: Op) -> Result<bool> {
        let ir = self.ir;
        if ir.is::<func::Return>(op) && ir.operands(op).is_empty() {
            self.w.statement(Code::Return, Vec::new());
        } else if ir.is::<ub::Unreachable>(op) {
            self.w.statement(Code::Unreachable, Vec::new());
        } else if ir.is::<cf::Br>(op) || ir.is::<cf::CondBr>(op) || ir.is::<cf::Switch>(op) {
            self.emit_branch(op)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn emit_branch(&mut self, op: Op) -> Result<()> {
        let ir = self.ir;
        let from = self.w.current_block();
        // A phi has one entry for each predecessor, so further edges to its block go through one of their own.
        let mut labels = Vec::new();
        let mut detours = Vec::<(Word, Edge)>::new();
        let mut seen = IndexSet::new();
        for edge in ir.edges(op) {
            if seen.insert(ir.edge_target(edge)) {
                labels.push(self.take_edge(edge, from)?);
            } else {
                let detour = self.w.id();
                detours.push((detour, edge));
                labels.push(detour);
            }
        }
        let (code, operands) = if let Some(switch) = ir.cast::<cf::Switch>(op) {
            let cases: Vec<u64> = switch.values(ir).iter().map(|case| case.low_u64()).collect();
            (Code::Switch, self.switch_operands(switch.flag(ir), &cases, &labels)?)
        } else if let Some(branch) = ir.cast::<cf::CondBr>(op) {
            (Code::BranchConditional, ids(&[self.value(branch.condition(ir))?, labels[0], labels[1]]))
        } else {
            (Code::Branch, ids(&labels))
        };
        self.w.statement(code, operands);
        for (detour, edge) in detours {
            self.begin(detour);
            let target = self.take_edge(edge, detour)?;
            self.w.statement(Code::Branch, ids(&[target]));
        }
        Ok(())
    }

    /// Notes what `edge` passes when it leaves the block `from`, and gives the label of its target.
    fn take_edge(&mut self, edge: Edge, from: Word) -> Result<Word> {
        let target = self.ir.edge_target(edge);
        let values = self.values_of(self.ir.edge_args(edge))?;
        self.incoming.push((target, from, values));
        Ok(self.labels[&target])
    }
}

impl<'a> std::ops::Deref for FunctionEmitter<'_, 'a> {
    type Target = Emitter<'a>;

    fn deref(&self) -> &Emitter<'a> {
        self.emitter
    }
}

impl<'a> std::ops::DerefMut for FunctionEmitter<'_, 'a> {
    fn deref_mut(&mut self) -> &mut Emitter<'a> {
        self.emitter
    }
}
