//! What `canonicalize` does to the ops that give lanes another shape: it joins those in a row, and reshapes the masks
//! and the lists of elements that they read.

use kopt_ir::{Body, Builder, Canonicalize, Op, Rewrite, Shape, Value, Values};

use super::folds::{MAX_FOLDED_LANES, is_scalar, repeated_scalar};
use super::masks::constant_mask;
use super::patterns::{by_broadcast, by_elements, by_shape_cast};
use super::shape::{UNIT, can_broadcast, dims_of};
use super::{
    BitCast, Broadcast, ConstantMask, CreateMask, FromElements, Interleave, ShapeCast, Shuffle, ToElements,
    Transpose, fixed_lanes, shape_of,
};
use crate::memref::Extent;

fn by_source(op: Op, source: Value) -> impl Rewrite + use<> {
    move |b: &mut Builder| b.set_operand(op, 0, source)
}

/// Two broadcasts, shape casts or bit casts in a row are one.
fn same_op_before(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let first = ir.defining_op(ir.operands(op)[0])?;
    (first != op && std::ptr::eq(ir.op_def(first), ir.op_def(op)))
        .then(|| by_source(op, ir.operands(first)[0]))
}

/// Moving the lanes of vectors that hold one scalar throughout changes nothing but the shape.
pub(super) fn repeated_operands(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let scalar = repeated_scalar(ir, ir.operands(op)[0])?;
    let vectors = &ir.operands(op)[..ir.operands(op).len().min(2)];
    vectors.iter().all(|&other| repeated_scalar(ir, other) == Some(scalar)).then(|| by_broadcast(op, scalar))
}

/// The sizes of the mask `value`, if one op has made it of them.
pub(super) fn mask_sizes(ir: &Body, value: Value) -> Option<Vec<Extent>> {
    Some(match ir.def::<ConstantMask>(value) {
        Some(mask) => mask.sizes(ir).iter().copied().map(Extent::Static).collect(),
        None => ir.def::<CreateMask>(value)?.sizes(ir).iter().copied().map(Extent::Dynamic).collect(),
    })
}

/// Replaces `op` by the mask of some of the [`mask_sizes`].
pub(super) fn by_mask(op: Op, sizes: Vec<Extent>) -> impl Rewrite + use<> {
    move |b: &mut Builder| {
        let ty = b.ty(b.result(op));
        let number = |size: &Extent| if let Extent::Static(number) = *size { Some(number) } else { None };
        let mask = match sizes.iter().map(number).collect::<Option<Shape>>() {
            Some(numbers) => constant_mask(b, &numbers, ty),
            None => {
                let values: Values = sizes.iter().map(|size| size.build(b)).collect();
                CreateMask::build(b, &values, ty)
            }
        };
        b.replace(op, &[mask]);
    }
}

impl Canonicalize for Broadcast {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, same_op_before) || b.apply(self, leading_units_cast)
    }
}

/// A cast that only adds or drops leading dimensions of one lane does nothing for a broadcast.
fn leading_units_cast(op: Broadcast, ir: &Body) -> Option<impl Rewrite + use<>> {
    let source = ir.def::<ShapeCast>(op.source(ir))?.source(ir);
    let from = dims_of(ir, source);
    let ends_alike =
        from.iter().rev().zip(dims_of(ir, op.source(ir)).iter().rev()).all(|(from, cast)| from == cast);
    (ends_alike && can_broadcast(&from, &dims_of(ir, op.result(ir)))).then(|| by_source(*op, source))
}

impl Canonicalize for BitCast {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, same_op_before)
    }
}

impl Canonicalize for ShapeCast {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, same_op_before)
            || b.apply(self, order_kept_before)
            || b.apply(self, no_lane_repeated)
            || b.apply(self, cast_broadcast)
            || b.apply(self, cast_mask)
            || b.apply(self, |op, ir| {
                Some(by_elements(*op, ir.def::<FromElements>(op.source(ir))?.elements(ir).to_vec()))
            })
    }
}

fn order_kept_before(op: ShapeCast, ir: &Body) -> Option<impl Rewrite + use<>> {
    let transpose = ir.def::<Transpose>(op.source(ir))?;
    transpose.keeps_order(ir).then(|| by_source(*op, transpose.source(ir)))
}

/// A broadcast that only adds dimensions of one lane is a shape cast itself.
fn no_lane_repeated(op: ShapeCast, ir: &Body) -> Option<impl Rewrite + use<>> {
    let source = ir.def::<Broadcast>(op.source(ir))?.source(ir);
    (fixed_lanes(ir, source)? == fixed_lanes(ir, op.result(ir))?).then(|| by_source(*op, source))
}

/// A broadcast can make the new shape itself, if it stretches the source alike.
fn cast_broadcast(op: ShapeCast, ir: &Body) -> Option<impl Rewrite + use<>> {
    let source = ir.def::<Broadcast>(op.source(ir))?.source(ir);
    let from = dims_of(ir, source);
    let to = dims_of(ir, op.result(ir));
    // From the last dimension that is not stretched on: how often each entry is repeated in a row.
    let repeats = |dims: &[(i64, bool)]| {
        let mut repeats = vec![1i64];
        for (own, &(size, _)) in from.iter().rev().zip(dims.iter().rev()) {
            if *own == UNIT { *repeats.last_mut().expect("an entry") *= size } else { repeats.push(1) }
        }
        repeats.pop();
        repeats
    };
    (can_broadcast(&from, &to) && repeats(&to) == repeats(&dims_of(ir, op.source(ir))))
        .then(|| by_broadcast(*op, source))
}

