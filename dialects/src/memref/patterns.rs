//! Folds, and what `canonicalize` does: it moves what constants tell into types, and looks through
//! casts that only forget.

use kopt_ir::{
    Attr, AttrKind, Body, Builder, Canonicalize, DYNAMIC, Effects, Fold, Folded, MemRefType, Op, Rewrite,
    Shape, Strided, Type, TypeKind, Value, Values,
};

use super::views::static_lists;
use super::{
    Alloc, Alloca, AllocaScope, AssumeAlignment, AtomicRmw, Cast, Copy, Dealloc, Dim, Extent, Extents,
    ExtractStridedMetadata, Load, MemorySpaceCast, Rank, ReinterpretCast, Store, SubView, View, extents,
    offsets_sizes_strides, row_major, shape_of, strided, type_of,
};

/// The source of the cast that defines `value`, if it knows all that `value`'s type does.
fn before_forgetting(ir: &Body, value: Value) -> Option<Value> {
    let source = ir.def::<Cast>(value)?.source(ir);
    let (before, after) = (type_of(ir, source), type_of(ir, value));
    let numbers = |ty: &MemRefType| {
        let layout = strided(ir, ty)?;
        Some(ty.shape.clone()?.into_iter().chain(layout.strides).chain([layout.offset]))
    };
    numbers(before)?
        .zip(numbers(after)?)
        .all(|(before, after)| after == DYNAMIC || before == after)
        .then_some(source)
}

/// Makes `op` use a memref itself, not a cast of it. Its results must not depend on the memref's type.
pub(crate) fn skip_cast(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let (slot, source) = ir.operand_uses(op).iter().find_map(|slot| {
        let is_stored = ir.is::<Store>(op) && ir.use_position(slot) == 0;
        Some((slot, before_forgetting(ir, ir.used_value(slot)).filter(|_| !is_stored)?))
    })?;
    Some(move |b: &mut Builder| b.set_use(slot, source))
}

macro_rules! skips_casts {
    ($($op:ty),*) => {$(
        impl Canonicalize for $op {
            fn canonicalize(self, b: &mut Builder) -> bool {
                b.apply(*self, skip_cast)
            }
        }
    )*};
}

skips_casts!(Load, Store, AtomicRmw, Dealloc, Dim);

impl Canonicalize for Copy {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, skip_cast) || b.apply(self, idle_copy)
    }
}

fn idle_copy(op: Copy, ir: &Body) -> Option<impl Rewrite + use<>> {
    let sides = [op.source(ir), op.target(ir)];
    let is_idle = sides[0] == sides[1] || sides.iter().any(|&side| shape_of(ir, side).contains(&0));
    is_idle.then_some(move |b: &mut Builder| b.erase(op))
}

/// The sizes that the op which defines `memref` was given.
fn given_sizes(ir: &Body, memref: Value) -> Option<Extents> {
    let op = ir.defining_op(memref)?;
    if let Some(view) = ir.cast::<SubView>(op) {
        let [_, sizes, _] = offsets_sizes_strides(ir, op);
        return Some(
            sizes
                .into_iter()
                .zip(view.kept_dims(ir))
                .filter_map(|(size, kept)| kept.then_some(size))
                .collect(),
        );
    }
    Some(extents(shape_of(ir, memref), ir.operand_group(op, size_group(ir, op)?)))
}

/// Which group of operands of `op` holds the dynamic sizes of its result.
fn size_group(ir: &Body, op: Op) -> Option<usize> {
    if ir.is::<View>(op) { Some(2) } else { (ir.is::<Alloc>(op) || ir.is::<Alloca>(op)).then_some(0) }
}

impl Fold for Dim {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let (source, at) = (self.source(ir), usize::try_from(constants[1]?.as_i64(ir)?).ok()?);
        let size = match *shape_of(ir, source).get(at)? {
            DYNAMIC => given_sizes(ir, source)?[at],
            size => Extent::Static(size),
        };
        Some(match size {
            Extent::Static(size) => Attr::int(ir, Type::INDEX, size).into(),
            Extent::Dynamic(size) => size.into(),
        })
    }
}

impl Fold for Rank {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        Some(Attr::int(ir, Type::INDEX, ir.ty(self.memref(ir)).shape(ir)?.len() as i64).into())
    }
}

