//! Frees stack slots from the selects and block arguments that merge their addresses, so that they can
//! become registers.
//!
//! Where all that is done with merged pointers is to access and compare them, their values do not
//! matter. They become numbers, with a made-up one for each slot, and an access through a merged
//! pointer becomes one of each slot that it may point to, chosen by comparing those numbers.

use indexmap::{IndexMap, IndexSet};
use kopt_dialects::Build;
use kopt_dialects::arith::{self, IntPredicate};
use kopt_dialects::mem::{self, Access, Space, host_objects};
use kopt_ir::{Body, Builder, Def, Op, Point, Type, Use, Value};
use rustc_hash::FxHashSet;

/// The most places that one pointer may stand for. Each access through it becomes so many.
const MAX_PLACES: usize = 8;

/// A slot, by its number among those that are merged, and an offset in it.
type Place = (usize, i64);

/// The number that stands for `place`. It is above all literals that a pointer may be merged with.
fn made_up((slot, offset): Place) -> i64 {
    ((slot as i64 + 1) << 32) + offset
}

/// Says whether anything changed.
pub(super) fn separate(ir: &mut Body) -> bool {
    let (mut seen, mut has_changed) = (FxHashSet::default(), false);
    for slot in ir.find_all::<mem::Alloca>() {
        if seen.contains(&slot.result(ir)) {
            continue;
        }
        let (values, is_closed) = connected(ir, slot.result(ir));
        seen.extend(values.iter().copied());
        if let Some(web) = is_closed.then(|| Web::of(ir, &values)).flatten() {
            web.rewrite(ir);
            has_changed = true;
        }
    }
    has_changed
}

/// The pointer that the one in `slot` becomes, how far that moves it, and whether it merges with others.
fn successor(ir: &Body, slot: Use) -> Option<(Value, i64, bool)> {
    let user = ir.user(slot);
    if let Some(step) = ir.cast::<mem::Offset>(user) {
        return Some((step.result(ir), ir.const_i64(step.bytes(ir))?, false));
    }
    if let Some(cast) = ir.cast::<mem::Cast>(user) {
        return matches!(Space::of(ir, cast.result(ir))?, Space::Generic | Space::Private)
            .then(|| (cast.result(ir), 0, false));
    }
    ir.receiving_arg(slot)
        .or_else(|| Some(ir.cast::<arith::Select>(user)?.result(ir)))
        .map(|merged| (merged, 0, true))
}

fn is_plain_access(ir: &Body, slot: Use) -> bool {
    let user = ir.user(slot);
    ir.cast::<mem::Load>(user).is_some_and(|load| !load.flags(ir).contains(Access::VOLATILE))
        || ir
            .cast::<mem::Store>(user)
            .is_some_and(|store| ir.use_position(slot) == 1 && !store.flags(ir).contains(Access::VOLATILE))
}

/// Whether `value` is a pointer through which correct code reads nothing.
fn is_name(ir: &Body, value: Value) -> bool {
    match ir.constant(value) {
        Some(known) => known.as_int(ir).map_or(kopt_dialects::ub::is_poison(ir, known), |address| {
            address.low_u64() < host_objects::FIRST_WITH_CONTENTS
        }),
        None => ir.def::<mem::Undef>(value).is_some(),
    }
}

