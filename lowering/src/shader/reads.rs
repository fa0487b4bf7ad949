//! Memory that SPIR-V lets a kernel read but not point into: tables, and push constants.

use kopt_dialects::{Build, mem};
use kopt_ir::{Body, Builder, IdMap, Op, Value};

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

    pub(super) fn have_constant_offsets(&self, ir: &Body) -> bool {
        self.offsets.iter().all(|offset| ir.const_i64(offset.bytes(ir)).is_some())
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
