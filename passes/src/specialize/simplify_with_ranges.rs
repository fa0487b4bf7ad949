//! Uses the ranges of integers to decide comparisons and to find trip counts.

use kopt_dialects::Build;
use kopt_dialects::arith::{self, Cast, IntBinary, IntPredicate, Overflow};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Op, Result, Type, Values, pass};

use crate::analysis::{CountedLoop, Range, Ranges, width_of};

/// Simplifies integer code with the least and greatest value that each integer can have.
///
/// It expects `cf` control flow. It decides comparisons, such as those of bounds checks, clamps and
/// wrap-arounds; marks arithmetic
/// that cannot wrap; makes signed operations on natural numbers unsigned; and gives a constant bound to a
/// loop that has the same trip count wherever it starts, as a grid-stride loop may.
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
        let ranges = cx.analysis::<Ranges>(ir);
        let constant = ranges.loops().iter().filter_map(|id| CountedLoop::constant(ir, &ranges, id));
        let start_varies =
            |counted: &CountedLoop| ranges.of(ir, counted.start(ir)).is_some_and(|it| it.min < it.max);
        let counted: Vec<_> = constant
            .filter(|(counted, _)| start_varies(counted))
            .map(|(counted, trip_count)| (counted, trip_count - u64::from(counted.tests_last(ir))))
            .filter(|&(_, passes)| passes <= i32::MAX as u64)
            .collect();
        let ops = ir.blocks(ir.root_region()).flat_map(|block| ir.ops(block));
        let changes: Vec<_> = ops.filter_map(|op| Some((op, change(ir, &ranges, op)?))).collect();
        cx.count("num-counted-loops", counted.len());
        counted.iter().for_each(|(counted, passes)| count_from_zero(ir, counted, *passes as i64));
        changes.into_iter().for_each(|(op, change)| apply(&mut Builder::before(ir, op), op, change));
        Ok(())
    }
}

fn change(ir: &Body, ranges: &Ranges, op: Op) -> Option<Change> {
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

/// Gives the loop a new induction variable that starts at 0, and a test that passes so often.
fn count_from_zero(ir: &mut Body, counted: &CountedLoop, passes: i64) {
    let iteration = ir.add_arg(ir.edge_target(counted.back), Type::I32, ir.loc(*counted.test));
    for edge in [counted.entry, counted.back] {
        let mut b = Builder::before(ir, ir.edge_op(edge));
        let next = if edge == counted.back { b.addi(iteration, 1) } else { b.zero(Type::I32) };
        let args = [b.edge_args(edge), &[next]].concat();
        b.set_edge_args(edge, &args);
    }
    let predicate = if ir.edge_position(counted.stay) == 0 { IntPredicate::Ult } else { IntPredicate::Uge };
    let branch = ir.edge_op(counted.stay);
    let test = Builder::before(ir, branch).cmpi(predicate, iteration, passes);
    ir.set_operand(branch, 0, test);
}