/// Last dimensions of one lane, which is set, can be left out of a mask.
fn cast_mask(op: ShapeCast, ir: &Body) -> Option<impl Rewrite + use<>> {
    let mut sizes = mask_sizes(ir, op.source(ir))?;
    let to = dims_of(ir, op.result(ir));
    if to.is_empty()
        || !dims_of(ir, op.source(ir)).starts_with(&to)
        || to.len() > 1 && to.last() == Some(&UNIT)
    {
        return None;
    }
    let is_set = |size: Extent| size.known(ir) == Some(1);
    sizes.split_off(to.len()).into_iter().all(is_set).then(|| by_mask(*op, sizes))
}

impl Canonicalize for Shuffle {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, repeated_operands) || b.apply(self, one_of_two_lanes) || b.apply(self, in_turn)
    }
}

fn one_of_two_lanes(op: Shuffle, ir: &Body) -> Option<impl Rewrite + use<>> {
    let &[picked @ (0..)] = op.mask(ir) else { return None };
    shape_of(ir, op.v1(ir)).is_empty().then(|| by_broadcast(*op, ir.operands(*op)[picked as usize]))
}

fn in_turn(op: Shuffle, ir: &Body) -> Option<impl Rewrite + use<>> {
    let lanes = fixed_lanes(ir, op.v1(ir))? as i64;
    let alternates = op.mask(ir).iter().copied().eq((0..lanes).flat_map(|lane| [lane, lanes + lane]));
    (alternates && shape_of(ir, op.v1(ir)).len() < 2 && ir.ty(op.v1(ir)) == ir.ty(op.v2(ir))).then_some(
        move |b: &mut Builder| {
            let mixed = Interleave::build(b, op.v1(b), op.v2(b));
            b.replace(op, &[mixed]);
        },
    )
}

impl Canonicalize for Transpose {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, two_transpositions)
            || b.apply(self, transposed_broadcast)
            || b.apply(self, transposed_mask)
            || b.apply(self, transposed_elements)
            || b.apply(self, |op, ir| {
                let cast = ir.def::<ShapeCast>(op.source(ir))?;
                op.keeps_order(ir).then(|| by_shape_cast(*op, cast.source(ir)))
            })
    }
}

fn two_transpositions(op: Transpose, ir: &Body) -> Option<impl Rewrite + use<>> {
    let first = ir.def::<Transpose>(op.source(ir)).filter(|&first| first != op)?;
    let order: Vec<_> = op.permutation(ir).iter().map(|&dim| first.permutation(ir)[dim as usize]).collect();
    let source = first.source(ir);
    Some(move |b: &mut Builder| {
        op.set_permutation(b, &order);
        b.set_operand(*op, 0, source);
    })
}

/// Only the dimensions that a broadcast has made change places, each between the same ones that it has not.
fn transposed_broadcast(op: Transpose, ir: &Body) -> Option<impl Rewrite + use<>> {
    let source = ir.def::<Broadcast>(op.source(ir))?.source(ir);
    let order = op.permutation(ir);
    let from = dims_of(ir, source);
    let leading = order.len() - from.len();
    let mut fixed = (leading..order.len()).filter(|&dim| from[dim - leading] != UNIT);
    let stays = |dim: usize| order[dim] == dim as i64 && order[..dim].iter().all(|&other| other < dim as i64);
    fixed.all(stays).then(|| by_broadcast(*op, source))
}

fn transposed_mask(op: Transpose, ir: &Body) -> Option<impl Rewrite + use<>> {
    let sizes = mask_sizes(ir, op.source(ir))?;
    Some(by_mask(*op, op.permutation(ir).iter().map(|&dim| sizes[dim as usize]).collect()))
}

fn transposed_elements(op: Transpose, ir: &Body) -> Option<impl Rewrite + use<>> {
    let elements = ir.def::<FromElements>(op.source(ir))?.elements(ir);
    Some(by_elements(*op, (0..elements.len()).map(|lane| elements[op.source_lane(ir, lane)]).collect()))
}

impl Canonicalize for ToElements {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, |op, ir| Some(by_source(*op, ir.def::<ShapeCast>(op.source(ir))?.source(ir))))
            || b.apply(self, elements_of_broadcast)
    }
}

fn elements_of_broadcast(op: ToElements, ir: &Body) -> Option<impl Rewrite + use<>> {
    let broadcast = ir.def::<Broadcast>(op.source(ir))?;
    let source = broadcast.source(ir);
    let count = fixed_lanes(ir, op.source(ir))?;
    (count <= MAX_FOLDED_LANES && !is_scalar(ir, source)).then_some(move |b: &mut Builder| {
        let lanes = ToElements::of(b, source);
        let elements: Vec<_> =
            (0..count as usize).map(|lane| lanes[broadcast.source_lane(b, lane)]).collect();
        b.replace(op, &elements);
    })
}
