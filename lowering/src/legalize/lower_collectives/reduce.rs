//! Reductions over a subgroup, by shuffles, and over a workgroup, through workgroup memory.
//!
//! None needs a neutral element, since a region gives none: a lane that does not exist is never read.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::gpu::{self, Dim, GridId, ReduceKind, SubgroupId};
use kopt_dialects::math::IntUnary;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::subgroup::{self, ShuffleMode};
use kopt_dialects::target::{Feature, Target};
use kopt_dialects::{Build, launch};
use kopt_ir::{Builder, Mapping, Point, Region, Result, Type, Value, Values};
use smallvec::smallvec;

use super::shuffle::{active_lanes, first_lane, first_lanes, read_id, require_lanes, subgroup_size};
use crate::legalize::emit::{Emit, one};
use crate::legalize::routines::{Routine, Routines};

/// The values that a reduction without subgroups keeps in workgroup memory, whatever the size of the workgroup.
const TREE_SLOTS: i64 = 256;
/// The most work-items in a workgroup of a target with `subgroups-in-order`.
const MAX_WORKGROUP_SIZE: u32 = 1024;

/// How two values become one.
#[derive(Clone, Copy)]
enum Combiner {
    Kind(ReduceKind),
    Region(Region),
}

impl Combiner {
    fn build(self, b: &mut Builder, lhs: Value, rhs: Value) -> Value {
        let region = match self {
            Self::Kind(kind) => return kind.combining().combine(b, lhs, rhs),
            Self::Region(region) => region,
        };
        let head = b.block();
        let point = b.point;
        let loc = b.loc;
        let ty = b.ty(lhs);
        let tail = b.split_block(point);
        let result = b.add_arg(tail, ty, loc);
        let blocks = b.blocks(region).collect::<Vec<_>>();
        let parent = b.parent_region(head).expect("a block in a region");
        let copies = b.clone_blocks(None, &blocks, parent, Some(tail), &mut Mapping::default());
        b.at(Point::End(head)).br(copies[0], &[lhs, rhs]);
        for copy in copies {
            if let Some(end) = b.cast::<gpu::Yield>(b.terminator(copy)) {
                let values = Values::from_slice(end.values(b));
                let b = &mut Builder::before(b, end);
                b.br(tail, &values);
                b.erase(end);
            }
        }
        b.point = b.start_of(tail);
        result
    }
}

/// The lanes that are reduced together: those whose numbers differ only in the bits from `stride` up to `end`.
#[derive(Clone, Copy)]
struct Cluster {
    stride: i64,
    end: Value,
}

pub(super) fn over_subgroup(b: &mut Builder, op: gpu::SubgroupReduce, target: &Target) -> Result<Value> {
    let stride = i64::from(op.cluster_stride(b).unwrap_or(1));
    let end = match op.cluster_size(b).map(|size| i64::from(size) * stride) {
        Some(end) => require_lanes(b, *op, target, end as u64).map(|()| b.int(Type::I32, end))?,
        None => subgroup_size(b, target),
    };
    let combiner = Combiner::Kind(op.kind(b));
    let value = op.value(b);
    let is_uniform = op.uniform(b);
    Ok(reduce_lanes(b, combiner, value, Cluster { stride, end }, is_uniform, target))
}

/// A butterfly where the whole subgroup takes part, and else a walk over the lanes that do.
fn reduce_lanes(
    b: &mut Builder,
    combiner: Combiner,
    value: Value,
    cluster: Cluster,
    is_uniform: bool,
    target: &Target,
) -> Value {
    let size = subgroup_size(b, target);
    let all = first_lanes(b, size);
    let (members, count) = if is_uniform && target.has(Feature::SubgroupsInOrder) {
        if has_whole_subgroups(b, target) {
            return butterfly(b, combiner, value, cluster, all);
        }
        // Unlike a ballot, this also counts lanes that the hardware has not brought back together yet.
        let total = workgroup_size(b);
        let index = read_id(b, SubgroupId::SubgroupIndex);
        let before = b.muli(index, size);
        let rest = b.subi(total, before);
        let count = b.minui(rest, size);
        (first_lanes(b, count), count)
    } else {
        let members = active_lanes(b);
        let count = IntUnary::CtPop.build(b, members);
        (members, b.zext(count, Type::I32))
    };
    let is_whole = b.cmpi(IntPredicate::Eq, count, size);
    let ty = b.ty(value);
    let whole = |b: &mut Builder| one(butterfly(b, combiner, value, cluster, all));
    b.if_else(is_whole, &[ty], whole, |b| one(walk_lanes(b, combiner, value, cluster, members)))[0]
}

