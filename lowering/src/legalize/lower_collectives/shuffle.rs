//! Ops that read another lane's value, and votes.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::math::IntUnary;
use kopt_dialects::subgroup::{self, ShuffleMode};
use kopt_dialects::target::{Feature, Target};
use kopt_dialects::{Build, gpu};
use kopt_ir::{Builder, Op, Type, Value, Values};
use smallvec::smallvec;

use crate::idioms::{source_lane, vote_by_ballot};
use crate::legalize::emit::{Emit, one, width_of};

pub(super) fn lower(b: &mut Builder, op: Op, target: &Target) -> Option<Values> {
    if let Some(shuffle) = b.cast::<gpu::Shuffle>(op) {
        Some(lower_gpu_shuffle(b, shuffle))
    } else if let Some(rotate) = b.cast::<gpu::Rotate>(op) {
        Some(lower_rotate(b, rotate))
    } else if let Some(broadcast) = b.cast::<gpu::SubgroupBroadcast>(op) {
        let members = active_lanes(b);
        let value = broadcast.value(b);
        let lane = broadcast.lane(b).unwrap_or_else(|| first_lane(b, members));
        Some(one(subgroup::Shuffle::build(b, ShuffleMode::Index, value, lane, Some(members))))
    } else if let Some(shuffle) = b.cast::<subgroup::Shuffle>(op) {
        legalize_shuffle(b, shuffle, target).map(one)
    } else if target.has(Feature::SubgroupVote) {
        None
    } else {
        b.cast(op).map(|vote| one(vote_by_ballot(b, vote, subgroup::Ballot::build)))
    }
}

/// A subgroup id or size as an `i32`.
pub(super) fn read_id(b: &mut Builder, id: gpu::SubgroupId) -> Value {
    let op = b.build_plain(id.def(), &[], &[Type::INDEX]);
    b.zext(b.result(op), Type::I32)
}

pub(super) fn subgroup_size(b: &mut Builder, target: &Target) -> Value {
    match target.subgroup_size {
        Some(size) => b.int(Type::I32, size.into()),
        None => read_id(b, gpu::SubgroupId::SubgroupSize),
    }
}

/// The mask of the lanes that reach this place together.
pub(super) fn active_lanes(b: &mut Builder) -> Value {
    let always = b.bool(true);
    subgroup::Ballot::build(b, always, None)
}

/// The mask of the first `count` lanes, for a count from 1 to 64.
pub(super) fn first_lanes(b: &mut Builder, count: Value) -> Value {
    if let Some(count @ 1..=64) = b.const_u64(count) {
        return b.int(Type::I64, (u64::MAX >> (64 - count)) as i64);
    }
    let count = b.zext(count, Type::I64);
    let missing = b.subi(64, count);
    b.shrui(-1, missing)
}

pub(super) fn first_lane(b: &mut Builder, mask: Value) -> Value {
    let lane = IntUnary::Cttz.build(b, mask);
    b.zext(lane, Type::I32)
}

/// Where there is no lane to read, the result is the own value, as on NVIDIA's hardware.
fn lower_gpu_shuffle(b: &mut Builder, shuffle: gpu::Shuffle) -> Values {
    let value = shuffle.value(b);
    let offset = shuffle.offset(b);
    let width = shuffle.width(b);
    let mode = match shuffle.mode(b) {
        gpu::ShuffleMode::Xor => ShuffleMode::Xor,
        gpu::ShuffleMode::Up => ShuffleMode::Up,
        gpu::ShuffleMode::Down => ShuffleMode::Down,
        gpu::ShuffleMode::Index => ShuffleMode::Index,
    };
    let members = first_lanes(b, width);
    let other = subgroup::Shuffle::build(b, mode, value, offset, Some(members));
    let stays_inside = |(offset, width): (u64, u64)| offset < width && width.is_power_of_two();
    if mode == ShuffleMode::Xor && b.const_u64(offset).zip(b.const_u64(width)).is_some_and(stays_inside) {
        return smallvec![other, b.bool(true)];
    }
    let source = source_lane(b, mode, offset);
    let is_valid = b.cmpi(IntPredicate::Ult, source, width);
    smallvec![b.select(is_valid, other, value), is_valid]
}

fn lower_rotate(b: &mut Builder, rotate: gpu::Rotate) -> Values {
    let value = rotate.value(b);
    let offset = i64::from(rotate.offset(b));
    let width = i64::from(rotate.width(b));
    let own = read_id(b, gpu::SubgroupId::LaneId);
    let ahead = b.addi(own, offset);
    let ring = b.andi(own, -width);
    let within = b.andi(ahead, width - 1);
    let source = b.ori(ring, within);
    smallvec![
        subgroup::Shuffle::build(b, ShuffleMode::Index, value, source, None),
        b.cmpi(IntPredicate::Ult, own, width)
    ]
}

/// Makes a shuffle one by index if the target lacks its mode, and moves any type in words.
fn legalize_shuffle(b: &mut Builder, shuffle: subgroup::Shuffle, target: &Target) -> Option<Value> {
    let mode = shuffle.mode(b);
    let value = shuffle.value(b);
    let operand = shuffle.operand(b);
    let members = shuffle.members(b);
    if matches!(mode, ShuffleMode::Up | ShuffleMode::Down) && !target.has(Feature::SubgroupShuffleRelative) {
        let source = source_lane(b, mode, operand);
        let size = subgroup_size(b, target);
        let last = b.subi(size, 1);
        let lane = b.andi(source, last);
        return Some(subgroup::Shuffle::build(b, ShuffleMode::Index, value, lane, members));
    }
    let ty = b.ty(value);
    if ty == Type::I32 {
        return None;
    }
    let bits = b.to_bits(value);
    let positions = 0..width_of(b, bits);
    let shuffle_word = |position: u32| {
        let word = b.field(bits, position.into(), Type::I32);
        subgroup::Shuffle::build(b, mode, word, operand, members)
    };
    let words: Values = positions.step_by(32).map(shuffle_word).collect();
    let bits = b.concatenate(&words, Type::int(32 * words.len() as u32));
    Some(b.bits_as(bits, ty))
}
