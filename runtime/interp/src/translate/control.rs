//! Jumps, loops, regions and calls.
//!
//! The regions of an op are laid out where the op stands, so the order of the code is the order of the source.

use kopt_dialects::arith::IntBinary::{AddI, SubI};
use kopt_dialects::arith::IntPredicate::{Ne, Slt, Ult};
use kopt_ir::{ApInt, Block, Region, Traits, Value};

use super::{Label, Task, Translated, Translator, Unsupported, registers};
use crate::code::{Call, Callee, Inst, Pc, Regs, Stop};

/// A counted loop that has been opened.
#[derive(Clone, Copy)]
pub(crate) struct Loop {
    pub induction: Regs,
    end: Regs,
    step: Regs,
    head: Label,
    done: Label,
}

impl Translator<'_, '_> {
    pub(crate) fn label(&mut self) -> Label {
        self.out.labels.push(0);
        self.out.labels.len() as Label - 1
    }

    pub(crate) fn block_label(&mut self, block: Block) -> Label {
        if let Some(&label) = self.blocks.get(&block) {
            return label;
        }
        let label = self.label();
        self.blocks.insert(block, label);
        label
    }

    pub(crate) fn place(&mut self, label: Label) {
        self.out.labels[label as usize] = self.out.insts.len() as Pc;
    }

    pub(crate) fn jump(&mut self, target: Label) {
        self.push(Inst::Jump(target));
    }

    pub(crate) fn branch(&mut self, condition: Regs, yes: Label, no: Label) {
        self.push(Inst::Branch { condition: condition.first, yes, no });
    }

    /// Goes to `target` unless `condition` holds.
    pub(crate) fn unless(&mut self, condition: Regs, target: Label) {
        let next = self.label();
        self.branch(condition, next, target);
        self.place(next);
    }

    /// The first label is the default.
    pub(crate) fn switch(&mut self, value: Regs, cases: Vec<ApInt>, labels: &[Label]) {
        let cases = cases.into_iter().zip(labels[1..].iter().copied());
        if value.width > 64 {
            for (case, label) in cases {
                let case = self.constant(&case);
                let differs = self.compare(Ne, value, case);
                self.unless(differs, label);
            }
            return self.jump(labels[0]);
        }
        let mut cases: Vec<_> = cases.map(|(case, label)| (case.low_u64(), label)).collect();
        cases.sort_by_key(|&(case, _)| case);
        cases.dedup_by_key(|&mut (case, _)| case);
        self.push(Inst::Switch { value: value.first, cases: cases.into(), default: labels[0] });
    }

    pub(crate) fn stop(&mut self, stop: Stop) {
        self.push(Inst::Stop(Box::new(stop)));
    }

    pub(crate) fn stop_unless(&mut self, condition: Regs, stop: Stop) {
        let fine = self.label();
        let failed = self.label();
        self.branch(condition, fine, failed);
        self.place(failed);
        self.stop(stop);
        self.place(fine);
    }

    /// Ends the launch with a fault unless `condition` holds. A report says "kernel `k` faulted: `what`".
    pub fn fault_unless(&mut self, condition: Regs, what: &str) {
        self.stop_unless(condition, Stop::Fault(what.to_owned()));
    }

    /// Starts a loop that counts from `start` by `step` while below `end`.
    pub(crate) fn open_loop(&mut self, [start, end, step]: [Regs; 3], signed: bool) -> Loop {
        let less = if signed { Slt } else { Ult };
        let induction = self.variable(start);
        let head = self.label();
        let done = self.label();
        let enters = self.compare(less, start, end);
        self.unless(enters, done);
        let zero = self.number(step.width, 0);
        let advances = self.compare(less, zero, step);
        self.fault_unless(advances, "the step of a loop is not positive");
        self.place(head);
        Loop { induction, end, step, head, done }
    }

    /// Starts a loop over `0..end`.
    pub(crate) fn open_count(&mut self, end: Regs) -> Loop {
        let zero = self.number(end.width, 0);
        let one = self.number(end.width, 1);
        self.open_loop([zero, end, one], false)
    }

    /// The loop ends where the induction variable would reach its end, also if it would wrap.
    pub(crate) fn close_loop(&mut self, Loop { induction, end, step, head, done }: Loop) {
        let left = self.int(SubI, end, induction);
        let again = self.compare(Ult, step, left);
        let next = self.int(AddI, induction, step);
        self.assign(&[induction], &[next]);
        self.branch(again, head, done);
        self.place(done);
    }

    /// Opens a loop that closes after the regions that the op translates next.
    pub(crate) fn loop_around_regions(&mut self, bounds: [Regs; 3], signed: bool) -> Regs {
        let counted = self.open_loop(bounds, signed);
        self.then(move |t| {
            t.close_loop(counted);
            Ok(())
        });
        counted.induction
    }

    /// Translates `region` next, with these arguments. What it yields goes to `results`, and control then goes
    /// on with whatever is translated after it.
    pub(crate) fn region(&mut self, region: Region, arguments: &[Regs], results: &[Regs]) -> Translated {
        let Some(entry) = self.ir.first_block(region) else { return Ok(()) };
        let parameters = self.all_regs(self.ir.args(entry))?;
        self.assign(&parameters, arguments);
        if self.has_scoped_buffers && self.ir.has(self.op, Traits::STACK_SCOPE) {
            let saved = self.emit(64, |to| Inst::SaveStack { to });
            self.then(move |t| {
                t.push(Inst::RestoreStack { from: saved.first });
                Ok(())
            });
        }
        let end = self.label();
        self.exits.insert(region, (results.to_vec(), end));
        self.tasks.push(Task::Place(end));
        self.tasks.extend(self.block_order(region).into_iter().rev().map(Task::Block));
        Ok(())
    }

    /// The op, a terminator, hands `values` to the op around it.
    pub(crate) fn leave_region(&mut self, values: &[Regs]) -> Translated {
        let region = self.ir.parent_region(self.ir.block_of(self.op));
        let (results, end) = region.and_then(|region| self.exits.get(&region)).ok_or(Unsupported)?.clone();
        self.assign(&results, values);
        self.jump(end);
        Ok(())
    }

    /// The regions of the op, each at its label, of which one runs and gives the op's results.
    pub(crate) fn alternatives(&mut self, labels: &[Label]) -> Translated {
        let results = self.result_regs()?;
        let end = self.label();
        self.tasks.push(Task::Place(end));
        for (&region, &label) in self.ir.regions(self.op).iter().zip(labels).rev() {
            let results = results.clone();
            self.then(move |t| {
                t.jump(end);
                Ok(())
            });
            self.then(move |t| t.region(region, &[], &results));
            self.tasks.push(Task::Place(label));
        }
        Ok(())
    }

    /// A call that gives the op's results.
    pub(crate) fn call(&mut self, callee: Callee, arguments: &[Value]) -> Translated {
        let arguments = registers(&self.all_regs(arguments)?);
        let results = registers(&self.result_regs()?);
        self.push(Inst::Call(Box::new(Call { callee, arguments, results })));
        Ok(())
    }

    pub(crate) fn leave_function(&mut self, values: &[Value]) -> Translated {
        let values = registers(&self.all_regs(values)?);
        self.push(Inst::Return(values.into()));
        Ok(())
    }
}
