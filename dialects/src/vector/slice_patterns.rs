//! What `canonicalize` does to slices: it takes them from where their lanes were made.

use kopt_ir::{Attr, Body, Builder, Canonicalize, Fold, Folded, Rewrite, Shape, Value, Values};

use super::folds::{MAX_INSERTIONS, constant_of, lane_bits, repeated_scalar, splat_of};
use super::masks::constant_mask;
use super::{
    Broadcast, ConstantMask, CreateMask, Deinterleave, Extract, ExtractStridedSlice, InsertStridedSlice,
    Interleave, ShapeCast, fixed_lanes, shape_of,
};
use crate::Build;

impl Fold for ExtractStridedSlice {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let result = self.result(ir);
        if ir.ty(self.source(ir)) == ir.ty(result) {
            return Some(self.source(ir).into());
        }
        let source = constants[0]?;
        splat_of(ir, result, source)
            .or_else(|| constant_of(ir, result, |lane| lane_bits(ir, source, self.source_lane(ir, lane))))
    }
}

impl Fold for InsertStridedSlice {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let value = self.value(ir);
        let dest = self.dest(ir);
        if ir.ty(value) == ir.ty(dest) {
            return Some(value.into());
        }
        let is_own_slice = ir
            .def::<ExtractStridedSlice>(value)
            .is_some_and(|slice| slice.source(ir) == dest && slice.start(ir) == self.place(ir)[0]);
        if is_own_slice
            || repeated_scalar(ir, value).is_some_and(|scalar| repeated_scalar(ir, dest) == Some(scalar))
        {
            return Some(dest.into());
        }
        let part = constants[0]?;
        let whole = constants[1]?;
        constant_of(ir, dest, |lane| match self.value_lane(ir, lane) {
            Some(inner) => lane_bits(ir, part, inner),
            None => lane_bits(ir, whole, lane),
        })
    }
}

impl Fold for Interleave {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        let halves = ir.def::<Deinterleave>(self.lhs(ir))?;
        (*ir.results(*halves).to_vec() == *ir.operands(*self)).then(|| halves.source(ir).into())
    }
}

/// Follows the box with `sizes` at `start` in `vector` back through insertions of slices: to the one that holds all of
/// it, or else to the last that does not touch it. Gives that vector and the start in it, for as many dimensions.
pub(super) fn before_slices(ir: &Body, mut vector: Value, start: &[i64], sizes: &[i64]) -> (Value, Shape) {
    for _ in 0..MAX_INSERTIONS {
        let Some(insert) = ir.def::<InsertStridedSlice>(vector) else { break };
        let [first, lengths] = insert.place(ir);
        let dims = || (0..start.len()).map(|dim| (start[dim] - first[dim], sizes[dim], lengths[dim]));
        if dims().all(|(at, size, length)| at >= 0 && at + size <= length) {
            let leading = start.len() - shape_of(ir, insert.value(ir)).len();
            return (insert.value(ir), dims().skip(leading).map(|(at, ..)| at).collect());
        }
        if !dims().any(|(at, size, length)| at + size <= 0 || at >= length) {
            break;
        }
        vector = insert.dest(ir);
    }
    (vector, start.into())
}

impl Canonicalize for ExtractStridedSlice {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, nearer_source)
            || b.apply(self, slice_of_constant_mask)
            || b.apply(self, slice_of_mask)
            || b.apply(self, slice_of_broadcast)
            || b.apply(self, contiguous)
    }
}

fn nearer_source(op: ExtractStridedSlice, ir: &Body) -> Option<impl Rewrite + use<>> {
    let sizes = Shape::from_slice(shape_of(ir, op.result(ir)));
    let start = op.start(ir);
    let mut listed = op.offsets(ir).len();
    let (source, start): (_, Shape) = match ir.def::<ExtractStridedSlice>(op.source(ir)) {
        Some(outer) => {
            listed = listed.max(outer.offsets(ir).len());
            (
                outer.source(ir),
                outer.start(ir).iter().zip(start).map(|(outer, inner)| outer + inner).collect(),
            )
        }
        None => before_slices(ir, op.source(ir), &start, &sizes),
    };
    (source != op.source(ir) && start.len() == sizes.len()).then_some(move |b: &mut Builder| {
        let slice = ExtractStridedSlice::of(b, source, &start[..listed], &sizes[..listed]);
        b.replace(op, &[slice]);
    })
}

fn slice_of_constant_mask(op: ExtractStridedSlice, ir: &Body) -> Option<impl Rewrite + use<>> {
    let sizes = ir.def::<ConstantMask>(op.source(ir))?.sizes(ir);
    let sizes: Shape = sizes.iter().zip(op.start(ir)).map(|(size, start)| size - start).collect();
    Some(move |b: &mut Builder| {
        let mask = constant_mask(b, &sizes, b.ty(op.result(b)));
        b.replace(op, &[mask]);
    })
}

fn slice_of_mask(op: ExtractStridedSlice, ir: &Body) -> Option<impl Rewrite + use<>> {
    let mut sizes = Values::from_slice(ir.def::<CreateMask>(op.source(ir))?.sizes(ir));
    let start = op.start(ir);
    Some(move |b: &mut Builder| {
        for (size, &start) in sizes.iter_mut().zip(&start).filter(|(_, start)| **start != 0) {
            *size = b.subi(*size, start);
        }
        let mask = CreateMask::build(b, &sizes, b.ty(op.result(b)));
        b.replace(op, &[mask]);
    })
}

fn slice_of_broadcast(op: ExtractStridedSlice, ir: &Body) -> Option<impl Rewrite + use<>> {
    let source = ir.def::<Broadcast>(op.source(ir))?.source(ir);
    let from = shape_of(ir, source);
    let sizes = shape_of(ir, op.result(ir));
    let leading = sizes.len() - from.len();
    let all_start = op.start(ir);
    let own =
        |dim: usize| if from[dim] == 1 { (0, 1) } else { (all_start[leading + dim], sizes[leading + dim]) };
    let (start, sizes): (Shape, Shape) = (0..from.len()).map(own).unzip();
    let is_whole = *sizes == *from;
    Some(move |b: &mut Builder| {
        let part = if is_whole { source } else { ExtractStridedSlice::of(b, source, &start, &sizes) };
        let repeated = Broadcast::build(b, part, b.ty(op.result(b)));
        b.replace(op, &[repeated]);
    })
}

/// A slice with one entry of its first dimensions and all of the others is what `vector.extract` reads.
fn contiguous(op: ExtractStridedSlice, ir: &Body) -> Option<impl Rewrite + use<>> {
    let source = op.source(ir);
    let whole = shape_of(ir, source);
    let sizes = shape_of(ir, op.result(ir));
    fixed_lanes(ir, source)?;
    let mut count = (0..sizes.len()).rposition(|dim| sizes[dim] != whole[dim])? + 1;
    if count == sizes.len() || sizes[..count].iter().any(|&size| size != 1) {
        return None;
    }
    while count + 1 < op.sizes(ir).len() && sizes[count] == 1 {
        count += 1;
    }
    let position = op.start(ir)[..count].to_vec();
    Some(move |b: &mut Builder| {
        let part = Extract::at(b, source, &position);
        let slice = ShapeCast::build(b, part, b.ty(op.result(b)));
        b.replace(op, &[slice]);
    })
}