impl Fold for AssumeAlignment {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        (ir.def::<Self>(self.memref(ir))?.alignment(ir) == self.alignment(ir)).then(|| self.memref(ir).into())
    }
}

/// The source of the cast `op`, or that of a cast like it before, if it has the wanted type.
fn fold_cast(ir: &Body, op: Op) -> Option<Folded> {
    let source = ir.operands(op)[0];
    let earlier = ir.defining_op(source).filter(|&earlier| ir.name(earlier) == ir.name(op));
    let mut candidates = [source].into_iter().chain(earlier.map(|earlier| ir.operands(earlier)[0]));
    candidates.find(|&value| ir.ty(value) == ir.ty(ir.result(op))).map(Folded::from)
}

impl Fold for Cast {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        fold_cast(ir, *self)
    }
}

impl Fold for MemorySpaceCast {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        fold_cast(ir, *self)
    }
}

impl Canonicalize for Cast {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, |op, ir| {
            let first = ir.def::<Cast>(op.source(ir))?.source(ir);
            let is_direct = type_of(ir, first).shape.is_some()
                && Cast::is_possible(ir, ir.ty(first), ir.ty(op.result(ir)));
            is_direct.then_some(move |b: &mut Builder| b.set_operand(*op, 0, first))
        })
    }
}

/// `list` split into its static and dynamic parts again, with the constants that `accept` takes made static.
fn with_constants(ir: &Body, list: &[Extent], accept: fn(i64) -> bool) -> (Shape, Values) {
    let mut values = Values::new();
    let number = |extent: &Extent| match *extent {
        Extent::Static(number) => number,
        Extent::Dynamic(value) => {
            ir.const_i64(value).filter(|&number| number != DYNAMIC && accept(number)).unwrap_or_else(|| {
                values.push(value);
                DYNAMIC
            })
        }
    };
    (list.iter().map(number).collect(), values)
}

/// Gives the result of `op` the type `exact`; its users get a cast to the type that it had.
fn sharpen_result(b: &mut Builder, op: Op, exact: MemRefType) {
    let (result, after) = (b.result(op), b.after(op));
    let (loose, exact) = (b.ty(result), Type::new(b, TypeKind::MemRef(exact)));
    if loose != exact {
        let cast = Cast::create(&mut b.at(after), result, loose);
        let forgetful = cast.result(b);
        b.replace_uses_if(result, forgetful, |ir, slot| ir.user(slot) != *cast);
        b.set_type(result, exact);
    }
}

fn constant_sizes(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let group = size_group(ir, op).filter(|&group| !ir.operand_group(op, group).is_empty())?;
    let (shape, values) = with_constants(ir, &given_sizes(ir, ir.result(op))?, |size| size >= 0);
    let exact = MemRefType { shape: Some(shape), ..type_of(ir, ir.result(op)).clone() };
    (values.len() < ir.operand_group(op, group).len()).then_some(move |b: &mut Builder| {
        b.set_operand_group(op, group, &values);
        sharpen_result(b, op, exact);
    })
}

/// A buffer that is only written to and freed.
fn never_read(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let buffer = ir.result(op);
    let is_blind = |user| {
        ir.is::<Dealloc>(user) || ir.cast::<Store>(user).is_some_and(|store| store.value(ir) != buffer)
    };
    ir.users(buffer).all(is_blind).then_some(move |b: &mut Builder| {
        b.users(buffer).collect::<Vec<_>>().into_iter().for_each(|user| b.erase(user));
        b.erase(op);
    })
}

impl Canonicalize for Alloc {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, constant_sizes) || b.apply(*self, never_read)
    }
}

impl Canonicalize for Alloca {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, constant_sizes) || b.apply(*self, never_read)
    }
}

impl Canonicalize for View {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, constant_sizes)
    }
}

impl Canonicalize for AllocaScope {
    /// A scope in which nothing can allocate has no purpose.
    fn canonicalize(self, b: &mut Builder) -> bool {
        let is_idle = !b.effects(*self).contains(Effects::ALLOCATE);
        if is_idle {
            self.dissolve(b);
        }
        is_idle
    }
}

impl Canonicalize for ExtractStridedMetadata {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, skip_cast) || b.apply(self, static_metadata)
    }
}

