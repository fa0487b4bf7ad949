//! Exceptions of work-items that run on other threads than their own.
//!
//! Which exception of a launch comes first is open, and so is what the buffers then hold. So a thread may stop with
//! work-items left to run. Only the report must name the work-item as it was launched.

use kopt_dialects::{Build, debug};
use kopt_ir::{Body, Builder, Point, Value};

use super::space::Space;

/// Whether the kernel has an op that raises an exception.
pub(super) fn may_throw(ir: &Body) -> bool {
    ir.walk().any(|op| ir.is::<debug::Throw>(op) || ir.is::<debug::Assert>(op))
}

/// Makes each exception of the kernel name the work-item at `point`.
pub(super) fn throw_for(ir: &mut Body, space: &Space, point: &[Value]) {
    for assert in ir.find_all::<debug::Assert>() {
        let block = ir.block_of(*assert);
        let rest = ir.split_block(Point::Before(*assert));
        let failed = ir.block_after(block, &[]);
        let mut b = Builder::at_end(ir, block, ir.loc(*assert));
        b.cond_br(assert.condition(&b), (rest, &[]), (failed, &[]));
        b.point = Point::End(failed);
        let kind = assert.kind(&b);
        let message = assert.message(&b);
        debug::Throw::build(&mut b, kind, message);
        ir.erase(*assert);
    }
    for throw in ir.find_all::<debug::Throw>() {
        let kind = throw.kind(ir);
        let message = throw.message(ir);
        let mut b = Builder::before(ir, throw);
        let [[group_x, x], [group_y, y], [group_z, z]] = [0, 1, 2].map(|dim| {
            let id = space.global_id(&mut b, dim, point);
            let size = space.geometry.block[dim];
            [b.divui(id, size), b.remui(id, size)]
        });
        debug::ThrowFor::build(&mut b, kind, message, group_x, group_y, group_z, x, y, z);
        ir.erase(*throw);
    }
}
