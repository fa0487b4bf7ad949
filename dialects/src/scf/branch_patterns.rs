//! What `canonicalize` does to the ops that run one of their regions.

use kopt_ir::smallvec::SmallVec;
use kopt_ir::{Block, Body, Builder, Canonicalize, Op, Point, Region, Rewrite, Traits, Use, Values};
use rustc_hash::FxHashMap;

use super::{
    ExecuteRegion, If, IndexSwitch, Yield, block_of, replace_with_region, retain_operands, retain_results,
    yielded,
};
use crate::arith::{self, negated};
use crate::{Build, cf};

impl Canonicalize for If {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, constant_condition)
            || b.apply(*self, unused_results)
            || b.apply(self, negated_condition)
            || b.apply(self, empty_else)
            || b.apply(self, condition_inside)
            || b.apply(self, outer_values_yielded)
            || b.apply(*self, known_results)
            || b.apply(self, same_condition_before)
            || b.apply(self, nested_if)
    }
}

fn constant_condition(op: If, ir: &Body) -> Option<impl Rewrite + use<>> {
    let arm = if ir.const_int(op.condition(ir))?.is_zero() { op.else_region(ir) } else { op.then_region(ir) };
    Some(move |b: &mut Builder| match b.first_block(arm) {
        Some(_) => replace_with_region(b, *op, arm, &[]),
        None => b.erase(op),
    })
}

/// The ops that end `op` with its results.
fn yields(ir: &Body, op: Op) -> SmallVec<[Op; 2]> {
    let blocks = ir.regions(op).iter().flat_map(|&region| ir.blocks(region));
    blocks.map(|block| ir.terminator(block)).filter(|&end| ir.is::<Yield>(end)).collect()
}

fn unused_results(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let keep: SmallVec<[bool; 8]> = ir.results(op).iter().map(|result| ir.is_used(result)).collect();
    keep.contains(&false).then_some(move |b: &mut Builder| {
        yields(b, op).into_iter().for_each(|end| retain_operands(b, end, 0, &keep));
        retain_results(b, op, &keep);
    })
}

/// Results that are one value from outside on every way, or that always equal an earlier result.
fn known_results(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let ends = yields(ir, op);
    let mut first_of = FxHashMap::default();
    let mut stand_ins = Vec::new();
    for (at, result) in ir.results(op).iter().enumerate() {
        let values: Values = ends.iter().map(|&end| ir.operands(end)[at]).collect();
        let (&first, others) = values.split_first()?;
        if others.iter().all(|&value| value == first) && !ir.is_defined_in(first, op) {
            stand_ins.push((result, first));
        } else if ir.results(op).len() > 1 {
            let earlier = *first_of.entry(values).or_insert(result);
            stand_ins.extend((earlier != result).then_some((result, earlier)));
        }
    }
    (!stand_ins.is_empty()).then_some(move |b: &mut Builder| {
        stand_ins.into_iter().for_each(|(result, value)| b.replace_uses(result, value));
        b.apply(op, unused_results);
    })
}

fn negated_condition(op: If, ir: &Body) -> Option<impl Rewrite + use<>> {
    let plain = negated(ir, op.condition(ir))?;
    let otherwise = ir.first_block(op.else_region(ir))?;
    Some(move |b: &mut Builder| {
        let then_region = op.then_region(b);
        let else_region = op.else_region(b);
        let then = block_of(b, then_region);
        b.insert_block(otherwise, then_region, None);
        b.insert_block(then, else_region, None);
        b.set_operand(*op, 0, plain);
    })
}

fn only_yields(ir: &Body, block: Block) -> bool {
    ir.first_op(block) == ir.last_op(block)
}

fn empty_else(op: If, ir: &Body) -> Option<impl Rewrite + use<>> {
    let block = ir.first_block(op.else_region(ir))?;
    (op.results(ir).is_empty() && only_yields(ir, block))
        .then_some(move |b: &mut Builder| b.erase_block(block))
}

