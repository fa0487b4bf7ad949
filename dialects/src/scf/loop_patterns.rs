//! What `canonicalize` does to loops.

use kopt_ir::smallvec::SmallVec;
use kopt_ir::{Block, Body, Builder, Canonicalize, Point, Rewrite, Type, Value, Values};
use rustc_hash::FxHashMap;

use super::loops::count_trips;
use super::{
    For, Parallel, While, block_of, kept, replace_with_region, retain_operands, retain_results, yielded,
};
use crate::interfaces::Loop;
use crate::{Build, arith};

type Flags = SmallVec<[bool; 8]>;

impl Canonicalize for For {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, trivial_for) || b.apply(self, needless_iter_args)
    }
}

/// A loop of no round, of one round, or of rounds that only yield values from outside.
fn trivial_for(op: For, ir: &Body) -> Option<impl Rewrite + use<>> {
    let (trips, region) = (op.trip_count(ir)?, op.region(ir));
    let is_idle = || {
        ir.first_op(op.body(ir)) == ir.last_op(op.body(ir))
            && yielded(ir, region).iter().all(|&value| !ir.is_defined_in(value, *op))
    };
    (trips <= 1 || is_idle()).then_some(move |b: &mut Builder| {
        let mut args: Values = op.init_args(b).into();
        if trips == 0 {
            return b.replace(op, &args);
        }
        args.insert(0, op.lower_bound(b));
        replace_with_region(b, *op, region, &args);
    })
}

/// Carried values that never change, that nobody reads, or that repeat another.
fn needless_iter_args(op: For, ir: &Body) -> Option<impl Rewrite + use<>> {
    let (inits, args, nexts) = (op.init_args(ir), op.iter_args(ir), yielded(ir, op.region(ir)));
    let mut first_of = FxHashMap::default();
    let mut stand_ins = Vec::new();
    for (at, result) in op.results(ir).iter().enumerate() {
        let (init, arg, next) = (inits[at], args[at], nexts[at]);
        if next == arg || next == init || !(ir.is_used(arg) || ir.is_used(result)) {
            stand_ins.push((at, init, init));
        } else if inits.len() > 1 {
            let first = *first_of.entry((init, next)).or_insert(at);
            stand_ins.extend((first != at).then(|| (at, args[first], op.results(ir).at(first))));
        }
    }
    (!stand_ins.is_empty()).then_some(move |b: &mut Builder| {
        let (body, mut keep) = (op.body(b), Flags::from_elem(true, op.results(b).len()));
        for (at, inside, outside) in stand_ins {
            let (arg, result) = (op.iter_args(b)[at], op.results(b).at(at));
            b.replace_uses(arg, inside);
            b.replace_uses(result, outside);
            keep[at] = false;
        }
        let end = b.terminator(body);
        retain_operands(b, end, 0, &keep);
        retain_operands(b, *op, 3, &keep);
        retain_last_args(b, body, &keep);
        retain_results(b, *op, &keep);
    })
}

/// Drops those of the last arguments of `block` whose flag in `keep` is clear.
fn retain_last_args(ir: &mut Body, block: Block, keep: &[bool]) {
    let (first, last) = ir.args(block).split_at(ir.args(block).len() - keep.len());
    let args: Values = first.iter().copied().chain(kept(last.iter().copied(), keep)).collect();
    ir.set_args(block, &args);
}

impl Canonicalize for While {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, needless_before_args)
            || b.apply(self, needless_results)
            || b.apply(self, forwarded_condition)
            || b.apply(self, repeated_comparison)
    }
}

/// Arguments of the first region that are unused, or the same in every round.
fn needless_before_args(op: While, ir: &Body) -> Option<impl Rewrite + use<>> {
    let (before, after) = (block_of(ir, op.before(ir)), block_of(ir, op.after(ir)));
    let source = |next: Value| match ir.origin(next) {
        kopt_ir::Def::Arg(block, at) if block == after => op.condition(ir).args(ir)[at],
        _ => next,
    };
    let rounds = ir.args(before).iter().zip(op.inits(ir)).zip(yielded(ir, op.after(ir)));
    let keep: Flags = rounds
        .map(|((&arg, &init), &next)| ir.is_used(arg) && ![arg, init].contains(&source(next)))
        .collect();
    keep.contains(&false).then_some(move |b: &mut Builder| {
        for at in (0..keep.len()).filter(|&at| !keep[at]) {
            let (arg, init) = (b.args(before)[at], op.inits(b)[at]);
            b.replace_uses(arg, init);
        }
        let end = b.terminator(after);
        retain_operands(b, end, 0, &keep);
        retain_operands(b, *op, 0, &keep);
        retain_last_args(b, before, &keep);
    })
}

/// Values that the condition hands on although they are unused, come from outside, or repeat another.
fn needless_results(op: While, ir: &Body) -> Option<impl Rewrite + use<>> {
    let (after, results, passed) = (block_of(ir, op.after(ir)), op.results(ir), op.condition(ir).args(ir));
    let mut first_of = FxHashMap::default();
    let mut stand_ins = Vec::new();
    for (at, &value) in passed.iter().enumerate() {
        if !ir.is_defined_in(value, *op) || !(ir.is_used(ir.args(after)[at]) || ir.is_used(results.at(at))) {
            stand_ins.push((at, value, value));
        } else if passed.len() > 1 {
            let first = *first_of.entry(value).or_insert(at);
            stand_ins.extend((first != at).then(|| (at, ir.args(after)[first], results.at(first))));
        }
    }
    (!stand_ins.is_empty()).then_some(move |b: &mut Builder| {
        let mut keep = Flags::from_elem(true, results.len());
        for (at, inside, outside) in stand_ins {
            let arg = b.args(after)[at];
            b.replace_uses(arg, inside);
            b.replace_uses(results.at(at), outside);
            keep[at] = false;
        }
        let end = *op.condition(b);
        retain_operands(b, end, 1, &keep);
        retain_last_args(b, after, &keep);
        retain_results(b, *op, &keep);
    })
}

