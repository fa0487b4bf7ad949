//! The ops that only move lanes around.

use kopt_ir::accept::{Any, Index, Vector};
use kopt_ir::props::I64Array;
use kopt_ir::text::Syntax;
use kopt_ir::{Body, Builder, Canonicalize, DYNAMIC, Fold, Op, Result, Type, Value, Verify, op};

use super::shape::{UNIT, can_broadcast, dims_of, vector_type};
use super::{coordinates, fixed_lanes, shape_of};
use crate::memref::{Extent, Extents, expect_extents, extents};

/// The position, or the entry of a mask, that stands for a poison lane.
pub const POISON_LANE: i64 = -1;

/// One lane, or the vector of all lanes whose first coordinates are given. A position out of bounds
/// gives poison.
///
/// ```mlir
/// %x = vector.extract %v[1, %i] : f32 from vector<2x4xf32>
/// ```
#[op("vector.extract")]
#[traits(PURE)]
#[implements(Syntax, Verify, Fold, Canonicalize)]
pub struct Extract {
    source: Operand<Vector>,
    dynamic_position: Operands<Index>,
    static_position: Property<I64Array>,
    result: Output<Any>,
}

impl Extract {
    /// Reads one lane of a vector of one dimension.
    pub fn lane(b: &mut Builder, vector: Value, lane: usize) -> Value {
        Self::build(b, vector, &[], &[lane as i64], b.ty(vector).scalar(b))
    }

    /// Reads the part of `vector` at `position`.
    pub fn at(b: &mut Builder, vector: Value, position: &[i64]) -> Value {
        let element = b.ty(vector).scalar(b);
        let ty = match &dims_of(b, vector)[position.len()..] {
            [] => element,
            rest => vector_type(b, rest, element),
        };
        Self::build(b, vector, &[], position, ty)
    }

    /// The coordinates.
    pub fn position(self, ir: &Body) -> Extents {
        extents(self.static_position(ir), self.dynamic_position(ir))
    }
}

/// `dest` with `value` in the place that `vector.extract` would read.
///
/// ```mlir
/// %w = vector.insert %x, %v [2] : f32 into vector<4xf32>
/// ```
#[op("vector.insert")]
#[traits(PURE)]
#[implements(Syntax, Verify, Fold, Canonicalize)]
pub struct Insert {
    value: Operand<Any>,
    dest: Operand<Vector>,
    dynamic_position: Operands<Index>,
    static_position: Property<I64Array>,
    #[same_type(dest)]
    result: Output<Vector>,
}

impl Insert {
    /// Replaces one lane of a vector of one dimension.
    pub fn lane(b: &mut Builder, value: Value, dest: Value, lane: usize) -> Value {
        Self::build(b, value, dest, &[], &[lane as i64])
    }

    /// The coordinates.
    pub fn position(self, ir: &Body) -> Extents {
        extents(self.static_position(ir), self.dynamic_position(ir))
    }
}

pub(super) fn expect_same_element(ir: &Body, op: Op, a: Value, b: Value) -> Result<()> {
    let element = |value| ir.ty(value).as_vector(ir).map_or(ir.ty(value), |vector| vector.element);
    if element(a) == element(b) {
        Ok(())
    } else {
        Err(ir.error(op, "requires the same element type for operands and results"))
    }
}

fn verify_position(
    ir: &Body,
    op: Op,
    [whole, part]: [Value; 2],
    numbers: &[i64],
    values: &[Value],
) -> Result<()> {
    expect_extents(ir, op, "position", numbers, values)?;
    let shape = shape_of(ir, whole);
    let is_boxed_scalar = shape_of(ir, part).is_empty() && ir.ty(part).as_vector(ir).is_some();
    if shape.get(numbers.len()..) != Some(shape_of(ir, part)) || is_boxed_scalar {
        return Err(
            ir.error(op, "expects the part to have the dimensions of the vector that the position leaves")
        );
    }
    match numbers
        .iter()
        .zip(shape)
        .position(|(&at, &size)| at != DYNAMIC && !(POISON_LANE..size).contains(&at))
    {
        Some(dim) => Err(ir.error(
            op,
            format!("expects position #{} to be within its dimension, or -1 for poison", dim + 1),
        )),
        None => expect_same_element(ir, op, whole, part),
    }
}

impl Verify for Extract {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_position(
            ir,
            *self,
            [self.source(ir), self.result(ir)],
            self.static_position(ir),
            self.dynamic_position(ir),
        )
    }
}

impl Verify for Insert {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_position(
            ir,
            *self,
            [self.dest(ir), self.value(ir)],
            self.static_position(ir),
            self.dynamic_position(ir),
        )
    }
}

/// The first lane of the part of a vector of `shape` at `position`, if that is static and within bounds.
pub(super) fn first_lane(shape: &[i64], position: &[Extent]) -> Option<usize> {
    let coordinates = position.iter().copied().chain(std::iter::repeat(Extent::Static(0)));
    shape.iter().zip(coordinates).try_fold(0usize, |lane, (&size, at)| match at {
        Extent::Static(at) if (0..size).contains(&at) => {
            lane.checked_mul(size as usize)?.checked_add(at as usize)
        }
        _ => None,
    })
}

