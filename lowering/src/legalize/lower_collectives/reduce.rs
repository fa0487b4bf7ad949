//! Reductions over a subgroup, by shuffles, and over a workgroup, through workgroup memory.
//!
//! None needs a neutral element, since a region gives none: a lane that does not exist is never read.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::gpu::{self, ReduceKind, SubgroupId};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::subgroup::{self, ShuffleMode};
use kopt_dialects::target::{Feature, Target};
use kopt_dialects::{Build, launch};
use kopt_ir::{Builder, Mapping, Point, Region, Type, Value, Values};
use smallvec::smallvec;

use super::shuffle::{active_lanes, first_lane, first_lanes, read_id, subgroup_size};
use crate::cooperation::items::{MAX_ITEMS, item_count, item_number};
use crate::legalize::emit::{Emit, one};
use crate::legalize::routines::{Routine, Routines};

/// The values that a reduction without subgroups keeps in workgroup memory, whatever the size of the workgroup.
const TREE_LEAVES: i64 = 256;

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

/// A reduction of `value` over each cluster: the lanes whose numbers differ only in the bits from `stride` up to `end`.
#[derive(Clone, Copy)]
struct Reduction {
    combiner: Combiner,
    value: Value,
    stride: i64,
    end: Value,
}

pub(super) fn over_subgroup(b: &mut Builder, op: gpu::SubgroupReduce, target: &Target) -> Value {
    let stride = i64::from(op.cluster_stride(b).unwrap_or(1));
    let end = match op.cluster_size(b) {
        Some(size) => b.int(Type::I32, i64::from(size) * stride),
        None => subgroup_size(b, target),
    };
    let reduction = Reduction { combiner: Combiner::Kind(op.kind(b)), value: op.value(b), stride, end };
    if op.uniform(b) { reduction.over_all_lanes(b, target) } else { reduction.over_active_lanes(b, target) }
}

impl Reduction {
    /// For lanes that all take part, though the last subgroup of a workgroup may be partial. It has no branch that
    /// differs between work-items.
    fn over_all_lanes(self, b: &mut Builder, target: &Target) -> Value {
        let size = subgroup_size(b, target);
        if has_whole_subgroups(b, target) {
            return self.over_whole_subgroup(b, size);
        }
        let total = workgroup_size(b);
        let last_lane = b.subi(size, 1);
        let left_over = b.andi(total, last_lane);
        let are_whole = b.is_zero(left_over);
        let ty = b.ty(self.value);
        let partial = |b: &mut Builder| {
            // Unlike a ballot, this also counts lanes that the hardware has not brought back together yet.
            let index = read_id(b, SubgroupId::SubgroupIndex);
            let before = b.muli(index, size);
            let rest = b.subi(total, before);
            let count = b.minui(rest, size);
            one(self.over_first_lanes(b, count))
        };
        b.if_else(are_whole, &[ty], |b| one(self.over_whole_subgroup(b, size)), partial)[0]
    }

    /// A butterfly where the whole subgroup takes part, and else a walk over the lanes that do.
    fn over_active_lanes(self, b: &mut Builder, target: &Target) -> Value {
        let size = subgroup_size(b, target);
        let members = active_lanes(b);
        let all = first_lanes(b, size);
        let is_whole = b.cmpi(IntPredicate::Eq, members, all);
        let ty = b.ty(self.value);
        b.if_else(is_whole, &[ty], |b| one(self.over_whole_subgroup(b, size)), |b| one(self.walk(b, members)))
            [0]
    }

    fn over_whole_subgroup(self, b: &mut Builder, size: Value) -> Value {
        let members = first_lanes(b, size);
        self.butterfly(b, |b, own, distance| {
            let other = subgroup::Shuffle::build(b, ShuffleMode::Xor, own, distance, Some(members));
            self.combiner.build(b, own, other)
        })
    }

    /// Before each step of a butterfly, the lanes of a block all hold its result. So where a lane's partner does not
    /// exist, the first of the partner's block will do; and if that does not exist either, the block is empty.
    fn over_first_lanes(self, b: &mut Builder, count: Value) -> Value {
        let members = first_lanes(b, count);
        let lane = read_id(b, SubgroupId::LaneId);
        self.butterfly(b, |b, own, distance| {
            let partner = b.xori(lane, distance);
            let reduced_bits = b.subi(distance, self.stride);
            let other_bits = b.not(reduced_bits);
            let first = b.andi(partner, other_bits);
            let exists = b.cmpi(IntPredicate::Ult, first, count);
            let source = b.select(exists, first, lane);
            let other = subgroup::Shuffle::build(b, ShuffleMode::Index, own, source, Some(members));
            let ty = b.ty(own);
            b.if_else(exists, &[ty], |b| one(self.combiner.build(b, own, other)), |_| one(own))[0]
        })
    }

    /// Applies `step` to the value so far, for each distance between the lanes of a cluster.
    fn butterfly(self, b: &mut Builder, step: impl Fn(&mut Builder, Value, Value) -> Value) -> Value {
        if let Some(end) = b.const_i64(self.end) {
            let distances = std::iter::successors(Some(self.stride), |distance| Some(2 * distance));
            return distances.take_while(|&distance| distance < end).fold(self.value, |own, distance| {
                let distance = b.int(Type::I32, distance);
                step(b, own, distance)
            });
        }
        let first = b.int(Type::I32, self.stride);
        let has_steps = b.cmpi(IntPredicate::Ult, first, self.end);
        let ty = b.ty(self.value);
        let steps = |b: &mut Builder| {
            let state = b.do_while(&[self.value, first], |b, state| {
                let sum = step(b, state[0], state[1]);
                let next = b.shli(state[1], 1);
                (b.cmpi(IntPredicate::Ult, next, self.end), smallvec![sum, next])
            });
            one(state[0])
        };
        b.if_else(has_steps, &[ty], steps, |_| one(self.value))[0]
    }

