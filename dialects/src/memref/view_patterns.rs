//! Folds and patterns of the views that take offsets, sizes and strides, or that reorder dimensions.

use kopt_ir::{
    AffineExpr, AffineMap, Attr, AttrKind, Body, Builder, Canonicalize, DYNAMIC, Fold, Folded, MemRefType,
    Op, Rewrite, Shape, Strided, Type, Value, Values,
};

use super::patterns::{before_forgetting, sharpen_result};
use super::views::static_lists;
use super::{
    Cast, Extent, ExtractStridedMetadata, ReinterpretCast, SubView, Transpose, offsets_sizes_strides,
    row_major, shape_of, strided, type_of, with_constants,
};

/// The offsets, sizes and strides of `op`, with its constant operands made static.
fn constant_lists(ir: &Body, op: Op) -> [(Shape, Values); 3] {
    let lists = offsets_sizes_strides(ir, op);
    std::array::from_fn(|at| {
        with_constants(ir, &lists[at], if at == 2 { |stride| stride != 0 } else { |number| number >= 0 })
    })
}

fn has_fewer_operands(ir: &Body, op: Op, lists: &[(Shape, Values); 3]) -> bool {
    lists.iter().map(|(_, values)| values.len()).sum::<usize>() + 1 < ir.operands(op).len()
}

/// Gives `op` these lists, and a result of this shape and layout.
fn set_lists(b: &mut Builder, op: Op, lists: [(Shape, Values); 3], shape: Shape, layout: Strided) {
    for (at, (numbers, values)) in lists.into_iter().enumerate() {
        let numbers = kopt_ir::Word::of_attr(Attr::dense_array(b, Type::I64, &numbers));
        b.set_property(op, at, numbers);
        b.set_operand_group(op, at + 1, &values);
    }
    let layout = Some(Attr::new(b, AttrKind::Strided(layout)));
    sharpen_result(b, op, MemRefType { shape: Some(shape), layout, ..type_of(b, b.result(op)).clone() });
}

impl Canonicalize for SubView {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, whole_subview) || b.apply(self, sharper_subview)
    }
}

/// A subview of everything.
fn whole_subview(op: SubView, ir: &Body) -> Option<impl Rewrite + use<>> {
    let source = op.source(ir);
    let [offsets, sizes, strides] = static_lists(ir, *op);
    let has_same_sizes =
        |first: SubView| offsets_sizes_strides(ir, *first)[1] == offsets_sizes_strides(ir, *op)[1];
    let is_whole = offsets.iter().all(|&offset| offset == 0)
        && strides.iter().all(|&stride| stride == 1)
        && sizes == shape_of(ir, source)
        && (!sizes.contains(&DYNAMIC) || ir.def::<SubView>(source).is_some_and(has_same_sizes));
    is_whole.then(|| replace_by_cast(ir, *op, source))?
}

fn sharper_subview(op: SubView, ir: &Body) -> Option<impl Rewrite + use<>> {
    let lists = constant_lists(ir, *op);
    let uncast = before_forgetting(ir, op.source(ir));
    let source = uncast.unwrap_or(op.source(ir));
    let statics = [&*lists[0].0, &lists[1].0, &lists[2].0];
    if !(uncast.is_some() || has_fewer_operands(ir, *op, &lists))
        || SubView::overrun(shape_of(ir, source), statics).is_some()
    {
        return None;
    }
    let full = SubView::layout_of(&strided(ir, type_of(ir, source))?, statics[0], statics[2]);
    let kept = op.kept_dims(ir);
    let reduced =
        |list: &[i64]| list.iter().zip(&kept).filter_map(|(&number, &kept)| kept.then_some(number)).collect();
    let shape = reduced(statics[1]);
    let layout = Strided { offset: full.offset, strides: reduced(&full.strides) };
    Some(move |b: &mut Builder| {
        b.set_operand(*op, 0, source);
        set_lists(b, *op, lists, shape, layout);
    })
}

impl Fold for ReinterpretCast {
    /// A cast to the static type that the source has already.
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        let source = self.source(ir);
        let ty = type_of(ir, self.result(ir));
        let is_same =
            ir.ty(source) == ir.ty(self.result(ir)) && ty.layout.is_none() && ir.operands(*self).len() == 1;
        let sizes = self.static_sizes(ir);
        (is_same && sizes == shape_of(ir, source) && *self.static_strides(ir) == *row_major(sizes))
            .then(|| source.into())
    }
}