/// The region of `outer` that holds `op`.
fn arm_holding(ir: &Body, outer: Op, op: Op) -> Option<Region> {
    let home = ir.parent_block(outer);
    let mut block = ir.parent_block(op)?;
    loop {
        let parent = ir.block_op(block).filter(|_| Some(block) != home)?;
        if parent == outer {
            return ir.parent_region(block);
        }
        block = ir.parent_block(parent)?;
    }
}

/// Above this many uses of a condition, they are not searched: each `scf.if` on it would search them all.
const MAX_CONDITION_USES: usize = 64;

/// Inside either arm, the condition is known.
fn condition_inside(op: If, ir: &Body) -> Option<impl Rewrite + use<>> {
    let inside =
        |operand: Use| Some((operand, arm_holding(ir, *op, ir.user(operand))? == op.then_region(ir)));
    let uses: Vec<_> = ir.uses(op.condition(ir)).take(MAX_CONDITION_USES).filter_map(inside).collect();
    (!uses.is_empty()).then_some(move |b: &mut Builder| {
        for (operand, holds) in uses {
            let known = b.bool(holds);
            b.set_use(operand, known);
        }
    })
}

/// A result that both arms take from outside is a choice between two values.
fn outer_values_yielded(op: If, ir: &Body) -> Option<impl Rewrite + use<>> {
    ir.first_block(op.else_region(ir))?;
    let pairs = yielded(ir, op.then_region(ir)).iter().zip(yielded(ir, op.else_region(ir)));
    let is_outer = |value| !ir.is_defined_in(value, *op);
    let choices = op.results(ir).iter().zip(pairs).map(|(result, (&yes, &no))| (result, yes, no));
    let choices: Vec<_> = choices.filter(|&(_, yes, no)| is_outer(yes) && is_outer(no)).collect();
    (!choices.is_empty()).then_some(move |b: &mut Builder| {
        for (result, yes, no) in choices {
            let chosen = arith::Select::build(b, op.condition(b), yes, no);
            let chosen = b.folded(chosen);
            b.replace_uses(result, chosen);
        }
        b.apply(*op, unused_results);
    })
}

/// Two neighbours on one condition, or on opposite ones, become one.
fn same_condition_before(second: If, ir: &Body) -> Option<impl Rewrite + use<>> {
    let first = ir.cast::<If>(ir.prev_op(*second)?)?;
    let earlier = first.condition(ir);
    let later = second.condition(ir);
    let is_opposite = negated(ir, earlier) == Some(later) || negated(ir, later) == Some(earlier);
    (earlier == later || is_opposite).then_some(move |b: &mut Builder| {
        let mut arms = [second.then_region(b), second.else_region(b)];
        if is_opposite {
            arms.reverse();
        }
        for (into, from) in [first.then_region(b), first.else_region(b)].into_iter().zip(arms) {
            append_arm(b, first, into, from);
        }
        let results: Values = first.results(b).iter().chain(second.results(b)).collect();
        let types = b.types(&results);
        let both = b.rebuild(*first, &[&[earlier]], &types);
        for (old, new) in results.into_iter().zip(b.results(both)) {
            b.replace_uses(old, new);
        }
        b.erase(second);
        b.erase(first);
    })
}

/// Makes the arm `into` of `first` go on with the arm `from` of the next op, and yield what both did.
fn append_arm(b: &mut Builder, first: If, into: Region, from: Region) {
    let Some(tail) = b.first_block(from) else { return };
    let Some(head) = b.first_block(into) else { return b.move_blocks(from, into, None) };
    let head_end = b.terminator(head);
    let tail_end = b.terminator(tail);
    let second = b.region_op(from).expect("an arm");
    let mut values: Values = b.operands(head_end).into();
    for (result, &value) in first.results(b).iter().zip(&values) {
        b.replace_uses_if(result, value, |ir, operand| {
            arm_holding(ir, second, ir.user(operand)) == Some(from)
        });
    }
    values.extend_from_slice(b.operands(tail_end));
    b.erase(head_end);
    b.inline_block(tail, Point::End(head), &[]);
    b.set_operand_group(tail_end, 0, &values);
}

