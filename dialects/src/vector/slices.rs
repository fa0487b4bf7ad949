//! The ops that move boxes of lanes, or every second lane.

use kopt_ir::accept::Vector;
use kopt_ir::props::Array;
use kopt_ir::text::{Hints, NameHints};
use kopt_ir::{Attr, Body, Builder, Canonicalize, Context, Fold, Result, Shape, Type, Value, Verify, op};

use super::lanes::expect_same_element;
use super::shape::{UNIT, dims_of, dims_of_type, vector_type};
use super::{coordinates, lane_at, shape_of};
use crate::lists::{integer_attrs, integers};

/// A box of lanes. Dimensions that the lists leave out are whole, and all strides are 1.
///
/// ```mlir
/// %corner = vector.extract_strided_slice %v {offsets = [0, 2], sizes = [2, 2], strides = [1, 1]}
///     : vector<4x4xf32> to vector<2x2xf32>
/// ```
#[op("vector.extract_strided_slice")]
#[format("$source attr-dict `:` type($source) `to` type($result)")]
#[traits(PURE)]
#[implements(Verify, Fold, Canonicalize)]
pub struct ExtractStridedSlice {
    source: Operand<Vector>,
    offsets: Property<Array>,
    sizes: Property<Array>,
    strides: Property<Array>,
    result: Output<Vector>,
}

/// `dest` with `value` as the box of lanes that starts at `offsets`, along its last dimensions.
///
/// ```mlir
/// %w = vector.insert_strided_slice %row, %v {offsets = [1, 2], strides = [1]} : vector<2xf32> into vector<4x4xf32>
/// ```
#[op("vector.insert_strided_slice")]
#[format("$value `,` $dest attr-dict `:` type($value) `into` type($dest)")]
#[traits(PURE)]
#[implements(Verify, Fold)]
pub struct InsertStridedSlice {
    value: Operand<Vector>,
    dest: Operand<Vector>,
    offsets: Property<Array>,
    strides: Property<Array>,
    #[same_type(dest)]
    result: Output<Vector>,
}

impl ExtractStridedSlice {
    /// Makes the box of `source` at `start` that has `sizes`. Both lists may be shorter than the rank.
    pub(super) fn of(b: &mut Builder, source: Value, start: &[i64], sizes: &[i64]) -> Value {
        let mut dims = dims_of(b, source);
        dims.iter_mut().zip(sizes).for_each(|(dim, &size)| dim.0 = size);
        let ty = vector_type(b, &dims, b.ty(source).scalar(b));
        let lists = [start, sizes, &vec![1; sizes.len()]].map(|list| integer_attrs(b, list));
        Self::build(b, source, &lists[0], &lists[1], &lists[2], ty)
    }

    /// The coordinates of the first lane in the source.
    pub(super) fn start(self, ir: &Body) -> Shape {
        let mut start = integers(ir, self.offsets(ir)).expect("verified offsets");
        start.resize(shape_of(ir, self.source(ir)).len(), 0);
        start
    }

    /// The lane of the source that becomes `lane` of the result.
    pub fn source_lane(self, ir: &Body, lane: usize) -> usize {
        let at = coordinates(shape_of(ir, self.result(ir)), lane);
        lane_at(
            shape_of(ir, self.source(ir)),
            at.into_iter().zip(self.start(ir)).map(|(at, start)| at + start as usize),
        )
    }
}

impl InsertStridedSlice {
    /// The coordinates of the first lane of the box in the result, and its size along each dimension of that.
    pub(super) fn place(self, ir: &Body) -> [Shape; 2] {
        let start = integers(ir, self.offsets(ir)).expect("verified offsets");
        let inner = shape_of(ir, self.value(ir));
        let sizes = std::iter::repeat_n(1, start.len() - inner.len()).chain(inner.iter().copied()).collect();
        [start, sizes]
    }

    /// The lane of `value` that becomes `lane` of the result, if any does.
    pub fn value_lane(self, ir: &Body, lane: usize) -> Option<usize> {
        let [start, sizes] = self.place(ir);
        let at = coordinates(shape_of(ir, self.dest(ir)), lane);
        let inside = |dim: usize| {
            let at = at[dim] as i64 - start[dim];
            (0..sizes[dim]).contains(&at).then_some(at as usize)
        };
        Some(lane_at(&sizes, (0..at.len()).map(inside).collect::<Option<Vec<_>>>()?))
    }
}

