//! What `canonicalize` does to loops and conditions.

use kopt_ir::{AffineExpr, AffineMap, AffineSet, Body, Builder, Canonicalize, Rewrite, Values};

use super::control::only_yielded;
use super::scope::Scope;
use super::{Apply, For, If, Parallel, ValueMap};
use crate::interfaces::Loop;
use crate::scf::replace_with_region;

impl Canonicalize for For {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, simpler_bounds) || b.apply(self, known_results)
    }
}

fn simpler_bounds(op: For, ir: &Body) -> Option<impl Rewrite + use<>> {
    let old = op.bounds(ir);
    let mut new = old.clone().map(|bound| bound.canonical(ir, *op));
    for (bound, is_lower) in new.iter_mut().zip([true, false]) {
        let is_constant = bound.operands.is_empty();
        bound.drop_repeated_results();
        if is_constant || bound.map.results.len() > 1 {
            bound.drop_dominated(ir, is_lower);
        }
    }
    (new != old && new.iter().all(|bound| bound.has_valid_roles(ir, *op))).then_some(
        move |b: &mut Builder| {
            op.set_lower_bound_map(b, &new[0].map);
            op.set_upper_bound_map(b, &new[1].map);
            b.set_operand_group(*op, 0, &new[0].operands);
            b.set_operand_group(*op, 1, &new[1].operands);
        },
    )
}

/// The results of a loop that never runs, or that only passes values on.
fn known_results(op: For, ir: &Body) -> Option<impl Rewrite + use<>> {
    let trips = op.trip_count(ir);
    let inits = op.inits(ir);
    let results: Values = if trips == Some(0) && !inits.is_empty() {
        inits.into()
    } else {
        let args = ir.args(op.body(ir));
        let result = |(position, value): (usize, &_)| match args.iter().position(|arg| arg == value) {
            None => trips.map(|_| *value),
            Some(0) => None,
            Some(arg) => (arg - 1 == position || trips == Some(1)).then(|| inits[arg - 1]),
        };
        only_yielded(ir, op.body(ir))?.iter().enumerate().map(result).collect::<Option<_>>()?
    };
    Some(move |b: &mut Builder| b.replace(op, &results))
}

impl Canonicalize for Parallel {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, |op, ir| {
            let old = op.all_bounds(ir);
            let new = old.clone().map(|bounds| bounds.canonical(ir, *op));
            let is_valid = new.iter().all(|bounds| bounds.has_valid_roles(ir, *op));
            (new != old && is_valid).then_some(move |b: &mut Builder| {
                op.set_lower_bounds_map(b, &new[0].map);
                op.set_upper_bounds_map(b, &new[1].map);
                b.set_operand_group(*op, 0, &[&new[0].operands[..], &new[1].operands].concat());
            })
        })
    }
}

impl Canonicalize for If {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, simpler_condition) || b.apply(self, empty_else) || b.apply(self, known_condition)
    }
}

fn simpler_condition(op: If, ir: &Body) -> Option<impl Rewrite + use<>> {
    let old = op.constraints(ir);
    let new = if old.operands.iter().any(|&operand| ir.def::<Apply>(operand).is_some()) {
        old.clone().canonical(ir, *op)
    } else {
        old.clone().normalized(ir, Scope::around(ir, *op))
    };
    (new != old && new.has_valid_roles(ir, *op)).then_some(move |b: &mut Builder| {
        let ValueMap { map: AffineMap { dims, symbols, results }, operands } = new;
        let relations = op.condition(b).constraints.iter().map(|&(_, is_equation)| is_equation);
        let constraints = results.into_iter().zip(relations).collect();
        op.set_condition(b, &AffineSet { dims, symbols, constraints });
        b.set_operand_group(*op, 0, &operands);
    })
}

fn empty_else(op: If, ir: &Body) -> Option<impl Rewrite + use<>> {
    let block = ir.first_block(op.else_region(ir))?;
    only_yielded(ir, block)?.is_empty().then_some(move |b: &mut Builder| b.erase_block(block))
}

/// As upstream, only the sets that are written `0 == 0` and `1 == 0`.
fn known_condition(op: If, ir: &Body) -> Option<impl Rewrite + use<>> {
    let region = match op.condition(ir).constraints[..] {
        [(AffineExpr::Constant(0), true)] => op.then_region(ir),
        [(AffineExpr::Constant(1), true)] => op.else_region(ir),
        _ => return None,
    };
    Some(move |b: &mut Builder| match b.first_block(region) {
        Some(_) => replace_with_region(b, *op, region, &[]),
        None => b.erase(op),
    })
}
