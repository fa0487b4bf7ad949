//! Promotes the stack slots that are only ever read and written whole.

use kopt_dialects::interfaces::{Slot, SlotAccess};
use kopt_dialects::mem;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Dominance, IdMap, Op, Region, Result, Type, Value, pass};

use super::ssa::{Initial, Variable, Variables, takes_new_args};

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

/// The type of the one value in the slot that `op` makes, if the slot can be promoted.
fn content_type(ir: &Body, op: Op) -> Option<Type> {
    let size = ir.cast::<mem::Alloca>(op).map(|slot| slot.size(ir));
    let mut content = match size {
        Some(_) => None,
        None => Some(ir.interface::<dyn Slot>(op)?.elements(ir).filter(|&(_, count)| count == 1)?.0),
    };
    let (slot, region) = (ir.result(op), region_of(ir, op));
    for user in ir.users(slot) {
        let access =
            Access::of(ir, user).filter(|access| access.address == slot && access.stored != Some(slot))?;
        let ty = ir.ty(access.stored.unwrap_or_else(|| ir.result(user)));
        if region_of(ir, user) != region || *content.get_or_insert(ty) != ty {
            return None;
        }
    }
    content.filter(|&ty| ir.is_used(slot) && size.is_none_or(|size| mem::size_of(ir, ty) <= Some(size)))
}

/// Returns the number of promoted slots, and whether one of them held addresses.
pub(super) fn promote_slots(ir: &mut Body, cx: &PassContext) -> (usize, bool) {
    let mut is_open = IdMap::<Region, Option<bool>>::default();
    let mut slots: Vec<(Op, Type)> = Vec::new();
    for op in ir.walk().filter(|&op| ir.op_def(op).effects == kopt_ir::Effects::ALLOCATE) {
        if let (Some(ty), Some(region)) = (content_type(ir, op), region_of(ir, op))
            && *is_open[region].get_or_insert_with(|| takes_new_args(ir, region))
        {
            slots.push((op, ty));
        }
    }
    if slots.is_empty() {
        return (0, false);
    }
    ir.erase_unreachable_blocks();
    slots.retain(|&(op, _)| !ir.is_erased(op));
    let (mut variables, mut variable_of) =
        (Variables::default(), IdMap::<Value, Option<Variable>>::default());
    for &(op, ty) in &slots {
        let initial = if ir.is::<mem::Alloca>(op) { Initial::Undefined } else { Initial::Poison };
        variable_of[ir.result(op)] = Some(variables.declare(ty, ir.loc(op), initial));
    }
    for op in ir.all_ops() {
        // Each use of a promoted slot is an access, which has its address among its first two operands.
        let Some(variable) = ir.operands(op).iter().take(2).find_map(|&operand| variable_of[operand]) else {
            continue;
        };
        match ir.results(op).iter().next() {
            Some(loaded) => variables.read(variable, ir.block_of(op), loaded),
            None => {
                let stored = Access::of(ir, op).and_then(|access| access.stored).expect("a store");
                variables.write(variable, ir.block_of(op), stored);
            }
        }
        ir.erase(op);
    }
    variables.finish(ir, &cx.analysis::<Dominance>(ir));
    slots.iter().for_each(|&(op, _)| ir.erase(op));
    (slots.len(), slots.iter().any(|&(_, ty)| ty.scalar(ir).scalar_width().is_none()))
}
