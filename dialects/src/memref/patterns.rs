//! Folds, and what `canonicalize` does: it moves what constants tell into types, and looks through
//! casts that only forget.

use kopt_ir::{
    Attr, Body, Builder, Canonicalize, DYNAMIC, Effects, Fold, Folded, MemRefType, Op, Rewrite, Traits, Type,
    TypeKind, Value,
};

use super::{
    Alloc, Alloca, AllocaScope, AssumeAlignment, AtomicRmw, Cast, Copy, Dealloc, Dim, Extent, Extents,
    ExtractStridedMetadata, Load, MemorySpaceCast, Prefetch, Rank, Reshape, Store, SubView, View, extents,
    offsets_sizes_strides, shape_of, strided, type_of, with_constants,
};
use crate::{Build, gpu};

/// The source of the cast that defines `value`, if it knows all that `value`'s type does.
pub(super) fn before_forgetting(ir: &Body, value: Value) -> Option<Value> {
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

/// The source of the cast that defines `value`, if its rank is known.
fn before_casting(ir: &Body, value: Value) -> Option<Value> {
    Some(ir.def::<Cast>(value)?.source(ir)).filter(|&source| type_of(ir, source).shape.is_some())
}

/// Makes `op` use the memref that `source` finds behind an operand. Its results must not depend on the type.
fn use_source(op: Op, ir: &Body, source: fn(&Body, Value) -> Option<Value>) -> Option<impl Rewrite + use<>> {
    let (operand, source) = ir.operand_uses(op).iter().find_map(|operand| {
        let is_stored =
            (ir.is::<Store>(op) || ir.is::<crate::affine::Store>(op)) && ir.use_position(operand) == 0;
        Some((operand, source(ir, ir.used_value(operand)).filter(|_| !is_stored)?))
    })?;
    Some(move |b: &mut Builder| b.set_use(operand, source))
}

/// Looks through any cast of a ranked memref.
pub(crate) fn skip_cast(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    use_source(op, ir, before_casting)
}

/// Looks through a cast that only forgets, for an op that may need what the type says.
pub(crate) fn skip_forgetting(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    use_source(op, ir, before_forgetting)
}

/// Implements `Canonicalize` by [`skip_cast`] alone.
macro_rules! skips_casts {
    ($($op:ty),*) => {$(
        impl Canonicalize for $op {
            fn canonicalize(self, b: &mut Builder) -> bool {
                b.apply(*self, $crate::memref::skip_cast)
            }
        }
    )*};
}
pub(crate) use skips_casts;

skips_casts!(Load, Store, AtomicRmw, Dealloc, Prefetch);

impl Canonicalize for Dim {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, skip_forgetting) || b.apply(self, size_of_reshaped)
    }
}

/// A size of a `memref.reshape` is what its second operand held then.
fn size_of_reshaped(op: Dim, ir: &Body) -> Option<impl Rewrite + use<>> {
    let reshape = ir.def::<Reshape>(op.source(ir))?;
    let index = op.index(ir);
    // The load runs where the reshape does. Unless the index is within bounds on every path, so must the op.
    let at = ir.const_i64(index);
    let is_inside = at.is_some_and(|at| (0..shape_of(ir, op.source(ir)).len() as i64).contains(&at));
    let is_known_there = at.is_some() || ir.defining_op(index).is_none();
    (is_inside || is_known_there && ir.block_of(*reshape) == ir.block_of(*op)).then_some(
        move |b: &mut Builder| {
            let sizes = reshape.shape(b);
            let after = b.after(*reshape);
            let mut there = b.at(after);
            let index = at.map_or(index, |at| there.int(Type::INDEX, at));
            let size = Load::build(&mut there, sizes, &[index]);
            let size = there.sext(size, Type::INDEX);
            b.replace(op, &[size]);
        },
    )
}

impl Canonicalize for Copy {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, skip_forgetting) || b.apply(self, idle_copy)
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
    let is_allocation = ir.is::<Alloc>(op) || ir.is::<Alloca>(op);
    if ir.is::<View>(op) {
        Some(2)
    } else if ir.is::<gpu::Alloc>(op) {
        Some(1)
    } else {
        is_allocation.then_some(0)
    }
}

