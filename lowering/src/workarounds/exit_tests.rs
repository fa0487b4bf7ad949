//! The exit tests that `ptxas` 13 gets wrong when it unrolls a loop.
//!
//! For `i < end` and a constant step it runs four iterations at a time while `end - i` exceeds three steps, and then
//! at most three more. That is wrong in two ways:
//!
//! - A signed `end - i` overflows if the two are more than half their type's range apart. A loop from -2,000,000,000
//!   to 2,000,000,000 ends at once, and a `do` loop that starts far past its end goes on.
//! - If `i` steps over `end` and wraps around, the loop ends although `i < end` still holds.
//!
//! Tests for equality, and tests in fewer than 32 bits, are right.

use kopt_dialects::arith::{self, Cast, IntBinary, IntPredicate, Overflow};
use kopt_dialects::gpu::{self, GridId};
use kopt_dialects::launch;
use kopt_ir::{Body, Def, Op, Traits, Type, Value, Values};
use kopt_passes::analysis::{LoopId, Loops, Range, Ranges, width_of};
use smallvec::SmallVec;

/// How many ops back a step is followed.
const DEPTH: u32 = 6;
/// How many values one search may visit.
const FUEL: u32 = 64;

/// A comparison by order that may end a loop, and of which one operand moves by what may be a constant step.
pub(super) struct ExitTest {
    pub id: LoopId,
    pub compare: arith::CmpI,
    /// Which operand moves.
    side: usize,
    /// That operand.
    tested: Affine,
    /// The induction variable's next value along each back edge, in the order of [`Loops::back_edges`].
    nexts: SmallVec<[Affine; 1]>,
}

/// An integer that follows from an argument of a loop's header by sums, products and casts.
struct Affine {
    /// Which argument.
    position: usize,
    /// The ops from there, each with the operand that it takes from the one before.
    path: SmallVec<[(Op, usize); 2]>,
}

impl Affine {
    /// Where paths join, the longest counts: a structurized loop passes its variable on unchanged when it ends.
    fn of(ir: &Body, loops: &Loops, id: LoopId, value: Value, fuel: &mut u32) -> Option<Self> {
        *fuel = fuel.checked_sub(1)?;
        if let Def::Arg(block, position) = ir.origin(value) {
            if block == loops.header(id) {
                return Some(Self { position, path: SmallVec::new() });
            }
            let is_join = loops.loop_of(block) == Some(id);
            let incoming = is_join.then(|| ir.incoming(block)).into_iter().flatten().take(FUEL as usize);
            let arms =
                incoming.filter_map(|edge| Self::of(ir, loops, id, ir.edge_args(edge)[position], fuel));
            return arms.max_by_key(|arm| arm.path.len());
        }
        let op = ir.defining_op(value).filter(|&op| loops.contains(id, ir.block_of(op)))?;
        let sides = match (ir.family(op), ir.family(op)) {
            (
                Some(IntBinary::AddI | IntBinary::SubI | IntBinary::MulI | IntBinary::OrI | IntBinary::XOrI),
                _,
            ) => 2,
            (Some(IntBinary::ShLI), _) | (_, Some(Cast::ExtSI | Cast::ExtUI | Cast::TruncI)) => 1,
            _ => return None,
        };
        (0..sides).find_map(|side| {
            let mut affine = Self::of(ir, loops, id, ir.operands(op)[side], fuel)?;
            affine.path.push((op, side));
            Some(affine)
        })
    }

    /// Whether it is the argument plus or minus other values.
    fn is_sum(&self, ir: &Body) -> bool {
        let adds = |&(op, side): &(Op, usize)| {
            matches!((ir.family(op), side), (Some(IntBinary::AddI), _) | (Some(IntBinary::SubI), 0))
        };
        self.path.iter().all(adds)
    }

    /// What is added to the argument, if that is a constant.
    fn offset(&self, ir: &Body) -> Option<i128> {
        self.path.iter().map(|&(op, side)| added_constant(ir, op, side)).sum()
    }
}

/// What `op` adds to its operand `side`, if that is a constant.
fn added_constant(ir: &Body, op: Op, side: usize) -> Option<i128> {
    let sign = match (ir.family(op)?, side) {
        (IntBinary::AddI, _) => 1,
        (IntBinary::SubI, 0) => -1,
        _ => return None,
    };
    Some(sign * i128::from(ir.const_i64(ir.operands(op)[1 - side])?))
}