    /// Every lane reads each of the `members` in turn, and combines those of its cluster in that order.
    fn walk(self, b: &mut Builder, members: Value) -> Value {
        let Self { combiner, value, stride, end } = self;
        let own = read_id(b, SubgroupId::LaneId);
        let ty = b.ty(value);
        let varying_bits = b.subi(end, stride);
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
}

/// Whether the function is a kernel whose workgroups are known to be a multiple of the subgroup size.
fn has_whole_subgroups(b: &Builder, target: &Target) -> bool {
    let sizes = b.attr(b.root(), launch::BLOCK_SIZE).and_then(|sizes| sizes.as_dense_array(b));
    let total = sizes.map(|sizes| sizes.iter().fold(1i64, |total, &size| total.wrapping_mul(size)));
    total.zip(target.subgroup_size).is_some_and(|(total, size)| total % i64::from(size) == 0)
}

fn workgroup_size(b: &mut Builder) -> Value {
    let count = item_count(b);
    b.zext(count, Type::I32)
}

/// An array in workgroup memory. All reductions of its size share it, so each ends with a barrier.
#[derive(Clone, Copy)]
struct Scratch {
    start: Value,
    ty: Type,
    stride: u64,
}

impl Scratch {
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
    let has_shuffles = target.has_native_subgroups()
        && target.has(Feature::SubgroupsInOrder)
        && target.has(Feature::SubgroupShuffle);
    let result = if let (true, Some(size)) = (has_shuffles, target.subgroup_size) {
        let scratch = Scratch::new(b, ty, MAX_ITEMS / u64::from(size), routines);
        by_subgroups(b, combiner, value, scratch, target)
    } else {
        let scratch = Scratch::new(b, ty, TREE_LEAVES as u64, routines);
        by_tree(b, combiner, value, scratch)
    };
    gpu::Barrier::create(b);
    result
}

/// Each subgroup writes its own result, and every work-item combines those.
fn by_subgroups(
    b: &mut Builder,
    combiner: Combiner,
    value: Value,
    scratch: Scratch,
    target: &Target,
) -> Value {
    let end = subgroup_size(b, target);
    let partial = Reduction { combiner, value, stride: 1, end }.over_all_lanes(b, target);
    let lane = read_id(b, SubgroupId::LaneId);
    let index = read_id(b, SubgroupId::SubgroupIndex);
    let is_leader = b.is_zero(lane);
    b.if_then(is_leader, |b| scratch.store(b, index, partial));
    gpu::Barrier::create(b);
    let count = read_id(b, SubgroupId::NumSubgroups);
    let [zero, second] = [0, 1].map(|index| b.int(Type::I32, index));
    let first = scratch.load(b, zero);
    let has_more = b.cmpi(IntPredicate::Ult, second, count);
    let gather = |b: &mut Builder| {
        let state = b.do_while(&[first, second], |b, state| {
            let partial = scratch.load(b, state[1]);
            let next = b.addi(state[1], 1);
            let sum = combiner.build(b, state[0], partial);
            (b.cmpi(IntPredicate::Ult, next, count), smallvec![sum, next])
        });
        one(state[0])
    };
    b.if_else(has_more, &[scratch.ty], gather, |_| one(first))[0]
}

/// The work-items put their values into the array, as many at a time as it holds; then it is halved.
fn by_tree(b: &mut Builder, combiner: Combiner, value: Value, scratch: Scratch) -> Value {
    let id = item_number(b);
    let id = b.zext(id, Type::I32);
    let total = workgroup_size(b);
    let leaf = b.andi(id, TREE_LEAVES - 1);
    let turn = b.andi(id, -TREE_LEAVES);
    let goes_first = b.is_zero(turn);
    b.if_then(goes_first, |b| scratch.store(b, leaf, value));
    gpu::Barrier::create(b);
    let [zero, half, all] = [0, TREE_LEAVES / 2, TREE_LEAVES].map(|count| b.int(Type::I32, count));
    b.for_range(all, total, TREE_LEAVES, |b, current| {
        let has_turn = b.cmpi(IntPredicate::Eq, turn, current);
        b.if_then(has_turn, |b| scratch.combine_into(b, combiner, leaf, value));
        gpu::Barrier::create(b);
    });
    b.do_while(&[half], |b, state| {
        let partner = b.addi(id, state[0]);
        let is_lower = b.cmpi(IntPredicate::Ult, id, state[0]);
        let exists = b.cmpi(IntPredicate::Ult, partner, total);
        let works = b.andi(is_lower, exists);
        b.if_then(works, |b| {
            let other = scratch.load(b, partner);
            scratch.combine_into(b, combiner, id, other);
        });
        gpu::Barrier::create(b);
        let next = b.shrui(state[0], 1);
        (b.is_nonzero(next), one(next))
    });
    scratch.load(b, zero)
}