impl Fold for Dim {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let source = self.source(ir);
        let at = usize::try_from(constants[1]?.as_i64(ir)?).ok()?;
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

/// The source of the view `op`, or else the `original` of a view that it undoes, if that has the type of its result.
pub(super) fn fold_view(ir: &Body, op: Op, original: Option<Value>) -> Option<Folded> {
    let mut candidates = [ir.operands(op)[0]].into_iter().chain(original);
    candidates.find(|&value| ir.ty(value) == ir.ty(ir.result(op))).map(Folded::from)
}

impl Fold for Cast {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        fold_view(ir, *self, ir.def::<Self>(self.source(ir)).map(|first| first.source(ir)))
    }
}

impl Fold for MemorySpaceCast {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        fold_view(ir, *self, ir.def::<Self>(self.source(ir)).map(|first| first.source(ir)))
    }
}

impl Canonicalize for MemorySpaceCast {
    fn canonicalize(self, b: &mut Builder) -> bool {
        let first = b.def::<Self>(self.source(b)).filter(|&first| first != self).map(|first| first.source(b));
        first.map(|source| b.set_operand(*self, 0, source)).is_some()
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

/// Gives the result of `op` the type `exact`; its users get a cast to the type that it had.
pub(super) fn sharpen_result(b: &mut Builder, op: Op, exact: MemRefType) {
    let result = b.result(op);
    let after = b.after(op);
    let loose = b.ty(result);
    let exact = Type::new(b, TypeKind::MemRef(exact));
    if loose != exact {
        let cast = Cast::create(&mut b.at(after), result, loose);
        let forgetful = cast.result(b);
        b.replace_uses_if(result, forgetful, |ir, operand| ir.user(operand) != *cast);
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

impl Fold for View {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let is_same = ir.ty(self.source(ir)) == ir.ty(self.result(ir)) && self.sizes(ir).is_empty();
        (is_same && constants[1]?.as_i64(ir)? == 0).then(|| self.source(ir).into())
    }
}

impl Canonicalize for View {
    fn canonicalize(self, b: &mut Builder) -> bool {
        let dense = |ir: &Body, bytes| {
            before_forgetting(ir, bytes).filter(|&source| type_of(ir, source).layout.is_none())
        };
        b.apply(*self, constant_sizes) || b.apply(*self, |op, ir| use_source(op, ir, dense))
    }
}

impl Canonicalize for AllocaScope {
    /// A scope has no purpose if nothing in it can allocate, or if the one around it ends with it.
    fn canonicalize(self, b: &mut Builder) -> bool {
        let is_last = b.next_op(*self).is_some_and(|next| b.has(next, Traits::RETURN))
            && b.parent_op(*self).is_some_and(|parent| b.has(parent, Traits::STACK_SCOPE));
        let is_idle = is_last || !b.effects(*self).contains(Effects::ALLOCATE);
        if is_idle {
            self.dissolve(b);
        }
        is_idle
    }
}

impl Canonicalize for ExtractStridedMetadata {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, skip_forgetting) || b.apply(self, static_metadata) || b.apply(*self, skip_strided_cast)
    }
}

/// Once the numbers that a cast adds have been read from its type, its source has the others.
fn skip_strided_cast(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    use_source(op, ir, |ir, cast| {
        before_casting(ir, cast).filter(|&source| strided(ir, type_of(ir, source)).is_some())
    })
}

fn static_metadata(op: ExtractStridedMetadata, ir: &Body) -> Option<impl Rewrite + use<>> {
    let layout = strided(ir, type_of(ir, op.source(ir)))?;
    let numbers =
        [layout.offset].into_iter().chain(shape_of(ir, op.source(ir)).iter().copied()).chain(layout.strides);
    let results = ir.results(*op).iter().skip(1).zip(numbers);
    let known: Vec<_> = results.filter(|&(result, number)| number != DYNAMIC && ir.is_used(result)).collect();
    (!known.is_empty()).then_some(move |b: &mut Builder| {
        for (result, number) in known {
            let constant = b.int(Type::INDEX, number);
            b.replace_uses(result, constant);
        }
    })
}