/// An op that holds nothing but another, where both else arms do the same, tests both conditions at once.
fn nested_if(outer: If, ir: &Body) -> Option<impl Rewrite + use<>> {
    let then = block_of(ir, outer.then_region(ir));
    let inner = ir.cast::<If>(ir.first_op(then)?).filter(|inner| ir.next_op(**inner) == ir.last_op(then))?;
    let otherwise = |op: If| match ir.first_block(op.else_region(ir)) {
        Some(block) => only_yields(ir, block).then(|| yielded(ir, op.else_region(ir))),
        None => Some(&[][..]),
    };
    let fits = otherwise(outer)? == otherwise(inner)?
        && inner.results(ir).iter().eq(yielded(ir, outer.then_region(ir)).iter().copied());
    fits.then_some(move |b: &mut Builder| {
        let both = arith::AndI::build(b, outer.condition(b), inner.condition(b));
        b.set_operand(*outer, 0, both);
        let arm = inner.then_region(b);
        replace_with_region(&mut b.at(Point::Before(*inner)), *inner, arm, &[]);
    })
}

impl Canonicalize for IndexSwitch {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, constant_case) || b.apply(*self, unused_results) || b.apply(*self, known_results)
    }
}

fn constant_case(op: IndexSwitch, ir: &Body) -> Option<impl Rewrite + use<>> {
    let region = op.region_for(ir, ir.const_i64(op.arg(ir))?);
    Some(move |b: &mut Builder| replace_with_region(b, *op, region, &[]))
}

impl Canonicalize for ExecuteRegion {
    fn canonicalize(self, b: &mut Builder) -> bool {
        let is_dissolved = !self.no_inline(b) && (b.apply(self, one_block) || b.apply(self, many_blocks));
        // An unregistered terminator may hand on results too.
        let ends_are_known = |ir: &Body| {
            ir.blocks(self.region(ir)).all(|block| !ir.has(ir.terminator(block), Traits::UNREGISTERED))
        };
        is_dissolved || ends_are_known(b) && (b.apply(*self, unused_results) || b.apply(*self, known_results))
    }
}

fn one_block(op: ExecuteRegion, ir: &Body) -> Option<impl Rewrite + use<>> {
    let region = op.region(ir);
    ir.cast::<Yield>(ir.terminator(ir.single_block(region)?))?;
    Some(move |b: &mut Builder| replace_with_region(b, *op, region, &[]))
}

/// The blocks join those of the op around, if that can have many.
fn many_blocks(op: ExecuteRegion, ir: &Body) -> Option<impl Rewrite + use<>> {
    let parent = ir.parent_op(*op)?;
    (ir.has(parent, Traits::FUNCTION) || ir.is::<ExecuteRegion>(parent)).then_some(move |b: &mut Builder| {
        let region = op.region(b);
        let head = b.block();
        let after = b.after(*op);
        let outer = b.parent_region(head).expect("a block in a region");
        let tail = b.split_block(after);
        let results: Values = op
            .results(b)
            .iter()
            .map(|result| (b.ty(result), b.loc))
            .collect::<Vec<_>>()
            .into_iter()
            .map(|(ty, loc)| b.add_arg(tail, ty, loc))
            .collect();
        let ends: Vec<_> =
            b.blocks(region).filter_map(|block| b.cast::<Yield>(b.terminator(block))).collect();
        for end in ends {
            let values: Values = end.values(b).into();
            cf::Br::build(&mut Builder::before(b, end), (tail, &values));
            b.erase(end);
        }
        cf::Br::build(b, (block_of(b, region), &[]));
        b.move_blocks(region, outer, Some(tail));
        b.replace(op, &results);
    })
}