/// The vector of these lanes.
///
/// ```mlir
/// %v = vector.from_elements %x, %y : vector<2xf32>
/// ```
#[op("vector.from_elements")]
#[traits(PURE)]
#[implements(Syntax, Verify, Fold, Canonicalize)]
pub struct FromElements {
    elements: Operands<Any>,
    result: Output<Vector>,
}

/// All lanes of a vector.
///
/// ```mlir
/// %lanes:2 = vector.to_elements %v : vector<2xf32>
/// ```
#[op("vector.to_elements")]
#[traits(PURE)]
#[implements(Syntax, Verify, Fold, Canonicalize)]
pub struct ToElements {
    source: Operand<Vector>,
    elements: Outputs<Any>,
}

impl ToElements {
    /// Reads all lanes of `vector`, which has a fixed number.
    pub fn of(b: &mut Builder, vector: Value) -> Vec<Value> {
        let ty = b.ty(vector);
        let types = vec![ty.scalar(b); ty.element_count(b).unwrap_or(1) as usize];
        Self::create(b, vector, &types).elements(b).iter().collect()
    }
}

fn verify_elements(ir: &Body, op: Op, vector: Value, elements: &[Value]) -> Result<()> {
    let ty = ir.ty(vector);
    let fits = ty.element_count(ir) == Some(elements.len() as u64)
        && elements.iter().all(|&lane| ir.ty(lane) == ty.scalar(ir));
    if fits { Ok(()) } else { Err(ir.error(op, "expects one value of the element type for each lane")) }
}

fn expect_fixed_size(ir: &Body, op: Op, vector: Value) -> Result<()> {
    fixed_lanes(ir, vector).map(drop).ok_or_else(|| ir.error(op, "expects vectors of a fixed size"))
}

impl Verify for FromElements {
    fn verify(self, ir: &Body) -> Result<()> {
        expect_fixed_size(ir, *self, self.result(ir))?;
        verify_elements(ir, *self, self.result(ir), self.elements(ir))
    }
}

impl Verify for ToElements {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_elements(ir, *self, self.source(ir), &self.elements(ir).to_vec())
    }
}

/// Repeats a scalar, or a vector along new leading dimensions and along those of size 1.
///
/// ```mlir
/// %v = vector.broadcast %x : f32 to vector<4xf32>
/// ```
#[op("vector.broadcast")]
#[format("$source attr-dict `:` type($source) `to` type($result)")]
#[traits(PURE)]
#[implements(Verify, Fold, Canonicalize)]
pub struct Broadcast {
    source: Operand<Any>,
    result: Output<Vector>,
}

impl Broadcast {
    /// The lane of the source that `lane` of the result repeats.
    pub fn source_lane(self, ir: &Body, lane: usize) -> usize {
        let from = shape_of(ir, self.source(ir));
        let at = coordinates(shape_of(ir, self.result(ir)), lane);
        from.iter()
            .zip(&at[at.len() - from.len()..])
            .fold(0, |lane, (&size, at)| lane * size as usize + at % size as usize)
    }
}

impl Verify for Broadcast {
    fn verify(self, ir: &Body) -> Result<()> {
        if !can_broadcast(&dims_of(ir, self.source(ir)), &dims_of(ir, self.result(ir))) {
            return Err(ir.error(
                self,
                "expects each source dimension to be 1 or the matching last dimension of the result",
            ));
        }
        expect_same_element(ir, *self, self.source(ir), self.result(ir))
    }
}

/// The same lanes in another shape.
#[op("vector.shape_cast")]
#[format("$source attr-dict `:` type($source) `to` type($result)")]
#[traits(PURE)]
#[implements(Verify, Fold, Canonicalize)]
pub struct ShapeCast {
    source: Operand<Vector>,
    result: Output<Vector>,
}

impl Verify for ShapeCast {
    fn verify(self, ir: &Body) -> Result<()> {
        if ir.ty(self.source(ir)).element_count(ir) != ir.ty(self.result(ir)).element_count(ir) {
            return Err(ir.error(self, "has a different number of elements at source and result"));
        }
        let scalable_dims = |value| ir.ty(value).as_vector(ir).map(|vector| vector.scalable.count_ones());
        if scalable_dims(self.source(ir)) != scalable_dims(self.result(ir)) {
            return Err(ir.error(self, "has a different number of scalable dimensions at source and result"));
        }
        expect_same_element(ir, *self, self.source(ir), self.result(ir))
    }
}

/// Reorders the dimensions: dimension `i` of the result is dimension `permutation[i]` of the source.
///
/// ```mlir
/// %t = vector.transpose %v, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
/// ```
#[op("vector.transpose")]
#[format("$source `,` $permutation attr-dict `:` type($source) `to` type($result)")]
#[traits(PURE)]
#[implements(Verify, Fold, Canonicalize)]
pub struct Transpose {
    source: Operand<Vector>,
    permutation: Property<I64Array>,
    result: Output<Vector>,
}

