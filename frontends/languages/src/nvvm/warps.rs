//! The intrinsics that take a warp to have 32 lanes. In a subgroup of 64, each half is a warp.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::gpu::{self, ReduceKind};
use kopt_dialects::math::IntUnary;
use kopt_dialects::subgroup::{self, ShuffleMode, VoteKind};
use kopt_dialects::{Build, debug};
use kopt_ir::{Builder, Code, Type, Value, Values};

use crate::rule::{Rule, rule};

pub(super) const LANES: u32 = 32;

/// How warps lie in the target's subgroups.
#[derive(Clone, Copy)]
struct Warps {
    are_halves: bool,
}

/// The rule for `llvm.nvvm.<name>` on a target whose subgroups have `size` lanes.
pub(super) fn lookup(name: &str, size: Option<u32>) -> Option<Rule> {
    let raised = Warps { are_halves: size > Some(LANES) }.lookup(name)?;
    let Some(size) = size.filter(|&size| size < LANES) else { return Some(raised) };
    let message = format!("the kernel uses warps of {LANES} lanes, but the target's subgroup size is {size}");
    Some(rule("*", move |c, _| {
        let results = c.result_types(c.op);
        debug::unsupported(
            c,
            Code::MissingFeature,
            &message,
            Some("compile with --subgroup-size=32"),
            &results,
        )
    }))
}

impl Warps {
    fn lookup(self, name: &str) -> Option<Rule> {
        Some(match name.split('.').collect::<Vec<_>>()[..] {
            ["read", "ptx", "sreg", "laneid"] => rule("", move |c, _| self.lane(c)),
            ["read", "ptx", "sreg", "lanemask", relation] => {
                // Each mask is a pattern shifted to the lane, or the complement of one.
                let masks = [
                    ("eq", 1, false),
                    ("ge", -1, false),
                    ("gt", -2, false),
                    ("lt", -1, true),
                    ("le", -2, true),
                ];
                let (_, pattern, is_complement) = masks.into_iter().find(|mask| mask.0 == relation)?;
                rule("", move |c, _| {
                    let lane = self.lane(c);
                    let mask = c.shli(pattern, lane);
                    if is_complement { c.not(mask) } else { mask }
                })
            }
            ["activemask"] => rule("", move |c, _| {
                let always = c.bool(true);
                self.ballot(c, always, None)
            }),
            ["bar", "warp", "sync"] => rule("w", move |c, x| {
                let members = self.members(c, x[0]);
                subgroup::Barrier::build(c, Some(members));
            }),
            ["vote", "ballot", "sync"] => rule("wb", move |c, x| self.ballot(c, x[1], Some(x[0]))),
            ["vote", "uni", "sync"] => rule("wb", move |c, x| {
                let [any, all] = [VoteKind::Any, VoteKind::All].map(|kind| self.vote(c, kind, x[1], x[0]));
                c.cmpi(IntPredicate::Eq, any, all)
            }),
            ["vote", kind, "sync"] => {
                let kind = VoteKind::from_keyword(kind)?;
                rule("wb", move |c, x| self.vote(c, kind, x[1], x[0]))
            }
            ["shfl", "sync", mode, _] => {
                let mode = ShuffleMode::from_keyword(if mode == "bfly" { "xor" } else { mode })?;
                rule("wTww", move |c, x| self.shuffle(c, mode, x))
            }
            ["match", "any", "sync", _] => rule("wn", move |c, x| self.matching(c, x[0], x[1])),
            ["redux", "sync", kind] => {
                let names = [("min", "minsi"), ("max", "maxsi"), ("umin", "minui"), ("umax", "maxui")];
                let kind = ReduceKind::from_keyword(
                    names.iter().find(|name| name.0 == kind).map_or(kind, |name| name.1),
                )?;
                rule("ww", move |c, x| self.reduce(c, kind, x[0], x[1]))
            }
            _ => return None,
        })
    }

    fn subgroup_lane(b: &mut Builder) -> Value {
        let lane = gpu::LaneId::build(b);
        b.zext(lane, Type::I32)
    }

