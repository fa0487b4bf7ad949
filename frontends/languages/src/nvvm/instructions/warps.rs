//! The instructions that take a warp to have 32 lanes. In a subgroup of 64, each half is a warp.
//!
//! A `.sync` instruction waits for the lanes of its mask that have not exited, wherever they are. So it becomes
//! subgroup ops `among` that mask alone, and never asks which lanes happen to be active.

use kopt_dialects::arith::{FloatBinary, IntPredicate};
use kopt_dialects::gpu::{self, ReduceKind};
use kopt_dialects::math::{IntUnary, Unary};
use kopt_dialects::subgroup::{self, ShuffleMode, VoteKind};
use kopt_dialects::{Build, debug};
use kopt_ir::{Builder, Code, Type, Value, Values};
use kopt_ptx::Opcode;

use super::{Data, Instruction, Operands};
use crate::Call;
use crate::numbers::floats::ordering_zeros;
use crate::nvvm::chip;

pub(super) const LANES: u32 = 32;
const WORD: Type = Type::I32;

pub(super) fn lookup(c: &Call, opcode: &mut Opcode, _: &Operands) -> Option<Instruction> {
    let is_before = |first_chip| chip(c).is_some_and(|chip| chip < first_chip);
    if opcode.name() == "activemask" {
        return opcode.take("b32").then(|| of_warp([], |c, warps, []| [warps.present(c, None)]).plain());
    }
    // The instructions from before `.sync` have no mask, and work on the active lanes.
    let has_mask = opcode.take("sync");
    Some(match opcode.name() {
        "shfl" => {
            let mode = opcode
                .take_with(|word| ShuffleMode::from_keyword(if word == "bfly" { "xor" } else { word }))?;
            opcode.take("b32").then_some(())?;
            masked([WORD; 3], has_mask, move |c, warps, mask, args| warps.shuffle(c, mode, mask, args))
                .plain()
        }
        "vote" => {
            opcode.take_one_of(&["pred", "b32"])?;
            let vote: fn(Warps, &mut Builder, Value, Option<Value>) -> Value =
                match opcode.take_one_of(&["ballot", "any", "all", "uni"])? {
                    "ballot" => Warps::ballot,
                    "any" => |warps, b, holds, mask| warps.vote(b, VoteKind::Any, holds, mask),
                    "all" => |warps, b, holds, mask| warps.vote(b, VoteKind::All, holds, mask),
                    _ => Warps::agree,
                };
            masked([Type::I1], has_mask, move |c, warps, mask, [holds]| [vote(warps, c, holds, mask)]).plain()
        }
        _ if !has_mask => return None,
        "bar" if opcode.take("warp") => of_warp([WORD], |c, warps, [mask]| {
            let members = warps.members(c, Some(mask));
            subgroup::Barrier::build(c, members);
            []
        })
        .plain(),
        "match" => {
            let ty = Data::take_scalar_int(c, opcode)?.ty;
            if opcode.take_one_of(&["any", "all"])? == "any" {
                of_warp([ty, WORD], |c, warps, [value, mask]| [warps.matching(c, mask, value)])
            } else {
                of_warp([ty, WORD], |c, warps, [value, mask]| warps.all_matching(c, mask, value))
            }
        }
        "elect" => of_warp([WORD], |c, warps, [mask]| {
            let present = warps.present(c, Some(mask));
            let leader = IntUnary::Cttz.build(c, present);
            let lane = warps.lane(c);
            [leader, c.cmpi(IntPredicate::Eq, lane, leader)]
        })
        .plain_if(is_before(90)),
        "redux" => {
            let data = Data::take(c, opcode).filter(|data| data.ty.scalar_width() == Some(32))?;
            let kind = reduction(opcode, data)?;
            let by_magnitude = data.ty.is_float() && opcode.take("abs");
            of_warp([data.ty, WORD], move |c, warps, [value, mask]| {
                let value = if by_magnitude { Unary::AbsF.build(c, value) } else { value };
                [warps.reduce(c, kind, value, mask)]
            })
            .plain_if(is_before(if data.ty.is_float() { 100 } else { 80 }))
        }
        _ => return None,
    })
}

/// `%laneid` and `%lanemask_*`.
pub(super) fn special(name: &str) -> Option<Instruction> {
    // Each mask is a pattern shifted to the lane, or the complement of one.
    let (pattern, is_complement) = match name {
        "laneid" => return Some(of_warp([], |c, warps, []| [warps.lane(c)]).plain()),
        "lanemask_eq" => (1, false),
        "lanemask_ge" => (-1, false),
        "lanemask_gt" => (-2, false),
        "lanemask_lt" => (-1, true),
        "lanemask_le" => (-2, true),
        _ => return None,
    };
    let mask = of_warp([], move |c, warps, []| {
        let lane = warps.lane(c);
        let mask = c.shli(pattern, lane);
        [if is_complement { c.not(mask) } else { mask }]
    });
    Some(mask.plain())
}

