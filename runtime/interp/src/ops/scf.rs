//! The `scf` dialect.

use kopt_dialects::scf::{
    self, ExecuteRegion, For, Forall, If, InParallel, IndexSwitch, Parallel, Reduce, While,
};
use kopt_ir::{ApInt, Body, Op, Region, Value, attach};

use super::Table;
use crate::{Interpret, Regs, Translated, Translator, Unsupported};

pub(super) fn attach(to: &mut Table) {
    attach!(to, ExecuteRegion, If, IndexSwitch, For, While, Parallel, Reduce, Forall, InParallel);
}

impl Interpret for ExecuteRegion {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let results = t.result_regs()?;
        t.region(self.region(ir), &[], &results)
    }
}

impl Interpret for If {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let condition = t.regs(self.condition(ir))?;
        let labels = [t.label(), t.label()];
        t.branch(condition, labels[0], labels[1]);
        t.alternatives(&labels)
    }
}

impl Interpret for IndexSwitch {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let selector = t.regs(self.arg(ir))?;
        let labels: Vec<_> = ir.regions(**self).iter().map(|_| t.label()).collect();
        let cases = self.cases(ir).iter().map(|&case| ApInt::from_i64(64, case));
        t.switch(selector, cases.collect(), &labels);
        t.alternatives(&labels)
    }
}

impl Interpret for For {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let bounds = [t.regs(self.lower_bound(ir))?, t.regs(self.upper_bound(ir))?, t.regs(self.step(ir))?];
        let carried = start_results(t, self.init_args(ir))?;
        let induction = t.loop_around_regions(bounds, !self.is_unsigned(ir));
        t.region(self.region(ir), &[&[induction], &carried[..]].concat(), &carried)
    }
}

/// The registers of the op's results, which start as `initial`.
fn start_results(t: &mut Translator, initial: &[Value]) -> Translated<Vec<Regs>> {
    let results = t.result_regs()?;
    let initial = t.all_regs(initial)?;
    t.assign(&results, &initial);
    Ok(results)
}

impl Interpret for While {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let initial = t.all_regs(self.inits(ir))?;
        let carried: Vec<_> = initial.into_iter().map(|value| t.variable(value)).collect();
        let results = t.result_regs()?;
        let condition = t.fresh(1, 1);
        let passed = [&[condition], &results[..]].concat();
        let head = t.label();
        let done = t.label();
        t.place(head);
        t.then(move |t| {
            t.jump(head);
            t.place(done);
            Ok(())
        });
        let after = self.after(ir);
        let next = carried.clone();
        t.then(move |t| {
            t.unless(condition, done);
            t.region(after, &results, &next)
        });
        t.region(self.before(ir), &carried, &passed)
    }
}

impl Interpret for Parallel {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        refuse_mapping(ir, **self)?;
        start_results(t, self.inits(ir))?;
        let bounds = [
            t.all_regs(self.lower_bounds(ir))?,
            t.all_regs(self.upper_bounds(ir))?,
            t.all_regs(self.steps(ir))?,
        ];
        loop_nest(t, bounds, self.region(ir))
    }
}

/// No one work-item runs all of a mapped loop. `distribute-loops` says which part it runs.
fn refuse_mapping(ir: &Body, op: Op) -> Translated {
    if scf::mapping(ir, op).is_some() { Err(Unsupported) } else { Ok(()) }
}

impl Interpret for Reduce {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        // Each region folds one operand into a result of the loop.
        let parallel = ir.parent_op(**self).ok_or(Unsupported)?;
        let totals = t.all_regs(&ir.results(parallel).to_vec())?;
        let values = t.all_regs(self.values(ir))?;
        t.then(|t| t.leave_region(&[]));
        for ((&region, total), value) in self.reductions(ir).iter().zip(totals).zip(values).rev() {
            t.then(move |t| t.region(region, &[total, value], &[total]));
        }
        Ok(())
    }
}

impl Interpret for Forall {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        refuse_mapping(ir, **self)?;
        start_results(t, self.shared_outs(ir))?;
        let [lower, upper, steps] = self.bounds(ir);
        let bounds = [t.extents(&lower)?, t.extents(&upper)?, t.extents(&steps)?];
        loop_nest(t, bounds, self.region(ir))
    }
}

impl Interpret for InParallel {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        t.leave_region(&[])
    }
}

/// The iterations of a parallel loop run in order, on this work-item.
fn loop_nest(t: &mut Translator, [lower, upper, steps]: [Vec<Regs>; 3], body: Region) -> Translated {
    let open = |dim| t.loop_around_regions([lower[dim], upper[dim], steps[dim]], true);
    let inductions: Vec<_> = (0..steps.len()).map(open).collect();
    t.region(body, &inductions, &[])
}
