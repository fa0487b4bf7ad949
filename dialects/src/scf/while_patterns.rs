//! What `canonicalize` does to `scf.while`.

use kopt_ir::{Body, Builder, Canonicalize, Def, Rewrite, Value, Values};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Flags, If, While, block_of, retain_last_args, retain_operands, retain_results, yielded};
use crate::{Build, arith};

impl Canonicalize for While {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, needless_before_args)
            || b.apply(self, needless_results)
            || b.apply(self, forwarded_condition)
            || b.apply(self, repeated_comparison)
            || b.apply(self, repeated_before_args)
            || b.apply(self, permuted_results)
            || b.apply(self, if_before_condition)
    }
}

/// Arguments of the first region that are unused, or the same in every iteration.
fn needless_before_args(op: While, ir: &Body) -> Option<impl Rewrite + use<>> {
    let (before, after) = (block_of(ir, op.before(ir)), block_of(ir, op.after(ir)));
    let source = |next: Value| match ir.origin(next) {
        Def::Arg(block, at) if block == after => op.condition(ir).args(ir)[at],
        _ => next,
    };
    let iterations = ir.args(before).iter().zip(op.inits(ir)).zip(yielded(ir, op.after(ir)));
    let keep: Flags = iterations
        .map(|((&arg, &init), &next)| ir.is_used(arg) && ![arg, init].contains(&source(next)))
        .collect();
    keep.contains(&false).then_some(move |b: &mut Builder| {
        for at in (0..keep.len()).filter(|&at| !keep[at]) {
            let arg = b.args(before)[at];
            let init = op.inits(b)[at];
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
    let after = block_of(ir, op.after(ir));
    let results = op.results(ir);
    let passed = op.condition(ir).args(ir);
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

/// Arguments of the first region that start as another one does, and are handed what that one is.
fn repeated_before_args(op: While, ir: &Body) -> Option<impl Rewrite + use<>> {
    let args = Some(ir.args(block_of(ir, op.before(ir)))).filter(|args| args.len() > 1)?;
    let mut first_of = FxHashMap::default();
    let iterations = args.iter().zip(op.inits(ir).iter().zip(yielded(ir, op.after(ir))));
    let pairs = iterations.map(|(&arg, sources)| (arg, *first_of.entry(sources).or_insert(arg)));
    let repeats: Vec<_> = pairs.filter(|(arg, first)| arg != first).collect();
    (!repeats.is_empty()).then_some(move |b: &mut Builder| {
        repeats.into_iter().for_each(|(arg, first)| b.replace_uses(arg, first));
        b.apply(op, needless_before_args);
    })
}

/// A condition that hands on the arguments of its region in another order is made to keep theirs.
fn permuted_results(op: While, ir: &Body) -> Option<impl Rewrite + use<>> {
    let before = block_of(ir, op.before(ir));
    let test = op.condition(ir);
    let passed = Some(test.args(ir))
        .filter(|&passed| passed.len() == ir.args(before).len() && passed != ir.args(before))?;
    let position = |&value: &Value| match ir.origin(value) {
        Def::Arg(block, at) if block == before => Some(at),
        _ => None,
    };
    let places: Vec<usize> = passed.iter().map(position).collect::<Option<_>>()?;
    (places.iter().collect::<FxHashSet<_>>().len() == places.len()).then_some(move |b: &mut Builder| {
        let after = block_of(b, op.after(b));
        let args = Values::from(b.args(before));
        let inits = Values::from(op.inits(b));
        b.set_operand_group(*test, 1, &args);
        let mut received = Values::from(b.args(after));
        b.args(after).iter().zip(&places).for_each(|(&arg, &at)| received[at] = arg);
        b.set_args(after, &received);
        let types = b.types(&args);
        let new = b.rebuild(*op, &[&inits], &types);
        let results: Values = places.iter().map(|&at| b.results(new).at(at)).collect();
        b.replace(op, &results);
    })
}

/// An `scf.if` on the loop's condition, just before that is tested, is the start of the second region.
fn if_before_condition(op: While, ir: &Body) -> Option<impl Rewrite + use<>> {
    let test = op.condition(ir);
    let branch =
        ir.cast::<If>(ir.prev_op(*test)?).filter(|branch| branch.condition(ir) == test.condition(ir))?;
    let otherwise = ir.first_block(branch.else_region(ir));
    let fits = otherwise.is_none_or(|block| ir.first_op(block) == ir.last_op(block))
        && branch.results(ir).iter().all(|result| ir.users(result).all(|user| user == *test));
    fits.then_some(move |b: &mut Builder| {
        let before = block_of(b, op.before(b));
        let after = block_of(b, op.after(b));
        let then = branch.then_region(b);
        let mut passed = Values::from(test.args(b));
        for (at, value) in passed.iter_mut().enumerate() {
            if let Def::Result(owner, position) = b.origin(*value)
                && owner == *branch
            {
                let arg = b.args(after)[at];
                let computed = yielded(b, then)[position];
                b.replace_uses(arg, computed);
                *value = yielded(b, branch.else_region(b))[position];
            }
        }
        let moved = block_of(b, then);
        let start = b.start_of(after);
        let end = b.terminator(moved);
        b.erase(end);
        b.inline_block(moved, start, &[]);
        // What the moved ops take from the first region now has to be handed on.
        let users: Vec<_> = b.walk_region(op.after(b)).collect();
        let mut receivers = FxHashMap::default();
        for operand in users.into_iter().flat_map(|user| b.operand_uses(user)).collect::<Vec<_>>() {
            let value = b.used_value(operand);
            if b.defining_block(value) == Some(before) {
                let arg = *receivers.entry(value).or_insert_with(|| {
                    passed.push(value);
                    let ty = b.ty(value);
                    let loc = b.value_loc(value);
                    b.add_arg(after, ty, loc)
                });
                b.set_use(operand, arg);
            }
        }
        b.set_operand_group(*test, 1, &passed);
        b.erase(branch);
        let inits = Values::from(op.inits(b));
        let types = b.types(&passed);
        let new = b.rebuild(*op, &[&inits], &types);
        let results: Values = b.results(new).iter().take(op.results(b).len()).collect();
        b.replace(op, &results);
    })
}
