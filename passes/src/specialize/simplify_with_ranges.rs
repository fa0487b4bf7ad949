//! Uses the ranges of integers to decide comparisons and to count the rounds of loops.

use kopt_dialects::Build;
use kopt_dialects::arith::{self, Cast, IntBinary, IntPredicate, Overflow};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Dominance, Op, Result, Type, Values, pass};

use crate::analysis::Loops;
use crate::analysis::ranges::{Range, Ranges, width_of};
use crate::analysis::trip_count::{Counted, count_rounds};

/// Simplifies integer code with the least and greatest value that each integer can have.
///
/// It expects `cf` control flow. It decides comparisons, such as those of bounds checks; marks arithmetic
/// that cannot wrap; makes signed operations on natural numbers unsigned; and gives a constant count to a
/// loop that has the same number of rounds wherever it starts, as a grid-stride loop may.
#[pass("simplify-with-ranges", on = Functions)]
pub struct SimplifyWithRanges {}

enum Change {
    Decide(bool),
    Promise(Overflow),
    Unsign(IntBinary),
    ExtendWithZeros,
}

impl Pass for SimplifyWithRanges {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        ir.erase_unreachable_blocks();
        let dominance = cx.analysis::<Dominance>(ir);
        let loops = cx.analysis::<Loops>(ir);
        let ranges = Ranges::new(ir, &dominance);
        let counted: Vec<_> = loops
            .iter()
            .filter_map(|id| count_rounds(ir, &ranges, &dominance, &loops, id))
            .filter(|counted| counted.start_varies)
            .collect();
        let ops = ir.blocks(ir.root_region()).flat_map(|block| ir.ops(block));
        let changes: Vec<_> = ops.filter_map(|op| Some((op, change(ir, &ranges, op)?))).collect();
        cx.count("num-counted-loops", counted.len());
        counted.iter().for_each(|counted| add_counter(ir, &loops, counted));
        changes.into_iter().for_each(|(op, change)| apply(&mut Builder::before(ir, op), op, change));
        Ok(())
    }
}

fn change(ir: &Body, ranges: &Ranges<'_>, op: Op) -> Option<Change> {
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
    match kind {
        IntBinary::DivSI if natural => Some(Change::Unsign(IntBinary::DivUI)),
        IntBinary::RemSI if natural => Some(Change::Unsign(IntBinary::RemUI)),
        IntBinary::AddI | IntBinary::SubI | IntBinary::MulI | IntBinary::ShLI => {
            let exact =
                Range::apply(kind, a, b, width).filter(|exact| exact.is_within(Range::of_width(width)))?;
            let promise = if natural && exact.min >= 0 { Overflow::all() } else { Overflow::NSW };
            (!Overflow::of(ir, op).contains(promise)).then_some(Change::Promise(promise))
        }
        _ => None,
    }
}

fn apply(b: &mut Builder, op: Op, change: Change) {
    let operands = Values::from_slice(b.operands(op));
    let ty = b.ty(b.result(op));
    let value = match change {
        Change::Promise(promise) => return (Overflow::of(b, op) | promise).apply(b, op),
        Change::Decide(answer) => b.bool(answer),
        Change::Unsign(kind) => kind.build(b, operands[0], operands[1]),
        Change::ExtendWithZeros => b.zext(operands[0], ty),
    };
    b.replace(op, &[value]);
}

fn add_counter(ir: &mut Body, loops: &Loops, counted: &Counted) {
    let header = loops.header(counted.id);
    let loc = ir.loc(*counted.test);
    let round = ir.add_arg(header, Type::I32, loc);
    for edge in ir.incoming(header).collect::<Vec<_>>() {
        let is_back = loops.contains(counted.id, ir.edge_source(edge));
        let end = ir.edge_op(edge);
        let mut b = Builder::before(ir, end);
        let next = if is_back { b.addi(round, 1) } else { b.zero(Type::I32) };
        let args = [b.edge_args(edge), &[next]].concat();
        b.set_edge_args(edge, &args);
    }
    let predicate = if counted.stays_on_true { IntPredicate::Ult } else { IntPredicate::Uge };
    let test = Builder::before(ir, counted.test).cmpi(predicate, round, counted.rounds);
    ir.replace_uses(ir.result(*counted.test), test);
}