fn reduction(opcode: &mut Opcode, data: Data) -> Option<ReduceKind> {
    use ReduceKind::*;
    let kinds = if !data.ty.is_float() {
        if data.signed { [MinSI, MaxSI] } else { [MinUI, MaxUI] }
    } else if opcode.take("NaN") {
        [MinimumF, MaximumF]
    } else {
        [MinNumF, MaxNumF]
    };
    opcode.take_with(|word| match word {
        "min" => Some(kinds[0]),
        "max" => Some(kinds[1]),
        "add" | "and" | "or" | "xor" if data.ty.is_int() => ReduceKind::from_keyword(word),
        _ => None,
    })
}

fn of_warp<const N: usize, const M: usize>(
    sources: [Type; N],
    code: impl Fn(&mut Call, Warps, [Value; N]) -> [Value; M] + 'static,
) -> Instruction {
    Instruction::new(sources, move |c, args| {
        let warps = Warps::of(c);
        code(c, warps, args)
    })
}

/// An instruction that has a mask after its other `sources`, or none.
fn masked<const N: usize, const M: usize>(
    sources: [Type; N],
    has_mask: bool,
    code: impl Fn(&mut Call, Warps, Option<Value>, [Value; N]) -> [Value; M] + 'static,
) -> Instruction {
    Instruction::listed(sources.into_iter().chain(has_mask.then_some(WORD)), M, move |c, args| {
        let (&args, mask) = args.split_first_chunk().expect("a value for each source");
        let warps = Warps::of(c);
        Values::from_slice(&code(c, warps, mask.first().copied(), args))
    })
}

/// How warps lie in the target's subgroups.
#[derive(Clone, Copy)]
pub(super) struct Warps {
    are_halves: bool,
}

impl Warps {
    /// Asks the target of `c` for warps, and builds a refusal if its subgroups are too small.
    pub(super) fn of(c: &mut Call) -> Self {
        c.prefer_subgroup_size(LANES);
        let size = c.target.and_then(|target| target.subgroup_size).unwrap_or(LANES);
        if size < LANES {
            let message =
                format!("the kernel uses warps of {LANES} lanes, but the target's subgroup size is {size}");
            debug::unsupported(
                c,
                Code::MissingFeature,
                &message,
                Some("compile with --subgroup-size=32"),
                &[],
            );
        }
        Self { are_halves: size > LANES }
    }

    fn subgroup_lane(b: &mut Builder) -> Value {
        let lane = gpu::LaneId::build(b);
        b.zext(lane, Type::I32)
    }

    pub(super) fn lane(self, b: &mut Builder) -> Value {
        let lane = Self::subgroup_lane(b);
        if self.are_halves { b.andi(lane, i64::from(LANES) - 1) } else { lane }
    }

    /// The subgroup's lane that is the warp's first, as a `ty`, unless it is 0 everywhere.
    fn start(self, b: &mut Builder, ty: Type) -> Option<Value> {
        let lane = self.are_halves.then(|| Self::subgroup_lane(b))?;
        let start = b.andi(lane, i64::from(LANES));
        Some(b.zext(start, ty))
    }

    pub(super) fn members(self, b: &mut Builder, mask: Option<Value>) -> Option<Value> {
        let mask = b.zext(mask?, Type::I64);
        Some(self.start(b, Type::I64).map_or(mask, |start| b.shli(mask, start)))
    }

    fn ballot(self, b: &mut Builder, condition: Value, mask: Option<Value>) -> Value {
        let members = self.members(b, mask);
        let all = subgroup::Ballot::build(b, condition, members);
        let own = self.start(b, Type::I64).map_or(all, |start| b.shrui(all, start));
        b.zext(own, WORD)
    }

    /// The lanes of `mask` that exist and have not exited; without one, the active lanes.
    fn present(self, b: &mut Builder, mask: Option<Value>) -> Value {
        let always = b.bool(true);
        self.ballot(b, always, mask)
    }

    fn vote(self, b: &mut Builder, kind: VoteKind, condition: Value, mask: Option<Value>) -> Value {
        // The other half of the subgroup must not count.
        let mask = mask.unwrap_or_else(|| self.present(b, None));
        let members = self.members(b, Some(mask));
        subgroup::Vote::build(b, kind, condition, members)
    }

    fn agree(self, b: &mut Builder, condition: Value, mask: Option<Value>) -> Value {
        let [any, all] = [VoteKind::Any, VoteKind::All].map(|kind| self.vote(b, kind, condition, mask));
        b.cmpi(IntPredicate::Eq, any, all)
    }

    pub(super) fn read_lane(self, b: &mut Builder, mask: Option<Value>, value: Value, lane: Value) -> Value {
        let members = self.members(b, mask);
        let lane = self.start(b, WORD).map_or(lane, |start| b.ori(start, lane));
        subgroup::Shuffle::build(b, ShuffleMode::Index, value, lane, members)
    }

