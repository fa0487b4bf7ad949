//! Stack slots that carry values where a change of control flow has put them out of reach.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use kopt_dialects::{Build, mem};
use kopt_ir::{Body, Builder, Diagnostic, Loc, Op, Result, Traits, Type, Use, Value};
use rustc_hash::FxHashMap;

use crate::lifetimes::Lifetimes;

/// A stack slot for values of one type.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pointer: Value,
    ty: Type,
    align: u64,
}

impl Slot {
    /// A new slot at the start of the function `ir`.
    pub(crate) fn new(ir: &mut Body, ty: Type, loc: Loc) -> Result<Self> {
        let size = size_in_memory(ir, ty, loc)?;
        let start = ir.start_of(ir.entry().expect("a function with a body"));
        let align = size.next_power_of_two();
        Ok(Self { pointer: mem::Alloca::build(&mut Builder::new(ir, start, loc), size, align), ty, align })
    }

    pub(crate) fn load(self, b: &mut Builder) -> Value {
        b.load(self.pointer, self.ty, self.align)
    }

    pub(crate) fn store(self, b: &mut Builder, value: Value) {
        b.store(value, self.pointer, self.align);
    }
}

/// The bytes of a value of type `ty` that has to wait in memory.
pub(crate) fn size_in_memory(ir: &Body, ty: Type, loc: Loc) -> Result<u64> {
    mem::size_of(ir, ty).ok_or_else(|| {
        Diagnostic::error(loc, format!("a value of type '{}' cannot be kept in memory", ty.display(ir)))
    })
}

/// Moves constants, ids and stack slots to the start of the function, where every block can reach them.
pub(crate) fn hoist_constants(ir: &mut Body) {
    let Some(entry) = ir.entry() else { return };
    let is_free = |&op: &Op| {
        let is_fixed = ir.has(op, Traits::CONSTANT) || ir.has(op, Traits::PURE) || ir.is::<mem::Alloca>(op);
        is_fixed && ir.operands(op).is_empty() && ir.regions(op).is_empty() && !ir.has(op, Traits::TERMINATOR)
    };
    let free: Vec<Op> = ir.walk().filter(is_free).collect();
    for op in free.into_iter().rev() {
        if ir.first_op(entry) != Some(op) {
            ir.insert(op, ir.start_of(entry));
        }
    }
}

/// Passes each value of the function's own blocks through a slot to the users that it does not `reach`.
///
/// With `lifetimes`, values that are never live together share a slot, as in linear-scan register allocation.
pub(crate) fn carry_in_slots(
    ir: &mut Body,
    lifetimes: Option<&Lifetimes>,
    reaches: impl Fn(&Body, Value, Op) -> bool,
) -> Result<()> {
    let mut stranded: Vec<(Value, Vec<Use>)> = Vec::new();
    for block in ir.blocks(ir.root_region()) {
        for value in ir.args(block).iter().copied().chain(ir.ops(block).flat_map(|op| ir.results(op))) {
            let uses: Vec<Use> =
                ir.uses(value).filter(|&place| !reaches(ir, value, ir.user(place))).collect();
            if !uses.is_empty() {
                stranded.push((value, uses));
            }
        }
    }
    let interval = |value| lifetimes.map_or(0..0, |lifetimes| lifetimes.interval(value));
    stranded.sort_by_key(|&(value, _)| interval(value).start);
    let mut pool = Pool::default();
    for (value, uses) in stranded {
        let loc = ir.value_loc(value);
        let point = ir.after_value(value);
        let slot = pool.take(ir, value, interval(value))?;
        slot.store(&mut Builder::new(ir, point, loc), value);
        for place in uses {
            let user = ir.user(place);
            let loaded = slot.load(&mut Builder::before(ir, user));
            ir.set_use(place, loaded);
        }
    }
    Ok(())
}

/// Slots for intervals that come in the order of their starts.
#[derive(Default)]
struct Pool {
    slots: Vec<Slot>,
    /// For each type, where each of its slots becomes free, and its position in `slots`.
    ends: FxHashMap<Type, BinaryHeap<Reverse<(usize, usize)>>>,
}

impl Pool {
    /// A slot for `value`, which is live during `interval`, or at unknown times if that is empty.
    fn take(&mut self, ir: &mut Body, value: Value, interval: Range<usize>) -> Result<Slot> {
        let ty = ir.ty(value);
        let loc = ir.value_loc(value);
        if interval.is_empty() {
            return Slot::new(ir, ty, loc);
        }
        let ends = self.ends.entry(ty).or_default();
        let position = match ends.peek() {
            Some(&Reverse((end, position))) if end <= interval.start => {
                ends.pop();
                position
            }
            _ => {
                self.slots.push(Slot::new(ir, ty, loc)?);
                self.slots.len() - 1
            }
        };
        ends.push(Reverse((interval.end, position)));
        Ok(self.slots[position])
    }
}