/// Whether the function is a kernel whose workgroups are known to be a multiple of the subgroup size.
fn has_whole_subgroups(b: &Builder, target: &Target) -> bool {
    let sizes = b.attr(b.root(), launch::BLOCK_SIZE).and_then(|sizes| sizes.as_dense_array(b));
    let total = sizes.map(|sizes| sizes.iter().fold(1i64, |total, &size| total.wrapping_mul(size)));
    total.zip(target.subgroup_size).is_some_and(|(total, size)| total % i64::from(size) == 0)
}

fn butterfly(b: &mut Builder, combiner: Combiner, value: Value, cluster: Cluster, members: Value) -> Value {
    let step = |b: &mut Builder, own: Value, distance: Value| {
        let other = subgroup::Shuffle::build(b, ShuffleMode::Xor, own, distance, Some(members));
        combiner.build(b, own, other)
    };
    if let Some(end) = b.const_i64(cluster.end) {
        let distances = std::iter::successors(Some(cluster.stride), |distance| Some(2 * distance));
        return distances.take_while(|&distance| distance < end).fold(value, |own, distance| {
            let distance = b.int(Type::I32, distance);
            step(b, own, distance)
        });
    }
    let first = b.int(Type::I32, cluster.stride);
    let has_steps = b.cmpi(IntPredicate::Ult, first, cluster.end);
    let ty = b.ty(value);
    let steps = |b: &mut Builder| {
        let state = b.do_while(&[value, first], |b, state| {
            let sum = step(b, state[0], state[1]);
            let next = b.shli(state[1], 1);
            (b.cmpi(IntPredicate::Ult, next, cluster.end), smallvec![sum, next])
        });
        one(state[0])
    };
    b.if_else(has_steps, &[ty], steps, |_| one(value))[0]
}

/// Every lane reads each of the `members` in turn, and combines those of its cluster in that order.
fn walk_lanes(b: &mut Builder, combiner: Combiner, value: Value, cluster: Cluster, members: Value) -> Value {
    let own = read_id(b, SubgroupId::LaneId);
    let ty = b.ty(value);
    let varying_bits = b.subi(cluster.end, cluster.stride);
    let fixed_bits = b.not(varying_bits);
    let has_started = b.bool(false);
    b.do_while(&[value, has_started, members], |b, state| {
        let sum = state[0];
        let has_started = state[1];
        let remaining = state[2];
        let lane = first_lane(b, remaining);
        let other = subgroup::Shuffle::build(b, ShuffleMode::Index, value, lane, Some(members));
        let difference = b.xori(lane, own);
        let difference = b.andi(difference, fixed_bits);
        let is_in_cluster = b.is_zero(difference);
        let combines = b.andi(is_in_cluster, has_started);
        let kept = b.select(is_in_cluster, other, sum);
        let sum = b.if_else(combines, &[ty], |b| one(combiner.build(b, sum, other)), |_| one(kept))[0];
        let lower = b.subi(remaining, 1);
        let remaining = b.andi(remaining, lower);
        (b.is_nonzero(remaining), smallvec![sum, b.ori(has_started, is_in_cluster), remaining])
    })[0]
}

fn grid_id(b: &mut Builder, id: GridId, dim: Dim) -> Value {
    let index = id.build(b, dim);
    b.zext(index, Type::I32)
}

fn workgroup_size(b: &mut Builder) -> Value {
    let [x, y, z] = [Dim::X, Dim::Y, Dim::Z].map(|dim| grid_id(b, GridId::BlockDim, dim));
    let plane = b.muli(x, y);
    b.muli(plane, z)
}

fn linear_id(b: &mut Builder) -> Value {
    let plane = grid_id(b, GridId::ThreadId, Dim::Z);
    [Dim::Y, Dim::X].into_iter().fold(plane, |outer, dim| {
        let size = grid_id(b, GridId::BlockDim, dim);
        let id = grid_id(b, GridId::ThreadId, dim);
        let start = b.muli(outer, size);
        b.addi(start, id)
    })
}

/// An array in workgroup memory. All reductions of its size share it, so each ends with a barrier.
#[derive(Clone, Copy)]
struct Slots {
    start: Value,
    ty: Type,
    stride: u64,
}

impl Slots {
    fn new(b: &mut Builder, ty: Type, count: u64, routines: &mut Routines) -> Self {
        let stride = mem::size_of(b, ty).unwrap_or(1).next_power_of_two();
        let pointer = Space::Workgroup.ptr(b);
        Self {
            start: mem::AddressOf::build(b, routines.symbol(Routine::Scratch(stride * count)), pointer),
            ty,
            stride,
        }
    }

