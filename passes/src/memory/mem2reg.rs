//! Promotes the stack slots that are only ever read and written whole.

use kopt_dialects::interfaces::{Slot, SlotAccess};
use kopt_dialects::mem;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Dominance, Effects, IdMap, Op, Region, Result, Type, Value, pass};

use crate::ssa::{Initial, Variables, takes_variables};

/// Replaces each stack slot that holds one value, and whose address goes nowhere but to loads and
/// stores of that value in the slot's own region, by values and block arguments.
///
/// It works on `memref.alloca` and `mem.alloca`. `sroa` takes the slots that hold more.
#[pass("mem2reg", on = Bodies)]
pub struct Mem2Reg {
    /// Erase unreachable blocks even if no slot is promoted.
    #[option(default = true)]
    pub region_simplify: bool,
}

impl Pass for Mem2Reg {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        if self.region_simplify {
            ir.erase_unreachable_blocks();
        }
        // A slot whose address was kept in another slot is free once that one is gone.
        loop {
            let (promoted, may_free_others) = promote_slots(ir, cx);
            cx.count("promoted slots", promoted);
            if !may_free_others {
                return Ok(());
            }
        }
    }
}

/// An op that does nothing but read or write at `address`.
struct Access {
    address: Value,
    stored: Option<Value>,
}

impl Access {
    fn of(ir: &Body, op: Op) -> Option<Self> {
        let is_plain = |flags: mem::Access| !flags.contains(mem::Access::VOLATILE);
        if let Some(load) = ir.cast::<mem::Load>(op) {
            return is_plain(load.flags(ir)).then(|| Self { address: load.ptr(ir), stored: None });
        }
        if let Some(store) = ir.cast::<mem::Store>(op) {
            return is_plain(store.flags(ir))
                .then(|| Self { address: store.ptr(ir), stored: Some(store.value(ir)) });
        }
        let access = ir.interface::<dyn SlotAccess>(op)?.access(ir);
        (access.element == Some(0)).then_some(Self { address: access.slot, stored: access.stored })
    }
}

fn region_of(ir: &Body, op: Op) -> Option<Region> {
    ir.parent_region(ir.block_of(op))
}

/// A stack slot, and what its uses have shown so far.
struct Candidate {
    op: Op,
    /// The type of its one value.
    content: Option<Type>,
    is_refused: bool,
}

impl Candidate {
    fn of(ir: &Body, op: Op) -> Option<Self> {
        let content = match ir.is::<mem::Alloca>(op) {
            true => None,
            false => Some(ir.interface::<dyn Slot>(op)?.elements(ir).filter(|&(_, count)| count == 1)?.0),
        };
        ir.is_used(ir.result(op)).then_some(Self { op, content, is_refused: false })
    }

    /// What `user` does with the slot, unless that stands in the way of promoting it.
    fn admit(&mut self, ir: &Body, user: Op) -> Option<Access> {
        let slot = ir.result(self.op);
        let access =
            Access::of(ir, user).filter(|access| access.address == slot && access.stored != Some(slot))?;
        let ty = ir.ty(access.stored.unwrap_or_else(|| ir.result(user)));
        (region_of(ir, user) == region_of(ir, self.op) && *self.content.get_or_insert(ty) == ty)
            .then_some(access)
    }

    /// The type of its value, if it can be promoted.
    fn verdict(&self, ir: &Body) -> Option<Type> {
        let size = ir.cast::<mem::Alloca>(self.op).map(|slot| slot.size(ir));
        self.content
            .filter(|&ty| !self.is_refused && size.is_none_or(|size| mem::size_of(ir, ty) <= Some(size)))
    }
}

/// A load or store, with the position of its slot among the candidates and the value that it stores.
type SlotUse = (Op, u32, Option<Value>);

/// The slots and their uses, in the order of the body. Following the uses of each slot would miss the cache.
fn survey(ir: &Body) -> (Vec<Candidate>, Vec<SlotUse>) {
    let allocations = ir.walk().filter(|&op| ir.op_def(op).effects == Effects::ALLOCATE);
    let mut slots: Vec<_> = allocations.filter_map(|op| Candidate::of(ir, op)).collect();
    let mut position_of = IdMap::<Value, Option<u32>>::default();
    let mut uses = Vec::new();
    (0..).zip(&slots).for_each(|(position, slot)| position_of[ir.result(slot.op)] = Some(position));
    if slots.is_empty() {
        return (slots, uses);
    }
    for user in ir.walk() {
        for position in ir.operands(user).iter().filter_map(|&operand| position_of[operand]) {
            match slots[position as usize].admit(ir, user) {
                Some(access) => uses.push((user, position, access.stored)),
                None => slots[position as usize].is_refused = true,
            }
        }
    }
    (slots, uses)
}

/// Returns the number of promoted slots, and whether one of them held addresses.
pub(super) fn promote_slots(ir: &mut Body, cx: &PassContext) -> (usize, bool) {
    let (candidates, uses) = survey(ir);
    let mut is_open = IdMap::<Region, Option<bool>>::default();
    let mut slots = Vec::new();
    for (position, candidate) in candidates.iter().enumerate() {
        if let (Some(ty), Some(region)) = (candidate.verdict(ir), region_of(ir, candidate.op))
            && *is_open[region].get_or_insert_with(|| takes_variables(ir, region))
        {
            slots.push((position, candidate.op, ty));
        }
    }
    if slots.is_empty() {
        return (0, false);
    }
    ir.erase_unreachable_blocks();
    slots.retain(|&(_, op, _)| !ir.is_erased(op));
    let mut variables = Variables::default();
    let mut variable_of = vec![None; candidates.len()];
    for &(position, op, ty) in &slots {
        let initial = if ir.is::<mem::Alloca>(op) { Initial::of_memory(ir, ty) } else { Initial::Poison };
        variable_of[position] = Some(variables.declare(ty, ir.loc(op), initial));
    }
    for (op, position, stored) in uses {
        let Some(variable) = variable_of[position as usize].filter(|_| !ir.is_erased(op)) else { continue };
        match stored {
            Some(value) => variables.write(variable, ir.block_of(op), value),
            None => variables.read(variable, ir.block_of(op), ir.result(op)),
        }
        ir.erase(op);
    }
    variables.finish(ir, &cx.analysis::<Dominance>(ir));
    slots.iter().for_each(|&(_, op, _)| ir.erase(op));
    (slots.len(), slots.iter().any(|&(.., ty)| ty.scalar(ir).scalar_width().is_none()))
}
