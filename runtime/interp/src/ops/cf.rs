//! The `cf` dialect.

use kopt_dialects::cf::{Assert, Br, CondBr, Switch};
use kopt_ir::{Body, Edge, Op, attach};

use super::Table;
use crate::code::Stop;
use crate::translate::Label;
use crate::{Interpret, Translated, Translator};

pub(super) fn attach(to: &mut Table) {
    attach!(to, Assert, Br, CondBr, Switch);
}

impl Interpret for Assert {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let condition = t.regs(self.condition(ir))?;
        let message = self.message(ir).as_str(ir).to_owned();
        t.stop_unless(condition, Stop::Throw { kind: "assertion".to_owned(), message });
        Ok(())
    }
}

impl Interpret for Br {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        follow(ir, t, self.dest(ir))
    }
}

impl Interpret for CondBr {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let condition = t.regs(self.condition(ir))?;
        choose_edge(ir, t, **self, |t, labels| t.branch(condition, labels[0], labels[1]))
    }
}

impl Interpret for Switch {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let flag = t.regs(self.flag(ir))?;
        choose_edge(ir, t, **self, |t, labels| t.switch(flag, self.values(ir), labels))
    }
}

fn follow(ir: &Body, t: &mut Translator, edge: Edge) -> Translated {
    let target = ir.edge_target(edge);
    let parameters = t.all_regs(ir.args(target))?;
    let arguments = t.all_regs(ir.edge_args(edge))?;
    t.assign(&parameters, &arguments);
    let target = t.block_label(target);
    t.jump(target);
    Ok(())
}

/// `choose` jumps to one of the labels of the edges of `op`. An edge that passes values goes through a stub that
/// assigns them.
fn choose_edge(
    ir: &Body,
    t: &mut Translator,
    op: Op,
    choose: impl FnOnce(&mut Translator, &[Label]),
) -> Translated {
    let is_direct = |edge| ir.edge_args(edge).is_empty();
    let label = |edge| if is_direct(edge) { t.block_label(ir.edge_target(edge)) } else { t.label() };
    let labels: Vec<_> = ir.edges(op).iter().map(label).collect();
    choose(t, &labels);
    for (edge, label) in ir.edges(op).iter().zip(labels).filter(|&(edge, _)| !is_direct(edge)) {
        t.place(label);
        follow(ir, t, edge)?;
    }
    Ok(())
}
