//! Which work-items a thread runs in a kernel whose workgroups meet at barriers to stage memory.
//!
//! All threads must meet there, so a workgroup that would stick out of the box moves back inside. Those of its threads
//! that then repeat their neighbours' work-items are *idle*: they compute, but write nothing, and read zero from memory
//! that the launch writes.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::gpu::{Dim, GridId};
use kopt_dialects::{Build, atomic, func, mem};
use kopt_ir::{Block, Body, Builder, Effects, IdMap, Ident, Mapping, Op, Point, Traits, Type, Value, Values};

use super::geometry::{DIMS, read_global_id, read_id};
use super::space::{Space, build_digits};
use super::tiling::Tiling;
use super::traversal::{go_on_if, run_border, run_tile};
use crate::analysis::Location;

/// What a thread knows of its place. The lists have an `i32` for each axis.
pub(super) struct Threads {
    /// Its number in its workgroup.
    pub local: Value,
    /// The threads of that.
    pub items: i64,
    /// The first point of the workgroup's box.
    pub origin: Vec<Value>,
    /// How far the box was moved back, if any is.
    pub overlap: Vec<Option<Value>>,
    /// Where the running work-item lies in the box.
    pub position: Vec<Value>,
    /// The start of the workgroup memory.
    pub memory: Value,
    /// The blocks of the kernel's code, from its first on.
    pub blocks: Vec<Block>,
}

fn reads_written_memory(ir: &Body, op: Op) -> bool {
    ir.is::<mem::Load>(op) && Location::of_plain_access(ir, op).is_some_and(|it| !it.0.is_constant)
}

/// Whether a work-item can do no harm if it reads zero from memory that the launch writes, and writes nothing.
pub(super) fn can_idle(ir: &Body) -> bool {
    if ir.walk().any(|op| ir.is::<mem::Copy>(op)) {
        return false;
    }
    let mut is_tainted = IdMap::<Value, bool>::default();
    let mut pending: Vec<Value> =
        ir.walk().filter(|&op| reads_written_memory(ir, op)).map(|op| ir.result(op)).collect();
    while let Some(value) = pending.pop() {
        if std::mem::replace(&mut is_tainted[value], true) {
            continue;
        }
        for operand in ir.uses(value) {
            let user = ir.user(operand);
            if let Some(arg) = ir.receiving_arg(operand) {
                pending.push(arg);
            } else if !ir.has(user, Traits::TERMINATOR) && ir.is_speculatable(user) {
                pending.extend(ir.results(user));
            } else if !ir.effects(user).contains(Effects::WRITE) || mem::Space::of(ir, value).is_some() {
                return false;
            }
        }
    }
    true
}

/// Leads the threads of `tiling` to the kernel's code, and those of the border, or of the written launch, to a copy.
/// Idle threads still make the accesses that will be `staged` in the global `name`.
pub(super) fn deal_out(ir: &mut Body, space: &Space, tiling: &Tiling, staged: &[Op], name: Ident) -> Threads {
    let entry = ir.entry().expect("a kernel");
    let region = ir.root_region();
    let loc = ir.loc(ir.root());
    space.parameterize(ir);
    let blocks: Vec<Block> = ir.blocks(region).skip(1).collect();
    let unstaged = ir.clone_blocks(None, &blocks, region, None, &mut Mapping::default())[0];
    let [as_written, border, done] = [(); 3].map(|()| ir.append_block(region, &[]));
    func::Return::build(&mut Builder::at_end(ir, done, loc), &[]);
    run_own_work_item(&mut Builder::at_end(ir, as_written, loc), space, unstaged);

    let workgroups = tiling.threads(space) / tiling.items;
    let mut b = Builder::at_end(ir, entry, loc);
    let is_preferred = is_launched_as(&mut b, space, workgroups, tiling.items);
    go_on_if(&mut b, is_preferred, as_written);
    let [group, local] = [GridId::BlockId, GridId::ThreadId].map(|id| read_id(&mut b, id, Dim::X));
    let local = b.remui(local, tiling.items);
    let border_workgroups = tiling.border_threads(space) / tiling.items;
    let is_staged = b.cmpi(IntPredicate::Uge, group, border_workgroups);
    go_on_if(&mut b, is_staged, border);
    let mut beside = b.at(Point::End(border));
    let first = beside.muli(group, tiling.items);
    let thread = beside.addi(first, local);
    run_border(&mut beside, space, tiling, thread, [unstaged, done]);

    let group = b.subi(group, border_workgroups);
    let mut threads = locate(&mut b, tiling, group, local, name);
    let mut is_busy = None;
    for (&position, overlap) in threads.position.iter().zip(&threads.overlap) {
        let Some(overlap) = *overlap else { continue };
        let is_own = b.cmpi(IntPredicate::Uge, position, overlap);
        is_busy = Some(is_busy.map_or(is_own, |so_far: Value| b.andi(so_far, is_own)));
    }
    let first: Vec<Value> =
        threads.origin.iter().zip(&threads.position).map(|(&a, &c)| b.addi(a, c)).collect();
    if tiling.tile_size() == 1 {
        b.br(blocks[0], &first);
    } else {
        let steps = run_tile(&mut b, tiling, &first, &blocks, done);
        b.point = b.start_of(blocks[0]);
        threads.position = threads.position.iter().zip(steps).map(|(&a, step)| b.addi(a, step)).collect();
    }
    if let Some(is_busy) = is_busy {
        let ops: Vec<Op> =
            blocks.iter().flat_map(|&block| ir.ops(block)).filter(|op| !staged.contains(op)).collect();
        ops.into_iter().for_each(|op| predicate(ir, op, is_busy));
    }
    space.geometry.prefer(ir, workgroups, tiling.items);
    Threads { blocks, ..threads }
}

