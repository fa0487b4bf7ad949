//! Giving a buffer another size, shape or order of dimensions.

use kopt_ir::accept::{AnyMemRef, Index, MemRef};
use kopt_ir::text::{NameHints, Syntax};
use kopt_ir::{
    AffineExpr, Attr, AttrKind, Body, Canonicalize, DYNAMIC, Fold, OpDef, Result, Shape, Type, Verify, op,
    ops,
};

use super::{expect_extents, may_equal, shape_of, strided, type_of, verify_alignment};

/// The ops of this file.
pub(super) const OPS: &[&OpDef] = ops![Transpose, Reshape, Realloc];

/// A view with the dimensions in another order.
///
/// ```mlir
/// %t = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
/// ```
#[op("memref.transpose")]
#[traits(PURE)]
#[implements(Syntax, Verify, Fold, Canonicalize, NameHints)]
pub struct Transpose {
    source: Operand<MemRef>,
    permutation: Property<Attr>,
    result: Output<MemRef>,
}

impl Transpose {
    /// For each dimension of the result, that of the source; `None` only in an op that does not verify.
    pub fn order(self, ir: &Body) -> Option<Vec<usize>> {
        let AttrKind::AffineMap(map) = self.permutation(ir).kind(ir) else { return None };
        let mut unused = vec![true; shape_of(ir, self.source(ir)).len()];
        let fits = map.symbols == 0 && map.dims as usize == unused.len() && map.results.len() == unused.len();
        let dim = |expr: &AffineExpr| match *expr {
            AffineExpr::Dim(dim) if std::mem::take(&mut unused[dim as usize]) => Some(dim as usize),
            _ => None,
        };
        fits.then(|| map.results.iter().map(dim).collect())?
    }
}

impl Verify for Transpose {
    fn verify(self, ir: &Body) -> Result<()> {
        let order = self
            .order(ir)
            .ok_or_else(|| ir.error(self, "expected a permutation map of the source's rank"))?;
        let permuted = |list: &[i64]| order.iter().map(|&dim| list[dim]).collect::<Shape>();
        let [source, result] = [self.source(ir), self.result(ir)].map(|value| type_of(ir, value));
        let fits = strided(ir, source).zip(strided(ir, result)).is_some_and(|(from, to)| {
            let strides = permuted(&from.strides).into_iter().zip(to.strides);
            strides.chain([(from.offset, to.offset)]).all(|(from, to)| may_equal(from, to))
        });
        let shape = permuted(shape_of(ir, self.source(ir)));
        if !fits
            || result.shape != Some(shape)
            || (source.element, source.space) != (result.element, result.space)
        {
            return Err(ir.error(self, "result type is not the source's with its sizes and strides permuted"));
        }
        Ok(())
    }
}

/// A view of a contiguous buffer with the sizes that another buffer holds.
///
/// ```mlir
/// %matrix = memref.reshape %flat(%sizes) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
/// ```
#[op("memref.reshape")]
#[format("$source `(` $shape `)` attr-dict `:` functional-type(operands, results)")]
#[implements(Verify, NameHints)]
pub struct Reshape {
    source: Operand<AnyMemRef>,
    #[effects(read)]
    shape: Operand<MemRef>,
    result: Output<AnyMemRef>,
}

impl Verify for Reshape {
    fn verify(self, ir: &Body) -> Result<()> {
        let [source, sizes, result] =
            [self.source(ir), self.shape(ir), self.result(ir)].map(|value| type_of(ir, value));
        let problem = match (shape_of(ir, self.shape(ir)), &result.shape) {
            _ if source.element != result.element => {
                "element types of source and destination memref types should be the same"
            }
            _ if source.layout.is_some() || result.layout.is_some() => {
                "source and result should have the identity layout"
            }
            _ if !(sizes.element.is_int() || sizes.element == Type::INDEX) => {
                "shape operand should hold integers"
            }
            ([DYNAMIC], Some(_)) => {
                "cannot use shape operand with dynamic length to reshape to statically-ranked memref type"
            }
            (&[length], Some(shape)) if length != shape.len() as i64 => {
                "length of shape operand differs from the result's memref rank"
            }
            ([_], _) => return Ok(()),
            _ => "shape operand should have one dimension",
        };
        Err(ir.error(self, problem))
    }
}

/// Moves a one-dimensional buffer from `memref.alloc` to one of another size.
///
/// ```mlir
/// %larger = memref.realloc %buffer(%n) : memref<4xf32> to memref<?xf32>
/// ```
#[op("memref.realloc")]
#[format("$source (`(` $size^ `)`)? attr-dict `:` type($source) `to` type($result)")]
#[implements(Verify)]
pub struct Realloc {
    #[effects(read, free)]
    source: Operand<MemRef>,
    size: OptionalOperand<Index>,
    #[default]
    alignment: Property<Option<u64>>,
    #[effects(allocate, write)]
    result: Output<MemRef>,
}

impl Verify for Realloc {
    fn verify(self, ir: &Body) -> Result<()> {
        let [source, result] = [self.source(ir), self.result(ir)].map(|value| type_of(ir, value));
        if [source, result]
            .iter()
            .any(|ty| ty.layout.is_some() || ty.shape.as_ref().is_none_or(|shape| shape.len() != 1))
        {
            return Err(ir.error(self, "expects one-dimensional memrefs with the identity layout"));
        }
        if (source.element, source.space) != (result.element, result.space) {
            return Err(ir.error(self, "cannot change the element type or the memory space"));
        }
        expect_extents(ir, *self, "size", shape_of(ir, self.result(ir)), self.size(ir).as_slice())?;
        verify_alignment(ir, *self, self.alignment(ir).filter(|&bytes| bytes != 0))
    }
}
