//! Loop versioning, for range checks whose outcome a test before the loop can foresee.
//!
//! An affine function of induction variables is least and greatest at the ends of their ranges. So one test of
//! those ends stands for all iterations:
//!
//! ```text
//! for (k = 0; k < n; k++)                    if (x >= 0 && x + n - 1 < w)
//!     if (x + k >= 0 && x + k < w)     =>        for (k = 0; k < n; k++) sum += a[x + k];
//!         sum += a[x + k];                   else the loop as it was
//! ```
//!
//! Whoever fails the test runs the unchanged loop, so an exception comes from the same line in the same iteration.

use indexmap::IndexMap;
use kopt_dialects::arith::{self, IntBinary, IntPredicate};
use kopt_dialects::{Build, cf, debug, target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Block, Body, Builder, Code, Diagnostic, Dominance, IdMap, Op, Result, Value, pass};
use rustc_hash::FxHashSet;

use super::canonicalize_loops;
use super::cloning::{can_copy, version};
use super::guard::{Guard, follows_test, is_small};
use crate::analysis::{
    CountedLoop, Evolution, Form, InductionVariable, Linear, LoopId, Loops, doomed_blocks, width_of,
};

/// Gives a nest of loops a second version without its bounds checks and border tests, and a test before it that
/// chooses that version where none of them can fail.
///
/// It expects `cf` control flow with invariants hoisted. It takes comparisons that are affine in the induction
/// variables of counted loops, and that either guard a throw, or skip some work where an induction variable plus an
/// invariant leaves a range. It leaves loops with convergent ops.
#[pass("version-loops", on = Functions)]
pub struct VersionLoops {
    /// The most ops of a nest that is copied.
    #[option(default = 400usize)]
    pub threshold: usize,
}

/// A condition, and the truth that the fast version assumes of it.
type Expectation = (Value, bool);

impl Pass for VersionLoops {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        if !canonicalize_loops(ir, cx) {
            return Ok(());
        }
        let evolution = cx.analysis::<Evolution>(ir);
        let dominance = cx.analysis::<Dominance>(ir);
        let finder = Finder { evolution: &evolution, dominance: &dominance, is_doomed: doomed_blocks(ir) };
        let loops = evolution.loops();
        let copyable = self.copyable_loops(ir, loops);
        let mut nests = IndexMap::new();
        for id in loops.innermost() {
            nests.extend(finder.widest_nest(ir, &copyable, id));
        }
        let outermost =
            |nest: &LoopId| !loops.ancestors(*nest).skip(1).any(|outer| nests.contains_key(&outer));
        let chosen: Vec<_> = nests.iter().filter(|(nest, _)| outermost(nest)).collect();
        if chosen.is_empty() {
            return Ok(());
        }
        let mut conditions = Vec::new();
        for &(&nest, checks) in &chosen {
            let mut guard = Guard::new(ir, &evolution, nest);
            checks.iter().for_each(|check| check.require(&mut guard));
            conditions.push((nest, guard.finish()));
            let message = format!("this loop has a version without {} of its tests", checks.len());
            let loc = ir.loc(ir.terminator(loops.header(nest)));
            cx.emit(Diagnostic::remark(loc, message).with_code(Code::Optimized));
        }
        version(ir, loops, &conditions);
        for &(&nest, checks) in &chosen {
            let jump = ir.edge_op(loops.entry_edges(ir, nest)[0]);
            if checks.iter().any(|check| check.reason == Some(Reason::Border)) {
                hint_short_loops(ir, &evolution, nest);
            }
            for &Check { expectation: (condition, truth), .. } in checks {
                let constant = Builder::before(ir, jump).bool(truth);
                ir.replace_uses_if(condition, constant, |ir, it| {
                    loops.contains(nest, ir.block_of(ir.user(it)))
                });
            }
        }
        cx.count("versioned loops", chosen.len());
        Ok(())
    }
}

impl VersionLoops {
    /// The loops that may get a second version.
    fn copyable_loops(&self, ir: &Body, loops: &Loops) -> FxHashSet<LoopId> {
        let mut copyable = FxHashSet::default();
        for id in loops.iter() {
            if loops.children(id).iter().all(|child| copyable.contains(child)) {
                let ops = loops.ops(ir, id);
                if ops.len() <= self.threshold && ops.iter().all(|&op| can_copy(ir, op)) {
                    copyable.insert(id);
                }
            }
        }
        copyable
    }
}

