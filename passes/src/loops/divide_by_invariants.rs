//! Division by an invariant as a multiplication by its reciprocal (Barrett reduction).
//!
//! With `m = (2^N - 1) / d` computed before the loop, `q = mulhi(n, m)` is `n / d` or one less: `n * m / 2^N` falls
//! short of `n / d` by at most `n / 2^N`, which is below 1. One comparison of the remainder corrects it.
//!
//! ```text
//! for (...) n / d     =>     m = ~0 / d; for (...) { q = mulhi(n, m); n - q * d >= d ? q + 1 : q }
//! ```
//!
//! A signed division works on the magnitudes. The reciprocal costs one slow division, so a loop that may be short
//! gets a second version for when it is not.
//!
//! Most 64-bit indices would fit in 32. For those, `mulhi(n + 1, m)` is exact and takes two narrow products: it falls
//! short of `(n + 1) / d` by more than 0, and by less than `2^-32`. So each division first tests its dividend.
//!
//! In 32 bits this would gain little, and `ptxas` 13.0 miscompiles it: it moves the product with `d` inside the `mulhi`.

use kopt_dialects::Build;
use kopt_dialects::arith::{self, IntBinary, IntPredicate};
use kopt_dialects::num;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Code, Diagnostic, Dominance, Op, Result, Type, Value, Values, pass};
use rustc_hash::FxHashMap;

use super::canonicalize_loops;
use super::cloning::{can_copy, version};
use super::guard::Guard;
use crate::analysis::{CountedLoop, Evolution, LoopId};

/// Replaces 64-bit divisions and remainders in an innermost counted loop, whose divisor the loop does not change, by
/// multiplications with a reciprocal that is computed before it.
///
/// It expects `cf` control flow with invariants hoisted. Constant divisors are left to the code generator.
#[pass("divide-by-invariants", on = Functions)]
pub struct DivideByInvariants {
    /// The least trip count that pays for the reciprocal.
    #[option(default = 16u32)]
    pub min_trip_count: u32,
    /// The most ops of a loop that gets a second version.
    #[option(default = 400usize)]
    pub threshold: usize,
}

struct Plan {
    counted: CountedLoop,
    divisions: Vec<Op>,
    may_be_short: bool,
}

impl Pass for DivideByInvariants {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        if !ir.walk().any(|op| is_division(ir, op)) || !canonicalize_loops(ir, cx) {
            return Ok(());
        }
        let evolution = cx.analysis::<Evolution>(ir);
        let dominance = cx.analysis::<Dominance>(ir);
        let loops = evolution.loops();
        let plans: Vec<_> =
            loops.innermost().filter_map(|id| self.plan(ir, &evolution, &dominance, id)).collect();
        let mut conditions = Vec::new();
        for Plan { counted, .. } in plans.iter().filter(|plan| plan.may_be_short) {
            let mut guard = Guard::new(ir, &evolution, counted.id);
            let count = guard.back_edge_count(counted);
            guard.require_order(IntPredicate::Sge, count, self.min_trip_count.into());
            conditions.push((counted.id, guard.finish()));
        }
        version(ir, loops, &conditions);
        for plan in plans {
            let message = "this division multiplies by a reciprocal that is computed before the loop";
            cx.emit(Diagnostic::remark(ir.loc(plan.divisions[0]), message).with_code(Code::Optimized));
            cx.count("replaced divisions", plan.divisions.len());
            let mut reciprocals = FxHashMap::default();
            for op in plan.divisions {
                let is_signed = matches!(ir.family(op), Some(IntBinary::DivSI | IntBinary::RemSI));
                let divisor = ir.operands(op)[1];
                let reciprocal = reciprocals.entry((divisor, is_signed)).or_insert_with(|| {
                    Reciprocal::new(
                        &mut Builder::before(ir, ir.edge_op(plan.counted.entry)),
                        divisor,
                        is_signed,
                    )
                });
                reciprocal.replace(&mut Builder::before(ir, op), op);
            }
        }
        Ok(())
    }
}

impl DivideByInvariants {
    fn plan(&self, ir: &Body, evolution: &Evolution, dominance: &Dominance, id: LoopId) -> Option<Plan> {
        let loops = evolution.loops();
        let counted = *evolution.ranges().counting_tests(loops.header(id)).first()?;
        let ops = loops.ops(ir, id);
        let is_wanted = |&op: &Op| {
            is_division(ir, op)
                && loops.is_invariant(ir, id, ir.operands(op)[1])
                && !loops.is_invariant(ir, id, ir.operands(op)[0])
                && dominance.dominates(ir.block_of(op), ir.edge_source(counted.back))
        };
        let divisions: Vec<Op> = ops.iter().copied().filter(is_wanted).collect();
        let count = counted.back_edge_count(ir, evolution.ranges());
        let least = i128::from(self.min_trip_count);
        let may_be_short = count.is_none_or(|count| count.min < least);
        let can_version = ops.len() <= self.threshold
            && ops.iter().all(|&op| can_copy(ir, op))
            && Guard::can_follow(ir, evolution, id, &counted, &counted.variable);
        let may_be_long = count.is_none_or(|count| count.max >= least);
        (!divisions.is_empty() && may_be_long && (can_version || !may_be_short)).then_some(Plan {
            counted,
            divisions,
            may_be_short,
        })
    }
}

