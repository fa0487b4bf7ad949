//! Linear function test replacement, for the [signed exit tests](super::exit_tests) that `ptxas` gets wrong.
//!
//! The first value that fails the test is computed before the loop, in unsigned arithmetic, and the loop runs until
//! it is reached:
//!
//! ```text
//! for (int i = start; i < end; i += 3)       int last = start < end ? start + ((end - start - 1u) / 3 + 1) * 3 : start;
//!     body(i);                               for (int i = start; i != last; i += 3)
//!                                                body(i);
//! ```
//!
//! `ptxas` unrolls that as much, and correctly. An unsigned twin of the variable would be right too, but LLVM's
//! strength reduction merges the two, and then `ptxas` sees no counted loop.

use kopt_dialects::arith::{IntPredicate, Overflow};
use kopt_dialects::gpu::GridId;
use kopt_dialects::{Build, cf};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Builder, Dominance, Op, Point, Result, Type, Value, pass};
use kopt_passes::analysis::{Aliases, CountedLoop, Location, Loops, Ranges};

use super::exit_tests::ExitTest;

/// The most ops that are moved to make the end of one loop invariant.
const MAX_HOISTED_OPS: usize = 32;

/// Ends a counted loop by a test for equality, where its signed induction variable may start more than half its
/// type's range from its end. It expects `cf` control flow.
#[pass("replace-signed-exits", on = Functions)]
pub struct ReplaceSignedExits {
    /// The most work-items that a workgroup can have. With it, loops that start at a work-item's id are left alone.
    pub max_block_items: Option<i64>,
}

impl Pass for ReplaceSignedExits {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let loops = cx.analysis::<Loops>(ir);
        let tests = ExitTest::all(ir, &loops);
        if tests.iter().any(|test| test.compare.predicate(ir).is_signed()) {
            self.bound_ids(ir);
        }
        let dominance = cx.analysis::<Dominance>(ir);
        let exposed: Vec<_> =
            tests.iter().filter(|test| test.may_overflow(ir, &loops, &cx.analysis::<Ranges>(ir))).collect();
        let plan = |test: &&ExitTest| Some((test.id, plan_hoist(ir, &loops, &cx.analysis(ir), test)?));
        for (id, (ops, point)) in exposed.iter().filter_map(plan).collect::<Vec<_>>() {
            for op in ops {
                // Another test may have needed it too.
                if loops.contains(id, ir.block_of(op)) {
                    ir.insert(op, point);
                }
            }
        }
        let counted = exposed.iter().filter_map(|test| {
            let mut all = CountedLoop::all(ir, &dominance, &loops, test.id).into_iter();
            all.find(|counted| counted.test == test.compare && has_last_value(ir, &loops, counted))
        });
        for counted in counted.collect::<Vec<_>>() {
            replace_test(ir, &counted);
        }
        Ok(())
    }
}

impl ReplaceSignedExits {
    fn bound_ids(&self, ir: &mut Body) {
        let Some(most) = self.max_block_items else { return };
        for op in ir.all_ops() {
            let is_local = matches!(GridId::of(ir, op), Some((GridId::ThreadId | GridId::BlockDim, _)));
            if is_local && ir.named_attr(op, "upper_bound").is_none() {
                ir.set_named_attr(op, "upper_bound", Some(Attr::int(ir, Type::INDEX, most)));
            }
        }
    }
}

/// The ops that compute the end of `test` anew in each iteration, as in `i < rows[r + 1]`, if they can move out of
/// the loop. Each comes after its operands. The point is where they go.
fn plan_hoist(ir: &Body, loops: &Loops, aliases: &Aliases, test: &ExitTest) -> Option<(Vec<Op>, Point)> {
    let header = loops.header(test.id);
    let entry = ir.terminator(loops.preheader(ir, test.id)?);
    let can_move = |op| match Location::of_plain_access(ir, op) {
        // The header runs at least once.
        Some((place, _)) if ir.block_of(op) == header && ir.is_removable(op) => {
            !loops.ops(ir, test.id).into_iter().any(|other| aliases.may_write(ir, other)(&place))
        }
        _ => ir.is_speculatable(op) && !ir.is_convergent(op),
    };
    let mut ops = Vec::new();
    let mut pending = vec![test.end(ir)];
    while let Some(value) = pending.pop() {
        if !loops.is_invariant(ir, test.id, value) {
            let op = ir.defining_op(value).filter(|&op| ops.len() < MAX_HOISTED_OPS && can_move(op))?;
            ops.push(op);
            pending.extend(ir.operands(op));
        }
    }
    ops.reverse();
    Some((ops, Point::Before(entry)))
}

/// The operand of the test that moves.
fn tested(ir: &Body, counted: &CountedLoop) -> Value {
    let lhs = counted.test.lhs(ir);
    if lhs == counted.bound { counted.test.rhs(ir) } else { lhs }
}

/// Whether one value can stand for the test, also where the variable would wrap before it fails.
fn has_last_value(ir: &Body, loops: &Loops, counted: &CountedLoop) -> bool {
    let is_flagged =
        |value| ir.defining_op(value).is_none_or(|op| Overflow::of(ir, op).contains(Overflow::NSW));
    let cannot_wrap = is_flagged(counted.variable.next) && is_flagged(tested(ir, counted));
    match counted.variable.step.unsigned_abs() {
        // `i <= end` may hold for every `i`, and then only another exit can end the loop.
        1 => !counted.includes_bound() || cannot_wrap && loops.exit_edges(ir, counted.id).len() == 1,
        stride => stride.is_power_of_two() || cannot_wrap,
    }
}

fn replace_test(ir: &mut Body, counted: &CountedLoop) {
    let start = counted.start(ir);
    let entry = ir.edge_op(counted.entry);
    let b = &mut Builder::before(ir, entry);
    b.loc = b.loc(*counted.test);
    let last = last_value(b, counted, start);
    let branch: cf::CondBr = b.cast(b.edge_op(counted.stay)).expect("the branch of a counted loop");
    let tested = tested(b, counted);
    let predicate = if branch.on_true(b) == counted.stay { IntPredicate::Ne } else { IntPredicate::Eq };
    let b = &mut Builder::before(ir, *branch);
    let condition = b.cmpi(predicate, tested, last);
    b.set_operand(*branch, 0, condition);
    if b.is_dead(*counted.test) {
        b.erase(*counted.test);
    }
}

/// The first value for which the test fails, or one that is never tested if there is none.
fn last_value(b: &mut Builder, counted: &CountedLoop, start: Value) -> Value {
    let step = counted.variable.step;
    // A constant may stand inside the loop.
    let end = b.const_i64(counted.bound).map_or(counted.bound, |end| b.int(b.ty(start), end));
    let first = b.addi(start, counted.ahead);
    let distance = if step > 0 { b.subi(end, first) } else { b.subi(first, end) };
    let passing = b.subi(distance, i64::from(!counted.includes_bound()));
    let steps = b.divui(passing, step.wrapping_abs());
    let steps = b.addi(steps, 1);
    let travel = b.muli(steps, step);
    let mut last = b.addi(first, travel);
    if step.unsigned_abs() > 1 && step.unsigned_abs().is_power_of_two() {
        // If the variable wraps, it repeats its values, none of which is one more than another.
        let wraps = b.cmpi(counted.predicate, last, end);
        let wraps = b.zext(wraps, b.ty(last));
        last = b.addi(last, wraps);
    }
    let is_entered = b.cmpi(counted.predicate, first, end);
    b.select(is_entered, last, first)
}
