//! The instructions of one function, while its jumps still hold labels.

use std::collections::BTreeMap;

use kopt_ir::Loc;

use crate::code::{Inst, Party, Pc, Regs};

/// A place in the code that may not have been reached yet.
pub(crate) type Label = Pc;

/// The code of one function. Until [`Self::finish`], jumps hold labels.
pub(super) struct Listing<'a> {
    pub insts: Vec<Inst<'a>>,
    pub locs: Vec<Loc>,
    /// Where the next instructions come from.
    pub loc: Loc,
    pub registers: u32,
    /// Where each label is.
    pub labels: Vec<Pc>,
}

impl<'a> Listing<'a> {
    pub(super) fn new(loc: Loc) -> Self {
        Self { insts: Vec::new(), locs: Vec::new(), loc, registers: 0, labels: Vec::new() }
    }

    pub(super) fn push(&mut self, inst: Inst<'a>) {
        self.insts.push(inst);
        self.locs.push(self.loc);
    }

    /// Makes the jumps right for code that starts at `start`.
    pub(super) fn finish(&mut self, start: Pc) {
        for inst in &mut self.insts {
            for_each_target(inst, |target| *target = start + self.labels[*target as usize]);
        }
    }

    /// Makes the lanes of a subgroup wait for each other at the end of each iteration of a loop that holds an
    /// instruction that `needs_company`. Otherwise a lane that skips it in one iteration would meet there, in the
    /// next, those still in the first. It comes after [`Self::finish`], and gives the entries of `Code::ranks`.
    pub(super) fn rejoin_in_loops(
        &mut self,
        start: Pc,
        needs_company: impl Fn(&Inst<'_>) -> bool,
    ) -> Vec<(Pc, (Pc, Pc))> {
        let needy: Vec<Pc> =
            (start..).zip(&self.insts).filter(|(_, inst)| needs_company(inst)).map(|(pc, _)| pc).collect();
        let mut loops = BTreeMap::new();
        for (pc, inst) in (start..).zip(&mut self.insts) {
            for_each_target(inst, |&mut head| {
                if head <= pc {
                    loops.insert(head, pc);
                }
            });
        }
        loops.retain(|&head, &mut end| {
            needy.get(needy.partition_point(|&pc| pc < head)).is_some_and(|&pc| pc < end)
        });
        let stubs: BTreeMap<Pc, Pc> =
            loops.keys().copied().zip((start + self.insts.len() as Pc..).step_by(2)).collect();
        for (pc, inst) in (start..).zip(&mut self.insts) {
            for_each_target(inst, |target| {
                if *target <= pc
                    && let Some(&stub) = stubs.get(target)
                {
                    *target = stub;
                }
            });
        }
        for &head in loops.keys() {
            self.push(Inst::Meet { party: Party::ActiveLanes, shown: Regs::NOTHING, orders: false });
            self.push(Inst::Jump(head));
        }
        // Of two loops that end together, the inner one starts later and comes first.
        loops.into_iter().map(|(head, end)| (stubs[&head], (end, Pc::MAX - head))).collect()
    }
}

fn for_each_target(inst: &mut Inst<'_>, mut visit: impl FnMut(&mut Pc)) {
    match inst {
        Inst::Jump(target) => visit(target),
        Inst::Branch { yes, no, .. } => [yes, no].into_iter().for_each(visit),
        Inst::Switch { cases, default, .. } => {
            cases.iter_mut().map(|(_, target)| target).chain([default]).for_each(visit)
        }
        _ => {}
    }
}
