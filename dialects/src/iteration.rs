//! What `linalg` and `vector.contract` share: a box of iterations, and a map from it into each operand.

use kopt_ir::text::{ParsedOp, Parser, Printer};
use kopt_ir::{AffineExpr, AffineMap, Attr, AttrKind, Body, Context, DYNAMIC, EnumDef, Op, Result};

/// The property that says of each dimension of the box whether it is parallel or a reduction.
const ITERATOR_TYPES: &str = "iterator_types";

/// Whether each of the iterator types in `list` is a reduction, if all are keywords of `def`.
pub(crate) fn reductions(cx: &Context, list: &[Attr], def: &EnumDef) -> Option<Vec<bool>> {
    let is_reduction = |entry: &Attr| match entry.kind(cx) {
        AttrKind::Enum(has, number) if has.name == def.name => Some(*number == 1),
        _ => None,
    };
    list.iter().map(is_reduction).collect()
}

/// A dictionary of attributes, in which the keywords of `def` that are iterator types may be strings.
pub(crate) fn parse_traits(p: &mut Parser, op: &mut ParsedOp, def: &'static EnumDef) -> Result<()> {
    let cx = p.cx();
    let keyword = |entry: &Attr| {
        let known = def.keywords.iter().find(|&&(word, _)| Some(word) == entry.as_str(cx));
        known.map_or(*entry, |&(_, number)| Attr::new(cx, AttrKind::Enum(def, number)))
    };
    let entries = p.attr()?.as_dict(cx).ok_or_else(|| op.error("expects a dictionary of attributes"))?;
    entries.iter().try_for_each(|&(key, value)| match (key.as_str(cx), value.as_array(cx)) {
        (ITERATOR_TYPES, Some(list)) => {
            op.set_attr(ITERATOR_TYPES, Attr::array(cx, &list.iter().map(keyword).collect::<Vec<_>>()))
        }
        (key, _) => op.set_attr(key, value),
    })
}

/// The dictionary of all properties of `op`, with the iterator types as strings.
pub(crate) fn print_traits(ir: &Body, p: &mut Printer, op: Op) {
    let string = |entry: &Attr| match entry.kind(ir) {
        AttrKind::Enum(def, number) => Attr::string(ir, def.keywords[*number as usize].0),
        _ => *entry,
    };
    let properties = ir.op_def(op).properties.iter().zip(ir.properties(op));
    let mut entries: Vec<_> =
        properties.filter_map(|(def, &word)| Some((def.name, def.kind.to_attr(ir, word)?))).collect();
    for (name, value) in &mut entries {
        if let (ITERATOR_TYPES, Some(list)) = (*name, value.as_array(ir)) {
            *value = Attr::array(ir, &list.iter().map(string).collect::<Vec<_>>());
        }
    }
    entries.sort_by_key(|&(name, _)| name);
    p.text(" ");
    p.dict(entries);
}

/// The names of all properties of `op`.
pub(crate) fn property_names(ir: &Body, op: Op) -> Vec<&'static str> {
    ir.op_def(op).properties.iter().map(|property| property.name).collect()
}

/// For each of `rank` dimensions of the box: the first operand that it indexes on its own, and the dimension of that.
pub fn size_sources(rank: usize, maps: &[AffineMap]) -> Option<Vec<(usize, usize)>> {
    let mut sources = vec![None; rank];
    for (operand, map) in maps.iter().enumerate() {
        for (dim, result) in map.results.iter().enumerate() {
            if let Some(position) = result.as_dim() {
                sources[position].get_or_insert((operand, dim));
            }
        }
    }
    sources.into_iter().collect()
}

/// Checks that each of `maps` leads from a box of `rank` dimensions to the whole of one of `shapes`.
pub(crate) fn verify_maps(
    ir: &Body,
    op: Op,
    rank: usize,
    maps: &[AffineMap],
    shapes: &[&[i64]],
) -> Result<()> {
    if maps.len() != shapes.len() {
        return Err(ir.error(op, "expects an indexing map for each operand"));
    }
    for (operand, (map, shape)) in maps.iter().zip(shapes).enumerate() {
        if map.symbols != 0 || map.dims as usize != rank || map.results.len() != shape.len() {
            let wanted = format!("{rank} dimensions, no symbols and {} results", shape.len());
            return Err(ir.error(op, format!("expects indexing map #{operand} to have {wanted}")));
        }
    }
    let sources = size_sources(rank, maps).ok_or_else(|| {
        ir.error(op, "expects each dimension of its loops to index some operand on its own")
    })?;
    let sizes: Vec<_> = sources.into_iter().map(|(operand, dim)| shapes[operand][dim]).collect();
    if sizes.iter().any(|&size| size == DYNAMIC || size == 0) {
        return Ok(());
    }
    for (operand, (map, shape)) in maps.iter().zip(shapes).enumerate() {
        for (dim, (result, &size)) in map.results.iter().zip(*shape).enumerate() {
            let at = |corner: &dyn Fn(usize) -> i64| {
                result.replace(&mut |expr| Some(AffineExpr::Constant(corner(expr.as_dim()?)))).as_constant()
            };
            let (Some(first), Some(last)) = (at(&|_| 0), at(&|position| sizes[position] - 1)) else {
                continue;
            };
            let needed = first.max(last).saturating_add(1);
            if size == DYNAMIC {
                continue;
            } else if first.min(last) < 0 {
                return Err(
                    ir.error(op, format!("has a negative index into dimension #{dim} of operand #{operand}"))
                );
            } else if needed > size || needed < size && result.as_dim().is_some() {
                let message =
                    format!("needs dimension #{dim} of operand #{operand} to be {needed}, but it is {size}");
                return Err(ir.error(op, message));
            }
        }
    }
    Ok(())
}