/// A loop over neighbours is short. Without its tests LLVM would unroll it so far that all its iterations are left to
/// the rolled remainder.
fn hint_short_loops(ir: &mut Body, evolution: &Evolution, nest: LoopId) {
    let loops = evolution.loops();
    for block in loops.blocks(nest) {
        let Some(counted) = evolution.ranges().counting_tests(block).first() else { continue };
        let back = ir.edge_op(counted.back);
        let is_open = ir.constant(counted.bound).is_none() && ir.attr(back, target::UNROLL).is_none();
        if is_open && loops.children(counted.id).is_empty() {
            ir.set_attr(back, target::SHORT_LOOP, Attr::unit(ir));
        }
    }
}

/// An expectation that a guard can foresee.
struct Check {
    expectation: Expectation,
    /// `None` if the condition itself is invariant.
    comparison: Option<Comparison>,
    /// Why it alone is worth a second version, if it is.
    reason: Option<Reason>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    /// It guards a throw.
    Bounds,
    /// It skips what lies beyond a border.
    Border,
}

struct Comparison {
    predicate: IntPredicate,
    width: u32,
    sides: [Form; 2],
    difference: Linear,
    /// The induction variables in the sides, and whether the comparison comes after their loop's test.
    variables: Vec<(InductionVariable, CountedLoop, bool)>,
}

impl Check {
    fn require(&self, guard: &mut Guard) {
        let (condition, truth) = self.expectation;
        let Some(comparison) = &self.comparison else {
            let frozen = guard.frozen(condition);
            return guard.require_order(IntPredicate::Eq, frozen, truth.into());
        };
        let &Comparison { predicate, width, ref sides, ref difference, .. } = comparison;
        let is_unsigned = predicate != IntPredicate::Ne && !predicate.is_signed();
        for side in sides {
            let [least, greatest] = comparison.extremes(guard, &side.linear);
            if !side.is_exact {
                guard.require_fit(least, width);
                guard.require_fit(greatest, width);
            }
            if is_unsigned {
                guard.require_order(IntPredicate::Sge, least, 0);
            }
        }
        let [least, greatest] = comparison.extremes(guard, difference);
        let margin = i64::from(!predicate.accepts(std::cmp::Ordering::Equal));
        let below = guard.b.cmpi(IntPredicate::Sle, greatest, -margin);
        let above = guard.b.cmpi(IntPredicate::Sge, least, margin);
        let holds = match predicate {
            IntPredicate::Ne => guard.b.ori(below, above),
            _ if predicate.accepts(std::cmp::Ordering::Less) => below,
            _ => above,
        };
        guard.require(holds);
    }
}

impl Comparison {
    /// The least and the greatest value of `linear` over all iterations.
    fn extremes(&self, guard: &mut Guard, linear: &Linear) -> [Value; 2] {
        [false, true].map(|wants_greatest| {
            guard.sum(linear, |guard, symbol, coefficient| {
                let Some((variable, counted, follows)) =
                    self.variables.iter().find(|it| it.0.value == symbol)
                else {
                    return guard.input(symbol);
                };
                let rises = (coefficient > 0) == (variable.step > 0);
                guard.ends(counted, variable, *follows)[usize::from(rises == wants_greatest)]
            })
        })
    }
}

struct Finder<'a> {
    evolution: &'a Evolution,
    dominance: &'a Dominance,
    is_doomed: IdMap<Block, bool>,
}

