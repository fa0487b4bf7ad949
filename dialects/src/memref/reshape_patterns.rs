//! Folds and patterns of the views that merge or split dimensions. The patterns match dense sources only.

use std::ops::Range;

use kopt_ir::{
    Attr, Body, Builder, Canonicalize, DYNAMIC, Fold, Folded, MemRefType, Op, Rewrite, Shape, Type, TypeKind,
    Value, Values,
};

use super::patterns::{before_forgetting, fold_view, sharpen_result};
use super::view_patterns::replace_by_cast;
use super::{
    Cast, CollapseShape, ExpandShape, extents, groups, merged, shape_of, times, type_of, with_constants,
};
use crate::Build;
use crate::lists::integer_attrs;

type Groups = Vec<Range<usize>>;

impl Fold for CollapseShape {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        fold_view(ir, *self, before_expansion(self, ir))
    }
}

/// The source of the expansion that `op` undoes.
fn before_expansion(op: CollapseShape, ir: &Body) -> Option<Value> {
    let split = ir.def::<ExpandShape>(op.source(ir))?;
    (split.reassociation(ir) == op.reassociation(ir)).then(|| split.source(ir))
}

impl Fold for ExpandShape {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        // With two dynamic sizes in a group, the split may differ from the one that was merged.
        let is_forced = |range: &Range<usize>| {
            shape_of(ir, self.result(ir))[range.clone()].iter().filter(|&&size| size == DYNAMIC).count() < 2
        };
        let undone = ir.def::<CollapseShape>(self.source(ir)).filter(|merge| {
            merge.reassociation(ir) == self.reassociation(ir)
                && groups(ir, self.reassociation(ir)).iter().all(is_forced)
        });
        fold_view(ir, *self, undone.map(|merge| merge.source(ir)))
    }
}

impl Canonicalize for CollapseShape {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, two_reshapes)
            || b.apply(self, |op, ir| replace_by_cast(ir, *op, before_expansion(op, ir)?))
            || b.apply(self, coarser_expansion)
            || b.apply(self, sharper_collapse)
    }
}

impl Canonicalize for ExpandShape {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, two_reshapes) || b.apply(self, sharper_expansion)
    }
}

fn is_dense(ir: &Body, memref: Value) -> bool {
    type_of(ir, memref).layout.is_none()
}

/// The groups of `op`, if it merges or splits dimensions.
fn groups_of(ir: &Body, op: Op) -> Option<Groups> {
    let merged = ir.cast::<CollapseShape>(op).map(|op| op.reassociation(ir));
    Some(groups(ir, merged.or_else(|| Some(ir.cast::<ExpandShape>(op)?.reassociation(ir)))?))
}

/// The opposite of [`groups`].
fn reassociation(ir: &Body, groups: Groups) -> Vec<Attr> {
    let list = |group: Range<usize>| {
        let dims: Vec<_> = group.map(|dim| dim as i64).collect();
        Attr::array(ir, &integer_attrs(ir, &dims))
    };
    groups.into_iter().map(list).collect()
}

/// Groups of the static shape `many` whose products are `few`.
fn find_groups(few: &[i64], many: &[i64]) -> Option<Groups> {
    let mut groups = Groups::new();
    let mut start = 0;
    for (at, &size) in few.iter().enumerate() {
        let mut products = many[start..].iter().scan(1, |product, &size| {
            *product = times(*product, size);
            Some(*product)
        });
        let end = if at + 1 == few.len() {
            many.len()
        } else {
            start + 1 + products.position(|product| product == size)?
        };
        groups.push(std::mem::replace(&mut start, end)..end);
    }
    let fits = !many.contains(&DYNAMIC)
        && groups.iter().all(|group| !group.is_empty())
        && *merged(many, &groups) == *few;
    (fits && !few.contains(&DYNAMIC)).then_some(groups)
}