/// The condition itself, when handed to the second region, is true there.
fn forwarded_condition(op: While, ir: &Body) -> Option<impl Rewrite + use<>> {
    let test = op.condition(ir);
    let mut pairs = test.args(ir).iter().zip(ir.args(block_of(ir, op.after(ir))));
    let (_, &arg) = pairs.find(|&(&passed, &arg)| passed == test.condition(ir) && ir.is_used(arg))?;
    Some(move |b: &mut Builder| {
        let truth = b.bool(true);
        b.replace_uses(arg, truth);
    })
}

/// The second region makes the comparison that the condition has just made, or its opposite.
fn repeated_comparison(op: While, ir: &Body) -> Option<impl Rewrite + use<>> {
    let test = op.condition(ir);
    let known = ir.def::<arith::CmpI>(test.condition(ir))?;
    let pairs = test.args(ir).iter().zip(ir.args(block_of(ir, op.after(ir))));
    let mut uses = pairs.flat_map(|(&passed, &arg)| ir.users(arg).map(move |user| (passed, arg, user)));
    let (again, outcome) = uses.find_map(|(passed, arg, user)| {
        let again = ir.cast::<arith::CmpI>(user)?;
        let sides = [again.lhs(ir), again.rhs(ir)].map(|side| if side == arg { passed } else { side });
        let is_same = again.predicate(ir) == known.predicate(ir);
        let is_decided = is_same || again.predicate(ir) == known.predicate(ir).inverse();
        (is_decided && sides == [known.lhs(ir), known.rhs(ir)]).then_some((again, is_same))
    })?;
    Some(move |b: &mut Builder| {
        let outcome = b.bool(outcome);
        b.replace(again, &[outcome]);
    })
}

impl Canonicalize for Parallel {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, trivial_dimensions) || b.apply(self, nested_parallel)
    }
}

/// Dimensions of no round, or of one.
fn trivial_dimensions(op: Parallel, ir: &Body) -> Option<impl Rewrite + use<>> {
    let trips = |at: usize| {
        let (lower, upper) = (op.lower_bounds(ir)[at], op.upper_bounds(ir)[at]);
        let count =
            || count_trips(ir.const_int(lower)?, ir.const_int(upper)?, ir.const_int(op.steps(ir)[at]), false);
        if lower == upper { Some(0) } else { count() }
    };
    let rank = op.steps(ir).len();
    let is_empty = (0..rank).any(|at| trips(at) == Some(0));
    let keep: Flags = (0..rank).map(|at| trips(at) != Some(1)).collect();
    (is_empty || keep.contains(&false)).then_some(move |b: &mut Builder| {
        let (body, inits): (_, Values) = (op.body(b), op.inits(b).into());
        if is_empty {
            return b.replace(op, &inits);
        }
        for at in (0..rank).filter(|&at| !keep[at]) {
            let (arg, lower) = (b.args(body)[at], op.lower_bounds(b)[at]);
            b.replace_uses(arg, lower);
        }
        retain_last_args(b, body, &keep);
        if keep.contains(&true) {
            return (0..3).for_each(|group| retain_operands(b, *op, group, &keep));
        }
        let results = op.inline_round(b, &[], &inits);
        b.replace(op, &results);
    })
}

impl Parallel {
    /// Moves the body to where `b` stands, as the round at `coordinates`. Returns `totals` combined
    /// with what that round contributes.
    pub fn inline_round(self, b: &mut Builder, coordinates: &[Value], totals: &[Value]) -> Values {
        let (body, reduce, point) = (self.body(b), self.reduce(b), b.point);
        b.inline_block(body, point, coordinates);
        let combine = |(at, &total): (usize, &Value)| {
            let (block, value) = (block_of(b, reduce.reductions(b)[at]), reduce.values(b)[at]);
            let end = b.terminator(block);
            b.inline_block(block, Point::Before(*reduce), &[total, value]);
            let combined = b.operands(end)[0];
            b.erase(end);
            combined
        };
        let combined = totals.iter().enumerate().map(combine).collect();
        b.erase(reduce);
        combined
    }
}

/// A loop that holds nothing but another becomes one of more dimensions.
fn nested_parallel(outer: Parallel, ir: &Body) -> Option<impl Rewrite + use<>> {
    let inner = ir.cast::<Parallel>(ir.first_op(outer.body(ir))?)?;
    let fits = ir.next_op(*inner) == Some(*outer.reduce(ir))
        && outer.inits(ir).is_empty()
        && inner.inits(ir).is_empty()
        && ir.operands(*inner).iter().all(|&bound| !ir.is_defined_in(bound, *outer));
    fits.then_some(move |b: &mut Builder| {
        for group in 0..3 {
            let both = [b.operand_group(*outer, group), b.operand_group(*inner, group)].concat();
            b.set_operand_group(*outer, group, &both);
        }
        let (body, loc) = (outer.body(b), b.loc);
        let coordinates: Values =
            (0..inner.steps(b).len()).map(|_| b.add_arg(body, Type::INDEX, loc)).collect();
        inner.inline_round(&mut b.at(Point::Before(*inner)), &coordinates, &[]);
        b.erase(inner);
    })
}