    fn lane(self, b: &mut Builder) -> Value {
        let lane = Self::subgroup_lane(b);
        if self.are_halves { b.andi(lane, i64::from(LANES) - 1) } else { lane }
    }

    /// The subgroup's lane that is the warp's first, as a `ty`, unless it is 0 everywhere.
    fn start(self, b: &mut Builder, ty: Type) -> Option<Value> {
        let lane = self.are_halves.then(|| Self::subgroup_lane(b))?;
        let start = b.andi(lane, i64::from(LANES));
        Some(b.zext(start, ty))
    }

    fn members(self, b: &mut Builder, mask: Value) -> Value {
        let mask = b.zext(mask, Type::I64);
        self.start(b, Type::I64).map_or(mask, |start| b.shli(mask, start))
    }

    fn ballot(self, b: &mut Builder, condition: Value, mask: Option<Value>) -> Value {
        let members = mask.map(|mask| self.members(b, mask));
        let all = subgroup::Ballot::build(b, condition, members);
        let own = self.start(b, Type::I64).map_or(all, |start| b.shrui(all, start));
        b.zext(own, Type::I32)
    }

    fn vote(self, b: &mut Builder, kind: VoteKind, condition: Value, mask: Value) -> Value {
        let members = self.members(b, mask);
        subgroup::Vote::build(b, kind, condition, Some(members))
    }

    fn read_lane(self, b: &mut Builder, mask: Value, value: Value, lane: Value) -> Value {
        let members = self.members(b, mask);
        let lane = self.start(b, Type::I32).map_or(lane, |start| b.ori(start, lane));
        subgroup::Shuffle::build(b, ShuffleMode::Index, value, lane, Some(members))
    }

    /// `shfl.sync`, and whether the lane was in range. The last argument packs the mask of the bits that
    /// number a segment above the last lane in one. A lane out of range gets its own value.
    fn shuffle(self, b: &mut Builder, mode: ShuffleMode, args: &[Value]) -> Values {
        let &[mask, value, operand, packed] = args else { unreachable!("the pattern has four letters") };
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
            subgroup::Shuffle::build(b, mode, value, operand, Some(members))
        };
        Values::from_slice(&[b.select(is_inside, read, value), is_inside])
    }

    /// Folds `step` over the lanes that run the op, which gets the state, a lane and that lane's `value`.
    fn fold(
        self,
        b: &mut Builder,
        mask: Value,
        value: Value,
        initial: Value,
        step: impl FnOnce(&mut Builder, [Value; 3]) -> Value,
    ) -> Value {
        let always = b.bool(true);
        let present = self.ballot(b, always, Some(mask));
        b.do_while(&[present, initial], |b, state| {
            let lane = IntUnary::Cttz.build(b, state[0]);
            let other = self.read_lane(b, mask, value, lane);
            let below = b.subi(state[0], 1);
            let rest = b.andi(state[0], below);
            let next = step(b, [state[1], lane, other]);
            (b.cmpi(IntPredicate::Ne, rest, 0), Values::from_slice(&[rest, next]))
        })[1]
    }

    /// The lanes that hold the same `value`.
    fn matching(self, b: &mut Builder, mask: Value, value: Value) -> Value {
        let none = b.int(Type::I32, 0);
        self.fold(b, mask, value, none, |b, [found, lane, other]| {
            let is_same = b.cmpi(IntPredicate::Eq, other, value);
            let bit = b.zext(is_same, Type::I32);
            let bit = b.shli(bit, lane);
            b.ori(found, bit)
        })
    }

    fn reduce(self, b: &mut Builder, kind: ReduceKind, value: Value, mask: Value) -> Value {
        if b.const_i64(mask) == Some(-1) {
            let reduce = gpu::SubgroupReduce::create(b, value, kind, false);
            reduce.set_cluster_size(b, self.are_halves.then_some(LANES));
            return reduce.result(b);
        }
        // Taking the lane's own value twice changes only a sum or an exclusive or.
        let initial =
            if matches!(kind, ReduceKind::Add | ReduceKind::Xor) { b.int(Type::I32, 0) } else { value };
        self.fold(b, mask, value, initial, |b, [sum, _, other]| kind.combining().combine(b, sum, other))
    }
}