fn is_division(ir: &Body, op: Op) -> bool {
    matches!(ir.family(op), Some(IntBinary::DivSI | IntBinary::DivUI | IntBinary::RemSI | IntBinary::RemUI))
        && ir.ty(ir.result(op)) == Type::I64
        && ir.constant(ir.operands(op)[1]).is_none()
}

struct Reciprocal {
    /// For a signed divisor, all ones if it is negative, and otherwise 0.
    sign: Option<Value>,
    magnitude: Value,
    multiplier: Value,
    /// The dividends below this, read as unsigned, take the short way.
    small: Value,
}

impl Reciprocal {
    /// The loop may never divide, so a divisor of 0 or poison must do no harm here.
    fn new(b: &mut Builder, divisor: Value, is_signed: bool) -> Self {
        let divisor = num::Freeze::build(b, divisor);
        let sign = is_signed.then(|| sign_of(b, divisor));
        let magnitude = with_sign(b, divisor, sign);
        let magnitude = b.maxui(magnitude, 1);
        let limit = b.int(Type::I64, u32::MAX.into());
        let small = sign.map_or(limit, |sign| {
            let is_natural = b.not(sign);
            b.andi(limit, is_natural)
        });
        Self { sign, magnitude, multiplier: b.divui(-1, magnitude), small }
    }

    fn replace(&self, b: &mut Builder, op: Op) {
        let wants_quotient = matches!(b.family(op), Some(IntBinary::DivSI | IntBinary::DivUI));
        let dividend = b.operands(op)[0];
        // To divide poison is no fault, but to branch on it is.
        let dividend = num::Freeze::build(b, dividend);
        let is_small = b.cmpi(IntPredicate::Ult, dividend, self.small);
        let result = b.if_else(
            is_small,
            &[Type::I64],
            |b| Values::from_slice(&[self.divide_small(b, dividend, wants_quotient)]),
            |b| Values::from_slice(&[self.divide(b, dividend, wants_quotient)]),
        );
        b.replace(op, &result);
    }

    fn divide_small(&self, b: &mut Builder, dividend: Value, wants_quotient: bool) -> Value {
        let dividend = b.zext(dividend, Type::I32);
        let next = b.addi(dividend, 1);
        let next = b.zext(next, Type::I64);
        let halves = [b.andi(self.multiplier, i64::from(u32::MAX)), b.shrui(self.multiplier, 32)];
        let [low, high] = halves.map(|half| b.muli(half, next));
        let carry = b.shrui(low, 32);
        let sum = b.addi(high, carry);
        let quotient = b.shrui(sum, 32);
        if wants_quotient {
            return quotient;
        }
        let [quotient, divisor] = [quotient, self.magnitude].map(|wide| b.zext(wide, Type::I32));
        let covered = b.muli(quotient, divisor);
        let remainder = b.subi(dividend, covered);
        b.zext(remainder, Type::I64)
    }

    fn divide(&self, b: &mut Builder, dividend: Value, wants_quotient: bool) -> Value {
        let sign = self.sign.map(|_| sign_of(b, dividend));
        let magnitude = with_sign(b, dividend, sign);
        let [_, estimate] = arith::MulUIExtended::build(b, magnitude, self.multiplier);
        let covered = b.muli(estimate, self.magnitude);
        let rest = b.subi(magnitude, covered);
        let is_short = b.cmpi(IntPredicate::Uge, rest, self.magnitude);
        if wants_quotient {
            let more = b.addi(estimate, 1);
            let quotient = b.select(is_short, more, estimate);
            let sign = sign.zip(self.sign).map(|(ours, theirs)| b.xori(ours, theirs));
            with_sign(b, quotient, sign)
        } else {
            let excess = b.select(is_short, self.magnitude, 0);
            let remainder = b.subi(rest, excess);
            with_sign(b, remainder, sign)
        }
    }
}

fn sign_of(b: &mut Builder, value: Value) -> Value {
    let width = b.ty(value).int_width().expect("an integer");
    b.shrsi(value, i64::from(width) - 1)
}

/// `value`, negated if `sign` is all ones.
fn with_sign(b: &mut Builder, value: Value, sign: Option<Value>) -> Value {
    sign.map_or(value, |sign| {
        let flipped = b.xori(value, sign);
        b.subi(flipped, sign)
    })
}