impl ExitTest {
    /// All in the function `ir`.
    pub(super) fn all(ir: &Body, loops: &Loops) -> Vec<Self> {
        let of = |compare: arith::CmpI| {
            let id = loops.loop_of(ir.block_of(*compare))?;
            let is_order = !matches!(compare.predicate(ir), IntPredicate::Eq | IntPredicate::Ne);
            let is_counted = width_of(ir, compare.lhs(ir))? >= 32;
            if !is_order || !is_counted || !may_end(ir, loops, id, compare.result(ir), &mut { FUEL }) {
                return None;
            }
            (0..2).find_map(|side| Self::with_moving(ir, loops, id, compare, side))
        };
        ir.find_all().into_iter().filter_map(of).collect()
    }

    fn with_moving(ir: &Body, loops: &Loops, id: LoopId, compare: arith::CmpI, side: usize) -> Option<Self> {
        let tested = Affine::of(ir, loops, id, ir.operands(*compare)[side], &mut { FUEL })?;
        let next_along = |back| {
            let next = Affine::of(ir, loops, id, ir.edge_args(back)[tested.position], &mut { FUEL })?;
            (next.position == tested.position && next.is_sum(ir)).then_some(next)
        };
        let nexts = loops.back_edges(ir, id).into_iter().map(next_along).collect::<Option<_>>()?;
        Some(Self { id, compare, side, tested, nexts })
    }

    /// The induction variable's step, if it is one constant.
    pub(super) fn step(&self, ir: &Body) -> Option<i128> {
        let step = self.nexts[0].offset(ir)?;
        self.nexts.iter().all(|next| next.offset(ir) == Some(step)).then_some(step)
    }

    /// The other operand.
    pub(super) fn end(&self, ir: &Body) -> Value {
        ir.operands(*self.compare)[1 - self.side]
    }

    /// Every signed integer of the comparison's width.
    pub(super) fn whole(&self, ir: &Body) -> Range {
        Range::of_width(width_of(ir, self.end(ir)).expect("a counted width"))
    }

    /// Whether the test is signed, and its operands may at first be too far apart for their difference.
    pub(super) fn may_overflow(&self, ir: &Body, loops: &Loops, ranges: &Ranges) -> bool {
        let predicate = self.compare.predicate(ir);
        if !predicate.is_signed() {
            return false;
        }
        let whole = self.whole(ir);
        loops.entry_edges(ir, self.id).into_iter().any(|entry| {
            let known = |value| ranges.on_edge(ir, entry, value);
            let is_open = |&(op, side): &(Op, usize)| {
                let term = ir.operands(op)[1 - side];
                varies_at_run_time(ir, term, DEPTH) && known(term).and_then(Range::single).is_none()
            };
            if self.nexts.iter().all(|next| next.path.iter().any(is_open)) {
                return false;
            }
            // LLVM may test the variable before or after a constant is added.
            let first = match self.tested.offset(ir).zip(ranges.along(ir, entry, self.tested.position)) {
                Some((offset, start)) if Some(offset) == self.step(ir) => start,
                Some((offset, start)) => start.union(start.plus(Range::exactly(offset))),
                None => ranges.of(ir, ir.operands(*self.compare)[self.side]).unwrap_or(whole),
            };
            let mut end = known(self.end(ir)).unwrap_or(whole);
            if end.single().is_some() && predicate.accepts(std::cmp::Ordering::Equal) {
                // LLVM makes the comparison strict.
                end = end.plus(Range { min: -1, max: 1 });
            }
            let step = if self.tested.is_sum(ir) { self.step(ir) } else { None };
            let ahead =
                end.plus(first.scaled(-1)).scaled(if step.is_some_and(|step| step < 0) { -1 } else { 1 });
            // A loop that tests first is not entered from past its end.
            let is_guarded = step.is_some() && self.is_at_top(ir, loops);
            ahead.max > whole.max || ahead.min < whole.min && !is_guarded
        })
    }

