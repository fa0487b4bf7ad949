//! The ops that evaluate a map.

use kopt_ir::accept::Index;
use kopt_ir::text::Syntax;
use kopt_ir::{
    AffineMap, Attr, Body, Builder, Canonicalize, Fold, Folded, Op, Result, Rewrite, Type, Verify, op,
};

use super::scope::{Scope, verify_count};
use super::{ValueMap, flatten};

/// The most results that merging leaves in a map.
const MAX_RESULTS: usize = 64;

macro_rules! map_ops {
    ($($(#[$meta:meta])* $op:ident $name:literal;)*) => {$(
        #[op($name)]
        $(#[$meta])*
        #[traits(PURE)]
        #[implements(Syntax, Verify, Fold, Canonicalize)]
        pub struct $op {
            map: Property<AffineMap>,
            inputs: Operands<Index>,
            #[fixed]
            result: Output<Index>,
        }

        impl $op {
            /// Its map with its operands.
            pub fn value_map(self, ir: &Body) -> ValueMap {
                value_map(ir, *self)
            }
        }
    )*};
}

map_ops! {
    /// The only result of a map. Quotients are rounded as their names say, and a remainder is never negative.
    ///
    /// ```mlir
    /// %i = affine.apply affine_map<(d0)[s0] -> (d0 * 4 + s0)>(%tile)[%lane]
    /// ```
    Apply "affine.apply";
    /// The least of the results of a map.
    Min "affine.min";
    /// The greatest of the results of a map.
    Max "affine.max";
}

/// The map and the operands of one of the ops above.
pub(super) fn value_map(ir: &Body, op: Op) -> ValueMap {
    let map = ir.named_attr(op, "map").and_then(|map| map.as_affine_map(ir)).expect("a verified map");
    ValueMap::new(map, ir.operands(op))
}

fn by_map(op: Op, new: ValueMap) -> impl Rewrite + use<> {
    move |b: &mut Builder| {
        let map = Attr::affine_map(b, new.map);
        b.set_named_attr(op, "map", Some(map));
        b.set_operand_group(op, 0, &new.operands);
    }
}

impl Verify for Apply {
    fn verify(self, ir: &Body) -> Result<()> {
        let map = self.map(ir);
        verify_count(ir, *self, map, self.inputs(ir))?;
        if map.results.len() != 1 {
            return Err(ir.error(self, "mapping must produce one value"));
        }
        if !has_valid_symbols(ir, *self, &self.value_map(ir)) {
            return Err(ir.error(self, "dimensional operand cannot be used as a symbol"));
        }
        Ok(())
    }
}

/// Whether `map` may be that of an `affine.apply` at `user`.
fn has_valid_symbols(ir: &Body, user: Op, map: &ValueMap) -> bool {
    let scope = Scope::around(ir, user);
    !map.operands[map.map.dims as usize..].iter().any(|&symbol| scope.is_only_dim(ir, symbol))
}

/// The operand that `op` passes on, or else the constant that `choose` makes of its results.
fn fold(ir: &Body, op: Op, constants: &[Option<Attr>], choose: fn(i64, i64) -> i64) -> Option<Folded> {
    let map = value_map(ir, op);
    if let [only] = &map.map.results[..]
        && let Some(operand) = map.operand(only)
    {
        return Some(operand.into());
    }
    let values = map.evaluate(|position| constants[position]?.as_i64(ir))?;
    Some(Attr::int(ir, Type::INDEX, values.into_iter().reduce(choose)?).into())
}

impl Fold for Apply {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        fold(ir, *self, constants, i64::min)
    }
}

impl Canonicalize for Apply {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, simpler_map)
    }
}

fn simpler_map(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let old = value_map(ir, op);
    let mut new = old.clone().canonical(ir, op);
    new.simplify_in_ranges(ir);
    (new != old).then(|| by_map(op, new))
}

macro_rules! extrema {
    ($($op:ident $choose:path),*) => {$(
        impl Verify for $op {
            fn verify(self, ir: &Body) -> Result<()> {
                if self.map(ir).results.is_empty() {
                    return Err(ir.error(self, "expects a map with at least one result"));
                }
                verify_count(ir, *self, self.map(ir), self.inputs(ir))
            }
        }

        impl Fold for $op {
            fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
                fold(ir, *self, constants, $choose)
            }
        }

        impl Canonicalize for $op {
            fn canonicalize(self, b: &mut Builder) -> bool {
                b.apply(*self, one_result)
                    || b.apply(*self, merged_results)
                    || b.apply(*self, simpler_map)
                    || b.apply(*self, sorted_results)
            }
        }
    )*};
}

extrema!(Min i64::min, Max i64::max);

fn one_result(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let map = value_map(ir, op);
    (map.map.results.len() == 1 && has_valid_symbols(ir, op, &map)).then_some(move |b: &mut Builder| {
        let value = Apply::build(b, &map.map, &map.operands);
        b.replace(op, &[value]);
    })
}

/// The least of some values and of the least of others is the least of all, each of which is needed once.
fn merged_results(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let old = value_map(ir, op);
    let mut new = old.clone();
    let mut merged = Vec::new();
    new.map.results.clear();
    for result in &old.map.results {
        match old.operand(result).and_then(|operand| ir.defining_op(operand)) {
            Some(inner) if std::ptr::eq(ir.op_def(inner), ir.op_def(op)) => {
                merged.extend(new.adopt(&value_map(ir, inner)));
            }
            _ => new.map.results.push(result.clone()),
        }
    }
    new.map.results.extend(merged);
    new.drop_repeated_results();
    (new != old && new.map.results.len() <= MAX_RESULTS).then(|| by_map(op, new))
}

fn sorted_results(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let mut new = value_map(ir, op);
    let keyed =
        new.map.results.iter().map(|result| Some((flatten::coefficients(&new.map, result)?, result.clone())));
    let mut keyed: Vec<_> = keyed.collect::<Option<_>>()?;
    if keyed.is_sorted_by(|first, second| first.0 <= second.0) {
        return None;
    }
    keyed.sort_by(|first, second| first.0.cmp(&second.0));
    new.map.results = keyed.into_iter().map(|(_, result)| result).collect();
    Some(by_map(op, new))
}