    /// `shfl.sync`, and whether the lane was in range. The last argument packs the mask of the bits that
    /// number a segment above the last lane in one. A lane out of range gets its own value.
    fn shuffle(
        self,
        b: &mut Builder,
        mode: ShuffleMode,
        mask: Option<Value>,
        args: [Value; 3],
    ) -> [Value; 2] {
        let [value, operand, packed] = args;
        let lane = self.lane(b);
        let operand = b.andi(operand, 31);
        let segment = b.shrui(packed, 8);
        let segment = b.andi(segment, 31);
        let clamp = b.andi(packed, 31);
        let first = b.andi(lane, segment);
        let within = b.not(segment);
        let last = b.andi(clamp, within);
        let limit = b.ori(first, last);
        let source = match mode {
            ShuffleMode::Up => b.subi(lane, operand),
            ShuffleMode::Down => b.addi(lane, operand),
            ShuffleMode::Xor => b.xori(lane, operand),
            ShuffleMode::Index => {
                let index = b.andi(operand, within);
                b.ori(first, index)
            }
        };
        let is_inside = b.cmpi(
            if mode == ShuffleMode::Up { IntPredicate::Sge } else { IntPredicate::Sle },
            source,
            limit,
        );
        let read = if mode == ShuffleMode::Index {
            self.read_lane(b, mask, value, source)
        } else {
            let members = self.members(b, mask);
            subgroup::Shuffle::build(b, mode, value, operand, members)
        };
        [b.select(is_inside, read, value), is_inside]
    }

    /// Folds `step` over the lanes that are `present`. It gets the state, a lane and that lane's `value`.
    fn fold(
        self,
        b: &mut Builder,
        [mask, present]: [Value; 2],
        value: Value,
        initial: Value,
        step: impl FnOnce(&mut Builder, [Value; 3]) -> Value,
    ) -> Value {
        b.do_while(&[present, initial], |b, state| {
            let lane = IntUnary::Cttz.build(b, state[0]);
            let other = self.read_lane(b, Some(mask), value, lane);
            let below = b.subi(state[0], 1);
            let rest = b.andi(state[0], below);
            let next = step(b, [state[1], lane, other]);
            (b.cmpi(IntPredicate::Ne, rest, 0), Values::from_slice(&[rest, next]))
        })[1]
    }

    /// The lanes that hold the same `value`.
    fn matching(self, b: &mut Builder, mask: Value, value: Value) -> Value {
        let present = self.present(b, Some(mask));
        let none = b.int(WORD, 0);
        self.fold(b, [mask, present], value, none, |b, [found, lane, other]| {
            let is_same = b.cmpi(IntPredicate::Eq, other, value);
            let bit = b.zext(is_same, WORD);
            let bit = b.shli(bit, lane);
            b.ori(found, bit)
        })
    }

    /// The lanes of `mask` if they all hold the same `value`, or else none; and whether they do.
    fn all_matching(self, b: &mut Builder, mask: Value, value: Value) -> [Value; 2] {
        let present = self.present(b, Some(mask));
        let first = IntUnary::Cttz.build(b, present);
        let other = self.read_lane(b, Some(mask), value, first);
        let is_same = b.cmpi(IntPredicate::Eq, other, value);
        let are_same = self.vote(b, VoteKind::All, is_same, Some(mask));
        [b.select(are_same, present, 0), are_same]
    }

    /// A butterfly if the whole warp is there, and else a walk over the lanes that are.
    fn reduce(self, b: &mut Builder, kind: ReduceKind, value: Value, mask: Value) -> Value {
        let combine = |b: &mut Builder, x, y| match kind {
            ReduceKind::MinNumF => ordering_zeros(b, FloatBinary::MinNumF, x, y),
            ReduceKind::MaxNumF => ordering_zeros(b, FloatBinary::MaxNumF, x, y),
            _ => kind.combining().combine(b, x, y),
        };
        let present = self.present(b, Some(mask));
        let butterfly = |b: &mut Builder| {
            let members = self.members(b, Some(mask));
            let sum = (0..LANES.ilog2()).fold(value, |sum, step| {
                let distance = b.int(WORD, 1 << step);
                let other = subgroup::Shuffle::build(b, ShuffleMode::Xor, sum, distance, members);
                combine(b, sum, other)
            });
            Values::from_elem(sum, 1)
        };
        let walk = |b: &mut Builder| {
            // Taking the lane's own value twice changes only a sum or an exclusive or.
            let initial =
                if matches!(kind, ReduceKind::Add | ReduceKind::Xor) { b.int(WORD, 0) } else { value };
            let sum =
                self.fold(b, [mask, present], value, initial, |b, [sum, _, other]| combine(b, sum, other));
            Values::from_elem(sum, 1)
        };
        let ty = b.ty(value);
        let is_whole = b.cmpi(IntPredicate::Eq, present, -1);
        b.if_else(is_whole, &[ty], butterfly, walk)[0]
    }
}
