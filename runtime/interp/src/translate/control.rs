//! Control flow: `cf`, `func` and `scf`.
//!
//! The regions of an op are laid out where the op stands, so the order of the code is the order of the source.

use kopt_ir::{ApInt, Op, Region, Traits};

use super::emit::{Label, registers};
use super::{Task, Translated, Translator, Unsupported};
use crate::code::{Call, Callee, Inst, Run, Stop};
use crate::integer::Relation;

impl<'a> Translator<'_, 'a> {
    pub(super) fn control(&mut self, op: Op, name: &str) -> Translated {
        let ir = self.ir;
        let operands = self.runs(ir.own_operands(op))?;
        let results = self.runs(&ir.results(op).to_vec())?;
        match name {
            "cf.br" | "cf.cond_br" | "cf.switch" => return self.branch(op, name, &operands),
            "cf.assert" => {
                let message = self.text(op, "msg");
                self.out.stop_unless(operands[0], Stop::Throw { kind: "assertion".to_owned(), message });
            }
            "func.return" | "gpu.return" => self.out.push(Inst::Return(registers(&operands).into())),
            "func.call" | "func.call_indirect" => {
                let (callee, arguments) = match self.symbol(op, "callee") {
                    Ok((module, function)) => {
                        (Callee::Function(self.linker.function(module, function)), &operands[..])
                    }
                    Err(_) => (Callee::Pointer(operands.first().ok_or(Unsupported)?.first), &operands[1..]),
                };
                let call = Call { callee, arguments: registers(arguments), results: registers(&results) };
                self.out.push(Inst::Call(Box::new(call)));
            }
            "func.constant" => {
                let address = self.address_of(op, "value")?;
                self.out.assign(&results, &[address]);
            }
            "scf.execute_region" => self.region(ir.regions(op)[0], &[], &results)?,
            "scf.if" => {
                let (yes, no) = (self.out.label(), self.out.label());
                self.out.push(Inst::Branch { condition: operands[0].first, yes, no });
                self.alternatives(op, &[yes, no], results);
            }
            "scf.index_switch" => {
                let labels: Vec<_> = ir.regions(op).iter().map(|_| self.out.label()).collect();
                let cases = self.integers(op, "cases")?.iter().map(|&case| ApInt::from_i64(64, case));
                self.switch(operands[0], cases.collect(), &labels);
                self.alternatives(op, &labels, results);
            }
            "scf.for" => {
                let (bounds, initial) = operands.split_first_chunk().ok_or(Unsupported)?;
                self.out.assign(&results, initial);
                let counted = self.out.open_loop(*bounds, !self.has_flag(op, "unsignedCmp"));
                self.then(move |this| {
                    this.out.close_loop(counted);
                    Ok(())
                });
                self.region(ir.regions(op)[0], &[&[counted.counter], &results[..]].concat(), &results)?;
            }
            "scf.while" => return self.while_loop(op, &operands, results),
            "scf.condition" => self.leave_region(op, &operands)?,
            "scf.parallel" | "scf.forall" => return self.parallel_loop(op, &results),
            "scf.reduce" => {
                // Each region folds one operand into a result of the loop.
                let totals = self.runs(&ir.results(ir.parent_op(op).ok_or(Unsupported)?).to_vec())?;
                self.then(move |this| this.leave_region(op, &[]));
                for ((&region, total), value) in ir.regions(op).iter().zip(totals).zip(operands).rev() {
                    self.then(move |this| this.region(region, &[total, value], &[total]));
                }
            }
            "scf.forall.in_parallel" => self.leave_region(op, &[])?,
            _ => return Err(Unsupported),
        }
        Ok(())
    }

    /// Translates `region` next, with these arguments. What it yields goes to `results`, and control then goes
    /// on with whatever is translated after it.
    pub(super) fn region(&mut self, region: Region, arguments: &[Run], results: &[Run]) -> Translated {
        let Some(entry) = self.ir.first_block(region) else { return Ok(()) };
        let parameters = self.runs(self.ir.args(entry))?;
        self.out.assign(&parameters, arguments);
        if self.has_scoped_buffers && self.ir.has(self.op, Traits::STACK_SCOPE) {
            let saved = self.out.compute(64, |to| Inst::SaveStack { to });
            self.then(move |this| {
                this.out.push(Inst::RestoreStack { from: saved.first });
                Ok(())
            });
        }
        let end = self.out.label();
        self.exits.insert(region, (results.to_vec(), end));
        self.tasks.push(Task::Place(end));
        self.tasks.extend(self.block_order(region).into_iter().rev().map(Task::Block));
        Ok(())
    }

    /// The terminator `op` hands `values` to the op around it.
    pub(super) fn leave_region(&mut self, op: Op, values: &[Run]) -> Translated {
        let region = self.ir.parent_region(self.ir.block_of(op));
        let (results, end) = region.and_then(|region| self.exits.get(&region)).ok_or(Unsupported)?.clone();
        self.out.assign(&results, values);
        self.out.jump(end);
        Ok(())
    }

    /// The regions of `op`, each at its label, of which one runs.
    fn alternatives(&mut self, op: Op, labels: &[Label], results: Vec<Run>) {
        let end = self.out.label();
        self.tasks.push(Task::Place(end));
        for (&region, &label) in self.ir.regions(op).iter().zip(labels).rev() {
            let results = results.clone();
            self.then(move |this| {
                this.out.jump(end);
                Ok(())
            });
            self.then(move |this| this.region(region, &[], &results));
            self.tasks.push(Task::Place(label));
        }
    }

    fn while_loop(&mut self, op: Op, initial: &[Run], results: Vec<Run>) -> Translated {
        let &[before, after] = self.ir.regions(op) else { return Err(Unsupported) };
        let carried: Vec<_> = initial.iter().map(|&value| self.out.variable(value)).collect();
        let condition = self.out.fresh(1, 1);
        let head = self.out.label();
        let done = self.out.label();
        let passed = [&[condition], &results[..]].concat();
        self.out.place(head);
        self.tasks.push(Task::Place(done));
        self.then(move |this| {
            this.out.jump(head);
            Ok(())
        });
        let next = carried.clone();
        self.then(move |this| {
            this.out.unless(condition, done);
            this.region(after, &results, &next)
        });
        self.region(before, &carried, &passed)
    }

    /// The rounds run in order, on this work-item.
    fn parallel_loop(&mut self, op: Op, results: &[Run]) -> Translated {
        let ir = self.ir;
        let mut bounds = Vec::new();
        for (group, key) in ["staticLowerBound", "staticUpperBound", "staticStep"].into_iter().enumerate() {
            let is_mixed = ir.named_attr(op, key).is_some();
            bounds.push(if is_mixed {
                self.mixed(op, key, group)?
            } else {
                self.runs(ir.operand_group(op, group))?
            });
        }
        let initial = self.runs(ir.operand_group(op, 3))?;
        self.out.assign(results, &initial);
        let mut counters = Vec::new();
        for ((&start, &end), &step) in bounds[0].iter().zip(&bounds[1]).zip(&bounds[2]) {
            let counted = self.out.open_loop([start, end, step], true);
            counters.push(counted.counter);
            self.then(move |this| {
                this.out.close_loop(counted);
                Ok(())
            });
        }
        self.region(ir.regions(op)[0], &counters, &[])
    }

    fn branch(&mut self, op: Op, name: &str, operands: &[Run]) -> Translated {
        let ir = self.ir;
        // An edge that passes values goes through a stub that assigns them.
        let mut labels = Vec::new();
        for edge in ir.edges(op).iter() {
            let is_direct = ir.edge_args(edge).is_empty();
            labels.push(if is_direct { self.block_label(ir.edge_target(edge)) } else { self.out.label() });
        }
        match name {
            "cf.cond_br" => {
                self.out.push(Inst::Branch { condition: operands[0].first, yes: labels[0], no: labels[1] })
            }
            "cf.switch" => {
                let dense = ir.named_attr(op, "case_values").and_then(|values| values.as_dense(ir));
                let cases: Option<_> = (0..labels.len() - 1).map(|index| dense?.element(ir, index)).collect();
                self.switch(operands[0], cases.ok_or(Unsupported)?, &labels);
            }
            _ if ir.operands(op).is_empty() => self.out.jump(labels[0]),
            _ => {}
        }
        for (edge, label) in
            ir.edges(op).iter().zip(labels).filter(|&(edge, _)| !ir.edge_args(edge).is_empty())
        {
            let target = ir.edge_target(edge);
            let parameters = self.runs(ir.args(target))?;
            let arguments = self.runs(ir.edge_args(edge))?;
            self.out.place(label);
            self.out.assign(&parameters, &arguments);
            let target = self.block_label(target);
            self.out.jump(target);
        }
        Ok(())
    }

    /// The first label is the default.
    fn switch(&mut self, value: Run, cases: Vec<ApInt>, labels: &[Label]) {
        let cases = cases.into_iter().zip(labels[1..].iter().copied());
        if value.width > 64 {
            for (case, label) in cases {
                let case = self.out.constant(&case);
                let differs = self.out.compare(Relation::Unequal, value, case);
                self.out.unless(differs, label);
            }
            return self.out.jump(labels[0]);
        }
        let mut cases: Vec<_> = cases.map(|(case, label)| (case.low_u64(), label)).collect();
        cases.sort_by_key(|&(case, _)| case);
        cases.dedup_by_key(|&mut (case, _)| case);
        self.out.push(Inst::Switch { value: value.first, cases: cases.into(), default: labels[0] });
    }
}
