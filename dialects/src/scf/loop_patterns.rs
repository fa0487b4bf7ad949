//! What `canonicalize` does to counted loops.

use kopt_ir::{ApInt, Body, Builder, Canonicalize, Def, Point, Rewrite, Type, Value, Values};
use rustc_hash::FxHashMap;

use super::loops::count_trips;
use super::{
    Flags, For, Forall, InParallel, Parallel, block_of, mapping, replace_with_region, retain_last_args,
    retain_operands, retain_results, yielded,
};
use crate::Build;
use crate::interfaces::Loop;
use crate::memref::{Extent, Extents, with_constants};

impl Canonicalize for For {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, trivial_for) || b.apply(self, needless_iter_args)
    }
}

/// A loop of no iteration, of one iteration, or of iterations that only yield values from outside.
fn trivial_for(op: For, ir: &Body) -> Option<impl Rewrite + use<>> {
    let trips = op.trip_count(ir)?;
    let region = op.region(ir);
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

/// How many carried values are followed as they hand each other on.
const MAX_ROTATION: usize = 16;

/// Whether the carried value at `start` only ever gets its initial value, perhaps by way of others.
fn stays_initial(ir: &Body, op: For, start: usize) -> bool {
    let inits = op.init_args(ir);
    let nexts = yielded(ir, op.region(ir));
    let mut at = start;
    for _ in 0..MAX_ROTATION {
        match ir.origin(nexts[at]) {
            Def::Arg(block, position @ 1..) if block == op.body(ir) => at = position - 1,
            _ => return nexts[at] == inits[start],
        }
        if at == start || inits[at] != inits[start] {
            return at == start;
        }
    }
    false
}

/// Carried values that never change, that nobody reads, or that repeat another.
fn needless_iter_args(op: For, ir: &Body) -> Option<impl Rewrite + use<>> {
    let inits = op.init_args(ir);
    let args = op.iter_args(ir);
    let nexts = yielded(ir, op.region(ir));
    let mut first_of = FxHashMap::default();
    let mut stand_ins = Vec::new();
    for (at, result) in op.results(ir).iter().enumerate() {
        let init = inits[at];
        let arg = args[at];
        let next = nexts[at];
        if stays_initial(ir, op, at) || !(ir.is_used(arg) || ir.is_used(result)) {
            stand_ins.push((at, init, init));
        } else if inits.len() > 1 {
            let first = *first_of.entry((init, next)).or_insert(at);
            stand_ins.extend((first != at).then(|| (at, args[first], op.results(ir).at(first))));
        }
    }
    (!stand_ins.is_empty()).then_some(move |b: &mut Builder| {
        let body = op.body(b);
        let mut keep = Flags::from_elem(true, op.results(b).len());
        for (at, inside, outside) in stand_ins {
            let arg = op.iter_args(b)[at];
            let result = op.results(b).at(at);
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

impl Canonicalize for Parallel {
    fn canonicalize(self, b: &mut Builder) -> bool {
        // A mapping has an entry for each dimension, and decides which units run even a single iteration.
        mapping(b, *self).is_none() && (b.apply(self, trivial_dimensions) || b.apply(self, nested_parallel))
    }
}

/// Dimensions of no iteration, or of one.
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
            let arg = b.args(body)[at];
            let lower = op.lower_bounds(b)[at];
            b.replace_uses(arg, lower);
        }
        retain_last_args(b, body, &keep);
        if keep.contains(&true) {
            return (0..3).for_each(|group| retain_operands(b, *op, group, &keep));
        }
        let results = op.inline_iteration(b, &[], &inits);
        b.replace(op, &results);
    })
}

impl Parallel {
    /// Moves the body to where `b` stands, as the iteration at `coordinates`. Returns `totals` combined
    /// with what that iteration contributes.
    pub fn inline_iteration(self, b: &mut Builder, coordinates: &[Value], totals: &[Value]) -> Values {
        let body = self.body(b);
        let reduce = self.reduce(b);
        let point = b.point;
        b.inline_block(body, point, coordinates);
        let combine = |(at, &total): (usize, &Value)| {
            let block = block_of(b, reduce.reductions(b)[at]);
            let value = reduce.values(b)[at];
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
        && mapping(ir, *inner).is_none()
        && outer.inits(ir).is_empty()
        && inner.inits(ir).is_empty()
        && ir.operands(*inner).iter().all(|&bound| !ir.is_defined_in(bound, *outer));
    fits.then_some(move |b: &mut Builder| {
        for group in 0..3 {
            let both = [b.operand_group(*outer, group), b.operand_group(*inner, group)].concat();
            b.set_operand_group(*outer, group, &both);
        }
        let body = outer.body(b);
        let loc = b.loc;
        let coordinates: Values =
            (0..inner.steps(b).len()).map(|_| b.add_arg(body, Type::INDEX, loc)).collect();
        inner.inline_iteration(&mut b.at(Point::Before(*inner)), &coordinates, &[]);
        b.erase(inner);
    })
}

impl Canonicalize for Forall {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, constant_bounds) || b.apply(self, trivial_grid)
    }
}

/// Gives `op` these lower bounds, upper bounds and steps, with their constants made static.
fn set_bounds(b: &mut Builder, op: Forall, bounds: &[Extents; 3]) {
    let setters =
        [Forall::set_static_lower_bounds, Forall::set_static_upper_bounds, Forall::set_static_steps];
    for (group, (list, set_numbers)) in bounds.iter().zip(setters).enumerate() {
        let (numbers, values) = with_constants(b, list, |_| true);
        set_numbers(op, b, &numbers);
        b.set_operand_group(*op, group, &values);
    }
}

fn constant_bounds(op: Forall, ir: &Body) -> Option<impl Rewrite + use<>> {
    let bounds = op.bounds(ir);
    let has_constants = |(group, list): (usize, &Extents)| {
        with_constants(ir, list, |_| true).1.len() < ir.operand_group(*op, group).len()
    };
    bounds.iter().enumerate().any(has_constants).then_some(move |b: &mut Builder| set_bounds(b, op, &bounds))
}

/// Dimensions of no iteration, or of one. Those that are mapped to a part of the device stay.
fn trivial_grid(op: Forall, ir: &Body) -> Option<impl Rewrite + use<>> {
    let bounds = op.bounds(ir);
    let body = block_of(ir, op.region(ir));
    let trips = |at: usize| {
        let number = |list: usize| match bounds[list][at] {
            Extent::Static(number) => Some(ApInt::from_i64(64, number)),
            Extent::Dynamic(_) => None,
        };
        count_trips(&number(0)?, &number(1)?, number(2).as_ref(), false)
    };
    let rank = bounds[0].len();
    let is_mapped = mapping(ir, *op).is_some();
    let is_empty = !is_mapped && (0..rank).any(|at| trips(at) == Some(0));
    let keep: Flags = (0..rank).map(|at| trips(at) != Some(1)).collect();
    let end = ir.cast::<InParallel>(ir.terminator(body))?;
    let can_shrink =
        !is_mapped && op.shared_outs(ir).is_empty() && ir.walk_region(end.region(ir)).next().is_none();
    let matches = is_empty || (0..rank).any(|at| !keep[at] && (can_shrink || ir.is_used(ir.args(body)[at])));
    matches.then_some(move |b: &mut Builder| {
        if is_empty {
            let outs: Values = op.shared_outs(b).into();
            return b.replace(op, &outs);
        }
        for at in (0..rank).filter(|&at| !keep[at]) {
            let induction_variable = b.args(body)[at];
            let lower = op.static_lower_bounds(b)[at];
            let only = b.int(Type::INDEX, lower);
            b.replace_uses(induction_variable, only);
        }
        if !can_shrink {
            return;
        }
        retain_last_args(b, body, &keep);
        if keep.contains(&true) {
            let kept = |list: Extents| {
                list.into_iter().zip(&keep).filter_map(|(bound, &keep)| keep.then_some(bound)).collect()
            };
            return set_bounds(b, op, &bounds.map(kept));
        }
        let region = op.region(b);
        replace_with_region(b, *op, region, &[]);
    })
}