/// The pointers that `start` is merged or compared with, and those made of them. They are closed if
/// all come from stack slots, and none is kept or used in another way.
fn connected(ir: &Body, start: Value) -> (IndexSet<Value>, bool) {
    let (mut values, mut next, mut is_closed) = (IndexSet::from([start]), 0, true);
    while let Some(&value) = values.get_index(next) {
        next += 1;
        let mut related: Vec<Value> = match ir.origin(value) {
            Def::Arg(block, at) if !ir.is_entry(block) => {
                is_closed &= ir.incoming(block).all(|edge| at < ir.edge_args(edge).len());
                ir.incoming(block).filter_map(|edge| ir.edge_args(edge).get(at).copied()).collect()
            }
            Def::Result(op, _) if ir.is::<mem::Alloca>(op) => Vec::new(),
            Def::Result(op, _) if ir.is::<arith::Select>(op) => ir.operands(op)[1..].to_vec(),
            Def::Result(op, _)
                if ir.operand_uses(op).iter().next().is_some_and(|first| successor(ir, first).is_some()) =>
            {
                vec![ir.operands(op)[0]]
            }
            _ => {
                is_closed = false;
                continue;
            }
        };
        for slot in ir.uses(value) {
            let user = ir.user(slot);
            match successor(ir, slot) {
                Some((made, ..)) => related.push(made),
                None if ir.is::<mem::Compare>(user) => {
                    related.extend(ir.operands(user).iter().filter(|&&side| ir.const_int(side).is_none()))
                }
                None => {
                    is_closed &=
                        is_plain_access(ir, slot) || ir.is::<mem::Fill>(user) || ir.is::<mem::Copy>(user)
                }
            }
        }
        values.extend(related.into_iter().filter(|&other| !is_name(ir, other)));
    }
    (values, is_closed)
}

/// Closed pointers, with the places that each may point to.
struct Web {
    slots: Vec<mem::Alloca>,
    places: IndexMap<Value, Vec<Place>>,
    /// The pointers that are not simply a slot and a constant offset.
    merged: FxHashSet<Value>,
}

impl Web {
    /// `None` if there is nothing to do, or too much.
    fn of(ir: &Body, values: &IndexSet<Value>) -> Option<Self> {
        let slots: Vec<mem::Alloca> = values.iter().filter_map(|&value| ir.def(value)).collect();
        let mut web = Self {
            places: values.iter().map(|&value| (value, Vec::new())).collect(),
            merged: FxHashSet::default(),
            slots,
        };
        let mut pending: Vec<_> = web
            .slots
            .iter()
            .enumerate()
            .map(|(number, slot)| (slot.result(ir), (number, 0), false))
            .collect();
        web.merged.extend(values.iter().copied());
        while let Some((value, place, is_merged)) = pending.pop() {
            let places = &mut web.places[&value];
            if places.contains(&place) {
                continue;
            }
            places.push(place);
            if places.len() > MAX_PLACES || i32::try_from(place.1).is_err() {
                return None;
            }
            if !is_merged {
                web.merged.remove(&value);
            }
            let made = ir.uses(value).filter_map(|slot| successor(ir, slot));
            pending.extend(made.map(|(made, bytes, merges)| {
                (made, (place.0, place.1.saturating_add(bytes)), is_merged || merges)
            }));
        }
        let mut uses = values.iter().flat_map(|&value| ir.uses(value).map(move |slot| (value, slot)));
        let is_bulk = |slot| ir.is::<mem::Fill>(ir.user(slot)) || ir.is::<mem::Copy>(ir.user(slot));
        let is_compared = values.iter().any(|&value| ir.users(value).any(|user| ir.is::<mem::Compare>(user)));
        let fits = !uses.any(|(value, slot)| web.merged.contains(&value) && is_bulk(slot))
            && web.slots.iter().all(|slot| slot.size(ir) < 1 << 30);
        (fits && (is_compared || !web.merged.is_empty())).then_some(web)
    }

    /// The `i64` that stands for the pointer `value`, unless that is merged and becomes one itself.
    fn number(&self, b: &mut Builder, value: Value) -> Value {
        match (self.places.get(&value), b.const_i64(value)) {
            _ if self.merged.contains(&value) => value,
            (Some(places), _) => b.int(Type::I64, made_up(places[0])),
            (None, Some(literal)) => b.int(Type::I64, literal),
            (None, None) => b.poison(Type::I64),
        }
    }

