//! Uses the ranges of integers to decide comparisons and to count the rounds of loops.

use kopt_dialects::arith::{self, Cast, IntBinary, IntPredicate, Overflow};
use kopt_dialects::{Build, cf};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Def, Dominance, Op, Result, Type, Value, Values, pass};

use super::ranges::{Range, Ranges, width_of};
use crate::analysis::{LoopId, Loops};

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

/// A test that keeps a loop going for exactly so many rounds.
struct Counted {
    id: LoopId,
    test: arith::CmpI,
    /// Whether the loop goes on when the test holds.
    stays_on_true: bool,
    rounds: i64,
}

impl Pass for SimplifyWithRanges {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        ir.erase_unreachable_blocks();
        let (dominance, loops) = (cx.analysis::<Dominance>(ir), cx.analysis::<Loops>(ir));
        let ranges = Ranges::new(ir, &dominance);
        let counted: Vec<_> =
            loops.iter().filter_map(|id| count_rounds(ir, &ranges, &dominance, &loops, id)).collect();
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
    let (kind, a, b, width) = (ir.family(op)?, operand(0)?, operand(1)?, width_of(ir, ir.result(op))?);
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
    let (operands, ty) = (Values::from_slice(b.operands(op)), b.ty(b.result(op)));
    let value = match change {
        Change::Promise(promise) => return (Overflow::of(b, op) | promise).apply(b, op),
        Change::Decide(answer) => b.bool(answer),
        Change::Unsign(kind) => kind.build(b, operands[0], operands[1]),
        Change::ExtendWithZeros => b.zext(operands[0], ty),
    };
    b.replace(op, &[value]);
}

/// Finds the test `i < n` of a loop where `i` goes up by a constant, and where the number of rounds is the
/// same for every start and end that `i` can have.
fn count_rounds(
    ir: &Body,
    ranges: &Ranges<'_>,
    dominance: &Dominance,
    loops: &Loops,
    id: LoopId,
) -> Option<Counted> {
    let (&[back], &[entry]) = (&loops.back_edges(ir, id)[..], &loops.entry_edges(ir, id)[..]) else {
        return None;
    };
    let (header, latch) = (loops.header(id), ir.edge_source(back));
    let tests =
        std::iter::successors(Some(latch), |&block| dominance.parent(block).filter(|_| block != header));
    tests.filter(|&block| loops.loop_of(block) == Some(id)).find_map(|block| {
        let branch = ir.cast::<cf::CondBr>(ir.terminator(block))?;
        let [stays_on_true, stays_on_false] =
            [0, 1].map(|side| loops.contains(id, ir.successors(block)[side]));
        let test = ir.def::<arith::CmpI>(branch.condition(ir)).filter(|_| stays_on_true != stays_on_false)?;
        let predicate = if stays_on_true { test.predicate(ir) } else { test.predicate(ir).inverse() };
        let (tested, end) = (test.lhs(ir), ranges.of(ir, test.rhs(ir))?);

        let (counter, ahead) = added_constant(ir, tested).unwrap_or((tested, 0));
        let Def::Arg(owner, position) = ir.origin(counter) else { return None };
        let (stepped, step) =
            added_constant(ir, *ir.edge_args(back).get(position).filter(|_| owner == header)?)?;
        let start = ranges.along(ir, entry, position)?;
        let fits = end.max.max(start.max) + step + ahead <= Range::of_width(width_of(ir, counter)?).max;
        let is_below = matches!(predicate, IntPredicate::Slt | IntPredicate::Ult);
        // A loop from one constant start needs no second counter.
        if !(is_below
            && fits
            && stepped == counter
            && start.min >= 0
            && start.min < start.max
            && end.min >= 0)
        {
            return None;
        }
        let rounds = |start: i128, end: i128| ((end - start - ahead).max(0) + step - 1) / step;
        let rounds = Some(rounds(start.min, end.max)).filter(|&most| most == rounds(start.max, end.min))?;
        Some(Counted { id, test, stays_on_true, rounds: i32::try_from(rounds).ok()?.into() })
    })
}

/// `x` and `c`, if `value` is `x + c` for a positive constant.
fn added_constant(ir: &Body, value: Value) -> Option<(Value, i128)> {
    let add = ir.def::<arith::AddI>(value)?;
    Some((add.lhs(ir), ir.const_i64(add.rhs(ir)).filter(|&step| step > 0)?.into()))
}

fn add_counter(ir: &mut Body, loops: &Loops, counted: &Counted) {
    let (header, loc) = (loops.header(counted.id), ir.loc(*counted.test));
    let round = ir.add_arg(header, Type::I32, loc);
    for edge in ir.incoming(header).collect::<Vec<_>>() {
        let (is_back, end) = (loops.contains(counted.id, ir.edge_source(edge)), ir.edge_op(edge));
        let mut b = Builder::before(ir, end);
        let next = if is_back { b.addi(round, 1) } else { b.zero(Type::I32) };
        let args = [b.edge_args(edge), &[next]].concat();
        b.set_edge_args(edge, &args);
    }
    let predicate = if counted.stays_on_true { IntPredicate::Ult } else { IntPredicate::Uge };
    let test = Builder::before(ir, counted.test).cmpi(predicate, round, counted.rounds);
    ir.replace_uses(ir.result(*counted.test), test);
}