/// Whether a box with `sizes` at `start` lies in `whole`, and has all of each scalable dimension.
fn box_fits(start: &[i64], sizes: &[(i64, bool)], whole: &[(i64, bool)]) -> bool {
    start.iter().zip(sizes).zip(whole).all(|((&start, &(size, _)), &(most, is_scalable))| {
        (0..=most - size).contains(&start) && (!is_scalable || size == most)
    })
}

fn are_ones(ir: &Body, strides: &[Attr], count: usize) -> bool {
    strides.len() == count && strides.iter().all(|stride| stride.as_i64(ir) == Some(1))
}

impl Verify for ExtractStridedSlice {
    fn verify(self, ir: &Body) -> Result<()> {
        let whole = dims_of(ir, self.source(ir));
        let part = dims_of(ir, self.result(ir));
        let lists = integers(ir, self.offsets(ir)).zip(integers(ir, self.sizes(ir)));
        let Some((start, sizes)) = lists else { return Err(ir.error(self, "expects lists of integers")) };
        let mut wanted = whole.clone();
        wanted.iter_mut().zip(&sizes).for_each(|(dim, &size)| dim.0 = size);
        let problem = if whole.is_empty() || start.len() != sizes.len() || start.len() > whole.len() {
            "expects as many offsets as sizes, and no more than the vector has dimensions"
        } else if !are_ones(ir, self.strides(ir), start.len()) {
            "expects a stride of 1 for each offset"
        } else if part != wanted {
            "expects a result of its sizes"
        } else if !box_fits(&start, &part, &whole) {
            "expects the slice to lie within the vector, and to have the whole of a scalable dimension"
        } else {
            return expect_same_element(ir, *self, self.source(ir), self.result(ir));
        };
        Err(ir.error(self, problem))
    }
}

impl Verify for InsertStridedSlice {
    fn verify(self, ir: &Body) -> Result<()> {
        let whole = dims_of(ir, self.dest(ir));
        let part = dims_of(ir, self.value(ir));
        let start = integers(ir, self.offsets(ir)).unwrap_or_default();
        let leading = whole.len().saturating_sub(part.len());
        let problem = if part.is_empty() || part.len() > whole.len() || start.len() != whole.len() {
            "expects an offset for each dimension of the destination, and a source with some of those"
        } else if !are_ones(ir, self.strides(ir), part.len()) {
            "expects a stride of 1 for each dimension of the source"
        } else if !start.iter().zip(&whole[..leading]).all(|(start, &(size, _))| (0..size).contains(start))
            || !box_fits(&start[leading..], &part, &whole[leading..])
            || part.iter().zip(&whole[leading..]).any(|(part, whole)| part.1 != whole.1)
        {
            "expects the slice to lie within the destination, and to have the whole of a scalable dimension"
        } else {
            return expect_same_element(ir, *self, self.value(ir), self.dest(ir));
        };
        Err(ir.error(self, problem))
    }
}

fn doubled(cx: &Context, ty: Type) -> Option<Type> {
    let mut dims = dims_of_type(cx, ty);
    let (size, is_scalable) = dims.pop().unwrap_or(UNIT);
    dims.push((size.checked_mul(2)?, is_scalable));
    Some(vector_type(cx, &dims, ty.as_vector(cx)?.element))
}

fn halved(cx: &Context, ty: Type) -> Option<Type> {
    let mut dims = dims_of_type(cx, ty);
    let (size, is_scalable) = dims.pop()?;
    dims.push((size / 2, is_scalable));
    (size % 2 == 0).then(|| vector_type(cx, &dims, ty.scalar(cx)))
}

/// The lanes of two vectors in turn.
#[op("vector.interleave")]
#[format("$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)")]
#[traits(PURE)]
#[implements(Fold)]
pub struct Interleave {
    lhs: Operand<Vector>,
    #[same_type(lhs)]
    rhs: Operand<Vector>,
    #[type_from(lhs, doubled)]
    result: Output<Vector>,
}

/// The even lanes of a vector, and the odd ones.
#[op("vector.deinterleave")]
#[format("$source attr-dict `:` type($source) `->` type($even)")]
#[traits(PURE)]
#[implements(NameHints)]
pub struct Deinterleave {
    source: Operand<Vector>,
    #[type_from(source, halved)]
    even: Output<Vector>,
    #[type_from(source, halved)]
    odd: Output<Vector>,
}

impl NameHints for Deinterleave {
    fn name_hints(&self, ir: &Body, hints: &mut Hints) {
        hints.name(self.even(ir), "res1");
        hints.name(self.odd(ir), "res2");
    }
}