impl Canonicalize for ReinterpretCast {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, reassembled) || b.apply(self, same_base) || b.apply(self, sharper_reinterpretation)
    }
}

/// Only the base of the source matters, which casts, subviews and its metadata keep.
fn same_base(op: ReinterpretCast, ir: &Body) -> Option<impl Rewrite + use<>> {
    let view = ir.defining_op(op.source(ir)).filter(|&view| view != *op)?;
    let keeps_base = ir.is::<Cast>(view)
        || ir.is::<ReinterpretCast>(view)
        || ir.is::<SubView>(view)
        || ir.is::<ExtractStridedMetadata>(view);
    keeps_base.then_some(move |b: &mut Builder| {
        let source = b.operands(view)[0];
        b.set_operand(*op, 0, source);
    })
}

fn sharper_reinterpretation(op: ReinterpretCast, ir: &Body) -> Option<impl Rewrite + use<>> {
    let lists = constant_lists(ir, *op);
    let shape = lists[1].0.clone();
    let layout = Strided { offset: lists[0].0[0], strides: lists[2].0.clone() };
    has_fewer_operands(ir, *op, &lists)
        .then_some(move |b: &mut Builder| set_lists(b, *op, lists, shape, layout))
}

/// Replaces `op` by `value`, which is the same view, perhaps under another type.
pub(super) fn replace_by_cast(ir: &Body, op: Op, value: Value) -> Option<impl Rewrite + use<>> {
    let ty = ir.ty(ir.result(op));
    Cast::is_possible(ir, ir.ty(value), ty).then_some(move |b: &mut Builder| {
        let cast = if b.ty(value) == ty { value } else { Cast::build(b, value, ty) };
        b.replace(op, &[cast]);
    })
}

/// A memref that is put together again from its own metadata.
fn reassembled(op: ReinterpretCast, ir: &Body) -> Option<impl Rewrite + use<>> {
    let parts = ir.def::<ExtractStridedMetadata>(op.source(ir))?;
    let whole = parts.source(ir);
    let given = offsets_sizes_strides(ir, *op).concat();
    let layout = strided(ir, type_of(ir, whole))?;
    let known = [&[layout.offset], shape_of(ir, whole), &layout.strides].concat();
    let is_own = |((&given, &known), result): ((&Extent, &i64), Value)| match given {
        Extent::Static(number) => number == known,
        Extent::Dynamic(value) => value == result || known != DYNAMIC && ir.const_i64(value) == Some(known),
    };
    let is_same = given.len() == known.len()
        && given.iter().zip(&known).zip(ir.results(*parts).iter().skip(1)).all(is_own);
    is_same.then(|| replace_by_cast(ir, *op, whole))?
}

impl Fold for Transpose {
    /// An order that changes nothing, or that undoes the one before.
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        let mut source = self.source(ir);
        let mut order = self.order(ir)?;
        if !order.is_sorted() {
            let first = ir.def::<Self>(source)?;
            let earlier = first.order(ir)?;
            (source, order) = (first.source(ir), order.into_iter().map(|dim| earlier[dim]).collect());
        }
        (order.is_sorted() && ir.ty(source) == ir.ty(self.result(ir))).then(|| source.into())
    }
}

impl Canonicalize for Transpose {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, two_transpositions)
    }
}

fn two_transpositions(op: Transpose, ir: &Body) -> Option<impl Rewrite + use<>> {
    let first = ir.def::<Transpose>(op.source(ir)).filter(|&first| first != op)?;
    let earlier = first.order(ir)?;
    let results = op.order(ir)?.into_iter().map(|dim| AffineExpr::Dim(earlier[dim] as u32)).collect();
    let map = AffineMap { dims: earlier.len() as u32, symbols: 0, results };
    let source = first.source(ir);
    Some(move |b: &mut Builder| {
        let permutation = Attr::new(b, AttrKind::AffineMap(map));
        op.set_permutation(b, permutation);
        b.set_operand(*op, 0, source);
    })
}