    fn rewrite(&self, ir: &mut Body) {
        // An access of a slot may now stand where the slot's op did not dominate.
        for slot in &self.slots {
            let start = ir.start_of(ir.entry().expect("a function's body"));
            if start != Point::Before(**slot) {
                ir.insert(**slot, start);
            }
        }
        let users: IndexSet<Op> = self.places.keys().flat_map(|&value| ir.users(value)).collect();
        let merged: Vec<Value> =
            self.places.keys().copied().filter(|value| self.merged.contains(value)).collect();
        merged.iter().for_each(|&value| ir.set_type(value, Type::I64));
        for op in users {
            let b = &mut Builder::before(ir, op);
            if let Some(compare) = b.cast::<mem::Compare>(op) {
                let [lhs, rhs] = [compare.lhs(b), compare.rhs(b)].map(|side| self.number(b, side));
                let outcome = b.cmpi(compare.predicate(b), lhs, rhs);
                b.replace(op, &[outcome]);
            } else if b.is::<mem::Load>(op) || b.is::<mem::Store>(op) {
                let ptr = *b.operands(op).last().expect("an address");
                if self.merged.contains(&ptr) {
                    self.expand(b, op, ptr, &self.places[&ptr]);
                }
            }
        }
        let mut steps = Vec::new();
        for value in merged {
            let inputs: Vec<Use> = match ir.origin(value) {
                Def::Arg(block, _) => {
                    let branches: IndexSet<Op> = ir.incoming(block).map(|edge| ir.edge_op(edge)).collect();
                    branches
                        .into_iter()
                        .flat_map(|op| ir.operand_uses(op))
                        .filter(|&slot| ir.receiving_arg(slot) == Some(value))
                        .collect()
                }
                Def::Result(op, _) if ir.is::<arith::Select>(op) => {
                    ir.operand_uses(op).iter().skip(1).collect()
                }
                _ => {
                    steps.extend(ir.defining_op(value));
                    ir.defining_op(value).map(|op| ir.operand_uses(op).at(0)).into_iter().collect()
                }
            };
            for slot in inputs {
                let (user, input) = (ir.user(slot), ir.used_value(slot));
                let number = self.number(&mut Builder::before(ir, user), input);
                ir.set_use(slot, number);
            }
        }
        for op in steps {
            let b = &mut Builder::before(ir, op);
            let number =
                if let &[base, bytes] = b.operands(op) { b.addi(base, bytes) } else { b.operands(op)[0] };
            b.replace(op, &[number]);
        }
    }

    /// Replaces the access `op` through the merged pointer `ptr` with accesses of `places`.
    fn expand(&self, b: &mut Builder, op: Op, ptr: Value, places: &[Place]) {
        let stored = b.cast::<mem::Store>(op).map(|store| store.value(b));
        let ty = b.ty(stored.unwrap_or_else(|| b.result(op)));
        let size = mem::size_of(b, ty).expect("a verified access");
        let is_inside = |&(slot, offset): &Place| {
            u64::try_from(offset).is_ok_and(|offset| offset + size <= self.slots[slot].size(b))
        };
        let places: Vec<Place> = places.iter().copied().filter(is_inside).collect();
        let mut loaded = None;
        for &place in &places {
            let slot = self.slots[place.0];
            let (start, align) = (slot.result(b), 1 << (slot.align(b) | place.1 as u64).trailing_zeros());
            let (address, is_meant) =
                (b.offset(start, place.1), b.cmpi(IntPredicate::Eq, ptr, made_up(place)));
            let here = b.load(address, ty, align);
            match stored {
                Some(value) => {
                    let value = if places.len() == 1 { value } else { b.select(is_meant, value, here) };
                    b.store(value, address, align);
                }
                None => loaded = Some(loaded.map_or(here, |other: Value| b.select(is_meant, here, other))),
            }
        }
        let result = stored.is_none().then(|| loaded.unwrap_or_else(|| b.poison(ty)));
        b.replace(op, result.as_slice());
    }
}
