//! The geometry that a kernel is launched with, and whether its work-items can tell.

use kopt_dialects::atomic::{self, Ordering, RmwKind};
use kopt_dialects::gpu::{self, ClusterId, Dim, GridId, SubgroupId};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, cf, debug, func, launch};
use kopt_ir::{Attr, Body, Builder, Op, Traits, Type, Value};

use crate::analysis::Location;

pub(super) const DIMS: [Dim; 3] = [Dim::X, Dim::Y, Dim::Z];
/// Larger kernels are left alone: copies of them would not fit the registers or the instruction cache.
const MAX_OPS: usize = 4096;

/// The grid and the workgroup that a kernel was specialized for. It has fewer than 2^31 work-items.
#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub grid: [i64; 3],
    pub block: [i64; 3],
}

/// The number of threads that the kernel `ir` is launched with, if that is known.
pub(crate) fn launched_items(ir: &Body) -> Option<u64> {
    let preferred = ir.attr(ir.root(), launch::PREFERRED_GEOMETRY).and_then(|it| it.as_dense_array(ir));
    preferred
        .map(|sizes| sizes.iter().product())
        .or_else(|| Some(Geometry::of(ir)?.items()))
        .map(|items| items as u64)
}

impl Geometry {
    pub(super) fn of(ir: &Body) -> Option<Self> {
        let sizes = |key| <[i64; 3]>::try_from(ir.attr(ir.root(), key)?.as_dense_array(ir)?).ok();
        let this = Self { grid: sizes(launch::GRID_SIZE)?, block: sizes(launch::BLOCK_SIZE)? };
        let mut all = this.grid.into_iter().chain(this.block);
        all.try_fold(1_i32, |product, size| {
            product.checked_mul(i32::try_from(size).ok().filter(|&it| it > 0)?)
        })?;
        gpu::is_kernel(ir, ir.root()).then_some(this)
    }

    /// The work-items in the dimension `dim`.
    pub(super) fn extent(&self, dim: usize) -> i64 {
        self.grid[dim] * self.block[dim]
    }

    pub(super) fn block_items(&self) -> i64 {
        self.block.iter().product()
    }

    pub(super) fn items(&self) -> i64 {
        (0..3).map(|dim| self.extent(dim)).product()
    }

    /// The number of the running thread, from 0 without gaps, both in this geometry and in any of one dimension.
    pub(super) fn thread_number(&self, b: &mut Builder) -> Value {
        let mut number = b.zero(Type::I32);
        for dim in (0..3).rev().filter(|&dim| dim == 0 || self.extent(dim) > 1) {
            let id = read_global_id(b, DIMS[dim]);
            let before = b.muli(number, self.extent(dim));
            number = b.addi(before, id);
        }
        number
    }

    /// Notes that the kernel now runs under this geometry or under `workgroups` of `items`, and best under that.
    pub(super) fn prefer(&self, ir: &mut Body, workgroups: i64, items: i64) {
        let kernel = ir.root();
        ir.set_attr(kernel, launch::GRID_SIZE, None);
        ir.set_attr(kernel, launch::BLOCK_SIZE, None);
        ir.set_attr(kernel, launch::MAX_BLOCK_ITEMS, Attr::int(ir, Type::I32, items.max(self.block_items())));
        ir.set_attr(
            kernel,
            launch::PREFERRED_GEOMETRY,
            Attr::dense_array(ir, Type::I32, &[workgroups, items]),
        );
    }
}

/// The id of the running thread in the whole grid, as an `i32`.
pub(super) fn read_global_id(b: &mut Builder, dim: Dim) -> Value {
    let [group, size, local] =
        [GridId::BlockId, GridId::BlockDim, GridId::ThreadId].map(|id| read_id(b, id, dim));
    let first = b.muli(group, size);
    b.addi(first, local)
}

/// An id or size as an `i32`.
pub(super) fn read_id(b: &mut Builder, id: GridId, dim: Dim) -> Value {
    let index = id.build(b, dim);
    b.zext(index, Type::I32)
}

/// Checks that no result of the kernel depends on which thread runs a work-item, or when. Otherwise it gives an op
/// that stands in the way, and what that does.
pub(super) fn check_independence(ir: &Body) -> Result<(), (Op, &'static str)> {
    if ir.attr(ir.root(), launch::CLUSTER_SIZE).is_some() {
        return Err((ir.root(), "the kernel runs in clusters"));
    }
    for (count, op) in ir.walk().enumerate() {
        if count > MAX_OPS {
            return Err((ir.root(), "the kernel is too large"));
        } else if let Some(why) = dependence(ir, op) {
            return Err((op, why));
        }
    }
    Ok(())
}

fn dependence(ir: &Body, op: Op) -> Option<&'static str> {
    let is_own_memory = |value| matches!(Space::of(ir, value), Some(Space::Workgroup | Space::Private));
    if ir.is::<debug::Throw>(op) || ir.is::<debug::ThrowFor>(op) || ir.is::<debug::Assert>(op) {
        None
    } else if ir.is_convergent(op)
        || ir.family::<SubgroupId>(op).is_some()
        || ir.family::<ClusterId>(op).is_some()
    {
        Some("this depends on which work-items run together")
    } else if ir.results(op).iter().any(is_own_memory) {
        Some("this uses workgroup memory or the stack")
    } else if let Some(update) = ir.cast::<atomic::Rmw>(op) {
        (!commutes(ir, update)).then_some("the order of these atomic updates can be seen")
    } else {
        let computes =
            ir.has(op, Traits::NO_EFFECT) && !ir.has(op, Traits::TERMINATOR) && !ir.has(op, Traits::CALL);
        let leads_on = ir.is::<cf::Br>(op)
            || ir.is::<cf::CondBr>(op)
            || ir.is::<cf::Switch>(op)
            || ir.is::<func::Return>(op);
        let copies = ir.is::<mem::Copy>(op) && !ir.effects(op).contains(kopt_ir::Effects::OTHER);
        let is_known = computes
            || leads_on
            || copies
            || ir.is::<debug::Assume>(op)
            || Location::of_plain_access(ir, op).is_some();
        (!is_known || !ir.regions(op).is_empty())
            .then_some("the order of this among the work-items may be seen")
    }
}

/// Whether updates like `update` leave the same memory in any order, and nobody looks at what they found.
fn commutes(ir: &Body, update: atomic::Rmw) -> bool {
    use RmwKind::*;
    matches!(update.kind(ir), Add | Sub | And | Or | Xor | MaxS | MinS | MaxU | MinU)
        && update.ordering(ir) == Ordering::Relaxed
        && !ir.is_used(update.old(ir))
}