/// Two reshapes in a row are one, if that only merges or only splits.
fn two_reshapes(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let first = ir.defining_op(ir.operands(op)[0]).filter(|&first| first != op)?;
    let earlier = groups_of(ir, first)?;
    let later = groups_of(ir, op)?;
    let source = ir.operands(first)[0];
    let result = ir.result(op);
    let (from, to) = (shape_of(ir, source), shape_of(ir, result));
    let nest = |outer: Groups, inner: Groups| {
        outer.into_iter().map(|group| inner[group.start].start..inner[group.end - 1].end).collect()
    };
    let groups: Groups = match (ir.is::<CollapseShape>(first), ir.is::<CollapseShape>(op)) {
        _ if from.len() == to.len() || !is_dense(ir, source) || !is_dense(ir, result) => return None,
        (true, true) => nest(later, earlier),
        (false, false) => nest(earlier, later),
        _ if from.len() > to.len() => find_groups(to, from)?,
        _ => find_groups(from, to)?,
    };
    let merges = from.len() > to.len();
    let ty = ir.ty(result);
    let (sizes, values) = match ir.cast::<ExpandShape>(op) {
        Some(split) => (Shape::from(split.static_output_shape(ir)), split.output_shape(ir).to_vec()),
        None => (Shape::from(to), Vec::new()),
    };
    Some(move |b: &mut Builder| {
        let groups = reassociation(b, groups);
        let direct = if merges {
            CollapseShape::build(b, source, &groups, ty)
        } else {
            ExpandShape::build(b, source, &values, &groups, &sizes, ty)
        };
        b.replace(op, &[direct]);
    })
}

/// Merging only what one dimension was split into is a split into fewer parts, whatever their sizes.
fn coarser_expansion(op: CollapseShape, ir: &Body) -> Option<impl Rewrite + use<>> {
    let split = ir.def::<ExpandShape>(op.source(ir))?;
    let source = split.source(ir);
    let merges = groups_of(ir, *op)?;
    let regroup = |parts: Range<usize>| {
        let first = merges.iter().position(|merge| merge.start == parts.start)?;
        Some(first..merges.iter().position(|merge| merge.end == parts.end)? + 1)
    };
    let groups: Groups = groups_of(ir, *split)?.into_iter().map(regroup).collect::<Option<_>>()?;
    let sizes = extents(split.static_output_shape(ir), split.output_shape(ir));
    let shape = Shape::from(shape_of(ir, op.result(ir)));
    let splits = !groups.is_empty() && merges.len() > groups.len();
    (splits && is_dense(ir, source) && is_dense(ir, op.result(ir))).then_some(move |b: &mut Builder| {
        let mut products = Values::new();
        for (merge, _) in merges.into_iter().zip(&shape).filter(|&(_, &size)| size == DYNAMIC) {
            let factors: Values = sizes[merge].iter().map(|size| size.build(b)).collect();
            products.extend(factors.into_iter().reduce(|product, factor| b.muli(product, factor)));
        }
        let groups = reassociation(b, groups);
        let ty = b.ty(op.result(b));
        let direct = ExpandShape::build(b, source, &products, &groups, &shape, ty);
        b.replace(op, &[direct]);
    })
}

/// The dense memref that the source of `op` is a cast of.
fn exact_source(ir: &Body, op: Op) -> Option<Value> {
    before_forgetting(ir, ir.operands(op)[0]).filter(|&source| is_dense(ir, source))
}

/// The type of a dense result of `op` with this `shape`, if that can be cast to the type that it has.
fn exact_result(ir: &Body, op: Op, shape: Shape) -> Option<MemRefType> {
    let result = ir.result(op);
    let exact = MemRefType { shape: Some(shape), layout: None, ..type_of(ir, result).clone() };
    Cast::is_possible(ir, Type::new(ir, TypeKind::MemRef(exact.clone())), ir.ty(result)).then_some(exact)
}

fn sharper_collapse(op: CollapseShape, ir: &Body) -> Option<impl Rewrite + use<>> {
    let source = exact_source(ir, *op)?;
    let exact = exact_result(ir, *op, merged(shape_of(ir, source), &groups_of(ir, *op)?))?;
    Some(move |b: &mut Builder| {
        b.set_operand(*op, 0, source);
        sharpen_result(b, *op, exact);
    })
}

fn sharper_expansion(op: ExpandShape, ir: &Body) -> Option<impl Rewrite + use<>> {
    let source = exact_source(ir, *op)?;
    let given = extents(op.static_output_shape(ir), op.output_shape(ir));
    let (shape, values) = with_constants(ir, &given, |size| size >= 0);
    let exact = exact_result(ir, *op, shape.clone())?;
    (*merged(&shape, &groups_of(ir, *op)?) == *shape_of(ir, source)).then_some(move |b: &mut Builder| {
        op.set_static_output_shape(b, &shape);
        b.set_operand_group(*op, 1, &values);
        b.set_operand(*op, 0, source);
        sharpen_result(b, *op, exact);
    })
}
