//! A step whose `mapping` says who runs it.
//!
//! Outside a kernel, an iteration that is mapped to a workgroup runs once. In a kernel, each work-item of that workgroup
//! runs it. So there, all may compute and read, but the first one alone writes, between barriers; and all share each
//! parallel op.

use kopt_dialects::arith::IntBinary;
use kopt_dialects::gpu::{self, Dim, GridId, Mapping, Unit};
use kopt_dialects::mem::Space;
use kopt_dialects::{Build, memref, scf};
use kopt_ir::{Body, Builder, Effects, Op, Result, Type, Value};

use super::is_parallel;
use super::sharing::{Among, Geometry, MAX_WORKGROUPS, clamp, compute, enter_first};
use super::steps::{Step, bounds, trip_counts};

/// The most work-items that a mapping gets in a workgroup, and along z.
const MAX_ITEMS: [i64; 2] = [256, 64];

/// The unit and the axis of each dimension of `op` that is mapped, with the position of that dimension.
fn mapped_dims(ir: &Body, op: Op) -> Vec<(usize, Unit, usize)> {
    let along = |(dim, &entry)| match Mapping::read(ir, entry)? {
        Mapping::Along(unit, axis) => Some((dim, unit, axis)),
        Mapping::Sequential => None,
    };
    scf::mapping(ir, op).unwrap_or_default().iter().enumerate().filter_map(along).collect()
}

fn is_mapped_to(ir: &Body, op: Op, unit: Unit) -> bool {
    mapped_dims(ir, op).iter().any(|&(_, has, _)| has == unit)
}

fn inner_ops(ir: &Body, op: Op) -> impl Iterator<Item = Op> {
    ir.walk_op(op).filter(move |&inner| inner != op)
}

pub(super) fn holds_mapped_loop(ir: &Body, op: Op) -> bool {
    inner_ops(ir, op).any(|inner| !mapped_dims(ir, inner).is_empty())
}

/// Leaves every iteration of the loops in `op`, itself included, to whoever reaches them.
pub(super) fn drop_mappings(ir: &mut Body, op: Op) {
    let loops: Vec<_> = ir.walk_op(op).filter(|&inner| scf::mapping(ir, inner).is_some()).collect();
    loops.into_iter().for_each(|inner| ir.set_named_attr(inner, scf::MAPPING, None));
}

fn allocates_in_workgroup(ir: &Body, op: Op) -> bool {
    let space = || memref::space_of(ir, ir.ty(ir.results(op).iter().next()?).as_memref(ir)?);
    ir.own_effects(op) == Effects::ALLOCATE && space() == Some(Space::Workgroup)
}

/// Whether the workgroups of `op` have something to do together. If not, no iteration can tell who runs it.
pub(super) fn keeps_mapping(ir: &Body, op: Op) -> bool {
    !mapped_dims(ir, op).is_empty()
        && ir.results(op).is_empty()
        && inner_ops(ir, op).any(|inner| {
            !mapped_dims(ir, inner).is_empty()
                || ir.op_def(inner).name.starts_with("gpu.")
                || allocates_in_workgroup(ir, inner)
                || is_parallel(ir, inner) && !is_mapped_to(ir, op, Unit::Thread)
        })
}

/// A launch with a unit for each iteration of `op` and of the first loop in it that is mapped to work-items.
pub(super) fn geometry(b: &mut Builder, op: Op) -> Geometry {
    let [one, most_groups] = [1, MAX_WORKGROUPS].map(|number| b.int(Type::INDEX, number));
    let mut grid = [one; 3];
    let all_bounds = bounds(b, op);
    let trips = trip_counts(b, all_bounds);
    for (dim, _, axis) in
        mapped_dims(b, op).into_iter().filter(|&(dim, unit, _)| unit == Unit::Block && dim < trips.len())
    {
        let groups = &mut grid[if axis < Dim::ALL.len() { axis } else { 0 }];
        let all = compute(b, IntBinary::MulI, *groups, trips[dim]);
        *groups = clamp(b, all, most_groups);
    }
    let for_items = b.walk_op(op).find(|&inner| is_mapped_to(b, inner, Unit::Thread));
    let block = for_items.map_or([MAX_ITEMS[0], 1, 1], |inner| workgroup_size(b, inner));
    Geometry { grid, block: block.map(|size| b.int(Type::INDEX, size)) }
}

/// A work-item for each iteration of `op`, as far as constants tell and a workgroup has room.
fn workgroup_size(ir: &Body, op: Op) -> [i64; 3] {
    /// Stands in for a trip count that is not constant.
    const SOME_TRIPS: i64 = 16;
    let trips = |dim: usize| {
        let [lower, upper, step] = match ir.cast::<scf::Forall>(op) {
            Some(forall) => forall.bounds(ir).map(|list| list.get(dim)?.known(ir)),
            None => [0, 1, 2].map(|group| ir.const_i64(*ir.operand_group(op, group).get(dim)?)),
        };
        upper?.checked_sub(lower?)?.checked_add(step? - 1)?.checked_div(step?)
    };
    let mut dims = mapped_dims(ir, op);
    dims.retain(|&(_, unit, _)| unit == Unit::Thread);
    dims.sort_by_key(|&(.., axis)| axis);
    let mut size = [1; 3];
    for (dim, _, axis) in dims {
        let room = MAX_ITEMS[0] / size.iter().product::<i64>();
        let most = if axis == 2 { room.min(MAX_ITEMS[1]) } else { room };
        size[if axis < size.len() { axis } else { 0 }] *= trips(dim).unwrap_or(SOME_TRIPS).clamp(1, most);
    }
    size
}

