//! Views that merge or split neighbouring dimensions.

use std::ops::Range;

use kopt_ir::accept::{Index, MemRef};
use kopt_ir::props::{Array, I64Array};
use kopt_ir::text::{NameHints, Syntax};
use kopt_ir::{Attr, Body, Canonicalize, DYNAMIC, Fold, Op, Result, Shape, Value, Verify, op};

use super::views::expect_same_memory;
use super::{expect_extents, may_equal, shape_of, strided, times, type_of};

/// Merges each group of neighbouring dimensions, which must be contiguous in memory, into one.
///
/// ```mlir
/// %flat = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> into memref<32xf32>
/// ```
#[op("memref.collapse_shape")]
#[format("$source $reassociation attr-dict `:` type($source) `into` type($result)")]
#[traits(PURE)]
#[implements(Verify, Fold, Canonicalize, NameHints)]
pub struct CollapseShape {
    source: Operand<MemRef>,
    reassociation: Property<Array>,
    result: Output<MemRef>,
}

/// Splits each dimension into a group of them.
///
/// ```mlir
/// %rows = memref.expand_shape %flat [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
/// ```
#[op("memref.expand_shape")]
#[traits(PURE)]
#[implements(Syntax, Verify, Fold, Canonicalize, NameHints)]
pub struct ExpandShape {
    source: Operand<MemRef>,
    output_shape: Operands<Index>,
    reassociation: Property<Array>,
    static_output_shape: Property<I64Array>,
    result: Output<MemRef>,
}

/// The groups of dimensions in the property `reassociation` of a verified op.
#[doc(hidden)]
pub fn groups(ir: &Body, reassociation: &[Attr]) -> Vec<Range<usize>> {
    let mut end = 0;
    let range = |group: &Attr| {
        let start = end;
        end += group.as_array(ir).map_or(0, <[Attr]>::len);
        start..end
    };
    reassociation.iter().map(range).collect()
}

/// The sizes that merging each of `groups` of `shape` gives.
pub(super) fn merged(shape: &[i64], groups: &[Range<usize>]) -> Shape {
    let product =
        |sizes: &[i64]| if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().copied().fold(1, times) };
    groups.iter().map(|group| product(&shape[group.clone()])).collect()
}

fn verify_reshape(ir: &Body, op: Op, reassociation: &[Attr], whole: Value, split: Value) -> Result<()> {
    expect_same_memory(ir, op, whole, split)?;
    let few = shape_of(ir, whole);
    let many = shape_of(ir, split);
    let ranges = groups(ir, reassociation);
    let lists = |(group, range): (&Attr, &Range<usize>)| {
        let dims = group.as_array(ir).unwrap_or_default().iter().map(|dim| dim.as_i64(ir));
        !range.is_empty() && dims.eq(range.clone().map(|dim| Some(dim as i64)))
    };
    let covers = ranges.last().map_or(many.iter().all(|&size| size == 1), |last| last.end == many.len());
    if ranges.len() != few.len() || !covers || !reassociation.iter().zip(&ranges).all(lists) {
        return Err(ir.error(
            op,
            "expects one group for each merged dimension, which together list all dimensions in order",
        ));
    }
    let (Some(outer), Some(inner)) = (strided(ir, type_of(ir, whole)), strided(ir, type_of(ir, split)))
    else {
        return Err(ir.error(op, "needs memrefs with a strided layout"));
    };
    if !may_equal(outer.offset, inner.offset) {
        return Err(ir.error(op, "cannot change the offset"));
    }
    for (at, (product, range)) in merged(many, &ranges).into_iter().zip(ranges).enumerate() {
        if few[at] != product {
            return Err(ir.error(op, format!("expects merged dimension {at} to be the product of its group")));
        }
        let mut stride = outer.strides[at];
        for dim in range.rev().filter(|&dim| many[dim] != 1) {
            if !may_equal(stride, inner.strides[dim]) {
                return Err(ir.error(op, format!("expects the dimensions of group {at} to be contiguous")));
            }
            // A dimension of unknown size may have one element, and then any stride.
            stride = times(inner.strides[dim], many[dim]);
        }
    }
    Ok(())
}

impl Verify for CollapseShape {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_reshape(ir, *self, self.reassociation(ir), self.result(ir), self.source(ir))
    }
}

impl Verify for ExpandShape {
    fn verify(self, ir: &Body) -> Result<()> {
        let given = self.static_output_shape(ir);
        let shape = shape_of(ir, self.result(ir));
        if given.len() != shape.len()
            || given.iter().zip(shape).any(|(&given, &size)| size != DYNAMIC && size != given)
        {
            return Err(ir.error(self, "expects an output shape that agrees with the result type"));
        }
        expect_extents(ir, *self, "size", given, self.output_shape(ir))?;
        verify_reshape(ir, *self, self.reassociation(ir), self.source(ir), self.result(ir))
    }
}
