//! Memory that SPIR-V lets a kernel read but not point into: tables, and push constants.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::{Build, mem};
use kopt_ir::{Body, Builder, IdMap, Op, Value};
use kopt_passes::analysis::Form;

/// All that is done with a pointer that is only offset and loaded from.
pub(super) struct Reads {
    start: Value,
    loads: Vec<Op>,
    /// Each after the one that it builds on.
    offsets: Vec<mem::Offset>,
}

impl Reads {
    /// The reads through `start`, if it has no other use.
    pub(super) fn of(ir: &Body, start: Value) -> Option<Self> {
        let mut this = Self { start, loads: Vec::new(), offsets: Vec::new() };
        let mut pending = vec![start];
        while let Some(pointer) = pending.pop() {
            for user in ir.users(pointer) {
                if ir.is::<mem::Load>(user) {
                    this.loads.push(user);
                } else {
                    this.offsets.push(ir.cast(user)?);
                    pending.push(ir.result(user));
                }
            }
        }
        Some(this)
    }

    /// Makes each load at a run-time offset a choice among loads at constant ones, if none has more than `most`
    /// places in the `size` bytes from the start. Says whether it has.
    pub(super) fn choose_places(self, ir: &mut Body, size: u64, most: usize) -> bool {
        let mut plans = Vec::new();
        for &op in &self.loads {
            let load = ir.cast::<mem::Load>(op).expect("a load");
            let chain = std::iter::successors(ir.def::<mem::Offset>(load.ptr(ir)), |it| ir.def(it.ptr(ir)));
            let terms: Vec<Value> = chain.map(|offset| offset.bytes(ir)).collect();
            if terms.iter().any(|&term| ir.const_i64(term).is_none()) {
                let (modulus, remainder) = Form::congruence_of_sum(ir, terms);
                let last = size as i64 - mem::size_of(ir, ir.ty(load.result(ir))).unwrap_or(size) as i64;
                let places = (remainder..=last).step_by(modulus.max(1) as usize);
                let is_aligned = |place: &i64| place % load.align(ir) as i64 == 0;
                plans.push((load, places.filter(is_aligned).take(most + 1).collect::<Vec<_>>()));
            }
        }
        // A vector has no select here.
        let is_scalar = |load: &mem::Load| ir.ty(load.result(ir)).lanes(ir).is_none();
        if !plans.iter().all(|(load, places)| is_scalar(load) && (1..=most).contains(&places.len())) {
            return false;
        }
        let start = self.start;
        self.make_direct(ir);
        for (load, places) in plans {
            let pointer = ir.def::<mem::Offset>(load.ptr(ir)).expect("an offset from the start");
            let distance = pointer.bytes(ir);
            let b = &mut Builder::before(ir, load);
            let mut chosen = None;
            for place in places {
                let ptr = b.offset(start, place);
                let ty = b.ty(load.result(b));
                let align = load.align(b);
                let value = b.load(ptr, ty, align);
                let is_meant = b.cmpi(IntPredicate::Eq, distance, place);
                chosen = Some(chosen.map_or(value, |other: Value| b.select(is_meant, value, other)));
            }
            b.replace(*load, chosen.as_slice());
            b.erase(*pointer);
        }
        true
    }

    /// Gives each load one offset from the start, just before it, so that no pointer passes between blocks.
    pub(super) fn make_direct(self, ir: &mut Body) {
        let mut distances = IdMap::<Value, Option<Value>>::default();
        for &offset in &self.offsets {
            let base = offset.ptr(ir);
            let bytes = offset.bytes(ir);
            let result = offset.result(ir);
            let b = &mut Builder::before(ir, offset);
            distances[result] = Some(distances[base].map_or(bytes, |before| {
                let sum = b.addi(before, bytes);
                b.folded(sum)
            }));
        }
        for load in self.loads {
            if let Some(distance) = distances[ir.operands(load)[0]] {
                let pointer = Builder::before(ir, load).offset(self.start, distance);
                ir.set_operand(load, 0, pointer);
            }
        }
        self.offsets.into_iter().rev().for_each(|offset| ir.erase(*offset));
    }
}