impl Finder<'_> {
    /// The outermost loop before which all that can be foreseen before `innermost` still can, and its checks.
    fn widest_nest(
        &self,
        ir: &Body,
        copyable: &FxHashSet<LoopId>,
        innermost: LoopId,
    ) -> Option<(LoopId, Vec<Check>)> {
        let loops = self.evolution.loops();
        let mut widest: Option<(LoopId, Vec<Check>)> = None;
        for nest in loops.ancestors(innermost).take_while(|nest| copyable.contains(nest)) {
            let checks = self.checks(ir, nest, &loops.ops(ir, nest));
            let is_kept = |old: &Check| checks.iter().any(|new| new.expectation == old.expectation);
            if !widest.iter().flat_map(|(_, old)| old).filter(|old| old.comparison.is_some()).all(is_kept) {
                break;
            } else if checks.iter().any(|check| check.reason.is_some()) {
                widest = Some((nest, checks));
            }
        }
        widest
    }

    fn checks(&self, ir: &Body, nest: LoopId, ops: &[Op]) -> Vec<Check> {
        let mut checks: Vec<Check> = Vec::new();
        for &op in ops {
            let Some((expectation, guards_throw)) = self.expectation(ir, op) else { continue };
            let mut pending = vec![expectation];
            // A bound on the steps, since conditions may share their parts.
            for _ in 0..ops.len() {
                let Some((condition, truth)) = pending.pop() else { break };
                let both = if truth { IntBinary::AndI } else { IntBinary::OrI };
                let expectation = (condition, truth);
                if checks.iter().any(|check| check.expectation.0 == condition) {
                    continue;
                } else if self.evolution.loops().is_invariant(ir, nest, condition) {
                    checks.push(Check { expectation, comparison: None, reason: None });
                } else if let Some(parts) = both.operands_of(ir, condition) {
                    pending.extend(parts.map(|part| (part, truth)));
                } else if let Some(inner) = arith::negated(ir, condition) {
                    pending.push((inner, !truth));
                } else if let Some(comparison) = self.comparison(ir, nest, expectation) {
                    // `if (j > i)` would fail for most work-items, and a subgroup would run both versions.
                    let is_border = comparison.sides.iter().any(|side| {
                        let varies = |symbol| comparison.variables.iter().any(|it| it.0.value == symbol);
                        side.linear.symbols().any(varies) && !side.linear.symbols().all(varies)
                    });
                    if guards_throw || is_border {
                        let reason = Some(if guards_throw { Reason::Bounds } else { Reason::Border });
                        checks.push(Check { expectation, comparison: Some(comparison), reason });
                    }
                }
            }
        }
        checks
    }

    /// What the assertion or branch `op` usually finds, and whether the other outcome throws.
    fn expectation(&self, ir: &Body, op: Op) -> Option<(Expectation, bool)> {
        if ir.is::<debug::Assert>(op) {
            return Some(((ir.operands(op)[0], true), true));
        }
        let condition = ir.cast::<cf::CondBr>(op)?.condition(ir);
        let targets = [ir.targets(op)[0], ir.targets(op)[1]];
        let [true_throws, false_throws] = targets.map(|target| self.is_doomed[target]);
        if true_throws != false_throws {
            return Some(((condition, false_throws), true));
        }
        let loops = self.evolution.loops();
        let own = loops.loop_of(ir.block_of(op))?;
        // The side that skips the work goes straight to where both meet.
        let [true_skips, false_skips] = targets.map(|target| ir.single_incoming(target).is_none());
        (true_skips != false_skips && targets.iter().all(|&target| loops.contains(own, target)))
            .then_some(((condition, false_skips), false))
    }

    fn comparison(&self, ir: &Body, nest: LoopId, (condition, truth): Expectation) -> Option<Comparison> {
        let test = ir.def::<arith::CmpI>(condition)?;
        let predicate = if truth { test.predicate(ir) } else { test.predicate(ir).inverse() };
        let width = width_of(ir, test.lhs(ir))?;
        let sides = [test.lhs(ir), test.rhs(ir)].map(|side| self.evolution.form(ir, side));
        let difference = sides[0].linear.plus(&sides[1].linear, -1)?;
        if predicate == IntPredicate::Eq
            || ![&sides[0].linear, &sides[1].linear, &difference].into_iter().all(is_small)
        {
            return None;
        }
        let loops = self.evolution.loops();
        let block = ir.block_of(*test);
        let variable = |symbol| {
            let (variable, id, _) = InductionVariable::of(ir, loops, symbol)?;
            let tests = self.evolution.ranges().counting_tests(loops.header(id));
            // A bounds check counts too, but it is what the version is to do without.
            let counted = *tests.iter().find(|it| !self.is_doomed[ir.edge_target(it.exit)])?;
            (loops.contains(id, block) && Guard::can_follow(ir, self.evolution, nest, &counted, &variable))
                .then(|| (variable, counted, follows_test(ir, self.dominance, &counted, block)))
        };
        let symbols = sides.iter().flat_map(|side| side.linear.symbols());
        let varying = symbols.filter(|&symbol| !loops.is_invariant(ir, nest, symbol));
        let variables = varying.map(variable).collect::<Option<_>>()?;
        Some(Comparison { predicate, width, sides, difference, variables })
    }
}