fn static_metadata(op: ExtractStridedMetadata, ir: &Body) -> Option<impl Rewrite + use<>> {
    let layout = strided(ir, type_of(ir, op.source(ir)))?;
    let numbers =
        [layout.offset].into_iter().chain(shape_of(ir, op.source(ir)).iter().copied()).chain(layout.strides);
    let results = ir.results(*op).iter().skip(1).zip(numbers);
    let known: Vec<_> = results.filter(|&(result, number)| number != DYNAMIC && ir.is_used(result)).collect();
    (!known.is_empty()).then_some(move |b: &mut Builder| {
        for (result, number) in known {
            let constant = crate::arith::Constant::build(b, Attr::int(b, Type::INDEX, number));
            b.replace_uses(result, constant);
        }
    })
}

/// The offsets, sizes and strides of `op`, with its constant operands made static.
fn constant_lists(ir: &Body, op: Op) -> [(Shape, Values); 3] {
    let lists = offsets_sizes_strides(ir, op);
    std::array::from_fn(|at| {
        with_constants(ir, &lists[at], if at == 2 { |_| true } else { |number| number >= 0 })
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

impl Fold for SubView {
    /// A subview of everything.
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        let (source, [offsets, sizes, strides]) = (self.source(ir), static_lists(ir, *self));
        let is_whole = ir.ty(source) == ir.ty(self.result(ir))
            && !sizes.contains(&DYNAMIC)
            && offsets.iter().all(|&offset| offset == 0)
            && strides.iter().all(|&stride| stride == 1);
        is_whole.then(|| source.into())
    }
}

impl Canonicalize for SubView {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, sharper_subview)
    }
}

fn sharper_subview(op: SubView, ir: &Body) -> Option<impl Rewrite + use<>> {
    let (lists, uncast) = (constant_lists(ir, *op), before_forgetting(ir, op.source(ir)));
    let (source, statics) = (uncast.unwrap_or(op.source(ir)), [&*lists[0].0, &lists[1].0, &lists[2].0]);
    if !(uncast.is_some() || has_fewer_operands(ir, *op, &lists))
        || SubView::overrun(shape_of(ir, source), statics).is_some()
    {
        return None;
    }
    let (full, kept) =
        (SubView::layout_of(&strided(ir, type_of(ir, source))?, statics[0], statics[2]), op.kept_dims(ir));
    let reduced =
        |list: &[i64]| list.iter().zip(&kept).filter_map(|(&number, &kept)| kept.then_some(number)).collect();
    let (shape, layout) =
        (reduced(statics[1]), Strided { offset: full.offset, strides: reduced(&full.strides) });
    Some(move |b: &mut Builder| {
        b.set_operand(*op, 0, source);
        set_lists(b, *op, lists, shape, layout);
    })
}

impl Fold for ReinterpretCast {
    /// A cast to the static type that the source has already.
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        let (source, ty) = (self.source(ir), type_of(ir, self.result(ir)));
        let is_same =
            ir.ty(source) == ir.ty(self.result(ir)) && ty.layout.is_none() && ir.operands(*self).len() == 1;
        let sizes = self.static_sizes(ir);
        (is_same && sizes == shape_of(ir, source) && *self.static_strides(ir) == *row_major(sizes))
            .then(|| source.into())
    }
}

impl Canonicalize for ReinterpretCast {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, same_base) || b.apply(self, sharper_reinterpretation)
    }
}

/// Only the base of the source matters, which casts and subviews keep.
fn same_base(op: ReinterpretCast, ir: &Body) -> Option<impl Rewrite + use<>> {
    let view = ir.defining_op(op.source(ir)).filter(|&view| view != *op)?;
    let keeps_base = ir.is::<Cast>(view) || ir.is::<ReinterpretCast>(view) || ir.is::<SubView>(view);
    keeps_base.then_some(move |b: &mut Builder| {
        let source = b.operands(view)[0];
        b.set_operand(*op, 0, source);
    })
}

fn sharper_reinterpretation(op: ReinterpretCast, ir: &Body) -> Option<impl Rewrite + use<>> {
    let lists = constant_lists(ir, *op);
    let (shape, layout) =
        (lists[1].0.clone(), Strided { offset: lists[0].0[0], strides: lists[2].0.clone() });
    has_fewer_operands(ir, *op, &lists)
        .then_some(move |b: &mut Builder| set_lists(b, *op, lists, shape, layout))
}