fn ids(b: &mut Builder, id: GridId) -> [Value; 3] {
    [Dim::X, Dim::Y, Dim::Z].map(|dim| id.build(b, dim))
}

/// Moves `op` to the builder, which stands in a launch.
pub(super) fn run_as_mapped(b: &mut Builder, op: Op) -> Result<()> {
    if !is_mapped_to(b, op, Unit::Block) {
        let workgroup = ids(b, GridId::BlockId);
        enter_first(b, &workgroup);
    }
    let place = b.point;
    b.insert(op, place);
    if !can_share(b, op) {
        run_alone(b, op);
    } else if !is_mapped_to(b, op, Unit::Thread) {
        share(b, op)?;
    }
    Ok(())
}

fn body_ops(ir: &Body, op: Op) -> Vec<Op> {
    ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).flat_map(|block| ir.ops(block)).collect()
}

/// What a workgroup does with an op that it is to run once.
#[derive(PartialEq, Eq)]
enum Treatment {
    /// Each work-item runs it, to the same effect.
    Repeat,
    /// `distribute-loops` shares it out.
    Mapped,
    /// It is a parallel op, which the work-items share.
    Share,
    /// All follow its control flow, and the ops in it have their own treatments.
    Enter,
    /// The first work-item runs it.
    First,
}

fn treatment(ir: &Body, op: Op) -> Option<Treatment> {
    let is_control_flow = ir.is::<scf::For>(op) || ir.is::<scf::If>(op) || ir.is::<scf::While>(op);
    let dims = mapped_dims(ir, op);
    Some(if !dims.is_empty() {
        (dims.iter().all(|&(_, unit, _)| unit == Unit::Thread) && !holds_mapped_loop(ir, op))
            .then_some(Treatment::Mapped)?
    } else if Effects::READ.contains(ir.effects(op)) && !holds_mapped_loop(ir, op)
        || allocates_in_workgroup(ir, op)
        || ir.is::<gpu::Barrier>(op)
    {
        Treatment::Repeat
    } else if is_control_flow {
        Treatment::Enter
    } else if !ir.results(op).is_empty()
        || holds_mapped_loop(ir, op)
        || ir.is_convergent(op) && !ir.regions(op).is_empty()
    {
        return None;
    } else if is_parallel(ir, op) {
        Treatment::Share
    } else {
        Treatment::First
    })
}

/// Whether the work-items of a workgroup can run the iterations of `op` together.
fn can_share(ir: &Body, op: Op) -> bool {
    let units = mapped_dims(ir, op);
    if units.iter().any(|&(_, unit, _)| unit != Unit::Block) {
        return units.iter().all(|&(_, unit, _)| matches!(unit, Unit::Block | Unit::Thread))
            && !holds_mapped_loop(ir, op);
    }
    let mut pending = body_ops(ir, op);
    while let Some(inner) = pending.pop() {
        match treatment(ir, inner) {
            Some(Treatment::Enter) => pending.extend(body_ops(ir, inner)),
            Some(_) => {}
            None => return false,
        }
    }
    true
}

fn share(b: &mut Builder, op: Op) -> Result<()> {
    let mut pending = body_ops(b, op);
    while let Some(inner) = pending.pop() {
        let treatment = treatment(b, inner).expect("an op that can be shared");
        let after = b.after(inner);
        let b = &mut Builder::before(b, inner);
        match treatment {
            Treatment::Repeat => continue,
            Treatment::Enter => {
                pending.extend(body_ops(b, inner));
                continue;
            }
            _ => _ = gpu::Barrier::build(b),
        }
        match treatment {
            Treatment::Share => Step::new(b, inner, None)?.run(b, Among::Workgroup),
            Treatment::First => {
                let item = ids(b, GridId::ThreadId);
                enter_first(b, &item);
                let place = b.point;
                b.insert(inner, place);
            }
            // `distribute-loops` puts a barrier after it.
            _ => continue,
        }
        gpu::Barrier::build(&mut b.at(after));
    }
    Ok(())
}

/// Leaves each iteration of `op` to the first work-item of a workgroup, or all of them if it names other units too.
fn run_alone(b: &mut Builder, op: Op) {
    let is_for_workgroups = mapped_dims(b, op).iter().all(|&(_, unit, _)| unit == Unit::Block);
    for inner in inner_ops(b, op).collect::<Vec<_>>() {
        if b.is::<gpu::Barrier>(inner) {
            b.erase(inner);
        }
    }
    body_ops(b, op).into_iter().for_each(|inner| drop_mappings(b, inner));
    let b = &mut Builder::before(b, op);
    let mut guards = ids(b, GridId::ThreadId).to_vec();
    if !is_for_workgroups {
        guards.extend(ids(b, GridId::BlockId));
        b.set_named_attr(op, scf::MAPPING, None);
    }
    enter_first(b, &guards);
    let place = b.point;
    b.insert(op, place);
}