    fn address(self, b: &mut Builder, index: Value) -> Value {
        let index = b.zext(index, Type::I64);
        let bytes = b.muli(index, self.stride as i64);
        b.offset(self.start, bytes)
    }

    fn load(self, b: &mut Builder, index: Value) -> Value {
        let address = self.address(b, index);
        b.load(address, self.ty, self.stride.min(16))
    }

    fn store(self, b: &mut Builder, index: Value, value: Value) {
        let address = self.address(b, index);
        b.store(value, address, self.stride.min(16));
    }

    fn combine_into(self, b: &mut Builder, combiner: Combiner, index: Value, value: Value) {
        let old = self.load(b, index);
        let new = combiner.build(b, old, value);
        self.store(b, index, new);
    }
}

pub(super) fn over_workgroup(b: &mut Builder, op: gpu::AllReduce, routines: &mut Routines) -> Value {
    let target = routines.target;
    let value = op.value(b);
    let combiner = op.kind(b).map_or(Combiner::Region(op.body(b)), Combiner::Kind);
    let ty = b.ty(value);
    let has_shuffles =
        [Feature::Subgroups, Feature::SubgroupsInOrder, Feature::SubgroupShuffle].map(|it| target.has(it));
    let result = if let Some(size) = target.subgroup_size.filter(|_| has_shuffles == [true; 3]) {
        let slots = Slots::new(b, ty, (MAX_WORKGROUP_SIZE / size).into(), routines);
        by_subgroups(b, combiner, value, slots, target)
    } else {
        let slots = Slots::new(b, ty, TREE_SLOTS as u64, routines);
        by_tree(b, combiner, value, slots)
    };
    gpu::Barrier::create(b);
    result
}

/// Each subgroup writes its own result, and every work-item combines those.
fn by_subgroups(b: &mut Builder, combiner: Combiner, value: Value, slots: Slots, target: &Target) -> Value {
    let cluster = Cluster { stride: 1, end: subgroup_size(b, target) };
    let partial = reduce_lanes(b, combiner, value, cluster, true, target);
    let lane = read_id(b, SubgroupId::LaneId);
    let index = read_id(b, SubgroupId::SubgroupIndex);
    let is_leader = b.is_zero(lane);
    b.if_then(is_leader, |b| slots.store(b, index, partial));
    gpu::Barrier::create(b);
    let count = read_id(b, SubgroupId::NumSubgroups);
    let [zero, second] = [0, 1].map(|index| b.int(Type::I32, index));
    let first = slots.load(b, zero);
    let has_more = b.cmpi(IntPredicate::Ult, second, count);
    let gather = |b: &mut Builder| {
        let state = b.do_while(&[first, second], |b, state| {
            let partial = slots.load(b, state[1]);
            let next = b.addi(state[1], 1);
            let sum = combiner.build(b, state[0], partial);
            (b.cmpi(IntPredicate::Ult, next, count), smallvec![sum, next])
        });
        one(state[0])
    };
    b.if_else(has_more, &[slots.ty], gather, |_| one(first))[0]
}

/// The work-items put their values into the slots, as many at a time as there are; then the slots are halved.
fn by_tree(b: &mut Builder, combiner: Combiner, value: Value, slots: Slots) -> Value {
    let id = linear_id(b);
    let total = workgroup_size(b);
    let slot = b.andi(id, TREE_SLOTS - 1);
    let turn = b.andi(id, -TREE_SLOTS);
    let goes_first = b.is_zero(turn);
    b.if_then(goes_first, |b| slots.store(b, slot, value));
    gpu::Barrier::create(b);
    let [zero, half, all] = [0, TREE_SLOTS / 2, TREE_SLOTS].map(|count| b.int(Type::I32, count));
    b.for_range(all, total, TREE_SLOTS, |b, round| {
        let has_turn = b.cmpi(IntPredicate::Eq, turn, round);
        b.if_then(has_turn, |b| slots.combine_into(b, combiner, slot, value));
        gpu::Barrier::create(b);
    });
    b.do_while(&[half], |b, state| {
        let partner = b.addi(id, state[0]);
        let is_lower = b.cmpi(IntPredicate::Ult, id, state[0]);
        let exists = b.cmpi(IntPredicate::Ult, partner, total);
        let works = b.andi(is_lower, exists);
        b.if_then(works, |b| {
            let other = slots.load(b, partner);
            slots.combine_into(b, combiner, id, other);
        });
        gpu::Barrier::create(b);
        let next = b.shrui(state[0], 1);
        (b.is_nonzero(next), one(next))
    });
    slots.load(b, zero)
}
