//! Counts the rounds of loops whose start and end are known only by their ranges.

use kopt_dialects::arith::{self, IntPredicate};
use kopt_dialects::cf;
use kopt_ir::{Body, Def, Dominance, Value};

use super::ranges::{Range, Ranges, width_of};
use crate::analysis::{LoopId, Loops};

/// A test that keeps a loop going for exactly so many rounds.
pub struct Counted {
    /// The loop.
    pub id: LoopId,
    /// The comparison that ends it.
    pub test: arith::CmpI,
    /// Whether the loop goes on when the test holds.
    pub stays_on_true: bool,
    /// The trip count.
    pub rounds: i64,
    /// Whether its counter has more than one possible start, so that the count is not plain to see.
    pub start_varies: bool,
}

/// Finds the test `i < n` of a loop where `i` goes up by a constant, and where the number of rounds is the
/// same for every start and end that `i` can have.
pub fn count_rounds(
    ir: &Body,
    ranges: &Ranges<'_>,
    dominance: &Dominance,
    loops: &Loops,
    id: LoopId,
) -> Option<Counted> {
    let (&[back], &[entry]) = (&loops.back_edges(ir, id)[..], &loops.entry_edges(ir, id)[..]) else {
        return None;
    };
    let header = loops.header(id);
    let latch = ir.edge_source(back);
    let tests =
        std::iter::successors(Some(latch), |&block| dominance.parent(block).filter(|_| block != header));
    tests.filter(|&block| loops.loop_of(block) == Some(id)).find_map(|block| {
        let branch = ir.cast::<cf::CondBr>(ir.terminator(block))?;
        let [stays_on_true, stays_on_false] =
            [0, 1].map(|side| loops.contains(id, ir.successors(block)[side]));
        let test = ir.def::<arith::CmpI>(branch.condition(ir)).filter(|_| stays_on_true != stays_on_false)?;
        let predicate = if stays_on_true { test.predicate(ir) } else { test.predicate(ir).inverse() };
        let tested = test.lhs(ir);
        let end = ranges.of(ir, test.rhs(ir))?;

        let (counter, ahead) = added_constant(ir, tested).unwrap_or((tested, 0));
        let Def::Arg(owner, position) = ir.origin(counter) else { return None };
        let (stepped, step) =
            added_constant(ir, *ir.edge_args(back).get(position).filter(|_| owner == header)?)?;
        let start = ranges.along(ir, entry, position)?;
        let fits = end.max.max(start.max) + step + ahead <= Range::of_width(width_of(ir, counter)?).max;
        let is_below = matches!(predicate, IntPredicate::Slt | IntPredicate::Ult);
        if !(is_below && fits && stepped == counter && start.min >= 0 && end.min >= 0) {
            return None;
        }
        let rounds = |start: i128, end: i128| ((end - start - ahead).max(0) + step - 1) / step;
        let rounds = Some(rounds(start.min, end.max)).filter(|&most| most == rounds(start.max, end.min))?;
        Some(Counted {
            id,
            test,
            stays_on_true,
            start_varies: start.min < start.max,
            rounds: i32::try_from(rounds).ok()?.into(),
        })
    })
}

/// `x` and `c`, if `value` is `x + c` for a positive constant.
fn added_constant(ir: &Body, value: Value) -> Option<(Value, i128)> {
    let add = ir.def::<arith::AddI>(value)?;
    Some((add.lhs(ir), ir.const_i64(add.rhs(ir)).filter(|&step| step > 0)?.into()))
}