/// Builds the test of whether the launch has `workgroups` of `items`. Otherwise it is the written one.
fn is_launched_as(b: &mut Builder, space: &Space, workgroups: i64, items: i64) -> Value {
    let mut holds = b.bool(true);
    for (dim, sizes) in [[workgroups, items], [1; 2], [1; 2]].into_iter().enumerate() {
        let written = [space.geometry.grid[dim], space.geometry.block[dim]];
        for (id, (size, written)) in
            [GridId::GridDim, GridId::BlockDim].into_iter().zip(sizes.into_iter().zip(written))
        {
            if size != written {
                let actual = read_id(b, id, DIMS[dim]);
                let is_equal = b.cmpi(IntPredicate::Eq, actual, size);
                holds = b.andi(holds, is_equal);
            }
        }
    }
    holds
}

/// Leads a thread of the written launch to `body`, with its own point.
fn run_own_work_item(b: &mut Builder, space: &Space, body: Block) {
    let mut point = Vec::new();
    for axis in &space.axes {
        let id = read_global_id(b, DIMS[axis.dim]);
        let higher = b.divui(id, axis.weight);
        point.push(b.remui(higher, axis.extent));
    }
    b.br(body, &point);
}

/// The place of the first work-item of the thread `local` in the staged workgroup `group`.
fn locate(b: &mut Builder, tiling: &Tiling, group: Value, local: Value, name: Ident) -> Threads {
    let (inner, outer) = tiling.digits.split_at(2);
    let zero = b.zero(Type::I32);
    let pointer = mem::Space::Workgroup.ptr(b);
    let mut threads = Threads {
        local,
        items: tiling.items,
        origin: vec![zero; outer.len()],
        overlap: vec![None; outer.len()],
        position: vec![zero; outer.len()],
        memory: mem::AddressOf::build(b, name, pointer),
        blocks: Vec::new(),
    };
    for (&(axis, _), digit) in inner.iter().zip(build_digits(b, local, inner.iter().map(|it| it.1))) {
        let distance = b.muli(digit, tiling.factors[axis]);
        threads.position[axis] = b.addi(threads.position[axis], distance);
    }
    for (&(axis, _), digit) in outer.iter().zip(build_digits(b, group, outer.iter().map(|it| it.1))) {
        let factor = tiling.factors[axis];
        let width = tiling.workgroup_width(axis);
        let length = tiling.tiled.lengths()[axis];
        // In tiles, so that the alignment of a tile stays plain to see.
        let wanted = b.muli(digit, width / factor);
        let moved = b.minui(wanted, (length - width) / factor);
        let distance = b.muli(moved, factor);
        threads.origin[axis] = b.addi(distance, tiling.tiled.start[axis]);
        if length % width != 0 {
            let tiles = b.subi(wanted, moved);
            threads.overlap[axis] = Some(b.muli(tiles, factor));
        }
    }
    threads
}

/// If `op` writes, or reads what may be written, makes it depend on `condition`. Otherwise a load gives zero.
pub(super) fn predicate(ir: &mut Body, op: Op, condition: Value) {
    let mut b = Builder::before(ir, op);
    if reads_written_memory(&b, op) {
        let ty = b.ty(b.result(op));
        let load = |b: &mut Builder| {
            let point = b.point;
            let copy = b.clone_op(None, op, point, &mut Mapping::default());
            Values::from_slice(&[b.result(copy)])
        };
        let loaded = b.if_else(condition, &[ty], load, |b| Values::from_slice(&[b.zero(ty)]));
        b.replace(op, &loaded);
    } else if b.is::<mem::Store>(op) || b.is::<atomic::Rmw>(op) {
        b.if_then(condition, |b| {
            let point = b.point;
            b.insert(op, point);
        });
    }
}