    /// Whether the loop's header does nothing but test.
    fn is_at_top(&self, ir: &Body, loops: &Loops) -> bool {
        let header = loops.header(self.id);
        let only_tests = |op: Op| {
            let is_local = |result| ir.users(result).all(|user| ir.block_of(user) == header);
            op == ir.terminator(header) || ir.is_removable(op) && ir.results(op).iter().all(is_local)
        };
        ir.block_of(*self.compare) == header
            && !ir.successors(header).contains(&header)
            && ir.ops(header).all(only_tests)
    }

    /// Whether the variable may step over the end, wrap around, and still come to an end later. With a step that is
    /// a power of two it would take the same values again.
    pub(super) fn may_wrap(&self, ir: &Body, ranges: &Ranges) -> bool {
        let Some(step) = self.step(ir) else { return false };
        let is_signed = self.compare.predicate(ir).is_signed();
        let flag = if is_signed { Overflow::NSW } else { Overflow::NUW };
        let mut steps = self.nexts.iter().flat_map(|next| &next.path);
        if step.unsigned_abs().is_power_of_two() || steps.all(|&(op, _)| Overflow::of(ir, op).contains(flag))
        {
            return false;
        }
        let whole = self.whole(ir);
        let end = ranges.of(ir, self.end(ir)).unwrap_or(whole);
        let last = end.plus(Range::exactly(step - step.signum()));
        let never_negative = |value| ranges.of(ir, value).is_some_and(|range| range.min >= 0);
        match is_signed {
            true => !last.is_within(whole),
            // Unsigned numbers wrap where signed ones pass zero.
            false if step > 0 => end.min < 0 && !never_negative(ir.operands(*self.compare)[self.side]),
            false => last.min < 0,
        }
    }
}

/// Whether `value` may decide that the loop `id` ends: at once, or by way of flags, which LLVM's jump threading
/// removes. Where that takes too long to tell, it may.
fn may_end(ir: &Body, loops: &Loops, id: LoopId, value: Value, fuel: &mut u32) -> bool {
    let Some(left) = fuel.checked_sub(1) else { return true };
    *fuel = left;
    let leaves = |branch| ir.targets(branch).iter().any(|&target| !loops.contains(id, target));
    ir.uses(value).any(|operand| {
        let user = ir.user(operand);
        let mut decided = Values::new();
        if let Some(arg) = ir.receiving_arg(operand) {
            decided.push(arg);
        } else if ir.has(user, Traits::TERMINATOR) {
            if leaves(user) {
                return true;
            }
            let branches = ir.targets(user).iter().map(|&arm| ir.terminator(arm)).chain([user]);
            let passed = branches.flat_map(|branch| ir.operand_uses(branch));
            let flags = passed.filter(|&flag| ir.const_int(ir.used_value(flag)).is_some());
            decided.extend(flags.filter_map(|flag| ir.receiving_arg(flag)));
        } else {
            decided.extend(ir.results(user).iter().filter(|&result| ir.ty(result) == Type::I1));
        }
        // A number that goes to a header is a variable, and only a truth value is a flag there.
        let is_own = |block| loops.loop_of(block) == Some(id) && loops.header(id) != block;
        decided.into_iter().any(|next| {
            let stays = ir.defining_op(next).is_some() || ir.defining_block(next).is_some_and(is_own);
            (stays || ir.ty(next) == Type::I1 && ir.defining_block(next) == Some(loops.header(id)))
                && may_end(ir, loops, id, next, fuel)
        })
    })
}

/// Whether `value` depends on the launch, so that no optimization can make it a constant.
fn varies_at_run_time(ir: &Body, value: Value, depth: u32) -> bool {
    let Some(op) = ir.defining_op(value) else {
        return ir.defining_block(value) == ir.entry() && gpu::is_kernel(ir, ir.root());
    };
    if let Some((id, _)) = GridId::of(ir, op) {
        let is_fixed = ir.attr(ir.root(), launch::BLOCK_SIZE).is_some();
        return id == GridId::GridDim || id == GridId::BlockDim && !is_fixed;
    }
    let is_arithmetic = ir.family::<Cast>(op).is_some()
        || matches!(
            ir.family(op),
            Some(IntBinary::AddI | IntBinary::MulI | IntBinary::ShLI | IntBinary::ShRUI)
        );
    is_arithmetic
        && depth > 0
        && ir.operands(op).iter().any(|&operand| varies_at_run_time(ir, operand, depth - 1))
}