impl Transpose {
    /// Whether the lanes stay in their order, since only dimensions of one lane move.
    pub(super) fn keeps_order(self, ir: &Body) -> bool {
        let dims = dims_of(ir, self.source(ir));
        self.permutation(ir).iter().filter(|&&dim| dims[dim as usize] != UNIT).is_sorted()
    }

    /// The lane of the source that becomes `lane` of the result.
    pub fn source_lane(self, ir: &Body, lane: usize) -> usize {
        let strides = crate::memref::row_major(shape_of(ir, self.source(ir)));
        let at = coordinates(shape_of(ir, self.result(ir)), lane);
        at.iter().zip(self.permutation(ir)).map(|(at, &dim)| at * strides[dim as usize] as usize).sum()
    }
}

impl Verify for Transpose {
    fn verify(self, ir: &Body) -> Result<()> {
        let from = shape_of(ir, self.source(ir));
        let order = self.permutation(ir);
        let mut sorted = order.to_vec();
        sorted.sort_unstable();
        if !sorted.into_iter().eq(0..from.len() as i64)
            || !order.iter().map(|&dim| &from[dim as usize]).eq(shape_of(ir, self.result(ir)))
        {
            return Err(ir.error(
                self,
                "expects a permutation of the source's dimensions that gives those of the result",
            ));
        }
        expect_same_element(ir, *self, self.source(ir), self.result(ir))
    }
}

/// Picks entries of the first dimension of two vectors, which `mask` counts through one after the other.
///
/// ```mlir
/// %mixed = vector.shuffle %a, %b [0, 4, 1, 5] : vector<4xf32>, vector<4xf32>
/// ```
#[op("vector.shuffle")]
#[traits(PURE)]
#[implements(Syntax, Verify, Fold, Canonicalize)]
pub struct Shuffle {
    v1: Operand<Vector>,
    v2: Operand<Vector>,
    mask: Property<I64Array>,
    result: Output<Vector>,
}

impl Verify for Shuffle {
    fn verify(self, ir: &Body) -> Result<()> {
        ir.operands(*self).iter().try_for_each(|&vector| expect_fixed_size(ir, *self, vector))?;
        if shape_of(ir, self.v1(ir)).len() != shape_of(ir, self.v2(ir)).len() {
            return Err(ir.error(self, "expects operands of one rank"));
        }
        let split =
            |value| shape_of(ir, value).split_first().map_or((1, &[][..]), |(&first, rest)| (first, rest));
        let [(a, a_rest), (b, b_rest), (count, rest)] =
            [self.v1(ir), self.v2(ir), self.result(ir)].map(split);
        if a_rest != rest || b_rest != rest || count != self.mask(ir).len() as i64 {
            return Err(ir.error(
                self,
                "expects vectors that differ only in the first dimension, the result's as long as the mask",
            ));
        }
        if let Some(at) =
            self.mask(ir).iter().position(|entry| !(POISON_LANE..a.saturating_add(b)).contains(entry))
        {
            return Err(ir.error(self, format!("mask index #{} out of range", at + 1)));
        }
        expect_same_element(ir, *self, self.v1(ir), self.v2(ir))?;
        expect_same_element(ir, *self, self.v1(ir), self.result(ir))
    }
}

/// The same bits as lanes of another width, low lanes in low bits. Only the last dimension changes.
#[op("vector.bitcast")]
#[format("$source attr-dict `:` type($source) `to` type($result)")]
#[traits(PURE)]
#[implements(Verify, Fold, Canonicalize)]
pub struct BitCast {
    source: Operand<Vector>,
    result: Output<Vector>,
}

impl Verify for BitCast {
    fn verify(self, ir: &Body) -> Result<()> {
        let rows = |value| {
            let (&last, rest) = shape_of(ir, value).split_last().unwrap_or((&1, &[]));
            Some((
                shape_of(ir, value).len(),
                rest,
                last.checked_mul(ir.ty(value).scalar(ir).scalar_width()?.into())?,
            ))
        };
        let fits = rows(self.source(ir)).is_some_and(|from| Some(from) == rows(self.result(ir)));
        if fits {
            Ok(())
        } else {
            Err(ir
                .error(self, "expects the last dimensions to have as many bits, and the others to be equal"))
        }
    }
}

/// The vector whose every lane holds its own number.
#[op("vector.step")]
#[format("attr-dict `:` type($result)")]
#[traits(PURE)]
#[implements(Verify, Canonicalize)]
pub struct Step {
    result: Output<Vector>,
}

impl Verify for Step {
    fn verify(self, ir: &Body) -> Result<()> {
        let fits =
            shape_of(ir, self.result(ir)).len() == 1 && ir.ty(self.result(ir)).scalar(ir) == Type::INDEX;
        if fits { Ok(()) } else { Err(ir.error(self, "result must be a 1-D vector of index")) }
    }
}
