//! Uses the ranges of integers to decide comparisons and to find trip counts.

use kopt_dialects::Build;
use kopt_dialects::arith::{self, Cast, IntBinary, IntPredicate, Overflow};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Op, Result, Values, pass};

use crate::analysis::{CountedLoop, Evolution, Range, Ranges, width_of};
use crate::loops::test_against_constant;

/// Simplifies integer code with the least and greatest value that each integer can have.
///
/// It expects `cf` control flow. It decides comparisons, such as those of bounds checks, clamps and
/// wrap-arounds; marks arithmetic that cannot wrap; makes signed operations on natural numbers unsigned; and gives a
/// constant bound to a loop that has the same trip count wherever it starts, as a grid-stride loop may.
#[pass("simplify-with-ranges", on = Functions)]
pub struct SimplifyWithRanges {}

enum Change {
    Decide(bool),
    Flag(Overflow),
    Unsign(IntBinary),
    ExtendWithZeros,
    /// The result is the operand at this position, less a constant.
    Forward(usize, i64),
    Constant(i64),
}

impl Pass for SimplifyWithRanges {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        ir.erase_unreachable_blocks();
        let evolution = cx.analysis::<Evolution>(ir);
        let ranges = evolution.ranges();
        let constant = ranges.loops().iter().filter_map(|id| CountedLoop::constant(ir, ranges, id));
        let start_varies =
            |counted: &CountedLoop| ranges.of(ir, counted.start(ir)).is_some_and(|it| it.min < it.max);
        let counted: Vec<_> = constant
            .filter(|(counted, _)| start_varies(counted))
            .map(|(counted, trip_count)| (counted, trip_count - u64::from(counted.tests_last(ir))))
            .filter(|&(_, passes)| passes < i32::MAX as u64)
            .collect();
        let ops = ir.blocks(ir.root_region()).flat_map(|block| ir.ops(block));
        let changes: Vec<_> = ops
            .filter_map(|op| Some((op, by_forms(ir, &evolution, op).or_else(|| by_ranges(ir, ranges, op))?)))
            .collect();
        cx.count("num-counted-loops", counted.len());
        counted.iter().for_each(|(counted, passes)| test_against_constant(ir, counted, *passes as i64));
        changes.into_iter().for_each(|(op, change)| apply(&mut Builder::before(ir, op), op, change));
        Ok(())
    }
}

/// Decides `op` where the unknown parts of its operands cancel, as in `x + 1 > x - 1`.
fn by_forms(ir: &Body, evolution: &Evolution, op: Op) -> Option<Change> {
    let Some(compare) = ir.cast::<arith::CmpI>(op) else {
        width_of(ir, ir.cast::<arith::SubI>(op)?.result(ir))?;
        return evolution.form(ir, ir.result(op)).linear.as_constant().map(Change::Constant);
    };
    let sides = [compare.lhs(ir), compare.rhs(ir)];
    let [lhs, rhs] = sides.map(|side| evolution.ranges().at(ir, side, ir.block_of(op)));
    let predicate = compare.predicate(ir);
    let is_unsigned = !predicate.is_signed() && !matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
    if lhs?.union(rhs?).min < 0 && is_unsigned {
        return None;
    }
    let [lhs, rhs] = sides.map(|side| evolution.exact(ir, side));
    Some(Change::Decide(predicate.accepts(lhs.plus(&rhs, -1)?.as_constant()?.cmp(&0))))
}

fn by_ranges(ir: &Body, ranges: &Ranges, op: Op) -> Option<Change> {
    let operand = |position: usize| ranges.at(ir, ir.operands(op)[position], ir.block_of(op));
    if let Some(compare) = ir.cast::<arith::CmpI>(op) {
        return Range::compare(compare.predicate(ir), operand(0)?, operand(1)?).map(Change::Decide);
    } else if ir.family(op) == Some(Cast::ExtSI) {
        return (operand(0)?.min >= 0).then_some(Change::ExtendWithZeros);
    }
    let kind = ir.family(op)?;
    let a = operand(0)?;
    let b = operand(1)?;
    let width = width_of(ir, ir.result(op))?;
    let natural = a.min >= 0 && b.min >= 0;
    let extreme = |predicate| {
        let position =
            [(a, b), (b, a)].iter().position(|&(a, b)| Range::compare(predicate, a, b) == Some(true));
        Some(Change::Forward(position?, 0))
    };
    let quotient = a.quotient(b);
    match kind {
        IntBinary::MinSI => extreme(IntPredicate::Sle),
        IntBinary::MinUI => extreme(IntPredicate::Ule),
        IntBinary::MaxSI => extreme(IntPredicate::Sge),
        IntBinary::MaxUI => extreme(IntPredicate::Uge),
        IntBinary::DivSI | IntBinary::DivUI if let Some(quotient) = quotient => {
            Some(Change::Constant(quotient as i64))
        }
        IntBinary::RemSI | IntBinary::RemUI if let Some(quotient) = quotient => {
            Some(Change::Forward(0, (quotient * b.min) as i64))
        }
        IntBinary::DivSI if natural => Some(Change::Unsign(IntBinary::DivUI)),
        IntBinary::RemSI if natural => Some(Change::Unsign(IntBinary::RemUI)),
        IntBinary::AddI | IntBinary::SubI | IntBinary::MulI | IntBinary::ShLI => {
            let exact =
                Range::apply(kind, a, b, width).filter(|exact| exact.is_within(Range::of_width(width)))?;
            let flags = if natural && exact.min >= 0 { Overflow::all() } else { Overflow::NSW };
            (!Overflow::of(ir, op).contains(flags)).then_some(Change::Flag(flags))
        }
        _ => None,
    }
}

fn apply(b: &mut Builder, op: Op, change: Change) {
    let operands = Values::from_slice(b.operands(op));
    let ty = b.ty(b.result(op));
    let value = match change {
        Change::Flag(flags) => return (Overflow::of(b, op) | flags).apply(b, op),
        Change::Forward(position, 0) => operands[position],
        Change::Forward(position, less) => b.subi(operands[position], less),
        Change::Constant(value) => b.int(ty, value),
        Change::Decide(answer) => b.bool(answer),
        Change::Unsign(kind) => kind.build(b, operands[0], operands[1]),
        Change::ExtendWithZeros => b.zext(operands[0], ty),
    };
    b.replace(op, &[value]);
}
