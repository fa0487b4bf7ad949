//! Control flow: blocks with phis in the Kernel model, and in both the constructs that `structurize` leaves.

use indexmap::IndexSet;
use kopt_dialects::{arith, cf, scf, target, ub};
use kopt_ir::{Attachments, Body, Diagnostic, Edge, Op, Region, Result, Type, Value, attach};
use rspirv::dr::Operand;
use rspirv::spirv::{LoopControl, Op as Code, SelectionControl, Word};

use crate::function::Step;
use crate::writer::ids;
use crate::{EmitSpirv, Emitter, Model};

/// The most cases that SPIR-V allows a switch.
const MAX_CASES: usize = 16_383;

pub(crate) fn attach(to: &mut Attachments<dyn EmitSpirv>) {
    attach!(to, ub::Unreachable, cf::Br, cf::CondBr, cf::Switch);
    attach!(to, scf::If, scf::IndexSwitch, scf::While);
}

impl EmitSpirv for ub::Unreachable {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.w.statement(Code::Unreachable, Vec::new());
        Ok(())
    }
}

impl EmitSpirv for cf::Br {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.branch(**self, Code::Branch, |_, labels| Ok(ids(labels)))
    }
}

impl EmitSpirv for cf::CondBr {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let condition = e.value(self.condition(e.ir))?;
        e.branch(**self, Code::BranchConditional, |_, labels| Ok(ids(&[condition, labels[0], labels[1]])))
    }
}

impl EmitSpirv for cf::Switch {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let cases: Vec<u64> = self.values(ir).iter().map(|case| case.low_u64()).collect();
        e.branch(**self, Code::Switch, |e, labels| e.switch_operands(self.flag(ir), &cases, labels))
    }
}

impl EmitSpirv for scf::If {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let condition = e.value(self.condition(e.ir))?;
        e.selection(**self, Code::BranchConditional, |_, labels| Ok(ids(&[condition, labels[0], labels[1]])))
    }
}

impl EmitSpirv for scf::IndexSwitch {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let cases: Vec<u64> = self.cases(ir).iter().map(|&case| case as u64).collect();
        // A GPU compares 64 bits in two steps, so the cast to `index` is looked through.
        let selector = match ir.def::<arith::IndexCastUI>(self.arg(ir)).map(|cast| cast.input(ir)) {
            Some(narrow) if ir.ty(narrow) == Type::I32 && cases.iter().all(|case| case >> 32 == 0) => narrow,
            _ => self.arg(ir),
        };
        e.selection(**self, Code::Switch, |e, labels| e.switch_operands(selector, &cases, labels))
    }
}

impl EmitSpirv for scf::While {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let carries_values = !ir.results(**self).is_empty() || !self.inits(ir).is_empty();
        if carries_values || ir.walk_region(self.after(ir)).nth(1).is_some() {
            return Err(e.unsupported_form(**self));
        }
        let [merge, header, body, test] = [(); 4].map(|()| e.w.id());
        e.w.statement(Code::Branch, ids(&[header]));
        e.begin(header);
        let control =
            if e.model == Model::Shader { loop_control(ir, **self) } else { vec![LoopControl::NONE.into()] };
        e.w.statement(Code::LoopMerge, [ids(&[merge, test]), control].concat());
        e.schedule([
            Step::Branch(body),
            Step::Begin(body),
            ops_of(ir, self.before(ir)),
            Step::Branch(test),
            Step::Begin(test),
            Step::Repeat(self.condition(ir).condition(ir), [header, merge]),
            Step::Begin(merge),
        ]);
        Ok(())
    }
}

/// The operands of `OpLoopMerge` for the hints of the loop `op`. Unrolling is the nearest thing to interleaving.
fn loop_control(ir: &Body, op: Op) -> Vec<Operand> {
    let hint = |name| u32::try_from(ir.attr(op, name)?.as_i64(ir)?).ok();
    match hint(target::INTERLEAVE).or_else(|| hint(target::UNROLL)) {
        None => vec![LoopControl::NONE.into()],
        Some(0) => vec![LoopControl::UNROLL.into()],
        Some(1) => vec![LoopControl::DONT_UNROLL.into()],
        Some(count) => vec![LoopControl::PARTIAL_COUNT.into(), count.into()],
    }
}

fn ops_of(ir: &Body, region: Region) -> Step {
    Step::Ops(ir.first_block(region).and_then(|block| ir.first_op(block)))
}

impl Emitter<'_> {
    pub(crate) fn unsupported_form(&self, op: Op) -> Diagnostic {
        self.unsupported(format_args!("this form of '{}'", self.ir.name(op)))
    }

    /// Opens a construct that runs one of the regions of `op`. `operands` gets a label for each.
    fn selection(
        &mut self,
        op: Op,
        code: Code,
        operands: impl FnOnce(&mut Self, &[Word]) -> Result<Vec<Operand>>,
    ) -> Result<()> {
        let ir = self.ir;
        if !ir.results(op).is_empty() {
            return Err(self.unsupported_form(op));
        }
        let merge = self.w.id();
        let labels: Vec<Word> = ir.regions(op).iter().map(|_| self.w.id()).collect();
        let operands = operands(self, &labels)?;
        self.w.statement(Code::SelectionMerge, vec![Operand::IdRef(merge), SelectionControl::NONE.into()]);
        self.w.statement(code, operands);
        let arm = |(&region, label)| [Step::BeginArm(label, region), ops_of(ir, region), Step::Branch(merge)];
        self.schedule(ir.regions(op).iter().zip(labels).flat_map(arm).chain([Step::Begin(merge)]));
        Ok(())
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

    /// Ends the block with the branch `op`. `operands` gets a label for each of its edges.
    fn branch(
        &mut self,
        op: Op,
        code: Code,
        operands: impl FnOnce(&mut Self, &[Word]) -> Result<Vec<Operand>>,
    ) -> Result<()> {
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
        let operands = operands(self, &labels)?;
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
        let values = self.values(self.ir.edge_args(edge))?;
        self.function.incoming.push((target, from, values));
        Ok(self.function.labels[&target])
    }
}
